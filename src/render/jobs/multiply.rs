//! A product of graph matrices.

use crate::analysis::multiply::{Norm, Product, Term};
use crate::language::{Expr, Node, Scope};
use crate::number::{Formula, Operator, Polynomial, Value};
use crate::render::{Document, Picture, Table, Text, code, json, tex, text};
use crate::shape::algebra::{Basis, Matrix, SumOver};
use crate::shape::{EdgeKind, Input, Model};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};
use serde_json::{Value as Json, json};

/// The most terms that [`equation`] should be asked to draw.
pub const MAX_DRAWN_TERMS: usize = 20_000;

/// A factor with more terms is shown as it was written.
const MAX_DRAWN_IN_FACTOR: usize = 4;

pub fn to_json<'a>(product: &'a Product, model: &'a Model) -> impl Serialize {
    #[derive(Serialize)]
    struct Whole<'a> {
        terms: Terms<'a>,
        #[serde(skip_serializing_if = "Option::is_none")]
        sorted_at: Option<Json>,
    }
    let sorted_at = product
        .sorted_at
        .as_ref()
        .map(|point| json::point(&product.symbols, point));
    Whole {
        terms: Terms(product, model),
        sorted_at,
    }
}

/// Written one term at a time, since there may be very many.
struct Terms<'a>(&'a Product, &'a Model);

impl Serialize for Terms<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Row<'a> {
            shape: String,
            #[serde(flatten)]
            size: &'a Json,
        }
        let Self(product, model) = *self;
        let sizes = sizes(product, |term| size_json(product, model, term));
        serializer.collect_seq(product.terms.iter().map(|term| Row {
            shape: term.shape.notation(model),
            size: &sizes[&size_of_term(term)],
        }))
    }
}

/// All of a term but its shape.
type Size<'a> = (&'a Value, &'a [Norm]);

fn size_of_term(term: &Term) -> Size<'_> {
    (&term.coefficient, &term.norms)
}

/// Describes each size once: most terms share theirs with many others.
fn sizes<T>(product: &Product, describe: impl Fn(&Term) -> T) -> FxHashMap<Size<'_>, T> {
    let distinct = product.terms.iter().unique_by(|term| size_of_term(term));
    distinct
        .map(|term| (size_of_term(term), describe(term)))
        .collect()
}

fn size_json(product: &Product, model: &Model, term: &Term) -> Json {
    let symbols = &product.symbols;
    let norms = |norm: &Norm| json!({ "norm": json::monomial(symbols, &norm.term), "shape_norm": json::monomial(symbols, &norm.shape) });
    let cases = product
        .cases
        .iter()
        .zip(&term.norms)
        .map(|(when, norm)| (&when[..], norms(norm)));
    let mut size = json::cases(
        symbols,
        cases.take(if term.norms.iter().all_equal() {
            1
        } else {
            usize::MAX
        }),
    );
    if let Some(fields) = size.as_object_mut() {
        fields.shift_insert(
            0,
            "coefficient".to_owned(),
            coefficient(product, model, &term.coefficient)
                .to_string()
                .into(),
        );
    }
    size
}

/// One row of plain text for each term.
pub fn listing(product: &Product, scope: &Scope) -> Document {
    let (model, mut document) = (scope.model(), Document::new());
    if product.terms.is_empty() {
        document.paragraph("The product is 0.");
        return document;
    }
    let sizes = sizes(product, |term| {
        (
            coefficient(product, model, &term.coefficient).to_string(),
            norm(product, term).to_string(),
        )
    });
    let mut table = Table::new(["coefficient", "shape", "norm of the term"]);
    for term in &product.terms {
        let (coefficient, norm) = &sizes[&size_of_term(term)];
        table.row([coefficient, &term.shape.notation(model), norm]);
    }
    document.table(table).append(conventions(product, scope));
    document
}

