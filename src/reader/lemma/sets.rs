//! Reads sets of vertices and of edges, and measures them.

use super::placed::Placed;
use super::rows::link;
use super::{Failure, Quantity, Read, Reader};
use crate::kernel::lemma::{Set, VertexAmount};
use crate::language::{Expr, Node, Property, SetName, SetOperation};
use crate::number::{Polynomial, Rational};
use crate::shape::KindId;
use itertools::Itertools;

impl Reader<'_, '_> {
    /// The shape that a set belongs to, up to transposing.
    pub(super) fn owner(&mut self, set: &Expr) -> Read<Placed> {
        self.placed(set.owner().ok_or(Failure::Unreadable)?)
    }

    /// A set of vertices that must belong to the same shape as `other`.
    pub(super) fn vertices_beside(&mut self, set: &Expr, other: &Expr) -> Read<Set> {
        if set.owner() == other.owner() {
            self.vertices(set)
        } else {
            Err(Failure::Unreadable)
        }
    }

    pub(super) fn vertices(&mut self, set: &Expr) -> Read<Set> {
        match set.node() {
            Node::Set(name, shape) => self.named(*name, shape),
            Node::Combine(operation, a, b) => {
                let (first, second) = (self.vertices(a)?, self.vertices_beside(b, a)?);
                Ok(match operation {
                    SetOperation::Union => &first | &second,
                    SetOperation::Intersection => &first & &second,
                    SetOperation::Difference => &first - &second,
                })
            }
            Node::Reach { from, stop } => {
                let (start, stop) = (self.vertices(from)?, self.vertices_beside(stop, from)?);
                let edges = self.owner(from)?.edges;
                self.layout.reach(&start, &edges, &stop)
            }
            _ => Err(Failure::Unreadable),
        }
    }

    fn named(&mut self, name: SetName, shape: &Expr) -> Read<Set> {
        let term = self.placed(shape)?;
        Ok(match name {
            SetName::Vertices => term.vertices,
            SetName::Nothing => Set::EMPTY,
            SetName::U => term.u,
            SetName::V => term.v,
            SetName::Interior => term.interior(),
            SetName::Isolated => self.isolated(&term, &term.edges)?,
            SetName::Leftmost => self.leftmost(shape, &term, &term.edges)?,
            SetName::Rightmost => self.leftmost(shape, &term.clone().transposed(), &term.edges)?,
            SetName::OfType(t) => self.of_types(&term.vertices, &[t]),
            SetName::OfTypeVariable(i) => self.of_types(&term.vertices, &self.now.sorts[i]),
            SetName::Separator(i) => {
                // A separator of a shape is one of its transpose.
                let shape = self.placed(&link(shape, false).0)?;
                self.layout.separator(i, &shape)?
            }
            SetName::Edges | SetName::OfKind(_) | SetName::OfKindVariable(_) => {
                return Err(Failure::Unreadable);
            }
        })
    }

    fn has_either_way(&self, term: &Placed, property: Property) -> bool {
        self.has(term, property) || self.has(&term.clone().transposed(), property)
    }

    /// The interior vertices that are no end of `edges`: all of a shape's, or its single ones.
    pub(super) fn isolated(&mut self, term: &Placed, edges: &Set) -> Read<Set> {
        if self.has_either_way(term, Property::Proper) {
            return Ok(Set::EMPTY);
        }
        Ok(&term.interior() - &self.layout.ends(term, edges)?)
    }

    pub(super) fn leftmost(&mut self, shape: &Expr, term: &Placed, edges: &Set) -> Read<Set> {
        if self.has(term, Property::Left) {
            Ok(term.v.clone())
        } else if self.has_either_way(term, Property::Left)
            || self.has_either_way(term, Property::Middle)
        {
            Ok(term.u.clone())
        } else {
            self.layout.leftmost(&self.name(shape), term, edges)
        }
    }

    /// The vertices of a set that have one of some types.
    pub(super) fn of_types(&self, set: &Set, types: &[usize]) -> Set {
        if types.len() == self.scope.model().types.len() {
            return set.clone();
        }
        set & &(types.iter()).fold(Set::EMPTY, |all, t| &all | &Set::Predicate(*t))
    }

    /// The types of a set that is made of whole types, or the kinds of a set of edges.
    pub(super) fn sorts(&self, set: &Expr) -> Read<Vec<usize>> {
        let model = self.scope.model();
        match set.node() {
            Node::Set(SetName::Vertices, _) => Ok((0..model.types.len()).collect()),
            Node::Set(SetName::Edges, _) => Ok((0..model.kinds.len()).collect()),
            Node::Set(SetName::OfType(sort) | SetName::OfKind(sort), _) => Ok(vec![*sort]),
            Node::Set(SetName::OfTypeVariable(i) | SetName::OfKindVariable(i), _) => {
                Ok(self.now.sorts[*i].clone())
            }
            Node::Combine(operation, a, b) if a.owner() == b.owner() => {
                let (a, b) = (self.sorts(a)?, self.sorts(b)?);
                let kept = a.iter().merge(&b).dedup().filter(|sort| match operation {
                    SetOperation::Union => true,
                    SetOperation::Intersection => a.contains(sort) && b.contains(sort),
                    SetOperation::Difference => !b.contains(sort),
                });
                Ok(kept.copied().collect())
            }
            _ => Err(Failure::Unreadable),
        }
    }

