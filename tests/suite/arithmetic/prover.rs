use super::{fact, facts, holds};
use crate::support::seeded;
use proptest::prelude::*;
use shapeproof::kernel::arithmetic::{Proof, check};
use shapeproof::number::{Constraint, Polynomial, Rational, Relation, Symbol};
use shapeproof::search::arithmetic::{Answer, decide, find_point, prove};

/// The assumptions of sparse PCA: e = eps, a = A, and k, l, m are logarithms.
const SPARSE: &str = "e > 0, a > 0, a < 1/4, m <= 1 - e - 2*l, m <= 2*k - e*k - 2*l, \
    4*a <= k, k <= 1 - a*e, 1/2*l - 1/2*k <= -a*e, m > 0";

/// Whether the goal follows, with the evidence for either answer checked.
pub fn follows(goal: &Constraint, facts: &[Constraint]) -> Option<bool> {
    match decide(goal, facts) {
        Answer::Proved(proof) => {
            assert_eq!(
                check(goal, facts, &proof),
                Ok(()),
                "{goal:?} {facts:?} {proof:?}"
            );
            Some(true)
        }
        Answer::Counterexample(point) => {
            assert!(facts.iter().all(|fact| holds(fact, &point)) && !holds(goal, &point));
            Some(false)
        }
        Answer::Unknown => None,
    }
}

#[test]
fn true_goals_are_proved() {
    for (goal, given) in [
        ("1 > 0", ""),
        ("a > 0", "a >= b, b > 0"),
        ("a = b", "a >= b, b >= a"),
        ("a*c = b*c", "a = b"),
        ("a*b > 0", "a > 0, b > 0"),
        ("b > 0", "a > 0, a*b > 0"),
        ("b >= c", "a > 0, a*b >= a*c"),
        ("a*a >= 0", ""),
        ("a*a + b*b >= 2*a*b", ""),
        ("a - a*a <= 1/4", ""),
        ("a*a < a", "a > 0, a < 1"),
        ("a*b*c < 1", "a > 0, a < 1, b > 0, b < 1, c > 0, c < 1"),
        ("k < 1", SPARSE),
        ("l < k", SPARSE),
        ("m + 2*l < 2*k", SPARSE),
        ("l < 1/2", SPARSE),
        ("x > 5", "a > 0, a < 0"),
    ] {
        assert_eq!(
            follows(&fact(goal), &facts(given)),
            Some(true),
            "{goal} from {given}"
        );
    }
}

#[test]
fn false_goals_get_a_point() {
    for (goal, given) in [
        ("0 > 0", ""),
        ("a > 0", "a >= 0"),
        ("a = b", "a >= b"),
        ("a*b > 0", "a > 0, b >= 0"),
        ("b >= c", "a >= 0, a*b >= a*c"),
        ("a*a > 0", ""),
        ("a - a*a < 1/4", ""),
        ("k < 1/2", SPARSE),
        ("k < 1 - a*e", SPARSE),
        ("m + 2*l < k", SPARSE),
    ] {
        assert_eq!(
            follows(&fact(goal), &facts(given)),
            Some(false),
            "{goal} from {given}"
        );
    }
}

#[test]
fn multipliers_may_depend_on_the_sign_of_a_parameter() {
    // |x - y| <= z, and a is anywhere from -b to b.
    let given = facts("x - y <= z, y - x <= z, a*a <= b*b, b > 0");
    assert_eq!(follows(&fact("a*x - a*y <= b*z"), &given), Some(true));
    assert_eq!(follows(&fact("2*a*x - 2*a*y <= b*z"), &given), Some(false));
}

#[test]
fn facts_may_weigh_counts_by_parameters() {
    let given = facts("a > 0, b > 0, b <= c*a, x >= 0, y >= 0, a*x >= a*z + b*y, c > 0");
    assert_eq!(follows(&fact("c*a*x >= c*a*z + b*c*y"), &given), Some(true));
    assert_eq!(follows(&fact("x >= z"), &given), Some(true));
    assert_eq!(follows(&fact("x >= z + y"), &given), Some(false));
}

#[test]
fn a_sum_of_facts_is_given_directly() {
    let proof = prove(&fact("a + b > 0"), &facts("c > 0, a > 0, b >= 0"));
    assert!(matches!(proof, Some(Proof::Combination(terms)) if terms.len() == 2));
}

