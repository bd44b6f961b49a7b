//! Finds a proof by counting: which facts to bring in, and on which counts to split.

use crate::kernel::arithmetic::{Cases, Proof, negation, sides, whole};
use crate::kernel::lemma::{
    Branch, CountProof, Counts, Predicates, Quantity, Rule, Statement, Values,
};
use crate::number::{Constraint, Point, Polynomial, Rational, Relation, Symbol};
use crate::search::arithmetic::{Answer, Regime, decide, linear_proof, prove};
use indexmap::IndexMap;
use itertools::Itertools;

/// The most splits on counts, one within another.
const MAX_SPLITS: usize = 4;

/// Facts that tell more classes apart are brought in only while the system has no more constraints than this.
const MAX_WIDENED: usize = 300;

/// Unless the claim calls for them, splits and products are tried on no more constraints than this.
const MAX_SEARCHED: usize = 150;

/// The moduli by which a sum of equations may be absurd.
const MODULI: [i64; 3] = [2, 3, 5];

/// Tries the facts that need no further classes; then those that do, together or else each by
/// itself; and last those that multiply counts.
pub(crate) fn contradict(
    statement: &Statement,
    branch: &Branch,
    literal: usize,
    case: &Regime,
    goes_on: &dyn Fn() -> bool,
) -> Option<CountProof> {
    let needs = |fact: &usize| statement.predicates_in(&statement.facts[*fact].0);
    let own = branch
        .literals
        .iter()
        .map(|own| statement.predicates_in(own));
    let kept = statement.kept(own.fold(branch.counted | statement.types(), |all, own| all | own));
    let is_product = |fact: &usize| degrees(&statement.facts[*fact].0, statement.parameters).0 > 1;
    let has = |constraint: &Constraint, test: fn(&Quantity) -> bool| {
        constraint
            .polynomial
            .symbols()
            .into_iter()
            .filter_map(|symbol| statement.quantity(symbol))
            .any(test)
    };
    let has_components = |own: &Constraint| {
        has(own, |quantity| {
            matches!(quantity, Quantity::Components { .. })
        })
    };
    let asks_components = branch.literals.iter().any(has_components);
    // Every fact that is not needed makes a search among products larger.
    let draft = |more: Predicates, products: bool, parity: bool| {
        let facts = branch.facts.iter().copied();
        let facts = facts
            .filter(|fact| parity || asks_components || !has_components(&statement.facts[*fact].0));
        let facts = facts
            .filter(|fact| needs(fact) & !(kept | more) == 0 && (products || !is_product(fact)));
        let cases = Cases::Case(Proof::Combination(Vec::new()));
        let proof = CountProof {
            literal,
            facts: facts.collect(),
            parity,
            cases,
        };
        let counts = Counts::new(statement, branch, &proof, case.facts(), case).ok()?;
        Some((proof, counts))
    };
    // Each constraint that weighs counts by parameters multiplies the cases of the arithmetic, and
    // few proofs need any but the literals.
    let weighs = |fact: &Constraint| degrees(fact, statement.parameters).1;
    let unweighed = |counts: &Counts| {
        let mut constraints = counts.constraints.clone();
        for fact in constraints[branch.literals.len()..]
            .iter_mut()
            .filter(|fact| weighs(fact))
        {
            *fact = Constraint::non_negative(Polynomial::ZERO);
        }
        constraints
    };
    let (first, counts) = draft(0, false, false)?;
    // An equation that only empties classes can lead a search among products into needless cases.
    let mut lean = unweighed(&counts);
    let empties = |fact: &Constraint| {
        let (gains, losses) = fact.polynomial.sides();
        fact.relation == Relation::Zero && (gains.is_zero() || losses.is_zero())
    };
    if weighs(&counts.goal) {
        for fact in lean.iter_mut().filter(|fact| empties(fact)) {
            *fact = Constraint::non_negative(Polynomial::ZERO);
        }
    }
    let mut systems = [unweighed(&counts), lean, counts.constraints.clone()]
        .into_iter()
        .unique();
    if let Some(cases) = systems.find_map(|system| by_splitting(&counts, system, 0)) {
        return Some(CountProof { cases, ..first });
    }

    if counts.constraints.len() > MAX_WIDENED {
        return None;
    }
    let mut by_ground = IndexMap::<_, Predicates>::new();
    for fact in branch.facts.iter().filter(|fact| needs(fact) & !kept != 0) {
        *by_ground.entry(&statement.facts[*fact].1).or_default() |= needs(fact) & !kept;
    }
    let widened = |more| {
        draft(more, false, true).filter(|(_, counts)| counts.constraints.len() <= MAX_WIDENED)
    };
    let asks_parity = branch
        .literals
        .iter()
        .any(|own| has(own, |quantity| matches!(quantity, Quantity::Half(_))));
    let drafts = match widened(by_ground.values().fold(0, |all, own| all | own)) {
        Some(together) => vec![together],
        None => [0]
            .iter()
            .chain(by_ground.values())
            .unique()
            .filter_map(|more| widened(*more))
            .collect(),
    };
    let is_plain = !branch.literals.iter().any(weighs);
    let with_products = (is_plain && branch.facts.iter().any(is_product)).then_some(());
    let has_odd = statement
        .rules
        .iter()
        .any(|rule| matches!(rule, Rule::Each(.., Values::Odd)));
    let narrow = (asks_parity || has_odd).then(|| widened(0)).flatten();
    let mut drafts = narrow.into_iter().chain(drafts).chain(
        with_products
            .into_iter()
            .filter_map(|()| draft(0, true, false)),
    );
    let multiplies = |own: &Constraint| degrees(own, statement.parameters).0 > 1;
    let is_called_for = asks_parity || branch.literals.iter().any(multiplies);
    drafts.find_map(|(proof, counts)| {
        goes_on().then_some(())?;
        let system = unweighed(&counts);
        let cases = match is_called_for || system.len() <= MAX_SEARCHED {
            true => by_splitting(&counts, system, if is_plain { MAX_SPLITS } else { 0 })?,
            false => Cases::Case(linear_proof(&counts.goal, &system)?),
        };
        Some(CountProof { cases, ..proof })
    })
}

