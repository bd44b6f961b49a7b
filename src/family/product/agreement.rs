//! Compares a file's `coefficient` with the one that its priors and signals give.
//!
//! They may differ by a constant for each edge label, since papers use both monic and orthonormal
//! polynomials, and by a truncation.

use super::samples::samples;
use super::{Obstacle, form};
use crate::family::Family;
use crate::kernel::form::{Atom, Measure, ProductForm, Series};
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
        let stated = readable(form::with_measures(self.scope(), formula, order))?;
        let derived = readable(planted.form(self.scope(), order))?;
        let part = match (&stated, &derived) {
            (Some(stated), Some(derived)) if is_plain(stated) && is_plain(derived) => {
                match differing_part(self.model(), stated, derived, order)? {
                    None => return Ok(None),
                    part => part,
                }
            }
            _ => None,
        };
        let texts = [formula, planted.coefficient()];
        let shape = self.differing_shape(texts, stated.as_ref().or(derived.as_ref()), order)?;
        Ok(shape.or(part))
    }

    fn differing_shape(
        &self,
        texts: [&Expr; 2],
        form: Option<&ProductForm>,
        order: &dyn Order,
    ) -> Decided<Option<String>> {
        let evaluator = Evaluator::new(self.scope(), order);
        for shape in samples(self.model(), form) {
            let [stated, derived] =
                texts.map(|text| evaluator.number(text, &[Binding::Shape(&shape)]));
            let (stated, derived) = match (stated, derived) {
                (Ok(stated), Ok(derived)) => (stated, derived),
                (Err(error), _) | (_, Err(error)) => match error.open() {
                    Some(sign) => return Err(NumberError::Open(sign.clone())),
                    None => continue,
                },
            };
            let agree = match shape.edges().is_empty() {
                true => equal(&stated, &derived, order)?,
                false => is_cut_off(&shape, &stated) || proportional(&stated, &derived, order)?,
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
            None => {
                return Ok(Some(format!(
                    "its factor for a `{}` vertex is not the prior's moment",
                    own.name
                )));
            }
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
            return Ok(Some(format!(
                "its factor for a `{}` edge is not the signal's power",
                kind.name
            )));
        }
    }
    Ok(None)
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
