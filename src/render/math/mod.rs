//! Typeset mathematics: one tree, written as plain text, LaTeX or MathML.

mod factored;
mod formula;
pub(super) mod glyphs;
mod latex;
mod mathml;
mod plain;
mod template;

pub(super) use factored::factored;
pub(super) use latex::Flow;

/// A formula wider than this many ems may break between factors and inside parentheses.
const LONG: f64 = 12.0;

/// In such a formula, a piece wider than this breaks too, or else shrinks if it must.
const WIDE: f64 = 7.0;

/// A formula as it is laid out. It comes from a `Formula`, a name, a count or a template.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Math(pub(super) Vec<Atom>);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Atom {
    Number(String),
    /// A letter, or a symbol that is spaced like one.
    Letter(char),
    /// An upright name, such as `max`.
    Word(String),
    /// Words of prose, with their spaces.
    Prose(String),
    /// A shape in its notation.
    Code(String),
    /// A relation or a binary operator.
    Operator(char),
    /// A minus sign before a single term.
    Sign,
    /// A thin space, as between factors.
    Space,
    Scripts {
        base: Math,
        below: Math,
        above: Math,
    },
    Fraction(Math, Math),
    Binomial(Math, Math),
    Root(Math),
    Fenced(char, Math, char),
    /// Mathematics that plain text spells in the expression language.
    Spelled(String, Math),
}

/// Mathematics from a fixed template in a small part of TeX. Each `#` takes the next argument.
macro_rules! tex {
    ($template:literal $(, $hole:expr)* $(,)?) => {
        $crate::render::Math::template($template, vec![$($crate::render::Math::from($hole)),*])
    };
}
pub(crate) use tex;

impl Math {
    /// A user's name as an author would set it: `lambda` is λ, `u1` is u₁, and `d_sos` has a subscript.
    pub(crate) fn name(name: &str) -> Self {
        let stem = name.trim_end_matches('\'');
        let primes = name[stem.len()..].chars().map(|_| Atom::Letter('\''));
        let (base, below) = match stem.split_once('_') {
            Some((base, below)) if !base.is_empty() && !below.is_empty() => (base, below),
            _ => stem.split_at(stem.trim_end_matches(|c: char| c.is_ascii_digit()).len()),
        };
        let mut math =
            if below.is_empty() || !matches!(Self::simple_name(base).0[..], [Atom::Letter(_)]) {
                Self::simple_name(stem)
            } else {
                Self::simple_name(base).scripts(Self::simple_name(below), Self::default())
            };
        math.0.extend(primes);
        math.spelled(name)
    }

    fn simple_name(name: &str) -> Self {
        let single = name.parse().ok().filter(|c: &char| c.is_alphabetic());
        match glyphs::greek(name).or(single) {
            Some(letter) => Atom::Letter(letter),
            None if name.bytes().all(|b| b.is_ascii_digit()) => Atom::Number(name.to_owned()),
            None => Atom::Word(name.to_owned()),
        }
        .into()
    }

    /// The items with commas between them.
    pub(crate) fn list(items: impl IntoIterator<Item = Math>) -> Self {
        Self::joined(items, Atom::Letter(','))
    }

