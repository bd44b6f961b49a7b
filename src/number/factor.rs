//! What a parameter is at a point beside its power of n, and how a certificate writes that.

use super::monomial::{Base, Monomial, Sum};
use super::power::base_power;
use super::value::Ratio;
use super::{NoAssumptions, NumberError, Rational, Value};
use serde::{Deserialize, Serialize};

/// A function of n alone: most often a number, but 1/2 + n^(-1/10) and 1/log(n) are factors too.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "Form", try_from = "Form")]
pub(super) struct Factor(pub Ratio);

#[derive(Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
enum Form {
    Number(Rational),
    Quotient { above: Vec<Term>, below: Vec<Term> },
}

/// times · n^n · Π (log…log n)^power · Π form^power.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Term {
    times: Rational,
    n: Rational,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    logs: Vec<(u8, Rational)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    roots: Vec<(Form, Rational)>,
}

impl Value {
    /// Whether it can be a parameter's factor at a point: positive, and free of all but n, with the power 0.
    pub(crate) fn is_factor(&self) -> bool {
        let is_bounded = self.growth(&NoAssumptions) == Ok(Some(0.into()));
        is_bounded && self.is_positive() && self.factors().is_empty()
    }

    /// log n, taken `depth` times over.
    pub(crate) fn log_of_n(depth: u8) -> Self {
        Self::from_monomial(Monomial::of(Base::Log(depth), 1.into()))
    }

    /// The logarithm of a positive function of n, exactly or else its leading term, if that is unbounded.
    pub(crate) fn leading_logarithm(&self) -> Option<(Self, bool)> {
        let (rest, growth) = self.leading_term(&NoAssumptions).ok()??;
        let (power, leader, depth) = match growth.as_rational()? {
            power if !power.is_zero() => (power, Self::power_of_n(1.into()), 0),
            _ => {
                let ratio = rest.ratio();
                let ([(monomial, _)], None) = (ratio.numerator.terms(), &ratio.denominator) else {
                    return None;
                };
                // An unknown may hide logarithms of its own.
                if monomial.factors.iter().any(|(base, _)| base.is_unknown()) {
                    return None;
                }
                monomial
                    .factors
                    .iter()
                    .find_map(|(base, power)| match base {
                        Base::Log(depth) => {
                            Some((power.as_rational()?, Self::log_of_n(*depth), *depth))
                        }
                        _ => None,
                    })?
            }
        };
        let is_exact = leader.pow(&power.clone().into(), &NoAssumptions).ok()? == *self;
        Some((
            Self::log_of_n(depth.checked_add(1)?) * Self::from(power),
            is_exact,
        ))
    }
}

impl From<Factor> for Form {
    fn from(Factor(ratio): Factor) -> Self {
        let term = |(monomial, times): &(Monomial, Rational)| {
            let (mut logs, mut roots) = (Vec::new(), Vec::new());
            for (base, power) in &monomial.factors {
                let power = power.constant_term();
                match base {
                    Base::Log(depth) => logs.push((*depth, power)),
                    Base::Prime(prime) => roots.push((Self::Number((*prime).into()), power)),
                    Base::Root(sum) => roots.push((
                        Factor(Value::from_sum(Sum::clone(sum)).ratio().into_owned()).into(),
                        power,
                    )),
                    Base::Symbol(_) | Base::Capped(_) | Base::Factor(..) => {}
                }
            }
            Term {
                times: times.clone(),
                n: monomial.growth.constant_term(),
                logs,
                roots,
            }
        };
        let terms = |sum: &Sum| sum.terms().iter().map(term).collect();
        match (ratio.numerator.as_rational(), &ratio.denominator) {
            (Some(number), None) => Self::Number(number),
            (_, below) => Self::Quotient {
                above: terms(&ratio.numerator),
                below: terms(&below.clone().unwrap_or_else(|| 1.into())),
            },
        }
    }
}

impl Form {
    fn value(self) -> Result<Value, NumberError> {
        let add = |sum: Value,
                   Term {
                       times,
                       n,
                       logs,
                       roots,
                   }| {
            let mut term = Value::power_of_n(n.into()) * Value::from(times);
            for (depth, power) in logs {
                term *= base_power(Base::Log(depth.max(1)), power.into())?;
            }
            for (form, power) in roots {
                term = term.checked_mul(&form.value()?.pow(&power.into(), &NoAssumptions)?)?;
            }
            sum.checked_add(&term)
        };
        let sum = |terms: Vec<Term>| terms.into_iter().try_fold(Value::ZERO, add);
        match self {
            Self::Number(number) => Ok(number.into()),
            Self::Quotient { above, below } => sum(above)?.checked_div(&sum(below)?),
        }
    }
}

impl TryFrom<Form> for Factor {
    type Error = NumberError;
    fn try_from(form: Form) -> Result<Self, NumberError> {
        Ok(Self(form.value()?.ratio().into_owned()))
    }
}
