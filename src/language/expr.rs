//! Typed expressions whose names are resolved.

use super::{Function, Measure, Node, Property, SetName, Span, Type};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// A well-typed expression. Cloning is cheap.
///
/// Two are equal when they have the same operations, wherever they were written and whatever
/// their bound names are.
#[derive(Clone)]
pub(crate) struct Expr(Arc<Inner>);

#[derive(Clone)]
struct Inner {
    node: Node,
    ty: Type,
    span: Span,
    name: Option<Arc<str>>,
    denies_a_premise: bool,
    summary: Summary,
}

/// What is known of a whole tree without walking it.
#[derive(Clone, Copy, Default)]
struct Summary {
    /// One bit for each variable that it mentions.
    variables: u32,
    /// One bit for each enclosing fold whose member it mentions.
    members: u32,
    /// One bit for each enclosing sum over shapes whose shape it mentions.
    listed: u32,
    symbolic: bool,
    logarithm: bool,
    size: usize,
    depth: usize,
}

impl Expr {
    /// The caller answers for the types: `ty` is that of `node`, whose operands fit it.
    pub(crate) fn new(node: Node, ty: Type, span: &Span) -> Self {
        Self(Arc::new(Inner {
            summary: Summary::of(&node),
            node,
            ty,
            span: span.clone(),
            name: None,
            denies_a_premise: false,
        }))
    }

    pub(crate) fn node(&self) -> &Node {
        &self.0.node
    }

    pub(crate) fn ty(&self) -> Type {
        self.0.ty
    }

    /// Where it was written. The parts of a `[let]` name's value point into its definition.
    pub(crate) fn span(&self) -> &Span {
        &self.0.span
    }

    /// What the user calls a member, or the member that a fold binds.
    pub(crate) fn name(&self) -> Option<&str> {
        self.0.name.as_deref()
    }

    /// Whether it has one value, whatever the variables and members are.
    pub(crate) fn is_closed(&self) -> bool {
        !self.uses_variables() && !self.uses_members()
    }

    /// Whether it depends on any variable, such as the shape of a coefficient.
    pub(crate) fn uses_variables(&self) -> bool {
        self.0.summary.variables != 0
    }

    pub(crate) fn uses_variable(&self, index: usize) -> bool {
        self.0.summary.variables & bit(index) != 0
    }

    /// Whether it depends on the member of a fold, or the shape of a sum, that encloses it.
    pub(crate) fn uses_members(&self) -> bool {
        self.0.summary.members != 0 || self.0.summary.listed != 0
    }

    /// Whether it may depend on the parameters or constants, directly or through the weights.
    pub(crate) fn is_symbolic(&self) -> bool {
        self.0.summary.symbolic
    }

    /// Whether it mentions `log`.
    pub(crate) fn has_logarithm(&self) -> bool {
        self.0.summary.logarithm
    }

    /// Whether `test` holds of it or of any expression within it.
    pub(crate) fn contains(&self, test: &dyn Fn(&Expr) -> bool) -> bool {
        test(self)
            || self
                .node()
                .operands()
                .into_iter()
                .any(|operand| operand.contains(test))
    }

    /// The shape that a set belongs to, with any transposes around it taken off.
    pub(crate) fn owner(&self) -> Option<&Expr> {
        match self.node() {
            Node::Set(_, shape) => Some(shape.untransposed()),
            Node::Combine(_, set, _) | Node::Reach { from: set, .. } => set.owner(),
            _ => None,
        }
    }

    /// Replaces each outermost expression for which `replace` gives another, of the same type.
    pub(crate) fn rewrite(&self, replace: &mut dyn FnMut(&Expr) -> Option<Expr>) -> Expr {
        if let Some(replacement) = replace(self) {
            return replacement;
        }
        let mut inner = Inner::clone(&self.0);
        for operand in inner.node.operands_mut() {
            *operand = operand.rewrite(replace);
        }
        inner.summary = Summary::of(&inner.node);
        Self(Arc::new(inner))
    }

    /// An expression of one shape, variable 0, said of `shape` instead.
    pub(crate) fn applied_to(&self, shape: &Expr) -> Expr {
        if *shape.node() == Node::Variable(0) {
            return self.clone();
        }
        self.rewrite(&mut |part| match part.node() {
            Node::Variable(0) => Some(shape.clone()),
            _ => (!part.uses_variable(0)).then(|| part.clone()),
        })
    }

    pub(crate) fn named(mut self, name: &str) -> Self {
        Arc::make_mut(&mut self.0).name = Some(name.into());
        self
    }

    pub(super) fn denying_a_premise(mut self) -> Self {
        Arc::make_mut(&mut self.0).denies_a_premise = true;
        self
    }

    /// Whether it is the `not a` of a disjunction that was written as `a implies b`.
    pub(crate) fn denies_a_premise(&self) -> bool {
        self.0.denies_a_premise
    }

    pub(crate) fn at(mut self, span: &Span) -> Self {
        Arc::make_mut(&mut self.0).span = span.clone();
        self
    }

    /// The number of nodes, counting a shared one each time that it is used.
    pub(super) fn size(&self) -> usize {
        self.0.summary.size
    }

    pub(super) fn depth(&self) -> usize {
        self.0.summary.depth
    }

    pub(crate) fn untransposed(&self) -> &Expr {
        match self.node() {
            Node::Transpose(shape) => shape.untransposed(),
            _ => self,
        }
    }
}

fn bit(index: usize) -> u32 {
    1 << index.min(31)
}

impl Summary {
    fn of(node: &Node) -> Self {
        let mut summary = Self {
            variables: node.variable().map_or(0, bit),
            members: if let Node::Member(index) = node {
                bit(*index)
            } else {
                0
            },
            listed: match node {
                Node::Listed(number) => bit(*number),
                _ => 0,
            },
            symbolic: is_symbolic(node),
            logarithm: matches!(node, Node::Function(Function::Log, _)),
            size: 1,
            depth: 1,
        };
        for (place, operand) in node.operands().into_iter().enumerate() {
            let part = operand.0.summary;
            let is_body = place == 1 && matches!(node, Node::Fold { .. });
            summary.variables |= part.variables;
            summary.members |= part.members >> u32::from(is_body);
            summary.listed |= match node {
                Node::OverShapes { number, range, .. } if place == range.numbers.len() => {
                    part.listed & !bit(*number)
                }
                _ => part.listed,
            };
            summary.symbolic |= part.symbolic;
            summary.logarithm |= part.logarithm;
            summary.size = summary.size.saturating_add(part.size);
            summary.depth = summary.depth.max(part.depth + 1);
        }
        summary
    }
}

fn is_symbolic(node: &Node) -> bool {
    matches!(
        node,
        Node::Parameter(_)
            | Node::Constant(_)
            | Node::Weight(_)
            | Node::Set(SetName::Leftmost | SetName::Rightmost, _)
            | Node::Measure(
                Measure::Norm | Measure::BiasedNorm | Measure::LogExponent,
                _
            )
            | Node::Is(Property::Left | Property::Middle | Property::Gamma, _)
            | Node::Part(..)
            | Node::Matrix(_)
            | Node::PlantedMean(..)
    )
}

impl PartialEq for Expr {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.ty() == other.ty() && self.node() == other.node()
    }
}

impl Eq for Expr {}

impl Hash for Expr {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.node().hash(state);
    }
}

impl fmt::Debug for Expr {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.node().fmt(f)
    }
}
