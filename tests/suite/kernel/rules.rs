//! What the kernel draws from the rules, minima and literals of a statement that is written by hand,
//! each beside a near miss from which it must draw nothing. The reader makes few of these near misses.

use crate::arithmetic::facts;
use shapeproof::kernel::arithmetic::{Cases, Proof};
use shapeproof::kernel::lemma::Quantity::{Count, Weight};
use shapeproof::kernel::lemma::{
    Amount, Branch, Colour, Context, Counts, CutProof, Cuts, Definition, Ground, Kind, Minimum,
    Network, Part, Predicate, Quantity, Rejection, Rule, Set, Statement, Step, Table, Values,
    VertexAmount, predicates_of,
};
use shapeproof::number::{NoAssumptions, Symbol};
use shapeproof::search::arithmetic::{Regime, prove_for_whole};
use shapeproof::search::counting::tally;

/// Four sets of vertices, the edges of the one part, and some of those.
const A: Set = Set::Predicate(2);
const B: Set = Set::Predicate(3);
const C: Set = Set::Predicate(4);
const D: Set = Set::Predicate(5);
const EDGES: Set = Set::Predicate(6);
const SOME: Set = Set::Predicate(7);

/// One type of vertex, and one branch. In its `literals` the quantities are a, b and so on.
fn statement(rules: &[Rule], quantities: &[Quantity], literals: &str) -> Statement {
    let predicate = |number| Predicate {
        definition: match number {
            0 => Definition::Type(0),
            1..6 => Definition::Vertices(number),
            _ => Definition::Edges(number - 6),
        },
        needs: 0,
    };
    Statement {
        weights: vec![1.into()],
        kinds: vec![Kind {
            ends: vec![0, 0],
            has_labels: true,
        }],
        parts: vec![Part {
            name: "part".into(),
            edges: EDGES,
        }],
        predicates: (0..8).map(predicate).collect(),
        basic: predicates_of([&EDGES, &SOME]),
        rules: [rules, &[Rule::NoVertex(!&Set::Predicate(0))]].concat(),
        parameters: 1,
        quantities: quantities.to_vec(),
        branches: vec![Branch {
            literals: facts(literals),
            ..Branch::default()
        }],
        ..Statement::default()
    }
}

/// With a second type, which weighs twice as much.
fn with_two_types(mut statement: Statement) -> Statement {
    statement.weights.push(2.into());
    statement.predicates[1].definition = Definition::Type(1);
    statement.rules.pop();
    statement
}

fn context(statement: &Statement) -> Context<'_> {
    statement.contexts(&[], &NoAssumptions).next().unwrap()
}

/// Whether some class lies in `set`, when classes are told apart by the sets `kept`.
fn may_have(statement: &Statement, kept: &[Set], set: &Set) -> bool {
    let cuts = Cuts::new(context(statement), predicates_of(kept)).unwrap();
    cuts.classes().iter().any(|class| set.contains(*class))
}

/// Whether the counts contradict the literals.
fn has_proof(statement: &Statement) -> bool {
    let counts = Counts::new(context(statement), 0, &[], true).unwrap();
    let cases = prove_for_whole(&counts.goal, counts.constraints.clone(), Symbol(1), 4);
    cases.is_some_and(|cases| {
        let step = Step::Counts(counts.proof(cases));
        context(statement).check(&step).is_ok()
    })
}

fn is_absurd(rules: &[Rule], quantities: &[Quantity], literals: &str) -> bool {
    has_proof(&statement(rules, quantities, literals))
}

/// Between the sources A and these sinks.
fn minimum(sinks: Set, separator: Set, avoided: Set) -> Minimum {
    Minimum {
        name: "minimum".into(),
        network: Network {
            sources: A,
            edges: EDGES,
            sinks,
        },
        separator,
        avoided,
    }
}

/// Aims at the first literal, and tells all four sets apart.
fn cut_proof() -> CutProof {
    CutProof {
        literal: 0,
        helper: None,
        predicates: vec![2, 3, 4, 5],
        squeezes: Vec::new(),
        cuts: Vec::new(),
    }
}

