//! Ranges of real numbers, and truth values that may be unknown.

use crate::number::Rational;
use std::cmp::Ordering;

/// A truth value, if it is the same for every shape in question.
pub(super) type Truth = Option<bool>;

pub(super) fn all(truths: impl IntoIterator<Item = Truth>) -> Truth {
    let mut known = Some(true);
    for truth in truths {
        match truth {
            Some(false) => return truth,
            Some(true) => {}
            None => known = None,
        }
    }
    known
}

pub(super) fn any(truths: impl IntoIterator<Item = Truth>) -> Truth {
    not(all(truths.into_iter().map(not)))
}

pub(super) fn not(truth: Truth) -> Truth {
    truth.map(|truth| !truth)
}

/// An end of an interval.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum End {
    Below,
    At(Rational),
    Above,
}

impl End {
    fn sign(&self) -> Ordering {
        match self {
            Self::Below => Ordering::Less,
            Self::At(number) => number.sign(),
            Self::Above => Ordering::Greater,
        }
    }

    /// Zero times an infinite end is zero, since the numbers between the ends are finite.
    fn times(&self, other: &Self) -> Self {
        match (self, other, self.sign(), other.sign()) {
            (Self::At(a), Self::At(b), ..) => Self::At(a * b),
            (.., Ordering::Equal, _) | (.., Ordering::Equal) => Self::At(Rational::ZERO),
            (.., a, b) if a == b => Self::Above,
            _ => Self::Below,
        }
    }

    /// Both are lower ends, or both are upper ends.
    fn plus(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::At(a), Self::At(b)) => Self::At(a + b),
            (Self::At(_), infinite) | (infinite, _) => infinite.clone(),
        }
    }

    fn is_long(&self) -> bool {
        matches!(self, Self::At(number) if number.bits() > 1024)
    }
}

/// The real numbers between two ends, which are included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Interval(End, End);

impl Interval {
    pub(crate) const ANY: Self = Self(End::Below, End::Above);

    pub(crate) fn exactly(number: impl Into<Rational> + Clone) -> Self {
        Self::between(number.clone(), number)
    }

    pub(crate) fn at_least(number: impl Into<Rational>) -> Self {
        Self(End::At(number.into()), End::Above)
    }

    pub(crate) fn between(low: impl Into<Rational>, high: impl Into<Rational>) -> Self {
        Self(End::At(low.into()), End::At(high.into()))
    }

    pub(crate) fn indicator(truth: Truth) -> Self {
        truth.map_or(Self::between(0, 1), |truth| Self::exactly(i64::from(truth)))
    }

    pub(crate) fn as_exact(&self) -> Option<&Rational> {
        match self {
            Self(End::At(low), End::At(high)) if low == high => Some(low),
            _ => None,
        }
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.as_exact().is_some_and(Rational::is_zero)
    }

    pub(crate) fn plus(&self, Self(low, high): &Self) -> Self {
        Self::short(self.0.plus(low), self.1.plus(high))
    }

    pub(crate) fn times(&self, Self(low, high): &Self) -> Self {
        let (a, d) = (self.0.times(low), self.1.times(high));
        if self.0.sign().is_ge() && low.sign().is_ge() {
            return Self::short(a, d);
        }
        let mut ends = [a, self.0.times(high), self.1.times(low), d];
        ends.sort();
        let [least, .., greatest] = ends;
        Self::short(least, greatest)
    }

    /// Gives up on long numbers, so that no formula makes them grow without end.
    fn short(low: End, high: End) -> Self {
        match low.is_long() || high.is_long() {
            true => Self::ANY,
            false => Self(low, high),
        }
    }

    pub(crate) fn negated(&self) -> Self {
        self.times(&Self::exactly(-1))
    }

    pub(crate) fn min(self, Self(low, high): Self) -> Self {
        Self(self.0.min(low), self.1.min(high))
    }

    pub(crate) fn max(self, Self(low, high): Self) -> Self {
        Self(self.0.max(low), self.1.max(high))
    }

    pub(crate) fn is_less(&self, Self(low, high): &Self) -> Truth {
        match self.1 < *low {
            true => Some(true),
            false => (self.0 >= *high).then_some(false),
        }
    }

    pub(crate) fn is_equal(&self, other: &Self) -> Truth {
        not(any([self.is_less(other), other.is_less(self)]))
    }
}
