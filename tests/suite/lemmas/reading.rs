//! Each construct that proofs can read, in a true claim and in a false one that differs by little.

use super::{GRAPHS, HYPERGRAPHS, family, outcome, state, written};
use shapeproof::kernel::Verdict;
use shapeproof::search::lemma::prove;

/// Each row is `forall`, a true claim and a false one.
pub fn assert_told_apart(model: &str, rows: &[[&str; 3]]) {
    let family = family(model);
    for [forall, true_claim, false_claim] in rows {
        let file = state(
            &family,
            forall,
            "",
            true_claim,
            "max_vertices = 2\nmax_labels = 2",
        );
        assert_eq!(outcome(&file).verdict(), Verdict::Proved, "{true_claim}");
        let file = state(&family, forall, "", false_claim, "");
        assert_eq!(outcome(&file).verdict(), Verdict::Refuted, "{false_claim}");
        assert!(prove(written(&file)).is_none(), "{false_claim}");
    }
}

#[test]
fn numbers() {
    assert_told_apart(
        GRAPHS,
        &[
            ["x, y: natural", "min(x, y) <= x", "max(x, y) <= x"],
            ["x, y: natural", "max(x, y, 3) >= y", "min(x, y, 3) >= y"],
            [
                "x, y: natural",
                "abs(x - y) >= y - x",
                "abs(x - y) <= y - x",
            ],
            [
                "x: natural",
                "2 * x > 1 implies x >= 1",
                "2 * x > 1 implies x >= 2",
            ],
            [
                "x: natural",
                "2 * x >= 3 implies x >= 2",
                "2 * x >= 2 implies x >= 2",
            ],
            ["x: natural", "(x > 0) * x == x", "(x > 1) * x == x"],
            ["x: natural", "2 * n^x < 3 * n^x", "3 * n^x < 3 * n^x"],
            [
                "x, y: natural",
                "x <= y implies 2 * n^x < 3 * n^y",
                "x <= y implies 3 * n^x <= 2 * n^y",
            ],
            [
                "x, y: natural",
                "x < y implies 3 * n^x < 2 * n^y",
                "x <= y implies n^x < n^y",
            ],
            [
                "x, y: natural",
                "x < y implies n^x << n^y",
                "x <= y implies n^x << 2 * n^y",
            ],
            ["x: natural", "n^x + 1 > n^x", "-n^x < -1"],
            [
                "x: natural",
                "exponent(n^x + n) >= 1",
                "exponent(n^x + n) <= 1",
            ],
        ],
    );
}

#[test]
fn truth_values() {
    assert_told_apart(
        GRAPHS,
        &[
            [
                "a: shape",
                "components > 1 or not components > 1",
                "components > 1 or not components > 2 and components > 0",
            ],
            [
                "a: shape",
                "(U == V) == (V == U)",
                "(U == V) == (U & V == U)",
            ],
            [
                "a: shape",
                "U == V implies count(U - V) == 0",
                "U & V == U implies U == V",
            ],
            [
                "a: shape",
                "is_proper implies count(isolated) == 0",
                "not is_proper implies count(isolated) > 0",
            ],
            [
                "a: shape",
                "is_trivial implies vertices == U",
                "is_middle implies vertices == U",
            ],
            [
                "a: shape",
                "is_gamma implies leftmost == V",
                "is_gamma implies leftmost == U",
            ],
        ],
    );
}

