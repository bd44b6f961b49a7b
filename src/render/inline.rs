//! A run of words, formulas and pictures.

use super::math::{Atom, Math};
use super::scene::Scene;
use crate::number::{Constraint, Formula, Symbols};
use std::sync::{Arc, LazyLock};

/// What a paragraph, a cell or one side of an equation holds.
///
/// A string is always shown literally, so users' names and titles are safe in every format.
#[derive(Clone, Debug, Default)]
pub struct Text(pub(super) Vec<Inline>);

#[derive(Clone, Debug)]
pub(super) enum Inline {
    Words(String),
    Code(String),
    Strong(String),
    Emphasis(String),
    Math(Math),
    Figure(Figure),
}

type Drawing = LazyLock<Scene, Box<dyn FnOnce() -> Scene + Send>>;

/// A drawing, which is laid out only if a format shows it, and the words that stand in for it.
#[derive(Clone, Debug)]
pub(super) struct Figure {
    pub words: String,
    pub scene: Arc<Drawing>,
}

impl Figure {
    pub fn new(words: String, draw: impl FnOnce() -> Scene + Send + 'static) -> Self {
        let scene = Arc::new(Drawing::new(Box::new(draw)));
        Self { words, scene }
    }

    /// In ems of ten points.
    fn width(&self) -> f64 {
        self.scene.bounds().size().x / 10.0
    }
}

/// Concatenates strings, counts, formulas, pictures and other texts.
macro_rules! text {
    ($($piece:expr),* $(,)?) => {
        $crate::render::Text::default()$(.then($piece))*
    };
}
pub(crate) use text;

/// Something that a user could type: a shape, an expression or a command.
pub fn code(code: impl ToString) -> Text {
    Inline::Code(code.to_string()).into()
}

pub fn strong(words: impl ToString) -> Text {
    Inline::Strong(words.to_string()).into()
}

pub fn emphasis(words: impl ToString) -> Text {
    Inline::Emphasis(words.to_string()).into()
}

/// Fixed wording, with `$...$` around mathematics and backticks around code.
pub fn prose(template: &'static str) -> Text {
    let runs = template.split('$').enumerate();
    runs.map(|(i, run)| match i % 2 {
        0 => Text::message(run),
        _ => Text::from(Math::template(run, Vec::new())),
    })
    .collect()
}

impl Text {
    /// A message, such as an error's, with backticks around its code.
    pub fn message(words: impl ToString) -> Text {
        let words = words.to_string();
        let pieces = words.split('`').enumerate();
        pieces
            .map(|(i, piece)| {
                if i % 2 == 0 {
                    piece.into()
                } else {
                    code(piece)
                }
            })
            .collect()
    }

    /// Appends `more`. Neighbouring formulas become one, so that they are spaced as one.
    pub fn then(mut self, more: impl Into<Text>) -> Self {
        for inline in more.into().0 {
            match (self.0.last_mut(), inline) {
                (Some(Inline::Math(last)), Inline::Math(next)) => last.append(next),
                (Some(Inline::Words(last)), Inline::Words(next)) => last.push_str(&next),
                (_, inline) => self.0.push(inline),
            }
        }
        self
    }

    /// The items, with `separator` between neighbours.
    pub fn join<T: Into<Text>>(
        items: impl IntoIterator<Item = T>,
        separator: impl Into<Text>,
    ) -> Self {
        itertools::intersperse(items.into_iter().map(T::into), separator.into()).collect()
    }

