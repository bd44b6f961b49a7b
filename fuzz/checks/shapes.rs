//! Any text is a shape or an error that can be shown. A shape reads back, and is its three parts.

use crate::family::{Family, Overrides};
use crate::language::Text;
use crate::number::NoAssumptions;
use crate::shape::{Shape, Weights};
use std::sync::LazyLock;

const MODEL: &str = r#"
parameters = ["n"]
vertex.node.size = "n"
vertex.sample.size = "n^2"
edge.pair.ends = ["node", "node"]
edge.entry = { ends = ["node", "sample"], input = "gaussian" }
edge.noise = { ends = ["node", "sample"] }
edge.triple = { ends = { node = 3 }, input = "gaussian", ordered = true, diagonal = true }
"#;

static FAMILY: LazyLock<Family> =
    LazyLock::new(|| Family::parse("model", MODEL, &Overrides::default()).unwrap());

pub fn shapes(text: &str) {
    let (model, text) = (FAMILY.model(), Text::new("input", text));
    FAMILY.scope().side(&text).ok();
    let named = match FAMILY.scope().shape(&text) {
        Ok(named) => named,
        Err(error) => return assert!(error.to_string().starts_with("error")),
    };
    let shape = &named.shape;
    for printed in [named.notation(model), shape.canonical().notation(model)] {
        assert_eq!(
            Shape::parse(&printed, model).unwrap().canonical(),
            shape.canonical()
        );
    }
    let parts = shape
        .decompose(&Weights::new(model, &NoAssumptions))
        .unwrap();
    let whole = parts
        .left
        .compose(&parts.middle)
        .unwrap()
        .compose(&parts.right)
        .unwrap();
    assert_eq!(whole.canonical(), shape.canonical());
}
