//! The limits on input. `docs/limits.md` states them.

/// The size of a family file or a lemma file, in bytes.
pub(crate) const MAX_FILE_BYTES: u64 = 1 << 20;

/// How deeply brackets, signs and powers may nest in one expression as written.
pub(crate) const MAX_NESTING: usize = 64;

/// The depth of an expression once its `[let]` names are replaced by their definitions.
pub(crate) const MAX_DEPTH: usize = 256;

/// The number of operations in an expression once its `[let]` names are replaced.
pub(crate) const MAX_OPERATIONS: usize = 100_000;

/// The same, over all the `[let]` names of a file, and over all its lemmas.
pub(crate) const MAX_FILE_OPERATIONS: usize = 1_000_000;

/// How deeply `sum`, `prod`, `all` and `any` may nest.
pub(crate) const MAX_BINDERS: usize = 6;

/// How deeply sums over shapes may nest.
pub(crate) const MAX_SHAPE_SUMS: usize = 4;

/// The number of digits in a number as written, those that an exponent `e` stands for included.
pub(crate) const MAX_DIGITS: usize = 1000;

/// The number of variables of one lemma.
pub(crate) const MAX_VARIABLES: usize = 16;

/// The number of parameters and constants of a family, together.
pub(crate) const MAX_SYMBOLS: usize = 64;

/// How many members `sum`, `prod`, `all` and `any` may visit in one evaluation.
pub(crate) const MAX_STEPS: usize = 1_000_000;

/// The number of comparisons that are assumed.
pub(crate) const MAX_ASSUMPTIONS: usize = 200;

/// The number of entries of one `[let]` table.
pub(crate) const MAX_DEFINITIONS: usize = 1000;

/// The length of a name, in characters.
pub(crate) const MAX_NAME: usize = 64;
