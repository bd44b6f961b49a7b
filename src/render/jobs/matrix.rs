//! Exact matrices, and what a survey of them found.

use crate::analysis::matrix::{Bound, Matrices, Obstacle, Outcome, Rank, Reach, Survey};
use crate::family::Family;
use crate::kernel::Verdict;
use crate::kernel::matrix::{Breach, Coefficients, Condition, Refuted};
use crate::language::Evaluator;
use crate::number::{Point, Value};
use crate::render::{Document, Math, Picture, Table, Text, json, prose, strong, tex, text};
use crate::shape::Shape;
use itertools::Itertools;
use serde_json::{Value as Json, json};

/// A matrix with more rows is shown one entry to a line.
const MAX_WIDTH: usize = 8;

fn picture(family: &Family, shape: &Shape) -> Text {
    Picture::new(family.model(), shape).into()
}

fn formula(family: &Family, value: &Value) -> Math {
    family.symbols().formula(value).into()
}

/// The values of the parameters and constants, as in `k = n^(1/4), eps = 1/10`.
pub fn point_text(family: &Family, point: &Point) -> Text {
    let values = family.symbols().point_values(point);
    if values.is_empty() {
        return text!["large ", Math::name(&family.symbols().parameters()[0])];
    }
    Text::join(
        values
            .into_iter()
            .map(|(name, value)| tex!("# = #", Math::name(name), value)),
        ", ",
    )
}

fn matrix_name(condition: &Condition) -> Math {
    match condition {
        Condition::Semidefinite => tex!("H_U"),
        Condition::Middle(_) => tex!(r"H_\tau"),
        Condition::Gamma(_) => tex!(r"H^\gamma"),
    }
}

/// `τ = ...` or `γ = ...`.
fn shape_text(family: &Family, condition: &Condition) -> Option<Text> {
    let name = if condition.number() == 2 {
        tex!(r"\tau")
    } else {
        tex!(r"\gamma")
    };
    Some(text![name, " = ", picture(family, condition.shape()?)])
}

fn rows_table(family: &Family, rows: &[Shape], vectors: &[Vec<Value>]) -> Table {
    let names = [tex!("x"), tex!("y")]
        .into_iter()
        .take(vectors.len())
        .map(Text::from);
    let mut table = Table::new(
        [text!["row"], prose(r"left shape $\sigma$")]
            .into_iter()
            .chain(names),
    );
    for (index, row) in rows.iter().enumerate() {
        let entries = vectors
            .iter()
            .map(|vector| formula(family, &vector[index]).into());
        table.row(
            [text![index + 1], picture(family, row)]
                .into_iter()
                .chain(entries),
        );
    }
    table
}

fn write_matrix(
    document: &mut Document,
    family: &Family,
    condition: &Condition,
    matrix: &[Vec<Value>],
) {
    let name = matrix_name(condition);
    if matrix.len() <= MAX_WIDTH {
        let rows = matrix
            .iter()
            .map(|row| row.iter().map(|entry| formula(family, entry)));
        document.matrix(tex!("# =", name), rows);
        return;
    }
    let symmetric = (0..matrix.len())
        .tuple_combinations()
        .all(|(i, j)| matrix[i][j] == matrix[j][i]);
    let mut table = Table::new([text!["row"], text!["column"], text![name.clone()]]);
    for (i, j) in (0..matrix.len()).cartesian_product(0..matrix.len()) {
        if !matrix[i][j].is_zero() && (i <= j || !symmetric) {
            table.row([
                text![i + 1],
                text![j + 1],
                text![formula(family, &matrix[i][j])],
            ]);
        }
    }
    let which = if symmetric {
        " is symmetric. From the diagonal on, its non-zero entries are:"
    } else {
        " has these non-zero entries:"
    };
    document.paragraph(text![name, which]).table(table);
}

