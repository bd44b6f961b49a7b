//! Displayed equations, broken or scaled so that they stay on the page.

use super::{LINE, inline, piece, widest};
use crate::render::document::Step;
use crate::render::inline::{Inline, Text};
use itertools::Itertools;

/// For math mode.
fn math(text: &Text) -> String {
    let piece = |inline: &Inline| match inline {
        Inline::Math(math) => math.latex(),
        // \text sets its argument four times, once for each style.
        Inline::Figure(_) => format!("\\,\\mbox{{{}}}\\,", piece(inline, LINE - 1.0)),
        _ => format!("\\text{{{}}}", piece(inline, LINE)),
    };
    text.0.iter().map(piece).join(" ")
}

/// A formula too long for a line is set as a paragraph, which TeX breaks at its operators.
fn breakable(text: &Text) -> String {
    format!("$\\displaystyle{{}}{}$", math(text))
}

pub(super) fn equation(text: &Text) -> String {
    if text.width() <= LINE {
        format!("\\[ {} \\]", math(text))
    } else {
        format!(
            "\\begin{{center}}\\lineskip=4pt\n{}\n\\end{{center}}",
            breakable(text)
        )
    }
}

/// A display that cannot break. It shrinks if it is wider than the line that it ends up on.
pub(super) fn fitted(math: &str, width: f64) -> String {
    if width <= 0.85 * LINE {
        return format!("\\[ {math} \\]");
    }
    let width = r"\ifdim\width>\linewidth\linewidth\else\width\fi";
    format!("\\[ \\resizebox{{{width}}}{{!}}{{$\\displaystyle {math}$}} \\]")
}

fn align(lines: impl IntoIterator<Item = String>) -> String {
    let lines = lines.into_iter().join(" \\\\\n");
    format!("\\begingroup\\allowdisplaybreaks\\begin{{align*}}\n{lines}\n\\end{{align*}}\\endgroup")
}

pub(super) fn aligned(steps: &[Step]) -> String {
    let left = widest(steps.iter().map(|step| &step.left));
    let right = widest(steps.iter().map(|step| &step.right));
    let reasons = widest(steps.iter().map(|step| &step.reason));
    if let [first, rest @ ..] = steps
        && left > 0.0
        && left + right + reasons + 3.0 > LINE
        && rest.iter().all(|step| step.left.is_empty())
    {
        // The one left side gets a line of its own, which leaves the rest more room.
        let opening = Step {
            left: Text::default(),
            right: first.left.clone(),
            reason: Text::default(),
        };
        let first = Step {
            left: Text::default(),
            ..first.clone()
        };
        return aligned(&[&[opening, first], rest].concat());
    }
    let right_share = (1.0 - left / LINE).max(0.3) - 0.02;
    let beside = left + right + reasons + 3.0 <= LINE;
    let boxed = |latex: String| format!("\\parbox[t]{{{right_share:.2}\\linewidth}}{{{latex}}}");
    align(steps.iter().map(|step| {
        let right = match left + step.right.width() <= LINE {
            true => math(&step.right),
            false => boxed(format!(
                "\\raggedright\\lineskip=3pt{}",
                breakable(&step.right)
            )),
        };
        let reason = inline(&step.reason);
        let reason = match (step.reason.is_empty(), beside) {
            (true, _) => String::new(),
            (_, true) => format!(" && \\text{{({reason})}}"),
            _ => {
                let reason = format!("\\raggedright\\small\\leftskip=2em ({reason})");
                format!(" \\\\*\n& {}", boxed(reason))
            }
        };
        format!("{{}}{} & {right}{reason}", math(&step.left))
    }))
}

/// The lines of `left = term + term + ...`. A wide left side gets a line of its own.
fn sum_lines(left: &Text, terms: &[Text]) -> Vec<String> {
    let beside = left.width() <= 0.5 * LINE;
    let room = LINE - 1.0 - if beside { left.width() } else { 0.0 };
    let mut lines = match beside {
        true => vec![format!("{} &", math(left))],
        false => vec![format!("& {}", math(left)), "&".to_owned()],
    };
    let mut used = 0.0;
    for term in terms {
        if used > 0.0 && used + term.width() > room {
            lines.push("& \\quad".to_owned());
            used = 1.0;
        }
        used += term.width();
        let term = match term.width() <= room {
            true => math(term),
            false => {
                let share = room / LINE - 0.03;
                format!(
                    "\\parbox{{{share:.2}\\linewidth}}{{\\raggedright{}}}",
                    breakable(term)
                )
            }
        };
        if let Some(line) = lines.last_mut() {
            *line += &format!(" {term}");
        }
    }
    lines
}

pub(super) fn sum(left: &Text, terms: &[Text]) -> String {
    // TeX holds a whole alignment in memory, so a long sum is several.
    let lines = sum_lines(left, terms);
    lines
        .chunks(25)
        .map(|lines| align(lines.to_vec()))
        .join("\n")
}

/// An `array`, since `pmatrix` stops at ten columns.
pub fn matrix(left: &Text, rows: &[Vec<Text>]) -> String {
    let columns = "c".repeat(rows.iter().map(Vec::len).max().unwrap_or(0).max(1));
    let is_tall = |entry: &Text| {
        entry
            .0
            .iter()
            .any(|i| matches!(i, Inline::Math(math) if math.is_tall()))
    };
    let entry = |entry: &Text| match is_tall(entry) {
        true => format!("\\displaystyle {}", math(entry)),
        false => math(entry),
    };
    let row = |row: &Vec<Text>| format!("{{}}{}", row.iter().map(entry).join(" & "));
    let gap = if rows.iter().flatten().any(is_tall) {
        11
    } else {
        2
    };
    let rows = rows.iter().map(row).join(&format!(" \\\\[{gap}pt]\n"));
    let left = math(left);
    format!("{left} \\left(\\begin{{array}}{{{columns}}}\n{rows}\n\\end{{array}}\\right)")
}
