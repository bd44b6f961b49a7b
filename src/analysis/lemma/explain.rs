//! An instance as a reader wants it: its variables, and the values of the two sides of the claim.

use crate::language::{Binding, Class, Datum, Evaluator, Expr, Fold, Node, SetOperation, Type};
use crate::number::{NoAssumptions, Order, SignsAt, Value};
use crate::reader::lemma::{Instance, Member, Written, is_power_by_weight};
use crate::shape::NamedShape;
use crate::shape::algebra::Matrix;
use itertools::Itertools;

/// A value, with names for its vertices.
#[derive(Clone, Debug)]
pub(crate) enum Shown {
    Number(Value),
    Shape(NamedShape),
    Matrix(Matrix),
    /// The names of some vertices, or of some edges.
    Set(Vec<String>),
    Truth(bool),
    /// A type or a kind.
    Words(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Explained {
    pub variables: Vec<(String, Shown)>,
    /// The sides of the comparison that decides the claim, each with its value, in written order.
    pub sides: Vec<(Expr, Shown)>,
    /// The shapes, other than variables, by whose names some of these sets are shown.
    pub owners: Vec<(Expr, Shown)>,
    /// Left minus right, if the sides are matrices.
    pub difference: Option<Matrix>,
    /// Whether the lemma is an identity of matrices, whose failure needs no point to be seen.
    pub is_identity: bool,
}

pub(crate) fn explain(written: Written, instance: &Instance) -> Explained {
    let (scope, bindings) = (written.scope(), instance.bindings());
    let order = written.at(&instance.point);
    let evaluator = Evaluator::new(scope, &order);
    let show = |expr: &Expr| show(&evaluator, expr, &bindings);
    let variables = written
        .lemma
        .variables
        .iter()
        .zip(&instance.members)
        .filter_map(|(variable, member)| {
            let shown = match (member, &variable.class) {
                (Member::Shape(shape), _) => Shown::Shape(shape.clone().into()),
                (Member::Pattern(pattern), _) => Shown::Shape(pattern.shape().clone().into()),
                (Member::Separator(set), Class::Separator(of)) => braced(
                    NamedShape::from(evaluator.shape(of.untransposed(), &bindings).ok()?)
                        .names_of(*set),
                ),
                (Member::Separator(_), _) => return None,
                (Member::Natural(number), _) => {
                    Shown::Number(crate::number::Rational::from(*number).into())
                }
                (Member::Type(id), _) => Shown::Words(scope.model().types[*id].name.clone()),
                (Member::Kind(id), _) => Shown::Words(scope.model().kinds[*id].name.clone()),
            };
            Some((variable.name.clone(), shown))
        });
    let is_complete = bindings.len() == written.lemma.variables.len();
    let deciding = is_complete.then(|| deciding(&evaluator, &written.lemma.claim, &bindings));
    let mut parts = deciding.map(sides_of).unwrap_or_default();
    // `a >= b` is held as `b <= a`.
    if parts
        .iter()
        .all(|part| deciding.is_some_and(|whole| is_written_in(part, whole)))
    {
        parts.sort_by_key(|part| part.span().range().start);
    }
    // Matrices read best as identities in the sizes, but only a point gives weights their factors.
    let symbolic = |order: &dyn Order| {
        let evaluator = Evaluator::new(scope, order);
        let side = |part: &Expr| {
            let is_symbolic = part.ty() == Type::Matrix && !part.contains(&is_power_by_weight);
            let matrix = is_symbolic.then(|| evaluator.matrix(part, &bindings).ok())??;
            Some((part.clone(), Shown::Matrix(matrix)))
        };
        parts.iter().map(side).collect::<Option<Vec<_>>>()
    };
    let identity = symbolic(&NoAssumptions).filter(|sides| !sides.is_empty());
    let is_identity = identity.is_some()
        && matches!(written.lemma.claim.node(), Node::Compare(..))
        && !written.lemma.hypotheses.iter().any(Expr::is_symbolic);
    let at_point = |part: &Expr| Some((part.clone(), show(part)?));
    let sides = identity
        .or_else(|| (!order.has_exact_weights()).then(|| symbolic(&SignsAt(&instance.point)))?)
        .unwrap_or_else(|| parts.iter().filter_map(at_point).collect());
    let difference = match &sides[..] {
        [(_, Shown::Matrix(left)), (_, Shown::Matrix(right))] => left.sub(right).ok(),
        _ => None,
    };
    let separated = written
        .lemma
        .variables
        .iter()
        .filter_map(|own| match &own.class {
            Class::Separator(of) if is_complete => Some(of.untransposed()),
            _ => None,
        });
    let sets = sides.iter().filter(|(_, own)| matches!(own, Shown::Set(_)));
    let owners = separated.chain(sets.filter_map(|(set, _)| set.owner()));
    let owners = owners
        .filter(|own| !matches!(own.node(), Node::Variable(_)))
        .dedup();
    Explained {
        owners: owners
            .filter_map(|own| Some((own.clone(), show(own)?)))
            .collect(),
        variables: variables.collect(),
        sides,
        difference,
        is_identity,
    }
}

/// What to show of the part that decides a claim: its two sides, or else itself, as they were written.
fn sides_of(part: &Expr) -> Vec<Expr> {
    match part.node() {
        // An inclusion is held as a count that is 0, and both of these have its place.
        Node::Compare(_, count, zero)
            if count.span().range() == zero.span().range()
                && let Node::Count(outside) = count.node()
                && let Node::Combine(SetOperation::Difference, a, b) = outside.node() =>
        {
            vec![a.clone(), b.clone()]
        }
        Node::Compare(_, a, b) => vec![a.clone(), b.clone()],
        // A premise is held denied, in its own place.
        Node::Not(premise) if part.denies_a_premise() => vec![premise.clone().at(part.span())],
        _ if part.denies_a_premise() => vec![part.span().expr(Node::Not(part.clone()))],
        _ => vec![part.clone()],
    }
}

fn is_written_in(part: &Expr, whole: &Expr) -> bool {
    std::sync::Arc::ptr_eq(part.span().source(), whole.span().source())
}

/// The innermost part of a truth value that gives it its value.
fn deciding<'e>(evaluator: &Evaluator, expr: &'e Expr, bindings: &[Binding]) -> &'e Expr {
    let with_value = |parts: &'e [Expr], value| {
        let found = parts.iter().find(|part| {
            evaluator
                .truth(part, bindings)
                .is_ok_and(|truth| truth == value)
        });
        found.or(parts.last())
    };
    let inner = match expr.node() {
        Node::And(parts) => with_value(parts, false),
        Node::Or(parts) => with_value(parts, true),
        Node::Not(inner)
            if !matches!(
                inner.node(),
                Node::Is(..)
                    | Node::Even(_)
                    | Node::Fold {
                        fold: Fold::All | Fold::Any,
                        ..
                    }
                    | Node::OverShapes { .. }
            ) =>
        {
            Some(inner)
        }
        _ => None,
    };
    inner.map_or(expr, |inner| deciding(evaluator, inner, bindings))
}

