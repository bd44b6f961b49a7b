//! Long runs: progress, stopping early, and results that come in shards.

mod control;
pub(super) mod numbered;
mod stamp;

pub use control::{Control, Observer, Stopped};
pub(crate) use stamp::{Stamp, complete_set};
