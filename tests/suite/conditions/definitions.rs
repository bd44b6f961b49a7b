//! Coefficients, the advantage and a test's variance, against sums over all plantings and inputs.

use super::*;
use itertools::{Itertools, repeat_n};
use shapeproof::kernel::conditions::{Margins, Test, check_test};
use shapeproof::kernel::{Coefficient, Subject};
use shapeproof::number::{NoAssumptions, Point, Rational, Value};
use shapeproof::shape::Shape;

/// A pair is listed once for each unit of its label.
pub type Graph = Vec<(usize, usize)>;

pub fn ratio(above: i64, below: i64) -> Value {
    Rational::new(above, below).into()
}

/// One type and one kind of pairs, whose values are (1, 2) or (−1, 1), each with this density.
struct Planting {
    groups: usize,
    rank: usize,
    centred: bool,
    density: Value,
    signal: Value,
}

const VALUES: [[i64; 2]; 2] = [[1, 2], [-1, 1]];

impl Planting {
    fn family(&self, input: &str) -> Family {
        let Self {
            groups,
            rank,
            centred,
            ..
        } = self;
        let [density, signal] = [&self.density, &self.signal].map(|own| own.as_rational().unwrap());
        family(&format!(
            "parameters = ['n']\ngroups = {groups}\nrank = {rank}\n[vertex.v]\nsize = 'n'\n\
             prior = {{ density = '2*{density}', law = [[[1, 2], '1/2'], [[-1, 1], '1/2']] }}\n\
             [edge.e]\nends = ['v', 'v']\ninput = '{input}'\nsignal = '{signal}'\ncentred = {centred}\nform = [[1, 1], [1, 0]]"
        ))
    }

    /// The mean of `f`, which gets each vertex's first coordinate and each entry's mean.
    fn mean(
        &self,
        vertices: usize,
        f: impl Fn(&[i64], &dyn Fn(usize, usize) -> Value) -> Value,
    ) -> Value {
        let planted = (0..self.groups)
            .cartesian_product(VALUES)
            .map(|own| (own, self.density.clone()));
        let rest = Value::ONE - &self.density * Value::from(2 * self.groups as i64);
        let draws = planted.chain([((0, [0, 0]), rest)]).collect_vec();
        let each = repeat_n(&draws, vertices * self.rank)
            .multi_cartesian_product()
            .map(|drawn| {
                let entry = |u: usize, v: usize| {
                    let terms = drawn.chunks(vertices).map(|own| {
                        let ((a, x), (b, y)) = (own[u].0, own[v].0);
                        let share = Value::from(i64::from(a == b))
                            - ratio(self.centred.into(), self.groups as i64);
                        share * Value::from(x[0] * y[0] + x[0] * y[1] + x[1] * y[0])
                    });
                    terms.sum::<Value>() * &self.signal
                };
                let first = drawn[..vertices].iter().map(|own| own.0.1[0]).collect_vec();
                f(&first, &entry) * drawn.iter().map(|own| own.1.clone()).product::<Value>()
            });
        each.sum()
    }
}

fn planting(groups: usize, rank: usize, centred: bool) -> Planting {
    Planting {
        groups,
        rank,
        centred,
        density: ratio(1, 7),
        signal: ratio(1, 11),
    }
}

#[test]
fn a_coefficient_is_the_planted_mean() {
    let small = ["| a-b^3 |", "a^2 | a-b^2 | b", "a b | | a b"];
    let large = [
        "| a-b b-c a-c^2 |",
        "a | a-b b-c c-d a-d | c",
        "a | b-c^2 | a",
        "| a-b c-d^2 |",
    ];
    for (groups, rank, centred) in [
        (1, 1, false),
        (3, 1, false),
        (3, 1, true),
        (1, 3, false),
        (2, 2, true),
    ] {
        let planting = planting(groups, rank, centred);
        let family = planting.family("gaussian");
        for text in small
            .iter()
            .chain(large.iter().take(if rank == 1 { 4 } else { 0 }))
        {
            let shape = Shape::parse(text, family.model()).unwrap();
            let expected = planting.mean(shape.vertex_count(), |first, entry| {
                let rows = shape
                    .vertices()
                    .iter()
                    .map(|v| Value::from(first[v].pow(shape.power(v) as u32)));
                let edges = shape.edges().iter().map(|edge| {
                    let (u, v) = edge.ends().collect_tuple().unwrap();
                    entry(u, v).powi(edge.label().into()).unwrap()
                });
                rows.chain(edges).product()
            });
            let found = family.coefficient(&shape, &NoAssumptions).unwrap();
            assert_eq!(
                found, expected,
                "{text} with {groups} groups, rank {rank}, {centred}"
            );
        }
    }
}

