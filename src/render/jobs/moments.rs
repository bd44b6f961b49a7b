//! The moments of a matrix.

use crate::analysis::moments::{Growth, Moments, Trace};
use crate::language::Scope;
use crate::number::{Formula, Polynomial};
use crate::render::{Document, Table, json, prose, tex, text};
use serde_json::{Value as Json, json};

pub(crate) fn to_json(scope: &Scope, moments: &Moments) -> Json {
    let symbols = scope.symbols();
    let power =
        |exponent: &Option<Polynomial>| exponent.as_ref().map(|e| json::monomial(symbols, e));
    let moment = |(place, trace): (usize, &Trace)| {
        let cases = json::cases(symbols, &moments.cases, |growths| {
            let growth = growths.as_ref().map(|all| &all[place]);
            json!({
                "exponent": growth.and_then(|growth| power(&growth.exponent)),
                "predicted": growth.and_then(|growth| power(&growth.predicted)),
                "limit": growth.map(|growth| scope.exact(&growth.limit)),
            })
        });
        let [exact, leading] = [&trace.exact, &trace.leading].map(|own| scope.exact(own));
        json::joined(
            json!({ "q": place + 1, "trace": exact, "leading": leading }),
            cases,
        )
    };
    json!({ "moments": moments.traces.iter().enumerate().map(moment).collect::<Json>() })
}

pub(crate) fn document(scope: &Scope, moments: &Moments, is_typeset: bool) -> Document {
    let mut document = Document::new();
    let traces = (1_i64..).zip(&moments.traces);
    let traces = traces.map(|(q, trace)| [Formula::number(q), scope.exact(&trace.exact)]);
    if is_typeset {
        for [q, trace] in traces {
            document.expanded(tex!(r"\mathbb{E}\,\mathrm{tr}((M M^T)^{#})", q), trace);
        }
    } else {
        let mut table = Table::new(["q", "E tr((M M^T)^q)"]);
        traces.for_each(|row| _ = table.row(row));
        document.table(table);
    }
    document.cases(scope.symbols(), &moments.cases, |growths| match growths {
        Some(growths) => comparison(scope, growths).into(),
        None => {
            text!["The leading terms may cancel, so the assumptions do not settle the exponents."]
                .into()
        }
    });
    document.paragraph(prose!(
        "#. The limit is the leading term over the power that the norm bound predicts.",
        super::multiply::meaning(scope),
    ));
    document
}

fn comparison(scope: &Scope, growths: &[Growth]) -> Table {
    let power = |exponent: &Option<Polynomial>| match exponent {
        Some(exponent) => scope.symbols().power_formula(exponent),
        None => Formula::number(0),
    };
    let mut table = Table::new(["q", "leading term", "its power", "predicted", "limit"]);
    for (q, growth) in (1_i64..).zip(growths) {
        table.row([
            Formula::number(q),
            scope.exact(&growth.leading),
            power(&growth.exponent),
            power(&growth.predicted),
            scope.exact(&growth.limit),
        ]);
    }
    table
}
