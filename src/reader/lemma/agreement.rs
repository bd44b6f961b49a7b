//! Tests a translation against the text of its lemma, on one instance.
//!
//! The evaluator and the reader share nothing but the syntax tree, so a fault in either shows here.

use super::concrete::Concrete;
use super::equations::denied_parts;
use super::{Instance, LemmaError, Translation, Way, belongs};
use crate::family::Lemma;
use crate::kernel::lemma::{Minimum, Rule};
use crate::language::{Binding, Evaluator, Expr};
use crate::number::{Constraint, Order, Value};
use itertools::chain;
use rustc_hash::FxHashMap;
use std::iter::zip;

impl Translation<'_> {
    /// Checks that an assignment of the variables, whether or not it meets the hypotheses, obeys
    /// the statement's rules; that it takes some way on which each part of the lemma has the value
    /// that it was read to have; and that it meets all that is assumed on that way.
    ///
    /// Tells whether it could be tested: it may be outside the classes, too large, or without a value.
    pub(crate) fn test(&self, instance: &Instance) -> Result<bool, LemmaError> {
        let (bindings, order) = (instance.bindings(), self.written.at(&instance.point));
        let evaluator = Evaluator::new(self.written.scope(), &order);
        let (variables, statement) = (&self.lemma.variables, &self.statement);
        let is_member = |last: usize| {
            belongs(&evaluator, &variables[last].class, &bindings[..=last]) == Ok(true)
        };
        let composes = |whole: &Expr| evaluator.shape(whole, &bindings).is_ok();
        let lemma = super::Written {
            lemma: &self.lemma,
            ..self.written
        };
        if !(0..variables.len()).all(is_member) || !lemma.compositions().into_iter().all(composes) {
            return Ok(false);
        }
        let Some(fails) = falsifies(&self.lemma, &evaluator, &bindings) else {
            return Ok(false);
        };
        let concrete = Concrete::new(statement, &self.rows, variables, &evaluator, &bindings);
        let values = |own: &Concrete| own.values(&instance.point, &self.expressions, &bindings);
        let Some((values, concrete)) = concrete.as_ref().and_then(values).zip(concrete) else {
            return Ok(false);
        };
        let mismatch = |what: &str| {
            LemmaError::Mismatch(format!("{what}, for {}", instance.describe(self.written)))
        };
        let check = |rules: &[Rule], minima: &[Minimum]| {
            if let Some(rule) = rules.iter().find(|rule| !concrete.obeys(rule)) {
                return Err(mismatch(&format!("the rule {rule:?} is false")));
            }
            let false_minimum = minima.iter().find(|minimum| !concrete.is_minimum(minimum));
            false_minimum.map_or(Ok(()), |own| {
                Err(mismatch(&format!("what is said of {} is false", own.name)))
            })
        };
        if !concrete.is_described(&instance.point) {
            return Err(mismatch(
                "a type of vertex or a kind of edge is not that of the model",
            ));
        }
        check(&statement.rules, &statement.minima)?;

        // A part of the lemma that has no value agrees with any.
        let (mut truths, mut numbers) = (FxHashMap::default(), FxHashMap::default());
        let mut agrees = |way: &Way| {
            let mut truth = |expr: &Expr| {
                let known = truths.entry(expr.clone());
                *known.or_insert_with(|| evaluator.truth(expr, &bindings).ok())
            };
            let mut is_equal = |(expr, read): &(Expr, Value)| {
                let own = numbers.entry(expr.clone());
                let own = own.or_insert_with(|| evaluator.number(expr, &bindings).ok());
                let sign = own.as_ref().and_then(|own| {
                    let [own, read] = [own, read].map(|side| side.at(&values).ok());
                    own?.compare(&read?, &values).ok()
                });
                sign.is_none_or(|sign| sign.is_eq())
            };
            way.truths
                .iter()
                .all(|(expr, read)| truth(expr) != Some(!read))
                && way.numbers.iter().all(&mut is_equal)
        };
        let holds = |constraint: &Constraint| values.implies(constraint);
        let failing = zip(&statement.branches, &self.failing).map(|(own, way)| (own, way, true));
        let passing = self.passing.iter().map(|(own, way)| (own, way, false));
        let mut can_fail = None;
        for (branch, way, fails) in failing.chain(passing) {
            if branch.literals.iter().all(holds) && agrees(way) {
                check(&branch.rules, &branch.minima)?;
                let mut facts = branch.facts.iter().map(|fact| &statement.facts[*fact]);
                if let Some((_, ground)) = facts.find(|(fact, _)| !holds(fact)) {
                    return Err(mismatch(&format!("what is said by {ground:?} is false")));
                }
                can_fail = can_fail.max(Some(fails));
            }
        }
        // A pattern or a separator of a shape that was replaced numbers its vertices otherwise.
        let original = self.written.lemma;
        let is_same = zip(variables, &original.variables).all(|(new, old)| new.class == old.class);
        let was_false = is_same && falsifies(original, &evaluator, &bindings) == Some(true);
        let value = |truth: &Expr| evaluator.truth(truth, &bindings).ok();
        let denied = denied_parts(&original.claim);
        if is_same
            && self.lemma.hypotheses != original.hypotheses
            && chain(&original.hypotheses, &denied).all(|own| value(own) == Some(true))
            && self
                .lemma
                .hypotheses
                .iter()
                .any(|own| value(own) == Some(false))
        {
            return Err(mismatch("a substitution has lost an instance"));
        }
        match can_fail {
            None => Err(mismatch(
                "no case of the statement has the values that the text gives",
            )),
            Some(false) if fails || was_false => {
                Err(mismatch("the statement is true where the text is false"))
            }
            Some(_) => Ok(true),
        }
    }
}

/// `None` if the text has no value.
pub(super) fn falsifies(
    lemma: &Lemma,
    evaluator: &Evaluator,
    bindings: &[Binding],
) -> Option<bool> {
    for hypothesis in &lemma.hypotheses {
        if !evaluator.truth(hypothesis, bindings).ok()? {
            return Some(false);
        }
    }
    Some(!evaluator.truth(&lemma.claim, bindings).ok()?)
}
