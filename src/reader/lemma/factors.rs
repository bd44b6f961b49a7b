//! Where a lemma's weights are exact logarithms.
//!
//! In a lemma that [names a size](Written::names_a_size), weights are exact logarithms (PR
//! Definition 7.51): norms and n^weight hold the sizes' factors, and separators are ordered as the
//! products of their sizes. In any other lemma, weights are exponents. `exponent` never holds a factor.

use super::Written;
use crate::family::Family;
use crate::language::{Comparison, Expr, Fold, Function, MatrixFunction, Measure, Node, Type};
use crate::number::{Constraint, Order, Point, Polynomial, Relation, Symbol, Value};
use crate::shape::VertexType;
use std::cmp::Ordering;

/// What the parameters' symbols stand for in a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Logarithms {
    /// Their exponents. A tie between powers of n that a factor may break goes either way.
    Limits,
    /// log_n of each, at one large n. Products of parameters and norms then compare exactly.
    Exact,
}

impl Logarithms {
    /// What the assumptions say of the symbols. A factor can break a weak one on exponents.
    pub(crate) fn assumed(self, family: &Family) -> Vec<Constraint> {
        let mut constraints = family.constraints();
        constraints.retain(|constraint| {
            self == Self::Limits
                || constraint.relation == Relation::Positive
                || !family.symbols().has_log(&constraint.polynomial)
        });
        constraints
    }
}

/// A point, as one lemma sees it.
pub(crate) struct AtPoint<'a> {
    point: &'a Point,
    has_exact_weights: bool,
}

impl Order for AtPoint<'_> {
    fn sign(&self, polynomial: &Polynomial) -> Option<Ordering> {
        match self.point.sign(polynomial)? {
            Ordering::Equal if self.has_exact_weights => {
                let power = self
                    .point
                    .value(&Value::power_of_n(polynomial.clone()), true);
                power.ok()?.compare(&Value::ONE, self.point).ok()
            }
            sign => Some(sign),
        }
    }

    fn as_point(&self) -> Option<&Point> {
        Some(self.point)
    }

    fn has_exact_weights(&self) -> bool {
        self.has_exact_weights
    }
}

/// Whether a factor or a term of a number or a matrix, at any depth, passes `test`.
fn has_part(expr: &Expr, test: &dyn Fn(&Expr) -> bool) -> bool {
    let passes_on = !matches!(expr.node(), Node::Function(Function::Exponent, _));
    test(expr) || passes_on && quantities(expr).any(|operand| has_part(operand, test))
}

fn quantities(expr: &Expr) -> impl Iterator<Item = &Expr> {
    let operands = expr.node().operands().into_iter();
    operands.filter(|operand| matches!(operand.ty(), Type::Number | Type::Matrix))
}

pub(crate) fn is_norm(expr: &Expr) -> bool {
    matches!(
        expr.node(),
        Node::Measure(Measure::Norm | Measure::BiasedNorm, _)
            | Node::OfMatrices(MatrixFunction::Norm, _)
    )
}

/// Whether this is a norm, or a power by a weight.
pub(crate) fn is_power_by_weight(expr: &Expr) -> bool {
    is_norm(expr) || matches!(expr.node(), Node::Power(_, exponent) if holds_weight(exponent))
}

pub(super) fn holds_weight(number: &Expr) -> bool {
    has_part(number, &|part| matches!(part.node(), Node::Weight(_)))
}

/// How constant factors enter the comparisons of a lemma, which tells a search where to try some.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Factors {
    Absent,
    WithParameters,
    /// Through exact weights too, so that evaluating by exponents does not show where they matter.
    Mixed,
}