fn show(evaluator: &Evaluator, expr: &Expr, bindings: &[Binding]) -> Option<Shown> {
    let owner = || {
        Some(NamedShape::from(
            evaluator.shape(expr.owner()?, bindings).ok()?,
        ))
    };
    let (point, is_exact) = (
        evaluator.order().as_point()?,
        evaluator.order().has_exact_weights(),
    );
    Some(match evaluator.datum(expr, bindings).ok()? {
        Datum::Number(value) => {
            let number = point.centre().value(&value, is_exact).ok()?;
            match point.value(&value, is_exact).ok()?.factors().is_empty() {
                true => Shown::Number(number),
                false => Shown::Words(format!(
                    "about({})",
                    evaluator.scope().symbols().formula(&number)
                )),
            }
        }
        Datum::Truth(truth) => Shown::Truth(truth),
        Datum::Vertices(set) => braced(owner()?.names_of(set)),
        Datum::Edges(edges) => {
            let names = owner()?.names;
            braced(
                edges
                    .iter()
                    .map(|edge| edge.ends().map(|end| &names[end]).join("-")),
            )
        }
        Datum::Shape(shape) => Shown::Shape(shape.into()),
        Datum::Matrix(matrix) => Shown::Matrix(
            matrix
                .with_coefficients(|own| point.value(own, is_exact))
                .ok()?,
        ),
    })
}

fn braced(members: impl IntoIterator<Item: std::fmt::Display>) -> Shown {
    Shown::Set(members.into_iter().map(|own| own.to_string()).collect())
}
