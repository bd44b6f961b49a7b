//! Canonical labelling by individualisation and refinement.
//!
//! Each node of the search singles out one vertex of a cell. A leaf numbers all vertices, and the
//! canonical leaf is the one whose renumbered edges are least. Two leaves with equal edges differ by
//! an automorphism, which prunes the rest. The group's order is the product of the orbit sizes
//! along the path to the first leaf.

use super::partition::Partition;
use crate::shape::{Edge, MAX_VERTICES, Shape, Vertex, VertexSet};
use num_bigint::BigUint;
use smallvec::SmallVec;
use std::cmp::Ordering;
use std::ops::Range;

/// The image of each vertex.
pub type Permutation = SmallVec<[u8; 16]>;

/// A canonical numbering of a coloured shape, and its automorphism group.
pub struct Labelling {
    leaf: Partition,
    generators: Vec<Permutation>,
    orbit_sizes: SmallVec<[u8; 16]>,
}

impl Labelling {
    /// Labels the edges of a shape, keeping the given colours apart and in order.
    pub fn new<C: Ord + Copy>(shape: &Shape, colour: impl Fn(Vertex) -> C) -> Self {
        let mut root = Partition::new(shape.vertex_count(), colour);
        root.refine(shape);
        let mut search = Search {
            shape,
            generators: Vec::new(),
            orbit_sizes: SmallVec::new(),
            path: Vec::new(),
            leaves: Vec::new(),
        };
        if search.open_cell(&mut root).is_some() {
            search.explore(root.clone());
        }
        let leaf = search.leaves.pop().map_or(root, |best| best.partition);
        Self {
            leaf,
            generators: search.generators,
            orbit_sizes: search.orbit_sizes,
        }
    }

    /// A vertex's canonical number.
    #[inline]
    pub fn position(&self, vertex: Vertex) -> usize {
        self.leaf.start(vertex)
    }

    /// The vertices in canonical order.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vertex> + '_ {
        self.leaf.row().iter().map(|&vertex| vertex.into())
    }

    pub fn generators(&self) -> &[Permutation] {
        &self.generators
    }

    pub fn orbit(&self, vertex: Vertex) -> VertexSet {
        orbit(
            VertexSet::single(vertex),
            &self.generators.iter().collect::<SmallVec<[_; 8]>>(),
        )
    }

    pub fn group_order(&self) -> BigUint {
        self.orbit_sizes.iter().copied().product()
    }

    /// The group's order, if it fits: it does for every shape that can be enumerated.
    pub fn small_group_order(&self) -> Option<u128> {
        self.orbit_sizes
            .iter()
            .try_fold(1u128, |order, &size| order.checked_mul(size.into()))
    }
}

struct Leaf {
    partition: Partition,
    path: Vec<u8>,
    edges: Vec<Edge>,
}

struct Search<'a> {
    shape: &'a Shape,
    generators: Vec<Permutation>,
    orbit_sizes: SmallVec<[u8; 16]>,
    /// The vertices singled out so far.
    path: Vec<u8>,
    /// The first leaf, and then the best if that is another.
    leaves: Vec<Leaf>,
}

