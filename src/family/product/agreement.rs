//! Compares a file's `coefficient` with the one that its priors and signals give.
//!
//! They may differ by a constant for each edge label above 1, since papers use both monic and orthonormal
//! polynomials, and by a truncation.

use super::samples::samples;
use super::{Obstacle, form};
use crate::family::Family;
use crate::kernel::form::{Atom, Measure, Prior, ProductForm, Series};
use crate::language::{Binding, Evaluator, Expr};
use crate::number::{NumberError, Order, Value};
use crate::shape::{IndexMode, Model, Shape, VertexSet};
use itertools::Itertools;

type Decided<T> = Result<T, NumberError>;

impl Family {
    /// How the two differ under `order`, if they do. It fails only for an open sign.
    pub(crate) fn disagreement(&self, order: &dyn Order) -> Decided<Option<String>> {
        let (Some(formula), Some(planted)) = (self.formula(), self.planted()) else {
            return Ok(None);
        };
        let readable = |form: Result<ProductForm, Obstacle>| match form {
            Err(Obstacle::Number(open @ NumberError::Open(_))) => Err(open),
            form => Ok(form.ok()),
        };
        let (scope, model) = (self.scope(), self.model());
        let stated = readable(form::with_measures(scope, formula, order))?;
        let derived = readable(planted.form(scope, order))?;
        let mut shapes = samples(model, stated.as_ref().or(derived.as_ref()));
        let part = match (&stated, &derived) {
            (Some(stated), Some(derived)) if is_plain(stated) && is_plain(derived) => {
                let part = differing_part(model, stated, derived, order)?;
                // The forms agree up to constants, and an edge with the label 1 may have none.
                shapes.retain(|shape| part.is_some() || is_simple(shape));
                part
            }
            (_, Some(derived)) => {
                let moments = match derived.is_scalar() {
                    true => readable(form::with_moments(scope, formula, order))?,
                    false => stated.clone(),
                };
                match moments {
                    Some(stated) => differing_series(model, &stated, derived, order)?,
                    None => Some("theirs is a product over vertices and edges, and it is not known to be one; keep only one of the two".to_owned()),
                }
            }
            _ => None,
        };
        let texts = [formula, planted.coefficient()];
        Ok(self.differing_shape(texts, &shapes, order)?.or(part))
    }

