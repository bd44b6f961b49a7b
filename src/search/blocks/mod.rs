//! Finds certificates of the fixed-degree analysis.
