//! Expected traces and expected matrices under the null input.
//!
//! Ribbons with different edges are orthogonal. So the expectation of X·Yᵀ needs only the terms of
//! X and Y that have the same edges, and a product is never expanded beyond its two halves.

use super::packed::Packed;
use super::skew::settled;
use super::sum::{Sum, count_gluings, within_limit};
use super::{Algebra, AlgebraError, Basis, Matrix, SumOver};
use crate::number::{NumberError, Rational, Value, Written};
use crate::shape::canonical::Permutation;
use crate::shape::{Edge, Shape, TypeCounts, Vertex, VertexSet};
use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use rustc_hash::FxBuildHasher;
use std::sync::Arc;

type Map<K, V> = IndexMap<K, V, FxBuildHasher>;

impl Algebra<'_> {
    /// The expected trace of the product of `factors`.
    pub(crate) fn trace(&self, factors: &[Matrix]) -> Result<Value, AlgebraError> {
        self.remembered(factors, || {
            let (left, right) = self.halves(factors)?;
            self.inner_product(&left, &right)
        })
    }

    /// The expectation of the product of `factors`.
    pub(crate) fn expectation(&self, factors: &[Matrix]) -> Result<Matrix, AlgebraError> {
        if let [only] = factors {
            return Ok(only.clone().without_edges());
        }
        let (left, right) = self.halves(factors)?;
        self.settled(self.expected_product(&left, &right)?)
    }

    /// E tr((M Mᵀ)^q) for q = 1, 2, ...: the sum of the squares in M Mᵀ M ..., of only q factors.
    pub(crate) fn moments(
        &self,
        matrix: &Matrix,
    ) -> impl Iterator<Item = Result<Value, AlgebraError>> {
        let (factors, mut power) = ([matrix.clone(), matrix.transpose()], matrix.clone());
        (0..).map(move |q| {
            if q > 0 {
                power = self.multiply_formally(&power, &factors[q % 2])?;
            }
            self.inner_product(&power, &power)
        })
    }

    /// E tr(X·Yᵀ), which is a sum over the shapes that are terms of both.
    fn inner_product(&self, x: &Matrix, y: &Matrix) -> Result<Value, AlgebraError> {
        // Few pairs of coefficients differ, so each is multiplied out only once.
        let mut weights = Map::<TypeCounts, Map<[Written; 2], Rational>>::default();
        for (shape, coefficients) in x.common_terms(y) {
            let automorphisms = Rational::from(shape.automorphisms());
            let per_map = match self.sum_over {
                SumOver::Ribbons => self.variance(&shape)? / automorphisms,
                SumOver::Maps => self.variance(&shape)? * automorphisms,
            };
            let alike = weights.entry(shape.counts(shape.vertices())).or_default();
            let pair = coefficients.map(|coefficient| Written(coefficient.clone()));
            *alike.entry(pair).or_insert(Rational::ZERO) += &per_map;
        }
        let mut total = Value::ZERO;
        for (counts, pairs) in weights {
            let mut sum = Value::ZERO;
            for ([a, b], weight) in pairs {
                sum = sum.checked_add(&a.0.checked_mul(&b.0)?.checked_mul(&weight.into())?)?;
            }
            for (vertex_type, count) in counts.iter() {
                sum = sum.checked_mul(&self.model.types[vertex_type].size.falling(count)?)?;
            }
            total = total.checked_add(&sum)?;
        }
        Ok(settled(&self.model.bits()?, &total)?)
    }

    /// Formal X and Y of about one size, such that X·Yᵀ is the product of `factors`.
    fn halves(&self, factors: &[Matrix]) -> Result<(Matrix, Matrix), AlgebraError> {
        if let [only] = factors {
            let mut identity = Matrix::default();
            for side in only.terms().map(|(shape, _)| shape.right().side()).unique() {
                identity = identity.add(&self.matrix(&Shape::identity(&side)?)?)?;
            }
            return Ok((only.clone(), identity));
        }
        let sizes = factors.iter().map(size).collect_vec();
        let larger_half = |&middle: &usize| {
            let (left, right) = sizes.split_at(middle);
            left.iter().sum::<usize>().max(right.iter().sum())
        };
        let middle = (1..factors.len()).min_by_key(larger_half).unwrap_or(0);
        let (left, right) = factors.split_at(middle);
        let right = right.iter().rev().map(Matrix::transpose).collect_vec();
        // In a moment the two halves are the same, or one starts the other.
        let shared = left.iter().zip(&right).take_while(|(a, b)| a == b).count();
        let start = self.product_formally(left[..shared].iter().cloned())?;
        let start = (shared > 0).then_some(&start);
        let half = |all: &[Matrix]| {
            self.product_formally(start.into_iter().chain(&all[shared..]).cloned())
        };
        Ok((half(left)?, half(&right)?))
    }

    /// The expected square of the product of a proper shape's edges.
    fn variance(&self, shape: &Shape) -> Result<Rational, NumberError> {
        let labels = shape.edges().iter().map(Edge::label);
        let mut variance = Value::ONE;
        for label in labels.filter(|&label| label > 1 && self.basis == Basis::Monic) {
            variance = variance.checked_mul(&Value::factorial(label.into())?)?;
        }
        Ok(variance.as_rational().cloned().unwrap_or(Rational::ONE))
    }

    /// The expectation of X·Yᵀ. Two ribbons contribute only if they have one V and the same edges, so each term is
    /// laid on those with an isomorphic [`Core`], in each way.
    fn expected_product(&self, x: &Matrix, y: &Matrix) -> Result<Matrix, AlgebraError> {
        let mut by_core = Map::<Packed, Vec<(Arc<Shape>, Value)>>::default();
        for (shape, coefficient) in x.terms() {
            let core = Core::of(&shape)?;
            let factor = coefficient * self.per_map(&shape) * Value::from(self.variance(&shape)?);
            let outline = Arc::new(core.outline(&core.order)?);
            let alike = by_core.entry(core.form).or_default();
            alike.push((outline, factor));
        }
        let (mut partners, mut ways) = (Vec::new(), 0_u64);
        for (shape, coefficient) in y.terms() {
            let core = Core::of(&shape)?;
            let Some(alike) = by_core.get(&core.form) else {
                continue;
            };
            // Each placing stands for |Aut| isomorphisms of the cores.
            let automorphisms = Value::from(Rational::from(shape.automorphisms()));
            let factor = coefficient * self.per_map(&shape) * automorphisms;
            for order in core.placings()? {
                let outline = core.outline(&order)?.transpose();
                for (other, _) in alike {
                    count_gluings(&mut ways, [other, &outline])?;
                }
                partners.push((alike, outline, factor.clone()));
            }
        }
        let mut sum = Sum::new(self, ways);
        for (alike, right, b) in &partners {
            for (left, a) in *alike {
                sum.add(left, right, a.checked_mul(b)?)?;
            }
        }
        sum.finish()
    }
}

