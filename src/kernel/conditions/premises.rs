//! What a goal asks of a product form beside the counting, and what conditioning leaves of the form.

use super::{Goal, LowDegree, Rejection, Requirement, UpTo};
use crate::kernel::counting::{Count, Counts, Fact, Role, Sort};
use crate::kernel::form::{Measure, Prior, ProductForm};
use crate::kernel::{Coefficient, Subject};
use crate::number::{Constraint, NumberError, Order, Polynomial, Rational, Value};
use crate::shape::{IndexMode, Input, Model};
use std::sync::Arc;

/// A constant that equals a whole number up to this one is taken for that number of groups.
const MAX_NAMED_GROUPS: i64 = 32;

/// The family's product form, if it has all that `goal` needs beside the counting.
///
/// That is all of condition 1: H_U is a Gram matrix in the planted values and groups of U.
pub(crate) fn statement(
    family: &dyn Subject,
    goal: Goal,
    order: &dyn Order,
) -> Result<ProductForm, Rejection> {
    let model = family.model();
    let Goal::Condition(condition) = goal else {
        return family.product_form(Coefficient::Planted, order);
    };
    let form = family.product_form(Coefficient::Moments, order)?;
    if !form.planted && !is_whole_or_large(&form.groups, order)? {
        return Err(Rejection::BadGroups);
    }
    let growth = |value: &Value| Ok::<_, NumberError>(value.growth(order)?.unwrap_or_default());
    if order.decide(&growth(&form.rank)?)?.is_ne() {
        return Err(Rejection::GrowingRank);
    }
    for (own, prior) in model.types.iter().zip(&form.priors) {
        let measure = prior.measure();
        let measure = measure.ok_or_else(|| Rejection::SignedMoments(own.name.clone()))?;
        // A vertex that several plantings use must cost no more than one that a single one uses.
        for atom in measure.atoms.iter().filter(|_| !form.rank.is_one()) {
            let total = growth(&atom.mass.checked_mul(&form.groups)?)?;
            if !order.implies(&Constraint::non_negative(-total)) {
                return Err(Rejection::BadGroups);
            }
        }
        let has_rows = condition == Requirement::Truncation && own.index != IndexMode::None;
        if has_rows && !is_regular(measure, order)? {
            return Err(Rejection::SingularRows(own.name.clone()));
        }
    }
    Ok(form)
}

/// Whether the Gram form has a sum over groups. A large number exceeds D_V, which is as good.
fn is_whole_or_large(groups: &Value, order: &dyn Order) -> Result<bool, NumberError> {
    if let Some(number) = groups.as_rational() {
        return Ok(number.is_integer() && number.is_positive());
    }
    if let Some(groups) = groups.as_polynomial() {
        let is = |m: i64| order.implies(&Constraint::zero(&groups - Polynomial::from(m)));
        return Ok((1..=MAX_NAMED_GROUPS).any(is));
    }
    let growth = groups.growth(order)?.unwrap_or_default();
    Ok(groups.sign(order)?.is_gt() && order.decide(&growth)?.is_gt())
}

/// Whether rows read a value that is not always 0, and no row is scaled to 0. The Hankel matrix, on
/// as many powers as there are such values, is then at least n^(−O(D_sos)) (PR 10.14).
fn is_regular(measure: &Measure, order: &dyn Order) -> Result<bool, NumberError> {
    for atom in &measure.atoms {
        if atom.mass.sign(order)?.is_gt() && atom.coordinate(0).sign(order)?.is_ne() {
            return Ok(
                measure.per_index.sign(order)?.is_ne() && measure.per_power.sign(order)?.is_ne()
            );
        }
    }
    Ok(false)
}

/// The form without the atoms that, with high probability, no vertex takes, if `goal` leaves them out.
pub(super) fn likely(
    model: &Model,
    form: &ProductForm,
    goal: LowDegree,
    order: &dyn Order,
) -> Result<ProductForm, Rejection> {
    let mut likely = form.clone();
    if goal.without_rare_values && !form.planted {
        return Err(Rejection::NoConditioning);
    }
    let draws = form.groups.checked_mul(&form.rank)?;
    for (own, prior) in model.types.iter().zip(&mut likely.priors) {
        let (Prior::Measure(measure), true) = (prior, goal.without_rare_values) else {
            continue;
        };
        for atom in std::mem::take(&mut measure.atoms) {
            let Some(share) = atom.mass.checked_mul(&draws)?.growth(order)? else {
                continue;
            };
            let expected = share + &own.weight;
            let is_likely = order.implies(&Constraint::non_negative(expected.clone()));
            measure
                .atoms
                .extend((is_likely || order.decide(&expected)?.is_ge()).then_some(atom));
        }
    }
    Ok(likely)
}

/// With two-valued input and no negative mean, the planted graph is the null graph united with a
/// graph H, which holds an entry with probability mean·√(p/(1 − p)). Given that H holds no shape of
/// which far fewer than one copy is expected, those shapes have λ = 0.
pub(super) fn rare_shapes(
    model: &Model,
    form: &ProductForm,
    goal: Goal,
    counts: &Counts,
    order: &dyn Order,
) -> Result<Option<Arc<Fact>>, Rejection> {
    let Goal::LowDegree(LowDegree {
        up_to,
        without_rare_shapes: true,
        ..
    }) = goal
    else {
        return Ok(None);
    };
    let mut applies = up_to == UpTo::Fixed && form.planted && form.is_scalar();
    let mut copies = counts.of(Count::Exponent);
    for (t, prior) in form.priors.iter().enumerate() {
        for atom in &prior.measure().ok_or(Rejection::NoConditioning)?.atoms {
            applies = applies && !atom.gaussian && atom.coordinate(0).sign(order)?.is_ge();
        }
        let vertices = counts.members(|sort| sort == Sort::Vertex(t, Role::Floating));
        copies += vertices * model.types[t].weight.scaled(&Rational::HALF);
    }
    for (id, (kind, coupling)) in model.kinds.iter().zip(&form.couplings).enumerate() {
        applies = applies && !kind.input.has_labels();
        applies = applies && coupling.factor.at(1)?.sign(order)?.is_ge();
        if let (Input::Bernoulli(p), true) = (&kind.input, applies) {
            let odds = p.checked_div(&(Value::ONE - p))?.growth(order)?;
            let edges = counts.members(|sort| sort == Sort::Edge(id));
            copies += edges * odds.unwrap_or_default().scaled(&Rational::HALF);
        }
    }
    let name = "The planted edges are expected to hold a copy";
    let fact = Fact::new(name, None, Constraint::non_negative(copies));
    applies
        .then(|| Some(Arc::new(fact)))
        .ok_or(Rejection::NoConditioning)
}
