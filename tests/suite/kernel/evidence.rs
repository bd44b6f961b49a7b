//! Evidence about lemmas at the edge of what the kernel takes.

use crate::conditions::regime;
use crate::lemmas::{GRAPHS, family, shape, state, written};
use itertools::Itertools;
use shapeproof::family::LemmaFile;
use shapeproof::kernel::lemma::{
    Colour, Context, Counts, CutProof, Cuts, Predicates, Rejection, Statement, Table,
};
use shapeproof::number::{Constraint, NoAssumptions, Point, Symbol};
use shapeproof::reader::lemma::{Instance, LemmaError, Logarithms, Member, Refuted, Translation};

fn lemma(forall: &str, claim: &str) -> LemmaFile {
    state(&family(GRAPHS), forall, "", claim, "")
}

fn read(file: &LemmaFile) -> Result<Statement, LemmaError> {
    Ok(Translation::new(written(file), Logarithms::Limits, &[], &NoAssumptions)?.statement)
}

fn context(statement: &Statement) -> Context<'_> {
    statement.contexts(&[], &NoAssumptions).next().unwrap()
}

fn cuts(statement: &Statement, predicates: Predicates) -> Result<Cuts<'_>, Rejection> {
    Cuts::new(context(statement), predicates)
}

#[test]
fn a_gamma_is_a_counterexample_about_gammas() {
    let file = lemma("g: gamma", "labels == 0");
    let instance = Instance {
        point: Point::default(),
        members: vec![Member::Shape(shape("u v | u-w v-w | w"))],
    };
    assert_eq!(Refuted::check(written(&file), instance).err(), None);
}

#[test]
fn a_cut_needs_the_predicates_of_its_sources_and_sinks() {
    let file = lemma("a: shape", "count(leftmost(left_part(a))) == 0");
    let statement = read(&file).unwrap();
    let [whole, part] = context(&statement).minima()[..] else {
        panic!("one minimum for the shape and one for its left part")
    };
    let error = |predicates, minimum| cuts(&statement, predicates).unwrap().wiring(minimum).err();
    assert_eq!(error(0, whole), None);
    assert_eq!(error(0, part), Some(Rejection::ForgottenPredicate));
    assert_eq!(error(whole.predicates(), part), None);
}

#[test]
fn a_squeeze_needs_the_predicates_of_its_minimum() {
    let file = lemma("a: shape", "count(leftmost) == 0");
    let statement = read(&file).unwrap();
    let error = |predicates| {
        let mut cuts = cuts(&statement, predicates).unwrap();
        let colours = vec![Colour::In; cuts.classes().len()];
        let table = Table {
            minimum: 0,
            colours,
        };
        cuts.squeeze(&[table]).err()
    };
    let needed = context(&statement).minima()[0].predicates();
    assert_eq!(error(0), Some(Rejection::ForgottenPredicate));
    assert_eq!(error(needed), Some(Rejection::Overspent));
}

#[test]
fn a_cut_names_only_predicates_of_the_statement() {
    let statement = read(&lemma("a: shape", "count(leftmost) == 0")).unwrap();
    let is_malformed = |predicate| {
        let proof = CutProof {
            literal: 0,
            helper: None,
            predicates: vec![predicate],
            squeezes: Vec::new(),
            cuts: Vec::new(),
        };
        let checked = proof.check(context(&statement));
        checked.err() == Some(Rejection::Malformed)
    };
    let count = statement.predicates.len();
    assert_eq!(
        [count - 1, count, 200].map(is_malformed),
        [false, true, true]
    );
}

#[test]
fn more_than_2000_classes_are_refused() {
    let types = (0..5).map(|i| format!("vertex.t{i}.size = 'n'\n")).join("");
    let family = family(&format!(
        "parameters = ['n']\n{types}edge.e.ends = ['t0', 't0']"
    ));
    let claim = "labels(a) + labels(b) + labels(c) + labels(d) + labels(f) + labels(g) == 1";
    let file = state(&family, "a, b, c, d, f, g: shape", "", claim, "");
    let statement = read(&file).unwrap();
    // A vertex has one of 5 types and 1 + 6·4 places. A predicate that no rule speaks of doubles that.
    let classes = |spare: u32| {
        let predicates = statement.types() | Predicates::MAX << (Predicates::BITS - spare);
        cuts(&statement, predicates).map(|cuts| cuts.classes().len())
    };
    assert_eq!(classes(4), Ok(2000));
    assert_eq!(classes(5), Err(Rejection::TooLarge));
}

