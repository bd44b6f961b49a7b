//! Product form: coefficients that factor over vertices and edges.
