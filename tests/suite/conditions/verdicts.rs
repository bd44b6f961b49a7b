//! Families with known verdicts, and their near misses.

use super::*;
use shapeproof::analysis::conditions::{Outcome, degree};
use shapeproof::kernel::Verdict::{Bounded, Proved, Refuted, Undecided};
use shapeproof::kernel::conditions::{Requirement, Witness};
use shapeproof::number::Rational;
use shapeproof::shape::Shape;

fn verdicts(family: &Family) -> [Verdict; 4] {
    checked(family).outcomes.each_ref().map(Outcome::verdict)
}

#[test]
fn the_three_theorems_are_proved() {
    assert_eq!(verdict(&built_in("denser-subgraph")), Proved);
    assert_eq!(verdict(&built_in("sparse-pca")), Proved);
    for order in 2..=8 {
        let r = format!("r = \"{order}\"");
        assert_eq!(
            verdict(&edited("tensor-pca", "r = \"3\"", &r)),
            Proved,
            "order {order}"
        );
        let text = built_in_family("tensor-pca")
            .unwrap()
            .replace("r = \"3\"", &r);
        assert_eq!(
            verdict(&family(&text.replace("r/4 - eps", "r/4"))),
            Refuted,
            "order {order}"
        );
    }
}

#[test]
fn planted_clique_fails_by_an_edge_in_the_separator_and_by_growing_blocks() {
    let family = built_in("planted-clique");
    let result = checked(&family);
    assert_eq!(
        result.outcomes.each_ref().map(Outcome::verdict),
        [Proved, Refuted, Refuted, Refuted]
    );
    let Some(Witness::Rows(rows)) = result.outcomes[1].witness() else {
        panic!("no τ")
    };
    let edge = Shape::parse("a b | a-b | a b", family.model()).unwrap();
    assert!(rows.condition().shape().unwrap().is_isomorphic(&edge));
    assert!(
        matches!(result.outcomes[2].witness(), Some(Witness::Sequence(sequence)) if sequence.rate().is_zero())
    );
}

#[test]
fn each_needed_assumption_is_refuted_on_its_face_and_past_it() {
    let moves = [
        ("denser-subgraph", "C_p > 0", "C_p >= 0"),
        (
            "denser-subgraph",
            "k <= n^(1/2 - eps)",
            "k = n^(1/2 + C_p*eps/2)",
        ),
        ("denser-subgraph", "k <= n^(1/2 - eps)", "k <= n^(3/4)"),
        ("tensor-pca", "\"eps > 0\"", "\"eps >= 0\""),
        ("tensor-pca", "lambda <= n^(r/4 - eps)", "lambda = n^(3/4)"),
        ("tensor-pca", "lambda <= n^(r/4 - eps)", "lambda = n"),
        ("tensor-pca", "Delta << 1", "Delta <= 1"),
        ("tensor-pca", "n^(-1/2) <= Delta", "n^(-2/3) <= Delta"),
        ("sparse-pca", "Delta << 1", "Delta <= 1"),
        (
            "sparse-pca",
            "m <= d^(1 - eps) / lambda^2",
            "m <= d / (Delta*lambda)^2",
        ),
        (
            "sparse-pca",
            "m <= k^(2 - eps) / lambda^2",
            "m = k^2 / (Delta*lambda)^2",
        ),
        (
            "sparse-pca",
            "m <= k^(2 - eps) / lambda^2",
            "m >> k^2 / (Delta*lambda)^2",
        ),
        ("sparse-pca", "k <= d^(1 - A*eps)", "k <= d"),
        ("sparse-wigner", "k << n", "k <= n/2"),
        ("sparse-wigner", "lambda << k", "lambda <= k/log(n)"),
        ("sparse-wigner", "lambda << sqrt(n)", "lambda < sqrt(n)"),
    ];
    for (name, old, new) in moves {
        let result = checked(&edited(name, old, new));
        assert_eq!(result.verdict(), Refuted, "{name} with {new}");
        assert!(!result.crossed.is_empty(), "{name} with {new}");
    }
}

