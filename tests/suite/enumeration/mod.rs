//! The enumerator, against known counts and independent ways to count.

mod command;
mod counts;
mod nauty;
mod twin;

use shapeproof::number::NoAssumptions;
use shapeproof::shape::{Class, Enumeration, Model, Query, Side, Weights};

fn query(left: usize, right: usize, vertices: usize, class: Class) -> Query {
    Query {
        left: Side::of_size(left),
        right: Side::of_size(right),
        vertices,
        class,
        ..Query::default()
    }
}

fn enumeration<'a>(model: &'a Model, query: &Query) -> Enumeration<'a> {
    Enumeration::new(model, &Weights::new(model, &NoAssumptions), query).unwrap()
}