fn number(position: usize) -> Quantity {
    Quantity::Written(position, "x".into())
}

fn degree(among: Set) -> VertexAmount {
    VertexAmount::degree(vec![0], among)
}

fn edges(labels: bool) -> Quantity {
    Quantity::Edges {
        part: 0,
        among: Set::ALL,
        kind: 0,
        labels,
    }
}

/// Each vertex of A has one of `edges`.
fn touched(edges: Set) -> Rule {
    Rule::Touched {
        vertices: A,
        edges,
        parts: vec![0],
    }
}

/// The degree of each vertex of A.
fn each_degree(among: Set, values: Values) -> Rule {
    Rule::Each(A, Amount::OfVertex(degree(among)), values)
}

#[test]
fn a_rule_about_a_forgotten_predicate_empties_no_class() {
    let statement = statement(&[Rule::NoVertex(&C - &A)], &[], "");
    assert!(!may_have(&statement, &[A, C], &(&C - &A)));
    assert!(may_have(&statement, &[C], &C));
}

#[test]
fn a_literal_empties_a_class_only_if_nothing_pays_for_it() {
    let leaves = |first: Set, second, literal| {
        let statement = statement(&[], &[Count(first), second], literal);
        [A, !&A].map(|set| may_have(&statement, &[A, B], &set))
    };
    assert_eq!(leaves(A, Count(B), "a <= 0"), [false, true]);
    assert_eq!(leaves(A, Count(B), "a <= 1"), [true, true]);
    assert_eq!(leaves(A, number(0), "a <= b"), [true, true]);
    assert_eq!(leaves(A, Count(&B - &A), "a <= b"), [true, true]);
    assert_eq!(leaves(&A - &C, Count(B), "a <= 0"), [true, true]);
}

#[test]
fn a_minimum_keeps_out_of_what_is_avoided_in_its_own_network_alone() {
    let may_meet = |other: Minimum, kept: &[Set]| {
        let mut statement = statement(&[], &[], "");
        statement.minima = vec![minimum(D, B, Set::EMPTY), other];
        may_have(&statement, kept, &(&B - &C))
    };
    let (same, all) = (minimum(D, A, !&C), [A, B, C, D]);
    let reversed = Minimum {
        network: same.network.reversed(),
        ..same.clone()
    };
    assert!(!may_meet(same.clone(), &all) && !may_meet(reversed, &all));
    assert!(may_meet(minimum(C, A, !&C), &all));
    assert!(may_meet(same, &[A, B, D]));
}

#[test]
fn a_side_is_a_minimum_only_if_it_is_no_larger_and_there_is_one_type() {
    let with = |side: Set, literal| {
        let mut statement = statement(&[], &[Count(side), Count(B)], literal);
        statement.minima = vec![minimum(D, B, !&C)];
        statement
    };
    let (all, avoided) = ([A, B, C, D], &A - &C);
    assert!(!may_have(&with(A, "a <= b"), &all, &avoided));
    assert!(may_have(&with(A, "a <= b + 1"), &all, &avoided));
    assert!(may_have(&with(D, "a <= b"), &all, &avoided));
    assert!(may_have(&with(A, "a <= b"), &[A, B, D], &avoided));
    assert!(may_have(&with_two_types(with(A, "a <= b")), &all, &avoided));
}

/// The cut that holds the sources, with all else to its right.
fn at_sources(cuts: &Cuts) -> Table {
    let colour = |class: &_| match A.contains(*class) {
        true => Colour::In,
        false => Colour::Right,
    };
    Table {
        minimum: 0,
        colours: cuts.classes().iter().map(colour).collect(),
    }
}

