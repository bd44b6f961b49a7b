//! From syntax to typed expressions.

mod blocks;
mod calls;
mod matrices;
mod names;
mod operators;

pub(crate) use blocks::check_indices_match;

use super::limits::{MAX_BINDERS, MAX_DEPTH, MAX_OPERATIONS};
use super::names::Names;
use super::syntax::{Form, Name, Syntax};
use super::{Diagnostic, Expr, Fold, Node, Span, Text, Type, Variable, builtin};
use crate::shape::Model;

type Resolved = Result<Expr, Diagnostic>;

/// Gives one expression its meaning.
pub(super) struct Resolver<'a> {
    names: &'a Names,
    /// Absent while the model itself is being read.
    model: Option<&'a Model>,
    variables: &'a [Variable],
    /// The members of the enclosing folds, outermost first, each with its set.
    members: Vec<(String, Expr)>,
    /// The shapes of the enclosing sums over shapes, outermost first.
    listed: Vec<Expr>,
    /// Within the outermost of those sums: whether its shape has been named, and a word that left it unnamed.
    names_listed: bool,
    bare_word: Option<Name>,
    /// How many operations replacing names has brought in so far.
    inlined: usize,
}

impl<'a> Resolver<'a> {
    pub(crate) fn new(
        names: &'a Names,
        model: Option<&'a Model>,
        variables: &'a [Variable],
    ) -> Self {
        Self {
            names,
            model,
            variables,
            members: Vec::new(),
            listed: Vec::new(),
            names_listed: false,
            bare_word: None,
            inlined: 0,
        }
    }

    pub(crate) fn resolve(&mut self, syntax: &Syntax) -> Resolved {
        let span = &syntax.span;
        let expr = match &syntax.form {
            Form::Number(value) => span.number(value.clone()),
            Form::Name(name) => self.name(name, None, span)?,
            Form::Quoted(text) => span.expr(Node::Shape(Box::new(self.shape(text)?))),
            Form::Call(name, arguments) => self.call(name, arguments, span)?,
            Form::Binder {
                function,
                member,
                set,
                body,
            } => self.fold(function, member, set, body, span)?,
            Form::Negate(operand) => operators::negate(self.resolve(operand)?, span)?,
            Form::Not(operand) => operators::not(self.typed(operand, Type::Truth)?, span),
            Form::Power(base, exponent) => operators::power(
                self.resolve(base)?,
                self.typed(exponent, Type::Number)?,
                span,
            )?,
            Form::Chain(first, rest) => self.chain(first, rest, span)?,
        };
        check_size(expr.size(), span)?;
        check_depth(&expr, span)?;
        Ok(expr)
    }

    fn typed(&mut self, syntax: &Syntax, ty: Type) -> Resolved {
        self.resolve(syntax)?.expect(ty)
    }

    fn shape(&self, text: &Text) -> Result<crate::shape::Shape, Diagnostic> {
        Ok(super::scope::read_shape(self.model(text.span())?, text)?.shape)
    }

