//! Positions for the interior vertices and the hubs: a search on a grid for few crossings and short edges.

use super::frame::{Frame, Plan};
use super::graph::Graph;
use crate::render::scene::geometry::{Xy, crosses, xy};
use smallvec::SmallVec;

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

/// The nodes of U and V with the links among them, or else all the other nodes and links.
#[derive(Default)]
struct Layer {
    nodes: Vec<usize>,
    links: Vec<[usize; 2]>,
}

struct Search<'a> {
    graph: &'a Graph,
    frame: &'a Frame,
    radius: f64,
    at: Vec<Xy>,
    fixed: Layer,
    free: Layer,
    /// For each node, its fixed neighbours and its free ones.
    neighbours: Vec<[SmallVec<[usize; 4]>; 2]>,
    /// For each free node, its slot, and what it costs [alone](Self::alone) on each slot.
    slots: Vec<usize>,
    prices: Vec<Vec<f64>>,
    /// The state of a fixed pseudo-random sequence: the same shape always gives the same picture.
    seed: u64,
}

/// The position of every node. Two separate columns close in on what lies between them.
pub(crate) fn place(graph: &Graph, frame: &mut Frame, radius: f64) -> Vec<Xy> {
    let mut search = Search::new(graph, frame, radius);
    let links = graph.links.len() + graph.nodes + 1;
    let moves = EFFORT / (links * (2 + 2 * links / (graph.nodes + 1)));
    let count = search.free.nodes.len();
    let rounds = (moves / (count * frame.slots.len()).max(1)).min(4);
    search.settle(rounds);
    // A few nodes have few ways to be tangled.
    search.anneal(moves.min((4 * count * count).clamp(50, 130) * count * count.saturating_sub(1)));
    search.settle(rounds);
    if frame.plan != Plan::Roof {
        for step in [-0.5, 0.5] {
            while search.slide(&search.free.nodes.clone(), xy(0.0, step * frame.pitch.y)) {}
        }
    }
    let shifts = [0, 1].map(|side| search.close_in(side));
    let at = search.at;
    for (spine, shift) in frame.spines.iter_mut().zip(shifts) {
        spine.iter_mut().for_each(|point| point.x += shift);
    }
    at
}

impl<'a> Search<'a> {
    /// Puts each free node on the best slot that the fixed ones and its crowding allow.
    fn new(graph: &'a Graph, frame: &'a Frame, radius: f64) -> Self {
        let is_free = |node: usize| usize::from(frame.fixed[node].is_none());
        let mut layers = <[Layer; 2]>::default();
        let mut neighbours = vec![<[SmallVec<_>; 2]>::default(); graph.nodes];
        (0..graph.nodes).for_each(|node| layers[is_free(node)].nodes.push(node));
        for link in &graph.links {
            let [a, b] = link.ends;
            layers[is_free(a) | is_free(b)].links.push(link.ends);
            neighbours[a][is_free(b)].push(b);
            neighbours[b][is_free(a)].push(a);
        }
        let [fixed, free] = layers;
        let mut search = Self {
            graph,
            frame,
            radius,
            at: (frame.fixed.iter().map(|at| at.unwrap_or(xy(-1e4, -1e4)))).collect(),
            fixed,
            free,
            neighbours,
            slots: vec![0; graph.nodes],
            prices: vec![Vec::new(); graph.nodes],
            seed: 1,
        };
        for node in search.free.nodes.clone() {
            let price = |&slot: &Xy| {
                search.at[node] = slot;
                search.alone(node)
            };
            search.prices[node] = frame.slots.iter().map(price).collect();
            search.put(node, 0);
            search.move_to_best(node, |search, _| search.crowding(node, &search.free));
        }
        search
    }

    fn random(&mut self, below: usize) -> usize {
        self.seed = (self.seed.wrapping_mul(6364136223846793005)).wrapping_add(1442695040888963407);
        (((self.seed >> 32) * below as u64) >> 32) as usize
    }

    fn put(&mut self, node: usize, slot: usize) {
        (self.slots[node], self.at[node]) = (slot, self.frame.slots[slot]);
    }

    /// The [cost](Self::cost) of a node that stands on a slot. It may stop past `limit`.
    fn slot_cost(&self, node: usize, limit: f64) -> f64 {
        let price = self.prices[node][self.slots[node]];
        price + self.in_company(node, limit - price)
    }

    /// Accepts ever smaller setbacks, to get out of tangles that no single move mends. It ends
    /// with the best places that it met.
    fn anneal(&mut self, moves: usize) {
        // Most moves are undone, so what a node costs where it stands is seldom out of date.
        let mut costs = vec![None; self.graph.nodes];
        let (mut best, mut above_best) = (self.slots.clone(), 0.0);
        for step in 0..moves {
            let left = 1.0 - step as f64 / moves as f64;
            let tolerance = 4.0 * left * left;
            let [node, other] = [(); 2].map(|()| {
                let index = self.random(self.free.nodes.len());
                self.free.nodes[index]
            });
            let (from, other_from) = (self.slots[node], self.slots[other]);
            let is_swap = step % 4 == 0;
            let to = match step % 4 {
                0 => other_from,
                turn => self.slot_near(self.at[if turn == 1 { other } else { node }]),
            };
            if to == from || !is_swap && self.free.nodes.iter().any(|&v| self.slots[v] == to) {
                continue;
            }
            let before = *costs[node].get_or_insert_with(|| self.slot_cost(node, f64::INFINITY));
            self.put(node, to);
            let change = if is_swap {
                let both = self.slot_cost(node, f64::INFINITY)
                    - before
                    - self.slot_cost(other, f64::INFINITY);
                self.put(other, from);
                both + self.slot_cost(other, tolerance - both)
            } else {
                self.slot_cost(node, before + tolerance) - before
            };
            if change > tolerance {
                self.put(other, other_from);
                self.put(node, from);
            } else {
                costs.fill(None);
                above_best += change;
                if above_best < -1e-9 {
                    best.clone_from(&self.slots);
                    above_best = 0.0;
                }
            }
        }
        for node in self.free.nodes.clone() {
            self.put(node, best[node]);
        }
    }

