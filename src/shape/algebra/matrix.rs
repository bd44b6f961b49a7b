//! Linear combinations of graph matrices.

use super::packed::Packed;
use super::{AlgebraError, MAX_PRODUCT_TERMS};
use crate::number::{Value, Written};
use crate::shape::Shape;
use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::collections::hash_map::Entry;
use std::convert::Infallible;
use std::fmt;
use std::sync::OnceLock;

pub(super) type Shapes = IndexSet<Packed, FxBuildHasher>;

/// A sum of graph matrices of distinct proper shapes, with coefficients that are not zero.
///
/// Those matrices are linearly independent at large sizes, so `==` is identity for all sizes.
/// Terms with unlike indices lie in different blocks.
#[derive(Clone, Default)]
pub(crate) struct Matrix {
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

    pub(crate) fn is_zero(&self) -> bool {
        self.shapes.is_empty()
    }

    /// Each shape, in canonical form, with its coefficient. The order is the same on every run.
    ///
    /// The matrix then keeps its shapes in full, at about a kilobyte each.
    pub(crate) fn terms(&self) -> impl ExactSizeIterator<Item = (&Shape, &Value)> + Clone {
        let shapes = self.unpacked.get_or_init(|| self.shapes().collect());
        shapes.iter().zip(&self.coefficients)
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

    pub(crate) fn add(&self, other: &Self) -> Result<Self, AlgebraError> {
        let mut sum = MatrixSum(self.clone());
        sum.add(&Value::ONE, other.clone())?;
        Ok(sum.finish())
    }

    pub(crate) fn sub(&self, other: &Self) -> Result<Self, AlgebraError> {
        self.add(&other.scale(&Value::from(-1))?)
    }

    pub(crate) fn scale(&self, factor: &Value) -> Result<Self, AlgebraError> {
        let coefficients = match factor.is_one() {
            true => self.coefficients.clone(),
            false => (self.coefficients.iter())
                .map(|coefficient| coefficient.checked_mul(factor))
                .try_collect()?,
        };
        Ok(Self::new(self.shapes.clone(), coefficients))
    }

    pub(super) fn transpose(&self) -> Self {
        let Ok(transpose) = self.mapped(|shape| Ok::<_, Infallible>(shape.transpose()));
        transpose
    }

    /// The same coefficients on other shapes. `image` keeps shapes proper, and keeps them apart.
    pub(super) fn mapped<E>(
        &self,
        image: impl FnMut(Shape) -> Result<Shape, E>,
    ) -> Result<Self, E> {
        let images = self.shapes().map(image);
        let shapes = images.map_ok(|shape| Packed::new(&shape, &shape.labelling()));
        Ok(Self::new(shapes.try_collect()?, self.coefficients.clone()))
    }

    /// The same shapes, with `image` of each coefficient. Few differ, so each is mapped only once.
    pub(super) fn with_coefficients<E>(
        self,
        image: impl Fn(Value) -> Result<Value, E>,
    ) -> Result<Self, E> {
        let mut known = FxHashMap::<Written, Value>::default();
        let mapped = |value: Value| match known.entry(Written(value.clone())) {
            Entry::Occupied(known) => Ok(known.get().clone()),
            Entry::Vacant(new) => Ok(new.insert(image(value)?).clone()),
        };
        let coefficients = self.coefficients.into_iter().map(mapped).try_collect()?;
        Ok(Self::new(self.shapes, coefficients))
    }

    /// The terms whose shapes pass `keep`.
    pub(super) fn filtered(&self, keep: impl Fn(&Shape) -> bool) -> Self {
        let terms = self.shapes.iter().zip(&self.coefficients);
        let kept = terms.filter(|(shape, _)| keep(&shape.shape()));
        let (shapes, coefficients) = kept.map(|(a, x)| (a.clone(), x.clone())).unzip();
        Self::new(shapes, coefficients)
    }

    /// Each shape that is a term of both, with its two coefficients.
    pub(super) fn common_terms<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (Shape, [&'a Value; 2])> {
        let terms = self.shapes.iter().zip(&self.coefficients);
        terms.filter_map(|(shape, x)| {
            let y = &other.coefficients[other.shapes.get_index_of(shape)?];
            Some((shape.shape(), [x, y]))
        })
    }
}

/// A sum in the making, which may hold coefficients that are zero.
#[derive(Default)]
pub(crate) struct MatrixSum(Matrix);

impl MatrixSum {
    pub(crate) fn add(&mut self, factor: &Value, matrix: Matrix) -> Result<(), AlgebraError> {
        if self.0.is_zero() && factor.is_one() {
            self.0 = matrix;
            return Ok(());
        }
        for (shape, coefficient) in matrix.shapes.into_iter().zip(matrix.coefficients) {
            let term = coefficient.checked_mul(factor)?;
            match self
                .0
                .coefficients
                .get_mut(self.0.shapes.insert_full(shape).0)
            {
                Some(total) => *total = total.checked_add(&term)?,
                None => self.0.coefficients.push(term),
            }
        }
        match self.0.shapes.len() > MAX_PRODUCT_TERMS {
            true => Err(AlgebraError::TooManyTerms),
            false => Ok(()),
        }
    }

    pub(crate) fn finish(self) -> Matrix {
        Matrix::new(self.0.shapes, self.0.coefficients)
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
