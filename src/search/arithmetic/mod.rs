//! Multipliers, case splits and points.
