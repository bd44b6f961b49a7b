//! True claims that are proved, each beside a false one that a small slip would prove.

use crate::lemmas::reading::assert_told_apart;
use crate::lemmas::{GRAPHS, HYPERGRAPHS, TWO_TYPES};

const CONSTANT: &str = "parameters = ['n']\nconstants = ['c']";

#[test]
fn only_whole_numbers_are_rounded() {
    assert_told_apart(
        GRAPHS,
        &[
            [
                "x, y: natural",
                "2*x + 3*y > 6 implies 2*x + 3*y >= 7",
                "2*x + 3*y > 6 implies 2*x + 3*y >= 8",
            ],
            [
                "a: shape",
                "weight(U) > 0 implies weight(U) >= 1",
                "weight(U) > 0 implies weight(U) >= 2",
            ],
        ],
    );
    assert_told_apart(
        CONSTANT,
        &[[
            "x: natural",
            "c >= 1 and x > 0 implies c + x >= 2",
            "c + x > 0 implies c + x >= 1",
        ]],
    );
}

#[test]
fn a_constant_may_have_either_sign() {
    assert_told_apart(
        CONSTANT,
        &[
            ["x: natural", "c > 0 or c < 1", "c > 1 or c < 1"],
            ["x: natural", "c >= 0 implies c + x >= 0", "c + x >= 0"],
        ],
    );
}

#[test]
fn counting_sees_each_set_that_is_measured() {
    assert_told_apart(
        GRAPHS,
        &[
            [
                "a: proper;S: separator(a)",
                "count(S & interior) <= 2 * labels",
                "count(S) <= 2 * labels",
            ],
            [
                "a: proper;t: type",
                "count(t & interior) <= 2 * labels",
                "count(t) <= 2 * labels",
            ],
            [
                "a, b: proper",
                "count(interior(compose(a, b))) <= 2 * labels(compose(a, b)) + count(V(a))",
                "count(interior(compose(a, b))) <= 2 * labels(a) + count(V(a))",
            ],
        ],
    );
}

#[test]
fn counting_weighs_types_and_labels() {
    assert_told_apart(
        HYPERGRAPHS,
        &[
            [
                "a: proper",
                "weight(interior) <= 4 * labels",
                "weight(interior) <= 3 * labels",
            ],
            [
                "a: shape",
                "sum(v in vertices: deg(v)) == 2 * labels + count(triple)",
                "sum(v in vertices: deg(v)) >= 2 * labels + count(edges)",
            ],
            [
                "a: shape;t: type",
                "count(t) <= count(vertices)",
                "count(t) == count(small)",
            ],
        ],
    );
}

#[test]
fn cuts_compare_weights_and_not_counts() {
    assert_told_apart(
        HYPERGRAPHS,
        &[[
            "a: shape",
            "weight(leftmost) <= weight(U)",
            "count(leftmost) <= count(U)",
        ]],
    );
    assert_told_apart(
        TWO_TYPES,
        &[[
            "a: middle",
            "weight(leftmost) == weight(V)",
            "count(leftmost) <= weight(U)",
        ]],
    );
    assert_told_apart(
        "parameters = ['n']\nvertex.node.size = 'n^2'",
        &[[
            "a: shape",
            "count(leftmost) <= count(U)",
            "weight(leftmost) <= count(U)",
        ]],
    );
}

#[test]
fn barred_pairs_bound_degree_and_power_together() {
    assert_told_apart(
        GRAPHS,
        &[
            [
                "a: middle",
                "all(v in U - V: deg(v) != 1 or power(v) != 1) implies sum(v in U - V: deg(v) + power(v)) >= 3 * count(U - V)",
                "all(v in U - V: deg(v) != 1 or power(v) != 1) implies sum(v in U - V: deg(v) + power(v)) >= 4 * count(U - V)",
            ],
            [
                "a: shape",
                "all(v in U: deg(v) >= sum(w in vertices('| x-y |'): deg(w))) implies sum(v in U: deg(v)) >= 2 * count(U)",
                "all(v in U: deg(v) >= sum(w in vertices('| x-y |'): deg(w))) implies sum(v in U: deg(v)) >= 3 * count(U)",
            ],
        ],
    );
}

#[test]
fn only_a_test_for_an_edge_is_read_as_one() {
    assert_told_apart(
        GRAPHS,
        &[
            [
                "a: shape",
                "sum(v in U: deg(v) >= 1) == sum(v in U: deg(v) > 0)",
                "sum(v in U: deg(v) > 1) == sum(v in U: deg(v) == 0)",
            ],
            [
                "a: shape",
                "sum(v in U: deg(v) > 0) + sum(v in U: deg(v) == 0) == count(U)",
                "sum(v in U: deg(v) == 1) == sum(v in U: deg(v) > 0)",
            ],
            [
                "a: shape",
                "sum(v in U: 0 < deg(v)) <= sum(v in U: deg(v))",
                "sum(v in U: 0 < deg(v) * (3 - deg(v))) == sum(v in U: 0 < deg(v))",
            ],
            [
                "a: shape",
                "sum(v in U: deg(v) < 1) == sum(v in U: not 1 <= deg(v))",
                "sum(v in U: deg(v) * (deg(v) - 3) < 0) == sum(v in U: 0 < deg(v))",
            ],
        ],
    );
}

