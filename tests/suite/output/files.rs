//! No run destroys a file, and every run can be stopped.

use crate::support::{PROGRAM, Run, run_program};
use std::fs;

struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        Self(folder)
    }

    /// Runs a line of the shell in the folder, with the program as `$S`.
    fn run(&self, line: &str) -> Run {
        let script = format!("cd \"$1\"; S=$0; {line}");
        run_program(
            "sh",
            &["-c", &script, PROGRAM, self.0.path().to_str().unwrap()],
            "",
        )
    }

    fn refuses(&self, line: &str, cause: &str) {
        let run = self.run(line);
        assert!(
            run.status == Some(2) && run.stderr.contains(cause),
            "{line}: {run:?}"
        );
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

const COUNT: &str = "$S enumerate --left 2 --right 1 --vertices 5 --class left --count";
const ENDLESS: &str = "$S enumerate --left 2 --right 2 --vertices 11 --class middle --count";
const ENDLESS_LEMMA: &str = "[[lemma]]\nname = 'long'\nforall = ['a: proper']\nclaim = 'automorphisms(a) != 7919'\nmax_vertices = 11\n";

#[test]
fn a_stream_is_added_to() {
    let folder = Folder::with(&[("log", "old\n")]);
    for target in [
        "/dev/stdout >> log",
        "- >> log",
        "/dev/stderr 2>> log",
        "/dev/fd/3 3>> log",
    ] {
        assert_eq!(folder.run(&format!("{COUNT} -o {target}")).status, Some(0));
    }
    assert_eq!(folder.read("log"), "old\n516\n516\n516\n516\n");
    assert_eq!(folder.run("ls").stdout, "log\n");
}

#[test]
fn no_result_replaces_an_input_or_another_result() {
    let family = "parameters = ['n']\ncoefficient = '0'\n";
    let lemmas = "family = 'f'\n[[lemma]]\nname = 'one'\nclaim = '1 == 1'\n";
    let folder = Folder::with(&[("f", family), ("l", lemmas), ("c", "{}"), ("shapes", "| |")]);
    for line in [
        "$S check f -o ./f",
        "$S check f --certificate f",
        "ln -s f link; $S check f --smtlib link",
        "$S shape '| |' --family f -o f",
        "$S test l -o l",
        "$S test l -o f",
        "$S verify f c -o c",
        "$S verify f c -o f",
        "$S merge c -o c",
        "$S table -o shapes < shapes",
    ] {
        folder.refuses(line, "would overwrite the input");
    }
    folder.refuses("$S new -o f", "may hold your changes");
    folder.refuses("$S check f --certificate new -o ./new", "two results");
    assert_eq!(
        ["f", "l", "c", "shapes"].map(|name| folder.read(name)),
        [family, lemmas, "{}", "| |"]
    );
}

#[test]
fn an_extension_is_a_promise() {
    let folder = Folder::with(&[]);
    for line in [
        "$S report mpw -o r.pdf",
        "$S report mpw --format latex -o r.PDF",
        "$S shape '| |' -o r.csv",
        "$S draw '| |' -o r.json",
        "$S new -o r.png",
    ] {
        folder.refuses(line, "cannot write a .");
    }
    for (name, options) in [("a.txt", ""), ("a.17", ""), ("a.dat", "--format text")] {
        folder.run(&format!("{COUNT} -o {name} {options}"));
        assert_eq!(folder.read(name), "516\n");
    }
}

#[test]
fn paths_are_checked_before_the_search() {
    let folder = Folder::with(&[("kept", "old")]);
    folder.refuses(&format!("chmod a-w kept; {ENDLESS} -o kept"), "read-only");
    folder.refuses(&format!("{ENDLESS} -o missing/"), "cannot write");
    folder.refuses(
        "$S check fixed-size --max-vertices 8 --certificate missing/c",
        "cannot write",
    );
    assert_eq!(folder.read("kept"), "old");
}

#[test]
fn a_full_standard_error_changes_no_status() {
    let line = "$S test l --time-limit 10ms -o old 2> /dev/full";
    let folder = Folder::with(&[("old", "old"), ("l", ENDLESS_LEMMA)]);
    assert_eq!(folder.run(line).status, Some(3));
    assert_eq!(folder.run("$S check missing 2> /dev/full").status, Some(2));
}

#[test]
fn a_stopped_run_leaves_the_old_file() {
    let folder = Folder::with(&[("old", "old"), ("l", ENDLESS_LEMMA)]);
    for job in [ENDLESS, "$S test l"] {
        let run = folder.run(&format!("{job} --time-limit 50ms -o old"));
        assert_eq!(
            (run.status, &folder.read("old")[..]),
            (Some(3), "old"),
            "{run:?}"
        );
    }
    assert!(folder.read("old.partial").contains("long"));
}

#[test]
fn a_stopped_test_exits_3_unless_it_has_refuted() {
    let refuted = format!("[[lemma]]\nname = 'no'\nclaim = '1 == 2'\n{ENDLESS_LEMMA}");
    let folder = Folder::with(&[
        ("proved", &format!("{ENDLESS_LEMMA}expect = 'proved'")),
        ("refuted", &refuted),
        ("old", "old"),
    ]);
    assert_eq!(
        folder.run("$S test proved --time-limit 50ms").status,
        Some(3)
    );
    assert_eq!(
        folder.run("$S test refuted --time-limit 1s -o old").status,
        Some(1)
    );
    assert_eq!(folder.read("old"), "old");
    assert!(folder.read("old.partial").contains("refuted"));
}

/// One evaluation is never interrupted, so the process has to be ended.
#[test]
fn a_test_that_does_not_stop_still_reports_what_it_refuted() {
    let slow = "sum(a in shapes(1, 1, 5): sum(b in shapes(1, 1, 5): sum(c in shapes(1, 1, 4): \
        labels(compose(a, b, c)) + j))) > 0";
    let earlier = format!(
        "[[lemma]]\nname = 'no'\nclaim = '1 == 2'\n[[lemma]]\nname = 'slow'\nforall = ['j: natural']\nclaim = '{slow}'"
    );
    let same =
        format!("[[lemma]]\nname = 'no'\nforall = ['j: natural']\nclaim = 'j > 0 and {slow}'");
    let folder = Folder::with(&[("earlier", &earlier), ("same", &same)]);
    for file in ["earlier", "same"] {
        let run = folder.run(&format!(
            "$S test {file} --time-limit 1s --format json --certificate {file}.json"
        ));
        let lemmas = run.json()["lemmas"].as_array().unwrap().clone();
        assert_eq!(
            (run.status, &lemmas[0]["verdict"]),
            (Some(1), &"refuted".into())
        );
        assert!(lemmas.last().unwrap()["searched"]["stopped"].is_string());
        assert_eq!(
            folder.run(&format!("$S verify {file} {file}.json")).status,
            Some(0)
        );
    }
}

/// Opening a pipe that nobody writes to never ends, and asks nobody whether to go on.
#[test]
fn a_command_that_does_not_listen_is_stopped_too() {
    let folder = Folder::with(&[("old", "old")]);
    let run = folder.run("mkfifo pipe; $S region pipe --time-limit 10ms --format json");
    assert_eq!(
        (run.status, &run.json()["verdict"]),
        (Some(3), &"undecided".into())
    );
    // The pipe opens for writing once the program has opened it, by when it listens for the signal.
    let run = folder.run("$S report pipe -o old & exec 3> pipe; kill -INT $!; wait $!");
    assert_eq!(
        (run.status, &run.stderr[..]),
        (Some(3), "incomplete: interrupted\n")
    );
    assert_eq!(folder.read("old"), "old");
}
