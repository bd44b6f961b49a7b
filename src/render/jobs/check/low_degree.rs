//! Whether low-degree polynomials fail, and the test if they succeed.

use super::family_document;
use super::verdict::why_open;
use super::witness::{crossed_json, needs_text};
use crate::analysis::conditions::LowDegreeCheck;
use crate::family::Family;
use crate::kernel::conditions::{Goal, LowDegree, Proved, Separates, UpTo};
use crate::kernel::form::ProductForm;
use crate::language::Node;
use crate::number::{Formula, Point, Rational, Value};
use crate::render::jobs::matrix::point_text;
use crate::render::{Document, Math, Picture, Table, Text, code, json, prose, strong, tex, text};
use crate::search::conditions::Diverges;
use crate::shape::{Input, Shape};
use itertools::Itertools;
use serde_json::{Value as Json, json};

fn goal(proved: &Proved) -> Option<LowDegree> {
    match proved.proof().condition {
        Goal::LowDegree(goal) => Some(goal),
        Goal::Condition(_) => None,
    }
}

/// The likely event that a proof conditions on.
pub(super) fn event(goal: LowDegree) -> Option<String> {
    let values =
        "no vertex takes a value of the prior that far fewer than one vertex is expected to take";
    let shapes =
        "the planted edges hold no small shape of which far fewer than one copy is expected";
    let parts = [
        goal.without_rare_values.then_some(values),
        goal.without_rare_shapes.then_some(shapes),
    ];
    goal.is_conditioned()
        .then(|| parts.into_iter().flatten().join(", and "))
}

pub(crate) fn claim_text(family: &Family, goal: LowDegree) -> Text {
    let degree = match goal.up_to {
        UpTo::Polynomial => text![
            "up to degree ",
            tex!("#^c", Math::name(&family.symbols().parameters()[0])),
            prose(", for some $c > 0$")
        ],
        UpTo::Fixed => text!["at every fixed degree"],
    };
    let given = event(goal).map(|event| format!(", conditioned on the likely event that {event}"));
    text![
        "the advantage of polynomials tends to 1 ",
        degree,
        given.unwrap_or_default()
    ]
}

pub(super) fn test_text(family: &Family, test: &Separates) -> Text {
    let shape = Picture::new(family.model(), test.shape());
    text![
        "by the count of ",
        shape,
        ", at ",
        point_text(family, &test.test().point)
    ]
}

/// One line, for a check of the conditions.
pub(super) fn summary(family: &Family, result: &LowDegreeCheck) -> Text {
    match result {
        LowDegreeCheck::Proved(proved) => text![
            "they fail: ",
            goal(proved)
                .map(|own| claim_text(family, own))
                .unwrap_or_default()
        ],
        LowDegreeCheck::Refuted(test, _) => text!["they succeed, ", test_text(family, test)],
        LowDegreeCheck::Open { .. } => text!["they are known neither to fail nor to succeed"],
    }
}

/// The family, and then its [`verdict_document`].
pub(crate) fn low_degree_document(
    family: &Family,
    form: Option<&ProductForm>,
    result: &LowDegreeCheck,
) -> Document {
    let mut document = Document::titled(family.title());
    document
        .append(family_document(family, form))
        .append(verdict_document(family, result));
    document.avoiding(family.symbols())
}

pub(crate) fn verdict_document(family: &Family, result: &LowDegreeCheck) -> Document {
    let (mut document, verdict) = (Document::new(), text![strong(result.verdict()), ": "]);
    match result {
        LowDegreeCheck::Proved(proved) => {
            let claim = goal(proved)
                .map(|own| claim_text(family, own))
                .unwrap_or_default();
            document.paragraph(text![
                verdict,
                "low-degree polynomials fail for all allowed parameters: ",
                claim,
                "."
            ]);
            document.paragraph(
                "That is evidence of hardness, and no lower bound against all algorithms.",
            );
        }
        LowDegreeCheck::Refuted(test, _) => {
            document.paragraph(text![
                verdict,
                "low-degree polynomials succeed ",
                test_text(family, test),
                "."
            ]);
            document.append(test_document(family, test));
        }
        LowDegreeCheck::Open {
            reason,
            crossed,
            diverges,
        } => {
            let why = match diverges {
                Some(term) => text![
                    "the advantage diverges, but no test was found. Divergence alone is no test, since rare events can cause it. At ",
                    point_text(family, &term.point),
                    " the term of ",
                    Picture::new(family.model(), &term.shape),
                    " is of order ",
                    power(family, &term.exponent),
                ],
                None => why_open(family, reason),
            };
            document.paragraph(text![verdict, why, "."]);
            if let Some(needs) = needs_text(family, crossed) {
                document.paragraph(needs);
            }
        }
    }
    if family.planted().is_none() {
        document.paragraph("The coefficient is given only as a formula, which is taken to come from some planted distribution.");
    }
    if family
        .lambda()
        .is_ok_and(|own| own.contains(&|part| matches!(part.node(), Node::Reach { .. })))
    {
        document.paragraph(
            "Truncating does not change the planted distribution, so floating shapes count here.",
        );
    }
    document
}

fn power(family: &Family, exponent: &Rational) -> Formula {
    family.symbols().power_formula(&exponent.clone().into())
}

