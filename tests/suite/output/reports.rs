//! The `report` command, and its phase diagram.

use super::{HOSTILE_FAMILY, printed};
use crate::support::shapeproof;
use itertools::Itertools;

const REGION: &str = "#d6e5ff";
const ASSUMED: &str = "stroke-dasharray";

/// The corners of the polygon with this fill, or of the lines in this style, in the units of the axes.
fn polygon(svg: &str, fill: &str) -> Vec<(f64, f64)> {
    let coordinates = |line: &str| {
        let steps = line.split('"').nth(1).unwrap().split(['M', 'L', 'Z', ' ']);
        steps
            .filter_map(|x| x.parse::<f64>().ok())
            .tuples::<(_, _)>()
            .collect_vec()
    };
    let lines = svg.lines().collect_vec();
    // Each tick is a short line, and its label comes next.
    let tick = |(mark, label): (&&str, &&str)| {
        let words: String = label
            .split('<')
            .filter_map(|tag| Some(tag.split_once('>')?.1))
            .collect();
        let [from, to] = coordinates(mark.starts_with("<path").then_some(mark)?)[..] else {
            return None;
        };
        let parts = words
            .replace('−', "-")
            .split('/')
            .map(|part| part.parse::<f64>().ok())
            .collect::<Option<Vec<_>>>()?;
        Some((
            from,
            from.0 == to.0,
            parts[0] / parts.get(1).unwrap_or(&1.0),
        ))
    };
    let ticks = lines.iter().tuple_windows().filter_map(tick).collect_vec();
    let scale = |horizontal, at: f64| {
        let position = |point: (f64, f64)| if horizontal { point.0 } else { point.1 };
        let (a, b) = ticks
            .iter()
            .filter(|tick| tick.1 == horizontal)
            .next_tuple()
            .unwrap();
        let value = a.2 + (at - position(a.0)) * (b.2 - a.2) / (position(b.0) - position(a.0));
        (value * 100.0).round() / 100.0
    };
    let paths = lines
        .iter()
        .filter(|line| line.contains(fill))
        .map(|line| coordinates(line));
    // The key has a rectangle in each style.
    let paths = paths
        .enumerate()
        .filter(|(place, corners)| *place == 0 || corners.len() == 2);
    paths
        .flat_map(|(_, corners)| corners)
        .map(|(x, y)| (scale(true, x), scale(false, y)))
        .collect()
}

#[test]
fn the_diagram_has_the_corners_of_the_region_and_of_the_assumptions() {
    let svg = printed(
        &[
            "report",
            "sparse-wigner",
            "--assume",
            "lambda >> 1",
            "--format",
            "svg",
        ],
        "",
    );
    let (region, assumed) = (polygon(&svg, REGION), polygon(&svg, ASSUMED));
    assert!(
        region.contains(&(0.5, 0.5)) && region.contains(&(1.0, 0.5)),
        "{region:?}"
    );
    assert!(
        region
            .iter()
            .all(|&(k, lambda)| k <= 1.0 && lambda <= 0.5 && lambda <= k + 0.011)
    );
    let corners = assumed
        .into_iter()
        .sorted_by(|a, b| a.partial_cmp(b).unwrap())
        .dedup();
    assert_eq!(
        corners.collect_vec(),
        [(0.0, 0.0), (0.5, 0.5), (1.0, 0.0), (1.0, 0.5)]
    );
}

#[test]
fn the_axes_and_the_other_values_can_be_chosen() {
    let args = [
        "report",
        "tensor-pca",
        "--axes",
        "Δ,lambda",
        "--at",
        "eps = 1/4",
        "--format",
        "svg",
    ];
    let svg = printed(&args, "");
    assert!(polygon(&svg, REGION).contains(&(-0.5, 0.75)));
    assert!(polygon(&svg, ASSUMED).contains(&(-0.5, 0.5)));
}

#[test]
fn the_diagram_has_three_zones() {
    let args = [
        "report",
        "sparse-dense-subgraph",
        "--axes",
        "k,q",
        "--at",
        "p = n^(-1/2)",
        "--format",
        "svg",
    ];
    let svg = printed(&args, "");
    assert!(polygon(&svg, REGION).contains(&(0.5, -0.5)));
    assert!(polygon(&svg, "#dbf1db").contains(&(0.5, -0.25)));
    // The count of edges succeeds past k²q = n√p, and there is no model past q = 1.
    let tested = polygon(&svg, "#ffe0e0");
    assert!(tested.contains(&(1.0, -1.25)), "{tested:?}");
    assert!(
        tested.iter().all(|&(k, q)| 2.0 * k + q > 0.73 && q <= 0.0),
        "{tested:?}"
    );
}

#[test]
fn axes_that_give_no_diagram_are_refused() {
    for (axes, cause) in [
        ("d,k", "cannot be an axis"),
        ("k,k", "two different"),
        ("k,eps", "curved"),
    ] {
        let run = shapeproof(&["report", "sparse-pca", "--axes", axes]);
        assert_eq!((run.status, &run.stdout[..]), (Some(2), ""));
        assert!(run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[test]
fn a_page_has_every_part_and_needs_nothing_else() {
    let page = printed(
        &[
            "report",
            "tensor-pca",
            "--shape",
            "u | | u",
            "--format",
            "html",
        ],
        "",
    );
    for part in [
        "proved",
        "Proof.",
        "<title>phase diagram</title>",
        "<title>u | | u</title>",
    ] {
        assert!(page.contains(part), "{part}");
    }
    let page = page
        .replace("xmlns=\"http://www.w3.org/2000/svg\"", "")
        .replace("href=\"data:,\"", "");
    for outside in ["http", "href", "src=", "url(", "@import", "<script"] {
        assert!(!page.contains(outside), "{outside}");
    }
}

#[test]
fn a_refuted_family_and_a_mere_model_get_reports_too() {
    let refuted = printed(&["report", "planted-clique"], "");
    assert!(
        refuted.contains("refuted")
            && refuted.contains("tikzpicture")
            && refuted.ends_with("\\end{document}\n")
    );
    let model = printed(&["report", "ellipsoid"], "");
    assert!(model.contains("assumed") && !model.contains("conditions hold"));
}

#[test]
fn a_hostile_title_is_text() {
    let report = |format| {
        printed(
            &[
                "report",
                HOSTILE_FAMILY,
                "--max-vertices",
                "2",
                "--format",
                format,
            ],
            "",
        )
    };
    assert!(
        report("html").contains("&lt;script&gt;alert(1)") && !report("html").contains("<script")
    );
    assert!(report("latex").contains(r"50\% of a\_b \& c \#1 \$x\$ \textbackslash{}input\{x\}"));
}
