//! A factor as a function of a label or a degree.

use crate::number::{NoAssumptions, NumberError, Polynomial, Rational, Symbol, Value};
use itertools::Itertools;

/// In a [`Progression`], the number of steps from its start. No parameter has this symbol.
pub(crate) const STEP: Symbol = Symbol(0);

/// f(1), f(2), ...: some values one by one, and a sum of progressions after them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Series {
    pub first: Vec<Value>,
    pub later: Vec<Progression>,
}

/// first · ratio^i · Π special^exponent after i steps. The specials are free of parameters, and
/// their product is at most (Kj)^(Kj) at the j-th value, for some K.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Progression {
    pub first: Value,
    pub ratio: Value,
    pub specials: Vec<(Special, Polynomial)>,
}

/// A factor that is not geometric, of a polynomial in the steps.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Special {
    Factorial(Polynomial),
    DoubleFactorial(Polynomial),
    /// The polynomial itself, which is positive.
    Positive(Polynomial),
    /// −1, whose exponent may be a whole number at every other step only.
    MinusOne,
    /// He_j(x), where x² is given: x itself if j is even, and that over x if j is odd.
    Hermite(Polynomial, Polynomial),
}

impl Special {
    fn at(&self, step: &dyn Fn(&Polynomial) -> Polynomial) -> Result<Value, NumberError> {
        let whole = |argument| {
            let number = step(argument).as_rational().and_then(|j| j.to_i64());
            number.ok_or(NumberError::Domain("a factorial of a fraction"))
        };
        match self {
            Self::Factorial(j) => Value::factorial(whole(j)?),
            Self::DoubleFactorial(j) => Value::double_factorial(whole(j)?),
            Self::Positive(base) => Ok(step(base).into()),
            Self::MinusOne => Ok(-Value::ONE),
            Self::Hermite(j, square) => {
                // He_(i+1) = x·He_i − i·He_(i−1), with one x taken out of the odd ones.
                let (mut previous, mut current) = (Polynomial::ZERO, Polynomial::from(1));
                for i in 0..whole(j)? {
                    let raised = match i % 2 {
                        0 => current.clone(),
                        _ => current.checked_mul(square)?,
                    };
                    (previous, current) = (current, raised - previous.scaled(&i.into()));
                }
                Ok(current.into())
            }
        }
    }

    /// Whether it is positive wherever it has a value.
    pub(crate) fn is_positive(&self) -> bool {
        !matches!(self, Self::MinusOne | Self::Hermite(..))
    }
}

impl Series {
    /// ratio^j, for every j if it `goes_on`, and else for j = 1 alone.
    pub(crate) fn geometric(ratio: &Value, goes_on: bool) -> Result<Self, NumberError> {
        let later = Progression {
            first: ratio.checked_mul(ratio)?,
            ratio: ratio.clone(),
            specials: Vec::new(),
        };
        Ok(Self {
            first: vec![ratio.clone()],
            later: Vec::from_iter((goes_on && !ratio.is_zero()).then_some(later)),
        })
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.first.iter().all(Value::is_zero) && self.later.is_empty()
    }

    /// The first j that is not given one by one.
    pub(crate) fn cap(&self) -> u32 {
        self.first.len() as u32 + 1
    }

    /// f(j), for j ≥ 1.
    pub(crate) fn at(&self, j: u64) -> Result<Value, NumberError> {
        let Some(steps) = j.checked_sub(self.cap().into()) else {
            let given = j.checked_sub(1).map(|at| self.first[at as usize].clone());
            return given.ok_or(NumberError::Domain("a factor of order 0"));
        };
        let step = |polynomial: &Polynomial| {
            polynomial.substitute(|own| (own == STEP).then(|| Rational::from(steps).into()))
        };
        let mut sum = Value::ZERO;
        for specials in self.later.iter().map(|later| &later.specials).unique() {
            let mut part = Value::ZERO;
            for later in self.later.iter().filter(|own| own.specials == *specials) {
                let power = later.ratio.powi(steps as i64)?;
                part = part.checked_add(&power.checked_mul(&later.first)?)?;
            }
            // Where the progressions cancel, as even(j) does, the specials need have no value.
            for (special, exponent) in specials {
                if !part.is_zero() {
                    let power = special
                        .at(&step)?
                        .pow(&step(exponent).into(), &NoAssumptions)?;
                    part = part.checked_mul(&power)?;
                }
            }
            sum = sum.checked_add(&part)?;
        }
        Ok(sum)
    }
}
