//! A string together with where it was written.

use super::{Source, Span};
use std::ops::Range;
use unicode_normalization::UnicodeNormalization;

/// A string to be read as an expression, a name or a shape, which can point back into its source.
///
/// A string in a TOML file may differ from the bytes that spell it, by escapes and line endings.
/// So may one that was pasted from a PDF, which is read as it looks.
#[derive(Clone, Debug)]
pub(crate) struct Text {
    text: String,
    span: Span,
    /// For each byte, and for the end, its offset in the source. Empty if the two agree.
    offsets: Vec<usize>,
    /// The string with its typesetting, if it may have any.
    typeset: Option<String>,
}

impl Text {
    /// A text that is a source by itself, such as the value of the option `name`.
    pub(crate) fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self::from(Span::whole(name, text))
    }

    /// The string `text`, which is spelt at `span`, perhaps with quotes and escapes.
    pub(crate) fn decoded(text: &str, span: &Span) -> Self {
        let start = span.range().start;
        if let Some(at) = span.text().find(text) {
            return Self::from(Span::new(
                span.source(),
                start + at..start + at + text.len(),
            ));
        }
        Self {
            text: text.to_owned(),
            span: span.clone(),
            offsets: align(text, span.source(), span.range()),
            typeset: None,
        }
        .without_typesetting()
    }

    fn without_typesetting(self) -> Self {
        if self.text.is_ascii() {
            return self;
        }
        let (mut text, mut offsets) = (String::new(), Vec::new());
        for (at, character) in self.text.char_indices() {
            push_plain(character, &mut text);
            offsets.resize(text.len(), self.offset(at));
        }
        offsets.push(self.offset(self.text.len()));
        Self {
            text,
            offsets,
            span: self.span,
            typeset: Some(self.text),
        }
    }

    fn offset(&self, at: usize) -> usize {
        let at = at.min(self.text.len());
        let shifted = self.span.range().start + at;
        self.offsets.get(at).copied().unwrap_or(shifted)
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.text
    }

    /// The string with its typesetting, as a title keeps it.
    pub(crate) fn verbatim(&self) -> &str {
        self.typeset.as_ref().unwrap_or(&self.text)
    }

    pub(crate) fn span(&self) -> &Span {
        &self.span
    }

    /// Where the bytes `range` of the string were written.
    pub(crate) fn locate(&self, range: Range<usize>) -> Span {
        Span::new(
            self.span.source(),
            self.offset(range.start)..self.offset(range.end),
        )
    }

    /// The bytes `range` of the string, which must be whole characters.
    pub(crate) fn slice(&self, range: Range<usize>) -> Self {
        let offsets = self.offsets.get(range.start..=range.end);
        Self {
            text: self.text[range.clone()].to_owned(),
            offsets: offsets.unwrap_or_default().to_vec(),
            span: self.locate(range),
            typeset: None,
        }
    }

    pub(crate) fn trimmed(&self) -> Self {
        let start = self.text.len() - self.text.trim_start().len();
        self.slice(start..start + self.text.trim().len())
    }

    /// The trimmed parts between the occurrences of `separator`.
    pub(crate) fn split(&self, separator: char) -> impl Iterator<Item = Self> {
        let mut start = 0;
        self.text.split(separator).map(move |part| {
            let range = start..start + part.len();
            start = range.end + separator.len_utf8();
            self.slice(range).trimmed()
        })
    }

    /// The name and the value in `alpha_1 = u | u-v | v`, or else no name and the whole.
    pub(crate) fn named(&self) -> (Option<Self>, Self) {
        let is_name = |name: &str| {
            let stem = name.trim_end_matches('\'');
            stem.starts_with(char::is_alphabetic)
                && stem.chars().all(|c| c.is_alphanumeric() || c == '_')
                && name.chars().count() <= super::limits::MAX_NAME
        };
        match self.split_once('=') {
            Some((name, value)) if is_name(&name.text) && !value.text.starts_with('=') => {
                (Some(name), value)
            }
            _ => (None, self.clone()),
        }
    }

    /// The trimmed parts before and after the first `separator`.
    pub(crate) fn split_once(&self, separator: char) -> Option<(Self, Self)> {
        let at = self.text.find(separator)?;
        let after = at + separator.len_utf8()..self.text.len();
        Some((self.slice(0..at).trimmed(), self.slice(after).trimmed()))
    }
}

impl From<Span> for Text {
    fn from(span: Span) -> Self {
        Self {
            text: span.text().to_owned(),
            span,
            offsets: Vec::new(),
            typeset: None,
        }
        .without_typesetting()
    }
}

/// Typesetting is undone. Raised and lowered characters have a meaning, so they stay.
fn push_plain(character: char, text: &mut String) {
    match character {
        // Soft hyphens, zero-width spaces and joiners, marks of direction, and choices of glyph.
        '\u{ad}'
        | '\u{200b}'..='\u{200f}'
        | '\u{202a}'..='\u{202e}'
        | '\u{2060}'
        | '\u{2061}'
        | '\u{2066}'..='\u{2069}'
        | '\u{fe00}'..='\u{fe0f}'
        | '\u{feff}' => {}
        // The invisible sign of a product.
        '\u{2062}' => text.push('*'),
        'ˆ' | '˄' => text.push('^'),
        // Ligatures, italic and bold letters, full-width forms, and the signs for ohm and kelvin.
        'ﬀ'..='ﬆ' | '𝐀'..='𝟿' | 'ℎ' | '！'..='～' | '\u{2126}' | '\u{212a}' => {
            text.extend(character.nfkc())
        }
        _ => text.push(character),
    }
}

/// Matches each character of `text` with the next equal character or escape in the source.
fn align(text: &str, source: &Source, range: Range<usize>) -> Vec<usize> {
    let mut offsets = Vec::with_capacity(text.len() + 1);
    let mut at = range.start;
    for character in text.chars() {
        let rest = &source.text()[at..range.end];
        let escape =
            |i: usize| rest[i..].starts_with('\\') && !rest[i + 1..].starts_with(['\r', '\n']);
        let found = rest
            .char_indices()
            .find(|&(i, c)| c == character || escape(i));
        let (skipped, length) = found.map_or((rest.len(), 0), |(i, c)| (i, c.len_utf8()));
        offsets.extend(std::iter::repeat_n(at + skipped, character.len_utf8()));
        at += skipped + length;
    }
    offsets.push(at);
    offsets
}
