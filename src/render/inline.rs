//! A run of words, formulas and pictures.

use super::latex::LONGEST_WORD;
use super::math::{Atom, Math};
use super::scene::Scene;
use super::scene::geometry::Xy;
use crate::number::{Constraint, Formula, Point, Symbols};
use std::sync::{Arc, LazyLock};

/// What a paragraph, a cell or one side of an equation holds.
///
/// A string is always shown literally, so users' names and titles are safe in every format.
#[derive(Clone, Debug, Default)]
pub(crate) struct Text(pub(super) Vec<Inline>);

#[derive(Clone, Debug)]
pub(super) enum Inline {
    Words(String),
    Code(String),
    Strong(String),
    Emphasis(String),
    Math(Math),
    Figure(Figure),
}

type Drawing = LazyLock<(Scene, Xy), Box<dyn FnOnce() -> (Scene, Xy) + Send>>;

/// A drawing, which is laid out only if a format shows it, and the words that stand in for it.
#[derive(Clone, Debug)]
pub(super) struct Figure {
    pub words: String,
    drawing: Arc<Drawing>,
}

impl Figure {
    pub(crate) fn new(words: String, draw: impl FnOnce() -> Scene + Send + 'static) -> Self {
        let drawing = Arc::new(Drawing::new(Box::new(|| {
            let scene = draw();
            let size = scene.bounds().size() * 0.1;
            (scene, size)
        })));
        Self { words, drawing }
    }

    pub(crate) fn scene(&self) -> &Scene {
        &self.drawing.0
    }

