//! Compares a file's `coefficient` with the one that its priors and signals give.
//!
//! They may differ by a constant for each edge label above 1, since papers use both monic and orthonormal
//! polynomials, and by a truncation.

use super::samples::{rows, samples};
use super::states::have_same_states;
use super::{Obstacle, form};
use crate::family::Family;
use crate::kernel::form::{Prior, ProductForm, Series};
use crate::language::{Binding, Evaluator, Expr, Scope};
use crate::number::{NumberError, Order, Value};
use crate::shape::{EdgeKind, IndexMode, Model, Shape, VertexSet};
use itertools::{Itertools, izip};
use num_integer::Integer;

type Decided<T> = Result<T, NumberError>;

impl Family {
    /// How the two differ under `order`, if they do. It fails only for an open sign.
    pub(crate) fn disagreement(&self, order: &dyn Order) -> Decided<Option<String>> {
        let Some(how) = self.disagreement_in(self.scope(), order)? else {
            return Ok(None);
        };
        match self.scope_by_equations(order) {
            Some(scope) => Ok(self.disagreement_in(&scope, order)?.and(Some(how))),
            None => Ok(Some(how)),
        }
    }

    fn disagreement_in(&self, scope: &Scope, order: &dyn Order) -> Decided<Option<String>> {
        let (Some(formula), Some(planted)) = (self.formula(), self.planted()) else {
            return Ok(None);
        };
        let readable = |form: Result<ProductForm, Obstacle>| match form {
            Err(Obstacle::Number(open @ NumberError::Open(_))) => Err(open),
            form => Ok(form.ok()),
        };
        let model = self.model();
        let stated = readable(form::with_measures(scope, formula, order))?;
        let derived = readable(planted.form(scope, order))?;
        let priors = derived.iter().flat_map(|own| &own.priors);
        let signed = priors
            .positions(|own| own.measure().is_none())
            .collect_vec();
        let stated = match stated {
            None if !signed.is_empty() => {
                readable(form::with_signed(scope, formula, &signed, order))?
            }
            stated => stated,
        };
        let part = match (&stated, &derived) {
            (Some(stated), Some(derived)) => differing_part(model, stated, derived, order)?,
            // Nothing is proved from either.
            (None, None) => None,
            _ => Some("only one of the two is known to be a product over vertices and edges; keep just one".to_owned()),
        };
        // A shape shows a difference best. It also covers the rows, which signed moments say nothing of.
        let mut shapes = samples(model, stated.as_ref().or(derived.as_ref()));
        shapes.extend(signed.iter().flat_map(|&t| rows(model, t)));
        shapes.retain(|shape| part.is_some() || is_simple(shape));
        let texts = [formula, planted.coefficient()];
        let evaluator = Evaluator::new(scope, order);
        Ok(self.differing_shape(texts, &shapes, &evaluator)?.or(part))
    }

    fn differing_shape(
        &self,
        texts: [&Expr; 2],
        shapes: &[Shape],
        evaluator: &Evaluator,
    ) -> Decided<Option<String>> {
        let order = evaluator.order();
        for shape in shapes {
            let [stated, derived] =
                texts.map(|text| evaluator.number(text, &[Binding::Shape(shape)]));
            let (stated, derived) = match (stated, derived) {
                (Ok(stated), Ok(derived)) => (stated, derived),
                (Err(error), _) | (_, Err(error)) => match error.open() {
                    Some(sign) => return Err(NumberError::Open(sign.clone())),
                    None => continue,
                },
            };
            let agree = match is_simple(shape) {
                _ if !shape.edges().is_empty() && is_cut_off(shape, &stated) => true,
                true => equal(&stated, &derived, order),
                false => proportional(&stated, &derived, order),
            };
            if !agree {
                let [stated, derived] = [stated, derived].map(|own| self.symbols().formula(&own));
                let shape = shape.notation(self.model());
                return Ok(Some(format!(
                    "on `{shape}` it is {stated}, but they give {derived}"
                )));
            }
        }
        Ok(None)
    }
}

fn is_simple(shape: &Shape) -> bool {
    shape.edges().iter().all(|edge| edge.label() == 1)
}

fn is_cut_off(shape: &Shape, value: &Value) -> bool {
    value.is_zero() && shape.reach(shape.u() | shape.v(), VertexSet::EMPTY) != shape.vertices()
}

/// Whether two values are known to be equal for all parameters of `order`.
pub(super) fn equal(a: &Value, b: &Value, order: &dyn Order) -> bool {
    a.compare(b, order).is_ok_and(|sign| sign.is_eq())
}

/// Whether both are 0, or their ratio is a constant other than 0.
fn proportional(a: &Value, b: &Value, order: &dyn Order) -> bool {
    let zero = |value| equal(value, &Value::ZERO, order);
    match a.checked_div(b) {
        Ok(ratio) if ratio.is_constant() => !zero(&ratio) || zero(b),
        _ => equal(a, b, order),
    }
}

