//! Expansions against explicit matrix products.

use super::explicit::{Entries, Instance, at, family, has_edge};
use crate::support::seeded;
use itertools::Itertools;
use proptest::prelude::*;
use shapeproof::family::Family;
use shapeproof::number::{Rational, Symbol, Value};
use shapeproof::shape::algebra::{Algebra, AlgebraError, Basis, Matrix, SumOver};
use shapeproof::shape::{Edge, Shape};
use std::cell::RefCell;

pub fn graphs(input: &str) -> Family {
    family(&format!(
        "parameters = ['n']\n[vertex.node]\nsize = 'n'\n[edge.edge]\nends = ['node', 'node']\ninput = '{input}'"
    ))
}

const PAIRS: [[&str; 2]; 9] = [
    ["u | u-v | v", "u | u-v | v"],
    ["| a-b |", "| a-b |"],
    ["u | u-w |", "| w-v | v"],
    ["a b | a-s b-s | s", "s | s-c s-d | c d"],
    ["u | | v", "u | u-w w-v | v"],
    ["a b | a-b | b a", "a b | a-b a-w b-w | a c"],
    ["u | u-a u-b a-b | u", "u | u-a u-b | u"],
    ["u | u-v u-v u-v w | v", "u | u-w u-w x | u"],
    ["| a-b c-d |", "| a-b b-c |"],
];

/// Checks M_a·M_b, and that each improper factor is reduced rightly.
fn check(family: &Family, sizes: &[(&str, i64)], instances: &[Instance], [a, b]: [&Shape; 2]) {
    let algebra = Algebra::new(family.model(), instances[0].basis, instances[0].sum_over);
    let (x, y) = (algebra.matrix(a).unwrap(), algebra.matrix(b).unwrap());
    let product = algebra.multiply(&x, &y).unwrap();
    assert!(product.terms().all(|(shape, _)| shape.is_proper()));
    for instance in instances {
        let explicit = |matrix: &Matrix| {
            let mut sum = Entries::default();
            for (shape, coefficient) in matrix.terms() {
                sum.add_multiple(
                    &at(coefficient, family.symbols(), sizes),
                    &instance.matrix(&shape),
                );
            }
            sum
        };
        let (left, right) = (instance.matrix(a), instance.matrix(b));
        assert_eq!(explicit(&x), left, "{a:?}");
        assert_eq!(explicit(&y.transpose()), right.transpose(), "{b:?}");
        assert_eq!(explicit(&product), left.times(&right), "{a:?} times {b:?}");
    }
}

fn parsed(family: &Family, pair: [&str; 2]) -> [Shape; 2] {
    pair.map(|text| Shape::parse(text, family.model()).unwrap())
}

/// On each of the 64 graphs on 4 vertices, where an entry is `present` or `absent`.
fn check_every_input(
    family: &Family,
    [present, absent]: [Rational; 2],
    sum_over: SumOver,
    pair: &[Shape; 2],
) {
    let entry = |graph| {
        let (present, absent) = (&present, &absent);
        move |edge: &Edge| {
            Value::from(
                if has_edge(graph, edge) {
                    present
                } else {
                    absent
                }
                .clone(),
            )
        }
    };
    let entries = (0..64).map(entry).collect_vec();
    let instance = |entry| Instance {
        model: family.model(),
        types: &[0; 4],
        entry,
        basis: Basis::Monic,
        sum_over,
    };
    let instances = entries
        .iter()
        .map(|entry| instance(entry as _))
        .collect_vec();
    check(family, &[("n", 4)], &instances, pair.each_ref());
}

/// With an unknown for each entry, in both bases and both ways of summing.
fn check_as_polynomials(family: &Family, sizes: &[(&str, i64)], types: &[usize], pair: [&str; 2]) {
    let seen = RefCell::new(Vec::<Edge>::new());
    let entry = |edge: &Edge| {
        let mut seen = seen.borrow_mut();
        let place = seen
            .iter()
            .position(|known| known == edge)
            .unwrap_or(seen.len());
        if place == seen.len() {
            seen.push(*edge);
        }
        Value::from(Symbol(10 + place as u32))
    };
    for (basis, sum_over) in [
        (Basis::Monic, SumOver::Ribbons),
        (Basis::Orthonormal, SumOver::Maps),
    ] {
        let instance = Instance {
            model: family.model(),
            types,
            entry: &entry,
            basis,
            sum_over,
        };
        check(family, sizes, &[instance], parsed(family, pair).each_ref());
    }
}

#[test]
fn products_hold_on_every_sign_input() {
    let family = graphs("rademacher");
    for (pair, sum_over) in PAIRS
        .into_iter()
        .cartesian_product([SumOver::Ribbons, SumOver::Maps])
    {
        check_every_input(
            &family,
            [1.into(), (-1).into()],
            sum_over,
            &parsed(&family, pair),
        );
    }
}

#[test]
fn products_hold_on_every_bernoulli_input() {
    // With p = 1/5 the deviation is 2/5.
    let family = graphs("bernoulli(1/5)");
    for pair in PAIRS {
        check_every_input(
            &family,
            [2.into(), Rational::new(-1, 2)],
            SumOver::Ribbons,
            &parsed(&family, pair),
        );
    }
}