fn shape_of(family: &Family, graph: &[(usize, usize)]) -> Shape {
    let edges = graph.iter().sorted().dedup_with_count();
    let edges = edges
        .map(|(label, (u, v))| format!("v{u}-v{v}^{label}"))
        .join(" ");
    Shape::parse(&format!("| {edges} |"), family.model()).unwrap()
}

pub fn lambda(family: &Family, graph: &[(usize, usize)]) -> Value {
    family
        .coefficient(&shape_of(family, graph), &Point::default())
        .unwrap()
}

fn mapped(graph: &Graph, image: &[usize]) -> Graph {
    graph
        .iter()
        .map(|&(u, v)| (image[u].min(image[v]), image[u].max(image[v])))
        .collect()
}

fn label(graph: &Graph, entry: &(usize, usize)) -> usize {
    graph.iter().filter(|own| *own == entry).count()
}

/// The product of two polynomials of one entry, as labels with their coefficients. With a `skew`,
/// χ² = 1 + skew·χ. Without one they are Hermite polynomials.
fn linearised(a: usize, b: usize, skew: Option<&Value>) -> Vec<(usize, Value)> {
    if let (1, 1, Some(skew)) = (a, b, skew) {
        return vec![(0, Value::ONE), (1, skew.clone())];
    }
    let pairings = |k| (0..a).combinations(k).count() * (0..b).permutations(k).count();
    (0..=a.min(b))
        .map(|k| (a + b - 2 * k, Value::from(pairings(k) as i64)))
        .collect()
}

/// The planted variance and squared mean of the sum over all injections of `graph`.
fn by_overlaps(family: &Family, graph: &Graph, n: &Value, skew: Option<&Value>) -> (Value, Value) {
    let size = shape_of(family, graph).vertex_count();
    let falling = |j: usize| (0..j as i64).map(|i| n - Value::from(i)).product::<Value>();
    let choices = (0..size).map(|v| (0..size).chain([size + v]).collect_vec());
    let images = choices
        .multi_cartesian_product()
        .filter(|image| image.iter().all_unique());
    let terms = images.map(|image| {
        let copy = mapped(graph, &image);
        let entries = graph.iter().chain(&copy).unique().collect_vec();
        let each = entries
            .iter()
            .map(|e| linearised(label(graph, e), label(&copy, e), skew));
        let kept = each.multi_cartesian_product().map(|terms| {
            let union = entries
                .iter()
                .zip(&terms)
                .flat_map(|(&&e, own)| repeat_n(e, own.0));
            lambda(family, &union.collect_vec())
                * terms.into_iter().map(|own| own.1).product::<Value>()
        });
        kept.sum::<Value>() * falling(size + image.iter().filter(|&&v| v >= size).count())
    });
    let square = (falling(size) * lambda(family, graph)).powi(2).unwrap();
    (terms.sum::<Value>() - &square, square)
}

fn graphs() -> [Graph; 4] {
    [
        vec![(0, 1)],
        vec![(0, 1), (1, 2)],
        vec![(0, 1), (0, 2), (1, 2)],
        vec![(0, 1), (0, 3), (1, 2), (2, 3)],
    ]
}

/// On 4 vertices, with p = 1/5, so that a standardised entry is 2 or −1/2.
#[test]
fn the_advantage_and_the_variance_are_sums_over_all_inputs() {
    let planting = Planting {
        signal: ratio(1, 20),
        ..planting(2, 1, true)
    };
    let (family, entries) = (
        planting.family("bernoulli(1/5)"),
        (0..4).tuple_combinations().collect::<Graph>(),
    );
    let chi = |input: &Graph, entry| {
        if input.contains(entry) {
            ratio(2, 1)
        } else {
            ratio(-1, 2)
        }
    };
    let null = |input: &Graph| {
        entries
            .iter()
            .map(|e| ratio(if input.contains(e) { 1 } else { 4 }, 5))
            .product::<Value>()
    };
    let inputs = entries.iter().copied().powerset().map(|input| {
        let odds = planting.mean(4, |_, mean| {
            entries
                .iter()
                .map(|e| Value::ONE + mean(e.0, e.1) * chi(&input, e))
                .product()
        });
        (null(&input) * odds, input)
    });
    let inputs = inputs.collect_vec();
    let mean = |f: &dyn Fn(&Graph) -> Value| {
        inputs
            .iter()
            .map(|(chance, input)| chance * f(input))
            .sum::<Value>()
    };
    let character = |input: &Graph, of: &Graph| {
        of.iter()
            .map(|e| chi(input, entries.iter().find(|own| *own == e).unwrap()))
            .product::<Value>()
    };
    // The likelihood ratio's projection on each character, and so on each degree.
    for of in entries.iter().copied().powerset() {
        assert_eq!(
            mean(&|input| character(input, &of)),
            lambda(&family, &of),
            "{of:?}"
        );
    }
    for graph in graphs() {
        let images = (0..4).permutations(shape_of(&family, &graph).vertex_count());
        let count = |input: &Graph| {
            images
                .clone()
                .map(|image| character(input, &mapped(&graph, &image)))
                .sum::<Value>()
        };
        let square = mean(&count).powi(2).unwrap();
        let variance = mean(&|input| count(input).powi(2).unwrap()) - &square;
        assert_eq!(
            by_overlaps(&family, &graph, &4.into(), Some(&ratio(3, 2))),
            (variance, square),
            "{graph:?}"
        );
    }
}

