//! Tests a statement against the text that it was read from, so that a misreading is no verdict.

use super::samples::samples;
use crate::family::Family;
use crate::kernel::Coefficient;
use crate::kernel::counting::{Claim, Count, Part, Piece};
use crate::kernel::form::ProductForm;
use crate::language::{Binding, Diagnostic, Evaluator, Expr, Node, SetName};
use crate::number::{Order, Point, Value};
use crate::shape::{Shape, Weights};

impl Family {
    /// Fails if `form` and the text differ on a sample or on one of `more`, at `point` or under
    /// `order`, or if a sample breaks a fact of `claims`.
    pub(crate) fn audit(
        &self,
        of: Coefficient,
        form: &ProductForm,
        claims: &[&Claim],
        more: &[Shape],
        (order, point): (&dyn Order, &Point),
    ) -> Result<(), Diagnostic> {
        let (model, text) = (self.model(), &self.text(of)?);
        let evaluators = [order, point].map(|order| Evaluator::new(self.scope(), order));
        let weights = Weights::new(model, point);
        for shape in samples(model, Some(form)).iter().chain(more) {
            let fault = |what: String| {
                let shape = shape.notation(model);
                Diagnostic::new(format!("internal error: on `{shape}`, {what}"))
                    .with_hint("the file was misread, so there is no verdict; please report this")
            };
            if of == Coefficient::Planted && shape.interior() != shape.vertices() {
                continue;
            }
            let values = evaluators
                .each_ref()
                .map(|own| move || own.number(text, &[Binding::Shape(shape)]));
            // A sum over groups or plantings may be past the limits on a sample.
            if let Ok(read) = form.coefficient(model, shape)
                && values[0]().ok().as_ref() != Some(&read)
            {
                let written = values[1]().map_err(|error| error.explain(self.symbols()))?;
                if !read.at(point).is_ok_and(|read| (read - &written).is_zero()) {
                    let [written, read] =
                        [written, read].map(|own: Value| self.symbols().formula(&own));
                    return Err(fault(format!(
                        "the coefficient is {written}, but was read as {read}"
                    )));
                }
            }
            for claim in claims
                .iter()
                .filter(|claim| speaks_of(claim, shape, &weights))
            {
                let counts = claim.counts.take(shape, point);
                // Some facts hold only where λ is not 0, or only of the likely shapes.
                let mut facts = claim.facts.iter().filter(|fact| fact.written.is_some());
                if let Some(fact) = facts.find(|fact| !counts.implies(&fact.constraint)) {
                    return Err(fault(format!(
                        "the fact `{}` was read as false",
                        fact.name.fact
                    )));
                }
            }
        }
        Ok(())
    }

    /// The expression that a coefficient is read from.
    fn text(&self, of: Coefficient) -> Result<Expr, Diagnostic> {
        let text = match (of, self.planted(), self.formula()) {
            (Coefficient::Planted, Some(planted), _) => planted.coefficient().clone(),
            // Without its truncation, nothing floats.
            (Coefficient::Planted, None, Some(formula)) => formula.rewrite(&mut |part| {
                let shape = part
                    .owner()
                    .filter(|_| matches!(part.node(), Node::Reach { .. }))?;
                Some(Expr::new(
                    Node::Set(SetName::Vertices, shape.clone()),
                    part.ty(),
                    part.span(),
                ))
            }),
            _ => self.lambda()?.clone(),
        };
        Ok(text)
    }
}

/// Whether a shape is one of those that a claim counts.
fn speaks_of(claim: &Claim, shape: &Shape, weights: &Weights) -> bool {
    let (in_u, in_v) = (!shape.u().is_empty(), !shape.v().is_empty());
    let is_part = match claim.counts.part {
        Part::Whole => true,
        Part::Spanning => in_u && in_v,
        Part::Hanging => in_u && !in_v,
        Part::Floating => !in_u && !in_v,
    };
    let is_one =
        claim.counts.symbol(Count::Components).is_none() || shape.components().count() == 1;
    let is_piece = || match claim.piece {
        Piece::Middle => shape.is_middle(weights),
        Piece::Gamma => shape.is_left(weights),
    };
    is_part && is_one && is_piece() == Ok(true)
}
