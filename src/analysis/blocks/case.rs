//! The analysis under one choice of signs and leading terms.

use super::moments::Moments;
use super::{BlocksError, Bounds, Completion, Face, Shortfall, Term};
use crate::family::Origin;
use crate::language::{Expr, Node};
use crate::number::{Constraint, NumberError, Order, Polynomial, Symbol, Symbols, Value};
use crate::search::arithmetic::Regime;
use crate::search::blocks::{Expansion, complete_squares, faces_among, obstruction};
use itertools::{Itertools, chain};

#[derive(Clone, Debug)]
pub(crate) struct Case {
    /// What it adds to the assumptions.
    pub when: Vec<Constraint>,
    /// The matrix, exactly: its mean, its shapes and their collision terms.
    pub terms: Vec<Term>,
    /// The mean's eigenvalues λ_0..λ_d, exactly.
    pub eigenvalues: Vec<Value>,
    /// What the rule per shape gives.
    pub plain: Bounds,
    /// Squares that widen its region.
    pub completion: Option<Completion>,
    pub shortfall: Option<Shortfall>,
    /// What the constants must meet for the leading terms to be positive. The case meets it.
    pub conditions: Vec<Constraint>,
    /// The assumptions on parameters that the region rests on.
    pub given: Vec<Constraint>,
    pub faces: Vec<Face>,
}

impl Case {
    pub(super) fn new(
        moments: &Moments,
        regime: &Regime,
        assumed: &Regime,
    ) -> Result<Self, BlocksError> {
        let symbols = moments.family.symbols();
        let (matrix, mut compared) = moments.matrix(regime)?;
        compared.extend(directions(symbols, assumed));
        let of_constants = (regime.facts().iter()).filter(|own| !symbols.has_log(&own.polynomial));
        let size = Constraint::positive(matrix.scheme.vertex_type().weight.clone());
        let granted = of_constants.cloned().chain([size]).collect_vec();
        let plain = Bounds::of(&matrix, regime, &granted, compared)?;
        let (completion, shortfall) = complete_squares(&matrix, &plain, regime, &granted, symbols)?;
        let added = &regime.facts()[assumed.facts().len()..];
        let mut case = Self {
            when: faces_among(assumed.facts(), added.iter().map(normalised))?,
            terms: matrix.terms().cloned().collect(),
            eigenvalues: matrix.eigenvalues()?,
            plain,
            completion,
            shortfall,
            conditions: Vec::new(),
            given: Vec::new(),
            faces: Vec::new(),
        };
        case.conditions = case.conditions(regime)?;
        // A face is tight only within the ranges that the symbols rest on.
        let is_ranged = |symbol: Symbol| {
            let names = |part: &Expr| *part.node() == Node::Parameter(symbol);
            let mut all = moments.family.assumptions().iter();
            all.any(|own| own.origin == Origin::Implied && own.comparison.contains(&names))
        };
        let ranges = assumed
            .facts()
            .iter()
            .filter(|own| own.polynomial.symbols().into_iter().all(is_ranged));
        let granted = chain(granted, ranges.cloned()).collect_vec();
        (case.given, case.faces) = case.faces(&matrix, assumed, &granted)?;
        Ok(case)
    }

    /// The bounds that give the region.
    pub(crate) fn bounds(&self) -> &Bounds {
        self.completion
            .as_ref()
            .map_or(&self.plain, |completion| &completion.bounds)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.bounds().region.is_none()
    }

    /// The inequalities of its faces.
    pub(super) fn constraints(&self) -> impl Iterator<Item = &Constraint> {
        self.faces.iter().map(|face| &face.constraint)
    }

    /// Whether some face comes from a shape, and not only from the choice of leading terms.
    pub(super) fn is_bound(&self) -> bool {
        self.faces.iter().any(|face| !face.binding.is_empty())
    }

    fn conditions(&self, regime: &Regime) -> Result<Vec<Constraint>, NumberError> {
        let leading = self.bounds().eigenvalues.iter().flatten();
        let (_, signs) =
            regime.record(|order| leading.for_each(|own| _ = own.constant.sign(order)));
        faces_among(&[], signs.0.iter().map(|(sign, _)| normalised(sign)))
    }

    fn faces(
        &self,
        matrix: &Expansion,
        assumed: &Regime,
        granted: &[Constraint],
    ) -> Result<(Vec<Constraint>, Vec<Face>), BlocksError> {
        let (bounds, mut given, mut faces) = (self.bounds(), Vec::new(), Vec::new());
        if bounds.failing.is_some() {
            faces.push(Face::new(
                Constraint::positive(Polynomial::ZERO),
                Vec::new(),
            ));
        }
        let squares = self
            .completion
            .as_ref()
            .map_or(&[][..], |completion| &completion.squares);
        for wall in &bounds.walls {
            if wall.binding.is_empty() && !self.is_empty() && assumed.implies(&wall.constraint) {
                given.push(wall.constraint.clone());
                continue;
            }
            let obstruction = obstruction(matrix, squares, bounds, wall, granted)?;
            faces.push(Face {
                obstruction,
                ..wall.clone()
            });
        }
        Ok((given, faces))
    }
}

/// Whether each parameter grows or shrinks, as far as is assumed. The region takes that for
/// granted, so that it has no faces where, say, a clique would have less than one vertex.
fn directions(symbols: &Symbols, assumed: &Regime) -> impl Iterator<Item = Constraint> {
    let logs = symbols.all().filter(|&symbol| symbols.is_log(symbol));
    logs.map(Polynomial::from).filter_map(|log| {
        let strict = [log.clone(), -&log].map(Constraint::positive);
        let weak = [-&log, log].map(Constraint::non_negative);
        chain(strict, weak).find(|direction| assumed.implies(direction))
    })
}

fn normalised(constraint: &Constraint) -> Constraint {
    Constraint {
        polynomial: constraint.polynomial.normalised(),
        relation: constraint.relation,
    }
}
