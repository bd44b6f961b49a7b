//! Intersection patterns (PR 8.2-8.3).
