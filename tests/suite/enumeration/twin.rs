//! The enumerator against trying every numbered shape.

use super::enumeration;
use crate::shapes::{brute, models};
use itertools::Itertools;
use shapeproof::number::NoAssumptions;
use shapeproof::shape::{Census, Class, Edge, Enumeration, Model, Query, Shape, Side, Weights};
use std::collections::BTreeSet;
use std::ops::ControlFlow;

/// Every multiset of edges on `entries` whose labels add up to at most `budget`.
fn edge_sets(model: &Model, entries: &[Edge], least: u32, budget: u32) -> Vec<Vec<Edge>> {
    let mut sets = vec![Vec::new()];
    for (position, entry) in entries.iter().enumerate() {
        let largest = if model.kinds[entry.kind()].input.has_labels() {
            budget
        } else {
            budget.min(1)
        };
        for label in if position == 0 { least } else { 1 }..=largest {
            let rests = edge_sets(model, &entries[position..], label, budget - label);
            sets.extend(
                rests
                    .into_iter()
                    .map(|rest| [vec![entry.with_label(label)], rest].concat()),
            );
        }
    }
    sets
}

/// Every shape with these sides and vertices, improper ones too.
fn all_shapes(model: &Model, query: &Query) -> BTreeSet<Shape> {
    let mut shapes = BTreeSet::new();
    let Some(others) = query.vertices.checked_sub(query.left.len()) else {
        return shapes;
    };
    for rest in (0..model.types.len()).combinations_with_replacement(others) {
        let types = query
            .left
            .pieces()
            .iter()
            .map(|piece| piece.0)
            .chain(rest)
            .collect_vec();
        let powers = |side: &Side| side.pieces().iter().map(|piece| piece.1).collect_vec();
        let sets = edge_sets(
            model,
            &brute::entries(model, &types),
            1,
            query.max_labels.unwrap(),
        );
        for right in (0..types.len()).permutations(query.right.len()) {
            if right
                .iter()
                .zip(query.right.pieces())
                .all(|(&vertex, piece)| types[vertex] == piece.0)
            {
                for edges in &sets {
                    let (left, right) = (
                        (0..).zip(powers(&query.left)),
                        right.iter().copied().zip(powers(&query.right)),
                    );
                    shapes.insert(
                        Shape::new(&types, edges.clone(), left, right)
                            .unwrap()
                            .canonical(),
                    );
                }
            }
        }
    }
    shapes
}

fn check(model: &Model, sides: &[(&str, &str)], max_vertices: usize, max_labels: u32) {
    for (&(left, right), vertices) in sides.iter().cartesian_product(0..=max_vertices) {
        let (left, right) = (
            Side::parse(left, model).unwrap(),
            Side::parse(right, model).unwrap(),
        );
        let query = Query {
            left,
            right,
            vertices,
            max_labels: Some(max_labels),
            ..Query::default()
        };
        let all = all_shapes(model, &query);
        for class in Class::ALL {
            let query = Query {
                class,
                ..query.clone()
            };
            let found = enumeration(model, &query)
                .shapes()
                .iter()
                .map(Shape::canonical)
                .sorted()
                .collect_vec();
            let wanted = all
                .iter()
                .filter(|shape| brute::is_in(class, model, shape))
                .cloned()
                .collect_vec();
            assert!(
                found == wanted,
                "{} for {} in {query:?}",
                found.len(),
                wanted.len()
            );
        }
        let twice = Query {
            class: Class::Shape,
            max_copies: Some(2),
            ..query
        };
        let wanted = all
            .iter()
            .filter(|shape| shape.entries().all(|copies| copies.len() <= 2));
        assert_eq!(enumeration(model, &twice).count(), wanted.count() as u64);
    }
}

#[test]
fn graphs_with_powers() {
    check(
        &models::graphs(),
        &[
            ("", ""),
            ("u^2 v", "1"),
            ("u^2 v", "v u^3"),
            ("2", "2"),
            ("1", "2"),
        ],
        5,
        4,
    );
}