#[test]
fn with_two_types_a_minimum_is_the_lightest_and_not_the_smallest() {
    let error = |size: fn(Set) -> Quantity| {
        let mut statement = with_two_types(statement(&[], &[size(A), size(B)], "a < b"));
        statement.minima = vec![minimum(D, B, Set::EMPTY)];
        let known = Cuts::new(context(&statement), predicates_of(&[A, B, C, D])).unwrap();
        let cuts = vec![(1.into(), at_sources(&known))];
        let proof = CutProof {
            cuts,
            ..cut_proof()
        };
        proof.check(context(&statement)).err()
    };
    assert_eq!(error(Weight), None);
    assert_eq!(error(Count), Some(Rejection::Overspent));
}

#[test]
fn a_squeeze_empties_what_it_leaves_out_or_holds_where_no_minimum_lies() {
    let mut statement = statement(&[Rule::NoVertex(&A - &B)], &[], "");
    statement.minima = vec![minimum(D, B, C)];
    let mut cuts = Cuts::new(context(&statement), predicates_of(&[A, B, C, D])).unwrap();
    cuts.squeeze(&[at_sources(&cuts)]).unwrap();
    let sets = [&B - &A, &A & &C, &A - &C, &C - &B];
    let has = |set: Set| cuts.classes().iter().any(|class| set.contains(*class));
    assert_eq!(sets.map(has), [false, false, true, true]);
}

#[test]
fn an_equation_is_no_aim() {
    let statement = statement(&[], &[Count(A)], "0 = a + 1");
    let by_counts = Counts::new(context(&statement), 0, &[], false);
    assert_eq!(by_counts.err(), Some(Rejection::Malformed));
    let by_cuts = cut_proof().check(context(&statement));
    assert_eq!(by_cuts, Err(Rejection::Malformed));
}

#[test]
fn a_count_takes_no_fact_of_another_branch() {
    let mut statement = statement(&[], &[number(0)], "a > 0");
    statement.facts = vec![(facts("a <= 0").remove(0), Ground::Definition("a"))];
    let error = |statement: &Statement| Counts::new(context(statement), 0, &[0], false).err();
    assert_eq!(error(&statement), Some(Rejection::Malformed));
    statement.branches[0].facts.push(0);
    assert_eq!(error(&statement), None);
}

#[test]
fn a_case_of_the_counts_is_empty_only_with_a_proof() {
    let statement = statement(&[], &[number(0)], "a > 0");
    let counts = Counts::new(context(&statement), 0, &[], false).unwrap();
    let step = Step::Counts(counts.proof(Cases::Empty(Proof::Combination(Vec::new()))));
    let error = context(&statement).check(&step).err();
    assert!(matches!(error, Some(Rejection::Arithmetic(_))));
}

#[test]
fn a_tally_needs_a_linear_goal_and_a_margin_for_a_strict_one() {
    let is_tallied = |literal| {
        let statement = statement(&[], &[number(0), number(1)], literal);
        let claim = Counts::new(context(&statement), 0, &[], false)?.claim()?;
        let found = tally(&claim, &Regime::new(Vec::new()).unwrap());
        Ok(found.unwrap().open.is_empty())
    };
    assert_eq!(is_tallied("a < 0"), Ok(true));
    assert_eq!(is_tallied("a + 1 <= 0"), Ok(true));
    assert_eq!(is_tallied("a <= 0"), Ok(false));
    assert_eq!(is_tallied("a*b < 0"), Err(Rejection::NotLinear));
}

#[test]
fn a_rule_about_some_edges_of_a_group_says_nothing_of_the_group() {
    let doubled = |set| Rule::Each(set, Amount::Label, Values::AtLeast(2));
    let sizes = [edges(true), edges(false)];
    assert!(is_absurd(&[doubled(Set::ALL)], &sizes, "a < 2*b"));
    assert!(!is_absurd(&[doubled(!&SOME)], &sizes, "a < 2*b"));

    let meets = |edges| Rule::Meets { edges, some: A };
    let sizes = [Quantity::Total(A, degree(Set::ALL)), edges(false)];
    assert!(is_absurd(&[meets(EDGES)], &sizes, "a < b"));
    assert!(!is_absurd(&[meets(SOME)], &sizes, "a < b"));

    let sizes = [Quantity::Total(A, degree(Set::ALL)), Count(A)];
    assert!(is_absurd(&[touched(SOME)], &sizes, "a < b"));
    assert!(!is_absurd(&[touched(SOME)], &sizes, "b > 0"));
}

