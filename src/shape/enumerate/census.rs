//! The shapes that a class may hold, sorted by their minimal separators.
//!
//! Where the weights are open, this tells which of their comparisons matter. Most sets separate no
//! shape, or only shapes that a lighter set keeps out already.

use super::{Enumeration, EnumerationError, LightSets, Query};
use crate::shape::{Model, Shape, TypeCounts, Weights};
use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use rustc_hash::FxBuildHasher;
use std::ops::ControlFlow;

/// The most shapes that are looked at, and the most separators of one.
const MAX_SHAPES: u64 = 500_000;
const MAX_SEPARATORS: usize = 1000;

pub(crate) struct Census<'a> {
    model: &'a Model,
    query: &'a Query,
    /// The counts of the minimal separators, other than V.
    separators: IndexSet<TypeCounts, FxBuildHasher>,
    /// For each list of their places, how many shapes have just those separators.
    shapes: IndexMap<Vec<usize>, u64, FxBuildHasher>,
}

impl<'a> Census<'a> {
    /// `None` if the shapes are too many.
    pub(crate) fn new(model: &'a Model, query: &'a Query) -> Option<Self> {
        let all = Enumeration::with(model, &LightSets::default(), query).ok();
        // The estimate also counts the shapes with a vertex that lacks an edge.
        let all = all.filter(|all| all.estimate() <= 16 * MAX_SHAPES)?;
        let mut census = Self {
            model,
            query,
            separators: IndexSet::default(),
            shapes: IndexMap::default(),
        };
        let mut seen = 0..MAX_SHAPES;
        let flow = all.for_each(|shape| match seen.next().and_then(|_| census.add(shape)) {
            Some(()) => ControlFlow::Continue(()),
            None => ControlFlow::Break(()),
        });
        // A comparison that decides alone about some shapes is sure to be needed.
        census.shapes.sort_by_cached_key(|places, _| places.len());
        flow.is_continue().then_some(census)
    }

    fn add(&mut self, shape: &Shape) -> Option<()> {
        let mut sets = vec![shape.shared()];
        for part in shape.components_without(shape.shared()) {
            if part.intersects(shape.u()) && part.intersects(shape.v()) {
                let own = shape.minimal_separators(part, MAX_SEPARATORS / sets.len())?;
                let unions = sets.iter().cartesian_product(&own);
                sets = unions.map(|(&a, &b)| a | b).collect();
            }
        }
        let others = sets.into_iter().filter(|&set| set != shape.v());
        let places = others.map(|set| self.separators.insert_full(shape.counts(set)).0);
        *self
            .shapes
            .entry(places.sorted().dedup().collect())
            .or_default() += 1;
        Some(())
    }

    /// The number of shapes in the class, and light sets that keep the others out.
    pub(crate) fn settle(&self, weights: &Weights) -> Result<(u64, LightSets), EnumerationError> {
        let is_light = |set| self.query.is_light(set, weights);
        let answers = self.separators.iter().map(is_light).collect_vec();
        let (mut count, mut needed) = (0, IndexSet::<_, FxBuildHasher>::default());
        for (places, shapes) in &self.shapes {
            if let Some(&light) = places.iter().find(|&&place| answers[place] == Ok(true)) {
                needed.insert(&self.separators[light]);
            } else {
                places
                    .iter()
                    .try_for_each(|&place| answers[place].clone().map(drop))?;
                count += shapes;
            }
        }
        let is_within = |set: &TypeCounts| {
            let holds = |light: &&TypeCounts| set.iter().all(|(t, count)| count <= light.get(t));
            Ok(needed.iter().any(holds))
        };
        Ok((count, LightSets::that(self.model, self.query, is_within)?))
    }
}