impl<'a> Written<'a> {
    /// The comparisons that a constant factor can change.
    fn exact_comparisons(self) -> Vec<&'a Expr> {
        self.find(&|expr| {
            matches!(expr.node(), Node::Compare(comparison, ..) if *comparison != Comparison::MuchLess)
        })
    }

    /// Beside a norm, the p of an input counts as a size, since the p-biased bound is stated in it.
    fn is_in_a_size(self, parameter: Symbol) -> bool {
        let model = self.scope().model();
        let mut biases = model.complements().flat_map(|(_, p)| p.factors());
        model
            .types
            .iter()
            .any(|own| own.weight.symbols().contains(&parameter))
            || biases.any(|own| own == parameter) && !self.find(&is_norm).is_empty()
    }

    /// Whether a size's factor comes in unnamed, through a parameter that is measured from that size.
    pub(super) fn hides_a_size(self) -> bool {
        let holds_size = |expr: &Expr| match expr.node() {
            Node::Parameter(p) => {
                let factors = self.scope().symbols().value_of(*p).factors();
                factors
                    .into_iter()
                    .any(|own| own != *p && self.is_in_a_size(own))
            }
            _ => false,
        };
        !self.find(&holds_size).is_empty() && !self.names_a_size()
    }

    /// Whether the lemma compares a number that holds a size's parameter, other than the first.
    pub(crate) fn names_a_size(self) -> bool {
        let symbols = self.scope().symbols();
        let any_size = || (symbols.all()).any(|own| symbols.is_log(own) && self.is_in_a_size(own));
        let is_size = |part: &Expr| match part.node() {
            Node::Parameter(p) => self.is_in_a_size(*p),
            // A trace counts indices.
            Node::OfMatrices(MatrixFunction::Trace, _) => any_size(),
            _ => false,
        };
        // So does a product of matrices, whose terms may cancel against a multiple by a norm.
        let is_scaled = |own: &Expr| own.ty() == Type::Matrix && has_part(own, &is_power_by_weight);
        let may_cancel = |own: &Expr| {
            matches!(own.node(), Node::Sum(_) | Node::Compare(..)) && quantities(own).any(is_scaled)
        };
        let mut comparisons = self.exact_comparisons().into_iter();
        comparisons.any(|comparison| has_part(comparison, &is_size))
            || any_size() && !self.find(&may_cancel).is_empty()
    }

    /// A weight is the logarithm of a size only if that size holds the factors of its parameters.
    pub(super) fn has_exact_weights(self) -> bool {
        let is_plain = |vertex_type: &VertexType| {
            let product = self.scope().symbols().product(&vertex_type.weight);
            let factors = vertex_type.size.factors();
            product.factors().iter().all(|p| factors.contains(p))
        };
        self.names_a_size() && self.scope().model().types.iter().all(is_plain)
    }

    /// The order in which to evaluate the lemma at a point.
    pub(crate) fn at(self, point: &Point) -> AtPoint<'_> {
        let size_has_factor = point.factors().any(|(p, _)| self.is_in_a_size(p));
        AtPoint {
            point,
            has_exact_weights: size_has_factor && self.has_exact_weights(),
        }
    }

    pub(crate) fn factors(self) -> Factors {
        let comparisons = self.exact_comparisons();
        let any = |test: &dyn Fn(&Expr) -> bool| comparisons.iter().any(|c| has_part(c, test));
        let has_factor =
            |part: &Expr| matches!(part.node(), Node::Parameter(Symbol(1..)) | Node::Matrix(_));
        // Factors decide whether the terms of a sum cancel, and so even how fast it grows.
        let may_cancel = |expr: &Expr| {
            matches!(
                expr.node(),
                Node::Sum(_)
                    | Node::Fold { fold: Fold::Sum, .. }
                    | Node::Function(Function::Falling | Function::Binomial | Function::Hermite, _)
                    | Node::OverShapes { .. }
                    | Node::OfMatrices(..)
                    | Node::PlantedMean(..)
            ) && has_part(expr, &has_factor)
                // A parameter that is measured from a sum is held as one.
                || matches!(expr.node(), Node::Parameter(p) if !self.scope().symbols().value_of(*p).is_single_term())
        };
        if (self.has_exact_weights() || self.hides_a_size()) && any(&is_power_by_weight) {
            Factors::Mixed
        } else if any(&has_factor) || !self.find(&may_cancel).is_empty() {
            Factors::WithParameters
        } else {
            Factors::Absent
        }
    }
}
