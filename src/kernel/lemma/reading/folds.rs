//! Reads sums, products and conditions over the vertices or the edges of a shape.

use super::super::layout::Term;
use super::super::set::Set;
use super::domain::{is_positive, is_total};
use super::{Barred, Failure, Read, Reader, Unknown};
use crate::language::{Comparison, Expr, Fold, Function, Node, Type};
use crate::number::{Polynomial, Rational, Value};
use itertools::{Itertools, iproduct};

/// A condition on degrees and powers is tried on those up to this.
const LARGEST_TRIED: u32 = 6;

/// A product of more sums than this is not multiplied out.
const MAX_FACTORS: usize = 3;

fn is_own_degree(expr: &Expr) -> bool {
    matches!(expr.node(), Node::Degree(member) if *member.node() == Node::Member(0))
}

impl Reader<'_, '_> {
    /// The sum of `body` over the members of `set` that meet the `conditions`.
    pub(super) fn sum_over(
        &mut self,
        set: &Expr,
        conditions: &[&Expr],
        body: &Expr,
    ) -> Read<Value> {
        let total = |reader: &mut Self, of| {
            Read::Ok(Value::from(reader.mean(|r| r.total(set, conditions, of))?))
        };
        if !body.uses_members() {
            return Ok(self.number(body)?.checked_mul(&total(self, None)?)?);
        }
        match body.node() {
            Node::Sum(terms) => terms.iter().try_fold(Value::ZERO, |sum, term| {
                Ok(sum.checked_add(&self.sum_over(set, conditions, term)?)?)
            }),
            Node::Negate(a) => Ok(-self.sum_over(set, conditions, a)?),
            Node::Indicator(condition) => {
                let conditions = [conditions, &[condition]].concat();
                Ok(self
                    .mean(|reader| reader.total(set, &conditions, None))?
                    .into())
            }
            Node::Product(factors) => {
                let (varying, fixed): (Vec<_>, Vec<_>) =
                    factors.iter().cloned().partition(Expr::uses_members);
                let scale = self.product(&fixed, Self::number)?;
                Ok(scale.checked_mul(&self.sum_of_products(set, conditions, &varying)?)?)
            }
            _ => total(self, Some(body)),
        }
    }

    /// The same for a product of factors that depend on the member, which is multiplied out.
    fn sum_of_products(
        &mut self,
        set: &Expr,
        conditions: &[&Expr],
        factors: &[Expr],
    ) -> Read<Value> {
        if let [only] = factors {
            return self.sum_over(set, conditions, only);
        }
        for (place, factor) in factors.iter().enumerate() {
            let with = |inner: &[Expr]| {
                let all = [&factors[..place], inner, &factors[place + 1..]].concat();
                Expr::new(Node::Product(all), Type::Number, factor.span())
            };
            let expanded = match factor.node() {
                Node::Indicator(condition) => {
                    return self.sum_over(set, &[conditions, &[condition]].concat(), &with(&[]));
                }
                Node::Product(inner) => return self.sum_over(set, conditions, &with(inner)),
                Node::Negate(inner) => Node::Negate(with(std::slice::from_ref(inner))),
                Node::Sum(terms) if factors.len() <= MAX_FACTORS => {
                    Node::Sum(terms.chunks(1).map(with).collect())
                }
                _ => continue,
            };
            let expanded = Expr::new(expanded, Type::Number, factor.span());
            return self.sum_over(set, conditions, &expanded);
        }
        Err(Failure::Unreadable)
    }

    /// The sum of a degree, a weight, a power or a label, or with none of them the number of members.
    fn total(&mut self, set: &Expr, conditions: &[&Expr], of: Option<&Expr>) -> Read<Polynomial> {
        let (term, of) = (self.owner(set)?, of.map(Expr::node));
        if set.ty() == Type::Edges {
            let kinds = self.kinds(set)?;
            return match (of, conditions) {
                (None, []) => self.edges(&term, &kinds, false),
                (Some(Node::Label(_)), []) => self.edges(&term, &kinds, true),
                _ => Err(Failure::Unreadable),
            };
        }
        let mut vertices = self.vertices(set)?;
        for condition in conditions {
            vertices = &vertices & &self.meeting(condition, set)?;
        }
        match of {
            None => Ok(self.count(vertices)),
            Some(Node::Degree(_)) => self.over_parts(&term, |part| Unknown::Degrees {
                part,
                vertices: vertices.clone(),
            }),
            Some(Node::Weight(_)) => Ok(self.weight(vertices)),
            Some(Node::IndexPower(_)) => self.powers(&term, &vertices),
            Some(_) => Err(Failure::Unreadable),
        }
    }

    pub(super) fn product_over(&mut self, set: &Expr, body: &Expr) -> Read<Value> {
        if !body.uses_members() {
            let (base, count) = (self.number(body)?, self.mean(|r| r.total(set, &[], None))?);
            return self.power(&base, &count.into());
        }
        match body.node() {
            Node::Product(factors) => {
                self.product(factors, |reader, factor| reader.product_over(set, factor))
            }
            Node::Power(base, exponent) if !base.uses_members() => {
                let base = self.number(base)?;
                // For a base that is not positive, a power of a sum need not be the product of powers.
                if base.sign(self.path)?.is_le() {
                    return Err(Failure::Unreadable);
                }
                let exponent = self.sum_over(set, &[], exponent)?;
                self.power(&base, &exponent)
            }
            Node::Power(base, exponent) if !exponent.uses_members() && is_positive(base) => {
                let (base, exponent) = (self.product_over(set, base)?, self.number(exponent)?);
                self.power(&base, &exponent)
            }
            Node::Reciprocal(divisor) if is_positive(divisor) => {
                let divisor = self.product_over(set, divisor)?;
                self.power(&divisor, &(-1).into())
            }
            Node::Indicator(condition) => Ok(i64::from(self.always(set, condition, true)?).into()),
            Node::Function(Function::Factorial | Function::DoubleFactorial, _)
                if is_total(body) =>
            {
                let factorials = self.symbol(Unknown::Factorials(set.clone(), body.clone()));
                self.path.assume_positive(factorials);
                Ok(factorials.into())
            }
            _ => Err(Failure::Unreadable),
        }
    }

