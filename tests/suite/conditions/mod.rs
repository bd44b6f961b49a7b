//! Tests of `check`, `verify` and `region`.

mod certificates;
mod closed_form;
mod commands;
mod conditioning;
mod definitions;
mod low_degree;
mod models;
mod premises;
mod product_form;
mod rays;
mod regions;
mod sequences;
pub mod statements;
pub mod tallies;
mod verdicts;

use shapeproof::analysis::conditions::{Check, check, verify};
use shapeproof::analysis::matrix::Options;
use shapeproof::analysis::run::Control;
use shapeproof::family::{Family, Overrides, built_in_family};
use shapeproof::kernel::Verdict;
use shapeproof::kernel::conditions::{Goal, Proved, Rejection};
use shapeproof::search::arithmetic::Regime;
use shapeproof::search::conditions::Prover;
use shapeproof::search::matrix::admitted_point;

pub fn family(text: &str) -> Family {
    Family::parse("test.toml", text, &Overrides::default()).unwrap_or_else(|e| panic!("{e}"))
}

/// A built-in family with one piece of its text replaced.
fn edited(name: &str, old: &str, new: &str) -> Family {
    let text = built_in_family(name).unwrap();
    let (comments, body) = text.split_at(text.find("\nname").unwrap());
    assert!(body.contains(old), "{name} has no `{old}`");
    family(&(comments.to_owned() + &body.replacen(old, new, 1)))
}

fn built_in(name: &str) -> Family {
    edited(name, "", "")
}

pub fn regime(family: &Family) -> Regime {
    Regime::new(family.constraints()).unwrap()
}

/// A proof by counting, with no search for a witness.
pub fn prove(family: &Family, goal: impl Into<Goal>) -> Result<Proved, Rejection> {
    let regime = regime(family);
    let point = admitted_point(family, &regime).unwrap();
    Prover::new(family, &regime, point)
        .prove(goal)
        .map_err(|stop| stop.reason)
}

fn small() -> Options {
    Options {
        vertices: Some(3),
        separator: Some(2),
        labels: Some(2),
        ..Options::default()
    }
}

/// Checks a family, and makes sure that a certificate, read back from JSON, gives the same verdict.
fn checked(family: &Family) -> Check {
    let result = check(family, &regime(family), &small(), &Control::default())
        .unwrap_or_else(|e| panic!("{e}"));
    let verified = result.certificate(family).map(|certificate| {
        verify(family, &serde_json::to_string(&certificate).unwrap())
            .unwrap()
            .verdict()
    });
    let verdict = Some(result.verdict())
        .filter(|verdict| matches!(verdict, Verdict::Proved | Verdict::Refuted));
    assert_eq!(verified, verdict);
    result
}

fn verdict(family: &Family) -> Verdict {
    checked(family).verdict()
}

/// One type on n vertices with these settings, and one kind of pair.
fn graphs(assume: &str, coefficient: &str, index: &str, input: &str) -> Family {
    family(&format!(
        "parameters = ['n', 'k', 'q']\nassume = [{assume}]\ncoefficient = '''{coefficient}'''\n\
         [vertex.node]\nsize = 'n'\nindex = '{index}'\n[edge.edge]\nends = ['node', 'node']\ninput = '{input}'"
    ))
}

/// Well inside the region of the denser subgraph.
const SAFE: &str = "'1 << k << n^(1/4)', 'q << 1/n'";
const DENSER: &str = "(k/n)^count(vertices) * q^labels";
