//! Membership of a class, for a whole batch at once.
//!
//! A shape is left or middle when no *light* set separates U from V. Only the maximal light sets
//! matter, and one that fails to separate can be forgotten while edges are only added.

use super::lanes::Lanes;
use super::query::{Class, EnumerationError, MAX_ENUMERATED_VERTICES, Query};
use super::slots::Allowance;
use super::tail::Tail;
use crate::shape::{Model, Shape, Side, TypeCounts, TypeId, VertexSet, Weights};
use itertools::Itertools;
use rustc_hash::FxHashSet;

/// The most type counts that light sets may have.
const MAX_LIGHT_COUNTS: usize = 100_000;

/// The type counts of the sets that must not separate: those below V's for a middle shape, and
/// those at most V's for a left shape.
pub struct LightSets(FxHashSet<TypeCounts>);

impl LightSets {
    pub fn new(model: &Model, weights: &Weights, query: &Query) -> Result<Self, EnumerationError> {
        let counts = |side: &Side| {
            side.pieces()
                .iter()
                .map(|piece| piece.0)
                .collect::<TypeCounts>()
        };
        let (left, right) = (counts(&query.left), counts(&query.right));
        let types = 0..model.types.len();
        let fits = |set: &TypeCounts| {
            let needed = types
                .clone()
                .map(|t| set.get(t).max(left.get(t)).max(right.get(t)));
            needed.sum::<i64>() <= query.vertices as i64
        };
        let mut light = FxHashSet::default();
        let has_cuts = query.class.is_left() || query.class == Class::Middle;
        let mut pending = Vec::from_iter(has_cuts.then(|| (TypeCounts::default(), 0)));
        while let Some((set, first_type)) = pending.pop() {
            let order = weights.compare(&set, &right)?;
            if order.is_gt() || (order.is_eq() && !query.class.is_left()) {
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

    /// The maximal light sets, other than `excluded`, among those that hold the light set `forced`.
    fn maximal(
        &self,
        types: &[TypeId],
        forced: VertexSet,
        excluded: Option<VertexSet>,
        allowance: &mut Allowance,
    ) -> Result<Vec<VertexSet>, EnumerationError> {
        let members = |t| {
            (
                t,
                types
                    .iter()
                    .positions(|&own| own == t)
                    .collect::<VertexSet>(),
            )
        };
        let by_type = types.iter().copied().unique().map(members).collect_vec();
        let mut cuts = Vec::new();
        let mut pending = vec![(forced, VertexSet::first(types.len()))];
        while let Some((set, later)) = pending.pop() {
            allowance.spend(8, "possible separators")?;
            let has_room = |&&(t, _): &&(TypeId, VertexSet)| {
                self.0
                    .contains(&set.iter().map(|vertex| types[vertex]).chain([t]).collect())
            };
            let mut growth = by_type
                .iter()
                .filter(has_room)
                .fold(VertexSet::EMPTY, |all, (_, members)| all | *members)
                - set;
            if let Some(excluded) =
                excluded.filter(|&excluded| set.is_subset(excluded) && (excluded - set).len() == 1)
            {
                growth -= excluded;
            }
            cuts.extend(growth.is_empty().then_some(set));
            let larger = |vertex| {
                (
                    set | VertexSet::single(vertex),
                    later - VertexSet::first(vertex + 1),
                )
            };
            pending.extend((growth & later).iter().map(larger));
        }
        Ok(cuts)
    }
}

/// What a frame's shapes must satisfy.
pub struct Conditions {
    /// The maximal light sets that hold U ∩ V.
    pub cuts: Vec<VertexSet>,
    /// The vertices that may not be isolated.
    pub need_edges: VertexSet,
    /// The most vertices that one unit of the budget can touch, if there is a budget.
    reach_per_unit: Option<usize>,
    is_left: bool,
}

impl Conditions {
    /// `None` if no edges could satisfy them.
    pub fn new(
        (model, query): (&Model, &Query),
        types: &[TypeId],
        [u, v]: [VertexSet; 2],
        light: &LightSets,
        allowance: &mut Allowance,
    ) -> Result<Option<Self>, EnumerationError> {
        let (all, is_left) = (VertexSet::first(types.len()), query.class.is_left());
        let is_light = |set: VertexSet| {
            !(is_left && set == v)
                && light
                    .0
                    .contains(&set.iter().map(|vertex| types[vertex]).collect())
        };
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
        let arity = model
            .kinds
            .iter()
            .map(|kind| kind.ends.len())
            .max()
            .unwrap_or(0);
        Ok(Some(Self {
            cuts,
            need_edges,
            reach_per_unit: query.max_labels.map(|_| arity),
            is_left,
        }))
    }

    #[inline]
    fn bare(&self, shape: &Shape) -> impl Iterator<Item = usize> {
        self.need_edges
            .iter()
            .filter(|&vertex| shape.degree(vertex) == 0)
    }

    /// Whether what is left of the budget cannot give an edge to each vertex that needs one.
    #[inline]
    pub fn is_hopeless(&self, shape: &Shape, budget: usize) -> bool {
        let reach = self.reach_per_unit.map(|arity| arity * budget);
        reach.is_some_and(|reach| reach < shape.vertex_count() && self.bare(shape).count() > reach)
    }

    /// The lanes whose edges, added to `shape`, give a shape of the class. `cuts` must hold each
    /// of the frame's cuts that separates `shape`.
    pub fn select(
        &self,
        shape: &Shape,
        cuts: &[VertexSet],
        tail: &Tail,
        mut lanes: Lanes,
        flood: &mut Flood,
    ) -> Lanes {
        for vertex in self.bare(shape) {
            lanes = lanes & tail.touching(vertex);
        }
        for &cut in cuts {
            if lanes.is_empty() {
                return lanes;
            }
            let near = shape.reach_avoiding(shape.u(), cut);
            if !near.intersects(shape.v()) {
                let far = shape.reach_avoiding(shape.v(), cut);
                let open = shape.vertices() - near - far - cut;
                flood.spread(shape, tail, near, open);
                lanes = lanes
                    & far.iter().fold(Lanes::NONE, |joined, vertex| {
                        joined | flood.arriving(tail, vertex, near | open)
                    });
            }
        }
        if self.is_left {
            let near = shape.reach_avoiding(shape.u(), shape.v());
            let open = shape.vertices() - near - shape.v();
            flood.spread(shape, tail, near, open);
            lanes = open
                .iter()
                .fold(lanes, |lanes, vertex| lanes & flood.0[vertex]);
        }
        lanes
    }
}

/// For each vertex, the lanes in which a search has reached it.
pub struct Flood([Lanes; MAX_ENUMERATED_VERTICES]);

impl Flood {
    pub fn new() -> Self {
        Self([Lanes::NONE; MAX_ENUMERATED_VERTICES])
    }

    /// Searches from `near` through `open`. No edge of `shape` joins the two.
    #[inline]
    fn spread(&mut self, shape: &Shape, tail: &Tail, near: VertexSet, open: VertexSet) {
        near.iter().for_each(|vertex| self.0[vertex] = Lanes::ALL);
        open.iter().for_each(|vertex| self.0[vertex] = Lanes::NONE);
        let mut pending = open;
        while let Some(vertex) = pending.lowest() {
            pending.remove(vertex);
            let along = (shape.neighbours(vertex) & open)
                .iter()
                .map(|other| self.0[other]);
            let reached = along.fold(self.arriving(tail, vertex, near | open), |all, lanes| {
                all | lanes
            });
            if !(reached - self.0[vertex]).is_empty() {
                self.0[vertex] = reached;
                pending |= (shape.neighbours(vertex) | tail.linked(vertex)) & open;
            }
        }
    }

    /// The lanes in which an edge of the tail leads to `vertex` from a reached member of `from`.
    #[inline]
    fn arriving(&self, tail: &Tail, vertex: usize, from: VertexSet) -> Lanes {
        let step = |other| self.0[other] & tail.link(vertex, other);
        (tail.linked(vertex) & from)
            .iter()
            .fold(Lanes::NONE, |all, other| all | step(other))
    }
}