    /// Whether `condition` has the value `wanted` at every member of `set`.
    pub(super) fn always(&mut self, set: &Expr, condition: &Expr, wanted: bool) -> Read<bool> {
        let exceptions = self.mean(|reader| {
            let (members, meeting) = (reader.vertices(set)?, reader.meeting(condition, set)?);
            Ok(reader.count(if wanted {
                &members - &meeting
            } else {
                &members & &meeting
            }))
        });
        if let Ok(exceptions) = exceptions {
            return Ok(!self.path.is_positive(&exceptions));
        }
        let fold = if wanted { Fold::All } else { Fold::Any };
        let question = Node::Fold {
            fold,
            set: set.clone(),
            body: condition.clone(),
        };
        let answer = self.guess(&Expr::new(question, Type::Truth, set.span()))? == wanted;
        if answer {
            let (sets, rest) = self.alternatives(set, condition, wanted);
            let places = self.at_each_copy(|reader| {
                let mut vertices = reader.vertices(set)?;
                for alternative in &sets {
                    let meeting = reader.meeting(alternative, set)?;
                    vertices = if wanted {
                        &vertices - &meeting
                    } else {
                        &vertices & &meeting
                    };
                }
                Ok((reader.owner(set)?, vertices))
            });
            self.bar(places.unwrap_or_default(), &rest, wanted);
        }
        Ok(answer)
    }

    /// Splits the ways in which a condition can have the value `wanted` into those that are sets
    /// of vertices, such as a false premise of an implication, and one condition for the others.
    fn alternatives<'e>(
        &mut self,
        set: &Expr,
        condition: &'e Expr,
        wanted: bool,
    ) -> (Vec<&'e Expr>, Expr) {
        let (parts, join): (_, fn(_) -> _) = match (condition.node(), wanted) {
            (Node::Or(parts), true) => (parts, Node::Or),
            (Node::And(parts), false) => (parts, Node::And),
            _ => return (Vec::new(), condition.clone()),
        };
        let (sets, rest): (_, Vec<_>) = parts
            .iter()
            .partition(|part| self.meeting(part, set).is_ok());
        let rest = join(rest.into_iter().cloned().collect());
        (sets, Expr::new(rest, Type::Truth, condition.span()))
    }

    /// The vertices, of the shape that `set` belongs to, at which a condition on a member is true.
    fn meeting(&mut self, condition: &Expr, set: &Expr) -> Read<Set> {
        let mut each = |all: &[Expr]| all.iter().map(|one| self.meeting(one, set)).try_collect();
        match condition.node() {
            Node::And(all) => Ok(Set::Intersection(each(all)?)),
            Node::Or(all) => Ok(Set::Union(each(all)?)),
            Node::Not(a) => Ok(!&self.meeting(a, set)?),
            Node::Contains(member, other) if *member.node() == Node::Member(0) => {
                self.vertices_beside(other, set)
            }
            Node::Compare(comparison, a, b) if *comparison != Comparison::MuchLess => {
                let bound = if is_own_degree(a) { b } else { a };
                let is_low =
                    matches!(bound.node(), Node::Rational(bound) if *bound <= Rational::ONE);
                // All degrees from 2 on are above the bound, so they answer alike.
                match [0, 1, 2].map(|degree| self.value_at(condition, degree, 0)) {
                    [Some(none), Some(one), Some(two)]
                        if is_low
                            && (is_own_degree(a) || is_own_degree(b))
                            && one == two
                            && none != one =>
                    {
                        let edges = self.owner(set)?.edges;
                        let touched = self.reading.layout.touched(&edges)?;
                        Ok(if one { touched } else { !&touched })
                    }
                    _ => Err(Failure::Unreadable),
                }
            }
            _ => Err(Failure::Unreadable),
        }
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
            Some(Expr::new(
                Node::Rational(number.into()),
                Type::Number,
                part.span(),
            ))
        });
        self.evaluates(&closed)
            .then(|| self.evaluator().truth(&closed, &[]).ok())?
    }

    /// Records the small degrees and powers at which `condition` does not have the value `wanted`.
    fn bar(&mut self, places: Vec<(Term, Set)>, condition: &Expr, wanted: bool) {
        let with_power = condition.contains(&|part| matches!(part.node(), Node::IndexPower(_)));
        let powers = 0..=if with_power { LARGEST_TRIED } else { 0 };
        let pairs = iproduct!(0..=LARGEST_TRIED, powers)
            .filter(|(degree, power)| self.value_at(condition, *degree, *power) == Some(!wanted))
            .collect_vec();
        for (shape, vertices) in places {
            self.branch.barred.push(Barred {
                shape,
                vertices,
                with_power,
                pairs: pairs.clone(),
            });
        }
    }
}
