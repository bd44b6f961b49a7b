//! Turns a sketch into a scene: outlines at the back, then edges, then vertices.

use super::frame::Frame;
use super::graph::{Graph, Link, Role};
use super::place::place;
use super::route::Routes;
use super::sides::Sides;
use super::sketch::{Sketch, SketchEdge, SketchVertex};
use crate::render::Math;
use crate::render::scene::geometry::{Curve, Xy, polygon, xy};
use crate::render::scene::{Bounds, Ink, Label, Scene, Style};
use itertools::Itertools;

const RADIUS: f64 = 7.5;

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
        let mut frame = Frame::new(&graph, &self.sides, radius, self.stretch(&graph));
        let placed = place(&graph, &mut frame, radius);
        let middle = Bounds::around(placed.iter().copied()).centre().y;
        let turn = if frame.upside_down { -1.0 } else { 1.0 };
        let mut scene = Scene::default();
        // A crowded picture is spread out until its edges and labels have room.
        let spreads: &[f64] = if graph.links.len() < 200 {
            &[1.0, 1.25, 1.6, 2.1]
        } else {
            &[2.1]
        };
        for &spread in spreads {
            let on_page = |points: &[Xy]| {
                points
                    .iter()
                    .map(|at| xy(at.x, turn * (at.y - middle)) * spread)
                    .collect_vec()
            };
            let at = on_page(&placed);
            let sides = Sides {
                frame: &frame,
                spines: [0, 1].map(|side| on_page(&frame.spines[side])),
                radius,
            };
            let mut routes = Routes::new(&graph, &at, radius);
            scene = sides.scene((self.powers_differ || !frame.shows_order).then_some(&self.tuples));
            self.paint_edges(&mut scene, &graph, &mut routes, radius);
            for (vertex, &at) in self.vertices.iter().zip(&at) {
                node(&mut scene, at, radius, vertex.type_index, vertex.fill);
                scene.label(Label::new(at, vertex.label.clone(), 8));
            }
            if !routes.cramped {
                break;
            }
        }
        scene
    }

    /// How much wider than usual the columns must be, for what is drawn on the edges.
    fn stretch(&self, graph: &Graph) -> f64 {
        let stretch = |link: &Link| match (link.role, &self.edges[link.edge]) {
            (Role::Leg(_), SketchEdge { ordered: true, .. }) => 1.8,
            (Role::Leg(_) | Role::Loop, _) => 1.4,
            (Role::Pair, SketchEdge { label: Some(_), .. }) => 1.2,
            _ => 1.0,
        };
        graph.links.iter().map(stretch).fold(1.0, f64::max)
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
