//! The comparisons of `assume`: what follows from them, and which points meet them.

mod deduce;
mod gaps;
mod logarithms;
mod meaning;
mod sides;
mod written;

pub(super) use gaps::sums;
pub(super) use logarithms::exact_value;
pub(crate) use meaning::Excess;
pub(crate) use written::meets;

use super::Family;
use super::facts::Facts;
use crate::language::limits::MAX_ASSUMPTIONS;
use crate::language::{Comparison, Diagnostic, Evaluator, Expr, Node, Scope, Text, Type};
use crate::number::{Constraint, Order, Polynomial, Symbol};
use deduce::Deduction;
use gaps::{Aim, Measuring};
use itertools::Itertools;
use meaning::Fault;
use std::cmp::Ordering;

/// One comparison. A chain such as `0 < A < 1/4` is several.
#[derive(Clone, Debug)]
pub(crate) struct Assumption {
    /// As it was written.
    pub text: String,
    /// A [`Node::Compare`] of two numbers.
    pub comparison: Expr,
    /// What it implies for exponents and constants, which may be less than it says.
    pub constraints: Vec<Constraint>,
    /// Whether it speaks of parameters, not of constants alone.
    pub on_parameters: bool,
    pub origin: Origin,
}

/// Who makes an assumption. A family lists its assumptions in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Origin {
    /// The model: every size is `>> 1`.
    Size,
    File,
    /// `--assume`.
    Override,
    /// The model, which would not exist otherwise, for this reason.
    Model(&'static str),
    /// It follows from the others, and the family's symbols rest on it.
    Implied,
    /// Its constraints follow from its comparison together with the others.
    Derived,
}

impl Origin {
    /// Whether the user wrote it.
    pub(crate) fn is_written(self) -> bool {
        matches!(self, Self::File | Self::Override)
    }

    /// Why it is made, if the user did not write it.
    pub(crate) fn reason(self) -> Option<&'static str> {
        match self {
            Self::Size => Some("every size is large"),
            Self::Model(reason) => Some(reason),
            _ => None,
        }
    }
}

impl Assumption {
    pub(super) fn new(comparison: Expr, origin: Origin, scope: &Scope) -> Self {
        let text = match origin.is_written() {
            true => comparison.span().text().split_whitespace().join(" "),
            false => scope.formula(&comparison).to_string(),
        };
        Self {
            text,
            comparison,
            constraints: Vec::new(),
            on_parameters: true,
            origin,
        }
    }

    /// That a size, whose power of the first parameter is `weight`, tends to infinity.
    pub(super) fn large(size: Expr, weight: Polynomial, scope: &Scope) -> Self {
        Self {
            on_parameters: scope.symbols().has_log(&weight),
            constraints: Vec::from_iter(
                weight
                    .as_rational()
                    .is_none()
                    .then(|| Constraint::positive(weight)),
            ),
            ..Self::new(exceeds(Comparison::MuchLess, 1, &size), Origin::Size, scope)
        }
    }

    /// Its text for a message, with its reason.
    pub(crate) fn quoted(&self) -> String {
        match self.origin.reason() {
            Some(reason) => format!("`{}` ({reason})", self.text),
            None => format!("`{}`", self.text),
        }
    }
}

/// That a number is above a bound, in the way that `comparison` says.
pub(super) fn exceeds(comparison: Comparison, bound: i64, number: &Expr) -> Expr {
    let span = number.span();
    span.compare(comparison, span.number(bound), number.clone())
}

