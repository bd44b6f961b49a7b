//! What the kernel is told is data, which is tested against the family's text.

use super::*;
use shapeproof::analysis::conditions::audit;
use shapeproof::kernel::conditions::{self, Requirement};
use shapeproof::kernel::counting::{Counts, Fact, Piece, Role, Sort};
use shapeproof::kernel::form::ProductForm;
use shapeproof::kernel::{Coefficient, Subject};
use shapeproof::number::{Constraint, Order, Point, Polynomial, Rational, Symbols, Value};
use shapeproof::shape::{Model, Shape};
use std::sync::Arc;

const RULES: &str = include_str!("../../../rules/counting.toml");

/// A family whose reader makes a mistake.
pub struct Misread<'a>(pub &'a Family, pub &'a dyn Fn(&mut ProductForm));

impl Subject for Misread<'_> {
    fn model(&self) -> &Model {
        self.0.model()
    }

    fn symbols(&self) -> &Symbols {
        self.0.symbols()
    }

    fn constraints(&self) -> Vec<Constraint> {
        self.0.constraints()
    }

    fn admits(&self, point: &Point) -> bool {
        self.0.admits(point)
    }

    fn product_form(&self, of: Coefficient, order: &dyn Order) -> Result<ProductForm, Rejection> {
        let mut form = self.0.product_form(of, order)?;
        self.1(&mut form);
        Ok(form)
    }

    fn facts(&self, piece: Piece, counts: &Counts) -> Vec<Arc<Fact>> {
        self.0.facts(piece, counts)
    }

    fn lambda_at(&self, shape: &Shape, point: &Point) -> Result<Value, String> {
        self.0.lambda_at(shape, point)
    }

    fn read_shape(&self, text: &str) -> Option<Shape> {
        self.0.read_shape(text)
    }

    fn read_number(&self, text: &str, point: &Point) -> Option<Value> {
        self.0.read_number(text, point)
    }
}

#[test]
fn a_fault_of_the_reader_is_caught() {
    let family = graphs(SAFE, DENSER, "powers", "gaussian");
    let proof = prove(&family, Requirement::Semidefinite).unwrap();
    let passes = |fault: fn(&mut ProductForm)| {
        audit(
            &family,
            [&conditions::check(&Misread(&family, &fault), proof.proof()).unwrap()],
        )
        .is_ok()
    };
    assert!(passes(|_| {}));
    let faults: [fn(&mut ProductForm); 6] = [
        |form| form.connected = true,
        |form| form.groups = 2.into(),
        |form| form.constant = 2.into(),
        |form| form.couplings[0].factor.later.clear(),
        |form| form.couplings[0].factor.later[0].ratio = Value::ONE,
        |form| {
            if let shapeproof::kernel::form::Prior::Measure(measure) = &mut form.priors[0] {
                measure.atoms[0].gaussian = true;
            }
        },
    ];
    for (number, fault) in faults.into_iter().enumerate() {
        assert!(!passes(fault), "fault {number}");
    }
}

#[test]
fn a_cost_that_is_too_low_is_caught() {
    let family = graphs(SAFE, DENSER, "powers", "gaussian");
    for condition in [Requirement::Middle, Requirement::Gamma] {
        let proved = prove(&family, condition).unwrap();
        let (argument, point) = (&proved.cases()[0].1, &proved.proof().point);
        let passes = |claim| {
            family
                .audit_costs(Coefficient::Moments, &argument.form, &[&claim], point)
                .is_ok()
        };
        let claim = &argument.claims[0].0;
        assert!(passes(claim.clone()));
        let lowered = |sort: fn(Sort) -> bool| {
            let mut claim = claim.clone();
            let own = claim
                .costs
                .iter_mut()
                .filter(|cost| cost.count.class().is_some_and(|class| sort(class.sort)));
            own.for_each(|cost| cost.exponent -= Polynomial::from(Rational::new(1, 1000)));
            claim
        };
        assert!(!passes(lowered(|sort| matches!(sort, Sort::Edge(_)))));
        assert!(!passes(lowered(|sort| matches!(
            sort,
            Sort::Vertex(_, Role::Interior)
        ))));
    }
}

#[test]
fn a_lost_comparison_with_a_high_label_or_degree_is_caught() {
    for (input, lost) in [
        ("gaussian", "all(e in edges: label(e) <= 7)"),
        ("rademacher", "all(v in vertices: deg(v) < 9)"),
    ] {
        let plain = graphs(SAFE, DENSER, "multilinear", input);
        let proof = prove(&plain, Requirement::Semidefinite).unwrap();
        let cut = graphs(SAFE, &format!("{DENSER} * {lost}"), "multilinear", input);
        assert!(audit(&plain, [&proof]).is_ok() && audit(&cut, [&proof]).is_err());
    }
}

#[test]
fn a_new_fact_widens_a_region_with_no_new_code() {
    let family = || built_in("biclustering");
    let lemmas = RULES
        .split("[[lemma]]")
        .filter(|own| !own.contains("A forest grows") && !own.contains("A tree spans"));
    let fewer = lemmas.collect::<Vec<_>>().join("[[lemma]]");
    let with =
        |facts: &str| prove(&family().with_counting_facts(facts), Requirement::Middle).is_ok();
    assert!(!with(&fewer) && with(RULES));
}

#[test]
fn a_false_fact_is_caught() {
    let false_fact = "[[lemma]]\nname = 'Few'\nforall = ['a: shape']\nclaim = 'count(vertices) <= count(edges) + count(U & V)'\n";
    let family = graphs(
        "'k = n^(3/4)', 'q = n^(-1/3)'",
        DENSER,
        "multilinear",
        "rademacher",
    );
    assert!(prove(&family, Requirement::Middle).is_err());
    let family = family.with_counting_facts(&(false_fact.to_owned() + RULES));
    assert!(audit(&family, [&prove(&family, Requirement::Middle).unwrap()]).is_err());
}

#[test]
fn a_case_may_not_speak_of_a_multiplier() {
    let family = graphs(SAFE, DENSER, "multilinear", "rademacher");
    let mut proof = prove(&family, Requirement::Semidefinite)
        .unwrap()
        .proof()
        .clone();
    let case = proof.cases.clone();
    proof.cases = shapeproof::kernel::arithmetic::Cases::Split {
        on: shapeproof::number::Symbol(30).into(),
        branches: Box::new([case.clone(), case.clone(), case]),
    };
    assert_eq!(
        conditions::check(&family, &proof).err(),
        Some(Rejection::ForeignCase)
    );
}
