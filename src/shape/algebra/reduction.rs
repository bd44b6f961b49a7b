//! Turns gluings into proper shapes, each with a description of what multiplies it.

use super::entry::Expansion;
use super::packed::Packed;
use super::sum::within_limit;
use super::{Algebra, AlgebraError, MAX_EXPANSION, SumOver};
use crate::number::{NumberError, Rational, Value, Written};
use crate::shape::{Edge, KindId, Model, Shape, TypeId};
use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A term of each factor.
pub(super) struct Pair<'a> {
    pub left: Arc<Shape>,
    pub right: &'a Shape,
    /// The number, among those of the whole product, of the factor on each map of a gluing.
    pub factor: usize,
}

/// One gluing of a pair. The left shape's vertices keep their numbers.
pub(super) struct Glued<'a> {
    pub pair: Arc<Pair<'a>>,
    /// How many gluings it stands for.
    pub weight: u32,
    /// Where each vertex of the right shape lies.
    pub images: SmallVec<[u8; 16]>,
}

/// The proper shapes that a chunk gives, in order and with repeats.
pub(super) struct Reduced {
    pub shares: Vec<Share>,
    pub multipliers: Vec<Multiplier>,
}

/// `count` times a multiplier times the matrix of a shape.
pub(super) struct Share {
    pub shape: Packed,
    pub multiplier: u32,
    pub count: u32,
}

/// For each type that has isolated interior vertices: how many other vertices, and how many those.
type Isolated = SmallVec<[(TypeId, u8, u8); 1]>;

/// A coefficient, as its parts. Few differ, so each is multiplied out only once, at the end.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Multiplier<S = Written> {
    factor: usize,
    /// From repeated edges and automorphisms.
    scalar: S,
    isolated: Isolated,
}

impl Multiplier {
    /// Sums out the isolated vertices: each may be any index that is not yet taken.
    pub(crate) fn value(&self, factors: &[Value], model: &Model) -> Result<Value, NumberError> {
        let mut value = self.scalar.0.clone();
        for &(vertex_type, others, count) in &self.isolated {
            let untaken = &model.types[vertex_type].size - Value::from(i64::from(others));
            value = value.checked_mul(&untaken.falling(count.into())?)?;
        }
        value.checked_mul(&factors[self.factor])
    }
}

/// A term of the expansion of a repeated edge: the expansion's number, and the place in it.
type Choice = (usize, usize);

/// A scalar before any arithmetic, which is quick to look up: the sorted choices whose coefficient
/// is not 1, and the number of automorphisms, in a word if it fits.
type Recipe = (SmallVec<[Choice; 2]>, Result<u128, BigUint>);

/// `ways` counts the ways that all chunks of the product have expanded in.
pub(super) fn reduce(
    algebra: &Algebra,
    chunk: &[Glued],
    ways: &AtomicU64,
) -> Result<Reduced, AlgebraError> {
    let mut reduction = Reduction {
        algebra,
        expansions: IndexMap::default(),
        recipes: IndexSet::default(),
        shares: Vec::with_capacity(chunk.len()),
    };
    for glued in chunk {
        reduction.add(glued, ways)?;
    }
    reduction.finish()
}

struct Reduction<'a> {
    algebra: &'a Algebra<'a>,
    /// By the kind and the labels of the copies.
    expansions: IndexMap<(KindId, SmallVec<[u32; 4]>), Expansion, FxBuildHasher>,
    recipes: IndexSet<Multiplier<Recipe>, FxBuildHasher>,
    shares: Vec<Share>,
}

