//! The command line: arguments, progress and exit status.

mod commands;
mod destination;
mod error;
mod load;
mod options;
mod output;
mod progress;
mod shapes;
mod watch;

use crate::kernel::Verdict;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser};
use commands::Command;
use error::Error;
use output::Output;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use watch::Watch;

/// Exact shape calculations for Sum-of-Squares lower bounds
#[derive(Parser)]
#[command(name = "shapeproof", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Write the result to FILE, whole or not at all; - is standard output. Its extension sets the default format
    #[arg(short, long, global = true, value_name = "FILE", display_order = 100)]
    output: Option<PathBuf>,

    /// Stop after this long (such as 30s, 10m or 2h), and report what was finished
    #[arg(long, global = true, value_name = "TIME", display_order = 102)]
    #[arg(value_parser = watch::duration)]
    time_limit: Option<Duration>,

    /// How many threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", display_order = 101)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

const AFTER_HELP: &str = "\
Example:
  shapeproof check tensor-pca

Exit status: 0 proved or done, 1 refuted, 2 bad input, 3 bounded, undecided or stopped.";

/// How a command ended. The numbers are the exit statuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    /// Proved, or done.
    Done = 0,
    /// Refuted, not as expected, or an invalid certificate.
    Failed = 1,
    BadInput = 2,
    /// Bounded, undecided or stopped.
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

/// Runs the program and returns its exit status. The first argument is the program's own name.
///
/// It takes over Ctrl-C, and ends the process if a command does not stop when it is asked to.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let mut program = Cli::command();
    let parsed = program
        .try_get_matches_from_mut(arguments)
        .and_then(|matches| Ok((Cli::from_arg_matches(&matches)?, matches)));
    let (cli, matches) = match parsed {
        Ok(parsed) => parsed,
        Err(error) => {
            error.print().ok();
            return error.exit_code() as u8;
        }
    };
    let watched = Watch::start(cli.time_limit).map(|watch| {
        let status = open(&cli, &program, &matches, watch.clone()).and_then(|out| cli.run(out));
        *watch.hold() = true;
        watch.clear_bar();
        status
    });
    watched
        .map_err(Error::from)
        .flatten()
        .unwrap_or_else(Error::report) as u8
}

/// Opens the output, with the formats that the chosen command declares.
fn open(
    cli: &Cli,
    program: &clap::Command,
    matches: &ArgMatches,
    watch: Arc<Watch>,
) -> Result<Output, Error> {
    let declared = matches.subcommand().and_then(|(name, matches)| {
        let mut options = program.find_subcommand(name)?.get_arguments();
        let formats = options.find(|option| option.get_id() == "format")?;
        let asked = matches
            .get_raw("format")
            .and_then(|mut raw| raw.next()?.to_str());
        Some((formats.get_possible_values(), asked))
    });
    let (formats, asked) = declared.unwrap_or_default();
    let mut out = Output::open(cli.output.as_deref(), &formats, asked, watch)?;
    if let Some((_, matches)) = matches.subcommand()
        && let Ok(Some(family)) = matches.try_get_one::<String>("family")
    {
        out.spare(family)?;
    }
    Ok(out)
}

impl Cli {
    fn run(self, mut out: Output) -> Result<Status, Error> {
        if let Some(threads) = self.threads {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads.into())
                .use_current_thread()
                .build_global()?;
        }
        let status = match self.command.run(&mut out)? {
            Status::Done if out.control().has_stopped() => Status::Open,
            status => status,
        };
        out.finish(status)?;
        Ok(status)
    }
}
