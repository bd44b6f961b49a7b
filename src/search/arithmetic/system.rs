//! The structure of a system of constraints: which facts matter, and where it is not linear.

use crate::number::{Constraint, Polynomial, Product as Monomial, Rational, Relation, Symbol};
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};

pub(super) type Symbols = BTreeSet<Symbol>;

/// Values for some symbols.
pub(super) type Values = BTreeMap<Symbol, Rational>;

/// A fact with some symbols replaced by their values.
pub(super) fn restrict(fact: &Constraint, values: &Values) -> Constraint {
    let term = |(monomial, coefficient): &(Monomial, Rational)| {
        let fixed = factors(monomial).filter_map(|symbol| values.get(&symbol));
        let rest = factors(monomial).filter(|symbol| !values.contains_key(symbol));
        let coefficient = fixed.fold(coefficient.clone(), |product, value| product * value);
        (rest.collect(), coefficient)
    };
    let terms = fact.polynomial.terms().iter().map(term);
    Constraint::new(terms.collect(), fact.relation)
}

/// The value of a polynomial, with 0 for each symbol that has none.
pub(super) fn evaluate(polynomial: &Polynomial, values: &Values) -> Rational {
    polynomial.evaluate(|symbol| values.get(&symbol).cloned().unwrap_or_default())
}

pub(super) fn holds(fact: &Constraint, values: &Values) -> bool {
    fact.relation
        .allows(evaluate(&fact.polynomial, values).sign())
}

/// The symbols of a monomial in increasing order, each as often as its power.
pub(super) fn factors(monomial: &Monomial) -> impl Iterator<Item = Symbol> + '_ {
    monomial.symbols().iter().copied()
}

pub(super) fn monomials(facts: &[Constraint]) -> impl Iterator<Item = &Monomial> {
    facts
        .iter()
        .flat_map(|fact| fact.polynomial.terms())
        .map(|(monomial, _)| monomial)
}

pub(super) fn symbols(facts: &[Constraint]) -> Symbols {
    monomials(facts).flat_map(factors).collect()
}

pub(super) fn symbols_of(fact: &Constraint) -> Symbols {
    fact.polynomial.symbols()
}

pub(super) fn is_linear(facts: &[Constraint]) -> bool {
    facts.iter().all(|fact| fact.polynomial.degree() <= 1)
}

/// The facts with 0 ≥ 0 in place of those not kept, so that positions stay valid.
pub(super) fn mask(facts: &[Constraint], keep: impl Fn(&Constraint) -> bool) -> Vec<Constraint> {
    let masked = facts.iter().map(|fact| match keep(fact) {
        true => fact.clone(),
        false => Constraint::BLANK,
    });
    masked.collect()
}

/// Masks the facts that cannot take part in a contradiction: those that can be met, at no cost
/// to the others, by making one symbol large or small enough.
pub(super) fn essential(facts: &[Constraint]) -> Vec<Constraint> {
    let mut directions: BTreeMap<Symbol, Option<bool>> = BTreeMap::new();
    for fact in facts {
        for (monomial, coefficient) in fact.polynomial.terms() {
            let monotone = monomial.degree() == 1 && fact.relation != Relation::Zero;
            let direction = monotone.then(|| coefficient.is_positive());
            for symbol in factors(monomial) {
                let known = directions.entry(symbol).or_insert(direction);
                *known = known.filter(|&known| Some(known) == direction);
            }
        }
    }
    if directions.values().all(Option::is_none) {
        return facts.to_vec();
    }
    let tied = |fact: &Constraint| symbols_of(fact).iter().all(|s| directions[s].is_none());
    essential(&mask(facts, tied))
}

/// The symbols that a chain of facts joins to `start`.
pub(super) fn linked<'a>(start: Symbols, facts: impl Iterator<Item = &'a Constraint>) -> Symbols {
    let mut groups = facts.map(symbols_of).collect_vec();
    let mut reached = start;
    while let Some(next) = groups.iter().position(|group| !group.is_disjoint(&reached)) {
        reached.extend(groups.swap_remove(next));
    }
    reached
}

/// Symbols that, once fixed, leave the system linear. Earlier symbols are preferred, since they
/// are a family's own, unless a much smaller set does.
pub(super) fn parameters(facts: &[Constraint]) -> Symbols {
    let products = monomials(facts)
        .filter(|monomial| monomial.degree() > 1)
        .unique();
    let mut products = products
        .map(|monomial| factors(monomial).collect_vec())
        .collect_vec();
    let early = products
        .iter()
        .flat_map(|factors| &factors[..factors.len() - 1]);
    let early: Symbols = early.copied().collect();
    let mut greedy = Symbols::new();
    while let Some(symbol) = commonest(products.iter().flatten().copied()) {
        greedy.insert(symbol);
        products
            .iter_mut()
            .for_each(|factors| factors.retain(|&factor| factor != symbol));
        products.retain(|factors| factors.len() > 1);
    }
    if 2 * greedy.len() <= early.len() {
        greedy
    } else {
        early
    }
}

/// The symbol that occurs most often, and of those the last.
pub(super) fn commonest(symbols: impl Iterator<Item = Symbol>) -> Option<Symbol> {
    let counts = symbols.counts().into_iter();
    counts
        .map(|(symbol, count)| (count, symbol))
        .max()
        .map(|(_, symbol)| symbol)
}
