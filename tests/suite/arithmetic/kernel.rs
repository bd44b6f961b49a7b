use super::{fact, facts, polynomial, prover, samples};
use serde_json::Value as Json;
use shapeproof::kernel::arithmetic::{Cases, Proof, ProofError, Signs, Term, check, check_empty};
use shapeproof::number::Order;
use shapeproof::search::arithmetic::prove;
use std::cmp::Ordering;

fn term(multiplier: &str, facts: &[usize]) -> Term {
    Term {
        multiplier: polynomial(multiplier),
        facts: facts.to_vec(),
        square: None,
    }
}

fn sum(terms: &[(&str, &[usize])]) -> Proof {
    Proof::Combination(
        terms
            .iter()
            .map(|(multiplier, facts)| term(multiplier, facts))
            .collect(),
    )
}

fn verdict(goal: &str, given: &str, proof: &Proof) -> Result<(), ProofError> {
    check(&fact(goal), &facts(given), proof)
}

#[test]
fn a_combination_must_be_an_identity() {
    let proof = sum(&[("2", &[0, 1]), ("1", &[])]);
    assert_eq!(verdict("2*a*b + 1 > 0", "a >= 0, b >= 0", &proof), Ok(()));
    assert_eq!(
        verdict("2*a*b > 0", "a >= 0, b >= 0", &proof),
        Err(ProofError::NotAnIdentity)
    );
    assert_eq!(
        verdict("a >= 0", "a >= 0", &sum(&[])),
        Err(ProofError::NotAnIdentity)
    );
    assert_eq!(
        verdict("2*a*b + 1 > 0", "a >= 0", &proof),
        Err(ProofError::NoSuchFact(1))
    );
}

#[test]
fn only_an_equality_takes_any_multiplier() {
    for (goal, multiplier) in [("-a >= 0", "-1"), ("a*b >= 0", "b")] {
        let proof = sum(&[(multiplier, &[0])]);
        assert_eq!(verdict(goal, "a = 0", &proof), Ok(()));
        assert_eq!(
            verdict(goal, "a > 0", &proof),
            Err(ProofError::BadMultiplier)
        );
    }
}

#[test]
fn a_strict_goal_needs_a_positive_term() {
    let weak = Err(ProofError::NotStrict);
    assert_eq!(verdict("a > 0", "a > 0", &sum(&[("1", &[0])])), Ok(()));
    assert_eq!(verdict("a > 0", "a >= 0", &sum(&[("1", &[0])])), weak);
    assert_eq!(verdict("a > 0", "a = 0", &sum(&[("1", &[0])])), weak);
    assert_eq!(
        verdict("a > 0", "a >= 0, b > 0", &sum(&[("1", &[0]), ("0", &[1])])),
        weak
    );
    assert_eq!(
        verdict("a*b > 0", "a >= 0, b > 0", &sum(&[("1", &[0, 1])])),
        weak
    );
    let square = Proof::Combination(vec![Term {
        square: Some(polynomial("a")),
        ..term("1", &[])
    }]);
    assert_eq!(verdict("a*a >= 0", "", &square), Ok(()));
    assert_eq!(verdict("a*a > 0", "", &square), weak);
    assert_eq!(check_empty(&[], &sum(&[])), weak);
}

#[test]
fn an_equality_needs_equalities() {
    let proof = sum(&[("1", &[0])]);
    assert_eq!(verdict("a = 0", "a = 0", &proof), Ok(()));
    assert_eq!(
        verdict("a = 0", "a >= 0", &proof),
        Err(ProofError::NotAnEquality)
    );
}

#[test]
fn a_contradiction_denies_exactly_the_goal() {
    let proof = Proof::Contradiction(vec![term("1", &[0]), term("1", &[1])]);
    assert_eq!(verdict("a >= 0", "a >= 0", &proof), Ok(()));
    assert_eq!(
        verdict("a > 0", "a >= 0", &proof),
        Err(ProofError::NotStrict)
    );
    assert_eq!(
        verdict("a = 0", "a >= 0", &proof),
        Err(ProofError::NotAnIdentity)
    );
    assert_eq!(verdict("a = 0", "a*a <= 0", &proof), Ok(()));
}

#[test]
fn each_side_of_a_split_keeps_its_own_fact() {
    let split = |above: &Proof, below: &Proof| Proof::Split {
        on: polynomial("a"),
        non_negative: Box::new(above.clone()),
        negative: Box::new(below.clone()),
    };
    let (own, twice) = (sum(&[("1", &[0])]), sum(&[("1", &[0, 0])]));
    assert_eq!(verdict("a*a >= 0", "", &split(&twice, &twice)), Ok(()));
    assert_eq!(
        verdict("a*a > 0", "", &split(&twice, &twice)),
        Err(ProofError::NotStrict)
    );
    for goal in ["a >= 0", "a <= 0"] {
        assert_eq!(
            verdict(goal, "", &split(&own, &own)),
            Err(ProofError::NotAnIdentity)
        );
    }
    let other = sum(&[("1", &[1])]);
    assert_eq!(
        verdict("a >= 0", "", &split(&own, &other)),
        Err(ProofError::NoSuchFact(1))
    );
}