/// An equation of pictures.
pub fn equation<'a>(product: &'a Product, scope: &Scope, factors: &[Expr]) -> Document {
    let (model, mut document) = (scope.model(), Document::new());
    let term = |shape, value: &Value| {
        let picture = Picture::new(model, shape);
        match coefficient(product, model, value) {
            _ if value.is_one() => picture.into(),
            _ if (-value).is_one() => text![tex!("-"), picture],
            sum @ Formula::Sum(_) => text![tex!("(#)", sum), picture],
            single => text![single, picture],
        }
    };
    let factor = |(written, matrix): (&Expr, &'a Matrix)| match written.node() {
        Node::Matrix(shape) if let Node::Shape(shape) = shape.node() => {
            Picture::new(model, shape).into()
        }
        _ if !(1..=MAX_DRAWN_IN_FACTOR).contains(&matrix.terms().len()) => {
            text!["(", code(written.span().text()), ")"]
        }
        _ => {
            let mut terms = matrix.terms().map(|(shape, value)| term(shape, value));
            let first = terms.next().unwrap_or_default();
            text![
                tex!("("),
                first,
                terms.map(Text::with_operator).collect::<Text>(),
                tex!(")")
            ]
        }
    };
    let left = Text::join(
        factors.iter().zip(&product.factors).map(factor),
        tex!(r"\cdot"),
    );
    document.sum(
        left,
        product.terms.iter().map(|t| term(&t.shape, &t.coefficient)),
    );
    document.legend(model);
    if !product.terms.is_empty() {
        let norms = Text::join(product.terms.iter().map(|term| norm(product, term)), ", ");
        document
            .paragraph(text!["Norms of the terms, in order: ", norms, "."])
            .append(conventions(product, scope));
    }
    document
}

fn conventions(product: &Product, scope: &Scope) -> Document {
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
    let mut note = text![sums, basis, ". Norms are bounds up to logarithms."];
    if let Some(point) = &product.sorted_at {
        let values = product.symbols.point_values(point).into_iter();
        let values = values.filter(|(name, _)| scope.symbols().find(name).is_some());
        let values = values.map(|(name, value)| Formula::name(name).infix(Operator::Equal, value));
        note = text![
            note,
            " The assumptions leave their order open; it is the order at ",
            Text::join(values, ", "),
            "."
        ];
    }
    let mut document = Document::new();
    document.paragraph(note);
    document
}

fn norm(product: &Product, term: &Term) -> Text {
    let power = |exponent: &Polynomial| product.symbols.power_formula(exponent);
    if let Ok(exponent) = term.norms.iter().map(|norm| &norm.term).all_equal_value() {
        return power(exponent).into();
    }
    let case = |(when, norm): (&Vec<_>, &Norm)| {
        let when = Text::conjunction(&product.symbols, when);
        text![power(&norm.term), " if ", when]
    };
    Text::join(product.cases.iter().zip(&term.norms).map(case), "; ")
}

/// A coefficient, with each skew written out in terms of its p.
fn coefficient(product: &Product, model: &Model, value: &Value) -> Formula {
    let symbols = &product.symbols;
    product
        .skews
        .iter()
        .fold(symbols.formula(value), |formula, &(symbol, kind)| {
            let Input::Bernoulli(p) = &model.kinds[kind].input else {
                return formula;
            };
            let q = Value::ONE - p;
            let skew = symbols
                .formula(&(&q - p))
                .over(Formula::call("sqrt", [symbols.formula(&(q * p))]));
            replaced(formula, symbols.name(symbol), &skew)
        })
}

/// The formula of a value, with another formula in place of a name.
fn replaced(formula: Formula, name: &str, by: &Formula) -> Formula {
    let inner = |part: Box<Formula>| Box::new(replaced(*part, name, by));
    let each = |parts: Vec<Formula>| {
        parts
            .into_iter()
            .map(|part| replaced(part, name, by))
            .collect()
    };
    match formula {
        Formula::Name(found) if found == name => by.clone(),
        Formula::Sum(terms) => Formula::Sum(each(terms)),
        Formula::Product(factors) => Formula::Product(each(factors)),
        Formula::Negative(a) => Formula::Negative(inner(a)),
        Formula::Quotient(a, b) => Formula::Quotient(inner(a), b),
        Formula::Power(a, b) => Formula::Power(inner(a), b),
        other => other,
    }
}
