//! Shapes given as arguments, or else one on each line of standard input.

use super::Error;
use crate::family::{Family, read_text};
use crate::language::{Source, Span, Text};
use crate::shape::NamedShape;
use std::io::IsTerminal;

const MAX_INPUT_BYTES: u64 = 128 << 20;

#[derive(clap::Args)]
pub struct ShapeList {
    /// Shapes, as 'u | u-v | v'. Without any, standard input is read: one shape a line, # starts a comment
    #[arg(value_name = "SHAPE")]
    shapes: Vec<String>,
}

impl ShapeList {
    /// Hands each shape in turn to `visit`, with the place where it was written.
    pub fn read(
        &self,
        family: &Family,
        mut visit: impl FnMut(NamedShape, &Span) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut read = |text: Text| visit(family.scope().shape(&text)?, text.span());
        if !self.shapes.is_empty() {
            return self
                .shapes
                .iter()
                .try_for_each(|shape| read(Text::new("SHAPE", shape)));
        }
        let source = Source::new("standard input", standard_input()?);
        let mut start = 0;
        for line in source.text().split_inclusive(['\n', '\r']) {
            let shape = line.split('#').next().unwrap_or(line).trim_end();
            if !shape.is_empty() {
                read(Span::new(&source, start..start + shape.len()).into())?;
            }
            start += line.len();
        }
        Ok(())
    }
}

fn standard_input() -> Result<String, Error> {
    if std::io::stdin().is_terminal() {
        return Err(Error::new("no shape was given").hint(
            "give shapes in quotes, as 'u | u-v | v', or pipe them from `shapeproof enumerate`",
        ));
    }
    Ok(read_text(
        "standard input",
        std::io::stdin(),
        MAX_INPUT_BYTES,
    )?)
}
