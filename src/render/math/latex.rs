//! Mathematics as LaTeX, without the dollar signs.

use super::{Atom, LONG, Math, glyphs};
use crate::render::latex::{escape, escape_code};

const NAMED_OPERATORS: [&str; 9] = ["max", "min", "log", "ln", "exp", "deg", "sup", "inf", "dim"];

impl Math {
    pub(in crate::render) fn latex(&self) -> String {
        self.latex_breaking(self.width() > LONG)
    }

    /// If `long`, a line may break after a comma, between factors and inside parentheses.
    fn latex_breaking(&self, long: bool) -> String {
        let mut out = String::new();
        let atoms = self.atoms();
        for (i, atom) in atoms.iter().enumerate() {
            // TeX spaces the operators that it knows.
            if i > 0
                && atom.is_spaced_from(atoms[i - 1])
                && atoms[i - 1].latex(long).contains("\\mathrm")
            {
                out += "\\,";
            }
            let next = atom.latex(long);
            if ends_in_command(&out) && next.starts_with(|c: char| c.is_ascii_alphanumeric()) {
                out.push(' ');
            }
            out += &next;
        }
        out.trim().to_owned()
    }

    /// In braces, unless it is one character.
    fn argument(&self) -> String {
        let latex = self.latex();
        if latex.len() == 1 {
            latex
        } else {
            format!("{{{latex}}}")
        }
    }
}

fn ends_in_command(latex: &str) -> bool {
    latex.ends_with(|c: char| c.is_ascii_alphabetic())
        && latex
            .trim_end_matches(|c: char| c.is_ascii_alphabetic())
            .ends_with('\\')
}

fn symbol(glyph: char) -> String {
    match (glyph, glyphs::command(glyph)) {
        (_, Some(command)) => format!("\\{command}"),
        ('−', _) => "-".to_owned(),
        _ if glyph.is_ascii_alphanumeric() || "+=<>()[],.;:/!'*".contains(glyph) => glyph.into(),
        _ => format!("\\textit{{{}}}", escape(&glyph.to_string())),
    }
}

fn word(word: &str) -> String {
    if NAMED_OPERATORS.contains(&word) {
        format!("\\{word}")
    } else if word.bytes().all(|b| b.is_ascii_alphanumeric()) {
        format!("\\mathrm{{{word}}}")
    } else {
        format!("\\textup{{{}}}", escape(word))
    }
}

impl Atom {
    fn latex(&self, long: bool) -> String {
        match self {
            Self::Number(digits) => digits.clone(),
            Self::Letter(',') if long => ",\\allowbreak ".to_owned(),
            Self::Letter(':') => "\\colon ".to_owned(),
            Self::Letter(glyph) => symbol(*glyph),
            Self::Word(name) => word(name),
            Self::Prose(words) if words.trim().is_empty() => "\\quad ".to_owned(),
            Self::Prose(words) => format!("\\text{{{}}}", escape(words)),
            Self::Operator(glyph) => format!(" {} ", symbol(*glyph)),
            Self::Code(code) => format!("\\texttt{{\\upshape({})}}", escape_code(code)),
            Self::Sign => "-".to_owned(),
            Self::Space if long => "\\,\\allowbreak ".to_owned(),
            Self::Space => "\\,".to_owned(),
            Self::Scripts { base, below, above } => scripts(base, below, above),
            Self::Fraction(top, bottom) => {
                format!("\\frac{{{}}}{{{}}}", top.latex(), bottom.latex())
            }
            Self::Binomial(top, bottom) => {
                format!("\\binom{{{}}}{{{}}}", top.latex(), bottom.latex())
            }
            Self::Root(math) => format!("\\sqrt{{{}}}", math.latex()),
            Self::Fenced(open, math, close) => {
                // TeX never breaks a line between \left and \right.
                let long = long && math.width() > LONG / 2.0;
                let (left, right) = match (math.is_tall(), long) {
                    (false, _) => ("", ""),
                    (true, false) => ("\\left", "\\right"),
                    (true, true) => ("\\Bigl", "\\Bigr"),
                };
                let (open, close) = match open {
                    '|' => ("\\lvert".to_owned(), "\\rvert".to_owned()),
                    _ => (symbol(*open), symbol(*close)),
                };
                let gap = if open.len() > 1 { " " } else { "" };
                format!(
                    "{left}{open}{gap}{}{right}{close}",
                    math.latex_breaking(long)
                )
            }
            Self::Spelled(_, math) => math.latex(),
        }
    }
}

fn scripts(base: &Math, below: &Math, above: &Math) -> String {
    let mut out = match base.atoms()[..] {
        // A power of x_i sits over the subscript.
        [Atom::Scripts { above: inner, .. }] if inner.is_empty() && below.is_empty() => {
            base.latex()
        }
        [Atom::Scripts { .. }] | [] | [_, _, ..] => format!("{{{}}}", base.latex()),
        [_] => base.latex(),
    };
    for (mark, script) in [('_', below), ('^', above)] {
        if !script.is_empty() {
            out.push(mark);
            out += &script.argument();
        }
    }
    out
}
