//! The fixed-degree analysis by Johnson blocks.

mod explicit;
mod paper;
mod regions;
mod scope;

use shapeproof::analysis::blocks::{Blocks, blocks};
use shapeproof::family::{Family, built_in_family};
use shapeproof::search::arithmetic::Regime;

fn analysed(family: &Family, d: usize) -> Blocks {
    blocks(
        family,
        &Regime::new(family.constraints()).unwrap(),
        d,
        &Default::default(),
    )
    .unwrap()
}

/// A built-in family's file, with some of its text replaced.
fn edited(name: &str, changes: &[(&str, &str)]) -> String {
    changes.iter().fold(
        built_in_family(name).unwrap().to_owned(),
        |text, (old, new)| {
            assert!(text.contains(old), "{old}");
            text.replace(old, new)
        },
    )
}

/// A family on n and omega, with 1 << omega << n.
fn with_coefficient(coefficient: &str) -> String {
    format!(
        "parameters = ['n', 'omega']\nassume = ['1 << omega << n']\ncoefficient = \"{coefficient}\"\n"
    )
}

/// The moments of Feige and Krauthgamer, filled in: no shape has an interior vertex.
const LOCAL: &str = "(count(interior) == 0) * all(e in edges: not within(e, U) and not within(e, V)) * (omega/n)^count(vertices)";
