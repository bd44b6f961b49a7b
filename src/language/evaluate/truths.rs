//! Truth values.

use super::{Evaluated, Frame, Locate, misuse};
use crate::language::{Comparison, Expr, Fold, Function, Node, Property, Type};
use crate::number::{Constraint, NumberError, Rational, Value};
use crate::shape::{Shape, Weights};

impl Frame<'_> {
    pub(super) fn truth(self, expr: &Expr) -> Evaluated<bool> {
        match expr.node() {
            Node::And(parts) => self.any_is(false, parts).map(|found| !found),
            Node::Or(parts) => self.any_is(true, parts),
            Node::Not(operand) => Ok(!self.truth(operand)?),
            Node::Even(number) => is_even(&self.number(number)?).at(expr),
            Node::Compare(comparison, a, b) if a.ty() == Type::Number => {
                let (a, b) = (self.number(a)?, self.number(b)?);
                match self.compare(*comparison, &a, &b) {
                    // Beside a size, a norm is a product of sizes. A proof settles that for the whole lemma.
                    Err(NumberError::Tie)
                        if !self.evaluator.is_for_proofs
                            && self.evaluator.order.as_point().is_none()
                            && *comparison != Comparison::MuchLess
                            && !expr.contains(&is_exponent) =>
                    {
                        let sized = |x| self.evaluator.scope.symbols().with_norms_as_products(x);
                        sized(&a).and_then(|a| self.compare(*comparison, &a, &sized(&b)?))
                    }
                    holds => holds,
                }
                .at(expr)
            }
            Node::Compare(_, a, b) => self.are_equal(a, b, expr),
            Node::Fold {
                fold: Fold::All,
                set,
                body,
            } => self.all(set, |frame| frame.truth(body)),
            Node::Fold {
                fold: Fold::Any,
                set,
                body,
            } => Ok(!self.all(set, |frame| Ok(!frame.truth(body)?))?),
            Node::OverShapes {
                fold: fold @ (Fold::All | Fold::Any),
                body,
                ..
            } => {
                let is_all = *fold == Fold::All;
                Ok(self.all_shapes(expr, &mut |frame| Ok(frame.truth(body)? == is_all))? == is_all)
            }
            Node::Within(edge, set) => {
                Ok(self.edge(edge)?.vertices().is_subset(self.vertices(set)?))
            }
            Node::Contains(member, set) => {
                Ok(self.members(set)?.contains(&self.member(member)?.index))
            }
            Node::IsEnd(vertex, edge) => Ok(self
                .edge(edge)?
                .vertices()
                .contains(self.member(vertex)?.index)),
            Node::Is(property, shape) => {
                has(*property, &*self.shape(shape)?, &self.evaluator.weights).at(expr)
            }
            _ => Err(misuse(expr)),
        }
    }

    fn any_is(self, wanted: bool, parts: &[Expr]) -> Evaluated<bool> {
        for part in parts {
            if self.truth(part)? == wanted {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn are_equal(self, a: &Expr, b: &Expr, whole: &Expr) -> Evaluated<bool> {
        Ok(match a.ty() {
            Type::Vertex | Type::Edge => self.member(a)?.index == self.member(b)?.index,
            Type::Vertices | Type::Edges => self.members(a)? == self.members(b)?,
            Type::Shape => self.shape(a)?.is_isomorphic(&*self.shape(b)?),
            _ => {
                // The assumptions may make a coefficient vanish that is not identically zero.
                let difference = self.matrix(a)?.sub(&self.matrix(b)?).at(whole)?;
                let mut undecided = Ok(true);
                for coefficient in difference.coefficients() {
                    match self.compare(Comparison::Equal, coefficient, &Value::ZERO) {
                        Ok(true) => {}
                        Ok(false) => return Ok(false),
                        error => undecided = undecided.and(error),
                    }
                }
                undecided.at(whole)?
            }
        })
    }

    /// A weak inequality that the order knows is often enough, and then no case is split.
    fn compare(self, comparison: Comparison, a: &Value, b: &Value) -> Result<bool, NumberError> {
        let sign = || a.compare(b, self.evaluator.order);
        Ok(match comparison {
            Comparison::Equal => sign()?.is_eq(),
            Comparison::LessEqual => self.is_known_at_most(a, b) || sign()?.is_le(),
            Comparison::Less => !self.is_known_at_most(b, a) && sign()?.is_lt(),
            Comparison::MuchLess => self.is_much_less(a, b)?,
        })
    }

    /// Whether the two differ by a polynomial, such as a weight, that is known not to be negative.
    pub(super) fn is_known_at_most(self, a: &Value, b: &Value) -> bool {
        if let (Some(a), Some(b)) = (a.as_rational(), b.as_rational()) {
            return a <= b;
        }
        let gap = || Some(b.as_polynomial()? - a.as_polynomial()?);
        gap().is_some_and(|gap| self.evaluator.order.implies(&Constraint::non_negative(gap)))
    }

    /// Whether |a| is smaller than |b| by a positive power of n.
    fn is_much_less(self, a: &Value, b: &Value) -> Result<bool, NumberError> {
        let order = self.evaluator.order;
        let gap = match (a.growth(order)?, b.growth(order)?) {
            (Some(small), Some(large)) => large - small,
            (_, large) => return Ok(large.is_some()),
        };
        match order.decide(&gap) {
            Err(_) if order.implies(&Constraint::non_negative(-&gap)) => Ok(false),
            sign => Ok(sign?.is_gt()),
        }
    }
}

fn is_exponent(expr: &Expr) -> bool {
    matches!(expr.node(), Node::Function(Function::Exponent, _))
}

fn is_even(value: &Value) -> Result<bool, NumberError> {
    match value.as_rational() {
        Some(number) if number.is_integer() => Ok((number * Rational::HALF).is_integer()),
        Some(_) => Err(NumberError::Domain("the parity of a fraction")),
        None => Err(NumberError::Inexact(
            "the parity of a parameter or a constant",
        )),
    }
}

#[inline]
pub(super) fn has(
    property: Property,
    shape: &Shape,
    weights: &Weights,
) -> Result<bool, NumberError> {
    match property {
        Property::Proper => Ok(shape.is_proper()),
        Property::Trivial => Ok(shape.is_trivial()),
        Property::Left => shape.is_left(weights),
        Property::Middle => shape.is_middle(weights),
        Property::Gamma => shape.is_gamma(weights),
    }
}
