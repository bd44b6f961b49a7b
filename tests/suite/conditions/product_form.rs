//! The rewriting into product form, against the formula's own value on small shapes.

use super::*;
use shapeproof::family::product::{Census, Obstacle, ProductForm};
use shapeproof::kernel::counting::facts;
use shapeproof::language::{Binding, Class, Evaluator, Text};
use shapeproof::number::{NoAssumptions, Order, Value};
use shapeproof::shape::{self, Enumeration, Query, Shape, Side, Weights};

fn form(family: &Family) -> Result<ProductForm, Obstacle> {
    ProductForm::of(family.scope(), family.lambda().unwrap(), &regime(family))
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

fn value_of(form: &ProductForm, shape: &Shape) -> Value {
    let vertices = shape.vertices().iter().map(|v| {
        let measure = &form.measures[shape.type_of(v)];
        let indices = i64::from(shape.u().contains(v)) + i64::from(shape.v().contains(v));
        let scaling = measure.per_index.powi(indices).unwrap()
            * measure
                .per_power
                .powi(shape.power(v) as i64 - indices)
                .unwrap();
        measure
            .moment((shape.degree(v) + shape.power(v)) as u32)
            .unwrap()
            * scaling
    });
    let edges = shape.edges().iter().map(|edge| {
        let (factor, place) = (&form.edges[edge.kind()], edge.label() as usize - 1);
        factor.first.get(place).cloned().unwrap_or_else(|| {
            let steps = (place - factor.first.len()) as i64;
            factor
                .later
                .iter()
                .map(|later| &later.first * later.ratio.powi(steps).unwrap())
                .sum()
        })
    });
    vertices.chain(edges).product::<Value>() * &form.constant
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
                value_of(&form, &shape),
                family.coefficient(&shape, &order).unwrap(),
                "{place}"
            );
        }
    }
}

#[test]
fn each_obstacle_is_named() {
    let obstacle = |factor: &str| {
        form(&graphs(
            SAFE,
            &format!("{DENSER} * {factor}"),
            "powers",
            "gaussian",
        ))
        .err()
    };
    assert_eq!(
        obstacle("2^components"),
        Some(Obstacle::Unreadable("components".into()))
    );
    assert_eq!(
        obstacle("2^count(U)"),
        Some(Obstacle::NotAMoment("node".into()))
    );
    assert_eq!(
        obstacle("(-2)^count(vertices)"),
        Some(Obstacle::NotALaw("node".into()))
    );
    assert_eq!(
        obstacle("prod(e in edges: even(label(e)) * factorial(label(e)/2))"),
        Some(Obstacle::WildLabel("edge".into()))
    );
    assert_eq!(obstacle("(k - n)"), Some(Obstacle::NotPositive));
    assert_eq!(
        obstacle(
            "prod(e in edges: binomial(2*label(e), label(e)) * label(e)^label(e) / (label(e) + 1))"
        ),
        None
    );
}

#[test]
fn the_census_reads_numbers_as_the_evaluator_does() {
    let family = built_in("sparse-pca");
    let (census, order) = (Census::new(family.scope(), 2), regime(&family));
    let evaluator = Evaluator::new(family.scope(), &order);
    let shapes = small_shapes(&family, shape::Class::Proper, &["0", "a^3", "a b:sample"]);
    for text in [
        "labels * degree - count(edges)",
        "weight(V - U) + count(isolated | sample)",
        "sum(v in U: 2*deg(v) + power(v) + (deg(v) > 1))",
    ] {
        let expr = family.scope().column(&Text::new("a test", text)).unwrap();
        let read = census.read(&expr, &NoAssumptions).unwrap();
        for shape in &shapes {
            let counts = census.take(shape);
            let value =
                read.substitute(|symbol| census.count(symbol).map(|_| counts.get(symbol).into()));
            assert_eq!(
                Value::from(value),
                evaluator.number(&expr, &[Binding::Shape(shape)]).unwrap(),
                "{text}"
            );
        }
    }
}

#[test]
fn the_facts_hold_of_their_own_class_and_only_those_are_given() {
    let family = built_in("sparse-pca");
    let census = Census::new(family.scope(), 2);
    let classes = [
        (Class::Shape, shape::Class::Proper, 6),
        (Class::Proper, shape::Class::Proper, 7),
        (Class::Middle, shape::Class::Middle, 11),
        (Class::Left, shape::Class::Left, 9),
        (Class::Gamma, shape::Class::Gamma, 9),
    ];
    for (class, listed, number) in classes {
        let facts = facts(&family, &census, &class).unwrap();
        assert_eq!(facts.len(), number);
        let inner = regime(&family).point().unwrap().clone();
        for shape in small_shapes(&family, listed, &["0", "1", "2", "a b:sample"]) {
            let (mut point, counts) = (inner.clone(), census.take(&shape));
            census
                .counts()
                .for_each(|(symbol, _)| point.set(symbol, counts.get(symbol)));
            for fact in &facts {
                assert!(
                    point.implies(&fact.constraint),
                    "{}: {}",
                    fact.name,
                    shape.notation(family.model())
                );
            }
        }
    }
}