#[test]
fn a_bound_that_holds_on_one_side_of_a_split_only_is_refuted() {
    // Which atom is the larger is open, and only the first is small enough.
    let mixture = |assume: &str| {
        family(&format!(
            "parameters = ['n', 'a', 'b']\nassume = ['a << 1', {assume}]\n[vertex.v]\nsize = 'n'\n\
             prior = [{{ density = '1/n', scale = 'a', law = 'one' }}, {{ density = '1/n', scale = 'b', law = 'one' }}]\n\
             [edge.e]\nends = ['v', 'v']\nsignal = '1'"
        ))
    };
    assert_eq!(verdict(&mixture("'b << 1'")), Proved);
    assert_eq!(verdict(&mixture("'b <= 1'")), Refuted);
}

#[test]
fn what_only_looks_like_a_product_form_is_never_proved() {
    assert_eq!(verdict(&graphs(SAFE, DENSER, "powers", "gaussian")), Proved);
    let j = "(deg(v) + power(v))";
    let factors = [
        "(count(vertices) <= 40)".to_owned(),
        "(labels <= 1000)".to_owned(),
        format!("prod(v in vertices: 2^({j}^2))"),
        format!("prod(v in vertices: even({j}) * double_factorial({j} - 2))"),
        format!("prod(v in vertices: double_factorial({j} - 1))"),
        format!("prod(v in vertices: odd({j}))"),
        format!("prod(v in vertices: 2 - 3^(-{j}))"),
        format!("all(v in vertices: {j} < 50)"),
        "prod(e in edges: 2^(label(e)^2))".to_owned(),
        "prod(e in edges: factorial(factorial(label(e))))".to_owned(),
        "prod(e in edges: label(e)^(label(e)^2))".to_owned(),
        "prod(e in edges: 1 + (label(e) == 100) * n^1000)".to_owned(),
        "prod(e in edges: 1 + n^(9*label(e)) * (1 - binomial(20 - label(e), 20 - label(e))))"
            .to_owned(),
        "2^count(U)".to_owned(),
        "(1/2)^count(U & V)".to_owned(),
        "(1/2)^count(interior)".to_owned(),
        "2^sum(v in U: power(v))".to_owned(),
        "(1/2)^components".to_owned(),
        "(-1)^count(vertices)".to_owned(),
        "(-1)".to_owned(),
        "0".to_owned(),
        "prod(e in edges: 1 + within(e, U))".to_owned(),
        "(1 + (left_part(shape('a b | a-b | b')) == shape('a | | a')) + (count(leftmost) > 30))"
            .to_owned(),
    ];
    for factor in factors {
        let family = graphs(SAFE, &format!("{DENSER} * {factor}"), "powers", "gaussian");
        let proved = |condition| prove(&family, condition).is_ok();
        assert!(!Requirement::ALL.into_iter().all(proved), "{factor}");
    }
}

#[test]
fn a_sequence_that_is_no_moment_sequence_fails_condition_1() {
    let lambda = format!(
        "{DENSER} * prod(v in vertices: even(deg(v) + power(v)) / factorial(deg(v) + power(v)))"
    );
    let family = graphs(SAFE, &lambda, "powers", "rademacher");
    let options = Options {
        powers: Some(2),
        ..small()
    };
    let result = check(&family, &regime(&family), &options, &Control::default()).unwrap();
    assert_eq!(result.outcomes[0].verdict(), Refuted);
}

