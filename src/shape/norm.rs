//! Bounds on ‖M_α‖.

use super::densest::EdgeCounts;
use super::weights::least;
use super::{Edge, Input, KindId, Model, Shape, TypeCounts, VertexSet, Weights};
use crate::number::{
    Constraint, NoAssumptions, NumberError, Order, Point, Polynomial, Rational, SignsAt, Symbol,
    Value,
};
use itertools::Itertools;
use smallvec::SmallVec;
use std::cmp::Ordering;
use std::hash::Hash;

/// The most minimum separators of one component that the power of log n may try.
const MAX_MINIMUM_SEPARATORS: usize = 50_000;

/// Above every symbol of a family, and of a proof.
const FIRST_COMPLEMENT: u32 = 1 << 29;

/// The p-biased bound n^`exponent`, and a separator that attains it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BiasedNorm {
    pub exponent: Polynomial,
    pub separator: VertexSet,
}

impl Shape {
    /// The same vertices, with only those edges that have one copy.
    pub(crate) fn without_repeated_edges(&self) -> Self {
        let single = self.entries().filter(|copies| copies.len() == 1);
        let (left, right) = (self.left().clone(), self.right().clone());
        let edges = single.flatten().copied().collect();
        Self::assemble(self.types(), edges, left, right)
    }

    /// The counts of all + I − S, whose weight is twice the norm's exponent (PR 9.32's e(α)).
    ///
    /// Every edge of multiplicity 2 or more is deleted first. S is a minimum separator of what
    /// remains, and I its isolated interior vertices.
    pub(crate) fn norm_counts(&self, weights: &Weights) -> Result<TypeCounts, NumberError> {
        if self.has_repeated_edge() {
            return self.without_repeated_edges().norm_counts(weights);
        }
        let free = self.vertices() - self.leftmost(weights)?;
        if weights.has_one_type() {
            let mut counts = TypeCounts::default();
            counts.add(0, (free.len() + self.isolated().iter().count()) as i64);
            return Ok(counts);
        }
        let mut counts = self.counts(free);
        counts += &self.counts(self.isolated());
        Ok(counts)
    }

    /// The power of n in the bound on ‖M_α‖ for the model's input: the p-biased one where that is sparse.
    pub(crate) fn norm_bound(
        &self,
        model: &Model,
        weights: &Weights,
    ) -> Result<Polynomial, NumberError> {
        if !self.is_biased(model, weights.order())? {
            return self.norm_exponent(weights);
        }
        let unknown = NumberError::Domain("the p-biased bound of a shape with a repeated edge");
        Ok(self.biased_norm(model, weights)?.ok_or(unknown)?.exponent)
    }

    /// The same for input that is not sparse: (w(all) + w(I) − w(S))/2.
    pub(crate) fn norm_exponent(&self, weights: &Weights) -> Result<Polynomial, NumberError> {
        let weight = weights.weight(&self.norm_counts(weights)?);
        Ok(weight.scaled(&Rational::HALF))
    }

    /// The exact power of log n in the expected norm of a fixed shape. Cited from arXiv:2609.14266.
    ///
    /// It is half the largest number, over all minimum separators S, of components of α − S that
    /// touch S and hold no vertex of U or V. `None` outside that result's scope: one type, simple
    /// edges of one kind, ±1 input.
    pub(crate) fn log_exponent(&self, model: &Model) -> Result<Option<Rational>, NumberError> {
        let is_sign = |edge: &Edge| matches!(model.kinds[edge.kind()].input, Input::Rademacher);
        if model.types.len() > 1 || !self.is_plain_graph() || !self.edges().iter().all(is_sign) {
            return Ok(None);
        }
        let weights = Weights::new(model, &NoAssumptions);
        let mut total = 0;
        // Every separator holds U ∩ V, and its choices in the components of the rest are independent.
        for component in self.components_without(self.shared()) {
            total += self
                .without(self.vertices() - component - self.shared())
                .most_dangling(&weights)?;
        }
        Ok(Some(Rational::new(total, 2)))
    }

    fn most_dangling(&self, weights: &Weights) -> Result<i64, NumberError> {
        let mut most = 0;
        for (tried, separator) in self.minimum_separators(weights).enumerate() {
            if tried == MAX_MINIMUM_SEPARATORS {
                return Err(NumberError::TooLarge("the number of minimum separators"));
            }
            let separator = separator?;
            let touching = self.neighbourhood(separator);
            let dangles =
                |part: &VertexSet| part.is_subset(self.interior()) && part.intersects(touching);
            most = most.max(self.components_without(separator).filter(dangles).count());
        }
        Ok(most as i64)
    }

    /// The bound for p-biased input. Cited from arXiv:2111.09250, and unconfirmed.
    ///
    /// It is the maximum, over all separators S, of n^((w(all) + w(I) − w(S))/2) times p^(−1/2) for
    /// each edge inside S. `None` for a shape with a repeated edge.
    pub(crate) fn biased_norm(
        &self,
        model: &Model,
        weights: &Weights,
    ) -> Result<Option<BiasedNorm>, NumberError> {
        if self.has_repeated_edge() {
            return Ok(None);
        }
        let order = weights.order();
        let biases = self.biases(model, order)?;
        if biases.iter().all(Polynomial::is_zero) {
            return Ok(Some(BiasedNorm {
                exponent: self.norm_exponent(weights)?,
                separator: self.leftmost(weights)?,
            }));
        }
        let weight = |set| weights.weight(&self.counts(set));
        let whole = weight(self.vertices()) + weight(self.isolated());
        let bound = |(separator, inside): (VertexSet, EdgeCounts)| {
            let gains = biases.iter().zip(inside);
            let gain: Polynomial = gains.map(|(bias, edges)| bias.scaled(&edges.into())).sum();
            BiasedNorm {
                exponent: (&whole - weight(separator) + gain).scaled(&Rational::HALF),
                separator,
            }
        };
        let densest = self.densest_separators(model)?;
        let bounds = densest.into_iter().map(bound).collect_vec();
        let is_no_less = |a: &BiasedNorm, b: &BiasedNorm| {
            let excess = Constraint::non_negative(&a.exponent - &b.exponent);
            Ok(order.implies(&excess) || order.decide(&excess.polynomial)?.is_ge())
        };
        least(bounds.iter(), is_no_less).map(|largest| largest.cloned())
    }

