//! The `report` job.

use super::answer::{Described, Page};
use super::region::unless_bad_input;
use super::{Control, Error, Family, Format, Reach, Result, ShapeList, TableOptions};
use crate::analysis::conditions::{Landscape, both_regions, low_degree};
use crate::language::{Span, spelt_out};
use crate::number::{Symbol, Symbols};
use crate::render::jobs::report;
use crate::render::{Diagram, Document, Phases};
use itertools::Itertools;
use serde::Serialize;

/// How many terms of the advantage are shown.
const TERMS: usize = 6;

/// What [`Family::report`] is asked.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct ReportOptions {
    /// The parameters or constants along the phase diagram's axes [default: the first two]
    #[cfg_attr(feature = "cli", arg(long, value_name = "X,Y", value_delimiter = ','))]
    pub axes: Vec<String>,

    /// Draw the diagram where this holds, such as "eps = 1/10"; may be repeated
    #[cfg_attr(feature = "cli", arg(long, value_name = "EQUATION"))]
    pub at: Vec<String>,

    /// Write the phase diagram alone; in LaTeX, as a fragment for \input
    #[cfg_attr(feature = "cli", arg(long))]
    pub diagram: bool,

    /// Add this shape to a table of exponent bounds; may be repeated
    #[cfg_attr(feature = "cli", arg(long))]
    pub shape: Vec<String>,

    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub reach: Reach,
}

/// A whole document about a family, or its phase diagram alone. As SVG it is always the diagram.
///
/// Its JSON has the keys `check`, `region`, `low_degree`, `low_degree_region` and `table`. A mere model has no verdict and no region.
pub struct Report {
    found: report::Report,
    is_diagram: bool,
}

impl Family {
    /// Brings together the verdicts, witnesses, region, phase diagram and proofs.
    pub fn report(&self, options: &ReportOptions, control: &Control) -> Result<Report> {
        let (family, is_diagram) = (self.inner(), options.diagram);
        let shapes = ShapeList::Each(&options.shape);
        let mut found = report::Report {
            shapes: self.table(shapes, &TableOptions::default(), control)?.table,
            check: None,
            region: None,
            low_degree: None,
            low_degree_region: None,
            terms: Vec::new(),
            diagram: None,
        };
        if family.lambda().is_ok() {
            super::family::satisfiable(&family.relaxed())?;
            control.check()?;
            let [region, low_degree] = both_regions(family).map(unless_bad_input);
            (found.region, found.low_degree_region) = (Some(region?), low_degree?.ok());
        }
        let is_product = found.low_degree_region.is_some();
        let landscape = is_product.then(|| Landscape::new(family)).flatten();
        let at = self.at(&options.at)?;
        let phases = Phases {
            family,
            region: found.region.as_ref().and_then(|own| own.as_ref().ok()),
            low_degree: found.low_degree_region.as_ref(),
            landscape: landscape.as_ref(),
            slice: (at.inner(), at.regime()?),
        };
        found.diagram = diagram(&phases, &options.axes)?;
        if is_diagram {
            drawn(&found)?;
        } else if found.region.is_some() {
            let reach = options.reach.options(None)?;
            if is_product {
                found.low_degree = Some(low_degree(family, self.assumed()?)?);
            }
            found.check = Some(self.conditions(self, &reach, control)?);
            if let Some((landscape, point)) = landscape.zip(at.regime()?.point()) {
                found.terms = landscape.largest_terms(point, TERMS);
            }
        }
        Ok(Report { found, is_diagram })
    }
}

fn drawn(report: &report::Report) -> Result<&Diagram> {
    let diagram = report.diagram.as_ref();
    diagram.ok_or_else(|| Error::new("this family has no exponent to draw a diagram in"))
}

fn diagram(phases: &Phases, axes: &[String]) -> Result<Option<Diagram>> {
    if axes.is_empty() {
        return Ok(phases.first());
    }
    let axis = |name: &String| axis(phases.family.symbols(), name.trim());
    let axes: Vec<_> = axes.iter().map(axis).try_collect()?;
    if axes.len() > 2 || !axes.iter().all_unique() {
        return Err(Error::new("--axes takes one name, or two different ones"));
    }
    let diagram = phases.along(axes).ok_or_else(|| {
        Error::new("the assumptions or the region multiply these two, so the diagram has a curved boundary")
            .with_hint("choose other axes, and fix one of these with --at")
    })?;
    Ok(Some(diagram))
}

fn axis(symbols: &Symbols, name: &str) -> Result<Symbol> {
    let names = || symbols.declared().map(|symbol| symbols.name(symbol));
    let is_meant = |&own: &Symbol| spelt_out(symbols.name(own)) == spelt_out(name);
    symbols.declared().find(is_meant).ok_or_else(|| {
        let error = Span::whole("--axes", name).error(format!("`{name}` cannot be an axis"));
        let (first, names) = (&symbols.parameters()[0], names().join(", "));
        let hint = format!("exponents are powers of {first}; the axes can be: {names}");
        error.with_hint(hint).into()
    })
}

impl Described for Report {
    fn json(&self) -> impl Serialize {
        self.found.json()
    }

    fn write_to(&self, page: Page) -> Result<()> {
        let (found, width) = (&self.found, page.width);
        let mut alone = match page.format {
            Format::Svg => return page.put(drawn(found)?.svg()),
            Format::Latex if !self.is_diagram => {
                return page.put(found.document().latex_document(width));
            }
            _ if !self.is_diagram => return page.show(&found.document()),
            Format::Html => Document::titled(found.shapes.family.title()),
            _ => Document::new(),
        };
        page.show(alone.equation(drawn(found)?.clone()))
    }
}
