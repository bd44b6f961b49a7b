//! Expressions in the form in which they run fast. Shapes are variables, by number.

use crate::language::{Comparison, Expr, Fold, Measure, Property, SetName, SetOperation};

/// How deeply folds may nest in a plan. Deeper ones need the evaluator's count of steps.
pub(crate) const DEPTH: usize = 2;

/// An integer, or a truth value as 1 or 0. Members are numbered from the outermost fold.
pub(crate) enum Plan {
    Constant(i64),
    /// A variable that is a natural number, or the number of one that is a kind.
    Natural(usize),
    /// A constant, and terms with their multipliers.
    Linear(i64, Vec<(i64, Plan)>),
    /// Each factor with whether it is a truth value, which ends the product if it is false.
    Product(Vec<(bool, Plan)>),
    Min(Vec<Plan>),
    Max(Vec<Plan>),
    And(Vec<Plan>),
    Or(Vec<Plan>),
    Not(Box<Plan>),
    Even(Box<Plan>),
    /// How an integer compares with zero.
    Sign(Comparison, Box<Plan>),
    SameVertices(Set, Set),
    SameMember(usize, usize),
    Count(Members),
    Fold {
        fold: Fold,
        members: Members,
        level: usize,
        body: Box<Plan>,
    },
    Degree(Member),
    IndexPower(Member),
    /// A vertex's type, which determines its weight.
    TypeOf(Member),
    Label(Member),
    Ends(Member, Set),
    Within(Member, Set),
    Contains(Member, Set),
    OfKinds(Member, u64),
    Measure(Measure, usize),
    Is(Property, usize),
    /// A truth value that the `keys` determine, with the number of its table of answers.
    Remembered {
        expr: Expr,
        keys: Vec<Key>,
        table: usize,
    },
    /// A truth value that only the evaluator can find.
    Evaluated(Expr),
}

/// The member of the fold at `level`, which ranges over the variable `shape`.
#[derive(Clone, Copy)]
pub(crate) struct Member {
    pub level: usize,
    pub shape: usize,
}

pub(crate) enum Set {
    Named(SetName, usize),
    Combine(SetOperation, Box<[Set; 2]>),
    Reach(usize, Box<[Set; 2]>),
}

pub(crate) enum Members {
    Vertices(Set),
    /// A shape's edges, with a bit for each kind that is wanted.
    Edges(usize, u64),
    /// A shape's edges of the kind that is the second variable.
    OfKindVariable(usize, usize),
}

/// Some integers that a value depends on.
pub(crate) enum Key {
    Integer(Plan),
    /// The number of vertices of each type.
    Counts(usize, Set),
    /// The same, for the vertices that make up the norm.
    Norm(usize),
    Each(Each),
}

/// Some small integers for each member. They are sorted if their order does not matter.
pub(crate) struct Each {
    pub members: Members,
    pub level: usize,
    pub features: Vec<Plan>,
    pub sorted: bool,
}

/// The bits that one feature of a member may take.
pub(crate) const FEATURE_BITS: usize = 15;
pub(crate) const MAX_FEATURES: usize = 63 / FEATURE_BITS;
