//! Pseudo-calibrated coefficients against expectations over whole planted distributions.

use super::{family, shapes};
use crate::support::seeded;
use itertools::Itertools;
use proptest::prelude::*;
use shapeproof::family::Family;
use shapeproof::number::{NoAssumptions, Rational, Value};
use shapeproof::shape::Shape;

/// Values with their probabilities.
type Distribution = Vec<(Value, Value)>;

fn ratio(numerator: i64, denominator: i64) -> Value {
    Rational::new(numerator, denominator).into()
}

fn root(value: &Value) -> Value {
    value.sqrt(&NoAssumptions).unwrap()
}

/// `atoms`, with the rest of the mass at 0.
fn sparse(mut atoms: Distribution) -> Distribution {
    let mass: Value = atoms
        .iter()
        .map(|(_, probability)| probability.clone())
        .sum();
    atoms.push((Value::ZERO, Value::ONE - mass));
    atoms
}

/// The mean of x^U · x^V · `given(x)`, summed over every assignment x of planted values.
fn expectation(shape: &Shape, priors: &[Distribution], given: impl Fn(&[Value]) -> Value) -> Value {
    let assignments = shape
        .types()
        .map(|id| priors[id].iter().cloned())
        .multi_cartesian_product();
    let term = |assignment: Distribution| {
        let (x, probabilities): (Vec<_>, Vec<_>) = assignment.into_iter().unzip();
        let rows = shape
            .left()
            .iter()
            .chain(shape.right().iter())
            .map(|(v, power)| x[v].powi(power.into()).unwrap());
        probabilities.into_iter().chain(rows).product::<Value>() * given(&x)
    };
    assignments.map(term).sum()
}

/// The mean of the monic Hermite polynomial of degree `label` at `shift` + N(0, 1), term by term.
fn hermite_mean(label: u32, shift: &Value) -> Value {
    let (mut previous, mut current) = (vec![], vec![1_i64]);
    for degree in 0..i64::from(label) {
        let mut next = [vec![0], current.clone()].concat();
        previous
            .iter()
            .enumerate()
            .for_each(|(i, c): (usize, &i64)| next[i] -= degree * c);
        previous = std::mem::replace(&mut current, next);
    }
    let moment = |j: i64| -> Value {
        let term = |i: i64| {
            Value::from(j).binomial(i).unwrap()
                * Value::double_factorial(i - 1).unwrap()
                * shift.powi(j - i).unwrap()
        };
        (0..=j).step_by(2).map(term).sum()
    };
    current
        .into_iter()
        .zip(0..)
        .map(|(c, j)| Value::from(c) * moment(j))
        .sum()
}

/// Given the planted values, the entries are independent Gaussians about signal · Π x.
fn spiked(shape: &Shape, priors: &[Distribution], signal: &Value) -> Value {
    expectation(shape, priors, |x| {
        let shift = |edge: &shapeproof::shape::Edge| {
            signal * edge.ends().map(|end| x[end].clone()).product::<Value>()
        };
        shape
            .edges()
            .iter()
            .map(|edge| hermite_mean(edge.label(), &shift(edge)))
            .product()
    })
}

fn proper(text: &str, size: usize) -> impl Strategy<Value = Shape> + use<> {
    shapes(family(text).model(), size).prop_map(|shape| {
        let single = shape
            .with_edges(shape.entries().map(|copies| copies[0]))
            .unwrap();
        single.without(single.isolated())
    })
}

fn parameter(family: &Family, name: &str) -> Value {
    family.symbols().value(name).unwrap()
}

const DENSER: &str = r#"
parameters = ["n", "k", "q"]
vertex.node = { size = "n", index = "multilinear", prior = { density = "k/n", law = "one" } }
edge.edge = { ends = ["node", "node"], signal = "q" }
"#;

const TENSOR: &str = r#"
parameters = ["n", "lambda", "Delta"]
vertex.node = { size = "n", prior = { density = "Delta", scale = "1/sqrt(Delta*n)", law = "rademacher" } }
edge.entry = { ends = { node = 3 }, input = "gaussian", ordered = true, diagonal = true, signal = "lambda" }
"#;

const WISHART: &str = r#"
parameters = ["d", "m", "k", "lambda", "Delta"]
vertex.dimension = { size = "d", prior = { density = "k/d", scale = "1/sqrt(k)", law = "rademacher" } }
vertex.sample = { size = "m", prior = { density = "Delta", law = "gaussian" } }
edge.entry = { ends = ["sample", "dimension"], input = "gaussian", signal = "sqrt(lambda)" }
"#;

