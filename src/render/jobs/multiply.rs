//! A product of graph matrices.

use crate::analysis::multiply::{Norm, Product, Size, Terms};
use crate::language::{Expr, Scope};
use crate::number::{Formula, Polynomial, Rational};
use crate::render::grid::Grid;
use crate::render::math::{Atom, factored};
use crate::render::{Document, Math, Picture, Text, code, json, prose, tex, text};
use crate::shape::algebra::{Basis, SumOver};
use crate::shape::{EdgeKind, Model, Scribe, Shape};
use itertools::Itertools;
use rayon::prelude::*;
use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};
use serde_json::{Value as Json, json};
use std::fmt::{self, Display};
use std::ops::Range;

/// The most terms that [`equation`] should be asked to draw.
pub(crate) const MAX_DRAWN_TERMS: usize = 20_000;

/// How many terms one thread puts into words at a time, and how many such runs JSON holds at once.
const TERMS_IN_RUN: usize = 1024;
const RUNS_IN_ROUND: usize = 32;

pub(crate) fn to_json<'a>(product: &'a Product, model: &'a Model) -> impl Serialize {
    #[derive(Serialize)]
    struct Whole<T> {
        terms: T,
        #[serde(skip_serializing_if = "Option::is_none")]
        sorted_at: Option<Json>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        named: Vec<Json>,
    }
    let named =
        |(name, shape): &(String, Shape)| json!({ "name": name, "shape": shape.notation(model) });
    let point = |point| json::point(&product.symbols, point);
    Whole {
        terms: Rows(product, model),
        sorted_at: product.sorted_at.as_ref().map(point),
        named: product.names.iter().map(named).collect(),
    }
}

/// Written one term at a time, since there may be very many.
struct Rows<'a>(&'a Product, &'a Model);

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Row<'a> {
            #[serde(skip_serializing_if = "Option::is_none")]
            name: Option<&'a str>,
            shape: &'a str,
            #[serde(flatten)]
            size: &'a Json,
        }
        let (Self(product, model), terms) = (self, &self.0.terms);
        let sizes = sizes(terms, |size| size_json(product, model, size));
        let mut rows = serializer.serialize_seq(Some(terms.count()))?;
        // One round is written while the shapes of the next are put into words.
        let (runs, mut ready) = (runs(terms), Vec::new());
        for round in runs.chunks(RUNS_IN_ROUND).chain([&[][..]]) {
            let mut earlier = std::mem::take(&mut ready).into_iter();
            let with_shapes = |run: &Range<usize>| (run.clone(), notations(product, model, run));
            rayon::in_place_scope(|scope| {
                scope.spawn(|_| ready = round.par_iter().map(with_shapes).collect());
                earlier.try_for_each(|(run, shapes): (Range<usize>, String)| {
                    run.zip(shapes.split('\n')).try_for_each(|(term, shape)| {
                        let size = &sizes[terms.size_of(term)];
                        let (name, shape) = shape
                            .split_once(" = ")
                            .map_or((None, shape), |own| (Some(own.0), own.1));
                        rows.serialize_element(&Row { name, shape, size })
                    })
                })
            })?;
        }
        rows.end()
    }
}

fn runs(terms: &Terms) -> Vec<Range<usize>> {
    let starts = (0..terms.count()).step_by(TERMS_IN_RUN);
    let run = |start| start..terms.count().min(start + TERMS_IN_RUN);
    starts.map(run).collect()
}

/// The shapes of some terms, one on each line, after its name and ` = ` if it has one.
fn notations(product: &Product, model: &Model, run: &Range<usize>) -> String {
    let (mut scribe, mut text) = (Scribe::new(model), String::new());
    for term in run.clone() {
        let shape = product.terms.shape(term);
        if let Some(name) = product.name_of(&shape) {
            text.extend([name, " = "]);
        }
        scribe.push(&mut text, &shape);
        text.push('\n');
    }
    text
}

/// Describes each size once: most terms share theirs with many others.
fn sizes<D: Send>(terms: &Terms, describe: impl Fn(&Size) -> D + Sync + Send) -> Vec<D> {
    terms.sizes().par_iter().map(describe).collect()
}

fn size_json(product: &Product, model: &Model, size: &Size) -> Json {
    let symbols = &product.symbols;
    let norms = |norm: &Norm| json!({ "norm": norm.term.as_ref().map(|own| json::monomial(symbols, own)), "shape_norm": json::monomial(symbols, &norm.shape) });
    let coefficient = json!({ "coefficient": model.formula(symbols, &size.coefficient) });
    json::joined(coefficient, json::cases(symbols, &size.norms, norms))
}

