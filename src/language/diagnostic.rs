//! Errors in input, each with the place that it is about.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// A text that the user gave: a file, or one argument of a command.
#[derive(Debug)]
pub(crate) struct Source {
    name: String,
    text: String,
}

impl Source {
    /// `name` is what errors call it: a path, or an option such as `--where`.
    pub(crate) fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self {
            name: name.into(),
            text: text.into(),
        })
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }
}

/// A range of bytes in a [`Source`].
#[derive(Clone)]
pub(crate) struct Span {
    source: Arc<Source>,
    range: Range<usize>,
}

impl Span {
    /// The range is widened to whole characters, and cut off at the end of the source.
    pub(crate) fn new(source: &Arc<Source>, range: Range<usize>) -> Self {
        let start = source.text.floor_char_boundary(range.start);
        let end = source.text.ceil_char_boundary(range.end.max(start));
        Self {
            source: source.clone(),
            range: start..end,
        }
    }

    /// All of a new source, such as the value of an option.
    pub(crate) fn whole(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self::new(&Source::new(name, text), 0..usize::MAX)
    }

    pub(crate) fn source(&self) -> &Arc<Source> {
        &self.source
    }

    pub(crate) fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// The text as it was written.
    pub(crate) fn text(&self) -> &str {
        &self.source.text[self.range()]
    }

    /// From the start of this span to the end of `other`, which is in the same source.
    pub(crate) fn to(&self, other: &Span) -> Span {
        Self::new(&self.source, self.range.start..other.range.end)
    }

    pub(crate) fn encloses(&self, other: &Span) -> bool {
        Arc::ptr_eq(&self.source, &other.source)
            && self.range.start <= other.range.start
            && other.range.end <= self.range.end
    }

    /// An error at this place.
    pub(crate) fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(self)
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{:?}", self.source.name, self.range)
    }
}

/// What is wrong with an input, where, and what might mend it.
///
/// It displays in full, from `error:` to the hint, with no final newline.
#[derive(Clone, Debug)]
pub(crate) struct Diagnostic(Box<Parts>);

#[derive(Clone, Debug)]
struct Parts {
    message: String,
    span: Option<Span>,
    hint: Option<String>,
}

impl Diagnostic {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Parts {
            message: message.into(),
            span: None,
            hint: None,
        }))
    }

    pub(crate) fn at(mut self, span: &Span) -> Self {
        self.0.span = Some(span.clone());
        self
    }

    pub(crate) fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// Hints at the one of `known` that `word` most resembles, if any is close.
    pub(crate) fn suggesting<'a>(
        self,
        word: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let word = word.to_lowercase();
        let length = word.chars().count();
        let closest = known
            .into_iter()
            .filter(|name| name.len().abs_diff(word.len()) <= 4)
            .map(|name| (strsim::osa_distance(&word, &name.to_lowercase()), name))
            .filter(|&(distance, _)| distance == 0 || distance * 3 <= length + 1 && length > 1)
            .min_by_key(|&(distance, _)| distance);
        match closest {
            Some((_, name)) => self.with_hint(format!("did you mean `{name}`?")),
            None => self,
        }
    }

    pub(crate) fn message(&self) -> &str {
        &self.0.message
    }

    pub(crate) fn span(&self) -> Option<&Span> {
        self.0.span.as_ref()
    }

    pub(crate) fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut group = Group::with_title(Level::ERROR.primary_title(self.message()));
        if let Some(span) = self.span() {
            let snippet = Snippet::source(span.source.text()).path(span.source.name());
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(span.range())));
        }
        if let Some(hint) = self.hint() {
            group = group.element(Level::HELP.with_name("hint").message(hint));
        }
        f.write_str(&Renderer::plain().render(&[group]))
    }
}

impl std::error::Error for Diagnostic {}
