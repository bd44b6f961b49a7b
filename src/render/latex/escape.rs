//! Any string as text that plain pdflatex prints.

use crate::render::math::glyphs;

/// Accented letters and punctuation that LaTeX builds from its default fonts.
fn is_built_in(c: char) -> bool {
    let needs_other_fonts = "ÐðÞþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲųſ×÷";
    (('À'..='ž').contains(&c) && !needs_other_fonts.contains(c)) || "–—‘’“”§¶¡¿".contains(c)
}

/// A longer word may break, since TeX could not hyphenate it to fit a narrow column.
pub(crate) const LONGEST_WORD: usize = 20;

/// It also ends the line of the file, since TeX reads none above 200,000 bytes.
pub(crate) const BREAK: &str = "\\allowbreak\n";

/// Writes each character by `push`, with places to break a long word.
fn with_breaks(words: &str, push: impl Fn(&mut String, char)) -> String {
    let mut out = String::with_capacity(words.len());
    for word in words.split_inclusive(char::is_whitespace) {
        let is_long = word.trim_end().chars().count() > LONGEST_WORD;
        for (i, c) in word.chars().enumerate() {
            if is_long && i > 0 && i % 8 == 0 && !c.is_whitespace() {
                out += BREAK;
            }
            push(&mut out, c);
        }
    }
    out
}

pub(crate) fn escape(words: &str) -> String {
    with_breaks(words, |out, c| match c {
        '%' | '&' | '#' | '$' | '_' | '{' | '}' => out.extend(['\\', c]),
        '\\' => *out += "\\textbackslash{}",
        '^' => *out += "\\textasciicircum{}",
        '~' => *out += "\\textasciitilde{}",
        '<' => *out += "\\textless{}",
        '>' => *out += "\\textgreater{}",
        '\u{a0}' => out.push('~'),
        '\u{2003}' => *out += "\\quad ",
        '|' => *out += "\\textbar{}",
        '"' => *out += "\\texttt{\\char34}",
        // After a line break these would be read as options, and after ! or ? as a ligature.
        '[' | ']' | '*' | '`' => out.extend(['{', c, '}']),
        '-' if out.ends_with('-') => *out += "{}-",
        _ => push_other(out, c),
    })
}

/// For the typewriter font, which has every ASCII character at its own code.
pub(crate) fn escape_code(code: &str) -> String {
    with_breaks(code, |out, c| match "%&#$_{}\\^~`".contains(c) {
        true => *out += &format!("{{\\char{}}}", u32::from(c)),
        false => push_other(out, c),
    })
}

/// A character that the fonts lack is shown by its code point, so that the document still compiles.
fn push_other(out: &mut String, c: char) {
    if c.is_control() || c.is_whitespace() {
        out.push(' ');
    } else if c.is_ascii() || is_built_in(c) {
        out.push(c);
    } else if let Some(command) = glyphs::command(c) {
        let raise = if c == '′' { "{}^" } else { "" };
        *out += &format!("\\ensuremath{{{raise}\\{command}}}");
    } else if let Some(math) = small_symbol(c) {
        *out += &format!("\\ensuremath{{{math}}}");
    } else {
        *out += &format!("{BREAK}\\texttt{{<U+{:04X}>}}", u32::from(c));
    }
}

fn small_symbol(c: char) -> Option<String> {
    let digit = |digits: &str| digits.chars().position(|d| d == c);
    match c {
        '−' => Some("-".to_owned()),
        'ᵀ' => Some("{}^\\top".to_owned()),
        _ => (digit("⁰¹²³⁴⁵⁶⁷⁸⁹").map(|d| format!("{{}}^{d}")))
            .or_else(|| digit("₀₁₂₃₄₅₆₇₈₉").map(|d| format!("{{}}_{d}"))),
    }
}
