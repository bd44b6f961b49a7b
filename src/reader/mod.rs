//! Makes the kernel's statements from what users write, and tests each against its text.

pub(crate) mod lemma;
