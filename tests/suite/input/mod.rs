//! Input as people type it, mistakes, limits, and the shards of long runs.

mod limits;
mod mistakes;
mod pasted;
mod schema;
mod shards;
mod spellings;
