//! The three conditions, and the matrices that they compare (PR 7.80, 7.84, Theorem 7.86).

use crate::number::{NumberError, Point, Polynomial, Rational, Value};
use crate::shape::{IndexMode, Model, Shape, ShapeError, Side, VertexSet, Weights};
use serde::{Deserialize, Serialize};

/// The most vertices on sparse edges in a witness.
const MAX_SPARSE_ENDS: usize = 12;

/// One instance of a condition. Its matrices have a row for each left shape σ with V_σ ≡ U.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Condition<S = Shape> {
    /// Condition 1: H_U is positive semidefinite.
    Semidefinite,
    /// Condition 2 for a non-trivial middle shape τ: H_U outweighs B_norm(τ)·H_τ.
    Middle(S),
    /// Condition 3 for a γ: H_U outweighs B(γ)²·H^γ.
    Gamma(S),
}

impl<S> Condition<S> {
    /// 1, 2 or 3.
    pub(crate) fn number(&self) -> usize {
        match self {
            Self::Semidefinite => 1,
            Self::Middle(_) => 2,
            Self::Gamma(_) => 3,
        }
    }

    /// τ or γ.
    pub(crate) fn shape(&self) -> Option<&S> {
        match self {
            Self::Semidefinite => None,
            Self::Middle(shape) | Self::Gamma(shape) => Some(shape),
        }
    }

    /// The same condition with its shape in another form.
    pub(crate) fn with<T>(&self, shape: impl FnOnce(&S) -> T) -> Condition<T> {
        match self {
            Self::Semidefinite => Condition::Semidefinite,
            Self::Middle(tau) => Condition::Middle(shape(tau)),
            Self::Gamma(gamma) => Condition::Gamma(shape(gamma)),
        }
    }
}

impl Condition {
    /// σ, σ∘τ or σ∘γ∘γᵀ. The entry (σ, σ') of H_U, H_τ or H^γ is λ of this composed with σ'ᵀ,
    /// over the [divisor](Self::divisor).
    pub(crate) fn after(&self, row: &Shape) -> Result<Shape, ShapeError> {
        match self {
            Self::Semidefinite => Ok(row.clone()),
            Self::Middle(tau) => row.compose(tau),
            Self::Gamma(gamma) => row.compose(gamma)?.compose(&gamma.transpose()),
        }
    }

    /// |Aut U|, |Aut U|² or |Aut V_γ|. Being constant, it never decides a condition.
    pub(crate) fn divisor(&self, separator: &Side) -> Rational {
        Rational::from(match self {
            Self::Semidefinite => separator.automorphisms(),
            Self::Middle(_) => separator.automorphisms().pow(2),
            Self::Gamma(gamma) => gamma.right().side().automorphisms(),
        })
    }

    /// The power of n in B_norm(τ) or B(γ): half the weight outside U.
    pub(crate) fn norm_exponent(&self, weights: &Weights) -> Polynomial {
        let outside = |shape: &Shape| weights.weight(&shape.counts(shape.vertices() - shape.u()));
        self.shape()
            .map(outside)
            .unwrap_or_default()
            .scaled(&Rational::HALF)
    }

    /// A lower bound on that power for any input, if one is known. The dense norm needs each part of
    /// the shape to be expected among the entries with their rare values. One edge inside U ∩ V is then
    /// a diagonal matrix, whose norm is 1/√p.
    pub(crate) fn least_norm(
        &self,
        model: &Model,
        point: &Point,
    ) -> Result<Option<Rational>, NumberError> {
        let weights = Weights::new(model, point);
        let dense = point.evaluate(&self.norm_exponent(&weights));
        let Some(shape) = self.shape() else {
            return Ok(Some(dense));
        };
        let mut sparse = Vec::new();
        for edge in shape.edges() {
            let bias = point.evaluate(&model.kinds[edge.kind()].input.bias(point)?);
            sparse.extend(bias.is_positive().then_some((edge.vertices(), bias)));
        }
        let ends = sparse.iter().fold(VertexSet::EMPTY, |all, own| all | own.0);
        let copies = |set: VertexSet| {
            let within = sparse.iter().filter(|own| own.0.is_subset(set));
            point.evaluate(&weights.weight(&shape.counts(set)))
                - within.map(|own| own.1.clone()).sum::<Rational>()
        };
        // Where the powers tie, a factor such as 1/log n may leave no copy.
        let has_factor = !point.has_constant_factors();
        let is_rare = |set: VertexSet| {
            copies(set).is_negative() || has_factor && !set.is_empty() && copies(set).is_zero()
        };
        if ends.len() > MAX_SPARSE_ENDS || ends.subsets().any(is_rare) {
            return Ok(None);
        }
        let is_diagonal = matches!(self, Self::Middle(_))
            && shape.edges().len() == 1
            && ends.is_subset(shape.shared());
        Ok(Some(match sparse.pop().filter(|_| is_diagonal) {
            Some((_, bias)) => dense + bias * Rational::HALF,
            None => dense,
        }))
    }

    /// H_U, H_τ or H^γ on some left shapes whose V are equivalent.
    pub(crate) fn matrix<E>(
        &self,
        rows: &[Shape],
        lambda: impl Fn(Result<Shape, ShapeError>) -> Result<Value, E>,
    ) -> Result<Vec<Vec<Value>>, E> {
        let columns: Vec<_> = rows.iter().map(Shape::transpose).collect();
        let row = |row: &Shape| {
            let scale = Value::from(Rational::ONE / self.divisor(&row.right().side()));
            let start = self.after(row);
            let whole = |column| start.as_ref().map_err(Clone::clone)?.compose(column);
            columns
                .iter()
                .map(|column| Ok(lambda(whole(column))? * &scale))
                .collect()
        };
        rows.iter().map(row).collect()
    }
}

impl Side {
    /// Whether rows of the moment matrix may have this index (PR 7.65).
    pub(crate) fn is_row_index(&self, model: &Model) -> bool {
        self.pieces().iter().all(
            |&(vertex_type, power)| match model.types[vertex_type].index {
                IndexMode::Powers => true,
                IndexMode::Multilinear => power == 1,
                IndexMode::None => false,
            },
        )
    }
}
