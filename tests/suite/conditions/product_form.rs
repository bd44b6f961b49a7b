//! The rewriting into product form, against the formula's own value on small shapes.

use super::*;
use shapeproof::kernel::form::ProductForm;
use shapeproof::kernel::{Coefficient, Subject};
use shapeproof::language::Text;
use shapeproof::shape::{self, Enumeration, Query, Shape, Side, Weights};

fn form(family: &Family) -> Result<ProductForm, Rejection> {
    family.product_form(Coefficient::Moments, &regime(family))
}

fn small_shapes(family: &Family, class: shape::Class, sides: &[&str]) -> Vec<Shape> {
    let (model, regime) = (family.model(), regime(family));
    let weights = Weights::new(model, regime.point().unwrap());
    let side = |text: &str| -> Side { family.scope().side(&Text::new("a side", text)).unwrap() };
    let queries = itertools::iproduct!(sides, sides, 0..=4).map(|(left, right, vertices)| Query {
        left: side(left),
        right: side(right),
        vertices,
        class,
        max_labels: Some(3),
        ..Query::default()
    });
    queries
        .flat_map(|query| Enumeration::new(model, &weights, &query).unwrap().shapes())
        .collect()
}

#[test]
fn the_product_form_has_the_value_of_the_formula() {
    let j = "(deg(v) + power(v))";
    let formulas = [
        "3 * k^count(U | V) * k^count(interior) / n^count(vertices) * q^count(edges)".to_owned(),
        "sqrt(q^(labels + count(edges))) * (k/n)^weight(vertices) * (-2)^degree * 5^(count(U) + count(V))".to_owned(),
        format!("prod(v in vertices: (k/n) * (q^{j} + 2*(-k)^{j} + even({j}) * double_factorial({j} - 1) / k^({j}/2)))"),
        format!("prod(v in vertices: even({j}) * factorial({j}) / (2^({j}/2) * factorial({j}/2))) * (1 - k/n)^labels"),
        format!("(not any(v in vertices: odd({j}))) * prod(e in edges: (label(e) == 2 or label(e) > 3) * q^(2*label(e) - 1) + (label(e) < 2))"),
        "is_proper * (labels == count(edges)) * q^sum(v in vertices: deg(v) + 1)".to_owned(),
        "prod(e in edges: q^min(label(e), 2) * (k^label(e) + odd(label(e))) * 2^ends(e, node))".to_owned(),
        "prod(e in edges: hermite(label(e) + 2, 3) + (-1)^label(e) * factorial(label(e)))".to_owned(),
    ];
    let mut families: Vec<_> = formulas
        .iter()
        .map(|lambda| graphs(SAFE, lambda, "powers", "gaussian"))
        .collect();
    families.extend(["sparse-pca", "sparse-wigner"].map(built_in));
    for family in families {
        let form = form(&family).unwrap_or_else(|e| panic!("{e} in {}", family.source().text()));
        let (order, shapes) = (
            regime(&family),
            small_shapes(&family, shape::Class::Proper, &["0", "1", "a^2 b"]),
        );
        assert!(shapes.len() > 100);
        for shape in shapes {
            let place = format!(
                "{} in {}",
                shape.notation(family.model()),
                family.source().text()
            );
            assert_eq!(
                form.coefficient(family.model(), &shape).unwrap(),
                family.coefficient(&shape, &order).unwrap(),
                "{place}"
            );
        }
    }
}

#[test]
fn each_obstacle_is_named() {
    let obstacle = |factor: &str| {
        let family = graphs(SAFE, &format!("{DENSER} * {factor}"), "powers", "gaussian");
        form(&family).err().map(|rejection| rejection.to_string())
    };
    for (factor, reason) in [
        ("2^(components^2)", "components"),
        ("2^count(U)", "`node`"),
        ("(-2)^count(vertices)", "`node`"),
        ("prod(e in edges: 2^(label(e)^2))", "geometric"),
        ("(k - n)", "positive"),
    ] {
        assert!(
            obstacle(factor).is_some_and(|own| own.contains(reason)),
            "{factor}: {:?}",
            obstacle(factor)
        );
    }
    let tame =
        "prod(e in edges: binomial(2*label(e), label(e)) * label(e)^label(e) / (label(e) + 1))";
    assert_eq!(obstacle(tame), None);
}
