//! The `report` job.

use super::answer::{Described, put, serialize_as_json};
use super::check::Checked;
use super::{
    Check, CheckOptions, Control, Error, Family, Format, Reach, Region, Result, ShapeList, Table,
    TableOptions, Width,
};
use crate::analysis::conditions::{Landscape, both_regions};
use crate::language::{Span, spelt_out};
use crate::number::{Symbol, Symbols};
use crate::render::jobs::report;
use crate::render::{Diagram, Document, Phases};
use crate::search::arithmetic::Regime;
use crate::search::conditions::Diverges;
use itertools::Itertools;
use serde::Serialize;
use std::io::Write;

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
    family: Family,
    options: ReportOptions,
    check: Option<Check>,
    region: Option<Region>,
    /// The same two for low-degree polynomials, if the coefficient is a product.
    low_degree: Option<(Option<Check>, Region)>,
    /// The largest terms of the advantage.
    terms: Vec<Diverges>,
    diagram: Option<Diagram>,
    table: Table,
}

impl Family {
    /// Brings together the verdicts, witnesses, region, phase diagram and proofs.
    pub fn report(&self, options: &ReportOptions, control: &Control) -> Result<Report> {
        let table = self.table(
            ShapeList::Each(&options.shape),
            &TableOptions::default(),
            control,
        )?;
        let check = |low_degree| {
            let asked = CheckOptions {
                reach: options.reach,
                low_degree,
                ..CheckOptions::default()
            };
            (!options.diagram)
                .then(|| self.check_with(&asked, control))
                .transpose()
        };
        let mut report = Report {
            family: self.clone(),
            options: options.clone(),
            check: None,
            region: None,
            terms: Vec::new(),
            low_degree: None,
            diagram: None,
            table,
        };
        if self.inner().lambda().is_ok() {
            super::family::satisfiable(&self.inner().relaxed())?;
            control.check()?;
            let [region, low_degree] = both_regions(self.inner()).map(|own| self.with_region(own));
            report.region = Some(region?);
            if let Some(region) = Some(low_degree?).filter(|own| own.result.is_ok()) {
                report.low_degree = Some((check(true)?, region));
            }
        }
        let landscape = report
            .low_degree
            .as_ref()
            .and_then(|_| Landscape::new(self.inner()));
        let slice = self.at(&options.at)?.regime()?.clone();
        report.diagram = report.draw(&slice, landscape.as_ref())?;
        if options.diagram {
            report.diagram_alone()?;
        } else if report.region.is_some() {
            report.check = check(false)?;
            let terms = landscape
                .zip(slice.point())
                .map(|(own, point)| own.largest_terms(point, TERMS));
            report.terms = terms.unwrap_or_default();
        }
        Ok(report)
    }
}

impl Report {
    fn diagram_alone(&self) -> Result<Diagram> {
        let diagram = self.diagram.clone();
        diagram.ok_or_else(|| Error::new("this family has no exponent to draw a diagram in"))
    }

    fn low_degree_check(&self) -> Option<&Check> {
        self.low_degree.as_ref()?.0.as_ref()
    }

    fn low_degree_region(&self) -> Option<&Region> {
        self.low_degree.as_ref().map(|(_, region)| region)
    }

    fn draw(&self, slice: &Regime, landscape: Option<&Landscape>) -> Result<Option<Diagram>> {
        let (family, axes) = (self.family.inner(), &self.options.axes);
        let phases = Phases {
            family,
            region: self
                .region
                .as_ref()
                .and_then(|own| own.result.as_ref().ok()),
            low_degree: self
                .low_degree_region()
                .and_then(|own| own.result.as_ref().ok()),
            landscape,
            slice,
        };
        if axes.is_empty() {
            return Ok(phases.first());
        }
        let axes: Vec<_> = axes
            .iter()
            .map(|name| axis(family.symbols(), name.trim()))
            .try_collect()?;
        if axes.len() > 2 || !axes.iter().all_unique() {
            return Err(Error::new("--axes takes one name, or two different ones"));
        }
        let diagram = phases.along(axes).ok_or_else(|| {
            Error::new("the assumptions or the region multiply these two, so the diagram has a curved boundary")
                .with_hint("choose other axes, and fix one of these with --at")
        })?;
        Ok(Some(diagram))
    }
}

fn axis(symbols: &Symbols, name: &str) -> Result<Symbol> {
    let names = || symbols.all().map(|symbol| symbols.name(symbol));
    let found = symbols
        .all()
        .find(|&symbol| spelt_out(symbols.name(symbol)) == spelt_out(name));
    found.ok_or_else(|| {
        let error = Span::whole("--axes", name).error(format!("`{name}` cannot be an axis"));
        let first = &symbols.parameters()[0];
        let hint = format!(
            "exponents are powers of {first}; the axes can be: {}",
            names().join(", ")
        );
        error.with_hint(hint).into()
    })
}

impl Described for Report {
    fn json(&self) -> impl Serialize {
        serde_json::json!({ "check": self.check, "region": self.region, "table": self.table,
            "low_degree": self.low_degree_check(), "low_degree_region": self.low_degree_region() })
    }

    fn document(&self, format: Format) -> Result<Document> {
        if self.options.diagram {
            let mut document = match format {
                Format::Html => Document::titled(self.family.title()),
                _ => Document::new(),
            };
            document.equation(self.diagram_alone()?);
            return Ok(document);
        }
        Ok(report::document(report::Report {
            family: self.family.inner(),
            check: self.check.as_ref().and_then(|check| match &check.result {
                Checked::Conditions(result, _) => Some(&**result),
                Checked::LowDegree(_) => None,
            }),
            region: self.region.as_ref().map(|region| &region.result),
            low_degree: self
                .low_degree_check()
                .and_then(|check| match &check.result {
                    Checked::LowDegree(result) => Some(result),
                    Checked::Conditions(..) => None,
                }),
            low_degree_region: self
                .low_degree_region()
                .and_then(|own| own.result.as_ref().ok()),
            terms: &self.terms,
            diagram: self.diagram.clone(),
            shapes: &self.table.table,
        }))
    }

    fn write_own(
        &self,
        format: Format,
        width: Option<&Width>,
        out: &mut dyn Write,
    ) -> Option<Result<()>> {
        let text = match format {
            Format::Svg => self.diagram_alone().map(|diagram| diagram.svg()),
            Format::Latex if !self.options.diagram => self
                .document(format)
                .map(|whole| whole.latex_document(width)),
            _ => return None,
        };
        Some(text.and_then(|text| put(out, text)))
    }
}

serialize_as_json!(Report);
