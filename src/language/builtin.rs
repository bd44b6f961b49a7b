//! The words that the language itself defines.

use super::{Fold, Function, MatrixFunction, Measure, Part, Property, SetName};

/// Something that a shape has. With one shape in scope it needs no argument.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Attribute {
    Set(SetName),
    Measure(Measure),
    Is(Property),
    Part(Part),
    Coefficient,
    Floating,
}

/// A function that always has arguments, so that its name is free for other uses.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Callable {
    Function(Function),
    Fold(Fold),
    Sqrt,
    Even,
    Odd,
    Reach,
    Count,
    Weight,
    Degree,
    IndexPower,
    Label,
    Ends,
    Within,
    Entries,
    Ways,
    Shape,
    Compose,
    Transpose,
    Matrix,
}

pub(super) const ATTRIBUTES: &[(&str, Attribute)] = &[
    ("vertices", Attribute::Set(SetName::Vertices)),
    ("edges", Attribute::Set(SetName::Edges)),
    ("U", Attribute::Set(SetName::U)),
    ("V", Attribute::Set(SetName::V)),
    ("interior", Attribute::Set(SetName::Interior)),
    ("isolated", Attribute::Set(SetName::Isolated)),
    ("floating", Attribute::Floating),
    ("leftmost", Attribute::Set(SetName::Leftmost)),
    ("rightmost", Attribute::Set(SetName::Rightmost)),
    ("labels", Attribute::Measure(Measure::Labels)),
    ("degree", Attribute::Measure(Measure::Degree)),
    ("components", Attribute::Measure(Measure::Components)),
    ("automorphisms", Attribute::Measure(Measure::Automorphisms)),
    ("norm", Attribute::Measure(Measure::Norm)),
    ("log_exponent", Attribute::Measure(Measure::LogExponent)),
    ("biased_norm", Attribute::Measure(Measure::BiasedNorm)),
    ("coefficient", Attribute::Coefficient),
    ("is_proper", Attribute::Is(Property::Proper)),
    ("is_left", Attribute::Is(Property::Left)),
    ("is_middle", Attribute::Is(Property::Middle)),
    ("is_trivial", Attribute::Is(Property::Trivial)),
    ("is_gamma", Attribute::Is(Property::Gamma)),
    ("left_part", Attribute::Part(Part::Left)),
    ("middle_part", Attribute::Part(Part::Middle)),
    ("right_part", Attribute::Part(Part::Right)),
];

pub(super) const CALLABLES: &[(&str, Callable)] = &[
    ("sqrt", Callable::Sqrt),
    ("min", Callable::Function(Function::Min)),
    ("max", Callable::Function(Function::Max)),
    ("abs", Callable::Function(Function::Abs)),
    ("factorial", Callable::Function(Function::Factorial)),
    (
        "double_factorial",
        Callable::Function(Function::DoubleFactorial),
    ),
    ("falling", Callable::Function(Function::Falling)),
    ("binomial", Callable::Function(Function::Binomial)),
    ("hermite", Callable::Function(Function::Hermite)),
    ("exponent", Callable::Function(Function::Exponent)),
    ("log", Callable::Function(Function::Log)),
    ("ln", Callable::Function(Function::Log)),
    ("even", Callable::Even),
    ("odd", Callable::Odd),
    ("sum", Callable::Fold(Fold::Sum)),
    ("prod", Callable::Fold(Fold::Product)),
    ("all", Callable::Fold(Fold::All)),
    ("any", Callable::Fold(Fold::Any)),
    ("reach", Callable::Reach),
    ("count", Callable::Count),
    ("weight", Callable::Weight),
    ("deg", Callable::Degree),
    ("power", Callable::IndexPower),
    ("label", Callable::Label),
    ("ends", Callable::Ends),
    ("within", Callable::Within),
    ("entries", Callable::Entries),
    ("ways", Callable::Ways),
    ("shape", Callable::Shape),
    ("compose", Callable::Compose),
    ("transpose", Callable::Transpose),
    ("M", Callable::Matrix),
];

/// A file's own names hide these.
pub(super) const MATRIX_FUNCTIONS: &[(&str, MatrixFunction)] = &[
    ("trace", MatrixFunction::Trace),
    ("expectation", MatrixFunction::Expectation),
    ("hadamard", MatrixFunction::Hadamard),
    ("norm", MatrixFunction::Norm),
];

/// The set that a sum over shapes ranges over.
pub(super) const SHAPES: &str = "shapes";

pub(super) const TRUTHS: &[(&str, bool)] = &[("true", true), ("false", false)];

/// Finds a word in any letter case. `U`, `V` and `M` are exact, since `u`, `v` and `m` mean other things.
pub(super) fn find<T: Copy>(table: &[(&str, T)], word: &str) -> Option<T> {
    let matches =
        |known: &str| known == word || known.len() > 1 && known.eq_ignore_ascii_case(word);
    table
        .iter()
        .find(|(known, _)| matches(known))
        .map(|&(_, meaning)| meaning)
}

/// The word for a meaning.
pub(super) fn spelling<T: PartialEq>(table: &[(&'static str, T)], meaning: T) -> &'static str {
    table
        .iter()
        .find(|(_, known)| *known == meaning)
        .map_or("", |(word, _)| word)
}

pub(super) fn words<T>(table: &'static [(&'static str, T)]) -> impl Iterator<Item = &'static str> {
    table.iter().map(|(word, _)| *word)
}

impl Callable {
    /// The least and the most arguments that it takes, and a call to show in a hint.
    pub(super) fn signature(self) -> (usize, usize, &'static str) {
        match self {
            Self::Function(Function::Min | Function::Max) => (1, usize::MAX, "x, y"),
            Self::Function(Function::Falling | Function::Binomial) => (2, 2, "x, j"),
            Self::Function(Function::Hermite) => (2, 2, "j, x"),
            Self::Function(_) | Self::Sqrt | Self::Even | Self::Odd => (1, 1, "x"),
            Self::Fold(_) => (1, 1, "v in vertices: ..."),
            Self::Reach => (1, 2, "U, leftmost"),
            Self::Count | Self::Weight => (1, 1, "vertices"),
            Self::Degree | Self::IndexPower => (1, 1, "v"),
            Self::Label => (1, 1, "e"),
            Self::Ends | Self::Within => (2, 2, "e, U"),
            Self::Entries => (1, 1, "edges"),
            Self::Ways => (1, 1, "P"),
            Self::Shape | Self::Matrix => (1, 1, "'u | u-v | v'"),
            Self::Compose => (2, usize::MAX, "a, b"),
            Self::Transpose => (1, 1, "a"),
        }
    }
}
