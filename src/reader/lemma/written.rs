//! A lemma in its setting, and the compositions that its instances must allow.

use crate::family::{Family, Lemma};
use crate::language::{Class, Expr, Node, Scope};
use itertools::{Itertools, chain};

/// A lemma about a family, as it is written.
///
/// An *instance* gives each variable a member of its class, such that every composition written
/// anywhere in the lemma exists and the hypotheses hold. The lemma says that the claim holds of
/// every instance, at all parameters that the assumptions allow.
#[derive(Clone, Copy)]
pub(crate) struct Written<'a> {
    pub family: &'a Family,
    pub lemma: &'a Lemma,
}

/// A shape that is no composition and no transpose, and whether it is to be transposed.
pub(crate) type Link = (Expr, bool);

impl<'a> Written<'a> {
    pub(crate) fn scope(self) -> &'a Scope {
        self.family.scope()
    }

    /// The distinct expressions, at any depth, that pass `test`.
    pub(crate) fn find(self, test: &dyn Fn(&Expr) -> bool) -> Vec<&'a Expr> {
        let lemma = self.lemma;
        let arguments = lemma.variables.iter().flat_map(|own| match &own.class {
            Class::Pattern(parts) | Class::Overlap(parts) => &parts[..],
            Class::Separator(shape) => std::slice::from_ref(shape),
            _ => &[],
        });
        let mut pending = chain!(arguments, &lemma.hypotheses, [&lemma.claim]).collect_vec();
        let mut found = Vec::new();
        while let Some(expr) = pending.pop() {
            found.extend(test(expr).then_some(expr));
            pending.extend(expr.node().operands());
        }
        found.into_iter().rev().unique().collect()
    }

    pub(crate) fn compositions(self) -> Vec<&'a Expr> {
        self.find(&|expr| matches!(expr.node(), Node::Compose(_)) && !expr.uses_members())
    }
}

/// The shapes that are composed to make `shape`, in order.
pub(crate) fn links(shape: &Expr) -> Vec<Link> {
    match shape.node() {
        Node::Compose(parts) => parts.iter().flat_map(links).collect(),
        Node::Transpose(inner) => reversed(&links(inner)),
        _ => vec![(shape.clone(), false)],
    }
}

/// The links of the transpose.
pub(crate) fn reversed(links: &[Link]) -> Vec<Link> {
    links
        .iter()
        .rev()
        .map(|(shape, transposed)| (shape.clone(), !transposed))
        .collect()
}
