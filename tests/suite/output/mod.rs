//! Pictures, tables, reports and the command line.

mod command_line;
mod escaping;
#[cfg(target_os = "linux")]
mod files;
mod formulas;
mod manual;
mod pictures;
mod reports;
mod svg;
mod tables;
mod typesetting;

use crate::support::{PROGRAM, run_program};

const ASSORTED_FAMILY: &str = "tests/suite/output/data/assorted.toml";
const ASSORTED_SHAPES: &str = include_str!("data/assorted.txt");
const HOSTILE_FAMILY: &str = "tests/suite/output/data/hostile.toml";

/// From *Statistical Inference and the Sum of Squares Method*, chapter 11.
const HOPKINS: &str = "a b c | a-h a-i b-h b-c h-i i-c i-j j-x j-y j-z k-x | c x y z";

/// What a command that must succeed prints.
fn printed(args: &[&str], input: &str) -> String {
    let run = run_program(PROGRAM, args, input);
    assert_eq!((run.status, &run.stderr[..]), (Some(0), ""), "{args:?}");
    run.stdout
}
