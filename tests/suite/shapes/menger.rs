//! Proofs that a separator is minimum.

use super::{any_shape, brute, models, shape};
use crate::support::{seeded, shapeproof};
use proptest::prelude::*;
use serde_json::json;
use shapeproof::analysis::shape::prove_minimum;
use shapeproof::kernel::arithmetic::Signs;
use shapeproof::kernel::separator::{Flow, FlowError, Minimum};
use shapeproof::number::{Polynomial, Symbol};
use shapeproof::search::arithmetic::Regime;

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn every_shape_has_a_proof_of_the_true_minimum((model, shape) in any_shape(9)) {
        let cases = prove_minimum(model, &Regime::new(Vec::new()).unwrap(), &shape).unwrap();
        let single = shape.entries().filter(|copies| copies.len() == 1).flatten().copied();
        let rest = shape.with_edges(single).unwrap();
        prop_assert_eq!(cases.len(), 1);
        prop_assert_eq!(cases[0].1.flow().separator, brute::nearest(model, &rest, rest.u()));
    }
}

#[test]
fn near_misses_are_rejected() {
    // In order of first mention, a b w c d are 0 to 4.
    let shape = shape(&models::graphs(), "a b | a-w b-w w-c w-d | c d");
    let check = |separator: &[usize], paths: &[(&[usize], Polynomial)]| {
        let flow = Flow {
            separator: separator.iter().copied().collect(),
            paths: paths
                .iter()
                .map(|(path, x)| (path.to_vec(), x.clone()))
                .collect(),
        };
        Minimum::check(&shape, &[1.into()], &[], flow, &Signs::default()).err()
    };
    let unit = |path: &'static [usize]| (path, Polynomial::from(1));
    let (upper, lower) = (unit(&[0, 2, 3]), unit(&[1, 2, 4]));
    assert_eq!(check(&[2], std::slice::from_ref(&upper)), None);
    assert_eq!(
        check(&[0], std::slice::from_ref(&upper)),
        Some(FlowError::NotASeparator)
    );
    assert_eq!(
        check(&[2, 7], std::slice::from_ref(&upper)),
        Some(FlowError::NotASeparator)
    );
    assert_eq!(
        check(&[0, 1], std::slice::from_ref(&upper)),
        Some(FlowError::Short)
    );
    assert_eq!(check(&[2], &[]), Some(FlowError::Short));
    let both = [upper.clone(), lower.clone()];
    assert_eq!(check(&[0, 1], &both), Some(FlowError::Overloaded(2)));
    for path in [&[][..], &[1, 4], &[1, 2], &[2, 4], &[1, 200, 4]] {
        let paths = [upper.clone(), unit(path)];
        assert_eq!(check(&[0, 1], &paths), Some(FlowError::NotAPath(1)));
    }
    for amount in [Polynomial::from(-1), Symbol(1).into()] {
        let paths = [upper.clone(), (lower.0, amount)];
        assert_eq!(check(&[2], &paths), Some(FlowError::Negative(1)));
    }
}

#[test]
fn open_weights_have_a_proof_in_each_case() {
    let shape = "a b | s:sample a-s b-s s-x s-y s-z | x y z";
    let run = shapeproof(&[
        "shape",
        shape,
        "--family",
        "sparse-pca",
        "--proof",
        "--format",
        "json",
    ]);
    let json = run.json();
    let cases = json["proof"]["cases"].as_array().unwrap();
    let separators: Vec<_> = cases.iter().map(|case| &case["separator"]).collect();
    assert!(separators.contains(&&json!(["s"])) && separators.contains(&&json!(["a", "b"])));
    assert!(
        cases
            .iter()
            .all(|case| case["paths"][0]["vertices"][1] == "s")
    );
}