impl Family {
    pub(crate) fn assume<'a>(
        &mut self,
        texts: impl IntoIterator<Item = &'a Text>,
        origin: Origin,
    ) -> Result<(), Diagnostic> {
        self.list(texts, origin)?;
        self.deduce()
    }

    /// Adds assumptions that a later [`assume`](Self::assume) will read, since a later one may settle them.
    pub(super) fn list<'a>(
        &mut self,
        texts: impl IntoIterator<Item = &'a Text>,
        origin: Origin,
    ) -> Result<(), Diagnostic> {
        let before = self
            .assumptions
            .iter()
            .filter(|a| a.origin.is_written())
            .count();
        let mut comparisons = Vec::new();
        for text in texts {
            split(
                self.scope.with_logarithms(text, Type::Truth)?,
                &mut comparisons,
            )?;
            if before + comparisons.len() > MAX_ASSUMPTIONS {
                return Err(text.span().error(format!(
                    "there can be at most {MAX_ASSUMPTIONS} assumptions"
                )));
            }
        }
        let assumption = |comparison| Assumption::new(comparison, origin, &self.scope);
        self.assumptions
            .extend(comparisons.into_iter().map(assumption));
        Ok(())
    }

    /// This family without its file's assumptions on the parameters, but for those that its symbols rest on.
    pub(crate) fn relaxed(&self) -> Self {
        let mut family = self.clone();
        family
            .assumptions
            .retain(|a| !a.on_parameters || a.origin != Origin::File);
        let implied = family
            .assumptions
            .iter_mut()
            .filter(|a| a.origin == Origin::Implied);
        implied.for_each(|assumption| assumption.origin = Origin::Override);
        // An assumption that can no longer be read is left with no constraints.
        family.deduce().ok();
        family
    }

    /// The [relaxed](Self::relaxed) family with a power for each sum that may then cancel, if one had none.
    pub(crate) fn with_every_gap(&self) -> Option<Self> {
        let mut family = self.relaxed();
        family.assumptions.retain(|a| a.origin != Origin::Derived);
        family.counting = Default::default();
        let (scope, assumptions) = (&mut family.scope, &mut family.assumptions);
        let is_new = measure_under(scope, Vec::new(), assumptions, &self.numbers, Aim::EveryGap);
        (is_new.ok()? && family.deduce().is_ok()).then_some(family)
    }

    /// The scope in which each parameter that an equation defines stands for its other side, if there is one.
    pub(super) fn scope_by_equations(&self, order: &dyn Order) -> Option<Scope> {
        let mut scope = self.scope.clone();
        for assumption in &self.assumptions {
            let Node::Compare(Comparison::Equal, a, b) = assumption.comparison.node() else {
                continue;
            };
            let defined = [(a, b), (b, a)].into_iter().find_map(|(name, side)| {
                let value = Evaluator::new(&scope, order).number(side, &[]).ok()?;
                match name.node() {
                    Node::Parameter(own @ Symbol(1..)) => Some((*own, value)),
                    _ => None,
                }
            });
            if let Some((parameter, value)) = defined {
                scope.symbols_mut().define(parameter, value);
            }
        }
        (scope.symbols() != self.symbols()).then_some(scope)
    }

    /// Gives each assumption its constraints, and reports the first that is at fault.
    fn deduce(&mut self) -> Result<(), Diagnostic> {
        self.assumptions.retain(|a| a.origin != Origin::Derived);
        self.assumptions
            .sort_by_key(|a| a.origin.min(Origin::Model("")));
        let sizes = self
            .assumptions
            .partition_point(|a| a.origin == Origin::Size);
        let (sizes, others) = self.assumptions.split_at_mut(sizes);
        let comparisons = others.iter().map(|a| a.comparison.clone()).collect_vec();
        let written = others.partition_point(|a| a.origin.is_written());
        let deduction =
            Deduction::new(&self.scope, &comparisons, written, facts_of(sizes)).complete();
        let mut faults = Vec::new();
        for (assumption, meaning) in others.iter_mut().zip(deduction.meanings) {
            let meaning = meaning.unwrap_or_else(|fault| {
                faults.extend(assumption.report(fault));
                Default::default()
            });
            (assumption.constraints, assumption.on_parameters) =
                (meaning.constraints, meaning.on_parameters);
        }
        let derived = |(place, constraint): (usize, _)| Assumption {
            constraints: vec![constraint],
            origin: Origin::Derived,
            ..others[place].clone()
        };
        let derived = deduction.derived.into_iter().map(derived).collect_vec();
        self.assumptions.extend(derived);
        faults.into_iter().next().map_or(Ok(()), Err)
    }

    /// Cases of `facts` in which the assumptions imply more, each with all that they imply there.
    pub(crate) fn cases_of(&self, facts: &[Constraint]) -> Vec<Vec<Constraint>> {
        let all = self
            .assumptions
            .iter()
            .filter(|a| a.origin != Origin::Derived);
        let comparisons = all.map(|a| a.comparison.clone()).collect_vec();
        let deduction =
            Deduction::new(&self.scope, &comparisons, 0, Facts::new(facts.to_vec())).complete();
        let Some(open) = deduction.open().next() else {
            return Vec::from_iter(
                (deduction.facts.all() != facts).then(|| deduction.facts.all().to_vec()),
            );
        };
        let signs = [Ordering::Greater, Ordering::Less, Ordering::Equal].into_iter();
        let cases = signs.filter_map(|sign| deduction.case(&open, sign));
        cases.map(|case| case.facts.all().to_vec()).collect()
    }
}

