//! Formulas as they are to be shown. `Display` writes the expression language.

use super::Rational;
use std::fmt;

/// A comparison, connective or operation on sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    MuchLess,
    MuchGreater,
    In,
    Union,
    Intersection,
    Difference,
}

impl Operator {
    /// How the expression language writes it.
    pub(crate) fn text(self) -> &'static str {
        match self {
            Self::Or => "or",
            Self::And => "and",
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Greater => ">",
            Self::AtLeast => ">=",
            Self::MuchLess => "<<",
            Self::MuchGreater => ">>",
            Self::In => "in",
            Self::Union => "|",
            Self::Intersection => "&",
            Self::Difference => "-",
        }
    }

    fn binding(self) -> u8 {
        match self {
            Self::Or => 1,
            Self::And => 2,
            Self::Union | Self::Intersection | Self::Difference => 5,
            _ => 4,
        }
    }
}

/// A formula with no meaning attached, for each output format to set in its own way.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Formula {
    Number(Rational),
    Name(String),
    /// The exponent of the parameter `of`: its logarithm to the first parameter, `base`.
    Log {
        base: String,
        of: String,
    },
    /// A shape in its notation.
    Quoted(String),
    /// Negative terms show as subtractions.
    Sum(Vec<Formula>),
    Negative(Box<Formula>),
    Product(Vec<Formula>),
    Quotient(Box<Formula>, Box<Formula>),
    Power(Box<Formula>, Box<Formula>),
    /// A function by its name in the language, such as `sqrt`.
    Call(String, Vec<Formula>),
    /// `sum`, `prod`, `all` or `any` over a set.
    Over {
        function: String,
        variable: String,
        set: Box<Formula>,
        body: Box<Formula>,
    },
    Infix(Box<Formula>, Operator, Box<Formula>),
    Not(Box<Formula>),
}

impl Formula {
    /// The bindings that the operands of arithmetic need, to stand without parentheses.
    pub(crate) const TERM: u8 = 7;
    pub(crate) const FACTOR: u8 = 8;
    pub(crate) const ATOM: u8 = 9;

    pub(crate) fn name(name: impl Into<String>) -> Self {
        Self::Name(name.into())
    }

    /// A number, with its sign outside.
    pub(crate) fn number(number: impl Into<Rational>) -> Self {
        let number = number.into();
        Self::Number(number.abs()).negated_if(number.is_negative())
    }

    pub(crate) fn call(function: &str, arguments: impl IntoIterator<Item = Self>) -> Self {
        Self::Call(function.to_owned(), arguments.into_iter().collect())
    }

    pub(crate) fn infix(self, operator: Operator, right: Self) -> Self {
        Self::Infix(Box::new(self), operator, Box::new(right))
    }

    pub(crate) fn negated_if(self, negative: bool) -> Self {
        if negative {
            Self::Negative(Box::new(self))
        } else {
            self
        }
    }

    /// A sum, without a wrapper for fewer than two terms.
    pub(crate) fn sum(terms: impl IntoIterator<Item = Self>) -> Self {
        Self::gather(terms.into_iter().collect(), Rational::ZERO, Self::Sum)
    }

    /// A product, without factors 1.
    pub(crate) fn product(factors: impl IntoIterator<Item = Self>) -> Self {
        Self::gather(factors.into_iter().collect(), Rational::ONE, Self::Product)
    }

    fn gather(mut items: Vec<Self>, unit: Rational, wrap: fn(Vec<Self>) -> Self) -> Self {
        let unit = Self::Number(unit);
        items.retain(|item| *item != unit);
        if items.len() > 1 {
            wrap(items)
        } else {
            items.pop().unwrap_or(unit)
        }
    }

    fn is_number(&self, number: &Rational) -> bool {
        matches!(self, Self::Number(own) if own == number)
    }

    /// A quotient, unless the denominator is 1.
    pub(crate) fn over(self, denominator: Self) -> Self {
        if denominator.is_number(&Rational::ONE) {
            return self;
        }
        Self::Quotient(Box::new(self), Box::new(denominator))
    }

    /// A power, simplified for the exponents 0, 1/2 and 1 and the base 1.
    pub(crate) fn power(self, exponent: Self) -> Self {
        if exponent.is_number(&Rational::ZERO) {
            Self::Number(Rational::ONE)
        } else if exponent.is_number(&Rational::ONE) || self.is_number(&Rational::ONE) {
            self
        } else if exponent.is_number(&Rational::HALF) {
            Self::call("sqrt", [self])
        } else {
            Self::Power(Box::new(self), Box::new(exponent))
        }
    }

    /// How tightly this formula holds together on one line.
    pub(crate) fn binding(&self) -> u8 {
        match self {
            Self::Infix(_, operator, _) => operator.binding(),
            Self::Not(_) => 3,
            Self::Sum(_) | Self::Negative(_) => 6,
            Self::Number(number) if number.is_negative() => 6,
            Self::Number(number) if !number.is_integer() => Self::TERM,
            Self::Product(_) | Self::Quotient(..) => Self::TERM,
            Self::Power(..) => Self::FACTOR,
            _ => Self::ATOM,
        }
    }

    /// The binding that an operand of an infix operator needs. Unions need no parentheses in a
    /// union, nor intersections in an intersection.
    pub(crate) fn binding_under(&self, operator: Operator) -> u8 {
        let is_alike = matches!(self, Self::Infix(_, own, _) if *own == operator);
        match operator {
            Operator::And | Operator::Or => operator.binding(),
            Operator::Union | Operator::Intersection if is_alike => operator.binding(),
            _ => operator.binding() + 1,
        }
    }
}

/// A formula in parentheses, unless it binds at least this tightly.
struct Operand<'a>(&'a Formula, u8);

impl fmt::Display for Operand<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.0.binding() < self.1 {
            write!(f, "({})", self.0)
        } else {
            self.0.fmt(f)
        }
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        use itertools::Itertools;
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Name(name) => f.write_str(name),
            Self::Log { of, .. } => write!(f, "exponent({of})"),
            Self::Quoted(text) => write!(f, "'{text}'"),
            Self::Sum(terms) => terms
                .iter()
                .enumerate()
                .try_for_each(|(i, term)| match term {
                    Self::Negative(_) if i == 0 => write!(f, "{term}"),
                    Self::Negative(inner) => write!(f, " - {}", Operand(inner, Self::TERM)),
                    _ if i == 0 => write!(f, "{}", Operand(term, Self::TERM)),
                    _ => write!(f, " + {}", Operand(term, Self::TERM)),
                }),
            Self::Negative(inner) => write!(f, "-{}", Operand(inner, Self::TERM)),
            Self::Product(factors) => {
                write!(
                    f,
                    "{}",
                    factors.iter().map(|x| Operand(x, Self::TERM)).format("*")
                )
            }
            Self::Quotient(a, b) => {
                write!(f, "{}/{}", Operand(a, Self::TERM), Operand(b, Self::FACTOR))
            }
            Self::Power(a, b) => write!(f, "{}^{}", Operand(a, Self::ATOM), Operand(b, Self::ATOM)),
            Self::Call(name, arguments) => write!(f, "{name}({})", arguments.iter().format(", ")),
            Self::Over {
                function,
                variable,
                set,
                body,
            } => {
                write!(f, "{function}({variable} in {set}: {body})")
            }
            Self::Infix(a, operator, b) => {
                let [a, b] = [a, b].map(|own| Operand(own, own.binding_under(*operator)));
                write!(f, "{a} {} {b}", operator.text())
            }
            Self::Not(inner) => write!(f, "not {}", Operand(inner, Self::FACTOR)),
        }
    }
}
