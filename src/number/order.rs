//! What is known about the signs of polynomials.

use super::{NumberError, Point, Polynomial};
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;

/// How a constraint's polynomial compares with zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Relation {
    Positive,
    NonNegative,
    Zero,
}

impl Relation {
    /// Whether a number of this sign satisfies the relation.
    pub(crate) fn allows(self, sign: Ordering) -> bool {
        match self {
            Self::Positive => sign.is_gt(),
            Self::NonNegative => sign.is_ge(),
            Self::Zero => sign.is_eq(),
        }
    }
}

/// A polynomial that is positive, non-negative or zero.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Constraint {
    pub polynomial: Polynomial,
    pub relation: Relation,
}

impl Constraint {
    /// 0 ≥ 0, which keeps the place of a fact that is left out.
    pub(crate) const BLANK: Self = Self::new(Polynomial::ZERO, Relation::NonNegative);

    pub(crate) const fn new(polynomial: Polynomial, relation: Relation) -> Self {
        Self {
            polynomial,
            relation,
        }
    }

    pub(crate) fn positive(polynomial: Polynomial) -> Self {
        Self::new(polynomial, Relation::Positive)
    }

    pub(crate) fn non_negative(polynomial: Polynomial) -> Self {
        Self::new(polynomial, Relation::NonNegative)
    }

    pub(crate) fn zero(polynomial: Polynomial) -> Self {
        Self::new(polynomial, Relation::Zero)
    }

    /// Positive if `strict`, and else non-negative.
    pub(crate) fn inequality(polynomial: Polynomial, strict: bool) -> Self {
        match strict {
            true => Self::positive(polynomial),
            false => Self::non_negative(polynomial),
        }
    }

    pub(crate) fn is_strict(&self) -> bool {
        self.relation == Relation::Positive
    }

    /// Whether it holds, if that depends on no symbol.
    pub(crate) fn truth(&self) -> Option<bool> {
        let number = self.polynomial.as_rational()?;
        Some(self.relation.allows(number.sign()))
    }

    /// The statement that `polynomial` has this sign.
    pub(crate) fn with_sign(polynomial: &Polynomial, sign: Ordering) -> Self {
        match sign {
            Ordering::Less => Self::positive(-polynomial),
            Ordering::Equal => Self::zero(polynomial.clone()),
            Ordering::Greater => Self::positive(polynomial.clone()),
        }
    }

    /// The opposite statement; an equation has none that is a constraint.
    pub(crate) fn negated(&self) -> Option<Self> {
        match self.relation {
            Relation::Positive => Some(Self::non_negative(-&self.polynomial)),
            Relation::NonNegative => Some(Self::positive(-&self.polynomial)),
            Relation::Zero => None,
        }
    }
}

/// Knowledge of signs. An answer must hold at every point that the order stands for.
pub(crate) trait Order: Sync {
    /// How `polynomial` compares with zero, if that is known.
    fn sign(&self, polynomial: &Polynomial) -> Option<Ordering>;

    /// Whether `constraint` is known to hold.
    fn implies(&self, constraint: &Constraint) -> bool {
        self.sign(&constraint.polynomial)
            .is_some_and(|sign| constraint.relation.allows(sign))
    }

    /// The one point that this order stands for, where values can be compared outright.
    fn as_point(&self) -> Option<&Point> {
        None
    }

    /// Whether each parameter's factor is taken to be 1. This serves searches, and no proof.
    fn ignores_factors(&self) -> bool {
        false
    }

    /// Whether, at its point, a weight is the exact logarithm of a size, constant factor included.
    fn has_exact_weights(&self) -> bool {
        false
    }

    /// The sign, or [`NumberError::Open`].
    fn decide(&self, polynomial: &Polynomial) -> Result<Ordering, NumberError> {
        match polynomial.as_rational() {
            Some(number) => Ok(number.sign()),
            None => self
                .sign(polynomial)
                .ok_or_else(|| NumberError::Open(polynomial.clone())),
        }
    }
}

/// The order that knows the signs of plain numbers only.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NoAssumptions;

impl Order for NoAssumptions {
    fn sign(&self, polynomial: &Polynomial) -> Option<Ordering> {
        polynomial.as_rational().map(|number| number.sign())
    }
}
