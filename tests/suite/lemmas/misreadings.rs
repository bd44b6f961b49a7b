//! Faults planted in what the reader makes are caught by testing it against the text.

use super::{GRAPHS, HYPERGRAPHS, TWO_TYPES, family, state, written};
use shapeproof::analysis::lemma::samples;
use shapeproof::kernel::lemma::{Amount, Branch, Definition, Quantity, Rule, Set, Values};
use shapeproof::language::{Expr, Node, Property, Type};
use shapeproof::number::{Constraint, Polynomial};
use shapeproof::reader::lemma::{LemmaError, Logarithms, Translation, Way};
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

#[test]
fn in_the_types_and_kinds() {
    assert_caught(
        HYPERGRAPHS,
        "a: shape",
        "count(U) >= 0",
        &[
            ("two types weigh the same", |own| {
                own.statement.weights[1] = 1.into()
            }),
            ("a kind has no labels", |own| {
                own.statement.kinds[1].has_labels = false
            }),
            ("a kind has lost an end", |own| {
                own.statement.kinds[0].ends.truncate(2)
            }),
            ("a part has no edges", |own| {
                own.statement.parts[0].edges = Set::EMPTY
            }),
        ],
    );
}

#[test]
fn in_substitutions() {
    assert_caught(
        GRAPHS,
        "a: shape;b: proper",
        "b == transpose(a) implies count(U(b)) == count(V(a))",
        &[("a variable's class is read as a smaller one", |own| {
            let is_proper = own.lemma.hypotheses[0].clone();
            let is_trivial = Node::Is(Property::Trivial, is_proper.node().operands()[0].clone());
            own.lemma.hypotheses[0] = Expr::new(is_trivial, Type::Truth, is_proper.span());
        })],
    );
}

#[test]
fn in_a_tie_that_constant_factors_break() {
    let model = "parameters = ['n', 'k']\nassume = ['n/2 <= k <= 2*n']";
    let fault: Fault = |own| {
        let is_first_true = |(_, way): &(Branch, Way)| way.truths[0].1;
        own.passing.retain(is_first_true);
    };
    let claim = "k^count(U) <= n^count(U) or count(U) >= 0";
    assert_caught(
        model,
        "a: proper",
        claim,
        &[("it always goes one way", fault)],
    );
}

/// No instance of a true lemma takes a way to fail, so what is read only there needs false ones.
#[test]
fn none_is_in_what_is_read_only_where_a_lemma_fails() {
    let (graphs, regime) = (family(GRAPHS), Regime::new(Vec::new()).unwrap());
    // A search ends at its first counterexample, so the samples are those of a true lemma.
    let samples = samples(
        written(&state(&graphs, "a: shape", "", "degree >= 0", "")),
        &regime,
    );
    let factorials = "prod(v in vertices: factorial(deg(v))) <= 1";
    for claim in ["is_proper", "is_left", "is_middle", "is_gamma", factorials] {
        let file = state(&graphs, "a: shape", "", claim, "");
        let read = Translation::new(written(&file), Logarithms::Limits, &[], &regime).unwrap();
        let tested = samples.iter().filter(|sample| read.test(sample).unwrap());
        assert!(tested.count() > 20, "{claim}");
    }
}
