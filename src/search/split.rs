//! The one way in which a search makes cases, of parameters and of counts alike.

use crate::kernel::arithmetic::{Cases, Proof, sides};
use crate::number::{Constraint, Polynomial};
use std::sync::Arc;

/// The part of a case on each of a polynomial's [`sides`], or the proof that it is empty.
pub(crate) type Parts<C> = Arc<[Result<C, Proof>; 3]>;

/// What comes of the work on one case.
pub(crate) enum Turn<C, T> {
    Done(T),
    /// It needs the sign of a polynomial.
    Split(Polynomial, Parts<C>),
}

/// A split on a count. No part is known to be empty until facts are added up in it.
pub(crate) fn by_count<C, T>(on: Polynomial, part: impl Fn(Constraint) -> C) -> Turn<C, T> {
    let parts = sides(&on).map(|(_, side)| Ok(part(side)));
    Turn::Split(on, parts.into())
}

/// Works on a case, and wherever that calls for a split, on each of its parts in turn.
pub(crate) fn split<C, T, E>(
    case: &C,
    work: &mut impl FnMut(&C) -> Result<Turn<C, T>, E>,
) -> Result<Cases<T>, E> {
    let (on, parts) = match work(case)? {
        Turn::Done(value) => return Ok(Cases::Case(value)),
        Turn::Split(on, parts) => (on, parts),
    };
    let mut branch = |side: usize| match &parts[side] {
        Ok(part) => split(part, work),
        Err(proof) => Ok(Cases::Empty(proof.clone())),
    };
    let branches = Box::new([branch(0)?, branch(1)?, branch(2)?]);
    Ok(Cases::Split { on, branches })
}
