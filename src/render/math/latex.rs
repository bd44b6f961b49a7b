//! Mathematics as LaTeX, without the dollar signs.

use super::{Atom, LONG, Math, WIDE, glyphs};
use crate::render::latex::fragment::fitted;
use crate::render::latex::{escape, escape_code};

const NAMED_OPERATORS: [&str; 10] = [
    "max", "min", "lim", "log", "ln", "exp", "deg", "sup", "inf", "dim",
];

/// A place to break a line that is worse than one after an operator.
const LAST_RESORT: &str = "\\penalty2000\n";

/// A formula in a sentence that is narrower than this many ems stays on one line.
const SHORT: f64 = 5.0;

/// Where a formula stands.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::render) enum Flow {
    Text,
    /// A cell has room for fractions at full size.
    Cell,
    Display,
    /// In a display with pictures, which its open parentheses enclose.
    Pictures,
}

impl Math {
    /// In one piece.
    pub(in crate::render) fn latex(&self) -> String {
        self.latex_row(None)
    }

    /// With its dollar signs. A long formula can break, and a wide piece of it shrinks to the line.
    pub(in crate::render) fn latex_in_line(&self, flow: Flow) -> String {
        let atoms = self.atoms();
        let (Some(first), Some(last)) = (atoms.first(), atoms.last()) else {
            return String::new();
        };
        let is_large =
            |atom: &&Atom| matches!(atom, Atom::Letter('(' | ')') | Atom::Scripts { .. });
        let is_cell = flow == Flow::Cell;
        let breaks = self.width() > if is_cell { WIDE } else { LONG }
            || flow == Flow::Pictures && atoms.iter().any(is_large);
        let flow = match flow {
            Flow::Cell if !self.is_tall() => Flow::Text,
            _ => flow,
        };
        // An operator is spaced only if something stands on both sides of it.
        let [before, after] = [first, last].map(|end| if end.is_operator() { "{}" } else { "" });
        let row = self.latex_row(breaks.then_some(flow));
        let has_operator = atoms.iter().any(|atom| atom.is_operator());
        match flow == Flow::Text && has_operator && !is_cell && self.width() < SHORT {
            true => format!("${{{before}{row}{after}}}$"),
            false => format!("${}{before}{row}{after}$", flow.style()),
        }
    }

    /// With a `flow`, a line may break after a comma, between factors and inside parentheses.
    fn latex_row(&self, flow: Option<Flow>) -> String {
        let (mut out, mut before) = (String::new(), None);
        for atom in self.atoms() {
            // TeX spaces the operators that it knows.
            if before.replace(atom).is_some_and(|before| {
                atom.is_spaced_from(before) && before.latex().contains("\\mathrm")
            }) {
                out += "\\,";
            }
            let next = flow.map_or_else(|| atom.latex(), |flow| atom.breaking(flow));
            if ends_in_command(&out) && next.starts_with(|c: char| c.is_ascii_alphanumeric()) {
                out.push(' ');
            }
            out += &next;
        }
        out.trim().to_owned()
    }

    /// In braces, unless it is one character.
    fn argument(&self) -> String {
        match self.latex() {
            one if one.len() == 1 => one,
            more => format!("{{{more}}}"),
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

impl Flow {
    fn style(self) -> &'static str {
        match self {
            Self::Text => "",
            _ => "\\displaystyle ",
        }
    }
}

fn fenced([left, right]: [&str; 2], open: char, inside: String, close: char) -> String {
    let (open, close) = match open {
        '|' => ("\\lvert".to_owned(), "\\rvert".to_owned()),
        _ => (symbol(open), symbol(close)),
    };
    let gap = if open.len() > 1 { " " } else { "" };
    format!("{left}{open}{gap}{inside}{right}{close}")
}

impl Atom {
    fn breaking(&self, flow: Flow) -> String {
        match self {
            Self::Letter('(') if flow == Flow::Pictures => "\\Biggl(".to_owned(),
            Self::Letter(')') if flow == Flow::Pictures => "\\Biggr)".to_owned(),
            // The script of a picture, or of a large parenthesis.
            Self::Scripts { base, .. } if flow == Flow::Pictures && base.is_empty() => {
                format!("\\vphantom{{\\bigg)}}{}", &self.latex()["{}".len()..])
            }
            Self::Letter(',' | ':') => self.latex() + "\\allowbreak ",
            Self::Space => format!("\\,{LAST_RESORT}"),
            Self::Prose(words) => {
                let word = |word| match word {
                    " " => "\\ \\allowbreak ".to_owned(),
                    _ => format!("\\text{{{}}}\\allowbreak ", escape(word)),
                };
                words.split_inclusive(' ').map(word).collect()
            }
            // TeX never breaks a line between \left and \right.
            Self::Fenced(open, math, close) if math.width() > WIDE => {
                let sizes = match (math.is_tall(), flow) {
                    (false, _) => ["", ""],
                    (true, Flow::Text) => ["\\bigl", "\\bigr"],
                    (true, _) => ["\\Bigl", "\\Bigr"],
                };
                let inside = math.latex_row(Some(match flow {
                    Flow::Pictures => Flow::Display,
                    _ => flow,
                }));
                let inside = inside.trim_end_matches(LAST_RESORT.trim_end()).to_owned();
                fenced(sizes, *open, inside, *close)
            }
            _ if self.width() > WIDE => {
                let content = format!("${}{}$", flow.style(), self.latex());
                format!("{LAST_RESORT}{}{LAST_RESORT}", fitted(content))
            }
            _ => self.latex(),
        }
    }

    fn latex(&self) -> String {
        match self {
            Self::Number(digits) => digits.clone(),
            Self::Letter(':') => "\\colon ".to_owned(),
            Self::Letter(glyph) => symbol(*glyph),
            Self::Word(name) => word(name),
            Self::Prose(words) => format!("\\text{{{}}}", escape(words)),
            Self::Operator(glyph) => format!(" {} ", symbol(*glyph)),
            Self::Code(code) => format!("\\texttt{{\\upshape({})}}", escape_code(code)),
            Self::Sign => "-".to_owned(),
            Self::Space => "\\,".to_owned(),
            Self::Scripts { base, below, above } => scripts(base, below, above),
            Self::Fraction(a, b) => format!("\\frac{{{}}}{{{}}}", a.latex(), b.latex()),
            Self::Binomial(a, b) => format!("\\binom{{{}}}{{{}}}", a.latex(), b.latex()),
            Self::Root(math) => format!("\\sqrt{{{}}}", math.latex()),
            Self::Fenced(open, math, close) => {
                let sizes = ["\\left", "\\right"].map(|own| if math.is_tall() { own } else { "" });
                fenced(sizes, *open, math.latex(), *close)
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
