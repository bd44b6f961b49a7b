//! What the comparisons of `assume` say about exponents and constants.

use super::Family;
use super::facts::Facts;
use crate::language::limits::MAX_ASSUMPTIONS;
use crate::language::{
    Comparison, Diagnostic, EvalError, Evaluator, Expr, Function, Node, Scope, Text, Type,
};
use crate::number::{
    Constraint, MAX_DEGREE, NumberError, Order, Point, Polynomial, Relation, Value,
};
use std::cmp::Ordering;

/// One comparison. A chain such as `0 < A < 1/4` is several.
#[derive(Clone, Debug)]
pub struct Assumption {
    /// As it was written.
    pub text: String,
    /// A [`Node::Compare`] of two numbers.
    pub comparison: Expr,
    /// What it says, once constant and `log` factors are ignored. None if that is nothing.
    pub constraints: Vec<Constraint>,
    /// Whether it speaks of parameters, not of constants alone.
    pub on_parameters: bool,
    pub origin: Origin,
}

/// Who makes an assumption.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The model: every size is `>> 1`.
    Size,
    File,
    /// `--assume`.
    Override,
}

impl Assumption {
    /// That a size, whose power of the first parameter is `weight`, tends to infinity.
    pub(super) fn large(size: Expr, weight: Polynomial, scope: &Scope) -> Self {
        let span = size.span().clone();
        let one = Expr::new(Node::Rational(1.into()), Type::Number, &span);
        let comparison = Expr::new(
            Node::Compare(Comparison::MuchLess, one, size),
            Type::Truth,
            &span,
        );
        Self {
            text: scope.formula(&comparison).to_string(),
            comparison,
            on_parameters: scope.symbols().has_log(&weight),
            constraints: weight
                .as_rational()
                .is_none()
                .then(|| Constraint::positive(weight))
                .into_iter()
                .collect(),
            origin: Origin::Size,
        }
    }

    /// Whether it certainly holds as written at a point, constant and `log` factors included.
    pub fn holds_at(&self, scope: &Scope, point: &Point) -> bool {
        let comparison = match self.comparison.node() {
            // A power to spare covers any logarithm.
            Node::Compare(comparison, a, b) if self.comparison.has_logarithm() => {
                let (Ok(a), Ok(b)) = (without_logarithms(a), without_logarithms(b)) else {
                    return false;
                };
                let comparison = if *comparison == Comparison::Equal {
                    return false;
                } else {
                    Comparison::MuchLess
                };
                Expr::new(
                    Node::Compare(comparison, a, b),
                    Type::Truth,
                    self.comparison.span(),
                )
            }
            _ => self.comparison.clone(),
        };
        self.constraints
            .iter()
            .all(|constraint| point.implies(constraint))
            && Evaluator::new(scope, point)
                .truth(&comparison, &[])
                .is_ok_and(|holds| holds)
    }
}

impl Family {
    pub(super) fn assume<'a>(
        &mut self,
        texts: impl IntoIterator<Item = &'a Text>,
        origin: Origin,
    ) -> Result<(), Diagnostic> {
        let mut comparisons = Vec::new();
        for text in texts {
            split(self.scope.assumption(text)?, &mut comparisons)?;
            if self.assumptions.len() + comparisons.len() > MAX_ASSUMPTIONS {
                return Err(text.span().error(format!(
                    "there can be at most {MAX_ASSUMPTIONS} assumptions"
                )));
            }
        }
        let mut facts = Facts::new(self.constraints());
        let meanings = interpret_all(&self.scope, &comparisons, &mut facts, |_| true);
        for (comparison, meaning) in comparisons.into_iter().zip(meanings) {
            let Meaning {
                constraints,
                on_parameters,
            } = meaning?;
            let text = comparison
                .span()
                .text()
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ");
            self.assumptions.push(Assumption {
                text,
                comparison,
                constraints,
                on_parameters,
                origin,
            });
        }
        Ok(())
    }
}

/// What can be made of the assumptions on constants before the model is known. The assumptions
/// are all read again afterwards, which is when their faults are reported.
pub(super) fn facts_on_constants<'a>(
    scope: &Scope,
    texts: impl Iterator<Item = &'a Text>,
) -> Facts {
    let mut comparisons = Vec::new();
    for assumption in texts
        .take(MAX_ASSUMPTIONS)
        .filter_map(|text| scope.assumption(text).ok())
    {
        split(assumption, &mut comparisons).ok();
        comparisons.truncate(MAX_ASSUMPTIONS);
    }
    let mut facts = Facts::new(Vec::new());
    interpret_all(scope, &comparisons, &mut facts, |meaning| {
        !meaning.on_parameters
    });
    facts
}