pub fn matrices_document(family: &Family, all: &[Matrices]) -> Document {
    let mut document = Document::titled(family.title());
    for matrices in all {
        let mut body = Document::new();
        if let Some(point) = &matrices.point {
            body.paragraph(text![
                "The assumptions leave these matrices open. At ",
                point_text(family, point),
                ":"
            ]);
        }
        body.table(rows_table(family, &matrices.rows, &[]));
        write_matrix(&mut body, family, &Condition::Semidefinite, &matrices.gram);
        if let Some(((matrix, norm), shape)) = matrices
            .other
            .as_ref()
            .zip(shape_text(family, &matrices.condition))
        {
            let norm = family.symbols().power_formula(norm);
            body.paragraph(text![
                "For ",
                shape,
                ", whose norm factor is ",
                tex!("B = #", norm),
                ":"
            ]);
            write_matrix(&mut body, family, &matrices.condition, matrix);
        }
        let heading = match matrices.separator.is_empty() {
            true => text!["The empty separator"],
            false => text![
                "Separator ",
                crate::render::code(matrices.separator.notation(family.model()))
            ],
        };
        document.section(heading, body);
    }
    document
}

fn notations(family: &Family, shapes: &[Shape]) -> Json {
    shapes
        .iter()
        .map(|shape| shape.notation(family.model()))
        .collect()
}

fn entries(family: &Family, matrix: &[Vec<Value>]) -> Json {
    let row = |row: &Vec<Value>| -> Json {
        row.iter()
            .map(|entry| family.symbols().formula(entry).to_string())
            .collect()
    };
    matrix.iter().map(row).collect()
}

pub fn matrices_json(family: &Family, all: &[Matrices]) -> Json {
    let one = |matrices: &Matrices| {
        let mut object = json!({
            "separator": matrices.separator.notation(family.model()),
            "point": matrices.point.as_ref().map(|point| json::point(family.symbols(), point)),
            "rows": notations(family, &matrices.rows),
            "H_U": entries(family, &matrices.gram),
        });
        if let Some(((matrix, norm), shape)) =
            matrices.other.as_ref().zip(matrices.condition.shape())
        {
            let name = if matrices.condition.number() == 2 {
                "tau"
            } else {
                "gamma"
            };
            object[name] = shape.notation(family.model()).into();
            object["norm"] = json::monomial(family.symbols(), norm);
            object[format!("H_{name}")] = entries(family, matrix);
        }
        object
    };
    json!({ "matrices": all.iter().map(one).collect_vec() })
}

/// A refutation in one line: its shape, or else its rows, and its point.
pub fn refuted_text(family: &Family, refuted: &Refuted) -> Text {
    let rows = || {
        Text::join(
            refuted.rows().iter().map(|row| picture(family, row)),
            " and ",
        )
    };
    let culprit = shape_text(family, refuted.condition());
    let culprit = culprit.map_or_else(|| text!["on ", rows()], |shape| text!["by ", shape]);
    let loosely = if family.admits(refuted.point()) {
        ""
    } else {
        ", up to constant and logarithmic factors"
    };
    text![
        culprit,
        ", at ",
        point_text(family, refuted.point()),
        loosely
    ]
}

/// A refutation in full: the rows, the matrices on them, the vectors, and the inequality that fails.
pub fn refuted_document(family: &Family, refuted: &Refuted) -> Document {
    let (point, condition) = (refuted.point(), refuted.condition());
    let shape = shape_text(family, condition).map(|shape| text![shape, " and "]);
    let mut document = Document::new();
    document.paragraph(text![
        "At ",
        point_text(family, point),
        ", take ",
        shape.unwrap_or_default(),
        "these rows:"
    ]);
    document.table(rows_table(family, refuted.rows(), refuted.vectors()));
    if let Ok(lambda) = family.lambda() {
        let coefficients = Coefficients {
            evaluator: Evaluator::new(family.scope(), point),
            lambda,
        };
        for condition in [&Condition::Semidefinite, condition].into_iter().dedup() {
            if let Ok(matrix) = coefficients.matrix(condition, refuted.rows()) {
                write_matrix(&mut document, family, condition, &matrix);
            }
        }
    }
    document.paragraph(breach_text(family, refuted));
    document
}

