//! The counting facts.
