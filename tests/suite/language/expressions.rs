//! The value of each operation.

use super::{MIXED, family, try_value, value};
use shapeproof::family::Family;
use shapeproof::language::{Evaluator, Failure, Text};
use shapeproof::number::{NumberError, Point, Rational};

fn graphs() -> Family {
    family("parameters = ['n']")
}

#[track_caller]
fn assert_values(family: &Family, shape: &str, cases: &[(&str, &str)]) {
    for (expression, expected) in cases {
        assert_eq!(value(family, expression, shape), *expected, "{expression}");
    }
}

#[test]
fn operators_bind_as_in_mathematics() {
    assert_values(
        &graphs(),
        "| |",
        &[
            ("1 + 2*3^2", "19"),
            ("-2^2", "-4"),
            ("2^-1", "1/2"),
            ("2^3^2", "512"),
            ("2^-1*4", "2"),
            ("8/4/2", "1"),
            ("8 - 4 - 2", "2"),
            ("1/2*4", "2"),
            ("n^1/2", "n/2"),
            ("2 - -1", "3"),
            ("not 1 > 2", "true"),
            ("not true or true", "true"),
            ("true or true and false", "true"),
            ("false implies false implies false", "true"),
            ("true implies true implies false", "false"),
            ("1 < 2 <= 2 < 3", "true"),
            ("1 < 3 < 2", "false"),
            ("3 > 2 >= 2 != 1", "true"),
        ],
    );
}

#[test]
fn arithmetic_is_exact() {
    assert_values(
        &graphs(),
        "| |",
        &[
            ("0.1 + 0.2 == 0.3", "true"),
            ("1e-3 + .5 + 2.", "2501/1000"),
            ("2^64 + 1", "18446744073709551617"),
            ("sqrt(2) * sqrt(8)", "4"),
            ("sqrt(2) + sqrt(3) < sqrt(10)", "true"),
            ("factorial(21)", "51090942171709440000"),
            ("double_factorial(-1)", "1"),
            ("double_factorial(7)", "105"),
            ("binomial(5, -1)", "0"),
            ("binomial(3, 5)", "0"),
            ("binomial(n, 2) == n*(n - 1)/2", "true"),
            ("falling(5, 2)", "20"),
            ("abs(1 - n)", "n - 1"),
            ("min(n, 5, sqrt(n))", "5"),
            ("max(n, 5, sqrt(n))", "n"),
            ("odd(-3) + even(0) + even(1)", "2"),
            ("exponent((n^3 + 1)/sqrt(n))", "5/2"),
        ],
    );
}

#[test]
fn comparisons_hold_for_all_large_n() {
    assert_values(
        &family(MIXED),
        "| |",
        &[
            ("n - 1 < n", "true"),
            ("n - 1 << n", "false"),
            ("2*n <= n", "false"),
            ("1000*lambda < n", "true"),
            ("n^(1 - eps) << n", "true"),
            ("m >> n", "true"),
            ("n == n + 1", "false"),
            ("0 << n", "true"),
            ("0 << 0", "false"),
            ("1 << 2", "false"),
            ("-n << 1", "false"),
        ],
    );
}

#[test]
fn an_open_sign_is_passed_up() {
    let family = family(MIXED);
    let error = try_value(&family, "1 + (m < n^2)", "| |").unwrap_err();
    assert_eq!(error.span().text(), "(m < n^2)");
    let log_m = family.symbols().find("m").unwrap();
    assert_eq!(error.open().unwrap().symbols(), [log_m].into());
    assert!(
        try_value(&family, "count(leftmost)", "a b | s:sample a-s b-s | s")
            .unwrap_err()
            .open()
            .is_some()
    );
}

#[test]
fn a_weak_assumption_never_cancels_terms() {
    let family = family("parameters = ['n', 'k']\nassume = ['k = n']");
    for claim in ["k == n", "k <= n", "n - k >= 0", "max(k, n) == n"] {
        assert!(
            try_value(&family, claim, "| |").unwrap_err().is_undecided(),
            "{claim}"
        );
    }
    assert_eq!(
        value(&family, "exponent(k) == 1 and not k << n", "| |"),
        "true"
    );
}

#[test]
fn norms_and_weights_are_exact_powers() {
    let family = family(&MIXED.replace("n << m", "m = n^2"));
    assert_values(
        &family,
        "| s:sample a-s |",
        &[
            ("norm == n^(3/2)", "true"),
            ("max(norm, B, n^(3/2)) <= B", "true"),
        ],
    );
    assert!(
        try_value(&family, "norm('| s:sample |') <= n^2 and m <= n^2", "| |")
            .unwrap_err()
            .is_undecided()
    );
}

#[test]
fn a_false_truth_value_ends_a_product() {
    let family = graphs();
    assert_values(
        &family,
        "| a-b |",
        &[
            ("(count(U) > 0) / count(U)", "0"),
            ("2 * -(1 > 2) * factorial(-1)", "0"),
            ("(3 * false) * (1/0)", "0"),
            ("prod(v in vertices: deg(v) > 1) * factorial(-1)", "0"),
            ("false and 1/0 > 0", "false"),
        ],
    );
    for expression in [
        "count(U) / count(U)",
        "(1/0) * false",
        "(false + 0) * (1/0)",
    ] {
        let error = try_value(&family, expression, "| a-b |").unwrap_err();
        assert!(
            matches!(
                error.failure(),
                Failure::Number(NumberError::DivisionByZero)
            ),
            "{expression}"
        );
    }
}

