//! The facts that a proof by counting may add up: those of `rules/counting.toml`, said of each
//! shape of a branch, and those that follow from definitions.

use super::placed::Placed;
use super::rows::property;
use super::{Failure, Read, Reader, Walk, Written};
use crate::family::Lemma;
use crate::kernel::lemma::{Ground, Quantity, Rule, Set, predicates_of};
use crate::language::{Class, Comparison, Expr, Fold, Measure, Node, Property, Type};
use crate::number::{Constraint, Polynomial};
use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;
use std::iter::repeat;

/// With more types than this, a fact is said of each type and of all together, but of no other union.
const MAX_UNITED_TYPES: usize = 3;

impl<'a> Written<'a> {
    /// The counting facts, as lemmas about the same family. A lemma that claims what one of them
    /// does may use none.
    pub(crate) fn counting_facts(self) -> &'a [Lemma] {
        let facts = self.family.counting_lemmas();
        let is_one = facts.iter().any(|fact| fact.claim == self.lemma.claim);
        if is_one { &[] } else { facts }
    }
}

impl<'p> Reader<'_, 'p> {
    /// Notes what holds on the current branch.
    pub(super) fn know(&mut self, fact: Constraint, ground: Ground) {
        if fact.truth() != Some(true) {
            let entry = self.facts.entry(fact);
            if !self.now.branch.facts.contains(&entry.index()) {
                self.now.branch.facts.push(entry.index());
            }
            entry.or_insert(ground);
        }
    }

    /// Gives each branch its facts, and the predicates to count by.
    pub(super) fn add_facts(&mut self, walks: &mut [Walk], lemmas: &'p [Lemma]) -> Read<()> {
        let shapes = [self.layout.parts.clone(), self.counted.clone()].concat();
        let mut counted = 0;
        for shape in &shapes {
            let ends = self.touched(shape)?;
            counted |= predicates_of([&shape.vertices, &shape.u, &shape.v, &ends, &shape.share()]);
        }
        // What only the counting facts speak of does not slow down a proof by cuts.
        self.layout.statement.basic |= self.layout.statement.edge_predicates();
        let (minima, mut said) = (self.layout.statement.minima.clone(), FxHashMap::default());
        for walk in walks {
            self.now.branch = std::mem::take(&mut walk.branch);
            let rules = self.now.branch.rules.iter();
            let barred = rules.filter(|rule| matches!(rule, Rule::Each(..)));
            self.now.branch.counted = barred.fold(counted, |all, rule| all | rule.predicates());
            self.know_minima();
            self.know_twins()?;
            let plain = shapes.iter().map(|shape| (shape.clone(), None));
            let classified = walk.properties.iter().cloned();
            for key in plain.chain(classified.map(|(shape, own)| (shape, Some(own)))) {
                let facts = said.entry(key).or_insert_with_key(|(shape, class)| {
                    let about = lemmas.iter().filter(|lemma| is_about(lemma, *class));
                    about.flat_map(|own| self.say_of(own, shape)).collect_vec()
                });
                for (fact, name) in facts {
                    self.know(fact.clone(), Ground::Fact(name.to_owned()));
                }
            }
            self.layout.statement.minima.clone_from(&minima);
            walk.branch = std::mem::take(&mut self.now.branch);
        }
        Ok(())
    }

    /// The ends of a shape's edges.
    pub(super) fn touched(&mut self, shape: &Placed) -> Read<Set> {
        let parts = shape
            .parts
            .iter()
            .map(|own| self.layout.parts[*own].clone());
        let pieces = match shape.is_piece {
            true => vec![shape.clone()],
            false => parts.collect(),
        };
        let mut all = Set::EMPTY;
        for own in pieces {
            let ends = self.layout.ends(&own, &own.edges)?;
            // The rules on edges imply this, but too late to keep the list of classes short.
            self.layout.no_vertex(&ends - &own.vertices);
            all = &all | &ends;
        }
        Ok(all)
    }

    /// A minimum separator is no heavier than U or V, and has the types of any other (PR Remark 7.52).
    fn know_minima(&mut self) {
        let ground = || Ground::Definition("a minimum separator");
        let minima = [&self.layout.statement.minima[..], &self.now.branch.minima].concat();
        for (place, minimum) in minima.iter().enumerate() {
            for side in [&minimum.network.sources, &minimum.network.sinks] {
                let gap = self.weight(side.clone()) - self.weight(minimum.separator.clone());
                self.know(Constraint::non_negative(gap), ground());
            }
            let opposite = minima[..place]
                .iter()
                .filter(|other| other.network == minimum.network.reversed());
            for (other, t) in iproduct!(opposite, 0..self.scope.model().types.len()) {
                let gap = self.count(self.of_types(&minimum.separator, &[t]))
                    - self.count(self.of_types(&other.separator, &[t]));
                self.know(Constraint::zero(gap), ground());
            }
        }
    }

    /// A shape has the same counts at each of its places.
    fn know_twins(&mut self) -> Read<()> {
        for [a, b] in self.twins.clone() {
            for (a, b) in self.census(&a)?.into_iter().zip(self.census(&b)?) {
                let ground = Ground::Definition("one shape at two places");
                self.know(Constraint::zero(a - b), ground);
            }
        }
        Ok(())
    }

    /// The edges and labels of each kind, and the vertices, degrees and powers by type, by place in
    /// the indices, and by whether they have an edge.
    fn census(&mut self, shape: &Placed) -> Read<Vec<Polynomial>> {
        let (model, ends) = (self.scope.model(), self.touched(shape)?);
        let kinds = iproduct!(0..model.kinds.len(), [false, true]);
        let mut all = kinds
            .map(|(kind, labels)| self.edges(shape, &Set::ALL, kind, labels))
            .collect_vec();
        let [u, v, ends] = [&shape.u, &shape.v, &ends].map(|set| [set.clone(), !set]);
        for (t, u, v, ends) in iproduct!(0..model.types.len(), u, v, ends) {
            let members = Set::Intersection(vec![self.of_types(&shape.vertices, &[t]), u, v, ends]);
            all.extend([
                self.degrees(shape, &Set::ALL, &members),
                self.powers(shape, &members),
                self.count(members),
            ]);
        }
        Ok(all)
    }

    /// What a counting fact says of a shape, for each value of its other variables.
    fn say_of(&mut self, lemma: &'p Lemma, shape: &Placed) -> Vec<(Constraint, &'p str)> {
        let model = self.scope.model();
        let is_weight = |part: &Expr| {
            matches!(
                part.node(),
                Node::Weight(_) | Node::Measure(Measure::Norm, _)
            )
        };
        // Without these words, what a fact says of a union is the sum of what it says of each type.
        let is_of_whole = |part: &Expr| {
            matches!(
                part.node(),
                Node::Within(..) | Node::Measure(Measure::Components, _)
            )
        };
        let unites = lemma.variables[0].class == Class::Shape
            && lemma.claim.contains(&is_of_whole)
            && !lemma.claim.contains(&is_weight);
        let all = model.types.len();
        let values = |class: &Class| match class {
            Class::Kind => (0..model.kinds.len()).map(|kind| vec![kind]).collect(),
            Class::Type => (1..=all)
                .filter(|size| *size == 1 || unites && (*size == all || all <= MAX_UNITED_TYPES))
                .flat_map(|size| (0..all).combinations(size))
                .collect(),
            _ => vec![Vec::new()],
        };
        (self.lemma, self.subject, self.copies) = (lemma, Some(shape.clone()), 1);
        self.now.properties.clear();
        let mut said = Vec::new();
        let each = lemma.variables.iter().map(|own| values(&own.class));
        for sorts in each.multi_cartesian_product() {
            (self.now.sorts, self.now.summands) = (sorts, 0);
            let constraints = self.constraints(&lemma.claim);
            // A fact that has to be read by cases is not one constraint.
            if !self.path.restart() {
                said.extend(constraints.into_iter().flatten().zip(repeat(&*lemma.name)));
            }
        }
        said
    }

    /// A claim as constraints on the quantities.
    fn constraints(&mut self, claim: &Expr) -> Read<Vec<Constraint>> {
        Ok(vec![match claim.node() {
            Node::And(all) => {
                let each = all.iter().map(|one| self.constraints(one));
                return each.flatten_ok().collect();
            }
            Node::Compare(Comparison::Equal, a, b) if a.ty() == Type::Vertices => {
                Constraint::zero(self.apart(a, b)?)
            }
            Node::Compare(comparison, a, b) if a.ty() == Type::Number => {
                let gap = self.number(b)?.checked_add(&-self.number(a)?)?;
                let gap = gap.as_polynomial().ok_or(Failure::Unreadable)?;
                match comparison {
                    Comparison::Equal => Constraint::zero(gap),
                    Comparison::LessEqual => Constraint::non_negative(gap),
                    Comparison::Less => self.rounded(&Constraint::positive(gap)),
                    Comparison::MuchLess => return Err(Failure::Unreadable),
                }
            }
            Node::Fold {
                fold: Fold::All,
                set,
                body,
            } => Constraint::zero(self.total(set, &[super::folds::denial(body)], &[])?),
            _ => return Err(Failure::Unreadable),
        }])
    }

    /// The number of components of a shape.
    pub(super) fn components(&mut self, shape: &Placed) -> Polynomial {
        self.count_all_of(shape);
        self.quantity(Quantity::Components {
            vertices: shape.vertices.clone(),
            edges: shape.edges.clone(),
        })
    }
}

/// Whether a counting fact speaks of the shapes with this property, or if there is none, of all.
fn is_about(fact: &Lemma, class: Option<Property>) -> bool {
    let own = &fact.variables[0].class;
    property(own) == class && (class.is_some() || *own == Class::Shape)
}
