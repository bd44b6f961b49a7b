//! Separators, classes, composition and decomposition.

use super::{any_shape, brute, models, shape};
use crate::support::seeded;
use itertools::Itertools;
use proptest::prelude::*;
use shapeproof::number::{NoAssumptions, NumberError};
use shapeproof::shape::{Class, Model, NamedShape, Shape, ShapeError, Side, Weights};

proptest! {
    #![proptest_config(seeded(2500))]

    #[test]
    fn separators_agree_with_trying_every_set((model, shape) in any_shape(9)) {
        let weights = Weights::new(model, &NoAssumptions);
        prop_assert_eq!(shape.leftmost(&weights).unwrap(), brute::nearest(model, &shape, shape.u()));
        prop_assert_eq!(shape.rightmost(&weights).unwrap(), brute::nearest(model, &shape, shape.v()));
        let minimum = shape.minimum_separators(&weights).map(Result::unwrap).sorted().collect_vec();
        prop_assert_eq!(minimum, brute::minimum_separators(model, &shape));
        prop_assert_eq!(shape.separators().collect_vec(), brute::separators(&shape));
    }

    #[test]
    fn classes_agree_with_their_definitions((model, shape) in any_shape(5)) {
        let weights = Weights::new(model, &NoAssumptions);
        for class in Class::ALL {
            prop_assert_eq!(class.contains(&shape, &weights).unwrap(), brute::is_in(class, model, &shape));
        }
    }

    #[test]
    fn a_shape_is_its_three_parts((model, shape) in any_shape(8)) {
        let parts = shape.decompose(&Weights::new(model, &NoAssumptions)).unwrap();
        prop_assert!(parts.left.compose(&parts.middle).unwrap().compose(&parts.right).unwrap().is_isomorphic(&shape));
        if shape.is_proper() {
            prop_assert!(brute::is_in(Class::Left, model, &parts.left));
            prop_assert!(brute::is_in(Class::Middle, model, &parts.middle));
            prop_assert!(brute::is_in(Class::Left, model, &parts.right.transpose()));
        }
    }
}

fn extremes(model: &Model, text: &str) -> [String; 2] {
    let named = NamedShape::parse(text, model).unwrap();
    let parts = named
        .decompose(&Weights::new(model, &NoAssumptions))
        .unwrap();
    [parts.leftmost, parts.rightmost].map(|set| named.names_of(set).join(" "))
}

#[test]
fn empty_sides_overlaps_and_direct_edges() {
    let model = models::graphs();
    assert_eq!(extremes(&model, "| a-b |"), ["", ""]);
    assert_eq!(extremes(&model, "u | u-w |"), ["", ""]);
    assert_eq!(extremes(&model, "u | u-v | v"), ["u", "v"]);
    assert_eq!(extremes(&model, "u s | u-s s-v | s v"), ["s", "s"]);
    // The first path found must be rerouted.
    assert_eq!(
        extremes(&model, "a b | a-x a-y b-x x-c y-z z-d x-d | c d"),
        ["a b", "c d"]
    );
}

#[test]
fn a_tie_in_weight_goes_to_fewer_of_the_first_type() {
    assert_eq!(
        extremes(&models::two_types("1"), "u | u-x x-v x:b | v"),
        ["x", "x"]
    );
    assert_eq!(
        extremes(&models::two_types("2"), "u w | u-x w-x | x:b"),
        ["x", "x"]
    );
    assert_eq!(
        extremes(&models::two_types("1/2"), "u | u-x u-y | x:b y:b"),
        ["x y", "x y"]
    );
}

#[test]
fn an_open_comparison_is_an_error_only_where_it_matters() {
    let text = "parameters = ['n', 'm']\n[vertex.a]\nsize = 'n'\n[vertex.b]\nsize = 'm'\n[edge.e]\nends = ['a', 'b']";
    let family =
        shapeproof::family::Family::parse("model.toml", text, &Default::default()).unwrap();
    let (model, weights) = (family.model(), Weights::new(family.model(), &NoAssumptions));
    assert!(matches!(
        shape(model, "u | u-x | x:b").leftmost(&weights),
        Err(NumberError::Open(_))
    ));
    assert!(shape(model, "u | u-x | x:b u").leftmost(&weights).is_ok());
}

#[test]
fn composition_matches_positions_and_keeps_repeated_edges() {
    let model = models::graphs();
    let compose = |a, b| shape(&model, a).compose(&shape(&model, b));
    let composed = compose("u | u-a a-b | a b", "x y | x-y y-v | v").unwrap();
    assert!(composed.is_isomorphic(&shape(&model, "u | u-a a-b a-b b-v | v")));
    assert!(
        compose("| | a^2 b", "y x^2 | x-v | v")
            .unwrap()
            .is_isomorphic(&shape(&model, "| a-v b | v"))
    );
    assert_eq!(compose("| | a", "a b | |"), Err(ShapeError::NotComposable));
    assert_eq!(compose("| | a^2", "a | |"), Err(ShapeError::NotComposable));
    let large = Shape::new(&[0; 65], [], [], []).unwrap();
    assert_eq!(large.compose(&large), Err(ShapeError::TooManyVertices));
}

#[test]
fn an_index_has_one_symmetric_group_for_each_tuple() {
    let side = Side::parse("a b x:b c y:b d^2 e^2", &models::two_types("1")).unwrap();
    assert_eq!(side.automorphisms(), (6u32 * 2 * 2).into());
    assert!(Shape::identity(&side).unwrap().is_trivial());
}
