//! Families.

use crate::error::{Result, read};
use crate::worker;
use pyo3::prelude::*;

#[pyclass(frozen, from_py_object, module = "shapeproof._native")]
#[derive(Clone)]
pub struct Family(pub shapeproof::Family);

#[pymethods]
impl Family {
    #[staticmethod]
    fn load(py: Python<'_>, name: Option<String>, overrides: &str) -> Result<Self> {
        let overrides = read(overrides)?;
        worker::run(py, move || {
            shapeproof::Family::load_with(name.as_deref(), &overrides).map(Self)
        })
    }

    #[staticmethod]
    fn parse(py: Python<'_>, name: String, text: String, overrides: &str) -> Result<Self> {
        let overrides = read(overrides)?;
        worker::run(py, move || {
            shapeproof::Family::parse_with(&name, &text, &overrides).map(Self)
        })
    }

    #[staticmethod]
    fn built_in_names() -> Vec<&'static str> {
        shapeproof::Family::built_in_names()
    }

    #[staticmethod]
    fn starter(name: Option<&str>) -> Result<&'static str> {
        Ok(shapeproof::Family::starter(name)?)
    }

    fn changed(&self, py: Python<'_>, overrides: &str) -> Result<Self> {
        let (family, overrides) = (self.0.clone(), read(overrides)?);
        worker::run(py, move || family.with(&overrides).map(Self))
    }

    fn title(&self) -> &str {
        self.0.title()
    }

    fn text(&self) -> &str {
        self.0.text()
    }

    fn parameters(&self) -> Vec<String> {
        self.0.parameters().to_vec()
    }
}
