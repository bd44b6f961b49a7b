//! Typesets a formula of the expression language as an author would.

use super::{Atom, Math, tex};
use crate::number::{Formula, Operator};

/// A fraction wider than this many ems is set on one line, where it can break.
const WIDEST_FRACTION: f64 = 26.0;

impl From<&Formula> for Math {
    fn from(formula: &Formula) -> Self {
        Self::to_base(formula, None)
    }
}

impl Math {
    /// A formula in which `exponent(x)` is a logarithm, if its `base` is given.
    pub(in crate::render) fn to_base(formula: &Formula, base: Option<&str>) -> Self {
        Setter { small: false, base }
            .set(formula)
            .spelled(formula.to_string())
    }
}

impl From<Formula> for Math {
    fn from(formula: Formula) -> Self {
        (&formula).into()
    }
}

#[derive(Clone, Copy)]
struct Setter<'a> {
    /// In an exponent or a subscript, where fractions take a slash.
    small: bool,
    /// The first parameter.
    base: Option<&'a str>,
}

fn is_truth(formula: &Formula) -> bool {
    use Operator::{Difference, Intersection, Union};
    match formula {
        Formula::Infix(_, operator, _) => !matches!(operator, Union | Intersection | Difference),
        Formula::Over { function, .. } => matches!(function.as_str(), "all" | "any"),
        Formula::Call(function, _) => {
            matches!(function.as_str(), "even" | "odd" | "within") || property(function).is_some()
        }
        other => matches!(other, Formula::Not(_)),
    }
}

/// What a built-in truth value says of its shape.
fn property(function: &str) -> Option<&'static str> {
    Some(match function {
        "is_proper" => " is proper",
        "is_left" => " is a left shape",
        "is_middle" => " is a middle shape",
        "is_gamma" => " is a γ",
        "is_trivial" => " is trivial",
        _ => return None,
    })
}

fn is_matrix(formula: &Formula) -> bool {
    match formula {
        Formula::Call(function, _) if function == "M" => true,
        Formula::Call(_, parts) | Formula::Sum(parts) | Formula::Product(parts) => {
            parts.iter().any(is_matrix)
        }
        Formula::Negative(inner)
        | Formula::Quotient(inner, _)
        | Formula::Power(inner, _)
        | Formula::Over { body: inner, .. } => is_matrix(inner),
        _ => false,
    }
}

/// Whether a factor would seem to take in the one after it, as a logarithm or a big operator does.
fn is_open(factor: &Formula) -> bool {
    match factor {
        Formula::Product(factors) => factors.last().is_some_and(is_open),
        Formula::Negative(inner) => is_open(inner),
        Formula::Call(function, _) => function == "exponent",
        Formula::Over { .. } => !is_truth(factor),
        _ => matches!(factor, Formula::Log { .. }),
    }
}

fn parenthesised(math: Math) -> Math {
    Atom::Fenced('(', math, ')').into()
}

