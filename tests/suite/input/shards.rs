//! Shards merge to exactly the unsharded result, and nothing else merges.

use crate::support::{File, PROGRAM, Run, run_program, shapeproof};
use shapeproof::analysis::run::{Control, Observer, Stopped};
use std::sync::{Arc, Mutex};
use std::time::Duration;

const LISTING: [&str; 9] = [
    "enumerate",
    "--left",
    "2",
    "--right",
    "1",
    "--vertices",
    "6",
    "--class",
    "left",
];

const LEMMAS: &str = r#"
[[lemma]]
name = "True, and too hard to prove"
forall = ["a: proper"]
claim = "components <= count(vertices) and automorphisms >= 1"
max_vertices = 4

[[lemma]]
name = "False from five vertices on"
forall = ["a: middle"]
claim = "count(edges) <= 6"
max_vertices = 5
"#;

fn run(job: &[&str], more: &[&str]) -> Run {
    shapeproof(&[job, more].concat())
}

fn shard(job: &[&str], which: &str) -> String {
    run(job, &["--shard", which, "--format", "json"]).stdout
}

fn merge(results: &[String], more: &[&str]) -> Run {
    let files: Vec<_> = results.iter().map(|result| File::new(result)).collect();
    run(
        &["merge"],
        &files
            .iter()
            .map(File::path)
            .chain(more.iter().copied())
            .collect::<Vec<_>>(),
    )
}

#[track_caller]
fn assert_merges(job: &[&str], status: i32) -> Vec<String> {
    let whole = run(job, &["--format", "json"]);
    assert_eq!(whole.status, Some(status), "{}", whole.stderr);
    let shards = ["3/3", "1/3", "2/3"]
        .map(|which| shard(job, which))
        .to_vec();
    for merged in [
        merge(&shards, &["--format", "json"]),
        merge(&[shard(job, "1/1")], &["--format", "json"]),
    ] {
        assert_eq!((merged.json(), merged.status), (whole.json(), whole.status));
    }
    shards
}

#[test]
fn listings_and_counts() {
    for job in [
        LISTING.to_vec(),
        [&LISTING[..], &["--count", "--where", "norm >= n^2"]].concat(),
    ] {
        let shards = assert_merges(&job, 0);
        assert_eq!(
            run_program(PROGRAM, &["merge"], &shards.concat()).stdout,
            shapeproof(&job).stdout
        );
    }
}

#[test]
fn lemmas() {
    let file = File::new(LEMMAS);
    let text = merge(&assert_merges(&["test", file.path()], 1), &[]).stdout;
    assert!(
        text.contains("False from five vertices on: refuted"),
        "{text}"
    );
    assert_merges(&["test", file.path(), "--max-vertices", "4"], 0);
}

#[test]
fn exact_matrices() {
    let job = [
        "matrices",
        "communities",
        "--decide",
        "--max-vertices",
        "3",
        "--max-separator",
        "2",
    ];
    assert_merges(&job, 3);
    assert_merges(&[&job[..], &["--set", "c=1/2"]].concat(), 1);
}

#[test]
fn checks() {
    let job = [
        "check",
        "communities",
        "--max-vertices",
        "3",
        "--set",
        "c=5/2",
    ];
    let shards = assert_merges(&job, 3);
    assert_merges(&[&job[..5], &["c=1/2"]].concat(), 1);
    assert_merges(&["check", "fixed-size"], 1);
    // Counting settles these, so that each shard has the whole result.
    assert_merges(&["check", "planted-clique"], 1);
    let text = merge(&assert_merges(&["check", "tensor-pca"], 0), &[]).stdout;
    assert!(text.contains("truncation  proved"), "{text}");

    let stopped = shard(&[&job[..], &["--time-limit", "0s"]].concat(), "3/3");
    let refused = merge(&[stopped, shards[1].clone(), shards[2].clone()], &[]);
    assert!(refused.stderr.contains("stopped before"), "{refused:?}");
    assert_eq!(run(&job, &["--shard", "1/3"]).status, Some(2));
}

#[test]
fn anything_but_a_complete_set_is_refused() {
    let [one, two, three] = ["1/3", "2/3", "3/3"].map(|which| shard(&LISTING, which));
    let third = |job: &[&str]| shard(&[&LISTING[..], job].concat(), "3/3");
    for (last, message) in [
        (None, "1 of the 3 shards is missing: 3"),
        (Some(two.clone()), "are both shard 2/3"),
        (Some(three.repeat(2)), "are both shard 3/3"),
        (
            Some(shard(&LISTING, "3/4")),
            "differ in their number of shards",
        ),
        (
            Some(third(&["--where", "is_gamma"])),
            "differ in their where",
        ),
        (Some(third(&["--family", "mpw"])), "differ in their family"),
        (
            Some(three.replace(env!("CARGO_PKG_VERSION"), "0.0.0")),
            "differ in their version",
        ),
        (
            Some(third(&["--time-limit", "0s"])),
            "stopped before it finished",
        ),
        (
            Some(three[..three.len() / 2].to_owned()),
            "not the result of a shard",
        ),
        (Some(String::new()), "it is empty"),
        (
            Some(run(&LISTING, &["--format", "json"]).stdout),
            "no key `shard`",
        ),
    ] {
        let refused = merge(
            &[one.clone(), two.clone()]
                .into_iter()
                .chain(last)
                .collect::<Vec<_>>(),
            &[],
        );
        assert!(
            refused.stderr.contains(message),
            "{message}: {}",
            refused.stderr
        );
        assert_eq!((refused.status, refused.stdout.as_str()), (Some(2), ""));
    }
}

#[test]
#[ignore = "needs GNU parallel"]
fn under_gnu_parallel() {
    let job = [
        &["--will-cite", "--halt", "now,fail=1", PROGRAM][..],
        &LISTING,
        &["--shard", "{}/8", "--format", "json"],
    ]
    .concat();
    let shards = run_program("parallel", &job, "1\n2\n3\n4\n5\n6\n7\n8\n");
    assert_eq!(shards.status, Some(0), "{}", shards.stderr);
    assert_eq!(
        run_program(PROGRAM, &["merge"], &shards.stdout).stdout,
        shapeproof(&LISTING).stdout
    );
}

#[test]
fn a_control_reports_progress_and_stops_its_clones() {
    struct Log(Mutex<Vec<String>>);
    impl Observer for Log {
        fn begin(&self, stage: &str, steps: Option<u64>) {
            self.0.lock().unwrap().push(format!("{stage} {steps:?}"));
        }
        fn advance(&self, steps: u64) {
            self.0.lock().unwrap().push(steps.to_string());
        }
    }
    let log = Arc::new(Log(Mutex::default()));
    let control = Control::default()
        .with_observer(log.clone())
        .with_budget(Duration::MAX);
    control.begin("7 vertices", Some(5));
    assert_eq!(control.advance(2), Ok(()));
    control.clone().interrupt();
    assert_eq!(control.advance(1), Err(Stopped::Interrupted));
    assert_eq!(*log.0.lock().unwrap(), ["7 vertices Some(5)", "2", "1"]);
    assert_eq!(
        Control::default().with_budget(Duration::ZERO).check(),
        Err(Stopped::OutOfTime)
    );
}
