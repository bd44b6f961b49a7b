//! The steps of a count, and the splits on counts.

use crate::conditions::{family, prove};
use itertools::iproduct;
use shapeproof::kernel::arithmetic::{Cases, whole};
use shapeproof::kernel::conditions::{Rejection, Requirement, check};
use shapeproof::kernel::counting::{
    Claim, Class, Count, CountingError, Counts, Fact, Obligations, Part, Piece, Sort, Step,
};
use shapeproof::number::{Constraint, NoAssumptions, Order, Point, Polynomial, Rational, Symbol};

fn x(number: u32) -> Polynomial {
    Symbol(number).into()
}

fn number(value: i64) -> Polynomial {
    value.into()
}

#[test]
fn rounding_keeps_the_whole_solutions_and_is_tight() {
    let relations = [
        Constraint::positive,
        Constraint::non_negative,
        Constraint::zero,
    ];
    for (relation, (a, b), c) in iproduct!(relations, [(12, 18), (3, -2), (-4, 0)], -13..=13) {
        let sum = x(1) * number(a) + x(2) * number(b) + number(c);
        let given = relation(sum.scaled(&Rational::new(1, 6)));
        let rounded = whole(&given, |_| true);
        let mut is_tight = rounded.truth() == Some(false);
        for (first, second) in iproduct!(-5..=5i64, -5..=5i64) {
            let point = Point::from_iter([(Symbol(1), first.into()), (Symbol(2), second.into())]);
            assert_eq!(point.implies(&rounded), point.implies(&given), "{given:?}");
            is_tight |= point.evaluate(&rounded.polynomial).is_zero();
        }
        assert!(is_tight, "{given:?}");
    }
}

/// Symbol 1 is a parameter, and the multipliers are the symbols from 2 on.
fn refusal(lines: &[Polynomial], step: Step) -> Option<CountingError> {
    let mut obligations = Obligations {
        first: Symbol(2),
        lines: lines
            .iter()
            .cloned()
            .map(Constraint::non_negative)
            .collect(),
    };
    obligations.apply(&step, &NoAssumptions).err()
}

const BAD_STEP: Option<CountingError> = Some(CountingError::BadStep);

#[test]
fn an_obligation_is_not_paid_by_itself_or_by_subtracting_another() {
    let drop = |lines: [Polynomial; 2], by, times: i64| {
        refusal(&lines, Step::Drop(0, vec![(by, times.into())]))
    };
    assert_eq!(drop([x(2), x(2)], 1, 1), None);
    assert_eq!(drop([x(2), x(2)], 0, 1), BAD_STEP);
    assert_eq!(drop([x(2), -x(2)], 1, -1), BAD_STEP);
}

#[test]
fn only_a_multiplier_with_a_known_slope_is_chosen() {
    let set = |line| refusal(&[line], Step::Set(0, number(1)));
    assert_eq!(set(x(2) * x(3)), None);
    assert_eq!(set(x(2) * x(2)), BAD_STEP);
    let eliminate = |line| refusal(&[line], Step::Eliminate(1));
    assert_eq!(eliminate(x(2) + x(3)), None);
    assert_eq!(eliminate(x(2) * x(3)), BAD_STEP);
}

/// The facts in a case. Symbol 1 is a parameter, 2 and 3 count edges, 4 counts the components, and
/// 5 is the exponent.
fn facts(
    part: Part,
    known: &[Polynomial],
    when: &[Constraint],
) -> Result<Vec<Polynomial>, CountingError> {
    let edges = [0, 1].map(|kind| {
        Count::Members(Class {
            sort: Sort::Edge(kind),
            amount: 1,
            open: false,
        })
    });
    let counts = [edges, [Count::Components, Count::Exponent]].concat();
    let fact = |own: &Polynomial| Fact::new("It", None, Constraint::non_negative(own.clone()));
    let claim = Claim {
        piece: Piece::Middle,
        counts: Counts::new(Symbol(2), part, counts),
        costs: Vec::new(),
        facts: known.iter().map(|own| fact(own).into()).collect(),
    };
    let facts = claim.facts_when(when)?.into_iter();
    Ok(facts.map(|own| own.constraint.polynomial.clone()).collect())
}

#[test]
fn a_split_compares_the_counts_of_one_component() {
    let on = |part, sides: &[Polynomial]| {
        let when: Vec<_> = sides.iter().cloned().map(Constraint::positive).collect();
        facts(part, &[], &when)
    };
    let bad = Err(CountingError::BadSplit);
    assert_eq!(on(Part::Floating, &[x(2)]), Ok(vec![x(2) - x(4)]));
    assert_eq!(on(Part::Whole, &[x(2)]), bad);
    for side in [x(2) + x(1), x(2) * x(3), x(5), x(6)] {
        assert_eq!(on(Part::Floating, &[x(2), side]), bad);
    }
}

#[test]
fn a_fact_is_used_only_as_a_linear_form_in_the_counts() {
    let known = [x(1) * x(2), x(2) + number(3), x(2) * x(3)];
    let (linear, with_constant) = (x(1) * x(2), x(2) + x(4) * number(3));
    assert_eq!(facts(Part::Whole, &known, &[]), Ok(vec![linear.clone()]));
    assert_eq!(
        facts(Part::Floating, &known, &[]),
        Ok(vec![linear.clone(), with_constant.clone()])
    );
    let three = Constraint::zero(x(2) * number(2) - number(6));
    assert_eq!(
        facts(Part::Floating, &known, &[three]),
        Ok(vec![
            x(2) - x(4) * number(3),
            linear,
            with_constant,
            x(3) * number(3)
        ])
    );
    let half = Constraint::zero(x(2) * number(2) - number(1));
    assert_eq!(facts(Part::Floating, &[], &[half]), Ok(vec![-x(4)]));
}

#[test]
fn a_case_of_the_parameters_says_nothing_of_the_first_count() {
    let family = family("parameters = ['n', 'k']\ncoefficient = 'n^(-9*labels)'");
    let proved = prove(&family, Requirement::Middle).unwrap();
    let split_on = |symbol: Symbol| {
        let mut proof = proved.proof().clone();
        proof.cases = Cases::Split {
            on: symbol.into(),
            branches: Box::new([(); 3].map(|()| proof.cases.clone())),
        };
        check(&family, &proof).err()
    };
    assert_eq!(split_on(family.symbols().find("k").unwrap()), None);
    assert_eq!(
        split_on(family.symbols().unused()),
        Some(Rejection::ForeignCase)
    );
}