    /// The nearest of a few random slots.
    fn slot_near(&mut self, at: Xy) -> usize {
        let slots = &self.frame.slots;
        let drawn = (0..1 + slots.len().min(400) / 10).map(|_| self.random(slots.len()));
        // The bits of a number that is not negative are in its order.
        drawn
            .min_by_key(|slot| (slots[*slot] - at).square().to_bits())
            .unwrap_or(0)
    }

    /// Moves some nodes together if that lowers the cost, and says whether it did.
    fn slide(&mut self, nodes: &[usize], by: Xy) -> bool {
        let before = self.at.clone();
        let mut change = 0.0;
        for &node in nodes {
            change -= self.cost(node);
            self.at[node] = before[node] + by;
            change += self.cost(node);
        }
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
        if frame.plan != Plan::Apart || self.free.nodes.is_empty() {
            return 0.0;
        }
        let gaps = self.free.nodes.iter().map(gap);
        let (gap, column) = (gaps.fold(f64::INFINITY, f64::min), &frame.members[side]);
        let least = match column[..] {
            [] => 15.0,
            _ => self.radius + 19.0,
        };
        [gap - least, 0.5 * (gap - least)]
            .into_iter()
            .filter(|&spare| spare > 1.0)
            .map(|spare| inward * spare)
            .find(|&shift| column.is_empty() || self.slide(column, xy(shift, 0.0)))
            .unwrap_or(0.0)
    }

    /// Gives each node its best slot in turn, until none moves or the rounds are over.
    fn settle(&mut self, rounds: usize) {
        let (count, mut still) = (self.free.nodes.len(), 0);
        for turn in 0..rounds * count {
            let node = self.free.nodes[turn % count];
            let before = self.slots[node];
            self.move_to_best(node, |search, limit| search.in_company(node, limit));
            let has_moved = self.slots[node] != before;
            still = if has_moved { 1 } else { still + 1 };
            if still == count {
                break;
            }
        }
    }

    /// `more` is what counts beside the price of a slot. It may stop past its limit.
    fn move_to_best(&mut self, node: usize, more: impl Fn(&Self, f64) -> f64) {
        let mut best = (f64::INFINITY, self.slots[node]);
        for slot in std::iter::once(best.1).chain(0..self.frame.slots.len()) {
            let price = self.prices[node][slot];
            if price < best.0 {
                self.put(node, slot);
                let cost = price + more(self, best.0 - price);
                if cost < best.0 - 1e-9 {
                    best = (cost, slot);
                }
            }
        }
        self.put(node, best.1);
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

    /// All the terms of the picture's cost that depend on where `node` is.
    fn cost(&self, node: usize) -> f64 {
        self.alone(node) + self.in_company(node, f64::INFINITY)
    }

    /// The terms that no other free node has a part in.
    fn alone(&self, node: usize) -> f64 {
        let (at, anchors) = (self.at[node], &self.neighbours[node][0]);
        let middle = (self.frame.spines[0][0].x + self.frame.spines[1][0].x) / 2.0;
        let (home, pull) = self.frame.homes[node].map_or((middle, HEIGHT), |home| (home, DRIFT));
        self.in_columns(pull * (at.x - home) * (at.x - home) + HEIGHT * at.y * at.y)
            + self.lengths(node, anchors)
            + self.crowding(node, &self.fixed)
            + self.struck(node, &self.fixed)
            + self.passing(node, anchors, &self.fixed)
    }

    /// The other terms. It may stop past `limit`.
    fn in_company(&self, node: usize, limit: f64) -> f64 {
        let [anchors, mates] = &self.neighbours[node];
        let mut cost = self.lengths(node, mates) + self.crowding(node, &self.free);
        for (ends, layer) in [
            (anchors, &self.free),
            (mates, &self.free),
            (mates, &self.fixed),
        ] {
            if cost > limit {
                return cost;
            }
            cost += self.passing(node, ends, layer);
        }
        cost + self.struck(node, &self.free)
    }

    fn lengths(&self, node: usize, ends: &[usize]) -> f64 {
        let squares = ends
            .iter()
            .map(|&end| (self.at[end] - self.at[node]).square());
        LENGTH * self.in_columns(squares.sum())
    }

    fn crowding(&self, node: usize, layer: &Layer) -> f64 {
        let overlaps = |&&other: &&usize| {
            let least = self.size(node) + self.size(other) + 10.0;
            (other != node) & ((self.at[other] - self.at[node]).square() < least * least)
        };
        OVERLAP * layer.nodes.iter().filter(overlaps).count() as f64
    }

    /// The cost of a layer's links passing close to a node.
    fn struck(&self, node: usize, Layer { links, .. }: &Layer) -> f64 {
        links.iter().map(|&link| self.grazing(node, link)).sum()
    }

    /// The cost of the links from a node to some `ends` passing through a layer.
    fn passing(&self, node: usize, ends: &[usize], layer: &Layer) -> f64 {
        let mut cost = 0.0;
        for &end in ends {
            let line = [self.at[node], self.at[end]];
            let is_crossed = |link: &&[usize; 2]| crosses(line, link.map(|own| self.at[own]));
            cost += CROSSING * layer.links.iter().filter(is_crossed).count() as f64;
            let grazing = |&other: &usize| self.grazing(other, [node, end]);
            cost += layer.nodes.iter().map(grazing).sum::<f64>();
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
