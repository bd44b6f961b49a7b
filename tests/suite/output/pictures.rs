//! A picture shows its shape, and nothing in it hides anything else.

use super::svg::{Drawn, Point, distance};
use super::{ASSORTED_FAMILY, ASSORTED_SHAPES, HOPKINS, printed};
use crate::support::{seeded, shapeproof};
use itertools::Itertools;
use proptest::prelude::*;

fn drawn(shape: &str) -> Drawn {
    Drawn::read(&printed(
        &[
            "draw",
            "--family",
            "sparse-wigner",
            "--format",
            "svg",
            shape,
        ],
        "",
    ))
}

const NAMES: [&str; 9] = ["a", "b", "c", "d", "e", "f", "g", "h", "i"];

fn nearest(line: &[Point], to: Point) -> f64 {
    line.iter()
        .map(|&at| distance(at, to))
        .fold(f64::INFINITY, f64::min)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_picture_is_its_shape_and_can_be_read(
        roles in prop::collection::vec(0..7u8, 2..=9),
        pairs in prop::collection::vec((0..9usize, 0..9usize, 0..6u32), 0..16),
    ) {
        let side = |own| (0..roles.len()).filter(|&v| [own, 2].contains(&roles[v])).map(|v| NAMES[v]).collect_vec();
        let pairs = pairs.iter().filter(|&&(a, b, _)| a != b && a.max(b) < roles.len());
        let edges = pairs.map(|&(a, b, l)| (NAMES[a.min(b)], NAMES[a.max(b)], l.max(4) - 3));
        let edges = edges.unique_by(|edge| (edge.0, edge.1)).sorted().collect_vec();
        let interior = (0..roles.len()).filter(|&v| roles[v] > 2).map(|v| NAMES[v]).join(" ");
        let written = edges.iter().map(|(a, b, label)| format!("{a}-{b}^{label}")).join(" ");
        let shape = format!("{} | {interior} {written} | {}", side(0).join(" "), side(1).join(" "));
        let picture = drawn(&shape);

        prop_assert_eq!(picture.vertices.len(), roles.len(), "{}", shape);
        prop_assert_eq!([picture.enclosed(0), picture.enclosed(1)], [side(0), side(1)], "{}", shape);
        let ends = |line: &Vec<Point>| [line[0], line[line.len() - 1]].map(|at| picture.name_at(at));
        let joined = picture.edges.iter().map(ends).map(|[a, b]| (a.min(b), a.max(b))).sorted();
        prop_assert!(joined.eq(edges.iter().map(|edge| (edge.0, edge.1))), "{}", shape);

        for (&(at, radius), line) in picture.vertices.iter().cartesian_product(&picture.edges) {
            let is_end = ends(line).contains(&picture.name_at(at));
            prop_assert!(is_end || nearest(line, at) > radius + 1.0, "an edge meets a vertex in {}", shape);
        }
        for (&(at, radius), outline) in picture.vertices.iter().cartesian_product(&picture.outlines) {
            prop_assert!(nearest(outline, at) > radius, "an outline meets a vertex in {}", shape);
        }
        for (a, b) in picture.vertices.iter().tuple_combinations() {
            prop_assert!(distance(a.0, b.0) > a.1 + b.1 + 5.0, "vertices meet in {}", shape);
        }
        let twos = picture.labels.iter().filter(|label| label.1 == "2").map(|label| label.0).collect_vec();
        prop_assert_eq!(twos.len(), edges.iter().filter(|edge| edge.2 == 2).count());
        for (i, &at) in twos.iter().enumerate() {
            let under = picture.edges.iter().filter(|line| nearest(line, at) < 2.3).collect_vec();
            prop_assert!(under.len() == 1 && nearest(under[0], at) < 1.0, "a label is not on one edge in {}", shape);
            let [a, b] = ends(under[0]);
            prop_assert!(edges.contains(&(a.min(b), a.max(b), 2)), "a label is on another edge in {}", shape);
            prop_assert!(picture.vertices.iter().all(|v| distance(v.0, at) > v.1 + 2.3), "a label is hidden in {}", shape);
            prop_assert!(nearest(&twos[..i], at) > 5.0, "labels overlap in {}", shape);
        }
    }
}

