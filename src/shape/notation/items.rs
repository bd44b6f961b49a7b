//! The grammar of the notation, before names, types and kinds are looked up.

use super::NotationError;
use super::tokens::{SUPERSCRIPTS, Token, tokens};
use crate::shape::MAX_LABEL;
use itertools::Itertools;
use std::ops::Range;

const FORM: &str =
    "a shape is `LEFT | MIDDLE | RIGHT`, such as `u | u-w w-v | v`; any part may be empty";

#[derive(Clone, Debug)]
pub(crate) struct Spanned<T> {
    pub value: T,
    pub span: Range<usize>,
}

/// `name` or `name:type`.
#[derive(Debug)]
pub(crate) struct Mention<'a> {
    pub name: Spanned<&'a str>,
    pub vertex_type: Option<Spanned<&'a str>>,
}

/// A vertex or an edge, with its power or label.
#[derive(Debug)]
pub(crate) struct Item<'a> {
    pub kind: Option<Spanned<&'a str>>,
    pub mentions: Vec<Mention<'a>>,
    pub exponent: Option<Spanned<u32>>,
    pub span: Range<usize>,
}

/// The three parts of a shape.
pub(crate) fn shape(text: &str) -> Result<[Vec<Item<'_>>; 3], NotationError> {
    let mut reader = Reader::new(text)?;
    let left = reader.side()?;
    reader.end_of_part(Token::Mark('|'))?;
    let middle = reader.items()?;
    reader.end_of_part(Token::Mark('|'))?;
    let right = reader.side()?;
    reader.end_of_part(Token::End)?;
    Ok([left, middle, right])
}

/// One side on its own.
pub(crate) fn side(text: &str) -> Result<Vec<Item<'_>>, NotationError> {
    let mut reader = Reader::new(text)?;
    let items = reader.side()?;
    match reader.peek() {
        Token::End => Ok(items),
        _ => Err(reader
            .expected("a vertex")
            .hint("a side is a size, or vertices such as `u1 u2^2`")),
    }
}

struct Reader<'a> {
    text: &'a str,
    tokens: Vec<(Token<'a>, Range<usize>)>,
    position: usize,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str) -> Result<Self, NotationError> {
        Ok(Self {
            text,
            tokens: tokens(text)?,
            position: 0,
        })
    }

    fn peek(&self) -> Token<'a> {
        self.tokens[self.position].0
    }

    fn span(&self) -> Range<usize> {
        self.tokens[self.position].1.clone()
    }

    /// From `start` to the end of the last token read.
    fn since(&self, start: usize) -> Range<usize> {
        start..self.tokens[self.position - 1].1.end
    }

    fn eat(&mut self, mark: char) -> bool {
        let found = self.peek() == Token::Mark(mark);
        self.position += usize::from(found);
        found
    }

    fn close(&mut self, mark: char) -> Result<(), NotationError> {
        if self.eat(mark) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{mark}`")))
        }
    }

    fn expected(&self, wanted: &str) -> NotationError {
        let found = match self.peek() {
            Token::End => "nothing more".to_owned(),
            _ => format!("`{}`", &self.text[self.span()]),
        };
        NotationError::new(&self.span(), format!("expected {wanted}, found {found}"))
    }

    fn end_of_part(&mut self, wanted: Token) -> Result<(), NotationError> {
        let error = match self.peek() {
            found if found == wanted => {
                self.position += 1;
                return Ok(());
            }
            Token::End => NotationError::new(&self.span(), "a shape needs two bars `|`").hint(FORM),
            Token::Mark('|') => NotationError::new(&self.span(), "a shape has only two bars `|`").hint(FORM),
            Token::Mark('{') => self.expected("a vertex").hint("write a subscript without braces, as in `u_1`; indices are ordered, so they take no braces either"),
            _ => self.expected("a vertex").hint(FORM),
        };
        Err(error)
    }

    /// An index, which may be written as a tuple in parentheses.
    fn side(&mut self) -> Result<Vec<Item<'a>>, NotationError> {
        let is_tuple = self.eat('(');
        let items = self.items()?;
        if is_tuple {
            self.close(')')?;
        }
        Ok(items)
    }

    fn items(&mut self) -> Result<Vec<Item<'a>>, NotationError> {
        let mut items = Vec::new();
        if self.eat('∅') {
            return Ok(items);
        }
        loop {
            while self.eat(',') {}
            match self.peek() {
                Token::Word(_) => items.push(self.item()?),
                _ => return Ok(items),
            }
        }
    }

    fn item(&mut self) -> Result<Item<'a>, NotationError> {
        let start = self.span().start;
        let has_kind = self.tokens[self.position + 1].0 == Token::Mark('(');
        let kind = has_kind.then(|| self.word("a kind")).transpose()?;
        self.position += usize::from(has_kind);
        let mut mentions = vec![self.mention()?];
        while self.eat('-') || (has_kind && self.eat(',')) {
            mentions.push(self.mention()?);
        }
        let mut exponent = self.exponent()?;
        if self.peek() == Token::Mark('-') {
            let error = NotationError::new(
                &self.since(start),
                "a label comes after the last end of its edge",
            );
            return Err(error.hint("write `u-v^2`"));
        }
        if has_kind {
            self.close(')')?;
            if exponent.is_none() {
                exponent = self.exponent()?;
            }
        } else if let [only] = &mut mentions[..]
            && only.vertex_type.is_none()
        {
            only.vertex_type = self.vertex_type()?;
        }
        Ok(Item {
            kind,
            mentions,
            exponent,
            span: self.since(start),
        })
    }

    fn word(&mut self, wanted: &str) -> Result<Spanned<&'a str>, NotationError> {
        let (Token::Word(value), span) = (self.peek(), self.span()) else {
            return Err(self.expected(wanted));
        };
        self.position += 1;
        Ok(Spanned { value, span })
    }

    fn mention(&mut self) -> Result<Mention<'a>, NotationError> {
        Ok(Mention {
            name: self.word("a vertex")?,
            vertex_type: self.vertex_type()?,
        })
    }

    fn vertex_type(&mut self) -> Result<Option<Spanned<&'a str>>, NotationError> {
        self.eat(':').then(|| self.word("a type")).transpose()
    }

    /// `^2`, `^{2}`, `^(2)` or `²`, if it is there.
    fn exponent(&mut self) -> Result<Option<Spanned<u32>>, NotationError> {
        let start = self.span().start;
        let digits = if let Token::Superscript(raised) = self.peek() {
            self.position += 1;
            let digit = |c| SUPERSCRIPTS.iter().position(|&raised| raised == c);
            raised.chars().filter_map(digit).join("")
        } else if self.eat('^') {
            let closing = [('{', '}'), ('(', ')')]
                .into_iter()
                .find(|&(open, _)| self.eat(open));
            let digits = self.word("a whole number")?.value.to_owned();
            closing.map_or(Ok(()), |(_, close)| self.close(close))?;
            digits
        } else {
            return Ok(None);
        };
        let span = self.since(start);
        match digits.parse() {
            Ok(value @ 1..=MAX_LABEL) => Ok(Some(Spanned { value, span })),
            _ => Err(NotationError::new(
                &span,
                format!("a label or power is a whole number from 1 to {MAX_LABEL}"),
            )),
        }
    }
}
