//! One family: whether PR's conditions hold and whether low-degree polynomials fail, and for which
//! parameters.

mod certificate;
mod check;
mod degree;
mod landscape;
mod low_degree;
mod reading;
mod region;
mod version1;

pub use certificate::{Certificate, CertificateError, Evidence, Verified, verify};
pub use check::{Check, Outcome, check};
pub use degree::{Degree, degree, planted_point};
pub use landscape::Landscape;
pub use low_degree::{LowDegreeCheck, low_degree};
pub use reading::audit;
pub use region::{Region, RegionError, Side, Tight, low_degree_region, region};
