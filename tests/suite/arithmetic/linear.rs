use super::samples;
use super::{facts, holds};
use crate::cone::{Cone, dot};
use crate::support::{run_program, seeded};
use itertools::Itertools;
use proptest::prelude::*;
use shapeproof::linear::{Column, Inequality, Outcome, Program, inner_point, solution};
use shapeproof::number::{Constraint, Point, Polynomial, Rational, Relation, Symbol};
use shapeproof::search::arithmetic::irredundant;

type Vector = Vec<Rational>;

fn vector(length: usize) -> impl Strategy<Value = Vector> {
    prop::collection::vec(
        prop_oneof![Just(0_i64), -3..=3_i64].prop_map(Rational::from),
        length,
    )
}

pub fn program(rows: usize, columns: usize) -> impl Strategy<Value = Program> {
    let column =
        (vector(rows), -1..=3_i64, prop::bool::weighted(0.1)).prop_map(|(entries, cost, free)| {
            Column::new(entries.into_iter().enumerate(), cost.into(), free)
        });
    (vector(rows), prop::collection::vec(column, 0..columns))
        .prop_map(|(target, columns)| Program { target, columns })
}

/// A x, for an x whose signs are allowed.
fn apply(program: &Program, values: &[Rational]) -> Vector {
    let mut image = vec![Rational::ZERO; program.target.len()];
    for (column, value) in program.columns.iter().zip_eq(values) {
        assert!(column.free || !value.is_negative());
        column
            .entries
            .iter()
            .for_each(|(row, entry)| image[*row] += entry * value);
    }
    image
}

fn assert_dual(program: &Program, duals: &[Rational], cost: impl Fn(&Column) -> Rational) {
    for column in &program.columns {
        let price: Rational = column
            .entries
            .iter()
            .map(|(row, entry)| entry * &duals[*row])
            .sum();
        assert!(if column.free {
            price == cost(column)
        } else {
            price <= cost(column)
        });
    }
}

/// Each outcome carries evidence that settles the program, so checking it needs no second solver.
fn assert_evidence(program: &Program) {
    let costs = program
        .columns
        .iter()
        .map(|column| column.cost.clone())
        .collect_vec();
    match program.solve() {
        Outcome::Optimal {
            minimum,
            values,
            duals,
        } => {
            assert_eq!(apply(program, &values), program.target);
            assert_dual(program, &duals, |column| column.cost.clone());
            assert_eq!(
                [dot(&costs, &values), dot(&duals, &program.target)],
                [minimum.clone(), minimum]
            );
        }
        Outcome::Infeasible { farkas } => {
            assert_dual(program, &farkas, |_| Rational::ZERO);
            assert!(dot(&farkas, &program.target).is_positive());
        }
        Outcome::Unbounded { values, ray } => {
            assert_eq!(apply(program, &values), program.target);
            assert!(apply(program, &ray).iter().all(Rational::is_zero));
            assert!(dot(&costs, &ray).is_negative());
        }
    }
}

fn system() -> impl Strategy<Value = Vec<Inequality>> {
    let relation = prop::sample::select(
        &[
            Relation::Positive,
            Relation::NonNegative,
            Relation::NonNegative,
            Relation::Zero,
        ][..],
    );
    let row = (vector(3), -1..=3_i64, relation).prop_map(|(coefficients, constant, relation)| {
        Inequality {
            coefficients,
            constant: constant.into(),
            relation,
        }
    });
    prop::collection::vec(row, 0..7)
}

fn grid() -> impl Iterator<Item = Vector> {
    (0..3)
        .map(|_| (-4..=4).map(|x| Rational::new(x, 2)))
        .multi_cartesian_product()
}

