//! A family as it was understood.

use crate::family::product::{Atom, EdgeFactor, Measure, ProductForm};
use crate::family::{Family, Origin};
use crate::number::{Formula, Rational, Value};
use crate::render::{Document, Math, Text, code, tex, text};
use crate::shape::{EdgeKind, IndexMode, Input, VertexType};
use itertools::Itertools;

/// The model, the assumptions and λ, with its product form if it has one.
pub fn family_document(family: &Family, form: Option<&ProductForm>) -> Document {
    let (model, mut fields) = (family.model(), Vec::new());
    let assumed = family
        .assumptions()
        .iter()
        .filter(|assumption| assumption.origin != Origin::Size);
    let assumed = Text::join(
        assumed.map(|assumption| family.scope().formula(&assumption.comparison)),
        ", ",
    );
    fields.extend((!assumed.is_empty()).then(|| (text!["Assuming"], assumed)));
    for (t, own) in model.types.iter().enumerate() {
        let factor = form.map(|form| text!["; ", moments(family, &form.measures[t])]);
        fields.push((
            text!["Type ", code(&own.name)],
            text![vertex_type(family, own), factor.unwrap_or_default()],
        ));
    }
    for (kind, own) in model.kinds.iter().enumerate() {
        let factor = form.map(|form| text!["; ", edge_factor(family, &form.edges[kind])]);
        fields.push((
            text!["Kind ", code(&own.name)],
            text![edge_kind(family, own), factor.unwrap_or_default()],
        ));
    }
    let product = form.map(|form| product(family, form));
    let written = || Some(family.scope().formula(family.lambda().ok()?).into());
    fields.extend(
        product
            .or_else(written)
            .map(|lambda| (text!["Coefficient"], lambda)),
    );
    let mut document = Document::new();
    document.fields(fields);
    document
}

fn vertex_type(family: &Family, own: &VertexType) -> Text {
    let rows = match own.index {
        IndexMode::Powers => "in rows with powers",
        IndexMode::Multilinear => "in multilinear rows",
        IndexMode::None => "in no row",
    };
    text!["size ", family.symbols().formula(&own.size), ", ", rows]
}

fn edge_kind(family: &Family, own: &EdgeKind) -> Text {
    let input = match &own.input {
        Input::Rademacher => tex!(r"\pm 1").into(),
        Input::Gaussian => text!["Gaussian"],
        Input::Bernoulli(p) => text!["Bernoulli(", family.symbols().formula(p), ")"],
    };
    let ends = own.ends.iter().dedup_with_count().map(|(count, &t)| {
        let times = if count > 1 {
            format!("{count} ")
        } else {
            String::new()
        };
        text![times, code(&family.model().types[t].name)]
    });
    let ordered = if own.ordered { ", ordered" } else { "" };
    text![
        input,
        " on ",
        Text::join(ends, " and "),
        ordered,
        if own.diagonal { ", with repeats" } else { "" }
    ]
}

fn product(family: &Family, form: &ProductForm) -> Text {
    let factors = tex!(r"\prod_v m(\deg v + \mathrm{power}\,v)\,\prod_e \psi(\mathrm{label}\,e)");
    let constant = (!form.constant.is_one())
        .then(|| text![family.symbols().formula(&form.constant), " times "]);
    let is_scaled = form
        .measures
        .iter()
        .any(|measure| !measure.per_index.is_one() || !measure.per_power.is_one());
    text![
        constant.unwrap_or_default(),
        factors,
        if is_scaled {
            ", with rows rescaled"
        } else {
            ""
        }
    ]
}

/// first · ratio^exponent, with the sign outside.
fn geometric(
    family: &Family,
    first: &Value,
    ratio: &Value,
    exponent: &str,
    more: Option<Formula>,
) -> Formula {
    let (first, negative) = match family.symbols().formula(first) {
        Formula::Negative(size) => (*size, true),
        first => (first, false),
    };
    let power = family
        .symbols()
        .formula(ratio)
        .power(Formula::name(exponent));
    Formula::product([first, power].into_iter().chain(more)).negated_if(negative)
}

/// m(j), with the atoms ±x of equal mass as one term for even j.
fn moments(family: &Family, measure: &Measure) -> Text {
    let mirror = |atom: &Atom| {
        measure.atoms.iter().position(|other| {
            *other
                == Atom {
                    scale: -&atom.scale,
                    ..atom.clone()
                }
        })
    };
    let is_symmetric = measure
        .atoms
        .iter()
        .all(|atom| atom.gaussian || mirror(atom).is_some());
    let terms = measure
        .atoms
        .iter()
        .enumerate()
        .filter_map(|(place, atom)| {
            let j = || Formula::name("j");
            let pairings = Formula::call(
                "double_factorial",
                [Formula::sum([j(), Formula::number(-1)])],
            );
            let parity = Formula::call("even", [j()]);
            let more = atom.gaussian.then(|| {
                Formula::product(
                    [pairings]
                        .into_iter()
                        .chain((!is_symmetric).then_some(parity)),
                )
            });
            let (mass, scale) = match mirror(atom).filter(|_| is_symmetric) {
                Some(other) if other < place => return None,
                Some(_) => (&atom.mass + &atom.mass, unsigned(&atom.scale)),
                None if atom.gaussian => (atom.mass.clone(), unsigned(&atom.scale)),
                None => (atom.mass.clone(), atom.scale.clone()),
            };
            Some(geometric(family, &mass, &scale, "j", more))
        });
    let even = if is_symmetric && !measure.atoms.is_empty() {
        text![" for even ", tex!("j"), ", else 0"]
    } else {
        Text::default()
    };
    text![tex!("m(j) = #", Formula::sum(terms)), even]
}

/// The one of ±value that is written without a leading minus.
fn unsigned(value: &Value) -> Value {
    let first = value
        .numerator_by_growth()
        .pop()
        .map(|(_, coefficient)| coefficient.sign(&crate::number::NoAssumptions));
    if first == Some(Ok(std::cmp::Ordering::Less)) {
        -value
    } else {
        value.clone()
    }
}

fn edge_factor(family: &Family, factor: &EdgeFactor) -> Text {
    let from = factor.first.len() as i64 + 1;
    // Each progression, taken back to label 0.
    let origins = factor.later.iter().map(|later| {
        Some((
            later
                .first
                .checked_div(&later.ratio.powi(from).ok()?)
                .ok()?,
            later,
        ))
    });
    let origins = origins.flatten().collect_vec();
    let is_plain = origins
        .iter()
        .all(|(_, later)| later.factorial_growth.is_none());
    let at = |label: i64| {
        origins
            .iter()
            .map(|(origin, later)| Some(origin * later.ratio.powi(label).ok()?))
            .sum::<Option<Value>>()
    };
    let special = (1..).zip(&factor.first).filter(|(label, value)| {
        !is_plain || origins.is_empty() || at(*label).as_ref() != Some(value)
    });
    let mut parts = special
        .map(|(label, value)| {
            Text::from(tex!(
                r"\psi(#) = #",
                Formula::number(Rational::from(label)),
                family.symbols().formula(value)
            ))
        })
        .collect_vec();
    if !origins.is_empty() {
        let sum = Formula::sum(
            origins
                .iter()
                .map(|(origin, later)| geometric(family, origin, &later.ratio, "l", None)),
        );
        let rest = if is_plain {
            ""
        } else {
            " up to a factor free of parameters"
        };
        parts.push(text![
            if parts.is_empty() { "" } else { "then " },
            tex!(r"\psi(l) = #", Math::from(sum)),
            rest
        ]);
    }
    Text::join(parts, ", ")
}
