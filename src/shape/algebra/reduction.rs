//! Turns gluings into proper shapes, each with a description of what multiplies it.

use super::entry::Expansion;
use super::packed::Packed;
use super::{Algebra, AlgebraError, MAX_EXPANSION, SumOver};
use crate::number::{NumberError, Rational, Value, Written};
use crate::shape::{Edge, Index, KindId, Model, Shape, TypeId, Vertex};
use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Some gluings, to be reduced on one thread.
#[derive(Default)]
pub(super) struct Chunk<'a> {
    pub pairs: Vec<Pair<'a>>,
    pub gluings: Vec<Glued>,
}

/// A term of each factor.
#[derive(Clone)]
pub(super) struct Pair<'a> {
    pub left: Arc<Shape>,
    pub right: &'a Shape,
    /// The number, among those of the whole product, of the factor on each map of a gluing.
    pub factor: usize,
}

/// One gluing of a pair. The left shape's vertices keep their numbers.
pub(super) struct Glued {
    pub pair: u32,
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
pub(super) struct Multiplier {
    factor: usize,
    /// From repeated edges and automorphisms.
    scalar: Written,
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

/// A multiplier before any arithmetic, which is quick to look up.
#[derive(PartialEq, Eq, Hash)]
struct Recipe {
    factor: usize,
    /// Sorted, and without those whose coefficient is 1.
    choices: SmallVec<[Choice; 2]>,
    isolated: Isolated,
    /// The number of automorphisms, in a word if it fits.
    automorphisms: Result<u128, BigUint>,
}

impl Chunk<'_> {
    /// `ways` counts the ways that all chunks of the product have expanded in.
    pub(crate) fn reduce(
        &self,
        algebra: &Algebra,
        ways: &AtomicU64,
    ) -> Result<Reduced, AlgebraError> {
        let mut reduction = Reduction {
            algebra,
            expansions: IndexMap::default(),
            recipes: IndexSet::default(),
            shares: Vec::with_capacity(self.gluings.len()),
        };
        let mut improper = Improper::default();
        // One way for each gluing has been counted beforehand.
        let mut spend = |more: u64| {
            let more = more.min(MAX_EXPANSION + 1);
            match more > 0 && ways.fetch_add(more, Relaxed) + more > MAX_EXPANSION {
                true => Err(AlgebraError::TooManyWays),
                false => Ok(()),
            }
        };
        for glued in &self.gluings {
            let pair = &self.pairs[glued.pair as usize];
            improper.lay(pair, &glued.images);
            reduction.add(&improper, pair.factor, glued.weight, &mut spend)?;
        }
        reduction.finish()
    }
}

/// The parts of a glued shape, whose edges may repeat. It is refilled for each gluing.
#[derive(Default)]
struct Improper {
    types: Vec<TypeId>,
    /// Sorted.
    edges: Vec<Edge>,
    /// Where the copies of each repeated edge are.
    repeats: Vec<Range<usize>>,
    left: Index,
    right: Index,
}

impl Improper {
    fn lay(&mut self, Pair { left, right, .. }: &Pair, images: &[u8]) {
        let image = |vertex: Vertex| usize::from(images[vertex]);
        let fresh = (0..images.len()).filter(|&vertex| image(vertex) >= left.vertex_count());
        self.types.clear();
        self.types.extend(left.types());
        self.types.extend(fresh.map(|vertex| right.type_of(vertex)));
        self.edges.clear();
        self.edges.extend(left.edges());
        (self.edges).extend(right.edges().iter().map(|edge| edge.mapped(image)));
        self.edges.sort_unstable();
        self.repeats.clear();
        let mut start = 0;
        for copies in self.edges.chunk_by(Edge::same_entry).map(<[_]>::len) {
            if copies > 1 {
                self.repeats.push(start..start + copies);
            }
            start += copies;
        }
        self.left.clone_from(left.left());
        self.right = right.right().mapped(image);
    }

    /// The copies of each repeated edge.
    fn repeated(&self) -> impl Iterator<Item = &[Edge]> {
        self.repeats
            .iter()
            .map(|places| &self.edges[places.clone()])
    }

    /// The shape in which the repeated edges have these labels in turn. Label 0 is no edge.
    fn with_labels(&self, labels: impl Iterator<Item = u32>) -> Shape {
        let (mut edges, mut done) = (Vec::with_capacity(self.edges.len()), 0);
        for (places, label) in self.repeats.iter().zip(labels) {
            edges.extend_from_slice(&self.edges[done..places.start]);
            edges.extend((label > 0).then(|| self.edges[places.start].with_label(label)));
            done = places.end;
        }
        edges.extend_from_slice(&self.edges[done..]);
        let types = self.types.iter().copied();
        Shape::assemble(types, edges, self.left.clone(), self.right.clone())
    }
}

struct Reduction<'a> {
    algebra: &'a Algebra<'a>,
    /// By the kind and the labels of the copies.
    expansions: IndexMap<(KindId, SmallVec<[u32; 4]>), Expansion, FxBuildHasher>,
    recipes: IndexSet<Recipe, FxBuildHasher>,
    shares: Vec<Share>,
}

impl Reduction<'_> {
    /// Adds `count` times the sum over the injective maps of a shape, expanding its repeated edges.
    fn add(
        &mut self,
        improper: &Improper,
        factor: usize,
        count: u32,
        spend: &mut impl FnMut(u64) -> Result<(), AlgebraError>,
    ) -> Result<(), AlgebraError> {
        let mut choices = SmallVec::<[Choice; 8]>::new();
        let mut ways = u64::from(count);
        for copies in improper.repeated() {
            let expansion = self.expansion(copies)?;
            ways = ways.saturating_mul(self.expansions[expansion].len() as u64);
            choices.push((expansion, 0));
        }
        spend(ways - u64::from(count))?;
        loop {
            let shape = improper.with_labels(choices.iter().map(|&choice| self.term(choice).0));
            self.add_without_repeats(shape, &choices, factor, count);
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

    fn add_without_repeats(&mut self, shape: Shape, choices: &[Choice], factor: usize, count: u32) {
        let (shape, isolated) = without_isolated(shape);
        let labelling = shape.labelling();
        let matters = |choice: &Choice| !self.term(*choice).1.is_one();
        let mut recipe = Recipe {
            factor,
            choices: choices.iter().copied().filter(matters).collect(),
            isolated,
            automorphisms: match self.algebra.sum_over {
                SumOver::Ribbons => {
                    (labelling.small_group_order()).ok_or_else(|| labelling.group_order())
                }
                SumOver::Maps => Ok(1),
            },
        };
        recipe.choices.sort_unstable();
        self.shares.push(Share {
            shape: Packed::new(&shape, &labelling),
            multiplier: self.recipes.insert_full(recipe).0 as u32,
            count,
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
        let multiplier = |recipe: &Recipe| {
            let order = (recipe.automorphisms.clone()).map_or_else(|large| large, BigUint::from);
            let scalar = (recipe.choices.iter())
                .try_fold(Value::from(Rational::from(order)), |scalar, &choice| {
                    scalar.checked_mul(&self.term(choice).1)
                })?;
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