/// Twice the most vertices that a matrix adds to a product.
fn size(matrix: &Matrix) -> usize {
    let added = |shape: Shape| 2 * shape.vertex_count() - shape.left().len() - shape.right().len();
    matrix.terms().map(|term| added(term.0)).max().unwrap_or(0)
}

/// What is left of a proper shape when U is forgotten: V, the edges and their ends.
struct Core<'a> {
    shape: &'a Shape,
    form: Packed,
    /// The shape's vertices that lie in the core, in the order of `form`.
    order: Vec<Vertex>,
    /// Of the core's automorphisms, on places in `order`.
    generators: Vec<Permutation>,
}

impl<'a> Core<'a> {
    fn of(shape: &'a Shape) -> Result<Self, AlgebraError> {
        let forgotten = shape.with_indices([], shape.right().iter())?;
        let kept = (shape.vertices() - forgotten.isolated())
            .iter()
            .collect_vec();
        let core = forgotten.without(forgotten.isolated());
        let labelling = core.labelling();
        let on_places = |generator: &Permutation| {
            let image = |vertex: Vertex| labelling.position(generator[vertex].into()) as u8;
            labelling.vertices().map(image).collect()
        };
        Ok(Self {
            shape,
            form: Packed::new(&core, &labelling),
            order: labelling.vertices().map(|vertex| kept[vertex]).collect(),
            generators: labelling.generators().iter().map(on_places).collect(),
        })
    }

    /// The shape with no edges, and with the core in this order for its V. Its product with another
    /// lays the two cores together, and lets the vertices outside them meet or not.
    fn outline(&self, order: &[Vertex]) -> Result<Shape, AlgebraError> {
        let types = self.shape.types().collect_vec();
        let core = order.iter().map(|&vertex| (vertex, 1));
        Ok(Shape::new(&types, [], self.shape.left().iter(), core)?)
    }

    /// An order for each place that the core's automorphisms can take U to.
    fn placings(&self) -> Result<Vec<Vec<Vertex>>, AlgebraError> {
        let u: VertexSet = self.shape.u();
        let of_u = |order: &[Vertex]| order.iter().map(|&v| u.contains(v).then_some(v)).collect();
        let mut seen = IndexSet::<Vec<Option<Vertex>>>::from([of_u(&self.order)]);
        let mut orders = vec![self.order.clone()];
        let mut next = 0;
        while let Some(order) = orders.get(next).cloned() {
            for generator in &self.generators {
                let moved = generator.iter().map(|&place| order[usize::from(place)]);
                let moved = moved.collect_vec();
                if seen.insert(of_u(&moved)) {
                    orders.push(moved);
                }
            }
            within_limit(orders.len() as u64)?;
            next += 1;
        }
        Ok(orders)
    }
}