/// One line of plain text for each term.
pub(crate) fn listing(product: &Product, scope: &Scope) -> impl Display {
    let (model, terms) = (scope.model(), &product.terms);
    let sizes = sizes(terms, |size| {
        let coefficient = model.formula(&product.symbols, &size.coefficient);
        let norms = Text::join(norms(product, size), "; ");
        (coefficient.to_string(), norms.to_string())
    });
    let rows = |run: Range<usize>| -> Grid {
        let shapes = notations(product, model, &run);
        let rows = run.zip(shapes.split('\n')).map(|(term, shape)| {
            let (coefficient, norm) = &sizes[terms.size_of(term)];
            [coefficient, shape, norm]
        });
        rows.collect()
    };
    let header = Grid::from_iter([["coefficient", "shape", "norm of the term"]]);
    let rows: Vec<Grid> = runs(terms).into_par_iter().map(rows).collect();
    let grid = rows.into_iter().fold(header, Grid::above);
    fmt::from_fn(move |f| match terms.count() {
        0 => writeln!(f, "The product is 0."),
        _ => writeln!(f, "{}\n\n{}", grid.as_table(), conventions(product, scope)),
    })
}

/// An equation of pictures, with the norm of each term under it.
pub(crate) fn equation(product: &Product, scope: &Scope, factors: &[Expr]) -> Document {
    let (model, mut document) = (scope.model(), Document::new());
    let picture = |shape: &Shape| -> Text {
        let name = product.name_of(shape).map(Math::name);
        Picture::new(model, shape).called(name).into()
    };
    let written = factors.iter().map(|factor| match scope.formula(factor) {
        sum @ (Formula::Sum(_) | Formula::Negative(_)) if factors.len() > 1 => tex!("(#)", sum),
        formula => formula.into(),
    });
    let draw = |notation: &str| {
        Shape::parse(notation, model).map_or_else(|_| code(notation), |s| picture(&s))
    };
    let written = written.map(|math| Text::with_pictures(&math, &draw));
    let left = match factors {
        [] => tex!("M").into(),
        _ => Text::join(written, tex!(r"\cdot")),
    };
    let terms = &product.terms;
    let sizes = sizes(terms, |size| {
        let coefficient = factored(model.formula(&product.symbols, &size.coefficient));
        (multiplier(coefficient), norms(product, size))
    });
    let term = |place| {
        let (multiplier, norms) = sizes[terms.size_of(place)].clone();
        (text![multiplier, picture(&terms.shape(place))], norms)
    };
    document
        .noted_sum(left, (0..terms.count()).map(term).collect())
        .legend(model);
    if terms.count() > 0 {
        let conventions = conventions(product, scope);
        document.paragraph(text!["Each term is shown with its norm. ", conventions]);
    }
    document
}

/// A coefficient as it stands before a matrix.
fn multiplier(coefficient: Formula) -> Text {
    match coefficient {
        Formula::Negative(size) => text![Math::from(Atom::Sign), multiplier(*size)],
        Formula::Number(one) if one == Rational::ONE => Text::default(),
        sum @ Formula::Sum(_) => tex!("(#)", sum).into(),
        single => single.into(),
    }
}

/// What the matrix of a shape stands for, as a sentence without its full stop.
pub(super) fn meaning(scope: &Scope) -> Text {
    let sums = match scope.sum_over {
        SumOver::Ribbons => "Each matrix is a sum over ribbons",
        SumOver::Maps => "Each matrix is a sum over injective maps",
    };
    let has_labels = |kind: &EdgeKind| kind.input.has_labels();
    let basis = match scope.basis {
        _ if !scope.model().kinds.iter().any(has_labels) => "",
        Basis::Monic => ", in the monic basis",
        Basis::Orthonormal => ", in the orthonormal basis",
    };
    text![sums, basis]
}

fn conventions(product: &Product, scope: &Scope) -> Text {
    let order = product.sorted_at.as_ref().map(|point| {
        let point = Text::point(&product.symbols, point);
        prose!(
            " The assumptions leave their order open; it is the order at #.",
            point
        )
    });
    prose!(
        "#. Norms are bounds up to logarithms.#",
        meaning(scope),
        order
    )
}

/// The norm of a term, or a line for each case.
fn norms(product: &Product, size: &Size) -> Vec<Text> {
    let power = |exponent: &Option<Polynomial>| match exponent {
        Some(exponent) => product.symbols.power_formula(exponent).into(),
        None => text!["no bound, as the divisor may cancel"],
    };
    let mut exponents = size.norms.iter().map(|(_, norm)| &norm.term);
    if let Ok(exponent) = exponents.all_equal_value() {
        return vec![power(exponent)];
    }
    let case = |(when, norm): &(Vec<_>, Norm)| {
        let when = Text::conjunction(&product.symbols, when);
        text![power(&norm.term), " if ", when]
    };
    size.norms.iter().map(case).collect()
}