    /// In ems of ten points.
    fn size(&self) -> Xy {
        self.drawing.1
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
pub(crate) fn code(code: impl ToString) -> Text {
    Inline::Code(code.to_string()).into()
}

pub(crate) fn strong(words: impl ToString) -> Text {
    Inline::Strong(words.to_string()).into()
}

pub(crate) fn emphasis(words: impl ToString) -> Text {
    Inline::Emphasis(words.to_string()).into()
}

/// Fixed wording, with `$...$` around mathematics and backticks around code. Each `#` outside
/// those takes the next argument, which may be anything that [`text!`] takes.
macro_rules! prose {
    ($template:expr $(, $hole:expr)* $(,)?) => {
        $crate::render::Text::template($template, vec![$($crate::render::Text::from($hole)),*])
    };
}
pub(crate) use prose;

/// Reads what lies outside pairs of `mark` in one way, and what lies inside in another.
fn alternating<'a>(words: &'a str, mark: char, read: [fn(&'a str) -> Text; 2]) -> Text {
    let runs = words.split(mark).enumerate();
    runs.map(|(i, run)| read[i % 2](run)).collect()
}

impl Text {
    /// Used through `prose!`. Only a `'static` template is taken, so users' text cannot be one.
    pub(crate) fn template(template: &'static str, holes: Vec<Text>) -> Self {
        debug_assert_eq!(template.matches('#').count(), holes.len(), "{template}");
        let math = |run| Math::template(run, Vec::new()).into();
        let parts = template.split('#');
        let parts = parts.map(|part| alternating(part, '$', [Self::message, math]));
        itertools::interleave(parts, holes).collect()
    }

    /// A message, such as an error's, with backticks around its code.
    pub(crate) fn message(words: impl ToString) -> Text {
        alternating(&words.to_string(), '`', [Text::from, code])
    }

    /// Appends `more`. Neighbouring formulas become one, so that they are spaced as one.
    pub(crate) fn then(mut self, more: impl Into<Text>) -> Self {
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
    pub(crate) fn join<T: Into<Text>>(
        items: impl IntoIterator<Item = T>,
        separator: impl Into<Text>,
    ) -> Self {
        itertools::intersperse(items.into_iter().map(T::into), separator.into()).collect()
    }

    /// "a, b and c".
    pub(crate) fn listed<T: Into<Text>>(items: impl IntoIterator<Item = T>) -> Self {
        let mut items: Vec<Text> = items.into_iter().map(T::into).collect();
        match items.pop() {
            Some(last) if !items.is_empty() => text![Text::join(items, ", "), " and ", last],
            only => only.unwrap_or_default(),
        }
    }

    /// A formula with what `draw` makes of each shape in it, and of the matrix `M` of each shape.
    pub(super) fn with_pictures(math: &Math, draw: &impl Fn(&str) -> Text) -> Self {
        if !math.has_shape() {
            return math.clone().into();
        }
        let (mut text, atoms) = (Self::default(), math.atoms());
        let mut rest = &atoms[..];
        while let [atom, more @ ..] = rest {
            rest = more;
            let piece = match (atom, more) {
                (Atom::Letter('M'), [Atom::Fenced(_, inside, _), more @ ..])
                    if let [Atom::Code(shape)] = inside.atoms()[..] =>
                {
                    rest = more;
                    draw(shape)
                }
                (Atom::Code(shape), _) => draw(shape),
                (Atom::Fenced(open, inside, close), _) if inside.has_shape() => {
                    let [open, close] = [open, close].map(|&c| Math::from(Atom::Letter(c)));
                    text![open, Self::with_pictures(inside, draw), close]
                }
                (Atom::Scripts { base, below, above }, _) if base.has_shape() => {
                    let scripts = Math::default().scripts(below.clone(), above.clone());
                    text![Self::with_pictures(base, draw), scripts]
                }
                (Atom::Fraction(top, bottom), _) if top.has_shape() => {
                    Self::with_pictures(&Math::slashed(top, bottom), draw)
                }
                _ => Math::from((*atom).clone()).into(),
            };
            text = text.then(piece);
        }
        text
    }

    /// Comparisons, joined by "and".
    pub(super) fn conjunction(symbols: &Symbols, constraints: &[Constraint]) -> Self {
        let formulas = constraints.iter().map(|c| symbols.constraint_formula(c));
        Self::join(formulas, " and ")
    }

    /// The values of the parameters and constants, as in `k = n^(1/4), eps = 1/10`.
    pub(super) fn point(symbols: &Symbols, point: &Point) -> Self {
        let values = symbols.point_values(point).into_iter();
        match values.len() {
            0 => text!["large ", Math::name(&symbols.parameters()[0])],
            _ => Self::join(
                values.map(|(name, value)| super::tex!("# = #", Math::name(name), value)),
                ", ",
            ),
        }
    }

    /// With words around it, unless it is empty.
    pub(super) fn between(self, before: impl Into<Text>, after: &str) -> Self {
        match self.is_empty() {
            true => self,
            false => text![before, self, after],
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn is_picture(&self) -> bool {
        matches!(self.0[..], [Inline::Figure(_)])
    }

    pub(super) fn has_picture(&self) -> bool {
        self.0.iter().any(|i| matches!(i, Inline::Figure(_)))
    }

    pub(super) fn has_tall_formula(&self) -> bool {
        let is_tall = |own: &Inline| matches!(own, Inline::Math(math) if math.is_tall());
        self.0.iter().any(is_tall)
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

    /// Takes off a leading minus sign, and returns the operator that joins this to a sum.
    pub(super) fn take_sign(&mut self) -> Math {
        let negative = match self.0.first_mut() {
            Some(Inline::Math(math)) => math.drop_sign(),
            _ => false,
        };
        self.0
            .retain(|inline| !matches!(inline, Inline::Math(math) if math.is_empty()));
        Atom::Operator(if negative { '−' } else { '+' }).into()
    }

    /// Roughly how wide this is when typeset on one line, in ems.
    pub(super) fn width(&self) -> f64 {
        self.0.iter().map(Inline::width).sum()
    }

    /// Roughly how tall this is on one line of a table, in ems.
    pub(super) fn height(&self) -> f64 {
        let height = |inline: &Inline| match inline {
            Inline::Figure(figure) => figure.size().y,
            Inline::Math(math) if math.is_tall() => 2.4,
            _ => 1.2,
        };
        self.0.iter().map(height).fold(0.0, f64::max)
    }

    /// The width of the widest part that no line break can split.
    pub(super) fn least_width(&self) -> f64 {
        let least = |inline: &Inline| match inline {
            Inline::Words(s) | Inline::Code(s) | Inline::Strong(s) | Inline::Emphasis(s) => {
                let longest = s.split(' ').map(|word| word.chars().count()).max();
                0.53 * longest.unwrap_or(0).min(LONGEST_WORD) as f64
            }
            Inline::Math(math) => math.least_width(),
            // A picture can be scaled down, though not far.
            Inline::Figure(figure) => figure.size().x.min(9.0).max(0.55 * figure.size().x),
        };
        self.0.iter().map(least).fold(0.0, f64::max)
    }
}

impl Inline {
    pub(super) fn width(&self) -> f64 {
        match self {
            Self::Words(words) | Self::Emphasis(words) => 0.47 * words.chars().count() as f64,
            Self::Code(words) | Self::Strong(words) => 0.53 * words.chars().count() as f64,
            Self::Math(math) => math.width(),
            Self::Figure(figure) => figure.size().x,
        }
    }
}

impl<T: Into<Text>> FromIterator<T> for Text {
    fn from_iter<I: IntoIterator<Item = T>>(pieces: I) -> Self {
        pieces.into_iter().fold(Self::default(), Self::then)
    }
}

/// Words that are left out where they do not apply.
impl<T: Into<Text>> From<Option<T>> for Text {
    fn from(words: Option<T>) -> Self {
        words.into_iter().collect()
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
