use super::{built_in, graphs, parse, point, regime, shape};
use crate::support::seeded;
use itertools::Itertools;
use proptest::prelude::*;
use shapeproof::analysis::matrix::{Obstacle, Options, Outcome, Reach, Survey, survey};
use shapeproof::analysis::run::Control;
use shapeproof::family::Coefficients;
use shapeproof::family::{Family, Overrides};
use shapeproof::kernel::Verdict::{self, Bounded, Refuted, Undecided};
use shapeproof::kernel::matrix::{self, Condition};
use shapeproof::language::Evaluator;
use shapeproof::linear::Fuel;
use shapeproof::linear::negative_vector;
use shapeproof::number::{NoAssumptions, Rational, Value};
use shapeproof::render::jobs::matrix::survey_json;
use shapeproof::search::matrix::{Catalogue, admissible, refute, test_points};
use shapeproof::shape::{Edge, Shape, Side, Weights};

fn up_to(vertices: usize, family: &Family) -> Survey {
    let options = Options {
        vertices: Some(vertices),
        labels: Some(3),
        ..Options::default()
    };
    survey(family, &regime(family), &options, &Control::default()).unwrap()
}

fn verdicts(survey: &Survey) -> [Verdict; 3] {
    survey.outcomes.each_ref().map(Outcome::verdict)
}

