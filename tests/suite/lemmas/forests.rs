//! Forests, components, distinct edges and parity, each beside a false neighbour.

use super::reading::assert_told_apart;
use super::{GRAPHS, HYPERGRAPHS, TWO_TYPES};

#[test]
fn a_forest_spans_a_left_shape() {
    let graphs = [
        [
            "a: left",
            "count(edges) >= count(vertices - U)",
            "count(edges) >= count(vertices - V)",
        ],
        [
            "a: left",
            "count(vertices) - count(U) <= labels",
            "count(vertices) - count(V) <= labels",
        ],
        [
            "a: shape",
            "count(edges) >= count(vertices) - components",
            "count(edges) > count(vertices) - components",
        ],
        [
            "a: shape",
            "components == 1 implies count(edges) + 1 >= count(vertices)",
            "components == 2 implies count(edges) + 1 >= count(vertices)",
        ],
    ];
    assert_told_apart(GRAPHS, &graphs);
    assert_told_apart(TWO_TYPES, &graphs);
    assert_told_apart(
        GRAPHS,
        &[
            [
                "a: shape",
                "count(floating) == 0 implies count(edges) >= count(interior)",
                "count(isolated) == 0 implies count(edges) >= count(interior)",
            ],
            [
                "a: shape",
                "count(edges(left_part(a))) >= count(vertices(left_part(a)) - U(left_part(a)))",
                "count(edges(middle_part(a))) >= count(vertices(middle_part(a)) - U(middle_part(a)))",
            ],
            [
                "a, b: left",
                "labels(compose(a, b)) >= count(vertices(compose(a, b)) - U(compose(a, b)))",
                "labels(a) >= count(vertices(compose(a, b)) - U(compose(a, b)))",
            ],
            [
                "a: left",
                "n^count(vertices - U) <= n^count(edges)",
                "n^count(vertices - U) << n^count(edges)",
            ],
            [
                "a: shape",
                "components <= count(vertices)",
                "components <= count(U | V)",
            ],
        ],
    );
    assert_told_apart(
        HYPERGRAPHS,
        &[
            [
                "a: left",
                "2 * count(triple) + count(pair) >= count(vertices - U)",
                "count(edges) >= count(vertices - U)",
            ],
            [
                "a: shape",
                "2 * count(edges) >= count(vertices) - components",
                "count(edges) >= count(vertices) - components",
            ],
        ],
    );
}

#[test]
fn the_edges_of_a_proper_shape_are_distinct() {
    let rows = [
        [
            "a: proper",
            "count(edges) <= binomial(count(vertices), 2)",
            "count(edges) < binomial(count(vertices), 2)",
        ],
        [
            "a: shape",
            "is_proper implies 2 * count(edges) <= count(vertices) * (count(vertices) - 1)",
            "2 * count(edges) <= count(vertices) * (count(vertices) - 1)",
        ],
        [
            "a: middle",
            "2 * count(edges) <= count(vertices)^2",
            "4 * count(edges) <= count(vertices)^2",
        ],
        [
            "a: proper",
            "count(vertices) <= 3 implies count(edges) <= 3",
            "count(vertices) <= 3 implies count(edges) <= 2",
        ],
    ];
    assert_told_apart(GRAPHS, &rows);
    assert_told_apart(
        TWO_TYPES,
        &[
            rows[0],
            [
                "a: proper",
                "count(entry) <= count(row) * count(column)",
                "count(edges) <= count(row) * count(column)",
            ],
        ],
    );
    assert_told_apart(
        HYPERGRAPHS,
        &[
            [
                "a: proper",
                "count(pair) <= binomial(count(small) + 1, 2)",
                "count(pair) <= binomial(count(small), 2)",
            ],
            [
                "a: proper",
                "count(triple) <= binomial(count(small), 2) * count(large)",
                "count(triple) < binomial(count(vertices), 3)",
            ],
        ],
    );
}

#[test]
fn the_handshake_lemma() {
    let rows = [
        [
            "a: shape",
            "even(sum(v in vertices: odd(deg(v))))",
            "even(sum(v in vertices: even(deg(v))))",
        ],
        [
            "a: shape",
            "even(sum(v in vertices: deg(v)))",
            "even(sum(v in interior: deg(v)))",
        ],
        [
            "a: shape",
            "sum(v in vertices: odd(deg(v))) != 1",
            "sum(v in vertices: odd(deg(v))) != 2",
        ],
        [
            "a: shape",
            "all(v in vertices: odd(deg(v))) implies even(count(vertices))",
            "all(v in interior: odd(deg(v))) implies even(count(vertices))",
        ],
    ];
    assert_told_apart(GRAPHS, &rows);
    assert_told_apart(TWO_TYPES, &rows[..2]);
    assert_told_apart(
        GRAPHS,
        &[
            [
                "a: shape",
                "all(v in vertices: even(deg(v) + power(v))) implies even(degree)",
                "all(v in interior: even(deg(v))) implies even(degree)",
            ],
            [
                "x, y: natural",
                "even(x) and odd(y) implies odd(x + y)",
                "odd(x) and odd(y) implies odd(x + y)",
            ],
        ],
    );
    assert_told_apart(
        HYPERGRAPHS,
        &[
            [
                "a: shape",
                "even(sum(v in small: odd(deg(v))))",
                "even(sum(v in vertices: odd(deg(v))))",
            ],
            [
                "a: shape",
                "even(sum(v in vertices: odd(deg(v))) + count(triple))",
                "even(sum(v in vertices: deg(v)))",
            ],
        ],
    );
}
