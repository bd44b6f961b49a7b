//! Any result or value that can write itself.

use crate::error::Result;
use crate::worker;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use serde::Deserialize;
use serde_json::json;
use shapeproof::{Check, Enumeration, Error, Format, Region, Tests, Value, Width};
use std::any::Any;
use std::sync::Arc;

trait Held: shapeproof::Answer + Any {}

impl<T: shapeproof::Answer + Any> Held for T {}

#[pyclass(frozen, module = "shapeproof._native")]
pub struct Answer(Arc<dyn Held>);

impl Answer {
    pub fn new(answer: impl shapeproof::Answer + Any) -> Self {
        Self(Arc::new(answer))
    }

    fn as_a<T: Any>(&self) -> PyResult<&T> {
        let any: &dyn Any = &*self.0;
        any.downcast_ref()
            .ok_or_else(|| PyTypeError::new_err("this is the result of another job"))
    }
}

#[pymethods]
impl Answer {
    fn render(&self, py: Python<'_>, format: &str, width: Option<&str>) -> Result<String> {
        let format = Format::deserialize(json!(format))
            .map_err(|error| Error::new(format!("`format`: {error}")))?;
        let width = width
            .map(str::parse::<Width>)
            .transpose()
            .map_err(|error| Error::new(format!("`width`: {error}")))?;
        let answer = self.0.clone();
        worker::run(py, move || {
            let mut bytes = Vec::new();
            answer.write(format, width.as_ref(), &mut bytes)?;
            String::from_utf8(bytes).map_err(Error::new)
        })
    }

    fn status(&self) -> u8 {
        self.0.status() as u8
    }

    fn verdict(&self) -> PyResult<String> {
        self.as_a().map(|check: &Check| check.verdict().to_string())
    }

    fn certificate(&self) -> PyResult<Option<String>> {
        let certificate = self.as_a().map(Check::certificate);
        certificate.or_else(|_| self.as_a().map(Tests::certificate))
    }

    fn smtlib(&self) -> PyResult<String> {
        self.as_a().map(Check::smtlib)
    }

    fn faces(&self) -> PyResult<Option<Vec<String>>> {
        self.as_a().map(Region::faces)
    }

    fn count(&self) -> PyResult<Option<u64>> {
        self.as_a().map(Enumeration::count)
    }

    fn verdicts(&self) -> PyResult<Vec<(&str, String)>> {
        let verdicts = self.as_a::<Tests>()?.verdicts().into_iter();
        Ok(verdicts
            .map(|(name, verdict)| (name, verdict.to_string()))
            .collect())
    }

    fn expression(&self) -> PyResult<String> {
        self.as_a().map(Value::to_string)
    }

    fn tree(&self) -> PyResult<String> {
        self.as_a().map(|value: &Value| value.tree().to_string())
    }
}