impl Setter<'_> {
    fn smaller(self) -> Self {
        Self {
            small: true,
            ..self
        }
    }

    fn set(self, formula: &Formula) -> Math {
        match formula {
            Formula::Number(number) if number.is_negative() => {
                self.set(&Formula::number(number.clone()))
            }
            Formula::Number(number) if number.is_integer() => {
                Atom::Number(number.to_string()).into()
            }
            Formula::Number(number) => self.quotient(
                &Formula::number(number.numerator()),
                &Formula::number(number.denominator()),
            ),
            Formula::Name(name) => Math::name(name),
            Formula::Log { base, of } => tex!(r"\log_# #", Math::name(base), Math::name(of)),
            Formula::Quoted(shape) => Atom::Code(shape.clone()).into(),
            Formula::Sum(terms) => self.sum(terms),
            Formula::Negative(inner) => tex!("-#", self.operand(inner, Formula::TERM)),
            Formula::Product(factors) => self.product(factors),
            Formula::Quotient(top, bottom) => self.quotient(top, bottom),
            Formula::Power(base, exponent) => self
                .base(base)
                .scripts(Math::default(), self.smaller().set(exponent)),
            Formula::Call(function, arguments) => self.call(function, arguments),
            Formula::Over {
                function,
                variable,
                set,
                body,
            } => {
                let member = tex!(r"# \in #", Math::name(variable), self.smaller().set(set));
                match function.as_str() {
                    "sum" => tex!(r"\sum_# #", member, self.operand(body, Formula::TERM)),
                    "prod" => tex!(r"\prod_# #", member, self.operand(body, Formula::TERM)),
                    "all" => tex!(r"\forall #: #", member, self.set(body)),
                    _ => tex!(r"\exists #: #", member, self.set(body)),
                }
            }
            Formula::Infix(left, Operator::Or, right) if let Formula::Not(premise) = &**left => {
                let side = |side: &Formula| match side {
                    Formula::Over { .. } | Formula::Infix(_, Operator::Or, _) => {
                        parenthesised(self.set(side))
                    }
                    _ => self.set(side),
                };
                Math::joined([side(premise), side(right)], Atom::Operator('⟹'))
            }
            Formula::Infix(left, operator, right) => {
                let side = |side: &Formula| match side {
                    Formula::Over { .. } if is_truth(side) => parenthesised(self.set(side)),
                    // An implication binds less tightly than the `or` that it is written with.
                    Formula::Infix(premise, Operator::Or, _)
                        if matches!(**premise, Formula::Not(_)) =>
                    {
                        parenthesised(self.set(side))
                    }
                    _ if side.binding() < side.binding_under(*operator) => {
                        parenthesised(self.set(side))
                    }
                    _ => self.set(side),
                };
                Math::joined([side(left), side(right)], infix(*operator))
            }
            Formula::Not(inner) => tex!(r"\neg #", parenthesised(self.set(inner))),
        }
    }

    /// An operand of arithmetic. A truth value stands there in Iverson's brackets.
    fn operand(self, formula: &Formula, binding: u8) -> Math {
        let math = self.set(formula);
        if is_truth(formula) {
            Atom::Fenced('[', math, ']').into()
        } else if formula.binding() < binding {
            parenthesised(math)
        } else {
            math
        }
    }

    /// What a script or a factorial sign attaches to.
    fn base(self, formula: &Formula) -> Math {
        let math = self.operand(formula, Formula::ATOM);
        let is_loose = match formula {
            Formula::Call(function, _) => [
                "sqrt",
                "factorial",
                "double_factorial",
                "compose",
                "exponent",
            ]
            .contains(&function.as_str()),
            Formula::Over { .. } => !is_truth(formula),
            other => matches!(other, Formula::Log { .. }),
        };
        if is_loose { parenthesised(math) } else { math }
    }

    fn sum(self, terms: &[Formula]) -> Math {
        let mut sum = Math::default();
        for (i, term) in terms.iter().enumerate() {
            sum.append(match term {
                Formula::Negative(_) if i == 0 => self.set(term),
                Formula::Negative(inner) => tex!("- #", self.operand(inner, Formula::TERM)),
                _ if i == 0 => self.operand(term, Formula::TERM),
                _ => tex!("+ #", self.operand(term, Formula::TERM)),
            });
        }
        sum
    }

    fn product(self, factors: &[Formula]) -> Math {
        let mut product = Math::default();
        for (i, factor) in factors.iter().enumerate() {
            let is_last = i + 1 == factors.len();
            // A slash or a big operator would take in the factors after it.
            let binding = if self.small && !is_last {
                Formula::FACTOR
            } else {
                Formula::TERM
            };
            let runs_on = i > 0 && is_open(&factors[i - 1]);
            let next = match factor {
                Formula::Negative(_) if i == 0 => self.set(factor),
                _ => self.operand(factor, binding),
            };
            let after_number = matches!(product.0.last(), Some(Atom::Number(_)));
            match next.first_atom() {
                _ if i == 0 => {}
                Some(Atom::Number(_)) => product.0.push(Atom::Operator('·')),
                Some(Atom::Fraction(..)) if after_number => product.0.push(Atom::Operator('·')),
                _ if runs_on => product.0.push(Atom::Operator('·')),
                Some(Atom::Letter(_)) if after_number || self.small => {}
                _ => product.0.push(Atom::Space),
            }
            product.append(next);
        }
        product
    }

    fn quotient(self, top: &Formula, bottom: &Formula) -> Math {
        if let Formula::Negative(top) = top {
            return tex!("-#", self.quotient(top, bottom));
        } else if let Formula::Quotient(top, first) = top {
            return self.quotient(top, &Formula::product([(**first).clone(), bottom.clone()]));
        }
        // An exponent under a fraction bar is too small to read.
        if let Formula::Power(base, power) = bottom
            && matches!(&**power, Formula::Number(number) if !number.is_integer())
            && *top == Formula::number(1)
        {
            return self.set(&base.clone().power(power.clone().negated_if(true)));
        }
        // A fraction within a fraction takes a slash.
        let [above, below] = [top, bottom].map(|part| self.smaller().operand(part, 0));
        if self.small || above.width().max(below.width()) > WIDEST_FRACTION {
            tex!(
                "#/#",
                self.operand(top, Formula::TERM),
                self.operand(bottom, Formula::FACTOR)
            )
        } else {
            Atom::Fraction(above, below).into()
        }
    }

    fn call(self, function: &str, arguments: &[Formula]) -> Math {
        let all = || arguments.iter().map(|argument| self.set(argument));
        match (function, arguments) {
            ("sqrt", [x]) => Atom::Root(self.smaller().set(x)).into(),
            ("abs" | "count", [x]) => Atom::Fenced('|', self.set(x), '|').into(),
            ("hermite", [j, x]) => {
                tex!(
                    r"\mathrm{He}_##",
                    self.smaller().set(j),
                    parenthesised(self.set(x))
                )
            }
            ("floor", [x]) => Atom::Fenced('⌊', self.smaller().set(x), '⌋').into(),
            ("deg" | "power", [v, set]) => {
                let name = Math::name(function).scripts(self.smaller().set(set), Math::default());
                tex!("##", name, parenthesised(self.set(v)))
            }
            ("weight", [x]) => tex!(r"\mathrm{w}#", parenthesised(self.set(x))),
            ("factorial", [x]) => tex!("#!", self.base(x)),
            ("double_factorial", [x]) => tex!("#!!", self.base(x)),
            ("binomial", [x, j]) => Atom::Binomial(self.set(x), self.set(j)).into(),
            ("falling", [x, j]) => tex!("#_#", parenthesised(self.set(x)), self.smaller().set(j)),
            ("even", [x]) => tex!(r"#\text{ is even}", self.set(x)),
            ("odd", [x]) => tex!(r"#\text{ is odd}", self.set(x)),
            ("transpose", [x]) => tex!(r"#^\top", self.base(x)),
            ("compose", [_, _, ..]) => Math::joined(all(), Atom::Operator('∘')),
            ("shape", [Formula::Quoted(_)]) => self.set(&arguments[0]),
            ("vertices", [x]) => tex!("V#", parenthesised(self.set(x))),
            ("edges", [x]) => tex!("E#", parenthesised(self.set(x))),
            ("within", [e, set]) => tex!(r"# \subseteq #", self.set(e), self.set(set)),
            ("norm", [x]) if is_matrix(x) => tex!(r"\|#\|", self.set(x)),
            ("norm", [x]) => tex!(r"\|M_#\|", self.smaller().set(x)),
            ("automorphisms", [x]) => {
                Atom::Fenced('|', tex!(r"\Aut#", parenthesised(self.set(x))), '|').into()
            }
            ("exponent", [x]) if let Some(base) = self.base => {
                tex!(
                    r"\log_# #",
                    Math::name(base),
                    self.operand(x, Formula::ATOM)
                )
            }
            (_, [x]) if let Some(words) = property(function) => {
                tex!("##", self.set(x), Math::words(words))
            }
            ("M" | "U" | "V", [x]) if function != "M" || !matches!(x, Formula::Quoted(_)) => {
                tex!("#_#", Math::name(function), self.smaller().set(x))
            }
            _ => tex!("##", Math::name(function), parenthesised(Math::list(all()))),
        }
    }
}

