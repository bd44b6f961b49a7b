//! Where HKP's text cannot be followed as printed.

use super::{analysed, edited};
use crate::algebra::explicit::family;
use itertools::Itertools;
use shapeproof::analysis::blocks::Scheme;
use shapeproof::number::{Polynomial, Rational};
use shapeproof::search::arithmetic::Regime;
use shapeproof::shape::Shape;

/// The overview scales the matrix so that λ_2 is ω²/n². It prints ω⁴/n^(7/2) and ω⁵/n.
#[test]
fn the_overview_needs_other_norms_for_the_star_and_the_correction() {
    let family = family(&edited("corrected-degree-4", &[]));
    let (case, order) = (
        &analysed(&family, 2).cases[0],
        Regime::new(family.constraints()).unwrap(),
    );
    let omega = Polynomial::from(family.symbols().find("omega").unwrap());
    let power = |a: i64, b: Rational| omega.scaled(&a.into()) + Polynomial::from(b);
    let scale = power(2, (-2).into()) - &case.plain.eigenvalues[2].as_ref().unwrap().exponent;
    let size = |text| {
        let shape = Shape::parse(text, family.model())
            .unwrap()
            .canonical_unordered()
            .0;
        let term = case.terms.iter().find(|term| *term.shape == shape).unwrap();
        let norm = term
            .norm(Scheme {
                model: family.model(),
                d: 2,
            })
            .unwrap();
        term.coefficient.growth(&order).unwrap().unwrap() + norm + &scale
    };
    assert_eq!(size("a | a-c a-d | c d"), power(4, Rational::new(-5, 2)));
    assert_eq!(size("a b | a-s b-s c-s d-s | c d"), power(5, (-3).into()));
}

/// Take k blocks of one row, with 1 on the diagonal and −c elsewhere. Its least eigenvalue is that
/// of the vector of ones.
#[test]
fn lemma_3_4_needs_one_over_k_minus_one() {
    let form = |k: i64, c: Rational| -> Rational {
        (0..k)
            .cartesian_product(0..k)
            .map(|(i, j)| if i == j { Rational::ONE } else { -&c })
            .sum()
    };
    for k in 2..8 {
        assert_eq!(form(k, Rational::new(2, k)).is_negative(), k >= 3);
        assert!(form(k, Rational::new(1, k - 1)).is_zero());
    }
}
