//! Exact values and their order at large n.
