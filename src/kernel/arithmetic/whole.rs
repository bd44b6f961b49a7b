//! What a constraint says of unknowns that are whole numbers.

use super::absurdity;
use crate::number::{Constraint, Polynomial, Rational, Relation, Symbol};
use num_integer::Integer;

/// A constraint with the same solutions wherever the symbols that pass `is_whole` are integers.
///
/// If it has no other symbols, its varying part is a multiple of the greatest common divisor of
/// the coefficients, so its constant can be rounded: 2x − 3 > 0 becomes x − 2 ≥ 0, and 2x − 3 = 0
/// is absurd. After a split on a sign, this is the split on a count.
pub(crate) fn whole(constraint: &Constraint, is_whole: impl Fn(Symbol) -> bool) -> Constraint {
    let constant = constraint.polynomial.constant_term();
    let varying = &constraint.polynomial - Polynomial::from(constant.clone());
    let step = content(varying.terms().iter().map(|(_, c)| c));
    if step.is_zero() || !varying.symbols().into_iter().all(is_whole) {
        return constraint.clone();
    }
    let (varying, constant) = (varying.scaled(&(Rational::ONE / &step)), constant / step);
    let plus = |constant: Rational| &varying + Polynomial::from(constant);
    match constraint.relation {
        Relation::Positive => Constraint::non_negative(plus(constant.ceil() - Rational::ONE)),
        Relation::NonNegative => Constraint::non_negative(plus(constant.floor())),
        Relation::Zero if constant.is_integer() => Constraint::zero(plus(constant)),
        Relation::Zero => absurdity(),
    }
}

/// The largest number of which each of `numbers` is a whole multiple, or 0 if all are 0.
pub(crate) fn content<'a>(numbers: impl IntoIterator<Item = &'a Rational>) -> Rational {
    numbers.into_iter().fold(Rational::ZERO, |gcd, number| {
        match (gcd.to_i64(), number.to_i64()) {
            (Some(a), Some(b)) => a.gcd(&b).into(),
            _ => {
                let above = Rational::from(gcd.numerator().gcd(&number.numerator()));
                above / Rational::from(gcd.denominator().lcm(&number.denominator()))
            }
        }
    })
}
