//! The `multiply` job.

use super::answer::{Described, Page};
use super::{Control, Conventions, Error, Family, Format, Result};
use crate::analysis::multiply::{self, MultiplyError};
use crate::language::{Expr, Scope, Text};
use crate::render::jobs::multiply::{MAX_DRAWN_TERMS, equation, listing, to_json};
use itertools::Itertools;
use serde::Serialize;

/// A product of graph matrices as a sum over proper shapes, with the norm of each term, largest first.
pub struct Product {
    pub(super) scope: Scope,
    pub(super) factors: Vec<Expr>,
    pub(super) expanded: multiply::Product,
}

impl Family {
    /// Expands a product exactly. Each factor is a shape or a matrix expression, perhaps after `NAME =`.
    pub fn multiply(
        &self,
        factors: &[impl AsRef<str>],
        conventions: Conventions,
        control: &Control,
    ) -> Result<Product> {
        let (regime, scope) = (self.regime()?, conventions.scope(self));
        let text = |(place, factor): (usize, &str)| Text::new(format!("factor {place}"), factor);
        let written = (1..).zip(factors.iter().map(AsRef::as_ref)).map(text);
        let (factors, names) = multiply::read_factors(&scope, &written.collect_vec())?;
        control.check()?;
        let mut expanded = multiply::multiply(&scope, regime, &factors)?;
        expanded.names = names;
        Ok(Product {
            scope,
            factors,
            expanded,
        })
    }
}

impl From<MultiplyError> for Error {
    fn from(error: MultiplyError) -> Self {
        match error {
            MultiplyError::Factor(diagnostic) => diagnostic.into(),
            error => Self::new(error),
        }
    }
}

impl Described for Product {
    fn json(&self) -> impl Serialize {
        to_json(&self.expanded, self.scope.model())
    }

    fn write_to(&self, page: Page) -> Result<()> {
        match self.expanded.terms.count() {
            _ if page.format == Format::Text => page.put(listing(&self.expanded, &self.scope)),
            ..=MAX_DRAWN_TERMS => page.show(&equation(&self.expanded, &self.scope, &self.factors)),
            terms => Err(Error::new(format!(
                "the product has {terms} terms, and the limit for an equation is {MAX_DRAWN_TERMS}"
            ))
            .with_hint("--format text and --format json list them all")),
        }
    }
}