#[test]
fn too_many_predicates_are_refused() {
    let error = |shapes: usize| {
        let claim = format!("labels(compose({})) == 0", vec!["a"; shapes].join(", "));
        read(&lemma("a: shape", &claim)).err()
    };
    // The type and the first U take two of the 128 predicates, and each shape five.
    assert_eq!(error(25), None);
    assert_eq!(error(26), Some(LemmaError::TooLarge));
}

#[test]
fn unknowns_count_as_one_only_if_they_occur_through_their_sum() {
    let unknowns = |claim| {
        let file = lemma("x, y: natural", claim);
        let statement = read(&file).unwrap();
        let goal = Counts::new(context(&statement), 0, &[], false)
            .unwrap()
            .goal;
        goal.polynomial.symbols().len()
    };
    assert_eq!(unknowns("x + y < 3"), 1);
    assert_eq!(unknowns("x + 2*y < 3"), 2);
    assert_eq!(unknowns("x^2 + x*y + y^2 < 3"), 2);
}

#[test]
fn a_split_is_rounded_on_counts_and_not_on_constants() {
    let family = family("parameters = ['n']\nconstants = ['c']");
    let statement = read(&state(&family, "x: natural", "", "x < 3", "")).unwrap();
    let counts = Counts::new(context(&statement), 0, &[], false).unwrap();
    let is_rounded = |symbol: Symbol| {
        let side = Constraint::positive(symbol.into());
        counts.rounded(&side) != side
    };
    assert!(is_rounded(Symbol(statement.parameters)));
    assert!(!is_rounded(family.symbols().find("c").unwrap()));
}

#[test]
fn what_a_class_or_an_earlier_answer_settles_needs_no_step() {
    for (forall, claim, is_settled) in [
        ("a: middle", "count(leftmost) == count(U)", true),
        ("a: middle", "count(rightmost) == count(V)", true),
        ("a: middle", "count(leftmost) == count(V)", false),
        ("a: left", "count(rightmost) == count(V)", true),
        ("x, y: natural", "x <= y or y <= x", true),
        ("x, y: natural", "x < y or y < x", false),
        ("x: natural", "x < x + 1", true),
        ("x: natural", "x >= 0", true),
    ] {
        let file = lemma(forall, claim);
        let branches = read(&file).unwrap().branches;
        assert_eq!(branches.is_empty(), is_settled, "{forall}: {claim}");
    }
}

#[test]
fn an_assumed_inequality_needs_no_split() {
    let family = family("parameters = ['n']\nconstants = ['c']\nassume = ['c >= 0']");
    let branches = |claim| {
        let file = state(&family, "", "", claim, "");
        Translation::new(written(&file), Logarithms::Limits, &[], &regime(&family))
            .map(|own| own.statement.branches.len())
    };
    assert_eq!(branches("c >= 0"), Ok(0));
    assert!(matches!(branches("c > 0"), Err(LemmaError::Open(_))));
}

#[test]
fn a_question_that_is_not_read_stays_open() {
    for (read_claim, unread_claim) in [
        ("degree(a) >= 0", "automorphisms(left_part(a)) >= 0"),
        (
            "sum(v in U: deg(v) < 1) >= 0",
            "sum(v in U: deg(v) << 1) >= 0",
        ),
        (
            "prod(v in U: 2^(deg(v) - deg(v))) == 1",
            "prod(v in U: (-2)^(deg(v) - deg(v))) == 1",
        ),
    ] {
        let branches = |claim| read(&lemma("a: shape", claim)).unwrap().branches.len();
        assert_eq!(branches(read_claim), 0, "{read_claim}");
        assert_ne!(branches(unread_claim), 0, "{unread_claim}");
    }
}

#[test]
fn only_the_shapes_that_an_instance_varies_are_laid_out() {
    let classes = |forall, hypothesis, claim| {
        let file = state(&family(GRAPHS), forall, hypothesis, claim, "");
        cuts(&read(&file).unwrap(), 0).unwrap().classes().len()
    };
    assert_eq!(classes("a: shape", "", "count(U) == 0"), 5);
    assert_eq!(classes("a, b: shape", "", "count(U(a)) == count(U(b))"), 9);
    assert_eq!(
        classes("a: shape", "", "count(U) == count(U(shape('u | u-v | v')))"),
        5
    );
    assert_eq!(
        classes("a, b: shape;S: separator(a)", "a == b", "count(S) == 0"),
        5
    );
}
