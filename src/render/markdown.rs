//! Documents as Markdown, with tables and `$` mathematics as GitHub and Pandoc read them.

use super::document::{Block, Document, statement_lead};
use super::inline::{Inline, Text};
use super::latex::{BREAK, display};
use super::{Table, plain, text};
use itertools::Itertools;
use std::fmt::{self, Display, Formatter};

fn escape(words: &str) -> String {
    let mut out = String::with_capacity(words.len());
    for c in plain::escape(words).chars() {
        if "\\`*_[]<>|$#&~".contains(c) {
            out.push('\\');
        }
        out.push(c);
    }
    out
}

/// More backticks than any run in `code`, and at least `least`.
fn fence(code: &str, least: usize) -> String {
    let longest = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

fn code(code: &str, in_table: bool) -> String {
    let fence = fence(code, 1);
    let gap = if code.contains('`') { " " } else { "" };
    let span = format!("{fence}{gap}{}{gap}{fence}", plain::escape(code));
    if in_table {
        span.replace('|', "\\|")
    } else {
        span
    }
}

fn pieces(text: &Text, in_table: bool) -> String {
    let piece = |inline: &Inline| match inline {
        Inline::Words(words) => escape(words),
        Inline::Code(words) => code(words, in_table),
        Inline::Strong(words) => format!("**{}**", escape(words)),
        Inline::Emphasis(words) => format!("*{}*", escape(words)),
        Inline::Figure(figure) => code(&figure.words, in_table),
        Inline::Math(math) if math.is_empty() => String::new(),
        Inline::Math(math) => format!("${}$", math.latex().replace(BREAK, "")),
    };
    text.0.iter().map(piece).collect()
}

fn inline(text: &Text) -> String {
    pieces(text, false)
}

impl Document {
    /// A long table is written as it is made.
    pub(crate) fn markdown(&self) -> impl Display {
        fmt::from_fn(|f| {
            if let Some(title) = &self.title {
                write!(f, "# {}\n\n", escape(title))?;
            }
            writeln!(f, "{}", blocks(self, 2))
        })
    }
}

fn blocks(document: &Document, level: usize) -> impl Display {
    let blocks = document.unpictured();
    let blocks = blocks.map(move |next| fmt::from_fn(move |f| block(f, next, level)));
    blocks.format("\n\n")
}

fn list(items: impl Iterator<Item = Text>) -> String {
    items.map(|item| format!("- {}", inline(&item))).join("\n")
}

fn block(f: &mut Formatter, block: &Block, level: usize) -> fmt::Result {
    let heading = |text| format!("{} {}", "#".repeat(level.min(6)), inline(text));
    let text = match block {
        Block::Table(rows) => return table(f, rows),
        Block::Section(text, body) => {
            return write!(f, "{}\n\n{}", heading(text), blocks(body, level + 1));
        }
        Block::Proof(body) => return blocks(body, level + 1).fmt(f),
        Block::Statement { kind, name, body } => {
            return blocks(&body.led_by(statement_lead(kind, name)), level + 1).fmt(f);
        }
        Block::Heading(text) => heading(text),
        Block::Paragraph(text) | Block::Legend(text) => inline(text),
        Block::List(items) => list(items.iter().cloned()),
        Block::Fields(fields) => list(fields.iter().cloned().map(|(a, b)| text![a, ": ", b])),
        Block::Verbatim(code) => format!("{0}\n{code}\n{0}", fence(code, 3)),
        Block::Equation(text) => format!("> {}", inline(text)),
        Block::Aligned(steps) => {
            let line = |[left, right, why]: [Text; 3]| text![left, right, why.between(" (", ")")];
            list(steps.iter().cloned().map(line))
        }
        Block::Sum(left, terms) => {
            let terms = terms.iter().map(|term| inline(&term.in_line()));
            format!("> {}\\\n> {}", inline(left), terms.format("\\\n> "))
        }
        Block::Matrix(left, rows) => format!("$$\n{}\n$$", display::matrix(left, rows)),
    };
    f.write_str(&text)
}

fn table(f: &mut Formatter, table: &Table) -> fmt::Result {
    let line =
        |cells: &[Text]| format!("| {} |", cells.iter().map(|c| pieces(c, true)).join(" | "));
    if let Some(caption) = &table.caption {
        write!(f, "{}\n\n", escape(caption))?;
    }
    let rule = "---|".repeat(table.header.len());
    write!(f, "{}\n|{rule}", line(&table.header))?;
    table.lines(line).try_for_each(|line| write!(f, "\n{line}"))
}
