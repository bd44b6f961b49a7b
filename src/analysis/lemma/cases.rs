//! Cases of the parameters, split only as far as each instance needs.

use crate::kernel::lemma::{Factors, LemmaError, Statement};
use crate::language::{Evaluator, Expr, Node, Scope, Type};
use crate::number::{Constraint, ExactPowers, Order, Point, Polynomial, Rational};
use crate::search::arithmetic::Regime;
use crate::search::matrix::admissible;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// An instance that needs more splits than this, one within another, is left unsettled.
const MAX_DEPTH: usize = 16;

/// Part of a regime. It remembers how it has been split, since many instances split it alike.
pub struct Case {
    pub regime: Regime,
    /// What it adds to the assumptions.
    pub when: Vec<Constraint>,
    /// Its place among the cases that every instance starts from, if it is one of them.
    pub start: Option<usize>,
    /// The one point that it stands for, if it is one of the [`Self::points`] of another.
    pub point: Option<Point>,
    points: OnceLock<Vec<Arc<Case>>>,
    splits: Mutex<FxHashMap<Polynomial, Vec<Arc<Case>>>>,
}

pub type Results<T> = Vec<(Arc<Case>, Result<T, LemmaError>)>;

impl Case {
    fn new(regime: Regime, when: Vec<Constraint>, start: Option<usize>) -> Arc<Self> {
        Arc::new(Self {
            regime,
            when,
            start,
            point: None,
            points: OnceLock::new(),
            splits: Mutex::default(),
        })
    }

    /// Points of this case that meet the assumptions as written, with various constant factors.
    pub fn points(&self, statement: Statement) -> &[Arc<Self>] {
        self.points.get_or_init(|| {
            let Some(plain) = self.regime.point() else {
                return Vec::new();
            };
            // Growth does not show where mixed numbers tie, so each point would cost every instance.
            let (symbols, vary) = (
                statement.scope().symbols(),
                statement.factors() != Factors::Mixed,
            );
            let parameters = symbols
                .all()
                .filter(|symbol| vary && symbols.is_log(*symbol));
            let varied = parameters
                .cartesian_product([Rational::from(2), Rational::HALF])
                .map(|(parameter, factor)| {
                    let mut point = plain.clone();
                    point.set_factor(parameter, factor);
                    point
                });
            let points = std::iter::once(plain.clone()).chain(varied);
            let points = points.filter_map(|point| admissible(statement.family, &point));
            let case = |point| {
                Arc::new(Self {
                    regime: self.regime.clone(),
                    when: self.when.clone(),
                    start: None,
                    point: Some(point),
                    points: OnceLock::new(),
                    splits: Mutex::default(),
                })
            };
            points.unique().map(case).collect()
        })
    }

    /// The cases in which each number of the statement that is the same for all instances has a value.
    pub fn starts(statement: Statement, regime: &Regime) -> Vec<Arc<Self>> {
        let numbers = statement.find(&|expr: &Expr| {
            expr.is_closed() && expr.is_symbolic() && expr.ty() == Type::Number
        });
        let cases = Self::each(
            &[Self::new(regime.clone(), Vec::new(), None)],
            statement.scope(),
            |evaluator| {
                let mut errors = numbers
                    .iter()
                    .filter_map(|number| settle(evaluator, number).err());
                errors
                    .find(|error| matches!(error, LemmaError::Open(_)))
                    .map_or(Ok(()), Err)
            },
        );
        let start = |(place, (case, _)): (usize, &(Arc<Self>, _))| {
            Self::new(case.regime.clone(), case.when.clone(), Some(place))
        };
        cases.iter().enumerate().map(start).collect()
    }

    fn split(&self, on: &Polynomial) -> Vec<Arc<Self>> {
        let (on, splits) = (on.normalised(), || {
            self.splits.lock().unwrap_or_else(PoisonError::into_inner)
        });
        if let Some(known) = splits().get(&on) {
            return known.clone();
        }
        let sides = self
            .regime
            .cases(|side| side.decide(&on).map(|_| side.clone()));
        let case = |(when, regime): (Vec<_>, _)| {
            Self::new(regime, [self.when.clone(), when].concat(), None)
        };
        let cases = sides.into_iter().flatten().map(case).collect();
        splits().entry(on).or_insert(cases).clone()
    }

    /// What `evaluate` gives in each part of these cases that it tells apart.
    pub fn each<T>(
        cases: &[Arc<Self>],
        scope: &Scope,
        evaluate: impl Fn(&Evaluator) -> Result<T, LemmaError>,
    ) -> Results<T> {
        let mut pending: Vec<_> = cases.iter().rev().cloned().collect();
        let mut results = Vec::new();
        while let Some(case) = pending.pop() {
            let result = evaluate(&Evaluator::new(scope, &ExactPowers(&case.regime)));
            let parts = match &result {
                Err(LemmaError::Open(on))
                    if case.when.len() < MAX_DEPTH && case.regime.sign(on).is_none() =>
                {
                    case.split(on)
                }
                _ => Vec::new(),
            };
            if parts.is_empty() {
                results.push((case, result));
            }
            pending.extend(parts.into_iter().rev());
        }
        results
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