impl Assumption {
    /// What the user is told of a fault. One that the model makes need not have constraints.
    fn report(&self, fault: Fault) -> Option<Diagnostic> {
        let span = self.comparison.span();
        match (fault, self.origin) {
            (Fault::NeverHolds, Origin::Model(_)) => Some(
                span.error("no such distribution exists")
                    .with_hint(format!("it needs {}", self.quoted())),
            ),
            (Fault::NeverHolds, _) => {
                Some(span.error("this assumption is contradictory: it never holds"))
            }
            (Fault::Other(error), origin) => origin.is_written().then_some(error),
        }
    }
}

fn facts_of(assumptions: &[Assumption]) -> Facts {
    Facts::new(
        assumptions
            .iter()
            .flat_map(|a| a.constraints.clone())
            .collect(),
    )
}

/// The comparisons that can be read. They are all read again afterwards, which is when faults are reported.
fn readable<'a>(scope: &Scope, texts: impl Iterator<Item = &'a Text>) -> Vec<Expr> {
    let mut comparisons = Vec::new();
    for assumption in texts
        .take(MAX_ASSUMPTIONS)
        .filter_map(|text| scope.with_logarithms(text, Type::Truth).ok())
    {
        split(assumption, &mut comparisons).ok();
        comparisons.truncate(MAX_ASSUMPTIONS);
    }
    comparisons
}

/// What can be made of the assumptions on constants before the model is known.
pub(super) fn facts_on_constants<'a>(
    scope: &Scope,
    texts: impl Iterator<Item = &'a Text>,
) -> Facts {
    on_constants(scope, &readable(scope, texts), Facts::default())
}

fn on_constants(scope: &Scope, comparisons: &[Expr], known: Facts) -> Facts {
    let mut deduction = Deduction::new(scope, comparisons, 0, known);
    deduction.read(|meaning| !meaning.on_parameters);
    deduction.facts
}

/// Gives the symbols of `scope` the gaps and ranges that the sums among `numbers` call for, and adds to
/// the model's own `assumptions`. It says whether any symbol has changed its meaning.
pub(super) fn measure<'a>(
    scope: &mut Scope,
    texts: impl Iterator<Item = &'a Text>,
    assumptions: &mut Vec<Assumption>,
    numbers: &[Expr],
) -> Result<bool, Diagnostic> {
    let comparisons = readable(scope, texts);
    measure_under(scope, comparisons, assumptions, numbers, Aim::AsAssumed)
}

fn measure_under(
    scope: &mut Scope,
    mut comparisons: Vec<Expr>,
    assumptions: &mut Vec<Assumption>,
    numbers: &[Expr],
    aim: Aim,
) -> Result<bool, Diagnostic> {
    comparisons.extend(assumptions.iter().map(|a| a.comparison.clone()));
    let sizes = assumptions.iter().filter(|a| a.origin == Origin::Size);
    let known = facts_of(&sizes.cloned().collect_vec());
    if comparisons.iter().any(Expr::has_logarithm) {
        let facts = on_constants(scope, &comparisons, known.clone());
        let evaluator = Evaluator::new(scope, &facts);
        let halves = comparisons
            .iter()
            .filter_map(|own| logarithms::side_of_half(&evaluator, own));
        comparisons.extend(halves.collect_vec());
    }
    let measured = Measuring::of(scope, &comparisons, &known, numbers, aim);
    for comparison in measured.positive {
        assumptions.push(Assumption::new(
            comparison,
            Origin::Model("every parameter is positive"),
            scope,
        ));
    }
    for formula in measured.implied {
        let comparison =
            scope.with_logarithms(&Text::new("assume", formula.to_string()), Type::Truth)?;
        assumptions.push(Assumption::new(comparison, Origin::Implied, scope));
    }
    Ok(std::mem::replace(scope, measured.scope).symbols() != scope.symbols())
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