/// The refutation of a condition, once the kernel has accepted it a second time.
fn witness(family: &Family, survey: &Survey, condition: usize) -> matrix::Refuted {
    match &survey.outcomes[condition - 1] {
        Outcome::Refuted(refuted) => matrix::check(family, refuted.refutation()).unwrap(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_fixed_size_fails_by_a_lower_order_term() {
    let family = built_in("fixed-size");
    let refuted = witness(&family, &up_to(4, &family), 1);
    assert_eq!(
        refuted.rows(),
        [shape(&family, "| |"), shape(&family, "u | |")]
    );
}

#[test]
fn communities_need_at_least_one() {
    assert_eq!(verdicts(&up_to(3, &built_in("communities"))), [Bounded; 3]);
    let overrides = Overrides {
        set: vec!["c=1/2".into()],
        ..Overrides::default()
    };
    let family = Family::load("communities", &overrides).unwrap();
    let refuted = witness(&family, &up_to(4, &family), 1);
    let sizes = refuted
        .rows()
        .iter()
        .map(|row| (row.vertex_count(), row.right().len()))
        .collect_vec();
    assert_eq!(sizes, [(2, 2), (3, 2)]);
}

#[test]
fn the_simple_moments_fail_condition_1() {
    let family = built_in("mpw");
    assert!(witness(&family, &up_to(4, &family), 1).rows().len() <= 2);
}

#[test]
fn planted_clique_fails_by_an_edge_inside_the_separator() {
    let family = built_in("planted-clique");
    let survey = up_to(3, &family);
    assert_eq!(verdicts(&survey), [Bounded, Refuted, Bounded]);
    assert!(
        witness(&family, &survey, 2)
            .condition()
            .shape()
            .unwrap()
            .is_isomorphic(&shape(&family, "a b | a-b | a b"))
    );
}

#[test]
fn the_theorems_have_no_failing_submatrix() {
    for name in [
        "denser-subgraph",
        "tensor-pca",
        "sparse-pca",
        "sparse-wigner",
    ] {
        let family = built_in(name);
        let options = Options {
            vertices: Some(3),
            labels: Some(1),
            ..Options::default()
        };
        let survey = survey(&family, &regime(&family), &options, &Control::default()).unwrap();
        assert_eq!(verdicts(&survey), [Bounded; 3], "{name}");
    }
}

#[test]
fn a_weak_face_and_a_corner_are_examined() {
    let denser = "(k/n)^count(vertices) * q^count(edges)";
    assert_eq!(
        verdicts(&up_to(2, &graphs(&["k << sqrt(n)", "q << 1"], denser))),
        [Bounded; 3]
    );
    assert_eq!(
        verdicts(&up_to(2, &graphs(&["k << sqrt(n)", "q <= 1"], denser)))[1],
        Refuted
    );
    // Only k near n^0.52 together with q near 1 breaks q·k² << n.
    assert_eq!(
        verdicts(&up_to(2, &graphs(&["1 << k << n^0.52", "q << 1"], denser)))[1],
        Refuted
    );
}

#[test]
fn a_dense_prior_fails_condition_3() {
    let family = graphs(&["q << 1/n"], "q^count(edges)");
    let survey = up_to(2, &family);
    assert_eq!(verdicts(&survey), [Bounded, Bounded, Refuted]);
    assert_eq!(
        witness(&family, &survey, 3).condition(),
        &Condition::Gamma(shape(&family, "u | |"))
    );
}

#[test]
fn a_sequence_that_is_no_moment_sequence_is_refuted() {
    let family = graphs(
        &["k << 1", "q << 1/n"],
        "k^count(vertices) * q^count(edges) * prod(v in vertices: 1 + deg(v) + power(v))",
    );
    assert_eq!(verdicts(&up_to(3, &family))[0], Refuted);
}

#[test]
fn points_meet_constant_factors() {
    for assume in [
        &["k = 3*n", "q <= k/1000"][..],
        &["k < n", "k^2 <= q/3", "q <= n^2"],
        &["7*sqrt(n) <= k <= 8*sqrt(n)"],
    ] {
        let family = graphs(assume, "1");
        let points = test_points(&family, &regime(&family));
        assert!(
            !points.is_empty() && points.iter().all(|point| family.admits(point)),
            "{assume:?}"
        );
    }
    let family = graphs(&["k << n"], "1");
    assert_eq!(admissible(&family, &point(&family, &[("k", "1")])), None);
}

#[test]
fn a_face_that_is_reached_up_to_a_logarithm_is_examined() {
    let assume = ["k << sqrt(n)", "q <= 1/log(n)"];
    let family = graphs(&assume, "(k/n)^count(vertices) * q^count(edges)");
    assert!(family.admits(witness(&family, &up_to(2, &family), 2).point()));
    assert_ne!(verdicts(&up_to(1, &graphs(&assume, "1/2 - q")))[0], Refuted);
}

#[test]
fn a_free_constant_is_examined_off_zero() {
    let family = |assume: &str| {
        parse(&format!(
            "parameters = ['n', 'k', 's']\nconstants = ['c']\nassume = ['s <= 1', 'k << n', {assume}]\n\
             coefficient = '(k/n)^count(vertices) * (c*s)^labels * 2^components'"
        ))
    };
    for (assume, can_move) in [("", true), ("'c <= 0'", true), ("'c = 0'", false)] {
        let family = family(assume);
        let c = family.symbols().find("c").unwrap();
        let points = test_points(&family, &regime(&family));
        assert!(!points.is_empty() && points.iter().all(|point| family.admits(point)));
        assert_eq!(points.iter().any(|point| !point.get(c).is_zero()), can_move);
    }
    // Here c is mentioned, and there is no face to approach.
    let tied = parse("parameters = ['n']\nconstants = ['c', 'd']\nassume = ['c = d']");
    let c = tied.symbols().find("c").unwrap();
    let points = test_points(&tied, &regime(&tied));
    assert!(points.iter().any(|point| !point.get(c).is_zero()));

    let free = family("");
    let refuted = witness(&free, &up_to(2, &free), 2);
    assert!(
        !refuted
            .point()
            .get(free.symbols().find("c").unwrap())
            .is_zero()
    );
}

#[test]
fn a_coefficient_that_is_not_invariant_is_undecided() {
    let base = "(k/n)^count(vertices) * q^count(edges)";
    for factor in [
        "2^count(U)",
        "(1 + (middle_part() == shape('a b | a-w | a b')))",
    ] {
        let survey = up_to(
            3,
            &graphs(&["k << sqrt(n)", "q << 1"], &format!("{base} * {factor}")),
        );
        let noticed = |outcome| matches!(outcome, &Outcome::Undecided(Obstacle::NotInvariant(_)));
        assert!(survey.outcomes.iter().any(noticed), "{factor}: {survey:?}");
    }
}

#[test]
fn sparse_input_is_undecided() {
    let family = parse(
        "parameters = ['n', 'p']\nassume = ['p << 1']\ncoefficient = '-1'\n[vertex.v]\nsize = 'n'\n[edge.e]\nends = ['v', 'v']\ninput = 'bernoulli(p)'",
    );
    assert_eq!(verdicts(&up_to(2, &family)), [Undecided; 3]);
}

#[test]
fn a_coefficient_with_no_value_is_an_error() {
    let family = graphs(&[], "1/count(edges)");
    let error = survey(
        &family,
        &regime(&family),
        &Options::default(),
        &Control::default(),
    )
    .unwrap_err();
    assert!(
        error.to_string().contains("division by zero") && error.to_string().contains("| |"),
        "{error}"
    );
}

#[test]
fn a_stopped_survey_claims_nothing() {
    let (family, control) = (built_in("communities"), Control::default());
    control.interrupt();
    let survey = survey(&family, &regime(&family), &Options::default(), &control).unwrap();
    assert_eq!(
        (verdicts(&survey), survey.is_finished()),
        ([Undecided; 3], false)
    );
}

#[test]
fn a_failure_may_need_three_rows() {
    // Three values of a Hankel matrix whose 2×2 minors are all positive.
    let family = graphs(
        &[],
        "10 * (degree <= 1) - 10 * (degree == 1) + 10 * (degree == 2) + 9 * (degree == 3) + 11 * (degree == 4)",
    );
    let rows = ["| |", "u | |", "u v | |", "u | u-v |"].map(|row| shape(&family, row));
    let refuted = refute(
        &family,
        &point(&family, &[]),
        &Condition::Semidefinite,
        &rows,
    )
    .unwrap();
    assert_eq!(refuted.rows(), &rows[..3]);
}

/// Every left shape of simple graphs on up to 3 vertices, with power 1 and a V of this size.
fn all_left_shapes(family: &Family, separator: usize) -> Vec<Shape> {
    let weights = Weights::new(family.model(), &NoAssumptions);
    let on = |count: usize| {
        let edges = (0..count)
            .tuple_combinations()
            .map(|(a, b)| Edge::new(family.model(), 0, [a, b], 1));
        let lefts = (0..=count).flat_map(move |size| (0..count).permutations(size));
        let parts = itertools::iproduct!(
            edges.powerset().collect_vec(),
            lefts,
            (0..count).permutations(separator)
        );
        let index = |vertices: Vec<usize>| vertices.into_iter().map(|vertex| (vertex, 1));
        parts.map(move |(edges, u, v)| {
            Shape::new(&vec![0; count], edges, index(u), index(v)).unwrap()
        })
    };
    (0..=3)
        .flat_map(on)
        .filter(|shape| shape.is_left(&weights).unwrap())
        .map(|shape| shape.canonical())
        .unique()
        .collect()
}

#[test]
fn the_rows_are_all_left_shapes_up_to_the_order_of_u() {
    let family = graphs(&[], "1");
    let weights = Weights::new(family.model(), &NoAssumptions);
    let least = |shape: &Shape| {
        let orders = shape.left().iter().permutations(shape.left().len());
        orders
            .map(|u| {
                shape
                    .with_indices(u, shape.right().iter())
                    .unwrap()
                    .canonical()
            })
            .min()
    };
    for separator in 0..=3 {
        let reach = Reach {
            vertices: 3,
            separator,
            labels: 3,
            powers: 0,
        };
        let catalogue = Catalogue::new(family.model(), &weights, reach, Fuel::new(u64::MAX));
        let listed = catalogue.rows(&Side::of_size(separator)).unwrap();
        let expected = all_left_shapes(&family, separator)
            .iter()
            .map(least)
            .sorted()
            .dedup()
            .collect_vec();
        assert_eq!(listed.iter().map(least).sorted().collect_vec(), expected);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn condition_1_agrees_with_eliminating_whole_matrices(
        c in prop::sample::select(&["0", "1/2", "1", "3/2", "2", "3"][..]),
        second in prop::sample::select(&["0", "1", "q^count(edges)", "-(count(edges) == 5)/n", "(count(vertices) == 6) * (count(edges) == 3)/n^20"][..]),
    ) {
        let family = graphs(&["k = n^(1/3)", "q = 1/n"], &format!("({c})^components * (k/n)^count(vertices) + ({second})"));
        let at = regime(&family).point().unwrap().clone();
        let coefficients = Coefficients { evaluator: Evaluator::new(family.scope(), &at), lambda: family.lambda().unwrap() };
        let is_psd = |separator| {
            let matrix = coefficients.matrix(&Condition::Semidefinite, &all_left_shapes(&family, separator)).unwrap();
            negative_vector(&matrix).unwrap().is_none()
        };
        let expected = if (0..=3).all(is_psd) { Bounded } else { Refuted };
        prop_assert_eq!(verdicts(&up_to(3, &family))[0], expected);
    }
}

#[test]
#[ignore = "slow"]
fn the_default_reach_is_four_vertices_and_separators_of_three() {
    for name in [
        "communities",
        "denser-subgraph",
        "tensor-pca",
        "sparse-pca",
        "sparse-wigner",
    ] {
        let family = built_in(name);
        let survey = survey(
            &family,
            &regime(&family),
            &Options::default(),
            &Control::default(),
        )
        .unwrap();
        assert_eq!(
            (survey.reach.vertices, survey.reach.separator),
            (4, 3),
            "{name}"
        );
        for outcome in &survey.outcomes {
            assert!(
                matches!(outcome, Outcome::Bounded(bound) if bound.vertices == 4),
                "{name}: {outcome:?}"
            );
        }
    }
}

#[test]
fn looking_entries_up_by_profile_changes_nothing() {
    let base = "(k/n)^count(vertices) * q^count(edges)";
    for factor in [
        "3^components",
        "(1 + (degree == 5))",
        "(1 + (count(interior) == 3))",
        "(1 + any(v in vertices: deg(v) == 3))",
        "(1 + any(v in U & V: power(v) == 3))",
        "(1 + (count(U) == 3 and count(V) == 1))",
    ] {
        // `automorphisms` is not local, so with it every entry is evaluated.
        let [local, plain] = ["", "* (automorphisms > 0)"].map(|more| {
            let family = graphs(
                &["k = n^(1/3)", "q = 1/n"],
                &format!("{base} * {factor} {more}"),
            );
            survey_json(&family, &up_to(3, &family))
        });
        assert_eq!(local, plain, "{factor}");
    }
}

#[test]
fn dividing_out_powers_of_n_changes_no_verdict() {
    let base = "(k/n)^count(vertices) * q^count(edges)";
    let factors = [
        "2^components",
        "(1/2)^components",
        "prod(v in vertices: 1/(1 + deg(v) + power(v)))",
        "(count(edges) != 2)",
    ];
    // Inside the region, on its faces and past them.
    let points = [
        ("1/3", "-1"),
        ("1/2", "0"),
        ("3/4", "-1/2"),
        ("3/4", "-1/4"),
        ("1", "-2"),
    ];
    let mut seen = Vec::new();
    for (factor, (k, q)) in factors.into_iter().cartesian_product(points) {
        // With 1 + 1/n no entry is a single power, so none is taken as an integer.
        let [integers, general] = ["", "* (1 + 1/n)"].map(|more| {
            let assume = [&format!("k = n^({k})")[..], &format!("q = n^({q})")];
            let family = graphs(&assume, &format!("{base} * {factor} {more}"));
            let survey = up_to(2, &family);
            (verdicts(&survey), survey.ranks)
        });
        assert_eq!(integers, general, "{factor} at {k}, {q}");
        seen.push(integers.0);
    }
    for (slot, verdict) in (0..3).cartesian_product([Bounded, Refuted]) {
        assert!(seen.iter().any(|found| found[slot] == verdict), "{seen:?}");
    }
}

#[test]
fn ratios_and_sums_of_surds_are_eliminated_exactly() {
    let with = |coefficient: &str| {
        verdicts(&up_to(3, &graphs(&["k = n^(1/3)", "q = 1/n"], coefficient)))[0]
    };
    // Pólya's urn is exchangeable at every size, so it is a mixture of independent choices.
    assert_eq!(
        with(
            "falling(k + count(vertices) - 1, count(vertices)) / falling(n + count(vertices) - 1, count(vertices)) * q^count(edges)"
        ),
        Bounded
    );
    assert_eq!(
        with("(sqrt(2) + sqrt(3))^components * q^count(vertices)"),
        Bounded
    );
    assert_eq!(
        with("(sqrt(3) - sqrt(2))^components * q^count(vertices)"),
        Refuted
    );
}

#[test]
#[ignore = "slow"]
fn a_matrix_that_is_too_large_lowers_the_bound() {
    let family = graphs(
        &["k = n^(1/3)", "q = 1/n"],
        "q^count(vertices) * q^count(edges) * prod(v in vertices: 1/(k + deg(v) + power(v)))",
    );
    let survey = survey(
        &family,
        &regime(&family),
        &Options::default(),
        &Control::default(),
    )
    .unwrap();
    assert!(
        matches!(&survey.outcomes[0], Outcome::Bounded(bound) if bound.vertices < 4 && bound.cut_short.is_some())
    );
}

#[test]
fn a_negative_entry_of_h_gamma_refutes_condition_1() {
    let family = graphs(
        &["q << 1/n"],
        "q^count(vertices) * (1 - 2*(count(vertices) == 6))",
    );
    assert_eq!(
        witness(&family, &up_to(2, &family), 1).rows()[0].vertex_count(),
        3
    );
}

proptest! {
    #![proptest_config(seeded(60))]

    /// All exponents are multiples of 1/8 here, so a slack of n^(1/100) is as good as any smaller.
    #[test]
    fn conditions_2_and_3_agree_with_their_block_matrices(
        exponents in prop::array::uniform4(-4..=0_i64),
        condition in prop::sample::select(vec![
            Condition::Middle("u | u-w | u"),
            Condition::Middle("u | u-v | v"),
            Condition::Gamma("u | |"),
            Condition::Gamma("u | u-w |"),
        ]),
    ) {
        let [a, b, c, d] = exponents;
        let part = |vertex, edge| format!("n^({vertex}/4 * count(vertices) + {edge}/4 * count(edges))");
        let family = graphs(&[], &format!("{} + {}/2^count(vertices)", part(a, b), part(c, d)));
        let (at, condition) = (point(&family, &[]), condition.with(|text| shape(&family, text)));
        let rows = ["u | | u", "u v | | u", "u v | u-v | u"].map(|row| shape(&family, row));
        let coefficients = Coefficients { evaluator: Evaluator::new(family.scope(), &at), lambda: family.lambda().unwrap() };
        let [gram, other] = [&Condition::Semidefinite, &condition].map(|c| coefficients.matrix(c, &rows).unwrap());
        let norm = condition.norm_exponent(coefficients.evaluator.weights()).constant_term();
        let factor = Value::power_of_n((norm + Rational::new(1, 100)).into());
        let entry = |i: usize, j: usize| match (condition.number(), i / 3, j / 3) {
            (3, ..) => &gram[i][j] - &factor * &factor * &other[i][j],
            (_, 0, 1) => &factor * &other[i][j - 3],
            (_, 1, 0) => &factor * &other[j][i - 3],
            _ => gram[i % 3][j % 3].clone(),
        };
        let size = 3 * (4 - condition.number());
        let block = (0..size).map(|i| (0..size).map(|j| entry(i, j)).collect_vec()).collect_vec();
        prop_assert_eq!(refute(&family, &at, &condition, &rows).is_some(), negative_vector(&block).unwrap().is_some());
    }
}

#[test]
fn a_free_constant_is_not_left_at_zero() {
    let family = parse(
        "parameters = ['n']\nconstants = ['c']\ncoefficient = 'n^(-count(vertices)) * c^labels'",
    );
    assert_eq!(verdicts(&up_to(2, &family))[1], Refuted);
}
