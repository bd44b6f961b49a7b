//! Documents as one HTML page that needs no network: mathematics is MathML, and pictures are SVG.

use super::Table;
use super::document::{Block, Document, Summand, proof_lead, statement_lead};
use super::inline::{Inline, Text};
use itertools::Itertools;
use std::fmt::{self, Display};

/// For HTML and SVG, in content and in quoted attributes.
pub(super) fn escape(words: &str) -> String {
    let mut out = String::with_capacity(words.len());
    for c in words.chars() {
        match c {
            '&' => out += "&amp;",
            '<' => out += "&lt;",
            '>' => out += "&gt;",
            '"' => out += "&quot;",
            '\'' => out += "&#39;",
            // XML has no way to write these.
            _ if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => out.push(' '),
            _ => out.push(c),
        }
    }
    out
}

impl Document {
    /// A long table is written as it is laid out.
    pub(crate) fn html(&self) -> impl Display {
        let title = self.title.as_deref().map(escape);
        let heading = title
            .as_ref()
            .map_or_else(String::new, |t| format!("<h1>{t}</h1>\n"));
        // The empty icon keeps a browser from asking a server for one.
        fmt::from_fn(move |f| {
            write!(
                f,
                "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <link rel=\"icon\" href=\"data:,\">\n<title>{}</title>\n<style>\n{}</style>\n</head>\n\
             <body>\n{heading}{}\n</body>\n</html>\n",
                title.as_deref().unwrap_or("shapeproof"),
                include_str!("page.css"),
                self.body(),
            )
        })
    }

    /// The same without the page around it.
    pub(crate) fn html_fragment(&self) -> impl Display {
        let heading = self.title.as_deref().map(|title| tag("h1", escape(title)));
        html_fragment(fmt::from_fn(move |f| {
            write!(
                f,
                "{}{}",
                heading.as_deref().unwrap_or_default(),
                self.body()
            )
        }))
    }

    fn body(&self) -> impl Display {
        self.blocks
            .iter()
            .format_with("\n", |next, write| match next {
                Block::Table(rows) => write(&table(rows)),
                _ => write(&block(next, 2)),
            })
    }
}

/// One element for another's page, with the styles of a page confined to it.
pub(crate) fn html_fragment(content: impl Display) -> impl Display {
    // The class is repeated to outweigh a notebook's own rules, which restyle every table.
    const OWN: &str = ".shapeproof.shapeproof.shapeproof";
    const RESET: &str =
        "h1, h2, h3, p, pre, code, table, thead, tbody, tr, th, td { all: revert; }";
    let confined = |selector: &str| match selector.trim() {
        "body" => OWN.to_owned(),
        selector => format!("{OWN} {selector}"),
    };
    let rules = std::iter::once(RESET)
        .chain(include_str!("page.css").split_inclusive('}'))
        .filter_map(|rule| rule.split_once('{'));
    let style = rules
        .map(|(selectors, rest)| {
            format!("{} {{{rest}", selectors.split(',').map(confined).join(", "))
        })
        .join("\n");
    fmt::from_fn(move |f| {
        writeln!(
            f,
            "<div class=\"shapeproof\" style=\"margin: 0; padding: 0.1em 0.6em\">"
        )?;
        writeln!(f, "<style>\n{style}\n</style>\n{content}\n</div>")
    })
}

fn pieces(text: &Text, display: bool) -> String {
    let piece = |inline: &Inline| match inline {
        Inline::Words(words) => escape(words),
        Inline::Code(code) => tag("code", escape(code)),
        Inline::Strong(words) => tag("strong", escape(words)),
        Inline::Emphasis(words) => tag("em", escape(words)),
        Inline::Figure(figure) => figure.scene().svg(&figure.words),
        Inline::Math(math) => math.mathml(display),
    };
    text.0.iter().map(piece).collect()
}

fn inline(text: &Text) -> String {
    pieces(text, false)
}

fn tag(name: &str, content: String) -> String {
    format!("<{name}>{content}</{name}>")
}

