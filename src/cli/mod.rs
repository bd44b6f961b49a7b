//! The command line: arguments, progress and exit status.

mod commands;
mod destination;
mod options;
mod output;
mod progress;
mod watch;

use crate::api::{Error, ErrorKind, Result, Status};
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser};
use commands::Command;
use output::Output;
use std::ffi::OsString;
use std::io::{self, Write};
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

/// The exit status for bad input. The others are those of [`Status`].
const BAD_INPUT: u8 = 2;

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
        let status = cli.run(&program, &matches, watch.clone());
        *watch.hold() = true;
        watch.clear_bar();
        status
    });
    match watched.map_err(Error::new).flatten() {
        Ok(status) => status as u8,
        Err(error) => {
            // There is nowhere left to say that standard error is closed.
            writeln!(io::stderr(), "{error}").ok();
            BAD_INPUT
        }
    }
}

impl Cli {
    fn run(
        self,
        program: &clap::Command,
        matches: &ArgMatches,
        watch: Arc<Watch>,
    ) -> Result<Status> {
        let (name, matches) = matches.subcommand().unwrap_or(("", matches));
        let command = program.find_subcommand(name).unwrap_or(program);
        let mut out = Output::open(self.output, command, matches, watch)?;
        if let Ok(Some(family)) = matches.try_get_one::<String>("family") {
            out.spare(family)?;
        }
        if let Some(threads) = self.threads {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into());
            pool.use_current_thread()
                .build_global()
                .map_err(Error::new)?;
        }
        let status = match self.command.run(&mut out) {
            Ok(Status::Done) if out.control().has_stopped() => Status::Open,
            Err(error) if error.kind() == ErrorKind::Stopped => {
                out.give_up(error.message());
                Status::Open
            }
            Err(error) => output::unless_closed(Err(error)).map(|()| Status::Done)?,
            Ok(status) => status,
        };
        out.finish(status)?;
        Ok(status)
    }
}
