//! Expressions as they are written, before names have a meaning.

mod lexer;
mod parser;

pub(crate) use lexer::is_name;
pub(crate) use parser::parse;

use super::{Span, Text};
use crate::number::Rational;

#[derive(Clone, Debug)]
pub(crate) struct Syntax {
    pub form: Form,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Form {
    Number(Rational),
    Name(Name),
    /// A shape in quotes.
    Quoted(Text),
    Call(Name, Vec<Syntax>),
    /// `function(member in set: body)`.
    Binder {
        function: Name,
        member: Name,
        set: Box<Syntax>,
        body: Box<Syntax>,
    },
    Negate(Box<Syntax>),
    Not(Box<Syntax>),
    Power(Box<Syntax>, Box<Syntax>),
    /// Operands joined by operators of one precedence. It is flat, so a long sum is not a deep tree.
    Chain(Box<Syntax>, Vec<(Operator, Syntax)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Implies,
    Or,
    And,
    Equal,
    Unequal,
    Less,
    LessEqual,
    MuchLess,
    Greater,
    GreaterEqual,
    MuchGreater,
    In,
    Union,
    Intersection,
    Plus,
    Minus,
    Times,
    Divide,
}

/// How tightly operators bind, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    Implication,
    Disjunction,
    Conjunction,
    Comparison,
    Union,
    Intersection,
    Sum,
    Product,
}

impl Operator {
    pub(crate) fn level(self) -> Level {
        match self {
            Self::Implies => Level::Implication,
            Self::Or => Level::Disjunction,
            Self::And => Level::Conjunction,
            Self::Union => Level::Union,
            Self::Intersection => Level::Intersection,
            Self::Plus | Self::Minus => Level::Sum,
            Self::Times | Self::Divide => Level::Product,
            _ => Level::Comparison,
        }
    }
}

impl Syntax {
    /// Calls `visit` on each name that is used as a value or a function and not bound within.
    pub(crate) fn free_names<'a>(&'a self, visit: &mut dyn FnMut(&'a Name, bool)) {
        match &self.form {
            Form::Number(_) | Form::Quoted(_) => {}
            Form::Name(name) => visit(name, false),
            Form::Call(name, arguments) => {
                visit(name, true);
                arguments.iter().for_each(|a| a.free_names(visit));
            }
            Form::Binder {
                member, set, body, ..
            } => {
                set.free_names(visit);
                body.free_names(&mut |name, called| {
                    if name.text != member.text {
                        visit(name, called);
                    }
                });
            }
            Form::Negate(operand) | Form::Not(operand) => operand.free_names(visit),
            Form::Power(base, exponent) => {
                base.free_names(visit);
                exponent.free_names(visit);
            }
            Form::Chain(first, rest) => {
                first.free_names(visit);
                rest.iter()
                    .for_each(|(_, operand)| operand.free_names(visit));
            }
        }
    }
}
