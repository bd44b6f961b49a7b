//! Products of polynomials in one input entry.

use super::{AlgebraError, Basis, MAX_REPEATED_LABEL};
use crate::number::{NoAssumptions, Rational, Value};

/// A polynomial in one entry, as `(label, coefficient)` pairs. Label 0 is the constant 1.
pub(super) type Expansion = Vec<(u32, Value)>;

/// x^copies, for an entry on two points.
pub(super) fn two_point_power(copies: usize, skew: &Value) -> Result<Expansion, AlgebraError> {
    check_total(copies as u64)?;
    let (mut constant, mut linear) = (Value::ONE, Value::ZERO);
    for _ in 0..copies {
        let next = constant.checked_add(&linear.checked_mul(skew)?)?;
        (constant, linear) = (linear, next);
    }
    Ok([(0, constant), (1, linear)]
        .into_iter()
        .filter(|(_, c)| !c.is_zero())
        .collect())
}

/// The product of the Hermite polynomials with these labels.
pub(super) fn hermite_product(labels: &[u32], basis: Basis) -> Result<Expansion, AlgebraError> {
    check_total(labels.iter().map(|&label| u64::from(label)).sum())?;
    let monic = labels.iter().fold(vec![Rational::ONE], |sum, &label| {
        times_hermite(&sum, label as usize)
    });
    let mut expansion = Expansion::new();
    for (label, coefficient) in (0..).zip(monic).filter(|(_, c)| !c.is_zero()) {
        let mut coefficient = Value::from(coefficient);
        if basis == Basis::Orthonormal {
            let factorial = |l: u32| Value::factorial(l.into());
            let ratio = labels
                .iter()
                .try_fold(factorial(label)?, |r, &l| r.checked_div(&factorial(l)?))?;
            coefficient *= ratio.sqrt(&NoAssumptions)?;
        }
        expansion.push((label, coefficient));
    }
    Ok(expansion)
}

/// Multiplies Σ sum[a]·He_a by He_b, using He_a·He_b = Σ_k C(a,k)·C(b,k)·k!·He_(a+b−2k).
fn times_hermite(sum: &[Rational], b: usize) -> Vec<Rational> {
    let mut product = vec![Rational::ZERO; sum.len() + b];
    for (a, coefficient) in sum.iter().enumerate() {
        let mut term = coefficient.clone();
        for k in 0..=a.min(b) {
            product[a + b - 2 * k] += &term;
            term = term * Rational::from((a - k) * (b - k)) / Rational::from(k + 1);
        }
    }
    product
}

fn check_total(labels: u64) -> Result<(), AlgebraError> {
    if labels > MAX_REPEATED_LABEL {
        Err(AlgebraError::LabelTooLarge)
    } else {
        Ok(())
    }
}