const MIXTURE: &str = r#"
parameters = ["n", "k"]
edge.entry = { ends = ["node", "node"], input = "gaussian", signal = "-1/k" }

[vertex.node]
size = "n"
prior = [
  { density = "k/n", law = [[2, 0.25], [-1, "1/2"], [0, "1/4"]] },
  { density = "1/k", scale = "sqrt(k)", law = "one" },
]
"#;

proptest! {
    #![proptest_config(seeded(60))]

    /// PR Lemma 4.1, summing over every planted set and every graph.
    #[test]
    fn denser_subgraph(shape in proper(DENSER, 4)) {
        let family = family(DENSER);
        let [n, k, q] = ["n", "k", "q"].map(|name| parameter(&family, name));
        let prior = sparse(vec![(Value::ONE, k.checked_div(&n).unwrap())]);
        let pairs = (0..shape.vertex_count()).tuple_combinations::<(_, _)>().collect_vec();
        let mean = expectation(&shape, &[prior], |x| {
            let graphs = pairs.iter().map(|_| [1, -1]).multi_cartesian_product();
            graphs.map(|signs| pairs.iter().zip(signs).map(|(&(a, b), sign)| {
                let present = if x[a].is_one() && x[b].is_one() { (Value::ONE + &q) * ratio(1, 2) } else { ratio(1, 2) };
                let probability = if sign == 1 { present } else { Value::ONE - present };
                probability * Value::from(if shape.neighbours(a).contains(b) { sign } else { 1 })
            }).product::<Value>()).sum()
        });
        prop_assert_eq!(family.coefficient(&shape, &NoAssumptions).unwrap(), mean);
    }

    /// PR Lemma 5.2.
    #[test]
    fn tensor_pca(shape in proper(TENSOR, 3)) {
        let family = family(TENSOR);
        let [n, lambda, delta] = ["n", "lambda", "Delta"].map(|name| parameter(&family, name));
        let (scale, half) = (root(&(&delta * n)).recip().unwrap(), delta * ratio(1, 2));
        let prior = sparse(vec![(-&scale, half.clone()), (scale, half)]);
        let mean = spiked(&shape, &[prior], &lambda);
        prop_assert_eq!(family.coefficient(&shape, &NoAssumptions).unwrap(), mean.clone());
        let as_printed = Family::load("tensor-pca", &Default::default()).unwrap();
        prop_assert_eq!(as_printed.coefficient(&shape, &NoAssumptions).unwrap(), mean);
    }

    /// PR Lemma 6.3. Three-point Gauss quadrature has a Gaussian's moments up to the fifth.
    #[test]
    fn sparse_pca(shape in proper(WISHART, 4)) {
        prop_assume!(shape.of_type(1).iter().all(|v| shape.degree(v) + shape.power(v) <= 5));
        let family = family(WISHART);
        let [d, k, lambda, delta] = ["d", "k", "lambda", "Delta"].map(|name| parameter(&family, name));
        let (scale, half) = (root(&k).recip().unwrap(), k.checked_div(&d).unwrap() * ratio(1, 2));
        let (node, sixth) = (root(&3.into()), delta * ratio(1, 6));
        let priors = [sparse(vec![(-&scale, half.clone()), (scale, half)]), sparse(vec![(-&node, sixth.clone()), (node, sixth)])];
        prop_assert_eq!(family.coefficient(&shape, &NoAssumptions).unwrap(), spiked(&shape, &priors, &root(&lambda)));
    }

    #[test]
    fn mixture_of_finite_laws(shape in proper(MIXTURE, 3)) {
        let family = family(MIXTURE);
        let [n, k] = ["n", "k"].map(|name| parameter(&family, name));
        let (density, rare) = (k.checked_div(&n).unwrap(), k.recip().unwrap());
        let prior = sparse(vec![(2.into(), &density * ratio(1, 4)), ((-1).into(), density * ratio(1, 2)), (root(&k), rare.clone())]);
        prop_assert_eq!(family.coefficient(&shape, &NoAssumptions).unwrap(), spiked(&shape, &[prior], &-rare));
    }
}

#[test]
fn a_prior_that_fills_each_of_many_groups_is_refused() {
    let read = |prior: &str| {
        let text = format!(
            "parameters = ['n', 'q']\ngroups = 'q'\n[vertex.node]\nsize = 'n'\nprior = {prior}\n[edge.edge]\nends = ['node', 'node']\nsignal = '1/n'"
        );
        Family::parse("family.toml", &text, &Default::default())
    };
    let error = read("{ law = 'one' }").unwrap_err().to_string();
    assert!(error.contains("density = \"1/q\""), "{error}");
    assert!(read("{ density = '1/q', law = 'one' }").is_ok());
}
