//! Finds multipliers under which products add up to a contradiction, by linear programming.

use super::products::Product;
use crate::kernel::arithmetic::{Proof, Term, content};
use crate::linear::{Column, Program};
use crate::number::{Product as Monomial, Rational, Relation};
use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// The basis inverse is dense, so the number of monomials bounds the memory.
const MAX_ROWS: usize = 700;

/// Pivots among products can take minutes, and nearly always in vain. Linear systems have no limit.
pub(super) const MAX_WORK: u64 = 40_000_000;

/// Multipliers under which some of the products add up to 0, one of them a strict one.
pub(super) fn vanishing<'a>(
    products: &'a [Product],
    work: &mut u64,
) -> Option<Vec<(&'a Product, Rational)>> {
    let products = cancellable(products.iter().collect());
    let mut rows = IndexSet::<&Monomial, FxBuildHasher>::default();
    let mut columns = Vec::new();
    for product in &products {
        // Row 0 asks for strictness; the others are the monomials.
        let terms = product.value.polynomial.terms().iter();
        let terms =
            terms.map(|(monomial, entry)| (rows.insert_full(monomial).0 + 1, entry.clone()));
        let strict = (product.value.relation == Relation::Positive).then_some((0, Rational::ONE));
        let free = product.value.relation == Relation::Zero;
        columns.push(Column::new(terms.chain(strict), Rational::ZERO, free));
    }
    if rows.len() > MAX_ROWS {
        return None;
    }
    let mut target = vec![Rational::ZERO; rows.len() + 1];
    target[0] = Rational::ONE;
    let is_linear = rows.iter().all(|monomial| monomial.degree() <= 1);
    let work = if is_linear { &mut { u64::MAX } } else { work };
    let values = (Program { target, columns }).feasible_values(work)?;
    let weighted = products.into_iter().zip(values);
    Some(weighted.filter(|(_, value)| !value.is_zero()).collect())
}

/// Drops each product with a monomial that no other product can cancel.
fn cancellable(mut products: Vec<&Product>) -> Vec<&Product> {
    loop {
        let mut signs: FxHashMap<&Monomial, [bool; 2]> = FxHashMap::default();
        for product in &products {
            for (monomial, entry) in product.value.polynomial.terms() {
                let seen = signs.entry(monomial).or_default();
                seen[usize::from(entry.is_positive())] = true;
                seen[usize::from(entry.is_negative())] |= product.value.relation == Relation::Zero;
            }
        }
        if signs.values().all(|seen| seen == &[true; 2]) {
            return products;
        }
        products.retain(|product| {
            let mut terms = product.value.polynomial.terms().iter();
            terms.all(|(monomial, _)| signs[monomial] == [true; 2])
        });
    }
}

/// A proof from products of the facts and of the goal's negation, which is fact `denial`.
pub(super) fn combine(products: &[Product], denial: usize) -> Option<Proof> {
    combine_within(products, denial, &mut { MAX_WORK })
}

/// The same, with work that several searches share.
pub(super) fn combine_within(products: &[Product], denial: usize, work: &mut u64) -> Option<Proof> {
    let scaled = |(product, weight): (&Product, Rational)| Term {
        multiplier: product.term.multiplier.scaled(&weight),
        ..product.term.clone()
    };
    let terms = vanishing(products, work)?.into_iter().map(scaled);
    Some(conclude(terms.collect(), denial))
}

/// Turns a contradiction into a direct proof if it only adds a multiple of the goal's negation.
pub(super) fn conclude(terms: Vec<Term>, denial: usize) -> Proof {
    let mut terms = gather(terms);
    let uses = terms.iter().positions(|term| term.facts.contains(&denial));
    if let Some(only) = uses.exactly_one().ok()
        && terms[only].facts.len() == 1
        && terms[only].square.is_none()
        && let Some(weight) = terms[only].multiplier.as_rational()
    {
        terms.remove(only);
        return Proof::Combination(divide(terms, &weight));
    }
    let weights = terms.iter().flat_map(|term| term.multiplier.terms());
    let content = content(weights.map(|(_, weight)| weight));
    Proof::Contradiction(divide(terms, &content))
}

/// Sorts the terms by their facts, and joins the multiples of one equality.
fn gather(mut terms: Vec<Term>) -> Vec<Term> {
    terms.iter_mut().for_each(|term| term.facts.sort_unstable());
    terms.sort_by_key(|term| (term.facts.is_empty(), term.facts.clone()));
    terms.dedup_by(|next, kept| {
        let alike = next.facts == kept.facts && next.square == kept.square;
        if alike {
            kept.multiplier = &kept.multiplier + &next.multiplier;
        }
        alike
    });
    terms
}

fn divide(terms: Vec<Term>, divisor: &Rational) -> Vec<Term> {
    let scaled = |term: Term| Term {
        multiplier: term.multiplier.scaled(&(&Rational::ONE / divisor)),
        ..term
    };
    terms.into_iter().map(scaled).collect()
}
