//! Looking a name up: members first, then variables, then the file's names, then the language's.

use super::{Resolved, Resolver, check_size};
use crate::language::builtin::{
    self, ATTRIBUTES, Attribute, CALLABLES, MATRIX_FUNCTIONS, SHAPES, TRUTHS, words,
};
use crate::language::names::{COEFFICIENT, spelt_out};
use crate::language::syntax::{Name, Syntax};
use crate::language::{
    Class, Comparison, Diagnostic, Expr, MatrixFunction, Measure, Node, SetName, SetOperation,
    Span, Type, Variable,
};

/// The arguments after a name, if it has brackets.
type Arguments<'s> = Option<&'s [Syntax]>;

/// Words of papers that the language lacks, with what to write for them.
const HABITS: &[(&[&str], &str)] = &[
    (
        &["floor", "ceil", "round"],
        "leave it out: rounding a large number changes no power",
    ),
    (
        &["o", "omega"],
        "for smaller by a power write `a << b`, and for smaller by a logarithm `a <= b/log(n)`",
    ),
    (
        &["O", "Omega", "Theta"],
        "declare a constant C, and assume `C > 0` and `a <= C*b`",
    ),
    (
        &["polylog", "poly"],
        "declare a constant c, and write `log(n)^c` or `n^c`",
    ),
    (
        &["log2", "log10", "lg"],
        "write `log(x)/log(2)`, or the same with another base",
    ),
    (
        &["exp", "pi"],
        "numbers are exact here: use a fraction, or declare a constant and bound it",
    ),
];

