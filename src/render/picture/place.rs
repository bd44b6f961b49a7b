//! Positions for the interior vertices and the hubs: a search on a grid for few crossings and short edges.

use super::frame::{Frame, Plan};
use super::graph::{Graph, Link};
use crate::render::scene::geometry::{Xy, crosses, xy};

const OVERLAP: f64 = 1000.0;
const THROUGH_NODE: f64 = 6.0;
const NEAR_NODE: f64 = 1.2;
const CROSSING: f64 = 3.0;
/// The next three are paid for each squared column of length, of drift from home, and of height.
const LENGTH: f64 = 0.45;
const DRIFT: f64 = 0.7;
const HEIGHT: f64 = 0.06;

/// About how many pairs of links one picture may compare, so that a huge shape is still quick.
const EFFORT: usize = 20_000_000;

struct Search<'a> {
    graph: &'a Graph,
    frame: &'a Frame,
    radius: f64,
    at: Vec<Xy>,
    free: Vec<usize>,
    /// The state of a fixed pseudo-random sequence: the same shape always gives the same picture.
    seed: u64,
}

/// The position of every node. Two separate columns close in on what lies between them.
pub(crate) fn place(graph: &Graph, frame: &mut Frame, radius: f64) -> Vec<Xy> {
    let free: Vec<_> = (0..graph.nodes)
        .filter(|&v| frame.fixed[v].is_none())
        .collect();
    let at = frame
        .fixed
        .iter()
        .map(|at| at.unwrap_or(xy(-1e4, -1e4)))
        .collect();
    let mut search = Search {
        graph,
        frame,
        radius,
        at,
        free,
        seed: 1,
    };
    search.scatter();
    let links = graph.links.len() + graph.nodes + 1;
    let moves = EFFORT / (links * (2 + 2 * links / (graph.nodes + 1)));
    let count = search.free.len();
    search.anneal(moves.min(130 * count * count.saturating_sub(1)));
    for _ in 0..(moves / (count * frame.slots.len()).max(1)).min(4) {
        if !search.settle() {
            break;
        }
    }
    if frame.plan != Plan::Roof {
        for step in [-0.5, 0.5] {
            while search.slide(&search.free.clone(), xy(0.0, step * frame.pitch.y)) {}
        }
    }
    let shifts = [0, 1].map(|side| search.close_in(side));
    let at = search.at;
    for (spine, shift) in frame.spines.iter_mut().zip(shifts) {
        spine.iter_mut().for_each(|point| point.x += shift);
    }
    at
}

