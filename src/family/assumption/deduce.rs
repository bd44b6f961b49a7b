//! What comparisons imply together.
//!
//! One may need a sign that another gives, the terms of two may cancel, and what follows on each side
//! of an open sign follows outright. So the order in which they are written does not matter.

use super::meaning::{Excess, Fault, Interpreter, Meaning};
use crate::family::facts::Facts;
use crate::language::{Expr, Scope};
use crate::number::{Constraint, Order, Polynomial, Rational, Relation, Symbol, Symbols, Value};
use itertools::Itertools;
use petgraph::algo::is_cyclic_directed;
use petgraph::graph::DiGraph;
use std::cell::Cell;
use std::cmp::Ordering;

/// The most comparisons that are made by combining two others, and the most signs that are split on.
const MAX_COMBINED: usize = 48;
const MAX_SPLITS: usize = 6;

#[derive(Clone)]
pub(super) struct Deduction<'a> {
    scope: &'a Scope,
    comparisons: &'a [Expr],
    pub facts: Facts,
    /// One for each comparison. Its constraints are all that it has given so far.
    pub meanings: Vec<Result<Meaning, Fault>>,
    /// The further facts, each with the place of a comparison that it comes from.
    pub derived: Vec<(usize, Constraint)>,
    /// The comparisons from this place on give only what is new.
    written: usize,
    logarithms: Cell<u32>,
    /// Pairs of gaps. Where both are 0, the first has been taken to be as far below the second as is asked.
    below: Vec<(Symbol, Symbol)>,
}

impl<'a> Deduction<'a> {
    pub(crate) fn new(
        scope: &'a Scope,
        comparisons: &'a [Expr],
        written: usize,
        facts: Facts,
    ) -> Self {
        let unread = Meaning {
            is_partial: true,
            ..Meaning::default()
        };
        let meanings = vec![Ok(unread); comparisons.len()];
        Self {
            scope,
            comparisons,
            facts,
            meanings,
            derived: Vec::new(),
            written,
            logarithms: Cell::new(0),
            below: Vec::new(),
        }
    }