    /// Names in braces.
    pub(crate) fn set<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        match Self::list(names.into_iter().map(Self::name)) {
            members if members.is_empty() => tex!(r"\emptyset").spelled("{}"),
            members => tex!(r"\{#\}", members),
        }
    }

    fn joined(items: impl IntoIterator<Item = Math>, separator: Atom) -> Self {
        let parts = itertools::intersperse(items, separator.into());
        Self(parts.flat_map(|part| part.0).collect())
    }

    /// The same mathematics, which plain text writes as `spelling`.
    pub(crate) fn spelled(self, spelling: impl Into<String>) -> Self {
        Atom::Spelled(spelling.into(), self).into()
    }

    pub(super) fn words(words: &str) -> Self {
        Atom::Prose(words.to_owned()).into()
    }

    pub(super) fn scripts(self, below: Self, above: Self) -> Self {
        let base = self;
        Atom::Scripts { base, below, above }.into()
    }

    pub(super) fn append(&mut self, more: Self) {
        self.0.extend(more.0);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Removes a leading minus sign, and says whether there was one.
    pub(super) fn drop_sign(&mut self) -> bool {
        match self.0.first_mut() {
            Some(Atom::Sign) => self.0.remove(0) == Atom::Sign,
            Some(Atom::Spelled(spelling, math)) => {
                let dropped = spelling.starts_with('-') && math.drop_sign();
                if dropped {
                    spelling.remove(0);
                }
                dropped
            }
            _ => false,
        }
    }

    /// The atoms as they are typeset, without their spellings.
    pub(super) fn atoms(&self) -> Vec<&Atom> {
        let mut atoms = Vec::with_capacity(self.0.len());
        for atom in &self.0 {
            match atom {
                Atom::Spelled(_, math) => atoms.extend(math.atoms()),
                _ => atoms.push(atom),
            }
        }
        atoms
    }

    /// Roughly how wide this is when typeset, in ems.
    pub(super) fn width(&self) -> f64 {
        self.0.iter().map(Atom::width).sum()
    }

    /// The width of the widest part that no line break can split.
    pub(super) fn least_width(&self) -> f64 {
        let long = self.width() > WIDE;
        let atoms = self.atoms();
        let parts = atoms.split_inclusive(|atom| {
            matches!(atom, Atom::Operator(_))
                || (long && matches!(atom, Atom::Space | Atom::Letter(',')))
        });
        let width = |part: &[&Atom]| part.iter().map(|atom| atom.width().min(WIDE)).sum::<f64>();
        parts.map(width).fold(0.0, f64::max)
    }

    pub(super) fn has_shape(&self) -> bool {
        self.0.iter().any(|atom| match atom {
            Atom::Scripts { base: math, .. }
            | Atom::Fraction(math, _)
            | Atom::Fenced(_, math, _)
            | Atom::Spelled(_, math) => math.has_shape(),
            _ => matches!(atom, Atom::Code(_)),
        })
    }

    /// Whether parentheses around this must grow.
    pub(super) fn is_tall(&self) -> bool {
        self.0.iter().any(|atom| match atom {
            Atom::Fraction(..) | Atom::Binomial(..) => true,
            Atom::Scripts { base: math, .. }
            | Atom::Root(math)
            | Atom::Fenced(_, math, _)
            | Atom::Spelled(_, math) => math.is_tall(),
            _ => false,
        })
    }
}

impl Atom {
    pub(super) fn is_operator(&self) -> bool {
        matches!(self, Self::Operator(_))
    }

    /// Whether a thin space parts this from the atom before it, as in `log n`.
    pub(super) fn is_spaced_from(&self, before: &Atom) -> bool {
        let is_name = matches!(self, Self::Letter(c) if c.is_alphabetic())
            || matches!(self, Self::Scripts { .. } | Self::Word(_) | Self::Number(_));
        let is_word = match before {
            Self::Scripts { base, .. } => matches!(base.atoms()[..], [Self::Word(_)]),
            _ => matches!(before, Self::Word(_)),
        };
        (is_word && is_name) || matches!((before, self), (Self::Number(_), Self::Word(_)))
    }

    pub(super) fn width(&self) -> f64 {
        match self {
            Self::Number(word) | Self::Word(word) | Self::Prose(word) | Self::Code(word) => {
                0.5 * word.chars().count() as f64
            }
            Self::Letter('\'' | ',' | '.' | '|' | '!') => 0.3,
            Self::Letter('(' | ')' | '[' | ']') => 0.39,
            Self::Letter('m' | 'w' | 'M' | 'W') => 0.85,
            Self::Letter(letter) if letter.is_uppercase() => 0.78,
            Self::Letter(_) => 0.56,
            Self::Operator(_) => 1.25,
            Self::Sign => 0.78,
            Self::Space => 0.17,
            Self::Scripts { base, below, above } => {
                base.width() + 0.72 * below.width().max(above.width())
            }
            Self::Fraction(top, bottom) => 0.25 + top.width().max(bottom.width()),
            Self::Binomial(top, bottom) => 1.4 + top.width().max(bottom.width()),
            Self::Root(math) | Self::Fenced(_, math, _) => 0.95 + math.width(),
            Self::Spelled(_, math) => math.width(),
        }
    }
}

impl From<Atom> for Math {
    fn from(atom: Atom) -> Self {
        Self(vec![atom])
    }
}

macro_rules! from_counts {
    ($($source:ty),*) => {$(
        impl From<$source> for Math {
            fn from(count: $source) -> Self {
                Atom::Number(count.to_string()).into()
            }
        }
    )*};
}
from_counts!(usize, u8, u32, u64, u128);
