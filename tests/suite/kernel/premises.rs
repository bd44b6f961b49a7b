//! Premises on the groups, for product forms that the reader of files need not give.

use crate::conditions::{family, regime, statements::Misread};
use shapeproof::kernel::conditions::{Rejection, Requirement, statement};
use shapeproof::kernel::form::ProductForm;
use shapeproof::kernel::{Coefficient, Subject};
use shapeproof::number::{Polynomial, Rational, Value};

/// Whether condition 1 holds for a formula with the density 1/n and these groups, which may depend on c.
fn is_gram(assume: &str, rank: i64, groups: impl Fn(Value) -> Value) -> bool {
    let family = family(&format!(
        "parameters = ['n']\nconstants = ['c']\nassume = [{assume}]\ncoefficient = 'n^(-count(vertices))'"
    ));
    let order = regime(&family);
    let form = ProductForm {
        groups: groups(Polynomial::from(family.symbols().find("c").unwrap()).into()),
        rank: rank.into(),
        ..family.product_form(Coefficient::Moments, &order).unwrap()
    };
    let goal = Requirement::Semidefinite.into();
    let rejection = statement(&Misread(&family, &|own| *own = form.clone()), goal, &order).err();
    assert!(
        matches!(rejection, None | Some(Rejection::BadGroups)),
        "{rejection:?}"
    );
    rejection.is_none()
}

fn n_to(power: i64) -> Value {
    Value::power_of_n(power.into())
}

#[test]
fn the_number_of_groups_is_whole_or_large() {
    let half = Value::from(Rational::HALF);
    for (groups, expected) in [
        (2.into(), true),
        ((-2).into(), false),
        (half.clone(), false),
        (n_to(1), true),
        (-n_to(1), false),
        (n_to(-1), false),
        (half + n_to(-1), false),
    ] {
        assert_eq!(
            is_gram("", 1, |_| Value::clone(&groups)),
            expected,
            "{groups:?}"
        );
    }
    let assuming = ["'c = 2'", "'c >= 2'", "'c = -2'"];
    assert_eq!(
        assuming.map(|own| is_gram(own, 1, |c| c)),
        [true, false, false]
    );
}

#[test]
fn with_a_rank_the_masses_of_all_groups_together_do_not_grow() {
    let with = |rank, power| is_gram("", rank, |_| n_to(power));
    assert_eq!([with(2, 1), with(2, 2), with(1, 2)], [true, false, true]);
}
