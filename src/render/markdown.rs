//! Documents as Markdown, with tables and `$` mathematics as GitHub and Pandoc read them.

use super::document::{Block, Document, proof_lead, statement_lead};
use super::inline::{Inline, Text};
use super::latex::{BREAK, display};
use super::{Table, plain};
use itertools::Itertools;
use std::fmt::{self, Display};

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
            let blocks = self
                .unpictured()
                .format_with("\n\n", |next, write| match next {
                    Block::Table(rows) => write(&table(rows)),
                    _ => write(&block(next, 2)),
                });
            writeln!(f, "{blocks}")
        })
    }
}

fn blocks(document: &Document, level: usize) -> String {
    document.unpictured().map(|b| block(b, level)).join("\n\n")
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.map(|item| format!("- {item}")).join("\n")
}

fn block(block: &Block, level: usize) -> String {
    let heading = |text| format!("{} {}", "#".repeat(level.min(6)), inline(text));
    match block {
        Block::Heading(text) => heading(text),
        Block::Section(text, body) => format!("{}\n\n{}", heading(text), blocks(body, level + 1)),
        Block::Paragraph(text) | Block::Legend(text) => inline(text),
        Block::List(items) => list(items.iter().map(inline)),
        Block::Fields(fields) => list(
            fields
                .iter()
                .map(|(a, b)| format!("{}: {}", inline(a), inline(b))),
        ),
        Block::Verbatim(code) => format!("{0}\n{code}\n{0}", fence(code, 3)),
        Block::Equation(text) => format!("> {}", inline(text)),
        Block::Aligned(steps) => list(steps.iter().map(|step| {
            let line = inline(&step.left.clone().then(step.right.clone()));
            match step.reason.is_empty() {
                true => line,
                false => format!("{line} ({})", inline(&step.reason)),
            }
        })),
        Block::Sum(left, terms) => {
            let lines = std::iter::once(left.clone()).chain(terms.iter().map(|t| t.in_line()));
            lines
                .map(|line| format!("> {}", inline(&line)))
                .join("\\\n")
        }
        Block::Matrix(left, rows) => format!("$$\n{}\n$$", display::matrix(left, rows)),
        Block::Table(table) => self::table(table).to_string(),
        Block::Listing(lines) => table(&lines.into()).to_string(),
        Block::Statement { kind, name, body } => {
            blocks(&body.led_by(statement_lead(kind, name)), level + 1)
        }
        Block::Proof(body) => blocks(&body.led_by(proof_lead()), level + 1),
    }
}

fn table(table: &Table) -> impl Display {
    let line =
        |cells: &[Text]| format!("| {} |", cells.iter().map(|c| pieces(c, true)).join(" | "));
    fmt::from_fn(move |f| {
        if let Some(caption) = &table.caption {
            write!(f, "{}\n\n", escape(caption))?;
        }
        write!(
            f,
            "{}\n|{}",
            line(&table.header),
            "---|".repeat(table.header.len())
        )?;
        table.lines(line).try_for_each(|line| write!(f, "\n{line}"))
    })
}
