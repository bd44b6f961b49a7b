//! The result of `blocks`.

mod data;
mod words;

use crate::analysis::blocks::{Blocks, Scheme, Term};
use crate::family::Family;
use crate::number::Symbols;
use crate::shape::Shape;

/// How many of the shapes that bind on one face are shown, unless all terms are asked for.
const SHOWN_PER_FACE: usize = 6;

/// A result, with what is needed to put it into words.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub family: &'a Family,
    pub blocks: &'a Blocks,
    /// Whether to list every term of the matrix.
    pub all_terms: bool,
}

impl<'a> View<'a> {
    fn symbols(self) -> &'a Symbols {
        self.family.symbols()
    }

    fn scheme(self) -> Scheme<'a> {
        Scheme {
            model: self.family.model(),
            d: self.blocks.d,
        }
    }

    fn padded(self, term: &Term) -> Shape {
        term.padded(self.scheme())
            .map_or_else(|_| Shape::clone(&term.shape), |shape| shape.canonical())
    }

    fn shown(self, terms: &[Term]) -> &[Term] {
        let is_cut = !self.all_terms && terms.len() > SHOWN_PER_FACE;
        if is_cut {
            &terms[..SHOWN_PER_FACE]
        } else {
            terms
        }
    }
}
