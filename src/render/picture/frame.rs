//! Where the vertices of U and V go, and the room that this leaves for the rest.

use super::graph::Graph;
use crate::render::scene::geometry::{Xy, xy};

/// How U and V lie to each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Plan {
    /// Two columns.
    Apart,
    /// Two columns that rise to a row of shared vertices.
    Roof,
    /// One column, since one side holds the other. `inner` is 0 for U and 1 for V.
    Nested { inner: usize },
}

pub(crate) struct Frame {
    pub plan: Plan,
    /// Whether the picture is to be turned over, because the shared vertices come last in U and V.
    pub upside_down: bool,
    /// Whether reading from top to bottom, and left to right, gives U and V in their order.
    pub shows_order: bool,
    /// For U and V, the line that the outline follows.
    pub spines: [Vec<Xy>; 2],
    /// For U and V, the shared vertices and then its own.
    pub members: [Vec<usize>; 2],
    /// For each node of U or V, its position.
    pub fixed: Vec<Option<Xy>>,
    /// For each other node that has a distance from U or V, the `x` which that suggests.
    pub homes: Vec<Option<f64>>,
    /// The positions that the other nodes may take.
    pub slots: Vec<Xy>,
    /// The distances between columns and between rows.
    pub pitch: Xy,
}

impl Frame {
    /// `stretch` widens the columns, to make room for hubs and labels.
    pub(crate) fn new(graph: &Graph, sides: &[Vec<usize>; 2], radius: f64, stretch: f64) -> Self {
        let (mut shared, mut left): (Vec<usize>, _) =
            sides[0].iter().partition(|v| sides[1].contains(v));
        let mut right = sides[1].clone();
        right.retain(|v| !shared.contains(v));
        let plan = match (shared.len(), left.len(), right.len()) {
            (0, ..) => Plan::Apart,
            (_, _, 0) => Plan::Nested { inner: 1 },
            (_, 0, _) => Plan::Nested { inner: 0 },
            _ => Plan::Roof,
        };
        let shows_order = sides.iter().all(|side| side.starts_with(&shared));
        let upside_down = !shows_order && sides.iter().all(|side| side.ends_with(&shared));
        if upside_down {
            left.reverse();
            right.reverse();
            if plan != Plan::Roof {
                shared.reverse();
            }
        }
        let mut frame = Self {
            plan,
            upside_down,
            shows_order: shows_order || upside_down,
            spines: Default::default(),
            members: [&left, &right].map(|own| [&shared[..], own].concat()),
            fixed: vec![None; graph.nodes],
            homes: vec![None; graph.nodes],
            slots: Vec::new(),
            pitch: xy((2.0 * radius + 19.0) * stretch, 2.0 * radius + 11.0),
        };
        let span = match plan {
            Plan::Nested { inner } => frame.one_column(graph, inner),
            _ => frame.two_columns(graph, [&left, &right], &shared),
        };
        frame.add_slots(graph, span, shared.len(), radius);
        frame
    }

    /// Fixes `vertices` downwards from `top`, and returns the two ends of the column.
    fn column(&mut self, vertices: &[usize], top: Xy) -> [Xy; 2] {
        let at = |i: usize| top + xy(0.0, self.pitch.y * i as f64);
        for (i, &v) in vertices.iter().enumerate() {
            self.fixed[v] = Some(at(i));
        }
        [top, at(vertices.len().saturating_sub(1))]
    }

    fn centred_top(&self, rows: usize) -> f64 {
        -self.pitch.y * rows.saturating_sub(1) as f64 / 2.0
    }

    /// Returns the least and the greatest `x` of the other nodes.
    fn one_column(&mut self, graph: &Graph, inner: usize) -> [f64; 2] {
        let all = self.members[1 - inner].clone();
        let top = xy(0.0, self.centred_top(all.len()));
        for side in [inner, 1 - inner] {
            self.spines[side] = self.column(&all[..self.members[side].len()], top).to_vec();
            self.spines[side].dedup();
        }
        // The interior hangs off the larger side, so it lies towards the smaller.
        let step = [-self.pitch.x, self.pitch.x][inner];
        let distances = graph.distances(&all, &all);
        for (home, distance) in self.homes.iter_mut().zip(&distances) {
            *home = distance.map(|d| step * d as f64);
        }
        let depth = distances.iter().flatten().copied().max().unwrap_or(0);
        let far = step * depth.max(graph.columns_for(&all)).max(1) as f64;
        [step.min(far), step.max(far)]
    }

