//! Reads sets of vertices and of edges, and measures them.

use super::super::set::Set;
use super::super::term::Term;
use super::{Failure, Read, Reader, Unknown};
use crate::language::{Expr, Node, Property, SetName, SetOperation};
use crate::number::{Polynomial, Rational};
use crate::shape::KindId;

impl Reader<'_, '_> {
    /// The shape that a set belongs to, up to transposing.
    pub(super) fn owner(&mut self, set: &Expr) -> Read<Term> {
        self.term(set.owner().ok_or(Failure::Unreadable)?)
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
                Ok(self.reading.layout.reach(&start, &edges, &stop)?)
            }
            _ => Err(Failure::Unreadable),
        }
    }

    fn named(&mut self, name: SetName, shape: &Expr) -> Read<Set> {
        let term = self.term(shape)?;
        let of_type = |t: usize| &term.vertices & &self.reading.layout.types[t];
        Ok(match name {
            SetName::Vertices => term.vertices,
            SetName::Nothing => Set::EMPTY,
            SetName::U => term.u,
            SetName::V => term.v,
            SetName::Interior => term.interior(),
            SetName::Isolated => self.isolated(&term, &term.edges)?,
            SetName::Leftmost => self.leftmost(shape, &term, &term.edges)?,
            SetName::Rightmost => self.leftmost(shape, &term.clone().transposed(), &term.edges)?,
            SetName::OfType(t) => of_type(t),
            SetName::OfTypeVariable(i) => of_type(self.sorts[i]),
            SetName::Separator(i) => self.separator(i, shape)?,
            SetName::Edges | SetName::OfKind(_) | SetName::OfKindVariable(_) => {
                return Err(Failure::Unreadable);
            }
        })
    }

    fn has_either_way(&self, term: &Term, property: Property) -> bool {
        self.has(term, property) || self.has(&term.clone().transposed(), property)
    }

    /// The interior vertices that are no end of `edges`: all of a shape's, or its single ones.
    pub(super) fn isolated(&mut self, term: &Term, edges: &Set) -> Read<Set> {
        if self.has_either_way(term, Property::Proper) {
            return Ok(Set::EMPTY);
        }
        Ok(&term.interior() - &self.reading.layout.touched(edges)?)
    }

    pub(super) fn leftmost(&mut self, shape: &Expr, term: &Term, edges: &Set) -> Read<Set> {
        if self.has(term, Property::Left) {
            Ok(term.v.clone())
        } else if self.has_either_way(term, Property::Left)
            || self.has_either_way(term, Property::Middle)
        {
            Ok(term.u.clone())
        } else {
            let name = self.name(shape);
            Ok(self.reading.layout.leftmost(&name, term, edges)?)
        }
    }

    fn separator(&mut self, variable: usize, shape: &Expr) -> Read<Set> {
        // A separator of a shape is one of its transpose, and has the same mark.
        if let Node::Transpose(inner) = shape.node() {
            return self.separator(variable, inner);
        }
        let key = (variable, self.term(shape)?);
        if let Some((_, set)) = self.separators.iter().find(|(known, _)| *known == key) {
            return Ok(set.clone());
        }
        let term = &key.1;
        let set = self
            .reading
            .layout
            .separator(&term.vertices, &term.network(&term.edges))?;
        self.separators.push((key, set.clone()));
        Ok(set)
    }

    /// The kinds of a set of edges that holds either all edges of a kind or none.
    pub(super) fn kinds(&self, set: &Expr) -> Read<Vec<KindId>> {
        let all = 0..self.scope.model().kinds.len();
        match set.node() {
            Node::Set(SetName::Edges, _) => Ok(all.collect()),
            Node::Set(SetName::OfKind(kind), _) => Ok(vec![*kind]),
            Node::Set(SetName::OfKindVariable(i), _) => Ok(vec![self.sorts[*i]]),
            Node::Combine(operation, a, b) if a.owner() == b.owner() => {
                let (a, b) = (self.kinds(a)?, self.kinds(b)?);
                let kept = all.filter(|kind| match operation {
                    SetOperation::Union => a.contains(kind) || b.contains(kind),
                    SetOperation::Intersection => a.contains(kind) && b.contains(kind),
                    SetOperation::Difference => a.contains(kind) && !b.contains(kind),
                });
                Ok(kept.collect())
            }
            _ => Err(Failure::Unreadable),
        }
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
        self.unknown(Unknown::Count(set))
    }

    pub(super) fn weight(&mut self, set: Set) -> Polynomial {
        match &self.scope.model().types[..] {
            [only] => &only.weight * self.count(set),
            _ => self.unknown(Unknown::Weight(set)),
        }
    }

    /// The sum of an unknown over the parts of a shape, for those of its edges that are `among` a set.
    pub(super) fn over_parts(
        &mut self,
        term: &Term,
        among: &Set,
        unknown: impl Fn(usize, Set) -> Unknown,
    ) -> Polynomial {
        self.make_countable(term);
        let among = &term.share() & among;
        term.parts
            .iter()
            .map(|part| self.unknown(unknown(*part, among.clone())))
            .sum()
    }

    /// The number of a shape's edges of one kind that are `among` a set, or the sum of their labels.
    pub(super) fn edges(
        &mut self,
        term: &Term,
        among: &Set,
        kind: KindId,
        labelled: bool,
    ) -> Polynomial {
        self.over_parts(term, among, |part, among| match labelled {
            true => Unknown::Labels { part, among, kind },
            false => Unknown::Edges { part, among, kind },
        })
    }

    /// The same over all kinds.
    pub(super) fn all_edges(&mut self, term: &Term, among: &Set, labelled: bool) -> Polynomial {
        let kinds = 0..self.scope.model().kinds.len();
        kinds
            .map(|kind| self.edges(term, among, kind, labelled))
            .sum()
    }

    /// The sum over `vertices` of their powers in U and in V.
    pub(super) fn powers(&mut self, term: &Term, vertices: &Set) -> Polynomial {
        let in_index = |(index, is_powered): (&Set, bool)| match is_powered {
            true => self.unknown(Unknown::Powers {
                index: index.clone(),
                vertices: vertices.clone(),
            }),
            false => self.count(vertices & index),
        };
        term.indices().into_iter().map(in_index).sum()
    }

    /// The norm bound's exponent: (w(all) + w(I) − w(S))/2, with repeated edges deleted.
    pub(super) fn norm_exponent(&mut self, shape: &Expr) -> Read<Polynomial> {
        if shape.is_closed() && self.scope.model().may_be_sparse() {
            return Err(Failure::Unreadable);
        }
        let term = self.term(shape)?;
        let isolated = self.isolated(&term, &term.single)?;
        let separator = self.leftmost(shape, &term, &term.single)?;
        let twice = self.weight(term.vertices) + self.weight(isolated) - self.weight(separator);
        Ok(twice.scaled(&Rational::HALF))
    }
}
