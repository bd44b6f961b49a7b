use super::{built_in, graphs, parse, point};
use shapeproof::family::Family;
use shapeproof::kernel::matrix::RefutationError::*;
use shapeproof::kernel::matrix::{Breach, Condition, MAX_ROWS, Refutation, RefutationError, check};
use shapeproof::number::{Point, Rational, Value};

const DENSER: &str = "(k/n)^count(vertices) * q^count(edges)";

fn strings(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.into()).collect()
}

fn claim(
    point: Point,
    condition: Condition<&str>,
    rows: &[&str],
    vectors: &[&[&str]],
) -> Refutation {
    Refutation {
        point,
        condition: condition.with(|&shape| shape.into()),
        rows: strings(rows),
        vectors: vectors.iter().map(|vector| strings(vector)).collect(),
    }
}

fn breach(family: &Family, refutation: &Refutation) -> Result<Breach, RefutationError> {
    check(family, refutation).map(|refuted| refuted.breach().clone())
}

fn exponent(family: &Family, refutation: &Refutation) -> Result<Option<String>, RefutationError> {
    Ok(match breach(family, refutation)? {
        Breach::Outweighs { exponent, .. } => exponent.map(|exponent| exponent.to_string()),
        Breach::Negative(_) => panic!("condition 1"),
    })
}

fn fixed_size() -> (Family, Refutation) {
    let family = built_in("fixed-size");
    let at = point(&family, &[("k", "1/4"), ("q", "-1")]);
    (
        family,
        claim(
            at,
            Condition::Semidefinite,
            &["| |", "u | |"],
            &[&["-k/n", "1"]],
        ),
    )
}

/// Checks the refutation of `fixed-size` after a change.
fn changed(change: impl FnOnce(&mut Refutation)) -> RefutationError {
    let (family, mut refutation) = fixed_size();
    change(&mut refutation);
    check(&family, &refutation).unwrap_err()
}

#[test]
fn a_negative_vector_refutes_condition_1() {
    let (family, refutation) = fixed_size();
    let json = serde_json::to_string(&refutation).unwrap();
    let refuted = check(&family, &serde_json::from_str(&json).unwrap()).unwrap();
    assert_eq!(
        (refuted.refutation(), refuted.point()),
        (&refutation, &refutation.point)
    );
    assert_eq!((refuted.condition().number(), refuted.rows().len()), (1, 2));
    assert_eq!(refuted.vectors()[0][1], Value::ONE);
    // With independent vertices the same form is exactly zero.
    assert_eq!(breach(&graphs(&[], DENSER), &refutation), Err(NoBreach));
    assert_eq!(changed(|r| r.vectors[0][0] = "k/n".into()), NoBreach);
    assert_eq!(changed(|r| r.vectors[0] = strings(&["0", "0"])), NoBreach);
}

#[test]
fn the_point_must_meet_the_assumptions() {
    let k = built_in("fixed-size").symbols().find("k").unwrap();
    assert_eq!(
        changed(|r| r.point.set(k, Rational::HALF)),
        OutsideAssumptions
    );
    assert_eq!(changed(|r| r.point = Point::default()), OutsideAssumptions);
    assert_eq!(
        changed(|r| r.point.set_factor(k, Rational::from(-1))),
        OutsideAssumptions
    );
}

#[test]
fn a_point_that_only_has_the_right_powers_is_refused() {
    let family = |coefficient| graphs(&["k <= n/2"], coefficient);
    let k = family("1").symbols().find("k").unwrap();
    let mut refutation = claim(
        point(&family("1"), &[("k", "1")]),
        Condition::Semidefinite,
        &["| |"],
        &[&["1"]],
    );
    // This is negative at k = n, but nowhere that the assumption allows.
    assert_eq!(
        breach(&family("3*n/4 - k"), &refutation),
        Err(OutsideAssumptions)
    );
    refutation.point.set_factor(k, Rational::HALF);
    assert_eq!(breach(&family("3*n/4 - k"), &refutation), Err(NoBreach));
}

#[test]
fn a_constant_has_no_factor() {
    let family = parse("parameters = ['n']\nconstants = ['c']\ncoefficient = '-1'");
    let mut refutation = claim(
        Point::default(),
        Condition::Semidefinite,
        &["| |"],
        &[&["1"]],
    );
    refutation
        .point
        .set_factor(family.symbols().find("c").unwrap(), Rational::HALF);
    assert_eq!(breach(&family, &refutation), Err(OutsideAssumptions));
}

#[test]
fn a_negative_form_refutes_whatever_the_input() {
    let text = |p| {
        format!(
            "parameters = ['n']\ncoefficient = '-1'\n[vertex.v]\nsize = 'n'\n[edge.e]\nends = ['v', 'v']\ninput = 'bernoulli({p})'"
        )
    };
    let refutation = claim(
        Point::default(),
        Condition::Semidefinite,
        &["| |"],
        &[&["1"]],
    );
    assert!(check(&parse(&text("1/n")), &refutation).is_ok());
    assert!(check(&parse(&text("1/3")), &refutation).is_ok());
}

#[test]
fn rows_must_be_left_shapes_with_one_separator() {
    assert_eq!(changed(|r| r.rows.clear()), RowCount);
    assert_eq!(
        changed(|r| r.rows = vec!["| |".into(); MAX_ROWS + 1]),
        RowCount
    );
    assert_eq!(
        changed(|r| r.rows[1] = "u |".into()),
        Unreadable("u |".into())
    );
    assert_eq!(changed(|r| r.rows[1] = "| a-b |".into()), NotLeft(2));
    assert_eq!(changed(|r| r.rows[0] = "u^2 | | u^2".into()), NotLeft(1));
    assert_eq!(changed(|r| r.rows[1] = "u | | u".into()), WrongSeparator(2));
}

