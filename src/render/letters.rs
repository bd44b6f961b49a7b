//! Keeps the program's own letters apart from the names in a user's file.

use super::document::Block;
use super::inline::Inline;
use super::math::{Atom, glyphs};
use super::{Document, Math, Text};
use crate::number::{Symbol, Symbols};

/// Our letters, each with others that no page uses, to stand in for it.
const SPARES: [&str; 13] = [
    "mμν", "jir", "lℓt", "cκb", "xaf", "ygh", "δηζ", "ψφϕ", "αβξ", "HGP", "SRQ", "BYZ", "λθρ",
];

/// The first of `letters` that is not the stem of a parameter, a constant or one of the `others`.
/// If all are, they are doubled.
pub(super) fn free_letter<'a>(
    letters: &str,
    symbols: &'a Symbols,
    others: impl IntoIterator<Item = &'a str>,
) -> String {
    let stems = names(symbols).chain(others).map(|name| {
        let stem = &name[..name
            .find(|c: char| !c.is_alphabetic())
            .unwrap_or(name.len())];
        glyphs::greek(stem).map_or(stem.to_owned(), String::from)
    });
    let stems: Vec<_> = stems.collect();
    (1..)
        .flat_map(|times| letters.chars().map(move |c| c.to_string().repeat(times)))
        .find(|own| !stems.contains(own))
        .unwrap_or_default()
}

fn names(symbols: &Symbols) -> impl Iterator<Item = &str> {
    let all = [Symbol(0)].into_iter().chain(symbols.all());
    all.map(|own| symbols.name(own))
}

struct Letters(Vec<char>);

impl Document {
    /// Renames each of our letters that is also a parameter or a constant. Users' formulas are told
    /// from ours by their spelling, which only they carry.
    pub(crate) fn avoiding(mut self, symbols: &Symbols) -> Self {
        let letter = |name: &str| glyphs::greek(name).or_else(|| name.parse().ok());
        Letters(names(symbols).filter_map(letter).collect()).document(&mut self);
        self
    }
}

impl Letters {
    fn document(&self, document: &mut Document) {
        for block in &mut document.blocks {
            let texts: Vec<&mut Text> = match block {
                Block::Heading(text) | Block::Paragraph(text) | Block::Equation(text) => vec![text],
                Block::Section(name, body) | Block::Statement { name, body, .. } => {
                    self.document(body);
                    vec![name]
                }
                Block::Proof(body) => {
                    self.document(body);
                    continue;
                }
                Block::List(items) => items.iter_mut().collect(),
                Block::Fields(fields) => fields.iter_mut().flat_map(|(a, b)| [a, b]).collect(),
                Block::Aligned(steps) => steps.iter_mut().flatten().collect(),
                Block::Matrix(left, _) | Block::Sum(left, _) => vec![left],
                Block::Table(table) => table.texts_mut().collect(),
                Block::Verbatim(_) | Block::Legend(_) => continue,
            };
            for inline in texts.into_iter().flat_map(|text| &mut text.0) {
                if let Inline::Math(math) = inline {
                    self.math(math);
                }
            }
        }
    }

    fn math(&self, math: &mut Math) {
        for atom in &mut math.0 {
            let parts = match atom {
                Atom::Letter(letter) if self.0.contains(letter) => {
                    *atom = self.stand_in(*letter);
                    continue;
                }
                Atom::Scripts { base, below, above } => vec![base, below, above],
                Atom::Fraction(a, b) | Atom::Binomial(a, b) => vec![a, b],
                Atom::Root(inner) | Atom::Fenced(_, inner, _) => vec![inner],
                _ => continue,
            };
            parts.into_iter().for_each(|part| self.math(part));
        }
    }

    /// A spare letter, or else the same one with a star, which no name can have.
    fn stand_in(&self, letter: char) -> Atom {
        let spares = SPARES.iter().find_map(|own| own.strip_prefix(letter));
        match spares.and_then(|own| own.chars().find(|spare| !self.0.contains(spare))) {
            Some(spare) => Atom::Letter(spare),
            None => {
                let starred = Math::from(Atom::Letter(letter))
                    .scripts(Atom::Letter('*').into(), Math::default());
                Atom::Spelled(format!("{letter}*"), starred)
            }
        }
    }
}
