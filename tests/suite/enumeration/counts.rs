//! Counts from brute force and nauty, and by Burnside's lemma.

use super::{enumeration, query};
use crate::shapes::{brute, models};
use itertools::{Itertools, iproduct};
use shapeproof::shape::{Class, Model, Query, Side};

#[test]
fn simple_graphs_have_the_known_counts() {
    let model = models::graphs();
    let rows = include_str!("counts.tsv").lines().skip(1).collect_vec();
    assert_eq!(rows.len(), 47);
    for row in rows {
        let cells: Vec<usize> = row.split('\t').map(|cell| cell.parse().unwrap()).collect();
        for (class, &known) in [Class::Proper, Class::Left, Class::Middle]
            .into_iter()
            .zip(&cells[3..])
        {
            let count = enumeration(&model, &query(cells[0], cells[1], cells[2], class)).count();
            assert_eq!(count, known as u64, "{class:?} in {row}");
        }
    }
}

/// The ways to label the entries on `roots` fixed and `interior` permutable vertices of one type,
/// with a sum of at most `budget`, up to symmetry. Vertices may be isolated.
fn burnside(model: &Model, roots: usize, interior: usize, budget: usize) -> u128 {
    let entries = brute::entries(model, &vec![0; roots + interior]);
    let (mut fixed, mut order) = (0, 0);
    for (cycles, permutations) in cycle_types(interior, interior) {
        let mut image = (0..roots).collect_vec();
        for length in cycles {
            let start = image.len();
            image.extend((0..length).map(|step| start + (step + 1) % length));
        }
        let mut ways = vec![1u128; budget + 1];
        for &entry in &entries {
            let moved =
                std::iter::successors(Some(entry), |edge| Some(edge.mapped(|end| image[end])));
            let orbit = moved
                .skip(1)
                .take_while_inclusive(|&edge| edge != entry)
                .collect_vec();
            if orbit.iter().min() == Some(&entry) {
                let largest = if model.kinds[entry.kind()].input.has_labels() {
                    budget
                } else {
                    1
                };
                let with = |left: usize| {
                    (0..=largest)
                        .filter_map(|label| left.checked_sub(label * orbit.len()))
                        .map(|rest| ways[rest])
                        .sum()
                };
                ways = (0..=budget).map(with).collect();
            }
        }
        fixed += permutations * ways[budget];
        order += permutations;
    }
    fixed / order
}

/// Each partition of `size` into parts of at most `largest`, with its number of permutations.
fn cycle_types(size: usize, largest: usize) -> Vec<(Vec<usize>, u128)> {
    if size == 0 {
        return vec![(Vec::new(), 1)];
    }
    let with_first = |first: usize| {
        cycle_types(size - first, first)
            .into_iter()
            .map(move |(mut cycles, count)| {
                cycles.push(first);
                let alike = cycles.iter().filter(|&&length| length == first).count();
                let arrangements: u128 = (size - first + 1..=size).map(|k| k as u128).product();
                (cycles, count * arrangements / (first * alike) as u128)
            })
    };
    (1..=largest.min(size)).flat_map(with_first).collect()
}

fn check_burnside(model: &Model, roots: usize, interior: usize, budget: u32) {
    let query = Query {
        max_labels: Some(budget),
        ..query(roots, 0, roots + interior, Class::Proper)
    };
    // Those with an isolated interior vertex are all the shapes with one vertex fewer.
    let all = |interior| burnside(model, roots, interior, budget as usize);
    assert_eq!(
        u128::from(enumeration(model, &query).count()),
        all(interior) - all(interior - 1),
        "{query:?}"
    );
}