    /// How many ends an edge of the kind now in hand has in a set that is made of whole types.
    pub(super) fn ends_in(&self, set: &Expr) -> Read<usize> {
        let (types, ends) = (self.sorts(set)?, &self.scope.model().kinds[self.kind].ends);
        Ok(ends.iter().filter(|end| types.contains(end)).count())
    }

    /// The number of input entries of some kinds on the vertices of their shape.
    pub(super) fn entries(&mut self, edges: &Expr) -> Read<Polynomial> {
        let (shape, model) = (self.owner(edges)?, self.scope.model());
        let types =
            (0..model.types.len()).map(|t| self.count(self.of_types(&shape.vertices, &[t])));
        let counts = types.collect_vec();
        let kinds = self.sorts(edges)?.into_iter();
        let each = kinds.map(|kind| model.kinds[kind].entries(|t| counts[t].clone()));
        Ok(each.process_results(|each| each.sum())?)
    }

    /// A quantity that is the same at each place of its shape, as the mean over these places.
    pub(super) fn mean(
        &mut self,
        read: impl FnMut(&mut Self) -> Read<Polynomial>,
    ) -> Read<Polynomial> {
        let total: Polynomial = self.at_each_copy(read)?.into_iter().sum();
        Ok(total.scaled(&(Rational::ONE / Rational::from(self.copies))))
    }

    pub(super) fn count(&mut self, set: Set) -> Polynomial {
        self.quantity(Quantity::Count(set))
    }

    pub(super) fn count_apart(&mut self, a: &Set, b: &Set) -> Polynomial {
        self.count(&(a - b) | &(b - a))
    }

    pub(super) fn weight(&mut self, set: Set) -> Polynomial {
        match &self.scope.model().types[..] {
            [only] => &only.weight * self.count(set),
            _ => self.quantity(Quantity::Weight(set)),
        }
    }

    /// The sum over `vertices` of their degrees in those edges of a shape that are `among` a set.
    pub(super) fn degrees(&mut self, shape: &Placed, among: &Set, vertices: &Set) -> Polynomial {
        self.count_edges_of(shape);
        let in_part = |part: &usize| {
            let degree = VertexAmount::degree(vec![*part], &shape.share() & among);
            self.quantity(Quantity::Total(vertices.clone(), degree))
        };
        shape.parts.iter().map(in_part).sum()
    }

    /// The number of a shape's edges of one kind that are `among` a set, or the sum of their labels.
    pub(super) fn edges(
        &mut self,
        shape: &Placed,
        among: &Set,
        kind: KindId,
        labels: bool,
    ) -> Polynomial {
        self.count_edges_of(shape);
        let labels = labels && self.scope.model().kinds[kind].input.has_labels();
        let parts = shape.parts.iter().filter(|_| *among != Set::EMPTY);
        parts
            .map(|&part| {
                self.quantity(Quantity::Edges {
                    part,
                    among: &shape.share() & among,
                    kind,
                    labels,
                })
            })
            .sum()
    }

    /// The same over all kinds.
    pub(super) fn all_edges(&mut self, term: &Placed, among: &Set, labelled: bool) -> Polynomial {
        let kinds = 0..self.scope.model().kinds.len();
        kinds
            .map(|kind| self.edges(term, among, kind, labelled))
            .sum()
    }

    /// The sum over `vertices` of their powers in U and in V.
    pub(super) fn powers(&mut self, term: &Placed, vertices: &Set) -> Polynomial {
        let in_index = |(index, is_powered): (&Set, bool)| match is_powered {
            true => {
                let power = VertexAmount::power(vec![(index.clone(), true)]);
                self.quantity(Quantity::Total(vertices.clone(), power))
            }
            false => self.count(vertices & index),
        };
        term.indices().into_iter().map(in_index).sum()
    }

    /// The norm bound's exponent: (w(all) + w(I) − w(S))/2, with repeated edges deleted.
    pub(super) fn norm_exponent(&mut self, shape: &Expr) -> Read<Polynomial> {
        if shape.is_closed() && self.scope.model().may_be_sparse() {
            return Err(Failure::Unreadable);
        }
        let term = self.placed(shape)?;
        let isolated = self.isolated(&term, &term.single)?;
        let separator = self.leftmost(shape, &term, &term.single)?;
        let twice = self.weight(term.vertices) + self.weight(isolated) - self.weight(separator);
        Ok(twice.scaled(&Rational::HALF))
    }
}
