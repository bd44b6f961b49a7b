//! What a result says, in no particular format.

use super::grid::Grid;
use super::inline::Text;
use super::{Math, Table, tex, text};
use crate::kernel::arithmetic::Case;
use crate::number::Symbols;
use crate::shape::Model;

/// A sequence of headings, paragraphs, equations and tables. Each builder method appends one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Document {
    pub(super) title: Option<String>,
    pub(super) blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
pub(super) enum Block {
    Heading(Text),
    Section(Text, Document),
    Paragraph(Text),
    List(Vec<Text>),
    Fields(Vec<(Text, Text)>),
    Verbatim(String),
    Equation(Text),
    Aligned(Vec<Step>),
    Sum(Text, Vec<Summand>),
    Matrix(Text, Vec<Vec<Text>>),
    Table(Table),
    /// A table of plain words, whose first line is its header.
    Listing(Grid),
    /// A key to the pictures, for the formats that have them.
    Legend(Text),
    Statement {
        kind: &'static str,
        name: Text,
        body: Document,
    },
    Proof(Document),
}

/// One line of an aligned calculation.
#[derive(Clone, Debug)]
pub(super) struct Step {
    pub left: Text,
    pub right: Text,
    pub reason: Text,
}

/// One term of a sum.
#[derive(Clone, Debug)]
pub(super) struct Summand {
    /// `=` for the first, and then `+` or `−`.
    pub sign: Math,
    pub term: Text,
    /// Lines that stand under it, such as its norm.
    pub notes: Vec<Text>,
}

impl Summand {
    /// With its notes after it, for a format that cannot put them under it.
    pub(crate) fn in_line(&self) -> Text {
        let term = text![self.sign.clone(), self.term.clone()];
        match self.notes.is_empty() {
            true => term,
            false => text![term, " (", Text::join(self.notes.clone(), "; "), ")"],
        }
    }
}

pub(super) fn texts<T: Into<Text>>(items: impl IntoIterator<Item = T>) -> Vec<Text> {
    items.into_iter().map(T::into).collect()
}

impl Document {
    pub(crate) fn new() -> Self {
        Self::default()
    }

    /// A document that stands alone, under a title.
    pub(crate) fn titled(title: impl Into<String>) -> Self {
        Self {
            title: Some(title.into()),
            blocks: Vec::new(),
        }
    }

    fn push(&mut self, block: Block) -> &mut Self {
        self.blocks.push(block);
        self
    }

    /// Pushes a block with `len` items, unless there are none: LaTeX rejects an empty list.
    fn push_items(&mut self, len: usize, block: Block) -> &mut Self {
        if len == 0 { self } else { self.push(block) }
    }

    pub(crate) fn heading(&mut self, heading: impl Into<Text>) -> &mut Self {
        self.push(Block::Heading(heading.into()))
    }

    /// A heading and a body, whose own headings move one level down. An empty body leaves nothing.
    pub(crate) fn section(&mut self, heading: impl Into<Text>, body: Document) -> &mut Self {
        self.push_items(body.blocks.len(), Block::Section(heading.into(), body))
    }

    /// The body of the one case, or else a section for each.
    pub(super) fn cases<T>(
        &mut self,
        symbols: &Symbols,
        cases: &[Case<T>],
        body: impl Fn(&T) -> Document,
    ) -> &mut Self {
        if let [(_, only)] = cases {
            return self.append(body(only));
        }
        cases.iter().fold(self, |document, (when, own)| {
            document.section(text!["If ", Text::conjunction(symbols, when)], body(own))
        })
    }

    pub(crate) fn append(&mut self, more: Document) -> &mut Self {
        self.blocks.extend(more.blocks);
        self
    }

    pub(crate) fn paragraph(&mut self, text: impl Into<Text>) -> &mut Self {
        self.push(Block::Paragraph(text.into()))
    }

    pub(crate) fn list<T: Into<Text>>(&mut self, items: impl IntoIterator<Item = T>) -> &mut Self {
        let items = texts(items);
        self.push_items(items.len(), Block::List(items))
    }

    /// Lines of a label and its value, with the values aligned.
    pub(crate) fn fields<A: Into<Text>, B: Into<Text>>(
        &mut self,
        fields: impl IntoIterator<Item = (A, B)>,
    ) -> &mut Self {
        let fields: Vec<_> = fields
            .into_iter()
            .map(|(a, b)| (a.into(), b.into()))
            .collect();
        self.push_items(fields.len(), Block::Fields(fields))
    }

