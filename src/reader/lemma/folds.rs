//! Reads sums over the vertices or the edges of a shape.

use super::{Failure, Read, Reader};
use crate::kernel::lemma::Set;
use crate::language::{Comparison, Expr, Function, Node, Type};
use crate::number::{Polynomial, Value};
use itertools::Itertools;

/// A term of a sum is split into at most so many cases or factors, one within another.
pub(crate) const MAX_SPLITS: usize = 4;

/// Sums are multiplied out to at most so many terms on one path.
const MAX_SUMMANDS: usize = 4000;

pub(crate) fn denial(condition: &Expr) -> Expr {
    condition.span().expr(Node::Not(condition.clone()))
}

pub(crate) fn with(conditions: &[Expr], another: Expr) -> Vec<Expr> {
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
        self.now.summands += 1;
        if varying.len() + conditions.len() > MAX_SPLITS || self.now.summands > MAX_SUMMANDS {
            return Err(Failure::Unreadable);
        }
        let scale = self.product(&fixed)?;
        Ok(scale.checked_mul(&self.sum_of_varying(set, conditions, &varying)?)?)
    }

    fn sum_of_varying(&mut self, set: &Expr, conditions: &[Expr], factors: &[Expr]) -> Read<Value> {
        for (place, factor) in factors.iter().enumerate() {
            let mut instead = |conditions: &[Expr], inner: &[Expr]| {
                let factors = [&factors[..place], inner, &factors[place + 1..]].concat();
                self.sum_over(set, conditions, &factors)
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
                    let [a, b] = [0, 1].map(|own| pair[own].clone());
                    let is_less = factor.span().compare(Comparison::Less, a, b);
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
        let total = self.mean(|reader| reader.total(set, conditions, factors));
        total.map(Value::from)
    }

    /// The sum of a product of quantities of a member. That of the empty product counts the members.
    pub(super) fn total(
        &mut self,
        set: &Expr,
        conditions: &[Expr],
        of: &[Expr],
    ) -> Read<Polynomial> {
        let (shape, of) = (self.owner(set)?, of.iter().map(Expr::node).collect_vec());
        if set.ty() == Type::Edges {
            return self.total_of_edges(set, conditions, &of);
        }
        let all = self.vertices(set)?;
        let members = self.meeting_all(all, conditions, set)?;
        match of[..] {
            [] => Ok(self.count(members)),
            [Node::Degree(_)] => Ok(self.degrees(&shape, &Set::ALL, &members)),
            [Node::Weight(_)] => Ok(self.weight(members)),
            [Node::IndexPower(_)] => Ok(self.powers(&shape, &members)),
            _ => Err(Failure::Unreadable),
        }
    }

    fn meeting_all(&mut self, all: Set, conditions: &[Expr], set: &Expr) -> Read<Set> {
        (conditions.iter()).try_fold(all, |members, one| Ok(&members & &self.meeting(one, set)?))
    }

    /// The same for edges, of which each counts once or by its label, perhaps times its ends in a set.
    fn total_of_edges(
        &mut self,
        set: &Expr,
        conditions: &[Expr],
        of: &[&Node],
    ) -> Read<Polynomial> {
        let (labels, at) = match of {
            [] | [Node::Label(_)] => (!of.is_empty(), None),
            [Node::Ends(_, at)] => (false, Some(at)),
            [Node::Label(_), Node::Ends(_, at)] | [Node::Ends(_, at), Node::Label(_)] => {
                (true, Some(at))
            }
            _ => return Err(Failure::Unreadable),
        };
        let (shape, kinds) = (self.owner(set)?, &self.scope.model().kinds);
        let mut each = Vec::new();
        for kind in self.sorts(set)? {
            self.kind = kind;
            let times = at.map_or(Ok(1), |at| self.ends_in(at)).unwrap_or(0);
            each.push((kind, self.meeting_all(Set::ALL, conditions, set)?, times));
        }
        // The ends in a set that is not made of whole types are known only as its degrees.
        if let Some(at) = at.filter(|at| self.sorts(at).is_err()) {
            let are_degrees = each.len() == kinds.len() && (labels || !self.layout.has_labels());
            let among = each.iter().map(|(_, among, _)| among).all_equal_value();
            let vertices = self.vertices_beside(at, set)?;
            return match among {
                Ok(among) if are_degrees => Ok(self.degrees(&shape, among, &vertices)),
                _ => Err(Failure::Unreadable),
            };
        }
        let term = |(kind, among, times): (_, _, usize)| {
            self.edges(&shape, &among, kind, labels) * Polynomial::from(times as i64)
        };
        Ok(each.into_iter().map(term).sum())
    }
}
