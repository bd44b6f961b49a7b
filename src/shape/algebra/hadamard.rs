//! The entrywise product.
//!
//! An entry of M_α depends on U and V together. So it is an entry on the diagonal of the matrix
//! whose two indices both hold all of U ∪ V, and diagonal matrices multiply entry by entry.

use super::{Algebra, AlgebraError, Matrix};
use crate::shape::{MAX_VERTICES, Shape, ShapeError, TypeId};
use indexmap::IndexSet;
use itertools::Itertools;

/// The vertices of U ∪ V, by their types, and each index as `(place among them, power)` pairs.
/// Terms with different borders have no entry in common.
type Border = (Vec<TypeId>, [Vec<(usize, u32)>; 2]);

impl Algebra<'_> {
    /// The matrix whose entries are the products of those of `x` and `y`.
    pub(crate) fn hadamard(&self, x: &Matrix, y: &Matrix) -> Result<Matrix, AlgebraError> {
        let mut borders = IndexSet::new();
        let x = x.mapped(|shape| onto_diagonal(&shape, &mut borders))?;
        let y = y.mapped(|shape| onto_diagonal(&shape, &mut borders))?;
        let product = self.multiply(&x, &y)?;
        Ok(product.mapped(|shape| off_diagonal(&shape, &borders))?)
    }
}

/// The powers in the new index number the border and the places in it, so only like borders meet.
fn onto_diagonal(shape: &Shape, borders: &mut IndexSet<Border>) -> Result<Shape, ShapeError> {
    let indices = [shape.left(), shape.right()];
    let vertices = indices.iter().flat_map(|index| index.vertices());
    let vertices = vertices.unique().collect_vec();
    let places = indices.map(|index| {
        let place = |(vertex, power)| Some((vertices.iter().position(|&v| v == vertex)?, power));
        index.iter().filter_map(place).collect()
    });
    let types = vertices.iter().map(|&vertex| shape.type_of(vertex));
    let (number, _) = borders.insert_full((types.collect(), places));
    let first = (number * MAX_VERTICES) as u32 + 1;
    let index = || vertices.iter().copied().zip(first..);
    shape.with_indices(index(), index())
}

fn off_diagonal(shape: &Shape, borders: &IndexSet<Border>) -> Result<Shape, ShapeError> {
    let by_power = shape.left().iter().sorted_by_key(|&(_, power)| power);
    let (vertices, powers): (Vec<_>, Vec<_>) = by_power.unzip();
    let Some(first) = powers.first() else {
        return Ok(shape.clone());
    };
    let (_, places) = &borders[(*first as usize - 1) / MAX_VERTICES];
    let [left, right] = places.each_ref().map(|index| {
        let vertices = &vertices;
        index.iter().map(|&(place, power)| (vertices[place], power))
    });
    shape.with_indices(left, right)
}
