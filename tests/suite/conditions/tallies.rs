//! The kernel's counting argument, on multipliers that are nearly right.

use super::*;
use shapeproof::family::product::{Class, Count, Role, Sort};
use shapeproof::kernel::conditions::{
    Multiple, Multipliers, Piece, Rejection, Requirement, Transfer, argue, unbiased_form,
};
use shapeproof::number::{Polynomial, Rational, Symbol};

const ENDS: &str = "A vertex with an edge is an end";
const BALANCE: &str = "The sides of a middle shape weigh the same";

fn multiple(fact: &str, of_type: bool, times: &[Polynomial]) -> Multiple {
    Multiple {
        fact: fact.into(),
        vertex_type: of_type.then(|| "node".into()),
        times_largest_of: times.to_vec(),
    }
}

fn number(above: i64, below: i64) -> Polynomial {
    Rational::new(above, below).into()
}

/// Vertices cost n^(1/4) inside, and an edge `signal`.
fn argued(
    signal: &str,
    condition: Requirement,
    exponent: Vec<Multiple>,
    size: Vec<Multiple>,
) -> Option<Rejection> {
    let family = graphs(
        "",
        &format!("n^(-count(vertices)/4) * ({signal})^labels"),
        "multilinear",
        "rademacher",
    );
    argue(&family, condition, &regime(&family), |_, _| {
        Ok(Multipliers { exponent, size })
    })
    .err()
}

#[test]
fn multipliers_must_pay_for_every_count() {
    let right = |price: &[Polynomial]| {
        vec![
            multiple(BALANCE, false, &[number(-1, 4)]),
            multiple(ENDS, true, price),
        ]
    };
    let size = || vec![multiple(ENDS, true, &[1.into()])];
    let unpaid = |signal, exponent, size| {
        matches!(
            argued(signal, Requirement::Middle, exponent, size),
            Some(Rejection::Unpaid(_))
        )
    };
    assert_eq!(
        argued("1/n", Requirement::Middle, right(&[number(1, 4)]), size()),
        None
    );
    assert_eq!(
        argued(
            "1/n",
            Requirement::Middle,
            right(&[0.into(), number(1, 4)]),
            size()
        ),
        None
    );
    assert!(
        unpaid("1/n", right(&[number(1, 5)]), size()),
        "too little for the vertices"
    );
    assert!(
        unpaid("1/n", right(&[number(1, 4), number(1, 2)]), size()),
        "the larger is too much for the edges"
    );
    assert!(
        unpaid("n^(-1/2)", right(&[number(1, 4)]), size()),
        "on the face"
    );
    assert!(
        unpaid("1/n", right(&[number(1, 4)]), vec![]),
        "vertices that only break even must be bounded by edges"
    );
    assert_eq!(
        argued("1/n", Requirement::Middle, right(&[number(1, 3)]), vec![]),
        None
    );
}

#[test]
fn only_known_facts_with_allowed_multipliers_are_added() {
    let alone = |condition, multiple| argued("1/n", condition, vec![multiple], vec![]);
    let bad = |fact: &str| Some(Rejection::BadMultiplier(fact.into()));
    assert_eq!(
        alone(Requirement::Middle, multiple(ENDS, true, &[number(-1, 4)])),
        bad(ENDS)
    );
    assert_eq!(
        alone(Requirement::Middle, multiple(ENDS, true, &[])),
        bad(ENDS)
    );
    assert_eq!(
        alone(
            Requirement::Middle,
            multiple(BALANCE, false, &[Symbol(3).into()])
        ),
        bad(BALANCE)
    );
    assert_eq!(
        alone(Requirement::Gamma, multiple(BALANCE, false, &[1.into()])),
        Some(Rejection::UnknownFact(BALANCE.into()))
    );
    assert_eq!(
        alone(Requirement::Middle, multiple(ENDS, false, &[1.into()])),
        Some(Rejection::UnknownFact(ENDS.into()))
    );
    let family = built_in("sparse-pca");
    let exponent = vec![multiple(BALANCE, false, &[0.into(), 1.into()])];
    let argument = argue(&family, Requirement::Middle, &regime(&family), |_, _| {
        Ok(Multipliers {
            exponent,
            size: vec![],
        })
    });
    assert_eq!(
        argument.err(),
        bad(BALANCE),
        "a maximum cannot multiply coefficients of unknown sign"
    );
}

#[test]
fn truncation_needs_rows_that_are_not_zero() {
    let singular = |lambda: &str, assume: &str| {
        let family = family(&format!(
            "parameters = ['n']\nconstants = ['c']\nassume = ['{assume}']\ncoefficient = '{lambda} / n^(9*count(vertices) + labels)'"
        ));
        argue(
            &family,
            Requirement::Truncation,
            &regime(&family),
            |_, _| Ok(Multipliers::default()),
        )
        .err()
    };
    assert_eq!(singular("c^count(vertices)", "c > 0"), None);
    for lambda in [
        "c^count(vertices)",
        "c^(count(U) + count(V))",
        "c^(degree - count(U) - count(V))",
        "prod(v in vertices: c^(deg(v) + power(v)))",
    ] {
        assert_eq!(
            singular(lambda, "c = 0"),
            Some(Rejection::SingularRows("node".into())),
            "{lambda}"
        );
    }
}

#[test]
fn costs_follow_the_transfer_bound() {
    // Density n^(-1/2), scale n^(-1/8), size n.
    let family = family(
        "parameters = ['n']\n[vertex.v]\nsize = 'n'\nprior = { density = '1/(sqrt(n) + 1)', scale = 'n^(-1/8)', law = 'one' }\n\
         [edge.e]\nends = ['v', 'v']\ninput = 'gaussian'\nsignal = '1/n'",
    );
    let order = regime(&family);
    let transfer = Transfer::new(
        family.model(),
        &unbiased_form(&family, &order).unwrap(),
        &order,
    )
    .unwrap();
    let cost = |count| {
        transfer
            .costs(Piece::Gamma, count)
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
    assert_eq!(
        cost(Count::Powers(class(Sort::Vertex(0, Role::Left), 2))),
        None
    );
}
