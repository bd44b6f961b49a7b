//! The JSON of `test`.

use super::Tested;
use crate::analysis::lemma::{Shown, Smallest, Unsettled, explain};
use crate::kernel::Verdict;
use crate::kernel::lemma::Ground;
use crate::language::{Expr, Scope};
use crate::number::{Constraint, Formula};
use crate::reader::lemma::{Instance, Written};
use crate::render::json;
use crate::shape::algebra::Matrix;
use itertools::{Either, Itertools};
use serde_json::{Value as Json, json};

pub(crate) fn to_json(tested: &[Tested]) -> Json {
    json!({ "lemmas": tested.iter().map(record).collect::<Json>() })
}

fn record(tested: &Tested) -> Json {
    let (file, written, outcome) = (tested.file, tested.written, tested.outcome);
    let (lemma, examples, verdict) = (written.lemma, &outcome.examples, outcome.verdict());
    let unsettled = |list: &Smallest<Unsettled, 1>| {
        let unsettled = list.first().filter(|_| verdict == Verdict::Undecided)?;
        let mut example = example(written, &unsettled.instance, &[]);
        example["reason"] = json!(unsettled.reason);
        if !written.family.admits(&unsettled.instance.point) {
            (example["point"], example["sides"]) = (Json::Null, json!([]));
        }
        Some(example)
    };
    let proof = outcome.proved.as_ref().map(|proved| {
        let (cuts, facts): (Vec<&str>, Vec<_>) =
            proved.grounds().partition_map(|ground| match ground {
                Ground::Cut(name) => Either::Left(&name[..]),
                Ground::Fact(name) => Either::Right(&name[..]),
                Ground::Definition(name) => Either::Right(*name),
            });
        json!({ "cuts": cuts, "facts": facts })
    });
    let sizes = outcome.levels.iter().map(|(size, counts)| {
        json!({ "vertices": size.vertices, "max_labels": size.max_labels, "instances": counts.instances, "tight": counts.tight })
    });
    json!({
        "name": lemma.name,
        "verdict": verdict,
        "expect": lemma.expect,
        "instances": outcome.counts().instances,
        "counterexample": examples.failing.first().map(|found| example(written, found.what.instance(), &found.when)),
        "tight": outcome.counts().tight,
        "tight_examples": examples.tight.iter().map(|found| example(written, &found.what, &found.when)).collect::<Json>(),
        "undefined": unsettled(&examples.undefined),
        "inexact": unsettled(&examples.inexact),
        "proof": proof,
        "why_not_proved": outcome.why_not_proved.as_ref().filter(|_| verdict == Verdict::Bounded),
        "searched": {
            "sizes": sizes.collect::<Json>(),
            "each": outcome.each.iter().map(|(name, sizes)| (name, json!(sizes))).collect::<Json>(),
            "largest_power": outcome.largest_power,
            "largest_natural": outcome.largest_natural,
            "stopped": outcome.cut.map(|cut| cut.to_string()),
        },
        "source": lemma.source,
        "file": file.name(),
    })
}

fn example(written: Written, instance: &Instance, when: &[Constraint]) -> Json {
    let (scope, explained) = (written.scope(), explain(written, instance));
    let side = |(expression, value): &(Expr, Shown)| json!({ "expression": super::spelling(written, expression), "value": spelled(scope, value) });
    let mut example = json!({
        "variables": explained.variables.iter().map(|(name, value)| (name, spelled(scope, value))).collect::<Json>(),
        "sides": explained.sides.iter().map(side).collect::<Json>(),
    });
    if let Some(difference) = &explained.difference {
        example["difference"] = json!(matrix_text(scope, difference));
    }
    example["point"] = json::point(scope.symbols(), &instance.point);
    example["when"] = json::when(scope.symbols(), when);
    example
}

fn spelled(scope: &Scope, value: &Shown) -> String {
    match value {
        Shown::Number(number) => scope.symbols().formula(number).to_string(),
        Shown::Shape(shape) => shape.notation(scope.model()),
        Shown::Matrix(matrix) => matrix_text(scope, matrix),
        Shown::Set(names) => format!("{{{}}}", names.join(", ")),
        Shown::Truth(truth) => truth.to_string(),
        Shown::Words(words) => words.clone(),
    }
}

/// A matrix as an expression that reads back.
fn matrix_text(scope: &Scope, matrix: &Matrix) -> String {
    let terms = matrix.terms().map(|(shape, coefficient)| {
        let name = format!("M('{}')", shape.notation(scope.model()));
        super::multiple(scope, coefficient, name)
    });
    Formula::sum(terms).to_string()
}