impl Search<'_> {
    fn random(&mut self, below: usize) -> usize {
        self.seed = self
            .seed
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        (self.seed >> 33) as usize % below
    }

    /// Puts each node on the best slot that its crowding and its home allow, ignoring links.
    fn scatter(&mut self) {
        for node in self.free.clone() {
            self.move_to_best(node, |search, node, _| search.position_cost(node));
        }
    }

    /// Accepts ever smaller setbacks, to get out of tangles that no single move mends.
    fn anneal(&mut self, moves: usize) {
        // Most moves are undone, so what a node costs where it stands is seldom out of date.
        let mut costs = vec![None; self.graph.nodes];
        for step in 0..moves {
            let left = 1.0 - step as f64 / moves as f64;
            let tolerance = 4.0 * left * left;
            let [node, other] = [(); 2].map(|()| {
                let index = self.random(self.free.len());
                self.free[index]
            });
            let (from, other_from) = (self.at[node], self.at[other]);
            let is_swap = step % 4 == 0;
            let to = match step % 4 {
                0 => other_from,
                turn => self.slot_near(if turn == 1 { other_from } else { from }),
            };
            if to == from || !is_swap && self.free.iter().any(|&v| self.at[v] == to) {
                continue;
            }
            let before = *costs[node].get_or_insert_with(|| self.cost(node, f64::INFINITY));
            self.at[node] = to;
            let change = if is_swap {
                let first = self.cost(node, f64::INFINITY) - before;
                first + self.shift(other, from, tolerance - first)
            } else {
                self.cost(node, before + tolerance) - before
            };
            if change > tolerance {
                (self.at[node], self.at[other]) = (from, other_from);
            } else {
                costs.fill(None);
            }
        }
    }

    /// The nearest of a few random slots.
    fn slot_near(&mut self, at: Xy) -> Xy {
        let slots = &self.frame.slots;
        let drawn = (0..1 + slots.len().min(400) / 10).map(|_| slots[self.random(slots.len())]);
        let nearest = drawn.min_by(|a, b| (*a - at).square().total_cmp(&(*b - at).square()));
        nearest.unwrap_or(at)
    }

    /// Moves a node, and returns the change in cost, or else some change that is past `limit`.
    fn shift(&mut self, node: usize, to: Xy, limit: f64) -> f64 {
        if self.at[node] == to {
            return 0.0;
        }
        let before = self.cost(node, f64::INFINITY);
        self.at[node] = to;
        self.cost(node, before + limit) - before
    }

    /// Moves some nodes together if that lowers the cost, and says whether it did.
    fn slide(&mut self, nodes: &[usize], by: Xy) -> bool {
        let before = self.at.clone();
        let change: f64 = nodes
            .iter()
            .map(|&node| self.shift(node, before[node] + by, f64::INFINITY))
            .sum();
        let is_better = change < -1e-6;
        if !is_better {
            self.at = before;
        }
        is_better
    }

    /// Moves the column of U or V over room that the interior did not use, and returns how far.
    fn close_in(&mut self, side: usize) -> f64 {
        let (frame, inward) = (self.frame, [1.0, -1.0][side]);
        let gap =
            |&node: &usize| inward * (self.at[node].x - frame.spines[side][0].x) - self.size(node);
        let Some(gap) = self
            .free
            .iter()
            .map(gap)
            .reduce(f64::min)
            .filter(|_| frame.plan == Plan::Apart)
        else {
            return 0.0;
        };
        let column = &frame.members[side];
        let least = if column.is_empty() {
            15.0
        } else {
            self.radius + 19.0
        };
        let tries = [1.0, 0.5].map(|share| share * (gap - least));
        let mut tries = tries
            .into_iter()
            .filter(|&spare| spare > 1.0)
            .map(|spare| inward * spare);
        tries
            .find(|&shift| column.is_empty() || self.slide(column, xy(shift, 0.0)))
            .unwrap_or(0.0)
    }

    /// Gives each node its best slot in turn, and says whether any moved.
    fn settle(&mut self) -> bool {
        let before = self.at.clone();
        for node in self.free.clone() {
            self.move_to_best(node, Self::cost);
        }
        before != self.at
    }

    fn move_to_best(&mut self, node: usize, cost: impl Fn(&Self, usize, f64) -> f64) {
        let mut best = (cost(self, node, f64::INFINITY), self.at[node]);
        for &slot in &self.frame.slots {
            self.at[node] = slot;
            let cost = cost(self, node, best.0);
            if cost < best.0 - 1e-9 {
                best = (cost, slot);
            }
        }
        self.at[node] = best.1;
    }

    fn size(&self, node: usize) -> f64 {
        if self.graph.is_hub(node) {
            4.0
        } else {
            self.radius
        }
    }

    fn in_columns(&self, square: f64) -> f64 {
        square / (self.frame.pitch.x * self.frame.pitch.x)
    }

    fn position_cost(&self, node: usize) -> f64 {
        let at = self.at[node];
        let overlaps = |&other: &usize| {
            let least = self.size(node) + self.size(other) + 10.0;
            other != node && (self.at[other] - at).square() < least * least
        };
        let middle = (self.frame.spines[0][0].x + self.frame.spines[1][0].x) / 2.0;
        let (home, pull) = self.frame.homes[node].map_or((middle, HEIGHT), |home| (home, DRIFT));
        OVERLAP * (0..self.graph.nodes).filter(overlaps).count() as f64
            + self.in_columns(pull * (at.x - home) * (at.x - home) + HEIGHT * at.y * at.y)
    }

    /// All the terms of the picture's cost that depend on where `node` is. It may stop past `limit`.
    fn cost(&self, node: usize, limit: f64) -> f64 {
        let (links, own) = (&self.graph.links, &self.graph.incident[node]);
        let segment = |link: &Link| link.ends.map(|end| self.at[end]);
        let lengths = own
            .iter()
            .map(|&i| segment(&links[i]))
            .map(|[a, b]| (a - b).square());
        let mut cost = self.position_cost(node) + LENGTH * self.in_columns(lengths.sum());
        if cost > limit {
            return cost;
        }
        for link in links.iter().filter(|link| !link.ends.contains(&node)) {
            cost += self.grazing(node, link.ends);
        }
        for link in own.iter().map(|&i| &links[i]) {
            if cost > limit {
                break;
            }
            for other in 0..self.graph.nodes {
                cost += self.grazing(other, link.ends);
            }
            let line = segment(link);
            for other in links {
                cost += CROSSING * f64::from(crosses(line, segment(other)));
            }
        }
        cost
    }

    /// The cost of a straight link passing close to a node. Nodes never overlap, so only one that
    /// lies between the ends can be close, and that leaves out the ends themselves.
    #[inline(always)]
    fn grazing(&self, node: usize, [a, b]: [usize; 2]) -> f64 {
        let (way, aside) = (self.at[b] - self.at[a], self.at[node] - self.at[a]);
        let (along, across, square) = (way.dot(aside), way.cross(aside), way.square());
        let is_between = (along > 0.0) & (along < square);
        let within = |gap: f64| {
            let reach = self.size(node) + gap;
            f64::from(is_between & (across * across < reach * reach * square))
        };
        THROUGH_NODE * within(3.5) + NEAR_NODE * within(7.0)
    }
}
