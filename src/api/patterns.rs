//! The `patterns` job.

use super::answer::{Described, Page};
use super::{Error, Family, Result};
use crate::analysis::lemma::{PatternsError, Tradeoff, patterns};
use crate::kernel::arithmetic::Case;
use crate::language::Text;
use crate::render::jobs::patterns::{document, to_json};
use crate::shape::{NamedShape, ShapeError, Weights};
use serde::Serialize;

/// What [`Family::patterns`] is asked.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct PatternsOptions {
    /// The left shape γ
    #[cfg_attr(feature = "cli", arg(value_name = "G"))]
    pub gamma: String,

    /// The middle shape τ, which may be improper
    #[cfg_attr(feature = "cli", arg(value_name = "T"))]
    pub tau: String,

    /// The left shape γ', whose transpose is glued on the right
    #[cfg_attr(feature = "cli", arg(value_name = "H"))]
    pub gamma_prime: String,

    /// Drop the separator clause, and list every way for the shapes to meet
    #[cfg_attr(feature = "cli", arg(long))]
    pub overlaps: bool,
}

/// The intersection patterns of three shapes, each with both sides of the tradeoff.
pub struct Patterns {
    family: Family,
    shapes: [NamedShape; 3],
    cases: Vec<Case<Tradeoff>>,
}

impl Family {
    /// Lists the intersection patterns of three shapes.
    pub fn patterns(&self, options: &PatternsOptions) -> Result<Patterns> {
        let (regime, scope, model) = (self.regime()?, self.inner().scope(), self.inner().model());
        let read = |name, text: &String| scope.shape(&Text::new(name, text));
        let shapes = [
            read("G", &options.gamma)?,
            read("T", &options.tau)?,
            read("H", &options.gamma_prime)?,
        ];
        let plain = shapes.each_ref().map(|named| &named.shape);
        let cases = regime.merged_cases(|case| {
            patterns(plain, options.overlaps, model, &Weights::new(model, case))
        });
        let cases = cases.map_err(|error| match error {
            PatternsError::Shape(ShapeError::NotComposable) => Error::new("the three shapes do not compose")
                .with_hint("V of G must match U of T, and V of H must match V of T: H is given as a left shape, and is transposed"),
            error => Error::new(error),
        })?;
        Ok(Patterns {
            family: self.clone(),
            shapes,
            cases,
        })
    }
}

impl Described for Patterns {
    fn json(&self) -> impl Serialize {
        to_json(self.family.inner().scope(), &self.shapes, &self.cases)
    }

    fn write_to(&self, page: Page) -> Result<()> {
        let scope = self.family.inner().scope();
        page.show(&document(scope, &self.shapes, &self.cases))
    }
}
