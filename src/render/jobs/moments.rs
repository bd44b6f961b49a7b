//! The moments of a matrix.

use crate::analysis::moments::{Growth, Moments, Trace};
use crate::language::Scope;
use crate::number::{Formula, Polynomial, Value};
use crate::render::{Document, Table, Text, json, prose, tex, text};
use serde_json::{Value as Json, json};

pub(crate) fn to_json(scope: &Scope, moments: &Moments) -> Json {
    let symbols = scope.symbols();
    let formula = |value: &Value| scope.model().formula(symbols, value).to_string();
    let power =
        |exponent: &Option<Polynomial>| exponent.as_ref().map(|e| json::monomial(symbols, e));
    let moment = |(place, trace): (usize, _)| {
        let Trace { exact, leading } = trace;
        let cases = moments.cases.iter().map(|(when, growths)| {
            let growth: Option<&Growth> = growths.as_ref().map(|all| &all[place]);
            let fields = json!({
                "exponent": growth.and_then(|growth| power(&growth.exponent)),
                "predicted": growth.and_then(|growth| power(&growth.predicted)),
                "limit": growth.map(|growth| formula(&growth.limit)),
            });
            (&when[..], fields)
        });
        let mut moment =
            json!({ "q": place + 1, "trace": formula(&exact), "leading": formula(&leading) });
        if let (Some(fields), Json::Object(more)) =
            (moment.as_object_mut(), json::cases(symbols, cases))
        {
            fields.extend(more);
        }
        moment
    };
    json!({ "moments": moments.traces.iter().cloned().enumerate().map(moment).collect::<Json>() })
}

pub(crate) fn document(scope: &Scope, moments: &Moments, is_typeset: bool) -> Document {
    let (symbols, mut document) = (scope.symbols(), Document::new());
    let traces = (1..).zip(&moments.traces);
    let traces = traces.map(|(q, trace): (i64, _)| {
        (
            Formula::number(q),
            scope.model().formula(symbols, &trace.exact),
        )
    });
    if is_typeset {
        for (q, trace) in traces {
            let left = tex!(r"\mathbb{E}\,\mathrm{tr}((M M^T)^{#})", q);
            match trace {
                Formula::Sum(terms) => document.sum(left, terms),
                whole => document.sum(left, [whole]),
            };
        }
    } else {
        let mut table = Table::new(["q", "E tr((M M^T)^q)"]);
        traces.for_each(|(q, trace)| _ = table.row([q, trace]));
        document.table(table);
    }
    for (when, growths) in &moments.cases {
        let growths = comparison(scope, growths.as_deref());
        match moments.cases.len() {
            1 => document.append(growths),
            _ => document.section(text!["If ", Text::conjunction(symbols, when)], growths),
        };
    }
    document.paragraph(text![
        super::multiply::meaning(scope),
        prose(". The limit is the leading term over the power that the norm bound predicts."),
    ]);
    document
}

fn comparison(scope: &Scope, growths: Option<&[Growth]>) -> Document {
    let (symbols, mut document) = (scope.symbols(), Document::new());
    let Some(growths) = growths else {
        document.paragraph(
            "The leading terms may cancel, so the assumptions do not settle the exponents.",
        );
        return document;
    };
    let power = |exponent: &Option<Polynomial>| {
        exponent
            .as_ref()
            .map_or(Formula::number(0), |e| symbols.power_formula(e))
    };
    let mut table = Table::new(["q", "leading term", "its power", "predicted", "limit"]);
    for (q, growth) in (1_i64..).zip(growths) {
        table.row([
            Formula::number(q),
            scope.model().formula(symbols, &growth.leading),
            power(&growth.exponent),
            power(&growth.predicted),
            scope.model().formula(symbols, &growth.limit),
        ]);
    }
    document.table(table);
    document
}
