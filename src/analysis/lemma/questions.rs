//! What a lemma asks of each assignment of its variables.

use super::cases::Case;
use super::plan::Plan;
use super::{Interim, MAX_GLUINGS};
use crate::language::{Binding, Class, Comparison, EvalError, Evaluator, Expr, Node, Variable};
use crate::number::{NumberError, Point};
use crate::reader::lemma::{
    Factors, LemmaError, Member, Premise, Written, belongs, links, separator_clause,
};
use crate::shape::pattern::{Gluing, Pattern};
use std::sync::Arc;

/// Three shapes with so few vertices in all cannot meet in too many ways.
const FEW_VERTICES: usize = 12;

/// How one assignment of the variables stands, in one case. The later ones matter more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    NoInstance,
    Holds,
    Tight,
    Fails,
}

/// The questions that a lemma asks of each assignment.
pub(crate) struct Questions<'a> {
    pub written: Written<'a>,
    /// The cases that every instance starts from.
    pub starts: &'a [Arc<Case>],
    pub interim: Interim<'a>,
    pub largest_natural: u64,
    /// Whether the shapes come already known to be of their classes, whatever the weights.
    pub classes_are_known: bool,
    pub factors: Factors,
    pub names_a_size: bool,
    /// The compositions that may fail to exist even though the variables' indices match.
    compositions: Vec<&'a Expr>,
    pub premises: Vec<Premise>,
    /// The hypotheses, the claim, for a claim `a <= b` also `a < b`, and whether each premise is met.
    pub truths: Vec<Expr>,
    /// The places of the claim and of the first premise among them.
    claim: usize,
    pub first_premise: usize,
}

impl<'a> Questions<'a> {
    pub(crate) fn new(
        written: Written<'a>,
        starts: &'a [Arc<Case>],
        plan: &Plan,
        interim: Interim<'a>,
    ) -> Self {
        let lemma = written.lemma;
        let mut truths = lemma.hypotheses.clone();
        truths.extend(written.leading_premises());
        let claim = truths.len();
        truths.push(lemma.claim.clone());
        if let Node::Compare(Comparison::LessEqual, a, b) = lemma.claim.node() {
            let strict = Node::Compare(Comparison::Less, a.clone(), b.clone());
            truths.push(lemma.claim.span().expr(strict));
        }
        let (premises, first_premise) = (written.premises(), truths.len());
        truths.extend(premises.iter().map(|premise| premise.is_met.clone()));
        let mut compositions = written.compositions();
        compositions.retain(|whole| {
            links(whole)
                .iter()
                .any(|(link, _)| super::listed_variable(lemma, link).is_none())
        });
        Self {
            written,
            starts,
            interim,
            largest_natural: plan.largest_natural,
            classes_are_known: plan.classes_are_known,
            factors: written.factors(),
            names_a_size: written.names_a_size(),
            compositions,
            premises,
            truths,
            claim,
            first_premise,
        }
    }

    /// `truth` gives the value of one of `self.truths`, or fails to find a separator that it needs.
    #[inline]
    pub(crate) fn standing(
        &self,
        evaluator: &Evaluator,
        bindings: &[Binding],
        mut truth: impl FnMut(usize) -> Result<Result<bool, EvalError>, NumberError>,
    ) -> Result<Standing, LemmaError> {
        for composition in &self.compositions {
            match evaluator.shape(composition, bindings) {
                Err(error) if error.does_not_compose() => return Ok(Standing::NoInstance),
                shape => shape?,
            };
        }
        let claim = self.claim;
        for hypothesis in 0..claim {
            if !truth(hypothesis)?? {
                return Ok(Standing::NoInstance);
            }
        }
        // The strict form comes first, since it alone settles most instances.
        let strictly = if self.first_premise > claim + 1 {
            truth(claim + 1)?.ok()
        } else {
            None
        };
        Ok(match strictly {
            Some(true) => Standing::Holds,
            _ if !truth(claim)?? => Standing::Fails,
            Some(false) => Standing::Tight,
            None => Standing::Holds,
        })
    }

    /// The same, with each truth value evaluated in full.
    pub(crate) fn evaluate(
        &self,
        evaluator: &Evaluator,
        bindings: &[Binding],
    ) -> Result<Standing, LemmaError> {
        self.standing(evaluator, bindings, |truth| {
            Ok(evaluator.truth(&self.truths[truth], bindings))
        })
    }

    /// The standing at a point, constant factors and all.
    pub(crate) fn at(&self, point: &Point, bindings: &[Binding]) -> Result<Standing, LemmaError> {
        let order = self.written.at(point);
        let evaluator = Evaluator::new(self.written.scope(), &order);
        let standing = self.evaluate(&evaluator, bindings)?;
        // Exact weights may order the separators otherwise than the case does.
        let has_left_class = |(last, variable): (usize, &Variable)| {
            belongs(&evaluator, &variable.class, &bindings[..=last]) != Ok(true)
        };
        let mut variables = self.written.lemma.variables.iter().enumerate();
        let is_gone = self.names_a_size && variables.any(has_left_class);
        Ok(if is_gone {
            Standing::NoInstance
        } else {
            standing
        })
    }

    /// The members of a class, if they are only numbers.
    pub(crate) fn numbered<'b>(
        &self,
        class: &Class,
    ) -> Option<impl Iterator<Item = Binding<'b>> + use<'b>> {
        let model = self.written.scope().model();
        let (count, member): (_, fn(usize) -> Binding<'b>) = match class {
            Class::Natural => (self.largest_natural as usize + 1, |own| {
                Binding::Natural(own as u64)
            }),
            Class::Type => (model.types.len(), Binding::Type),
            Class::Kind => (model.kinds.len(), Binding::Kind),
            _ => return None,
        };
        Some((0..count).map(member))
    }
}

/// The members of a class that depends on earlier variables.
pub(super) fn members(
    evaluator: &Evaluator,
    class: &Class,
    bindings: &[Binding],
) -> Result<Vec<Member>, LemmaError> {
    Ok(match class {
        Class::Separator(of) => {
            let shape = evaluator.shape(of, bindings)?;
            within_reach(2_u64.saturating_pow((shape.vertices() - shape.shared()).len() as u32))?;
            shape.separators().map(Member::Separator).collect()
        }
        Class::Pattern(parts) | Class::Overlap(parts) => {
            let [g, t, h] = parts.each_ref().map(|part| evaluator.shape(part, bindings));
            let (parts, mut patterns) = ([&g?, &t?, &h?], Vec::new());
            if parts.iter().map(|part| part.vertex_count()).sum::<usize>() > FEW_VERTICES {
                within_reach(Gluing::count(&[parts[0], parts[1], &parts[2].transpose()])?)?;
            }
            Pattern::each(
                parts,
                separator_clause(class, evaluator.weights()),
                |pattern| {
                    patterns.push(Member::Pattern(pattern));
                    Ok::<_, LemmaError>(())
                },
            )?;
            patterns
        }
        _ => Vec::new(),
    })
}

fn within_reach(candidates: u64) -> Result<(), LemmaError> {
    let refusal = || {
        LemmaError::NoValue(format!(
            "a variable ranges over more than {MAX_GLUINGS} patterns or sets of vertices"
        ))
    };
    (candidates <= MAX_GLUINGS)
        .then_some(())
        .ok_or_else(refusal)
}
