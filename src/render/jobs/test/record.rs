//! The JSON of `test`, and how the JSON of shards adds up.

use super::Tested;
use crate::analysis::lemma::{
    Counts, Cut, Findings, Rank, Shown, Size, Smallest, TIGHT_EXAMPLES, Unsettled, explain,
};
use crate::family::Expectation;
use crate::kernel::Verdict;
use crate::kernel::lemma::Ground;
use crate::language::Scope;
use crate::number::{Constraint, Formula};
use crate::reader::lemma::{Instance, Written};
use crate::render::json;
use crate::shape::algebra::Matrix;
use indexmap::IndexMap;
use itertools::Itertools;
use serde::de::Error as _;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

#[derive(Serialize, Deserialize)]
struct Report {
    lemmas: Vec<Record>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Record {
    name: String,
    verdict: Verdict,
    expect: Expectation,
    instances: u64,
    counterexample: Option<Example>,
    /// How many instances meet an inequality with equality.
    tight: u64,
    tight_examples: Vec<Example>,
    /// An instance at which an expression has no value, or else none that exact arithmetic can find.
    undefined: Option<Example>,
    inexact: Option<Example>,
    /// What a proof rests on.
    proof: Option<Json>,
    searched: Searched,
    source: Option<String>,
    file: String,
}

#[derive(Clone, Serialize, Deserialize)]
struct Searched {
    sizes: Vec<Level>,
    each: IndexMap<String, Vec<Size>>,
    largest_power: u32,
    largest_natural: Option<u64>,
    stopped: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Level {
    #[serde(flatten)]
    size: Size,
    #[serde(flatten)]
    counts: Counts,
}

#[derive(Clone, Serialize, Deserialize)]
struct Example {
    /// Only in a shard, so that the smallest of all shards can be found.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rank: Option<Rank>,
    #[serde(flatten)]
    fields: serde_json::Map<String, Json>,
}

pub fn to_json(tested: &[Tested], is_shard: bool) -> Json {
    let records = tested.iter().map(record);
    json!(Report {
        lemmas: records
            .map(|record| if is_shard { record } else { record.finished() })
            .collect()
    })
}

/// The JSON of a whole run, from that of all its shards.
pub fn merge(parts: Vec<Json>) -> Result<Json, serde_json::Error> {
    let reports: Vec<Report> = parts
        .into_iter()
        .map(serde_json::from_value)
        .try_collect()?;
    let count = reports
        .iter()
        .map(|report| report.lemmas.len())
        .all_equal_value();
    let count = count.map_err(|_| serde_json::Error::custom("the shards have different lemmas"))?;
    let lemmas = (0..count).filter_map(|lemma| {
        merged(
            &reports
                .iter()
                .map(|report| &report.lemmas[lemma])
                .collect_vec(),
        )
    });
    Ok(json!(Report {
        lemmas: lemmas.collect()
    }))
}

fn merged(shards: &[&Record]) -> Option<Record> {
    let elsewhere = Some(Cut::Elsewhere.to_string());
    let shards = shards
        .iter()
        .copied()
        .filter(|shard| shard.searched.stopped != elsewhere)
        .collect_vec();
    // A shard with a counterexample ends at that size, and so does the whole search.
    let shortest = shards
        .iter()
        .min_by_key(|shard| (shard.searched.sizes.len(), shard.counterexample.is_none()))?;
    let mut whole = Record::clone(shortest);
    for (position, level) in whole.searched.sizes.iter_mut().enumerate() {
        level.counts = shards.iter().fold(Counts::default(), |sum, shard| {
            sum + shard.searched.sizes[position].counts
        });
    }
    let Counts { instances, tight } = whole
        .searched
        .sizes
        .iter()
        .fold(Counts::default(), |sum, level| sum + level.counts);
    let sizes = whole.searched.sizes.len();
    let smallest = |examples: fn(&Record) -> &[Example]| {
        let all = shards.iter().flat_map(|shard| examples(shard));
        let reached = all.filter(|example| {
            example
                .rank
                .as_ref()
                .is_some_and(|rank| rank.vertices() < sizes as u64)
        });
        reached.sorted_by_key(|example| &example.rank).cloned()
    };
    whole.counterexample = smallest(|shard| shard.counterexample.as_slice()).next();
    whole.undefined = smallest(|shard| shard.undefined.as_slice()).next();
    whole.inexact = smallest(|shard| shard.inexact.as_slice()).next();
    whole.tight_examples = smallest(|shard| &shard.tight_examples)
        .take(TIGHT_EXAMPLES)
        .collect();
    whole.proof = shards.iter().find_map(|shard| shard.proof.clone());
    whole
        .proof
        .take_if(|_| whole.counterexample.is_some() || whole.undefined.is_some());
    let findings = Findings {
        refuted: whole.counterexample.is_some(),
        proved: whole.proof.is_some(),
        unsettled: whole.undefined.is_some() || whole.inexact.is_some(),
        has_instance: instances > 0,
        was_cut: whole.searched.stopped.is_some(),
    };
    Some(
        Record {
            verdict: findings.verdict(),
            instances,
            tight,
            ..whole
        }
        .finished(),
    )
}

impl Record {
    /// Drops what only merging needs.
    fn finished(mut self) -> Self {
        if self.verdict != Verdict::Undecided {
            (self.undefined, self.inexact) = (None, None);
        }
        let single = [
            &mut self.counterexample,
            &mut self.undefined,
            &mut self.inexact,
        ];
        single
            .into_iter()
            .flatten()
            .chain(&mut self.tight_examples)
            .for_each(|example| example.rank = None);
        self
    }
}

fn record(tested: &Tested) -> Record {
    let Tested {
        file,
        written,
        outcome,
    } = tested;
    let (lemma, examples) = (written.lemma, &outcome.examples);
    let unsettled = |list: &Smallest<Unsettled, 1>| {
        let (rank, unsettled) = list.iter().next()?;
        let mut example = example(*written, rank, &unsettled.instance, &[]);
        example
            .fields
            .insert("reason".to_owned(), json!(unsettled.reason));
        Some(example)
    };
    let proof = outcome.proved.as_ref().map(|proved| {
        let (cuts, facts): (Vec<_>, Vec<_>) =
            proved.grounds().partition_map(|ground| match ground {
                Ground::Cut(name) => itertools::Either::Left(name),
                Ground::Fact(name) => itertools::Either::Right(name.as_str()),
                Ground::Definition(name) => itertools::Either::Right(*name),
            });
        json!({ "cuts": cuts, "facts": facts })
    });
    Record {
        name: lemma.name.clone(),
        verdict: outcome.verdict(),
        expect: lemma.expect,
        instances: outcome.counts().instances,
        counterexample: examples
            .failing
            .iter()
            .next()
            .map(|(rank, found)| example(*written, rank, found.what.instance(), &found.when)),
        tight: outcome.counts().tight,
        tight_examples: examples
            .tight
            .iter()
            .map(|(rank, found)| example(*written, rank, &found.what, &found.when))
            .collect(),
        undefined: unsettled(&examples.undefined),
        inexact: unsettled(&examples.inexact),
        proof,
        searched: Searched {
            sizes: outcome
                .levels
                .iter()
                .map(|&(size, counts)| Level { size, counts })
                .collect(),
            each: outcome.each.iter().cloned().collect(),
            largest_power: outcome.largest_power,
            largest_natural: outcome.largest_natural,
            stopped: outcome.cut.map(|cut| cut.to_string()),
        },
        source: lemma.source.clone(),
        file: file.name().to_owned(),
    }
}

fn example(written: Written, rank: &Rank, instance: &Instance, when: &[Constraint]) -> Example {
    let (scope, explained) = (written.scope(), explain(written, instance));
    let side = |(expression, value): &(String, Shown)| json!({ "expression": expression, "value": spelled(scope, value) });
    let fields = [
        (
            "variables",
            Some(
                explained
                    .variables
                    .iter()
                    .map(|(name, value)| (name, spelled(scope, value)))
                    .collect(),
            ),
        ),
        ("sides", Some(explained.sides.iter().map(side).collect())),
        (
            "difference",
            explained
                .difference
                .map(|matrix| json!(matrix_text(scope, &matrix))),
        ),
        ("point", Some(json::point(scope.symbols(), &instance.point))),
        ("when", Some(json::when(scope.symbols(), when))),
    ];
    let fields = fields
        .into_iter()
        .filter_map(|(key, value)| Some((key.to_owned(), value?)));
    Example {
        rank: Some(rank.clone()),
        fields: fields.collect(),
    }
}

fn spelled(scope: &Scope, value: &Shown) -> String {
    match value {
        Shown::Number(number) => scope.symbols().formula(number).to_string(),
        Shown::Shape(shape) => shape.notation(scope.model()),
        Shown::Matrix(matrix) => matrix_text(scope, matrix),
        Shown::Words(words) => words.clone(),
    }
}

/// A matrix as an expression that reads back.
fn matrix_text(scope: &Scope, matrix: &Matrix) -> String {
    let terms = matrix.terms().map(|(shape, coefficient)| {
        super::multiple(
            scope,
            coefficient,
            format!("M('{}')", shape.notation(scope.model())),
        )
    });
    Formula::sum(terms).to_string()
}
