//! Progress bars, time budgets and Ctrl-C.
