//! What every group of tests needs: seeded property tests and the program itself.

use proptest::test_runner::{Config, RngSeed};
use std::io::Write;
use std::process::{Command, Stdio};

/// A property-test configuration that gives the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(2020),
        failure_persistence: None,
        ..Config::default()
    }
}

/// What a finished process left behind.
#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|e| panic!("{e} in {self:?}"))
    }
}

/// Runs any program with `input` on its standard input.
pub fn run_program(program: &str, args: &[&str], input: &str) -> Run {
    let mut child = Command::new(program)
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap_or_else(|e| panic!("cannot start {program}: {e}"));
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // A program may refuse its input before reading all of it.
        scope.spawn(move || stdin.write_all(input.as_bytes()).ok());
        child.wait_with_output().unwrap()
    });
    Run {
        status: output.status.code(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_shapeproof");

/// Runs `shapeproof` with an empty standard input.
pub fn shapeproof(args: &[&str]) -> Run {
    run_program(PROGRAM, args, "")
}

/// A temporary `.toml` file, deleted when dropped.
pub struct File(tempfile::NamedTempFile);

impl File {
    pub fn new(text: &str) -> Self {
        let mut file = tempfile::NamedTempFile::with_suffix(".toml").unwrap();
        file.write_all(text.as_bytes()).unwrap();
        Self(file)
    }

    /// A place for output of any format.
    pub fn empty() -> Self {
        Self(tempfile::NamedTempFile::with_suffix(".txt").unwrap())
    }

    pub fn path(&self) -> &str {
        self.0.path().to_str().unwrap()
    }
}
