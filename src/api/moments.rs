//! The `moments` job.

use super::answer::{Described, Page};
use super::{Control, Conventions, Error, Family, Format, GraphMatrix, Result, Value};
use crate::analysis::moments::{self, MomentsError};
use crate::language::Scope;
use crate::render::jobs::moments::{document, to_json};
use serde::Serialize;

const DEFAULT_UP_TO: usize = 3;

/// What [`Family::moments`] is asked.
#[derive(Clone, Debug, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct MomentsOptions {
    /// The last q for which to find E tr((M M^T)^q)
    #[cfg_attr(feature = "cli", arg(long, value_name = "Q", default_value_t = DEFAULT_UP_TO))]
    pub up_to: usize,
}

impl Default for MomentsOptions {
    fn default() -> Self {
        Self {
            up_to: DEFAULT_UP_TO,
        }
    }
}

/// The exact moments of a matrix, each beside the power of n that the norm bound predicts.
pub struct Moments {
    scope: Scope,
    found: moments::Moments,
}

impl Family {
    /// E tr((M Mᵀ)^q) for q = 1, 2, ..., where M is a shape's matrix or a matrix expression.
    pub fn moments(
        &self,
        matrix: &str,
        options: &MomentsOptions,
        conventions: Conventions,
        control: &Control,
    ) -> Result<Moments> {
        self.matrix(matrix, conventions)?.moments(options, control)
    }
}

impl GraphMatrix {
    /// E tr((M Mᵀ)^q) for q = 1, 2, ....
    pub fn moments(&self, options: &MomentsOptions, control: &Control) -> Result<Moments> {
        let (scope, regime) = (self.conventions.scope(&self.family), self.family.regime()?);
        let found = moments::moments(&scope, regime, &*self.expanded()?, options.up_to, control);
        let found = found.map_err(|error| match error {
            MomentsError::Stopped(stopped) => stopped.into(),
            MomentsError::Algebra { q, .. } if q > 1 => Error::new(error)
                .with_hint(format!("the moments up to {} are within the limits", q - 1)),
            error => Error::new(error),
        })?;
        Ok(Moments { scope, found })
    }
}

impl Moments {
    /// The traces, from q = 1.
    pub fn traces(&self) -> Vec<Value> {
        let formula = |trace: &moments::Trace| Value(self.scope.exact(&trace.exact));
        self.found.traces.iter().map(formula).collect()
    }
}

impl Described for Moments {
    fn json(&self) -> impl Serialize {
        to_json(&self.scope, &self.found)
    }

    fn write_to(&self, page: Page) -> Result<()> {
        let is_typeset = page.format != Format::Text;
        page.show(&document(&self.scope, &self.found, is_typeset))
    }
}
