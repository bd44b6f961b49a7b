//! Checks that a separator is minimum, by the easy half of Menger's theorem.
//!
//! Paths from U to V carry amounts, and no vertex carries more than its weight. Every separator
//! meets every path, so it weighs at least what they carry together.

use super::arithmetic::{ProofError, Signs};
use crate::number::{Constraint, Order, Polynomial};
use crate::shape::{Shape, Vertex, VertexSet};

/// A separator, and paths that carry its weight. With one type they are disjoint, and each carries
/// the weight of one vertex.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Flow {
    pub separator: VertexSet,
    /// The vertices of each path from U to V, and the amount that it carries.
    pub paths: Vec<(Vec<Vertex>, Polynomial)>,
}

/// Why a [`Flow`] does not show its separator to be minimum.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum FlowError {
    #[error("the set does not separate U from V")]
    NotASeparator,
    #[error("path {0} does not lead from U to V along edges")]
    NotAPath(usize),
    #[error("path {0} may carry a negative amount")]
    Negative(usize),
    #[error("vertex {0} may carry more than its weight")]
    Overloaded(Vertex),
    #[error("the paths may carry less than the separator weighs")]
    Short,
    #[error(transparent)]
    Arithmetic(#[from] ProofError),
}

/// No separator of a shape weighs less than this flow's, wherever some facts hold.
#[derive(Clone, Debug)]
pub(crate) struct Minimum(Flow);

impl Minimum {
    /// `weights` has one for each type, and `signs` proves from `facts` how the amounts compare.
    pub(crate) fn check(
        shape: &Shape,
        weights: &[Polynomial],
        facts: &[Constraint],
        flow: Flow,
        signs: &Signs,
    ) -> Result<Self, FlowError> {
        flow.check(shape, weights, &signs.check(facts)?)?;
        Ok(Self(flow))
    }

    pub(crate) fn flow(&self) -> &Flow {
        &self.0
    }
}

impl Flow {
    /// The check itself, which a search runs too, to learn which comparisons need a proof.
    pub(crate) fn check(
        &self,
        shape: &Shape,
        weights: &[Polynomial],
        order: &dyn Order,
    ) -> Result<(), FlowError> {
        let is_non_negative = |x: &Polynomial| order.implies(&Constraint::non_negative(x.clone()));
        if !self.separator.is_subset(shape.vertices()) || !shape.is_separator(self.separator) {
            return Err(FlowError::NotASeparator);
        }
        let mut room: Vec<Polynomial> = shape.types().map(|t| weights[t].clone()).collect();
        let mut surplus = -self
            .separator
            .iter()
            .map(|v| room[v].clone())
            .sum::<Polynomial>();
        for (number, (path, amount)) in self.paths.iter().enumerate() {
            let is_path = path.iter().all(|&vertex| vertex < shape.vertex_count())
                && path.first().is_some_and(|&first| shape.u().contains(first))
                && path.last().is_some_and(|&last| shape.v().contains(last))
                && (path.windows(2)).all(|step| shape.neighbours(step[0]).contains(step[1]));
            if !is_path {
                return Err(FlowError::NotAPath(number));
            }
            if !is_non_negative(amount) {
                return Err(FlowError::Negative(number));
            }
            path.iter().for_each(|&vertex| room[vertex] -= amount);
            surplus += amount;
        }
        match room.iter().position(|room| !is_non_negative(room)) {
            Some(vertex) => Err(FlowError::Overloaded(vertex)),
            None if !is_non_negative(&surplus) => Err(FlowError::Short),
            None => Ok(()),
        }
    }
}
