//! The products of facts that a proof may add up.

use super::system::{Symbols, factors, monomials, symbols};
use crate::kernel::arithmetic::Term;
use crate::number::{Constraint, Polynomial, Product as Monomial, Rational, Relation, Symbol};
use itertools::{Itertools, chain};
use rustc_hash::FxHashSet;

/// A term of a proof, and what it says.
#[derive(Clone)]
pub(super) struct Product {
    pub term: Term,
    pub value: Constraint,
}

/// More products than this make a linear program too slow to be worth trying.
const MAX_PRODUCTS: usize = 4000;

impl Product {
    /// The empty product: 1 > 0.
    fn one() -> Self {
        let (term, value) = (Term::new(1, Vec::new()), Constraint::positive(1.into()));
        Self { term, value }
    }

    fn fact(index: usize, fact: &Constraint) -> Self {
        let (term, value) = (Term::new(1, vec![index]), fact.clone());
        Self { term, value }
    }

    fn square(base: Polynomial) -> Self {
        let value = Constraint::non_negative(&base * &base);
        let mut term = Term::new(1, Vec::new());
        term.square = Some(base);
        Self { term, value }
    }

    /// A symbol, which only an equality may be multiplied by.
    fn multiplier(symbol: Symbol) -> Self {
        let term = Term::new(symbol, Vec::new());
        let value = Constraint::zero(symbol.into());
        Self { term, value }
    }

    fn times(&self, other: &Self) -> Self {
        let (a, b) = (&self.term, &other.term);
        let term = Term {
            multiplier: &a.multiplier * &b.multiplier,
            facts: [&a.facts[..], &b.facts].concat(),
            square: chain(&a.square, &b.square).cloned().reduce(|a, b| a * b),
        };
        let relation = match self.value.relation {
            Relation::Positive => other.value.relation,
            weaker => weaker,
        };
        let value = Constraint::new(&self.value.polynomial * &other.value.polynomial, relation);
        Self { term, value }
    }
}

/// 1 > 0 and each fact that says something.
pub(super) fn singles(facts: &[Constraint]) -> Vec<Product> {
    let open = (0..facts.len()).filter(|own| facts[*own].truth() != Some(true));
    let open = open.map(|own| Product::fact(own, &facts[own]));
    open.chain([Product::one()]).collect()
}

/// The monomials that a product may hold. A divisor of an allowed monomial is allowed.
pub(super) enum Allowed {
    /// Those that divide a monomial of the problem.
    Divisors(FxHashSet<Vec<Symbol>>),
    /// Those of bounded degree in the `parameters`, and in the other symbols.
    Graded {
        parameters: Symbols,
        bound: [usize; 2],
    },
}

impl Allowed {
    pub(crate) fn divisors(facts: &[Constraint]) -> Self {
        let divisors = |monomial: &Monomial| {
            let choices = factors(monomial)
                .dedup_with_count()
                .map(|(power, symbol)| (0..=power).map(move |times| vec![symbol; times]));
            let divisors = choices.multi_cartesian_product().take(MAX_PRODUCTS);
            divisors.map(|parts| parts.concat()).collect_vec()
        };
        Self::Divisors(monomials(facts).unique().flat_map(divisors).collect())
    }

    /// The degrees of the problem itself, raised by `extra`.
    pub(crate) fn graded(facts: &[Constraint], parameters: Symbols, extra: [usize; 2]) -> Self {
        let degree = |side: usize| {
            let degrees = monomials(facts).map(|m| degrees(factors(m), &parameters)[side]);
            degrees.max().unwrap_or(0) + extra[side]
        };
        Self::Graded {
            bound: [degree(0), degree(1)],
            parameters,
        }
    }

    /// Whether the product of two polynomials holds only allowed monomials.
    fn admits(&self, a: &Polynomial, b: &Polynomial) -> bool {
        let mut product = Vec::new();
        itertools::iproduct!(a.terms(), b.terms()).all(|((a, _), (b, _))| {
            product.clear();
            product.extend(factors(a).merge(factors(b)));
            match self {
                Self::Divisors(divisors) => product.is_empty() || divisors.contains(&product),
                Self::Graded { parameters, bound } => {
                    let degrees = degrees(product.iter().copied(), parameters);
                    degrees[0] <= bound[0] && degrees[1] <= bound[1]
                }
            }
        })
    }
}

fn degrees(factors: impl Iterator<Item = Symbol>, parameters: &Symbols) -> [usize; 2] {
    let mut degrees = [0, 0];
    factors.for_each(|symbol| degrees[usize::from(!parameters.contains(&symbol))] += 1);
    degrees
}

/// All allowed products of the first `usable` facts and of squares, or `None` if they are too
/// many. The remaining facts are taken as they are.
pub(super) fn products(
    facts: &[Constraint],
    usable: usize,
    allowed: &Allowed,
) -> Option<Vec<Product>> {
    let mut found = singles(facts);
    let varies = |product: &&Product| {
        product.value.polynomial.degree() > 0 && product.term.facts.iter().all(|&i| i < usable)
    };
    let varying = found.iter().filter(varies).cloned();
    let (equalities, mut inequalities): (Vec<_>, Vec<_>) =
        varying.partition(|p| p.value.relation == Relation::Zero);
    inequalities.extend(squares(facts).into_iter().map(Product::square));
    let multipliers = Vec::from_iter(symbols(facts).into_iter().map(Product::multiplier));
    for equality in &equalities {
        extend(equality, &multipliers, allowed, &mut found)?;
    }
    extend(&Product::one(), &inequalities, allowed, &mut found)?;
    Some(found)
}

/// Adds `start` times each non-empty multiset of `factors`, except for lone facts.
fn extend(
    start: &Product,
    factors: &[Product],
    allowed: &Allowed,
    found: &mut Vec<Product>,
) -> Option<()> {
    for (index, factor) in factors.iter().enumerate() {
        if allowed.admits(&start.value.polynomial, &factor.value.polynomial) {
            let product = start.times(factor);
            if product.term != factor.term || product.term.facts.is_empty() {
                found.push(product.clone());
            }
            (found.len() <= MAX_PRODUCTS && product.term.facts.len() <= 8).then_some(())?;
            extend(&product, &factors[index..], allowed, found)?;
        }
    }
    Some(())
}

/// What might usefully be squared: the results of completing the square in each fact.
fn squares(facts: &[Constraint]) -> Vec<Polynomial> {
    let powers = monomials(facts).flat_map(|monomial| factors(monomial).duplicates());
    let squared: Symbols = powers.collect();
    let mut bases = squared.iter().copied().map(Polynomial::from).collect_vec();
    for fact in facts {
        let mut rest = fact.polynomial.clone();
        for &symbol in &squared {
            if let [_, slope, leading] = &by_power(&rest, symbol)[..]
                && let Some(leading) = leading.as_rational()
            {
                let shift = slope.scaled(&(&Rational::ONE / &(&leading + &leading)));
                let base = &Polynomial::from(symbol) + &shift;
                rest = &rest - &(&base * &base).scaled(&leading);
                bases.push(base);
            }
        }
    }
    bases.into_iter().unique().collect()
}

/// The coefficients of the powers of `symbol`, from the 0th to the highest.
pub(super) fn by_power(polynomial: &Polynomial, symbol: Symbol) -> Vec<Polynomial> {
    let (mut coefficients, mut rest) = (Vec::new(), polynomial.clone());
    while !rest.is_zero() {
        let (quotient, free) = rest.split(symbol);
        coefficients.push(free);
        rest = quotient;
    }
    coefficients
}
