//! The finer points of the kernel, each with evidence that it accepts and a near miss that it does not.

mod bounds;
mod claims;
mod evidence;
mod sequences;
mod values;
