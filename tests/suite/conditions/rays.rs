//! The faces of a region against every extreme ray of the counting cone.

use super::*;
use itertools::Itertools;
use shapeproof::kernel::conditions::{Counting, Piece, Transfer, unbiased_form};
use shapeproof::linear::Cone;
use shapeproof::number::{Constraint, Polynomial, Rational, Relation};
use shapeproof::search::arithmetic::prove;
use shapeproof::search::conditions::{Face, faces};

/// That the exponent is negative, for each ray of positive size. The sizes' exponents are numbers.
fn ray_constraints(family: &Family, counting: &Counting, transfer: &Transfer) -> Vec<Constraint> {
    let counts = counting.costs(transfer);
    let row = |polynomial: &Polynomial| {
        let coefficients = counts
            .iter()
            .map(|(symbol, ..)| polynomial.split(*symbol).0.as_rational().unwrap());
        coefficients.collect_vec()
    };
    let facts = counting.facts.iter().map(|fact| &fact.constraint);
    let (equations, bounds): (Vec<_>, Vec<_>) =
        facts.partition(|fact| fact.relation == Relation::Zero);
    let equations = equations
        .iter()
        .map(|fact| row(&fact.polynomial))
        .collect_vec();
    let signs = counts.iter().map(|(symbol, ..)| row(&(*symbol).into()));
    let bounds = signs
        .chain(bounds.iter().map(|fact| row(&fact.polynomial)))
        .collect_vec();
    let (cone, size) = (
        Cone::new(counts.len(), &bounds, &equations),
        row(&counting.size()),
    );
    assert!(cone.lines.is_empty(), "{}", family.title());
    let growing = cone.rays.iter().filter(|ray| {
        ray.iter()
            .zip(&size)
            .map(|(a, b)| a * b)
            .sum::<Rational>()
            .is_positive()
    });
    let exponent = |ray: &Vec<Rational>| {
        let terms = counts
            .iter()
            .zip(ray)
            .map(|((.., costs), times)| costs.iter().exactly_one().unwrap().scaled(times));
        Constraint::positive(-terms.sum::<Polynomial>().normalised())
    };
    growing.map(exponent).unique().collect()
}

#[test]
fn the_faces_say_what_all_rays_say() {
    let even = "all(v in vertices: even(deg(v) + power(v)))";
    let families = [
        graphs("", DENSER, "multilinear", "rademacher"),
        graphs(
            "",
            &format!("{DENSER} * {even} / k^count(edges)"),
            "powers",
            "gaussian",
        ),
        built_in("tensor-pca").relaxed(),
        edited(
            "bipartite-denser-subgraph",
            "size = \"m\"",
            "size = \"n^2\"",
        )
        .relaxed(),
    ];
    for family in families {
        let (model, order) = (family.model(), regime(&family));
        let form = unbiased_form(&family, &order).unwrap();
        let transfer = Transfer::new(model, &form, &order).unwrap();
        let listed = faces(model, &form, &transfer)
            .unwrap()
            .iter()
            .map(Face::constraint)
            .collect_vec();
        let of_piece = |piece| {
            ray_constraints(
                &family,
                &Counting::new(&family, piece, form.label_cap).unwrap(),
                &transfer,
            )
        };
        let rays = [Piece::Middle, Piece::Gamma].map(of_piece).concat();
        assert!(rays.len() > listed.len());
        for (goals, facts) in [(&listed, &rays), (&rays, &listed)] {
            for goal in goals {
                assert!(
                    prove(goal, facts).is_some(),
                    "{}: {}",
                    family.title(),
                    family.symbols().constraint_formula(goal)
                );
            }
        }
    }
}
