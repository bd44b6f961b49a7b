//! An exact number, as a formula in a family's parameters and constants.

use super::answer::Described;
use super::{Format, Result};
use crate::number::Formula;
use crate::render::Document;
use serde::{Serialize, Serializer};
use std::fmt;

/// An exact value. It displays and serialises as an expression, such as `2*n^2 - 3*n`.
#[derive(Clone, Debug, PartialEq)]
pub struct Value(pub(super) Formula);

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Described for Value {
    fn json(&self) -> impl Serialize {
        self
    }

    fn document(&self, _: Format) -> Result<Document> {
        let mut document = Document::new();
        document.paragraph(self.0.clone());
        Ok(document)
    }
}
