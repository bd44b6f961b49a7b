//! The inequalities of a path, and what they show at a glance.

use super::{Quantity, Read, Reader};
use crate::kernel::arithmetic::whole;
use crate::kernel::lemma::{Amount, Definition, Rule};
use crate::number::{Constraint, Product, Rational, Symbol};
use itertools::Itertools;

impl Reader<'_, '_> {
    /// Gives the branch the literals of the path.
    pub(super) fn note_literals(&mut self) -> Read<()> {
        let bounds = if self.now.fails {
            self.bounds_on_factorials()?
        } else {
            Vec::new()
        };
        let literals = [self.path.literals(), bounds].concat();
        self.now.branch.literals = literals.iter().map(|l| self.rounded(l)).collect();
        self.note_absent_edges();
        Ok(())
    }

    pub(super) fn is_whole(&self, symbol: Symbol) -> bool {
        !matches!(
            self.layout.statement.quantity(symbol),
            None | Some(Quantity::Weight(_))
        )
    }

    pub(super) fn rounded(&self, constraint: &Constraint) -> Constraint {
        whole(constraint, |symbol| self.is_whole(symbol))
    }

    /// Some edges are absent if, for each kind, a literal is a sum of losses of which their number is one.
    fn note_absent_edges(&mut self) {
        let (statement, branch) = (&self.layout.statement, &mut self.now.branch);
        let is_loss = |(product, c): &(Product, Rational)| {
            c.is_negative()
                && matches!(product.symbols(), [only] if statement.quantity(*only).is_some())
        };
        let literals = branch.literals.iter();
        let losses = literals.filter(|own| own.polynomial.terms().iter().all(is_loss));
        let vanishing = losses.flat_map(|literal| literal.polynomial.symbols());
        let absent = vanishing.filter_map(|symbol| match statement.quantity(symbol)? {
            Quantity::Edges {
                part, among, kind, ..
            } => Some((*part, among, *kind)),
            _ => None,
        });
        let absent = absent.collect_vec();
        let on_labels =
            statement.select(|own| matches!(own, Definition::Having(_, Amount::Label, _)));
        for (part, among) in absent.iter().map(|own| (own.0, own.1)).unique() {
            // An edge of another part may repeat one of this part with another label.
            let is_shared = among.predicates() & on_labels == 0 || statement.parts.len() == 1;
            let mut kinds = 0..statement.kinds.len();
            if is_shared && kinds.all(|kind| absent.contains(&(part, among, kind))) {
                let edges = &statement.parts[part].edges & among;
                branch.rules.push(Rule::NoEdge(edges));
            }
        }
    }
}