    /// Whether some edge's input is far from balanced, so that only the p-biased bound holds.
    pub(crate) fn is_biased(&self, model: &Model, order: &dyn Order) -> Result<bool, NumberError> {
        Ok(!self.biases(model, order)?.iter().all(Polynomial::is_zero))
    }

    /// The bias of each kind that the shape uses, and zero for the others.
    fn biases(&self, model: &Model, order: &dyn Order) -> Result<Vec<Polynomial>, NumberError> {
        let mut biases = vec![Polynomial::ZERO; model.kinds.len()];
        for kind in self.edges().iter().map(Edge::kind).unique() {
            biases[kind] = model.sparsity(kind, order)?;
        }
        Ok(biases)
    }

    /// For a proper shape, all that its norm bounds depend on, whatever the weights and biases are.
    pub(crate) fn norm_profile(
        &self,
        model: &Model,
    ) -> Result<impl Hash + Eq + Send + use<>, NumberError> {
        let types = |set: VertexSet| {
            let mut types: SmallVec<[u8; 16]> = set.iter().map(|v| self.type_of(v) as u8).collect();
            types.sort_unstable();
            types
        };
        // One of them holds every vertex, and so tells the shape's own counts.
        let densest = self.densest_separators(model)?.into_iter();
        let densest = densest.map(|(separator, inside)| (types(separator), inside));
        Ok(densest.sorted().collect_vec())
    }
}

impl Model {
    /// A kind's [bias](Input::bias) where that is positive, and otherwise zero.
    pub(crate) fn sparsity(
        &self,
        kind: KindId,
        order: &dyn Order,
    ) -> Result<Polynomial, NumberError> {
        let input = &self.kinds[kind].input;
        // Where weights are exact logarithms, so is that of p, and the norm holds its factor.
        if let Some(point) = order.as_point().filter(|_| order.has_exact_weights())
            && let Ok(bias) = input.bias(&SignsAt(point))
            && point.evaluate(&bias).is_positive()
        {
            return Ok(bias);
        }
        let bias = match (input.bias(order), input) {
            (Err(NumberError::Tie), Input::Bernoulli(p)) => {
                let rest = self.complements().find(|(_, own)| *own == p);
                let ((rest, _), growth) = rest.zip(p.growth(order)?).ok_or(NumberError::Tie)?;
                let is_flat = order.sign(&growth) == Some(Ordering::Equal);
                -Polynomial::from(rest) - if is_flat { Polynomial::ZERO } else { growth }
            }
            (bias, _) => bias?,
        };
        Ok(match order.decide(&bias)? {
            Ordering::Greater => bias,
            _ => Polynomial::ZERO,
        })
    }

    /// Whether a point lies in a case, which may speak of the power of n in some 1 − p.
    pub(crate) fn is_in_case(&self, point: &Point, case: &[Constraint]) -> bool {
        let mut whole = point.clone();
        for (rest, p) in self.complements_in(case) {
            match (Value::ONE - p).at(point).and_then(|own| own.growth(point)) {
                Ok(Some(growth)) => whole.set(rest, growth.constant_term()),
                _ => return false,
            }
        }
        case.iter().all(|fact| whole.implies(fact))
    }

    /// The [complements](Self::complements) that some facts speak of.
    pub(crate) fn complements_in(
        &self,
        facts: &[Constraint],
    ) -> impl Iterator<Item = (Symbol, &Value)> {
        let occurs = |rest: &Symbol| {
            facts
                .iter()
                .any(|own| own.polynomial.symbols().contains(rest))
        };
        self.complements().filter(move |(rest, _)| occurs(rest))
    }

    /// Each p that holds a parameter, with a symbol for the power of n in 1 − p, of which that in p
    /// says nothing where p may be near 1. Only norm bounds hold these symbols: no proof or point does.
    pub(crate) fn complements(&self) -> impl Iterator<Item = (Symbol, &Value)> {
        let all = self.kinds.iter().filter_map(|kind| match &kind.input {
            Input::Bernoulli(p) if !p.is_constant() => Some(p),
            _ => None,
        });
        (FIRST_COMPLEMENT..).map(Symbol).zip(all.unique())
    }
}

impl Input {
    /// The power of n in 1/(p(1 − p)): positive for a law that is far from balanced, else zero.
    pub(crate) fn bias(&self, order: &dyn Order) -> Result<Polynomial, NumberError> {
        let Self::Bernoulli(p) = self else {
            return Ok(Polynomial::ZERO);
        };
        let variance = p.checked_mul(&(&Value::from(1) - p))?;
        // It is 0 only where the factor of p is ignored.
        Ok(-variance.growth(order)?.ok_or(NumberError::Tie)?)
    }
}
