//! What membership of a class asks of a frame's shapes.
//!
//! A shape is left or middle when no *light* set separates U from V. Only the maximal light sets
//! matter, and one that fails to separate can be forgotten while edges are only added.

use super::query::{Class, EnumerationError, MAX_ENUMERATED_VERTICES, Query};
use super::slots::{Allowance, Slots};
use crate::number::NumberError;
use crate::shape::{Model, Shape, TypeCounts, TypeId, Vertex, VertexSet, Weights};
use itertools::Itertools;
use rustc_hash::FxHashSet;

/// The most type counts that light sets may have.
const MAX_LIGHT_COUNTS: usize = 100_000;

/// The type counts of the sets that must not separate: those below V's for a middle shape, and
/// those at most V's for a left shape.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct LightSets(FxHashSet<TypeCounts>);

impl LightSets {
    pub(crate) fn new(
        model: &Model,
        weights: &Weights,
        query: &Query,
    ) -> Result<Self, EnumerationError> {
        Self::that(model, query, |set| query.is_light(set, weights))
    }

    /// Those that pass a test, which passes each subset of a set that it passes.
    pub(crate) fn that(
        model: &Model,
        query: &Query,
        is_light: impl Fn(&TypeCounts) -> Result<bool, NumberError>,
    ) -> Result<Self, EnumerationError> {
        let (left, right) = (query.left.counts(), query.right.counts());
        let types = 0..model.types.len();
        let fits = |set: &TypeCounts| {
            let needed = types
                .clone()
                .map(|t| set.get(t).max(left.get(t)).max(right.get(t)));
            needed.sum::<i64>() <= query.vertices as i64
        };
        let mut light = FxHashSet::default();
        let has_cuts = (query.class.is_left() || query.class == Class::Middle)
            && query.sides_fit_class()
            && query.vertices <= MAX_ENUMERATED_VERTICES;
        let mut pending = Vec::from_iter(has_cuts.then(|| (TypeCounts::default(), 0)));
        while let Some((set, first_type)) = pending.pop() {
            if !is_light(&set)? {
                continue;
            }
            for t in first_type..types.end {
                let mut larger = set.clone();
                larger.add(t, 1);
                pending.extend(fits(&larger).then_some((larger, t)));
            }
            light.insert(set);
            if light.len() > MAX_LIGHT_COUNTS {
                return Err(EnumerationError::TooLarge("possible separators"));
            }
        }
        Ok(Self(light))
    }

    /// Whether a set is light, with one `more` vertex of a type or without.
    fn holds(&self, types: &[TypeId], set: VertexSet, more: Option<TypeId>) -> bool {
        let members = set.iter().map(|vertex| types[vertex]);
        self.0.contains(&members.chain(more).collect())
    }

    /// The maximal light sets, other than `excluded`, among those that hold the light set `forced`.
    fn maximal(
        &self,
        types: &[TypeId],
        forced: VertexSet,
        excluded: Option<VertexSet>,
        allowance: &mut Allowance,
    ) -> Result<Vec<VertexSet>, EnumerationError> {
        let by_type = members_by_type(types).collect_vec();
        let mut cuts = Vec::new();
        let mut pending = vec![(forced, VertexSet::first(types.len()))];
        while let Some((set, later)) = pending.pop() {
            allowance.spend(8, "possible separators")?;
            let roomy = by_type
                .iter()
                .filter(|own| self.holds(types, set, Some(own.0)));
            let mut growth = roomy.fold(VertexSet::EMPTY, |all, own| all | own.1) - set;
            if let Some(excluded) =
                excluded.filter(|&excluded| set.is_subset(excluded) && (excluded - set).len() == 1)
            {
                growth -= excluded;
            }
            cuts.extend(growth.is_empty().then_some(set));
            let larger = |v| (set | VertexSet::single(v), later - VertexSet::first(v + 1));
            pending.extend((growth & later).iter().map(larger));
        }
        Ok(cuts)
    }
}

/// What a frame's shapes must satisfy.
pub(crate) struct Conditions {
    /// The maximal light sets that hold U ∩ V.
    pub cuts: Vec<VertexSet>,
    /// The vertices that may not be isolated.
    pub need_edges: VertexSet,
    /// If there is a budget, some sets of those vertices, each with the most of them that one
    /// unit can touch.
    reaches: Vec<(VertexSet, usize)>,
    pub is_left: bool,
}

impl Conditions {
    /// `None` if no edges could satisfy them.
    pub(crate) fn new(
        query: &Query,
        types: &[TypeId],
        [u, v]: [VertexSet; 2],
        light: &LightSets,
        allowance: &mut Allowance,
    ) -> Result<Option<Self>, EnumerationError> {
        let (all, is_left) = (VertexSet::first(types.len()), query.class.is_left());
        let is_light = |set| !(is_left && set == v) && light.holds(types, set, None);
        // With U = V, paths from U reach nothing, so a left shape is trivial.
        if is_light(u) || (is_left && u == v && (all != v || query.class == Class::Gamma)) {
            return Ok(None);
        }
        let excluded = is_left.then_some(v);
        let cuts = if is_light(u & v) {
            light.maximal(types, u & v, excluded, allowance)?
        } else {
            Vec::new()
        };
        let need_edges = match query.class {
            Class::Shape => VertexSet::EMPTY,
            Class::Proper => all - u - v,
            Class::Middle => all - (u & v),
            Class::Left | Class::Gamma => all - u,
        };
        Ok(Some(Self {
            cuts,
            need_edges,
            reaches: Vec::new(),
            is_left,
        }))
    }

    /// Notes that the edges in these slots come from a budget.
    pub(crate) fn budgeted(mut self, types: &[TypeId], slots: &Slots) -> Self {
        let sets = members_by_type(types).map(|(_, members)| members & self.need_edges);
        let reach = |set: VertexSet| {
            let touched = (0..slots.len()).map(|slot| (slots.edge(slot).vertices() & set).len());
            (set, touched.max().unwrap_or(0))
        };
        self.reaches = sets.chain([self.need_edges]).unique().map(reach).collect();
        self
    }

    /// Whether what is left of the budget cannot give an edge to each vertex that needs one.
    #[inline]
    pub(crate) fn is_hopeless(&self, shape: &Shape, budget: usize) -> bool {
        self.reaches.iter().any(|&(set, reach)| {
            reach * budget < shape.vertex_count() && bare(shape, set).count() > reach * budget
        })
    }
}

fn members_by_type(types: &[TypeId]) -> impl Iterator<Item = (TypeId, VertexSet)> {
    let members = |&t| (t, types.iter().positions(|&own| own == t).collect());
    types.iter().unique().map(members)
}

/// The members of a set that have no edge.
#[inline]
pub(super) fn bare(shape: &Shape, set: VertexSet) -> impl Iterator<Item = Vertex> {
    set.iter().filter(|&vertex| shape.degree(vertex) == 0)
}
