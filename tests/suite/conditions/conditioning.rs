//! Conditioning on likely events, against sums over all plantings and lists of all sizes of shapes.

use super::definitions::{Graph, lambda, ratio};
use super::*;
use itertools::{Itertools, iproduct, repeat_n};
use shapeproof::kernel::conditions::{LowDegree, UpTo};
use shapeproof::number::Value;

const PLAIN: LowDegree = LowDegree {
    up_to: UpTo::Fixed,
    without_rare_values: false,
    without_rare_shapes: false,
};
const ON_VALUES: LowDegree = LowDegree {
    without_rare_values: true,
    ..PLAIN
};
const ON_COPIES: LowDegree = LowDegree {
    without_rare_shapes: true,
    ..PLAIN
};

fn pairs(top: &str, prior: &str, kind: &str) -> Family {
    family(&format!(
        "parameters = ['n']\n{top}\nvertex.v = {{ size = 'n', prior = {prior} }}\n\
         edge.e = {{ ends = ['v', 'v'], {kind} }}"
    ))
}

fn rejection(family: &Family, goal: LowDegree) -> Option<Rejection> {
    prove(family, Goal::LowDegree(goal)).err()
}

/// The chance of holding just `held`, if the entries are held independently.
fn chance(entries: &Graph, held: &Graph, of: impl Fn(&(usize, usize)) -> Value) -> Value {
    let each = entries.iter().map(|e| match held.contains(e) {
        true => of(e),
        false => Value::ONE - of(e),
    });
    each.product()
}

/// On 3 vertices, with p = 1/5, so that a standardised entry is 2 or −1/2, and √(p/(1 − p)) = 1/2.
#[test]
fn given_that_the_planted_edges_hold_no_path_its_coefficient_is_0_and_no_other_grows() {
    let family = pairs(
        "",
        "{ density = '1/3', law = 'one' }",
        "input = 'bernoulli(1/5)', signal = '1/2'",
    );
    let entries: Graph = (0..3).tuple_combinations().collect();
    let graphs = entries.iter().copied().powerset().collect_vec();
    let worlds = iproduct!((0..3).powerset(), &graphs, &graphs).map(|(set, planted, null)| {
        let inside = |&(u, v): &_| ratio((set.contains(&u) && set.contains(&v)).into(), 4);
        let odds = ratio(1 << (3 - set.len()), 27) * chance(&entries, planted, inside);
        (
            odds * chance(&entries, null, |_| ratio(1, 5)),
            planted,
            null,
        )
    });
    let worlds = worlds.collect_vec();
    // The mean of a character on the event that at most so many edges are planted.
    let mean = |shape: &Graph, most: usize| {
        let terms = worlds
            .iter()
            .filter(|own| own.1.len() <= most)
            .map(|(odds, planted, null)| {
                let each = shape
                    .iter()
                    .map(|e| match planted.contains(e) || null.contains(e) {
                        true => ratio(2, 1),
                        false => ratio(-1, 2),
                    });
                odds * each.product::<Value>()
            });
        terms.sum::<Value>().as_rational().unwrap().clone()
    };
    for shape in &graphs {
        let (plain, given) = (mean(shape, 3), mean(shape, 1));
        assert_eq!(lambda(&family, shape), plain.clone().into(), "{shape:?}");
        assert_eq!(given.is_zero(), shape.len() > 1, "{shape:?}");
        assert!(!given.is_negative() && given < plain, "{shape:?}");
    }
}

/// The exponents are in eighths: of the density, of p, and of the chance of a planted edge.
#[test]
fn conditioning_on_copies_proves_just_if_every_expected_shape_has_a_small_term() {
    let sizes = (2..=40).flat_map(|v| (v - 1..=v * (v - 1) / 2).map(move |e| (v, e)));
    let mut only_so = 0;
    for (density, p, planted) in iproduct!([3, 5, 6], [0, 3, 4, 7], [1, 2, 3]) {
        // Twice the exponent of the signal.
        let signal = p - 2 * planted;
        let family = pairs(
            "",
            &format!("{{ density = 'n^(-{density}/8)', law = 'one' }}"),
            &format!("input = 'bernoulli(n^(-{p}/8)/2)', signal = 'n^({signal}/16)/2'"),
        );
        let is_small = |(v, e)| v * (8 - 2 * density) + e * signal < 0;
        let is_expected = |&(v, e): &_| v * (8 - density) - e * planted >= 0;
        let expected = [
            sizes.clone().all(is_small),
            sizes.clone().filter(is_expected).all(is_small),
        ];
        let found = [PLAIN, ON_COPIES].map(|goal| rejection(&family, goal).is_none());
        assert_eq!(found, expected, "{}", family.source().text());
        only_so += usize::from(expected == [false, true]);
    }
    assert!(only_so >= 3, "{only_so}");
}