fn split(assumption: Expr, comparisons: &mut Vec<Expr>) -> Result<(), Diagnostic> {
    match assumption.node() {
        Node::And(parts) => {
            return parts
                .iter()
                .try_for_each(|part| split(part.clone(), comparisons));
        }
        Node::Compare(_, a, _) if a.ty() == Type::Number => comparisons.push(assumption),
        _ => {
            let error = assumption
                .span()
                .error("an assumption compares numbers, with `<`, `<=`, `=` or `<<`");
            return Err(
                error.with_hint("for `or` and `!=`, run each case by itself, with `--assume`")
            );
        }
    }
    Ok(())
}

struct Meaning {
    constraints: Vec<Constraint>,
    on_parameters: bool,
}

/// Interprets each comparison, adding those to `facts` that are `wanted`.
///
/// One may need the sign that another gives, so the order in which they are written does not matter.
fn interpret_all(
    scope: &Scope,
    comparisons: &[Expr],
    facts: &mut Facts,
    wanted: impl Fn(&Meaning) -> bool,
) -> Vec<Result<Meaning, Diagnostic>> {
    let mut meanings: Vec<_> = comparisons
        .iter()
        .map(|_| Err(Diagnostic::new("")))
        .collect();
    let mut learning = true;
    while std::mem::take(&mut learning) {
        for (comparison, slot) in comparisons
            .iter()
            .zip(&mut meanings)
            .filter(|(_, slot)| slot.is_err())
        {
            *slot = Interpreter {
                scope,
                facts,
                comparison,
            }
            .meaning();
            if let Some(meaning) = slot.as_ref().ok().filter(|meaning| wanted(meaning)) {
                facts.extend(&meaning.constraints);
                learning = true;
            }
        }
    }
    meanings
}

struct Interpreter<'a> {
    scope: &'a Scope,
    facts: &'a Facts,
    comparison: &'a Expr,
}

impl Interpreter<'_> {
    fn meaning(&self) -> Result<Meaning, Diagnostic> {
        let Node::Compare(comparison, small, large) = self.comparison.node() else {
            return Err(self.error("expected a comparison"));
        };
        let (small, large) = (self.value(small)?, self.value(large)?);
        let on_constants = small.is_constant() && large.is_constant();
        let mut constraints = match on_constants {
            true => vec![self.between_constants(*comparison, &small, &large)?],
            false => self.between_parameters(*comparison, &small, &large)?,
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
        let value = Evaluator::new(self.scope, self.facts).number(&without_logarithms(side)?, &[]);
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
        match (self.side_sign(small)?, self.side_sign(large)?) {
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

    /// A constant factor is ignored, so one whose sign is not known counts as positive.
    fn side_sign(&self, side: &Value) -> Result<Ordering, Diagnostic> {
        match side.sign(self.facts) {
            Err(NumberError::Open(_)) if single_growth(side).is_some() => Ok(Ordering::Greater),
            sign => sign.map_err(|error| self.leading_term_error(error)),
        }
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

/// The expression with each logarithmic factor replaced by 1. A `log` anywhere else is an error.
fn without_logarithms(expr: &Expr) -> Result<Expr, Diagnostic> {
    let node = match expr.node() {
        _ if !expr.has_logarithm() => return Ok(expr.clone()),
        Node::Function(Function::Log, arguments) => {
            // The logarithm of a sum, such as log(1 + q), can be as small as a power.
            if let Some(sum) = arguments
                .iter()
                .find(|a| a.contains(&|part| matches!(part.node(), Node::Sum(_))))
            {
                return Err(sum
                    .span()
                    .error("the logarithm of a sum cannot be ignored")
                    .with_hint("write its leading term"));
            }
            Node::Rational(1.into())
        }
        Node::Product(factors) => Node::Product(
            factors
                .iter()
                .map(without_logarithms)
                .collect::<Result<_, _>>()?,
        ),
        Node::Reciprocal(divisor) => Node::Reciprocal(without_logarithms(divisor)?),
        Node::Power(base, exponent) => {
            exponent.refuse_logarithm()?;
            Node::Power(without_logarithms(base)?, exponent.clone())
        }
        _ => return expr.refuse_logarithm().map(|()| expr.clone()),
    };
    Ok(Expr::new(node, Type::Number, expr.span()))
}