fn infix(operator: Operator) -> Atom {
    Atom::Operator(match operator {
        Operator::Or => '∨',
        Operator::And => '∧',
        Operator::Equal => '=',
        Operator::NotEqual => '≠',
        Operator::Less => '<',
        Operator::AtMost => '≤',
        Operator::Greater => '>',
        Operator::AtLeast => '≥',
        Operator::MuchLess => '≪',
        Operator::MuchGreater => '≫',
        Operator::Union => '∪',
        Operator::Intersection => '∩',
        Operator::Difference => '∖',
    })
}

impl Math {
    /// What the reader meets first, looking through scripts.
    fn first_atom(&self) -> Option<&Atom> {
        match self.0.first()? {
            Atom::Scripts { base: math, .. } | Atom::Spelled(_, math) => math.first_atom(),
            atom => Some(atom),
        }
    }

    /// In parentheses, unless it is one piece.
    pub(in crate::render) fn enclosed(self) -> Self {
        if self.atoms().len() > 1 {
            parenthesised(self)
        } else {
            self
        }
    }

    /// A fraction on one line.
    pub(in crate::render) fn slashed(top: &Self, bottom: &Self) -> Self {
        let is_sum = top
            .atoms()
            .iter()
            .any(|atom| matches!(atom, Atom::Operator(_)));
        let top = if is_sum {
            parenthesised(top.clone())
        } else {
            top.clone()
        };
        tex!("#/#", top, bottom.clone().enclosed())
    }
}
