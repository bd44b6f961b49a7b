//! Families that lack just one premise of a proof or a test, beside a neighbour that has it.

use crate::support::{File, shapeproof};

/// The exit status of `check`, for one type on n vertices and one kind of pairs.
fn status(top: &str, prior: &str, kind: &str, options: &[&str]) -> Option<i32> {
    let file = File::new(&format!(
        "parameters = ['n']\n{top}\n[vertex.v]\nsize = 'n'\nprior = {{ {prior} }}\n\
         [edge.e]\nends = ['v', 'v']\n{kind}"
    ));
    shapeproof(&[&["check", file.path()], options].concat()).status
}

const FAINT: &str = "signal = '1/n^2'";

#[test]
fn the_conditions_need_a_constant_rank() {
    let with = |rank| status(rank, "density = '1/n', law = 'one'", FAINT, &[]);
    assert_eq!(with("rank = 2"), Some(0));
    assert_eq!(with("rank = 'n^(1/4)'"), Some(3));
}

#[test]
fn the_conditions_need_a_positive_law() {
    let with = |prior| status("", prior, FAINT, &["--max-vertices", "2"]);
    assert_eq!(with("density = '1/n', law = 'one'"), Some(0));
    assert_eq!(with("density = '1/n', moments = '-1'"), Some(1));
}

#[test]
fn conditioning_on_copies_needs_a_law_and_two_valued_input() {
    let kind = "input = 'bernoulli(n^(-1/2))'\nsignal = 'n^(1/100)'";
    let with = |prior| status("", prior, kind, &["--low-degree"]);
    assert_eq!(with("density = 'n^(-3/5)', law = 'one'"), Some(0));
    assert_eq!(with("density = 'n^(-3/5)', moments = '1'"), Some(3));
    let gaussian = "input = 'gaussian'\nsignal = 'n^(1/100)'";
    let prior = "density = 'n^(-3/5)', law = 'one'";
    assert_eq!(status("", prior, gaussian, &["--low-degree"]), Some(1));
}

#[test]
fn a_test_with_a_large_rank_stops_at_its_face() {
    let with = |power: &str| {
        let rank = format!("rank = 'n^({power})'");
        let kind = format!("signal = 'n^(-({power})/2)/2'");
        status(&rank, "law = 'rademacher'", &kind, &["--low-degree"])
    };
    assert_eq!(with("7/2"), Some(0));
    assert_eq!(with("3"), Some(3));
    assert_eq!(with("5/2"), Some(1));
}
