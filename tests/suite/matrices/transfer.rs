//! The transfer bound, which gives PR Lemmas 4.9, 4.11, 5.12, 5.14, 6.15 and 6.17:
//! [[S·H_U, H_τ], [H_τᵀ, S·H_U]] ⪰ 0 and H^γ ⪯ S²·H_U, up to the |Aut| factors.

use super::{built_in, point, shape};
use itertools::Itertools;
use shapeproof::family::Coefficients;
use shapeproof::family::Family;
use shapeproof::kernel::matrix::Condition;
use shapeproof::language::{Binding, Evaluator, Text};
use shapeproof::linear::Fuel;
use shapeproof::linear::negative_vector;
use shapeproof::number::{Point, Rational, Value};
use shapeproof::search::matrix::{Catalogue, Reach};
use shapeproof::shape::{Class, Enumeration, Query, Shape, Side};

type Matrix = Vec<Vec<Value>>;

struct Setting {
    family: Family,
    point: Point,
    /// S, as an expression in the shape.
    factor: &'static str,
    reach: Reach,
}

fn denser_subgraph() -> Setting {
    let family = built_in("denser-subgraph");
    Setting {
        point: point(&family, &[("k", "1/3"), ("eps", "1/6"), ("C_p", "1")]),
        factor: "(k/n)^(count(vertices) - (count(U) + count(V))/2) * (2*p - 1)^count(edges)",
        reach: Reach {
            vertices: 3,
            separator: 2,
            labels: 3,
            powers: 0,
        },
        family,
    }
}

fn tensor_pca() -> Setting {
    let family = built_in("tensor-pca");
    Setting {
        point: point(
            &family,
            &[("lambda", "1/2"), ("Delta", "-1/5"), ("eps", "1/10")],
        ),
        factor: "all(v in interior: even(deg(v))) * Delta^(count(vertices) - (count(U) + count(V))/2) \
            * (lambda / (Delta*n)^(r/2))^labels",
        reach: Reach {
            vertices: 3,
            separator: 2,
            labels: 1,
            powers: 2,
        },
        family,
    }
}

/// A Gaussian sample has no largest value. Quadrature on m points has none above 2√m, and the
/// degrees here need no more than 9 points.
fn sparse_pca() -> Setting {
    let family = built_in("sparse-pca");
    Setting {
        point: point(
            &family,
            &[
                ("m", "1/3"),
                ("k", "1/2"),
                ("lambda", "1/7"),
                ("Delta", "-1/5"),
                ("eps", "1/10"),
                ("A", "1/10"),
            ],
        ),
        factor: "all(v in interior: even(deg(v))) * sqrt(lambda/k)^labels \
            * prod(v in dimension: (k/d)^(1 - power(v)/2)) * prod(v in sample: Delta^(1 - power(v)/2)) \
            * prod(v in sample & interior: double_factorial(deg(v) - 1)) \
            * prod(v in sample & ((U | V) - (U & V)): sqrt(double_factorial(2*deg(v) - 1))) \
            * prod(v in sample & U & V: 6^deg(v))",
        reach: Reach {
            vertices: 3,
            separator: 2,
            labels: 2,
            powers: 1,
        },
        family,
    }
}