#[test]
fn a_claim_must_be_proved_before_it_is_used() {
    let own = Box::new(sum(&[("1", &[0])]));
    let proof = Proof::Have {
        claim: fact("a > 0"),
        proof: own.clone(),
        then: own,
    };
    assert_eq!(verdict("a > 0", "a > 0", &proof), Ok(()));
    assert_eq!(verdict("a > 0", "", &proof), Err(ProofError::NoSuchFact(0)));
    assert_eq!(
        verdict("b > 0", "a > 0", &proof),
        Err(ProofError::NotAnIdentity)
    );
}

#[test]
fn a_huge_product_is_refused() {
    let proof = sum(&[("1", &[0; 1000])]);
    assert_eq!(
        verdict("a > 0", "a + b + c + d + e + f + g > 1", &proof),
        Err(ProofError::TooLarge)
    );
    let high = format!("{} = 0", ["a"; 40].join("*"));
    assert_eq!(
        verdict(&high, "", &Proof::Contradiction(Vec::new())),
        Err(ProofError::TooLarge)
    );
}

#[test]
fn signs_are_checked_and_then_looked_up() {
    let signs = Signs(vec![(fact("a < 1"), sum(&[("1", &[0])]))]);
    let order = signs.check(&facts("a < 1, b > 0")).unwrap();
    assert_eq!(order.sign(&polynomial("a - 1")), Some(Ordering::Less));
    assert_eq!(order.sign(&polynomial("1 - a")), Some(Ordering::Greater));
    assert_eq!(order.sign(&polynomial("0")), Some(Ordering::Equal));
    assert_eq!(order.sign(&polynomial("b")), None);
    assert!(!order.implies(&fact("0 > 1")));
    assert_eq!(
        signs.check(&facts("a <= 1")).unwrap_err(),
        ProofError::NotStrict
    );
}

#[test]
fn a_case_is_left_out_only_if_it_is_empty() {
    let empty = || Cases::Empty(sum(&[("1", &[0]), ("1", &[1])]));
    let branches = Box::new([Cases::Case("above"), Cases::Case("on"), empty()]);
    let cases = Cases::Split {
        on: polynomial("a"),
        branches,
    };
    let listed = vec![
        (facts("a >= 0, a > 0"), &"above"),
        (facts("a >= 0, a = 0"), &"on"),
    ];
    assert_eq!(cases.check(&facts("a >= 0")), Ok(listed));
    assert_eq!(
        cases.check(&facts("a >= -1")),
        Err(ProofError::NotAnIdentity)
    );
}

/// Each way to empty a list, drop an item, or change a number of a JSON document.
fn corruptions(json: &Json) -> Vec<Json> {
    let within = |key: &dyn Fn(&mut Json) -> &mut Json| {
        let part = key(&mut json.clone()).clone();
        let replaced = |new| {
            let mut whole = json.clone();
            *key(&mut whole) = new;
            whole
        };
        corruptions(&part)
            .into_iter()
            .map(replaced)
            .collect::<Vec<_>>()
    };
    match json {
        Json::Array(items) => (0..items.len())
            .flat_map(|i| {
                let shorter = Json::from([&items[..i], &items[i + 1..]].concat());
                within(&|json| &mut json[i])
                    .into_iter()
                    .chain([shorter, Json::Array(Vec::new())])
            })
            .collect(),
        Json::Object(fields) => fields
            .keys()
            .flat_map(|key| within(&|json| &mut json[key]))
            .collect(),
        Json::Number(number) => vec![(number.as_u64().unwrap() + 100).into()],
        Json::String(_) => vec!["1000".into(), "-1000".into(), "0".into()],
        _ => Vec::new(),
    }
}

#[test]
fn every_corruption_of_a_proof_is_rejected() {
    for (goal, given) in [
        ("a*b + c > 0", "a > 0, b > 0, c >= 0"),
        ("a = b", "a >= b, b >= a"),
        ("b > 0", "a > 0, a*b > 0"),
        ("a - a*a <= 1/4", ""),
    ] {
        let (goal, given) = (fact(goal), facts(given));
        let json = serde_json::to_value(prove(&goal, &given).unwrap()).unwrap();
        let accepted = |json: &Json| {
            serde_json::from_value(json.clone())
                .is_ok_and(|proof| check(&goal, &given, &proof).is_ok())
        };
        assert!(accepted(&json));
        let corrupted = corruptions(&json);
        assert!(corrupted.len() > 10);
        assert_eq!(corrupted.into_iter().find(accepted), None);
    }
}

#[test]
fn no_proof_of_one_problem_passes_for_a_false_one() {
    let problems = samples(prover::linear_problem(), 150);
    let proofs: Vec<_> = problems
        .iter()
        .filter_map(|(goal, given)| prove(goal, given))
        .collect();
    assert!(proofs.len() > 10);
    for (goal, given) in problems
        .iter()
        .filter(|(goal, given)| prover::follows(goal, given) == Some(false))
    {
        assert!(
            proofs
                .iter()
                .all(|proof| check(goal, given, proof).is_err())
        );
    }
}
