//! Tokens to syntax, by precedence climbing.

use super::lexer::{Token, tokens};
use super::{Form, Level, Name, Operator, Syntax};
use crate::language::limits::MAX_NESTING;
use crate::language::{Diagnostic, Span, Text};
use std::ops::Range;

type Parsed = Result<Syntax, Diagnostic>;

/// Reads all of `text` as one expression.
pub(crate) fn parse(text: &Text) -> Parsed {
    let mut parser = Parser {
        text,
        tokens: tokens(text)?,
        next: 0,
        nesting: 0,
    };
    let syntax = parser.expression()?;
    match parser.peek() {
        Token::End => Ok(syntax),
        _ => Err(parser.unexpected_after_operand()),
    }
}

struct Parser<'a> {
    text: &'a Text,
    tokens: Vec<(Token, Range<usize>)>,
    next: usize,
    nesting: usize,
}

impl Parser<'_> {
    fn expression(&mut self) -> Parsed {
        self.nested(|parser| parser.operators(|_| true))
    }

    /// An operand followed by operators, as long as their level is one that `binds`.
    fn operators(&mut self, binds: impl Fn(Level) -> bool) -> Parsed {
        let start = self.next;
        let mut left = self.prefixed()?;
        while let Some(level) = self.operator().map(Operator::level).filter(|&l| binds(l)) {
            let mut rest = Vec::new();
            while let Some(operator) = self.operator().filter(|o| o.level() == level) {
                self.next += 1;
                rest.push((operator, self.tighter_than(level)?));
            }
            left = self.since(start, Form::Chain(Box::new(left), rest));
        }
        Ok(left)
    }

    fn tighter_than(&mut self, level: Level) -> Parsed {
        self.operators(move |other| other > level)
    }

    fn prefixed(&mut self) -> Parsed {
        let start = self.next;
        let form = if self.eat(&Token::Not) {
            Form::Not(Box::new(
                self.nested(|p| p.tighter_than(Level::Conjunction))?,
            ))
        } else if self.eat(&Token::Operator(Operator::Minus)) {
            Form::Negate(Box::new(self.nested(Self::prefixed)?))
        } else if self.eat(&Token::Operator(Operator::Plus)) {
            return self.nested(Self::prefixed);
        } else if self.eat(&Token::Root) {
            let name = Name {
                text: "sqrt".to_owned(),
                span: self.span(start),
            };
            Form::Call(name, vec![self.nested(Self::prefixed)?])
        } else {
            return self.power();
        };
        Ok(self.since(start, form))
    }

    fn power(&mut self) -> Parsed {
        let start = self.next;
        let base = self.operand()?;
        let exponent = if let Token::Superscript(power) = self.peek().clone() {
            self.next += 1;
            self.since(self.next - 1, Form::Number(power))
        } else if self.eat(&Token::Caret) {
            self.nested(Self::prefixed)?
        } else {
            return Ok(base);
        };
        Ok(self.since(start, Form::Power(Box::new(base), Box::new(exponent))))
    }

    fn operand(&mut self) -> Parsed {
        let start = self.next;
        let form = match self.peek().clone() {
            Token::Name => return self.name_or_call(),
            Token::Number(value) => Form::Number(value),
            Token::Quoted(range) => Form::Quoted(self.text.slice(range)),
            Token::Open(closing) => {
                self.next += 1;
                let inner = self.expression()?;
                self.close(start, closing)?;
                return Ok(self.since(start, inner.form));
            }
            _ => return Err(self.missing_operand()),
        };
        self.next += 1;
        Ok(self.since(start, form))
    }

    fn name_or_call(&mut self) -> Parsed {
        let start = self.next;
        let name = self.name();
        let Token::Open(closing) = *self.peek() else {
            return Ok(self.since(start, Form::Name(name)));
        };
        self.next += 1;
        let form = if self.at_binder() {
            self.binder(name)?
        } else {
            Form::Call(name, self.arguments(closing)?)
        };
        self.close(start + 1, closing)?;
        Ok(self.since(start, form))
    }

    fn arguments(&mut self, closing: char) -> Result<Vec<Syntax>, Diagnostic> {
        let mut arguments = Vec::new();
        while *self.peek() != Token::Close(closing) {
            arguments.push(self.expression()?);
            if !self.eat(&Token::Comma) {
                break;
            }
        }
        Ok(arguments)
    }

    /// Whether the arguments read `name in set:`. Without the colon, `name in set` is a truth value.
    fn at_binder(&self) -> bool {
        let [
            (Token::Name, _),
            (Token::Operator(Operator::In), _),
            rest @ ..,
        ] = &self.tokens[self.next..]
        else {
            return false;
        };
        let mut depth = 0;
        for (token, _) in rest {
            match token {
                Token::Colon if depth == 0 => return true,
                Token::Close(_) | Token::Comma if depth == 0 => return false,
                Token::Open(_) => depth += 1,
                Token::Close(_) => depth -= 1,
                _ => {}
            }
        }
        false
    }

    fn binder(&mut self, function: Name) -> Result<Form, Diagnostic> {
        let member = self.name();
        self.next += 1;
        let set = Box::new(self.expression()?);
        if !self.eat(&Token::Colon) {
            return Err(self.unexpected_after_operand());
        }
        let body = Box::new(self.expression()?);
        Ok(Form::Binder {
            function,
            member,
            set,
            body,
        })
    }

    fn close(&mut self, opening: usize, closing: char) -> Result<(), Diagnostic> {
        match self.peek().clone() {
            Token::Close(_) if self.eat(&Token::Close(closing)) => Ok(()),
            Token::End | Token::Close(_) => {
                let error = self.span(opening).error("this bracket is never closed");
                Err(error.with_hint(format!("add `{closing}`")))
            }
            _ => Err(self.unexpected_after_operand()),
        }
    }

    fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        if self.nesting > MAX_NESTING {
            let message = format!("this expression is nested more than {MAX_NESTING} deep");
            return Err(self.span(self.next).error(message));
        }
        self.nesting += 1;
        let syntax = parse(self);
        self.nesting -= 1;
        syntax
    }

    fn missing_operand(&self) -> Diagnostic {
        let span = self.span(self.next);
        let found = || {
            span.error(format!(
                "expected a value, found `{}`",
                self.written(self.next)
            ))
        };
        match self.peek() {
            Token::End if self.next == 0 => span.error("this expression is empty"),
            Token::End => {
                let last = self.next - 1;
                self.span(last)
                    .error(format!("expected a value after `{}`", self.written(last)))
            }
            Token::Operator(Operator::Union | Operator::Or) => {
                found().with_hint("for |x| write `abs(x)` or `count(x)`; a shape goes in quotes")
            }
            _ => found(),
        }
    }

    fn unexpected_after_operand(&self) -> Diagnostic {
        let (before, found) = (self.written(self.next - 1), self.written(self.next));
        let span = self.span(self.next);
        let unexpected = || span.error(format!("unexpected `{found}`"));
        match self.peek() {
            Token::Name | Token::Number(_) | Token::Open(_) | Token::Root => {
                let both = self.span(self.next - 1).to(&span);
                let hint = match (&self.tokens[self.next - 1].0, found) {
                    (_, "for") => "write `sum(v in S: ...)`".to_owned(),
                    (Token::Name, "(" | "{") | (Token::Close(_), _) | (_, "(" | "{" | "√") => {
                        format!("a product needs its sign: `{before} * {found}`")
                    }
                    (Token::Name, _) => format!(
                        "write `{before} * {found}` for a product, or `{before}({found})` for a function"
                    ),
                    _ => format!("write `{before}*{found}`"),
                };
                both.error(format!("no operator between `{before}` and `{found}`"))
                    .with_hint(hint)
            }
            Token::Close(_) => span.error("this bracket closes nothing"),
            Token::Comma => unexpected()
                .with_hint("a decimal has a point, as in `0.5`; join conditions with `and`"),
            Token::Colon => unexpected()
                .with_hint("a colon belongs in `sum(v in S: ...)`; a shape goes in quotes"),
            _ => unexpected(),
        }
    }

    fn name(&mut self) -> Name {
        self.next += 1;
        Name {
            text: self.written(self.next - 1).to_owned(),
            span: self.span(self.next - 1),
        }
    }

    fn peek(&self) -> &Token {
        &self.tokens[self.next].0
    }

    fn operator(&self) -> Option<Operator> {
        match self.peek() {
            Token::Operator(operator) => Some(*operator),
            _ => None,
        }
    }

    fn eat(&mut self, token: &Token) -> bool {
        let found = self.peek() == token;
        self.next += usize::from(found);
        found
    }

    fn written(&self, token: usize) -> &str {
        &self.text.as_str()[self.tokens[token].1.clone()]
    }

    fn span(&self, token: usize) -> Span {
        self.text.locate(self.tokens[token].1.clone())
    }

    /// `form`, as spelt by the tokens from `start` to the last one taken.
    fn since(&self, start: usize, form: Form) -> Syntax {
        let range = self.tokens[start].1.start..self.tokens[self.next - 1].1.end;
        Syntax {
            form,
            span: self.text.locate(range),
        }
    }
}
