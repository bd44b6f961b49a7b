//! Methods of the library's types that only tests have a use for.

use crate::cone::dot;
use shapeproof::linear::Inequality;
use shapeproof::number::{NoAssumptions, NumberError, Rational, Symbols, Value};
use shapeproof::render::{Document, Table};
use shapeproof::shape::algebra::Matrix;
use shapeproof::shape::{Enumeration, Piece, Purpose, Shape, Shard};
use std::convert::Infallible;
use std::ops::ControlFlow;

impl Rational {
    /// A rational power, such as 2^(1/3).
    pub(crate) fn root_power(&self, exponent: &Self) -> Result<Value, NumberError> {
        Value::from(self.clone()).pow(&exponent.clone().into(), &NoAssumptions)
    }
}

impl Symbols {
    /// The parameter or constant of this name.
    pub(crate) fn value(&self, name: &str) -> Option<Value> {
        self.find(name).map(|symbol| self.value_of(symbol))
    }
}

impl Inequality {
    pub(crate) fn holds_at(&self, point: &[Rational]) -> bool {
        let value = dot(&self.coefficients, point) + &self.constant;
        self.relation.allows(value.sign())
    }
}

impl crate::shape::pattern::Gluing<'_> {
    pub(crate) fn shape(&self) -> Shape {
        self.shape_of(self.parts())
    }
}

impl Matrix {
    pub(crate) fn is_zero(&self) -> bool {
        self.coefficients().len() == 0
    }

    pub(crate) fn into_terms(self) -> impl ExactSizeIterator<Item = (Shape, Value)> {
        let terms = self.terms().map(|(shape, x)| (shape, x.clone()));
        terms.collect::<Vec<_>>().into_iter()
    }
}

impl Piece<'_, '_, '_> {
    pub(crate) fn count(self) -> u64 {
        let Ok(count) = self.select(None::<fn(&Shape) -> Result<bool, Infallible>>, None);
        count
    }
}

impl Enumeration<'_> {
    pub(crate) fn shapes(&self) -> Vec<Shape> {
        let mut shapes = Vec::new();
        let ControlFlow::Continue(()) = self.for_each::<Infallible>(|shape| {
            shapes.push(shape.clone());
            ControlFlow::Continue(())
        });
        shapes
    }

    /// By the path that `enumerate --count` takes, but on this thread.
    pub(crate) fn count(&self) -> u64 {
        let mut count = 0;
        let ControlFlow::Continue(()) =
            self.pieces::<Infallible>(Shard::WHOLE, Purpose::Counting, |piece| {
                count += piece.count();
                ControlFlow::Continue(())
            });
        count
    }
}

impl Document {
    pub(crate) fn to_text(&self) -> String {
        self.to_string()
    }

    pub(crate) fn to_html(&self) -> String {
        self.html().to_string()
    }

    pub(crate) fn to_markdown(&self) -> String {
        self.markdown().to_string()
    }

    pub(crate) fn to_latex(&self) -> String {
        self.latex(None).to_string()
    }

    pub(crate) fn to_latex_document(&self) -> String {
        self.latex_document(None)
    }
}

impl Table {
    pub(crate) fn to_csv(&self) -> std::io::Result<String> {
        let mut bytes = Vec::new();
        self.write_csv(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}