#[test]
fn sets_and_numbers_of_a_shape() {
    let hopkins = "a b c | a-h a-i b-h b-c h-i i-c i-j j-x j-y j-z k-x | c x y z";
    assert_values(
        &graphs(),
        hopkins,
        &[
            ("leftmost", "c i"),
            ("rightmost", "c j"),
            ("norm", "n^4"),
            ("U & V", "c"),
            ("interior", "h i j k"),
            ("vertices - U - V == interior", "true"),
            ("U | V & interior", "a b c"),
            ("U - V | interior - rightmost", "a b h i k"),
            ("reach(U, leftmost)", "a b c h i"),
            ("reach(U) == vertices", "true"),
            ("U & V <= leftmost", "true"),
            ("U >= V", "false"),
            ("count(edges)", "11"),
            ("components", "1"),
            ("sum(v in U: deg(v))", "6"),
            ("sum(v in U: v in V)", "1"),
            ("sum(e in edges: within(e, U))", "1"),
            ("sum(u in U: sum(v in V: u == v))", "1"),
            ("all(v in V: any(e in edges: ends(e, V) == 1))", "true"),
            ("is_proper and not is_left and not is_middle", "true"),
            (
                "compose(left_part, middle_part, right_part) == compose(left_part, compose(middle_part, right_part))",
                "true",
            ),
            (
                "is_left(left_part) and is_middle(middle_part) and is_left(transpose(right_part))",
                "true",
            ),
        ],
    );
    assert_values(
        &graphs(),
        "u | u-a u-b w | u",
        &[
            ("isolated", "w"),
            ("automorphisms", "2"),
            ("components", "2"),
            ("is_proper", "false"),
            ("norm", "n^2"),
        ],
    );
    assert_values(
        &graphs(),
        "u | u-a u-b | u",
        &[("log_exponent", "1"), ("biased_norm == norm", "true")],
    );
}

#[test]
fn types_kinds_labels_and_powers() {
    assert_values(
        &family(MIXED),
        "u^2 | s:sample u-s^3 v-s u-u | v u",
        &[
            ("sample", "s"),
            ("count(pair)", "1"),
            ("count(edges - pair)", "2"),
            ("labels", "5"),
            ("sum(v in vertices: weight(v)) == weight(vertices)", "true"),
            ("degree", "4"),
            ("prod(v in node: deg(v) + 10*power(v))", "385"),
            ("sum(e in pair: ends(e, U))", "2"),
            ("n^weight(vertices) == n^2*m", "true"),
            ("B == sqrt(n*m)", "true"),
            ("B('a | a-b | b')", "sqrt(n)"),
            ("coefficient", "lambda^5/n^5"),
            ("coefficient('| a-b |')", "0"),
            ("sum(e in edges: e in entry)", "2"),
        ],
    );
}

#[test]
fn shapes_are_equal_when_isomorphic() {
    let family = graphs();
    assert_values(
        &family,
        "| |",
        &[
            (
                "shape('a | a-w w-b | b') == compose('u | u-v | v', 'u | u-v | v')",
                "true",
            ),
            ("'a b | a-c | c' == 'a b | b-c | c'", "false"),
            ("transpose('a | a-w |') == '| b-x | b'", "true"),
        ],
    );
    assert!(
        try_value(&family, "is_left(compose('u | |', 'u | |'))", "| |")
            .unwrap_err()
            .does_not_compose()
    );
}

#[test]
fn matrices_are_equal_when_identical() {
    let family =
        family("parameters = ['n']\n[let]\nA = \"M('u | u-v | v')\"\npath = 'u | u-w w-v | v'");
    assert_values(
        &family,
        "| |",
        &[
            ("A^2 == M(path) + (n - 1) * M('u | | u')", "true"),
            ("A*A == M(path) + n * M('u | | u')", "false"),
            ("A - transpose(A) == 0", "true"),
            ("A * (A + M('| |')) == A * A", "true"),
            ("A/2 + -A*(1/2) != 0", "false"),
        ],
    );
}

#[test]
fn at_a_point_every_number_is_taken_there() {
    let family = family(MIXED);
    let symbol = |name| family.symbols().find(name).unwrap();
    let mut point = Point::from_iter([(symbol("m"), 3.into()), (symbol("eps"), Rational::HALF)]);
    point.set_factor(symbol("lambda"), 4);
    let text =
        "sqrt(lambda + 5) * m^eps * norm('| s:sample a-s |') * weight(vertices('| s:sample |'))";
    let expr = family
        .scope()
        .expression(&Text::new("test", text), &[])
        .unwrap();
    let value = Evaluator::new(family.scope(), &point)
        .number(&expr, &[])
        .unwrap();
    assert_eq!(family.symbols().formula(&value).to_string(), "9*n^(7/2)");
}

#[test]
fn an_expression_knows_what_it_depends_on() {
    let family = family(MIXED);
    let read = |text| family.scope().column(&Text::new("test", text)).unwrap();
    assert!(read("r * lambda + norm('u | |')").is_closed());
    let fold = read("sum(v in U: sum(w in V: deg(v)))");
    assert!(fold.uses_variable(0) && !fold.uses_members() && !fold.is_symbolic());
    assert!(fold.node().operands()[1].uses_members());
    assert!(read("count(leftmost)").is_symbolic());
    assert_eq!(
        read("sum(x in U: deg(x)) > r"),
        read("3 < sum(y in U: deg(y))")
    );
}
