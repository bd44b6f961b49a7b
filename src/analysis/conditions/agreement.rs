//! Compares a file's `coefficient` with the one that its priors and signals give.

use crate::family::Family;
use crate::language::{Binding, Diagnostic, Evaluator};
use crate::number::{Order, Value};
use crate::search::conditions::block;
use crate::shape::{IndexMode, Model, Shape};
use itertools::{Itertools, iproduct};

/// The largest power of a lone vertex, and the largest label, that are compared.
const MAX_POWER: u32 = 12;
const MAX_LABEL: u32 = 6;

/// Fails if the two differ, by more than a constant for each edge label, on a shape that sets
/// one vertex's or edge's factor apart. Verdicts rest on the formula alone.
pub(super) fn check_agreement(family: &Family, order: &dyn Order) -> Result<(), Diagnostic> {
    let (Some(formula), Some(planted)) = (family.formula(), family.planted()) else {
        return Ok(());
    };
    let evaluator = Evaluator::new(family.scope(), order);
    let equal = |a: &Value, b: &Value| a.compare(b, order).is_ok_and(|sign| sign.is_eq());
    for probes in probes(family.model()) {
        // The ratio of the two on the first probe with edges, and their number.
        let mut unit = (Value::ONE, 0);
        for shape in probes {
            let value = |expr| evaluator.number(expr, &[Binding::Shape(&shape)]);
            let (Ok(stated), Ok(derived)) = (value(formula), value(planted.coefficient())) else {
                continue;
            };
            let edges = shape.edges().len() as i64;
            let agree = match stated.checked_div(&derived) {
                Ok(ratio) if edges > 0 && ratio.is_constant() && !ratio.is_zero() => {
                    if unit.1 == 0 {
                        unit = (ratio.clone(), edges);
                    }
                    matches!((ratio.powi(unit.1), unit.0.powi(edges)), (Ok(a), Ok(b)) if equal(&a, &b))
                }
                _ => equal(&stated, &derived),
            };
            if !agree {
                let [stated, derived] =
                    [stated, derived].map(|value| family.symbols().formula(&value));
                let error = formula
                    .span()
                    .error("the coefficient disagrees with the priors and signals");
                let shape = shape.notation(family.model());
                return Err(error.with_hint(format!(
                    "on `{shape}` it is {stated}, but they give {derived}"
                )));
            }
        }
    }
    Ok(())
}

/// Shapes whose indices are rows, in groups with one kind and label of edge.
fn probes(model: &Model) -> Vec<Vec<Shape>> {
    let lone = (0..model.types.len()).filter_map(|t| Shape::new(&[t], [], [], []).ok());
    let mut groups = vec![
        lone.flat_map(|shape| indexed(model, &shape, MAX_POWER))
            .collect_vec(),
    ];
    groups[0].extend(Shape::new(&[], [], [], []));
    for (kind, own) in model.kinds.iter().enumerate() {
        for label in 1..=if own.input.has_labels() { MAX_LABEL } else { 1 } {
            let blocks = iproduct!(1..=2, 1..=2).filter_map(|(first, last)| {
                block(model, kind, label, |end| {
                    if end == 0 {
                        first
                    } else if end + 1 == own.ends.len() {
                        last
                    } else {
                        1
                    }
                })
            });
            groups.push(blocks.flat_map(|shape| indexed(model, &shape, 2)).collect());
        }
    }
    groups
}

/// The proper shapes that put each vertex that rows can hold into U, and perhaps V, with one power.
fn indexed(model: &Model, shape: &Shape, most: u32) -> Vec<Shape> {
    let index = |power: u32| {
        let powers = shape.types().map(move |t| match model.types[t].index {
            IndexMode::Powers => power,
            IndexMode::Multilinear => power.min(1),
            IndexMode::None => 0,
        });
        powers.enumerate().filter(|(_, power)| *power > 0)
    };
    let shapes = iproduct!(0..=most, 0..=1)
        .filter_map(|(left, right)| shape.with_indices(index(left), index(right)).ok());
    shapes.filter(Shape::is_proper).unique().collect()
}
