//! The result of `test`.

mod document;
mod paper;
mod record;
mod statement;

pub(crate) use document::document;
pub(crate) use paper::paper;
pub(crate) use record::to_json;
pub(crate) use statement::statements;

use crate::analysis::lemma::Outcome;
use crate::family::LemmaFile;
use crate::language::Scope;
use crate::number::{Formula, Value};
use crate::reader::lemma::Written;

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

/// A coefficient times a name, with any minus sign in front.
fn multiple(scope: &Scope, coefficient: &Value, name: String) -> Formula {
    match scope.model().formula(scope.symbols(), coefficient) {
        Formula::Negative(size) => Formula::product([*size, Formula::name(name)]).negated_if(true),
        factor => Formula::product([factor, Formula::name(name)]),
    }
}
