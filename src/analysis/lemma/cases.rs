//! Cases of the parameters, split only as far as each instance needs.

use crate::family::{Family, Origin};
use crate::language::{Evaluator, Expr, Node, Text, Type};
use crate::number::{Constraint, Order, Point, Polynomial, Rational, Symbol, Value};
use crate::reader::lemma::{LemmaError, Written};
use crate::search::arithmetic::Regime;
use crate::search::matrix::{admissible, admitted_point};
use crate::search::split::{Parts, Turn, split};
use itertools::{Itertools, chain, iproduct};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::cmp::Ordering;
use std::convert::Infallible;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// An instance that needs more splits than this, one within another, is left unsettled.
const MAX_DEPTH: usize = 16;

/// Part of a regime. It remembers how it has been split, since many instances split it alike.
pub(crate) struct Case {
    pub regime: Regime,
    /// What it adds to the assumptions.
    pub when: Vec<Constraint>,
    /// Its place among the search's evaluators, once it has asked for one.
    pub place: OnceLock<usize>,
    /// The one point that it stands for, if it is one of the [`Self::points`] of another.
    pub point: Option<Point>,
    inner: OnceLock<Option<Point>>,
    points: OnceLock<Vec<Arc<Case>>>,
    parts: Mutex<FxHashMap<Polynomial, Option<Parts<Arc<Case>>>>>,
}

pub(crate) type Results<T> = SmallVec<[(Arc<Case>, Result<T, LemmaError>); 4]>;

impl Case {
    fn new(regime: Regime, when: Vec<Constraint>, point: Option<Point>) -> Arc<Self> {
        Arc::new(Self {
            regime,
            when,
            place: OnceLock::new(),
            point,
            inner: OnceLock::new(),
            points: OnceLock::new(),
            parts: Mutex::default(),
        })
    }

    /// Its order, in which parameters have unknown constant factors, or none.
    pub(crate) fn order(&self, factors: bool) -> &dyn Order {
        if factors { &self.regime } else { self }
    }

    /// A point of this case that meets the assumptions as written.
    pub(crate) fn admitted(&self, written: Written) -> Option<&Point> {
        let find = || {
            let (family, inner) = (written.family, self.regime.point()?);
            let is_inside = |point: &Point| family.model().is_in_case(point, &self.when);
            (admissible(family, inner).filter(is_inside))
                .or_else(|| admissible(&self.near_one(family, inner)?, inner).filter(is_inside))
                .or_else(|| admitted_point(family, &self.regime).filter(is_inside))
        };
        (self.point.as_ref()).or_else(|| self.inner.get_or_init(find).as_ref())
    }

    /// The family with each 1 − p that this case speaks of as small as at `inner`, if any is small.
    fn near_one(&self, family: &Family, inner: &Point) -> Option<Family> {
        let small = family.model().complements_in(&self.when);
        let equations = small
            .filter(|(rest, _)| inner.get(*rest).is_negative())
            .map(|(rest, p)| {
                let near = Value::ONE - Value::power_of_n(inner.get(rest).into());
                let [p, near] = [p, &near].map(|own| family.symbols().formula(own));
                Text::new("assume", format!("{p} = {near}"))
            });
        let equations = Some(equations.collect_vec()).filter(|all| !all.is_empty())?;
        let mut family = family.clone();
        family.assume(&equations, Origin::Override).ok()?;
        Some(family)
    }

    /// Whether it is known to have a point. Its powers of n alone do not tell, as under k + m = n.
    pub(crate) fn is_real(&self, written: Written) -> bool {
        self.when.is_empty() || self.admitted(written).is_some()
    }

    /// What it adds to the assumptions, in the user's terms: of a sum's hidden constant, only the sign.
    pub(crate) fn shown(&self, written: Written) -> Vec<Constraint> {
        let is_hidden = |fact: &&Constraint| {
            let mut signs = written.scope().symbols().signs();
            fact.polynomial.terms().len() > 1
                && signs.any(|(sign, _)| fact.polynomial.symbols().contains(&sign))
        };
        self.when
            .iter()
            .filter(|fact| !is_hidden(fact))
            .cloned()
            .collect()
    }

