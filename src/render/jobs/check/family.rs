//! A family as it was understood.

use super::factors::{coupling, prior, product};
use crate::family::{Family, Origin};
use crate::kernel::form::ProductForm;
use crate::language::{Comparison, Expr, Node};
use crate::render::{Document, Text, code, tex, text};
use crate::shape::{EdgeKind, IndexMode, Input, VertexType};
use itertools::Itertools;

/// The model, the assumptions and λ, with its product form if it has one.
pub(crate) fn family_document(family: &Family, form: Option<&ProductForm>) -> Document {
    let (model, mut fields) = (family.model(), Vec::new());
    let assumed = family
        .assumptions()
        .iter()
        .filter(|assumption| assumption.origin.is_written());
    let written = assumed.map(|own| Text::from(family.scope().formula(&own.comparison)));
    let assumed = Text::join(written.chain(counts(family)), ", ");
    fields.extend((!assumed.is_empty()).then(|| (text!["Assuming"], assumed)));
    for (t, own) in model.types.iter().enumerate() {
        let factor = form.map(|form| text!["; ", prior(family, &form.priors[t])]);
        fields.push((
            text!["Type ", code(&own.name)],
            text![vertex_type(family, own), factor.unwrap_or_default()],
        ));
    }
    for (kind, own) in model.kinds.iter().enumerate() {
        let factor = form.map(|form| text!["; ", coupling(family, &form.couplings[kind])]);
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

/// What is taken for granted of the numbers of groups and plantings, which a reader might not expect.
fn counts(family: &Family) -> impl Iterator<Item = Text> {
    let counts = family
        .planted()
        .into_iter()
        .flat_map(|own| own.groups.iter().chain(&own.rank));
    let is_said = move |count: &Expr| {
        let large = format!("{} >> 1", family.scope().formula(count));
        let mut written = family
            .assumptions()
            .iter()
            .filter(|own| own.origin.is_written());
        written.any(|own| family.scope().formula(&own.comparison).to_string() == large)
    };
    counts
        .filter(move |count| count.is_symbolic() && !is_said(count))
        .map(|count| {
            let is_large = family.assumptions().iter().any(|own| {
                matches!(own.comparison.node(), Node::Compare(Comparison::MuchLess, _, x) if x == count)
                    && matches!(own.origin, Origin::Model(_))
            });
            text![
                family.scope().formula(count),
                if is_large {
                    " a large number"
                } else {
                    " a whole number"
                }
            ]
        })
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
