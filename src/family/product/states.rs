//! Whether two product forms with measures give the same means, though they may name their values otherwise.
//!
//! A *state* is what a vertex can be: an atom of its type, in a group. Twins are states that no row and no
//! edge tells apart. Once twins are merged, the forms agree if their states can be paired off.

use super::agreement::equal;
use crate::kernel::form::{Atom, ProductForm};
use crate::number::{NumberError, Order, Rational, Value};
use crate::shape::{IndexMode, KindId, Model, TypeId};
use itertools::{Itertools, iproduct};
use std::cell::Cell;

/// The most groups whose states are told apart, and the most means of an edge that are compared.
const MAX_GROUPS: i64 = 8;
const MAX_MEANS: usize = 100_000;

#[derive(Clone)]
struct State {
    t: TypeId,
    atom: Atom,
    group: i64,
    /// What a row reads for the first power, and for each further one.
    rows: Vec<Value>,
}

struct Comparison<'a> {
    model: &'a Model,
    order: &'a dyn Order,
    means_left: Cell<usize>,
}

/// Whether all edges with the label 1, and all rows, have the same means under both.
pub(super) fn have_same_states(
    model: &Model,
    forms: [&ProductForm; 2],
    order: &dyn Order,
) -> Result<bool, NumberError> {
    let is_centred = |form: &ProductForm| form.couplings.iter().any(|own| own.centred);
    let are_grouped_alike = equal(&forms[0].groups, &forms[1].groups, order);
    let groups = forms.map(
        |form| match are_grouped_alike && !forms.into_iter().any(is_centred) {
            true => Some(1),
            false => (1..=MAX_GROUPS).find(|&count| equal(&form.groups, &count.into(), order)),
        },
    );
    let [Some(first), Some(second)] = groups else {
        return Ok(false);
    };
    let comparison = Comparison {
        model,
        order,
        means_left: Cell::new(MAX_MEANS),
    };
    let a = comparison.merged(forms[0], first)?;
    let b = comparison.merged(forms[1], second)?;
    Ok(a.len() == b.len() && comparison.pair_off(forms, [&a, &b], &mut Vec::new())?)
}

impl Comparison<'_> {
    /// The states of a form, without twins, and without those that are twins of the value 0.
    fn merged(&self, form: &ProductForm, groups: i64) -> Result<Vec<State>, NumberError> {
        let mut all = Vec::new();
        for (t, measure) in form.priors.iter().map(|own| own.measure()).enumerate() {
            let measure =
                measure.ok_or(NumberError::Inexact("a comparison with signed moments"))?;
            let scales = match self.model.types[t].index {
                IndexMode::None => vec![],
                IndexMode::Multilinear => vec![&measure.per_index],
                IndexMode::Powers => vec![&measure.per_index, &measure.per_power],
            };
            let atoms = measure.atoms.iter().flat_map(with_both_signs);
            let atoms = atoms.filter(|atom| !equal(&atom.mass, &Value::ZERO, self.order));
            all.extend(iproduct!(atoms, 0..groups).map(|(atom, group)| State {
                rows: scales.iter().map(|&own| own * atom.coordinate(0)).collect(),
                t,
                atom,
                group,
            }));
        }
        let same = all.iter().map(|own| [own, own]).collect_vec();
        let mut kept: Vec<State> = Vec::new();
        'states: for state in &all {
            let mut zero = state.clone();
            zero.atom.value.clear();
            zero.rows.fill(Value::ZERO);
            if self.fits([form, form], &same, [state, &zero])? {
                continue;
            }
            for twin in &mut kept {
                if self.fits([form, form], &same, [state, twin])? {
                    twin.atom.mass += &state.atom.mass;
                    continue 'states;
                }
            }
            kept.push(state.clone());
        }
        Ok(kept)
    }

    /// Whether `pairs` can be extended to all the states.
    fn pair_off<'s>(
        &self,
        forms: [&ProductForm; 2],
        states: [&'s [State]; 2],
        pairs: &mut Vec<[&'s State; 2]>,
    ) -> Result<bool, NumberError> {
        let Some(next) = states[0].get(pairs.len()) else {
            return Ok(true);
        };
        for other in states[1] {
            if !pairs.iter().any(|pair| std::ptr::eq(pair[1], other))
                && equal(&next.atom.mass, &other.atom.mass, self.order)
                && self.fits(forms, pairs, [next, other])?
            {
                pairs.push([next, other]);
                if self.pair_off(forms, states, pairs)? {
                    return Ok(true);
                }
                pairs.pop();
            }
        }
        Ok(false)
    }

    /// Whether two states give the same rows, and the same means beside states that are paired already.
    fn fits(
        &self,
        forms: [&ProductForm; 2],
        pairs: &[[&State; 2]],
        new @ [a, b]: [&State; 2],
    ) -> Result<bool, NumberError> {
        let mut rows = a.rows.iter().zip(&b.rows);
        if (a.t, a.atom.gaussian) != (b.t, b.atom.gaussian)
            || !rows.all(|(a, b)| equal(a, b, self.order))
        {
            return Ok(false);
        }
        for (id, kind) in self.model.kinds.iter().enumerate() {
            // Ends of one type are interchangeable if the kind's forms are symmetric.
            let is_symmetric =
                !kind.ordered || forms.iter().all(|own| own.couplings[id].is_product());
            let runs = kind
                .ends
                .iter()
                .dedup_by_with_count(|a, b| is_symmetric && a == b);
            let choices = runs.map(|(ends, &t)| {
                let each = [new].into_iter().chain(pairs.iter().copied());
                each.filter(move |pair| pair[0].t == t)
                    .combinations_with_replacement(ends)
            });
            for ends in choices.multi_cartesian_product().map(|runs| runs.concat()) {
                let left = self.means_left.get().checked_sub(1);
                self.means_left
                    .set(left.ok_or(NumberError::TooLarge("the number of means"))?);
                let is_new =
                    |pair: &[&State; 2]| std::ptr::eq(pair[0], a) && std::ptr::eq(pair[1], b);
                let mean = |side: usize| {
                    mean(
                        forms[side],
                        id,
                        ends.iter().map(|pair| pair[side]).collect(),
                    )
                };
                if ends.iter().any(is_new) && !equal(&mean(0)?, &mean(1)?, self.order) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}

/// A Gaussian is the same with its scale negated, so it is taken as half of each.
fn with_both_signs(atom: &Atom) -> Vec<Atom> {
    let half = |sign: i64| Atom {
        mass: &atom.mass * Value::from(Rational::HALF),
        value: atom
            .value
            .iter()
            .map(|own| own * Value::from(sign))
            .collect(),
        gaussian: true,
    };
    match atom.gaussian {
        true => vec![half(1), half(-1)],
        false => vec![atom.clone()],
    }
}

/// The mean of an edge with the label 1.
fn mean(form: &ProductForm, kind: KindId, ends: Vec<&State>) -> Result<Value, NumberError> {
    let coupling = &form.couplings[kind];
    let term = |(at, times): &(Vec<usize>, Value)| {
        let mut values = ends.iter().zip(at).map(|(end, &i)| end.atom.coordinate(i));
        values.try_fold(times.clone(), |product, value| product.checked_mul(&value))
    };
    let mut share = Value::from(i64::from(ends.iter().map(|end| end.group).all_equal()));
    if coupling.centred {
        share -= form.groups.recip()?;
    }
    let values: Value = coupling.form.iter().map(term).sum::<Result<_, _>>()?;
    values
        .checked_mul(&share)?
        .checked_mul(&coupling.factor.at(1)?)
}
