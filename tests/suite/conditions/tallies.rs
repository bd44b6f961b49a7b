//! The kernel's counting argument, on proofs that are nearly right.

use super::*;
use serde_json::{Value as Json, json};
use shapeproof::kernel::conditions::{self, Requirement, Transfer};
use shapeproof::kernel::counting::{Class, Count, CountingError, Part, Piece, Role, Sort};
use shapeproof::kernel::{Coefficient, Subject};
use shapeproof::number::Rational;

/// Vertices cost n^(1/4) inside, and an edge `signal`.
fn with_signal(signal: &str) -> Family {
    let lambda = format!("n^(-count(vertices)/4) * ({signal})^labels");
    graphs("", &lambda, "multilinear", "rademacher")
}

#[test]
fn a_proof_fails_on_the_face_that_it_stays_clear_of() {
    for condition in [
        Requirement::Middle,
        Requirement::Gamma,
        Requirement::Truncation,
    ] {
        let proved = prove(&with_signal("n^(-2/3)"), condition).unwrap();
        let check = |signal| conditions::check(&with_signal(signal), proved.proof()).err();
        assert_eq!(check("n^(-2/3)"), None);
        assert!(check("1").is_some(), "{condition}");
    }
    let proved = prove(&with_signal("n^(-2/3)"), Requirement::Middle).unwrap();
    assert!(conditions::check(&with_signal("n^(-1/2)"), proved.proof()).is_err());
}

#[test]
fn only_known_facts_are_added_and_every_obligation_is_met() {
    let family = with_signal("1/n");
    let good = serde_json::to_value(prove(&family, Requirement::Middle).unwrap().proof()).unwrap();
    let rejection = |change: &dyn Fn(&mut Json)| {
        let mut bad = good.clone();
        change(&mut bad);
        conditions::check(&family, &serde_json::from_value(bad).unwrap()).err()
    };
    let tally = |key: &str| {
        let mut all = Vec::new();
        super::certificates::places(&good, "", &mut all);
        all.into_iter()
            .find(|place| place.contains("tallies") && place.ends_with(key))
            .unwrap()
    };
    let with =
        |key, value: Json| rejection(&|bad| *bad.pointer_mut(&tally(key)).unwrap() = value.clone());
    assert_eq!(
        with("/steps", json!([])),
        Some(CountingError::Unfinished.into())
    );
    assert_eq!(
        with("/fact", json!("Wishes")),
        Some(CountingError::UnknownFact("Wishes".into()).into())
    );
    assert_eq!(with("/tallies", json!([])), Some(Rejection::Incomplete));
    let of_gammas = "In a left shape the edges of U outweigh V";
    assert_eq!(
        with("/fact", json!(of_gammas)),
        Some(CountingError::UnknownFact(of_gammas.into()).into())
    );
}

#[test]
fn truncation_needs_rows_that_are_not_zero() {
    let singular = |lambda: &str, assume: &str| {
        let family = family(&format!(
            "parameters = ['n']\nconstants = ['c']\nassume = ['{assume}']\ncoefficient = '{lambda} / n^(9*count(vertices) + labels)'"
        ));
        prove(&family, Requirement::Truncation).err()
    };
    assert_eq!(singular("c^count(vertices)", "c > 0"), None);
    for lambda in [
        "c^count(vertices)",
        "c^(count(U) + count(V))",
        "c^(degree - count(U) - count(V))",
        "prod(v in vertices: c^(deg(v) + power(v)))",
    ] {
        assert!(singular(lambda, "c = 0").is_some(), "{lambda}");
    }
}

pub fn transfer(family: &Family) -> Transfer {
    let order = regime(family);
    let form = family.product_form(Coefficient::Moments, &order).unwrap();
    Transfer::new(family.model(), &form, true, &order).unwrap()
}

#[test]
fn costs_follow_the_transfer_bound() {
    // Density n^(-1/2), scale n^(-1/8), size n.
    let family = family(
        "parameters = ['n']\n[vertex.v]\nsize = 'n'\nprior = { density = '1/(sqrt(n) + 1)', scale = 'n^(-1/8)', law = 'one' }\n\
         [edge.e]\nends = ['v', 'v']\ninput = 'gaussian'\nsignal = '1/n'",
    );
    let transfer = transfer(&family);
    let cost = |count| {
        transfer
            .costs(Piece::Gamma, Part::Whole, count)
            .into_iter()
            .filter_map(|cost| cost.as_rational())
            .max()
    };
    let class = |sort, amount| Class {
        sort,
        amount,
        open: amount == 2,
    };
    let eighths = [
        (Role::Interior, 1, -1),
        (Role::Interior, 2, -2),
        (Role::Left, 0, -2),
        (Role::Left, 2, -4),
        (Role::Right, 1, 1),
        (Role::Shared, 2, -2),
    ];
    for (role, degree, expected) in eighths {
        assert_eq!(
            cost(Count::Members(class(Sort::Vertex(0, role), degree))),
            Some(Rational::new(expected, 8)),
            "{role:?} {degree}"
        );
    }
    assert_eq!(
        cost(Count::Excess(class(Sort::Vertex(0, Role::Shared), 2))),
        Some(Rational::new(-1, 8))
    );
    assert_eq!(
        cost(Count::Members(class(Sort::Edge(0), 2))),
        Some((-2).into())
    );
    assert_eq!(
        cost(Count::Excess(class(Sort::Edge(0), 2))),
        Some((-1).into())
    );
}
