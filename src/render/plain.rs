//! Documents as plain text.

use super::Table;
use super::document::{Block, Document, statement_lead};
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
        let in_formula = self.0.iter().any(|own| matches!(own, Inline::Math(_)));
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
    matches!((before, after), (Inline::Math(_), Inline::Figure(_)))
        || matches!(before, Inline::Math(math) if math.0.last().is_some_and(Atom::is_operator))
        || matches!(after, Inline::Math(math) if math.0.first().is_some_and(Atom::is_operator))
}

impl Display for Document {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if let Some(title) = &self.title {
            write!(f, "{}\n\n", escape(title))?;
        }
        writeln!(f, "{}", blocks(self))
    }
}

fn blocks(document: &Document) -> impl Display {
    let blocks = document.unpictured();
    let blocks = blocks.map(|next| fmt::from_fn(|f| block(f, next)));
    blocks.format("\n\n")
}

fn block(f: &mut Formatter, block: &Block) -> fmt::Result {
    let text = match block {
        Block::Table(rows) => return table(f, rows),
        Block::Section(heading, body) => return write!(f, "{heading}\n\n{}", blocks(body)),
        Block::Proof(body) => return blocks(body).fmt(f),
        Block::Statement { kind, name, body } => {
            return blocks(&body.led_by(statement_lead(kind, name))).fmt(f);
        }
        Block::Heading(text) | Block::Legend(text) | Block::Paragraph(text) => text.to_string(),
        Block::List(items) => items.iter().map(|item| format!("  - {item}")).join("\n"),
        Block::Fields(fields) => grid(fields.iter().map(|(a, b)| cells([a, b])), "", "  "),
        Block::Verbatim(code) => format!("    {}", code.lines().map(escape).format("\n    ")),
        Block::Equation(text) => format!("    {text}"),
        Block::Aligned(steps) => {
            let line = |[left, right, reason]: &[Text; 3]| {
                cells([left, right, &reason.clone().between("  (", ")")])
            };
            grid(steps.iter().map(line), "    ", " ")
        }
        Block::Sum(left, terms) => {
            let terms = terms.iter().map(|term| term.in_line());
            format!("{left}\n  {}", terms.format("\n  "))
        }
        Block::Matrix(left, rows) => {
            format!("{left}\n{}", grid(rows.iter().map(cells), "    ", "   "))
        }
    };
    f.write_str(&text)
}

fn table(f: &mut Formatter, table: &Table) -> fmt::Result {
    if let Some(caption) = &table.caption {
        write!(f, "{}\n\n", escape(caption))?;
    }
    let lines = std::iter::once(cells(&table.header)).chain(table.lines(|row| cells(row)));
    Grid::from_iter(lines).as_table().fmt(f)
}

fn cells<'a>(texts: impl IntoIterator<Item = &'a Text>) -> Vec<String> {
    texts.into_iter().map(Text::to_string).collect()
}

fn grid(lines: impl IntoIterator<Item = Vec<String>>, indent: &str, gap: &str) -> String {
    Grid::from_iter(lines).aligned(indent, gap).to_string()
}