/// The count as a sum that one could compute: the vertices' names, and the product for one choice.
fn statistic(family: &Family, shape: &Shape) -> (Vec<String>, Formula) {
    let model = family.model();
    let names = (1..=shape.vertex_count())
        .map(|number| format!("i{number}"))
        .collect_vec();
    let factors = shape.edges().iter().map(|edge| {
        let kind = &model.kinds[edge.kind()];
        let mut ends = edge.ends().collect_vec();
        if !kind.ordered {
            ends.sort_by_key(|&v| kind.ends.iter().position(|&t| t == shape.type_of(v)));
        }
        let entry = Formula::call(
            &kind.name,
            ends.into_iter().map(|v| Formula::name(&names[v])),
        );
        match &kind.input {
            Input::Gaussian if edge.label() > 1 => {
                Formula::call("hermite", [Formula::number(edge.label()), entry])
            }
            Input::Gaussian | Input::Rademacher => entry,
            Input::Bernoulli(p) => {
                Formula::sum([entry, family.symbols().formula(p).negated_if(true)])
            }
        }
    });
    let product = Formula::product(factors);
    (names, product)
}

/// The vertices' names by type, as in `i1, i2 of node`.
fn ranges(family: &Family, shape: &Shape, names: &[String]) -> Vec<(Vec<String>, String)> {
    let types = shape.types().sorted().dedup();
    let of = |t| shape.of_type(t).iter().map(|v| names[v].clone()).collect();
    types
        .map(|t| (of(t), family.model().types[t].name.clone()))
        .collect()
}

fn test_document(family: &Family, test: &Separates) -> Document {
    let (names, product) = statistic(family, test.shape());
    let ranges = ranges(family, test.shape(), &names)
        .into_iter()
        .map(|(names, of)| {
            text![
                Math::list(names.iter().map(|name| Math::name(name))),
                " of type ",
                code(of)
            ]
        });
    let mut document = Document::new();
    document.paragraph(text![
        "The test sums this product of input entries over all distinct indices ",
        Text::join(ranges, " and "),
        ":"
    ]);
    document.equation(product);
    document.paragraph(text![
        "It answers “planted” if the sum is nearer to its planted mean than to 0. Beside the square of that mean, its variance is of order ",
        power(family, &test.margins().null), " under the null input, and at most of order ",
        power(family, &test.margins().planted), " under the planted one.",
    ]);
    document
}

/// The largest terms of the squared advantage at a point, with their pictures.
pub(crate) fn terms_document(family: &Family, terms: &[Diverges]) -> Document {
    let (mut document, mut table) = (
        Document::new(),
        Table::new(["shape", "coefficient", "term"]),
    );
    for term in terms {
        let text = family
            .planted()
            .map(|own| own.coefficient())
            .or(family.formula());
        let evaluator = crate::language::Evaluator::new(family.scope(), &term.point);
        let value = text.and_then(|text| {
            evaluator
                .number(text, &[crate::language::Binding::Shape(&term.shape)])
                .ok()
        });
        let value = value
            .filter(|value: &Value| !value.is_zero())
            .map(|value| family.symbols().formula(&value));
        let cells = [
            value.map(Text::from).unwrap_or_default(),
            power(family, &term.exponent).into(),
        ];
        table.row(
            [Picture::new(family.model(), &term.shape).into()]
                .into_iter()
                .chain(cells),
        );
    }
    if let Some(first) = terms.first() {
        document.paragraph(text![
            "A term of the squared advantage is the number of ribbons of a shape times its squared coefficient. At ",
            point_text(family, &first.point), " these small connected shapes have the largest terms, up to constant factors.",
        ]);
        document.table(table);
    }
    document
}

pub(crate) fn low_degree_json(family: &Family, result: &LowDegreeCheck) -> Json {
    let witness = |shape: &Shape, point: &Point, separates: bool| json!({ "shape": shape.notation(family.model()), "point": json::point(family.symbols(), point), "separates": separates });
    let mut object = json!({
        "family": family.title(), "verdict": result.verdict(), "up_to": null, "conditioned": false, "event": null,
        "witness": null, "diverges": false, "crossed": [], "from_formula": family.planted().is_none(),
    });
    match result {
        LowDegreeCheck::Proved(proved) => {
            object["up_to"] = json!(goal(proved).map(|own| own.up_to));
            object["conditioned"] = goal(proved).is_some_and(LowDegree::is_conditioned).into();
            object["event"] = goal(proved).and_then(event).into();
        }
        LowDegreeCheck::Refuted(test, crossed) => {
            let (names, product) = statistic(family, test.shape());
            let ranges = ranges(family, test.shape(), &names).into_iter();
            let ranges = ranges
                .map(|(names, of)| format!("{} of type {of}", names.join(", ")))
                .join(" and ");
            object["witness"] = witness(test.shape(), &test.test().point, true);
            object["witness"]["statistic"] =
                format!("the sum of {product} over distinct {ranges}").into();
            object["witness"]["null_variance"] = json!(test.margins().null);
            object["witness"]["planted_variance"] = json!(test.margins().planted);
            (object["diverges"], object["crossed"]) = (true.into(), crossed_json(family, crossed));
        }
        LowDegreeCheck::Open {
            reason,
            crossed,
            diverges,
        } => {
            object["witness"] = diverges
                .as_ref()
                .map(|own| witness(&own.shape, &own.point, false))
                .into();
            (object["diverges"], object["crossed"]) =
                (diverges.is_some().into(), crossed_json(family, crossed));
            object["reason"] = match diverges {
                Some(_) => "the advantage diverges, but no test was found".into(),
                None => reason.to_string().into(),
            };
        }
    }
    object
}
