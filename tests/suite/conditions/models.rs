//! Groups, vectors, a rank and connected truncation, against their closed forms and exact matrices.

use super::*;
use crate::support::seeded;
use proptest::prelude::*;
use proptest::sample::select;
use shapeproof::analysis::matrix::survey;

/// Each law with a form, and the order of its first non-zero moment.
const LAWS: [(&str, &str, i64); 5] = [
    ("'one'", "", 1),
    ("'rademacher'", "", 2),
    ("[[[1, 0], '1/2'], [[0, 1], '1/2']]", "", 1),
    (
        "[[[1, 0], '1/2'], [[0, 1], '1/2']]",
        "form = [[1, -1], [-1, 1]]",
        2,
    ),
    (
        "[[[1, 1], '1/2'], [[-1, -1], '1/2']]",
        "form = [[0, 1], [1, 0]]",
        2,
    ),
];

/// One type on n vertices and one kind of pairs. Exponents are in 24ths.
#[derive(Clone, Debug)]
pub struct Pairs {
    /// The exponent of the number of groups, or `None` for one group.
    groups: Option<i64>,
    density: i64,
    signal: i64,
    law: usize,
    gaussian: bool,
    centred: bool,
    connected: bool,
    rank: i64,
}

impl Pairs {
    fn first_moment(&self) -> i64 {
        if self.centred { 2 } else { LAWS[self.law].2 }
    }

    /// What a planted vertex gains.
    fn gain(&self) -> i64 {
        12 + self.density
    }

    /// The exponents of a dense floating component and of the smallest one.
    pub fn floating(&self) -> [i64; 2] {
        let (vertices, labels) = match (self.first_moment(), self.gaussian) {
            (1, _) => (2, 1),
            (_, true) => (2, 2),
            (_, false) => (3, 3),
        };
        let smallest = self.groups.unwrap_or(0) + vertices * self.gain() + labels * self.signal;
        [
            self.signal + 2 * self.gain().max(0) / self.first_moment(),
            smallest,
        ]
    }

    fn holds(&self) -> bool {
        let decays = match self.connected {
            true => self.signal + self.gain().max(0) < 0,
            false => self.floating().iter().all(|own| *own < 0),
        };
        decays && self.groups.unwrap_or(0) + self.density < 0
    }

    /// Whether some vertices are planted, with high probability.
    pub fn is_seen(&self) -> bool {
        self.density > -24
    }

    pub fn family(&self) -> Family {
        let Self {
            density,
            signal,
            centred,
            connected,
            rank,
            ..
        } = self;
        let groups = match self.groups {
            None => String::new(),
            Some(0) => "groups = 3".into(),
            Some(power) => format!("groups = 'n^({power}/24)'"),
        };
        let ((law, form, _), input) = (
            LAWS[self.law],
            if self.gaussian {
                "gaussian"
            } else {
                "rademacher"
            },
        );
        family(&format!(
            "parameters = ['n']\nconnected = {connected}\nrank = {rank}\n{groups}\n\
             [vertex.v]\nsize = 'n'\nprior = {{ density = 'n^({density}/24)/4', law = {law} }}\n\
             [edge.e]\nends = ['v', 'v']\ninput = '{input}'\nsignal = 'n^({signal}/24)/4'\ncentred = {centred}\n{form}"
        ))
    }
}

pub fn pairs() -> impl Strategy<Value = Pairs> {
    let groups = select(vec![None, Some(0), Some(4), Some(12)]);
    let switches = (
        any::<bool>(),
        any::<bool>(),
        any::<bool>(),
        select(vec![1, 1, 1, 2]),
    );
    (groups, 0..=8i64, -10..=0i64, 0..LAWS.len(), switches).prop_map(
        |(groups, slack, signal, law, (gaussian, centred, connected, rank))| Pairs {
            density: -2 * slack - groups.unwrap_or(0),
            signal: 2 * signal,
            centred: centred && groups.is_some(),
            groups,
            law,
            gaussian,
            connected,
            rank,
        },
    )
}