#[test]
fn a_test_is_accepted_just_if_its_exact_variance_is_small() {
    let (n, point) = (Value::power_of_n(1.into()), Point::default());
    let exponent = |value: &Value| {
        value
            .growth(&point)
            .unwrap()
            .map(|own| point.evaluate(&own))
    };
    let root = Value::power_of_n(Rational::new(1, 4).into());
    let inputs = [
        ("rademacher", Value::ZERO),
        ("bernoulli(1/(1 + sqrt(n)))", &root - root.recip().unwrap()),
    ];
    let tops = [
        ("", "one", false),
        ("", "rademacher", false),
        ("groups = 'n^(1/8)'", "one", true),
    ];
    let (mut accepted, mut refused) = (0, 0);
    for ((input, skew), (top, law, centred), (density, signal)) in itertools::iproduct!(
        &inputs,
        tops,
        [(1, 0), (1, 2), (3, 0), (3, 1), (5, -2), (7, -2), (9, -2)]
    ) {
        // A mean above 1 must be upward, and needs sparse input.
        let can_exist = match *input {
            "rademacher" => signal >= 0,
            _ => law == "one" && !centred || signal >= 2,
        };
        if !can_exist {
            continue;
        }
        let family = family(&format!(
            "parameters = ['n']\n{top}\n[vertex.v]\nsize = 'n'\nprior = {{ density = 'n^(-{density}/8)/2', law = '{law}' }}\n\
             [edge.e]\nends = ['v', 'v']\ninput = '{input}'\nsignal = 'n^(-({signal})/8)/2'\ncentred = {centred}"
        ));
        for graph in graphs().iter().take(3) {
            let (variance, square) = by_overlaps(&family, graph, &n, Some(skew));
            let null = n
                .powi(shape_of(&family, graph).vertex_count() as i64)
                .unwrap();
            let separates = exponent(&variance).max(exponent(&null)) < exponent(&square);
            let test = Test {
                point: point.clone(),
                shape: shape_of(&family, graph).notation(family.model()),
            };
            let checked = check_test(&family, &test);
            assert_eq!(
                checked.is_ok(),
                separates,
                "{graph:?} in {}",
                family.source().text()
            );
            if let Ok(test) = checked {
                assert!(
                    exponent(&variance.checked_div(&square).unwrap())
                        <= Some(test.margins().planted.clone())
                );
            }
            *(if separates {
                &mut accepted
            } else {
                &mut refused
            }) += 1;
        }
    }
    assert!(accepted > 15 && refused > 15, "{accepted} and {refused}");
}

/// The coefficients of He_0 to He_2.
const HERMITE: [&[i64]; 3] = [&[1], &[0, 1], &[-1, 0, 1]];

/// E[He_a(X)·He_b(X)] for X ~ N(mean, 1), from the moments of X.
fn gaussian_mean(a: usize, b: usize, mean: &Value) -> Value {
    let mut moments = vec![Value::ONE, mean.clone()];
    for j in 1..a + b {
        moments.push(mean * &moments[j] + Value::from(j as i64) * &moments[j - 1]);
    }
    let terms = itertools::iproduct!(HERMITE[a].iter().enumerate(), HERMITE[b].iter().enumerate());
    terms
        .map(|((i, x), (j, y))| Value::from(x * y) * &moments[i + j])
        .sum()
}

