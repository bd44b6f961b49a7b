//! The integration tests, in one binary so that they link once.

mod algebra;
mod architecture;
mod arithmetic;
mod blocks;
mod conditions;
mod door;
mod enumeration;
mod input;
mod kernel;
mod language;
mod lemmas;
mod matrices;
mod numbers;
mod output;
mod shapes;
mod stored;
mod support;