impl Search<'_> {
    /// Searches below a node. Returns the depth of the node at which the search is to go on.
    fn explore(&mut self, mut partition: Partition) -> usize {
        let Some(cell) = self.open_cell(&mut partition) else {
            return self.reach_leaf(partition);
        };
        let (depth, is_first_path) = (self.path.len(), self.leaves.is_empty());
        let mut explored = VertexSet::EMPTY;
        let children = self.children(&partition, cell);
        for (vertex, child) in &children {
            if self.orbit(explored, &partition).contains((*vertex).into()) {
                continue;
            }
            explored.insert((*vertex).into());
            self.path.push(*vertex);
            let resume = self.explore(child.clone());
            self.path.pop();
            if resume < depth {
                return resume;
            }
        }
        if is_first_path {
            let first = VertexSet::single(children[0].0.into());
            self.orbit_sizes
                .push(self.orbit(first, &partition).len() as u8);
        }
        depth
    }

    /// The cell to branch on. Cells whose vertices are interchangeable need no branching.
    fn open_cell(&mut self, partition: &mut Partition) -> Option<Range<usize>> {
        loop {
            let cell = partition.target()?;
            let members = &partition.row()[cell.clone()];
            if !members
                .windows(2)
                .all(|pair| are_twins(self.shape, pair[0].into(), pair[1].into()))
            {
                return Some(cell);
            }
            if self.leaves.is_empty() {
                for (pair, size) in members.windows(2).zip(2..) {
                    self.generators.push(transposition(
                        self.shape.vertex_count(),
                        pair[0].into(),
                        pair[1].into(),
                    ));
                    self.orbit_sizes.push(size);
                }
            }
            partition.scatter(cell);
        }
    }

    /// The refined children with the greatest trace, at most one from each known orbit.
    fn children(&self, partition: &Partition, cell: Range<usize>) -> Vec<(u8, Partition)> {
        let (mut children, mut greatest, mut seen) = (Vec::new(), 0, VertexSet::EMPTY);
        let stabiliser = self.stabiliser(partition);
        for position in cell.clone() {
            let vertex = partition.row()[position];
            if seen.contains(vertex.into()) {
                continue;
            }
            seen |= orbit(VertexSet::single(vertex.into()), &stabiliser);
            let mut child = partition.clone();
            child.single_out(cell.clone(), position);
            let trace = child.refine(self.shape);
            if trace > greatest {
                children.clear();
                greatest = trace;
            }
            if trace == greatest {
                children.push((vertex, child));
            }
        }
        children
    }

    /// The known generators that keep every cell.
    fn stabiliser(&self, partition: &Partition) -> SmallVec<[&Permutation; 8]> {
        let keeps = |(vertex, &image): (Vertex, &u8)| {
            partition.start(vertex) == partition.start(image.into())
        };
        self.generators
            .iter()
            .filter(|generator| generator.iter().enumerate().all(keeps))
            .collect()
    }

    fn orbit(&self, set: VertexSet, partition: &Partition) -> VertexSet {
        if set.is_empty() {
            set
        } else {
            orbit(set, &self.stabiliser(partition))
        }
    }

    fn reach_leaf(&mut self, partition: Partition) -> usize {
        let mut edges: Vec<Edge> = self
            .shape
            .edges()
            .iter()
            .map(|edge| edge.mapped(|end| partition.start(end)))
            .collect();
        edges.sort_unstable();
        if let Some(twin) = self.leaves.iter().find(|leaf| leaf.edges == edges) {
            let image = |vertex| partition.row()[twin.partition.start(vertex)];
            self.generators
                .push((0..self.shape.vertex_count()).map(image).collect());
            // All that lies below the branch away from the twin is an image of what was searched.
            return self
                .path
                .iter()
                .zip(&twin.path)
                .take_while(|(a, b)| a == b)
                .count();
        }
        if self
            .leaves
            .last()
            .is_none_or(|best| edges.cmp(&best.edges) == Ordering::Less)
        {
            self.leaves.truncate(1);
            self.leaves.push(Leaf {
                partition,
                path: self.path.clone(),
                edges,
            });
        }
        self.path.len()
    }
}

pub fn transposition(size: usize, a: Vertex, b: Vertex) -> Permutation {
    const IDENTITY: [u8; MAX_VERTICES] = {
        let (mut identity, mut vertex) = ([0; MAX_VERTICES], 0);
        while vertex < MAX_VERTICES {
            identity[vertex] = vertex as u8;
            vertex += 1;
        }
        identity
    };
    let mut swap = Permutation::from_slice(&IDENTITY[..size]);
    swap.swap(a, b);
    swap
}

fn orbit(set: VertexSet, generators: &[&Permutation]) -> VertexSet {
    let (mut orbit, mut frontier) = (set, set);
    while !frontier.is_empty() {
        let images = |vertex: Vertex| {
            generators
                .iter()
                .map(move |generator| generator[vertex].into())
        };
        frontier = frontier.iter().flat_map(images).collect::<VertexSet>() - orbit;
        orbit |= frontier;
    }
    orbit
}

/// Whether exchanging two vertices keeps the edges.
pub fn are_twins(shape: &Shape, a: Vertex, b: Vertex) -> bool {
    let pair = VertexSet::single(a) | VertexSet::single(b);
    if shape.neighbours(a) - pair != shape.neighbours(b) - pair
        || shape.degree(a) != shape.degree(b)
    {
        return false;
    }
    if shape.is_plain_graph() {
        return true;
    }
    let edges = shape.edges();
    let swap = |end| {
        if end == a {
            b
        } else if end == b {
            a
        } else {
            end
        }
    };
    // With equal degrees, if the edges at `a` all have images then those are all the edges at `b`.
    edges
        .chunk_by(Edge::eq)
        .filter(|copies| copies[0].ends().any(|end| end == a))
        .all(|copies| {
            let image = copies[0].mapped(swap);
            let from = edges.partition_point(|edge| *edge < image);
            edges[from..]
                .iter()
                .take_while(|&&edge| edge == image)
                .count()
                == copies.len()
        })
}
