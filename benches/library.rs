//! Times library calls on one thread, for `benches/compare.py`, which gives the same inputs to the peers.
//!
//! It reads `shapes.txt` and `vectors.txt` from the folder in `SHAPEPROOF_INPUTS`, and prints a
//! name and its seconds on each line.

use shapeproof::analysis::conditions::verify;
use shapeproof::analysis::conditions::{check, region};
use shapeproof::analysis::{matrix::Options, run::Control};
use shapeproof::family::{Family, Overrides};
use shapeproof::linear::negative_vector;
use shapeproof::number::{NoAssumptions, Value};
use shapeproof::search::arithmetic::Regime;
use shapeproof::shape::{Shape, Weights};
use std::{error::Error, hint::black_box, path::Path, time::Instant};

/// Prints the least time of three runs.
fn time<T>(name: &str, job: impl Fn() -> T) {
    let once = |_| {
        let start = Instant::now();
        black_box(job());
        start.elapsed()
    };
    println!(
        "{name}\t{}",
        (0..3).map(once).min().unwrap_or_default().as_secs_f64()
    );
}

fn main() -> Result<(), Box<dyn Error>> {
    let Ok(inputs) = std::env::var("SHAPEPROOF_INPUTS") else {
        println!("run benches/run, which makes the inputs");
        return Ok(());
    };
    let read = |name| std::fs::read_to_string(Path::new(&inputs).join(name));

    let graphs = Family::simple_graphs(&Overrides::default())?;
    let (model, text) = (graphs.model(), read("shapes.txt")?);
    let shapes = text
        .lines()
        .map(|line| Shape::parse(line, model).map_err(|error| error.message));
    let shapes = shapes.collect::<Result<Vec<_>, _>>()?;
    let weights = Weights::new(model, &NoAssumptions);
    time("canonical", || {
        shapes
            .iter()
            .for_each(|shape| drop(black_box(shape.canonical())))
    });
    time("separator", || {
        shapes
            .iter()
            .filter_map(|shape| shape.leftmost(&weights).ok())
            .map(|set| set.len())
            .sum::<usize>()
    });

    let numbers = |line: &str| {
        line.split(' ')
            .map(str::parse)
            .collect::<Result<Vec<i64>, _>>()
    };
    let vectors = read("vectors.txt")?
        .lines()
        .map(numbers)
        .collect::<Result<Vec<_>, _>>()?;
    let dot = |a: &[i64], b: &[i64]| Value::from(a.iter().zip(b).map(|(x, y)| x * y).sum::<i64>());
    let gram: Vec<Vec<_>> = vectors
        .iter()
        .map(|a| vectors.iter().map(|b| dot(a, b)).collect())
        .collect();
    assert_eq!(negative_vector(&gram)?, None);
    time("semidefinite", || negative_vector(&gram));

    let family = Family::load("sparse-pca", &Overrides::default())?;
    // A new regime each time, since one remembers its answers.
    let checked = || {
        Ok::<_, Box<dyn Error>>(check(
            &family,
            &Regime::new(family.constraints())?,
            &Options::default(),
            &Control::default(),
        )?)
    };
    let certificate = checked()?.certificate(&family).ok_or("no certificate")?;
    let certificate = serde_json::to_string(&certificate)?;
    time("check", checked);
    time("verify", || verify(&family, &certificate));
    time("region", || region(&family));
    Ok(())
}
