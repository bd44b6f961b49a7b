//! The blocks of the moment matrix in which a written-out matrix lies.

use crate::language::{Diagnostic, Expr, Node, Type};
use crate::shape::Side;
use itertools::{Itertools, iproduct};

/// Pairs of a side for the rows and a side for the columns.
type Blocks = Vec<(Side, Side)>;

/// Refuses a product of written-out matrices that is 0 only because no index matches. That is a
/// slip, such as a missing transpose, and any identity about it would hold.
pub fn check_indices_match(factors: &[Expr]) -> Result<(), Diagnostic> {
    let mut so_far: Option<Blocks> = None;
    for factor in factors.iter().filter(|factor| factor.ty() == Type::Matrix) {
        so_far = match (so_far, blocks(factor).filter(|own| !own.is_empty())) {
            (Some(left), Some(right)) => {
                let product = multiplied(&left, &right);
                if product.is_empty() {
                    let message = "the rows of this matrix match no columns of what it multiplies, so the product is 0";
                    return Err(factor.span().error(message).with_hint(
                        "V of one shape and U of the next must agree in size, types and powers; is a `transpose` missing?",
                    ));
                }
                Some(product)
            }
            (_, own) => own,
        };
    }
    Ok(())
}

/// The blocks of a matrix or a shape, unless they depend on a variable or on the weights.
fn blocks(expr: &Expr) -> Option<Blocks> {
    match expr.node() {
        Node::Shape(shape) => Some(vec![(shape.left().side(), shape.right().side())]),
        Node::Matrix(inner) | Node::Negate(inner) => blocks(inner),
        Node::Transpose(inner) => Some(blocks(inner)?.into_iter().map(|(u, v)| (v, u)).collect()),
        Node::Sum(terms) => {
            let each: Vec<_> = terms.iter().map(blocks).collect::<Option<_>>()?;
            Some(each.into_iter().flatten().unique().collect())
        }
        Node::Product(factors) | Node::Compose(factors) => {
            let each = factors.iter().filter(|factor| factor.ty() != Type::Number);
            each.map(blocks).reduce(|a, b| Some(multiplied(&a?, &b?)))?
        }
        _ => None,
    }
}

fn multiplied(left: &Blocks, right: &Blocks) -> Blocks {
    let matching = iproduct!(left, right).filter(|(a, b)| a.1 == b.0);
    let outer = matching.map(|(a, b)| (a.0.clone(), b.1.clone()));
    outer.unique().collect()
}
