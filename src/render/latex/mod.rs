//! Documents as LaTeX. A fragment needs only amsmath, amssymb, booktabs and tikz.

pub(super) mod display;
mod escape;
pub(super) mod fragment;
mod table;

pub(super) use escape::{BREAK, LONGEST_WORD, escape, escape_code};
pub use fragment::Width;

use super::document::{Block, Document, proof_lead};
use super::inline::{Inline, Text};
use super::math::Flow;
use fragment::{Line, fitted};
use itertools::{Either, Itertools};
use std::fmt::{self, Display};

const PREAMBLE: &str = r"\documentclass[11pt]{article}
\usepackage{amsmath,amssymb,booktabs,tikz}
\addtolength{\textwidth}{3cm}
\addtolength{\oddsidemargin}{-1.5cm}
\addtolength{\textheight}{3.6cm}
\addtolength{\topmargin}{-1.8cm}
";

#[derive(Clone, Copy)]
struct Writer {
    line: Line,
    /// The level of the next heading. A fragment starts below the levels of the paper around it.
    depth: usize,
    /// The height, in ems, above which a table may break between its rows.
    tallest: f64,
}

const SECTIONS: [&str; 2] = ["section", "subsection"];

impl Document {
    /// A fragment that fits `width`, or else its line. A long table is written as it is laid out.
    pub(crate) fn latex(&self, width: Option<&Width>) -> impl Display {
        fmt::from_fn(move |f| self.write_latex(f, width, SECTIONS.len()))
    }

    pub(crate) fn latex_document(&self, width: Option<&Width>) -> String {
        let title = self.title.as_deref().map_or_else(String::new, |title| {
            format!(
                "\\begin{{center}}\n\\LARGE {}\n\\end{{center}}\n\n",
                escape(title)
            )
        });
        let body = fmt::from_fn(|f| self.write_latex(f, width, 0));
        format!("{PREAMBLE}\n\\begin{{document}}\n\n{title}{body}\n\\end{{document}}\n")
    }

    fn write_latex(
        &self,
        f: &mut fmt::Formatter,
        width: Option<&Width>,
        depth: usize,
    ) -> fmt::Result {
        let line = Line::new(width);
        fragment::paragraphs(
            f,
            width,
            Writer {
                line,
                depth,
                tallest: table::PAGE_HEIGHT,
            }
            .pieces(self),
        )
    }
}

impl Writer {
    /// The blocks, and the parts of a long table one at a time.
    fn pieces(self, document: &Document) -> impl Iterator<Item = String> {
        let pieces = document.blocks.iter().flat_map(move |block| match block {
            Block::Table(table) => Either::Left(table::parts(table, self.line, self.tallest)),
            _ => Either::Right(std::iter::once(self.block(block))),
        });
        // A display belongs to the paragraph before it; a blank line would leave a gap.
        pieces.map(|piece| match piece.starts_with("\\[") {
            true => piece + "\n",
            false => format!("\n{piece}\n"),
        })
    }

    fn within(self, body: &Document) -> String {
        let depth = self.depth + 1;
        Self {
            depth,
            tallest: table::FRAME_HEIGHT,
            ..self
        }
        .pieces(body)
        .join("")
        .trim()
        .to_owned()
    }

    fn block(self, block: &Block) -> String {
        match block {
            Block::Heading(text) => self.heading(text),
            Block::Section(text, body) => {
                format!("{}\n\n{}", self.heading(text), self.within(body))
            }
            Block::Paragraph(text) => paragraph(text),
            Block::List(items) => {
                let item = |item| format!("\\item[$\\bullet$] {}\n", paragraph(item));
                format!(
                    "\\begin{{itemize}}\\raggedright\\itemsep=1pt \\parskip=0pt\n{}\\end{{itemize}}",
                    items.iter().map(item).join("")
                )
            }
            Block::Legend(text) => centred(format!("\\small {}", inline(text))),
            Block::Fields(fields) => display::fields(fields),
            Block::Verbatim(code) => {
                let line = |line: &str| format!("\\mbox{{}}{}", escape_code(line));
                let lines = code.lines().map(line).join("\\\\\n");
                format!("{{\\small\\ttfamily\\raggedright\\leftskip=1em\n{lines}\\par}}")
            }
            Block::Equation(text) => display::equation(text, self.line),
            Block::Aligned(steps) => display::aligned(steps),
            Block::Sum(left, terms) => display::sum(left, terms),
            Block::Matrix(left, rows) => centred(fitted(format!(
                "$\\displaystyle {}$",
                display::matrix(left, rows)
            ))),
            Block::Table(table) => table::parts(table, self.line, self.tallest).join("\n\n"),
            Block::Listing(lines) => self.block(&Block::Table(lines.into())),
            Block::Statement { kind, name, body } => {
                let name = match name.is_empty() {
                    true => String::new(),
                    false => format!(" ({})", inline(name)),
                };
                let body = self.within(body);
                format!(
                    "\\medskip\\textbf{{{kind}~\\shapeproofnumber}}{name}\\textbf{{.}} {{\\itshape {body}\\par}}"
                )
            }
            Block::Proof(body) => {
                let body = self.within(&body.led_by(proof_lead()));
                format!("{body}{}\\par\\medskip", display::flush_right("$\\square$"))
            }
        }
    }

    fn heading(self, text: &Text) -> String {
        match SECTIONS.get(self.depth) {
            Some(command) => format!("\\{command}*{{\\raggedright {}}}", inline(text)),
            None => format!(
                "\\medskip{{\\raggedright\\bfseries {}\\par}}\\nopagebreak[3]",
                inline(text)
            ),
        }
    }
}

/// Lines that would rather stay with what comes before them.
fn centred(content: String) -> String {
    format!("\\nopagebreak[3]{{\\centering\\lineskip=4pt {content}\\par}}")
}

fn paragraph(text: &Text) -> String {
    match text.sentence() {
        (words, None) => inline(&words),
        (words, Some(pictures)) => format!("{}\n\n{}", inline(&words), centred(inline(&pictures))),
    }
}

fn inline(text: &Text) -> String {
    set(text, Flow::Text)
}

/// For text mode. A line can break in it, and no piece is wider than the line.
fn set(text: &Text, flow: Flow) -> String {
    text.0.iter().map(|inline| piece(inline, flow)).collect()
}

fn piece(inline: &Inline, flow: Flow) -> String {
    match inline {
        Inline::Words(words) => escape(words),
        Inline::Code(code) => format!("\\texttt{{\\upshape {}}}", escape_code(code)),
        Inline::Strong(words) => format!("\\textbf{{{}}}", escape(words)),
        Inline::Emphasis(words) => format!("\\emph{{{}}}", escape(words)),
        Inline::Figure(figure) => fitted(figure.scene().tikz()),
        Inline::Math(math) => math.latex_in_line(flow),
    }
}