impl Setting {
    fn coefficients(&self) -> Coefficients<'_> {
        Coefficients {
            evaluator: Evaluator::new(self.family.scope(), &self.point),
            lambda: self.family.lambda().unwrap(),
        }
    }

    fn sides(&self) -> Vec<Side> {
        let types = |size| (0..self.family.model().types.len()).combinations_with_replacement(size);
        (0..=self.reach.separator)
            .flat_map(types)
            .map(|types| Side::new(types.into_iter().map(|t| (t, 1))))
            .collect()
    }

    fn shapes(&self, class: Class, left: &Side, right: &Side) -> Vec<Shape> {
        let coefficients = self.coefficients();
        let on = |vertices| {
            let query = Query {
                left: left.clone(),
                right: right.clone(),
                vertices,
                class,
                max_labels: Some(self.reach.labels),
                max_copies: None,
            };
            Enumeration::new(
                self.family.model(),
                coefficients.evaluator.weights(),
                &query,
            )
            .unwrap()
            .shapes()
        };
        let all = (left.len().max(right.len())..=self.reach.vertices).flat_map(on);
        all.filter(|shape| !shape.is_trivial())
            .map(|shape| shape.canonical_unordered().0)
            .unique()
            .collect()
    }

    /// The matrix of λ itself, without the |Aut| factors.
    fn matrix(&self, condition: &Condition, rows: &[Shape]) -> Matrix {
        let divisor = Value::from(condition.divisor(&rows[0].right().side()));
        let matrix = self.coefficients().matrix(condition, rows).unwrap();
        matrix
            .iter()
            .map(|row| row.iter().map(|entry| entry * &divisor).collect())
            .collect()
    }

    /// A few rows of each kind that H_U tells apart.
    fn rows(&self, separator: &Side) -> Vec<Shape> {
        let (model, coefficients) = (self.family.model(), self.coefficients());
        let weights = coefficients.evaluator.weights();
        let catalogue = Catalogue::new(model, weights, self.reach, Fuel::new(u64::MAX));
        let all = catalogue.rows(separator).unwrap();
        let profile = |row: &Shape| {
            row.right()
                .vertices()
                .map(|v| row.degree(v) + row.power(v))
                .collect_vec()
        };
        all.into_iter()
            .unique_by(|row| (profile(row), row.vertex_count() - row.right().len() > 1))
            .take(14)
            .collect()
    }

    /// Whether the bound holds with S multiplied by `scale`.
    fn holds(&self, condition: &Condition, rows: &[Shape], gram: &Matrix, scale: Rational) -> bool {
        let factor = self
            .family
            .scope()
            .column(&Text::new("S", self.factor))
            .unwrap();
        let shape = [Binding::Shape(condition.shape().unwrap())];
        let s = self
            .coefficients()
            .evaluator
            .number(&factor, &shape)
            .unwrap()
            * Value::from(scale);
        let (other, size) = (self.matrix(condition, rows), rows.len());
        let entry = |i: usize, j: usize| match (condition, i < size, j < size) {
            (Condition::Gamma(_), ..) => &s * &s * &gram[i][j] - &other[i][j],
            (_, true, false) => other[i][j - size].clone(),
            (_, false, true) => other[j][i - size].clone(),
            _ => &s * &gram[i % size][j % size],
        };
        let size = if condition.number() == 2 {
            2 * size
        } else {
            size
        };
        let matrix: Matrix = (0..size)
            .map(|i| (0..size).map(|j| entry(i, j)).collect())
            .collect();
        negative_vector(&matrix).unwrap().is_none()
    }

    /// Checks every small τ and γ, and returns how many there were.
    fn check_all(&self) -> usize {
        let mut count = 0;
        for u in self.sides() {
            let rows = self.rows(&u);
            if rows.is_empty() {
                continue;
            }
            let gram = self.matrix(&Condition::Semidefinite, &rows);
            let middles = self
                .shapes(Class::Middle, &u, &u)
                .into_iter()
                .map(Condition::Middle);
            let gammas = self
                .sides()
                .into_iter()
                .flat_map(|v| self.shapes(Class::Left, &u, &v));
            for condition in middles.chain(gammas.map(Condition::Gamma)) {
                let name = condition.with(|shape| shape.notation(self.family.model()));
                assert!(
                    self.holds(&condition, &rows, &gram, Rational::ONE),
                    "{name:?}"
                );
                count += 1;
            }
        }
        count
    }

    fn assert_attained(&self, conditions: &[Condition<&str>]) {
        for text in conditions {
            let condition = text.with(|text| shape(&self.family, text));
            let rows = self.rows(&condition.shape().unwrap().left().side());
            let gram = self.matrix(&Condition::Semidefinite, &rows);
            assert!(
                self.holds(&condition, &rows, &gram, Rational::ONE),
                "{text:?}"
            );
            assert!(
                !self.holds(&condition, &rows, &gram, Rational::new(99, 100)),
                "{text:?}"
            );
        }
    }
}

#[test]
fn lemmas_4_9_and_4_11() {
    let setting = denser_subgraph();
    assert!(setting.check_all() > 20);
    setting.assert_attained(&[
        Condition::Middle("u | u-w w-v | v"),
        Condition::Middle("a b | a-b | a b"),
        Condition::Gamma("a b | a-v b-v | v"),
    ]);
}

#[test]
fn lemmas_5_12_and_5_14() {
    let setting = tensor_pca();
    assert!(setting.check_all() > 20);
    setting.assert_attained(&[
        Condition::Middle("u | u-v-v | v"),
        Condition::Middle("u | u-w-w | u"),
        Condition::Gamma("a b | a-b-v | v"),
    ]);
}

#[test]
fn lemmas_6_15_and_6_17() {
    let setting = sparse_pca();
    assert!(setting.check_all() > 20);
    setting.assert_attained(&[
        Condition::Middle("u | s:sample u-s^2 | u"),
        Condition::Gamma("u | s:sample u-s | s"),
    ]);
}
