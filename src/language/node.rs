//! The operations that an expression is built from.

use super::Expr;
use crate::number::{Rational, Symbol};
pub(crate) use crate::shape::Part;
use crate::shape::{KindId, Shape, Side, TypeId};

/// What an expression stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    Number,
    Truth,
    Vertex,
    Edge,
    Vertices,
    Edges,
    Shape,
    Matrix,
}

/// One operation, in normal form.
///
/// There is no node for a `[let]` name or for `coefficient`, which are replaced by their
/// definitions, nor for what can be said with the others: `a - b`, `a / b`, `sqrt`, `odd`,
/// `implies`, `!=`, `>`, `>=`, `>>` and chained comparisons.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    /// A variable of a lemma, by its place in `forall`: a shape, a pattern (which stands for its
    /// τ_P), a separator or a natural number. The shape of a coefficient or a filter is variable 0.
    Variable(usize),
    /// The vertex or edge of an enclosing [`Node::Fold`]: 0 is that of the innermost.
    Member(usize),
    /// The shape of the innermost enclosing [`Node::OverShapes`] that has this number.
    Listed(usize),

    Rational(Rational),
    Parameter(Symbol),
    Constant(Symbol),
    /// Of numbers or of matrices. The empty sum is zero.
    Sum(Vec<Expr>),
    /// Of a number or a matrix.
    Negate(Expr),
    /// Of numbers, or of matrices and numbers. It is taken from left to right, and is zero as soon
    /// as it meets the [`Node::Indicator`] of a falsehood, even if a later factor has no value.
    Product(Vec<Expr>),
    Reciprocal(Expr),
    /// A number to the power of a number.
    Power(Expr, Expr),
    Function(Function, Vec<Expr>),
    /// A truth value as 1 or 0.
    Indicator(Expr),

    /// Taken from left to right, until one is false. The empty conjunction is true.
    And(Vec<Expr>),
    /// Taken from left to right, until one is true. The empty disjunction is false.
    Or(Vec<Expr>),
    Not(Expr),
    /// Of an integer.
    Even(Expr),
    /// Of two numbers; [`Comparison::Equal`] is of any two things of one type.
    Compare(Comparison, Expr, Expr),

    /// A set of the given shape. Sets that meet in one operation are always of one shape.
    Set(SetName, Expr),
    Combine(SetOperation, Expr, Expr),
    /// `reach(from, stop)`: the vertices that paths from `from` reach, stopping at `stop`.
    Reach {
        from: Expr,
        stop: Expr,
    },
    Count(Expr),
    /// Of a set of vertices, or of one vertex.
    Weight(Expr),
    /// `fold(x in set: body)`, where `x` is `Member(0)` in `body`.
    Fold {
        fold: Fold,
        set: Expr,
        body: Expr,
    },

    /// `deg(v)`: the sum of the labels at a vertex.
    Degree(Expr),
    /// `power(v)`: a vertex's power in U plus its power in V.
    IndexPower(Expr),
    Label(Expr),
    /// `ends(e, S)`: how many of an edge's ends lie in a set of vertices, with repeats.
    Ends(Expr, Expr),
    /// `within(e, S)`: whether all of an edge's ends lie in a set of vertices.
    Within(Expr, Expr),
    /// `x in S`: whether a vertex or an edge belongs to a set of its own sort.
    Contains(Expr, Expr),
    /// `v in e`: whether a vertex is an end of an edge.
    IsEnd(Expr, Expr),
    /// `entries(K)`: how many input entries of some kinds have all their ends in the shape.
    Entries(Expr),

    /// A number of a shape.
    Measure(Measure, Expr),
    /// The coefficient that priors and signals give a shape, where no formula states it. The second operand
    /// is never evaluated. It holds all that the mean depends on, for whatever asks what an expression reads.
    PlantedMean(Expr, Expr),
    /// Whether a shape has a property.
    Is(Property, Expr),
    /// PR's N(P), for the pattern that is this variable.
    Ways(usize),

    /// A shape written out.
    Shape(Box<Shape>),
    /// Of two or more shapes.
    Compose(Vec<Expr>),
    /// Of a shape or a matrix. A shape keeps its vertices and edges, and swaps U with V.
    Transpose(Expr),
    Part(Part, Expr),
    /// `M(shape)`.
    Matrix(Expr),
    /// Of one matrix, or for [`MatrixFunction::Hadamard`] of two or more.
    OfMatrices(MatrixFunction, Vec<Expr>),
    /// `fold(a in shapes(...): body)`, where `a` is `Listed(number)` in `body`. A sum is of numbers or
    /// of matrices, and there is no product.
    OverShapes {
        fold: Fold,
        number: usize,
        range: ShapeRange,
        body: Expr,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum MatrixFunction {
    /// The expected trace under the null input.
    Trace,
    Expectation,
    /// The entrywise product.
    Hadamard,
    /// The largest norm among the terms.
    Norm,
}

/// `shapes(A, B, N)` or `shapes(A, B, N, L)`: the proper shapes with sides A and B, exactly N
/// vertices, and labels that add up to at most L.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ShapeRange {
    /// A and B, where they are written out and not given by their size.
    pub written: [Option<Side>; 2],
    /// The sizes of A and B, then N, and perhaps L.
    pub numbers: Vec<Expr>,
}

