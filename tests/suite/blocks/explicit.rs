//! Expansions, eigenvalues and kernels against explicit rational matrices.

use super::{analysed, edited};
use crate::algebra::explicit::{Entries, Instance, Row, at, family, has_edge, pair_number};
use itertools::Itertools;
use shapeproof::analysis::blocks::{Scheme, Term};
use shapeproof::family::Family;
use shapeproof::number::{Rational, Value};
use shapeproof::shape::algebra::{Basis, SumOver};
use shapeproof::shape::{Edge, Shape};

/// Graphs on up to 8 vertices, with a bit for each pair. They are dense, so that they have cliques.
const GRAPHS: [u64; 3] = [0xfff_ffff, 0xdef_f7bd, 0x7b5_edf7];

fn subsets(n: usize, size: usize) -> Vec<Row> {
    (0..n)
        .map(|vertex| (vertex, 1))
        .combinations(size)
        .collect()
}

fn binomial(x: usize, j: usize) -> Value {
    Value::from(x as i64).binomial(j as i64).unwrap()
}

fn on_subsets(n: usize, d: usize, entry: impl Fn(&[usize], &[usize]) -> Value) -> Entries {
    let mut entries = Entries::default();
    for (row, column) in subsets(n, d).into_iter().cartesian_product(subsets(n, d)) {
        let [a, b] = [&row, &column].map(|set| set.iter().map(|member| member.0).collect_vec());
        entries.add((row, column), entry(&a, &b));
    }
    entries
}

/// A family on one graph, at numbers for its parameters.
struct Setting {
    family: Family,
    d: usize,
    n: usize,
    omega: usize,
    graph: u64,
}

impl Setting {
    fn number(&self, value: &Value) -> Value {
        at(
            value,
            self.family.symbols(),
            &[("n", self.n as i64), ("omega", self.omega as i64)],
        )
    }

    fn sign(&self, a: usize, b: usize) -> i64 {
        2 * (self.graph >> pair_number(a, b) & 1) as i64 - 1
    }

    /// The sum over a shape's maps, with d-subsets that hold U as its rows.
    fn free_on_the_left(&self, shape: &Shape) -> Entries {
        let entry = |edge: &Edge| Value::from(if has_edge(self.graph, edge) { 1 } else { -1 });
        let (model, types) = (self.family.model(), &vec![0; self.n]);
        let matrix = Instance {
            model,
            types,
            entry: &entry,
            basis: Basis::Monic,
            sum_over: SumOver::Maps,
        }
        .matrix(shape);
        self.inclusion(shape.u().len()).times(&matrix)
    }

    /// From tuples to the d-subsets that hold them.
    fn inclusion(&self, size: usize) -> Entries {
        let tuples = |set: Row| {
            set.clone()
                .into_iter()
                .permutations(size)
                .map(move |tuple| ((set.clone(), tuple), Value::ONE))
        };
        Entries(
            subsets(self.n, self.d)
                .into_iter()
                .flat_map(tuples)
                .collect(),
        )
    }

    fn free(&self, shape: &Shape) -> Entries {
        self.free_on_the_left(shape)
            .times(&self.inclusion(shape.v().len()).transpose())
    }

    fn sum(&self, terms: &[Term]) -> Entries {
        let mut sum = Entries::default();
        for term in terms {
            let per_map = self
                .number(&term.coefficient)
                .checked_div(&term.group.clone().into())
                .unwrap();
            sum.add_multiple(&per_map, &self.free(&term.shape));
        }
        sum
    }

    /// HKP's M'(I, J): the 2d-cliques through I ∪ J, once I and J are filled in.
    fn simple_moment(&self, i: &[usize], j: &[usize]) -> Value {
        let filled =
            |a: &usize, b: &usize| [i, j].iter().any(|set| set.contains(a) && set.contains(b));
        let is_clique = |set: &[usize]| {
            set.iter()
                .tuple_combinations()
                .all(|(a, b)| filled(a, b) || self.sign(*a, *b) == 1)
        };
        let union = i.iter().chain(j).unique().collect_vec();
        let holders = (0..self.n)
            .combinations(2 * self.d)
            .filter(|set| union.iter().all(|v| set.contains(v)));
        let cliques = Value::from(holders.filter(|set| is_clique(set)).count() as i64);
        (cliques * binomial(self.omega, union.len()))
            .checked_div(&binomial(2 * self.d, union.len()))
            .unwrap()
    }

    /// With γ = 3.
    fn corrected_moment(&self, i: &[usize], j: &[usize]) -> Value {
        let union = i.iter().chain(j).unique().collect_vec();
        let outside = (0..self.n).filter(|s| union.len() == 4 && !union.contains(&s));
        let r: i64 = outside
            .map(|s| union.iter().map(|&&v| self.sign(s, v)).product::<i64>())
            .sum();
        self.simple_moment(i, j)
            * (Value::ONE + Value::from(Rational::new(3 * self.omega as i64 * r, self.n as i64)))
    }

    /// Π (x_0 − x_1)(x_2 − x_3)⋯ with j factors. Its images under all permutations span V_j.
    fn vector(&self, j: usize) -> Entries {
        let mut vector = Entries::default();
        for set in subsets(self.n, self.d) {
            let x = |vertex| i64::from(set.contains(&(vertex, 1)));
            let value: i64 = (0..j).map(|k| x(2 * k) - x(2 * k + 1)).product();
            vector.add((set, Row::new()), value.into());
        }
        vector
    }
}

