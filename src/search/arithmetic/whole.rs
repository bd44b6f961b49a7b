//! Proofs in which some unknowns are whole numbers: a point at which the goal fails over the reals
//! is excluded by a split on what is a fraction there.

use super::prover::{Answer, decide, linear_proof, prove};
use super::system::is_linear;
use crate::kernel::arithmetic::{Cases, Proof, negation, whole};
use crate::number::{Constraint, Point, Polynomial, Rational, Relation, Symbol};
use crate::search::split::{Turn, by_count, split};
use itertools::{Itertools, chain};

/// The moduli by which a sum of equations may be absurd.
const MODULI: [i64; 3] = [2, 3, 5];

/// Splits on counts, which are the symbols from `first` on, until the goal follows, or a point in
/// whole numbers shows that it does not. At most `depth` splits lie one within another.
pub(crate) fn prove_for_whole(
    goal: &Constraint,
    facts: Vec<Constraint>,
    first: Symbol,
    depth: usize,
) -> Option<Cases<Proof>> {
    let deepest = facts.len() + depth;
    let mut work = |known: &Vec<Constraint>| {
        if known.len() == deepest {
            // Where a sum of facts must do, no time goes on looking for a point.
            let is_linear = is_linear(known) && goal.polynomial.degree() <= 1;
            let search = if is_linear { linear_proof } else { prove };
            return search(goal, known).map(Turn::Done).ok_or(());
        }
        let point = match decide(goal, known) {
            Answer::Proved(proof) => return Ok(Turn::Done(proof)),
            Answer::Counterexample(point) => point,
            Answer::Unknown => return Err(()),
        };
        let count = fractional(goal, known, first, &point).ok_or(())?;
        let on = &count - Polynomial::from(point.evaluate(&count).floor());
        Ok(by_count(on, |side| {
            [&known[..], &[whole(&side, |own| own >= first)]].concat()
        }))
    };
    split(&facts, &mut work).ok()
}

/// A polynomial that is whole in every instance, and is not at `point`. The best is one that the
/// constraints which hold there with equality force to be a fraction.
fn fractional(
    goal: &Constraint,
    known: &[Constraint],
    first: Symbol,
    point: &Point,
) -> Option<Polynomial> {
    let is_whole = |symbol: Symbol| symbol >= first;
    let denial = negation(goal);
    let all = chain([&denial], known).sorted_by_key(|fact| fact.relation != Relation::Zero);
    let tight = all.filter(|fact| {
        point.evaluate(&fact.polynomial).is_zero()
            && fact.polynomial.symbols().into_iter().all(is_whole)
    });
    let equations = tight
        .map(|fact| whole(&Constraint::zero(fact.polynomial.clone()), is_whole).polynomial)
        .collect_vec();
    let symbols = known.iter().flat_map(|fact| fact.polynomial.symbols());
    let lone = { symbols }.find(|own| is_whole(*own) && !point.get(*own).is_integer())?;
    let mut sums = MODULI.iter().filter_map(|own| absurd_sum(&equations, *own));
    Some(sums.next().unwrap_or(lone.into()))
}

/// If a sum of multiples of `equations` has its constant alone not divisible by a prime `modulus`,
/// the rest of that sum, divided by it.
fn absurd_sum(equations: &[Polynomial], modulus: i64) -> Option<Polynomial> {
    let inverse = Rational::new(1, modulus);
    let divides = |number: &Rational| (number * &inverse).is_integer();
    let mut pivots = Vec::new();
    for mut sum in equations.iter().cloned() {
        for (pivot, row) in &pivots {
            while !divides(&sum.coefficient(pivot)) {
                sum += row;
            }
        }
        let mut terms = sum.terms().iter();
        match terms.find(|(product, c)| product.degree() > 0 && !divides(c)) {
            Some((pivot, _)) => pivots.push((pivot.clone(), sum)),
            None if divides(&sum.constant_term()) => {}
            None => return Some((&sum - Polynomial::from(sum.constant_term())).scaled(&inverse)),
        }
    }
    None
}
