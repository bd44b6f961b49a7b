//! A family as it was understood.

use super::factors::{coupling, prior, product};
use crate::family::{Family, Origin, WHOLE_COUNT};
use crate::kernel::form::ProductForm;
use crate::language::{Comparison, Expr, Node};
use crate::render::{Document, Text, code, prose, tex, text};
use crate::shape::{EdgeKind, IndexMode, Input, VertexType};
use itertools::Itertools;

/// The model, the assumptions and λ, with its product form if it has one.
pub(crate) fn family_document(family: &Family, form: Option<&ProductForm>) -> Document {
    let (model, mut fields) = (family.model(), Vec::new());
    let assumed = Text::join(assumed(family), ", ");
    fields.extend((!assumed.is_empty()).then(|| (text!["Assuming"], assumed)));
    for (t, own) in model.types.iter().enumerate() {
        let factor = form.map(|form| text!["; ", prior(family, &form.priors[t])]);
        let words = text![vertex_type(family, own), factor];
        fields.push((text!["Type ", code(&own.name)], words));
    }
    for (kind, own) in model.kinds.iter().enumerate() {
        let factor = form.map(|form| text!["; ", coupling(family, &form.couplings[kind])]);
        let words = text![edge_kind(family, own), factor];
        fields.push((text!["Kind ", code(&own.name)], words));
    }
    let product = form.map(|form| product(family, form));
    let written = || {
        let lambda = family.lambda().ok()?;
        Some(match lambda.node() {
            Node::PlantedMean(..) => text!["the planted mean of the shape's polynomial"],
            _ => family.scope().formula(lambda).into(),
        })
    };
    fields.extend(
        product
            .or_else(written)
            .map(|own| (text!["Coefficient"], own)),
    );
    let mut document = Document::new();
    document.fields(fields);
    document
}

/// What the user assumes, and then what is taken for granted of the numbers of groups and plantings,
/// which a reader might not expect.
fn assumed(family: &Family) -> impl Iterator<Item = Text> {
    let formula = |expr: &Expr| family.scope().formula(expr);
    let all = family.assumptions().iter();
    let all = all.sorted_by_key(|own| !own.origin.is_written());
    let all = all.unique_by(move |own| formula(&own.comparison));
    all.filter_map(move |own| match (own.origin, own.comparison.node()) {
        (origin, _) if origin.is_written() => Some(formula(&own.comparison).into()),
        (Origin::Model(WHOLE_COUNT), Node::Compare(Comparison::LessEqual, _, count))
            if count.is_symbolic() =>
        {
            Some(text![formula(count), " a whole number"])
        }
        _ => None,
    })
}

fn vertex_type(family: &Family, own: &VertexType) -> Text {
    let rows = match own.index {
        IndexMode::Powers => "in rows with powers",
        IndexMode::Multilinear => "in multilinear rows",
        IndexMode::None => "in no row",
    };
    prose!("size #, #", family.value(&own.size), rows)
}

fn edge_kind(family: &Family, own: &EdgeKind) -> Text {
    let input = match &own.input {
        Input::Rademacher => tex!(r"\pm 1").into(),
        Input::Gaussian => text!["Gaussian"],
        Input::Bernoulli(p) => prose!("Bernoulli(#)", family.value(p)),
    };
    let ends = own.ends.iter().dedup_with_count().map(|(count, &t)| {
        let times = (count > 1).then(|| text![count, " "]);
        text![times, code(&family.model().types[t].name)]
    });
    let ordered = own.ordered.then_some(", ordered");
    let repeats = own.diagonal.then_some(", with repeats");
    text![input, " on ", Text::join(ends, " and "), ordered, repeats]
}
