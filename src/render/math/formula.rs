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
    /// A formula in which `exponent(x)` is the limit of a logarithm, if its `base` is given.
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
        Formula::Call(function, _) => function == "within" || property(function).is_some(),
        other => matches!(other, Formula::Not(_)),
    }
}

/// What a built-in truth value says of its argument.
fn property(function: &str) -> Option<&'static str> {
    Some(match function {
        "even" => " is even",
        "odd" => " is odd",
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

/// Whether a factor ends in a big product, whose value would change if it took in the next one.
fn ends_in_product(factor: &Formula) -> bool {
    match factor {
        Formula::Product(factors) => factors.last().is_some_and(ends_in_product),
        Formula::Negative(inner) => ends_in_product(inner),
        Formula::Over { function, body, .. } if function == "sum" => ends_in_product(body),
        Formula::Over { function, .. } => function == "prod",
        _ => false,
    }
}

fn parenthesised(math: Math) -> Math {
    Atom::Fenced('(', math, ')').into()
}

impl Setter<'_> {
    fn smaller(mut self) -> Self {
        self.small = true;
        self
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
            // The sum that a gap stands for.
            Formula::Log { base, of } if of.contains(' ') => {
                tex!(r"\log_# (#)", Math::name(base), Math::name(of))
            }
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
                let side = |side: &Formula| {
                    let is_or = matches!(side, Formula::Infix(_, Operator::Or, _));
                    self.enclosed_if(side, is_or || matches!(side, Formula::Over { .. }))
                };
                Math::joined([side(premise), side(right)], Atom::Operator('⟹'))
            }
            Formula::Infix(left, operator, right) => {
                let is_loose = |side: &Formula| match side {
                    Formula::Over { .. } if is_truth(side) => true,
                    Formula::Call(..) if is_truth(side) => {
                        !matches!(operator, Operator::And | Operator::Or)
                    }
                    // An implication binds less tightly than the `or` that it is written with.
                    Formula::Infix(a, Operator::Or, _) if matches!(**a, Formula::Not(_)) => true,
                    _ => side.binding() < side.binding_under(*operator),
                };
                let side = |side| self.enclosed_if(side, is_loose(side));
                Math::joined([side(left), side(right)], infix(*operator))
            }
            Formula::Not(inner) => tex!(r"\neg #", parenthesised(self.set(inner))),
        }
    }

    /// An operand of arithmetic. A truth value stands there in Iverson's brackets.
    fn operand(self, formula: &Formula, binding: u8) -> Math {
        match is_truth(formula) {
            true => Atom::Fenced('[', self.set(formula), ']').into(),
            false => self.enclosed_if(formula, formula.binding() < binding),
        }
    }

    fn enclosed_if(self, formula: &Formula, is_loose: bool) -> Math {
        let math = self.set(formula);
        if is_loose { parenthesised(math) } else { math }
    }

    /// What a script or a factorial sign attaches to.
    fn base(self, formula: &Formula) -> Math {
        let math = self.operand(formula, Formula::ATOM);
        let is_loose = match formula {
            Formula::Call(function, _) => matches!(
                function.as_str(),
                "sqrt" | "factorial" | "double_factorial" | "compose" | "exponent"
            ),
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
            let is_loose = i > 0 && next.first_atom() == Some(&Atom::Sign)
                || !is_last && (ends_in_product(factor) || next.has_slash());
            let next = if is_loose { parenthesised(next) } else { next };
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
            let top = match ends_in_product(top) {
                true => parenthesised(self.set(top)),
                false => self.operand(top, Formula::TERM),
            };
            tex!("#/#", top, self.operand(bottom, Formula::FACTOR))
        } else {
            Atom::Fraction(above, below).into()
        }
    }

    fn call(self, function: &str, arguments: &[Formula]) -> Math {
        let all = || arguments.iter().map(|argument| self.set(argument));
        let (set, small) = (|x| self.set(x), |x| self.smaller().set(x));
        let of = |x| parenthesised(set(x));
        match (function, arguments) {
            ("sqrt", [x]) => Atom::Root(small(x)).into(),
            ("abs" | "count", [x]) => Atom::Fenced('|', set(x), '|').into(),
            ("hermite", [j, x]) => tex!(r"\mathrm{He}_##", small(j), of(x)),
            ("floor", [x]) => Atom::Fenced('⌊', small(x), '⌋').into(),
            ("deg" | "power", [v, s]) => tex!("#_##", Math::name(function), small(s), of(v)),
            ("weight", [x]) => tex!(r"\mathrm{w}#", of(x)),
            ("factorial", [x]) => tex!("#!", self.base(x)),
            ("double_factorial", [x]) => tex!("#!!", self.base(x)),
            ("binomial", [x, j]) => Atom::Binomial(set(x), set(j)).into(),
            ("falling", [x, j]) => tex!("#_#", of(x), small(j)),
            ("transpose", [x]) => tex!(r"#^\top", self.base(x)),
            ("compose", [_, _, ..]) => Math::joined(all(), Atom::Operator('∘')),
            ("shape", [quoted @ Formula::Quoted(_)]) => set(quoted),
            ("vertices", [x]) => tex!("V#", of(x)),
            ("edges", [x]) => tex!("E#", of(x)),
            ("within", [e, s]) => tex!(r"# \subseteq #", set(e), set(s)),
            ("norm", [x]) if is_matrix(x) => tex!(r"\|#\|", set(x)),
            ("norm", [x]) => tex!(r"\|M_#\|", small(x)),
            ("automorphisms", [x]) => Atom::Fenced('|', tex!(r"\Aut#", of(x)), '|').into(),
            ("exponent", [x]) if let Some(base) = self.base.map(Math::name) => {
                tex!(r"\lim \log_# #", base, self.operand(x, Formula::ATOM))
            }
            (_, [x]) if let Some(words) = property(function) => {
                tex!("##", set(x), Math::words(words))
            }
            ("M" | "U" | "V", [x]) if function != "M" || !matches!(x, Formula::Quoted(_)) => {
                tex!("#_#", Math::name(function), small(x))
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
        Operator::In => '∈',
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

    /// Whether it divides on one line, as it does once its shapes are pictures.
    fn has_slash(&self) -> bool {
        self.atoms().into_iter().any(|atom| match atom {
            Atom::Fraction(top, _) => top.has_shape(),
            _ => *atom == Atom::Letter('/'),
        })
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
        let top = match top.atoms().into_iter().any(Atom::is_operator) {
            true => parenthesised(top.clone()),
            false => top.clone(),
        };
        tex!("#/#", top, bottom.clone().enclosed())
    }
}
