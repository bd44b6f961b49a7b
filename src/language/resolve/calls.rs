//! The types of the language's functions.

use super::{Resolved, Resolver};
use crate::language::builtin::{self, CALLABLES, Callable};
use crate::language::syntax::{Form, Name, Syntax};
use crate::language::{Class, Expr, Node, SetName, Span, Type};
use crate::number::Rational;

impl Resolver<'_> {
    pub(super) fn call(&mut self, name: &Name, arguments: &[Syntax], span: &Span) -> Resolved {
        let Some(callable) = builtin::find(CALLABLES, &name.text) else {
            return self.name(name, Some(arguments), span);
        };
        // A file may give a function's name to a set or a number of a shape, such as a kind `entries`.
        if let [argument] = arguments
            && self.names.is_defined(&name.text)
        {
            let takes_shapes = matches!(
                callable,
                Callable::Shape | Callable::Transpose | Callable::Matrix
            );
            if takes_shapes
                && matches!(self.names.get(&name.text), Some(Ok(own)) if own.uses_variables())
            {
                let message = format!(
                    "`{}` could be the built-in function or the name in `[let]`",
                    name.text
                );
                return Err(name
                    .span
                    .error(message)
                    .with_hint("give yours another name"));
            } else if !takes_shapes
                && matches!(&argument.form, Form::Name(_) | Form::Quoted(_))
                && self.resolve(argument)?.ty() == Type::Shape
            {
                return self.name(name, Some(arguments), span);
            }
        }
        let (least, most, example) = callable.signature();
        let misuse = |what: &str| {
            let error = span.error(format!("`{}` {what}", name.text));
            Err(error.with_hint(format!("write it as `{}({example})`", name.text)))
        };
        if matches!(callable, Callable::Fold(_)) {
            return misuse("needs a member, a set and a colon");
        }
        if !(least..=most).contains(&arguments.len()) {
            return misuse(&match (least, most) {
                (1, 1) => "takes one argument".to_owned(),
                (_, usize::MAX) => format!("takes {least} or more arguments"),
                _ if least == most => format!("takes {least} arguments"),
                _ => format!("takes {least} or {most} arguments"),
            });
        }
        let arguments: Vec<_> = arguments
            .iter()
            .map(|a| self.resolve(a))
            .collect::<Result<_, _>>()?;
        self.apply(callable, &arguments, span)
    }

    /// There are as many `arguments` as `callable` takes, which is at least one.
    fn apply(&self, callable: Callable, arguments: &[Expr], span: &Span) -> Resolved {
        let first = |ty| arguments[0].clone().expect(ty);
        let each = |ty| {
            arguments
                .iter()
                .map(|a| a.clone().expect(ty))
                .collect::<Result<Vec<_>, _>>()
        };
        let vertices_after = |first: &Expr| -> Resolved {
            let set = arguments[1].clone().expect(Type::Vertices)?;
            self.check_same_shape(first, &set, span)?;
            Ok(set)
        };
        let even = || first(Type::Number).map(|x| span.expr(Node::Even(x)));
        let is = |ty| arguments[0].ty() == ty;
        Ok(span.expr(match callable {
            Callable::Function(function) => Node::Function(function, each(Type::Number)?),
            Callable::Sqrt => Node::Power(first(Type::Number)?, span.number(Rational::HALF)),
            Callable::Even => return even(),
            Callable::Odd => Node::Not(even()?),
            Callable::Reach => {
                let from = first(Type::Vertices)?;
                let stop = match (arguments.len(), from.owner()) {
                    (1, Some(shape)) => span.set(SetName::Nothing, shape),
                    _ => vertices_after(&from)?,
                };
                Node::Reach { from, stop }
            }
            Callable::Count => Node::Count(arguments[0].clone().expect_set()?),
            Callable::Weight if is(Type::Vertex) => Node::Weight(first(Type::Vertex)?),
            Callable::Weight => Node::Weight(first(Type::Vertices)?),
            Callable::Degree => Node::Degree(first(Type::Vertex)?),
            Callable::IndexPower => Node::IndexPower(first(Type::Vertex)?),
            Callable::Label => Node::Label(first(Type::Edge)?),
            Callable::Ends => Node::Ends(first(Type::Edge)?, vertices_after(&arguments[0])?),
            Callable::Within if is(Type::Vertex) || arguments[1].ty() == Type::Edges => {
                return self.contains(arguments[0].clone(), arguments[1].clone(), span);
            }
            Callable::Within => Node::Within(first(Type::Edge)?, vertices_after(&arguments[0])?),
            Callable::Entries => Node::Entries(first(Type::Edges)?),
            Callable::Ways => return self.ways(&arguments[0], span),
            Callable::Compose => Node::Compose(each(Type::Shape)?),
            Callable::Transpose if is(Type::Matrix) => Node::Transpose(first(Type::Matrix)?),
            Callable::Transpose => Node::Transpose(first(Type::Shape)?),
            Callable::Matrix => Node::Matrix(first(Type::Shape)?),
            Callable::Shape | Callable::Fold(_) => return Ok(first(Type::Shape)?.at(span)),
        }))
    }

    fn ways(&self, pattern: &Expr, span: &Span) -> Resolved {
        match *pattern.node() {
            Node::Variable(index)
                if matches!(
                    self.variables[index].class,
                    Class::Pattern(_) | Class::Overlap(_)
                ) =>
            {
                Ok(span.expr(Node::Ways(index)))
            }
            _ => {
                let error = pattern.span().error("`ways` is of a pattern");
                Err(error.with_hint("declare one in `forall`, as `P: pattern(g, t, h)`"))
            }
        }
    }
}
