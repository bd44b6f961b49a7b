//! The outlines of U and V, and their names.

use super::frame::{Frame, Plan};
use crate::render::scene::geometry::{Curve, Xy, tube, xy};
use crate::render::scene::style::{LABEL, NOTE, OUTLINE, Style, U, V};
use crate::render::scene::{Anchor, Bounds, Label, Scene};
use crate::render::{Math, tex};

const SIDES: [&Style; 2] = [U, V];

pub(crate) struct Sides<'a> {
    pub frame: &'a Frame,
    /// The frame's spines, where they are on the page.
    pub spines: [Vec<Xy>; 2],
    pub radius: f64,
}

impl Sides<'_> {
    /// With `tuples`, U and V are written out as well.
    pub(crate) fn scene(&self, tuples: Option<&[Math; 2]>) -> Scene {
        let mut scene = Scene::default();
        let outlines = [0, 1].map(|side| self.outline(&mut scene, side));
        for (side, name) in [tex!("U"), tex!("V")].into_iter().enumerate() {
            let label = match tuples {
                None => self.name(side, name, outlines),
                Some(tuples) => {
                    let at = self.beyond(
                        outlines,
                        [15.5, 6.5][side ^ usize::from(self.frame.upside_down)],
                    );
                    Label::new(at, tex!("# = #", name, tuples[side].clone()), NOTE)
                }
            };
            scene.label(label.styled([SIDES[side]]));
        }
        scene
    }

    fn outline(&self, scene: &mut Scene, side: usize) -> Bounds {
        // Where the two outlines run together, one is wider so that both show.
        let is_wider = match self.frame.plan {
            Plan::Nested { inner } => side != inner,
            Plan::Roof => side == 1 && self.spines[0].last() != self.spines[1].last(),
            Plan::Apart => false,
        };
        let (spine, style) = (&self.spines[side], SIDES[side]);
        let curves = if self.frame.members[side].is_empty() {
            scene.label(Label::new(xy(spine[0].x, 0.5), tex!(r"\emptyset"), NOTE).styled([style]));
            // Tall and thin, so that it is not taken for a vertex.
            tube(&[xy(spine[0].x, -6.5), xy(spine[0].x, 6.5)], 5.0)
        } else {
            tube(spine, self.radius + if is_wider { 6.3 } else { 4.0 })
        };
        let bounds = Bounds::around(curves.iter().flat_map(Curve::points));
        scene.path(curves, [style, OUTLINE]);
        bounds
    }

    /// The point `distance` outside both outlines, at the end where the shared vertices are.
    fn beyond(&self, [u, v]: [Bounds; 2], distance: f64) -> Xy {
        let both = Bounds::around([u.min, u.max, v.min, v.max]);
        let y = if self.frame.upside_down {
            both.max.y + distance
        } else {
            both.min.y - distance
        };
        xy(both.centre().x, y)
    }

    fn name(&self, side: usize, name: Math, outlines: [Bounds; 2]) -> Label {
        let outward = [-1.0, 1.0][side];
        let at = match self.frame.plan {
            Plan::Apart => {
                let top = xy(outlines[side].centre().x, outlines[side].min.y - 6.5);
                return Label::new(top, name, LABEL);
            }
            Plan::Nested { .. } => self.beyond(outlines, 6.5) + xy(3.0 * outward, 0.0),
            Plan::Roof => {
                let spine = &self.spines[side];
                let ridge = spine.iter().position(|at| at.x != spine[0].x).unwrap_or(1);
                let (eaves, ridge) = (spine[ridge - 1], spine[ridge]);
                let normal = (ridge - eaves).normal();
                eaves.towards(ridge, 0.55)
                    + normal * ((self.radius + 10.0) * outward * normal.x.signum())
            }
        };
        Label::new(at, name, LABEL).anchored([Anchor::End, Anchor::Start][side])
    }
}
