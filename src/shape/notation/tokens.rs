//! Splits the notation into words and marks.

use super::NotationError;
use std::borrow::Cow;
use std::ops::Range;
use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token<'a> {
    Word(&'a str),
    /// A number in superscript digits, such as `²`.
    Superscript(&'a str),
    /// One of `| - : ^ , ( ) { } ∅`.
    Mark(char),
    End,
}

pub(crate) const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// The tokens with their spans. The last is [`Token::End`].
pub(crate) fn tokens(text: &str) -> Result<Vec<(Token<'_>, Range<usize>)>, NotationError> {
    let mut tokens = Vec::new();
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let start = text.len() - rest.len();
        let Some(first) = rest.chars().next() else {
            tokens.push((Token::End, start..start));
            return Ok(tokens);
        };
        let (token, length) = next(rest, first).ok_or_else(|| stray(first, start))?;
        tokens.push((token, start..start + length));
        rest = &rest[length..];
    }
}

fn next(rest: &str, first: char) -> Option<(Token<'_>, usize)> {
    let run = |belongs: fn(char) -> bool| &rest[..rest.find(|c| !belongs(c)).unwrap_or(rest.len())];
    let mark = |mark| (Token::Mark(mark), first.len_utf8());
    Some(match first {
        _ if rest.starts_with("**") => (Token::Mark('^'), 2),
        _ if rest.starts_with("--") => (Token::Mark('-'), 2),
        '−' | '–' | '—' | '‐' | '‑' => mark('-'),
        '∣' | '│' | '｜' => mark('|'),
        '|' | '-' | ':' | '^' | ',' | '(' | ')' | '{' | '}' | '∅' => mark(first),
        _ if SUPERSCRIPTS.contains(&first) => {
            let digits = run(|c| SUPERSCRIPTS.contains(&c));
            (Token::Superscript(digits), digits.len())
        }
        '⌀' => mark('∅'),
        _ if starts_word(first) => match run(|c| starts_word(c) || PRIMES.contains(&c)) {
            "Ø" | "ø" => mark('∅'),
            word => (Token::Word(word), word.len()),
        },
        _ => return None,
    })
}

const PRIMES: [char; 8] = ['\'', '′', '’', '‘', 'ʼ', 'ʹ', '″', '‴'];

/// A raised letter, as in `uᵀ`, is a power to the eye, so it is no part of a name.
fn starts_word(c: char) -> bool {
    let is_raised = matches!(c, 'ʰ'..='ˮ' | 'ᴬ'..='ᵡ' | 'ᶛ'..='ᶿ' | 'ⁱ' | 'ⁿ');
    (c.is_alphanumeric() || c == '_') && !SUPERSCRIPTS.contains(&c) && !is_raised
}

/// One spelling for all the ways to write a vertex's name: `u₁′`, `u_1’` and `u1'` are the same.
pub(crate) fn plain_name(name: &str) -> Cow<'_, str> {
    const CYRILLIC: &str = "аеорсухіАВЕКМНОРСТХ";
    const LATIN: &str = "aeopcyxiABEKMHOPCTX";
    if name.is_ascii() && !name.contains('_') {
        return name.into();
    }
    let mut plain = String::new();
    for written in name.chars() {
        if matches!(written, 'ₐ'..='ₜ' | 'ᵢ'..='ᵪ' | 'ⱼ') && !plain.contains('_') {
            plain.push('_');
        }
        for c in written.nfkc() {
            let stem = plain.strip_suffix('_');
            if c.is_ascii_digit() && stem.is_some_and(|stem| stem.ends_with(char::is_alphabetic)) {
                plain.pop();
            }
            let twin = CYRILLIC
                .chars()
                .zip(LATIN.chars())
                .find(|twins| twins.0 == c);
            plain.push(if PRIMES.contains(&c) {
                '\''
            } else {
                twin.map_or(c, |twins| twins.1)
            });
        }
    }
    plain.into()
}

fn stray(c: char, at: usize) -> NotationError {
    let message = format!("`{}` has no meaning in a shape", c.escape_debug());
    NotationError::new(&(at..at + c.len_utf8()), message).hint(match c {
        '>' | '<' | '→' | '←' => {
            "write an edge as `u-v`; an ordered kind reads its ends from left to right"
        }
        '.' => "labels and powers are whole numbers, and names are letters, digits and `_`",
        '%' => "a comment starts with `#`",
        '/' => "labels and powers are whole numbers, and a comment starts with `#`",
        ';' => "separate items by spaces or commas, and the three parts by `|`",
        '\\' => "write names without LaTeX commands, such as `alpha` or `α`",
        _ => "a shape looks like `u1 u2 | u1-w w-v u2-v | v`",
    })
}