#[test]
fn conditioning_on_copies_needs_each_of_its_premises() {
    let (one, sparse) = ("law = 'one'", "input = 'bernoulli(n^(-1/2))'");
    let with = |top: &str, law: &str, kind: &str, signal: &str, goal| {
        let prior = format!("{{ density = 'n^(-3/5)', {law} }}");
        rejection(
            &pairs(top, &prior, &format!("{kind}, signal = '{signal}'")),
            goal,
        )
    };
    assert_eq!(with("", one, sparse, "1/n", ON_COPIES), None);
    let growing = LowDegree {
        up_to: UpTo::Polynomial,
        ..ON_COPIES
    };
    for (top, law, kind, signal, goal) in [
        ("", one, sparse, "1/n", growing),
        ("", one, sparse, "-1/n", ON_COPIES),
        ("", "law = 'rademacher'", sparse, "1/n", ON_COPIES),
        ("", "law = 'gaussian'", sparse, "1/n", ON_COPIES),
        ("", "moments = '1'", sparse, "1/n", ON_COPIES),
        ("", one, "input = 'gaussian'", "1/n", ON_COPIES),
        ("rank = 2", one, sparse, "1/n", ON_COPIES),
        ("groups = 2", one, "centred = true", "1/n", ON_COPIES),
    ] {
        assert_eq!(
            with(top, law, kind, signal, goal),
            Some(Rejection::NoConditioning),
            "{top} {law} {kind} {signal} {goal:?}"
        );
    }
}

#[test]
fn a_formula_has_no_events() {
    let formula = graphs(SAFE, DENSER, "multilinear", "rademacher");
    assert_eq!(
        [PLAIN, ON_VALUES, ON_COPIES].map(|goal| rejection(&formula, goal)),
        [
            None,
            Some(Rejection::NoConditioning),
            Some(Rejection::NoConditioning)
        ]
    );
}

/// The values 0, 1 and 5 have the chances 1/2, 2/5 and 1/10, and no vertex of the 3 takes the last.
#[test]
fn given_that_a_value_is_not_taken_the_coefficients_are_those_of_the_others() {
    let rest = pairs(
        "",
        "{ density = '4/9', law = 'one' }",
        "input = 'gaussian', signal = 1",
    );
    let draws = repeat_n([(0, 5), (1, 4), (5, 1)], 3).multi_cartesian_product();
    let draws = draws.filter(|drawn| drawn.iter().all(|own| own.0 != 5));
    let total = |shape: &[(usize, usize)]| {
        let terms = draws.clone().map(|drawn| {
            let means = shape.iter().map(|&(u, v)| drawn[u].0 * drawn[v].0);
            means.chain(drawn.iter().map(|own| own.1)).product::<i64>()
        });
        terms.sum()
    };
    for shape in [(0, 1), (0, 1), (0, 2), (1, 2)].into_iter().powerset() {
        assert_eq!(lambda(&rest, &shape), ratio(total(&shape), total(&[])));
    }
}

/// Each planting and group of each vertex is one more chance to take the large value.
#[test]
fn a_value_is_left_out_just_if_far_fewer_than_one_vertex_takes_it() {
    let tops = [("", 0), ("groups = 'n^(1/4)'", 1), ("rank = 'n^(1/2)'", 2)];
    for ((top, draws), density) in iproduct!(tops, 3..=7) {
        let prior = format!(
            "[{{ density = 'n^(-1/2)', law = 'one' }}, {{ density = 'n^(-{density}/4)', scale = 'n^9', law = 'one' }}]"
        );
        let family = pairs(top, &prior, "input = 'gaussian', signal = '1/n'");
        assert_eq!(
            [PLAIN, ON_VALUES].map(|goal| rejection(&family, goal).is_none()),
            [false, 4 + draws < density],
            "{top} {density}"
        );
    }
}
