//! Minimum vertex cuts, by augmenting paths.
//!
//! Each vertex is an arc from its *entry* to its *exit*, whose capacity is its weight. Edges run
//! from exits to entries without limit. An amount of flow is a combination of the types' weights,
//! so the tie-break acts as PR 7.52's infinitesimal perturbation.

use super::{Shape, TypeCounts, Vertex, VertexSet, Weights};
use crate::number::NumberError;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

/// The minimum separator of `from` and `to` in α − `removed` that is nearest to `from`.
pub(super) fn nearest_cut(
    shape: &Shape,
    [from, to, removed]: [VertexSet; 3],
    weights: &Weights,
) -> Result<VertexSet, NumberError> {
    let forced = (from & to) - removed;
    let alive = shape.vertices() - removed - forced;
    let (from, to) = (from & alive, to & alive);
    let is_uniform = weights.has_one_type()
        || alive
            .lowest()
            .is_none_or(|first| alive.is_subset(shape.of_type(shape.type_of(first))));
    if is_uniform && has_short_paths(shape, from, to, alive) {
        return Ok(forced | from);
    }
    let mut network = Network::new(shape, alive);
    let mut amounts = (!is_uniform).then(|| Amounts::new(shape));
    loop {
        match (network.search(from, to), &mut amounts) {
            (Search::Cut(cut), _) => return Ok(forced | cut),
            (Search::Path(path), Some(amounts)) => amounts.augment(&path, &mut network, weights)?,
            (Search::Path(path), None) => path.iter().for_each(|&step| network.record(step, true)),
        }
    }
}

/// Whether a greedy choice of paths with one or two edges already starts one at each source.
#[inline]
fn has_short_paths(shape: &Shape, from: VertexSet, to: VertexSet, alive: VertexSet) -> bool {
    let (mut sinks, mut between) = (to, alive - from - to);
    from.iter().all(|source| {
        let near = shape.neighbours(source);
        if let Some(sink) = (near & sinks).lowest() {
            sinks.remove(sink);
            return true;
        }
        let via = |sink| Some((sink, (near & between & shape.neighbours(sink)).lowest()?));
        let found = sinks.iter().find_map(via);
        if let Some((sink, middle)) = found {
            sinks.remove(sink);
            between.remove(middle);
        }
        found.is_some()
    })
}

/// One arc of an augmenting path.
#[derive(Clone, Copy)]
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
            let fed = || {
                entries
                    .iter()
                    .find(|&vertex| self.feeders[vertex].contains(at))
            };
            match (!(entries & self.has_room).contains(at))
                .then(fed)
                .flatten()
            {
                Some(entry) => path.push(Step::BackAlong(
                    std::mem::replace(&mut at, entry) as u8,
                    entry as u8,
                )),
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
    room: Vec<TypeCounts>,
    through: Vec<TypeCounts>,
    along: FxHashMap<(u8, u8), TypeCounts>,
}

impl Amounts {
    fn new(shape: &Shape) -> Self {
        Self {
            room: shape
                .types()
                .map(|vertex_type| [vertex_type].into_iter().collect())
                .collect(),
            through: vec![TypeCounts::default(); shape.vertex_count()],
            along: FxHashMap::default(),
        }
    }

    fn limit(&self, step: Step) -> Option<&TypeCounts> {
        match step {
            Step::Through(vertex) => self.room.get(usize::from(vertex)),
            Step::BackThrough(vertex) => self.through.get(usize::from(vertex)),
            Step::Along(..) => None,
            Step::BackAlong(tail, head) => self.along.get(&(tail, head)),
        }
    }

    fn augment(
        &mut self,
        path: &[Step],
        network: &mut Network,
        weights: &Weights,
    ) -> Result<(), NumberError> {
        let limits: SmallVec<[_; 16]> = path.iter().filter_map(|&step| self.limit(step)).collect();
        let amount = weights.least(&limits)?.cloned().unwrap_or_default();
        drop(limits);
        for &step in path {
            let is_tight = self.limit(step) == Some(&amount);
            match step {
                Step::Through(vertex) => {
                    self.room[usize::from(vertex)] -= &amount;
                    self.through[usize::from(vertex)] += &amount;
                }
                Step::BackThrough(vertex) => {
                    self.room[usize::from(vertex)] += &amount;
                    self.through[usize::from(vertex)] -= &amount;
                }
                Step::Along(tail, head) => *self.along.entry((tail, head)).or_default() += &amount,
                Step::BackAlong(tail, head) => {
                    *self.along.entry((tail, head)).or_default() -= &amount
                }
            }
            network.record(step, is_tight);
        }
        Ok(())
    }
}
