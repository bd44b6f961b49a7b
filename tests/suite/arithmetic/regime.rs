use super::{fact, facts, polynomial};
use shapeproof::number::{NumberError, Order};
use shapeproof::search::arithmetic::{Regime, RegimeError};
use std::cmp::Ordering::{Equal, Greater, Less};

fn regime(given: &str) -> Regime {
    Regime::new(facts(given)).unwrap()
}

#[test]
fn a_sign_is_known_only_if_it_is_the_same_everywhere() {
    let regime = regime("e > 0, k <= 1/2 - e, m = 2*k, c > 0");
    for (text, sign) in [
        ("k - 1/2", Some(Less)),
        ("m - 2*k", Some(Equal)),
        ("c*e", Some(Greater)),
        ("k", None),
        ("1/2 - e - k", None),
        ("z", None),
    ] {
        assert_eq!(regime.sign(&polynomial(text)), sign, "{text}");
    }
    assert!(regime.implies(&fact("1/2 - e - k >= 0")));
}

#[test]
fn a_contradiction_names_the_facts_that_clash() {
    let error = |given| Regime::new(facts(given)).unwrap_err();
    assert_eq!(
        error("a > 0, b > 0, c < 1, a + c < 0, c >= 0"),
        RegimeError::Contradictory(vec![0, 3, 4])
    );
    assert_eq!(
        error("a > 0, z > 0, b > 0, a*b <= 0"),
        RegimeError::Contradictory(vec![0, 2, 3])
    );
    assert_eq!(error("a > 0, 1 < 0"), RegimeError::Contradictory(vec![1]));
}

#[test]
fn a_regime_with_no_rational_point_is_undecided() {
    assert_eq!(
        Regime::new(facts("a*a = 2")).unwrap_err(),
        RegimeError::Undecided
    );
}

#[test]
fn cases_cover_the_regime_and_skip_what_is_empty() {
    let regime = regime("a >= 0, b <= a");
    let signs = |regime: &Regime| {
        Ok::<_, NumberError>((
            regime.decide(&polynomial("a"))?,
            regime.decide(&polynomial("b"))?,
        ))
    };
    let found: Vec<_> = regime
        .cases(signs)
        .unwrap()
        .into_iter()
        .map(|(_, signs)| signs)
        .collect();
    assert_eq!(
        found,
        [
            (Greater, Greater),
            (Greater, Equal),
            (Greater, Less),
            (Equal, Equal),
            (Equal, Less)
        ]
    );
    assert_eq!(
        regime
            .case_tree(signs)
            .unwrap()
            .check(regime.facts())
            .unwrap()
            .len(),
        5
    );
}

#[test]
fn a_case_with_no_known_point_is_kept() {
    let cases = regime("")
        .cases(|regime| regime.decide(&polynomial("a*a - 2")))
        .unwrap();
    assert_eq!(cases.len(), 3);
}

#[test]
fn recorded_signs_let_the_kernel_repeat_an_evaluation() {
    let regime = regime("a > 0, b >= a");
    let ask = |order: &dyn Order| {
        (
            order.sign(&polynomial("-a*b")),
            order.implies(&fact("2*b >= 2*a")),
            order.sign(&polynomial("c")),
        )
    };
    let (answers, signs) = regime.record(ask);
    assert_eq!(answers, (Some(Less), true, None));
    assert_eq!(ask(&signs.check(regime.facts()).unwrap()), answers);
}
