//! One file for each command, with its `Args` and its `run`.

mod blocks;
mod check;
mod completions;
mod draw;
mod enumerate;
mod matrices;
mod merge;
mod multiply;
mod new;
mod patterns;
mod region;
mod report;
mod shape;
mod table;
mod test;
mod verify;

use super::{Error, Output, Status};

#[derive(clap::Subcommand)]
pub enum Command {
    Check(check::Args),
    Verify(verify::Args),
    Region(region::Args),
    Blocks(blocks::Args),
    Matrices(matrices::Args),
    Test(test::Args),
    Patterns(patterns::Args),
    Shape(shape::Args),
    Multiply(multiply::Args),
    Enumerate(enumerate::Args),
    Merge(merge::Args),
    Table(table::Args),
    Draw(draw::Args),
    Report(report::Args),
    New(new::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self, out: &mut Output) -> Result<Status, Error> {
        match self {
            Self::Check(args) => check::run(args, out),
            Self::Verify(args) => verify::run(args, out),
            Self::Region(args) => region::run(args, out),
            Self::Blocks(args) => blocks::run(args, out),
            Self::Matrices(args) => matrices::run(args, out),
            Self::Test(args) => test::run(args, out),
            Self::Patterns(args) => patterns::run(args, out),
            Self::Shape(args) => shape::run(args, out),
            Self::Multiply(args) => multiply::run(args, out),
            Self::Enumerate(args) => enumerate::run(args, out),
            Self::Merge(args) => merge::run(args, out),
            Self::Table(args) => table::run(args, out),
            Self::Draw(args) => draw::run(args, out),
            Self::Report(args) => report::run(args, out),
            Self::New(args) => new::run(args, out),
            Self::Completions(args) => completions::run(args, out),
        }
    }
}
