//! Vertex types and edge kinds (PR 7.1-7.9).

use super::Vertex;
use crate::number::{NumberError, Polynomial, Rational, Value};
use itertools::Itertools;

/// The position of a type in [`Model::types`].
pub(crate) type TypeId = usize;

/// The position of a kind in [`Model::kinds`].
pub(crate) type KindId = usize;

/// The most types, and the most kinds, that a model may have.
pub(crate) const MAX_TYPES: usize = 64;

/// What shapes are made of.
///
/// It has from 1 to [`MAX_TYPES`] types and at most as many kinds; a kind has from 1 to
/// [`MAX_ARITY`](super::MAX_ARITY) ends. The first type is the default in the notation.
#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub types: Vec<VertexType>,
    pub kinds: Vec<EdgeKind>,
}

/// A type of index (PR 7.3).
#[derive(Clone, Debug)]
pub(crate) struct VertexType {
    pub name: String,
    /// n_t, the number of indices of this type.
    pub size: Value,
    /// w_t, the power of the first parameter in `size`. It is positive (PR 7.51).
    pub weight: Polynomial,
    pub index: IndexMode,
}

/// How a type appears in the rows of the moment matrix.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum IndexMode {
    #[default]
    Powers,
    Multilinear,
    None,
}

/// A kind of input entry (PR 7.5).
#[derive(Clone, Debug)]
pub(crate) struct EdgeKind {
    pub name: String,
    /// The type of each end.
    pub ends: Vec<TypeId>,
    pub input: Input,
    /// Whether permuting the ends gives another entry.
    pub ordered: bool,
    /// Whether ends may repeat.
    pub diagonal: bool,
}

/// The law of an input entry.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Input {
    Rademacher,
    Gaussian,
    /// A bit that is 1 with this probability, centred and scaled to variance 1.
    Bernoulli(Value),
}

impl EdgeKind {
    /// The factors of the number of its entries. With x indices of a type, each is (x + shift)/orders.
    pub(crate) fn choices(&self) -> impl Iterator<Item = (TypeId, i64, i64)> {
        self.ends.iter().enumerate().map(|(place, &t)| {
            let i = self.ends[..place].iter().filter(|&&end| end == t).count() as i64;
            match (self.diagonal, self.ordered) {
                (false, false) => (t, -i, i + 1),
                (false, true) => (t, -i, 1),
                (true, false) => (t, i, i + 1),
                (true, true) => (t, 0, 1),
            }
        })
    }

    /// Calls `found` with the ends of each entry that starts with `ends`, on vertices of these types.
    pub(crate) fn each_entry<E>(
        &self,
        types: &[TypeId],
        ends: &mut Vec<Vertex>,
        found: &mut impl FnMut(&[Vertex]) -> Result<(), E>,
    ) -> Result<(), E> {
        let rest = &self.ends[ends.len()..];
        let Some(&wanted) = rest.first() else {
            return found(ends);
        };
        let choices = |t: TypeId| {
            // In an unordered entry, the ends of each type increase.
            let previous = ends.iter().rfind(|&&end| !self.ordered && types[end] == t);
            let is_free = |v: &Vertex| types[*v] == t && (self.diagonal || !ends.contains(v));
            let from = previous.copied().unwrap_or(0);
            (from..types.len()).filter(is_free).collect_vec()
        };
        // Without this check a kind with many ends could run into dead ends for ever.
        let is_short = |&t: &TypeId| choices(t).len() < self.vertices_needed(rest, t);
        if is_short(&wanted) || (ends.is_empty() && rest.iter().any(is_short)) {
            return Ok(());
        }
        for vertex in choices(wanted) {
            ends.push(vertex);
            self.each_entry(types, ends, found)?;
            ends.pop();
        }
        Ok(())
    }

    /// The fewest vertices of a type that some of its `ends` can lie on.
    pub(super) fn vertices_needed(&self, ends: &[TypeId], t: TypeId) -> usize {
        let count = ends.iter().filter(|&&end| end == t).count();
        if self.diagonal { count.min(1) } else { count }
    }

    /// The number of its entries among `vertices(t)` indices of each type.
    pub(crate) fn entries(
        &self,
        vertices: impl Fn(TypeId) -> Polynomial,
    ) -> Result<Polynomial, NumberError> {
        self.choices()
            .try_fold(Polynomial::from(1), |entries, (t, shift, orders)| {
                let choices = vertices(t) + Polynomial::from(shift);
                entries.checked_mul(&choices.scaled(&Rational::new(1, orders)))
            })
    }
}

impl Input {
    /// Whether an edge may have a label above 1. A law on two points has no such polynomial (PR 7.20).
    pub(crate) fn has_labels(&self) -> bool {
        matches!(self, Self::Gaussian)
    }
}

impl Model {
    /// Simple graphs with ±1 input: one type `node`, and one kind `edge`.
    pub(crate) fn simple_graphs(size: Value, weight: Polynomial) -> Self {
        let node = VertexType {
            name: "node".into(),
            size,
            weight,
            index: IndexMode::Powers,
        };
        let edge = EdgeKind {
            name: "edge".into(),
            ends: vec![0, 0],
            input: Input::Rademacher,
            ordered: false,
            diagonal: false,
        };
        Self {
            types: vec![node],
            kinds: vec![edge],
        }
    }

    /// Whether some input is a bit whose bias depends on the parameters.
    pub(crate) fn may_be_sparse(&self) -> bool {
        let mut inputs = self.kinds.iter().map(|kind| &kind.input);
        inputs.any(|input| matches!(input, Input::Bernoulli(p) if !p.is_constant()))
    }

    pub(crate) fn kind_named(&self, name: &str) -> Option<KindId> {
        self.kinds.iter().position(|kind| kind.name == name)
    }

    /// The kinds whose ends have these types, in some order.
    pub(super) fn kinds_joining(&self, types: &[TypeId]) -> impl Iterator<Item = KindId> {
        let sorted = |types: &[TypeId]| types.iter().copied().sorted().collect_vec();
        let wanted = sorted(types);
        self.kinds
            .iter()
            .positions(move |kind| sorted(&kind.ends) == wanted)
    }
}