fn differing_part(
    model: &Model,
    stated: &ProductForm,
    derived: &ProductForm,
    order: &dyn Order,
) -> Decided<Option<String>> {
    if !equal(&stated.rank, &derived.rank, order) {
        return Ok(Some("it has no rank; keep only one of the two".to_owned()));
    }
    for (id, kind) in model.kinds.iter().enumerate() {
        let factor = &stated.couplings[id].factor;
        if stated.is_live(model, id) && kind.input.has_labels() && !is_geometric(factor, order)? {
            let name = &kind.name;
            return Ok(Some(format!(
                "its factor for a `{name}` edge is not the signal's power"
            )));
        }
    }
    let mut priors = stated.priors.iter().chain(&derived.priors);
    let by_moments = priors.any(|own| own.measure().is_none());
    let agree = equal(&stated.constant, &derived.constant, order)
        && match by_moments && stated.is_scalar() && derived.is_scalar() {
            true => have_same_moments(model, stated, derived, order)?,
            false => have_same_states(model, [stated, derived], order)?,
        };
    let how = "its factors for the vertices, edges and components are not theirs";
    Ok((!agree).then(|| how.to_owned()))
}

/// For scalar forms. A formula may give any share of an edge's factor to its ends, so the ratio of the
/// moments must be some scale^j, which the edges and the rows undo.
fn have_same_moments(
    model: &Model,
    stated: &ProductForm,
    derived: &ProductForm,
    order: &dyn Order,
) -> Decided<bool> {
    let is_zero = |value: &Value| equal(value, &Value::ZERO, order);
    let is_one = |value: &Value| equal(value, &Value::ONE, order);
    let length = |prior: &Prior| match prior {
        Prior::Measure(measure) => 2 * measure.atoms.len() + 2,
        Prior::Moments(moments) => moments.cap() as usize + 2 * moments.later.len(),
    };
    // For each type, the least power of its scale that the moments show, and the value of that power.
    let mut scales = Vec::new();
    for (own, a, b) in izip!(&model.types, &stated.priors, &derived.priors) {
        let mut scale = (0, Value::ONE);
        for j in 1..=(length(a) + length(b)) as i64 {
            let (a, b) = (a.moment(j as u64)?, b.moment(j as u64)?);
            let mut other = match (is_zero(&a), is_zero(&b)) {
                (true, true) => continue,
                (false, false) => (j, a.checked_div(&b)?),
                _ => return Ok(false),
            };
            // Euclid's algorithm, on the powers.
            while other.0 != 0 {
                let rest = scale.1.checked_div(&other.1.powi(scale.0 / other.0)?)?;
                (scale, other) = (other.clone(), (scale.0 % other.0, rest));
            }
            if !is_one(&other.1) {
                return Ok(false);
            }
        }
        if let Some(measure) = a.measure().filter(|_| own.index != IndexMode::None) {
            let per_power = (own.index == IndexMode::Powers).then_some(&measure.per_power);
            for per_row in per_power.into_iter().chain([&measure.per_index]) {
                if !is_one(&per_row.powi(scale.0)?.checked_mul(&scale.1)?) {
                    return Ok(false);
                }
            }
        }
        scales.push(scale);
    }
    for (id, kind) in model.kinds.iter().enumerate() {
        let ends = kind.ends.iter().counts().into_iter();
        let ends = ends
            .map(|(&t, times)| (&scales[t], times as i64))
            .collect_vec();
        if ends.iter().any(|((least, _), _)| *least == 0) {
            continue;
        }
        // So many edges give each type a degree at which its scale is known.
        let steps = ends
            .iter()
            .map(|((least, _), times)| least / least.gcd(times));
        let edges = steps.fold(1, |all, own| all.lcm(&own));
        let mut signal = stated.couplings[id].factor.at(1)?.powi(edges)?;
        for ((least, power), times) in ends {
            signal = signal.checked_mul(&power.powi(edges * times / least)?)?;
        }
        if !equal(
            &signal,
            &derived.couplings[id].factor.at(1)?.powi(edges)?,
            order,
        ) {
            return Ok(false);
        }
    }
    Ok(equal(&stated.groups, &derived.groups, order)
        && signs_fit(model, [stated, derived], &scales, order))
}

/// Whether one choice of signs, for the scales that only even moments show, serves all kinds.
fn signs_fit(
    model: &Model,
    forms: [&ProductForm; 2],
    scales: &[(i64, Value)],
    order: &dyn Order,
) -> bool {
    let is_negative = |value: &Value| Some(value.sign(order).ok().filter(|s| s.is_ne())?.is_lt());
    // An equation modulo 2, with a bit for each type whose sign is free, and the lowest for the other side.
    let equation = |(id, kind): (usize, &EdgeKind)| {
        let [a, b] = forms.map(|own| is_negative(&own.couplings[id].factor.at(1).ok()?));
        kind.ends
            .iter()
            .try_fold(u128::from(a? != b?), |bits, &t| match &scales[t] {
                (0, _) => None,
                (least, _) if least.is_even() => Some(bits ^ 2 << t),
                (_, power) => Some(bits ^ u128::from(is_negative(power)?)),
            })
    };
    let mut basis: Vec<u128> = Vec::new();
    for own in model.kinds.iter().enumerate().filter_map(equation) {
        basis.push(basis.iter().fold(own, |own, other| own.min(own ^ other)));
    }
    !basis.contains(&1)
}

/// Whether ψ(l) is ψ(1)^l times a constant other than 0, at every label.
fn is_geometric(factor: &Series, order: &dyn Order) -> Decided<bool> {
    let signal = factor.at(1)?;
    for label in 2..=i64::from(factor.cap()) + 2 * factor.later.len() as i64 {
        if !proportional(&factor.at(label as u64)?, &signal.powi(label)?, order) {
            return Ok(false);
        }
    }
    let mut ratios = factor.later.iter().map(|later| &later.ratio);
    Ok(ratios.all(|ratio| proportional(ratio, &signal, order)))
}
