//! Documents as plain text.

use super::Table;
use super::document::{Block, Document, proof_lead, statement_lead};
use super::grid::Grid;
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

/// The document as plain text. A long listing is written a line at a time.
impl Display for Document {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let mut gap = "";
        if let Some(title) = &self.title {
            f.write_str(&escape(title))?;
            gap = "\n\n";
        }
        for next in self.unpictured() {
            f.write_str(std::mem::replace(&mut gap, "\n\n"))?;
            match next {
                Block::Listing(lines) => lines.as_table().fmt(f)?,
                Block::Table(rows) => table(rows).fmt(f)?,
                _ => f.write_str(&block(next))?,
            }
        }
        f.write_str("\n")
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
            let terms = terms.iter().map(|term| format!("  {}", term.in_line()));
            std::iter::once(left.to_string()).chain(terms).join("\n")
        }
        Block::Matrix(left, rows) => under(left, grid(rows.iter().map(cells), "    ", "   ")),
        Block::Table(table) => self::table(table).to_string(),
        Block::Listing(lines) => lines.as_table().to_string(),
        Block::Statement { kind, name, body } => blocks(&body.led_by(statement_lead(kind, name))),
        Block::Proof(body) => blocks(&body.led_by(proof_lead())),
    }
}

fn table(table: &Table) -> impl Display {
    let lines = std::iter::once(cells(&table.header)).chain(table.lines(|row| cells(row)));
    let grid = Grid::from_iter(lines);
    fmt::from_fn(move |f| {
        if let Some(caption) = &table.caption {
            write!(f, "{}\n\n", escape(caption))?;
        }
        grid.as_table().fmt(f)
    })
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

fn grid(lines: impl IntoIterator<Item = Vec<String>>, indent: &str, gap: &str) -> String {
    Grid::from_iter(lines).aligned(indent, gap).to_string()
}