#[test]
fn conditions_on_a_member_combine() {
    assert_told_apart(
        GRAPHS,
        &[
            [
                "a: shape",
                "sum(v in vertices: v in U and v in V) == count(U & V)",
                "sum(v in vertices: v in U and v in V) == count(U | V)",
            ],
            [
                "a: shape",
                "sum(v in vertices: v in U or v in V) == count(U | V)",
                "sum(v in vertices: v in U or v in V) == count(U & V)",
            ],
            [
                "a: shape",
                "sum(v in U: deg(v) - power(v)) < sum(v in U: deg(v)) + 1",
                "sum(v in U: deg(v) - power(v)) >= sum(v in U: deg(v))",
            ],
            [
                "a: shape",
                "sum(e in edges: 2) == 2 * count(edges)",
                "sum(e in edges: 2) == count(edges)",
            ],
        ],
    );
}

#[test]
fn products_and_quotients() {
    assert_told_apart(
        GRAPHS,
        &[
            ["x, y: natural", "(x > 0) * y <= y", "(x > 0) * y <= 1"],
            ["x: natural", "1 / (x + 1) <= 1", "1 / (x + 1) >= 1"],
            [
                "x, y: natural",
                "x <= y implies n^x / n^y <= 1",
                "n^x / n^y >= 1",
            ],
            ["x: natural", "x^2 >= 0", "x^2 > 0"],
            [
                "a: shape",
                "prod(v in U: factorial(deg(v))) > 0",
                "prod(v in U: factorial(deg(v))) > 1",
            ],
            [
                "a: shape",
                "prod(v in U: n^deg(v)) >= 1",
                "prod(v in U: 0^deg(v)) == 0",
            ],
        ],
    );
}

#[test]
fn an_unread_question_has_one_answer() {
    assert_told_apart(
        GRAPHS,
        &[
            ["a: shape", "is_left == is_left", "is_left == is_middle"],
            ["a: shape", "is_left implies is_proper", "not is_left"],
            [
                "a: shape",
                "not is_proper or count(isolated) == 0",
                "is_proper or count(isolated) == 0",
            ],
        ],
    );
}

#[test]
fn classes_fix_their_separators() {
    assert_told_apart(
        GRAPHS,
        &[
            ["a: gamma", "count(V) <= count(U)", "count(U) <= count(V)"],
            [
                "a: middle",
                "leftmost == U and rightmost == V",
                "leftmost == V",
            ],
            [
                "a: left",
                "leftmost == V and rightmost == V",
                "rightmost == U",
            ],
            [
                "a: shape",
                "count(leftmost & reach(V, rightmost) - rightmost) == 0",
                "count(leftmost & rightmost) == 0",
            ],
            [
                "a: shape",
                "count(rightmost & reach(U, leftmost) - leftmost) == 0",
                "count(leftmost) * count(rightmost) == 0",
            ],
        ],
    );
}

#[test]
fn no_edges_follow_only_from_a_count_of_zero() {
    assert_told_apart(
        GRAPHS,
        &[
            [
                "a: shape",
                "labels == 0 implies reach(V) == V",
                "labels * count(U) == 0 implies reach(V) == V",
            ],
            [
                "a: shape",
                "count(edges) == 0 implies reach(V) == V",
                "count(edges) <= 1 implies reach(V) == V",
            ],
        ],
    );
}

#[test]
fn parts_have_their_own_vertices_and_edges() {
    assert_told_apart(
        GRAPHS,
        &[
            [
                "a: shape",
                "count(vertices(middle_part(a))) + count(reach(U, leftmost) - leftmost) <= count(vertices)",
                "count(vertices(middle_part(a))) == count(vertices)",
            ],
            [
                "a: shape",
                "reach(U(middle_part(a))) <= vertices(middle_part(a))",
                "reach(U(middle_part(a))) <= U(middle_part(a))",
            ],
            [
                "a: shape",
                "count(U(transpose(left_part(a)))) == count(leftmost)",
                "count(U(transpose(left_part(a)))) == count(U)",
            ],
            [
                "a: shape",
                "norm(left_part(a))^2 >= n^(weight(vertices(left_part(a))) + weight(isolated(left_part(a))) - weight(leftmost(left_part(a))))",
                "norm(left_part(a))^2 <= n^(weight(vertices(left_part(a))) + weight(isolated(left_part(a))) - weight(leftmost(left_part(a))))",
            ],
            [
                "a: shape",
                "norm(middle_part(a))^2 >= n^(weight(vertices(middle_part(a))) + weight(isolated(middle_part(a))) - weight(leftmost(middle_part(a))))",
                "norm(middle_part(a))^2 <= n^(weight(vertices(middle_part(a))) + weight(isolated(middle_part(a))) - weight(leftmost(middle_part(a))))",
            ],
        ],
    );
}

