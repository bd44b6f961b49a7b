//! What to enumerate.

use crate::number::NumberError;
use crate::shape::{Shape, Side, TypeCounts, Weights};

/// The most vertices that enumerated shapes may have.
pub(crate) const MAX_ENUMERATED_VERTICES: usize = 32;

/// A class of shapes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Class {
    /// Every shape, improper ones too.
    Shape,
    #[default]
    Proper,
    Left,
    Middle,
    Gamma,
}

impl Class {
    pub(crate) const ALL: [Self; 5] = [
        Self::Shape,
        Self::Proper,
        Self::Left,
        Self::Middle,
        Self::Gamma,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Shape => "shape",
            Self::Proper => "proper",
            Self::Left => "left",
            Self::Middle => "middle",
            Self::Gamma => "gamma",
        }
    }

    pub(crate) fn contains(self, shape: &Shape, weights: &Weights) -> Result<bool, NumberError> {
        match self {
            Self::Shape => Ok(true),
            Self::Proper => Ok(shape.is_proper()),
            Self::Left => shape.is_left(weights),
            Self::Middle => shape.is_middle(weights),
            Self::Gamma => shape.is_gamma(weights),
        }
    }

    pub(super) fn is_left(self) -> bool {
        matches!(self, Self::Left | Self::Gamma)
    }
}

/// The shapes of a class with given sides, in every overlap of U and V.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Query {
    pub left: Side,
    pub right: Side,
    /// The exact number of vertices.
    pub vertices: usize,
    pub class: Class,
    /// A bound on the sum of the labels.
    pub max_labels: Option<u32>,
    /// For [`Class::Shape`], a bound on the copies of one edge.
    pub max_copies: Option<u32>,
}

impl Query {
    /// Whether a separator other than V with these counts keeps a shape out of the class.
    pub(super) fn is_light(
        &self,
        set: &TypeCounts,
        weights: &Weights,
    ) -> Result<bool, NumberError> {
        let order = weights.compare(set, &self.right.counts())?;
        Ok(order.is_lt() || order.is_eq() && self.class.is_left())
    }

    pub(super) fn sides_fit_class(&self) -> bool {
        match self.class {
            Class::Middle => self.left.counts() == self.right.counts(),
            Class::Gamma => self.left.is_multilinear() && self.right.is_multilinear(),
            _ => true,
        }
    }
}

/// Why an enumeration cannot start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum EnumerationError {
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error("there are infinitely many such shapes without a bound on the labels")]
    Unbounded,
    #[error("shapes can be enumerated up to {MAX_ENUMERATED_VERTICES} vertices")]
    TooManyVertices,
    #[error("there are too many {0} to enumerate")]
    TooLarge(&'static str),
}