#[test]
fn points_are_found_on_faces_and_in_narrow_regimes() {
    for given in [
        SPARSE,
        &format!("{SPARSE}, k = 1 - a*e, m = 1 - e - 2*l, 4*a = k"),
        &format!("{SPARSE}, a > 249/1000"),
        "a*a = 9/49, a > 0",
        "a*b = 1, a + b = 10/3",
        "a*x >= 1, x <= 101/37, a*y <= 1, y >= 101/37",
        "a*a > 2, a*a < 2001/1000",
    ] {
        let given = facts(given);
        let point = find_point(&given).unwrap_or_else(|| panic!("no point for {given:?}"));
        assert!(given.iter().all(|fact| holds(fact, &point)));
    }
}

#[test]
fn points_are_inner_and_readable() {
    let given = facts("k <= 1/2 - e, e > 0, q < 0");
    let point = find_point(&given).unwrap();
    for fact in &given {
        let slack = point.evaluate(&fact.polynomial);
        assert!(slack.is_positive() && slack.bits() <= 6, "{point:?}");
    }
    assert!(point.get(Symbol(11)).is_positive());
}

fn constraint(monomials: &'static [&'static [u32]]) -> impl Strategy<Value = Constraint> {
    let relation = prop_oneof![4 => Just(Relation::Positive), 4 => Just(Relation::NonNegative), 1 => Just(Relation::Zero)];
    let coefficient = prop_oneof![Just(0_i64), -3..=3_i64];
    (
        prop::collection::vec(coefficient, monomials.len()),
        relation,
    )
        .prop_map(move |(entries, relation)| {
            let term = |(symbols, entry): (&&[u32], i64)| {
                (
                    symbols.iter().copied().map(Symbol).collect(),
                    Rational::from(entry),
                )
            };
            let polynomial: Polynomial = monomials.iter().zip(entries).map(term).collect();
            Constraint {
                polynomial,
                relation,
            }
        })
}

pub type Problem = (Constraint, Vec<Constraint>);

pub fn linear_problem() -> impl Strategy<Value = Problem> {
    let row = || constraint(&[&[], &[1], &[2], &[3], &[4]]);
    (row(), prop::collection::vec(row(), 0..8))
}

/// Two parameters, and three counts whose coefficients may depend on them.
pub fn bilinear_problem() -> impl Strategy<Value = Problem> {
    let mixed = || constraint(&[&[], &[3], &[4], &[5], &[1, 3], &[2, 4], &[1, 5]]);
    let parts = (
        prop::collection::vec(constraint(&[&[], &[1], &[2]]), 0..4),
        prop::collection::vec(constraint(&[&[], &[3], &[4], &[5]]), 2..6),
        prop::collection::vec(mixed(), 0..2),
    );
    (mixed(), parts.prop_map(|(a, b, c)| [a, b, c].concat()))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn linear_problems_are_always_decided((goal, given) in linear_problem()) {
        prop_assert!(follows(&goal, &given).is_some());
    }
}

#[test]
fn nearly_all_bilinear_problems_are_decided() {
    let problems = super::samples(bilinear_problem(), 400);
    let answers: Vec<_> = problems
        .iter()
        .map(|(goal, given)| follows(goal, given))
        .collect();
    let count = |answer| answers.iter().filter(|&&found| found == answer).count();
    assert!(
        count(None) <= 4 && count(Some(true)) > 40 && count(Some(false)) > 40,
        "{} open",
        count(None)
    );
}

/// A counting argument over `types` types. For each, x vertices need y ≥ x/2 edges and z ≤ 2y ends
/// to pay for, and the price of a vertex may have either sign.
fn counting_problem(types: u32, slack: i64) -> Problem {
    let symbol = |index: u32| Polynomial::from(Symbol(index));
    let two = Polynomial::from(2);
    let (mut given, mut exponent, mut size) = (Vec::new(), Polynomial::ZERO, Polynomial::ZERO);
    for t in 0..types {
        let [vertex, end, edge] = [1, 2, 3].map(|i| symbol(3 * t + i));
        let [x, y, z] = [1, 2, 3].map(|i| symbol(3 * (types + t) + i));
        given.extend(
            [x.clone(), z.clone(), &two * &y - &x, &two * &y - &z].map(Constraint::non_negative),
        );
        let prices = [
            Polynomial::ZERO,
            vertex.clone(),
            end.clone(),
            &vertex + &end,
        ];
        given.extend(
            prices
                .map(|price| Constraint::positive(Polynomial::from(slack) - &edge - &two * price)),
        );
        exponent += vertex * x + end * z + edge * &y;
        size += y;
    }
    given.push(Constraint::positive(size));
    (Constraint::positive(-exponent), given)
}

#[test]
fn counting_arguments_that_need_cases_are_decided() {
    for types in [1, 2] {
        let (goal, given) = counting_problem(types, 0);
        assert_eq!(follows(&goal, &given), Some(true));

        let (goal, given) = counting_problem(types, 1);
        assert_eq!(follows(&goal, &given), Some(false));
    }
}
