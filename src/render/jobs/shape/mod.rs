//! All about one shape.

pub(crate) mod listing;
pub(crate) mod proof;

use crate::analysis::shape::{Cited, Description, Maximum, Structure};
use crate::family::Family;
use crate::number::{Formula, Polynomial, Rational, Symbols};
use crate::render::{Document, Math, Picture, Text, code, json, prose};
use crate::shape::{Class, NamedShape, VertexSet};
use serde_json::{Value as Json, json};

/// More cases than these are left to JSON, if one maximum gives their norms.
const MAX_CASES_SHOWN: usize = 4;

const LOG_SOURCE: &str = "arXiv:2609.14266";
const BIASED_SOURCE: &str = "arXiv:2111.09250";

pub(crate) fn json(family: &Family, description: &Description) -> Json {
    let case = |structure: &Structure| case_json(family, description, structure);
    let mut json = json::cases(family.symbols(), &description.cases, case);
    // What is the same in every case is at the top as well.
    json["canonical"] = description.canonical.notation(family.model()).into();
    json["automorphisms"] = json::count(&description.automorphisms);
    if let Some(maximum) = &description.maximum {
        json["norm_maximum"] = json!(formula(family, maximum));
    }
    json
}

fn formula(family: &Family, maximum: &Maximum) -> Formula {
    let largest = |own: &Vec<Polynomial>| Formula::call("max", own.iter().map(|e| family.power(e)));
    let common = family.power(&maximum.common);
    Formula::product(std::iter::once(common).chain(maximum.choices.iter().map(largest)))
}

fn case_json(family: &Family, description: &Description, structure: &Structure) -> Json {
    let (symbols, model, named) = (family.symbols(), family.model(), &description.shape);
    let parts = &structure.parts;
    let mut json = json!({
        "shape": named.notation(model),
        "classes": classes(named, structure),
        "leftmost": named.names_of(parts.leftmost),
        "rightmost": named.names_of(parts.rightmost),
        "left": parts.left.notation(model),
        "middle": parts.middle.notation(model),
        "right": parts.right.notation(model),
        "canonical": description.canonical.notation(model),
        "automorphisms": json::count(&description.automorphisms),
        "norm": structure.bound().map(|exponent| json::monomial(symbols, exponent)),
        "log_exponent": description.log_exponent.known().map(Rational::to_string),
        "cited": {},
    });
    if description.log_exponent.known().is_some() {
        json["cited"]["log_exponent"] = LOG_SOURCE.into();
    }
    if let Some(biased) = &structure.biased_norm {
        json["unbiased_norm"] = json::monomial(symbols, &structure.norm);
        if let Some(biased) = biased.known() {
            json["biased_separator"] = named.names_of(biased.separator).into();
            json["cited"]["norm"] = BIASED_SOURCE.into();
        }
    }
    json
}

fn classes(named: &NamedShape, structure: &Structure) -> Vec<&'static str> {
    let proper = structure.classes.iter().filter(|own| **own != Class::Shape);
    let mut names: Vec<_> = proper.map(|class| class.name()).collect();
    if names.is_empty() {
        names.push("improper");
    }
    names.extend(named.shape.is_trivial().then_some("trivial"));
    names
}

pub(crate) fn document(family: &Family, description: &Description) -> Document {
    let model = family.model();
    let mut picture = Picture::named(model, &description.shape);
    if let [(_, only)] = &description.cases[..] {
        picture = picture.decomposed(only.parts.leftmost, only.parts.rightmost);
    }
    let (canonical, order) = (&description.canonical, &description.automorphisms);
    let mut fields = vec![
        ("shape", picture.into()),
        ("canonical form", code(family.notation(canonical))),
        ("automorphisms", order.to_string().into()),
    ];
    let mut document = Document::new();
    if let [(_, only)] = &description.cases[..] {
        fields.extend(case_fields(family, description, only));
        document.fields(fields);
    } else {
        let is_long = !(1..=MAX_CASES_SHOWN).contains(&description.cases.len());
        let maximum = description.maximum.as_ref().filter(|_| is_long);
        fields.extend(maximum.map(|maximum| ("norm bound", formula(family, maximum).into())));
        document.fields(fields);
        if maximum.is_some() {
            document.paragraph(prose!("The separators and the parts depend on which sizes are smallest. To see them, order the sizes with `--assume`."));
        }
        for (when, structure) in description.cases.iter().filter(|_| maximum.is_none()) {
            let when = family.when_text(when);
            document
                .paragraph(prose!("When #:", when))
                .fields(case_fields(family, description, structure));
        }
    }
    document.legend(model);
    document
}

fn case_fields(
    family: &Family,
    description: &Description,
    structure: &Structure,
) -> Vec<(&'static str, Text)> {
    let (symbols, named, parts) = (family.symbols(), &description.shape, &structure.parts);
    let picture = |part| Picture::named(family.model(), part).into();
    let mut fields = vec![
        ("class", classes(named, structure).join(", ").into()),
        ("leftmost separator", set(named, parts.leftmost)),
        ("rightmost separator", set(named, parts.rightmost)),
        ("left part", picture(&parts.left)),
        ("middle part", picture(&parts.middle)),
        ("right part", picture(&parts.right)),
        ("norm bound", norm(symbols, named, structure)),
    ];
    let logarithm = match &description.log_exponent {
        Cited::Known(power) => {
            let power = symbols.polynomial_formula(&power.clone().into());
            Some(prose!(
                "# (exact, in expectation; cited from #)",
                power,
                LOG_SOURCE
            ))
        }
        Cited::TooLarge => Some("not computed: there are too many minimum separators".into()),
        Cited::OutOfScope => None,
    };
    fields.extend(logarithm.map(|logarithm| ("power of the logarithm", logarithm)));
    fields
}

fn norm(symbols: &Symbols, named: &NamedShape, structure: &Structure) -> Text {
    let plain = symbols.power_formula(&structure.norm);
    let biased = match &structure.biased_norm {
        None => return plain.into(),
        Some(Cited::Known(biased)) => prose!(
            "#, at the separator # ($p$-biased upper bound; cited from #, unconfirmed)",
            symbols.power_formula(&biased.exponent),
            set(named, biased.separator),
            BIASED_SOURCE
        ),
        Some(Cited::OutOfScope) => {
            prose!("none: the $p$-biased bound does not cover repeated edges")
        }
        Some(Cited::TooLarge) => {
            prose!("not computed: the $p$-biased bound has too many separators to try")
        }
    };
    prose!("#; at constant $p$ it is #", biased, plain)
}

fn set(named: &NamedShape, vertices: VertexSet) -> Text {
    Math::set(named.names_of(vertices)).into()
}
