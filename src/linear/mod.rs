//! Exact linear algebra: the simplex method, cones, symmetric elimination.
