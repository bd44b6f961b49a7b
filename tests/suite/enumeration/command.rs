//! `shapeproof enumerate`.

use super::{enumeration, query};
use crate::shapes::models;
use crate::support::{File, Run, shapeproof};
use itertools::Itertools;
use serde_json::{Value as Json, json};
use shapeproof::shape::{Class, Purpose, Query, Shape, Shard, Side};
use std::ops::ControlFlow;

const OPEN: &str = "parameters = ['d', 'm']\n[vertex.a]\nsize = 'd'\n[vertex.b]\nsize = 'm'\n[edge.e]\nends = ['a', 'b']";

fn enumerate(words: &str, more: &[&str]) -> Run {
    shapeproof(
        &["enumerate"]
            .into_iter()
            .chain(words.split(' '))
            .chain(more.iter().copied())
            .collect_vec(),
    )
}

fn output(words: &str, more: &[&str]) -> String {
    let run = enumerate(words, more);
    assert_eq!(run.status, Some(0), "{run:?}");
    run.stdout
}

#[test]
fn lines_read_back_as_the_shapes_that_were_visited() {
    for (model, class) in models::all()
        .iter()
        .cartesian_product([Class::Shape, Class::Left])
    {
        let left = Side::new([(0, 2), (model.types.len() - 1, 1)]);
        let query = Query {
            left,
            max_labels: Some(2),
            ..query(0, 1, 4, class)
        };
        let (enumeration, mut text) = (enumeration(model, &query), String::new());
        let write = |piece: shapeproof::shape::Piece| {
            let mut lines = String::new();
            piece
                .select::<()>(None::<fn(&Shape) -> _>, Some(&mut lines))
                .unwrap();
            lines
        };
        let _ = enumeration.run::<_, ()>(Purpose::Visiting, Shard::WHOLE, write, |lines| {
            text += &lines;
            ControlFlow::Continue(())
        });
        let read = text
            .lines()
            .map(|line| Shape::parse(line, model).unwrap().canonical());
        assert!(
            read.eq(enumeration.shapes().iter().map(Shape::canonical)),
            "{text}"
        );
    }
}

#[test]
fn a_visitor_that_stops_does_not_disturb_later_pieces() {
    let model = models::graphs();
    let enumeration = enumeration(&model, &query(2, 2, 7, Class::Middle));
    let odd_counts = |stops: bool| {
        let mut counts = Vec::new();
        let work = |piece: shapeproof::shape::Piece| match piece.index() % 2 {
            1 => piece.count(),
            _ => u64::from(
                stops
                    && piece.for_each(|shape| {
                        if shape.labels() > 12 {
                            ControlFlow::Break(false)
                        } else {
                            ControlFlow::Continue(())
                        }
                    }) == ControlFlow::Break(true),
            ),
        };
        let _ = enumeration.run::<_, ()>(Purpose::Visiting, Shard::WHOLE, work, |count| {
            counts.push(count);
            ControlFlow::Continue(())
        });
        counts
    };
    assert_eq!(odd_counts(true), odd_counts(false));
}

#[test]
fn output_is_the_same_on_any_number_of_threads() {
    let list = |threads| {
        output(
            "--left 2 --right 1 --vertices 7 --class left",
            &["--threads", threads],
        )
    };
    let alone = list("1");
    assert_eq!(alone.lines().count(), 111_994);
    assert!(alone == list("2") && alone == list("5"));
}

#[test]
fn shards_are_disjoint_and_make_up_the_whole() {
    let words = "--left 2 --right 1 --vertices 6 --class left";
    let shards = (1..=3)
        .map(|index| output(words, &["--shard", &format!("{index}/3")]))
        .collect_vec();
    assert!(
        shards
            .iter()
            .flat_map(|shard| shard.lines())
            .sorted()
            .eq(output(words, &[]).lines().sorted())
    );
}

#[test]
fn shards_are_even() {
    let count = |index| {
        output(
            "--left 2 --right 2 --vertices 8 --class middle --count",
            &["--shard", &format!("{index}/8")],
        )
    };
    let counts: Vec<u64> = (1..=8)
        .map(|index| count(index).trim().parse().unwrap())
        .collect();
    assert_eq!(counts.iter().sum::<u64>(), 21_588_388);
    assert!(
        counts.iter().max().unwrap() * 10 < counts.iter().min().unwrap() * 11,
        "{counts:?}"
    );
}

#[test]
fn a_filter_selects_lines_of_the_full_listing() {
    let words = "--left 2 --right 2 --vertices 5";
    let filtered = output(words, &["--where", "count(leftmost) == 2"]);
    let all = output(words, &[]);
    let all: std::collections::HashSet<&str> = all.lines().collect();
    assert!(filtered.lines().count() == 2516 && filtered.lines().all(|line| all.contains(line)));
    assert_eq!(
        output(words, &["--where", "is_middle", "--count"]),
        "2516\n"
    );
}

