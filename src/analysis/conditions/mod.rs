//! PR's conditions for one family: whether they hold, and for which parameters.
//!
//! ```
//! use shapeproof::analysis::conditions::{check, region};
//! use shapeproof::analysis::{matrix::Options, run::Control};
//! use shapeproof::family::{Family, Overrides};
//! use shapeproof::kernel::{Verdict, conditions::verify};
//! use shapeproof::search::arithmetic::Regime;
//!
//! let family = Family::load("sparse-wigner", &Overrides::default())?;
//! let regime = Regime::new(family.constraints())?;
//! let result = check(&family, &regime, &Options::default(), &Control::default())?;
//! assert_eq!(result.verdict(), Verdict::Proved);
//!
//! let certificate = result.certificate(&family).expect("a proof has a certificate");
//! assert_eq!(verify(&family, &certificate)?.verdict(), Verdict::Proved);
//!
//! let faces = region(&family)?.faces;
//! let faces = faces.iter().map(|side| family.symbols().constraint_formula(&side.face.constraint()));
//! assert!(faces.map(|face| face.to_string()).eq(["k << n", "lambda << k", "lambda << sqrt(n)"]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agreement;
mod check;
mod degree;
mod region;

pub use check::{Check, Outcome, check};
pub use degree::{Degree, degree};
pub use region::{Region, RegionError, Side, region};
