//! Reads conditions on one vertex or edge, as the sets of those that meet them.

use super::folds::denial;
use super::{Failure, Read, Reader};
use crate::kernel::lemma::{Amount, Rule, Set, Values};
use crate::language::{Comparison, Expr, Fold, Node, Type};
use crate::number::{Polynomial, Rational, Symbol};
use indexmap::IndexSet;
use itertools::{Itertools, chain, iproduct};
use std::iter::zip;

/// A condition on degrees and powers that is not linear is tried on those up to this.
const LARGEST_TRIED: u32 = 6;

/// The sum of some quantities of a member, times `slope`, plus `offset`.
struct Line {
    quantities: IndexSet<Expr>,
    slope: Rational,
    offset: Rational,
}

fn everything_if(condition: bool) -> Set {
    if condition { Set::ALL } else { Set::EMPTY }
}

impl Reader<'_, '_> {
    /// Whether `condition` has the value `wanted` at every member of `set`.
    pub(super) fn always(&mut self, set: &Expr, condition: &Expr, wanted: bool) -> Read<bool> {
        let (exception, fold) = match wanted {
            true => ([denial(condition)], Fold::All),
            false => ([condition.clone()], Fold::Any),
        };
        if let Ok(exceptions) = self.mean(|reader| reader.total(set, &exception, &[])) {
            return Ok(!self.path.is_positive(&exceptions));
        }
        let question = condition.span().expr(Node::Fold {
            fold,
            set: set.clone(),
            body: condition.clone(),
        });
        let answer = self.guess(&question)? == wanted;
        if answer {
            let barred = self.at_each_copy(|reader| reader.barred(set, condition, wanted));
            let rules = barred.unwrap_or_default().concat();
            self.now.branch.rules.extend(rules);
        }
        Ok(answer)
    }

    /// The members of `set` at which a condition is true. Outside `set` it may hold anything.
    pub(super) fn meeting(&mut self, condition: &Expr, set: &Expr) -> Read<Set> {
        let mut each = |all: &[Expr]| all.iter().map(|one| self.meeting(one, set)).try_collect();
        match condition.node() {
            Node::And(all) => Ok(Set::Intersection(each(all)?)),
            Node::Or(all) => Ok(Set::Union(each(all)?)),
            Node::Not(a) => Ok(!&self.meeting(a, set)?),
            Node::Contains(_, other) if set.ty() == Type::Edges => {
                Ok(everything_if(self.sorts(other)?.contains(&self.kind)))
            }
            Node::Within(_, other) if self.sorts(other).is_ok() => Ok(everything_if(
                self.ends_in(other)? == self.scope.model().kinds[self.kind].ends.len(),
            )),
            Node::Contains(_, other) => self.vertices_beside(other, set),
            Node::Within(_, other) => {
                let vertices = self.vertices_beside(other, set)?;
                Ok(self.layout.within(&vertices)?)
            }
            Node::Even(number) => {
                let line = self.line(number)?;
                let Line { slope, offset, .. } = &line;
                let is_even = |number: &Rational| (number * Rational::HALF).is_integer();
                if !slope.is_integer() || is_even(slope) || !offset.is_integer() {
                    return Err(Failure::Unreadable);
                }
                let odd = self.asking(&line.quantities, None, set)?;
                Ok(if is_even(offset) { !&odd } else { odd })
            }
            Node::Compare(Comparison::Less, a, b) => self.below(a, b, set),
            Node::Compare(Comparison::LessEqual, a, b) => Ok(!&self.below(b, a, set)?),
            Node::Compare(Comparison::Equal, a, b) => {
                Ok(!&(&self.below(a, b, set)? | &self.below(b, a, set)?))
            }
            _ => Err(Failure::Unreadable),
        }
    }

    /// The members of `set` at which a < b.
    fn below(&mut self, a: &Expr, b: &Expr, set: &Expr) -> Read<Set> {
        let minus_a = a.span().expr(Node::Negate(a.clone()));
        let line = self.line(&a.span().expr(Node::Sum(vec![b.clone(), minus_a])))?;
        let root = (-line.offset).checked_div(&line.slope)?;
        let rises = line.slope.is_positive();
        let bound = match rises {
            true => root.floor() + Rational::ONE,
            false => root.ceil(),
        };
        let bound = bound.to_i64().filter(|bound| i32::try_from(*bound).is_ok());
        let bound = bound.ok_or(Failure::Unreadable)?;
        let above = self.asking(&line.quantities, Some(bound), set)?;
        Ok(if rises { above } else { !&above })
    }

    fn line(&self, number: &Expr) -> Read<Line> {
        let mut quantities = IndexSet::new();
        let polynomial = self.in_quantities(number, &mut quantities)?;
        let mut slopes = (0..quantities.len() as u32).map(|own| polynomial.split(Symbol(own)).0);
        let slope = slopes.all_equal_value().or(Err(Failure::Unreadable))?;
        Ok(Line {
            slope: slope.as_rational().ok_or(Failure::Unreadable)?,
            offset: polynomial.constant_term(),
            quantities,
        })
    }

    /// A number as a polynomial, in which each quantity of the member has its place as its symbol.
    fn in_quantities(&self, number: &Expr, quantities: &mut IndexSet<Expr>) -> Read<Polynomial> {
        let mut read = |part: &Expr| self.in_quantities(part, quantities);
        match number.node() {
            _ if number.is_closed() && !number.is_symbolic() => {
                let value = self.evaluator().number(number, &[])?;
                let value = value.as_rational().ok_or(Failure::Unreadable)?;
                Ok(value.clone().into())
            }
            Node::Sum(terms) => terms.iter().map(read).process_results(|terms| terms.sum()),
            Node::Negate(inner) => Ok(-read(inner)?),
            Node::Product(factors) => factors
                .iter()
                .try_fold(Polynomial::from(1), |product, factor| {
                    Ok(product.checked_mul(&read(factor)?)?)
                }),
            Node::Degree(_) | Node::IndexPower(_) | Node::Label(_) | Node::Ends(..) => {
                Ok(Symbol(quantities.insert_full(number.clone()).0 as u32).into())
            }
            _ => Err(Failure::Unreadable),
        }
    }

