//! The analysis under one choice of signs and leading terms.

use super::moments::Moments;
use super::{BlocksError, Bounds, Completion, Obstruction, Shortfall, Term};
use crate::number::{Constraint, NumberError, Order, Polynomial, Symbols, Value};
use crate::search::arithmetic::Regime;
use crate::search::blocks::{Expansion, complete_squares, faces_among, obstruction};
use itertools::Itertools;

/// One inequality of a region.
#[derive(Clone, Debug)]
pub(crate) struct Face {
    pub constraint: Constraint,
    /// The terms that reach their bound on it, simplest first. There are none on a face that only
    /// keeps an eigenvalue's leading term positive and in the lead.
    pub binding: Vec<Term>,
    /// Why the matrix is not PSD just past it. Without one, the face is a limit of the method.
    pub obstruction: Option<Obstruction>,
}

impl Face {
    /// The term that shows best why the face is there.
    pub(crate) fn witness(&self) -> Option<&Term> {
        self.obstruction
            .as_ref()
            .map(|obstruction| &obstruction.term)
            .or(self.binding.first())
    }
}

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
        let of_constants = regime
            .facts()
            .iter()
            .filter(|fact| !symbols.has_log(&fact.polynomial));
        let sizes = moments
            .family
            .model()
            .types
            .iter()
            .map(|t| Constraint::positive(t.weight.clone()));
        let granted = of_constants.cloned().chain(sizes).collect_vec();
        let plain = Bounds::of(&matrix, regime, &granted, compared)?;
        let (completion, shortfall) = complete_squares(&matrix, &plain, regime, &granted, symbols)?;
        let mut case = Self {
            when: faces_among(
                assumed.facts(),
                regime.facts()[assumed.facts().len()..]
                    .iter()
                    .map(normalised),
            )?,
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

    /// Whether some face comes from a shape, and not only from the choice of leading terms.
    pub(super) fn is_bound(&self) -> bool {
        self.faces.iter().any(|face| !face.binding.is_empty())
    }

    fn conditions(&self, regime: &Regime) -> Result<Vec<Constraint>, NumberError> {
        let constants = self
            .bounds()
            .eigenvalues
            .iter()
            .flatten()
            .map(|leading| &leading.constant);
        let (_, signs) =
            regime.record(|order| constants.for_each(|constant| drop(constant.sign(order))));
        faces_among(
            &[],
            signs.0.iter().map(|(constraint, _)| normalised(constraint)),
        )
    }

    fn faces(
        &self,
        matrix: &Expansion,
        assumed: &Regime,
        granted: &[Constraint],
    ) -> Result<(Vec<Constraint>, Vec<Face>), BlocksError> {
        let (bounds, mut given, mut faces) = (self.bounds(), Vec::new(), Vec::new());
        if bounds.failing.is_some() {
            let never = Constraint::positive(Polynomial::ZERO);
            faces.push(Face {
                constraint: never,
                binding: Vec::new(),
                obstruction: None,
            });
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
                constraint: wall.constraint.clone(),
                binding: wall.binding.clone(),
                obstruction,
            });
        }
        Ok((given, faces))
    }
}

/// Whether each parameter grows or shrinks, as far as is assumed. The region takes that for
/// granted, so that it has no faces where, say, a clique would have less than one vertex.
fn directions(symbols: &Symbols, assumed: &Regime) -> impl Iterator<Item = Constraint> {
    let logs = symbols
        .all()
        .filter(|&symbol| symbols.is_log(symbol))
        .map(Polynomial::from);
    logs.filter_map(|log| {
        let (strict, weak) = (
            [log.clone(), -&log].map(Constraint::positive),
            [-&log, log].map(Constraint::non_negative),
        );
        strict
            .into_iter()
            .chain(weak)
            .find(|direction| assumed.implies(direction))
    })
}

fn normalised(constraint: &Constraint) -> Constraint {
    Constraint {
        polynomial: constraint.polynomial.normalised(),
        relation: constraint.relation,
    }
}
