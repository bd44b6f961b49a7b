//! Mathematics as plain text.

use super::{Atom, Math};
use itertools::Itertools;
use std::fmt::{self, Display, Formatter};

impl Display for Math {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        for (i, atom) in self.0.iter().enumerate() {
            if i > 0 && needs_space(&self.0[i - 1], atom) {
                f.write_str(" ")?;
            }
            write!(f, "{atom}")?;
        }
        Ok(())
    }
}

fn needs_space(before: &Atom, after: &Atom) -> bool {
    let is_word = |atom: &Atom| matches!(atom, Atom::Word(_) | Atom::Spelled(..));
    let starts_name = match after {
        Atom::Letter(letter) => letter.is_alphabetic(),
        Atom::Scripts { base, .. } => {
            !matches!(base.0[..], [Atom::Letter('‖' | '|') | Atom::Fenced(..)])
        }
        Atom::Number(_) | Atom::Fraction(..) | Atom::Root(_) | Atom::Binomial(..) => true,
        _ => is_word(after),
    };
    match before {
        Atom::Space | Atom::Sign | Atom::Prose(_) => false,
        Atom::Operator(_) | Atom::Letter(',' | ':' | ';') => true,
        _ if matches!(after, Atom::Operator(_)) => true,
        Atom::Letter(letter) if !letter.is_alphabetic() => *letter == ')' && starts_name,
        Atom::Letter(_) | Atom::Number(_) => is_word(after),
        _ => starts_name,
    }
}

/// In parentheses, unless it is one name or number.
fn operand(math: &Math) -> String {
    let text = math.to_string();
    let is_simple = |c: char| c.is_alphanumeric() || "'⊤*".contains(c);
    match text.chars().all(is_simple) {
        true => text,
        false => format!("({text})"),
    }
}

impl Display for Atom {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Number(s) | Self::Word(s) | Self::Prose(s) | Self::Spelled(s, _) => {
                f.write_str(s)
            }
            Self::Letter(glyph) | Self::Operator(glyph) => match glyph {
                '−' => f.write_str("-"),
                '≤' => f.write_str("<="),
                '≥' => f.write_str(">="),
                '≪' => f.write_str("<<"),
                '≫' => f.write_str(">>"),
                '≠' => f.write_str("!="),
                '⊤' => f.write_str("T"),
                _ => write!(f, "{glyph}"),
            },
            Self::Code(code) => write!(f, "'{code}'"),
            Self::Sign => f.write_str("-"),
            Self::Space => f.write_str(" "),
            Self::Scripts { base, below, above } => {
                let scripts = [('_', below), ('^', above)];
                let scripts = scripts.iter().filter(|(_, math)| !math.is_empty());
                let mut scripts = scripts.map(|(mark, math)| format!("{mark}{}", operand(math)));
                write!(f, "{base}{}", scripts.join(""))
            }
            Self::Fraction(top, bottom) => write!(f, "{}/{}", operand(top), operand(bottom)),
            Self::Binomial(top, bottom) => write!(f, "binomial({top}, {bottom})"),
            Self::Root(math) => write!(f, "sqrt({math})"),
            Self::Fenced(open, math, close) => write!(f, "{open}{math}{close}"),
        }
    }
}
