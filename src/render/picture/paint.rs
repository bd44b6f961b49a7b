//! Turns a picture into a scene: outlines at the back, then edges, then vertices.

use super::Picture;
use super::frame::Frame;
use super::graph::{Graph, Link, Role};
use super::place::place;
use super::route::Routes;
use super::sides::Sides;
use super::sketch::{SketchEdge, style_of};
use crate::render::scene::geometry::{Curve, Xy, polygon, tube, xy};
use crate::render::scene::style::{self, Style, Styles};
use crate::render::scene::{Bounds, Label, Scene};
use crate::shape::VertexSet;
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

const KINDS: [&Style; 5] = [
    style::KIND_2,
    style::KIND_3,
    style::KIND_4,
    style::KIND_5,
    style::KIND_6,
];

/// How many types, and how many kinds, have a style of their own. Later ones are named instead.
pub(crate) const TYPE_STYLES: usize = OUTLINES.len() + 1;
pub(crate) const KIND_STYLES: usize = KINDS.len() + 1;

pub(crate) fn node(
    scene: &mut Scene,
    at: Xy,
    radius: f64,
    type_index: usize,
    shade: Option<&'static Style>,
) {
    let style = [style::VERTEX].into_iter().chain(shade);
    match (type_index % TYPE_STYLES).checked_sub(1) {
        None => scene.circle(at, radius, style),
        Some(index) => {
            let corners = OUTLINES[index].iter().map(|&(x, y)| at + xy(x, y) * radius);
            scene.path(polygon(&corners.collect_vec()), style);
        }
    }
}

pub(crate) fn edge_style(kind: usize, part: Option<&'static Style>) -> Styles {
    let dashes = (kind % KIND_STYLES).checked_sub(1).map(|i| KINDS[i]);
    itertools::chain!([style::EDGE], dashes, part).collect()
}

impl Picture {
    pub(super) fn paint(&self) -> Scene {
        let shape = &self.named.shape;
        let label = |v| Label::new(Xy::default(), self.label(v), style::VERTEX_LABEL);
        let labels = shape.vertices().iter().map(label).collect_vec();
        let edges = shape.edges().iter().map(|own| self.edge(own)).collect_vec();
        let radii = labels.iter().map(|label| label.width() / 2.0 + 2.2);
        let radius = radii.fold(RADIUS, f64::max);
        let graph = Graph::new(labels.len(), edges.iter().map(|e| &e.ends[..]));
        let sides = self.sides().map(|side| side.vertices().collect());
        let mut frame = Frame::new(&graph, &sides, radius, stretch(&graph, &edges));
        let is_clear = frame.shows_order && shape.shared().iter().all(|v| self.power(v).is_some());
        let tuples = (!is_clear).then(|| self.sides().map(|side| self.tuple(side)));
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
            let moved = |at: &Xy| xy(at.x, turn * (at.y - middle)) * spread;
            let on_page = |points: &[Xy]| points.iter().map(moved).collect_vec();
            let at = on_page(&placed);
            let sides = Sides {
                frame: &frame,
                spines: [0, 1].map(|side| on_page(&frame.spines[side])),
                radius,
            };
            let mut routes = Routes::new(&graph, &at, radius);
            scene = sides.scene(tuples.as_ref());
            paint_edges(&mut scene, &graph, &edges, &mut routes, radius);
            for (v, (label, &at)) in labels.iter().cloned().zip(&at).enumerate() {
                let shade = style_of(VertexSet::single(v), &self.shades);
                node(&mut scene, at, radius, shape.type_of(v), shade);
                scene.label(Label { at, ..label });
            }
            if !routes.cramped {
                break;
            }
        }
        scene
    }
}

/// How much wider than usual the columns must be, for what is drawn on the edges.
fn stretch(graph: &Graph, edges: &[SketchEdge]) -> f64 {
    let stretch = |link: &Link| match (link.role, &edges[link.edge]) {
        (Role::Leg(_), SketchEdge { ordered: true, .. }) => 1.8,
        (Role::Leg(_) | Role::Loop, _) => 1.4,
        (Role::Pair, SketchEdge { label: Some(_), .. }) => 1.2,
        _ => 1.0,
    };
    graph.links.iter().map(stretch).fold(1.0, f64::max)
}

fn paint_edges(
    scene: &mut Scene,
    graph: &Graph,
    edges: &[SketchEdge],
    routes: &mut Routes,
    radius: f64,
) {
    for (link, &curve) in graph.links.iter().zip(&routes.curves.clone()) {
        let edge = &edges[link.edge];
        scene.path(vec![curve], edge_style(edge.kind, edge.part));
        match link.role {
            Role::Pair if edge.ordered => {
                routes.keep_clear(arrowhead(scene, &curve, radius, edge.part), 2.0)
            }
            Role::Leg(0) => scene.circle(curve.0[3], 2.3, dot(edge.part)),
            _ => {}
        }
    }
    for link in &graph.links {
        let edge = &edges[link.edge];
        if let (Role::Leg(0), Some(math)) = (link.role, edge.label.clone()) {
            let label = Label::new(Xy::default(), math, style::DOT_LABEL);
            let at = routes.at_hub(link.ends[1], reach(&label));
            plate(scene, Label { at, ..label }, dot(edge.part));
        }
    }
    for (index, link) in graph.links.iter().enumerate() {
        let edge = &edges[link.edge];
        let (label, stops) = match (link.role, edge.label.clone()) {
            (Role::Leg(position), _) if edge.ordered => (
                Label::new(Xy::default(), (position + 1).into(), style::END_NUMBER),
                [0.62, 0.55, 0.69, 0.48, 0.76, 0.41, 0.34, 0.27, 0.83],
            ),
            (Role::Pair | Role::Loop, Some(math)) => (
                Label::new(Xy::default(), math, style::EDGE_LABEL).styled(edge.part),
                [0.5, 0.43, 0.57, 0.36, 0.64, 0.3, 0.7, 0.23, 0.77],
            ),
            _ => continue,
        };
        let at = routes.along(index, &stops, reach(&label));
        plate(scene, Label { at, ..label }, [style::GROUND]);
    }
}

fn dot(part: Option<&'static Style>) -> impl Iterator<Item = &'static Style> {
    part.into_iter().chain([style::DOT])
}

/// Half the width of the plate under a label.
fn reach(label: &Label) -> f64 {
    label.width() / 2.0 + 1.8
}

/// A label on a round or oblong plate, which hides the line that it lies on.
fn plate(scene: &mut Scene, label: Label, styles: impl IntoIterator<Item = &'static Style>) {
    let (at, reach) = (label.at, reach(&label));
    match xy(reach - 4.2, 0.0) {
        half if half.x > 0.0 => scene.path(tube(&[at - half, at + half], 4.2), styles),
        _ => scene.circle(at, reach.max(label.size() * 0.62), styles),
    }
    scene.label(label);
}

/// Points at the curve's last end, from just outside the node there. Returns where it lies.
fn arrowhead(scene: &mut Scene, curve: &Curve, radius: f64, part: Option<&'static Style>) -> Xy {
    let back = |distance: f64| {
        let mut points = (0..=200).rev().map(|i| curve.at(f64::from(i) / 200.0));
        points
            .find(|&at| (at - curve.0[3]).length() >= distance)
            .unwrap_or(curve.0[0])
    };
    let (tip, base) = (back(radius + 0.6), back(radius + 5.6));
    let wing = (tip - base).normal() * 2.1;
    let corners = [tip, base + wing, base.towards(tip, 0.2), base - wing];
    scene.path(polygon(&corners), dot(part));
    base.towards(tip, 0.3)
}
