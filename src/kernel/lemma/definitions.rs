//! What the definitions of a branch's marks say of its counts.

use super::amounts::{Amount, Test, range};
use super::classes::Rule;
use super::reading::Barred;
use super::set::{Set, marks_of};
use super::tally::Tally;
use crate::family::product::Census;
use crate::language::Property;
use crate::number::{Constraint, Polynomial};
use itertools::Itertools;
use std::slice::from_ref;

/// Polynomials that are not negative.
type Bounds = Vec<Polynomial>;

impl Tally<'_> {
    pub(super) fn definitions(&mut self) -> Vec<Constraint> {
        let mut bounds = [
            self.of_minima(),
            self.of_rules(),
            self.of_tests(),
            self.of_gammas(),
        ]
        .concat();
        for barred in &self.branch.barred {
            bounds.extend(self.least_degrees(barred));
        }
        for set in &self.branch.inhabited {
            bounds.push(self.count(set) - Polynomial::from(1));
        }
        bounds.extend(self.of_twins());
        // Leaving out a bound is always safe, and one without a negative term seldom says anything.
        bounds.retain(|bound| !bound.sides().1.is_zero());
        bounds
            .into_iter()
            .unique()
            .map(Constraint::non_negative)
            .collect()
    }

    fn kinds(&self) -> std::ops::Range<usize> {
        0..self.reading.statement.scope().model().kinds.len()
    }

    /// A minimum separator is no heavier than U or V, and has the types of any other (PR Remark 7.52).
    fn of_minima(&mut self) -> Bounds {
        let (reading, mut bounds) = (self.reading, Vec::new());
        let mut minima = reading.minima(self.branch);
        minima.retain(|minimum| minimum.separator.marks() & !self.kept == 0);
        for (place, minimum) in minima.iter().enumerate() {
            let network = &minimum.network;
            for side in [&network.sources, &network.sinks] {
                if side.marks() & !self.kept == 0 {
                    bounds.push(self.weight(side) - self.weight(&minimum.separator));
                }
            }
            let opposite = minima[..place]
                .iter()
                .filter(|other| other.network == network.reversed());
            for (other, of_type) in opposite.cartesian_product(&reading.layout.types) {
                let gap = self.count(&(&minimum.separator & of_type))
                    - self.count(&(&other.separator & of_type));
                bounds.extend([-&gap, gap]);
            }
        }
        bounds
    }

    /// An edge that has an end in a set adds its label to a degree there.
    fn of_rules(&mut self) -> Bounds {
        let (strands, mut bounds) = (self.strands.clone(), Vec::new());
        for rule in self.classes.rules().to_vec() {
            match rule {
                Rule::Touched { vertices, edges } => {
                    let possible = strands.iter().filter(|strand| !strand.lies_in(&!edges));
                    let possible = possible.cloned().collect_vec();
                    for class in self.classes_in(vertices) {
                        bounds.push(self.degree(class, &possible) - self.members(class));
                    }
                }
                Rule::Meets { edges, some } => {
                    for strand in strands.iter().filter(|strand| strand.lies_in(edges)) {
                        let labels: Polynomial = self
                            .kinds()
                            .map(|kind| self.edges(strand, kind, true))
                            .sum();
                        bounds.push(self.degrees(some, from_ref(strand)) - labels);
                    }
                }
                _ => {}
            }
        }
        bounds
    }

    /// The sum of an amount lies between the least and the most that each member can add.
    fn of_tests(&mut self) -> Bounds {
        let all = &self.reading.layout.tests;
        let mut bounds = Vec::new();
        let mut bound =
            |sum: Polynomial, members: Polynomial, (least, most): (i64, Option<i64>)| {
                bounds.push(&sum - members.scaled(&least.into()));
                bounds.extend(most.map(|most| members.scaled(&most.into()) - sum));
            };
        for (place, first) in all.iter().enumerate() {
            let amount = &first.amount;
            let (known, shape) = match amount {
                Amount::Label => (self.edge_marks, 0),
                Amount::Order { shape, .. } => (self.kept, marks_of([&shape.u, &shape.v])),
            };
            let is_known =
                |test: &&Test| test.amount == *amount && (test.mark.marks() | shape) & !known == 0;
            let tests = all.iter().filter(is_known).collect_vec();
            if tests.is_empty() || all[..place].iter().any(|test| test.amount == *amount) {
                continue;
            }
            if *amount == Amount::Label {
                for (strand, kind) in self.strands.clone().iter().cartesian_product(self.kinds()) {
                    let (labels, edges) = (
                        self.edges(strand, kind, true),
                        self.edges(strand, kind, false),
                    );
                    bound(labels, edges, range(&tests, strand.markings[0], 1));
                }
            }
            for class in self.classes_in(&Set::ALL) {
                if let Some((sum, [degree, power])) = self.order(class, amount) {
                    bound(
                        sum,
                        self.members(class),
                        range(&tests, class, (degree + power).into()),
                    );
                }
            }
        }
        bounds
    }

    /// A shape has the same counts at each of its places.
    fn of_twins(&mut self) -> Bounds {
        let census = Census::new(self.reading.statement.scope(), 1);
        let mut bounds = Vec::new();
        for [a, b] in &self.reading.twins {
            for (_, count) in census.counts() {
                let gap = self.census(a, count) - self.census(b, count);
                bounds.extend([-&gap, gap]);
            }
        }
        bounds
    }

    /// The indices of a γ have power 1.
    fn of_gammas(&mut self) -> Bounds {
        let mut bounds = Vec::new();
        for (shape, property) in &self.branch.properties {
            if *property != Property::Gamma {
                continue;
            }
            for index in shape.indices() {
                bounds.push(self.count(index.0) - self.powers(index.0, index));
            }
        }
        bounds
    }

    /// For each class, the least that a vertex's degree, or its degree and power together, can be.
    fn least_degrees(&mut self, barred: &Barred) -> Bounds {
        let mut bounds = Vec::new();
        for class in self.classes_in(&barred.vertices) {
            let Some((sum, [touching, holding])) = self.order(class, &barred.amount) else {
                continue;
            };
            let fits = |amount: u32, terms: u32| amount >= terms && (terms > 0 || amount == 0);
            let is_possible = |total: u32| {
                (0..=total).any(|d| {
                    fits(d, touching)
                        && fits(total - d, holding)
                        && !barred.pairs.contains(&(d, total - d))
                })
            };
            // With no edge and no power, only the total 0 is possible; any larger bound empties the class.
            let least = (0..=barred.pairs.len() as u32 + touching + holding)
                .find(|total| is_possible(*total))
                .unwrap_or(1);
            bounds.push(sum - self.members(class).scaled(&least.into()));
        }
        bounds
    }
}
