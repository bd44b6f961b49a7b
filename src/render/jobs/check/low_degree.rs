//! Whether low-degree polynomials fail, and the test if they succeed.

use super::verdict::why_open;
use super::witness::{crossed_json, needs_text};
use crate::analysis::conditions::LowDegreeCheck;
use crate::family::Family;
use crate::kernel::conditions::{Goal, LowDegree, Proved, Separates, UpTo};
use crate::language::{Binding, Evaluator, Expr, Node};
use crate::number::{Formula, Point, Rational};
use crate::render::{Document, Math, Table, Text, code, prose, strong, tex, text};
use crate::search::conditions::Diverges;
use crate::shape::{Input, Shape};
use itertools::Itertools;
use serde_json::{Value as Json, json};

pub(crate) const FROM_FORMULA: &str = "The coefficient is given only as a formula, which is taken to come from some planted distribution.";

pub(super) fn goal(proved: &Proved) -> Option<LowDegree> {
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
        UpTo::Polynomial => prose!(
            "up to degree #, for some $c > 0$",
            tex!("#^c", family.large())
        ),
        UpTo::Fixed => text!["at every fixed degree"],
    };
    let given = event(goal).map(|event| format!(", conditioned on the likely event that {event}"));
    text!["the advantage of polynomials tends to 1 ", degree, given]
}

pub(super) fn test_text(family: &Family, test: &Separates) -> Text {
    let point = family.point_text(&test.test().point);
    prose!(
        "by the count of #, at #",
        family.picture(test.shape()),
        point
    )
}

/// One line, for a check of the conditions.
pub(super) fn summary(family: &Family, result: &LowDegreeCheck) -> Text {
    match result {
        LowDegreeCheck::Proved(proved) => {
            text![
                "they fail: ",
                goal(proved).map(|own| claim_text(family, own))
            ]
        }
        LowDegreeCheck::Refuted(test, _) => text!["they succeed, ", test_text(family, test)],
        LowDegreeCheck::Open { .. } => text!["they are known neither to fail nor to succeed"],
    }
}

pub(crate) fn verdict_document(family: &Family, result: &LowDegreeCheck) -> Document {
    let (mut document, verdict) = (Document::new(), strong(result.verdict()));
    match result {
        LowDegreeCheck::Proved(proved) => document
            .paragraph(prose!(
                "#: low-degree polynomials fail for all allowed parameters: #.",
                verdict,
                goal(proved).map(|own| claim_text(family, own))
            ))
            .paragraph("That is evidence of hardness, and no lower bound against all algorithms."),
        LowDegreeCheck::Refuted(test, _) => {
            let by = test_text(family, test);
            document.paragraph(prose!("#: low-degree polynomials succeed #.", verdict, by));
            document.append(test_document(family, test))
        }
        LowDegreeCheck::Open {
            reason,
            crossed,
            diverges,
        } => {
            let why = match diverges {
                Some(term) => prose!(
                    "the advantage diverges, but no test was found. Divergence alone is no test, since rare events can cause it. At # the term of # is of order ##",
                    family.point_text(&term.point),
                    family.picture(&term.shape),
                    power(family, &term.exponent),
                    up_to_logarithms(&term.point),
                ),
                None => why_open(family, reason),
            };
            document.paragraph(prose!("#: #.", verdict, why));
            document.paragraph(needs_text(family, crossed))
        }
    };
    document.paragraph(family.planted().is_none().then_some(FROM_FORMULA));
    let is_reach = |part: &Expr| matches!(part.node(), Node::Reach { .. });
    if family.lambda().is_ok_and(|own| own.contains(&is_reach)) {
        document.paragraph(
            "Truncating does not change the planted distribution, so floating shapes count here.",
        );
    }
    document
}

fn power(family: &Family, exponent: &Rational) -> Formula {
    family.power(&exponent.clone().into())
}

/// What a power of n leaves out of an order at this point, beside constants.
fn up_to_logarithms(point: &Point) -> Option<&'static str> {
    (!point.has_constant_factors()).then_some(", up to logarithms")
}