    /// Points of this case that meet the assumptions as written, with various constant factors.
    pub(crate) fn points(&self, written: Written) -> &[Arc<Self>] {
        self.points.get_or_init(|| {
            let Some(plain) = self.regime.point() else {
                return Vec::new();
            };
            let symbols = written.scope().symbols();
            let parameters = symbols.all().filter(|symbol| symbols.is_log(*symbol));
            // Under `k <= C*n` the factor 2 needs another C.
            let amounts = [Rational::from(2), Rational::HALF];
            let is_beside_parameters = |constant: &Symbol| {
                let names = |part: &Expr| *part.node() == Node::Constant(*constant);
                let mut all = written.family.assumptions().iter();
                all.any(|own| own.on_parameters && own.comparison.contains(&names))
            };
            let moved = iproduct!(symbols.all().filter(is_beside_parameters), &amounts);
            let moved = moved.filter_map(|(constant, amount)| {
                let fixed = Polynomial::from(constant) - Polynomial::from(amount.clone());
                self.regime
                    .with(Constraint::zero(fixed))
                    .ok()?
                    .point()
                    .cloned()
            });
            let bases = chain([plain.clone()], moved);
            // Where the assumptions exclude a factor, as p < 1 does 2, one nearer to 1 stands in.
            let factors = [[(2, 1), (3, 4)], [(1, 2), (4, 3)]];
            let varied =
                iproduct!(bases, parameters, factors).flat_map(|(base, parameter, factors)| {
                    let [far, near] = factors.map(|(a, b)| {
                        let mut point = base.clone();
                        point.set_factor(parameter, Rational::new(a, b));
                        point
                    });
                    let is_needed = !written.family.admits(&far) && written.family.admits(&near);
                    chain([far], is_needed.then_some(near))
                });
            let varied = varied.filter_map(|point| admissible(written.family, &point));
            let varied =
                varied.filter(|point| written.scope().model().is_in_case(point, &self.when));
            let points = self.admitted(written).cloned().into_iter().chain(varied);
            let case = |point| Self::new(self.regime.clone(), self.when.clone(), Some(point));
            points.unique().map(case).collect()
        })
    }

    /// The orders at the first `most` of its points, where a size has a factor that the lemma sees.
    /// That factor may order the separators otherwise than the exponents and types do.
    pub(crate) fn exact_orders<'a>(
        &'a self,
        written: Written<'a>,
        most: usize,
    ) -> impl Iterator<Item = impl Order + 'a> {
        let points = self.points(written).iter().take(most);
        let orders = points.filter_map(move |own| Some(written.at(own.point.as_ref()?)));
        orders.filter(|order| order.has_exact_weights())
    }

    /// The cases in which each number of the statement that is the same for all instances has a value.
    pub(crate) fn starts(written: Written, regime: &Regime) -> Vec<Arc<Self>> {
        let numbers = written.find(&|expr: &Expr| {
            expr.is_closed() && expr.is_symbolic() && expr.ty() == Type::Number
        });
        let whole = [Self::new(regime.clone(), Vec::new(), None)];
        let cases = Self::each(&whole, |case| {
            let evaluator = Evaluator::new(written.scope(), &**case);
            let mut errors = numbers
                .iter()
                .filter_map(|number| settle(&evaluator, number).err());
            errors
                .find(|error| matches!(error, LemmaError::Open(_)))
                .map_or(Ok(()), Err)
        });
        cases.into_iter().map(|(case, _)| case).collect()
    }

    /// Its parts by the sign of a polynomial, unless that would not help.
    fn parts(&self, on: &Polynomial) -> Option<Parts<Arc<Self>>> {
        let known = || self.parts.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(parts) = known().get(on) {
            return parts.clone();
        }
        let case = |regime: Regime| {
            let when = self
                .when
                .iter()
                .chain(regime.facts().last())
                .cloned()
                .collect();
            Self::new(regime, when, None)
        };
        let parts = match on.normalised() {
            _ if self.when.len() >= MAX_DEPTH => None,
            normalised if normalised != *on => self.parts(&normalised),
            _ => (self.regime.parts(on))
                .map(|all| all.each_ref().map(|own| own.clone().map(case)).into()),
        };
        known().entry(on.clone()).or_insert(parts).clone()
    }

    /// What `evaluate` gives in each part of these cases that it tells apart.
    pub(crate) fn each<T>(
        cases: &[Arc<Self>],
        mut evaluate: impl FnMut(&Arc<Self>) -> Result<T, LemmaError>,
    ) -> Results<T> {
        let mut results = Results::new();
        let mut work = |case: &Arc<Self>| {
            Ok::<_, Infallible>(match evaluate(case) {
                Err(LemmaError::Open(on)) if let Some(parts) = case.parts(&on) => {
                    Turn::Split(on, parts)
                }
                result => {
                    results.push((case.clone(), result));
                    Turn::Done(())
                }
            })
        };
        for case in cases {
            let Ok(_) = split(case, &mut work);
        }
        results
    }
}

/// In a search, parameters are exact powers. Their constant factors are tried at [`Case::points`].
impl Order for Case {
    fn sign(&self, polynomial: &Polynomial) -> Option<Ordering> {
        self.regime.sign(polynomial)
    }

    fn implies(&self, constraint: &Constraint) -> bool {
        self.regime.implies(constraint)
    }

    fn ignores_factors(&self) -> bool {
        true
    }
}

/// Evaluates a number, and the sign of a constant that it may divide by.
fn settle(evaluator: &Evaluator, number: &Expr) -> Result<(), LemmaError> {
    evaluator.number(number, &[])?;
    let divisor = match number.node() {
        Node::Reciprocal(divisor) => divisor,
        Node::Power(base, exponent)
            if evaluator
                .number(exponent, &[])?
                .to_i64()
                .is_some_and(i64::is_negative) =>
        {
            base
        }
        _ => return Ok(()),
    };
    let divisor = evaluator.number(divisor, &[])?;
    if divisor.is_constant() {
        divisor.sign(evaluator.order())?;
    }
    Ok(())
}