#[test]
fn open_weights_give_cases() {
    let model = File::new(OPEN);
    let words = "--left u --right v:b --vertices 4 --class left";
    let text = output(words, &["--family", model.path(), "--format", "json"]);
    let listed: Json = serde_json::from_str(&text).unwrap();
    assert_eq!(text, format!("{listed:#}\n"));
    let cases = listed["cases"].as_array().unwrap();
    assert_eq!(cases.len(), 2);
    for case in cases {
        let when = case["when"][0].as_str().unwrap();
        let settled = output(words, &["--family", model.path(), "--assume", when]);
        assert_eq!(json!(settled.lines().collect_vec()), case["shapes"]);
        assert!(
            output(words, &["--family", model.path(), "--count"])
                .contains(&format!("{} when {when}\n", case["count"]))
        );
    }
    let shard = enumerate(words, &["--family", model.path(), "--shard", "1/2"]);
    assert!(
        shard.status == Some(2) && shard.stdout.is_empty() && shard.stderr.contains("--assume"),
        "{shard:?}"
    );
}

#[test]
fn many_open_sizes_give_the_cases_that_matter() {
    let types = (0..4)
        .map(|t| format!("[vertex.t{t}]\nsize = 'n{t}'\n"))
        .join("");
    let kinds = [(0, 1), (1, 2), (2, 3), (0, 2)]
        .map(|(a, b)| format!("[edge.e{a}{b}]\nends = ['t{a}', 't{b}']\n"));
    let model = File::new(&format!(
        "parameters = ['n0', 'n1', 'n2', 'n3']\n{types}{}",
        kinds.concat()
    ));
    for words in [
        "--left u --right v --vertices 5 --class middle",
        "--left u,x:t1 --right v,y:t1 --vertices 5 --class middle",
        "--left u,x:t1 --right v:t2 --vertices 4 --class left",
        "--left u,x:t1 --right v --vertices 4 --class gamma",
    ] {
        let run = |more: &[&str]| {
            let words = words
                .split(' ')
                .map(|word| word.replace(',', " "))
                .collect_vec();
            let words = words.iter().map(String::as_str).collect_vec();
            let family = ["enumerate", "--family", model.path(), "--format", "json"];
            shapeproof(&[&family[..], &words, more].concat()).json()
        };
        let (listed, counted) = (run(&[]), run(&["--count"]));
        assert!(listed["cases"].as_array().unwrap().len() > 2, "{words}");
        // Each comparison is settled at a point, so there every light set is tried.
        for powers in [
            ["1/5", "1/3", "2"],
            ["1", "1/2", "1"],
            ["3", "1", "1/2"],
            ["1/2", "3", "3"],
        ] {
            let sizes = (1..)
                .zip(powers)
                .map(|(t, power)| format!("n{t} = n0^({power})"));
            let assumed = sizes
                .flat_map(|size| ["--assume".to_owned(), size])
                .collect_vec();
            let settled = run(&assumed.iter().map(String::as_str).collect_vec());
            let has = |all: &Json, key: &str| {
                all["cases"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .any(|case| case[key] == settled[key])
            };
            assert!(
                has(&listed, "shapes") && has(&counted, "count"),
                "{words} at {powers:?}"
            );
        }
    }
}

#[test]
fn a_filter_may_open_cases_too() {
    let model = File::new(OPEN);
    let listed = output(
        "--left u --right v --vertices 3",
        &[
            "--family",
            model.path(),
            "--where",
            "count(leftmost & b) == 1",
        ],
    );
    assert_eq!(
        listed
            .lines()
            .filter(|line| line.starts_with("# when"))
            .count(),
        2,
        "{listed}"
    );
    assert_eq!(
        listed.lines().filter(|line| line.contains('|')).count(),
        1,
        "{listed}"
    );
}

#[test]
fn impossible_requests_are_refused() {
    let refusals = [
        ("--left 1 --right 1 --vertices 500", "up to 32 vertices"),
        ("--left 1 --right 1 --vertices 20", "too many"),
        (
            "--left 16 --right 16 --vertices 32 --class middle",
            "too many",
        ),
        (
            "--left 1 --right 1 --vertices 3 --class shape",
            "--max-labels",
        ),
        (
            "--left 1 --right 1 --vertices 3 --family tensor-pca",
            "--max-labels",
        ),
        (
            "--left 1 --right 1 --vertices 3 --family tensor-pca --max-labels 4000000000",
            "too many",
        ),
        (
            "--left 1 --right 1 --vertices 30 --family tensor-pca --set r=8 --max-labels 4",
            "too many",
        ),
        ("--left 1 --right 1 --vertices 3 --shard 0/2", "I/K"),
        ("--left 1 --right 1 --vertices 3 --shard 3/2", "I/K"),
        ("--left u-v --right 1 --vertices 3", "not edges"),
    ];
    for (words, reason) in refusals {
        let run = enumerate(words, &[]);
        assert!(
            run.status == Some(2) && run.stdout.is_empty() && run.stderr.contains(reason),
            "{words}: {run:?}"
        );
    }
}

#[test]
fn a_stopped_run_does_not_pass_for_a_whole_one() {
    let words = "--left 2 --right 2 --vertices 9 --time-limit 0";
    let count = enumerate(words, &["--count"]);
    assert_eq!((count.status, count.stdout.as_str()), (Some(3), ""));
    let listing = enumerate(words, &["--format", "json", "--shard", "1/2"]);
    assert_eq!(
        (listing.status, &listing.json()["shard"]["finished"]),
        (Some(3), &json!(false))
    );
    assert!(
        enumerate(words, &[])
            .stdout
            .lines()
            .last()
            .unwrap()
            .starts_with("# incomplete")
    );
}

#[test]
fn merged_shards_are_the_unsharded_listing() {
    for words in [
        "--left 1 --right 1 --vertices 7",
        "--left 0 --right 0 --vertices 8",
        "--left 1 --right 0 --vertices 5 --family tensor-pca --max-labels 3",
        "--left 2 --right 2 --vertices 9 --class shape --max-labels 4",
    ] {
        let json = |more: &[&str]| enumerate(words, &[more, &["--format", "json"]].concat()).json();
        let part = |index| {
            let mut part = json(&["--shard", &format!("{index}/3")]);
            part.as_object_mut().unwrap().remove("shard").unwrap();
            part
        };
        let merged = shapeproof::render::jobs::shape::listing::merge((1..=3).map(part).collect());
        assert!(merged.unwrap() == json(&[]), "{words}");
    }
}

/// The most memory, in kilobytes, that a listing on 64 threads has held after its first 200 MB.
#[cfg(target_os = "linux")]
fn peak_memory(words: &str) -> u64 {
    use std::io::{Read, copy, sink};
    use std::process::{Command, Stdio};
    let mut child = Command::new(crate::support::PROGRAM)
        .args(["enumerate", "--threads", "64"])
        .args(words.split(' '))
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut listing = child.stdout.take().unwrap().take(200_000_000);
    let read = copy(&mut listing, &mut sink());
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id()));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(read.unwrap(), 200_000_000);
    let status = status.unwrap();
    let mut words = status
        .split_whitespace()
        .skip_while(|&word| word != "VmHWM:");
    words.nth(1).unwrap().parse().unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn many_threads_list_in_little_memory() {
    for words in [
        "--left 2 --right 2 --vertices 11 --class middle",
        "--left 2 --right 2 --vertices 4 --family sparse-wigner --max-labels 100",
    ] {
        let peak = peak_memory(words);
        assert!(peak < 100_000, "{words}: {peak} kB");
    }
}

