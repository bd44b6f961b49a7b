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
use crate::render::{Document, code};
use itertools::Itertools;
use std::sync::Arc;

/// A lemma, with how it stands.
#[derive(Clone, Copy)]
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

/// What `part` makes of the lemmas of each file, in a section if there are several files.
fn by_file(tested: &[Tested], part: impl Fn(&[Tested]) -> Document) -> Document {
    let mut document = Document::new();
    for lemmas in tested.chunk_by(|a, b| std::ptr::eq(a.file, b.file)) {
        match lemmas.len() == tested.len() {
            true => document.append(part(lemmas)),
            false => document.section(code(lemmas[0].file.name()), part(lemmas)),
        };
    }
    document
}

/// The first of `letters` that no name of a lemma or its family clashes with.
fn letter(written: Written, letters: &str) -> String {
    let (scope, model) = (written.scope(), written.scope().model());
    let names = (written.lemma.variables.iter().map(|own| &own.name[..]))
        .chain(model.types.iter().map(|own| &own.name[..]))
        .chain(model.kinds.iter().map(|own| &own.name[..]));
    free_letter(letters, scope.symbols(), names)
}

/// An expression as the claim has it, on one line. The text of a `[let]` name would not say which shape it is applied to.
fn spelling(written: Written, expr: &Expr) -> String {
    let (own, claim) = (expr.span(), written.lemma.claim.span());
    match Arc::ptr_eq(own.source(), claim.source()) && claim.range().contains(&own.range().start) {
        true => own.text().split_whitespace().join(" "),
        false => (written.scope().formula_with(expr, &written.lemma.variables)).to_string(),
    }
}

/// A coefficient times a name, with any minus sign in front.
fn multiple(scope: &Scope, coefficient: &Value, name: String) -> Formula {
    match scope.exact(coefficient) {
        Formula::Negative(size) => Formula::product([*size, Formula::name(name)]).negated_if(true),
        factor => Formula::product([factor, Formula::name(name)]),
    }
}