impl Resolver<'_> {
    pub(super) fn name(&mut self, name: &Name, arguments: Arguments, span: &Span) -> Resolved {
        let word = name.text.as_str();
        if let Some(index) = self
            .members
            .iter()
            .rev()
            .position(|(member, _)| member == word)
        {
            let set = &self.members[self.members.len() - 1 - index].1;
            let ty = if set.ty() == Type::Edges {
                Type::Edge
            } else {
                Type::Vertex
            };
            return plain(
                Expr::new(Node::Member(index), ty, span).named(word),
                name,
                arguments,
            );
        }
        if let Some(shape) = self.listed.iter().rfind(|shape| shape.name() == Some(word)) {
            self.names_listed |= *shape.node() == Node::Listed(0);
            return plain(shape.clone().at(span), name, arguments);
        }
        if let Some(index) = self.find_variable(word) {
            return self.variable(index, name, arguments, span);
        }
        if let Some(meaning) = self.names.get(word) {
            return self.defined(&meaning.clone()?, name, arguments, span);
        }
        if let Some(attribute) = builtin::find(ATTRIBUTES, word) {
            return self.attribute(attribute, name, arguments, span);
        }
        if let Some(function) = builtin::find(MATRIX_FUNCTIONS, word) {
            return self.matrix_function(function, name, arguments.unwrap_or_default(), span);
        }
        let holds = builtin::find(TRUTHS, word).ok_or_else(|| self.unknown(name))?;
        plain(span.truth(holds), name, arguments)
    }

    fn find_variable(&self, word: &str) -> Option<usize> {
        let names = || self.variables.iter().map(|variable| variable.name.as_str());
        names().position(|name| name == word).or_else(|| {
            let spelt = spelt_out(word);
            let is_taken = self.names.is_defined(word);
            names().position(|name| !is_taken && spelt_out(name) == spelt)
        })
    }

    fn variable(
        &mut self,
        index: usize,
        name: &Name,
        arguments: Arguments,
        span: &Span,
    ) -> Resolved {
        let variables = self.variables;
        let mut of_subject = |set| Ok(span.set(set, &self.subject(name, arguments)?));
        let expr = match &variables[index].class {
            Class::Type => return of_subject(SetName::OfTypeVariable(index)),
            Class::Kind => return of_subject(SetName::OfKindVariable(index)),
            Class::Separator(shape) => span.set(SetName::Separator(index), shape),
            Class::Natural => Expr::new(Node::Variable(index), Type::Number, span),
            _ => span.expr(Node::Variable(index)),
        };
        plain(expr, name, arguments)
    }

    fn defined(
        &mut self,
        meaning: &Expr,
        name: &Name,
        arguments: Arguments,
        span: &Span,
    ) -> Resolved {
        self.inlined += meaning.size();
        check_size(self.inlined, span)?;
        if meaning.uses_variables() {
            return Ok(meaning.applied_to(&self.subject(name, arguments)?).at(span));
        }
        // A coefficient or a bound may happen to be the same for every shape.
        if let Some([argument]) = arguments
            && let Ok(shape) = self.resolve(argument)
            && shape.ty() == Type::Shape
            && !matches!(meaning.node(), Node::Parameter(_) | Node::Constant(_))
            && matches!(meaning.ty(), Type::Number | Type::Truth)
        {
            return Ok(mentioning(meaning.clone().at(span), shape));
        }
        plain(meaning.clone().at(span), name, arguments)
    }

    fn attribute(
        &mut self,
        attribute: Attribute,
        name: &Name,
        arguments: Arguments,
        span: &Span,
    ) -> Resolved {
        Ok(span.expr(match attribute {
            Attribute::Set(set) => Node::Set(set, self.subject(name, arguments)?),
            Attribute::Measure(Measure::Norm) if let Some([argument]) = arguments => {
                match self.resolve(argument)? {
                    of if of.ty() == Type::Matrix => {
                        Node::OfMatrices(MatrixFunction::Norm, vec![of])
                    }
                    of => Node::Measure(Measure::Norm, of.expect(Type::Shape)?),
                }
            }
            Attribute::Measure(measure) => Node::Measure(measure, self.subject(name, arguments)?),
            Attribute::Is(property) => Node::Is(property, self.subject(name, arguments)?),
            Attribute::Part(part) => Node::Part(part, self.subject(name, arguments)?),
            Attribute::Floating => return Ok(floating(&self.subject(name, arguments)?, span)),
            Attribute::Coefficient => {
                let Some(meaning) = self.names.get(COEFFICIENT) else {
                    let error = name.span.error("this family has no coefficient");
                    return Err(error.with_hint(
                        "use a family that has a `coefficient`, or priors and signals",
                    ));
                };
                return self.defined(&meaning.clone()?, name, arguments, span);
            }
        }))
    }

    /// The shape that `name` is said of: its argument, or else the only shape in scope.
    fn subject(&mut self, name: &Name, arguments: Arguments) -> Resolved {
        let word = &name.text;
        match arguments {
            None | Some([]) => {
                self.bare_word = Some(name.clone());
                self.only_shape(name)
            }
            Some([shape]) => {
                let shape = self.resolve(shape)?;
                if shape.ty() == Type::Vertex && word.eq_ignore_ascii_case("degree") {
                    return Err(name
                        .span
                        .error("`degree` is of a shape")
                        .with_hint("the degree of a vertex v is `deg(v)`"));
                }
                shape.expect(Type::Shape)
            }
            Some([_, extra, ..]) => Err(extra.span.error(format!("`{word}` takes one shape"))),
        }
    }

    fn only_shape(&self, name: &Name) -> Resolved {
        let word = &name.text;
        // Within a sum over shapes, a nameless shape is out of sight.
        let is_in_sight = |v: &Variable| self.listed.is_empty() || !v.name.is_empty();
        let variables = self.variables.iter().enumerate();
        let variables = variables.filter(|(_, v)| v.class.is_shape() && is_in_sight(v));
        let variable = |index| name.span.expr(Node::Variable(index));
        let mut shapes = (self.listed.iter())
            .map(|shape| {
                (
                    shape.clone().at(&name.span),
                    shape.name().unwrap_or_default(),
                )
            })
            .chain(variables.map(|(index, v)| (variable(index), v.name.as_str())));
        match (shapes.next(), shapes.next()) {
            (Some((shape, _)), None) => Ok(shape),
            (Some((_, first)), Some(_)) => {
                let error = name
                    .span
                    .error(format!("`{word}` of which shape? There are several here"));
                Err(error.with_hint(format!("name one, as in `{word}({first})`")))
            }
            (None, _) => {
                let error = name.span.error(format!(
                    "`{word}` depends on a shape, and there is none here"
                ));
                Err(error.with_hint(format!("give it one, as in `{word}('u | u-v | v')`")))
            }
        }
    }

    fn unknown(&self, name: &Name) -> Diagnostic {
        let word = name.text.as_str();
        if let Some(callable) = builtin::find(CALLABLES, word) {
            let error = name.span.error(format!("`{word}` is a function"));
            return error.with_hint(format!(
                "call it, as in `{word}({})`",
                callable.signature().2
            ));
        }
        if word.eq_ignore_ascii_case(SHAPES) {
            let error = name
                .span
                .error("`shapes` can only be what `sum`, `all` or `any` ranges over");
            return error.with_hint("to count them, write `sum(a in shapes(2, 2, 4): 1)`");
        }
        let error = name.span.error(format!("unknown name `{word}`"));
        if let Some((_, hint)) = HABITS.iter().find(|(words, _)| words.contains(&word)) {
            return error.with_hint(*hint);
        }
        let mut splits = word.char_indices().map(|(at, _)| word.split_at(at));
        let is_defined = |part| self.names.get(part).is_some();
        if let Some((a, b)) = splits
            .by_ref()
            .take(40)
            .find(|&(a, b)| is_defined(a) && is_defined(b))
        {
            return error.with_hint(format!("for a product, write `{a}*{b}`"));
        }
        let local = self.members.iter().map(|(member, _)| member.as_str());
        let known = local
            .chain(self.variables.iter().map(|variable| variable.name.as_str()))
            .chain(self.names.known())
            .chain(
                words(ATTRIBUTES)
                    .chain(words(CALLABLES))
                    .chain(words(MATRIX_FUNCTIONS))
                    .map(|word| word as &str),
            );
        error
            .with_hint("a family declares its names in `parameters`, `constants` and `[let]`")
            .suggesting(word, known)
    }
}

