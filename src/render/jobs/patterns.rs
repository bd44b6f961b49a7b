//! The result of `patterns`.

use crate::analysis::lemma::Tradeoff;
use crate::kernel::arithmetic::Case;
use crate::language::Scope;
use crate::number::Polynomial;
use crate::render::{Document, Math, Picture, Table, Text, json, prose, tex, text};
use crate::shape::NamedShape;
use crate::shape::pattern::Pattern;
use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value as Json, json};

/// What the three shapes are called when a vertex is named, as in `g.w`.
const PARTS: [&str; 3] = ["g", "t", "h"];

/// The groups of vertices that a pattern makes one, leaving out those that composing does.
fn identified(pattern: &Pattern, shapes: &[NamedShape; 3]) -> Vec<Vec<String>> {
    let [g, t, h] = shapes.each_ref().map(|named| &named.shape);
    // A vertex of V_γ or V_γ' goes by its name in τ.
    let own = [g.vertices() - g.v(), t.vertices(), h.vertices() - h.v()];
    let vertices = (0..3).flat_map(|part| own[part].iter().map(move |vertex| (part, vertex)));
    let by_image = vertices.map(|(part, v)| (pattern.images()[part][v], part, v));
    let name =
        |&(_, part, v): &(usize, usize, usize)| [PARTS[part], &shapes[part].names[v]].join(".");
    (by_image.sorted().collect_vec().chunk_by(|a, b| a.0 == b.0))
        .filter(|group| group.len() > 1)
        .map(|group| group.iter().map(name).collect())
        .collect()
}

/// A vertex such as `g.w`, with its shape as a superscript.
fn vertex(name: impl AsRef<str>) -> Math {
    let name = name.as_ref();
    let (part, own) = name.split_once('.').unwrap_or_default();
    tex!("#^#", Math::name(own), Math::name(part)).spelled(name)
}

pub(crate) fn to_json(
    scope: &Scope,
    shapes: &[NamedShape; 3],
    cases: &[Case<Tradeoff>],
) -> impl Serialize {
    #[derive(Serialize)]
    #[serde(untagged)]
    enum Whole<T> {
        One { patterns: T },
        Case { when: Json, patterns: T },
        Cases { cases: Vec<Self> },
    }
    let symbols = scope.symbols();
    let list = move |case: usize| {
        let tradeoff = &cases[case].1;
        json::List(tradeoff.count(), move |i: usize| {
            let (pattern, norm) = &tradeoff.pattern(i);
            let norm = tradeoff.norms[*norm].as_ref();
            json!({
                "identified": identified(pattern, shapes),
                "shape": pattern.shape().notation(scope.model()),
                "ways": json::count(&pattern.ways()),
                "norm": norm.map(|own| json::monomial(symbols, own)),
                "bound": json::monomial(symbols, &tradeoff.bound),
                "tight": norm == Some(&tradeoff.bound),
            })
        })
    };
    let case = |i: usize| Whole::Case {
        when: json::when(symbols, &cases[i].0),
        patterns: list(i),
    };
    match cases.len() {
        1 => Whole::One { patterns: list(0) },
        count => Whole::Cases {
            cases: (0..count).map(case).collect(),
        },
    }
}

pub(crate) fn document(
    scope: &Scope,
    shapes: &[NamedShape; 3],
    cases: &[Case<Tradeoff>],
) -> Document {
    let mut document = Document::new();
    let pictures = shapes.iter().map(|own| Picture::named(scope.model(), own));
    document.fields(std::iter::zip(PARTS.map(Math::name), pictures));
    document.cases(scope.symbols(), cases, |own| listing(scope, shapes, own));
    document
}

fn listing(scope: &Scope, shapes: &[NamedShape; 3], tradeoff: &Tradeoff) -> Document {
    if tradeoff.count() == 0 {
        return text!["These shapes have no intersection pattern."].into();
    }
    let header = [
        "identified",
        r"$\tau_P$",
        "$N(P)$",
        "norm",
        "bound",
        "norm/bound",
    ];
    let (model, shapes, tradeoff) = (scope.model().clone(), shapes.clone(), tradeoff.clone());
    let power = |exponent: &Polynomial| Text::from(scope.symbols().power_formula(exponent));
    let cells = |norm: &Option<Polynomial>| match norm {
        Some(norm) => [norm, &tradeoff.bound, &(norm - &tradeoff.bound)].map(power),
        None => [text!["none"], power(&tradeoff.bound), Text::default()],
    };
    let cells = tradeoff.norms.iter().map(cells).collect_vec();
    let table = Table::new(header.map(|own| prose!(own))).ending_in(tradeoff.count(), move |i| {
        let (pattern, norm) = &tradeoff.pattern(i);
        let groups = identified(pattern, &shapes);
        let group = |names: &Vec<String>| Text::join(names.iter().map(vertex), tex!("="));
        let own = [
            Text::join(groups.iter().map(group), ", "),
            Picture::new(&model, pattern.shape()).into(),
            pattern.ways().to_string().into(),
        ];
        vec![own.into_iter().chain(cells[*norm].clone()).collect()]
    });
    let bound = tex!(r"B(g)\,\|M_t\|\,B(h)").spelled("B(g) * norm(t) * B(h)");
    let mut document = Document::from(table);
    document.paragraph(prose!(
        "The bound is #, from the intersection tradeoff lemma.",
        bound
    ));
    document
}