#[test]
fn rows_must_have_an_index_of_the_moment_matrix() {
    let types = "[vertex.a]\nsize = 'n'\nindex = 'multilinear'\n[vertex.b]\nsize = 'n'\nindex = 'none'\n[vertex.c]\nsize = 'n'";
    let family = parse(&format!(
        "parameters = ['n']\ncoefficient = '-1'\n{types}\n[edge.e]\nends = ['a', 'b']"
    ));
    let row = |row| {
        breach(
            &family,
            &claim(Point::default(), Condition::Semidefinite, &[row], &[&["1"]]),
        )
    };
    assert!(row("u | |").is_ok() && row("u:c^2 | |").is_ok());
    assert_eq!(
        [row("u^2 | |"), row("u:b | |")],
        [Err(NotARowIndex(1)), Err(NotARowIndex(1))]
    );
}

#[test]
fn vectors_must_fit() {
    assert_eq!(changed(|r| r.vectors.clear()), WrongVectors);
    assert_eq!(changed(|r| r.vectors[0].truncate(1)), WrongVectors);
    assert_eq!(
        changed(|r| r.vectors.push(strings(&["1", "1"]))),
        WrongVectors
    );
    assert_eq!(
        changed(|r| r.vectors[0][0] = "z".into()),
        Unreadable("z".into())
    );
    assert!(matches!(
        changed(|r| r.vectors[0][0] = "1/(n - n)".into()),
        Evaluation(_) | Unreadable(_)
    ));
    let model = parse("parameters = ['n']");
    assert!(breach(&model, &fixed_size().1).is_err());
}

#[test]
fn condition_2_fails_from_exponent_zero_on() {
    // Each pendant edge at a shared vertex has the exponent of √n · (k/n) · q.
    let family = graphs(&[], DENSER);
    let at = |k| {
        claim(
            point(&family, &[("k", k), ("q", "-1/4")]),
            Condition::Middle("u | u-w | u"),
            &["u | | u"],
            &[&["3"], &["-n"]],
        )
    };
    assert_eq!(exponent(&family, &at("749/1000")), Err(NoBreach));
    assert_eq!(exponent(&family, &at("3/4")), Ok(Some("0".into())));
    assert_eq!(exponent(&family, &at("1")), Ok(Some("1/4".into())));
    assert_eq!(
        exponent(&graphs(&[], "count(edges) == 0"), &at("1")),
        Err(NoBreach)
    );
    assert_eq!(
        exponent(&graphs(&[], "count(edges) / n^9"), &at("1")),
        Ok(None)
    );
}

#[test]
fn condition_3_fails_from_exponent_zero_on() {
    let at = |k| {
        claim(
            point(&graphs(&[], DENSER), &[("k", k)]),
            Condition::Gamma("u | u-w |"),
            &["u | | u"],
            &[&["2"]],
        )
    };
    // H^γ / H_U = (k/n)³ and B(γ)² = n.
    assert_eq!(
        exponent(&graphs(&[], DENSER), &at("665/1000")),
        Err(NoBreach)
    );
    assert_eq!(
        exponent(&graphs(&[], DENSER), &at("2/3")),
        Ok(Some("0".into()))
    );
    assert_eq!(
        exponent(&graphs(&[], "1 - count(edges)"), &at("1")),
        Err(NoBreach)
    );
    assert_eq!(
        exponent(&graphs(&[], "count(edges)/n^9"), &at("1")),
        Ok(None)
    );
}

#[test]
fn tau_and_gamma_must_be_of_their_classes() {
    let family = graphs(&[], "1");
    let with = |condition: Condition<&str>, row| {
        let vectors = vec![&["1"][..]; 4 - condition.number()];
        breach(
            &family,
            &claim(Point::default(), condition, &[row], &vectors),
        )
        .err()
    };
    assert_eq!(with(Condition::Middle("u | u-v | v"), "u | | u"), None);
    assert_eq!(
        with(Condition::Middle("u | u-v | v"), "| |"),
        Some(WrongSeparator(1))
    );
    for tau in ["u | | u", "u | | v", "u | u-v | v^2", "u | u-v u-v | v"] {
        assert_eq!(
            with(Condition::Middle(tau), "u | | u"),
            Some(NotMiddle),
            "{tau}"
        );
    }
    assert_eq!(with(Condition::Gamma("u | |"), "u | | u"), None);
    for gamma in ["u | | u", "u | u-v | v", "u^2 | |"] {
        assert_eq!(
            with(Condition::Gamma(gamma), "u | | u"),
            Some(NotGamma),
            "{gamma}"
        );
    }
}

#[test]
fn only_one_sparse_edge_within_both_indices_adds_its_largest_entry_to_the_norm() {
    let family = parse(
        "parameters = ['n']\ncoefficient = '1'\n\
         vertex.v.size = 'n'\nedge.e = { ends = ['v', 'v'], input = 'bernoulli(n^(-3/2))' }\n\
         edge.f.ends = ['v', 'v']",
    );
    let norm = |text| {
        let condition = Condition::Middle(super::shape(&family, text));
        condition
            .least_norm(family.model(), &Point::default())
            .unwrap()
    };
    assert_eq!(norm("a b | e(a-b) | a b"), Some(Rational::new(3, 4)));
    assert_eq!(norm("a b c | e(a-b) e(b-c) | a b c"), Some(Rational::ZERO));
    assert_eq!(norm("a b | f(a-b) | a b"), Some(Rational::ZERO));
    assert_eq!(norm("a | e(a-b) | b"), Some(Rational::HALF));
    assert_eq!(norm("a | e(a-b) e(b-c) e(a-c) | b"), None);
}
