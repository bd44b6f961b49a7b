//! One comparison as constraints on exponents and constants.

use super::sides::{alternatives, without_logarithms};
use crate::family::facts::Facts;
use crate::language::{Comparison, Diagnostic, EvalError, Evaluator, Expr, Function, Node, Scope};
use crate::number::{Constraint, MAX_DEGREE, NumberError, Order, Polynomial, Relation, Value};
use itertools::Itertools;
use std::cmp::Ordering;

#[derive(Default)]
pub(super) struct Meaning {
    pub constraints: Vec<Constraint>,
    pub on_parameters: bool,
}

impl Meaning {
    /// What `comparison` says, given the `facts` that are known already.
    pub fn of(comparison: &Expr, scope: &Scope, facts: &Facts) -> Result<Self, Diagnostic> {
        let interpreter = Interpreter {
            scope,
            facts,
            comparison,
        };
        let Node::Compare(relation, small, large) = comparison.node() else {
            return Err(interpreter.error("expected a comparison"));
        };
        let (small, large) = (without_logarithms(small)?, without_logarithms(large)?);
        let sides = match relation {
            Comparison::Equal => (vec![small], vec![large]),
            _ => (
                alternatives(&small, Function::Max),
                alternatives(&large, Function::Min),
            ),
        };
        let mut whole = Self::default();
        for (small, large) in sides.0.iter().cartesian_product(&sides.1) {
            let part = interpreter.meaning(*relation, small, large)?;
            whole.constraints.extend(part.constraints);
            whole.on_parameters |= part.on_parameters;
        }
        Ok(whole)
    }
}

struct Interpreter<'a> {
    scope: &'a Scope,
    facts: &'a Facts,
    comparison: &'a Expr,
}