#[test]
fn an_edge_that_a_vertex_must_have_counts_once_and_only_where_it_lies() {
    let [all, some] = [Set::ALL, SOME].map(|among| Quantity::Total(A, degree(among)));
    let sizes = [all, some, Count(A)];
    let follows = |rules: &[Rule], denial| {
        let bounded = [Set::ALL, SOME].map(|among| each_degree(among, Values::Below(9)));
        is_absurd(
            &[rules, &bounded].concat(),
            &sizes,
            &format!("{denial}, b <= a"),
        )
    };
    assert!(follows(&[touched(SOME), touched(!&SOME)], "a < 2*c"));
    assert!(!follows(&[touched(SOME), touched(EDGES)], "a < 2*c"));
    assert!(follows(&[touched(SOME)], "b < c"));
    assert!(!follows(&[touched(EDGES)], "b < c"));
}

#[test]
fn a_sum_of_degrees_has_a_parity_only_if_the_least_degree_has_it() {
    let excludes = |values: &[Values], sum: i64| {
        let rules = values.iter().map(|own| each_degree(Set::ALL, own.clone()));
        let sizes = [Quantity::Total(A, degree(Set::ALL)), Count(A)];
        let literals = format!("a >= {sum}, a <= {sum}, b >= 1, b <= 1");
        is_absurd(&Vec::from_iter(rules), &sizes, &literals)
    };
    assert!(excludes(&[Values::Odd], 2) && !excludes(&[Values::Odd], 3));
    assert!(!excludes(&[Values::AtLeast(1)], 2));
    // More values are excluded than the kernel steps over.
    let large = [Values::Odd, Values::Except((0..16).collect())];
    assert!(excludes(&large, 15) && !excludes(&large, 17));
    let small = [Values::Below(21), Values::Except((5..21).collect())];
    assert!(excludes(&small, 5) && !excludes(&small, 4));
}

#[test]
fn a_power_or_a_label_is_1_only_where_it_must_be() {
    let is_one = |has_powers| {
        let power = Quantity::Total(A, VertexAmount::power(vec![(A, has_powers)]));
        is_absurd(&[], &[power, Count(A)], "a > b")
    };
    assert!(is_one(false) && !is_one(true));
    let mut statement = statement(&[], &[edges(true), edges(false)], "a > b");
    assert!(!has_proof(&statement));
    statement.kinds[0].has_labels = false;
    assert!(has_proof(&statement));
}

#[test]
fn a_rule_on_degrees_binds_its_own_vertices_and_its_own_part() {
    let degrees = |set: Set| [Quantity::Total(set.clone(), degree(Set::ALL)), Count(set)];
    for rule in [touched(EDGES), each_degree(Set::ALL, Values::AtLeast(1))] {
        let rules = [rule];
        assert!(is_absurd(&rules, &degrees(&A & &B), "a < b"));
        assert!(!is_absurd(&rules, &degrees(&A | &B), "a < b"));
    }
    let mut statement = statement(&[touched(EDGES)], &degrees(A), "a < b");
    statement.parts.push(statement.parts[0].clone());
    assert!(has_proof(&statement));
    statement.quantities[0] = Quantity::Total(A, VertexAmount::degree(vec![1], Set::ALL));
    assert!(!has_proof(&statement));
}

#[test]
fn the_degrees_of_a_type_add_up_to_the_ends_of_that_type() {
    let excludes = |literal| {
        let degrees = |among| Quantity::Total(Set::Predicate(0), degree(among));
        let sizes = [degrees(Set::ALL), edges(true), degrees(SOME)];
        let literals = format!("{literal}, c >= 0");
        let mut statement = with_two_types(statement(&[], &sizes, &literals));
        statement.kinds[0].ends = vec![0, 1];
        has_proof(&statement)
    };
    assert!(excludes("a > b") && excludes("a < b") && !excludes("a < 2*b"));
}