#[test]
fn sparse_input_pays_for_its_largest_entry() {
    let with = |p: &str, q: &str| {
        let assume = format!("'1 << k << n^(1/4)', 'q = {q}'");
        verdict(&graphs(
            &assume,
            DENSER,
            "multilinear",
            &format!("bernoulli({p})"),
        ))
    };
    assert_eq!(with("1/3", "n^(-1/8)"), Proved);
    for p in ["1/sqrt(n)", "1 - 1/sqrt(n)"] {
        assert_eq!(with(p, "n^(-1/3)"), Proved, "{p}");
        assert_eq!(with(p, "n^(-1/4)"), Refuted, "{p}");
    }
    // The floating edge is paid for at 1/√p, which its sum is far from.
    let large = "'k = n^(3/4)', 'q = n^(-5/8)'";
    assert_eq!(
        verdict(&graphs(
            large,
            DENSER,
            "multilinear",
            "bernoulli(1/sqrt(n))"
        )),
        Undecided
    );
    // With no edge in the input, no norm is attained.
    assert_eq!(with("n^(-3)", "1"), Undecided);
}

#[test]
fn a_dense_prior_fails_condition_3_alone() {
    assert_eq!(verdicts(&edited("sparse-wigner", "k/n", "1/2"))[2], Refuted);
    assert_eq!(
        verdicts(&edited("tensor-pca", "n^(-1/2) <= Delta << 1", "Delta = 1")),
        [Proved, Proved, Refuted, Proved]
    );
}

#[test]
fn a_factor_for_each_edge_pays_for_the_vertices_but_not_for_the_labels() {
    let with = |assume: &str| {
        verdict(&graphs(
            assume,
            "(k/n)^count(vertices) * q^labels / n^count(edges)",
            "multilinear",
            "gaussian",
        ))
    };
    assert_eq!(with("'k = n^(9/10)', 'q << 1'"), Proved);
    assert_eq!(with("'k = n^(9/10)', 'q = 1'"), Refuted);
    assert_eq!(with("'k = n^(9/10)', 'q = n^(1/10)'"), Refuted);
}

#[test]
fn labels_may_start_late_or_stop() {
    let with = |labels: &str, q: &str| {
        let lambda = format!(
            "(k/n)^count(vertices) * prod(e in edges: ({labels}) * q^label(e) / sqrt(factorial(label(e))))"
        );
        verdict(&graphs(
            &format!("'k = n^(4/5)', 'q = {q}'"),
            &lambda,
            "multilinear",
            "gaussian",
        ))
    };
    assert_eq!(with("label(e) >= 3", "n^(-21/100)"), Proved);
    assert_eq!(with("label(e) >= 3", "n^(-1/5)"), Refuted);
    assert_eq!(with("label(e) <= 3", "n^(-21/100)"), Refuted);
    assert_eq!(with("label(e) <= 3", "n^(-61/100)"), Proved);
}

#[test]
fn a_type_that_no_row_reaches_needs_no_slack() {
    let with = |signal: &str| {
        verdict(&family(&format!(
            "parameters = ['n']\n[vertex.row]\nsize = 'n'\nprior = {{ density = '1/n', law = 'one' }}\n\
             [vertex.far]\nsize = 'n'\nindex = 'none'\nprior = {{ law = 'rademacher' }}\n\
             [edge.link]\nends = ['row', 'far']\nsignal = '0'\n[edge.pair]\nends = ['far', 'far']\nsignal = '{signal}'"
        )))
    };
    assert_eq!(with("-n^(-2/3)"), Proved);
    assert_eq!(with("-n^(-1/2)"), Refuted);
}

#[test]
fn families_without_product_form_get_exact_matrices() {
    assert_eq!(verdicts(&built_in("fixed-size"))[0], Refuted);
    assert_eq!(verdicts(&built_in("mpw"))[0], Refuted);
    let capped = graphs(
        SAFE,
        &format!("{DENSER} * (labels <= 99)"),
        "multilinear",
        "rademacher",
    );
    assert_eq!(verdict(&capped), Bounded);
    assert_eq!(
        verdicts(&edited("communities", "c = \"2\"", "c = \"1/2\""))[0],
        Refuted
    );
}

