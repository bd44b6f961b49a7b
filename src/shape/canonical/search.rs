//! Canonical labelling by individualisation and refinement.
//!
//! Each node of the search singles out one vertex of a cell. A leaf numbers all vertices, and the
//! canonical leaf is the one whose renumbered edges are least. Two leaves with equal edges differ by
//! an automorphism, which prunes the rest. The group's order is the product of the orbit sizes
//! along the path to the first leaf.

use super::partition::{IDENTITY, Partition};
use crate::shape::{Edge, Shape, Vertex, VertexSet};
use num_bigint::BigUint;
use smallvec::SmallVec;
use std::cell::OnceCell;
use std::ops::Range;

/// The image of each vertex.
pub(crate) type Permutation = SmallVec<[u8; 16]>;

/// A canonical numbering of a coloured shape, and its automorphism group.
pub(crate) struct Labelling {
    leaf: Partition,
    group: Automorphisms,
}

/// A group of permutations of the vertices.
#[derive(Default)]
pub(crate) struct Automorphisms {
    generators: Vec<Permutation>,
    /// Their product is the order.
    orbit_sizes: SmallVec<[u8; 16]>,
}

impl Labelling {
    /// Labels the edges of a shape, keeping the given colours apart and in order.
    pub(crate) fn new<C: Ord + Copy>(shape: &Shape, colour: impl Fn(Vertex) -> C) -> Self {
        let mut root = Partition::new(shape.vertex_count(), colour);
        root.refine(shape);
        let mut search = Search {
            shape,
            is_plain: root.target().is_some() && shape.is_plain_graph(),
            group: Automorphisms::default(),
            path: Path::new(),
            leaves: Vec::new(),
        };
        if let Some(cell) = search.open_cell(&mut root) {
            search.branch(&root, cell);
        }
        Self {
            leaf: search.leaves.pop().map_or(root, |best| best.partition),
            group: search.group,
        }
    }

    /// A vertex's canonical number.
    #[inline]
    pub(crate) fn position(&self, vertex: Vertex) -> usize {
        self.leaf.start(vertex)
    }

    /// The shape's edges under the canonical numbers.
    pub(crate) fn edges(&self, shape: &Shape) -> Vec<Edge> {
        self.leaf.renumbered(shape)
    }

    /// The vertices in canonical order.
    pub(crate) fn vertices(&self) -> impl ExactSizeIterator<Item = Vertex> + '_ {
        self.leaf.row().iter().map(|&vertex| vertex.into())
    }
}

impl std::ops::Deref for Labelling {
    type Target = Automorphisms;

    fn deref(&self) -> &Automorphisms {
        &self.group
    }
}

impl Automorphisms {
    /// Those that keep the colours of the first vertices and fix the rest, if any two vertices of
    /// one colour are twins. That is so for most shapes, and needs no search.
    #[inline]
    pub(crate) fn of_twins(shape: &Shape, is_plain: bool, colours: &[u64]) -> Option<Self> {
        let mut pairs = SmallVec::<[(Vertex, Vertex, u8); 16]>::new();
        for (vertex, colour) in colours.iter().enumerate() {
            if let Some(before) = colours[..vertex].iter().rposition(|other| other == colour) {
                if !are_twins(shape, is_plain, [before, vertex]) {
                    return None;
                }
                let earlier = pairs.iter().find(|pair| pair.1 == before);
                pairs.push((before, vertex, earlier.map_or(2, |pair| pair.2 + 1)));
            }
        }
        let mut group = Self::default();
        for pair in pairs {
            group.add_twins(shape, pair);
        }
        Some(group)
    }

    /// Adds the exchange of two twins, which brings the size of their class to `size`.
    #[inline]
    fn add_twins(&mut self, shape: &Shape, (a, b, size): (Vertex, Vertex, u8)) {
        let exchange = transposition(shape.vertex_count(), a, b);
        self.generators.push(exchange);
        self.orbit_sizes.push(size);
    }

    pub(crate) fn generators(&self) -> &[Permutation] {
        &self.generators
    }

    pub(crate) fn orbit(&self, vertex: Vertex) -> VertexSet {
        orbit(VertexSet::single(vertex), &self.generators)
    }

    pub(crate) fn group_order(&self) -> BigUint {
        self.orbit_sizes.iter().copied().product()
    }

    /// The group's order, if it fits: it does for every shape that can be enumerated.
    pub(crate) fn small_group_order(&self) -> Option<u128> {
        self.orbit_sizes
            .iter()
            .try_fold(1u128, |order, &size| order.checked_mul(size.into()))
    }
}

type Path = SmallVec<[u8; 16]>;

struct Leaf {
    partition: Partition,
    path: Path,
    edges: OnceCell<Vec<Edge>>,
}

impl Leaf {
    /// The renumbered edges. Most searches meet only leaves that are twins, and never need them.
    fn edges(&self, shape: &Shape) -> &[Edge] {
        self.edges.get_or_init(|| self.partition.renumbered(shape))
    }
}

struct Search<'a> {
    shape: &'a Shape,
    is_plain: bool,
    group: Automorphisms,
    /// The vertices singled out so far.
    path: Path,
    /// The first leaf, and then the best if that is another.
    leaves: Vec<Leaf>,
}

