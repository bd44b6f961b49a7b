//! The `region` job.

use super::answer::{Described, Page};
use super::{Control, Error, Family, Result, Status};
use crate::analysis::conditions::{self, RegionError};
use crate::render::jobs::check::face_text;
use crate::render::jobs::region::{region_document, region_json, undecided_document};
use serde::Serialize;

/// What [`Family::region_with`] is asked.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct RegionOptions {
    /// Find instead where low-degree polynomials fail to tell planted from null
    #[cfg_attr(feature = "cli", arg(long))]
    pub low_degree: bool,
}

/// All parameters for which the conditions are proved, or why that is undecided.
pub struct Region {
    family: Family,
    result: Found,
}

impl Family {
    /// Finds the region, whatever the file assumes about the parameters.
    pub fn region(&self) -> Result<Region> {
        self.region_with(&RegionOptions::default(), &Control::default())
    }

    /// As [`region`](Self::region), with options.
    pub fn region_with(&self, options: &RegionOptions, control: &Control) -> Result<Region> {
        super::family::satisfiable(&self.inner().relaxed())?;
        control.check()?;
        let find = |family: Self| {
            let result = unless_bad_input(match options.low_degree {
                true => conditions::low_degree_region(family.inner()),
                false => conditions::region(family.inner()),
            })?;
            Ok::<_, Error>(Region { family, result })
        };
        let is_decided = |own: &Region| matches!(&own.result, Ok(own) if own.is_empty.is_some());
        let region = find(self.clone())?;
        // The file's assumptions may have kept apart the terms of a sum, such as p − q, that must cancel.
        let measured = (!is_decided(&region))
            .then(|| self.with_every_gap())
            .flatten();
        let again = measured.and_then(|family| find(family).ok());
        Ok(again.filter(is_decided).unwrap_or(region))
    }
}

type Found = Result<conditions::Region, RegionError>;

/// A fault in the family is an error. Any other reason for having no region is a result.
pub(super) fn unless_bad_input(found: Found) -> Result<Found> {
    match found {
        Err(RegionError::Family(diagnostic)) => Err(diagnostic.into()),
        found => Ok(found),
    }
}

impl Region {
    /// The comparisons that bound the region, such as `k << n`, unless it is undecided.
    pub fn faces(&self) -> Option<Vec<String>> {
        let faces = self.result.as_ref().ok()?.faces.iter();
        let faces = faces.map(|side| face_text(self.family.inner(), &side.face).to_string());
        Some(faces.collect())
    }
}

impl Described for Region {
    fn json(&self) -> impl Serialize {
        region_json(self.family.inner(), self.result.as_ref())
    }

    fn write_to(&self, page: Page) -> Result<()> {
        page.show(&match &self.result {
            Ok(region) => region_document(self.family.inner(), region),
            Err(error) => undecided_document(self.family.inner(), error),
        })
    }

    fn ending(&self) -> Status {
        Status::Open.unless(self.result.is_ok())
    }
}
