//! Shapes, and their lazy enumeration.

use crate::answer::Answer;
use crate::error::{Result, read};
use crate::family::Family;
use crate::worker::{self, Limits};
use pyo3::prelude::*;
use serde_json::json;
use shapeproof::{Control, Error, Stopped};
use std::sync::Mutex;

/// Its quick methods keep the interpreter, since to hand them over would cost more than they do.
#[pyclass(frozen, eq, hash, module = "shapeproof._native")]
#[derive(PartialEq, Hash)]
pub struct Shape(pub shapeproof::Shape);

#[pymethods]
impl Shape {
    #[new]
    fn new(family: &Family, notation: &str) -> Result<Self> {
        Ok(Self(family.0.shape(notation)?))
    }

    #[staticmethod]
    fn from_graph(family: &Family, graph: &str) -> Result<Self> {
        Ok(Self(family.0.shape_from(&read(graph)?)?))
    }

    fn notation(&self) -> String {
        self.0.to_string()
    }

    fn graph(&self) -> String {
        json!(self.0.graph()).to_string()
    }

    fn has_ordered_edges(&self) -> bool {
        self.0.has_ordered_edges()
    }

    fn canonical(&self) -> Self {
        Self(self.0.canonical())
    }

    fn transpose(&self) -> Self {
        Self(self.0.transpose())
    }

    fn separators(&self) -> Result<[Vec<&str>; 2]> {
        Ok(self.0.separators()?)
    }

    fn norm(&self) -> Result<Answer> {
        Ok(Answer::new(self.0.norm()?))
    }

    fn evaluate(&self, py: Python<'_>, expression: String) -> Result<Answer> {
        let shape = self.0.clone();
        worker::run(py, move || shape.evaluate(&expression).map(Answer::new))
    }

    fn answer(&self) -> Answer {
        Answer::new(self.0.clone())
    }
}

#[pyclass(module = "shapeproof._native")]
pub struct Shapes {
    /// It is away while a worker searches. After an error it stays away, so that a listing which
    /// was cut short never seems to end well.
    search: Mutex<Option<shapeproof::Shapes>>,
    control: Control,
    limits: Limits,
}

#[pymethods]
impl Shapes {
    #[new]
    fn new(py: Python<'_>, family: Family, options: &str, limits: Limits) -> Result<Self> {
        let (options, control) = (read(options)?, limits.control()?);
        let search = limits.run_under(py, &control, move |control| {
            Ok(family.0.shapes(&options, control)?)
        })?;
        Ok(Self {
            search: Some(search).into(),
            control,
            limits,
        })
    }

    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> Result<Option<Shape>> {
        let lost = || Error::from(Stopped::Interrupted);
        let slot = self.search.get_mut().map_err(|_| lost())?;
        let mut search = slot.take().ok_or_else(lost)?;
        let is_ready = search.size_hint().0 > 0;
        let step = move || (search.next(), search);
        let (shape, search) = match is_ready {
            true => step(),
            false => self.limits.run_under(py, &self.control, |_| Ok(step()))?,
        };
        let shape = shape.transpose()?;
        *slot = Some(search);
        Ok(shape.map(Shape))
    }
}
