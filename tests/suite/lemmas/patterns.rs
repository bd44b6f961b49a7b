//! Gluings and patterns, against brute force.

use super::ribbons::triples;
use super::{HYPERGRAPHS, composable, family, graphs, shape, shapes};
use itertools::Itertools;
use num_bigint::BigUint;
use shapeproof::number::NoAssumptions;
use shapeproof::reader::lemma::LemmaError;
use shapeproof::shape::pattern::{Gluing, Pattern, SeparatorClause};
use shapeproof::shape::{Class, Shape, ShapeError, VertexSet, Weights};
use std::collections::BTreeSet;

pub fn list(parts: [&Shape; 3], clause: SeparatorClause) -> Vec<Pattern> {
    let mut patterns = Vec::new();
    Pattern::each(parts, clause, |pattern| {
        patterns.push(pattern);
        Ok::<_, LemmaError>(())
    })
    .unwrap();
    patterns
}

/// A list of values, each replaced by the position at which it first occurs.
fn partition(values: &[usize]) -> Vec<usize> {
    values
        .iter()
        .map(|value| values.iter().position(|other| other == value).unwrap())
        .collect()
}

/// Each way to map the parts into a large set, one to one on each and keeping types and indices.
fn brute_gluings(parts: &[&Shape]) -> BTreeSet<Vec<usize>> {
    let total = parts.iter().map(|part| part.vertex_count()).sum();
    let types = parts.iter().flat_map(|part| part.types()).collect_vec();
    let maps = parts.iter().enumerate().map(|(i, part)| {
        (0..total)
            .permutations(part.vertex_count())
            .take(if i == 0 { 1 } else { usize::MAX })
            .collect_vec()
    });
    let composes = |maps: &Vec<Vec<usize>>| {
        (1..parts.len()).all(|i| {
            let before = parts[i - 1].right().vertices().map(|v| maps[i - 1][v]);
            before.eq(parts[i].left().vertices().map(|v| maps[i][v]))
        })
    };
    let partitions = maps
        .multi_cartesian_product()
        .filter(composes)
        .map(|maps| partition(&maps.concat()));
    partitions
        .filter(|first| (0..total).all(|v| types[v] == types[first[v]]))
        .collect()
}

#[test]
fn gluings_are_the_identifications_that_keep_types_and_indices() {
    let model = family(HYPERGRAPHS).model().clone();
    let rows: [&[&str]; 5] = [
        &["u | u-w | v", "u | u-w | v"],
        &["a b | a-b-x:large | b", "u | u-v-y:large | y"],
        &["u | u-w |", "| a-b |", "| x:large w-v | v"],
        &["a b | | b a", "a b | a-w | b", "u | | u v"],
        &["| |", "u | | u"],
    ];
    for row in &rows[..4] {
        let parts = row
            .iter()
            .map(|text| Shape::parse(text, &model).unwrap())
            .collect_vec();
        let parts = parts.iter().collect_vec();
        let mut found = Vec::new();
        Gluing::each(&parts, |gluing| {
            assert_eq!(gluing.is_composition(), found.is_empty());
            let images = (0..parts.len())
                .flat_map(|i| parts[i].vertices().iter().map(move |v| gluing.image(i, v)));
            found.push(partition(&images.collect_vec()));
            Ok::<_, ShapeError>(())
        })
        .unwrap();
        assert_eq!(Gluing::count(&parts), Ok(found.len() as u64), "{row:?}");
        assert!(found.iter().sorted().eq(&brute_gluings(&parts)), "{row:?}");
    }
    let [a, b] = [0, 1].map(|i| shape(rows[4][i]));
    assert_eq!(Gluing::count(&[&a, &b]), Err(ShapeError::NotComposable));
}

/// PR Definition 8.11: the N(P) of the patterns with one τ_P count the triples that make its ribbon.
#[test]
fn ways_count_triples_of_ribbons() {
    let outer = [
        "| |",
        "u | u-w |",
        "u | u-a u-b |",
        "u | | u",
        "a b | a-w b-w | w",
    ]
    .map(shape);
    let inner = [
        "| |",
        "| a-b |",
        "| w |",
        "| a-b a-b |",
        "u | u-v | v",
        "u | u-a u-b | u",
    ]
    .map(shape);
    let mut largest = BigUint::ZERO;
    for [g, t, h] in composable(&outer, &inner) {
        let patterns = list([g, t, h], SeparatorClause::Dropped);
        let by_shape = patterns
            .iter()
            .into_group_map_by(|pattern| pattern.shape().canonical());
        for (whole, patterns) in by_shape
            .into_iter()
            .filter(|(whole, _)| whole.vertex_count() <= 5)
        {
            let ways: BigUint = patterns.iter().map(|pattern| pattern.ways()).sum();
            assert_eq!(
                ways,
                triples([g, t, &h.transpose()], &whole).len().into(),
                "{g:?} {t:?} {h:?} {whole:?}"
            );
            largest = largest.max(ways);
        }
    }
    assert!(largest > 4_u8.into());
}

#[test]
fn patterns_are_listed_once_up_to_the_automorphisms_of_the_parts() {
    let (star, edge, none) = (shape("u | u-a u-b |"), shape("| x-y |"), shape("| |"));
    // x is u or a leaf, and y is nothing, or else x is a leaf and y is u or the other leaf.
    assert_eq!(
        list([&star, &edge, &none], SeparatorClause::Dropped).len(),
        4
    );
}

#[test]
fn the_separator_clause_keeps_the_overlaps_in_which_no_set_is_smaller_than_u() {
    let model = graphs();
    let weights = Weights::new(&model, &NoAssumptions);
    let (outer, inner) = (
        shapes(&model, Class::Left, 3, Some(2)),
        shapes(&model, Class::Middle, 2, None),
    );
    let (mut kept, mut dropped) = (0, 0);
    for parts in composable(&outer, &inner).step_by(7) {
        let meets_clause = |pattern: &Pattern| {
            [0, 2].into_iter().all(|outer| {
                let (part, images) = (parts[outer], pattern.images());
                let is_met = |v: &usize| {
                    (0..3).any(|other| other != outer && images[other].contains(&images[outer][*v]))
                };
                let met: VertexSet = part.vertices().iter().filter(is_met).collect();
                part.vertices()
                    .subsets()
                    .all(|set| set.len() >= part.u().len() || !part.separates(set, part.u(), met))
            })
        };
        let (expected, others): (Vec<_>, Vec<_>) = list(parts, SeparatorClause::Dropped)
            .into_iter()
            .partition(meets_clause);
        assert_eq!(list(parts, SeparatorClause::Required(&weights)), expected);
        (kept, dropped) = (kept + expected.len(), dropped + others.len());
    }
    assert!(kept > 100 && dropped > 100, "{kept} {dropped}");
}
