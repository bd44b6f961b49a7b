//! Faults planted in what the reader makes are caught by testing it against the text.

use super::{GRAPHS, HYPERGRAPHS, TWO_TYPES, family, state, written};
use shapeproof::analysis::lemma::samples;
use shapeproof::kernel::lemma::{Amount, Branch, Definition, Quantity, Rule, Set, Values};
use shapeproof::number::{Constraint, Polynomial};
use shapeproof::reader::lemma::{LemmaError, Logarithms, Translation};
use shapeproof::search::arithmetic::Regime;

type Fault = fn(&mut Translation);

/// The reader passes on many samples, and fails on some with each fault.
fn assert_caught(model: &str, forall: &str, claim: &str, faults: &[(&str, Fault)]) {
    let file = state(&family(model), forall, "", claim, "");
    let (written, regime) = (
        written(&file),
        Regime::new(file.family.constraints()).unwrap(),
    );
    let samples = samples(written, &regime);
    let sound = Translation::new(
        written,
        Logarithms::Limits,
        written.counting_facts(),
        &regime,
    )
    .unwrap();
    let tested = samples.iter().filter(|sample| sound.test(sample).unwrap());
    assert!(tested.count() > 20, "{claim}");
    for (name, fault) in faults {
        let mut faulty = sound.clone();
        fault(&mut faulty);
        let error = samples.iter().find_map(|sample| faulty.test(sample).err());
        assert!(
            matches!(error, Some(LemmaError::Mismatch(_))),
            "{claim}: {name}"
        );
    }
}

fn branches<'a>(own: &'a mut Translation) -> impl Iterator<Item = &'a mut Branch> {
    let passing = own.passing.iter_mut().map(|(branch, _)| branch);
    own.statement.branches.iter_mut().chain(passing)
}

fn definitions<'a>(own: &'a mut Translation) -> impl Iterator<Item = &'a mut Definition> {
    own.statement
        .predicates
        .iter_mut()
        .map(|predicate| &mut predicate.definition)
}

/// Predicates 1, 2 and 3 are the vertices, U and V of the first shape in a model of one type.
const U: Set = Set::Predicate(2);
const V: Set = Set::Predicate(3);

#[test]
fn in_a_true_claim() {
    assert_caught(
        GRAPHS,
        "a: left",
        "count(edges) >= count(vertices - U)",
        &[
            ("V is read for U", |own| {
                for quantity in &mut own.statement.quantities {
                    if *quantity == Quantity::Count(&Set::Predicate(1) - &U) {
                        *quantity = Quantity::Count(&Set::Predicate(1) - &V);
                    }
                }
            }),
            ("a side is off by one, and the claim still true", |own| {
                let (_, side) = &mut own.passing[0].1.numbers[1];
                *side = side.checked_add(&1.into()).unwrap();
            }),
            ("a weak inequality is read as strict", |own| {
                let literal = &mut own.passing[0].0.literals[0];
                *literal = Constraint::positive(literal.polynomial.clone());
            }),
            ("a class is given a false rule", |own| {
                branches(own).for_each(|branch| branch.rules.push(Rule::NoVertex(&V - &U)));
            }),
            ("the wrong side is taken to be minimum", |own| {
                branches(own).for_each(|branch| branch.minima[0].separator = U);
            }),
            ("a fact is said too strongly", |own| {
                for (fact, _) in &mut own.statement.facts {
                    fact.polynomial -= Polynomial::from(1);
                }
            }),
        ],
    );
}

#[test]
fn in_a_false_claim() {
    assert_caught(
        GRAPHS,
        "a: shape",
        "count(U) <= count(V) + 1 or labels > 1",
        &[
            ("a way to fail is lost", |own| {
                own.statement.branches.clear()
            }),
            ("a way to fail is taken to pass", |own| {
                let branch = own.statement.branches.remove(0);
                own.passing.push((branch, own.failing.remove(0)));
            }),
        ],
    );
}

#[test]
fn in_degrees_labels_and_weights() {
    assert_caught(
        HYPERGRAPHS,
        "a: shape",
        "labels + weight(U) >= sum(v in small: deg(v) > 1) - 9",
        &[
            ("edges are counted for labels", |own| {
                for quantity in &mut own.statement.quantities {
                    if let Quantity::Edges { labels, .. } = quantity {
                        *labels = false;
                    }
                }
            }),
            ("a count is read for a weight", |own| {
                for quantity in &mut own.statement.quantities {
                    if let Quantity::Weight(set) = quantity {
                        *quantity = Quantity::Count(set.clone());
                    }
                }
            }),
            ("a bound on a degree is off by one", |own| {
                for rule in &mut own.statement.rules {
                    if let Rule::Each(_, Amount::OfVertex { .. }, Values::AtLeast(bound)) = rule {
                        *bound += 1;
                    }
                }
            }),
        ],
    );
}

#[test]
fn in_patterns_parts_and_separators() {
    let pattern = "g: left;t: shape;h: left;P: pattern(g, t, h)";
    assert_caught(
        GRAPHS,
        pattern,
        "norm(P) <= B(g) * norm(t) * B(h)",
        &[("the parts of a pattern are taken not to overlap", |own| {
            let mut all = definitions(own).enumerate();
            let t = all
                .find(|(_, definition)| **definition == Definition::Vertices(1))
                .unwrap()
                .0;
            drop(all);
            own.statement.rules.push(Rule::NoVertex(
                &(&Set::Predicate(1) & &Set::Predicate(t)) - &V,
            ));
        })],
    );
    assert_caught(
        GRAPHS,
        "a: shape;S: separator(a)",
        "count(S) >= count(V(left_part(a)))",
        &[("the rightmost separator is read for the leftmost", |own| {
            for definition in definitions(own) {
                if let Definition::Leftmost(network) = definition {
                    *network = network.reversed();
                }
            }
        })],
    );
    assert_caught(
        TWO_TYPES,
        "a, b: shape",
        "labels(compose(a, b)) >= labels(a)",
        &[(
            "the edges of one shape are taken to be the other's",
            |own| {
                let [a, b] = [0, 1].map(|part| own.statement.parts[part].edges.clone());
                own.statement.rules.push(Rule::NoEdge(&a - &b));
            },
        )],
    );
}