#[test]
fn folds() {
    assert_told_apart(
        GRAPHS,
        &[
            [
                "a: shape",
                "all(v in U & V: v in U)",
                "all(v in U | V: v in U)",
            ],
            [
                "a: shape",
                "any(v in U: v in V) implies count(U & V) > 0",
                "any(v in U: not v in V) implies count(U & V) > 0",
            ],
            [
                "a: proper",
                "sum(v in interior: deg(v) >= 1) == count(interior)",
                "sum(v in interior: deg(v) > 1) == count(interior)",
            ],
            [
                "a: proper",
                "sum(v in interior: deg(v) == 0) == 0",
                "sum(v in interior: deg(v) == 1) == 0",
            ],
            [
                "a: proper",
                "sum(v in interior: deg(v) < 1) == 0",
                "sum(v in interior: deg(v) >= 2) == count(interior)",
            ],
            [
                "a: shape",
                "sum(v in U: 2 * (v in V) * deg(v) - 1) <= 4 * labels",
                "sum(v in U: 2 * (v in V) * deg(v) + 1) <= 4 * labels",
            ],
            [
                "a: shape",
                "sum(v in U: power(v)) >= count(U) + count(U & V)",
                "sum(v in U: power(v)) <= count(U) + count(U & V)",
            ],
            [
                "a: shape",
                "prod(v in vertices: n^deg(v) * n) == n^(2 * labels + count(vertices))",
                "prod(v in U: n^deg(v)) >= n^labels",
            ],
            [
                "a: shape",
                "prod(v in U: v in V) <= (U & V == U)",
                "prod(v in U: v in V) <= (U == V)",
            ],
            [
                "a: shape",
                "exponent(prod(v in U: factorial(deg(v)))) == 0",
                "prod(v in U: factorial(deg(v))) == 1",
            ],
        ],
    );
}

#[test]
fn least_degrees() {
    assert_told_apart(
        GRAPHS,
        &[
            [
                "a: proper",
                "all(v in interior: even(deg(v))) implies labels >= count(interior)",
                "all(v in interior: odd(deg(v))) implies labels >= count(interior)",
            ],
            [
                "a: shape",
                "all(v in U: odd(deg(v))) implies 2 * labels >= count(U)",
                "all(v in U: even(deg(v))) implies 2 * labels >= count(U)",
            ],
            [
                "a: proper",
                "not any(v in interior: deg(v) == 1) implies labels >= count(interior)",
                "any(v in interior: deg(v) == 1) implies labels >= count(interior)",
            ],
            [
                "a: proper",
                "all(v in vertices: even(deg(v) + power(v))) implies 2 * labels + degree >= 2 * count(vertices)",
                "all(v in vertices: even(deg(v) + power(v))) implies 2 * labels >= count(vertices - (U & V))",
            ],
        ],
    );
}

#[test]
fn types_and_kinds() {
    assert_told_apart(
        HYPERGRAPHS,
        &[
            [
                "a: shape",
                "weight(vertices) == count(small) + 2 * count(large)",
                "weight(vertices) == count(vertices)",
            ],
            [
                "a: shape;t: type",
                "weight(t) <= 2 * count(t)",
                "weight(t) <= count(t)",
            ],
            [
                "a: shape",
                "count(edges - pair) == count(triple)",
                "count(edges & pair) == count(triple)",
            ],
            [
                "a: shape",
                "count(pair | triple) == count(edges)",
                "count(pair & triple) == count(edges)",
            ],
            [
                "a: shape",
                "sum(e in triple: label(e)) == count(triple)",
                "sum(e in pair: label(e)) == count(pair)",
            ],
            [
                "a: shape;k: kind",
                "count(k) <= count(edges)",
                "count(k) <= count(triple)",
            ],
            [
                "a: proper",
                "count(edges) == 0 implies count(interior) == 0",
                "count(triple) == 0 implies count(interior) == 0",
            ],
        ],
    );
}

#[test]
fn sets_of_shapes_and_their_parts() {
    assert_told_apart(
        GRAPHS,
        &[
            ["a: shape", "reach(U, U) == U", "reach(U) == U"],
            [
                "a: shape",
                "count(reach(U, leftmost) & V - leftmost) == 0",
                "count(reach(U, leftmost) & V) == 0",
            ],
            [
                "a: shape",
                "U(transpose(a)) == V(a)",
                "U(transpose(a)) == U(a)",
            ],
            [
                "a: left",
                "reach(U, V) | V == vertices",
                "reach(U, U) | V == vertices",
            ],
            [
                "a: shape",
                "count(V(left_part(a))) == count(U(right_part(a)))",
                "count(U(left_part(a))) == count(U(right_part(a)))",
            ],
            [
                "a, b: shape",
                "labels(compose(a, b)) == labels(a) + labels(b)",
                "count(vertices(compose(a, b))) == count(vertices(a)) + count(vertices(b))",
            ],
            [
                "a, b: shape",
                "count(V(compose(a, transpose(b)))) == count(U(b))",
                "count(V(compose(a, transpose(b)))) == count(V(b))",
            ],
        ],
    );
}
