//! The largest truncation D_V = D_E = n^C that the counting facts allow at a point.
//!
//! Each constant of PR's Theorems 7.95 and 7.101 is a power of D for each vertex and unit of
//! label, so it adds a multiple of C to that count's cost. `docs/degree.md` derives the multiples.

use crate::family::Family;
use crate::kernel::conditions::{Requirement, claims, statement};
use crate::kernel::counting::{Claim, Count, Piece, Role, Sort};
use crate::kernel::form::{Prior, ProductForm};
use crate::linear::{Column, Outcome, Program};
use crate::number::{Point, Rational, Relation};
use crate::shape::{IndexMode, Input, Model};
use itertools::Itertools;

/// The supremum of the C for which conditions 2 and 3 hold at `point`, if it is positive and finite.
pub(crate) fn truncation_exponent(family: &Family, point: &Point) -> Option<Rational> {
    let form = statement(family, Requirement::Middle.into(), point).ok()?;
    // The constants are known only for numbers as planted values, without groups.
    if !form.is_scalar() || !form.groups.is_one() {
        return None;
    }
    let constants = Constants::new(family.model(), &form);
    let claims = [Requirement::Middle, Requirement::Gamma]
        .map(|own| claims(family, own.into(), &form, true, point).ok());
    let mut limits = Vec::new();
    for claim in claims.into_iter().collect::<Option<Vec<_>>>()?.concat() {
        match program(&claim, &constants, point).solve() {
            Outcome::Optimal { minimum, .. } => limits.push(-minimum),
            Outcome::Unbounded { .. } => {}
            Outcome::Infeasible { .. } => return None,
        }
    }
    limits.into_iter().min().filter(Rational::is_positive)
}

/// Maximise C, so that multiples of the facts leave no count with a positive cost.
fn program(claim: &Claim, constants: &Constants, point: &Point) -> Program {
    let costs = &claim.costs;
    let column = |entries: Vec<Rational>, cost: i64, free| {
        Column::new(entries.into_iter().enumerate(), cost.into(), free)
    };
    let powers = costs
        .iter()
        .map(|cost| constants.power(claim.piece, cost.count));
    let mut columns = vec![column(powers.collect(), -1, false)];
    for fact in claim.facts_when(&[]).unwrap_or_default() {
        let fact = &fact.constraint;
        let symbols = costs
            .iter()
            .filter_map(|cost| claim.counts.symbol(cost.count));
        let entries = symbols.map(|symbol| point.evaluate(&fact.polynomial.split(symbol).0));
        columns.push(column(
            entries.collect(),
            0,
            fact.relation == Relation::Zero,
        ));
    }
    columns.extend(
        (0..costs.len()).map(|row| Column::new([(row, Rational::ONE)], Rational::ZERO, false)),
    );
    let target = costs.iter().map(|cost| -point.evaluate(&cost.exponent));
    Program {
        target: target.collect(),
        columns,
    }
}

/// The powers of D in the papers' constants.
struct Constants {
    /// In B_vertex.
    vertex: Rational,
    /// For each kind and unit of label: in c, B_edge and the edge's own factor.
    label: Vec<Rational>,
    /// For each type and unit of degree: in the nodes of a Gaussian law's quadrature.
    degree: Vec<Rational>,
}

impl Constants {
    fn new(model: &Model, form: &ProductForm) -> Self {
        let arity = Rational::from(
            model
                .kinds
                .iter()
                .map(|kind| kind.ends.len())
                .max()
                .unwrap_or(1),
        );
        let is_graph = matches!((&model.types[..], &model.kinds[..]), ([own], [kind])
            if own.index == IndexMode::Multilinear && matches!(kind.input, Input::Rademacher) && kind.ends.len() == 2 && !kind.ordered && !kind.diagonal);
        let label = model
            .kinds
            .iter()
            .zip(&form.couplings)
            .map(|(kind, coupling)| {
                let norm = if kind.input.has_labels() {
                    &arity + Rational::from(4)
                } else {
                    Rational::ZERO
                };
                let own = coupling.factor.factorial_growth();
                &arity + norm + own.unwrap_or_default()
            });
        let degree = form
            .priors
            .iter()
            .filter_map(Prior::measure)
            .map(
                |measure| match measure.atoms.iter().any(|atom| atom.gaussian) {
                    true => &arity * Rational::HALF,
                    false => Rational::ZERO,
                },
            );
        let vertex = if is_graph {
            Rational::new(3, 2)
        } else {
            &arity + Rational::ONE
        };
        Self {
            vertex,
            label: label.collect_vec(),
            degree: degree.collect(),
        }
    }

    /// The power of D that one unit of `count` costs.
    fn power(&self, piece: Piece, count: Count) -> Rational {
        let Some(class) = count.class() else {
            return Rational::ZERO;
        };
        let each = match class.sort {
            Sort::Vertex(t, _) => &self.degree[t],
            Sort::Edge(kind) => &self.label[kind],
        };
        let (Count::Members(_), Sort::Vertex(_, role)) = (count, class.sort) else {
            return each
                * Rational::from(if matches!(count, Count::Members(_)) {
                    class.amount
                } else {
                    1
                });
        };
        // c has a factor D on the boundary. For a γ, N and |Aut U|/|Aut V| add to it.
        let rest = match (piece, role) {
            (_, Role::Shared) | (_, Role::Floating) | (Piece::Middle, Role::Interior) => {
                Rational::ZERO
            }
            (Piece::Middle, _) => Rational::ONE,
            (Piece::Gamma, Role::Interior) => 3.into(),
            (Piece::Gamma, Role::Left) => Rational::new(7, 2),
            (Piece::Gamma, Role::Right) => 2.into(),
        };
        &self.vertex * Rational::from(2 - role.indices())
            + rest
            + each * Rational::from(class.amount)
    }
}