impl Reduction<'_> {
    /// Adds the sum over the injective maps of a gluing, expanding its repeated edges.
    fn add(&mut self, glued: &Glued, all_ways: &AtomicU64) -> Result<(), AlgebraError> {
        let Pair { left, right, .. } = &*glued.pair;
        let (types, mut edges, v) = left.glued_parts(&[(right, &glued.images)]);
        edges.sort_unstable();
        let entries = edges.chunk_by(Edge::same_entry);
        let (mut choices, mut ways) = (SmallVec::<[Choice; 8]>::new(), u64::from(glued.weight));
        for copies in entries.clone().filter(|copies| copies.len() > 1) {
            let expansion = self.expansion(copies)?;
            ways = ways.saturating_mul(self.expansions[expansion].len() as u64);
            choices.push((expansion, 0));
        }
        // One way for each gluing has been counted beforehand.
        if let more @ 1.. = (ways - u64::from(glued.weight)).min(MAX_EXPANSION + 1) {
            within_limit(all_ways.fetch_add(more, Relaxed) + more)?;
        }
        loop {
            // Label 0 is no edge.
            let mut labels = choices.iter().map(|&choice| self.term(choice).0);
            let mut single = Vec::with_capacity(edges.len());
            single.extend(entries.clone().filter_map(|copies| match copies {
                [only] => Some(*only),
                _ => Some(copies[0].with_label(labels.next().filter(|&label| label > 0)?)),
            }));
            let shape = Shape::assemble(
                types.iter().copied(),
                single,
                left.left().clone(),
                v.clone(),
            );
            self.add_without_repeats(shape, &choices, glued);
            if !self.advance(&mut choices) {
                return Ok(());
            }
        }
    }

    /// Steps to the next combination of choices, if there is one.
    fn advance(&self, choices: &mut [Choice]) -> bool {
        choices.iter_mut().rev().any(|(expansion, place)| {
            *place = (*place + 1) % self.expansions[*expansion].len();
            *place > 0
        })
    }

    fn term(&self, (expansion, place): Choice) -> &(u32, Value) {
        &self.expansions[expansion][place]
    }

    fn add_without_repeats(&mut self, shape: Shape, choices: &[Choice], glued: &Glued) {
        let (shape, isolated) = without_isolated(shape);
        let labelling = shape.labelling();
        let matters = |choice: &Choice| !self.term(*choice).1.is_one();
        let mut choices = SmallVec::from_iter(choices.iter().copied().filter(matters));
        choices.sort_unstable();
        let order = match self.algebra.sum_over {
            SumOver::Ribbons => {
                (labelling.small_group_order()).ok_or_else(|| labelling.group_order())
            }
            SumOver::Maps => Ok(1),
        };
        let recipe = Multiplier {
            factor: glued.pair.factor,
            scalar: (choices, order),
            isolated,
        };
        self.shares.push(Share {
            shape: Packed::new(&shape, &labelling),
            multiplier: self.recipes.insert_full(recipe).0 as u32,
            count: glued.weight,
        });
    }

    /// The number of the expansion of the product of these copies of one edge.
    fn expansion(&mut self, copies: &[Edge]) -> Result<usize, AlgebraError> {
        let key = (copies[0].kind(), copies.iter().map(Edge::label).collect());
        if let Some(known) = self.expansions.get_index_of(&key) {
            return Ok(known);
        }
        let (kind, labels): &(KindId, SmallVec<_>) = &key;
        let expansion = self.algebra.expansion(*kind, labels)?;
        Ok(self.expansions.insert_full(key, expansion).0)
    }

    fn finish(self) -> Result<Reduced, AlgebraError> {
        let multiplier = |recipe: &Multiplier<Recipe>| {
            let (choices, order) = recipe.scalar.clone();
            let order = Rational::from(order.map_or_else(|large| large, BigUint::from));
            let times = |scalar: Value, choice| scalar.checked_mul(&self.term(choice).1);
            let scalar = choices.into_iter().try_fold(order.into(), times)?;
            Ok::<_, NumberError>(Multiplier {
                factor: recipe.factor,
                scalar: Written(scalar),
                isolated: recipe.isolated.clone(),
            })
        };
        Ok(Reduced {
            multipliers: self.recipes.iter().map(multiplier).try_collect()?,
            shares: self.shares,
        })
    }
}

fn without_isolated(shape: Shape) -> (Shape, Isolated) {
    let isolated = shape.isolated();
    if isolated.is_empty() {
        return (shape, Isolated::new());
    }
    let rest = shape.without(isolated);
    let counts = (shape.counts(isolated).iter())
        .map(|(t, count)| (t, rest.of_type(t).len() as u8, count as u8))
        .collect();
    (rest, counts)
}
