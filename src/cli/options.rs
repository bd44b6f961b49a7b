//! The options that several commands share, and the input that they stand for.

use crate::api::{
    Control, Error, Family, Format, Lemmas, Overrides, Result, ShapeList, Width, read_text,
};
use clap::Arg;
use clap::builder::{PossibleValue, PossibleValuesParser};
use std::io::IsTerminal;
use std::path::Path;

const MAX_INPUT_BYTES: u64 = 128 << 20;

/// The formats of most commands. In any such list, the first is the default.
pub(crate) const DOCUMENT: &[Format] = &[
    Format::Text,
    Format::Json,
    Format::Latex,
    Format::Markdown,
    Format::Html,
];

/// `--format` and `--width`, which the command's [`Output`](super::Output) obeys.
pub(crate) fn formats(formats: &[Format]) -> [Arg; 2] {
    let names = formats.iter().map(|format| {
        PossibleValue::new(format.to_string()).aliases(match format {
            Format::Latex => &["tex", "tikz"][..],
            Format::Markdown => &["md"],
            Format::Html => &["htm"],
            _ => &[],
        })
    });
    let format = Arg::new("format")
        .long("format")
        .value_name("FORMAT")
        .ignore_case(true)
        .value_parser(PossibleValuesParser::new(names))
        .help(format!("The form of the result [default: {}]", formats[0]));
    let width = Arg::new("width")
        .long("width")
        .value_name("LENGTH")
        .value_parser(str::parse::<Width>)
        .help(r"Fit LaTeX to this width, such as 8cm or 0.5\textwidth [default: the line it lands on]");
    [format.display_order(90), width.display_order(91)]
}

// The arguments of a command about a family, which is the first of them.
#[derive(clap::Args)]
pub(crate) struct OfFamily<O: clap::Args> {
    /// A family file, or the name of a built-in family such as tensor-pca
    family: String,

    #[command(flatten)]
    overrides: Overrides,

    #[command(flatten)]
    pub options: O,
}

impl<O: clap::Args> OfFamily<O> {
    pub(crate) fn load(&self) -> Result<Family> {
        Family::load_with(Some(&self.family), &self.overrides)
    }
}

// The last arguments of any other command: its options, and a family if it is not the default one.
#[derive(clap::Args)]
pub(crate) struct InFamily<O: clap::Args> {
    #[command(flatten)]
    pub options: O,

    /// A family file or built-in name [default: simple graphs on n vertices]
    #[arg(long, display_order = 80)]
    pub family: Option<String>,

    #[command(flatten)]
    pub overrides: Overrides,
}

impl<O: clap::Args> InFamily<O> {
    pub(crate) fn load(&self) -> Result<Family> {
        Family::load_with(self.family.as_deref(), &self.overrides)
    }

    pub(crate) fn lemmas(&self, paths: &[impl AsRef<Path>]) -> Result<Lemmas> {
        Lemmas::load_with(paths, self.family.as_deref(), &self.overrides)
    }
}

#[derive(clap::Args)]
pub(crate) struct OfShapes<O: clap::Args> {
    /// Shapes, as 'u | u-v | v'. Without any, standard input is read: one shape a line, # starts a comment
    #[arg(value_name = "SHAPE")]
    shapes: Vec<String>,

    #[command(flatten)]
    rest: InFamily<O>,
}

impl<O: clap::Args> OfShapes<O> {
    pub(crate) fn give<T>(
        &self,
        job: fn(&Family, ShapeList, &O, &Control) -> Result<T>,
        control: &Control,
    ) -> Result<T> {
        let (family, options) = (&self.rest.load()?, &self.rest.options);
        if !self.shapes.is_empty() {
            return job(family, ShapeList::Each(&self.shapes), options, control);
        }
        let missing = Error::new("no shape was given").with_hint(
            "give shapes in quotes, as 'u | u-v | v', or pipe them from `shapeproof enumerate`",
        );
        let (name, text) = (STANDARD_INPUT, &standard_input(MAX_INPUT_BYTES, missing)?);
        job(family, ShapeList::Lines { name, text }, options, control)
    }
}

pub(crate) const STANDARD_INPUT: &str = "standard input";

/// Fails with `missing` instead of waiting for someone to type.
pub(crate) fn standard_input(limit: u64, missing: Error) -> Result<String> {
    match std::io::stdin().is_terminal() {
        true => Err(missing),
        false => read_text(STANDARD_INPUT, std::io::stdin(), limit),
    }
}