    fn model(&self, span: &Span) -> Result<&'a Model, Diagnostic> {
        let no_model = || span.error("the model cannot be described in terms of a shape");
        self.model.ok_or_else(no_model)
    }

    fn fold(
        &mut self,
        function: &Name,
        member: &Name,
        set: &Syntax,
        body: &Syntax,
        span: &Span,
    ) -> Resolved {
        let Some(builtin::Callable::Fold(fold)) = builtin::find(builtin::CALLABLES, &function.text)
        else {
            let error = function
                .span
                .error(format!("`{}` does not range over a set", function.text));
            return Err(error
                .with_hint("`sum`, `prod`, `all` and `any` do; `sum(v in S: condition)` counts"));
        };
        if let Form::Call(name, arguments) = &set.form
            && name.text.eq_ignore_ascii_case(builtin::SHAPES)
            && self.names.get(&name.text).is_none()
        {
            return self.over_shapes(fold, member, (arguments, &set.span), body, span);
        }
        if self.members.len() == MAX_BINDERS {
            return Err(span.error(format!(
                "`sum`, `prod`, `all` and `any` nest at most {MAX_BINDERS} deep"
            )));
        }
        let set = self.resolve(set)?.expect_set()?;
        let ty = match fold {
            Fold::Sum | Fold::Product => Type::Number,
            Fold::All | Fold::Any => Type::Truth,
        };
        self.members.push((member.text.clone(), set.clone()));
        let body = self.typed(body, ty);
        self.members.pop();
        let body = body?;
        Ok(span
            .expr(Node::Fold { fold, set, body })
            .named(&member.text))
    }

    /// The shape that a set, a vertex or an edge belongs to.
    fn owner<'e>(&'e self, expr: &'e Expr) -> Option<&'e Expr> {
        match expr.node() {
            Node::Member(index) => self.members.iter().rev().nth(*index)?.1.owner(),
            _ => expr.owner(),
        }
    }

    /// Vertices of different shapes have nothing to do with one another.
    fn check_same_shape(&self, a: &Expr, b: &Expr, span: &Span) -> Result<(), Diagnostic> {
        if self.owner(a) == self.owner(b) {
            return Ok(());
        }
        let (a, b) = (a.span().text(), b.span().text());
        let error = span.error(format!("`{a}` and `{b}` belong to different shapes"));
        Err(error.with_hint("compare their `count` or their `weight`"))
    }
}

fn check_size(size: usize, span: &Span) -> Result<(), Diagnostic> {
    if size > MAX_OPERATIONS {
        return Err(span.error(format!(
            "with its names replaced, this has more than {MAX_OPERATIONS} operations"
        )));
    }
    Ok(())
}

fn check_depth(expr: &Expr, span: &Span) -> Result<(), Diagnostic> {
    if expr.depth() > MAX_DEPTH {
        return Err(span.error(format!(
            "with its names replaced, this is nested more than {MAX_DEPTH} deep"
        )));
    }
    Ok(())
}

impl Expr {
    /// This expression as one of type `ty`. A truth value serves as a number.
    pub(crate) fn expect(self, ty: Type) -> Resolved {
        match (self.ty(), ty) {
            (found, wanted) if found == wanted => Ok(self),
            (Type::Truth, Type::Number) => Ok(self.span().expr(Node::Indicator(self.clone()))),
            (found, wanted) => {
                let error = self.mismatch(wanted.describe());
                Err(match (found, wanted) {
                    (Type::Vertices | Type::Edges, Type::Number) => {
                        error.with_hint("the size of a set S is `count(S)`")
                    }
                    (Type::Vertex, Type::Number) => {
                        error.with_hint("a vertex v has `deg(v)` and `power(v)`")
                    }
                    (Type::Edge, Type::Number) => error.with_hint("an edge e has `label(e)`"),
                    (Type::Number, Type::Truth) => error.with_hint(
                        "compare it with something, as in `x > 0`; join conditions with `and`",
                    ),
                    (Type::Truth, Type::Vertices) => error
                        .with_hint("join conditions with `and` and `or`; `&` and `|` are for sets"),
                    (Type::Shape, Type::Matrix | Type::Number) => error.with_hint(
                        "the matrix of a shape a is `M(a)`; shapes are joined by `compose(a, b)`",
                    ),
                    (Type::Shape, Type::Vertices) => {
                        error.with_hint("the vertices of a shape a are `vertices(a)`")
                    }
                    (Type::Number, Type::Matrix) => {
                        error.with_hint("multiply it by an identity, such as `M('u | | u')`")
                    }
                    _ => error,
                })
            }
        }
    }

    fn expect_set(self) -> Resolved {
        match self.ty() {
            Type::Edges => Ok(self),
            _ => self.expect(Type::Vertices),
        }
    }

    fn mismatch(&self, wanted: &str) -> Diagnostic {
        self.span().error(format!(
            "expected {wanted}, but this is {}",
            self.ty().describe()
        ))
    }
}
