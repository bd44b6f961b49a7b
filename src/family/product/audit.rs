//! Tests a statement against the text that it was read from, so that a misreading is no verdict.

use super::samples::{at_thresholds, samples};
use crate::family::Family;
use crate::kernel::Coefficient;
use crate::kernel::counting::{Claim, Count, Part, Piece};
use crate::kernel::form::ProductForm;
use crate::language::{Binding, Diagnostic, Evaluator, Expr, Node, SetName};
use crate::number::{Order, Point, Rational, Value};
use crate::shape::{Index, Shape, Weights};
use itertools::Itertools;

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
        let all = [samples(model, Some(form)), at_thresholds(model, text)].concat();
        for shape in all.iter().chain(more) {
            let fault = |what: String| self.fault(shape, &what);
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

    /// Fails if a sample's own coefficient is larger at `point` than the costs of a claim allow.
    ///
    /// On the rows without edges, the conditions say that |λ(τ)| ≤ S·√(λ(U)·λ(V)) and that
    /// λ(γ∘γᵀ) ≤ S²·λ(U). The costs bound S times the norm, and so they must bound these ratios.
    pub(crate) fn audit_costs(
        &self,
        of: Coefficient,
        form: &ProductForm,
        claims: &[&Claim],
        point: &Point,
    ) -> Result<(), Diagnostic> {
        let (model, text) = (self.model(), &self.text(of)?);
        let (evaluator, weights) = (
            Evaluator::new(self.scope(), point),
            Weights::new(model, point),
        );
        let one_planting = ProductForm {
            rank: Value::ONE,
            ..form.clone()
        };
        let growth = |shape: &Shape| {
            // With a rank the costs are those of the pieces that lie in one planting each.
            let value = match form.rank.is_one() {
                true => evaluator.number(text, &[Binding::Shape(shape)]).ok()?,
                false => {
                    let choices = form.rank.powi(shape.components().count() as i64).ok()?;
                    one_planting.coefficient(model, shape).ok()? * choices
                }
            };
            value.growth(point).ok()?.filter(|_| shape.is_proper())
        };
        let of_row = |index: &Index| growth(&Shape::identity(&index.side()).ok()?);
        let twice_the_exponent = |shape: &Shape, piece| {
            let ratio = match piece {
                Piece::Middle => growth(shape)?.scaled(&2.into()) - of_row(shape.right())?,
                Piece::Gamma => growth(&shape.compose(&shape.transpose()).ok()?)?,
            };
            let norm = weights.weight(&shape.counts(shape.vertices() - shape.u()));
            Some(point.evaluate(&(ratio - of_row(shape.left())? + norm)))
        };
        let claims = claims.iter().unique_by(|own| (own.piece, own.counts.part));
        for (claim, shape) in claims.cartesian_product(&samples(model, Some(form))) {
            let is_counted = of == Coefficient::Moments || shape.interior() == shape.vertices();
            if is_counted
                && speaks_of(claim, shape, &weights)
                && let Some(twice) = twice_the_exponent(shape, claim.piece)
                && total_cost(claim, shape, point) < Some(twice * Rational::HALF)
            {
                return Err(self.fault(
                    shape,
                    "the coefficient is larger than its factors were read to allow",
                ));
            }
        }
        Ok(())
    }

    fn fault(&self, shape: &Shape, what: &str) -> Diagnostic {
        let shape = shape.notation(self.model());
        Diagnostic::new(format!("internal error: on `{shape}`, {what}"))
            .with_hint("the file was misread, so there is no verdict; please report this")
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
                Some(part.span().set(SetName::Vertices, shape))
            }),
            _ => self.lambda()?.clone(),
        };
        Ok(text)
    }
}

/// A claim's bound on the exponent of a shape, or `None` if it takes the shape's coefficient for 0.
fn total_cost(claim: &Claim, shape: &Shape, point: &Point) -> Option<Rational> {
    let taken = claim.counts.take(shape, point);
    let counts = claim
        .counts
        .iter()
        .map(|(symbol, count)| (taken.get(symbol), count));
    let total = |(times, count): (Rational, Count)| {
        let own = claim.costs.iter().filter(|cost| cost.count == count);
        Some(own.map(|cost| point.evaluate(&cost.exponent)).max()? * times)
    };
    counts
        .filter(|(times, _)| !times.is_zero())
        .map(total)
        .sum()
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
