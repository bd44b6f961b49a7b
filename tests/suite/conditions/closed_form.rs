//! Generated product families against the closed form, and against exact matrices.

use super::*;
use crate::support::seeded;
use itertools::Itertools;
use proptest::prelude::*;
use shapeproof::analysis::matrix::survey;

/// Each law with the order of its first non-zero moment.
const LAWS: [(&str, i64); 6] = [
    ("'one'", 1),
    ("'rademacher'", 2),
    ("'gaussian'", 2),
    ("[['2', '1/3'], ['-1', '2/3']]", 2),
    ("[['3', '1/2'], ['-1', '1/4'], ['0', '1/4']]", 1),
    ("[['-2', '1']]", 1),
];

/// Exponents are in eighths.
#[derive(Clone, Debug)]
struct Type {
    weight: i64,
    density: i64,
    scale: i64,
    law: usize,
    index: &'static str,
}

#[derive(Clone, Debug)]
struct Kind {
    ends: Vec<usize>,
    /// By how much the signal is past its face.
    excess: i64,
    settings: &'static str,
    negative: bool,
}

#[derive(Clone, Debug)]
struct Planted {
    types: Vec<Type>,
    kinds: Vec<Kind>,
}

impl Planted {
    /// The closed form: each density is small, and so is each signal times, for each end,
    /// X · max(1, P√n)^(1/d).
    fn holds(&self) -> bool {
        self.types.iter().all(|t| t.density < 0) && self.kinds.iter().all(|kind| kind.excess < 0)
    }

    fn signal(&self, kind: &Kind) -> i64 {
        let end = |&t: &usize| {
            let Type {
                weight,
                density,
                scale,
                law,
                ..
            } = self.types[t];
            scale + (density + weight / 2).max(0) / LAWS[law].1
        };
        kind.excess - kind.ends.iter().map(end).sum::<i64>()
    }

    /// The mean of a two-valued entry must not grow.
    fn exists(&self) -> bool {
        self.kinds.iter().all(|kind| {
            let scales = kind.ends.iter().map(|&t| self.types[t].scale);
            kind.settings.contains("gaussian") || self.signal(kind) + scales.sum::<i64>() <= 0
        })
    }

    fn rows_reach_every_type(&self) -> bool {
        let mut reached = self.types.iter().map(|t| t.index != "none").collect_vec();
        for kind in self.kinds.iter().chain(&self.kinds) {
            if kind.ends.iter().any(|&t| reached[t]) {
                kind.ends.iter().for_each(|&t| reached[t] = true);
            }
        }
        !reached.contains(&false)
    }

    /// The closed form asks for too much where a vertex's degree is bounded: by a kind with one end
    /// and no labels, or in a separator, where it can have neither a power nor an edge.
    fn degrees_are_unbounded(&self) -> bool {
        let joins = |t| {
            self.kinds
                .iter()
                .any(|kind| kind.ends.len() > 1 && kind.ends.contains(&t))
        };
        self.kinds
            .iter()
            .all(|kind| kind.ends.len() > 1 || kind.settings.contains("gaussian"))
            && (0..self.types.len()).all(|t| self.types[t].index == "powers" || joins(t))
    }

    fn family(&self) -> Family {
        let types = self.types.iter().enumerate().map(
            |(
                id,
                Type {
                    weight,
                    density,
                    scale,
                    law,
                    index,
                },
            )| {
                format!(
                    "[vertex.t{id}]\nsize = 'n^({weight}/8)'\nindex = '{index}'\n\
                 prior = {{ density = 'n^({density}/8)/2', scale = 'n^({scale}/8)', law = {} }}\n",
                    LAWS[*law].0
                )
            },
        );
        let kinds = self.kinds.iter().enumerate().map(|(id, kind)| {
            let ends = kind.ends.iter().map(|t| format!("'t{t}'")).join(", ");
            let sign = if kind.negative { "-" } else { "" };
            format!(
                "[edge.k{id}]\nends = [{ends}]\nsignal = '{sign}n^({}/8)/64'\n{}\n",
                self.signal(kind),
                kind.settings
            )
        });
        family(&format!(
            "parameters = ['n']\n{}",
            types.chain(kinds).join("")
        ))
    }
}

