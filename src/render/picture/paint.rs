//! Turns a sketch into a scene: outlines at the back, then edges, then vertices.

use super::frame::{Frame, Plan};
use super::graph::{Graph, Link, Role};
use super::place::place;
use super::route::Routes;
use super::sketch::{Sketch, SketchEdge, SketchVertex};
use crate::render::scene::geometry::{Curve, Xy, polygon, tube, xy};
use crate::render::scene::{Anchor, Bounds, Ink, Label, Scene, Style};
use crate::render::{Math, tex};

pub const RADIUS: f64 = 7.5;
pub const SIDE_INKS: [Ink; 2] = [Ink::BLUE, Ink::RED];

/// The corners of the node of each type after the first, which is a circle, in radii.
const OUTLINES: [&[(f64, f64)]; 7] = [
    &[(-0.88, -0.88), (0.88, -0.88), (0.88, 0.88), (-0.88, 0.88)],
    &[(0.0, -1.22), (1.22, 0.0), (0.0, 1.22), (-1.22, 0.0)],
    &[
        (-0.56, -0.96),
        (0.56, -0.96),
        (1.12, 0.0),
        (0.56, 0.96),
        (-0.56, 0.96),
        (-1.12, 0.0),
    ],
    &[
        (0.0, -1.15),
        (1.1, -0.3),
        (0.7, 0.92),
        (-0.7, 0.92),
        (-1.1, -0.3),
    ],
    &[(-0.62, -0.85), (0.62, -0.85), (1.05, 0.8), (-1.05, 0.8)],
    &[
        (0.0, 1.18),
        (0.9, 0.5),
        (0.9, -0.88),
        (-0.9, -0.88),
        (-0.9, 0.5),
    ],
    &[(-0.6, -0.82), (1.08, -0.82), (0.6, 0.82), (-1.08, 0.82)],
];

const DASHES: [&[f64]; 6] = [
    &[],
    &[3.5, 2.0],
    &[0.9, 1.4],
    &[4.5, 1.5, 0.9, 1.5],
    &[7.0, 2.0],
    &[4.5, 1.5, 0.9, 1.5, 0.9, 1.5],
];

/// How many types, and how many kinds, have a style of their own. Later ones are named instead.
pub const TYPE_STYLES: usize = OUTLINES.len() + 1;
pub const KIND_STYLES: usize = DASHES.len();

pub fn node(scene: &mut Scene, at: Xy, radius: f64, type_index: usize, fill: Ink) {
    let style = Style::line(Ink::BLACK, 0.6).filled(fill, 1.0);
    match (type_index % TYPE_STYLES).checked_sub(1) {
        None => scene.circle(at, radius, style),
        Some(index) => {
            let corners: Vec<_> = OUTLINES[index]
                .iter()
                .map(|&(x, y)| at + xy(x, y) * radius)
                .collect();
            scene.path(polygon(&corners), style);
        }
    }
}

pub fn edge_style(kind: usize, ink: Ink) -> Style {
    Style::line(ink, 0.7).dashed(DASHES[kind % KIND_STYLES])
}

impl Sketch {
    pub fn scene(&self) -> Scene {
        let width = |v: &SketchVertex| Label::new(Xy::default(), v.label.clone(), 8).width();
        let radius = self
            .vertices
            .iter()
            .map(|v| width(v) / 2.0 + 2.2)
            .fold(RADIUS, f64::max);
        let graph = Graph::new(self.vertices.len(), self.edges.iter().map(|e| &e.ends[..]));
        let is_labelled = self.edges.iter().any(|edge| edge.label.is_some());
        let mut frame = Frame::new(&graph, &self.sides, radius, is_labelled);
        let placed = place(&graph, &mut frame, radius);
        let (mut scene, mut middle) = (Scene::default(), 0.0);
        // A crowded picture is spread out until its edges and labels have room.
        let spreads: &[f64] = if graph.links.len() < 200 {
            &[1.0, 1.25, 1.6, 2.1]
        } else {
            &[2.1]
        };
        for &spread in spreads {
            let at: Vec<_> = placed.iter().map(|&at| at * spread).collect();
            middle = Bounds::around(at.iter().copied()).centre().y;
            let mut routes = Routes::new(&graph, &at, radius);
            scene = Scene::default();
            let outlines = outlines(&mut scene, &frame, spread, radius);
            self.paint_edges(&mut scene, &graph, &mut routes, radius);
            for (vertex, &at) in self.vertices.iter().zip(&at) {
                node(&mut scene, at, radius, vertex.type_index, vertex.fill);
                scene.label(Label::new(at, vertex.label.clone(), 8));
            }
            self.name_sides(&mut scene, &frame, outlines, spread, radius);
            if !routes.cramped {
                break;
            }
        }
        let mut level = Scene::default();
        level.place(scene, xy(0.0, -middle));
        level
    }

