//! Exact sums and products of graph matrices.
