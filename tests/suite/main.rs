//! The tests of the inner layers and of the program, in one binary so that they link once.
//!
//! The layers are private, so their source is compiled into this crate, under the library's name.

extern crate self as shapeproof;

include!("layers.rs");

use api::*;

mod algebra;
mod architecture;
mod arithmetic;
mod blocks;
mod conditions;
mod cone;
mod enumeration;
mod input;
#[path = "kernel/mod.rs"]
mod kernel_checks;
#[path = "language/mod.rs"]
mod language_checks;
mod lemmas;
mod matrices;
mod numbers;
mod output;
mod shapes;
mod shortcuts;
mod stored;
mod support;
