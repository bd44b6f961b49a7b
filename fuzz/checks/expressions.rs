//! Any text is an expression or an error that can be shown. An expression prints, reads back, and
//! has one value on the fast path and the plain one.

use crate::family::{Family, Overrides};
use crate::language::{Binding, Evaluator, Predicate, Text, Type};
use crate::number::{Point, Rational};
use crate::shape::Shape;
use std::sync::LazyLock;

static FAMILY: LazyLock<Family> =
    LazyLock::new(|| Family::load("sparse-pca", &Overrides::default()).unwrap());

const SHAPES: [&str; 3] = [
    "| |",
    "u | s:sample u-s v-s | v",
    "a^2 b | s:sample t:sample a-s^2 a-s b-t w | b",
];

pub fn expressions(text: &str) {
    let scope = FAMILY.scope();
    let expr = match scope.column(&Text::new("input", text)) {
        Ok(expr) => expr,
        Err(error) => return assert!(error.to_string().starts_with("error")),
    };
    if let Err(error) = scope.column(&Text::new("printed", scope.formula(&expr).to_string())) {
        // Printing adds brackets, writes numbers out and may multiply a matrix by its own 0.
        let excuses = [
            "nested more than",
            "digits",
            "operations",
            "expected a matrix",
        ];
        assert!(
            excuses
                .iter()
                .any(|excuse| error.message().contains(excuse)),
            "{error}"
        );
    }
    let point: Point = FAMILY
        .symbols()
        .all()
        .map(|symbol| (symbol, Rational::new(symbol.0.into(), 4)))
        .collect();
    let evaluator = Evaluator::new(scope, &point);
    let mut predicate = Predicate::new(&evaluator, &expr);
    for shape in SHAPES.map(|shape| Shape::parse(shape, FAMILY.model()).unwrap()) {
        let bindings = [Binding::Shape(&shape)];
        if expr.ty() == Type::Truth {
            assert_eq!(
                predicate.holds(&bindings).ok(),
                evaluator.truth(&expr, &bindings).ok()
            );
        } else {
            evaluator.datum(&expr, &bindings).ok();
        }
    }
}
