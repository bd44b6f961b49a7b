//! The enumerator against nauty.

use super::{enumeration, query};
use crate::shapes::models;
use crate::support::run_program;
use shapeproof::shape::Class;

/// The graphs on this many vertices, with `roots` of them told apart.
fn rooted_graphs(roots: usize, vertices: usize) -> u64 {
    let graphs = run_program("nauty-geng", &["-q", &vertices.to_string()], "").stdout;
    let colours = format!("-c{}{}", "1,".repeat(roots), vertices - roots);
    let report = run_program("nauty-vcolg", &[&colours, "-u"], &graphs).stderr;
    let (_, generated) = report.split_once("; ").unwrap();
    generated.split(' ').next().unwrap().parse().unwrap()
}

#[test]
#[ignore = "needs nauty"]
fn rooted_graphs_are_as_many_as_nauty_finds() {
    let model = models::graphs();
    for (roots, vertices) in [(1, 9), (2, 9), (3, 8), (4, 8)] {
        // Those with an isolated interior vertex are all the graphs with one vertex fewer.
        let proper = rooted_graphs(roots, vertices) - rooted_graphs(roots, vertices - 1);
        assert_eq!(
            enumeration(&model, &query(roots, 0, vertices, Class::Proper)).count(),
            proper
        );
    }
}
