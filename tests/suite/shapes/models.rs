//! The models that the tests of shapes run in.

use shapeproof::family::{Family, Overrides};
use shapeproof::shape::Model;

pub fn model(text: &str) -> Model {
    let family = Family::parse(
        "model.toml",
        &format!("parameters = ['n']\n{text}"),
        &Overrides::default(),
    );
    family
        .unwrap_or_else(|error| panic!("{error}"))
        .model()
        .clone()
}

pub fn graphs() -> Model {
    model("")
}

/// One type and one kind, with `more` keys for the kind.
pub fn uniform(arity: usize, more: &str) -> Model {
    model(&format!(
        "[vertex.node]\nsize = 'n'\n[edge.entry]\nends = {{ node = '{arity}' }}\n{more}"
    ))
}

/// Types `a` and `b` of weights 1 and `weight`, with a kind for each pair.
pub fn two_types(weight: &str) -> Model {
    model(&format!(
        "[vertex.a]\nsize = 'n'\n[vertex.b]\nsize = 'n^({weight})'
         [edge.aa]\nends = ['a', 'a']\n[edge.ab]\nends = ['a', 'b']\n[edge.bb]\nends = ['b', 'b']"
    ))
}

/// Points and lighter coordinates, joined by Gaussian entries.
pub fn bipartite() -> Model {
    model(
        "[vertex.a]\nsize = 'n^(3/2)'\n[vertex.b]\nsize = 'n'
         [edge.entry]\nends = ['a', 'b']\ninput = 'gaussian'",
    )
}

/// Three weights, two kinds on the same ends, a mixed hyperedge and a kind with one end.
pub fn mixed() -> Model {
    model(
        "[vertex.a]\nsize = 'n^2'\n[vertex.b]\nsize = 'n^3'\n[vertex.c]\nsize = 'n'
         [edge.plain]\nends = ['a', 'a']
         [edge.noise]\nends = ['a', 'a']\ninput = 'gaussian'\nordered = true
         [edge.triple]\nends = ['b', 'a', 'b']\ndiagonal = true
         [edge.across]\nends = ['c', 'b']\nordered = true
         [edge.down]\nends = ['a', 'c']
         [edge.mark]\nends = ['c']",
    )
}

/// Types of near and of equal weights, any two of them joined.
pub fn many_types(count: usize) -> Model {
    let vertex = |t| format!("[vertex.t{t}]\nsize = 'n^({}/3)'\n", 2 + t * 5 % 7);
    let kinds = (0..count).flat_map(|a| {
        (a..count).map(move |b| format!("[edge.e{a}_{b}]\nends = ['t{a}', 't{b}']\n"))
    });
    model(&(0..count).map(vertex).chain(kinds).collect::<String>())
}

pub fn all() -> Vec<Model> {
    vec![
        graphs(),
        uniform(2, "input = 'gaussian'\ndiagonal = true"),
        uniform(2, "ordered = true"),
        uniform(3, ""),
        uniform(3, "input = 'gaussian'\nordered = true\ndiagonal = true"),
        two_types("1"),
        two_types("2"),
        two_types("2/3"),
        bipartite(),
        mixed(),
        many_types(6),
        many_types(9),
    ]
}
