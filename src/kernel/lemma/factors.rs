//! Where the parameters' constant factors bear on a statement.
//!
//! A parameter k other than n is c·n^exponent(k), for any c > 0. In a lemma that
//! [names a size](Statement::names_a_size), weights are exact logarithms (PR Definition 7.51): norms
//! and n^weight hold the sizes' factors, and separators are ordered as the products of their sizes.
//! In any other lemma, weights are exponents. `exponent` never holds a factor.
//!
//! Values write both k and n^exponent(k) as n^(log k), so the value of a number that *mixes* the
//! two is right only up to a positive constant factor.

use super::Statement;
use super::reading::is_positive;
use crate::family::Family;
use crate::language::{Comparison, Expr, Fold, Function, Measure, Node, Type};
use crate::number::{Constraint, Order, Point, Polynomial, Relation, Symbol, Value};
use std::cmp::Ordering;

/// What the parameters' symbols stand for in a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Logarithms {
    /// Their exponents. A tie between powers of n that a factor may break goes either way.
    Limits,
    /// log_n of each, at one large n. Products of parameters and norms then compare exactly.
    Exact,
}

impl Logarithms {
    /// What the assumptions say of the symbols. A factor can break a weak one on exponents.
    pub fn assumed(self, family: &Family) -> Vec<Constraint> {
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
pub struct AtPoint<'a> {
    point: &'a Point,
    has_exact_weights: bool,
}

impl Order for AtPoint<'_> {
    fn sign(&self, polynomial: &Polynomial) -> Option<Ordering> {
        match self.point.sign(polynomial)? {
            Ordering::Equal if self.has_exact_weights => Value::power_of_n(polynomial.clone())
                .compare(&Value::ONE, self.point)
                .ok(),
            sign => Some(sign),
        }
    }

    fn as_point(&self) -> Option<&Point> {
        Some(self.point)
    }

    fn has_exact_powers(&self) -> bool {
        true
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

fn has_factor(expr: &Expr) -> bool {
    has_part(expr, &|part| {
        matches!(part.node(), Node::Parameter(Symbol(1..)) | Node::Matrix(_))
    })
}

/// How constant factors enter the operands of an operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Factors {
    /// Terms of equal growth differ only by their coefficients.
    Absent,
    /// A term holds each parameter's factor as often as its growth holds that parameter.
    WithParameters,
    /// The growth of a term does not tell which factors it holds.
    Mixed,
}

impl<'a> Statement<'a> {
    /// The comparisons that a constant factor can change.
    fn exact_comparisons(self) -> Vec<&'a Expr> {
        self.find(&|expr| {
            matches!(expr.node(), Node::Compare(comparison, ..) if *comparison != Comparison::MuchLess)
        })
    }

    fn is_in_a_size(self, parameter: Symbol) -> bool {
        let mut types = self.scope().model().types.iter();
        types.any(|vertex_type| vertex_type.weight.symbols().contains(&parameter))
    }

    /// Whether the lemma compares a number that holds a size's parameter, other than the first.
    pub fn names_a_size(self) -> bool {
        let is_size =
            |part: &Expr| matches!(part.node(), Node::Parameter(p) if self.is_in_a_size(*p));
        let mut comparisons = self.exact_comparisons().into_iter();
        comparisons.any(|comparison| has_part(comparison, &is_size))
    }

    /// The order in which to evaluate the lemma at a point.
    pub fn at(self, point: &Point) -> AtPoint<'_> {
        let size_has_factor = point.factors().any(|(p, _)| self.is_in_a_size(p));
        AtPoint {
            point,
            has_exact_weights: size_has_factor && self.names_a_size(),
        }
    }

    /// How constant factors enter the comparisons of the lemma, at worst.
    pub fn factors(self) -> Factors {
        let (bearing, comparisons) = (Bearing::new(self), self.exact_comparisons());
        let each = comparisons.into_iter().map(|expr| bearing.on(expr));
        each.max().unwrap_or(Factors::Absent)
    }
}

/// Tells how constant factors bear on the operations of one lemma.
#[derive(Clone, Copy)]
pub(super) struct Bearing {
    weights_have_logs: bool,
    pub weights_are_exact: bool,
}

impl Bearing {
    pub fn new(statement: Statement) -> Self {
        let (model, symbols) = (statement.scope().model(), statement.scope().symbols());
        Self {
            weights_have_logs: model.types.iter().any(|t| symbols.has_log(&t.weight)),
            weights_are_exact: statement.names_a_size(),
        }
    }

    pub fn on(self, operation: &Expr) -> Factors {
        let has_parameter = quantities(operation).any(has_factor);
        if !has_parameter && !self.weights_are_exact {
            Factors::Absent
        } else if self.is_bare_power(operation)
            || quantities(operation).any(|a| has_part(a, &|part| self.is_bare_power(part)))
        {
            Factors::Mixed
        } else if has_parameter {
            Factors::WithParameters
        } else {
            Factors::Absent
        }
    }

    /// Whether this is a power whose exponent may hold a parameter's logarithm.
    fn is_bare_power(self, expr: &Expr) -> bool {
        match expr.node() {
            Node::Measure(Measure::Norm, _) => self.weights_have_logs,
            Node::Measure(Measure::BiasedNorm, _) => true,
            Node::Power(_, exponent) => has_part(exponent, &|part| match part.node() {
                Node::Weight(_) => self.weights_have_logs,
                node => matches!(node, Node::Function(Function::Exponent, _)),
            }),
            _ => false,
        }
    }

    /// Whether an operation needs more of mixed operands than their signs and growth.
    pub fn loses_factors(self, operation: &Expr) -> bool {
        let is_mixed = |expr| self.on(expr) == Factors::Mixed;
        match operation.node() {
            Node::Product(_)
            | Node::Reciprocal(_)
            | Node::Negate(_)
            | Node::Measure(..)
            | Node::Fold {
                fold: Fold::Product,
                ..
            }
            | Node::Function(Function::Exponent, _)
            | Node::Compare(Comparison::MuchLess, ..) => false,
            // A power of 0 turns on the sign of its exponent, which a limit of 0 does not tell.
            Node::Power(base, _)
                if self.weights_are_exact
                    && self.is_bare_power(operation)
                    && !is_positive(base) =>
            {
                true
            }
            Node::Power(_, exponent) => {
                let is_exact = |part: &Expr| self.weights_are_exact && self.is_bare_power(part);
                (has_factor(exponent) || has_part(exponent, &is_exact)) && is_mixed(exponent)
            }
            _ => is_mixed(operation),
        }
    }
}
