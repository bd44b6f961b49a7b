//! `shapeproof completions`.

use crate::cli::{Cli, Error, Output, Status};
use clap::CommandFactory;

/// Print a script that makes a shell complete commands and options
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(shapeproof completions bash)")]
pub struct Args {
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

pub fn run(args: Args, out: &mut Output) -> Result<Status, Error> {
    // The generator panics when a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "shapeproof", &mut script);
    out.print(&String::from_utf8(script)?)?;
    Ok(Status::Done)
}
