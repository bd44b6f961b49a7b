//! Ordered partitions of the vertices, refined by their edges.

use crate::shape::{MAX_VERTICES, Shape, Vertex};
use smallvec::{SmallVec, smallvec};
use std::ops::Range;

/// The vertices in a row, cut into cells. The order of the cells depends on the shape alone.
#[derive(Clone)]
pub struct Partition {
    row: [u8; MAX_VERTICES],
    /// For each vertex, the position where its cell starts.
    start: [u8; MAX_VERTICES],
    size: usize,
    cells: usize,
}

impl Partition {
    /// One cell for each colour, in order of colour.
    pub fn new<C: Ord + Copy>(size: usize, colour: impl Fn(Vertex) -> C) -> Self {
        let mut partition = Self {
            row: [0; MAX_VERTICES],
            start: [0; MAX_VERTICES],
            size,
            cells: size.min(1),
        };
        partition
            .row
            .iter_mut()
            .zip(0..size)
            .for_each(|(place, vertex)| *place = vertex as u8);
        let colours: Vec<C> = (0..size).map(colour).collect();
        partition.split(0..size, &colours);
        partition
    }

    pub fn row(&self) -> &[u8] {
        &self.row[..self.size]
    }

    #[inline]
    pub fn start(&self, vertex: Vertex) -> usize {
        self.start[vertex].into()
    }

    fn cell_at(&self, start: usize) -> Range<usize> {
        let members = self.row()[start..]
            .iter()
            .take_while(|&&vertex| self.start(vertex.into()) == start);
        start..start + members.count()
    }

    /// The first of the smallest cells with several vertices.
    pub fn target(&self) -> Option<Range<usize>> {
        if self.cells == self.size {
            return None;
        }
        let next = |cell: &Range<usize>| (cell.end < self.size).then(|| self.cell_at(cell.end));
        let cells = std::iter::successors(Some(self.cell_at(0)), next);
        cells.filter(|cell| cell.len() > 1).min_by_key(Range::len)
    }

    /// Cuts a cell by the vertices' keys.
    fn split<K: Ord + Copy>(&mut self, cell: Range<usize>, keys: &[K]) {
        let key = |vertex: u8| keys[usize::from(vertex)];
        self.row[cell.clone()].sort_unstable_by_key(|&vertex| key(vertex));
        let mut start = cell.start;
        for position in cell {
            if key(self.row[position]) != key(self.row[start]) {
                start = position;
                self.cells += 1;
            }
            self.start[usize::from(self.row[position])] = start as u8;
        }
    }

    /// Gives the vertex at `position` a cell of its own, before the rest of `cell`.
    pub fn single_out(&mut self, cell: Range<usize>, position: usize) {
        self.row.swap(cell.start, position);
        for &vertex in &self.row[cell.start + 1..cell.end] {
            self.start[usize::from(vertex)] += 1;
        }
        self.cells += 1;
    }

    /// Gives each vertex of a cell its own, in their present order.
    pub fn scatter(&mut self, cell: Range<usize>) {
        self.cells += cell.len() - 1;
        for position in cell {
            self.start[usize::from(self.row[position])] = position as u8;
        }
    }

    /// Splits cells until the edges tell no more vertices apart. Returns a hash of what was seen.
    ///
    /// A collision of hashes only leaves more to the search: it cannot change a result's validity.
    pub fn refine(&mut self, shape: &Shape) -> u64 {
        let mut trace = 0;
        while self.cells < self.size {
            let views = self.views(shape);
            trace = views
                .iter()
                .fold(mix(trace), |sum, &view| sum.wrapping_add(view));
            let (before, mut start) = (self.cells, 0);
            while start < self.size {
                let cell = self.cell_at(start);
                start = cell.end;
                if cell.len() > 1 {
                    self.split(cell, &views);
                }
            }
            if self.cells == before {
                break;
            }
        }
        trace
    }

    /// For each vertex, a hash of its edges with their ends replaced by cells.
    fn views(&self, shape: &Shape) -> SmallVec<[u64; 16]> {
        let mut views: SmallVec<[u64; 16]> = smallvec![0; self.size];
        let slice = views.as_mut_slice();
        for edge in shape.edges() {
            let salt = u64::from(edge.label()) << 8 | edge.kind() as u64;
            let codes = edge.ends().map(|end| CODES[self.start(end)]);
            if edge.is_ordered() {
                let hash = codes.fold(salt, |hash, code| mix(hash ^ code));
                for (end, position) in edge.ends().zip(1..) {
                    slice[end] = slice[end].wrapping_add(mix(hash.wrapping_add(position)));
                }
            } else if let Some((a, b)) = edge.pair() {
                let hash = mix(salt
                    .wrapping_add(CODES[self.start(a)])
                    .wrapping_add(CODES[self.start(b)]));
                slice[a] = slice[a].wrapping_add(hash);
                slice[b] = slice[b].wrapping_add(hash);
            } else {
                let hash = mix(codes.fold(salt, u64::wrapping_add));
                edge.ends()
                    .for_each(|end| slice[end] = slice[end].wrapping_add(hash));
            }
        }
        views
    }
}

#[inline]
pub const fn mix(word: u64) -> u64 {
    let product = (word ^ 0x2545_f491_4f6c_dd1d) as u128 * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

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
