//! Documents as LaTeX. A fragment needs only amsmath, amssymb, booktabs, longtable and tikz.

pub(super) mod display;
mod escape;
mod table;

pub(super) use escape::{escape, escape_code};

use super::document::{Block, Document, proof_lead, statement_lead};
use super::inline::{Inline, Text};
use itertools::Itertools;

/// The width of a line that layouts are planned for, in ems: that of the `article` class.
const LINE: f64 = 34.0;

const PREAMBLE: &str = r"\documentclass[11pt]{article}
\usepackage{amsmath,amssymb,booktabs,longtable,tikz}
\addtolength{\textwidth}{3cm}
\addtolength{\oddsidemargin}{-1.5cm}
\addtolength{\textheight}{3.6cm}
\addtolength{\topmargin}{-1.8cm}
";

/// Our paragraphs are short and full of formulas, so they are spaced apart and may stretch.
const PARAGRAPHS: &str = r"\setlength{\parindent}{0pt}
\setlength{\parskip}{0.5\baselineskip plus 2pt}
\setlength{\emergencystretch}{4em}
";

impl Document {
    /// A fragment for `\input`.
    pub fn to_latex(&self) -> String {
        let is_display = |block: &Block| {
            matches!(
                block,
                Block::Equation(_) | Block::Sum(..) | Block::Table(_) | Block::Legend(_)
            )
        };
        match self.blocks.iter().all(is_display) {
            true => blocks(self, 1) + "\n",
            false => format!(
                "\\par\\begingroup\n{PARAGRAPHS}\n{}\n\\par\\endgroup\n",
                blocks(self, 1)
            ),
        }
    }

    /// A whole document.
    pub fn to_latex_document(&self) -> String {
        let title = self.title.as_deref().map_or_else(String::new, |title| {
            format!(
                "\\begin{{center}}\n\\LARGE {}\n\\end{{center}}\n\n",
                escape(title)
            )
        });
        let body = blocks(self, 0);
        format!(
            "{PREAMBLE}{PARAGRAPHS}\n\\begin{{document}}\n\n{title}{body}\n\n\\end{{document}}\n"
        )
    }
}

fn blocks(document: &Document, depth: usize) -> String {
    let mut out = String::new();
    for next in &document.blocks {
        let next = block(next, depth);
        // A display belongs to the paragraph before it; a blank line would leave a gap.
        let joined = next.starts_with("\\[") || next.starts_with("\\begingroup");
        if !out.is_empty() {
            out += if joined { "\n" } else { "\n\n" };
        }
        out += &next;
    }
    out
}

fn block(block: &Block, depth: usize) -> String {
    match block {
        Block::Heading(text) => heading(text, depth),
        Block::Section(text, body) => {
            format!("{}\n\n{}", heading(text, depth), blocks(body, depth + 1))
        }
        Block::Paragraph(text) => paragraph(text),
        Block::List(items) => {
            let mut items = items
                .iter()
                .map(|item| format!("\\item[$\\bullet$] {}\n", paragraph(item)));
            format!("\\begin{{itemize}}\n{}\\end{{itemize}}", items.join(""))
        }
        Block::Legend(text) => format!(
            "\\vspace{{-\\medskipamount}}{{\\centering\\small {}\\par}}\\medskip",
            inline(text)
        ),
        Block::Fields(fields) => table::fields(fields),
        Block::Verbatim(code) => {
            let line = |line: &str| format!("\\mbox{{}}{}", escape_code(line));
            let lines = code.lines().map(line).join("\\\\\n");
            format!("\\begin{{quote}}\\small\\ttfamily\\raggedright\n{lines}\n\\end{{quote}}")
        }
        Block::Equation(text) => display::equation(text),
        Block::Aligned(steps) => display::aligned(steps),
        Block::Sum(left, terms) => display::sum(left, terms),
        Block::Matrix(left, rows) => {
            display::fitted(&display::matrix(left, rows), matrix_width(left, rows))
        }
        Block::Table(table) => table::table(table),
        Block::Listing(lines) => table::table(&lines.into()),
        Block::Statement { kind, name, body } => {
            let lead = inline(&statement_lead(kind, name));
            let body = blocks(body, depth + 1);

            format!("\\medskip{lead} {{\\itshape {body}\\par}}")
        }
        Block::Proof(body) => {
            let body = blocks(&body.led_by(proof_lead()), depth + 1);
            format!("{body}\\nobreak\\hspace*{{\\fill}}$\\square$\\par\\medskip")
        }
    }
}

fn widest<'a>(texts: impl IntoIterator<Item = &'a Text>) -> f64 {
    texts.into_iter().map(Text::width).fold(0.0, f64::max)
}

fn matrix_width(left: &Text, rows: &[Vec<Text>]) -> f64 {
    let columns = rows.first().map_or(0, Vec::len);
    let column = |j| widest(rows.iter().filter_map(|row| row.get(j))) + 1.0;
    left.width() + (0..columns).map(column).sum::<f64>() + 2.0
}

fn paragraph(text: &Text) -> String {
    match text.sentence() {
        (words, None) => inline(&words),
        (words, Some(pictures)) => {
            format!(
                "{}\n\\nopagebreak\\begin{{center}}\n{}\n\\end{{center}}",
                inline(&words),
                inline(&pictures)
            )
        }
    }
}

fn heading(text: &Text, depth: usize) -> String {
    let command = ["section", "subsection", "subsubsection"][depth.min(2)];
    format!("\\{command}*{{{}}}", inline(text))
}

/// For text mode.
fn inline(text: &Text) -> String {
    within(text, LINE, false)
}

/// For text mode, with pictures scaled down to at most `width` ems.
/// A cell has room for fractions at full size.
fn within(text: &Text, width: f64, in_cell: bool) -> String {
    let piece = |inline: &Inline| match inline {
        Inline::Math(math) if in_cell && math.is_tall() => {
            format!("$\\displaystyle {}$", math.latex())
        }
        _ => piece(inline, width),
    };
    let gap = |i: usize| {
        if i > 0 && text.0[i].follows_operator(&text.0[i - 1]) {
            " "
        } else {
            ""
        }
    };
    text.0
        .iter()
        .enumerate()
        .map(|(i, inline)| gap(i).to_owned() + &piece(inline))
        .collect()
}

fn piece(inline: &Inline, width: f64) -> String {
    match inline {
        Inline::Words(words) => escape(words),
        Inline::Code(code) => format!("\\texttt{{\\upshape {}}}", escape_code(code)),
        Inline::Strong(words) => format!("\\textbf{{{}}}", escape(words)),
        Inline::Emphasis(words) => format!("\\emph{{{}}}", escape(words)),
        Inline::Figure(figure) => figure.scene.tikz(10.0 * width),
        Inline::Math(math) if math.is_empty() => String::new(),
        Inline::Math(math) => format!("${}$", math.latex()),
    }
}