fn planted(excess: Vec<i64>, densities: Vec<i64>) -> impl Strategy<Value = Planted> {
    use prop::sample::select;
    let indices = select(vec!["powers", "multilinear", "none"]);
    let one_type = (
        select(vec![4, 8, 16]),
        select(densities),
        -4..=4i64,
        0..LAWS.len(),
        indices,
    )
        .prop_map(|(weight, density, scale, law, index)| Type {
            weight,
            density,
            scale,
            law,
            index,
        });
    let settings = vec![
        "",
        "input = 'gaussian'",
        "input = 'bernoulli(1/4)'",
        "ordered = true",
        "input = 'gaussian'\ndiagonal = true",
    ];
    let with_kinds = prop::collection::vec(one_type, 1..=3).prop_flat_map(move |types| {
        let ends = prop::collection::vec(0..types.len(), 1..=3);
        let kind = (
            ends,
            select(excess.clone()),
            select(settings.clone()),
            any::<bool>(),
        )
            .prop_map(|(ends, excess, settings, negative)| Kind {
                ends,
                excess,
                settings,
                negative,
            });
        prop::collection::vec(kind, 1..=2).prop_map(move |kinds| Planted {
            types: types.clone(),
            kinds,
        })
    });
    with_kinds.prop_filter("the closed form needs it", |planted| {
        planted.exists() && planted.rows_reach_every_type() && planted.degrees_are_unbounded()
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn verdicts_agree_with_the_closed_form(planted in planted(vec![-3, -1, -1, -1, 0, 0, 1], vec![-12, -8, -6, -4, -4, -2, -2, -2, 0])) {
        let expected = if planted.holds() { Verdict::Proved } else { Verdict::Refuted };
        prop_assert_eq!(verdict(&planted.family()), expected, "{}", planted.family().source().text());
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    #[ignore = "slow"]
    fn no_proved_family_has_a_failing_submatrix(planted in planted(vec![-1], vec![-6, -2])) {
        let family = planted.family();
        prop_assert_eq!(verdict(&family), Verdict::Proved);
        let found = survey(&family, &regime(&family), &small(), &Control::default()).unwrap();
        prop_assert_eq!(found.verdict(), Verdict::Bounded, "{}", family.source().text());
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    /// Mixtures and factors for each edge have no closed form, so exact matrices judge them.
    #[test]
    #[ignore = "slow"]
    fn no_proved_mixture_has_a_failing_submatrix(
        parts in prop::collection::vec((-12..0i64, -4..=2i64, 0..LAWS.len()), 2),
        signal in -8..=2i64,
        gaussian in any::<bool>(),
    ) {
        prop_assume!(gaussian || parts.iter().all(|(_, scale, _)| signal + 2 * scale < 0));
        let parts = parts.iter().map(|(density, scale, law)| format!("{{ density = 'n^({density}/8)', scale = 'n^({scale}/8)', law = {} }}", LAWS[*law].0));
        let family = family(&format!(
            "parameters = ['n']\n[vertex.v]\nsize = 'n'\nprior = [{}]\n[edge.e]\nends = ['v', 'v']\nsignal = 'n^({signal}/8)'\ninput = '{}'",
            parts.format(", "),
            if gaussian { "gaussian" } else { "rademacher" },
        ));
        let verdict = verdict(&family);
        prop_assert!(matches!(verdict, Verdict::Proved | Verdict::Refuted), "{verdict}: {}", family.source().text());
        if verdict == Verdict::Proved {
            let found = survey(&family, &regime(&family), &small(), &Control::default()).unwrap();
            prop_assert_ne!(found.verdict(), Verdict::Refuted, "{}", family.source().text());
        }
    }
}
