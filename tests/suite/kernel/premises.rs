//! Premises on the groups, for product forms that the reader of files need not give.

use crate::conditions::{family, regime};
use shapeproof::family::Family;
use shapeproof::kernel::conditions::{Rejection, Requirement, statement};
use shapeproof::kernel::counting::{Counts, Fact, Piece};
use shapeproof::kernel::form::ProductForm;
use shapeproof::kernel::{Coefficient, Subject};
use shapeproof::number::{Constraint, Order, Point, Polynomial, Rational, Symbols, Value};
use shapeproof::shape::{Model, Shape};
use std::sync::Arc;

/// A family with another product form.
struct Altered<'a>(&'a Family, ProductForm);

impl Subject for Altered<'_> {
    fn model(&self) -> &Model {
        self.0.model()
    }

    fn symbols(&self) -> &Symbols {
        self.0.symbols()
    }

    fn constraints(&self) -> Vec<Constraint> {
        self.0.constraints()
    }

    fn admits(&self, point: &Point) -> bool {
        self.0.admits(point)
    }

    fn product_form(&self, _: Coefficient, _: &dyn Order) -> Result<ProductForm, Rejection> {
        Ok(self.1.clone())
    }

    fn facts(&self, piece: Piece, counts: &Counts) -> Vec<Arc<Fact>> {
        Subject::facts(self.0, piece, counts)
    }

    fn lambda_at(&self, shape: &Shape, point: &Point) -> Result<Value, String> {
        Subject::lambda_at(self.0, shape, point)
    }

    fn read_shape(&self, text: &str) -> Option<Shape> {
        Subject::read_shape(self.0, text)
    }

    fn read_number(&self, text: &str, point: &Point) -> Option<Value> {
        Subject::read_number(self.0, text, point)
    }
}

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
    let rejection = statement(&Altered(&family, form), goal, &order).err();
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