    /// The members of `set` at which the sum of some quantities is at least `bound`, or without a bound is odd.
    fn asking(&mut self, quantities: &IndexSet<Expr>, bound: Option<i64>, set: &Expr) -> Read<Set> {
        let nodes = quantities.iter().map(Expr::node).collect_vec();
        match (&nodes[..], bound) {
            (_, Some(..=0)) | ([Node::Label(_)], Some(1)) => Ok(Set::ALL),
            ([Node::Label(_)], _) if !self.layout.has_labels() => {
                Ok(everything_if(bound.is_none()))
            }
            ([Node::Label(_)], _) => self.layout.having(&Set::ALL, Amount::Label, bound),
            ([Node::Ends(_, at)], _) if self.sorts(at).is_ok() => {
                let ends = self.ends_in(at)? as i64;
                let holds = bound.map_or(ends % 2 == 1, |bound| ends >= bound);
                Ok(everything_if(holds))
            }
            ([Node::Ends(_, at)], Some(1)) => {
                let elsewhere = !&self.vertices_beside(at, set)?;
                Ok(!&self.layout.within(&elsewhere)?)
            }
            _ if set.ty() == Type::Edges => Err(Failure::Unreadable),
            _ => {
                let degree = nodes.iter().any(|node| matches!(node, Node::Degree(_)));
                let power = nodes.iter().any(|node| matches!(node, Node::IndexPower(_)));
                let shape = self.owner(set)?;
                if bound != Some(1) {
                    let domain = self.vertices(set)?;
                    self.count_edges_of(&shape);
                    let amount = shape.amount(degree, power);
                    return self.layout.having(&domain, amount, bound);
                }
                let ends = degree.then(|| self.layout.ends(&shape, &shape.edges));
                let (ends, indices) = (ends.transpose()?, power.then(|| &shape.u | &shape.v));
                Ok(Set::union(chain(&ends, &indices)))
            }
        }
    }

    /// The small degrees and powers at which `condition` does not have the value `wanted`, for the
    /// vertices of `set` at which no part of it that is a set, such as a premise, gives it that value.
    fn barred(&mut self, set: &Expr, condition: &Expr, wanted: bool) -> Read<Vec<Rule>> {
        let parts = match (condition.node(), wanted) {
            (Node::Or(parts), true) | (Node::And(parts), false) => &parts[..],
            _ => std::slice::from_ref(condition),
        };
        let (mut vertices, mut rest) = (self.vertices(set)?, Vec::new());
        for part in parts {
            match self.meeting(part, set) {
                Ok(meeting) if wanted => vertices = &vertices - &meeting,
                Ok(meeting) => vertices = &vertices & &meeting,
                Err(_) => rest.push(part),
            }
        }
        let is_power = |part: &Expr| matches!(part.node(), Node::IndexPower(_));
        let with_power = rest.iter().any(|part| part.contains(&is_power));
        let is_barred = |degree, power| {
            rest.iter()
                .all(|part| self.value_at(part, degree, power) == Some(!wanted))
        };
        let powers = if with_power { LARGEST_TRIED } else { 0 };
        let barred = iproduct!(0..=LARGEST_TRIED, 0..=powers).filter(|own| is_barred(own.0, own.1));
        let barred = barred.collect_vec();
        let shape = self.owner(set)?;
        self.count_edges_of(&shape);
        let (ends, (u, v)) = (self.touched(&shape)?, (&shape.u, &shape.v));
        let by_indices = match with_power {
            true => vec![!&(u | v), &(u - v) | &(v - u), u & v],
            false => vec![Set::ALL],
        };
        // A vertex with an edge has a degree of at least 1, and one in k indices a power of at least k.
        let fits = |amount: u32, least: u32| amount >= least && (least > 0 || amount == 0);
        let classes = iproduct!(zip([!&ends, ends], 0..), zip(by_indices, 0..));
        let rules = classes.map(|((a, edges), (b, indices))| {
            let is_possible = |total: u32| {
                (0..=total).any(|d| {
                    fits(d, edges) && fits(total - d, indices) && !barred.contains(&(d, total - d))
                })
            };
            let totals = (0..=2 * LARGEST_TRIED).filter(|total| !is_possible(*total));
            let values = Values::Except(totals.map(i64::from).collect());
            let members = &vertices & &(&a & &b);
            Rule::Each(members, shape.amount(true, with_power), values)
        });
        Ok(rules.collect())
    }

    /// A condition's value at any vertex of this degree and power, if these decide it.
    fn value_at(&self, condition: &Expr, degree: u32, power: u32) -> Option<bool> {
        let closed = condition.rewrite(&mut |part| {
            let number = match part.node() {
                // Within a fold, member 0 is another vertex.
                Node::Fold { .. } => return Some(part.clone()),
                Node::Degree(member) if *member.node() == Node::Member(0) => degree,
                Node::IndexPower(member) if *member.node() == Node::Member(0) => power,
                _ => return None,
            };
            Some(part.span().number(number))
        });
        self.evaluates(&closed)
            .then(|| self.evaluator().truth(&closed, &[]).ok())?
    }
}
