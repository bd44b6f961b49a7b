//! What the comparisons of `assume` say about exponents and constants.

mod logarithms;
mod meaning;
mod sides;

use super::Family;
use super::facts::Facts;
use crate::language::limits::MAX_ASSUMPTIONS;
use crate::language::{Comparison, Diagnostic, Evaluator, Expr, Node, Scope, Text, Type};
use crate::number::{Constraint, Order, Point, Polynomial};
use logarithms::sufficient;
use meaning::Meaning;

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
        let evaluator = Evaluator::new(scope, point);
        let holds = |comparison: &Expr| evaluator.truth(comparison, &[]).is_ok_and(|holds| holds);
        self.constraints
            .iter()
            .all(|constraint| point.implies(constraint))
            && sufficient(&self.comparison).is_some_and(|all| all.iter().all(holds))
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
            *slot = Meaning::of(comparison, scope, facts);
            if let Some(meaning) = slot.as_ref().ok().filter(|meaning| wanted(meaning)) {
                facts.extend(&meaning.constraints);
                learning = true;
            }
        }
    }
    meanings
}