#[test]
fn a_piece_can_be_handed_to_another_thread() {
    let model = models::graphs();
    let enumeration = enumeration(&model, &query(1, 1, 5, Class::Proper));
    let mut total = 0;
    let _ = enumeration.run::<_, ()>(
        Purpose::Visiting,
        Shard::WHOLE,
        |piece| std::thread::scope(|scope| scope.spawn(|| piece.count()).join().unwrap()),
        |count| {
            total += count;
            ControlFlow::Continue(())
        },
    );
    assert_eq!(total, enumeration.count());
}

#[test]
fn a_hyperedge_on_twelve_types_needs_a_vertex_of_each() {
    let types: String = (0..12)
        .map(|i| format!("[vertex.t{i}]\nsize = 'n'\n"))
        .collect();
    let ends: Vec<_> = (0..12).map(|i| format!("t{i}")).collect();
    let model = crate::support::File::new(&format!(
        "parameters = ['n']\n{types}[edge.e]\nends = {ends:?}"
    ));
    let count = |vertices| {
        let args = [
            "enumerate",
            "--left=0",
            "--right=0",
            "--count",
            "--family",
            model.path(),
            vertices,
        ];
        crate::support::shapeproof(&args).stdout
    };
    // With 13 vertices one type has two, and each of those needs its own edge.
    assert_eq!(
        ["--vertices=11", "--vertices=12", "--vertices=13"].map(count),
        ["0\n", "1\n", "12\n"]
    );
}

#[test]
fn a_number_beside_a_type_is_not_taken_for_one_vertex() {
    let count = |side| {
        let rest = ["--right", "0", "--vertices", "2", "--max-labels", "1"];
        shapeproof(
            &[
                &["enumerate", "--family", "sparse-pca", "--left", side],
                &rest[..],
            ]
            .concat(),
        )
    };
    for side in ["2:sample", "2 s:sample"] {
        let run = count(side);
        assert!(run.stderr.contains("a number of vertices"), "{run:?}");
    }
    assert_eq!(count("1:sample").stdout, count("s:sample").stdout);
}