    /// Comparisons, joined by "and".
    pub(super) fn conjunction(symbols: &Symbols, constraints: &[Constraint]) -> Self {
        let formulas = constraints.iter().map(|c| symbols.constraint_formula(c));
        Self::join(formulas, " and ")
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn lay_out(&self) {
        for inline in &self.0 {
            if let Inline::Figure(figure) = inline {
                LazyLock::force(&figure.scene);
            }
        }
    }

    pub(super) fn is_picture(&self) -> bool {
        matches!(self.0[..], [Inline::Figure(_)])
    }

    /// A sentence with its pictures in their notation, and the pictures, to be displayed after it.
    pub(super) fn sentence(&self) -> (Text, Option<Text>) {
        let is_sentence = self
            .0
            .iter()
            .any(|i| matches!(i, Inline::Words(w) if w.contains(char::is_alphabetic)));
        let mut pictures = Vec::new();
        let spelled = self.0.iter().map(|inline| match inline {
            Inline::Figure(figure) if is_sentence => {
                pictures.push(figure.clone());
                Inline::Code(figure.words.clone())
            }
            _ => inline.clone(),
        });
        let words = Text(spelled.collect());
        (
            words,
            (!pictures.is_empty()).then(|| Text::join(pictures, "\u{2003}\u{2003} ")),
        )
    }

    /// This as a later term of a sum: a leading minus sign becomes the operator, or else a plus does.
    pub(super) fn with_operator(mut self) -> Self {
        let negative = match self.0.first_mut() {
            Some(Inline::Math(math)) => math.drop_sign(),
            _ => false,
        };
        Self::from(Math::operator(if negative { '−' } else { '+' })).then(self)
    }

    /// Roughly how wide this is when typeset on one line, in ems.
    pub(super) fn width(&self) -> f64 {
        self.0.iter().map(Inline::width).sum()
    }

    /// The width of the widest part that no line break can split.
    pub(super) fn least_width(&self) -> f64 {
        let least = |inline: &Inline| match inline {
            Inline::Words(s) | Inline::Code(s) | Inline::Strong(s) | Inline::Emphasis(s) => {
                let longest = s.split(' ').map(|word| word.chars().count()).max();
                0.53 * longest.unwrap_or(0) as f64
            }
            Inline::Math(math) => math.least_width(),
            // A picture can be scaled down, though not far.
            Inline::Figure(figure) => figure.width().min(9.0).max(0.55 * figure.width()),
        };
        self.0.iter().map(least).fold(0.0, f64::max)
    }
}

impl Inline {
    /// Whether this is a shape or a picture that stands as the right side of a relation.
    pub(super) fn follows_operator(&self, before: &Inline) -> bool {
        matches!(self, Self::Code(_) | Self::Figure(_))
            && matches!(before, Self::Math(math) if matches!(math.0.last(), Some(Atom::Operator(_))))
    }

    pub(super) fn width(&self) -> f64 {
        match self {
            Self::Words(words) | Self::Emphasis(words) => 0.47 * words.chars().count() as f64,
            Self::Code(words) | Self::Strong(words) => 0.53 * words.chars().count() as f64,
            Self::Math(math) => math.width(),
            Self::Figure(figure) => figure.width(),
        }
    }
}

impl<T: Into<Text>> FromIterator<T> for Text {
    fn from_iter<I: IntoIterator<Item = T>>(pieces: I) -> Self {
        pieces.into_iter().fold(Self::default(), Self::then)
    }
}

impl From<Inline> for Text {
    fn from(inline: Inline) -> Self {
        Self(vec![inline])
    }
}

impl From<String> for Text {
    fn from(words: String) -> Self {
        if words.is_empty() {
            Self::default()
        } else {
            Inline::Words(words).into()
        }
    }
}

impl From<Math> for Text {
    fn from(math: Math) -> Self {
        Inline::Math(math).into()
    }
}

impl From<Figure> for Text {
    fn from(figure: Figure) -> Self {
        Inline::Figure(figure).into()
    }
}

impl From<&Formula> for Text {
    fn from(formula: &Formula) -> Self {
        Math::from(formula).into()
    }
}

impl From<Formula> for Text {
    fn from(formula: Formula) -> Self {
        Math::from(formula).into()
    }
}

macro_rules! from_words {
    ($($source:ty),*) => {$(
        impl From<$source> for Text {
            fn from(words: $source) -> Self {
                words.to_string().into()
            }
        }
    )*};
}
from_words!(&str, &String, usize, u32, u64, u128);
