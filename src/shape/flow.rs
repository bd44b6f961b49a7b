//! Minimum vertex cuts, by augmenting paths.
//!
//! Each vertex is an arc from its *entry* to its *exit*, whose capacity is its weight. Edges run
//! from exits to entries without limit. An amount of flow is a combination of the types' weights,
//! so the tie-break acts as PR 7.52's infinitesimal perturbation.

use super::{Shape, TypeCounts, Vertex, VertexSet, Weights};
use crate::number::NumberError;
use itertools::Itertools;
use smallvec::{SmallVec, smallvec};
use std::cmp::Ordering;
use std::collections::BTreeMap;

/// The minimum separator of `from` and `to` in α − `removed` that is nearest to `from`.
pub(super) fn nearest_cut(
    shape: &Shape,
    [from, to, removed]: [VertexSet; 3],
    weights: &Weights,
) -> Result<VertexSet, NumberError> {
    let forced = (from & to) - removed;
    let alive = shape.vertices() - removed - forced;
    let (from, to) = (from & alive, to & alive);
    let is_uniform =
        weights.has_one_type() || alive.iter().map(|vertex| shape.type_of(vertex)).all_equal();
    // An open comparison is left to the full search, which may not need it.
    let can_carry = |set: VertexSet, source: Vertex| {
        let load = TypeCounts::single(shape.type_of(source));
        weights
            .settle(&shape.counts(set), &load)
            .is_some_and(Ordering::is_ge)
    };
    let is_saturated = if is_uniform {
        has_short_paths(shape, [from, to, alive], |_, _| true)
    } else {
        has_short_paths(shape, [from, to, alive], can_carry)
    };
    if is_saturated {
        return Ok(forced | from);
    }
    let mut network = Network::new(shape, alive);
    let mut amounts = (!is_uniform).then(|| Amounts::new(shape));
    loop {
        match (network.search(from, to), &mut amounts) {
            (Search::Cut(cut), _) => return Ok(forced | cut),
            (Search::Path(path), Some(amounts)) => amounts.augment(path, &mut network, weights)?,
            (Search::Path(path), None) => path.iter().for_each(|&step| network.record(step, true)),
        }
    }
}

impl Shape {
    /// Paths from U to V, each with an amount, that together carry a minimum separator's weight.
    pub(crate) fn greatest_flow(
        &self,
        weights: &Weights,
    ) -> Result<Vec<(Vec<Vertex>, TypeCounts)>, NumberError> {
        let alive = self.vertices() - self.shared();
        let (from, to) = (self.u() & alive, self.v() & alive);
        let (mut network, mut amounts) = (Network::new(self, alive), Amounts::new(self));
        while let Search::Path(path) = network.search(from, to) {
            amounts.augment(path, &mut network, weights)?;
        }
        let mut arcs = BTreeMap::new();
        for head in alive {
            for tail in network.feeders[head] {
                let flow = amounts.flow_against(Step::BackAlong(tail as u8, head as u8));
                arcs.insert((tail, head), flow);
            }
        }
        let whole = |vertex| (vec![vertex], TypeCounts::single(self.type_of(vertex)));
        let mut paths = self.shared().iter().map(whole).collect_vec();
        while let Some(path) = from
            .iter()
            .find_map(|start| follow(&arcs, start, to, &mut { alive }))
        {
            let steps = path.iter().copied().tuple_windows::<(_, _)>();
            let least = weights.least(steps.clone().map(|step| &arcs[&step]))?;
            let amount = least.cloned().unwrap_or_default();
            for step in steps {
                arcs.entry(step).and_modify(|flow| *flow -= &amount);
            }
            arcs.retain(|_, flow| *flow != TypeCounts::default());
            paths.push((path, amount));
        }
        Ok(paths)
    }
}

