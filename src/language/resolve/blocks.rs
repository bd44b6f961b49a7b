//! The blocks of the moment matrix in which a written-out matrix lies.

use crate::language::{Diagnostic, Expr, MatrixFunction, Node, ShapeRange, Type};
use crate::shape::Side;
use itertools::{Itertools, iproduct};

/// Pairs of a side for the rows and a side for the columns.
type Blocks = Vec<(Side, Side)>;

/// Refuses a product of written-out matrices that is 0 only because no index matches. That is a
/// slip, such as a missing transpose, and any identity about it would hold.
pub(crate) fn check_indices_match(factors: &[Expr]) -> Result<(), Diagnostic> {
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

/// The same for the trace of a matrix with no square block, and for an entrywise product of
/// matrices with no block in common.
pub(crate) fn check_function(
    function: MatrixFunction,
    matrices: &[Expr],
) -> Result<(), Diagnostic> {
    let mut known =
        (matrices.iter()).filter_map(|x| Some((x, blocks(x).filter(|b| !b.is_empty())?)));
    let Some((first, mut common)) = known.next() else {
        return Ok(());
    };
    if function == MatrixFunction::Trace && common.iter().all(|(u, v)| u != v) {
        let error = first
            .span()
            .error("this matrix is not square, so it has no trace");
        return Err(error.with_hint(
            "U and V must agree in size, types and powers, as they do in `X * transpose(X)`",
        ));
    }
    for (matrix, own) in known {
        common.retain(|block| own.contains(block));
        if common.is_empty() {
            let message = "the rows and columns of this matrix are not those of the one before, so the entrywise product is 0";
            return Err(matrix.span().error(message));
        }
    }
    Ok(())
}

/// The blocks of a matrix or a shape, unless they depend on a variable or on the weights.
fn blocks(expr: &Expr) -> Option<Blocks> {
    blocks_within(expr, &[])
}

/// `listed` has the numbers and ranges of the sums over shapes that hold `expr`.
fn blocks_within(expr: &Expr, listed: &[(usize, &ShapeRange)]) -> Option<Blocks> {
    let blocks = |part: &Expr| blocks_within(part, listed);
    match expr.node() {
        Node::Shape(shape) => Some(vec![(shape.left().side(), shape.right().side())]),
        Node::OverShapes {
            number,
            range,
            body,
            ..
        } => blocks_within(body, &[listed, &[(*number, range)]].concat()),
        Node::Listed(number) => {
            let (_, range) = listed.iter().rfind(|(own, _)| own == number)?;
            let side = |place: usize| match (&range.written[place], range.numbers[place].node()) {
                (Some(side), _) => Some(side.clone()),
                (None, Node::Rational(size)) => {
                    Some(Side::of_size(u8::try_from(size.to_i64()?).ok()?.into()))
                }
                _ => None,
            };
            Some(vec![(side(0)?, side(1)?)])
        }
        Node::Matrix(inner) | Node::Negate(inner) => blocks(inner),
        Node::Transpose(inner) => Some(blocks(inner)?.into_iter().map(|(u, v)| (v, u)).collect()),
        Node::OfMatrices(_, all) => blocks(&all[0]),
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