/// A value by its leading term, if it has more than one.
fn leading(family: &Family, point: &Point, value: &Value) -> Math {
    match value.leading_term(point) {
        Ok(Some((coefficient, growth))) if !value.is_single_term() => {
            tex!(
                r"\sim #",
                formula(family, &(coefficient * Value::power_of_n(growth)))
            )
        }
        _ => tex!("= #", formula(family, value)),
    }
}

fn breach_text(family: &Family, refuted: &Refuted) -> Text {
    let is = |value| leading(family, refuted.point(), value);
    let (excess, bound) = match refuted.breach() {
        Breach::Negative(form) => {
            return text![
                "Then ",
                tex!(r"x^T H_U\,x #", is(form)),
                ", which is negative."
            ];
        }
        Breach::Outweighs { excess, bound, .. } if refuted.condition().number() == 2 => (
            tex!(r"B(\tau)^2\,(x^T H_\tau\,y)^2 #", is(excess)),
            tex!(r"(x^T H_U\,x)\,(y^T H_U\,y) #", is(bound)),
        ),
        Breach::Outweighs { excess, bound, .. } => (
            tex!(r"B(\gamma)^2\,x^T H^\gamma\,x #", is(excess)),
            tex!(r"x^T H_U\,x #", is(bound)),
        ),
    };
    text![
        "Then ",
        excess,
        ", which would have to be smaller by a power than ",
        bound,
        "."
    ]
}

pub fn refuted_json(family: &Family, refuted: &Refuted) -> Json {
    let exponent = match refuted.breach() {
        Breach::Negative(_) => &None,
        Breach::Outweighs { exponent, .. } => exponent,
    };
    json!({
        "point": json::point(family.symbols(), refuted.point()),
        "shape": refuted.condition().shape().map(|shape| shape.notation(family.model())),
        "rows": notations(family, refuted.rows()),
        "vectors": entries(family, refuted.vectors()),
        "exponent": exponent,
    })
}

fn obstacle_text(family: &Family, obstacle: &Obstacle) -> Text {
    match obstacle {
        Obstacle::BiasedInput => {
            prose("the conditions need an input whose $p$ stays away from 0 and 1")
        }
        Obstacle::NoPoint => text!["no point was found that meets the assumptions"],
        Obstacle::NotInvariant(shapes) => text![
            "the coefficient must not change under transposing or reordering an index, but differs on ",
            Text::join(shapes.iter().map(|shape| picture(family, shape)), " and "),
        ],
        Obstacle::NoValue(shape, error) => text![
            "the coefficient of ",
            picture(family, shape),
            " has no exact value: ",
            error.to_string()
        ],
        Obstacle::Number(error) => text![error.to_string()],
        Obstacle::Unconfirmed => {
            text!["a matrix seems to fail, but the kernel confirmed no refutation"]
        }
        Obstacle::Condition1Fails => text!["not examined further, since condition 1 fails"],
        Obstacle::Stopped(stopped) => text![stopped.to_string()],
    }
}

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// What follows the verdict of one condition, in one line.
pub fn outcome_text(family: &Family, outcome: &Outcome) -> Text {
    match outcome {
        Outcome::Refuted(refuted) => refuted_text(family, refuted),
        Outcome::Undecided(obstacle) => obstacle_text(family, obstacle),
        Outcome::Bounded(Bound {
            vertices,
            instances,
            cut_short,
        }) => {
            let (matrices, vertices) = (
                counted(*instances, "matrix", "matrices"),
                counted(*vertices, "vertex", "vertices"),
            );
            let why = cut_short
                .as_ref()
                .map(|obstacle| text!["; beyond that, ", obstacle_text(family, obstacle)]);
            text![
                format!("no failure in {matrices}, up to {vertices}"),
                why.unwrap_or_default()
            ]
        }
    }
}

