//! Text to tokens, in the spellings that people type or paste.

use super::Operator;
use crate::language::limits::{MAX_DIGITS, MAX_NAME};
use crate::language::{Diagnostic, Span, Text};
use crate::number::Rational;
use num_bigint::BigInt;
use num_traits::Pow;
use std::ops::Range;
use winnow::ascii::{digit0, digit1};
use winnow::combinator::{alt, opt, preceded};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{one_of, take_while};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Number(Rational),
    Name,
    /// The range is that of the text between the quotes.
    Quoted(Range<usize>),
    Operator(Operator),
    /// A power written as in `n²`.
    Superscript(Rational),
    Caret,
    Root,
    Not,
    /// An opening bracket, with the one that closes it.
    Open(char),
    Close(char),
    Comma,
    Colon,
    End,
}

/// Longer spellings come before those that they begin with.
const SIGNS: &[(&[&str], Token)] = &[
    (&["**", "^"], Token::Caret),
    (&["<<", "≪"], Token::Operator(Operator::MuchLess)),
    (&[">>", "≫"], Token::Operator(Operator::MuchGreater)),
    (&["<=", "≤", "⩽", "≦"], Token::Operator(Operator::LessEqual)),
    (
        &[">=", "≥", "⩾", "≧"],
        Token::Operator(Operator::GreaterEqual),
    ),
    (&["⇒", "⟹"], Token::Operator(Operator::Implies)),
    (&["==", "="], Token::Operator(Operator::Equal)),
    (&["!=", "≠"], Token::Operator(Operator::Unequal)),
    (&["<"], Token::Operator(Operator::Less)),
    (&[">"], Token::Operator(Operator::Greater)),
    (&["&&", "∧"], Token::Operator(Operator::And)),
    (&["||", "∨"], Token::Operator(Operator::Or)),
    (&["|", "∪"], Token::Operator(Operator::Union)),
    (&["&", "∩"], Token::Operator(Operator::Intersection)),
    (&["∈"], Token::Operator(Operator::In)),
    (&["+"], Token::Operator(Operator::Plus)),
    (
        &["-", "−", "–", "‐", "‑", "∖"],
        Token::Operator(Operator::Minus),
    ),
    (&["*", "·", "⋅", "×", "∗"], Token::Operator(Operator::Times)),
    (&["/", "÷", "∕", "⁄"], Token::Operator(Operator::Divide)),
    (&["√"], Token::Root),
    (&["¬"], Token::Not),
    (&["("], Token::Open(')')),
    (&["{"], Token::Open('}')),
    (&[")"], Token::Close(')')),
    (&["}"], Token::Close('}')),
    (&[","], Token::Comma),
    (&[":"], Token::Colon),
];

const WORDS: &[(&str, Token)] = &[
    ("implies", Token::Operator(Operator::Implies)),
    ("or", Token::Operator(Operator::Or)),
    ("and", Token::Operator(Operator::And)),
    ("in", Token::Operator(Operator::In)),
    ("not", Token::Not),
];

/// Signs that have no meaning here, or more than one, with what to write for them.
const MISTAKES: &[(&str, &str)] = &[
    ("=>", "write `>=` to compare, or `implies`"),
    ("=<", "write `<=`"),
    ("<>", "write `!=`"),
    ("->", "write `implies`"),
    ("\\frac", "LaTeX is not read here: write `(a)/(b)`"),
    (
        "\\",
        "LaTeX is not read here: write `lambda`, `sqrt(n)`, `<=`, `<<`, and `A - B` for sets",
    ),
    ("$", "LaTeX is not read here: leave out the `$`"),
    (
        "[",
        "group with round brackets; a truth value in arithmetic is already 1 or 0",
    ),
    (
        "%",
        "test parity with `even(x)` or `odd(x)`; a comment starts with `#`, outside the quotes",
    ),
    (
        "//",
        "divide with `/`; a comment starts with `#`, outside the quotes",
    ),
    ("~", "write `=` for equal powers"),
    ("≈", "write `=` for equal powers"),
    ("≲", "write `<=`; a proof covers every constant factor"),
    ("≳", "write `>=`; a proof covers every constant factor"),
    ("#", "a comment goes outside the quotes"),
];

const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// The tokens of `text`, each with its bytes. The last is [`Token::End`].
pub(super) fn tokens(text: &Text) -> Result<Vec<(Token, Range<usize>)>, Diagnostic> {
    let length = text.as_str().len();
    let mut rest = text.as_str().trim_start();
    let mut tokens = Vec::new();
    while !rest.is_empty() {
        let start = length - rest.len();
        let token = token(text, start, &mut rest)?;
        tokens.push((token, start..length - rest.len()));
        rest = rest.trim_start();
    }
    let end = tokens.last().map_or(0, |(_, range)| range.end);
    tokens.push((Token::End, end..end));
    Ok(tokens)
}

/// Whether an expression would read `text` as one name.
pub(crate) fn is_name(text: &str) -> bool {
    word.parse(text)
        .is_ok_and(|word| keyword(word).is_none() && word.chars().count() <= MAX_NAME)
}