#[test]
fn a_shape_in_several_places_is_counted_once() {
    assert_told_apart(
        GRAPHS,
        &[[
            "a: shape",
            "count(U(compose(a, a))) <= 3 implies count(U(compose(a, a))) < 4",
            "count(vertices(compose(a, a))) <= 1 implies count(vertices(a)) == 0",
        ]],
    );
}

#[test]
fn the_arguments_of_a_class_are_laid_out() {
    assert_told_apart(
        GRAPHS,
        &[
            [
                "a, b: proper;S: separator(compose(a, b))",
                "count(V(a)) == count(U(b))",
                "count(U(a)) == count(U(b))",
            ],
            [
                "a, b, t, h: proper;P: overlap(compose(a, b), t, h)",
                "count(V(a)) == count(U(b))",
                "count(U(a)) == count(U(b))",
            ],
            [
                "g, t, h: proper;P: overlap(transpose(g), t, h)",
                "count(U(P)) == count(V(g))",
                "count(U(P)) == count(U(g))",
            ],
        ],
    );
}

#[test]
fn with_one_type_a_weight_is_a_multiple_of_a_count() {
    assert_told_apart(
        GRAPHS,
        &[["a: shape", "weight(U) == count(U)", "weight(U) > count(U)"]],
    );
    assert_told_apart(
        "parameters = ['n', 'm']\nvertex.node.size = 'm'",
        &[[
            "a, b: proper",
            "count(leftmost(compose(a, b))) <= count(leftmost(a))",
            "count(leftmost(compose(a, b))) >= count(leftmost(a))",
        ]],
    );
}

#[test]
fn a_shape_without_edges_is_cut_at_its_shared_vertices() {
    assert_told_apart(
        GRAPHS,
        &[
            [
                "a: shape",
                "labels == 0 implies count(leftmost) == count(U & V)",
                "labels <= 1 implies count(leftmost) == count(U & V)",
            ],
            [
                "a: shape",
                "count(edges) == 0 implies count(leftmost) == count(U & V)",
                "count(edges) == 0 implies count(leftmost) == count(U)",
            ],
        ],
    );
}

#[test]
fn a_separator_of_one_shape_may_lie_before_that_of_another() {
    assert_told_apart(
        GRAPHS,
        &[[
            "a, b: proper",
            "count(leftmost(compose(a, b))) + count(reach(U(compose(a, b)), leftmost(compose(a, b))) - leftmost(compose(a, b))) <= count(vertices(compose(a, b)))",
            "count(leftmost(a)) + count(reach(U(compose(a, b)), leftmost(compose(a, b))) - leftmost(compose(a, b))) <= count(vertices(compose(a, b)))",
        ]],
    );
}

#[test]
fn a_shape_that_is_written_out_has_its_own_properties_on_every_path() {
    assert_told_apart(
        GRAPHS,
        &[
            [
                "S: separator(shape('u | u-w w-v | v'));x: natural",
                "(x > 1) * count(S & isolated(shape('u | u-w w-v | v'))) + count(S & isolated(shape('u | u-w w-v | v'))) == 0",
                "S == vertices(shape('u | u-w w-v | v'))",
            ],
            [
                "x: natural",
                "(x > 1) + sum(v in isolated(shape('u | u-w w-v | v')): x) == (x > 1)",
                "(x > 1) + sum(v in interior(shape('u | u-w w-v | v')): x) == (x > 1)",
            ],
        ],
    );
}

#[test]
fn a_part_within_a_composition_is_still_a_part() {
    assert_told_apart(
        GRAPHS,
        &[[
            "a, b: proper",
            "labels(compose(left_part(a), b)) >= 0 implies count(V(left_part(a))) == count(leftmost(a))",
            "labels(compose(left_part(a), b)) >= 0 implies count(V(left_part(a))) == count(U(a))",
        ]],
    );
}

#[test]
fn a_left_shape_may_go_on_beyond_a_separator_that_avoids_u() {
    // Two paths u-s-w that meet in V are a counterexample, with the two s as S.
    assert!(!super::has_proof(
        GRAPHS,
        "a: left;S: separator(a)",
        "",
        "count(S & U) == 0 implies count(interior - S - reach(U, S)) == 0"
    ));
}

#[test]
fn the_weight_of_a_set_is_not_merged_with_its_count() {
    let holds = |claim| super::has_proof(HYPERGRAPHS, "a: shape", "", claim);
    assert!(holds("weight(U) >= count(U)"));
    assert!(!holds("weight(U) <= count(U)"));
}
