//! Tests of enumeration.