/// A function of numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Function {
    Min,
    Max,
    Abs,
    Factorial,
    DoubleFactorial,
    Falling,
    Binomial,
    /// The monic He_j(x).
    Hermite,
    /// The power of the first parameter.
    Exponent,
    /// Only in an assumption between parameters, which reads it by bounds. The evaluator gives it no value.
    Log,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Comparison {
    Equal,
    Less,
    LessEqual,
    /// Smaller by a positive power of the first parameter.
    MuchLess,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SetName {
    Vertices,
    /// The empty set of vertices.
    Nothing,
    U,
    V,
    Interior,
    /// The interior vertices that have no edge.
    Isolated,
    Leftmost,
    Rightmost,
    OfType(TypeId),
    /// The vertices of the type that is this variable.
    OfTypeVariable(usize),
    Edges,
    OfKind(KindId),
    /// The edges of the kind that is this variable.
    OfKindVariable(usize),
    /// The separator that is this variable.
    Separator(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SetOperation {
    Union,
    Intersection,
    Difference,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fold {
    Sum,
    /// Zero as soon as it meets a falsehood, like [`Node::Product`].
    Product,
    All,
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Measure {
    /// The sum of the labels.
    Labels,
    /// The sum of the powers in U and in V.
    Degree,
    Components,
    Automorphisms,
    /// The norm bound, a power of the first parameter.
    Norm,
    /// The exact power of log n in the norm.
    LogExponent,
    /// The norm bound for p-biased input.
    BiasedNorm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Property {
    Proper,
    Left,
    Middle,
    Trivial,
    Gamma,
}

impl Type {
    /// Its name in a message, with an article.
    pub(crate) fn describe(self) -> &'static str {
        match self {
            Self::Number => "a number",
            Self::Truth => "a truth value",
            Self::Vertex => "a vertex",
            Self::Edge => "an edge",
            Self::Vertices => "a set of vertices",
            Self::Edges => "a set of edges",
            Self::Shape => "a shape",
            Self::Matrix => "a matrix",
        }
    }
}

/// Lists the operands once, for both shared and mutable access.
macro_rules! operands {
    ($node:expr, $iter:ident) => {
        match $node {
            Node::Variable(_) | Node::Member(_) | Node::Listed(_) => Vec::new(),
            Node::Ways(_) | Node::Shape(_) => Vec::new(),
            Node::Rational(_) | Node::Parameter(_) | Node::Constant(_) => Vec::new(),
            Node::Sum(all) | Node::Product(all) | Node::And(all) | Node::Or(all) => {
                all.$iter().collect()
            }
            Node::Function(_, all) | Node::Compose(all) | Node::OfMatrices(_, all) => {
                all.$iter().collect()
            }
            Node::OverShapes { range, body, .. } => range.numbers.$iter().chain([body]).collect(),
            Node::Negate(a) | Node::Reciprocal(a) | Node::Indicator(a) | Node::Not(a) => vec![a],
            Node::Even(a) | Node::Set(_, a) | Node::Count(a) | Node::Weight(a) => vec![a],
            Node::Degree(a) | Node::IndexPower(a) | Node::Label(a) => vec![a],
            Node::Measure(_, a) | Node::Is(_, a) | Node::Entries(a) => vec![a],
            Node::Transpose(a) | Node::Part(_, a) | Node::Matrix(a) => vec![a],
            Node::Power(a, b) | Node::Compare(_, a, b) | Node::Combine(_, a, b) => vec![a, b],
            Node::Ends(a, b) | Node::Within(a, b) | Node::Contains(a, b) => vec![a, b],
            Node::IsEnd(a, b) | Node::PlantedMean(a, b) => vec![a, b],
            Node::Reach { from: a, stop: b }
            | Node::Fold {
                set: a, body: b, ..
            } => vec![a, b],
        }
    };
}

impl Node {
    /// The expressions directly below this one, in the order in which they are written.
    pub(crate) fn operands(&self) -> Vec<&Expr> {
        operands!(self, iter)
    }

    pub(super) fn operands_mut(&mut self) -> Vec<&mut Expr> {
        operands!(self, iter_mut)
    }

    /// The variable that this node itself names, apart from its operands.
    pub(super) fn variable(&self) -> Option<usize> {
        use SetName::{OfKindVariable, OfTypeVariable, Separator};
        match *self {
            Self::Variable(index) | Self::Ways(index) => Some(index),
            Self::Set(OfTypeVariable(index) | OfKindVariable(index) | Separator(index), _) => {
                Some(index)
            }
            _ => None,
        }
    }
}
