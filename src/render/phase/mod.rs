//! Phase diagrams: where the conditions hold, and what is assumed, in two exponents.

mod plot;
mod slice;

use super::inline::Figure;
use super::{Math, Text, tex};
use crate::number::{Constraint, Symbol, Symbols};
use crate::search::arithmetic::Regime;
use itertools::Itertools;
use plot::Plot;
use slice::Plane;

/// What a diagram shows.
pub struct Phases<'a> {
    pub symbols: &'a Symbols,
    /// Where the conditions hold, if that is known.
    pub region: Option<&'a [Constraint]>,
    pub assumed: &'a [Constraint],
    /// The symbols off the axes are fixed at a point of this.
    pub slice: &'a Regime,
}

pub struct Diagram(Plot);

impl Phases<'_> {
    /// The diagram in one or two axes, unless a boundary would be curved there.
    pub fn along(&self, axes: Vec<Symbol>) -> Option<Diagram> {
        let plane = Plane::through(self.slice, self.symbols, axes);
        let face = |c| {
            Some((
                plane.cut(c)?,
                Math::from(self.symbols.constraint_formula(c)),
            ))
        };
        let name = |&axis: &Symbol| self.symbols.polynomial_formula(&axis.into()).into();
        let values = self
            .symbols
            .all()
            .zip(self.symbols.point_values(&plane.point));
        let fixed = values.filter(|(symbol, _)| !plane.axes.contains(symbol));
        let fixed = fixed
            .map(|(_, (name, value))| tex!("# = #", Math::name(name), value))
            .collect();
        Some(Diagram(Plot {
            fixed,
            axes: plane.axes.iter().map(name).collect(),
            faces: match self.region {
                Some(region) => Some(region.iter().map(face).collect::<Option<_>>()?),
                None => None,
            },
            assumed: self
                .assumed
                .iter()
                .map(|c| plane.cut(c))
                .collect::<Option<_>>()?,
            inside: [0, 1].map(|i| {
                plane
                    .axes
                    .get(i)
                    .map(|&a| plane.point.get(a))
                    .unwrap_or_default()
            }),
        }))
    }

    /// The diagram in the first symbols that give one: parameters before constants.
    pub fn first(&self) -> Option<Diagram> {
        let symbols = self.symbols.all().collect_vec();
        let pairs = symbols.iter().copied().combinations(2).take(10);
        pairs
            .chain(symbols.iter().map(|&axis| vec![axis]))
            .find_map(|axes| self.along(axes))
    }
}

const TITLE: &str = "phase diagram";

impl Diagram {
    pub fn svg(&self) -> String {
        self.0.scene().svg_file(TITLE)
    }
}

impl From<Diagram> for Text {
    fn from(Diagram(plot): Diagram) -> Self {
        Figure::new(TITLE.to_owned(), move || plot.scene()).into()
    }
}
