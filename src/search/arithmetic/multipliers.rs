//! Turns multipliers that work at one point of the parameters into formulas in the parameters.

use super::system::{Symbols, Values, evaluate, factors};
use crate::number::{Polynomial, Rational, Symbol};
use std::collections::BTreeMap;

/// Each step of the elimination can double the degrees, so it is given up at entries this long.
const MAX_TERMS: usize = 200;

/// The position of a polynomial, and the numerator and the denominator of its multiplier.
/// The denominator is positive at the point, and 1 if it is constant.
type Multiplier = (usize, Polynomial, Polynomial);

/// One equation: a coefficient for each multiplier, and last the right side.
type Row = Vec<Polynomial>;

/// Fractions of parameters by which `polynomials` add up to `target` as an identity. All are
/// linear in the other symbols. The first `preferred` polynomials are used before any other, and
/// no denominator vanishes at `point`.
pub(super) fn solve(
    polynomials: &[&Polynomial],
    preferred: usize,
    target: &Polynomial,
    (parameters, point): (&Symbols, &Values),
) -> Option<Vec<Multiplier>> {
    let mut rows = equations(&[polynomials, &[target]].concat(), parameters);
    let right = polynomials.len();
    let mut pivots = Vec::new();
    loop {
        let done = pivots.len();
        let open = || (done..rows.len()).filter(|&row| !rows[row][right].is_zero());
        if open().next().is_none() {
            break;
        }
        let usable =
            |&(row, column): &(usize, usize)| !evaluate(&rows[row][column], point).is_zero();
        let simplest = |&(row, column): &(usize, usize)| rows[row][column].degree();
        let wanted = itertools::iproduct!(done..rows.len(), 0..preferred).filter(usable);
        let spare = itertools::iproduct!(open(), preferred..right).filter(usable);
        let (row, column) = wanted
            .min_by_key(simplest)
            .or_else(|| spare.min_by_key(simplest))?;
        rows.swap(done, row);
        eliminate(&mut rows, done, column);
        if (rows.iter().flatten()).any(|entry| entry.terms().len() > MAX_TERMS) {
            return None;
        }
        pivots.push(column);
    }
    let solved = pivots.into_iter().zip(rows);
    let solved = solved.filter(|(_, row)| !row[right].is_zero());
    let multiplier = |(index, row): (usize, Row)| match fraction(&row[right], &row[index]) {
        (up, down) if evaluate(&down, point).is_negative() => (index, -up, -down),
        (up, down) => (index, up, down),
    };
    Some(solved.map(multiplier).collect())
}

/// An equation for each symbol that is not a parameter, and one for the rest.
fn equations(polynomials: &[&Polynomial], parameters: &Symbols) -> Vec<Row> {
    let mut rows: BTreeMap<Option<Symbol>, Row> = BTreeMap::new();
    for (column, polynomial) in polynomials.iter().enumerate() {
        for (monomial, coefficient) in polynomial.terms() {
            let (fixed, unknown): (Vec<_>, Vec<_>) =
                factors(monomial).partition(|symbol| parameters.contains(symbol));
            let term = Polynomial::term(fixed.into_iter().collect(), coefficient.clone());
            let blank = || vec![Polynomial::ZERO; polynomials.len()];
            rows.entry(unknown.first().copied()).or_insert_with(blank)[column] += term;
        }
    }
    rows.into_values().collect()
}

fn eliminate(rows: &mut [Row], pivot: usize, column: usize) {
    let source = rows[pivot].clone();
    for (index, row) in rows.iter_mut().enumerate() {
        if index == pivot || row[column].is_zero() {
            continue;
        }
        let (up, down) = fraction(&row[column], &source[column]);
        for (entry, source) in row.iter_mut().zip(&source) {
            if down.degree() > 0 {
                *entry = &*entry * &down;
            }
            if !source.is_zero() {
                *entry = &*entry - &(source * &up);
            }
        }
    }
}

/// `a / b` with denominator 1, if `b` is constant or proportional to `a`; otherwise unchanged.
fn fraction(a: &Polynomial, b: &Polynomial) -> (Polynomial, Polynomial) {
    let quotient = match b.as_rational() {
        Some(b) => Some(a.scaled(&(&Rational::ONE / &b))),
        None => a.ratio_to(b).map(Polynomial::from),
    };
    quotient.map_or_else(|| (a.clone(), b.clone()), |own| (own, 1.into()))
}