fn classed(name: &str, class: &str, content: String) -> String {
    format!("<{name} class=\"{class}\">{content}</{name}>")
}

fn paragraph(name: &str, text: &Text) -> String {
    let (words, pictures) = text.sentence();
    let pictures = pictures.map(|pictures| classed("span", "display", inline(&pictures)));
    tag(name, inline(&words) + &pictures.unwrap_or_default())
}

fn row(cell: &str, cells: impl IntoIterator<Item = String>) -> String {
    tag(
        "tr",
        cells
            .into_iter()
            .map(|content| tag(cell, content))
            .collect(),
    )
}

fn grid<R: IntoIterator<Item = String>>(class: &str, rows: impl Iterator<Item = R>) -> String {
    classed(
        "table",
        class,
        rows.map(|cells| row("td", cells)).join("\n"),
    )
}

fn blocks(document: &Document, level: usize) -> String {
    document.blocks.iter().map(|b| block(b, level)).join("\n")
}

fn block(block: &Block, level: usize) -> String {
    let heading = |text| tag(&format!("h{}", level.min(6)), inline(text));
    let display = |content| classed("div", "display", content);
    let wide = |content| classed("div", "wide", content);
    match block {
        Block::Heading(text) => heading(text),
        Block::Section(text, body) => format!("{}\n{}", heading(text), blocks(body, level + 1)),
        Block::Paragraph(text) => paragraph("p", text),
        Block::List(items) => tag("ul", items.iter().map(|i| paragraph("li", i)).join("\n")),
        Block::Fields(fields) => wide(grid(
            "fields",
            fields
                .iter()
                .map(|(a, b)| [inline(a), inline(&b.sentence().0)]),
        )),
        Block::Verbatim(code) => tag("pre", code.lines().map(escape).join("\n")),
        Block::Equation(text) | Block::Legend(text) => display(pieces(text, true)),
        Block::Aligned(steps) => wide(grid(
            "aligned",
            steps.iter().map(|step| {
                let reason = classed("span", "reason", inline(&step.reason));
                [pieces(&step.left, true), pieces(&step.right, true), reason]
            }),
        )),
        Block::Sum(left, terms) => {
            let term = |Summand { sign, term, notes }: &Summand| {
                let notes = notes
                    .iter()
                    .map(|note| classed("span", "note", inline(note)));
                let term = classed(
                    "span",
                    "term",
                    pieces(term, true) + &notes.collect::<String>(),
                );
                classed("span", "term", sign.mathml(true) + &term)
            };
            let left = classed("span", "term", pieces(left, true));
            display(left + &terms.iter().map(term).join(""))
        }
        Block::Matrix(left, rows) => {
            display(inline(left) + &grid("matrix", rows.iter().map(|row| row.iter().map(inline))))
        }
        Block::Table(table) => self::table(table).to_string(),
        Block::Listing(lines) => table(&lines.into()).to_string(),
        Block::Statement { kind, name, body } => {
            let body = body.led_by(statement_lead(kind, name));
            classed("div", "statement", blocks(&body, level + 1))
        }
        Block::Proof(body) => classed(
            "div",
            "proof",
            blocks(&body.led_by(proof_lead()), level + 1),
        ),
    }
}

fn table(table: &Table) -> impl Display {
    fmt::from_fn(|f| {
        let id = table.label.as_ref().map(|label| format!(" id=\"{label}\""));
        let caption = table
            .caption
            .as_ref()
            .map(|words| tag("caption", escape(words)));
        let header = tag("thead", row("th", table.header.iter().map(inline)));
        let rows = table.lines(|cells| row("td", cells.iter().map(|cell| pieces(cell, true))));
        write!(
            f,
            "<div class=\"wide\"><table class=\"ruled\"{}>{}{header}<tbody>{}</tbody></table></div>",
            id.unwrap_or_default(),
            caption.unwrap_or_default(),
            rows.format("\n"),
        )
    })
}