    fn differing_shape(
        &self,
        texts: [&Expr; 2],
        shapes: &[Shape],
        order: &dyn Order,
    ) -> Decided<Option<String>> {
        let evaluator = Evaluator::new(self.scope(), order);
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
                true => equal(&stated, &derived, order)?,
                false => proportional(&stated, &derived, order)?,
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

fn is_plain(form: &ProductForm) -> bool {
    form.is_scalar() && form.priors.iter().all(|prior| prior.measure().is_some())
}

/// Where constant factors would decide, the two are not known to be equal.
fn equal(a: &Value, b: &Value, order: &dyn Order) -> Decided<bool> {
    match a.compare(b, order) {
        Err(open @ NumberError::Open(_)) => Err(open),
        sign => Ok(sign.is_ok_and(|sign| sign.is_eq())),
    }
}

/// Whether both are 0, or their ratio is a constant other than 0.
fn proportional(a: &Value, b: &Value, order: &dyn Order) -> Decided<bool> {
    let zero = |value| equal(value, &Value::ZERO, order);
    match a.checked_div(b) {
        Ok(ratio) if ratio.is_constant() => Ok(!zero(&ratio)? || zero(b)?),
        _ => equal(a, b, order),
    }
}

fn differing_part(
    model: &Model,
    stated: &ProductForm,
    derived: &ProductForm,
    order: &dyn Order,
) -> Decided<Option<String>> {
    if !equal(&stated.constant, &derived.constant, order)?
        || !equal(&stated.groups, &derived.groups, order)?
    {
        return Ok(Some(
            "its constant, or its factor for each component, is another".to_owned(),
        ));
    }
    let mut scales = Vec::new();
    for (t, own) in model.types.iter().enumerate() {
        let joins = |kind: usize| {
            model.kinds[kind].ends.contains(&t)
                && [stated, derived]
                    .iter()
                    .any(|form| form.is_live(model, kind))
        };
        let measures = stated.priors[t].measure().zip(derived.priors[t].measure());
        let scale = measures
            .map(|(a, b)| rescaling(a, b, own.index, order))
            .transpose()?;
        match scale.flatten() {
            Some(scale) => scales.push(scale),
            None if own.index == IndexMode::None && !(0..model.kinds.len()).any(joins) => {
                scales.push(Value::ONE)
            }
            None => return Ok(Some(unlike_moments(&own.name))),
        }
    }
    for (id, kind) in model.kinds.iter().enumerate() {
        let scale: Value = kind.ends.iter().map(|&t| scales[t].clone()).product();
        let signal = derived.couplings[id].factor.at(1)?.checked_div(&scale)?;
        let is_dead = !stated.is_live(model, id) && !derived.is_live(model, id);
        if !is_dead
            && !follows(
                &stated.couplings[id].factor,
                &signal,
                kind.input.has_labels(),
                order,
            )?
        {
            return Ok(Some(unlike_powers(&kind.name)));
        }
    }
    Ok(None)
}

/// For forms with no measures to compare: whether the factors go on alike past the samples' degrees and labels.
fn differing_series(
    model: &Model,
    stated: &ProductForm,
    derived: &ProductForm,
    order: &dyn Order,
) -> Decided<Option<String>> {
    let length = |prior: &Prior| match prior {
        Prior::Measure(measure) => 2 * measure.atoms.len() + 2,
        Prior::Moments(moments) => moments.cap() as usize + 2 * moments.later.len(),
    };
    let priors = itertools::izip!(&model.types, &stated.priors, &derived.priors);
    for (own, a, b) in priors.filter(|_| stated.is_scalar() && derived.is_scalar()) {
        // A formula may give any share of an edge's factor to its ends, so the ratio is some scale^j.
        let (mut first, mut agree) = (None, true);
        for j in 1..=(length(a) + length(b)) as i64 {
            let (a, b) = (a.moment(j as u64)?, b.moment(j as u64)?);
            let [is_zero, other] = [&a, &b].map(|moment| equal(moment, &Value::ZERO, order));
            agree = agree && is_zero == other;
            if agree && !is_zero? {
                let ratio = a.checked_div(&b)?;
                let (i, known) = first.get_or_insert((j, ratio.clone()));
                agree = equal(&ratio.powi(*i)?, &known.powi(j)?, order)?;
            }
        }
        if !agree {
            return Ok(Some(unlike_moments(&own.name)));
        }
    }
    for (id, kind) in model
        .kinds
        .iter()
        .enumerate()
        .filter(|(id, _)| stated.is_live(model, *id))
    {
        let factor = &stated.couplings[id].factor;
        if !follows(factor, &factor.at(1)?, kind.input.has_labels(), order)? {
            return Ok(Some(unlike_powers(&kind.name)));
        }
    }
    Ok(None)
}

fn unlike_moments(name: &str) -> String {
    format!("its factor for a `{name}` vertex is not the prior's moment")
}

fn unlike_powers(name: &str) -> String {
    format!("its factor for a `{name}` edge is not the signal's power")
}

/// The number that multiplies the values of `derived` to give those of `stated`, if the rows are
/// scaled back by it.
fn rescaling(
    stated: &Measure,
    derived: &Measure,
    index: IndexMode,
    order: &dyn Order,
) -> Decided<Option<Value>> {
    let pairs = stated
        .atoms
        .first()
        .into_iter()
        .cartesian_product(&derived.atoms);
    let ratios = pairs.filter_map(|(a, b)| a.coordinate(0).checked_div(&b.coordinate(0)).ok());
    let undone = stated
        .per_index
        .recip()
        .ok()
        .filter(|_| index != IndexMode::None);
    let candidates = match undone {
        Some(scale) => vec![scale],
        None => ratios.chain([Value::ONE]).collect(),
    };
    for scale in candidates {
        let mut agree = index != IndexMode::Powers
            || stated.atoms.is_empty()
            || equal(&stated.per_power, &stated.per_index, order)?;
        let scaled = derived.atoms.iter().map(|atom| Atom {
            mass: -&atom.mass,
            value: vec![atom.coordinate(0) * &scale],
            gaussian: atom.gaussian,
        });
        // The difference of the two measures must have no mass at any value but 0.
        let both = stated.atoms.iter().cloned().chain(scaled).collect_vec();
        let place = |atom: &Atom| atom.coordinate(0).powi(1 + i64::from(atom.gaussian));
        for atom in &both {
            let mut mass = Value::ZERO;
            for other in both.iter().filter(|other| other.gaussian == atom.gaussian) {
                if equal(&place(atom)?, &place(other)?, order)? {
                    mass += &other.mass;
                }
            }
            agree = agree
                && (equal(&mass, &Value::ZERO, order)?
                    || equal(&place(atom)?, &Value::ZERO, order)?);
        }
        if agree {
            return Ok(Some(scale));
        }
    }
    Ok(None)
}

/// Whether ψ(l) is signal^l times a constant other than 0, at every label.
fn follows(factor: &Series, signal: &Value, has_labels: bool, order: &dyn Order) -> Decided<bool> {
    let last = factor.cap() as usize + 2 * factor.later.len();
    let mut agree = true;
    for label in 1..=if has_labels { last } else { 1 } {
        agree = agree
            && proportional(
                &factor.at(label as u64)?,
                &signal.powi(label as i64)?,
                order,
            )?;
    }
    for later in &factor.later {
        agree = agree && proportional(&later.ratio, signal, order)?;
    }
    Ok(agree)
}
