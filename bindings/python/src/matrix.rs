//! Graph matrices.

use crate::answer::Answer;
use crate::error::{Result, read};
use crate::family::Family;
use crate::shape::Shape;
use crate::worker::{self, Limits};
use pyo3::prelude::*;
use shapeproof::GraphMatrix;

#[pyclass(frozen, from_py_object, module = "shapeproof._native")]
#[derive(Clone)]
pub struct Matrix(GraphMatrix);

impl Matrix {
    /// Any step may have to expand a product first, so any may be long.
    fn apply<T: Send + 'static>(
        &self,
        py: Python<'_>,
        step: impl FnOnce(&GraphMatrix) -> shapeproof::Result<T> + Send + 'static,
    ) -> Result<T> {
        let matrix = self.0.clone();
        worker::run(py, move || step(&matrix))
    }
}

#[pymethods]
impl Matrix {
    #[new]
    fn new(
        py: Python<'_>,
        family: Family,
        text: String,
        conventions: &str,
        limits: Limits,
    ) -> Result<Self> {
        let conventions = read(conventions)?;
        limits.run(py, move |_| Ok(Self(family.0.matrix(&text, conventions)?)))
    }

    fn plus(&self, py: Python<'_>, other: Self) -> Result<Self> {
        self.apply(py, move |own| own.plus(&other.0)).map(Self)
    }

    fn minus(&self, py: Python<'_>, other: Self) -> Result<Self> {
        self.apply(py, move |own| own.minus(&other.0)).map(Self)
    }

    fn times(&self, py: Python<'_>, other: Self) -> Result<Self> {
        self.apply(py, move |own| own.times(&other.0)).map(Self)
    }

    fn hadamard(&self, py: Python<'_>, other: Self) -> Result<Self> {
        self.apply(py, move |own| own.hadamard(&other.0)).map(Self)
    }

    fn equals(&self, py: Python<'_>, other: Self) -> Result<bool> {
        self.apply(py, move |own| own.equals(&other.0))
    }

    fn scaled(&self, py: Python<'_>, scalar: String) -> Result<Self> {
        self.apply(py, move |own| own.scaled(&scalar)).map(Self)
    }

    fn power(&self, py: Python<'_>, exponent: i64) -> Result<Self> {
        // The library refuses 0 with the message that a negative power needs too.
        let exponent = exponent.try_into().unwrap_or(0);
        self.apply(py, move |own| own.power(exponent)).map(Self)
    }

    fn transpose(&self, py: Python<'_>) -> Result<Self> {
        self.apply(py, |own| Ok(own.transpose())).map(Self)
    }

    fn expectation(&self, py: Python<'_>) -> Result<Self> {
        self.apply(py, GraphMatrix::expectation).map(Self)
    }

    fn trace(&self, py: Python<'_>) -> Result<Answer> {
        self.apply(py, GraphMatrix::trace).map(Answer::new)
    }

    fn expansion(&self, py: Python<'_>) -> Result<Answer> {
        self.apply(py, GraphMatrix::expansion).map(Answer::new)
    }

    fn moments(&self, py: Python<'_>, options: &str, limits: Limits) -> Result<Answer> {
        let (matrix, options) = (self.0.clone(), read(options)?);
        limits.run(py, move |control| {
            Ok(Answer::new(matrix.moments(&options, control)?))
        })
    }

    fn terms(&self, py: Python<'_>) -> Result<Vec<(Shape, Answer)>> {
        let terms = self.apply(py, GraphMatrix::terms)?.into_iter();
        Ok(terms
            .map(|(shape, value)| (Shape(shape), Answer::new(value)))
            .collect())
    }
}
