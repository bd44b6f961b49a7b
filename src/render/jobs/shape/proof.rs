//! The paths that show a separator to be minimum.

use super::set;
use crate::family::Family;
use crate::kernel::arithmetic::Case;
use crate::kernel::separator::{Flow, Minimum};
use crate::number::Polynomial;
use crate::render::{Document, Table, code, json, prose};
use crate::shape::NamedShape;
use itertools::Itertools;
use serde_json::{Value as Json, json};

fn total(flow: &Flow) -> Polynomial {
    flow.paths.iter().map(|(_, amount)| amount.clone()).sum()
}

pub(crate) fn json(family: &Family, named: &NamedShape, cases: &[Case<Minimum>]) -> Json {
    let symbols = family.symbols();
    let weight = |weight: &Polynomial| symbols.polynomial_formula(weight).to_string();
    json::cases(symbols, cases, |minimum| {
        let flow = minimum.flow();
        let paths = flow.paths.iter().map(|(path, amount)| {
            let vertices = path.iter().map(|&vertex| &named.names[vertex]);
            json!({ "vertices": vertices.collect_vec(), "weight": weight(amount) })
        });
        json!({
            "separator": named.names_of(flow.separator),
            "weight": weight(&total(flow)),
            "paths": paths.collect::<Json>(),
        })
    })
}

pub(crate) fn document(family: &Family, named: &NamedShape, cases: &[Case<Minimum>]) -> Document {
    let mut document = Document::new();
    if named.shape.has_repeated_edge() {
        document.paragraph("Repeated edges are deleted first, as they are for the norm bound.");
    }
    document.cases(family.symbols(), cases, |own| {
        proof(family, named, own.flow())
    });
    document
}

fn proof(family: &Family, named: &NamedShape, flow: &Flow) -> Document {
    let (symbols, mut document) = (family.symbols(), Document::new());
    if flow.paths.is_empty() {
        return prose!("No path joins $U$ to $V$, so the empty set is the minimum separator.")
            .into();
    }
    let mut vertices = flow.paths.iter().flat_map(|(path, _)| path);
    let reason = match vertices.all_unique() {
        true => "these disjoint paths, which have that weight in all, so none is lighter.",
        false => {
            "these paths. They carry that weight in all, and no vertex carries more than its own, so no separator is lighter."
        }
    };
    let mut table = Table::new(["path", "weight"]);
    for (path, amount) in &flow.paths {
        let names = path.iter().map(|&vertex| &named.names[vertex]).join(" - ");
        table.row([code(names), symbols.polynomial_formula(amount).into()]);
    }
    document
        .paragraph(prose!(
            "The separator # has weight #. Every separator meets each of #",
            set(named, flow.separator),
            symbols.polynomial_formula(&total(flow)),
            reason
        ))
        .table(table);
    document
}
