//! The curve of each link, and a free place for each small label.

use super::graph::{Graph, Link, Role};
use crate::render::scene::geometry::{Curve, Xy, crosses};
use itertools::Itertools;

/// The least gap between a line and a node or label that it passes.
const GAP: f64 = 3.0;

/// Crossings are counted only while a picture has few enough links for them to matter.
const FEW_LINKS: usize = 80;

/// What has been drawn so far, which the next link or label must keep clear of.
pub(crate) struct Routes<'a> {
    graph: &'a Graph,
    at: &'a [Xy],
    radius: f64,
    pub curves: Vec<Curve>,
    lines: Vec<Vec<Xy>>,
    /// The centres and radii of the labels and arrowheads.
    labels: Vec<(Xy, f64)>,
    /// Whether something had to touch something else.
    pub cramped: bool,
}

impl<'a> Routes<'a> {
    pub(crate) fn new(graph: &'a Graph, at: &'a [Xy], radius: f64) -> Self {
        let straight = |link: &Link| Curve::line(at[link.ends[0]], at[link.ends[1]]);
        let curves = graph.links.iter().map(straight).collect_vec();
        let lines = curves.iter().map(|c| c.points().collect()).collect();
        let mut routes = Self {
            graph,
            at,
            radius,
            curves,
            lines,
            labels: Vec::new(),
            cramped: false,
        };
        let pair = |&i: &usize| {
            let [a, b] = graph.links[i].ends;
            (a.min(b), a.max(b))
        };
        let by_length = |i: &usize| ((at[pair(i).0] - at[pair(i).1]).square() as u64, pair(i));
        // Short links go first, so that longer ones arch over them.
        let order = (0..graph.links.len())
            .sorted_by_key(by_length)
            .collect_vec();
        for bundle in order.chunk_by(|a, b| pair(a) == pair(b)) {
            routes.route(bundle);
        }
        routes
    }

    fn size(&self, node: usize) -> f64 {
        if self.graph.is_hub(node) {
            2.5
        } else {
            self.radius
        }
    }

    /// Bends the links between one pair of nodes just enough to clear every other node.
    fn route(&mut self, bundle: &[usize]) {
        let chord = self.curves[bundle[0]].0;
        let step = (chord[3] - chord[0]).length().max(50.0) / 22.0;
        let mut best = (f64::INFINITY, false, Vec::new());
        for steps in (0..=14).flat_map(|i| [i, -i]).skip(1) {
            let bend = step * f64::from(steps);
            let effort = bend.abs() / 12.0;
            if effort >= best.0 {
                break;
            }
            let curves = self.fan(bundle, bend);
            let touching = curves.iter().map(|c| self.touching(c, bundle[0], GAP));
            let (touching, first) = (touching.sum::<f64>(), &curves[0]);
            // A curve that has to bend should swing clear of an outline too.
            let [hugging, tangle] = match steps {
                0 => [0.0; 2],
                _ => [
                    self.touching(first, bundle[0], 8.0),
                    self.tangle(first, bundle),
                ],
            };
            let cost = effort + tangle + 0.25 * hugging + 20.0 * touching;
            if cost < best.0 {
                best = (cost, touching > 0.5, curves);
            }
        }
        self.cramped |= best.1;
        for (&link, curve) in bundle.iter().zip(best.2) {
            (self.curves[link], self.lines[link]) = (curve, curve.points().collect());
        }
    }

    /// Parallel links, spread about a common bend.
    fn fan(&self, bundle: &[usize], bend: f64) -> Vec<Curve> {
        let first = self.graph.links[bundle[0]].ends[0];
        let curve = |(i, &link): (usize, &usize)| {
            let Link { ends, role, .. } = self.graph.links[link];
            let [a, b] = ends.map(|end| self.at[end]);
            let bend = bend + 8.0 * (i as f64 - (bundle.len() - 1) as f64 / 2.0);
            match role {
                Role::Loop => self.teardrop(a, b),
                _ => Curve::bent(a, b, if ends[0] == first { bend } else { -bend }),
            }
        };
        bundle.iter().enumerate().map(curve).collect()
    }

