//! The faces of a region against every extreme ray of the counting cone.

use super::*;
use crate::cone::Cone;
use itertools::Itertools;
use shapeproof::kernel::conditions::Requirement;
use shapeproof::kernel::counting::Claim;
use shapeproof::number::{Constraint, Polynomial, Rational, Relation};
use shapeproof::search::arithmetic;
use shapeproof::search::conditions::{Face, faces};

/// That the exponent is negative, for each ray of positive size. The sizes' exponents are numbers.
fn ray_constraints(claim: &Claim) -> Vec<Constraint> {
    let symbol = |count| claim.counts.iter().find(|own| own.1 == count).unwrap().0;
    let symbols = claim
        .costs
        .iter()
        .map(|cost| symbol(cost.count))
        .collect_vec();
    let row = |polynomial: &Polynomial| {
        let coefficients = symbols
            .iter()
            .map(|symbol| polynomial.split(*symbol).0.as_rational().unwrap());
        coefficients.collect_vec()
    };
    let facts = claim.facts.iter().map(|fact| &fact.constraint);
    let (equations, bounds): (Vec<_>, Vec<_>) =
        facts.partition(|fact| fact.relation == Relation::Zero);
    let equations = equations
        .iter()
        .map(|fact| row(&fact.polynomial))
        .collect_vec();
    let signs = (0..symbols.len()).map(|i| {
        (0..symbols.len())
            .map(|j| Rational::from(usize::from(i == j)))
            .collect()
    });
    let bounds = signs
        .chain(bounds.iter().map(|fact| row(&fact.polynomial)))
        .collect_vec();
    let cone = Cone::new(symbols.len(), &bounds, &equations);
    assert!(cone.lines.is_empty());
    let along = |ray: &Vec<Rational>| {
        let terms = || {
            claim
                .costs
                .iter()
                .zip(ray)
                .filter(|(_, times)| times.is_positive())
        };
        let exponent: Polynomial = terms()
            .map(|(cost, times)| cost.exponent.scaled(times))
            .sum();
        terms()
            .any(|(cost, _)| cost.strict)
            .then(|| Constraint::positive(-exponent.normalised()))
    };
    cone.rays.iter().filter_map(along).unique().collect()
}

#[test]
fn the_faces_say_what_all_rays_say() {
    let even = "all(v in vertices: even(deg(v) + power(v)))";
    let families = [
        graphs(SAFE, DENSER, "multilinear", "rademacher"),
        graphs(
            SAFE,
            &format!("{DENSER} * {even} / k^count(edges)"),
            "powers",
            "gaussian",
        ),
        built_in("tensor-pca"),
        family(
            &built_in_family("bipartite-denser-subgraph")
                .unwrap()
                .replace("size = \"m\"", "size = \"n^(1/2)\"")
                .replace("assume = [", "assume = [\"m = n^(1/2)\", "),
        ),
    ];
    for family in families {
        let (conditions, relaxed) = ([Requirement::Middle, Requirement::Gamma], family.relaxed());
        let (_, listed) = faces(
            &relaxed,
            &conditions.map(Goal::from),
            true,
            &regime(&relaxed),
        )
        .unwrap();
        let listed = listed.iter().map(Face::constraint).collect_vec();
        let proofs = conditions.map(|condition| prove(&family, condition).unwrap());
        let claims = proofs.iter().flat_map(|proved| &proved.cases()[0].1.claims);
        let rays = claims
            .flat_map(|(claim, _)| ray_constraints(claim))
            .collect_vec();
        assert!(rays.len() > listed.len());
        for (goals, facts) in [(&listed, &rays), (&rays, &listed)] {
            for goal in goals {
                let text = family.symbols().constraint_formula(goal);
                assert!(
                    arithmetic::prove(goal, facts).is_some(),
                    "{}: {text}",
                    family.title()
                );
            }
        }
    }
}