/// A constraint's degree in the symbols from `first` on, and whether it multiplies one by an earlier symbol.
fn degrees(constraint: &Constraint, first: u32) -> (usize, bool) {
    constraint
        .polynomial
        .terms()
        .iter()
        .fold((0, false), |(most, mixes), (product, _)| {
            let counts = product
                .symbols()
                .iter()
                .filter(|symbol| symbol.0 >= first)
                .count();
            (
                most.max(counts),
                mixes || 0 < counts && counts < product.degree(),
            )
        })
}

/// Splits on counts until the goal follows, or a point in whole numbers shows that it does not.
fn by_splitting(counts: &Counts, known: Vec<Constraint>, splits: usize) -> Option<Cases<Proof>> {
    if splits == 0 {
        // Where a sum of facts must do, no time goes on looking for a point.
        let is_linear = known
            .iter()
            .chain([&counts.goal])
            .all(|own| own.polynomial.degree() <= 1);
        let search = if is_linear { linear_proof } else { prove };
        return search(&counts.goal, &known).map(Cases::Case);
    }
    let on = match decide(&counts.goal, &known) {
        Answer::Proved(proof) => return Some(Cases::Case(proof)),
        Answer::Counterexample(point) => {
            let on = fractional(counts, &known, &point)?;
            &on - Polynomial::from(point.evaluate(&on).floor())
        }
        Answer::Unknown => return None,
    };
    let side = |(_, side)| {
        by_splitting(
            counts,
            [&known[..], &[counts.rounded(&side)]].concat(),
            splits - 1,
        )
    };
    let branches: Vec<_> = sides(&on).into_iter().map(side).collect::<Option<_>>()?;
    Some(Cases::Split {
        on,
        branches: branches.try_into().ok()?,
    })
}

/// A polynomial that is whole in every instance, and is not at `point`. The best is one that the
/// constraints which hold there with equality force to be a fraction.
fn fractional(counts: &Counts, known: &[Constraint], point: &Point) -> Option<Polynomial> {
    let is_whole = |symbol: Symbol| counts.is_whole(symbol);
    let denial = negation(&counts.goal);
    let all = [&denial]
        .into_iter()
        .chain(known)
        .sorted_by_key(|fact| fact.relation != Relation::Zero);
    let tight = all.filter(|fact| {
        point.evaluate(&fact.polynomial).is_zero()
            && fact.polynomial.symbols().into_iter().all(is_whole)
    });
    let equations = tight
        .map(|fact| whole(&Constraint::zero(fact.polynomial.clone()), is_whole).polynomial)
        .collect_vec();
    let variables = known
        .iter()
        .flat_map(|fact| fact.polynomial.symbols())
        .filter(|symbol| is_whole(*symbol));
    let mut variables = variables
        .map(Polynomial::from)
        .filter(|own| !point.evaluate(own).is_integer());
    let first = variables.next()?;
    Some(
        MODULI
            .into_iter()
            .find_map(|modulus| absurd_sum(&equations, modulus))
            .unwrap_or(first),
    )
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
        match sum
            .terms()
            .iter()
            .find(|(product, c)| product.degree() > 0 && !divides(c))
        {
            Some((pivot, _)) => pivots.push((pivot.clone(), sum)),
            None if divides(&sum.constant_term()) => {}
            None => return Some((&sum - Polynomial::from(sum.constant_term())).scaled(&inverse)),
        }
    }
    None
}
