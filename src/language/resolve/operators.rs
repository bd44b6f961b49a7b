//! The types of the operators, and their normal forms.

use super::{Resolved, Resolver, check_indices_match};
use crate::language::syntax::{Level, Operator, Syntax};
use crate::language::{Comparison, Diagnostic, Expr, Node, SetOperation, Span, Type};
use crate::number::Rational;

/// The highest power of a matrix that may be written with `^`.
const MAX_MATRIX_POWER: usize = 16;

/// The operands of a chain after the first, each with the operator before it.
type Rest = Vec<(Operator, Expr)>;

impl Resolver<'_> {
    pub(super) fn chain(
        &mut self,
        first: &Syntax,
        rest: &[(Operator, Syntax)],
        span: &Span,
    ) -> Resolved {
        let first = self.resolve(first)?;
        let mut resolved = Vec::new();
        let mut size = first.size();
        for (operator, operand) in rest {
            let operand = self.resolve(operand)?;
            size += operand.size();
            super::check_size(size, span)?;
            resolved.push((*operator, operand));
        }
        let Some(level) = rest.first().map(|(operator, _)| operator.level()) else {
            return Ok(first);
        };
        match level {
            Level::Implication | Level::Disjunction | Level::Conjunction => {
                connect(level, first, resolved, span)
            }
            Level::Comparison => self.comparisons(first, resolved, span),
            Level::Union | Level::Intersection => self.combine(first, resolved, span),
            Level::Sum if matches!(first.ty(), Type::Vertices | Type::Edges) => {
                self.combine(first, resolved, span)
            }
            Level::Sum => sum(first, resolved, span),
            Level::Product => product(first, resolved, span),
        }
    }

    fn combine(&self, first: Expr, rest: Rest, span: &Span) -> Resolved {
        let mut set = first.expect_set()?;
        for (operator, operand) in rest {
            let operation = match operator {
                Operator::Union => SetOperation::Union,
                Operator::Intersection => SetOperation::Intersection,
                Operator::Minus => SetOperation::Difference,
                _ => {
                    return Err(span
                        .error("sets cannot be added")
                        .with_hint("their union is `A | B`"));
                }
            };
            let operand = operand.expect(set.ty())?;
            self.check_same_shape(&set, &operand, span)?;
            set = span.expr(Node::Combine(operation, set, operand));
            super::check_depth(&set, span)?;
        }
        Ok(set)
    }

    fn comparisons(&self, mut left: Expr, rest: Rest, span: &Span) -> Resolved {
        let mut links = Vec::new();
        for (operator, right) in rest {
            let span = left.span().to(right.span());
            links.push(self.compare(operator, left, right.clone(), &span)?);
            left = right;
        }
        Ok(span.join(Node::And, links).at(span))
    }

    fn compare(&self, operator: Operator, a: Expr, b: Expr, span: &Span) -> Resolved {
        let (comparison, a, b) = match operator {
            Operator::In => return self.contains(a, b, span),
            Operator::Unequal => return Ok(not(self.compare(Operator::Equal, a, b, span)?, span)),
            Operator::Less => (Comparison::Less, a, b),
            Operator::Greater => (Comparison::Less, b, a),
            Operator::LessEqual => (Comparison::LessEqual, a, b),
            Operator::GreaterEqual => (Comparison::LessEqual, b, a),
            Operator::MuchLess => (Comparison::MuchLess, a, b),
            Operator::MuchGreater => (Comparison::MuchLess, b, a),
            _ => (Comparison::Equal, a, b),
        };
        let (a, b) = match (comparison, a.ty(), b.ty()) {
            (Comparison::LessEqual, Type::Vertices | Type::Edges, Type::Vertices | Type::Edges) => {
                let outside = self.combine(a, vec![(Operator::Minus, b)], span)?;
                let zero = span.number(Rational::ZERO);
                let count = span.expr(Node::Count(outside));
                return self.compare(Operator::Equal, count, zero, span);
            }
            (Comparison::Equal, Type::Matrix, _) | (Comparison::Equal, _, Type::Matrix) => {
                (matrix(a)?, matrix(b)?)
            }
            (Comparison::Equal, ty, other)
                if ![ty, other]
                    .iter()
                    .any(|t| matches!(t, Type::Number | Type::Truth)) =>
            {
                let b = b.expect(ty)?;
                self.check_same_shape(&a, &b, span)?;
                (a, b)
            }
            _ => (a.expect(Type::Number)?, b.expect(Type::Number)?),
        };
        Ok(span.compare(comparison, a, b))
    }

    pub(super) fn contains(&self, member: Expr, set: Expr, span: &Span) -> Resolved {
        if (member.ty(), set.ty()) == (Type::Vertex, Type::Edge) {
            self.check_same_shape(&member, &set, span)?;
            return Ok(span.expr(Node::IsEnd(member, set)));
        }
        let set = match member.ty() {
            Type::Vertex => set.expect(Type::Vertices)?,
            Type::Edge => set
                .expect(Type::Edges)
                .map_err(|e| e.with_hint("for an edge's ends, write `within(e, S)`"))?,
            _ => return Err(member.mismatch("a vertex or an edge")),
        };
        self.check_same_shape(&member, &set, span)?;
        Ok(span.expr(Node::Contains(member, set)))
    }
}

