//! The front door, used as a program outside the crate uses it.

#[allow(dead_code)]
#[path = "suite/support.rs"]
mod support;

use crate::support::shapeproof;
use serde::Serialize;
use serde_json::{from_value, json};
use shapeproof::{
    Answer, Control, Conventions, Edge, EnumerateOptions, ErrorKind, Family, Format, Graph,
    GraphMatrix, Lemmas, Observer, Overrides, Place, ShapeList, Status, Verdict, merge,
};
use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

fn options<T: serde::de::DeserializeOwned>(json: serde_json::Value) -> T {
    from_value(json).unwrap()
}

/// `command` has `;` between its arguments.
fn same(answer: shapeproof::Result<impl Answer + Serialize + 'static>, command: &str) {
    let answer = answer.unwrap();
    for format in [
        Format::Text,
        Format::Json,
        Format::Latex,
        Format::Markdown,
        Format::Html,
    ] {
        let name = format.to_string();
        let run = shapeproof(
            &command
                .split(';')
                .chain(["--format", &name])
                .collect::<Vec<_>>(),
        );
        assert_eq!(
            answer.render(format).unwrap(),
            run.stdout,
            "{command} as {format}"
        );
        assert_eq!(Some(answer.status() as i32), run.status, "{command}");
        if format == Format::Json {
            assert_eq!(serde_json::to_value(&answer).unwrap(), run.json());
        }
    }
    let fragment = answer.render(Format::HtmlFragment).unwrap();
    assert!(fragment.starts_with("<div class=\"shapeproof\"") && !fragment.contains("body {"));
}

#[test]
fn each_call_gives_what_its_command_prints() {
    let (family, go) = (Family::load("planted-clique").unwrap(), &Control::default());
    let edge = "u | u-v | v";
    same(family.check(), "check;planted-clique");
    same(family.region(), "region;planted-clique");
    same(
        family.matrices(&options(json!({"max_vertices": 2})), go),
        "matrices;planted-clique;--max-vertices;2",
    );
    same(
        Family::load("mpw")
            .unwrap()
            .blocks(&options(json!({"degree": 2})), go),
        "blocks;mpw;--degree;2",
    );
    let lemmas = "tests/stored/1/lemmas.toml";
    same(
        Lemmas::load(lemmas)
            .unwrap()
            .test_with(&options(json!({"max_vertices": 2})), go),
        &format!("test;{lemmas};--max-vertices;2"),
    );
    let family = Family::simple_graphs().unwrap();
    same(
        family.shape(edge).unwrap().describe(&Default::default()),
        &format!("shape;{edge}"),
    );
    same(
        family.multiply(&[edge, edge], Conventions::default(), go),
        &format!("multiply;{edge};{edge}"),
    );
    same(
        family.table(ShapeList::Each(&[edge.into()]), &Default::default(), go),
        &format!("table;{edge}"),
    );
    let three = json!({"gamma": "u | u-w |", "tau": "| |", "gamma_prime": "u | u-w |"});
    same(
        family.patterns(&options(three)),
        "patterns;u | u-w |;| |;u | u-w |",
    );
    for (count, flag) in [(false, ""), (true, ";--count")] {
        let query =
            json!({"left": "1", "right": "1", "vertices": 3, "count": count, "shard": "1/1"});
        same(
            family.enumerate(&options(query), go),
            &format!("enumerate;--left;1;--right;1;--vertices;3;--shard;1/1{flag}"),
        );
    }
}

#[test]
fn certificates_and_shards_go_back_in() {
    let family = Family::load("sparse-wigner").unwrap();
    let certificate = family.check().unwrap().certificate().unwrap();
    assert_eq!(
        family.verify("c", &certificate).unwrap().verdict(),
        Verdict::Proved
    );
    let other = family
        .with(&options::<Overrides>(json!({"assume": ["k << sqrt(n)"]})))
        .unwrap();
    assert_eq!(
        other.verify("c", &certificate).unwrap().status(),
        Status::Failed
    );

    let graphs = Family::simple_graphs().unwrap();
    let shards = ["1/2", "2/2"].map(|shard| {
        let query = json!({"left": "2", "right": "1", "vertices": 5, "class": "left", "count": true, "shard": shard});
        (shard, graphs.enumerate(&options(query), &Control::default()).unwrap().render(Format::Json).unwrap())
    });
    assert_eq!(
        merge(&shards).unwrap().render(Format::Text).unwrap(),
        "516\n"
    );
}

#[test]
fn an_error_has_its_place_and_the_message_of_the_command() {
    let error = Family::parse("parameters = ['n']\ncoefficient = 'λ + kk'").unwrap_err();
    let place = Place {
        source: "family".into(),
        line: 2,
        column: 16,
        end_line: 2,
        end_column: 17,
    };
    assert_eq!(
        (error.kind(), error.place()),
        (ErrorKind::Input, Some(place))
    );
    let error = Family::simple_graphs().unwrap().shape("u | v").unwrap_err();
    assert_eq!(format!("{error}\n"), shapeproof(&["shape", "u | v"]).stderr);
    assert!(from_value::<shapeproof::CheckOptions>(json!({"max_vertex": 2})).is_err());
}

#[test]
fn shapes_are_equal_when_isomorphic() {
    let family = Family::simple_graphs().unwrap();
    let shapes = ["u | u-w w-v | v", "a | c-b a-c | b", "u | u-w u-v | v"]
        .map(|text| family.shape(text).unwrap());
    assert_eq!(shapes.iter().cloned().collect::<HashSet<_>>().len(), 2);
    assert_eq!(shapes[0].norm().unwrap().to_string(), "n");
    assert_eq!(shapes[0].transpose(), shapes[1]);
    assert_ne!(shapes[2].transpose(), shapes[2]);
    assert!(shapes[0].render(Format::Svg).unwrap().contains("<svg"));
}