proptest! {
    #![proptest_config(seeded(120))]

    /// A refutation is a failure of exact matrices or of exact blocks, so the bound is attained.
    #[test]
    fn verdicts_agree_with_the_closed_form(pairs in pairs()) {
        let (family, expected) = (pairs.family(), if pairs.holds() { Verdict::Proved } else { Verdict::Refuted });
        let verdict = verdict(&family);
        // Sequences of blocks are witnesses only for a scalar coefficient.
        let is_scalar = pairs.rank == 1 && !pairs.centred && pairs.law < 2;
        let may_be_open = !pairs.holds() && !is_scalar;
        prop_assert!(verdict == expected || may_be_open && verdict != Verdict::Proved, "{verdict}: {}", family.source().text());
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    #[ignore = "slow"]
    fn no_exact_matrix_breaks_the_transfer_bound(pairs in pairs().prop_filter("proved", Pairs::holds)) {
        let family = pairs.family();
        let found = survey(&family, &regime(&family), &small(), &Control::default()).unwrap();
        prop_assert_eq!(found.verdict(), Verdict::Bounded, "{}", family.source().text());
    }
}

#[test]
fn a_constant_number_of_groups_must_be_whole() {
    let with = |c: &str| verdict(&edited("communities", "c = \"2\"", &format!("c = \"{c}\"")));
    assert_eq!(
        [with("2"), with("1/2")],
        [Verdict::Proved, Verdict::Refuted]
    );
    assert_ne!(with("5/2"), Verdict::Proved);
}

#[test]
fn formulas_get_the_proofs_of_the_keys() {
    let with = |assume: &str, factor: &str| {
        verdict(&graphs(
            assume,
            &format!("{DENSER} * {factor}"),
            "multilinear",
            "rademacher",
        ))
    };
    let between = "'k = n^(2/3)', 'q = n^(-1/4)'";
    assert_eq!(with(between, "1"), Verdict::Refuted);
    for truncation in ["(count(floating) == 0)", "(reach(U | V) == vertices)"] {
        assert_eq!(with(between, truncation), Verdict::Proved, "{truncation}");
        assert_eq!(
            with("'k = n^(2/3)', 'q = n^(-1/6)'", truncation),
            Verdict::Refuted,
            "{truncation}"
        );
    }
    assert_eq!(
        with("'k = n^(1/2)', 'q = n^(-1/4)'", "n^(components/5)"),
        Verdict::Proved
    );
    assert_eq!(
        with("'k = n^(1/2)', 'q = n^(-1/4)'", "n^(components/4)"),
        Verdict::Refuted
    );
    let two_kinds = |signal: &str| {
        verdict(&family(&format!(
            "parameters = ['n']\ncoefficient = 'n^(-count(vertices)/4) * ({signal})^labels * all(v in vertices: even(power(v) + sum(e in first: v in e)))'\n\
             vertex.x.size = 'n'\nedge.first.ends = ['x', 'x']\nedge.second.ends = ['x', 'x']"
        )))
    };
    assert_eq!(
        [two_kinds("n^(-2/3)"), two_kinds("n^(-1/2)")],
        [Verdict::Proved, Verdict::Refuted]
    );
}

#[test]
fn a_floating_shape_alone_is_named_as_the_obstacle() {
    let with = |q: &str| {
        checked(&graphs(
            &format!("'k = n^(2/3)', 'q = {q}'"),
            DENSER,
            "multilinear",
            "rademacher",
        ))
    };
    assert!(with("n^(-1/4)").holds_if_connected && !with("n^(-1/6)").holds_if_connected);
}

#[test]
fn each_faulty_key_has_its_error() {
    let error = |top: &str, law: &str, kind: &str| {
        let text = format!(
            "parameters = ['n']\n{top}\n[vertex.v]\nsize = 'n'\nprior = {{ density = '1/n', law = {law} }}\n\
             [edge.e]\nends = ['v', 'v']\nsignal = '1/n'\n{kind}"
        );
        let error = Family::parse("test.toml", &text, &Overrides::default()).err();
        error.map(|error| error.to_string()).unwrap_or_default()
    };
    let vectors = LAWS[2].0;
    for (top, law, kind, words, line) in [
        ("groups = '5/2'", "'one'", "", "whole number", 2),
        ("rank = 0", "'one'", "", "whole number", 2),
        ("", "[[[1, 0], '1/2'], [[1], '1/2']]", "", "length", 5),
        ("", vectors, "form = [[1, 0]]", "2", 9),
        ("", vectors, "form = [[1, 1], [0, 1]]", "symmetric", 9),
        ("", "'one'", "centred = true", "needs groups", 9),
    ] {
        let error = error(top, law, kind);
        assert!(
            error.contains(words) && error.contains(&format!("test.toml:{line}:")),
            "{error}"
        );
    }
}