impl Interpreter<'_> {
    fn meaning(
        &self,
        comparison: Comparison,
        small: &Expr,
        large: &Expr,
    ) -> Result<Meaning, Diagnostic> {
        let (small, large) = (self.value(small)?, self.value(large)?);
        let on_constants = small.is_constant() && large.is_constant();
        let mut constraints = match on_constants {
            true => vec![self.between_constants(comparison, &small, &large)?],
            false => self.between_parameters(comparison, &small, &large)?,
        };
        let plain_sign = |constraint: &Constraint| {
            constraint
                .polynomial
                .as_rational()
                .map(|number| number.sign())
        };
        if constraints
            .iter()
            .any(|c| plain_sign(c).is_some_and(|sign| !c.relation.allows(sign)))
        {
            return Err(self.contradiction());
        }
        constraints.retain(|constraint| plain_sign(constraint).is_none());
        let on_parameters = !on_constants
            || constraints
                .iter()
                .any(|c| self.scope.symbols().has_log(&c.polynomial));
        Ok(Meaning {
            constraints,
            on_parameters,
        })
    }

    fn value(&self, side: &Expr) -> Result<Value, Diagnostic> {
        let value = Evaluator::new(self.scope, self.facts).number(side, &[]);
        value.map_err(|error| error.explain(self.scope.symbols()))
    }

    fn between_constants(
        &self,
        comparison: Comparison,
        small: &Value,
        large: &Value,
    ) -> Result<Constraint, Diagnostic> {
        self.comparison.refuse_logarithm()?;
        let relation = match comparison {
            Comparison::Equal => Relation::Zero,
            Comparison::Less => Relation::Positive,
            Comparison::LessEqual => Relation::NonNegative,
            Comparison::MuchLess => {
                let error = self.error("`<<` means smaller by a power of the first parameter, and both sides are constant");
                return Err(error.with_hint(
                    "bound a constant with `<`; a quantity that tends to 0 belongs in `parameters`",
                ));
            }
        };
        let gap = large
            .checked_add(&-small)
            .map_err(|error| self.number_error(error))?;
        Ok(Constraint {
            polynomial: self.with_sign_of(&gap)?,
            relation,
        })
    }

    /// A polynomial that has the sign of `gap`, by clearing denominators whose signs are known.
    fn with_sign_of(&self, gap: &Value) -> Result<Polynomial, Diagnostic> {
        if let Some(polynomial) = gap.as_polynomial() {
            return Ok(polynomial);
        }
        let (above, below) = gap.fraction();
        let mut cleared = if self.sign(&below)?.is_lt() {
            -above
        } else {
            above
        };
        let occurs = |symbol| {
            self.comparison
                .contains(&|part| *part.node() == Node::Constant(symbol))
        };
        let is_positive = |symbol| {
            self.facts
                .implies(&Constraint::positive(Polynomial::from(symbol)))
        };
        let positive: Vec<_> = self
            .scope
            .symbols()
            .all()
            .filter(|&symbol| occurs(symbol) && is_positive(symbol))
            .collect();
        for _ in 0..MAX_DEGREE / positive.len().max(1) {
            if let Some(mut polynomial) = cleared.as_polynomial() {
                for &symbol in &positive {
                    while let Some((quotient, _)) = Some(polynomial.split(symbol))
                        .filter(|(q, rest)| rest.is_zero() && !q.is_zero())
                    {
                        polynomial = quotient;
                    }
                }
                return Ok(polynomial);
            }
            cleared = positive
                .iter()
                .fold(cleared, |cleared, &symbol| cleared * Value::from(symbol));
        }
        let error =
            self.error("an assumption on constants must come down to comparing polynomials");
        Err(error.with_hint("square away any root, and assume that each divisor is positive"))
    }

    fn between_parameters(
        &self,
        comparison: Comparison,
        small: &Value,
        large: &Value,
    ) -> Result<Vec<Constraint>, Diagnostic> {
        let relation = match comparison {
            Comparison::Equal => Relation::Zero,
            Comparison::Less | Comparison::LessEqual => Relation::NonNegative,
            Comparison::MuchLess => Relation::Positive,
        };
        match self.side_signs(comparison, small, large)? {
            (Ordering::Greater, Ordering::Greater) => {}
            (Ordering::Less, Ordering::Less) => {
                return Err(self
                    .error("both sides are negative")
                    .with_hint("compare positive quantities"));
            }
            (Ordering::Less, _) if comparison == Comparison::MuchLess => {
                return Err(self.error("`<<` compares positive quantities"));
            }
            (below, above) if below < above && comparison != Comparison::Equal => {
                return Ok(Vec::new());
            }
            _ => return Err(self.contradiction()),
        }
        let ceiling = self.growth(large)?;
        // A sum of positive terms is below something when each term is, whichever of them leads.
        let terms = small.numerator_by_growth();
        let is_positive_sum = small.fraction().1.is_one()
            && terms
                .iter()
                .all(|(_, c)| c.sign(self.facts).is_ok_and(Ordering::is_gt));
        let growths = match self.growth(small) {
            Err(_) if is_positive_sum && comparison != Comparison::Equal => {
                terms.into_iter().map(|(growth, _)| growth).collect()
            }
            growth => vec![growth?],
        };
        Ok(growths
            .into_iter()
            .map(|growth| Constraint {
                polynomial: &ceiling - growth,
                relation,
            })
            .collect())
    }

    /// A side that is at least a positive one is positive, whatever its constant factor seems to allow.
    fn side_signs(
        &self,
        comparison: Comparison,
        small: &Value,
        large: &Value,
    ) -> Result<(Ordering, Ordering), Diagnostic> {
        let is_open = |sign: &Result<Ordering, NumberError>, side| {
            matches!(sign, Err(NumberError::Open(_))) && single_growth(side).is_some()
        };
        let (below, above) = (small.sign(self.facts), large.sign(self.facts));
        let positive = Ok(Ordering::Greater);
        if below == positive && is_open(&above, large)
            || comparison == Comparison::Equal && above == positive && is_open(&below, small)
        {
            return Ok((Ordering::Greater, Ordering::Greater));
        }
        if is_open(&below, small) || is_open(&above, large) {
            let error = self.error("a constant factor here may be 0 or negative, and then this says nothing of the powers");
            return Err(error.with_hint("assume that it is positive"));
        }
        let known = |sign: Result<Ordering, NumberError>| {
            sign.map_err(|error| self.leading_term_error(error))
        };
        Ok((known(below)?, known(above)?))
    }

    fn growth(&self, side: &Value) -> Result<Polynomial, Diagnostic> {
        match single_growth(side) {
            Some(growth) => Ok(growth),
            None => side
                .growth(self.facts)
                .map_err(|error| self.leading_term_error(error))?
                .ok_or_else(|| self.contradiction()),
        }
    }

    fn sign(&self, value: &Value) -> Result<Ordering, Diagnostic> {
        value
            .sign(self.facts)
            .map_err(|error| self.number_error(error))
    }

    fn leading_term_error(&self, error: NumberError) -> Diagnostic {
        match error {
            NumberError::Open(_) | NumberError::Tie => self
                .error("cannot tell which term of this sum leads")
                .with_hint(
                    "assumptions compare powers: compare the terms themselves, as in `k << n`",
                ),
            _ => self.number_error(error),
        }
    }

    fn number_error(&self, error: NumberError) -> Diagnostic {
        EvalError::new(error.into(), self.comparison.span()).explain(self.scope.symbols())
    }

    fn contradiction(&self) -> Diagnostic {
        self.error("this assumption is contradictory: it never holds")
    }

    fn error(&self, message: &str) -> Diagnostic {
        self.comparison.span().error(message)
    }
}

/// The power of n in a value that is a constant times one such power.
fn single_growth(value: &Value) -> Option<Polynomial> {
    let only = |part: Value| {
        Some(
            <[_; 1]>::try_from(part.numerator_by_growth()).ok()?[0]
                .0
                .clone(),
        )
    };
    let (above, below) = value.fraction();
    Some(only(above)? - only(below)?)
}
