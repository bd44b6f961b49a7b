//! The `draw` job.

use super::answer::{Described, Page};
use super::{Control, Error, Family, Result, ShapeList};
use crate::analysis::shape::{by_separator, too_many_cases};
use crate::analysis::table::read_named;
use crate::language::Diagnostic;
use crate::render::{Gallery, Marks, Math, Picture};
use crate::search::arithmetic::Regime;
use crate::shape::{Shape, Weights};
use serde::Serialize;

/// The most shapes that one run draws.
const MAX_PICTURES: usize = 20_000;

/// What [`Family::draw`] is asked.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct DrawOptions {
    /// Shade the leftmost and the rightmost minimum separator
    #[cfg_attr(feature = "cli", arg(long))]
    pub separators: bool,

    /// Mark the separators and the left, middle and right parts, and draw each part by itself
    #[cfg_attr(feature = "cli", arg(long))]
    pub parts: bool,

    /// Add a key to the vertex types and edge kinds
    #[cfg_attr(feature = "cli", arg(long))]
    pub legend: bool,
}

/// Pictures of shapes, as LaTeX, SVG or an HTML fragment. Its JSON has the keys `latex` and `svg`.
pub struct Drawing(Gallery);

pub(super) fn refuse_crowded(shape: &Shape) -> Result<(), Diagnostic> {
    match Picture::can_show(shape) {
        true => Ok(()),
        false => Err(Diagnostic::new(format!(
            "the edges of a drawn shape can have at most {} ends in all",
            Picture::MAX_ENDS
        ))),
    }
}

impl Family {
    /// Draws shapes.
    pub fn draw(
        &self,
        shapes: ShapeList,
        options: &DrawOptions,
        control: &Control,
    ) -> Result<Drawing> {
        let (regime, family, model) = (self.regime()?, self.inner(), self.inner().model());
        let marks = match options.parts {
            true => Some(Marks::Parts),
            false => options.separators.then_some(Marks::Separators),
        };
        let (mut gallery, mut count) = (Gallery::default(), 0);
        shapes.read(false, control, |span| {
            let (name, shape) = read_named(self.inner().scope(), &span)?;
            let name = name.as_deref().map(Math::name);
            refuse_crowded(&shape.shape).map_err(|error| error.at(&span))?;
            count += 1;
            if count > MAX_PICTURES {
                let message = format!("at most {MAX_PICTURES} shapes can be drawn at once");
                return Err(span.error(message).into());
            }
            let Some(marks) = marks else {
                gallery.add(Picture::named(model, &shape).called(name));
                return Ok(());
            };
            let decompose = |case: &Regime| shape.decompose(&Weights::new(model, case));
            let cases = by_separator(&shape.shape, model, regime, &decompose);
            let cases = cases.ok_or_else(|| too_many_cases().at(&span))?;
            for case in cases.map_err(Error::new)? {
                gallery.add_cut(family, &shape, name.clone(), &case, marks);
            }
            Ok(())
        })?;
        if options.legend {
            gallery.add_legend(model);
        }
        Ok(Drawing(gallery))
    }
}

impl Described for Drawing {
    fn json(&self) -> impl Serialize {
        serde_json::json!({ "latex": self.0.latex(None).to_string(), "svg": self.0.svg() })
    }

    fn write_to(&self, page: Page) -> Result<()> {
        page.draw(&self.0)
    }
}
