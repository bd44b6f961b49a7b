//! Norm bounds.

use super::{MODELS, any_shape, brute, models, shape, shape_of};
use crate::support::seeded;
use itertools::Itertools;
use proptest::prelude::*;
use shapeproof::number::{NoAssumptions, NumberError, Rational};
use shapeproof::shape::{Edge, Model, Shape, VertexSet, Weights};
use std::sync::LazyLock;

static SPARSE: LazyLock<Model> = LazyLock::new(|| {
    models::model(
        "[vertex.a]\nsize = 'n'\n[vertex.b]\nsize = 'n^(1/2)'
         [edge.aa]\nends = ['a', 'a']\ninput = 'bernoulli(n^(-4/5))'
         [edge.ab]\nends = ['a', 'b']\ninput = 'bernoulli(1 - n^(-1/3))'
         [edge.bb]\nends = ['b', 'b']\ninput = 'bernoulli(1/3)'",
    )
});

fn norm(model: &Model, shape: &Shape) -> Rational {
    shape
        .norm_exponent(&Weights::new(model, &NoAssumptions))
        .unwrap()
        .as_rational()
        .unwrap()
}

/// (w(all) + w(I) − w(S))/2.
fn exponent(model: &Model, shape: &Shape, separator: VertexSet) -> Rational {
    let isolated = shape
        .edges()
        .iter()
        .fold(shape.interior(), |rest, edge| rest - edge.vertices());
    let sum = &brute::weight(model, shape, shape.vertices() - separator)
        + &brute::weight(model, shape, isolated);
    &sum * &Rational::new(1, 2)
}

fn without_repeats(shape: &Shape) -> Shape {
    let copies = shape.edges().iter().map(|edge| edge.with_label(1)).counts();
    shape
        .with_edges(
            shape
                .edges()
                .iter()
                .copied()
                .filter(|edge| copies[&edge.with_label(1)] == 1),
        )
        .unwrap()
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn the_norm_follows_its_formula((model, shape) in any_shape(7)) {
        let rest = without_repeats(&shape);
        prop_assert_eq!(norm(model, &shape), exponent(model, &rest, brute::minimum_separators(model, &rest)[0]));
    }

    #[test]
    fn the_power_of_the_logarithm_tries_every_minimum_separator(shape in shape_of(&MODELS[0], 10)) {
        let shape = without_repeats(&shape);
        let dangling = |separator: VertexSet| {
            let components = (shape.vertices() - separator).iter().map(|vertex| brute::reached(&shape, VertexSet::single(vertex), separator));
            let touches = |part: VertexSet| shape.edges().iter().map(Edge::vertices).any(|ends| ends.intersects(part) && ends.intersects(separator));
            components.unique().filter(|&part| touches(part) && part.is_subset(shape.interior())).count()
        };
        let most = brute::minimum_separators(&MODELS[0], &shape).into_iter().map(dangling).max().unwrap();
        prop_assert_eq!(shape.log_exponent(&MODELS[0]), Ok(Some(Rational::new(most as i64, 2))));
    }

    #[test]
    fn the_biased_bound_tries_every_separator(shape in shape_of(&SPARSE, 7)) {
        let shape = without_repeats(&shape);
        let gains = [Rational::new(2, 5), Rational::new(1, 6), Rational::new(0, 1)];
        let bound = |separator: VertexSet| {
            let inside = shape.edges().iter().filter(|edge| edge.vertices().is_subset(separator));
            &exponent(&SPARSE, &shape, separator) + &inside.map(|edge| gains[edge.kind()].clone()).sum::<Rational>()
        };
        let found = shape.biased_norm(&SPARSE, &Weights::new(&SPARSE, &NoAssumptions)).unwrap().unwrap();
        prop_assert_eq!(found.exponent.as_rational(), brute::separators(&shape).into_iter().map(bound).max());
        prop_assert_eq!(found.exponent.as_rational(), Some(bound(found.separator)));
    }
}

/// Deshpande and Montanari, "Improved sum-of-squares lower bounds for hidden clique and hidden
/// submatrix problems", Table 1.
#[test]
fn the_fifteen_shapes_with_edges_across() {
    let model = models::graphs();
    let subsets = ["a1-b1", "a1-b2", "a2-b2", "a2-b1"]
        .into_iter()
        .powerset()
        .skip(1);
    let norms = subsets
        .map(|edges| {
            norm(
                &model,
                &shape(&model, &format!("a1 a2 | {} | b1 b2", edges.join(" "))),
            )
        })
        .counts();
    assert_eq!(
        norms,
        [(Rational::new(3, 2), 8), (Rational::new(1, 1), 7)].into()
    );
}

#[test]
fn the_power_of_the_logarithm_keeps_to_its_scope() {
    let power = |model: &Model, text| shape(model, text).log_exponent(model).unwrap();
    let graphs = models::graphs();
    assert_eq!(power(&graphs, "u | u-v | v"), Some(Rational::new(0, 1)));
    assert_eq!(power(&graphs, "u | u-w | u"), Some(Rational::new(1, 2)));
    assert_eq!(
        power(&graphs, "u | u-m m-v m-a m-b u-c d-e | v"),
        Some(Rational::new(1, 1))
    );
    assert_eq!(power(&graphs, "u | u-v u-v | v"), None);
    assert_eq!(
        power(&models::uniform(2, "input = 'gaussian'"), "u | u-v | v"),
        None
    );
    assert_eq!(power(&models::uniform(3, ""), "u | u-w-v | v"), None);
    assert_eq!(power(&models::two_types("1"), "u | u-v | v"), None);
}

#[test]
fn cited_bounds_refuse_too_many_separators() {
    let path = (0..30).map(|i| format!("{i}-{}", i + 1)).join(" ");
    let bound = shape(&SPARSE, &format!("0 | {path} | 30"))
        .biased_norm(&SPARSE, &Weights::new(&SPARSE, &NoAssumptions));
    assert!(matches!(bound, Err(NumberError::TooLarge(_))));
    // Twelve long paths, tied together at their starts.
    let side = |end| (0..12).map(|i| format!("p{i}_{end}")).join(" ");
    let edges = (0..12)
        .cartesian_product(0..5)
        .map(|(i, j)| format!("p{i}_{j}-p{i}_{}", j + 1));
    let edges = edges
        .chain((1..12).map(|i| format!("p0_0-p{i}_0")))
        .join(" ");
    let model = models::graphs();
    let power = shape(&model, &format!("{} | {edges} | {}", side(0), side(5))).log_exponent(&model);
    assert!(matches!(power, Err(NumberError::TooLarge(_))));
}