fn vertex_name(vertex: usize) -> String {
    format!("i{}", vertex + 1)
}

/// The product that the count sums over all choices of the vertices.
fn statistic(family: &Family, shape: &Shape) -> Formula {
    let factors = shape.edges().iter().map(|edge| {
        let kind = &family.model().kinds[edge.kind()];
        let mut ends = edge.ends().collect_vec();
        if !kind.ordered {
            ends.sort_by_key(|&v| kind.ends.iter().position(|&t| t == shape.type_of(v)));
        }
        let ends = ends.into_iter().map(vertex_name).map(Formula::name);
        let entry = Formula::call(&kind.name, ends);
        match &kind.input {
            Input::Gaussian if edge.label() > 1 => {
                Formula::call("hermite", [Formula::number(edge.label()), entry])
            }
            Input::Gaussian | Input::Rademacher => entry,
            Input::Bernoulli(p) => Formula::sum([entry, family.value(p).negated_if(true)]),
        }
    });
    Formula::product(factors)
}

/// What the vertices range over, as in `i1, i2 of type node`.
fn ranges(family: &Family, shape: &Shape) -> Text {
    let of_type = |t: usize| {
        let names = shape.of_type(t).iter().map(|v| Math::name(&vertex_name(v)));
        text![
            Math::list(names),
            " of type ",
            code(&family.model().types[t].name)
        ]
    };
    Text::join(shape.types().sorted().dedup().map(of_type), " and ")
}

fn test_document(family: &Family, test: &Separates) -> Document {
    let mut document = Document::from(prose!(
        "The test sums this product of input entries over all distinct indices #:",
        ranges(family, test.shape())
    ));
    document.equation(statistic(family, test.shape()));
    document.paragraph(prose!(
        "It answers “planted” if the sum is nearer to its planted mean than to 0. Beside the square of that mean, its variance is of order # under the null input, and at most of order # under the planted one#.",
        power(family, &test.margins().null),
        power(family, &test.margins().planted),
        up_to_logarithms(&test.test().point),
    ));
    document
}

/// The largest terms of the squared advantage at a point, with their pictures.
pub(crate) fn terms_document(family: &Family, terms: &[Diverges]) -> Document {
    let Some(first) = terms.first() else {
        return Document::new();
    };
    let planted = family.planted().map(|own| own.coefficient());
    let mut table = Table::new(["shape", "coefficient", "term"]);
    for term in terms {
        let evaluator = Evaluator::new(family.scope(), &term.point);
        let value = |expr| evaluator.number(expr, &[Binding::Shape(&term.shape)]).ok();
        let value = planted.or(family.formula()).and_then(value);
        let value = value
            .filter(|own| !own.is_zero())
            .map(|own| family.value(&own));
        let size = power(family, &term.exponent);
        table.row([family.picture(&term.shape), value.into(), size.into()]);
    }
    let mut document = Document::from(prose!(
        "A term of the squared advantage is the number of ribbons of a shape times its squared coefficient. At # these are the largest terms among the small connected shapes that were tried, up to constant factors#.",
        family.point_text(&first.point),
        (!first.point.has_constant_factors()).then_some(" and logarithms"),
    ));
    document.table(table);
    document
}

pub(crate) fn low_degree_json(family: &Family, result: &LowDegreeCheck) -> Json {
    let witness = |shape: &Shape, point: &Point, separates: bool| json!({ "shape": shape.notation(family.model()), "point": family.point_json(point), "separates": separates });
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
            let (product, ranges) = (
                statistic(family, test.shape()),
                ranges(family, test.shape()),
            );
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
            let term = diverges.as_ref();
            object["witness"] = json!(term.map(|own| witness(&own.shape, &own.point, false)));
            object["diverges"] = term.is_some().into();
            object["crossed"] = crossed_json(family, crossed);
            object["reason"] = match diverges {
                Some(_) => "the advantage diverges, but no test was found".into(),
                None => reason.to_string().into(),
            };
        }
    }
    object
}
