//! The `blocks` job.

use super::answer::{Described, Page};
use super::{Control, Error, Family, Result, Status};
use crate::analysis::blocks::{self, BlocksError, MAX_HALF_DEGREE, OutOfScope};
use crate::number::NumberError;
use crate::render::jobs::blocks::View;
use crate::render::{strong, text};
use crate::shape::algebra::AlgebraError;
use serde::Serialize;

/// What [`Family::blocks`] is asked.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct BlocksOptions {
    /// The SoS degree, an even number: rows are the sets of half as many vertices
    #[cfg_attr(feature = "cli", arg(long, value_name = "D"))]
    pub degree: usize,

    /// List the exact eigenvalues and every term, with its norm and the eigenspaces that it reaches
    #[cfg_attr(feature = "cli", arg(long))]
    pub terms: bool,
}

/// When a family's matrix at one degree is PSD, or why that is undecided.
pub struct Blocks {
    family: Family,
    all_terms: bool,
    result: Result<blocks::Blocks, String>,
}

impl Family {
    /// Analyses the family at one SoS degree, by Johnson blocks.
    pub fn blocks(&self, options: &BlocksOptions, control: &Control) -> Result<Blocks> {
        let (degree, most) = (options.degree, 2 * MAX_HALF_DEGREE);
        if !degree.is_multiple_of(2) || !(2..=most).contains(&degree) {
            let message = format!("the degree is an even number from 2 to {most}");
            return Err(Error::new(message));
        }
        let result = match blocks::blocks(self.inner(), self.assumed()?, degree / 2, control) {
            Err(BlocksError::Stopped(reason)) => return Err(reason.into()),
            Err(BlocksError::NoCoefficient(diagnostic)) => return Err(diagnostic.into()),
            Err(BlocksError::Coefficient(error)) if !error.is_undecided() => {
                return Err(error.explain(self.inner().symbols()).into());
            }
            Err(
                error @ (BlocksError::OutOfScope(
                    OutOfScope::TooLarge(..) | OutOfScope::NotInvariant { .. },
                )
                | BlocksError::Algebra(AlgebraError::Number(NumberError::TooLarge(_)))),
            ) => return Err(Error::new(error)),
            result => result.map_err(|reason| reason.to_string()),
        };
        Ok(Blocks {
            family: self.clone(),
            all_terms: options.terms,
            result,
        })
    }
}

impl Blocks {
    fn view(&self) -> Result<View<'_>, &str> {
        let blocks = self.result.as_ref().map_err(String::as_str)?;
        Ok(View {
            family: self.family.inner(),
            blocks,
            all_terms: self.all_terms,
        })
    }
}

impl Described for Blocks {
    fn json(&self) -> impl Serialize {
        let undecided = |reason| serde_json::json!({ "verdict": "undecided", "reason": reason });
        self.view().map_or_else(undecided, View::json)
    }

    fn write_to(&self, page: Page) -> Result<()> {
        let undecided = |reason| text![strong("undecided:"), " ", reason].into();
        page.show(&self.view().map_or_else(undecided, View::document))
    }

    fn ending(&self) -> Status {
        Status::Open.unless(self.result.is_ok())
    }
}