#[test]
fn labels_and_loops() {
    let model = models::uniform(2, "input = 'gaussian'\ndiagonal = true");
    check(&model, &[("", ""), ("1", ""), ("1", "1"), ("2", "1")], 4, 4);
}

#[test]
fn hyperedges() {
    check(
        &models::uniform(3, ""),
        &[("", ""), ("2", "1"), ("2", "2")],
        5,
        4,
    );
    let tensor = models::uniform(3, "input = 'gaussian'\nordered = true\ndiagonal = true");
    check(&tensor, &[("", ""), ("1", "1"), ("2", "1")], 4, 2);
}

#[test]
fn weighted_types() {
    let sides = [
        ("", ""),
        ("u", "v:b"),
        ("u:b", "v"),
        ("2", "v:b"),
        ("u:b", "2"),
        ("u x:b", "v y:b"),
        ("u:b", "v:b"),
    ];
    for model in [
        models::two_types("1"),
        models::two_types("2"),
        models::two_types("2/3"),
    ] {
        check(&model, &sides, 4, 4);
    }
    check(&models::bipartite(), &sides, 5, 4);
}

#[test]
fn several_kinds() {
    check(
        &models::mixed(),
        &[("", ""), ("u:b", "v w:c"), ("u w:c", "v:b"), ("1", "1")],
        4,
        3,
    );
}

#[test]
fn many_interchangeable_vertices_of_two_types() {
    let sides = [("u", "v"), ("u x:b", "y:b")];
    check(
        &models::model(
            "[vertex.a]\nsize = 'n'\n[vertex.b]\nsize = 'n^2'\n[edge.e]\nends = ['a', 'b']",
        ),
        &sides,
        7,
        5,
    );
}

#[test]
fn larger_shapes_are_classified_as_they_are_one_at_a_time() {
    let cases = [
        (models::graphs(), "3", "2", 7, Some(9)),
        (models::graphs(), "3", "3", 7, Some(7)),
        (models::two_types("2/3"), "u x:b y:b", "2", 6, None),
        (models::two_types("1/2"), "u x:b", "v y:b", 6, None),
        (models::uniform(3, ""), "3", "1", 7, Some(4)),
        (models::bipartite(), "2", "x:b y:b", 8, Some(7)),
        // Enough shapes for tables of several words of lanes.
        (
            models::uniform(2, "input = 'gaussian'"),
            "2",
            "2",
            6,
            Some(11),
        ),
    ];
    for (model, left, right, vertices, max_labels) in cases {
        let (left, right) = (
            Side::parse(left, &model).unwrap(),
            Side::parse(right, &model).unwrap(),
        );
        let query = Query {
            left,
            right,
            vertices,
            max_labels,
            ..Query::default()
        };
        let weights = Weights::new(&model, &NoAssumptions);
        for class in [Class::Left, Class::Middle] {
            let mut count = 0;
            let _ = enumeration(&model, &query).for_each::<()>(|shape| {
                count += u64::from(class.contains(shape, &weights).unwrap());
                ControlFlow::Continue(())
            });
            assert_eq!(
                enumeration(
                    &model,
                    &Query {
                        class,
                        ..query.clone()
                    }
                )
                .count(),
                count,
                "{query:?}"
            );
        }
    }
}

#[test]
fn a_census_gives_the_class_at_any_weights() {
    let models = ["1", "2", "1/3"].map(models::two_types);
    let sides = ["", "u", "u:b", "u v:b", "u:b v:b"];
    for (model, left, right) in itertools::iproduct!(&models, sides, sides) {
        for class in [Class::Left, Class::Middle] {
            let query = Query {
                left: Side::parse(left, model).unwrap(),
                right: Side::parse(right, model).unwrap(),
                vertices: 5,
                class,
                max_labels: Some(5),
                max_copies: None,
            };
            let census = Census::new(model, &query).unwrap();
            let (count, light) = census.settle(&Weights::new(model, &NoAssumptions)).unwrap();
            let wanted = enumeration(model, &query).shapes();
            assert_eq!(count, wanted.len() as u64, "{query:?}");
            assert!(Enumeration::with(model, &light, &query).unwrap().shapes() == wanted);
        }
    }
}
