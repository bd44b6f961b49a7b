//! What all commands share: help, errors, output files and pipes.

use super::printed;
use crate::support::{PROGRAM, shapeproof};
use std::fs;
use std::process::{Command, Stdio};

fn commands() -> Vec<String> {
    let help = printed(&["--help"], "");
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = lines.map_while(|line| line.split_whitespace().next());
    names
        .filter(|&name| name != "help")
        .map(str::to_owned)
        .collect()
}

#[test]
fn every_command_has_an_example_a_completion_and_a_place_in_the_manual() {
    let (script, manual) = (
        printed(&["completions", "bash"], ""),
        fs::read_to_string("docs/commands.md").unwrap(),
    );
    assert!(commands().len() >= 16);
    for command in commands() {
        let help = printed(&[&command, "--help"], "");
        let (options, example) = help.split_once("Example").expect(&command);
        assert!(example.contains(&format!("shapeproof {command}")), "{help}");
        assert!(script.contains(&command), "{command}");
        assert!(
            manual.contains(&format!("`{command}")),
            "{command} is not in docs/commands.md"
        );
        for option in options
            .split_whitespace()
            .filter(|word| word.starts_with("--"))
        {
            let option = option.trim_end_matches(|c: char| !c.is_alphabetic());
            assert!(
                manual.contains(option),
                "{command} {option} is not in docs/commands.md"
            );
        }
    }
}

#[test]
fn contradictory_assumptions_are_named() {
    let run = shapeproof(&[
        "table",
        "--family",
        "planted-clique",
        "--assume",
        "k >> n",
        "| |",
    ]);
    assert_eq!((run.status, &run.stdout[..]), (Some(2), ""));
    assert!(
        run.stderr.contains("`k >> n` contradicts `k << sqrt(n)`"),
        "{}",
        run.stderr
    );
}

#[test]
fn an_output_file_is_written_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("shapes.svg");
    let path = file.to_str().unwrap();
    assert_eq!(
        shapeproof(&["draw", "| |", "not a shape", "--output", path]).status,
        Some(2)
    );
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);

    assert_eq!(printed(&["draw", "| |", "--output", path], ""), "");
    let written = fs::read_to_string(&file).unwrap();
    assert_eq!(written, printed(&["draw", "| |", "--format", "svg"], ""));

    assert_eq!(
        shapeproof(&["draw", "not a shape", "--output", path]).status,
        Some(2)
    );
    assert_eq!(fs::read_to_string(&file).unwrap(), written);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_file_that_cannot_be_written_is_named() {
    let folder = tempfile::tempdir().unwrap();
    for path in [
        folder.path().to_owned(),
        folder.path().join("missing/out.tex"),
    ] {
        let run = shapeproof(&["draw", "| |", "--output", path.to_str().unwrap()]);
        assert_eq!(run.status, Some(2));
        assert!(
            run.stderr
                .contains(&format!("cannot write {}", path.display())),
            "{}",
            run.stderr
        );
    }
}

#[cfg(unix)]
#[test]
fn a_link_to_the_output_file_stays_a_link() {
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    fs::write(&file, "old").unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    printed(&["draw", "| |", "--output", link.to_str().unwrap()], "");
    assert!(link.is_symlink() && fs::read_to_string(file).unwrap().contains("tikzpicture"));
}

#[test]
fn a_closed_pipe_is_quiet_and_hides_no_verdict() {
    let runs: [(&[&str], i32); 4] = [
        (&["table", "| |"], 0),
        (&["completions", "zsh"], 0),
        (
            &[
                "enumerate",
                "--left",
                "2",
                "--right",
                "2",
                "--vertices",
                "7",
            ],
            0,
        ),
        (&["check", "planted-clique"], 1),
    ];
    for (args, status) in runs {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = Command::new(PROGRAM)
            .args(args)
            .stdin(Stdio::null())
            .stdout(writer)
            .output()
            .unwrap();
        assert_eq!(
            (run.status.code(), &run.stderr[..]),
            (Some(status), &b""[..]),
            "{args:?}"
        );
    }
}