    fn interpreter(&self) -> Interpreter<'_> {
        Interpreter {
            scope: self.scope,
            facts: &self.facts,
            logarithms: &self.logarithms,
        }
    }

    pub(crate) fn complete(mut self) -> Self {
        self.settle();
        let mut tried = Vec::new();
        while let Some(open) = self
            .open()
            .find(|open| !tried.contains(open))
            .filter(|_| tried.len() < MAX_SPLITS)
        {
            self.split(&open);
            tried.push(open);
        }
        self
    }

    /// Reads each comparison until nothing is learnt, and takes as facts those that are `wanted`.
    pub(crate) fn read(&mut self, wanted: impl Fn(&Meaning) -> bool) {
        let mut known = None;
        while known.replace(self.facts.all().len()) != Some(self.facts.all().len()) {
            for (place, comparison) in self.comparisons.iter().enumerate() {
                let earlier = match &self.meanings[place] {
                    Ok(meaning) if !meaning.is_partial => continue,
                    Ok(meaning) => meaning.constraints.clone(),
                    Err(_) => Vec::new(),
                };
                let mut read = self.interpreter().meaning(comparison);
                if let Some(meaning) = read.as_mut().ok().filter(|meaning| wanted(meaning)) {
                    if place >= self.written || !earlier.is_empty() {
                        meaning
                            .constraints
                            .retain(|constraint| !self.facts.implies(constraint));
                    }
                    meaning.constraints.splice(0..0, earlier);
                    meaning
                        .constraints
                        .iter()
                        .for_each(|constraint| self.facts.add(constraint));
                    meaning
                        .signs
                        .iter()
                        .for_each(|sign| self.derive(place, sign));
                }
                self.meanings[place] = read;
            }
        }
    }

    fn settle(&mut self) {
        self.read(|_| true);
        let known = self.derived.len();
        self.combine();
        if self.derived.len() > known {
            self.read(|_| true);
        }
    }

    fn derive(&mut self, place: usize, constraint: &Constraint) {
        if !self.facts.implies(constraint) {
            self.facts.add(constraint);
            self.derived.push((place, constraint.clone()));
        }
    }

    pub(crate) fn open(&self) -> impl Iterator<Item = Polynomial> + use<> {
        let open = self
            .meanings
            .iter()
            .flatten()
            .flat_map(|meaning| &meaning.open);
        open.filter(|open| self.facts.sign(open).is_none())
            .cloned()
            .collect_vec()
            .into_iter()
    }

    /// Each with the place of its comparison.
    pub(crate) fn excesses(&self) -> Vec<(usize, Excess)> {
        let meanings = self
            .meanings
            .iter()
            .enumerate()
            .filter_map(|(place, m)| Some((place, m.as_ref().ok()?)));
        meanings
            .flat_map(|(place, m)| m.excesses.iter().map(move |e| (place, e.clone())))
            .collect()
    }

    /// Eliminates a parameter between two comparisons wherever other terms then cancel.
    fn combine(&mut self) {
        // Under a root, each elimination would multiply the terms and cancel none.
        let plain = |Excess { value, relation }| {
            let value = value.without_roots()?;
            Some(Excess { value, relation })
        };
        let written = self.excesses().into_iter();
        let mut all = written
            .filter_map(|(place, excess)| Some((place, plain(excess)?)))
            .collect_vec();
        let (limit, length) = (all.len() + MAX_COMBINED, |e: &Excess| {
            e.value.numerator_by_monomial().len()
        });
        let mut next = 0;
        while next < all.len().min(limit) {
            for (a, b) in (0..next).flat_map(|other| [(other, next), (next, other)]) {
                let ((first, a), (second, b)) = (all[a].clone(), all[b].clone());
                if length(&a).max(length(&b)) < 3 || first == second {
                    continue;
                }
                let shared = a
                    .value
                    .factors()
                    .into_iter()
                    .filter(|p| b.value.factors().contains(p));
                for parameter in shared.filter(|p| self.scope.symbols().is_log(*p)) {
                    let Some(excess) =
                        eliminated(self.scope.symbols(), &self.facts, parameter, &a, &b)
                            .and_then(plain)
                    else {
                        continue;
                    };
                    if length(&excess) + 2 >= length(&a) + length(&b)
                        || all.iter().any(|(_, known)| *known == excess)
                    {
                        continue;
                    }
                    let (mut meaning, place) = (Meaning::default(), first.max(second));
                    if self.interpreter().collect(excess, &mut meaning).is_err() {
                        meaning
                            .constraints
                            .push(Constraint::positive(Polynomial::ZERO));
                    }
                    meaning
                        .constraints
                        .iter()
                        .chain(&meaning.signs)
                        .for_each(|c| self.derive(place, c));
                    all.extend(meaning.excesses.into_iter().map(|excess| (place, excess)));
                }
            }
            next += 1;
        }
    }

    /// The deduction where a polynomial has this sign, unless it cannot.
    pub(crate) fn case(&self, polynomial: &Polynomial, sign: Ordering) -> Option<Self> {
        let (mut case, fact) = (self.clone(), Constraint::with_sign(polynomial, sign));
        if self.facts.exclude(&fact) {
            return None;
        }
        case.facts.add(&fact);
        case.settle();
        let never_holds = case
            .meanings
            .iter()
            .any(|m| matches!(m, Err(Fault::NeverHolds)));
        (!never_holds && !case.facts.exclude(&fact)).then_some(case)
    }

    /// Takes as facts what follows whatever the sign of a polynomial is.
    fn split(&mut self, on: &Polynomial) {
        let signs = [Ordering::Greater, Ordering::Equal, Ordering::Less];
        let cases = signs
            .into_iter()
            .filter_map(|sign| Some((sign, self.case(on, sign)?)))
            .collect_vec();
        let place = self
            .meanings
            .iter()
            .position(|m| m.as_ref().is_ok_and(|m| m.open.contains(on)));
        let of_sign = [
            Constraint::non_negative(on.clone()),
            Constraint::non_negative(-on),
        ];
        let known = self.facts.all().len();
        let found = cases
            .iter()
            .flat_map(|(_, case)| &case.facts.all()[known..]);
        let weakened = |fact: &Constraint| {
            [
                fact.clone(),
                Constraint::non_negative(fact.polynomial.clone()),
            ]
        };
        for fact in found.flat_map(weakened).chain(of_sign) {
            let mut others = cases.iter().filter(|(_, case)| !case.facts.implies(&fact));
            let follows = match (others.next(), others.next()) {
                (Some((Ordering::Equal, case)), None) => self.lower_gap(on, &fact, &case.facts),
                (first, _) => first.is_none(),
            };
            if follows {
                self.derive(place.unwrap_or(0), &fact);
            }
        }
        if self.facts.all().len() > known {
            self.settle();
        }
    }

    /// Makes `fact` true in the `case` that `sign` is 0, if it is an upper bound on the gap of that sign.
    ///
    /// A gap that is 0 has any exponent. These are chosen one after another, each as low as is asked,
    /// so no gap may come to lie below itself.
    fn lower_gap(&mut self, sign: &Polynomial, fact: &Constraint, case: &Facts) -> bool {
        let signs = || self.scope.symbols().signs();
        let slope = |gap| fact.polynomial.split(gap).0.as_rational();
        let Some((_, gap)) = signs().find(|(own, gap)| {
            (*sign == (*own).into() || *sign == -Polynomial::from(*own))
                && slope(*gap).is_some_and(|slope| slope.is_negative())
        }) else {
            return false;
        };
        let above = signs().filter(|(own, other)| {
            slope(*other).is_none_or(|slope| slope.is_positive())
                && case.sign(&(*own).into()).is_none_or(Ordering::is_eq)
        });
        let pairs = above.map(|(_, other)| (gap, other));
        let below = self.below.iter().copied().chain(pairs).collect_vec();
        let order = DiGraph::<(), ()>::from_edges(below.iter().map(|(a, b)| (a.0, b.0)));
        let is_met = fact.relation != Relation::Zero && !is_cyclic_directed(&order);
        if is_met {
            self.below = below;
        }
        is_met
    }
}

/// What `b` says where a parameter is at the boundary that `a` sets it, if that follows from the two.
fn eliminated(
    symbols: &Symbols,
    facts: &Facts,
    parameter: Symbol,
    a: &Excess,
    b: &Excess,
) -> Option<Excess> {
    let unit = symbols.product(&parameter.into());
    let (slope, boundary) = a.value.line(parameter, &unit)?;
    let sign = slope.sign(facts).ok().filter(|sign| sign.is_ne())?;
    if a.relation == Relation::Zero {
        let term =
            |(power, c): (Rational, Value)| boundary.pow(&power.into(), facts)?.checked_mul(&c);
        let value = b
            .value
            .in_powers_of(parameter, &unit)?
            .into_iter()
            .map(term)
            .sum::<Result<_, _>>();
        return Some(Excess {
            value: value.ok()?,
            relation: b.relation,
        });
    }
    let (other_slope, other) = b.value.line(parameter, &unit)?;
    let value = other.checked_add(&-boundary).ok()? * Value::from(sign as i64);
    let is_opposite = b.relation != Relation::Zero
        && sign.is_gt()
        && other_slope.sign(facts) == Ok(Ordering::Less);
    is_opposite.then(|| Excess {
        value,
        relation: a.relation.min(b.relation),
    })
}
