//! The `region` job.

use super::answer::{Described, serialize_as_json};
use super::{Control, Family, Format, Result, Status};
use crate::analysis::conditions::{self, RegionError};
use crate::render::Document;
use crate::render::jobs::check::face_string;
use crate::render::jobs::region::{
    region_document, region_json, undecided_document, undecided_json,
};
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
    pub(super) result: Result<conditions::Region, RegionError>,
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
        let find = if options.low_degree {
            conditions::low_degree_region
        } else {
            conditions::region
        };
        self.with_region(find(self.inner()))
    }

    pub(super) fn with_region(
        &self,
        result: Result<conditions::Region, RegionError>,
    ) -> Result<Region> {
        match result {
            Err(RegionError::Family(diagnostic)) => Err(diagnostic.into()),
            result => Ok(Region {
                family: self.clone(),
                result,
            }),
        }
    }
}

impl Region {
    /// The comparisons that bound the region, such as `k << n`, unless it is undecided.
    pub fn faces(&self) -> Option<Vec<String>> {
        let faces = self.result.as_ref().ok()?.faces.iter();
        Some(
            faces
                .map(|side| face_string(self.family.inner(), &side.face))
                .collect(),
        )
    }
}

impl Described for Region {
    fn json(&self) -> impl Serialize {
        match &self.result {
            Ok(region) => region_json(self.family.inner(), region),
            Err(error) => undecided_json(error),
        }
    }

    fn document(&self, _: Format) -> Result<Document> {
        Ok(match &self.result {
            Ok(region) => region_document(self.family.inner(), region),
            Err(error) => undecided_document(self.family.inner(), error),
        })
    }

    fn ending(&self) -> Status {
        if self.result.is_ok() {
            Status::Done
        } else {
            Status::Open
        }
    }
}

serialize_as_json!(Region);