/// A path from `start` to one of `to` along `arcs`, through vertices that are still `unseen`.
fn follow(
    arcs: &BTreeMap<(Vertex, Vertex), TypeCounts>,
    start: Vertex,
    to: VertexSet,
    unseen: &mut VertexSet,
) -> Option<Vec<Vertex>> {
    if to.contains(start) {
        return Some(vec![start]);
    }
    unseen.remove(start);
    let mut heads = arcs
        .range((start, 0)..(start + 1, 0))
        .map(|((_, head), _)| *head);
    let rest = heads.find_map(|head| {
        unseen
            .contains(head)
            .then(|| follow(arcs, head, to, unseen))?
    })?;
    Some([vec![start], rest].concat())
}

/// Whether a greedy choice of paths with one or two edges already carries each source's weight.
#[inline]
fn has_short_paths(
    shape: &Shape,
    [from, to, alive]: [VertexSet; 3],
    can_carry: impl Fn(VertexSet, Vertex) -> bool,
) -> bool {
    let mut unused = alive - from;
    'sources: for source in from {
        let (near, sinks) = (shape.neighbours(source) & unused, to & unused);
        let is_wide = |&sink: &Vertex| {
            shape.type_of(sink) == shape.type_of(source)
                || can_carry(VertexSet::single(sink), source)
        };
        if let Some(sink) = (near & sinks).iter().find(is_wide) {
            unused.remove(sink);
            continue;
        }
        for sink in sinks.iter().filter(is_wide) {
            let mut middles = VertexSet::EMPTY;
            for middle in (near & shape.neighbours(sink)) - to {
                middles.insert(middle);
                if can_carry(middles, source) {
                    unused -= middles | VertexSet::single(sink);
                    continue 'sources;
                }
            }
        }
        return false;
    }
    true
}

/// One arc of an augmenting path.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    /// More flow through a vertex.
    Through(u8),
    /// Less flow through a vertex.
    BackThrough(u8),
    /// More flow from the first vertex to the second.
    Along(u8, u8),
    /// Less flow from the first vertex to the second.
    BackAlong(u8, u8),
}

type Path = SmallVec<[Step; 16]>;

enum Search {
    Path(Path),
    Cut(VertexSet),
}

/// Which arcs can take more flow, and which less.
struct Network<'a> {
    shape: &'a Shape,
    alive: VertexSet,
    has_room: VertexSet,
    has_flow: VertexSet,
    /// For each vertex, the neighbours that send it flow.
    feeders: SmallVec<[VertexSet; 12]>,
}

impl<'a> Network<'a> {
    #[inline]
    fn new(shape: &'a Shape, alive: VertexSet) -> Self {
        let feeders = smallvec![VertexSet::EMPTY; shape.vertex_count()];
        Self {
            shape,
            alive,
            has_room: alive,
            has_flow: VertexSet::EMPTY,
            feeders,
        }
    }

    /// A shortest augmenting path, or else the vertices that the search enters but cannot leave.
    fn search(&self, from: VertexSet, to: VertexSet) -> Search {
        let mut layers: SmallVec<[(VertexSet, VertexSet); 8]> = SmallVec::new();
        let (mut entries, mut entered, mut exited) = (from, from, VertexSet::EMPTY);
        while !entries.is_empty() {
            let feeding = (entries & self.has_flow)
                .iter()
                .map(|vertex| self.feeders[vertex]);
            let exits = feeding.fold(entries & self.has_room, |all, set| all | set) - exited;
            layers.push((entries, exits));
            if let Some(sink) = (exits & to).lowest() {
                return Search::Path(self.retrace(&layers, sink));
            }
            exited |= exits;
            entries =
                (self.shape.neighbourhood(exits) & self.alive | exits & self.has_flow) - entered;
            entered |= entries;
        }
        Search::Cut(entered - exited)
    }

