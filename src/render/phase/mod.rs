//! Phase diagrams: where the conditions hold, where low-degree polynomials fail or succeed, and what
//! is assumed, in two exponents.

mod plot;
mod slice;
mod tested;

use super::inline::Figure;
use super::{Math, Picture, Text, tex};
use crate::analysis::conditions::{Landscape, Region};
use crate::family::{Family, Origin};
use crate::number::{Constraint, Symbol};
use crate::search::arithmetic::Regime;
use itertools::Itertools;
pub(crate) use plot::Diagram;
use plot::Zone;
use slice::{Plane, clip};

/// What a diagram shows.
pub(crate) struct Phases<'a> {
    pub family: &'a Family,
    /// Where the conditions hold, if that is known.
    pub region: Option<&'a Region>,
    /// Where low-degree polynomials fail, if that is known.
    pub low_degree: Option<&'a Region>,
    /// Where tests are looked for.
    pub landscape: Option<&'a Landscape>,
    /// The symbols off the axes are fixed at a point that meets this family's assumptions, and its regime.
    pub slice: (&'a Family, &'a Regime),
}

impl Phases<'_> {
    /// The diagram in one or two axes, unless a boundary would be curved there.
    pub(crate) fn along(&self, axes: Vec<Symbol>) -> Option<Diagram> {
        let (symbols, mut base) = (self.family.symbols(), self.family.relaxed().constraints());
        // What existence asks may be known only under the file's assumptions, such as p ≪ 1.
        let assumptions = self.family.assumptions().iter();
        let granted = assumptions.filter(|own| matches!(own.origin, Origin::Model(_)));
        base.extend(granted.flat_map(|own| own.constraints.clone()));
        let base = base.into_iter().unique().collect_vec();
        let plane = Plane::through(self.slice.0, self.slice.1, axes);
        let cut = |all: &[Constraint]| all.iter().map(|c| plane.cut(c)).collect::<Option<Vec<_>>>();
        // The outer `None` is for a curved boundary.
        let zone = |region: Option<&Region>| {
            let Some(region) = region else {
                return Some(None);
            };
            let faces = region.faces.iter().map(|side| side.face.constraint());
            let all = itertools::chain!(faces, region.given.clone(), base.clone()).collect_vec();
            let labels = all.iter().map(|c| symbols.constraint_formula(c).into());
            let (lines, labels) = (cut(&all)?, labels.collect());
            Some(Some(Zone { lines, labels }))
        };
        let coordinate = |i| Some(plane.point.get(*plane.axes.get(i)?));
        let name = |&axis: &Symbol| symbols.polynomial_formula(&axis.into()).into();
        let values = symbols.declared().zip(symbols.point_values(&plane.point));
        let fixed = values.filter(|(symbol, _)| !plane.axes.contains(symbol));
        let mut plot = Diagram {
            fixed: fixed
                .map(|(symbol, (name, value))| {
                    match symbols.gap_along(symbol, &plane.point, &plane.axes) {
                        Some([gap, value]) => tex!("# = #", gap, value),
                        None => tex!("# = #", Math::name(name), value),
                    }
                })
                .collect(),
            axes: plane.axes.iter().map(name).collect(),
            held: zone(self.region)?,
            hard: zone(self.low_degree)?,
            tested: Vec::new(),
            base: cut(&base)?,
            assumed: cut(&self.family.constraints())?,
            inside: [0, 1].map(|i: usize| coordinate(i).unwrap_or_default()),
        };
        if let (Some(hard), Some(landscape)) = (&plot.hard, self.landscape) {
            let within = clip(&plot.base, &plot.window().corners);
            let zones = tested::zones(landscape, &plane, &within, &hard.lines).into_iter();
            plot.tested = zones
                .map(|(test, zone)| (Picture::new(self.family.model(), test.shape()), zone))
                .collect();
        }
        Some(plot)
    }

    /// The diagram in the first symbols that give one: parameters before constants.
    pub(crate) fn first(&self) -> Option<Diagram> {
        let symbols = self.family.symbols().declared().collect_vec();
        let pairs = symbols.iter().copied().combinations(2).take(10);
        pairs
            .chain(symbols.iter().map(|&axis| vec![axis]))
            .find_map(|axes| self.along(axes))
    }
}

const TITLE: &str = "phase diagram";

impl Diagram {
    pub(crate) fn svg(&self) -> String {
        self.scene().svg_file(TITLE)
    }
}

impl From<Diagram> for Text {
    fn from(plot: Diagram) -> Self {
        Figure::new(TITLE.to_owned(), move || plot.scene()).into()
    }
}
