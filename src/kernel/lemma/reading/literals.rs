//! The inequalities of a path, and what they show at a glance.

use super::super::amounts::Amount;
use super::super::classes::Rule;
use super::super::set::marks_of;
use super::{Read, Reader, Reading, Unknown};
use crate::number::{Constraint, Polynomial, Product, Rational, Relation};
use itertools::Itertools;
use num_integer::Integer;

impl Reader<'_, '_> {
    /// Gives the branch the literals of the path.
    pub(super) fn note_literals(&mut self) -> Read<()> {
        let bounds = self.bounds_on_factorials()?;
        let literals = [self.path.literals(), bounds].concat();
        self.branch.literals = literals.iter().map(|l| rounded(&self.reading, l)).collect();
        self.note_absent_edges();
        Ok(())
    }

    /// Some edges are absent if a literal is a sum of losses of which their number is one.
    fn note_absent_edges(&mut self) {
        let is_loss = |(product, c): &(Product, Rational)| product.degree() == 1 && c.is_negative();
        let polynomials = self
            .branch
            .literals
            .iter()
            .map(|literal| &literal.polynomial);
        let vanishing = polynomials
            .filter(|polynomial| polynomial.terms().iter().all(is_loss))
            .filter_map(|polynomial| {
                let unknowns = polynomial
                    .symbols()
                    .into_iter()
                    .map(|s| self.reading.unknown(s));
                unknowns.collect::<Option<Vec<_>>>()
            });
        let absent = vanishing.flatten().filter_map(|unknown| match unknown {
            Unknown::Edges { part, among, kind } | Unknown::Labels { part, among, kind } => {
                Some((*part, among.clone(), *kind))
            }
            _ => None,
        });
        let absent = absent.collect_vec();
        let layout = &self.reading.layout;
        let labels = layout
            .tests
            .iter()
            .filter(|test| test.amount == Amount::Label);
        let labels = marks_of(labels.map(|test| &test.mark));
        for (part, among) in absent
            .iter()
            .map(|(part, among, _)| (*part, among))
            .unique()
        {
            let is_absent = |kind| absent.contains(&(part, among.clone(), kind));
            // An edge of another part may repeat one of this part with another label.
            let is_shared = among.marks() & labels == 0 || layout.parts.len() == 1;
            if is_shared && (0..self.scope.model().kinds.len()).all(is_absent) {
                self.branch
                    .rules
                    .push(Rule::NoEdge(&layout.parts[part].edges & among));
            }
        }
        self.branch.absent = absent;
    }
}

/// A literal in whole numbers alone, made as strong as their being whole allows.
fn rounded(reading: &Reading, literal: &Constraint) -> Constraint {
    let is_whole = |symbol| !matches!(reading.unknown(symbol), None | Some(Unknown::Weight(_)));
    let constant = literal.polynomial.constant_term();
    let varying = &literal.polynomial - Polynomial::from(constant.clone());
    if varying.is_zero() || !varying.symbols().into_iter().all(is_whole) {
        return literal.clone();
    }
    let coefficients = varying
        .terms()
        .iter()
        .map(|(_, c): &(Product, Rational)| (c.numerator(), c.denominator()));
    let (gcd, lcm) = coefficients.fold((0.into(), 1.into()), |(g, l), (a, b)| {
        (a.gcd(&g), b.lcm(&l))
    });
    let scale = Rational::from(lcm) / Rational::from(gcd);
    let bound = -(constant * &scale);
    let least = if literal.relation == Relation::Positive {
        bound.floor() + Rational::ONE
    } else {
        bound.ceil()
    };
    Constraint::non_negative(varying.scaled(&scale) - Polynomial::from(least))
}
