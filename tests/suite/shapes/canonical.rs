//! Canonical forms and automorphism counts.

use super::{any_shape, brute, models, shape};
use crate::support::seeded;
use itertools::Itertools;
use num_bigint::BigUint;
use proptest::prelude::*;
use shapeproof::shape::{Edge, Shape};

fn factorial(n: u32) -> BigUint {
    (1..=n).product()
}

/// The shape with each tuple of its indices in order of vertex number.
fn unordered(shape: &Shape) -> Shape {
    shape
        .with_indices(shape.left().iter().sorted(), shape.right().iter().sorted())
        .unwrap()
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_canonical_form_is_one_numbering_common_to_all((_, shape) in any_shape(6)) {
        let (canonical, automorphisms) = shape.canonical_form();
        let numberings = brute::numberings(&shape).collect_vec();
        prop_assert!(numberings.contains(&canonical));
        prop_assert!(numberings.iter().step_by(7).all(|other| other.canonical() == canonical));
        prop_assert_eq!(automorphisms, numberings.iter().filter(|&other| *other == shape).count().into());
    }

    #[test]
    fn indices_may_be_left_unordered((_, shape) in any_shape(6)) {
        let (canonical, automorphisms) = shape.canonical_unordered();
        let numberings = brute::numberings(&shape).map(|other| unordered(&other)).collect_vec();
        prop_assert!(numberings.contains(&canonical));
        prop_assert!(numberings.iter().step_by(7).all(|other| other.canonical_unordered().0 == canonical));
        prop_assert_eq!(automorphisms, numberings.iter().filter(|&other| *other == canonical).count().into());
    }
}

#[test]
fn shapes_that_differ_in_one_respect_stay_apart() {
    let model = models::mixed();
    let pairs = [
        ("u v | plain(u-w) | ", "v u | plain(u-w) | "),
        ("u | | u", "u | | v"),
        ("u v | | u v", "u v | | v u"),
        ("u | w | u", "u | w:b | u"),
        ("u^2 | | u", "u | | u^2"),
        ("u | noise(u-v) | v", "u | noise(u-v)^2 | v"),
        ("u | noise(u-v) | v", "u | plain(u-v) | v"),
        ("u | noise(u-v) | v", "u | noise(v-u) | v"),
        ("| noise(u-v)^2 |", "| noise(u-v) noise(u-v) |"),
        ("| x:b y:b x-u-x y-u-y |", "| x:b y:b x-u-y x-u-y |"),
    ];
    for (a, b) in pairs {
        assert!(
            !shape(&model, a).is_isomorphic(&shape(&model, b)),
            "{a} and {b}"
        );
    }
    assert!(shape(&model, "x:b u | | u").is_isomorphic(&shape(&model, "v y:b | | v")));
}

/// A graph, as its size and its adjacency.
type Part<'a> = (usize, &'a dyn Fn(usize, usize) -> bool);

fn union(parts: &[Part]) -> Shape {
    let (model, mut edges, mut size) = (models::graphs(), Vec::new(), 0);
    for &(count, adjacent) in parts {
        let pairs = (0..count)
            .tuple_combinations()
            .filter(|&(a, b)| adjacent(a, b) || adjacent(b, a));
        edges.extend(pairs.map(|(a, b)| Edge::new(&model, 0, [size + a, size + b], 1)));
        size += count;
    }
    Shape::new(&vec![0; size], edges, [], []).unwrap()
}

#[test]
fn large_and_regular_graphs_have_their_known_groups() {
    let clique = |size| -> Part { (size, &|_, _| true) };
    let square: Part = (4, &|a, b| (a + 1) % 4 == b);
    // These two are strongly regular with the same parameters, so refinement cannot tell them apart.
    let rook: Part = (16, &|a, b| a % 4 == b % 4 || a / 4 == b / 4);
    let shrikhande: Part = (16, &|a, b| {
        [(0, 1), (1, 0), (1, 1)].contains(&((4 + a / 4 - b / 4) % 4, (4 + a % 4 - b % 4) % 4))
    });
    let power = |base: u32, exponent| BigUint::from(base).pow(exponent);
    let graphs = [
        (union(&[clique(40)]), factorial(40)),
        (union(&[(128, &|a, _| a == 0)]), factorial(127)),
        (union(&[clique(2); 40]), factorial(40) * power(2, 40)),
        (
            union(&[(128, &|a, b| (a ^ b).is_power_of_two())]),
            factorial(7) * power(2, 7),
        ),
        (
            union(&[[clique(3), square]; 9].concat()),
            factorial(9).pow(2) * power(48, 9),
        ),
        (
            union(&[rook, shrikhande, shrikhande, rook]),
            power(2 * 1152 * 192, 2),
        ),
    ];
    for (graph, order) in graphs {
        let size = graph.vertex_count();
        let shuffled = brute::renumbered(
            &graph,
            &(0..size)
                .map(|vertex| (vertex * 37 + 5) % size)
                .collect_vec(),
        );
        assert_eq!(graph.canonical_form(), (shuffled.canonical(), order));
    }
}
