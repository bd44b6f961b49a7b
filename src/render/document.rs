//! What a result says, in no particular format.

use super::inline::Text;
use super::{Math, Table, tex, text};
use crate::kernel::arithmetic::Case;
use crate::number::{Formula, Symbols};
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
    /// Lines of a left side, a right side and a reason.
    Aligned(Vec<[Text; 3]>),
    Sum(Text, Vec<Summand>),
    Matrix(Text, Vec<Vec<Text>>),
    Table(Table),
    /// A key to the pictures, for the formats that have them.
    Legend(Text),
    Statement {
        kind: &'static str,
        name: Text,
        body: Document,
    },
    /// Its body starts with the word "Proof".
    Proof(Document),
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
        let notes = Text::join(self.notes.clone(), "; ");
        text![
            self.sign.clone(),
            self.term.clone(),
            notes.between(" (", ")")
        ]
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

    /// An empty one leaves nothing.
    pub(crate) fn paragraph(&mut self, text: impl Into<Text>) -> &mut Self {
        let text = text.into();
        self.push_items(text.0.len(), Block::Paragraph(text))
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
        let field = |(label, value): (A, B)| (label.into(), value.into());
        let fields = Vec::from_iter(fields.into_iter().map(field));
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
        let steps = Vec::from_iter(lines);
        self.push_items(steps.len(), Block::Aligned(steps))
    }

    /// `left = term + term + ...`, broken into lines. A term that starts with a minus sign is subtracted.
    pub(crate) fn sum<T: Into<Text>>(
        &mut self,
        left: impl Into<Text>,
        terms: impl IntoIterator<Item = T>,
    ) -> &mut Self {
        let terms = terms.into_iter().map(|term| (term.into(), Vec::new()));
        self.noted_sum(left, terms.collect())
    }

    /// The [`sum`](Self::sum) of the terms of a formula.
    pub(super) fn expanded(&mut self, left: Math, formula: Formula) -> &mut Self {
        match formula {
            Formula::Sum(terms) => self.sum(left, terms),
            single => self.sum(left, [single]),
        }
    }

    /// A [`sum`](Self::sum) with some lines under each term.
    pub(crate) fn noted_sum(
        &mut self,
        left: impl Into<Text>,
        mut terms: Vec<(Text, Vec<Text>)>,
    ) -> &mut Self {
        if terms.is_empty() {
            terms.push((tex!("0").into(), Vec::new()));
        }
        let terms = (0..).zip(terms).map(|(i, (mut term, notes))| {
            let sign = if i == 0 { tex!("=") } else { term.take_sign() };
            Summand { sign, term, notes }
        });
        self.push(Block::Sum(left.into(), terms.collect()))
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
        self.push(Block::Proof(body.led_by(super::emphasis("Proof."))))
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
        std::mem::take(Self::new().paragraph(paragraph))
    }
}

impl From<Table> for Document {
    fn from(table: Table) -> Self {
        std::mem::take(Self::new().table(table))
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
