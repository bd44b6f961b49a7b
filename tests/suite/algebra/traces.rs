//! Traces, expectations and entrywise products against the sum over all inputs.

use super::explicit::{Entries, Instance, at, family};
use super::products::{chain, graphs};
use crate::support::seeded;
use itertools::Itertools;
use proptest::prelude::*;
use shapeproof::family::Family;
use shapeproof::number::{Point, Rational, Symbol, Value};
use shapeproof::shape::algebra::{Algebra, Basis, Matrix, SumOver};
use shapeproof::shape::{Edge, Shape};

/// The values of a standardised entry, with their probabilities.
pub type Law = Vec<(Rational, Rational)>;

pub fn signs() -> Law {
    vec![(1.into(), Rational::HALF), ((-1).into(), Rational::HALF)]
}

/// With p = 1/5 the deviation is 2/5.
pub fn one_in_five() -> Law {
    vec![
        (2.into(), Rational::new(1, 5)),
        (Rational::new(-1, 2), Rational::new(4, 5)),
    ]
}

/// Signed weights on 0, ..., `degree` that have the Gaussian moments up to that degree.
fn gaussian(degree: i64) -> Law {
    let moment = |j: usize| match j % 2 {
        0 => Rational::from((1..j as i64).step_by(2).product::<i64>()),
        _ => Rational::ZERO,
    };
    let weight = |node: i64| {
        let mut lagrange = vec![Rational::ONE];
        for other in (0..=degree).filter(|&other| other != node) {
            let padded = [&[Rational::ZERO], &lagrange[..], &[Rational::ZERO]].concat();
            let next = |pair: &[Rational]| {
                (&pair[0] - &pair[1] * Rational::from(other)) / Rational::from(node - other)
            };
            lagrange = padded.windows(2).map(next).collect();
        }
        let terms = lagrange.iter().enumerate();
        terms.fold(Rational::ZERO, |sum, (j, c)| sum + c * moment(j))
    };
    (0..=degree).map(|x| (x.into(), weight(x))).collect()
}

/// A model at small sizes, with a law for each kind.
struct Small<'a> {
    family: &'a Family,
    sizes: &'a [(&'a str, i64)],
    types: &'a [usize],
    laws: Vec<Law>,
    basis: Basis,
    sum_over: SumOver,
}