#[test]
fn a_shape_goes_to_lists_and_back() {
    let family = Family::load("sparse-pca").unwrap();
    let query = options(
        json!({"left": "u^2", "right": "1", "vertices": 3, "max_labels": 3, "class": "shape"}),
    );
    let shapes: Vec<_> = family
        .shapes(&query, &Control::default())
        .unwrap()
        .map(Result::unwrap)
        .collect();
    assert!(shapes.len() > 10);
    for shape in shapes {
        assert_eq!(family.shape_from(&shape.graph()).unwrap(), shape);
    }
    let family = Family::simple_graphs().unwrap();
    for [a, b] in [["a", "b"], ["(0, 1)", "x | y"], ["u1", "u_1"], ["0", ""]] {
        let edge = Edge {
            ends: vec![a.into(), b.into()],
            kind: None,
            label: None,
        };
        let graph = Graph {
            edges: vec![edge],
            left: vec![(a.into(), 1)],
            ..Graph::default()
        };
        assert_eq!(
            family.shape_from(&graph).unwrap(),
            family.shape("u | u-w |").unwrap()
        );
    }
    assert!(
        family
            .shape_from(&options(json!({"edges": [{"ends": ["a", "a"]}]})))
            .is_err()
    );
}

#[test]
fn lazy_enumeration_is_the_listing() {
    let (family, go) = (Family::simple_graphs().unwrap(), &Control::default());
    let query: EnumerateOptions =
        options(json!({"left": "2", "right": "2", "vertices": 6, "where": "count(edges) < 6"}));
    let lazy: Vec<_> = family
        .shapes(&query, go)
        .unwrap()
        .map(Result::unwrap)
        .collect();
    let listing = family
        .enumerate(&query, go)
        .unwrap()
        .render(Format::Text)
        .unwrap();
    assert!(lazy.len() > 1000);
    assert!(
        listing
            .lines()
            .map(|line| family.shape(line).unwrap())
            .eq(lazy)
    );
    let endless = options(json!({"left": "2", "right": "2", "vertices": 11}));
    let mut shapes = family.shapes(&endless, go).unwrap();
    assert_eq!(shapes.by_ref().take(5).flatten().count(), 5);
    go.interrupt();
    assert_eq!(
        shapes.last().unwrap().unwrap_err().kind(),
        ErrorKind::Stopped
    );
}

#[test]
fn graph_matrices_are_values() -> shapeproof::Result<()> {
    let family = Family::simple_graphs()?;
    let matrix = |text| family.matrix(text, Conventions::default());
    let (a, identity) = (matrix("u | u-v | v")?, matrix("u | | u")?);
    let terms = |matrix: GraphMatrix| {
        matrix
            .terms()
            .unwrap()
            .into_iter()
            .map(|(shape, value)| (shape, value.to_string()))
            .collect::<Vec<_>>()
    };
    let path = a.power(2)?.minus(&identity.scaled("n - 1")?)?;
    assert_eq!(
        terms(path.clone()),
        [(family.shape("u | u-w w-v | v")?, "1".into())]
    );
    assert_eq!(a.power(4)?.trace()?.to_string(), "2*n^3 - 5*n^2 + 3*n");
    assert!(a.plus(&a)?.equals(&a.transpose().scaled("2")?)? && !a.equals(&path)?);
    let column = matrix("u | u-w |")?;
    assert!(
        a.times(&column)?
            .transpose()
            .equals(&column.transpose().times(&a)?)?
    );
    assert!(
        column
            .times(&a)
            .unwrap_err()
            .message()
            .contains("match no columns")
    );
    assert!(
        a.plus(&Family::load("tensor-pca")?.matrix("| |", Conventions::default())?)
            .is_err()
    );
    assert!(
        path.expansion()?
            .render(Format::Latex)?
            .contains("tikzpicture")
    );
    Ok(())
}

/// Stops the job that it watches, at the first sign of progress.
struct Impatient(OnceLock<Control>);

impl Observer for Impatient {
    fn begin(&self, _: &str, _: Option<u64>) {}

    fn advance(&self, _: u64) {
        self.0.get().unwrap().interrupt();
    }
}

#[test]
fn a_job_can_be_watched_and_stopped() {
    let observer = Arc::new(Impatient(OnceLock::new()));
    let control = observer
        .0
        .get_or_init(|| Control::default().with_observer(observer.clone()));
    let endless = options(
        json!({"left": "2", "right": "2", "vertices": 11, "class": "middle", "count": true}),
    );
    let error = Family::simple_graphs()
        .unwrap()
        .enumerate(&endless, control)
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Stopped);
}

#[test]
fn a_matrix_of_ones_own_is_tested_exactly() {
    let matrix = |rows: [[i64; 2]; 2]| {
        rows.map(|row| row.map(|x| num_bigint::BigInt::from(x).into()).to_vec())
    };
    assert_eq!(
        shapeproof::negative_vector(&matrix([[1, 2], [2, 4]])).unwrap(),
        None
    );
    let x = shapeproof::negative_vector(&matrix([[0, 1], [1, 0]]))
        .unwrap()
        .unwrap();
    assert!(&x[0] * &x[1] < Default::default());
    assert!(shapeproof::negative_vector(&matrix([[1, 2], [0, 1]])).is_err());
}
