//! Times library calls on one thread, for `benches/compare.py`, which gives the same inputs to the peers.
//!
//! It reads `shapes.txt` and `vectors.txt` from the folder in `SHAPEPROOF_INPUTS`, and prints a
//! name and its seconds on each line.

// These layers are private, so they are compiled in. The peers are timed at the same level.
#[allow(dead_code, unused_imports, unreachable_pub)]
#[path = "../src/linear/mod.rs"]
mod linear;
#[allow(dead_code, unused_imports, unreachable_pub)]
#[path = "../src/number/mod.rs"]
mod number;
#[allow(dead_code, unused_imports, unreachable_pub)]
#[path = "../src/shape/mod.rs"]
mod shape;

use linear::negative_vector;
use number::{NoAssumptions, Value};
use shape::{Model, Shape, Weights};
use shapeproof::Family;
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

    let graphs = Model::simple_graphs(Value::power_of_n(1.into()), 1.into());
    let (model, text) = (&graphs, read("shapes.txt")?);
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

    // Each reads the family anew, since one remembers its answers.
    let family = || Family::load("sparse-pca");
    let certificate = family()?.check()?.certificate().ok_or("no certificate")?;
    time("check", || family()?.check());
    time("verify", || family()?.verify("proof", &certificate));
    time("region", || family()?.region());
    Ok(())
}