    fn teardrop(&self, at: Xy, hub: Xy) -> Curve {
        let tip = at + (hub - at).unit() * ((self.radius + 15.0) * 4.0 / 3.0);
        let spread = (hub - at).normal() * (self.radius + 15.0);
        Curve([at, tip + spread, tip - spread, at])
    }

    /// How far the curve reaches into the room of nodes other than its ends.
    fn touching(&self, curve: &Curve, link: usize, gap: f64) -> f64 {
        let (ends, line) = (self.graph.links[link].ends, curve.points().collect_vec());
        let others = (0..self.graph.nodes).filter(|node| !ends.contains(node));
        let depth = |node: usize| self.size(node) + gap - self.at[node].distance(&line);
        others.map(|node| depth(node).max(0.0)).sum()
    }

    /// The cost of crossing other links, and of running along them.
    fn tangle(&self, curve: &Curve, bundle: &[usize]) -> f64 {
        if self.lines.len() > FEW_LINKS {
            return 0.0;
        }
        let own = curve.points().collect_vec();
        let segments = |line: &[Xy]| line.windows(2).map(|w| [w[0], w[1]]).collect_vec();
        let cost = |line: &Vec<Xy>| {
            let pairs = itertools::iproduct!(segments(&own), segments(line));
            let crossings = pairs.filter(|&(a, b)| crosses(a, b)).count();
            let is_near = |t: &f64| curve.at(*t).distance(line) < 4.0;
            let along = [0.3, 0.5, 0.7].into_iter().filter(is_near).count();
            crossings as f64 + if along > 1 { 3.0 } else { 0.0 }
        };
        let others = (0..self.lines.len()).filter(|link| !bundle.contains(link));
        others.map(|link| cost(&self.lines[link])).sum()
    }

    pub(crate) fn keep_clear(&mut self, centre: Xy, radius: f64) {
        self.labels.push((centre, radius));
    }

    /// A place on a link for a label of this radius: the first of `stops` that has room.
    pub(crate) fn along(&mut self, link: usize, stops: &[f64], radius: f64) -> Xy {
        let curve = self.curves[link];
        self.claim(stops.iter().map(|&t| curve.at(t)), radius, &[link], None)
    }

    /// The place of a hub, for a label of this radius that stands in for its dot.
    pub(crate) fn at_hub(&mut self, hub: usize, radius: f64) -> Xy {
        let legs = &self.graph.incident[hub];
        self.claim([self.at[hub]].into_iter(), radius, legs, Some(hub))
    }

    fn claim(
        &mut self,
        places: impl Iterator<Item = Xy>,
        radius: f64,
        own: &[usize],
        hub: Option<usize>,
    ) -> Xy {
        let mut best = (f64::NEG_INFINITY, Xy::default());
        for place in places {
            let room = self.room(place, own, hub) - radius;
            if room > best.0 + 0.05 {
                best = (room, place);
            }
            if room >= 1.5 {
                break;
            }
        }
        self.cramped |= best.0 < 0.3;
        self.keep_clear(best.1, radius);
        best.1
    }

    /// The distance to the nearest other node, label or link. Some of a line must show beside a node.
    fn room(&self, place: Xy, own: &[usize], hub: Option<usize>) -> f64 {
        let nodes = (0..self.graph.nodes).filter(|&node| Some(node) != hub);
        let nodes = nodes.map(|node| (self.at[node], self.size(node) + 2.0));
        let discs = nodes.chain(self.labels.iter().copied());
        let discs = discs.map(|(centre, radius)| (place - centre).length() - radius);
        let lines = self.lines.iter().enumerate();
        let lines = lines.filter(|(link, _)| !own.contains(link));
        let lines = lines.map(|(_, line)| place.distance(line));
        discs.chain(lines).fold(f64::INFINITY, f64::min)
    }
}
