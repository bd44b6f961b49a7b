//! The result of `test`.

mod document;
mod paper;
mod proof;
mod record;

pub(crate) use document::document;
pub(crate) use paper::{paper, proofs};
pub(crate) use record::to_json;

use crate::analysis::lemma::Outcome;
use crate::family::LemmaFile;
use crate::language::{Expr, Scope};
use crate::number::{Formula, Value};
use crate::reader::lemma::Written;
use crate::render::letters::free_letter;
use itertools::Itertools;

/// A lemma, with how it stands.
pub(crate) struct Tested<'a> {
    pub file: &'a LemmaFile,
    pub written: Written<'a>,
    pub outcome: &'a Outcome,
}

impl Tested<'_> {
    pub(crate) fn is_as_expected(&self) -> bool {
        self.written.lemma.expect.is_met_by(self.outcome.verdict())
    }
}

/// The first of `letters` that no name of a lemma or its family clashes with.
fn letter(written: Written, letters: &str) -> String {
    let (scope, model) = (written.scope(), written.scope().model());
    let names = (written.lemma.variables.iter().map(|own| &own.name[..]))
        .chain(model.types.iter().map(|own| &own.name[..]))
        .chain(model.kinds.iter().map(|own| &own.name[..]));
    free_letter(letters, scope.symbols(), names)
}

/// An expression as its author wrote it, on one line.
fn spelling(expr: &Expr) -> String {
    expr.span().text().split_whitespace().join(" ")
}

/// A coefficient times a name, with any minus sign in front.
fn multiple(scope: &Scope, coefficient: &Value, name: String) -> Formula {
    match scope.model().formula(scope.symbols(), coefficient) {
        Formula::Negative(size) => Formula::product([*size, Formula::name(name)]).negated_if(true),
        factor => Formula::product([factor, Formula::name(name)]),
    }
}