    /// Lines of code, as they are.
    pub(crate) fn verbatim(&mut self, code: impl Into<String>) -> &mut Self {
        self.push(Block::Verbatim(code.into()))
    }

    /// A displayed formula or picture.
    pub(crate) fn equation(&mut self, equation: impl Into<Text>) -> &mut Self {
        self.push(Block::Equation(equation.into()))
    }

    /// Lines `[left, right, reason]`, aligned where `right` starts. Any part may be empty.
    pub(crate) fn aligned(&mut self, lines: impl IntoIterator<Item = [Text; 3]>) -> &mut Self {
        let step = |[left, right, reason]: [Text; 3]| Step {
            left,
            right,
            reason,
        };
        let steps: Vec<_> = lines.into_iter().map(step).collect();
        self.push_items(steps.len(), Block::Aligned(steps))
    }

    /// `left = term + term + ...`, broken into lines. A term that starts with a minus sign is subtracted.
    pub(crate) fn sum<T: Into<Text>>(
        &mut self,
        left: impl Into<Text>,
        terms: impl IntoIterator<Item = T>,
    ) -> &mut Self {
        self.noted_sum(
            left,
            terms.into_iter().map(|term| (term.into(), Vec::new())),
        )
    }

    /// A [`sum`](Self::sum) with some lines under each term.
    pub(crate) fn noted_sum(
        &mut self,
        left: impl Into<Text>,
        terms: impl IntoIterator<Item = (Text, Vec<Text>)>,
    ) -> &mut Self {
        let mut terms = terms.into_iter();
        let (term, notes) = terms
            .next()
            .unwrap_or_else(|| (tex!("0").into(), Vec::new()));
        let first = Summand {
            sign: tex!("="),
            term,
            notes,
        };
        let later = terms.map(|(mut term, notes)| Summand {
            sign: term.take_sign(),
            term,
            notes,
        });
        self.push(Block::Sum(
            left.into(),
            std::iter::once(first).chain(later).collect(),
        ))
    }

    /// `left`, such as `H =`, before a matrix in parentheses.
    pub(crate) fn matrix<T: Into<Text>, R: IntoIterator<Item = T>>(
        &mut self,
        left: impl Into<Text>,
        rows: impl IntoIterator<Item = R>,
    ) -> &mut Self {
        let rows = rows.into_iter().map(texts).collect();
        self.push(Block::Matrix(left.into(), rows))
    }

    pub(crate) fn table(&mut self, table: Table) -> &mut Self {
        self.push(Block::Table(table))
    }

    /// A table of plain words under its first line, which may be very long.
    pub(super) fn listing(&mut self, lines: Grid) -> &mut Self {
        self.push(Block::Listing(lines))
    }

    /// Which node is which type, and which line which kind, if the model has several.
    pub(crate) fn legend(&mut self, model: &Model) -> &mut Self {
        let legend = super::picture::Picture::legend(model);
        self.push_items(legend.0.len(), Block::Legend(legend))
    }

    /// A "Lemma" or "Theorem". Its name may be empty.
    pub(crate) fn statement(
        &mut self,
        kind: &'static str,
        name: impl Into<Text>,
        body: Document,
    ) -> &mut Self {
        let name = name.into();
        self.push(Block::Statement { kind, name, body })
    }

    pub(crate) fn proof(&mut self, body: Document) -> &mut Self {
        self.push(Block::Proof(body))
    }

    /// The blocks, for a format without pictures.
    pub(super) fn unpictured(&self) -> impl Iterator<Item = &Block> {
        self.blocks
            .iter()
            .filter(|block| !matches!(block, Block::Legend(_)))
    }

    /// The blocks with `lead` run in before the first paragraph, as a theorem's name is.
    pub(super) fn led_by(&self, lead: Text) -> Document {
        let mut body = self.clone();
        match body.blocks.first_mut() {
            Some(Block::Paragraph(first)) => *first = lead.then(" ").then(first.clone()),
            _ => body.blocks.insert(0, Block::Paragraph(lead)),
        }
        body
    }
}

impl From<Text> for Document {
    fn from(paragraph: Text) -> Self {
        Self {
            title: None,
            blocks: vec![Block::Paragraph(paragraph)],
        }
    }
}

/// "**Lemma** (name)."
pub(super) fn statement_lead(kind: &str, name: &Text) -> Text {
    if name.is_empty() {
        super::strong(format!("{kind}."))
    } else {
        text![super::strong(kind), " (", name.clone(), ")."]
    }
}

pub(super) fn proof_lead() -> Text {
    super::emphasis("Proof.")
}