fn token(text: &Text, start: usize, rest: &mut &str) -> Result<Token, Diagnostic> {
    let place = |length: usize| text.locate(start..start + length);
    if let Some((sign, hint)) = MISTAKES.iter().find(|(sign, _)| rest.starts_with(sign)) {
        let span = place(sign.len());
        return Err(span
            .error(format!("cannot read `{}`", span.text()))
            .with_hint(*hint));
    }
    if let Ok(Some(word)) = opt(word).parse_next(rest) {
        if word.chars().count() > MAX_NAME {
            return Err(
                place(word.len()).error(format!("a name can have at most {MAX_NAME} characters"))
            );
        }
        return Ok(keyword(word).unwrap_or(Token::Name));
    }
    if let Ok(Some((parts, written))) = opt(decimal.with_taken()).parse_next(rest) {
        return exact(parts, &place(written.len())).map(Token::Number);
    }
    if let Ok(Some((digits, written))) = opt(superscript.with_taken()).parse_next(rest) {
        let power = exact((&digits, "", "0"), &place(written.len()))?;
        return Ok(Token::Superscript(power));
    }
    for (spellings, token) in SIGNS {
        if let Some(after) = spellings.iter().find_map(|sign| rest.strip_prefix(sign)) {
            *rest = after;
            return Ok(token.clone());
        }
    }
    quoted(start, rest).ok_or_else(|| stray(rest, &place(1)))
}

fn keyword(word: &str) -> Option<Token> {
    let found = WORDS
        .iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(word));
    found.map(|(_, token)| token.clone())
}

fn word<'a>(input: &mut &'a str) -> Result<&'a str, EmptyError> {
    let first = |c: char| c.is_alphabetic() || c == '_' || c == '∆';
    let later = move |c: char| first(c) || c.is_ascii_digit() || ('₀'..='₉').contains(&c);
    // Modifier letters such as `ⁿ` and `ᵀ` are powers to the eye, so they must not join a name.
    let raised = |c: char| matches!(c, 'ʰ'..='ˮ' | 'ᴬ'..='ᵡ' | 'ᶛ'..='ᶿ' | 'ⁱ' | 'ⁿ');
    let tail = take_while(0.., move |c| later(c) && !raised(c));
    (one_of(move |c| first(c) && !raised(c)), tail)
        .take()
        .parse_next(input)
}

/// The digits before the point, those after it, and the power of ten.
fn decimal<'a>(input: &mut &'a str) -> Result<(&'a str, &'a str, &'a str), EmptyError> {
    let (whole, fraction) = alt((
        (
            digit1,
            opt(preceded('.', digit0)).map(Option::unwrap_or_default),
        ),
        preceded('.', digit1).map(|fraction| ("", fraction)),
    ))
    .parse_next(input)?;
    let signed = (opt(one_of(['+', '-'])), digit1).take();
    let power = opt(preceded(one_of(['e', 'E']), signed)).parse_next(input)?;
    Ok((whole, fraction, power.unwrap_or("0")))
}

/// Raised digits with their sign, as plain ones.
fn superscript(input: &mut &str) -> Result<String, EmptyError> {
    let (minus, raised) = (opt('⁻'), take_while(1.., SUPERSCRIPTS)).parse_next(input)?;
    let plain = |c| {
        SUPERSCRIPTS
            .iter()
            .zip('0'..='9')
            .find(|(s, _)| **s == c)
            .map(|(_, d)| d)
    };
    Ok(minus
        .map(|_| '-')
        .into_iter()
        .chain(raised.chars().filter_map(plain))
        .collect())
}

fn exact(
    (whole, fraction, power): (&str, &str, &str),
    span: &Span,
) -> Result<Rational, Diagnostic> {
    let too_long = || span.error(format!("this number has more than {MAX_DIGITS} digits"));
    let power: i16 = power.parse().map_err(|_| too_long())?;
    if whole.len() + fraction.len() + usize::from(power.unsigned_abs()) > MAX_DIGITS {
        return Err(too_long());
    }
    let digits: BigInt = format!("{whole}{fraction}")
        .parse()
        .map_err(|_| too_long())?;
    let ten = |power: usize| BigInt::from(10).pow(power);
    let up = usize::from(power.max(0).unsigned_abs());
    let down = usize::from(power.min(0).unsigned_abs()) + fraction.len();
    Ok(Rational::from(digits * ten(up)) / Rational::from(ten(down)))
}

fn quoted(start: usize, rest: &mut &str) -> Option<Token> {
    const QUOTES: [char; 6] = ['\'', '"', '‘', '’', '“', '”'];
    let inside = rest.strip_prefix(QUOTES)?;
    let (shape, after) = inside.split_once(QUOTES)?;
    let start = start + rest.len() - inside.len();
    *rest = after;
    Some(Token::Quoted(start..start + shape.len()))
}

fn stray(rest: &str, span: &Span) -> Diagnostic {
    match rest.chars().next() {
        Some('\'' | '"' | '‘' | '’' | '“' | '”') => span
            .error("this quote is never closed")
            .with_hint("quotes hold a shape, and a name cannot have a prime"),
        Some('!') => span
            .error("cannot read `!`")
            .with_hint("write `factorial(x)`, `double_factorial(x)` or `not x`"),
        Some(c) if c.is_control() => span
            .error(format!("cannot read `{}`", c.escape_debug()))
            .with_hint("LaTeX is not read here, and TOML takes a backslash for an escape"),
        Some(c) if !c.is_ascii() => {
            span.error(format!("cannot read `{c}` (U+{:04X})", u32::from(c)))
        }
        _ => span.error(format!("cannot read `{}`", span.text())),
    }
}
