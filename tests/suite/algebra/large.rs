//! Products too large for explicit matrices, against the rule applied to one gluing at a time.

use super::explicit::family;
use crate::support::{File, shapeproof};
use itertools::Itertools;
use shapeproof::analysis::multiply::multiply;
use shapeproof::family::Family;
use shapeproof::language::Text;
use shapeproof::number::{Rational, Value};
use shapeproof::render::jobs::multiply::{listing, to_json};
use shapeproof::search::arithmetic::Regime;
use shapeproof::shape::algebra::{Algebra, Basis, SumOver};
use shapeproof::shape::pattern::Gluing;
use shapeproof::shape::{Edge, Model, Shape, ShapeError, Weights};
use std::collections::BTreeMap;

const MIXED: &str = "parameters = ['n', 'm']
    vertex.node.size = 'n'
    vertex.other.size = 'm'
    edge.edge.ends = ['node', 'node']
    edge.cross = { ends = ['node', 'other'], input = 'gaussian' }
    edge.arc = { ends = ['other', 'other'], ordered = true, diagonal = true }
    edge.triple.ends = ['node', 'node', 'node']";

const SPARSE: &str = "parameters = ['n', 'p']
    assume = ['1/n << p << 1']
    vertex.node.size = 'n'
    edge.edge = { ends = ['node', 'node'], input = 'bernoulli(p)' }";

/// Six vertices and no symmetry, so that its square has 13,327 gluings.
const RIGID: &str = "| a-b b-c c-d d-e c-e e-f |";

/// x² = 1 for a sign, and He_a·He_b by its formula for a Gaussian.
fn expansion(model: &Model, copies: &[Edge]) -> Vec<(Option<Edge>, i64)> {
    let [x, y] = copies else {
        return vec![(Some(copies[0]), 1)];
    };
    if !model.kinds[x.kind()].input.has_labels() {
        return vec![(None, 1)];
    }
    let (a, b) = (x.label(), y.label());
    let falling = |top: u32, k| (0..k).map(|i| i64::from(top - i)).product::<i64>();
    let term = |k| {
        let edge = (a + b > 2 * k).then(|| x.with_label(a + b - 2 * k));
        (edge, falling(a, k) * falling(b, k) / falling(k, k))
    };
    (0..=a.min(b)).map(term).collect()
}

fn by_the_rule(model: &Model, a: &Shape, b: &Shape) -> BTreeMap<Shape, Value> {
    let symmetries = |shape: &Shape| Rational::from(shape.automorphisms());
    let per_map = Rational::ONE / symmetries(a) / symmetries(b);
    let mut sum = BTreeMap::<Shape, Value>::new();
    let add = |gluing: &Gluing| {
        let glued = gluing.shape();
        let expansions = glued.entries().map(|copies| expansion(model, copies));
        for choice in expansions.multi_cartesian_product() {
            let shape = glued.with_edges(choice.iter().filter_map(|(edge, _)| *edge))?;
            let rest = shape.without(shape.isolated());
            let count: i64 = choice.iter().map(|(_, count)| count).product();
            let mut value = Value::from(&per_map * symmetries(&rest) * Rational::from(count));
            for (t, vertex_type) in model.types.iter().enumerate() {
                for taken in rest.of_type(t).len()..shape.of_type(t).len() {
                    value *= &vertex_type.size - Value::from(taken as i64);
                }
            }
            *sum.entry(rest.canonical()).or_default() += value;
        }
        Ok::<_, ShapeError>(())
    };
    Gluing::each(&[a, b], add).unwrap();
    sum
}

