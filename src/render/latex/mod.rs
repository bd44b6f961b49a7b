//! Documents as LaTeX. A fragment needs only amsmath, amssymb, booktabs and tikz.

pub(super) mod display;
mod escape;
pub(super) mod fragment;
mod table;

pub(super) use escape::{BREAK, LONGEST_WORD, escape, escape_code};
pub use fragment::Width;

use super::document::{Block, Document};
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
        self.latex_below(SECTIONS.len(), width)
    }

    pub(crate) fn latex_document(&self, width: Option<&Width>) -> String {
        let title = |own| format!("\\begin{{center}}\n\\LARGE {own}\n\\end{{center}}\n\n");
        let title = self.title.iter().map(|own| title(escape(own))).join("");
        let body = self.latex_below(0, width);
        format!("{PREAMBLE}\n\\begin{{document}}\n\n{title}{body}\n\\end{{document}}\n")
    }

    fn latex_below(&self, depth: usize, width: Option<&Width>) -> impl Display {
        let writer = Writer {
            line: Line::new(width),
            depth,
            tallest: table::PAGE_HEIGHT,
        };
        fmt::from_fn(move |f| fragment::paragraphs(f, width, writer.pieces(self)))
    }
}

impl Writer {
    /// The blocks, and the parts of a long table one at a time.
    fn pieces(self, document: &Document) -> impl Iterator<Item = String> {
        let blocks = document.blocks.iter();
        let pieces = blocks.flat_map(move |block| self.block(block));
        // A display belongs to the paragraph before it; a blank line would leave a gap.
        pieces.map(|piece| match piece.starts_with("\\[") {
            true => piece + "\n",
            false => format!("\n{piece}\n"),
        })
    }

    fn within(mut self, body: &Document) -> String {
        (self.depth, self.tallest) = (self.depth + 1, table::FRAME_HEIGHT);
        self.pieces(body).join("").trim().to_owned()
    }

    fn block(self, block: &Block) -> impl Iterator<Item = String> {
        let whole = match block {
            Block::Table(rows) => return Either::Left(table::parts(rows, self.line, self.tallest)),
            Block::Heading(text) => self.heading(text),
            Block::Section(text, body) => self.heading(text) + "\n\n" + &self.within(body),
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
            Block::Matrix(left, rows) => {
                let matrix = display::matrix(left, rows);
                centred(fitted(format!("$\\displaystyle {matrix}$")))
            }
            Block::Statement { kind, name, body } => {
                let (name, body) = (inline(&name.clone().between(" (", ")")), self.within(body));
                format!(
                    "\\medskip\\textbf{{{kind}~\\shapeproofnumber}}{name}\\textbf{{.}} {{\\itshape {body}\\par}}"
                )
            }
            Block::Proof(body) => {
                self.within(body) + &display::flush_right("$\\square$") + "\\par\\medskip"
            }
        };
        Either::Right(std::iter::once(whole))
    }

    fn heading(self, text: &Text) -> String {
        let text = inline(text);
        match SECTIONS.get(self.depth) {
            Some(command) => format!("\\{command}*{{\\raggedright {text}}}"),
            None => format!("\\medskip{{\\raggedright\\bfseries {text}\\par}}\\nopagebreak[3]"),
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