impl<'a> Small<'a> {
    fn graphs(family: &'a Family, sizes: &'a [(&'a str, i64)], law: Law) -> Self {
        Self {
            family,
            sizes,
            types: &[0; 5][..sizes[0].1 as usize],
            laws: vec![law],
            basis: Basis::Monic,
            sum_over: SumOver::Ribbons,
        }
    }

    fn entries(&self) -> Vec<Edge> {
        let model = self.family.model();
        let of_kind = |(id, kind): (usize, &'a shapeproof::shape::EdgeKind)| {
            let places = |&end: &usize| self.types.iter().positions(move |&t| t == end);
            let tuples = kind.ends.iter().map(places).multi_cartesian_product();
            let allowed = tuples.filter(|ends| kind.diagonal || ends.iter().all_unique());
            allowed.map(move |ends| Edge::new(model, id, ends, 1))
        };
        let all = model.kinds.iter().enumerate().flat_map(of_kind);
        all.unique().collect()
    }

    /// Visits each input, with its probability.
    fn each_input(&self, mut visit: impl FnMut(&Instance, Value)) {
        let entries = self.entries();
        let laws = entries.iter().map(|entry| &self.laws[entry.kind()]);
        for input in laws.multi_cartesian_product() {
            let entry = |edge: &Edge| {
                let place = entries.iter().position(|entry| entry == edge).unwrap();
                Value::from(input[place].0.clone())
            };
            let instance = Instance {
                model: self.family.model(),
                types: self.types,
                entry: &entry,
                basis: self.basis,
                sum_over: self.sum_over,
            };
            let masses = input.iter().map(|(_, mass)| Value::from(mass.clone()));
            visit(&instance, masses.product());
        }
    }

    fn explicit(&self, instance: &Instance, matrix: &Matrix) -> Entries {
        let mut sum = Entries::default();
        for (shape, coefficient) in matrix.terms() {
            let coefficient = at(coefficient, self.family.symbols(), self.sizes);
            sum.add_multiple(&coefficient, &instance.matrix(&shape));
        }
        sum
    }

    fn algebra(&self) -> Algebra<'a> {
        Algebra::new(self.family.model(), self.basis, self.sum_over)
    }

    fn parse(&self, word: &[&str]) -> Vec<Shape> {
        let shape = |text: &&str| Shape::parse(text, self.family.model()).unwrap();
        word.iter().map(shape).collect()
    }

    /// Checks the expectation and the trace of the product of these shapes' matrices, and
    /// returns the expectation.
    fn check(&self, word: &[Shape]) -> Entries {
        let algebra = self.algebra();
        let factors = word
            .iter()
            .map(|a| algebra.matrix(a).unwrap())
            .collect_vec();
        let expectation = algebra.expectation(&factors).unwrap();
        assert!(expectation.terms().all(|(a, _)| a.edges().is_empty()));
        let (mut mean, mut claimed) = (Entries::default(), None);
        self.each_input(|instance, mass| {
            let known = word.iter().unique().map(|a| (a, instance.matrix(a)));
            let known: std::collections::HashMap<_, _> = known.collect();
            let product =
                (word[1..].iter()).fold(known[&word[0]].clone(), |x, a| x.times(&known[a]));
            mean.add_multiple(&mass, &product);
            claimed.get_or_insert_with(|| self.explicit(instance, &expectation));
        });
        assert_eq!(claimed.unwrap(), mean, "{word:?}");
        let diagonal = mean.0.iter().filter(|((row, column), _)| row == column);
        let trace: Value = diagonal.map(|(_, entry)| entry.clone()).sum();
        let exact = algebra.trace(&factors).unwrap();
        assert_eq!(
            at(&exact, self.family.symbols(), self.sizes),
            trace,
            "{word:?}"
        );
        mean
    }

    fn check_all(&self, words: &[&[&str]]) {
        let means = words.iter().map(|word| self.check(&self.parse(word)));
        assert!(means.filter(|mean| !mean.0.is_empty()).count() * 2 > words.len());
    }

    /// Checks the entrywise square of the sum of these shapes' matrices, and its product with the first.
    fn check_hadamard(&self, shapes: &[Shape]) {
        let algebra = self.algebra();
        let terms = shapes
            .iter()
            .map(|a| algebra.matrix(a).unwrap())
            .collect_vec();
        let sum = (terms.iter()).fold(Matrix::default(), |sum, x| sum.add(x).unwrap());
        let products = [&sum, &terms[0]].map(|x| (x, algebra.hadamard(&sum, x).unwrap()));
        self.each_input(|instance, _| {
            let whole = self.explicit(instance, &sum);
            for (other, product) in &products {
                let mut expected = Entries::default();
                for (place, entry) in self.explicit(instance, other).0 {
                    let partner = whole.0.get(&place).cloned().unwrap_or_default();
                    expected.add(place, entry * partner);
                }
                assert_eq!(self.explicit(instance, product), expected, "{shapes:?}");
            }
        });
    }
}

const A: &str = "u | u-v | v";
const Z: &str = "a b | a-c b-c b-d | c d";
const ZT: &str = "c d | a-c b-c b-d | a b";

const WORDS: [&[&str]; 11] = [
    &[A, A, A, A],
    &["u | u-w u-w | u"],
    &["a b | | b a"],
    &["u | u-w w-v | v", A, A],
    &["| a-b |", "| a-b |", "| a-b |", "| a-b |"],
    &["u | u-w |", "| w-v | v"],
    &["u | u-a u-b | u", "u | u-a | u", "u | u-a | u"],
    &["u | a-b | v", "u | u-w | v"],
    &["a b | a-s b-s | s", "s | s-c s-d | c d"],
    &["a b | a-w w-x |", "| c-w w-d | c d"],
    &["u^2 | u-w | u", "u | u-w | u^2"],
];

#[test]
fn traces_are_the_mean_over_all_graphs_on_five_vertices() {
    let family = graphs("rademacher");
    let small = Small::graphs(&family, &[("n", 5)], signs());
    small.check_all(&[&[A; 6], &[Z, ZT]]);
}

/// At n = 2 and 3 most falling factorials vanish.
#[test]
fn traces_are_the_mean_over_all_smaller_graphs() {
    for (input, law) in [("rademacher", signs()), ("bernoulli(1/5)", one_in_five())] {
        let family = graphs(input);
        for sum_over in [SumOver::Ribbons, SumOver::Maps] {
            let small = Small::graphs(&family, &[("n", 4)], law.clone());
            Small { sum_over, ..small }.check_all(&WORDS);
        }
        Small::graphs(&family, &[("n", 4)], law.clone()).check_all(&[
            &[Z, ZT, Z, ZT],
            &[A; 8],
            &[A; 9],
        ]);
        for (word, n) in WORDS.iter().cartesian_product([2, 3]) {
            let sizes = [("n", n)];
            let small = Small::graphs(&family, &sizes, law.clone());
            small.check(&small.parse(word));
        }
    }
}

const BOTH_MEANINGS: [(Basis, SumOver); 2] = [
    (Basis::Monic, SumOver::Ribbons),
    (Basis::Orthonormal, SumOver::Maps),
];

#[test]
fn gaussian_traces_hold_in_both_bases() {
    let family = graphs("gaussian");
    for (basis, sum_over) in BOTH_MEANINGS {
        let small = Small {
            basis,
            sum_over,
            ..Small::graphs(&family, &[("n", 3)], gaussian(6))
        };
        small.check_all(&[
            &[A; 4],
            &["u | u-v^3 | v", "u | u-v^2 | v", A],
            &["u | u-a^2 u-b^2 | u", "u | u-a^2 | u", "u | u-a^2 | u"],
            &["u | u-a^3 a-b |", "| a-b^3 b-v | v"],
        ]);
    }
}

#[test]
fn traces_hold_with_types_orders_and_repeated_ends() {
    let typed = family(
        "parameters = ['n', 'm']
        vertex.row.size = 'n'
        vertex.column.size = 'm'
        edge.entry = { ends = ['row', 'column'], input = 'bernoulli(1/5)' }
        edge.arc = { ends = ['row', 'row'], ordered = true, diagonal = true }",
    );
    let (x, xt) = ("u | u-x | x:column", "x:column | u-x | u");
    let small = Small {
        types: &[0, 0, 1, 1],
        laws: vec![one_in_five(), signs()],
        ..Small::graphs(&typed, &[("n", 2), ("m", 2)], signs())
    };
    small.check_all(&[
        &[x, xt, x, xt],
        &[A, A],
        &[A, "u | v-u | v", A, "u | v-u | v"],
        &["u | u-u | u", "u | u-u w-w | u", "u | w-w | u"],
        &[
            "u x:column | u-x u-v | v y:column",
            "v y:column | u-x u-v | u x:column",
        ],
    ]);
    let cubes = family(
        "parameters = ['n']\nvertex.node.size = 'n'\nedge.cube.ends = ['node', 'node', 'node']",
    );
    let (t, tt) = ("u | u-a-b | a b", "a b | u-a-b | u");
    let small = Small::graphs(&cubes, &[("n", 4)], signs());
    small.check_all(&[&[t, tt, t, tt], &[tt, t], &["u | u-v-w | v"; 4]]);
}

#[test]
fn traces_hold_where_unordered_ends_repeat() {
    let loops = family(
        "parameters = ['n']\nvertex.node.size = 'n'\nedge.edge = { ends = ['node', 'node'], diagonal = true, input = 'gaussian' }",
    );
    let looped = "u | u-u u-w w-w | u";
    for (basis, sum_over) in BOTH_MEANINGS {
        let small = Small {
            basis,
            sum_over,
            ..Small::graphs(&loops, &[("n", 2)], gaussian(6))
        };
        small.check_all(&[
            &[looped; 4],
            &["u | u-u^2 | u", "u | w-w^2 | u", "u | u-u^2 w-w^2 | u"],
            &["| a-a b-b |", "| a-a |", "| a-a |"],
        ]);
    }
}

#[test]
fn entrywise_products_hold_on_every_input() {
    let shapes = [
        "u | u-w w-v | v",
        A,
        "u | u-a u-b | u",
        "u^2 | u-w | u",
        "a b | a-w | b a",
        "a b | a-w | a b",
        "a b | a-c | c a",
        "| a-b |",
    ];
    let family = graphs("bernoulli(1/5)");
    let small = Small::graphs(&family, &[("n", 4)], one_in_five());
    small.check_hadamard(&small.parse(&shapes));
    let family = graphs("gaussian");
    for (basis, sum_over) in BOTH_MEANINGS {
        let small = Small {
            basis,
            sum_over,
            ..Small::graphs(&family, &[("n", 3)], gaussian(4))
        };
        small.check_hadamard(&small.parse(&["u | u-a^2 u-b^2 |", "u | u-a |", "u | u-v^2 | v"]));
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn generated_traces_are_the_mean_over_all_graphs([a, b, _] in chain()) {
        let family = graphs("bernoulli(1/5)");
        let small = Small::graphs(&family, &[("n", 4)], one_in_five());
        small.check(&[a.clone(), b.clone(), b.transpose(), a.transpose()]);
        small.check_hadamard(&[a, b]);
    }

    /// With p = 1/5 the skew is rational, so no symbol stands in for it.
    #[test]
    fn a_symbolic_p_gives_what_a_number_does([a, b, _] in chain()) {
        let symbolic = family(&super::identities::graphs(super::identities::CONSTANT, "bernoulli(p)"));
        let mut point = Point::default();
        point.set(Symbol(1), Rational::new(1, 5));
        let [general, special] = [symbolic, graphs("bernoulli(1/5)")].map(|family| {
            let algebra = Algebra::new(family.model(), Basis::Monic, SumOver::Ribbons);
            let [x, y] = [&a, &b].map(|shape| algebra.matrix(shape).unwrap());
            let word = [x.clone(), y.clone(), y.transpose(), x.transpose()];
            let matrices = [algebra.product(word[..2].to_vec()), algebra.expectation(&word), algebra.hadamard(&x, &x)];
            let at = |value: &Value| value.at(&point).unwrap();
            let terms = |matrix: Matrix| matrix.into_terms().map(|(shape, c)| (shape, at(&c))).collect::<std::collections::BTreeMap<_, _>>();
            (at(&algebra.trace(&word).unwrap()), matrices.map(|matrix| terms(matrix.unwrap())))
        });
        prop_assert_eq!(general, special);
    }

    /// This reaches the terms with more vertices than an explicit matrix has.
    #[test]
    fn halves_give_what_the_whole_product_does([a, b, _] in chain()) {
        let family = graphs("bernoulli(1/3)");
        let algebra = Algebra::new(family.model(), Basis::Monic, SumOver::Ribbons);
        let word = [a.clone(), b.clone(), b.transpose()].map(|shape| algebra.matrix(&shape).unwrap());
        for factors in [&word[..], &word[1..]] {
            let whole = [algebra.product(factors.to_vec()).unwrap()];
            prop_assert_eq!(algebra.expectation(factors), algebra.expectation(&whole));
            prop_assert_eq!(algebra.trace(factors), algebra.trace(&whole));
        }
    }
}
