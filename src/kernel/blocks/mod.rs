//! Certificates of the fixed-degree analysis.