/// Whether `vector` is a non-negative combination of `rays` plus any combination of `lines`.
fn generates(rays: &[Vector], lines: &[Vector], vector: &[Rational]) -> bool {
    let column = |free| {
        move |generator: &Vector| {
            Column::new(generator.iter().cloned().enumerate(), Rational::ZERO, free)
        }
    };
    let columns = rays
        .iter()
        .map(column(false))
        .chain(lines.iter().map(column(true)))
        .collect();
    matches!(
        Program {
            target: vector.to_vec(),
            columns
        }
        .solve(),
        Outcome::Optimal { .. }
    )
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_outcome_carries_its_evidence(small in program(4, 12), large in program(12, 50)) {
        assert_evidence(&small);
        assert_evidence(&large);
    }

    #[test]
    fn an_inner_point_is_tight_only_where_every_solution_is(system in system()) {
        let solutions = grid().filter(|x| system.iter().all(|row| row.holds_at(x))).collect_vec();
        let Some(point) = inner_point(3, &system) else {
            prop_assert!(solutions.is_empty());
            return Ok(());
        };
        let any = solution(3, &system).unwrap();
        for row in &system {
            prop_assert!(row.holds_at(&point) && row.holds_at(&any));
            let strict = Inequality { relation: Relation::Positive, ..row.clone() };
            prop_assert!(strict.holds_at(&point) || !solutions.iter().any(|x| strict.holds_at(x)));
        }
    }

    #[test]
    fn an_irredundant_subsystem_has_the_same_solutions(system in system()) {
        let constraint = |row: &Inequality| {
            let terms = (1..).zip(&row.coefficients).map(|(i, c)| Polynomial::from(Symbol(i)).scaled(c));
            Constraint { polynomial: terms.sum::<Polynomial>() + Polynomial::from(row.constant.clone()), relation: row.relation }
        };
        let kept = irredundant(&[], system.iter().map(constraint).collect());
        for x in grid() {
            let point: Point = (1..).map(Symbol).zip(x.iter().cloned()).collect();
            prop_assert_eq!(kept.iter().all(|row| holds(row, &point)), system.iter().all(|row| row.holds_at(&x)));
        }
        prop_assert_eq!(irredundant(&[], kept.clone()), kept);
    }

    #[test]
    fn generators_span_the_cone_and_none_is_spare(
        inequalities in prop::collection::vec(vector(4), 0..8),
        equalities in prop::collection::vec(vector(4), 0..2),
    ) {
        let Cone { rays, lines } = Cone::new(4, &inequalities, &equalities);
        let inside = |x: &Vector| {
            inequalities.iter().all(|row| !dot(row, x).is_negative()) && equalities.iter().all(|row| dot(row, x).is_zero())
        };
        for x in (0..4).map(|_| (-1..=1).map(Rational::from)).multi_cartesian_product() {
            prop_assert_eq!(generates(&rays, &lines, &x), inside(&x));
        }
        for (index, ray) in rays.iter().enumerate() {
            let others = [&rays[..index], &rays[index + 1..]].concat();
            prop_assert!(inside(ray) && !generates(&others, &lines, ray));
        }
    }
}

#[test]
fn a_weak_copy_of_a_strict_inequality_is_redundant() {
    let kept = |context, system| irredundant(&facts(context), facts(system));
    assert_eq!(kept("", "a >= 0, a > 0"), facts("a > 0"));
    assert_eq!(kept("", "2*a > 0, a > 0"), facts("2*a > 0"));
    assert_eq!(kept("a > b", "a > 0, b > 0"), facts("b > 0"));
}

#[test]
#[ignore = "needs lrs"]
fn rays_agree_with_lrs() {
    let dimension = 7;
    for mut rows in samples(prop::collection::vec(vector(dimension), 1..8), 150) {
        // Sign conditions keep the cone pointed, so that its rays are unique.
        let unit = |i| {
            (0..dimension)
                .map(|j| Rational::from(i64::from(i == j)))
                .collect()
        };
        rows.extend((0..dimension).map(unit));
        let body = rows
            .iter()
            .map(|row| format!("0 {}\n", row.iter().join(" ")))
            .join("");
        let input = format!(
            "cone\nH-representation\nbegin\n{} {} rational\n{body}end\n",
            rows.len(),
            dimension + 1
        );
        let output = run_program("lrs", &[], &input).stdout;
        assert!(output.contains("V-representation"), "{output}");
        let ray = |line: &str| {
            let mut numbers = line
                .split_whitespace()
                .map(|word| word.parse::<Rational>().ok());
            numbers
                .next()??
                .is_zero()
                .then(|| numbers.collect::<Option<Vector>>())?
        };
        let direction = |ray: Vector| {
            let total: Rational = ray.iter().cloned().sum();
            ray.iter().map(|entry| entry / &total).collect_vec()
        };
        let theirs = output
            .lines()
            .filter_map(ray)
            .map(direction)
            .sorted()
            .dedup()
            .collect_vec();
        let ours = Cone::new(dimension, &rows, &[])
            .rays
            .into_iter()
            .map(direction)
            .sorted()
            .collect_vec();
        assert_eq!(ours, theirs, "{input}");
    }
}