fn simple(d: usize, n: usize, graph: u64) -> Setting {
    Setting {
        family: family(&edited("mpw", &[])),
        d,
        n,
        omega: 2 * d + 1,
        graph,
    }
}

fn corrected(graph: u64) -> Setting {
    let changes = [
        ("constants = [\"gamma\"]", ""),
        (", \"gamma > 1\"", ""),
        ("gamma *", "3 *"),
    ];
    Setting {
        family: family(&edited("corrected-degree-4", &changes)),
        d: 2,
        n: 6,
        omega: 5,
        graph,
    }
}

#[test]
fn the_expansion_of_the_simple_moments_is_their_definition() {
    for (graph, (d, n)) in GRAPHS.into_iter().cartesian_product([(1, 5), (2, 6)]) {
        let setting = simple(d, n, graph);
        let defined = on_subsets(n, d, |i, j| setting.simple_moment(i, j));
        assert!(!defined.0.is_empty());
        assert_eq!(
            setting.sum(&analysed(&setting.family, d).cases[0].terms),
            defined
        );
    }
}

#[test]
#[ignore = "slow"]
fn the_expansion_at_degree_six_is_the_definition() {
    let setting = simple(3, 7, 0x1f_fdfe);
    let defined = on_subsets(7, 3, |i, j| setting.simple_moment(i, j));
    assert!(!defined.0.is_empty());
    assert_eq!(
        setting.sum(&analysed(&setting.family, 3).cases[0].terms),
        defined
    );
}

#[test]
fn the_corrected_moments_are_their_expansion_and_a_square_plus_the_rest() {
    for setting in GRAPHS.map(corrected) {
        let defined = on_subsets(6, 2, |i, j| setting.corrected_moment(i, j));
        let case = &analysed(&setting.family, 2).cases[0];
        assert_eq!(setting.sum(&case.terms), defined);
        let completion = case.completion.as_ref().unwrap();
        let mut sum = setting.sum(&completion.rest);
        for square in &completion.squares {
            let mut root = Entries::default();
            for (shape, coefficient) in square.root.terms() {
                root.add_multiple(
                    &setting.number(coefficient),
                    &setting.free_on_the_left(&shape),
                );
            }
            sum.add_multiple(
                &setting.number(&square.weight),
                &root.times(&root.transpose()),
            );
        }
        assert_eq!(sum, defined);
    }
}

#[test]
fn the_mean_has_the_stated_eigenvalues_and_dimensions() {
    for d in 1..=3 {
        let setting = simple(d, 8, 0);
        let mean = on_subsets(8, d, |i, j| {
            let shared = i.iter().filter(|v| j.contains(v)).count();
            let edges = d * d + shared * shared.saturating_sub(1) / 2;
            let ways =
                binomial(8 - 2 * d + shared, shared) * binomial(setting.omega, 2 * d - shared);
            ways.checked_div(&(binomial(2 * d, shared) * Value::from(1 << edges)))
                .unwrap()
        });
        let result = analysed(&setting.family, d);
        let eigenvalues = result.cases[0]
            .eigenvalues
            .iter()
            .map(|value| setting.number(value))
            .collect_vec();
        for (j, eigenvalue) in eigenvalues.iter().enumerate() {
            let mut multiple = Entries::default();
            multiple.add_multiple(eigenvalue, &setting.vector(j));
            assert_eq!(mean.times(&setting.vector(j)), multiple);
        }
        // The traces of d + 1 powers determine the multiplicities.
        let mut power = mean.clone();
        for k in 1..=d as i64 + 1 {
            let trace: Value = power
                .0
                .iter()
                .filter(|((i, j), _)| i == j)
                .map(|(_, value)| value.clone())
                .sum();
            let parts = result
                .dimensions
                .iter()
                .zip(&eigenvalues)
                .map(|(m, x)| setting.number(m) * x.powi(k).unwrap());
            assert_eq!(trace, parts.sum());
            power = power.times(&mean);
        }
        if d == 2 {
            assert_eq!(
                eigenvalues,
                [475, 75, -15].map(|x| Value::from(Rational::new(x, 32)))
            );
        }
    }
}

#[test]
fn terms_vanish_beyond_their_reach_only_if_free_vertices_may_collide() {
    let setting = simple(2, 6, 0x35a6);
    let scheme = Scheme {
        model: setting.family.model(),
        d: 2,
    };
    let (mut checked, mut broken) = (0, 0);
    for term in &analysed(&setting.family, 2).cases[0].terms {
        let (free, distinct) = (
            setting.free(&term.shape),
            setting.free(&term.padded(scheme).unwrap()),
        );
        let (a, b) = term.reach();
        assert!((a + 1..=2).all(|i| free.transpose().times(&setting.vector(i)).0.is_empty()));
        for j in b + 1..=2 {
            assert!(free.times(&setting.vector(j)).0.is_empty());
            checked += 1;
            broken += usize::from(!distinct.times(&setting.vector(j)).0.is_empty());
        }
    }
    assert!(checked > 5 && broken > 0);
}