impl Search<'_> {
    /// Searches below a node. Returns the depth of the node at which the search is to go on.
    fn branch(&mut self, partition: &Partition, cell: Range<usize>) -> usize {
        let (depth, is_first_path) = (self.path.len(), self.leaves.is_empty());
        let mut explored = VertexSet::EMPTY;
        let mut children = self.children(partition, cell);
        for (vertex, child) in &mut children {
            if self.orbit(explored, partition).contains((*vertex).into()) {
                continue;
            }
            explored.insert((*vertex).into());
            self.path.push(*vertex);
            let resume = match self.open_cell(child) {
                Some(cell) => self.branch(child, cell),
                None => self.reach_leaf(child),
            };
            self.path.pop();
            if resume < depth {
                return resume;
            }
        }
        if is_first_path {
            let first = VertexSet::single(children[0].0.into());
            let orbit = self.orbit(first, partition);
            self.group.orbit_sizes.push(orbit.len() as u8);
        }
        depth
    }

    /// The cell to branch on. Cells whose vertices are interchangeable need no branching.
    fn open_cell(&mut self, partition: &mut Partition) -> Option<Range<usize>> {
        loop {
            let cell = partition.target()?;
            let members = partition.row()[cell.clone()].windows(2);
            let pairs = members.map(|pair| [pair[0].into(), pair[1].into()]);
            if !(pairs.clone()).all(|pair| are_twins(self.shape, self.is_plain, pair)) {
                return Some(cell);
            }
            if self.leaves.is_empty() {
                for ([a, b], size) in pairs.zip(2..) {
                    self.group.add_twins(self.shape, (a, b, size));
                }
            }
            partition.scatter(cell);
        }
    }

    /// The refined children with the greatest trace, at most one from each known orbit.
    fn children(&self, partition: &Partition, cell: Range<usize>) -> Vec<(u8, Partition)> {
        let (mut children, mut greatest, mut seen) = (Vec::with_capacity(2), 0, VertexSet::EMPTY);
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
        let keeps_all = |generator: &&Permutation| generator.iter().enumerate().all(keeps);
        self.group.generators.iter().filter(keeps_all).collect()
    }

    fn orbit(&self, set: VertexSet, partition: &Partition) -> VertexSet {
        if set.is_empty() {
            set
        } else {
            orbit(set, &self.stabiliser(partition))
        }
    }

    fn reach_leaf(&mut self, partition: &Partition) -> usize {
        let shape = self.shape;
        for twin in &self.leaves {
            let image = |vertex| partition.row()[twin.partition.start(vertex)];
            let permutation: Permutation = (0..shape.vertex_count()).map(image).collect();
            if keeps_edges(shape, self.is_plain, |end| permutation[end].into()) {
                self.group.generators.push(permutation);
                // All that lies below the branch away from the twin is an image of what was searched.
                let shared = self.path.iter().zip(&twin.path);
                return shared.take_while(|(a, b)| a == b).count();
            }
        }
        let leaf = Leaf {
            partition: partition.clone(),
            path: self.path.clone(),
            edges: OnceCell::new(),
        };
        let best = self.leaves.last();
        if best.is_none_or(|best| leaf.edges(shape) < best.edges(shape)) {
            self.leaves.truncate(1);
            self.leaves.push(leaf);
        }
        self.path.len()
    }
}

pub(crate) fn transposition(size: usize, a: Vertex, b: Vertex) -> Permutation {
    let mut swap = Permutation::from_slice(&IDENTITY[..size]);
    swap.swap(a, b);
    swap
}

fn orbit(set: VertexSet, generators: &[impl AsRef<[u8]>]) -> VertexSet {
    set.closure(|frontier| {
        let images = generators.iter().map(|own| frontier.image(own.as_ref()));
        images.fold(VertexSet::EMPTY, |all, image| all | image)
    })
}

/// Whether exchanging two vertices keeps the edges. It is quicker if the shape is known to be a
/// [plain graph](Shape::is_plain_graph).
#[inline]
pub(crate) fn are_twins(shape: &Shape, is_plain: bool, [a, b]: [Vertex; 2]) -> bool {
    let pair = VertexSet::single(a) | VertexSet::single(b);
    let swap = |end| if pair.contains(end) { a + b - end } else { end };
    shape.neighbours(a) - pair == shape.neighbours(b) - pair
        && shape.degree(a) == shape.degree(b)
        && (is_plain || keeps_edges(shape, false, swap))
}

/// Whether a permutation of the vertices takes the edges to themselves.
pub(crate) fn keeps_edges(
    shape: &Shape,
    is_plain: bool,
    image: impl Fn(Vertex) -> Vertex + Copy,
) -> bool {
    let edges = shape.edges();
    if is_plain {
        let mut pairs = edges.iter().filter_map(Edge::pair);
        return pairs.all(|(a, b)| shape.neighbours(image(a)).contains(image(b)));
    }
    edges.chunk_by(Edge::eq).all(|copies| {
        let image = copies[0].mapped(image);
        image == copies[0] || {
            let from = edges.partition_point(|edge| *edge < image);
            edges.get(from + copies.len() - 1) == Some(&image)
        }
    })
}
