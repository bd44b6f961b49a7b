//! On generated expressions: the fast path and the printer against the plain evaluator.

use super::{MIXED, family, shapes};
use crate::support::seeded;
use proptest::prelude::*;
use proptest::sample::select;
use shapeproof::family::{Family, LemmaFile};
use shapeproof::language::{Binding, Evaluator, Expr, Predicate, Text};
use shapeproof::search::arithmetic::Regime;
use shapeproof::shape::Shape;

const SETS: &[&str] = &[
    "vertices",
    "U",
    "V",
    "interior",
    "isolated",
    "leftmost",
    "rightmost",
    "sample",
    "(U & V)",
    "(vertices - leftmost)",
    "reach(U, V)",
    "(U | node)",
];

/// Fills the holes `#` of a template in turn.
fn fill(
    templates: &'static [&'static str],
    part: BoxedStrategy<String>,
) -> impl Strategy<Value = String> {
    (select(templates), prop::collection::vec(part, 3)).prop_map(|(template, parts)| {
        parts.iter().fold(template.to_owned(), |text, part| {
            text.replacen('#', part, 1)
        })
    })
}

fn arithmetic(leaf: BoxedStrategy<String>) -> BoxedStrategy<String> {
    const OPERATIONS: &[&str] = &[
        "(# + #)",
        "(# - #)",
        "(# * #)",
        "(2 * #)",
        "(# / #)",
        "-#",
        "(# / 2)",
        "min(#, #)",
        "max(#, #)",
        "(# <= #)",
        "(# == #)",
        "((# < #) * #)",
        "(# << #)",
        "even(#)",
        "(# > # or not # != 1)",
        "(# >= 1 implies # > #)",
    ];
    leaf.prop_recursive(2, 8, 3, |inner| fill(OPERATIONS, inner))
        .boxed()
}

fn words(words: &'static [&'static str]) -> BoxedStrategy<String> {
    select(words).prop_map(str::to_owned).boxed()
}

fn conditions() -> impl Strategy<Value = String> {
    let of_vertex = arithmetic(words(&[
        "deg(v)",
        "power(v)",
        "(v in U)",
        "1",
        "n^deg(v)",
        "weight(v)",
        "count(U)",
        "any(w in V: w == v)",
        "(1/2)",
    ]));
    let of_edge = arithmetic(words(&[
        "label(e)",
        "ends(e, U)",
        "within(e, leftmost)",
        "(e in pair)",
        "2",
        "lambda",
    ]));
    let leaf = prop_oneof![
        words(&[
            "0",
            "1",
            "3",
            "2^62",
            "n",
            "norm",
            "B",
            "labels",
            "degree",
            "components",
            "automorphisms",
            "coefficient"
        ]),
        words(&[
            "is_left",
            "is_middle",
            "is_proper",
            "count(edges)",
            "count(entry)",
            "count(edges - entry)",
            "count(U(left_part))"
        ]),
        fill(
            &["count(#)", "weight(#)", "(# == #)", "n^(weight(#)/2)"],
            words(SETS)
        ),
        fill(
            &[
                "sum(v in vertices: #)",
                "prod(v in U: #)",
                "all(v in interior: # > 0)",
                "any(v in V: # == 1)"
            ],
            of_vertex
        ),
        fill(
            &[
                "sum(e in entry: #)",
                "prod(e in edges: #)",
                "all(e in pair: # > 0)"
            ],
            of_edge
        ),
    ];
    fill(
        &["# <= #", "# == #", "# < #", "# >= 1 and # != #"],
        arithmetic(leaf.boxed()),
    )
}

fn filter(family: &Family, text: &str) -> Expr {
    family
        .scope()
        .filter(&Text::new("test", text))
        .unwrap_or_else(|error| panic!("{error}"))
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_predicate_agrees_with_the_evaluator(text in conditions(), sample in prop::collection::vec(shapes(family(MIXED).model(), 4), 40)) {
        let family = family(MIXED);
        let regime = Regime::new(family.constraints()).unwrap();
        let (evaluator, expr) = (Evaluator::new(family.scope(), &regime), filter(&family, &text));
        let mut predicate = Predicate::new(&evaluator, &expr);
        for shape in &sample {
            let bindings = [Binding::Shape(shape)];
            let outcome = |result: Result<bool, _>| result.map_err(|error: shapeproof::language::EvalError| error.to_string());
            prop_assert_eq!(outcome(predicate.holds(&bindings)), outcome(evaluator.truth(&expr, &bindings)), "on {}", shape.notation(family.model()));
        }
    }

    #[test]
    fn a_printed_expression_reads_back_with_the_same_value(text in conditions(), sample in prop::collection::vec(shapes(family(MIXED).model(), 4), 3)) {
        let family = family(MIXED);
        let regime = Regime::new(family.constraints()).unwrap();
        let (evaluator, expr) = (Evaluator::new(family.scope(), &regime), filter(&family, &text));
        let printed = family.scope().formula(&expr).to_string();
        let again = filter(&family, &printed);
        for shape in &sample {
            let truth = |expr| evaluator.truth(expr, &[Binding::Shape(shape)]).ok();
            prop_assert_eq!(truth(&expr), truth(&again), "as {}", printed);
        }
    }
}

#[test]
fn every_class_of_variable_is_bound() {
    let text = r#"[[lemma]]
name = "x"
forall = ["a: shape", "S: separator(a)", "j: natural", "T: type", "K: kind"]
claim = "100 * count(S & T) + 10 * sum(e in K: label(e)) + count(K) == j"
"#;
    let file = LemmaFile::parse_for(&family(MIXED), "lemmas.toml", text).unwrap();
    let regime = Regime::new(file.family.constraints()).unwrap();
    let (evaluator, claim) = (
        Evaluator::new(file.family.scope(), &regime),
        &file.lemmas[0].claim,
    );
    let shape = Shape::parse("u | s:sample u-s^2 v-s u-v | v", file.family.model()).unwrap();
    let mut predicate = Predicate::new(&evaluator, claim);
    for (vertex_type, kind, value) in [(0, 0, 111), (0, 1, 132), (1, 1, 32)] {
        for j in [value, value + 1] {
            let bindings = [
                Binding::Shape(&shape),
                Binding::Separator(shape.u()),
                Binding::Natural(j),
                Binding::Type(vertex_type),
                Binding::Kind(kind),
            ];
            assert_eq!(evaluator.truth(claim, &bindings).unwrap(), j == value);
            assert_eq!(predicate.holds(&bindings).unwrap(), j == value);
        }
    }
    assert!(predicate.holds(&[]).is_err());
}
