//! Linear combinations of graph matrices.

use super::AlgebraError;
use super::packed::Packed;
use crate::number::Value;
use crate::shape::Shape;
use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;
use std::fmt;
use std::sync::OnceLock;

pub(super) type Shapes = IndexSet<Packed, FxBuildHasher>;

/// A sum of graph matrices of distinct proper shapes, with coefficients that are not zero.
///
/// Those matrices are linearly independent at large sizes, so `==` is identity for all sizes.
/// Terms with unlike indices lie in different blocks.
#[derive(Clone, Default)]
pub struct Matrix {
    shapes: Shapes,
    coefficients: Vec<Value>,
    /// The shapes in full, once they have been lent out.
    unpacked: OnceLock<Vec<Shape>>,
}

impl Matrix {
    /// The sum with these coefficients, some of which may be zero.
    pub(super) fn new(mut shapes: Shapes, mut coefficients: Vec<Value>) -> Self {
        let mut each = coefficients.iter();
        shapes.retain(|_| !each.next().is_some_and(Value::is_zero));
        coefficients.retain(|coefficient| !coefficient.is_zero());
        Self {
            shapes,
            coefficients,
            unpacked: OnceLock::new(),
        }
    }

    pub fn is_zero(&self) -> bool {
        self.shapes.is_empty()
    }

    /// Each shape, in canonical form, with its coefficient. The order is the same on every run.
    ///
    /// The matrix then keeps its shapes in full, at about a kilobyte each.
    /// [`into_terms`](Self::into_terms) does not.
    pub fn terms(&self) -> impl ExactSizeIterator<Item = (&Shape, &Value)> + Clone {
        let shapes = self.unpacked.get_or_init(|| self.shapes().collect());
        shapes.iter().zip(&self.coefficients)
    }

    pub fn into_terms(self) -> impl ExactSizeIterator<Item = (Shape, Value)> {
        let shapes = self.shapes.into_iter().map(|packed| packed.shape());
        shapes.zip(self.coefficients)
    }

    /// The coefficient of each term in turn.
    pub(crate) fn coefficients(&self) -> &[Value] {
        &self.coefficients
    }

    /// The shape of the term at this place.
    pub(crate) fn shape(&self, place: usize) -> Shape {
        self.shapes[place].shape()
    }

    pub(super) fn shapes(&self) -> impl Iterator<Item = Shape> {
        self.shapes.iter().map(Packed::shape)
    }

    pub fn add(&self, other: &Self) -> Result<Self, AlgebraError> {
        let (mut shapes, mut coefficients) = (self.shapes.clone(), self.coefficients.clone());
        for (shape, coefficient) in other.shapes.iter().zip(&other.coefficients) {
            match coefficients.get_mut(shapes.insert_full(shape.clone()).0) {
                Some(total) => *total = total.checked_add(coefficient)?,
                None => coefficients.push(coefficient.clone()),
            }
        }
        Ok(Self::new(shapes, coefficients))
    }

    pub fn sub(&self, other: &Self) -> Result<Self, AlgebraError> {
        self.add(&other.scale(&Value::from(-1))?)
    }

    pub fn scale(&self, factor: &Value) -> Result<Self, AlgebraError> {
        let coefficients = match factor.is_one() {
            true => self.coefficients.clone(),
            false => (self.coefficients.iter())
                .map(|coefficient| coefficient.checked_mul(factor))
                .try_collect()?,
        };
        Ok(Self::new(self.shapes.clone(), coefficients))
    }

    pub(super) fn transpose(&self) -> Self {
        let transposes = self.shapes().map(|shape| shape.transpose());
        let shapes = transposes.map(|shape| Packed::new(&shape, &shape.labelling()));
        Self::new(shapes.collect(), self.coefficients.clone())
    }
}

impl PartialEq for Matrix {
    fn eq(&self, other: &Self) -> bool {
        let is_in_other = |(shape, coefficient): (&Packed, &Value)| {
            let place = other.shapes.get_index_of(shape);
            place.is_some_and(|place| other.coefficients[place] == *coefficient)
        };
        self.shapes.len() == other.shapes.len()
            && self.shapes.iter().zip(&self.coefficients).all(is_in_other)
    }
}

impl Eq for Matrix {}

impl fmt::Debug for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.terms()).finish()
    }
}
