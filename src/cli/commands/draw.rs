//! `shapeproof draw`.

use crate::cli::options::FamilyOption;
use crate::cli::shapes::ShapeList;
use crate::cli::{Error, Output, Status};
use crate::render::{Gallery, Marks, Picture};
use crate::shape::Weights;

/// The most shapes that one run draws.
const MAX_PICTURES: usize = 20_000;

/// Draw shapes, as TikZ or SVG
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  shapeproof draw 'a b | a-w b-w w-c | c' --parts --output shape.svg"
)]
pub struct Args {
    #[command(flatten)]
    shapes: ShapeList,

    /// Shade the leftmost and the rightmost minimum separator
    #[arg(long)]
    separators: bool,

    /// Mark the separators and the left, middle and right parts, and draw each part by itself
    #[arg(long)]
    parts: bool,

    /// Add a key to the vertex types and edge kinds
    #[arg(long)]
    legend: bool,

    #[command(flatten)]
    family: FamilyOption,

    /// The form of the pictures; LaTeX is a fragment for \input [default: latex]
    #[arg(long, ignore_case = true, display_order = 90)]
    format: Option<Format>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    #[value(aliases = ["tex", "tikz"])]
    Latex,
    Svg,
}

pub fn run(args: Args, out: &mut Output) -> Result<Status, Error> {
    let (family, regime) = args.family.load()?;
    let model = family.model();
    let marks = args
        .parts
        .then_some(Marks::Parts)
        .or(args.separators.then_some(Marks::Separators));
    let mut shapes = Vec::new();
    args.shapes.read(&family, |shape, span| {
        if !Picture::can_show(&shape.shape) {
            let limit = Picture::MAX_ENDS;
            return Err(span
                .error(format!(
                    "the edges of a drawn shape can have at most {limit} ends in all"
                ))
                .into());
        }
        shapes.push(shape);
        match shapes.len() > MAX_PICTURES {
            true => Err(span
                .error(format!(
                    "at most {MAX_PICTURES} shapes can be drawn at once"
                ))
                .into()),
            false => Ok(()),
        }
    })?;
    let mut gallery = Gallery::default();
    for shape in &shapes {
        let Some(marks) = marks else {
            gallery.add(Picture::named(model, shape));
            continue;
        };
        for case in regime.merged_cases(|regime| shape.decompose(&Weights::new(model, regime)))? {
            gallery.add_cut((model, family.symbols()), (shape, None), &case, marks);
        }
    }
    if args.legend {
        gallery.add_legend(model);
    }
    out.print(&match out.format(args.format) {
        Some(Format::Svg) => gallery.into_svg(),
        Some(Format::Latex) | None => gallery.latex(None).to_string(),
    })?;
    Ok(Status::Done)
}
