//! The functions of matrices, and sums over shapes.

use super::{Resolved, Resolver};
use crate::language::limits::MAX_SHAPE_SUMS;
use crate::language::scope::read_side;
use crate::language::syntax::{Form, Name, Syntax};
use crate::language::{Diagnostic, Fold, MatrixFunction, Node, ShapeRange, Span, Type};
use itertools::Itertools;

impl Resolver<'_> {
    pub(super) fn matrix_function(
        &mut self,
        function: MatrixFunction,
        name: &Name,
        arguments: &[Syntax],
        span: &Span,
    ) -> Resolved {
        let (is_counted, takes, example) = match function {
            MatrixFunction::Hadamard => (arguments.len() >= 2, "two or more matrices", "X, Y"),
            _ => (arguments.len() == 1, "one matrix", "M('u | u-v | v')^2"),
        };
        if !is_counted {
            let error = span.error(format!("`{}` takes {takes}", name.text));
            return Err(error.with_hint(format!("write it as `{}({example})`", name.text)));
        }
        let matrices = arguments.iter().map(|a| self.typed(a, Type::Matrix));
        let matrices: Vec<_> = matrices.try_collect()?;
        super::blocks::check_function(function, &matrices)?;
        Ok(span.expr(Node::OfMatrices(function, matrices)))
    }

    /// `fold(member in shapes(arguments): body)`.
    pub(super) fn over_shapes(
        &mut self,
        fold: Fold,
        member: &Name,
        (arguments, place): (&[Syntax], &Span),
        body: &Syntax,
        span: &Span,
    ) -> Resolved {
        let range = self.shape_range(arguments, place)?;
        // A `[let]` name cannot mention its own shape within such a sum, so nothing is captured when
        // that is replaced by a listed shape with the same number.
        let number = self.listed.len();
        if number == MAX_SHAPE_SUMS {
            return Err(span.error(format!(
                "sums over shapes nest at most {MAX_SHAPE_SUMS} deep"
            )));
        }
        let shape = member.span.expr(Node::Listed(number));
        if number == 0 {
            (self.names_listed, self.bare_word) = (false, None);
        }
        self.listed.push(shape.named(&member.text));
        let body = self.resolve(body);
        self.listed.pop();
        let body = match (fold, body?) {
            // `M` always names its shape, which says nothing of the words beside it.
            (Fold::Sum, body) if body.ty() == Type::Matrix => body,
            _ if let Some(word) = self.bare_word.as_ref().filter(|_| number == 0)
                && self.names_listed
                && self.variables.iter().any(|own| own.class.is_shape()) =>
            {
                let (span, word, shape) = (&word.span, &word.text, &member.text);
                let error = span.error(format!("`{word}` of which shape? There are several here"));
                return Err(error.with_hint(format!(
                    "write `{word}({shape})`; to compare with another shape, name that in a lemma's `forall`"
                )));
            }
            (Fold::Sum, body) => body.expect(Type::Number)?,
            (Fold::All | Fold::Any, body) => body.expect(Type::Truth)?,
            (Fold::Product, _) => {
                let error = span.error("`prod` does not range over shapes");
                return Err(error.with_hint("`sum`, `all` and `any` do"));
            }
        };
        let node = Node::OverShapes {
            fold,
            number,
            range,
            body,
        };
        Ok(span.expr(node).named(&member.text))
    }

    fn shape_range(&mut self, arguments: &[Syntax], span: &Span) -> Result<ShapeRange, Diagnostic> {
        let model = self.model(span)?;
        let has_labels = model.kinds.iter().any(|kind| kind.input.has_labels());
        if !(3..=4).contains(&arguments.len()) {
            let error = span.error(
                "`shapes` takes two sides, a number of vertices, and perhaps a bound on the labels",
            );
            return Err(error
                .with_hint("write it as `shapes(2, 2, 5)` or `shapes('u s:sample', 'v', 4, 6)`"));
        }
        if has_labels && arguments.len() == 3 {
            let error = span.error("with Gaussian input there are infinitely many such shapes");
            return Err(error.with_hint(
                "bound the sum of the labels by a fourth argument, as in `shapes(1, 1, 3, 4)`",
            ));
        }
        let mut range = ShapeRange::default();
        for (place, argument) in arguments.iter().enumerate() {
            let number = match (&argument.form, range.written.get_mut(place)) {
                (Form::Quoted(text), Some(written)) => {
                    let side = read_side(model, text)?;
                    argument.span.number(written.insert(side).len())
                }
                _ => self.typed(argument, Type::Number)?,
            };
            range.numbers.push(number);
        }
        Ok(range)
    }
}