    fn two_columns(&mut self, graph: &Graph, own: [&[usize]; 2], shared: &[usize]) -> [f64; 2] {
        let fixed = self.members.concat();
        let [from_left, from_right] = own.map(|side| graph.distances(side, &fixed));
        let distances = from_left.iter().chain(&from_right).flatten();
        let depth = distances.copied().max().unwrap_or(0);
        let columns = depth.max(graph.columns_for(&fixed));
        let rows = own[0].len().max(own[1].len());
        let ridge = (self.pitch.y + 2.0) * shared.len().saturating_sub(1) as f64;
        let mut width = self.pitch.x * f64::max((columns + 1) as f64, 0.85 + 0.22 * rows as f64);
        let mut heights = own.map(<[_]>::len);
        if !shared.is_empty() {
            (width, heights) = (width.max(ridge + 2.0 * self.pitch.y), [rows; 2]);
        }
        for (side, x) in [0.0, width].into_iter().enumerate() {
            let [top, bottom] = self.column(own[side], xy(x, self.centred_top(heights[side])));
            self.spines[side] = vec![bottom, top];
        }
        let eaves = self.centred_top(rows);
        let start = xy((width - ridge) / 2.0, eaves - self.pitch.y - 0.06 * width);
        self.roof(shared, start);
        let home = |distances| match distances {
            (Some(a), Some(b)) => Some(width * a as f64 / (a + b) as f64),
            (Some(a), None) => Some(self.pitch.x * a as f64),
            (None, b) => b.map(|b: usize| width - self.pitch.x * b as f64),
        };
        self.homes = std::iter::zip(from_left, from_right).map(home).collect();
        let margin = self.pitch.x.min(width / 2.0);
        [margin, width - margin]
    }

    /// Fixes the shared vertices in a row from `start`, and leads both outlines along it.
    fn roof(&mut self, shared: &[usize], start: Xy) {
        let mut end = start;
        for (i, &v) in shared.iter().enumerate() {
            end = start + xy((self.pitch.y + 2.0) * i as f64, 0.0);
            self.fixed[v] = Some(end);
        }
        for (spine, ridge) in self.spines.iter_mut().zip([[start, end], [end, start]]) {
            if !shared.is_empty() {
                spine.extend(ridge);
            }
            spine.dedup();
        }
    }

    /// A grid of half columns and half rows, with room to spare, less what the outlines cover.
    fn add_slots(&mut self, graph: &Graph, [from, to]: [f64; 2], shared: usize, radius: f64) {
        let half = self.pitch * 0.5;
        let overhangs = graph.has_hubs() && !matches!(self.plan, Plan::Nested { .. });
        let overhang = if overhangs { half.x } else { 0.0 };
        let (middle, reach) = ((from + to) / 2.0, (to - from) / 2.0 + overhang);
        let steps = (2.0 * reach / half.x + 0.01) as usize;
        let free = self.fixed.iter().filter(|at| at.is_none()).count();
        let tallest = self.members[0].len().max(self.members[1].len());
        let rows = (tallest + 1).max(2 + 2 * free / (steps / 2 + 1));
        let top = match self.plan {
            Plan::Roof => self.centred_top(tallest - shared),
            _ => -half.y * rows as f64,
        };
        let column = |i: usize| middle + half.x * (i as f64 - steps as f64 / 2.0);
        let grid = itertools::iproduct!(0..=steps, 0..=2 * rows);
        let grid = grid.map(|(i, j)| xy(column(i), top + half.y * j as f64));
        let gap = 2.0 * radius + 6.0;
        let is_clear = |at: &Xy| self.spines.iter().all(|spine| at.distance(spine) > gap);
        self.slots = grid.filter(is_clear).collect();
    }
}
