//! Ordered partitions of the vertices, refined by their edges.

use crate::shape::{Edge, MAX_VERTICES, Shape, Vertex, VertexSet};
use smallvec::SmallVec;
use std::ops::Range;

/// The vertices in a row, cut into cells. The order of the cells depends on the shape alone.
#[derive(Clone)]
pub(crate) struct Partition {
    row: [u8; MAX_VERTICES],
    /// For each vertex, the position where its cell starts.
    start: [u8; MAX_VERTICES],
    size: usize,
    /// A bit for each position that is in one cell with the next.
    joined: u128,
}

impl Partition {
    /// One cell for each colour, in order of colour.
    pub(crate) fn new<C: Ord + Copy>(size: usize, colour: impl Fn(Vertex) -> C) -> Self {
        let mut partition = Self {
            row: IDENTITY,
            start: [0; MAX_VERTICES],
            size,
            joined: bits(0..size) >> 1,
        };
        let colours: SmallVec<[C; 16]> = (0..size).map(colour).collect();
        partition.split(0..size, &colours);
        partition
    }

    pub(crate) fn row(&self) -> &[u8] {
        &self.row[..self.size]
    }

    #[inline]
    pub(crate) fn start(&self, vertex: Vertex) -> usize {
        self.start[vertex].into()
    }

    /// The edges in order, with each end replaced by the start of its cell.
    pub(crate) fn renumbered(&self, shape: &Shape) -> Vec<Edge> {
        let renumbered = |edge: &Edge| edge.mapped(|end| self.start(end));
        let mut edges: Vec<Edge> = shape.edges().iter().map(renumbered).collect();
        edges.sort_unstable();
        edges
    }

    /// The cells with several vertices, as they are now.
    #[inline]
    fn open_cells(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let mut joined = self.joined;
        std::iter::from_fn(move || {
            let start = (joined != 0).then(|| joined.trailing_zeros())?;
            let last = start + (joined >> start).trailing_ones();
            joined = joined >> last << last;
            Some(start as usize..last as usize + 1)
        })
    }

    /// The first of the smallest cells with several vertices.
    #[inline]
    pub(crate) fn target(&self) -> Option<Range<usize>> {
        self.open_cells().min_by_key(Range::len)
    }

    /// Cuts a cell by the vertices' keys. In cells this small, counting beats sorting, since it
    /// does not branch on the keys.
    #[inline]
    fn split<K: Ord + Copy>(&mut self, cell: Range<usize>, keys: &[K]) {
        let key = |vertex: &u8| keys[usize::from(*vertex)];
        let (row, mut members) = (&self.row[cell.clone()], VertexSet::EMPTY);
        if row.iter().all(|vertex| key(vertex) == key(&row[0])) {
            return;
        }
        for vertex in row {
            let less = row.iter().filter(|other| key(other) < key(vertex)).count();
            self.start[usize::from(*vertex)] = (cell.start + less) as u8;
            members.insert((*vertex).into());
        }
        let (mut placed, mut joined) = ([0_u8; MAX_VERTICES], self.joined & !bits(cell));
        for vertex in members {
            let start = self.start(vertex);
            let position = start + usize::from(placed[start]);
            placed[start] += 1;
            self.row[position] = vertex as u8;
            joined |= u128::from(position > start) << position >> 1;
        }
        self.joined = joined;
    }

    /// Gives the vertex at `position` a cell of its own, before the rest of `cell`.
    pub(crate) fn single_out(&mut self, cell: Range<usize>, position: usize) {
        self.row.swap(cell.start, position);
        for &vertex in &self.row[cell.start + 1..cell.end] {
            self.start[usize::from(vertex)] += 1;
        }
        self.joined &= !(1 << cell.start);
    }

    /// Gives each vertex of a cell its own, in their present order.
    pub(crate) fn scatter(&mut self, cell: Range<usize>) {
        self.joined &= !bits(cell.clone());
        for position in cell {
            self.start[usize::from(self.row[position])] = position as u8;
        }
    }

    /// Splits cells until the edges tell no more vertices apart. Returns a hash of what was seen.
    ///
    /// A collision of hashes only leaves more to the search: it cannot change a result's validity.
    pub(crate) fn refine(&mut self, shape: &Shape) -> u64 {
        let (mut trace, mut room) = (0, [0; MAX_VERTICES]);
        let views = &mut room[..self.size];
        while self.joined != 0 {
            self.view(shape, views);
            trace = views
                .iter()
                .fold(mix(trace), |sum, &view| sum.wrapping_add(view));
            let before = self.joined;
            for cell in self.open_cells() {
                self.split(cell, views);
            }
            if self.joined == before {
                break;
            }
        }
        trace
    }

    /// Gives each vertex a hash of its edges with their ends replaced by cells.
    #[inline]
    fn view(&self, shape: &Shape, views: &mut [u64]) {
        views.fill(0);
        for edge in shape.edges() {
            let salt = u64::from(edge.label()) << 8 | edge.kind() as u64;
            let codes = edge.ends().map(|end| CODES[self.start(end)]);
            if edge.is_ordered() {
                let hash = codes.fold(salt, |hash, code| mix(hash ^ code));
                for (end, position) in edge.ends().zip(1..) {
                    views[end] = views[end].wrapping_add(mix(hash.wrapping_add(position)));
                }
            } else if let Some((a, b)) = edge.pair() {
                let hash = mix(salt
                    .wrapping_add(CODES[self.start(a)])
                    .wrapping_add(CODES[self.start(b)]));
                views[a] = views[a].wrapping_add(hash);
                views[b] = views[b].wrapping_add(hash);
            } else {
                let hash = mix(codes.fold(salt, u64::wrapping_add));
                edge.ends()
                    .for_each(|end| views[end] = views[end].wrapping_add(hash));
            }
        }
    }
}

#[inline]
fn bits(positions: Range<usize>) -> u128 {
    let ones = u128::MAX.unbounded_shr(u128::BITS - positions.len() as u32);
    ones << positions.start
}

#[inline]
pub(crate) const fn mix(word: u64) -> u64 {
    let product = (word ^ 0x2545_f491_4f6c_dd1d) as u128 * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

/// Each vertex in its own place.
pub(crate) const IDENTITY: [u8; MAX_VERTICES] = {
    let (mut identity, mut vertex) = ([0; MAX_VERTICES], 0);
    while vertex < MAX_VERTICES {
        identity[vertex] = vertex as u8;
        vertex += 1;
    }
    identity
};

/// A scrambled word for each position.
const CODES: [u64; MAX_VERTICES] = {
    let mut codes = [0; MAX_VERTICES];
    let mut position = 0;
    while position < MAX_VERTICES {
        codes[position] = mix(mix(position as u64));
        position += 1;
    }
    codes
};