    fn retrace(&self, layers: &[(VertexSet, VertexSet)], sink: Vertex) -> Path {
        let mut path = Path::new();
        let mut at = sink;
        for (depth, &(entries, _)) in layers.iter().enumerate().rev() {
            let fed = || entries.iter().find(|&v| self.feeders[v].contains(at));
            let is_full = !(entries & self.has_room).contains(at);
            match is_full.then(fed).flatten() {
                Some(entry) => {
                    path.push(Step::BackAlong(at as u8, entry as u8));
                    at = entry;
                }
                None => path.push(Step::Through(at as u8)),
            }
            let Some(&(_, exits)) = layers[..depth].last() else {
                break;
            };
            match (exits & self.shape.neighbours(at)).lowest() {
                Some(exit) => path.push(Step::Along(
                    exit as u8,
                    std::mem::replace(&mut at, exit) as u8,
                )),
                None => path.push(Step::BackThrough(at as u8)),
            }
        }
        path
    }

    /// Notes a step. A tight one carries all that it can.
    #[inline]
    fn record(&mut self, step: Step, is_tight: bool) {
        match step {
            Step::Through(vertex) => {
                self.has_flow.insert(vertex.into());
                if is_tight {
                    self.has_room.remove(vertex.into());
                }
            }
            Step::BackThrough(vertex) => {
                self.has_room.insert(vertex.into());
                if is_tight {
                    self.has_flow.remove(vertex.into());
                }
            }
            Step::Along(tail, head) => self.feeders[usize::from(head)].insert(tail.into()),
            Step::BackAlong(tail, head) if is_tight => {
                self.feeders[usize::from(head)].remove(tail.into())
            }
            Step::BackAlong(..) => {}
        }
    }
}

/// How much each step could carry, for vertices of unequal weights.
struct Amounts {
    /// For each vertex, its weight less the flow through it.
    room: Vec<TypeCounts>,
    /// The paths so far, with what they carry.
    paths: Vec<(Path, TypeCounts)>,
}

impl Amounts {
    fn new(shape: &Shape) -> Self {
        Self {
            room: shape.types().map(TypeCounts::single).collect(),
            paths: Vec::with_capacity(8),
        }
    }

    /// The flow that a backward step can undo. Few paths have one, so no totals are kept.
    #[cold]
    fn flow_against(&self, step: Step) -> TypeCounts {
        let forward = match step {
            Step::BackThrough(vertex) => Step::Through(vertex),
            Step::BackAlong(tail, head) => Step::Along(tail, head),
            forward => forward,
        };
        let mut flow = TypeCounts::default();
        for (path, amount) in &self.paths {
            if path.contains(&forward) {
                flow += amount;
            }
            if path.contains(&step) {
                flow -= amount;
            }
        }
        flow
    }

    fn augment(
        &mut self,
        path: Path,
        network: &mut Network,
        weights: &Weights,
    ) -> Result<(), NumberError> {
        let is_back = |step: &&Step| matches!(step, Step::BackThrough(_) | Step::BackAlong(..));
        let undone = |&step: &Step| (step, self.flow_against(step));
        let undone: Vec<_> = path.iter().filter(is_back).map(undone).collect();
        let flow = |step| Some(&undone.iter().find(|back| back.0 == step)?.1);
        let limit = |&step: &Step| match step {
            Step::Through(vertex) => Some(&self.room[usize::from(vertex)]),
            Step::Along(..) => None,
            _ => flow(step),
        };
        let amount = weights
            .least(path.iter().filter_map(limit))?
            .cloned()
            .unwrap_or_default();
        for &step in &path {
            let is_tight = match step {
                Step::Through(vertex) => {
                    let room = &mut self.room[usize::from(vertex)];
                    let is_tight = *room == amount;
                    *room -= &amount;
                    is_tight
                }
                Step::Along(..) => false,
                Step::BackThrough(vertex) => {
                    self.room[usize::from(vertex)] += &amount;
                    flow(step) == Some(&amount)
                }
                Step::BackAlong(..) => flow(step) == Some(&amount),
            };
            network.record(step, is_tight);
        }
        self.paths.push((path, amount));
        Ok(())
    }
}
