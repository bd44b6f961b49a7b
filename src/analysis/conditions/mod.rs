//! One family: whether PR's conditions hold and whether low-degree polynomials fail, and for which
//! parameters.

mod certificate;
mod check;
mod degree;
mod landscape;
mod low_degree;
mod reading;
mod region;
mod renewal;
mod shards;
mod version1;

pub(crate) use certificate::{Certificate, CertificateError, Evidence, Verified, verify};
pub(crate) use check::check;
pub(crate) use check::{Check, Outcome};
pub(crate) use degree::{Degree, degree, planted_point};
pub(crate) use landscape::Landscape;
pub(crate) use low_degree::{LowDegreeCheck, low_degree};
#[cfg(test)]
pub(crate) use reading::audit;
pub(crate) use reading::check_agreement;
pub(crate) use region::{
    Region, RegionError, Side, Tight, both_regions, low_degree_region, region,
};

pub(crate) use shards::{merge_checks, merge_surveys};
