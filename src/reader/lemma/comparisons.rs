//! Reads comparisons of numbers, whatever constant factors the parameters have.

use super::Logarithms;
use super::path::Question;
use super::{Failure, Quantity, Read, Reader};
use crate::language::{Comparison, Expr};
use crate::number::{Constraint, NumberError, Order, Polynomial, Value};
use itertools::Itertools;
use std::cmp::Ordering;

impl Reader<'_, '_> {
    pub(super) fn compare(&mut self, comparison: Comparison, a: &Expr, b: &Expr) -> Read<bool> {
        let sides = [(a.clone(), self.number(a)?), (b.clone(), self.number(b)?)];
        self.now.way.numbers.extend_from_slice(&sides);
        let [(_, a), (_, b)] = sides;
        Ok(match comparison {
            Comparison::Less => self.is_less(&a, &b)?,
            Comparison::LessEqual => !self.is_less(&b, &a)?,
            Comparison::Equal => !self.is_less(&a, &b)? && !self.is_less(&b, &a)?,
            Comparison::MuchLess if self.logarithms == Logarithms::Exact => {
                return Err(Failure::Unreadable);
            }
            Comparison::MuchLess => match (a.growth(self.path)?, b.growth(self.path)?) {
                (Some(low), Some(high)) => self.is_positive(high - low)?,
                (_, high) => high.is_some(),
            },
        })
    }

    /// Whether a < b, whatever constant factors the parameters have.
    pub(super) fn is_less(&self, a: &Value, b: &Value) -> Read<bool> {
        let gap = b.checked_add(&-a)?;
        if let Some(gap) = gap.as_polynomial() {
            // Weights compare by their limits, and a positive difference may tend to 0.
            let may_vanish = self.moves(&gap);
            return Ok(self.is_positive(gap)? && (!may_vanish || self.either()));
        }
        // The root in a biased bit's skew need not be below every power of n.
        let gap = match self.logarithms {
            Logarithms::Exact => gap,
            Logarithms::Limits => match gap.with_bounded_roots(self.path) {
                Err(NumberError::Tie) => return Ok(self.either()),
                bounded => bounded?,
            },
        };
        // A root of a sum would count as an unknown factor in the ratio.
        if self.logarithms == Logarithms::Limits
            && gap.is_sum_with_roots()
            && let Ok(sign) = gap.sign(self.path)
        {
            return Ok(sign.is_gt());
        }
        if let Some(ratio) = self.ratio_of_terms(&gap)? {
            return self.exceeds_one(&ratio);
        }
        if self.logarithms == Logarithms::Exact {
            return self.has_only_positive_terms(&gap);
        }
        match gap.sign(self.path) {
            Err(NumberError::Tie) => Ok(self.either()),
            sign => Ok(sign? == Ordering::Greater),
        }
    }

    /// Whether a polynomial holds an exact logarithm, which is not its own limit.
    fn moves(&self, polynomial: &Polynomial) -> bool {
        let weighs = |symbol| {
            matches!(
                self.layout.statement.quantity(symbol),
                Some(Quantity::Weight(_))
            )
        };
        self.logarithms == Logarithms::Exact
            && (self.scope.symbols().has_log(polynomial)
                || polynomial.symbols().into_iter().any(weighs))
    }

    /// Whether a value is one term, none of whose factors tends to 0 as an exact logarithm may.
    pub(super) fn is_steady(&self, value: &Value) -> bool {
        let symbols = self.scope.symbols();
        let is_size = |base: &Polynomial| {
            let mut types = self.scope.model().types.iter();
            types.any(|vertex_type| vertex_type.weight.normalised() == *base)
        };
        value.as_powers().is_some_and(|(_, powers)| {
            (powers.iter()).all(|(base, _)| !symbols.has_log(base) || is_size(base))
        })
    }

    /// For a difference of two positive products of powers, their ratio.
    fn ratio_of_terms(&self, gap: &Value) -> Read<Option<Value>> {
        let Some([first, second]) = gap.terms().and_then(|t| <[_; 2]>::try_from(t).ok()) else {
            return Ok(None);
        };
        let (gain, loss) = match (self.evident_sign(&first)?, self.evident_sign(&second)?) {
            (Some(Ordering::Greater), Some(Ordering::Less)) => (first, -second),
            (Some(Ordering::Less), Some(Ordering::Greater)) => (second, -first),
            _ => return Ok(None),
        };
        Ok(Some(gain.checked_div(&loss)?))
    }

    /// The sign of one term, if its bases are positive and the same at all n.
    fn evident_sign(&self, term: &Value) -> Read<Option<Ordering>> {
        let (_, powers) = term.as_powers().ok_or(Failure::Unreadable)?;
        for (base, exponent) in &powers[1..] {
            if self.moves(base) || self.moves(exponent) || self.path.decide(base)?.is_le() {
                return Ok(None);
            }
        }
        Ok(self.path.sign(&powers[0].0))
    }

    /// Whether a positive product of powers exceeds 1.
    fn exceeds_one(&self, ratio: &Value) -> Read<bool> {
        let (rise, powers) = ratio.as_powers().ok_or(Failure::Unreadable)?;
        // For each constant factor, a polynomial with the sign of its logarithm.
        let mut signs = Vec::new();
        for (base, exponent) in powers {
            match self.path.decide(&(base - Polynomial::from(1)))? {
                Ordering::Greater => signs.push(exponent),
                Ordering::Less => signs.push(-exponent),
                Ordering::Equal => {}
            }
        }
        if self.logarithms == Logarithms::Exact {
            // n to a positive logarithm may be any constant above 1.
            signs.push(rise);
            // A root of a sum may lie on either side of 1.
            let roots = ratio.powers_of_factors().into_iter();
            signs.extend(roots.flat_map(|power| [-&power, power]));
            return self.sum_is_positive(&signs);
        }
        for power in ratio.powers_of_factors() {
            if self.path.decide(&rise)?.is_eq() && self.path.decide(&power)?.is_ne() {
                return Ok(self.either());
            }
        }
        match self.sum_is_positive(&signs)? {
            true => Ok(!self.is_positive(-rise)?),
            false => self.is_positive(rise),
        }
    }

    /// Whether numbers of which only the signs are known have a positive sum.
    fn sum_is_positive(&self, signs: &[Polynomial]) -> Read<bool> {
        let any = |signs: &mut dyn Iterator<Item = Polynomial>| {
            signs
                .map(|sign| self.is_positive(sign))
                .process_results(|mut each| each.any(|is| is))
        };
        Ok(any(&mut signs.iter().cloned())?
            && (!any(&mut signs.iter().map(|sign| -sign))? || self.either()))
    }

    /// Whether a sum of terms of one evident sign is positive.
    fn has_only_positive_terms(&self, sum: &Value) -> Read<bool> {
        let terms = sum.terms().ok_or(Failure::Unreadable)?;
        let signs: Vec<_> = terms
            .iter()
            .map(|term| self.evident_sign(term))
            .try_collect()?;
        let sign = signs.into_iter().all_equal_value().ok().flatten();
        Ok(sign.ok_or(Failure::Unreadable)?.is_gt())
    }

    fn either(&self) -> bool {
        self.path.choose(Question::Tie, 2) == 1
    }

    fn is_positive(&self, polynomial: Polynomial) -> Read<bool> {
        if self.path.has_unknown(&polynomial) {
            Ok(self.path.is_positive(&polynomial))
        } else if self.path.implies(&Constraint::non_negative(-&polynomial)) {
            Ok(false)
        } else {
            Ok(self.path.decide(&polynomial)?.is_gt())
        }
    }
}
