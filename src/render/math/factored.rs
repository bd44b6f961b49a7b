//! Writes a sum as a product where it can, as in 2(n − 2)(n − 3).

use crate::number::{Formula, Polynomial, Product, Rational, Symbol};
use indexmap::IndexSet;
use num_bigint::BigInt;
use num_integer::Integer;

/// Counts of injective maps vanish at small sizes, so roots are looked for up to this size.
const LARGEST_ROOT: i64 = 128;

/// The pieces of a formula that are not arithmetic, each as a symbol.
#[derive(Default)]
struct Unknowns(IndexSet<Formula>);

impl Unknowns {
    fn read(&mut self, formula: &Formula) -> Polynomial {
        match formula {
            Formula::Number(number) => number.clone().into(),
            Formula::Negative(inner) => -self.read(inner),
            Formula::Sum(terms) => terms.iter().map(|term| self.read(term)).sum(),
            Formula::Product(factors) => factors.iter().map(|factor| self.read(factor)).product(),
            Formula::Quotient(top, bottom) if let Formula::Number(number) = &**bottom => {
                self.read(top).scaled(&(Rational::ONE / number))
            }
            Formula::Power(base, exponent)
                if let (Formula::Name(_), Formula::Number(exponent)) = (&**base, &**exponent)
                    && let Some(times @ 0..=64) = exponent.to_i64() =>
            {
                (0..times).map(|_| self.read(base)).product()
            }
            _ => Symbol(self.0.insert_full(formula.clone()).0 as u32).into(),
        }
    }

    /// The highest degree comes first.
    fn write(&self, polynomial: &Polynomial) -> Formula {
        let mut terms: Vec<_> = polynomial.terms().iter().collect();
        terms.sort_by_key(|(product, _)| std::cmp::Reverse(product.degree()));
        Formula::sum(terms.into_iter().map(|(product, coefficient)| {
            let runs = product.symbols().chunk_by(|a, b| a == b);
            let powers = runs.map(|run| {
                self.0[run[0].0 as usize]
                    .clone()
                    .power(Formula::number(run.len()))
            });
            let factors = std::iter::once(Formula::number(coefficient.abs())).chain(powers);
            Formula::product(factors).negated_if(coefficient.is_negative())
        }))
    }
}

/// The quotient by `symbol − root`, if nothing remains.
fn divided(polynomial: &Polynomial, symbol: Symbol, root: &Rational) -> Option<Polynomial> {
    let at = |other: Symbol| {
        if other == symbol {
            root.clone()
        } else {
            Rational::from(other.0) + Rational::HALF
        }
    };
    if !polynomial.evaluate(at).is_zero() {
        return None;
    }
    // With p = symbol·q + r, what is left to divide after taking q is root·q + r.
    let (mut quotient, mut rest) = (Polynomial::ZERO, polynomial.clone());
    loop {
        let (higher, free) = rest.split(symbol);
        if higher.is_zero() {
            return free.is_zero().then_some(quotient);
        }
        rest = higher.scaled(root) + free;
        quotient += higher;
    }
}

/// The number whose removal leaves coprime whole coefficients, of which the leading one is positive.
fn content(polynomial: &Polynomial) -> Rational {
    let terms = || polynomial.terms().iter();
    let top = terms().fold(BigInt::ZERO, |gcd, (_, c)| gcd.gcd(&c.numerator()));
    let bottom = terms().fold(BigInt::from(1), |lcm, (_, c)| lcm.lcm(&c.denominator()));
    let size = Rational::from(top) / Rational::from(bottom);
    let leading = terms()
        .rev()
        .max_by_key(|(product, _): &&(Product, _)| product.degree());
    match leading.is_some_and(|(_, c)| c.is_negative()) {
        true => -size,
        false => size,
    }
}

/// The same value, with its sign, its common factor and its linear factors taken out.
pub(in crate::render) fn factored(formula: Formula) -> Formula {
    let mut unknowns = Unknowns::default();
    let polynomial = unknowns.read(&formula);
    if polynomial.terms().len() < 2 {
        return formula;
    }
    let content = content(&polynomial);
    let mut rest = polynomial.scaled(&(Rational::ONE / &content));
    let mut factors = Vec::new();
    for (root, symbol) in itertools::iproduct!(
        (0..=LARGEST_ROOT).chain(-LARGEST_ROOT..0),
        Vec::from_iter(polynomial.symbols())
    ) {
        let (root, mut times) = (Rational::from(root), 0usize);
        while let Some(quotient) = divided(&rest, symbol, &root) {
            (rest, times) = (quotient, times + 1);
        }
        if times > 0 {
            let factor = unknowns.write(&(Polynomial::from(symbol) - Polynomial::from(root)));
            factors.push(factor.power(Formula::number(times)));
        }
    }
    let factors = [
        vec![Formula::number(content.abs())],
        factors,
        vec![unknowns.write(&rest)],
    ];
    Formula::product(factors.concat()).negated_if(content.is_negative())
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    /// The value with 1009 for `n` and 7/3 for any other name.
    fn value(formula: &Formula) -> Rational {
        let product =
            |factors: Vec<Rational>| factors.into_iter().fold(Rational::ONE, |a, b| a * b);
        match formula {
            Formula::Number(number) => number.clone(),
            Formula::Name(name) if name == "n" => 1009.into(),
            Formula::Negative(inner) => -value(inner),
            Formula::Sum(terms) => terms.iter().map(value).fold(Rational::ZERO, |a, b| a + b),
            Formula::Product(factors) => product(factors.iter().map(value).collect()),
            Formula::Power(base, times) => {
                product(vec![value(base); value(times).to_i64().unwrap() as usize])
            }
            _ => Rational::new(7, 3),
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), cases: 60, ..Default::default() })]

        #[test]
        fn a_product_keeps_its_value_and_shows_its_roots(
            roots in prop::collection::vec((0..2u32, -3..9i64), 0..5),
            (top, bottom, square) in (-9..9i64, 1..5i64, 0..3i64),
        ) {
            let unknowns = Unknowns(["n", "d"].map(Formula::name).into());
            let linear = |&(symbol, root): &(u32, i64)| Polynomial::from(Symbol(symbol)) - Polynomial::from(Rational::from(root));
            let rest = linear(&(0, 0)) * linear(&(1, 0)).scaled(&square.into()) + Polynomial::from(Rational::new(2 * top + 1, bottom));
            let written = unknowns.write(&(roots.iter().map(linear).product::<Polynomial>() * rest));
            let found = factored(written.clone());
            prop_assert_eq!(value(&found), value(&written));
            for root in &roots {
                prop_assert!(found.to_string().contains(&unknowns.write(&linear(root)).to_string()), "{}", found);
            }
        }
    }
}
