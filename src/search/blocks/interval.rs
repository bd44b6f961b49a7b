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
pub(super) struct Interval {
    low: End,
    high: End,
}

impl Interval {
    pub(crate) const ANY: Self = Self {
        low: End::Below,
        high: End::Above,
    };

    pub(crate) fn exactly(number: impl Into<Rational>) -> Self {
        let end = End::At(number.into());
        Self {
            low: end.clone(),
            high: end,
        }
    }

    pub(crate) fn at_least(number: impl Into<Rational>) -> Self {
        Self {
            low: End::At(number.into()),
            high: End::Above,
        }
    }

    pub(crate) fn between(low: impl Into<Rational>, high: impl Into<Rational>) -> Self {
        Self {
            low: End::At(low.into()),
            high: End::At(high.into()),
        }
    }

    pub(crate) fn indicator(truth: Truth) -> Self {
        truth.map_or(Self::between(0, 1), |truth| Self::exactly(i64::from(truth)))
    }

    pub(crate) fn as_exact(&self) -> Option<&Rational> {
        match &self.low {
            End::At(number) if self.low == self.high => Some(number),
            _ => None,
        }
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.as_exact().is_some_and(Rational::is_zero)
    }

    pub(crate) fn plus(&self, other: &Self) -> Self {
        Self {
            low: self.low.plus(&other.low),
            high: self.high.plus(&other.high),
        }
        .shortened()
    }

    pub(crate) fn times(&self, other: &Self) -> Self {
        let (a, d) = (self.low.times(&other.low), self.high.times(&other.high));
        if self.low.sign().is_ge() && other.low.sign().is_ge() {
            return Self { low: a, high: d }.shortened();
        }
        let (b, c) = (self.low.times(&other.high), self.high.times(&other.low));
        let low = (&a).min(&b).min(&c).min(&d).clone();
        Self {
            low,
            high: a.max(b).max(c).max(d),
        }
        .shortened()
    }

    /// Gives up on long numbers, so that no formula makes them grow without end.
    fn shortened(self) -> Self {
        if self.low.is_long() || self.high.is_long() {
            Self::ANY
        } else {
            self
        }
    }

    pub(crate) fn negated(&self) -> Self {
        self.times(&Self::exactly(-1))
    }

    pub(crate) fn min(&self, other: &Self) -> Self {
        Self {
            low: (&self.low).min(&other.low).clone(),
            high: (&self.high).min(&other.high).clone(),
        }
    }

    pub(crate) fn max(&self, other: &Self) -> Self {
        Self {
            low: (&self.low).max(&other.low).clone(),
            high: (&self.high).max(&other.high).clone(),
        }
    }

    pub(crate) fn is_less(&self, other: &Self) -> Truth {
        if self.high < other.low {
            Some(true)
        } else {
            (self.low >= other.high).then_some(false)
        }
    }

    pub(crate) fn is_equal(&self, other: &Self) -> Truth {
        not(any([self.is_less(other), other.is_less(self)]))
    }
}