impl Expr {
    /// This number of the shape that is variable 0, or 0 if that has a floating component.
    pub(crate) fn unless_floating(self) -> Self {
        let span = &self.span().clone();
        let floating = span.expr(Node::Count(floating(&span.shape(), span)));
        let none = span.indicator(Node::Compare(Comparison::Equal, floating, span.number(0)));
        span.expr(Node::Product(vec![none, self]))
    }
}

/// The same number or truth value. A composition in `shape` stays in it, since an instance needs that to exist.
fn mentioning(value: Expr, shape: Expr) -> Expr {
    if !shape.contains(&|part| matches!(part.node(), Node::Compose(_))) {
        return value;
    }
    let span = &value.span().clone();
    let labels = span.expr(Node::Measure(Measure::Labels, shape));
    let exists = span.compare(Comparison::LessEqual, span.number(0), labels);
    span.expr(match value.ty() {
        Type::Truth => Node::And(vec![exists, value]),
        _ => Node::Product(vec![span.expr(Node::Indicator(exists)), value]),
    })
}

/// The vertices that neither index of `shape` reaches.
fn floating(shape: &Expr, span: &Span) -> Expr {
    let set = |name| span.set(name, shape);
    let combine = |operation, a, b| span.expr(Node::Combine(operation, a, b));
    let reached = span.expr(Node::Reach {
        from: combine(SetOperation::Union, set(SetName::U), set(SetName::V)),
        stop: set(SetName::Nothing),
    });
    combine(SetOperation::Difference, set(SetName::Vertices), reached)
}

/// `expr`, whose name takes no arguments.
fn plain(expr: Expr, name: &Name, arguments: Arguments) -> Resolved {
    if arguments.is_none() {
        return Ok(expr);
    }
    let word = &name.text;
    let error = name.span.error(format!(
        "`{word}` is {}, not a function",
        expr.ty().describe()
    ));
    Err(error.with_hint(format!("a product needs its sign: `{word} * (...)`")))
}
