//! A family's answers to the kernel.

use super::{Obstacle, form};
use crate::family::Family;
use crate::family::assumption::exact_value;
use crate::kernel::conditions::Rejection;
use crate::kernel::counting::{Counts, Fact, Piece};
use crate::kernel::form::ProductForm;
use crate::kernel::{Coefficient, Subject};
use crate::language::{Evaluator, Text, Type};
use crate::number::{Constraint, Order, Point, Symbols, Value};
use crate::shape::{Model, Shape};
use std::sync::Arc;

impl Family {
    /// The moment matrix rests on the formula if there is one, and low-degree polynomials on the priors.
    pub(super) fn form(&self, of: Coefficient, order: &dyn Order) -> Result<ProductForm, Obstacle> {
        let mut form = match (of, self.formula(), self.planted()) {
            (Coefficient::Planted, _, Some(planted)) | (_, None, Some(planted)) => {
                planted.form(self.scope(), order)?
            }
            (Coefficient::Moments, Some(formula), _) => {
                form::with_measures(self.scope(), formula, order)?
            }
            (Coefficient::Planted, Some(formula), None) => {
                match form::with_measures(self.scope(), formula, order) {
                    Err(obstacle) if !obstacle.is_open() => {
                        form::with_moments(self.scope(), formula, order)?
                    }
                    form => form?,
                }
            }
            (_, None, None) => return Err(Obstacle::NoCoefficient),
        };
        form.connected = of == Coefficient::Moments && (form.connected || self.is_connected());
        Ok(form)
    }
}

impl Subject for Family {
    fn model(&self) -> &Model {
        self.model()
    }

    fn symbols(&self) -> &Symbols {
        self.symbols()
    }

    fn constraints(&self) -> Vec<Constraint> {
        self.constraints()
    }

    fn admits(&self, point: &Point) -> bool {
        self.admits(point)
    }

    fn product_form(&self, of: Coefficient, order: &dyn Order) -> Result<ProductForm, Rejection> {
        self.form(of, order).map_err(|obstacle| match obstacle {
            Obstacle::Number(error) => error.into(),
            obstacle => Rejection::NoProductForm(obstacle.to_string()),
        })
    }

    fn facts(&self, piece: Piece, counts: &Counts) -> Vec<Arc<Fact>> {
        self.counting_facts(piece, counts)
    }

    fn lambda_at(&self, shape: &Shape, point: &Point) -> Result<Value, String> {
        self.coefficient(shape, point)
            .map_err(|error| error.to_string())
    }

    fn read_shape(&self, text: &str) -> Option<Shape> {
        Shape::parse(text, self.model()).ok()
    }

    fn read_number(&self, text: &str, point: &Point) -> Option<Value> {
        let text = Text::new("a vector", text);
        let expr = self.scope().with_logarithms(&text, Type::Number).ok()?;
        exact_value(&Evaluator::new(self.scope(), point), &expr).ok()
    }
}
