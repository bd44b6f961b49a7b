//! `shapeproof report`.

use super::matrices::ReachOptions;
use crate::analysis::conditions::{Region, RegionError, check, region};
use crate::analysis::table::ShapeTable;
use crate::cli::options::FamilyArgument;
use crate::cli::{Error, Output, Status, load};
use crate::family::Family;
use crate::language::{Span, Text, spelt_out};
use crate::number::{Symbol, Symbols};
use crate::render::jobs::report::{Report, document};
use crate::render::{Diagram, Document, Phases};
use crate::search::arithmetic::Regime;
use itertools::Itertools;

/// Write a whole document: verdicts, witnesses, region, phase diagram and proofs
#[derive(clap::Args)]
#[command(after_help = "Examples:
  shapeproof report tensor-pca --output tensor-pca.html
  shapeproof report sparse-pca --axes k,m --at \"lambda = 1\" --output phases.svg")]
pub struct Args {
    #[command(flatten)]
    family: FamilyArgument,

    /// The parameters or constants along the phase diagram's axes [default: the first two]
    #[arg(long, value_name = "X,Y", value_delimiter = ',')]
    axes: Vec<String>,

    /// Draw the diagram where this holds, such as "eps = 1/10"; may be repeated
    #[arg(long, value_name = "EQUATION")]
    at: Vec<String>,

    /// Write the phase diagram alone; in LaTeX, as a fragment for \input
    #[arg(long)]
    diagram: bool,

    /// Add this shape to a table of exponent bounds; may be repeated
    #[arg(long)]
    shape: Vec<String>,

    #[command(flatten)]
    reach: ReachOptions,

    /// The form of the document; SVG is the phase diagram alone [default: latex]
    #[arg(long, ignore_case = true, display_order = 90)]
    format: Option<Format>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    #[value(alias = "tex")]
    Latex,
    Html,
    Svg,
}

pub fn run(args: Args, out: &mut Output) -> Result<Status, Error> {
    let (family, regime) = args.family.load()?;
    let format = out.format(args.format).unwrap_or(Format::Latex);
    let region = match family.lambda().is_ok().then(|| region(&family)) {
        Some(Err(RegionError::Family(diagnostic))) => return Err(diagnostic.into()),
        region => region,
    };
    let diagram = diagram(
        &args,
        &family,
        region.as_ref().and_then(|region| region.as_ref().ok()),
    )?;
    let text = if args.diagram || format == Format::Svg {
        let diagram = diagram
            .ok_or_else(|| Error::new("this family has no exponent to draw a diagram in"))?;
        match format {
            Format::Svg => diagram.svg(),
            Format::Latex => Document::new().equation(diagram).to_latex(),
            Format::Html => Document::titled(family.title()).equation(diagram).to_html(),
        }
    } else {
        let shapes = table(&args, &family, &regime)?;
        let check = || check(&family, &regime, &args.reach.options(), &out.control());
        let check = region.is_some().then(check).transpose()?;
        let report = Report {
            family: &family,
            check: check.as_ref(),
            region: region.as_ref(),
            diagram,
            shapes: &shapes,
        };
        match format {
            Format::Html => document(report).to_html(),
            _ => document(report).to_latex_document(),
        }
    };
    out.print(&text)?;
    Ok(Status::Done)
}

fn table<'a>(args: &Args, family: &'a Family, regime: &'a Regime) -> Result<ShapeTable<'a>, Error> {
    let mut table = ShapeTable::new(family, regime, Vec::new(), false);
    for shape in &args.shape {
        let text = Text::new("--shape", shape);
        let added = table.add(family.scope().shape(&text)?, text.span());
        added.map_err(|error| error.explain(family.symbols()))?;
    }
    Ok(table)
}

fn diagram(
    args: &Args,
    family: &Family,
    region: Option<&Region>,
) -> Result<Option<Diagram>, Error> {
    let region = region.map(|region| {
        let faces = region
            .faces
            .iter()
            .map(|side| side.face.constraint())
            .collect();
        [faces, region.given.clone(), family.relaxed().constraints()].concat()
    });
    let phases = Phases {
        symbols: family.symbols(),
        region: region.as_deref(),
        assumed: &family.constraints(),
        slice: &load::narrowed(&args.family, family, &args.at)?,
    };
    if args.axes.is_empty() {
        return Ok(phases.first());
    }
    let axes: Vec<_> = args
        .axes
        .iter()
        .map(|name| axis(family.symbols(), name.trim()))
        .try_collect()?;
    if axes.len() > 2 || !axes.iter().all_unique() {
        return Err(Error::new("--axes takes one name, or two different ones"));
    }
    let diagram = phases.along(axes).ok_or_else(|| {
        Error::new("the assumptions or the region multiply these two, so the diagram has a curved boundary")
            .hint("choose other axes, and fix one of these with --at")
    })?;
    Ok(Some(diagram))
}

fn axis(symbols: &Symbols, name: &str) -> Result<Symbol, Error> {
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
