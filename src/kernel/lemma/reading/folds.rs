//! Reads sums over the vertices or the edges of a shape.

use super::super::set::Set;
use super::{Failure, Read, Reader, Unknown};
use crate::language::{Comparison, Expr, Function, Node, SetName, Type};
use crate::number::{Polynomial, Value};
use crate::shape::EdgeKind;
use itertools::Itertools;

/// A term of a sum is split into at most so many cases or factors, one within another.
pub const MAX_SPLITS: usize = 4;

/// Sums are multiplied out to at most so many terms on one path.
const MAX_SUMMANDS: usize = 4000;

pub fn denial(condition: &Expr) -> Expr {
    Expr::new(Node::Not(condition.clone()), Type::Truth, condition.span())
}

pub fn with(conditions: &[Expr], another: Expr) -> Vec<Expr> {
    [conditions, &[another]].concat()
}

impl Reader<'_, '_> {
    /// The sum of the product of `factors`, over the members of `set` that meet the `conditions`.
    /// The product is multiplied out, until each term is a degree, a label or the like.
    pub(super) fn sum_over(
        &mut self,
        set: &Expr,
        conditions: &[Expr],
        factors: &[Expr],
    ) -> Read<Value> {
        let (varying, fixed): (Vec<_>, Vec<_>) =
            factors.iter().cloned().partition(Expr::uses_members);
        self.summands += 1;
        if varying.len() + conditions.len() > MAX_SPLITS || self.summands > MAX_SUMMANDS {
            return Err(Failure::Unreadable);
        }
        let scale = self.product(&fixed)?;
        Ok(scale.checked_mul(&self.sum_of_varying(set, conditions, &varying)?)?)
    }

    fn sum_of_varying(&mut self, set: &Expr, conditions: &[Expr], factors: &[Expr]) -> Read<Value> {
        for (place, factor) in factors.iter().enumerate() {
            let mut instead = |conditions: &[Expr], inner: &[Expr]| {
                self.sum_over(
                    set,
                    conditions,
                    &[&factors[..place], inner, &factors[place + 1..]].concat(),
                )
            };
            return match factor.node() {
                Node::Indicator(condition) => instead(&with(conditions, condition.clone()), &[]),
                Node::Product(inner) => instead(conditions, inner),
                Node::Negate(inner) => Ok(-instead(conditions, std::slice::from_ref(inner))?),
                Node::Sum(terms) => terms.chunks(1).try_fold(Value::ZERO, |sum, term| {
                    Ok(sum.checked_add(&instead(conditions, term)?)?)
                }),
                Node::Function(extreme @ (Function::Min | Function::Max), pair)
                    if pair.len() == 2 =>
                {
                    let is_less = Node::Compare(Comparison::Less, pair[0].clone(), pair[1].clone());
                    let is_less = Expr::new(is_less, Type::Truth, factor.span());
                    let (then, otherwise) = match extreme {
                        Function::Min => (&pair[..1], &pair[1..]),
                        _ => (&pair[1..], &pair[..1]),
                    };
                    let rest = instead(&with(conditions, denial(&is_less)), otherwise)?;
                    Ok(instead(&with(conditions, is_less), then)?.checked_add(&rest)?)
                }
                _ => continue,
            };
        }
        Ok(self
            .mean(|reader| reader.total(set, conditions, factors))?
            .into())
    }

    /// The sum of a product of quantities of a member. That of the empty product counts the members.
    pub(super) fn total(
        &mut self,
        set: &Expr,
        conditions: &[Expr],
        of: &[Expr],
    ) -> Read<Polynomial> {
        let mut members = if set.ty() == Type::Edges {
            Set::ALL
        } else {
            self.vertices(set)?
        };
        for condition in conditions {
            members = &members & &self.meeting(condition, set)?;
        }
        let (term, of) = (self.owner(set)?, of.iter().map(Expr::node).collect_vec());
        match (set.ty(), &of[..]) {
            (Type::Edges, [] | [Node::Label(_)]) => {
                let kinds = self.kinds(set)?.into_iter();
                Ok(kinds
                    .map(|kind| self.edges(&term, &members, kind, !of.is_empty()))
                    .sum())
            }
            (Type::Edges, [Node::Ends(_, at)]) => self.ends(set, members, at, false),
            (
                Type::Edges,
                [Node::Label(_), Node::Ends(_, at)] | [Node::Ends(_, at), Node::Label(_)],
            ) => self.ends(set, members, at, true),
            (_, []) => Ok(self.count(members)),
            (_, [Node::Degree(_)]) => {
                Ok(
                    self.over_parts(&term, &Set::ALL, |part, among| Unknown::Degrees {
                        part,
                        among,
                        vertices: members.clone(),
                    }),
                )
            }
            (_, [Node::Weight(_)]) => Ok(self.weight(members)),
            (_, [Node::IndexPower(_)]) => Ok(self.powers(&term, &members)),
            _ => Err(Failure::Unreadable),
        }
    }

    /// How many ends the edges of `set` that are `among` some have `at` a set of vertices, each
    /// counted by its label or once.
    fn ends(&mut self, set: &Expr, among: Set, at: &Expr, labelled: bool) -> Read<Polynomial> {
        let (term, kinds, model) = (self.owner(set)?, self.kinds(set)?, self.scope.model());
        let vertices = self.vertices_beside(at, set)?;
        let of_type = match *at.node() {
            Node::Set(SetName::Vertices, _) => None,
            Node::Set(SetName::OfType(id), _) => Some(id),
            Node::Set(SetName::OfTypeVariable(i), _) => Some(self.sorts[i]),
            _ => {
                let has_labels = |kind: &EdgeKind| kind.input.has_labels();
                if kinds.len() < model.kinds.len()
                    || !labelled && model.kinds.iter().any(has_labels)
                {
                    return Err(Failure::Unreadable);
                }
                return Ok(
                    self.over_parts(&term, &among, |part, among| Unknown::Degrees {
                        part,
                        among,
                        vertices: vertices.clone(),
                    }),
                );
            }
        };
        let of_kind = |kind: usize| {
            let ends = model.kinds[kind]
                .ends
                .iter()
                .filter(|end| of_type.is_none_or(|id| **end == id));
            self.edges(&term, &among, kind, labelled)
                .scaled(&ends.count().into())
        };
        Ok(kinds.into_iter().map(of_kind).sum())
    }
}
