//! The command line: arguments, progress and exit status.

mod commands;
mod error;
mod load;
mod options;
mod output;
mod progress;
mod shapes;

use crate::kernel::Verdict;
use clap::Parser;
use commands::Command;
use error::Error;
use output::Output;
use std::path::PathBuf;
use std::process::ExitCode;

/// Exact shape calculations for Sum-of-Squares lower bounds
#[derive(Parser)]
#[command(name = "shapeproof", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Write the result to FILE, whole or not at all. Its extension sets the default format
    #[arg(short, long, global = true, value_name = "FILE", display_order = 100)]
    output: Option<PathBuf>,

    /// How many threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", display_order = 101)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

const AFTER_HELP: &str = "\
Example:
  shapeproof check tensor-pca

Exit status: 0 proved or done, 1 refuted, 2 bad input, 3 bounded or undecided.";

/// How a command ended. The numbers are the exit statuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    /// Proved, or done.
    Done = 0,
    /// Refuted, not as expected, or an invalid certificate.
    Failed = 1,
    BadInput = 2,
    /// Bounded or undecided.
    Open = 3,
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Proved => Self::Done,
            Verdict::Refuted => Self::Failed,
            _ => Self::Open,
        }
    }
}

/// Runs the program on the arguments of this process.
pub fn main() -> ExitCode {
    let status = run(Cli::parse()).unwrap_or_else(Error::report);
    ExitCode::from(status as u8)
}

fn run(cli: Cli) -> Result<Status, Error> {
    if let Some(threads) = cli.threads {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads.into())
            .use_current_thread()
            .build_global()?;
    }
    let mut out = Output::open(cli.output)?;
    let status = cli.command.run(&mut out)?;
    out.finish()?;
    Ok(status)
}