#[test]
fn the_variance_with_labels_and_a_rank_is_a_sum_over_all_plantings() {
    let entries = [(0, 1), (0, 2), (1, 2)];
    for (planting, graph) in [
        (planting(1, 2, false), vec![(0, 1), (0, 1)]),
        (planting(2, 1, true), vec![(0, 1), (0, 1), (1, 2)]),
    ] {
        let family = planting.family("gaussian");
        let images = (0..3).permutations(shape_of(&family, &graph).vertex_count());
        let copies = images.map(|image| mapped(&graph, &image)).collect_vec();
        // The mean of the count times the sum of some others.
        let with = |others: &[Graph]| {
            let pairs = copies.iter().cartesian_product(others);
            let labels = pairs.map(|(a, b)| entries.map(|e| (e, label(a, &e), label(b, &e))));
            let labels = labels.counts();
            planting.mean(3, |_, mean| {
                let terms = labels.iter().map(|(labels, &times)| {
                    let each = labels
                        .iter()
                        .map(|&((u, v), a, b)| gaussian_mean(a, b, &mean(u, v)));
                    each.product::<Value>() * Value::from(times as i64)
                });
                terms.sum()
            })
        };
        let square = with(&[Graph::new()]).powi(2).unwrap();
        assert_eq!(
            by_overlaps(&family, &graph, &3.into(), None),
            (with(&copies) - &square, square),
            "{graph:?}"
        );
    }
}

#[test]
fn the_margin_with_labels_or_a_rank_bounds_the_exact_variance() {
    let (n, point) = (Value::power_of_n(1.into()), Point::default());
    let root = Value::power_of_n(Rational::new(1, 4).into());
    let skew = &root - root.recip().unwrap();
    let (edge, double, path) = (vec![(0, 1)], vec![(0, 1); 2], vec![(0, 1), (1, 2)]);
    let inputs = [
        ("gaussian", None, vec![&edge, &double, &path]),
        (
            "bernoulli(1/(1 + sqrt(n)))",
            Some(&skew),
            vec![&edge, &path],
        ),
    ];
    let priors = [
        "{ density = 'n^(-1/2)', law = 'one' }",
        "{ density = 'n^(-1/8)', scale = 'n^(-1/16)', law = 'rademacher' }",
        "[{ density = '1/2', scale = 'n^(-1/4)', law = 'one' }, { density = 'n^(-3/4)', law = 'one' }]",
        "{ density = 'n^(-1/2)', moments = '(j == 1) * n^(1/4) + (j > 1) * n^(-j/8)' }",
    ];
    let mut compared = 0;
    let ranks = ["1", "2", "'n^(1/4)'", "'n'"];
    for ((input, skew, graphs), prior, rank, signal) in
        itertools::iproduct!(&inputs, priors, ranks, ["-1", "-1/4", "1/8"])
    {
        let text = format!(
            "parameters = ['n']\nrank = {rank}\nvertex.v = {{ size = 'n', prior = {prior} }}\n\
             edge.e = {{ ends = ['v', 'v'], input = '{input}', signal = 'n^({signal})' }}"
        );
        // Two-valued input cannot have the largest means.
        let Ok(family) = Family::parse("test.toml", &text, &Overrides::default()) else {
            continue;
        };
        let form = family.product_form(Coefficient::Planted, &point).unwrap();
        for graph in graphs {
            let (variance, square) = by_overlaps(&family, graph, &n, *skew);
            let margins = Margins::new(family.model(), &form, &shape_of(&family, graph), &point);
            if square.is_zero() {
                assert_eq!(margins.err(), Some(Rejection::BadTest));
                continue;
            }
            let growth = variance.checked_div(&square).unwrap().growth(&point);
            let exact = point.evaluate(&growth.unwrap().unwrap());
            let found = margins.unwrap().planted;
            assert!(exact <= found, "{graph:?} in {text}");
            // The terms with one shared vertex may cancel against a share 1/n of the squared mean.
            let is_tight = found <= exact.max((-1).into());
            assert!(is_tight || prior.contains("moments"), "{graph:?} in {text}");
            compared += 1;
        }
    }
    assert!(compared > 150, "{compared}");
}

#[test]
fn a_form_reads_the_ends_of_an_edge_by_their_types() {
    let family = family(
        "parameters = ['n']\n\
         vertex.a = { size = 'n', prior = { law = [[[1, 2], 1]] } }\n\
         vertex.b = { size = 'n', prior = { law = [[[3, 5], 1]] } }\n\
         edge.e = { ends = ['b', 'a'], input = 'gaussian', signal = 1, form = [[0, 1], [0, 0]] }",
    );
    for text in ["| u:a v:b u-v |", "| v:b u:a u-v |"] {
        let shape = Shape::parse(text, family.model()).unwrap();
        assert_eq!(
            family.coefficient(&shape, &NoAssumptions).unwrap(),
            6.into()
        );
    }
}
