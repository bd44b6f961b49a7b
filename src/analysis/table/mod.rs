//! The `table` job: for each shape, its norm bound, its coefficient and their product.

mod bounds;

pub use bounds::{Bounds, Cell, Column};

use crate::family::Family;
use crate::kernel::arithmetic::Case;
use crate::language::{EvalError, Span};
use crate::number::{Order, Point, Polynomial, Rational};
use crate::search::arithmetic::{Merger, Regime};
use crate::shape::NamedShape;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// A table that grows by one shape at a time.
pub struct ShapeTable<'a> {
    pub family: &'a Family,
    regime: &'a Regime,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    /// In a grouped table, the row of each class.
    classes: Option<FxHashMap<Vec<Case<Bounds>>, usize>>,
    merger: Merger<'a>,
    /// The point at which the rows were sorted, if the order could depend on it.
    pub sorted_at: Option<Point>,
}

/// A shape, or a class of shapes with the first of them as its example.
#[derive(Clone, Debug)]
pub struct Row {
    pub shape: NamedShape,
    pub count: usize,
    /// One case, unless the assumptions leave a comparison open.
    pub cases: Vec<Case<Bounds>>,
}

impl<'a> ShapeTable<'a> {
    /// If `grouped`, shapes share a row when their norms and coefficients have the same powers
    /// of the parameters, and their further columns the same values.
    pub fn new(
        family: &'a Family,
        regime: &'a Regime,
        columns: Vec<Column>,
        grouped: bool,
    ) -> Self {
        Self {
            family,
            regime,
            columns,
            rows: Vec::new(),
            classes: grouped.then(FxHashMap::default),
            merger: Merger::new(regime),
            sorted_at: None,
        }
    }

    pub fn is_grouped(&self) -> bool {
        self.classes.is_some()
    }

    /// `span` is where the shape was written.
    pub fn add(&mut self, shape: NamedShape, span: &Span) -> Result<(), EvalError> {
        let bounds =
            |regime: &Regime| Bounds::new(self.family, (&shape, span), &self.columns, regime);
        let mut cases = self.merger.cases(bounds)?;
        if let Some(classes) = &mut self.classes {
            for (_, bounds) in &mut cases {
                let power = bounds
                    .growth
                    .as_ref()
                    .map(|e| self.family.symbols().product(e));
                bounds.coefficient = power.or(bounds.coefficient.take());
            }
            let class = |(when, bounds): &Case<Bounds>| {
                (
                    when.clone(),
                    Bounds {
                        separator: Default::default(),
                        ..bounds.clone()
                    },
                )
            };
            let row = *classes
                .entry(cases.iter().map(class).collect())
                .or_insert(self.rows.len());
            if let Some(row) = self.rows.get_mut(row) {
                row.count += 1;
                return Ok(());
            }
        }
        self.rows.push(Row {
            shape,
            count: 1,
            cases,
        });
        Ok(())
    }

    /// Puts the largest product first, or the largest norm if the family has no coefficient.
    ///
    /// The assumptions order exponents only in part, so they are compared at one inner point.
    pub fn sorted(mut self) -> Self {
        let point = self.regime.point().cloned().unwrap_or_default();
        let has_coefficient = self.family.lambda().is_ok();
        let mut is_symbolic = false;
        let mut key = |row: &Row| -> Option<[Option<Rational>; 2]> {
            let (_, bounds) = row
                .cases
                .iter()
                .find(|(when, _)| when.iter().all(|c| point.implies(c)))?;
            let product = bounds.product().filter(|_| has_coefficient);
            let exponents = [product.as_ref(), bounds.norm.as_ref()];
            let is_number = |exponent: &Polynomial| exponent.as_rational().is_some();
            is_symbolic |= row.cases.len() > 1 || !exponents.into_iter().flatten().all(is_number);
            Some(exponents.map(|exponent| exponent.map(|e| point.evaluate(e))))
        };
        self.rows.sort_by_cached_key(|row| Reverse(key(row)));
        self.sorted_at = is_symbolic.then_some(point);
        self
    }
}
