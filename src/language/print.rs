//! Expressions as formulas, to be shown. Their text reads back as the same expression.

use super::builtin::{
    ATTRIBUTES, Attribute, CALLABLES, Callable, MATRIX_FUNCTIONS, SHAPES, spelling,
};
use super::{Comparison, Expr, Node, Scope, SetName, SetOperation, Variable};
use crate::number::{Formula, Operator};

impl Scope {
    /// An expression with no variables, or about one nameless shape.
    pub(crate) fn formula(&self, expr: &Expr) -> Formula {
        self.formula_with(expr, &[])
    }

    /// An expression of a lemma with these variables.
    pub(crate) fn formula_with(&self, expr: &Expr, variables: &[Variable]) -> Formula {
        Printer {
            scope: self,
            variables,
        }
        .print(expr)
    }
}

struct Printer<'a> {
    scope: &'a Scope,
    variables: &'a [Variable],
}

impl Printer<'_> {
    fn print(&self, expr: &Expr) -> Formula {
        let call = |callable| {
            let operands = expr.node().operands().into_iter();
            Formula::call(
                spelling(CALLABLES, callable),
                operands.map(|operand| self.print(operand)),
            )
        };
        match expr.node() {
            Node::Variable(index) => Formula::name(self.variable(*index).unwrap_or("alpha")),
            Node::Member(_) | Node::Listed(_) => Formula::name(expr.name().unwrap_or("v")),
            Node::Rational(value) => Formula::number(value.clone()),
            Node::Parameter(symbol) | Node::Constant(symbol) => {
                Formula::name(self.scope.symbols().name(*symbol))
            }
            Node::Sum(terms) => Formula::sum(terms.iter().map(|term| self.print(term))),
            Node::Negate(operand) => self.print(operand).negated_if(true),
            Node::Product(factors) => self.product(factors),
            Node::Reciprocal(_) => self.product(std::slice::from_ref(expr)),
            Node::Power(base, exponent) => self.print(base).power(self.print(exponent)),
            Node::Function(function, _) => call(Callable::Function(*function)),
            Node::Indicator(truth) => self.print(truth),
            Node::And(parts) => self.joined(parts, Operator::And, "true"),
            Node::Or(parts) => self.joined(parts, Operator::Or, "false"),
            Node::Not(operand) => self.negation(operand),
            Node::Even(_) => call(Callable::Even),
            Node::Compare(comparison, a, b) => self.comparison(*comparison, a, b),
            Node::Set(set, shape) => self.set(*set, shape),
            Node::Combine(operation, a, b) => {
                self.print(a).infix(operator(*operation), self.print(b))
            }
            Node::Reach { from, stop } if matches!(stop.node(), Node::Set(SetName::Nothing, _)) => {
                Formula::call("reach", [self.print(from)])
            }
            Node::Reach { .. } => call(Callable::Reach),
            Node::Count(_) => call(Callable::Count),
            Node::Weight(_) => call(Callable::Weight),
            Node::Fold { fold, set, body } => Formula::Over {
                function: spelling(CALLABLES, Callable::Fold(*fold)).to_owned(),
                variable: expr.name().unwrap_or("v").to_owned(),
                set: Box::new(self.print(set)),
                body: Box::new(self.print(body)),
            },
            Node::Degree(_) => call(Callable::Degree),
            Node::IndexPower(_) => call(Callable::IndexPower),
            Node::Label(_) => call(Callable::Label),
            Node::Ends(..) => call(Callable::Ends),
            Node::Within(..) => call(Callable::Within),
            Node::Contains(member, whole) | Node::IsEnd(member, whole) => {
                self.print(member).infix(Operator::In, self.print(whole))
            }
            Node::Entries(_) => call(Callable::Entries),
            Node::PlantedMean(shape, _) => self.attribute(Attribute::Coefficient, shape),
            Node::Measure(measure, shape) => self.attribute(Attribute::Measure(*measure), shape),
            Node::Is(property, shape) => self.attribute(Attribute::Is(*property), shape),
            Node::Part(part, shape) => self.attribute(Attribute::Part(*part), shape),
            Node::Ways(index) => Formula::call("ways", self.variable(*index).map(Formula::name)),
            Node::Shape(shape) => Formula::Quoted(shape.notation(self.scope.model())),
            Node::Compose(_) => call(Callable::Compose),
            Node::Transpose(_) => call(Callable::Transpose),
            Node::Matrix(_) => call(Callable::Matrix),
            Node::OfMatrices(function, all) => Formula::call(
                spelling(MATRIX_FUNCTIONS, *function),
                all.iter().map(|matrix| self.print(matrix)),
            ),
            Node::OverShapes {
                fold, range, body, ..
            } => {
                let argument = |(place, number): (usize, _)| match range.written.get(place) {
                    Some(Some(side)) => Formula::Quoted(side.notation(self.scope.model())),
                    _ => self.print(number),
                };
                let arguments = range.numbers.iter().enumerate().map(argument);
                Formula::Over {
                    function: spelling(CALLABLES, Callable::Fold(*fold)).to_owned(),
                    variable: expr.name().unwrap_or("a").to_owned(),
                    set: Box::new(Formula::call(SHAPES, arguments)),
                    body: Box::new(self.print(body)),
                }
            }
        }
    }

    fn variable(&self, index: usize) -> Option<&str> {
        self.variables
            .get(index)
            .map(|variable| variable.name.as_str())
            .filter(|name| !name.is_empty())
    }

    /// Each divisor goes under the one factor before it, so that the order is kept.
    fn product(&self, factors: &[Expr]) -> Formula {
        let mut shown: Vec<Formula> = Vec::new();
        for factor in factors {
            let next = match factor.node() {
                Node::Reciprocal(divisor) => shown
                    .pop()
                    .unwrap_or(Formula::number(1))
                    .over(self.print(divisor)),
                _ => self.print(factor),
            };
            shown.push(next);
        }
        Formula::product(shown)
    }

    /// The tree is balanced, since a long list must not become a deep one.
    fn joined(&self, parts: &[Expr], operator: Operator, empty: &str) -> Formula {
        match parts {
            [] => Formula::name(empty),
            [only] => self.print(only),
            _ => {
                let (front, back) = parts.split_at(parts.len().div_ceil(2));
                self.joined(front, operator, empty)
                    .infix(operator, self.joined(back, operator, empty))
            }
        }
    }

    fn negation(&self, operand: &Expr) -> Formula {
        match operand.node() {
            Node::Even(number) => Formula::call("odd", [self.print(number)]),
            Node::Compare(Comparison::Equal, a, b) => {
                self.print(a).infix(Operator::NotEqual, self.print(b))
            }
            _ => Formula::Not(Box::new(self.print(operand))),
        }
    }

    /// A plain number goes on the right, as in `deg(v) > 0`.
    fn comparison(&self, comparison: Comparison, a: &Expr, b: &Expr) -> Formula {
        let (forwards, backwards) = match comparison {
            Comparison::Equal => (Operator::Equal, Operator::Equal),
            Comparison::Less => (Operator::Less, Operator::Greater),
            Comparison::LessEqual => (Operator::AtMost, Operator::AtLeast),
            Comparison::MuchLess => (Operator::MuchLess, Operator::MuchGreater),
        };
        match a.node() {
            Node::Rational(_) => self.print(b).infix(backwards, self.print(a)),
            _ => self.print(a).infix(forwards, self.print(b)),
        }
    }

    fn set(&self, set: SetName, shape: &Expr) -> Formula {
        let model = self.scope.model();
        let variable = |index| self.variable(index).unwrap_or("S");
        match set {
            SetName::OfType(id) => self.said_of(&model.types[id].name, shape),
            SetName::OfKind(id) => self.said_of(&model.kinds[id].name, shape),
            SetName::OfTypeVariable(index) | SetName::OfKindVariable(index) => {
                self.said_of(variable(index), shape)
            }
            SetName::Separator(index) => Formula::name(variable(index)),
            SetName::Nothing => self
                .set(SetName::U, shape)
                .infix(Operator::Difference, self.set(SetName::U, shape)),
            _ => self.attribute(Attribute::Set(set), shape),
        }
    }

    fn attribute(&self, attribute: Attribute, shape: &Expr) -> Formula {
        self.said_of(spelling(ATTRIBUTES, attribute), shape)
    }

    fn said_of(&self, name: &str, shape: &Expr) -> Formula {
        match shape.node() {
            Node::Variable(index) if self.variable(*index).is_none() => Formula::name(name),
            _ => Formula::call(name, [self.print(shape)]),
        }
    }
}

fn operator(operation: SetOperation) -> Operator {
    match operation {
        SetOperation::Union => Operator::Union,
        SetOperation::Intersection => Operator::Intersection,
        SetOperation::Difference => Operator::Difference,
    }
}
