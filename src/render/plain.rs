//! Documents as plain text.

use super::document::{Block, Document, Table, proof_lead, statement_lead};
use super::inline::{Inline, Text};
use super::math::Atom;
use itertools::Itertools;
use std::fmt::{self, Display, Formatter};

/// Control characters would move a terminal's cursor, so they show as spaces.
pub(super) fn escape(words: &str) -> String {
    words.replace(char::is_control, " ")
}

impl Display for Text {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let in_formula = self
            .0
            .iter()
            .any(|inline| matches!(inline, Inline::Math(_)));
        let pieces = self.0.iter().map(|inline| match inline {
            Inline::Words(s) | Inline::Code(s) | Inline::Strong(s) | Inline::Emphasis(s) => {
                escape(s)
            }
            Inline::Figure(figure) if in_formula => format!("[{}]", escape(&figure.words)),
            Inline::Figure(figure) => escape(&figure.words),
            Inline::Math(math) => escape(&math.to_string()),
        });
        let mut out = String::new();
        for (i, piece) in pieces.enumerate() {
            let touches = !out.ends_with(' ') && !piece.starts_with(' ');
            if i > 0 && touches && needs_space(&self.0[i - 1], &self.0[i]) {
                out.push(' ');
            }
            out += &piece;
        }
        f.write_str(&out)
    }
}

fn needs_space(before: &Inline, after: &Inline) -> bool {
    let is_operator = |atom: Option<&Atom>| matches!(atom, Some(Atom::Operator(_)));
    matches!((before, after), (Inline::Math(_), Inline::Figure(_)))
        || matches!(before, Inline::Math(math) if is_operator(math.0.last()))
        || matches!(after, Inline::Math(math) if is_operator(math.0.first()))
}

impl Document {
    pub fn to_text(&self) -> String {
        let title = self.title.iter().map(|title| escape(title));
        let text = title.chain(self.unpictured().map(block)).join("\n\n");
        text + "\n"
    }
}

fn blocks(document: &Document) -> String {
    document.unpictured().map(block).join("\n\n")
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(text) | Block::Legend(text) | Block::Paragraph(text) => text.to_string(),
        Block::Section(heading, body) => format!("{heading}\n\n{}", blocks(body)),
        Block::List(items) => items.iter().map(|item| format!("  - {item}")).join("\n"),
        Block::Fields(fields) => grid(fields.iter().map(|(a, b)| cells([a, b])), "", "  "),
        Block::Verbatim(code) => code
            .lines()
            .map(|l| format!("    {}", escape(l)))
            .join("\n"),
        Block::Equation(text) => format!("    {text}"),
        Block::Aligned(steps) => {
            let reason = |text: &Text| match text.is_empty() {
                true => String::new(),
                false => format!("  ({text})"),
            };
            let lines = steps.iter();
            let lines =
                lines.map(|s| vec![s.left.to_string(), s.right.to_string(), reason(&s.reason)]);
            grid(lines, "    ", " ")
        }
        Block::Sum(left, terms) => {
            let terms = terms.iter().map(|term| format!("  {term}"));
            std::iter::once(left.to_string()).chain(terms).join("\n")
        }
        Block::Matrix(left, rows) => under(left, grid(rows.iter().map(cells), "    ", "   ")),
        Block::Table(table) => self::table(table),
        Block::Statement { kind, name, body } => blocks(&body.led_by(statement_lead(kind, name))),
        Block::Proof(body) => blocks(&body.led_by(proof_lead())),
    }
}

fn under(left: &Text, body: String) -> String {
    if left.is_empty() {
        body
    } else {
        format!("{left}\n{body}")
    }
}

fn cells<'a>(texts: impl IntoIterator<Item = &'a Text>) -> Vec<String> {
    texts.into_iter().map(Text::to_string).collect()
}

fn table(table: &Table) -> String {
    let mut lines: Vec<_> = table.lines().map(cells).collect();
    let rule = widths(&lines).into_iter().map(|width| "-".repeat(width));
    lines.insert(1, rule.collect());
    grid(lines, "", "  ")
}

fn widths(lines: &[Vec<String>]) -> Vec<usize> {
    let mut widths = vec![0; lines.iter().map(Vec::len).max().unwrap_or(0)];
    for line in lines {
        for (width, cell) in widths.iter_mut().zip(line) {
            *width = cell.chars().count().max(*width);
        }
    }
    widths
}

/// Lines of cells in left-aligned columns.
fn grid(lines: impl IntoIterator<Item = Vec<String>>, indent: &str, gap: &str) -> String {
    let lines: Vec<_> = lines.into_iter().collect();
    let widths = widths(&lines);
    let line = |cells: &Vec<String>| {
        let pad = |(cell, width): (&String, &usize)| {
            cell.clone() + &" ".repeat(width - cell.chars().count())
        };
        let padded = cells.iter().zip(&widths).map(pad).join(gap);
        format!("{indent}{padded}").trim_end().to_owned()
    };
    lines.iter().map(line).join("\n")
}