#[test]
fn gaussian_products_hold_as_polynomials() {
    let labelled = [
        ["u | u-v^2 | v", "u | u-v^3 | v"],
        ["u^2 | u-w^2 u-w^3 | u", "u | u-w^2 u-x | u"],
    ];
    for pair in PAIRS.into_iter().chain(labelled) {
        check_as_polynomials(&graphs("gaussian"), &[("n", 4)], &[0; 4], pair);
    }
}

#[test]
fn products_hold_with_types_orders_and_repeated_ends() {
    let family = family(
        "parameters = ['n', 'm']
        vertex.row.size = 'n'
        vertex.column.size = 'm'
        edge.entry = { ends = ['row', 'column'], input = 'gaussian' }
        edge.cube = { ends = ['row', 'row', 'row'], input = 'gaussian', ordered = true, diagonal = true }",
    );
    let pairs = [
        ["u | x:column u-x v-x | v", "u | x:column u-x^2 v-x | v"],
        ["u | | v", "u | x:column v-x^2 | v"],
        ["u | u-u-v v-w-u | v", "u | v-v-u u-w-v^2 | v"],
        ["u | u-x | x:column", "x:column | y:column u-x u-y | y"],
    ];
    for pair in pairs {
        check_as_polynomials(&family, &[("n", 3), ("m", 2)], &[0, 0, 0, 1, 1], pair);
    }
}

/// A shape on up to 4 vertices whose edges may repeat, with indices of the given sizes.
fn shape(left: usize, right: usize) -> impl Strategy<Value = Shape> {
    let model = graphs("rademacher").model().clone();
    (2..=4_usize).prop_flat_map(move |size| {
        let index = || Just((0..size).collect_vec()).prop_shuffle();
        let model = model.clone();
        (
            prop::collection::vec((0..size, 1..size), 0..6),
            index(),
            index(),
        )
            .prop_map(move |(ends, u, v)| {
                let edges = ends
                    .iter()
                    .map(|&(a, step)| Edge::new(&model, 0, [a, (a + step) % size], 1));
                let index = |vertices: Vec<usize>, len| {
                    vertices.into_iter().take(len).map(|vertex| (vertex, 1))
                };
                Shape::new(&vec![0; size], edges, index(u, left), index(v, right)).unwrap()
            })
    })
}

pub fn chain() -> impl Strategy<Value = [Shape; 3]> {
    prop::array::uniform4(0..=2_usize).prop_flat_map(|[a, b, c, d]| {
        [
            shape(a, b).boxed(),
            shape(b, c).boxed(),
            shape(c, d).boxed(),
        ]
    })
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn generated_products_hold_on_every_sign_input([a, b, _] in chain()) {
        check_every_input(&graphs("rademacher"), [1.into(), (-1).into()], SumOver::Ribbons, &[a, b]);
    }

    /// This reaches the terms with more vertices than an explicit matrix has.
    #[test]
    fn products_are_associative(shapes in chain()) {
        let family = graphs("bernoulli(1/3)");
        let algebra = Algebra::new(family.model(), Basis::Monic, SumOver::Ribbons);
        let [a, b, c] = shapes.map(|shape| algebra.matrix(&shape).unwrap());
        let times = |x: &Matrix, y: &Matrix| algebra.multiply(x, y).unwrap();
        prop_assert_eq!(times(&times(&a, &b), &c), times(&a, &times(&b, &c)));
    }
}

#[test]
fn unlike_indices_add_as_blocks_and_multiply_to_zero() {
    let family = graphs("rademacher");
    let algebra = Algebra::new(family.model(), Basis::Monic, SumOver::Ribbons);
    let [a, b] = parsed(&family, ["u | u-v | v", "u^2 | u-v | v^2"])
        .map(|shape| algebra.matrix(&shape).unwrap());
    let square = |x: &Matrix| algebra.multiply(x, x).unwrap();
    assert!(algebra.multiply(&a, &b).unwrap().is_zero());
    assert_eq!(
        square(&a.add(&b).unwrap()),
        square(&a).add(&square(&b)).unwrap()
    );
    assert!(a.sub(&a).unwrap().is_zero());
}

#[test]
fn long_expansions_are_refused() {
    let family = graphs("gaussian");
    let algebra = Algebra::new(family.model(), Basis::Monic, SumOver::Ribbons);
    let square = |text: &str| {
        let matrix = algebra
            .matrix(&Shape::parse(text, family.model()).unwrap())
            .unwrap();
        algebra.multiply(&matrix, &matrix).unwrap_err()
    };
    assert_eq!(square("| a-b c-d e-f g-h i-j |"), AlgebraError::TooManyWays);
    assert_eq!(
        square("a b c d | a-b^50 b-c^50 c-d^50 a-d^50 | a b c d"),
        AlgebraError::TooManyWays
    );
    assert_eq!(square("u | u-v^1000 | v"), AlgebraError::LabelTooLarge);
}
