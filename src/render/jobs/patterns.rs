//! The result of `patterns`.

use crate::analysis::lemma::Tradeoff;
use crate::kernel::arithmetic::Case;
use crate::language::Scope;
use crate::render::{Document, Picture, Table, Text, json, prose, tex, text};
use crate::shape::NamedShape;
use crate::shape::pattern::Pattern;
use itertools::Itertools;
use serde_json::{Value as Json, json};

/// What the three shapes are called when a vertex is named, as in `g.w`.
const PARTS: [&str; 3] = ["g", "t", "h"];

/// The groups of vertices that a pattern makes one, leaving out those that composing does.
fn identified(pattern: &Pattern, shapes: &[NamedShape; 3]) -> Vec<Vec<String>> {
    let [g, t, h] = shapes.each_ref().map(|named| &named.shape);
    // A vertex of V_γ or V_γ' goes by its name in τ.
    let own = [g.vertices() - g.v(), t.vertices(), h.vertices() - h.v()];
    let vertices = (0..3).flat_map(|part| own[part].iter().map(move |vertex| (part, vertex)));
    let named = vertices.map(|(part, v)| {
        (
            pattern.images()[part][v],
            format!("{}.{}", PARTS[part], shapes[part].names[v]),
        )
    });
    let groups = named
        .into_group_map()
        .into_iter()
        .sorted()
        .map(|(_, names)| names);
    groups.filter(|names| names.len() > 1).collect()
}

pub fn to_json(scope: &Scope, shapes: &[NamedShape; 3], cases: &[Case<Tradeoff>]) -> Json {
    let symbols = scope.symbols();
    let case = |tradeoff: &Tradeoff| {
        let patterns = tradeoff.patterns.iter().map(|(pattern, norm)| {
            let ways = pattern.ways();
            json!({
                "identified": identified(pattern, shapes),
                "shape": pattern.shape().notation(scope.model()),
                "ways": u64::try_from(&ways).map_or_else(|_| json!(ways.to_string()), Json::from),
                "norm": json::monomial(symbols, norm),
                "bound": json::monomial(symbols, &tradeoff.bound),
                "tight": *norm == tradeoff.bound,
            })
        });
        json!({ "patterns": patterns.collect::<Json>() })
    };
    json::cases(
        symbols,
        cases
            .iter()
            .map(|(when, tradeoff)| (&when[..], case(tradeoff))),
    )
}

pub fn document(scope: &Scope, shapes: &[NamedShape; 3], cases: &[Case<Tradeoff>]) -> Document {
    let mut document = Document::new();
    document.fields(
        PARTS.into_iter().zip(
            shapes
                .iter()
                .map(|shape| Picture::named(scope.model(), shape)),
        ),
    );
    for (when, tradeoff) in cases {
        let listing = listing(scope, shapes, tradeoff);
        let when = Text::conjunction(scope.symbols(), when);
        match cases.len() {
            1 => document.append(listing),
            _ => document.section(text!["If ", when], listing),
        };
    }
    document
}

fn listing(scope: &Scope, shapes: &[NamedShape; 3], tradeoff: &Tradeoff) -> Document {
    let (symbols, mut document) = (scope.symbols(), Document::new());
    if tradeoff.patterns.is_empty() {
        document.paragraph("These shapes have no intersection pattern.");
        return document;
    }
    let header = [
        "identified".into(),
        tex!(r"\tau_P").into(),
        tex!("N(P)").into(),
        "norm".into(),
        "bound".into(),
        "norm/bound".into(),
    ];
    let mut table = Table::new::<Text>(header);
    for (pattern, norm) in &tradeoff.patterns {
        table.row::<Text>([
            identified(pattern, shapes)
                .iter()
                .map(|names| names.join(" = "))
                .join(", ")
                .into(),
            Picture::new(scope.model(), pattern.shape()).into(),
            pattern.ways().to_string().into(),
            symbols.power_formula(norm).into(),
            symbols.power_formula(&tradeoff.bound).into(),
            symbols.power_formula(&(norm - &tradeoff.bound)).into(),
        ]);
    }
    document.table(table).paragraph(prose(
        "The bound is `B(g) * norm(t) * B(h)`, from the intersection tradeoff lemma.",
    ));
    document
}
