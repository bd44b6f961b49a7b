//! Mathematics as MathML.

use super::{Atom, LONG, Math};
use crate::render::html::escape;

impl Math {
    /// Browsers break no line inside `<math>`, so a long formula becomes several elements.
    pub(in crate::render) fn mathml(&self, display: bool) -> String {
        let style = r#" displaystyle="true""#;
        let style = if display { style } else { "" };
        let long = self.width() > LONG;
        let atoms = self.atoms();
        let pieces =
            atoms.split_inclusive(|atom| long && matches!(atom, Atom::Operator(_) | Atom::Space));
        let element = |piece: &[&Atom]| format!("<math{style}>{}</math>", sequence(piece));
        pieces.map(element).collect::<Vec<_>>().join("<wbr>")
    }

    fn row(&self) -> String {
        match &self.atoms()[..] {
            [atom] => atom.mathml(),
            atoms => format!("<mrow>{}</mrow>", sequence(atoms)),
        }
    }
}

const THIN_SPACE: &str = "<mspace width=\"0.17em\"></mspace>";

fn sequence(atoms: &[&Atom]) -> String {
    let mut out = String::new();
    for (i, atom) in atoms.iter().enumerate() {
        if i > 0 && atom.is_spaced_from(atoms[i - 1]) {
            out += THIN_SPACE;
        }
        out += &atom.mathml();
    }
    out
}

fn letter(glyph: char) -> String {
    let text = escape(&glyph.to_string());
    match glyph {
        'Α'..='Ω' => format!("<mi mathvariant=\"normal\">{text}</mi>"),
        _ if glyph.is_alphabetic() => format!("<mi>{text}</mi>"),
        '\'' => "<mtext>′</mtext>".to_owned(),
        ',' | ';' | ':' | '∑' | '∏' => format!("<mo>{text}</mo>"),
        _ => format!("<mo stretchy=\"false\" lspace=\"0\" rspace=\"0\">{text}</mo>"),
    }
}

impl Atom {
    fn mathml(&self) -> String {
        match self {
            Self::Number(digits) => format!("<mn>{digits}</mn>"),
            Self::Letter(glyph) => letter(*glyph),
            Self::Word(word) => format!("<mi mathvariant=\"normal\">{}</mi>", escape(word)),
            Self::Prose(words) => {
                format!("<mtext>{}</mtext>", escape(words).replace(' ', "\u{a0}"))
            }
            Self::Operator(glyph) => {
                format!("<mo form=\"infix\">{}</mo>", escape(&glyph.to_string()))
            }
            Self::Code(code) => format!("<mtext><code>({})</code></mtext>", escape(code)),
            Self::Sign => "<mo form=\"prefix\">−</mo>".to_owned(),
            Self::Space => THIN_SPACE.to_owned(),
            Self::Scripts { base, below, above } => {
                let (tag, scripts) = match (below.is_empty(), above.is_empty()) {
                    (true, _) => ("msup", above.row()),
                    (_, true) => ("msub", below.row()),
                    _ => ("msubsup", below.row() + &above.row()),
                };
                format!("<{tag}>{}{scripts}</{tag}>", base.row())
            }
            Self::Fraction(top, bottom) => format!("<mfrac>{}{}</mfrac>", top.row(), bottom.row()),
            Self::Binomial(top, bottom) => format!(
                "<mrow><mo>(</mo><mfrac linethickness=\"0\">{}{}</mfrac><mo>)</mo></mrow>",
                top.row(),
                bottom.row()
            ),
            Self::Root(math) => format!("<msqrt>{}</msqrt>", math.row()),
            Self::Fenced(open, math, close) => {
                let fence = |glyph: char| match math.is_tall() {
                    true => format!("<mo>{glyph}</mo>"),
                    false => letter(glyph),
                };
                let [open, close] = [*open, *close].map(fence);
                format!("<mrow>{open}{}{close}</mrow>", math.row())
            }
            Self::Spelled(_, math) => math.row(),
        }
    }
}
