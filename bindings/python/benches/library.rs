//! The library's side of `overhead.py`. For each name on standard input, it times that call once.

use shapeproof::{Control, Conventions, EnumerateOptions, Family, Result};
use std::{collections::HashSet, hint::black_box, time::Instant};

fn main() -> Result<()> {
    const PATH: &str = "u | u-w w-v | v";
    let (graphs, spike) = (Family::simple_graphs()?, Family::load("sparse-wigner")?);
    let (path, a) = (
        graphs.shape(PATH)?,
        graphs.matrix("u | u-v | v", Conventions::default())?,
    );
    let (left, right) = ("2".to_owned(), "2".to_owned());
    let size = EnumerateOptions {
        left,
        right,
        vertices: 5,
        ..Default::default()
    };
    fn keep<T>(result: T) {
        black_box(result);
    }
    for name in std::io::stdin().lines() {
        let (name, start) = (name?, Instant::now());
        match &name[..] {
            "read a shape" => keep(graphs.shape(PATH)?),
            "read and hash" => keep(HashSet::from([graphs.shape(PATH)?])),
            "norm" => keep(path.norm()?),
            "evaluate" => keep(path.evaluate("automorphisms")?),
            "shape" => keep(graphs.shape(PATH)?.describe(&Default::default())?),
            "sum" => keep(a.plus(&a)?),
            "terms of a square" => keep(a.times(&a)?.terms()?),
            "trace of a 6th power" => keep(a.power(6)?.trace()?),
            "check" => keep(spike.check()?),
            "check by name" => keep(Family::load("tensor-pca")?.check()?),
            "region" => keep(spike.region()?),
            "shapes" => keep(
                graphs
                    .shapes(&size, &Control::default())?
                    .map(black_box)
                    .count(),
            ),
            _ => return Err(shapeproof::Error::new(format!("there is no call `{name}`"))),
        }
        println!("{}", start.elapsed().as_secs_f64());
    }
    Ok(())
}