#[test]
fn a_label_lies_on_its_own_edge_at_crossings_loops_and_repeats() {
    for shape in [
        "a b | a-d^2 b-c^3 | c d",
        "u | u-u^2 u-v^3 v-v^4 | v",
        "u | u-v^2 u-v^3 u-v^4 | v",
    ] {
        let picture = Drawn::read(&printed(
            &[
                "draw",
                "--family",
                ASSORTED_FAMILY,
                "--format",
                "svg",
                shape,
            ],
            "",
        ));
        // The labels count up from 2 in the order of the edges, and so do the edges as drawn.
        for (line, label) in picture.edges.iter().zip(2..) {
            let at = picture.position(&format!("{label}"));
            let near = picture
                .edges
                .iter()
                .filter(|other| nearest(other, at) < 4.0);
            assert!(
                nearest(line, at) < 1.0 && near.count() == 1,
                "{label} in {shape}"
            );
        }
    }
}

#[test]
fn vertices_run_from_left_to_right_by_distance() {
    let picture = drawn("u | c-v b-c a-b u-a | v");
    let path = ["u", "a", "b", "c", "v"].map(|name| picture.position(name));
    assert!(
        path.iter()
            .tuple_windows()
            .all(|(p, q)| p.0 < q.0 && p.1 == q.1),
        "{path:?}"
    );
}

#[test]
fn needless_crossings_are_undone() {
    for shape in [
        "a b c | x y z a-z b-y c-x z-d y-e x-f | d e f",
        "u | u-a u-b a-c b-c b-d c-e d-e d-f e-v f-v | v",
        "| a-b b-c c-d d-e e-f f-a |",
    ] {
        assert_eq!(drawn(shape).crossings(), 0, "{shape}");
    }
    // The order of U and V is part of the shape, so this crossing stays.
    assert_eq!(drawn("a b | a-d b-c | c d").crossings(), 1);
}

#[test]
fn an_order_or_a_power_that_positions_cannot_show_is_written_out() {
    let labels = |shape| {
        drawn(shape)
            .labels
            .into_iter()
            .map(|label| label.1.replace(char::is_whitespace, ""))
            .collect_vec()
    };
    assert!(labels("a b | | a b").contains(&"V".to_owned()));
    assert!(labels("a b | | b a").contains(&"V=(b,a)".to_owned()));
    assert!(labels("a^2 | | a").contains(&"U=(a2)".to_owned()));
}

#[test]
fn separators_and_parts_are_marked_on_request() {
    let svg = |option| printed(&["draw", "--format", "svg", option, HOPKINS], "");
    let separators = Drawn::read(&svg("--separators"));
    let captions = separators
        .labels
        .iter()
        .map(|label| label.1.replace(char::is_whitespace, ""))
        .collect_vec();
    assert!(
        captions.ends_with(&["leftmost{c,i}".to_owned(), "rightmost{c,j}".to_owned()]),
        "{captions:?}"
    );
    let parts = Drawn::read(&svg("--parts"));
    assert_eq!(
        (
            separators.edges.len(),
            parts.edges.len(),
            parts.outlines.len()
        ),
        (11, 22, 8)
    );
}

#[test]
fn open_weights_give_a_picture_for_each_case() {
    let args = [
        "draw",
        "--family",
        "sparse-pca",
        "--separators",
        "u | s:sample u-s v-s | v",
    ];
    let latex = printed(&args, "");
    assert_eq!(
        latex.matches("\\begin{tikzpicture}").count(),
        latex.matches("\\text{if }").count()
    );
    assert!(latex.matches("\\text{if }").count() >= 2);
}

#[test]
fn both_formats_draw_the_same_things_at_any_thread_count() {
    let draw = |format, threads| {
        printed(
            &[
                "draw",
                "--family",
                ASSORTED_FAMILY,
                "--format",
                format,
                "--threads",
                threads,
            ],
            ASSORTED_SHAPES,
        )
    };
    let (svg, latex) = (draw("svg", "1"), draw("latex", "1"));
    assert_eq!(latex.matches("\\begin{tikzpicture}").count(), 40);
    assert_eq!(
        svg.matches("<text").count(),
        latex.matches("\\node").count()
    );
    // The SVG file has a ground as well.
    assert_eq!(
        svg.matches("<path").count() + svg.matches("<circle").count(),
        latex.matches("\\path").count() + 1
    );
    assert_eq!(svg, draw("svg", "3"));
}

#[test]
fn a_shape_too_large_to_draw_is_refused_or_written_out() {
    let shape = |copies| format!("u | {}| v", "u-v ".repeat(copies));
    assert!(printed(&["draw", &shape(500)], "").contains("tikzpicture"));
    let refused = shapeproof(&["draw", &shape(501)]);
    assert!(
        refused.status == Some(2) && refused.stderr.contains("at most 1000 ends"),
        "{refused:?}"
    );
    let table = printed(&["table", "--format", "latex", &shape(501)], "");
    assert!(table.contains("u-v u-v") && !table.contains("tikzpicture"));
}