    fn paint_edges(&self, scene: &mut Scene, graph: &Graph, routes: &mut Routes, radius: f64) {
        for (link, &curve) in graph.links.iter().zip(&routes.curves) {
            let edge = &self.edges[link.edge];
            scene.path(vec![curve], edge_style(edge.kind, edge.ink));
            match link.role {
                Role::Pair if edge.ordered => arrowhead(scene, &curve, radius, edge.ink),
                Role::Leg(0) => {
                    scene.circle(curve.0[3], 2.3, Style::default().filled(edge.ink, 1.0))
                }
                _ => {}
            }
        }
        for (i, link) in graph.links.iter().enumerate() {
            label_link(scene, routes, i, link, &self.edges[link.edge]);
        }
    }

    /// Writes U and V above their outlines, with their tuples if the picture does not show the order.
    fn name_sides(
        &self,
        scene: &mut Scene,
        frame: &Frame,
        outlines: [Bounds; 2],
        spread: f64,
        radius: f64,
    ) {
        let spelled = self.powers_differ || frame.reading != self.sides;
        let [mut u, mut v] = [(0, tex!("U")), (1, tex!("V"))].map(|(side, name)| {
            let math = if spelled {
                tex!("# = #", name, self.tuples[side].clone())
            } else {
                name
            };
            let at = xy(outlines[side].centre().x, outlines[side].min.y - 6.5);
            Label::new(at, math, if spelled { 7 } else { 8 }).inked(SIDE_INKS[side])
        });
        if frame.plan == Plan::Roof {
            let slopes = [0, 1].map(|side| frame.above_slope(side, spread, radius + 11.0));
            (u.at, v.at) = slopes.into();
            (u.anchor, v.anchor) = (Anchor::End, Anchor::Start);
        } else if frame.plan != Plan::Apart || v.at.x - u.at.x < (u.width() + v.width()) / 2.0 + 4.0
        {
            let middle = xy((u.at.x + v.at.x) / 2.0, u.at.y.min(v.at.y));
            (u.at, v.at) = (middle - xy(4.0, 0.0), middle + xy(4.0, 0.0));
            (u.anchor, v.anchor) = (Anchor::End, Anchor::Start);
        }
        scene.label(u);
        scene.label(v);
    }
}

fn outlines(scene: &mut Scene, frame: &Frame, spread: f64, radius: f64) -> [Bounds; 2] {
    // Where the two outlines run together, one is wider so that both show.
    let wider = match frame.plan {
        Plan::Nested { inner } => Some(1 - inner),
        Plan::Roof if frame.spines[0].last() != frame.spines[1].last() => Some(1),
        _ => None,
    };
    [0, 1].map(|side| {
        let spine: Vec<_> = frame.spines[side].iter().map(|&at| at * spread).collect();
        // An empty side is tall and thin, so that it is not taken for a vertex.
        let curves = match frame.reading[side].is_empty() {
            true => tube(&[spine[0] - xy(0.0, 6.5), spine[0] + xy(0.0, 6.5)], 5.0),
            false => tube(&spine, radius + if wider == Some(side) { 6.3 } else { 4.0 }),
        };
        let bounds = Bounds::around(curves.iter().flat_map(Curve::points));
        let ink = SIDE_INKS[side];
        scene.path(curves, Style::line(ink, 0.5).filled(ink, 0.06));
        if frame.reading[side].is_empty() {
            scene.label(Label::new(spine[0] + xy(0.0, 0.5), tex!(r"\emptyset"), 7).inked(ink));
        }
        bounds
    })
}

fn label_link(
    scene: &mut Scene,
    routes: &mut Routes,
    index: usize,
    link: &Link,
    edge: &SketchEdge,
) {
    let mut write = |math: Math, size, ink, place: &mut dyn FnMut(f64) -> Xy| {
        let mut label = Label::new(Xy::default(), math, size).inked(ink);
        label.at = place((label.width() / 2.0 + 0.8).max(2.9));
        scene.label(label);
    };
    if let (Role::Leg(position), true) = (link.role, edge.ordered) {
        let stops = [0.62, 0.52, 0.72, 0.42, 0.82, 0.32];
        write((position + 1).into(), 5, Ink::GREY, &mut |r| {
            routes.beside(index, &stops, r - 0.6)
        });
    }
    let Some(label) = edge.label.clone() else {
        return;
    };
    match link.role {
        Role::Leg(0) => write(label, 7, edge.ink, &mut |r| routes.around(link.ends[1], r)),
        Role::Leg(_) => {}
        _ => {
            let stops = [0.5, 0.42, 0.58, 0.34, 0.66, 0.27, 0.73];
            write(label, 7, edge.ink, &mut |r| routes.beside(index, &stops, r));
        }
    }
}

/// Points at the curve's last end, from just outside the node there.
fn arrowhead(scene: &mut Scene, curve: &Curve, radius: f64, ink: Ink) {
    let back = |distance: f64| {
        let mut points = (0..=200).rev().map(|i| curve.at(f64::from(i) / 200.0));
        points
            .find(|&at| (at - curve.0[3]).length() >= distance)
            .unwrap_or(curve.0[0])
    };
    let (tip, base) = (back(radius + 0.6), back(radius + 5.6));
    let wing = (tip - base).normal() * 2.1;
    let corners = [tip, base + wing, base.towards(tip, 0.2), base - wing];
    scene.path(polygon(&corners), Style::default().filled(ink, 1.0));
}
