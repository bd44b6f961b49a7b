//! The largest truncation D_V = D_E = n^C that the counting facts allow at a point.
//!
//! Each constant of PR's Theorems 7.95 and 7.101 is a power of D for each vertex and unit of
//! label, so it adds a multiple of C to that count's cost. `docs/degree.md` derives the multiples.

use crate::family::Family;
use crate::kernel::conditions::{Requirement, claims, statement};
use crate::kernel::counting::{Claim, Count, Piece, Role, Sort};
use crate::kernel::form::ProductForm;
use crate::linear::{Column, Outcome, Program};
use crate::number::{Point, Rational, Relation};
use crate::shape::{IndexMode, Input, Model};

/// The supremum of the C for which conditions 2 and 3 hold at `point`, if it is positive and finite.
pub(crate) fn truncation_exponent(family: &Family, point: &Point) -> Option<Rational> {
    let form = statement(family, Requirement::Middle.into(), point).ok()?;
    // The constants are known only for numbers as planted values, without groups.
    if !form.is_scalar() || !form.groups.is_one() {
        return None;
    }
    let claims = [Requirement::Middle, Requirement::Gamma]
        .map(|own| claims(family, own.into(), &form, true, point).ok());
    let mut limits = Vec::new();
    for claim in claims.into_iter().collect::<Option<Vec<_>>>()?.concat() {
        let power = |count| power(family.model(), &form, claim.piece, count);
        match program(&claim, power, point).solve() {
            Outcome::Optimal { minimum, .. } => limits.push(-minimum),
            Outcome::Unbounded { .. } => {}
            Outcome::Infeasible { .. } => return None,
        }
    }
    limits.into_iter().min().filter(Rational::is_positive)
}

/// Maximise C, so that multiples of the facts leave no count with a positive cost.
fn program(claim: &Claim, power: impl Fn(Count) -> Rational, point: &Point) -> Program {
    let costs = &claim.costs;
    let powers = costs.iter().map(|cost| power(cost.count));
    let mut columns = vec![Column::new(powers.enumerate(), (-1).into(), false)];
    for fact in claim.facts_when(&[]).unwrap_or_default() {
        let (form, free) = (
            &fact.constraint.polynomial,
            fact.constraint.relation == Relation::Zero,
        );
        let symbols = costs
            .iter()
            .filter_map(|own| claim.counts.symbol(own.count));
        let entries = symbols.map(|symbol| point.evaluate(&form.split(symbol).0));
        columns.push(Column::new(entries.enumerate(), Rational::ZERO, free));
    }
    let slack = |row| Column::new([(row, Rational::ONE)], Rational::ZERO, false);
    columns.extend((0..costs.len()).map(slack));
    let target = costs.iter().map(|cost| -point.evaluate(&cost.exponent));
    Program {
        target: target.collect(),
        columns,
    }
}

/// The power of D in the papers' constants that one unit of `count` costs.
fn power(model: &Model, form: &ProductForm, piece: Piece, count: Count) -> Rational {
    let Some(class) = count.class() else {
        return Rational::ZERO;
    };
    let arity = model.kinds.iter().map(|kind| kind.ends.len()).max();
    let arity = Rational::from(arity.unwrap_or(1));
    let each = match class.sort {
        // A unit of degree costs in the nodes of a Gaussian law's quadrature.
        Sort::Vertex(t, _) => match form.priors[t].measure() {
            Some(own) if own.atoms.iter().any(|atom| atom.gaussian) => &arity * Rational::HALF,
            _ => Rational::ZERO,
        },
        // A unit of label costs in c, B_edge and the edge's own factor.
        Sort::Edge(kind) => {
            let norm = (model.kinds[kind].input.has_labels()).then(|| &arity + Rational::from(4));
            let own = form.couplings[kind].factor.factorial_growth();
            &arity + norm.unwrap_or_default() + own.unwrap_or_default()
        }
    };
    let role = match (count, class.sort) {
        (Count::Members(_), Sort::Vertex(_, role)) => role,
        (Count::Members(_), Sort::Edge(_)) => return each * Rational::from(class.amount),
        _ => return each,
    };
    let is_graph = matches!((&model.types[..], &model.kinds[..]), ([own], [kind])
        if own.index == IndexMode::Multilinear && matches!(kind.input, Input::Rademacher) && kind.ends.len() == 2 && !kind.ordered && !kind.diagonal);
    // In B_vertex.
    let vertex = match is_graph {
        true => Rational::new(3, 2),
        false => arity + Rational::ONE,
    };
    // c has a factor D on the boundary. For a γ, N and |Aut U|/|Aut V| add to it.
    let rest = match (piece, role) {
        (_, Role::Shared | Role::Floating) | (Piece::Middle, Role::Interior) => Rational::ZERO,
        (Piece::Middle, _) => Rational::ONE,
        (Piece::Gamma, Role::Interior) => 3.into(),
        (Piece::Gamma, Role::Left) => Rational::new(7, 2),
        (Piece::Gamma, Role::Right) => 2.into(),
    };
    vertex * Rational::from(2 - role.indices()) + rest + each * Rational::from(class.amount)
}