#[test]
fn a_formula_that_disagrees_with_its_priors_is_an_error() {
    let disagrees = |old, new| {
        let family = edited("sparse-pca", old, new);
        shapeproof::analysis::conditions::check_agreement(&family, &regime(&family))
            .is_err_and(|error| error.message().contains("disagrees"))
    };
    assert!(disagrees("law = \"gaussian\"", "law = \"rademacher\""));
    assert!(disagrees(
        "signal = \"sqrt(lambda)\"",
        "signal = \"lambda\""
    ));
    assert!(disagrees("density = \"Delta\"", "density = \"Delta/2\""));
    assert!(disagrees("k^(-degree/2) *", ""));
    assert!(!disagrees(
        "sqrt(lambda/k)^label(e)",
        "sqrt(lambda/k)^label(e) / sqrt(factorial(label(e)))"
    ));
}

#[test]
fn the_explicit_degree_is_that_of_the_worst_ray() {
    // An edge of a graph costs D^2 in c, so where vertices are cheap, q = 1/n allows C up to 1/2. A
    // lone vertex of a γ costs D^5 against the root of its density.
    for (k, expected) in [
        ("n^(-9)", Rational::new(1, 2)),
        ("n^(-1)", Rational::new(1, 5)),
    ] {
        let family = graphs(
            &format!("'k = {k}', 'q = 1/n'"),
            DENSER,
            "multilinear",
            "rademacher",
        );
        let found = degree(&family, regime(&family).point().unwrap()).unwrap();
        assert_eq!(
            (&found.truncation, found.sos),
            (&expected, &expected * Rational::HALF)
        );
    }
    let on_face = graphs("'k = 1', 'q = 1'", DENSER, "multilinear", "rademacher");
    assert_eq!(degree(&on_face, regime(&on_face).point().unwrap()), None);
}

fn with_constant(assume: &str, factor: &str) -> Result<Family, String> {
    let text = format!(
        "parameters = ['n', 'k', 'q']\nconstants = ['c']\nassume = [{assume}]\ncoefficient = '{DENSER} * {factor}'"
    );
    Family::parse("test.toml", &text, &Overrides::default())
        .map_err(|error| error.message().to_owned())
}

#[test]
fn only_harmless_factors_of_an_assumption_are_ignored() {
    let with = |assume: &str| with_constant(&format!("'k << sqrt(n)', {assume}"), "1");
    for assume in [
        "'q << log(n/k)^2'",
        "'c*q << 1', 'c > 0'",
        "'q << c*log(log(n))/k^c', 'c > 0', 'k >= 1'",
        "'q <= c/n'",
    ] {
        assert_eq!(
            with(assume).map(|family| verdict(&family)),
            Ok(Proved),
            "{assume}"
        );
    }
    for assume in [
        "'q << log(binomial(n, k))'",
        "'q << log(2^n)'",
        "'q << log(n)^k'",
    ] {
        assert_ne!(
            with(assume).map(|family| verdict(&family)),
            Ok(Proved),
            "{assume}"
        );
    }
    assert!(with("'c*q << 1', '0 <= c < 1'").is_err_and(|message| message.contains("may be 0")));
    assert_eq!(
        with("'(c - 1)*q <= 1/n', 'c < 1'").map(|family| verdict(&family)),
        Ok(Refuted)
    );
}

#[test]
fn a_constant_that_may_vanish_neither_divides_nor_hides_a_witness() {
    let is_proved = |assume: &str| {
        let family = with_constant(&format!("{SAFE}, {assume}"), "c^(-labels)").unwrap();
        prove(&family, Requirement::Middle).is_ok()
    };
    assert!(is_proved("'c < 0'") && !is_proved("'c >= 0'"));
    assert_eq!(
        verdict(&with_constant("'k << sqrt(n)', 'q = 1'", "c^labels").unwrap()),
        Refuted
    );
}
