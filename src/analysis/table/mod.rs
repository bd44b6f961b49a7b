//! The `table` job: for each shape, its norm bound, its coefficient and their product.

mod bounds;

pub(crate) use bounds::{Bounds, Cell, Column};

use super::shape::{by_separator, too_many_cases};
use crate::family::Family;
use crate::kernel::arithmetic::Case;
use crate::language::{Diagnostic, Scope, Span, Text};
use crate::number::{Order, Point, Polynomial, Rational};
use crate::search::arithmetic::{Merger, Regime};
use crate::shape::NamedShape;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::sync::Arc;

/// Shapes with their bounds.
pub(crate) struct ShapeTable {
    pub family: Family,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    /// Whether shapes share a row when their norms and coefficients have the same powers of the
    /// parameters, and their further columns the same values.
    pub is_grouped: bool,
    /// Whether some shape has a name.
    pub has_names: bool,
    /// The point at which the rows were sorted, if the order could depend on it.
    pub sorted_at: Option<Point>,
}

/// A table that grows by one shape at a time.
pub(crate) struct Growing<'a> {
    pub table: ShapeTable,
    regime: &'a Regime,
    /// In a grouped table, the row of each class.
    classes: FxHashMap<Vec<Case<Bounds>>, usize>,
    merger: Merger<'a>,
    /// Most rows share their bounds with many others.
    known: FxHashSet<Arc<[Case<Bounds>]>>,
}

/// A shape, or a class of shapes with the first of them as its example.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// Where the shape was written. Reading it again takes less memory than keeping it.
    written: Span,
    pub count: usize,
    /// One case, unless the assumptions leave a comparison open.
    pub cases: Arc<[Case<Bounds>]>,
}

/// Reads a shape and its name, if it is written with one, as in `alpha_1 = u | u-v | v`.
pub(crate) fn read_named(
    scope: &Scope,
    written: &Span,
) -> Result<(Option<String>, NamedShape), Diagnostic> {
    let (name, shape) = Text::from(written.clone()).named();
    let name = name.map(|name| name.as_str().to_owned());
    Ok((name, scope.shape(&shape)?))
}

impl Row {
    /// The name and the shape. `family` is that of the table.
    pub(crate) fn shape(&self, family: &Family) -> (Option<String>, NamedShape) {
        read_named(family.scope(), &self.written)
            .expect("the shape was read when its row was added")
    }
}

impl<'a> Growing<'a> {
    pub(crate) fn new(
        family: &Family,
        regime: &'a Regime,
        columns: Vec<Column>,
        is_grouped: bool,
    ) -> Self {
        let table = ShapeTable {
            family: family.clone(),
            columns,
            rows: Vec::new(),
            is_grouped,
            has_names: false,
            sorted_at: None,
        };
        Self {
            table,
            regime,
            classes: FxHashMap::default(),
            merger: Merger::new(regime),
            known: FxHashSet::default(),
        }
    }

    /// Adds the shape that is written there, perhaps with a name.
    pub(crate) fn add(&mut self, written: Span) -> Result<(), Diagnostic> {
        let (family, columns) = (&self.table.family, &self.table.columns);
        let rows = &mut self.table.rows;
        let (name, shape) = read_named(family.scope(), &written)?;
        let bounds = |regime: &Regime| Bounds::new(family, (&shape, &written), columns, regime);
        // With few types, cases are few, and the merger has seen most of them before.
        let has_many_types = shape.shape.types().unique().count() > 3;
        let cases = match has_many_types {
            true => by_separator(&shape.shape, family.model(), self.regime, &bounds),
            false => Some(self.merger.cases(bounds)),
        };
        let cases = cases.ok_or_else(|| too_many_cases().at(&written))?;
        let mut cases = cases.map_err(|error| {
            let hint = format!("this is for the shape `{}`", written.text());
            error.explain(family.symbols()).with_hint(hint)
        })?;
        if self.table.is_grouped {
            for (_, bounds) in &mut cases {
                let power = bounds.growth.as_ref().map(|e| family.symbols().product(e));
                bounds.coefficient = power.or(bounds.coefficient.take());
            }
            let mut class = cases.clone();
            for (_, bounds) in &mut class {
                bounds.separator = Default::default();
            }
            let row = *self.classes.entry(class).or_insert(rows.len());
            if let Some(row) = rows.get_mut(row) {
                row.count += 1;
                return Ok(());
            }
        }
        let known = self.known.get(&cases[..]).cloned();
        let cases = known.unwrap_or_else(|| cases.into());
        self.known.insert(cases.clone());
        self.table.has_names |= name.is_some();
        rows.push(Row {
            written,
            count: 1,
            cases,
        });
        Ok(())
    }
}

impl ShapeTable {
    /// Puts the largest product first, or the largest norm if the family has no coefficient.
    ///
    /// The assumptions order exponents only in part, so they are compared at one inner point.
    pub(crate) fn sort(&mut self, regime: &Regime) {
        let point = regime.point().cloned().unwrap_or_default();
        let has_coefficient = self.family.lambda().is_ok();
        let mut is_symbolic = false;
        let mut key = |row: &Row| -> Option<[Option<Rational>; 2]> {
            let holds = |own: &&Case<Bounds>| own.0.iter().all(|c| point.implies(c));
            let (_, bounds) = row.cases.iter().find(holds)?;
            let product = bounds.product().filter(|_| has_coefficient);
            let exponents = [product.as_ref(), bounds.norm.as_ref()];
            let is_number = |exponent: &Polynomial| exponent.as_rational().is_some();
            is_symbolic |= row.cases.len() > 1 || !exponents.into_iter().flatten().all(is_number);
            Some(exponents.map(|exponent| exponent.map(|e| point.evaluate(e))))
        };
        self.rows.sort_by_cached_key(|row| Reverse(key(row)));
        self.sorted_at = is_symbolic.then_some(point);
    }
}
