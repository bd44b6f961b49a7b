//! Where the parameters' constant factors bear on a statement.
//!
//! A parameter k other than n is c·n^exponent(k), for any c > 0. A norm, or n to a weight or an
//! exponent, has no such factor. Values write both as n^(log k), so the value of a number that
//! *mixes* the two is right only up to a positive constant factor.

use super::Statement;
use crate::language::{Comparison, Expr, Fold, Function, Measure, Node, Type};
use crate::number::Symbol;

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

impl Statement<'_> {
    /// How constant factors enter the comparisons of the lemma, at worst.
    pub fn factors(self) -> Factors {
        let comparisons = self.find(&|expr| {
            matches!(expr.node(), Node::Compare(comparison, ..) if *comparison != Comparison::MuchLess)
        });
        let each = comparisons.into_iter().map(|expr| self.factors_in(expr));
        each.max().unwrap_or(Factors::Absent)
    }

    pub(super) fn factors_in(self, operation: &Expr) -> Factors {
        if !quantities(operation).any(has_factor) {
            Factors::Absent
        } else if self.is_bare_power(operation)
            || quantities(operation).any(|a| has_part(a, &|part| self.is_bare_power(part)))
        {
            Factors::Mixed
        } else {
            Factors::WithParameters
        }
    }

    /// Whether this is a power whose exponent may hold a parameter's logarithm.
    fn is_bare_power(self, expr: &Expr) -> bool {
        let (model, symbols) = (self.scope().model(), self.scope().symbols());
        let weights_do = || model.types.iter().any(|t| symbols.has_log(&t.weight));
        match expr.node() {
            Node::Measure(Measure::Norm, _) => weights_do(),
            Node::Measure(Measure::BiasedNorm, _) => true,
            Node::Power(_, exponent) => has_part(exponent, &|part| match part.node() {
                Node::Weight(_) => weights_do(),
                node => matches!(node, Node::Function(Function::Exponent, _)),
            }),
            _ => false,
        }
    }

    /// Whether an operation needs more of mixed operands than their signs and growth.
    pub(super) fn loses_factors(self, operation: &Expr) -> bool {
        let is_mixed = |expr| self.factors_in(expr) == Factors::Mixed;
        match operation.node() {
            Node::Product(_)
            | Node::Reciprocal(_)
            | Node::Negate(_)
            | Node::Fold {
                fold: Fold::Product,
                ..
            }
            | Node::Function(Function::Exponent, _)
            | Node::Compare(Comparison::MuchLess, ..) => false,
            Node::Power(_, exponent) => has_factor(exponent) && is_mixed(exponent),
            _ => is_mixed(operation),
        }
    }
}
