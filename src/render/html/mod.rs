//! Documents as one HTML page that needs no network: mathematics is MathML, and pictures are SVG.

use super::Table;
use super::document::{Block, Document, Summand, statement_lead};
use super::inline::{Inline, Text};
use itertools::Itertools;
use std::fmt::{self, Display, Formatter};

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
        let heading = title.iter().map(|t| format!("<h1>{t}</h1>\n")).join("");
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
                blocks(self, 2),
            )
        })
    }

    /// The same without the page around it.
    pub(crate) fn html_fragment(&self) -> impl Display {
        let heading = self.title.iter().map(|t| tag("h1", escape(t))).join("");
        html_fragment(fmt::from_fn(move |f| {
            write!(f, "{heading}{}", blocks(self, 2))
        }))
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
    let rules = rules.map(|(selectors, rest)| {
        format!("{} {{{rest}", selectors.split(',').map(confined).join(", "))
    });
    let style = rules.format("\n").to_string();
    let start = r#"<div class="shapeproof" style="margin: 0; padding: 0.1em 0.6em">"#;
    fmt::from_fn(move |f| writeln!(f, "{start}\n<style>\n{style}\n</style>\n{content}\n</div>"))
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

fn tag(name: &str, content: impl Display) -> String {
    format!("<{name}>{content}</{name}>")
}

fn classed(name: &str, class: &str, content: impl Display) -> String {
    format!("<{name} class=\"{class}\">{content}</{name}>")
}

fn paragraph(name: &str, text: &Text) -> String {
    let (words, pictures) = text.sentence();
    let pictures = pictures.map(|pictures| classed("span", "display", inline(&pictures)));
    tag(name, inline(&words) + &pictures.unwrap_or_default())
}

fn row(cell: &str, cells: impl IntoIterator<Item = String>) -> String {
    let cells = cells.into_iter().map(|content| tag(cell, content));
    tag("tr", cells.format(""))
}

fn grid<R: IntoIterator<Item = String>>(class: &str, rows: impl Iterator<Item = R>) -> String {
    let rows = rows.map(|cells| row("td", cells));
    classed("table", class, rows.format("\n"))
}

fn blocks(document: &Document, level: usize) -> impl Display {
    let blocks = document.blocks.iter();
    let blocks = blocks.map(move |next| fmt::from_fn(move |f| block(f, next, level)));
    blocks.format("\n")
}

fn block(f: &mut Formatter, block: &Block, level: usize) -> fmt::Result {
    let display = |content| classed("div", "display", content);
    let wide = |content| classed("div", "wide", content);
    let heading = |text| tag(&format!("h{}", level.min(6)), inline(text));
    let text = match block {
        Block::Table(rows) => return table(f, rows),
        Block::Section(text, body) => format!("{}\n{}", heading(text), blocks(body, level + 1)),
        Block::Heading(text) => heading(text),
        Block::Paragraph(text) => paragraph("p", text),
        Block::List(items) => tag("ul", items.iter().map(|i| paragraph("li", i)).join("\n")),
        Block::Fields(fields) => {
            let line = |(label, value): &(Text, Text)| [label, &value.sentence().0].map(inline);
            wide(grid("fields", fields.iter().map(line)))
        }
        Block::Verbatim(code) => tag("pre", code.lines().map(escape).join("\n")),
        Block::Equation(text) | Block::Legend(text) => display(pieces(text, true)),
        Block::Aligned(steps) => {
            let lines = steps.iter().map(|[left, right, reason]| {
                let reason = classed("span", "reason", inline(reason));
                [pieces(left, true), pieces(right, true), reason]
            });
            wide(grid("aligned", lines))
        }
        Block::Sum(left, terms) => {
            let boxed = |content| classed("span", "term", content);
            let terms = terms.iter().map(|Summand { sign, term, notes }| {
                let mut notes = notes.iter().map(|own| classed("span", "note", inline(own)));
                boxed(sign.mathml(true) + &boxed(pieces(term, true) + &notes.join("")))
            });
            display(boxed(pieces(left, true)) + &terms.collect::<String>())
        }
        Block::Matrix(left, rows) => {
            display(inline(left) + &grid("matrix", rows.iter().map(|row| row.iter().map(inline))))
        }
        Block::Statement { kind, name, body } => {
            let body = body.led_by(statement_lead(kind, name));
            classed("div", "statement", blocks(&body, level + 1))
        }
        Block::Proof(body) => classed("div", "proof", blocks(body, level + 1)),
    };
    f.write_str(&text)
}

fn table(f: &mut Formatter, table: &Table) -> fmt::Result {
    let id = table.label.iter().map(|own| format!(" id=\"{}\"", own.0));
    let caption = table.caption.iter().map(|own| tag("caption", escape(own)));
    let header = tag("thead", row("th", table.header.iter().map(inline)));
    let rows = table.lines(|cells| row("td", cells.iter().map(|cell| pieces(cell, true))));
    write!(
        f,
        "<div class=\"wide\"><table class=\"ruled\"{}>{}{header}<tbody>{}</tbody></table></div>",
        id.format(""),
        caption.format(""),
        rows.format("\n"),
    )
}
