//! Displays. Most are paragraphs with a hanging indent, which TeX breaks to suit the line.

use super::fragment::{Line, fitted};
use super::{centred, inline, piece, set};
use crate::render::document::Summand;
use crate::render::inline::{Inline, Text};
use crate::render::math::Flow;
use itertools::Itertools;
use rayon::prelude::*;

/// The widest left side, in ems, that later lines of a calculation are indented by.
const WIDEST_LEFT: f64 = 5.5;

/// The widest reason, in ems, that is kept in one piece at the right margin.
const WIDEST_REASON: f64 = 18.0;

/// TeX holds a whole paragraph in memory, so one has at most about this many bytes of pictures.
const PARAGRAPH_BYTES: usize = 150_000;

/// For math mode.
fn math(text: &Text) -> String {
    let piece = |inline: &Inline| match inline {
        Inline::Math(math) => math.latex(),
        _ => format!("\\text{{{}}}", piece(inline, Flow::Text)),
    };
    text.0.iter().map(piece).join(" ")
}

fn displayed(text: &Text) -> String {
    match text.has_picture() {
        true => set(text, Flow::Pictures),
        false => set(text, Flow::Display),
    }
}

pub(super) fn equation(text: &Text, Line([narrow, _]): Line) -> String {
    match text.width() <= 0.6 * narrow && !text.has_picture() {
        true => format!("\\[ {} \\]", math(text)),
        false => centred(displayed(text)),
    }
}

/// At the end of the last line if there is room, or else at the end of a new one.
pub(super) fn flush_right(content: &str) -> String {
    format!(
        "\\leavevmode\\unskip\\nobreak\\hfill\\penalty50\\hskip1em\\null\\nobreak\\hfill {content}"
    )
}

/// Paragraphs that are indented by `indent`, but for the labels that they start with.
fn hanging(indent: &str, lines: impl IntoIterator<Item = String>) -> String {
    let lines = lines.into_iter().join("\\par\\parskip=3pt\n");
    format!("{{{indent}\\shapeproofhang\n{lines}\\par}}")
}

fn labelled(label: String, rest: &str) -> String {
    format!("\\sbox0{{{label}}}\\shapeprooflabel {rest}")
}

/// Sets `\dimen0` to the width of `content`.
fn measured(content: &str) -> String {
    format!("\\settowidth{{\\dimen0}}{{{content}}}")
}

fn widest<'a>(texts: impl Iterator<Item = &'a Text>) -> Option<&'a Text> {
    texts.max_by(|a, b| a.width().total_cmp(&b.width()))
}

pub(super) fn fields(fields: &[(Text, Text)]) -> String {
    let widest = widest(fields.iter().map(|field| &field.0));
    let field = |(label, value): &(Text, Text)| {
        labelled(inline(label) + "\\hskip0.6em", &inline(&value.sentence().0))
    };
    let indent = measured(&format!("{}\\quad", widest.map(inline).unwrap_or_default()));
    hanging(&indent, fields.iter().map(field))
}

pub(super) fn aligned(steps: &[[Text; 3]]) -> String {
    let is_narrow = |left: &&Text| left.width() <= WIDEST_LEFT;
    let widest = widest(steps.iter().map(|[left, ..]| left).filter(is_narrow));
    let step = |[left, right, reason]: &[Text; 3]| {
        let (is_narrow, left, right) = (is_narrow(&left), displayed(left), displayed(right));
        let line = match is_narrow {
            true if left.is_empty() => right,
            true => labelled(format!("\\hfill {left}"), &right),
            // A wide left side gets a line of its own.
            false => format!(
                "\\noindent\\hskip-\\leftskip\\quad {left}\\par\\nopagebreak\\parskip=3pt\n{right}"
            ),
        };
        let words = format!("{{\\small({})}}", inline(reason));
        match reason.width() {
            0.0 => line,
            ..WIDEST_REASON => line + &flush_right(&fitted(words)),
            _ => format!("{line}\\par\\nopagebreak\\parskip=3pt\\quad {words}"),
        }
    };
    let widest = widest.map(displayed).unwrap_or_default();
    let indent = measured(&format!("\\qquad {widest}"));
    hanging(&indent, steps.iter().map(step))
}

/// `left = term + term + ...`, broken before its signs.
pub(super) fn sum(left: &Text, terms: &[Summand]) -> String {
    let term = |Summand { sign, term, notes }: &Summand| {
        let (sign, body) = (sign.latex(), displayed(term));
        if notes.is_empty() && !term.has_picture() {
            return format!("${{}}{sign}{{}}$\\nobreak {body}");
        }
        let notes = notes.iter().map(math).join(" \\\\ ");
        fitted(match notes.is_empty() {
            true => format!("${{}}{sign}{{}}${body}"),
            false => {
                format!("${{}}{sign}\\underbrace{{\\mbox{{{body}}}}}_{{\\substack{{{notes}}}}}$")
            }
        })
    };
    let terms: Vec<_> = terms.par_iter().map(term).collect();
    let first = format!("\\noindent\\hskip-\\leftskip {}", displayed(left));
    let items = std::iter::once(first).chain(terms);
    hanging("\\dimen0=1em", in_paragraphs(items, "\\allowbreak\n"))
}

/// The items with `gap` between them, in paragraphs that TeX has the memory for.
pub(in crate::render) fn in_paragraphs(
    items: impl Iterator<Item = String>,
    gap: &str,
) -> impl Iterator<Item = String> {
    items.coalesce(move |before, next| match before.len() < PARAGRAPH_BYTES {
        true => Ok(before + gap + &next),
        false => Err((before, next)),
    })
}

/// An `array`, since `pmatrix` stops at ten columns.
pub(crate) fn matrix(left: &Text, rows: &[Vec<Text>]) -> String {
    let columns = "c".repeat(rows.iter().map(Vec::len).max().unwrap_or(0).max(1));
    let entry = |entry: &Text| match entry.has_tall_formula() {
        true => format!("\\displaystyle {}", math(entry)),
        false => math(entry),
    };
    let row = |row: &Vec<Text>| format!("{{}}{}", row.iter().map(entry).join(" & "));
    let is_tall = rows.iter().flatten().any(Text::has_tall_formula);
    let gap = if is_tall { 11 } else { 2 };
    let rows = rows.iter().map(row).join(&format!(" \\\\[{gap}pt]\n"));
    let left = math(left);
    format!("{left} \\left(\\begin{{array}}{{{columns}}}\n{rows}\n\\end{{array}}\\right)")
}