pub(super) fn not(operand: Expr, span: &Span) -> Expr {
    match operand.node() {
        Node::Not(inner) => inner.clone().at(span),
        _ => span.expr(Node::Not(operand)),
    }
}

pub(super) fn negate(operand: Expr, span: &Span) -> Resolved {
    let operand = linear(operand)?;
    Ok(match operand.node() {
        Node::Rational(value) => span.number(-value.clone()),
        _ => span.expr(Node::Negate(operand.clone())),
    })
}

pub(super) fn power(base: Expr, exponent: Expr, span: &Span) -> Resolved {
    if base.ty() != Type::Matrix {
        return Ok(span.expr(Node::Power(base.expect(Type::Number)?, exponent)));
    }
    let is_written = |times: &usize| *exponent.node() == Node::Rational(Rational::from(*times));
    let times = (1..=MAX_MATRIX_POWER).find(is_written).ok_or_else(|| {
        exponent.span().error(format!(
            "the power of a matrix is a whole number from 1 to {MAX_MATRIX_POWER}"
        ))
    })?;
    let factors = vec![base; times];
    check_indices_match(&factors)?;
    Ok(span.expr(Node::Product(factors)))
}

/// `a implies b implies c` is `a implies (b implies c)`, which is `not a or not b or c`.
fn connect(level: Level, first: Expr, rest: Rest, span: &Span) -> Resolved {
    let last = rest.len();
    let mut parts = Vec::new();
    for (place, operand) in operands(first, rest).enumerate() {
        let operand = operand.expect(Type::Truth)?;
        match (level, operand.node()) {
            (Level::Implication, _) if place < last => {
                parts.push(not(operand.clone(), operand.span()).denying_a_premise())
            }
            (Level::Conjunction, Node::And(inner))
            | (Level::Implication | Level::Disjunction, Node::Or(inner)) => {
                parts.extend_from_slice(inner);
            }
            _ => parts.push(operand),
        }
    }
    let node = if level == Level::Conjunction {
        Node::And(parts)
    } else {
        Node::Or(parts)
    };
    Ok(span.expr(node))
}

fn sum(first: Expr, rest: Rest, span: &Span) -> Resolved {
    let of_matrices =
        first.ty() == Type::Matrix || rest.iter().any(|(_, term)| term.ty() == Type::Matrix);
    let mut terms = Vec::new();
    for (operator, term) in std::iter::once((Operator::Plus, first)).chain(rest) {
        let term = if of_matrices {
            matrix(term)?
        } else {
            term.expect(Type::Number)?
        };
        match (operator, term.node()) {
            (Operator::Minus, _) => terms.push(negate(term.clone(), term.span())?),
            (_, Node::Sum(inner)) => terms.extend_from_slice(inner),
            _ => terms.push(term),
        }
    }
    // A sum of zero matrices has no term to tell its type.
    Ok(Expr::new(
        Node::Sum(terms),
        if of_matrices {
            Type::Matrix
        } else {
            Type::Number
        },
        span,
    ))
}

fn product(first: Expr, rest: Rest, span: &Span) -> Resolved {
    if let Some(fraction) = fraction(&first, &rest) {
        return Ok(span.number(fraction));
    }
    let mut factors = Vec::new();
    for (operator, factor) in std::iter::once((Operator::Times, first)).chain(rest) {
        if operator == Operator::Divide {
            let divisor = factor.expect(Type::Number)?;
            factors.push(divisor.span().expr(Node::Reciprocal(divisor.clone())));
        } else if let Node::Product(inner) = factor.node() {
            factors.extend_from_slice(inner);
        } else {
            factors.push(linear(factor)?);
        }
    }
    check_indices_match(&factors)?;
    Ok(span.expr(Node::Product(factors)))
}

/// The value of a quotient of two written integers.
fn fraction(first: &Expr, rest: &Rest) -> Option<Rational> {
    let [(Operator::Divide, second)] = &rest[..] else {
        return None;
    };
    match (first.node(), second.node()) {
        (Node::Rational(a), Node::Rational(b))
            if a.is_integer() && b.is_integer() && !b.is_zero() =>
        {
            Some(a.clone() / b.clone())
        }
        _ => None,
    }
}

fn operands(first: Expr, rest: Rest) -> impl Iterator<Item = Expr> {
    std::iter::once(first).chain(rest.into_iter().map(|(_, operand)| operand))
}

/// A number or a matrix.
fn linear(operand: Expr) -> Result<Expr, Diagnostic> {
    match operand.ty() {
        Type::Matrix => Ok(operand),
        _ => operand.expect(Type::Number),
    }
}

/// A matrix, for which `0` may be written.
fn matrix(operand: Expr) -> Resolved {
    match operand.node() {
        Node::Rational(value) if value.is_zero() => Ok(Expr::new(
            Node::Sum(Vec::new()),
            Type::Matrix,
            operand.span(),
        )),
        _ => operand.expect(Type::Matrix),
    }
}
