//! Splits the notation into words and marks.

use super::NotationError;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Word(&'a str),
    /// A number in superscript digits, such as `²`.
    Superscript(&'a str),
    /// One of `| - : ^ , ( ) { } ∅`.
    Mark(char),
    End,
}

pub const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// The tokens with their spans. The last is [`Token::End`].
pub fn tokens(text: &str) -> Result<Vec<(Token<'_>, Range<usize>)>, NotationError> {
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
        _ if starts_word(first) => {
            let word = run(|c| starts_word(c) || matches!(c, '\'' | '′' | '’'));
            (Token::Word(word), word.len())
        }
        _ => return None,
    })
}

fn starts_word(c: char) -> bool {
    (c.is_alphanumeric() || c == '_') && !SUPERSCRIPTS.contains(&c)
}

fn stray(c: char, at: usize) -> NotationError {
    let message = format!("`{}` has no meaning in a shape", c.escape_debug());
    NotationError::new(&(at..at + c.len_utf8()), message).hint(match c {
        '>' | '<' | '→' | '←' => {
            "write an edge as `u-v`; an ordered kind reads its ends from left to right"
        }
        '.' | '/' => "labels and powers are whole numbers, and names are letters, digits and `_`",
        ';' => "separate items by spaces or commas, and the three parts by `|`",
        '\\' => "write names without LaTeX commands, such as `alpha` or `α`",
        _ => "a shape looks like `u1 u2 | u1-w w-v u2-v | v`",
    })
}
