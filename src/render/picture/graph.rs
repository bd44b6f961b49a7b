//! A shape as nodes and links. An edge that is not a plain pair gets a node of its own, its hub.

use itertools::Itertools;
use std::collections::VecDeque;

pub(crate) struct Graph {
    pub vertices: usize,
    /// The vertices, then the hubs.
    pub nodes: usize,
    pub links: Vec<Link>,
    /// For each node, the links that end there.
    pub incident: Vec<Vec<usize>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Link {
    /// A hub comes second.
    pub ends: [usize; 2],
    pub edge: usize,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Pair,
    /// The hub is the far end of the loop, and is not drawn.
    Loop,
    /// From the hyperedge's end at this position to its hub.
    Leg(usize),
}

impl Graph {
    pub(crate) fn new<'a>(vertices: usize, edges: impl Iterator<Item = &'a [usize]>) -> Self {
        let (mut nodes, mut links) = (vertices, Vec::new());
        for (edge, ends) in edges.enumerate() {
            let link = |ends, role| Link { ends, edge, role };
            match *ends {
                [a, b] if a != b => {
                    links.push(link([a, b], Role::Pair));
                    continue;
                }
                [a, _] => links.push(link([a, nodes], Role::Loop)),
                _ => links.extend(
                    ends.iter()
                        .enumerate()
                        .map(|(i, &v)| link([v, nodes], Role::Leg(i))),
                ),
            }
            nodes += 1;
        }
        let mut incident = vec![Vec::new(); nodes];
        for (i, link) in links.iter().enumerate() {
            link.ends.iter().for_each(|&end| incident[end].push(i));
        }
        Self {
            vertices,
            nodes,
            links,
            incident,
        }
    }

    pub(crate) fn is_hub(&self, node: usize) -> bool {
        node >= self.vertices
    }

    pub(crate) fn has_hubs(&self) -> bool {
        self.nodes > self.vertices
    }

    fn adjacent(&self, node: usize) -> impl Iterator<Item = usize> {
        let ends = self.incident[node].iter().flat_map(|&i| self.links[i].ends);
        ends.filter(move |&end| end != node)
    }

    /// The other vertices that share an edge with `vertex`.
    fn neighbours(&self, vertex: usize) -> impl Iterator<Item = usize> {
        let beyond = move |node| match self.is_hub(node) {
            true => self.adjacent(node).filter(|&v| v != vertex).collect(),
            false => vec![node],
        };
        self.adjacent(vertex).flat_map(beyond)
    }

    /// For each vertex outside `fixed`, the fewest edges on a path from `sources` through such vertices.
    pub(crate) fn distances(&self, sources: &[usize], fixed: &[usize]) -> Vec<Option<usize>> {
        let mut distances = vec![None; self.nodes];
        let mut queue: VecDeque<_> = sources.iter().map(|&v| (v, 0)).collect();
        while let Some((vertex, distance)) = queue.pop_front() {
            for next in self.neighbours(vertex) {
                if distances[next].is_none() && !fixed.contains(&next) {
                    distances[next] = Some(distance + 1);
                    queue.push_back((next, distance + 1));
                }
            }
        }
        distances
    }

    /// How many columns the nodes outside `fixed` need, however near they are to U and V.
    pub(crate) fn columns_for(&self, fixed: &[usize]) -> usize {
        let free = (0..self.vertices)
            .filter(|v| !fixed.contains(v))
            .collect_vec();
        let is_linked = |v: &&usize| self.neighbours(**v).any(|next| free.contains(&next));
        let linked = free.iter().filter(is_linked).count();
        let hubs = self.nodes - self.vertices;
        let square = (0..)
            .find(|side| side * side >= linked.max(hubs / 2))
            .unwrap_or(0);
        square.max(free.len().div_ceil(5))
    }
}