#[test]
fn symmetries_packing_and_threads_change_no_product() {
    let family = family(MIXED);
    let model = family.model();
    let diagonal = "u v | u-a a-b b-c c-v b-v c-d | u v";
    let crossed = "u v | u-a a-b b-c c-v b-v c-d | v u";
    let typed = "| x:other y:other a-x^2 b-x a-y x-y y-y a-b-c |";
    let long = format!(
        "u | u-w0 {} | v",
        (0..40).map(|i| format!("w{i}-w{}", i + 1)).join(" ")
    );
    let star = format!("| {} |", (0..40).map(|i| format!("c-w{i}")).join(" "));
    for pair in [
        [RIGID, RIGID],
        [diagonal, diagonal],
        [crossed, crossed],
        [typed, typed],
        ["| a-b b-c c-d d-e e-f a-f |", RIGID],
        ["| a-b c-d e-f |", "| a-b b-c a-c c-d |"],
        ["u | u-a u-b u-c a-v b-v c-v | v", "u | u-a a-b a-c c-v | v"],
        ["| x:other y:other a-x b-x a-y b-y |", typed],
        ["u^300 | u-x^130 | x:other", "x:other | w-x^2 | w^200"],
        [&long, "u | u-v | v"],
        [&star, "| a-b |"],
    ] {
        let [a, b] = pair.map(|text| Shape::parse(text, model).unwrap());
        let [alone, together] = [false, true].map(|threads| {
            let algebra = Algebra::new(model, Basis::Monic, SumOver::Ribbons).with_threads(threads);
            let [x, y] = [&a, &b].map(|shape| algebra.matrix(shape).unwrap());
            algebra.multiply(&x, &y).unwrap().into_terms().collect_vec()
        });
        assert!(alone == together, "{pair:?}");
        assert!(
            BTreeMap::from_iter(alone) == by_the_rule(model, &a, &b),
            "{pair:?}"
        );
    }
}

/// Checks each term's norm against its own shape's, and both kinds of product against each other.
fn check_terms(family: &Family, pair: [&str; 2]) {
    let (scope, model) = (family.scope(), family.model());
    let regime = Regime::new(family.constraints()).unwrap();
    let factors = pair.map(|text| scope.matrix(&Text::new("factor", text)).unwrap());
    let full = multiply(scope, &regime, &factors).unwrap();
    let (terms, sizes) = (&full.terms, full.terms.sizes());
    assert!(sizes.iter().any(|size| size.norms.len() > 1));
    for term in 0..terms.count() {
        let (shape, size) = (terms.shape(term), &sizes[terms.size_of(term)]);
        let own = regime.cases(|case| {
            let norm = shape
                .biased_norm(model, &Weights::new(model, case))?
                .unwrap();
            Ok::<_, shapeproof::number::NumberError>((case.point().unwrap().clone(), norm.exponent))
        });
        for (_, (point, exponent)) in own.unwrap() {
            let holds = |fact| shapeproof::number::Order::implies(&point, fact);
            let cases = size.norms.iter().filter(|(when, _)| when.iter().all(holds));
            let (_, norm) = cases.exactly_one().ok().unwrap();
            assert_eq!(point.evaluate(&norm.shape), point.evaluate(&exponent));
        }
    }
    let json = serde_json::to_value(to_json(&full, model)).unwrap();
    for (row, term) in json["terms"]
        .as_array()
        .unwrap()
        .iter()
        .zip_eq(0..terms.count())
    {
        assert_eq!(row["shape"], terms.shape(term).notation(model));
    }
    assert_eq!(
        listing(&full, scope).to_string().lines().count(),
        terms.count() + 4
    );
}

#[test]
fn each_term_has_the_norm_and_the_text_of_its_own_shape() {
    let kite = "u | u-a u-b a-b a-v b-v | v";
    check_terms(&family(SPARSE), [kite, "u | u-a a-b b-v u-b | v"]);
    check_terms(
        &family(MIXED),
        [
            "u | y:other u-a a-y u-x^2 x-y | x:other",
            "x:other | x-a a-b-v | v",
        ],
    );
}

#[test]
fn the_output_is_the_same_on_any_number_of_threads() {
    let gaussian = File::new(&SPARSE.replace("bernoulli(p)", "gaussian"));
    // More gluings than are reduced in one round.
    let (a, b) = ("| a-b b-c c-d d-e e-f f-g b-d |", RIGID);
    for more in [&["--format", "json"], &["--family", gaussian.path()]] {
        let [one, three] = ["1", "3"].map(|threads| {
            shapeproof(&[&["multiply", a, b, "--threads", threads][..], more].concat())
        });
        assert_eq!(one.status, Some(0), "{}", one.stderr);
        assert!(one.stdout.lines().count() > 5000 && one.stdout == three.stdout);
    }
}