/// The sizes and points to which a bounded verdict is confined.
pub fn reach_document(family: &Family, survey: &Survey) -> Document {
    let Reach {
        vertices,
        separator,
        labels,
        powers,
    } = survey.reach;
    let mut document = Document::new();
    document.paragraph(format!(
        "The exact matrices have rows of up to {} and total label {labels}, with separators of up to {separator} \
         and powers raised by up to {powers}. They were taken at:",
        counted(vertices, "vertex", "vertices")
    ));
    document.list(survey.points.iter().map(|point| point_text(family, point)));
    let too_large = |outcome: &Outcome| {
        matches!(
            outcome,
            Outcome::Bounded(Bound {
                cut_short: Some(Obstacle::Number(_)),
                ..
            })
        )
    };
    if survey.outcomes.iter().any(too_large) {
        document.paragraph(prose("Giving `--max-vertices` lifts the default limit on work; fixing a simple point with `--assume` lessens the work."));
    }
    document
}

pub fn survey_document(family: &Family, survey: &Survey) -> Document {
    let mut document = Document::titled(family.title());
    let line = |(number, outcome): (usize, &Outcome)| {
        (
            format!("Condition {number}"),
            text![
                strong(outcome.verdict()),
                ": ",
                outcome_text(family, outcome)
            ],
        )
    };
    document.fields((1..).zip(&survey.outcomes).map(line));
    for (number, outcome) in (1..).zip(&survey.outcomes) {
        if let Outcome::Refuted(refuted) = outcome {
            document.section(
                format!("Condition {number} fails"),
                refuted_document(family, refuted),
            );
        }
    }
    if survey
        .outcomes
        .iter()
        .any(|outcome| outcome.verdict() == Verdict::Bounded)
    {
        document.append(reach_document(family, survey));
    }
    document
}

/// The entry of `conditions` for one outcome: `name`, `verdict`, `witness`, `vertices`, `reason`.
pub fn outcome_json(family: &Family, number: usize, outcome: &Outcome) -> Json {
    let (witness, vertices, obstacle) = match outcome {
        Outcome::Refuted(refuted) => (Some(refuted_json(family, refuted)), None, None),
        Outcome::Bounded(bound) => (None, Some(bound.vertices), bound.cut_short.as_ref()),
        Outcome::Undecided(obstacle) => (None, None, Some(obstacle)),
    };
    let words = |obstacle| {
        Document::new()
            .paragraph(obstacle_text(family, obstacle))
            .to_text()
            .split_whitespace()
            .join(" ")
    };
    let reason = obstacle.map(words);
    json!({ "name": number.to_string(), "verdict": outcome.verdict(), "witness": witness, "vertices": vertices, "reason": reason })
}

pub fn survey_json(family: &Family, survey: &Survey) -> Json {
    let conditions = (1..)
        .zip(&survey.outcomes)
        .map(|(number, outcome)| outcome_json(family, number, outcome));
    json!({
        "verdict": survey.verdict(),
        "conditions": conditions.collect_vec(),
        "reach": survey.reach,
        "points": survey.points.iter().map(|point| json::point(family.symbols(), point)).collect_vec(),
    })
}

/// The JSON of a whole survey, from that of all its shards, each with the survey's `ranks`.
pub fn merge(mut parts: Vec<Json>) -> Result<Json, serde_json::Error> {
    #[derive(serde::Deserialize)]
    struct Part {
        conditions: [Json; 3],
        ranks: [Option<Rank>; 3],
    }
    let read: Vec<Part> = parts
        .iter()
        .map(serde::Deserialize::deserialize)
        .try_collect()?;
    let earliest = |slot: usize| {
        let part = read
            .iter()
            .min_by_key(|part| (part.ranks[slot].is_none(), part.ranks[slot]))?;
        Some(part.conditions[slot].clone())
    };
    let conditions = (0..3).filter_map(earliest).collect_vec();
    let verdicts: Vec<Verdict> = conditions
        .iter()
        .map(|c| serde::Deserialize::deserialize(&c["verdict"]))
        .try_collect()?;
    let mut whole: serde_json::Map<_, _> = serde_json::from_value(parts.pop().unwrap_or_default())?;
    whole.shift_remove("ranks");
    whole.insert("verdict".into(), json!(Survey::overall(&verdicts)));
    whole.insert("conditions".into(), conditions.into());
    Ok(whole.into())
}