#[test]
fn counts_agree_with_burnside() {
    let gaussian = models::uniform(2, "input = 'gaussian'\ndiagonal = true");
    let tensor = models::uniform(3, "input = 'gaussian'\nordered = true\ndiagonal = true");
    check_burnside(&models::graphs(), 2, 6, 28);
    check_burnside(&gaussian, 1, 4, 8);
    check_burnside(&gaussian, 0, 6, 7);
    check_burnside(&gaussian, 1, 1, 40);
    check_burnside(&tensor, 1, 3, 4);
    check_burnside(&tensor, 0, 7, 3);
    check_burnside(&tensor, 2, 5, 3);
    check_burnside(
        &models::uniform(5, "ordered = true\ndiagonal = true"),
        1,
        3,
        2,
    );
    check_burnside(&models::uniform(8, "diagonal = true"), 1, 3, 3);
    // More slots than lanes.
    check_burnside(
        &models::uniform(5, "ordered = true\ndiagonal = true"),
        2,
        2,
        2,
    );
    check_burnside(&models::uniform(3, ""), 1, 5, 20);
    check_burnside(&models::uniform(2, "ordered = true"), 0, 5, 20);
}

#[test]
fn sparse_shapes_with_huge_groups_agree_with_burnside() {
    check_burnside(&models::graphs(), 0, 16, 10);
    check_burnside(&models::graphs(), 0, 19, 12);
    check_burnside(&models::graphs(), 2, 11, 8);
    check_burnside(&models::uniform(2, "input = 'gaussian'"), 1, 10, 7);
    check_burnside(&models::uniform(3, ""), 1, 10, 4);
}

#[test]
#[ignore = "slow"]
fn large_counts_agree_with_burnside() {
    check_burnside(&models::graphs(), 0, 10, 45);
    check_burnside(&models::graphs(), 1, 9, 45);
    check_burnside(&models::graphs(), 3, 6, 36);
    check_burnside(&models::uniform(3, ""), 1, 6, 35);
    check_burnside(&models::uniform(2, "input = 'gaussian'"), 2, 7, 12);
}

#[test]
fn counting_without_a_search_gives_the_length_of_the_listing() {
    let mut shortened = 0;
    let cases = [
        (models::graphs(), 7, &["", "1", "2", "u v^2 w"][..]),
        (
            models::uniform(2, "ordered = true\ndiagonal = true"),
            4,
            &["", "1", "2"],
        ),
        (models::uniform(3, ""), 5, &["", "1", "2"]),
        (
            models::uniform(2, "input = 'gaussian'\ndiagonal = true"),
            5,
            &["", "1", "2"],
        ),
        (models::mixed(), 4, &["", "u", "u:b v:c"]),
        (
            models::uniform(1, "[edge.pair]\nends = ['node', 'node']"),
            5,
            &["", "1", "2"],
        ),
        (models::two_types("2/3"), 5, &["", "u", "u:b", "u v:b"]),
        (
            models::model(
                "[vertex.a]\nsize = 'n'\n[vertex.b]\nsize = 'n^2'\n[edge.e]\nends = ['a', 'b']",
            ),
            8,
            &["", "u", "u:b", "u v:b"],
        ),
    ];
    for (model, vertices, sides) in &cases {
        let sides = sides.iter().map(|side| Side::parse(side, model).unwrap());
        let has_labels = model.kinds.iter().any(|kind| kind.input.has_labels());
        let bounds = if has_labels {
            [Some(0), Some(4)]
        } else {
            [None, Some(5)]
        };
        for (left, right, class, max_labels) in iproduct!(sides.clone(), sides, Class::ALL, bounds)
        {
            let query = Query {
                left,
                right,
                class,
                vertices: *vertices - usize::from(class == Class::Shape),
                max_labels,
                max_copies: Some(if *vertices == 5 { 2 } else { 1 }),
            };
            let mut all = enumeration(model, &query);
            if all.estimate() < 1_000_000 {
                let (listed, counted) = (all.count(), all.take_countable());
                assert_eq!(counted + all.count(), listed, "{query:?}");
                shortened +=
                    usize::from(counted > 0 && class != Class::Shape && class != Class::Proper);
            }
        }
    }
    assert!(shortened >= 100, "{shortened}");
}

#[test]
fn graphs_are_counted_past_the_reach_of_a_search() {
    // Graphs on 12 vertices less those on 11, and connected rooted graphs on 9 by the search.
    let model = models::graphs();
    let mut all = enumeration(&model, &query(0, 0, 12, Class::Middle));
    assert_eq!(all.take_countable(), 165_091_172_592 - 1_018_997_864);
    let mut rooted = enumeration(&model, &query(1, 0, 9, Class::Left));
    assert_eq!(rooted.count(), rooted.take_countable());
}
