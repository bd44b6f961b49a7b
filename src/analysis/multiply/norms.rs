//! The norm of each term of a product, in each case that it needs.

use super::{MAX_CASES, MultiplyError, Norm};
use crate::analysis::run::numbered::Numbered;
use crate::kernel::arithmetic::Case;
use crate::language::Scope;
use crate::number::{NumberError, Order, Polynomial, Rational, Value, Written};
use crate::search::arithmetic::{Regime, irredundant, prove_empty};
use crate::shape::algebra::Matrix;
use crate::shape::{Edge, Input, TypeCounts, Weights};
use itertools::iproduct;

/// All that is printed of a term, or that it is sorted by, apart from its shape.
#[derive(Clone, Debug)]
pub(crate) struct Size {
    pub coefficient: Value,
    /// Most often there is one case, with no condition.
    pub norms: Vec<Case<Norm>>,
    pub(super) vertices: usize,
    pub(super) labels: u64,
}

/// What settles the norm of a shape's matrix.
#[derive(PartialEq, Eq, Hash)]
enum Bound<P> {
    /// Their weight is twice the exponent.
    Counts(TypeCounts),
    Cases(Vec<Case<TypeCounts>>),
    /// The p-biased bound tries every separator, so it is found once for each profile.
    Profile(P),
    /// The place of a term that has too many separators for a profile.
    Alone(usize),
}

/// Measures the terms of a product.
pub(super) struct Gauge<'a> {
    pub scope: &'a Scope,
    pub regime: &'a Regime,
}

impl Gauge<'_> {
    pub(crate) fn measure(&self, product: &Matrix) -> Result<Numbered<Size>, MultiplyError> {
        let (all, model) = (Vec::from_iter(product.coefficients()), self.scope.model());
        let coefficients = Numbered::of_each(all.len(), |place| Written(all[place].clone()));
        let growths = Numbered::try_each(coefficients.distinct.len(), |place| {
            let value = &coefficients.distinct[place].0;
            let growth = |case: &Regime| match self.growth(value, case) {
                Err(NumberError::Tie) => Ok(None),
                growth => growth.map(Some),
            };
            self.regime.merged_cases(limited(growth))
        })?;
        let leaders = self.leaders(product)?;
        let outlines = Numbered::try_each(leaders.distinct.len(), |place| {
            let shape = product.shape(leaders.distinct[place]);
            let bound = |case: &Regime| shape.norm_bound(model, &Weights::new(model, case));
            let bounds = self.regime.merged_cases(limited(bound))?;
            Ok::<_, MultiplyError>((bounds, shape.vertex_count(), shape.labels()))
        })?;
        let pairs = Numbered::of_each(all.len(), |term| {
            (
                coefficients.numbers[term],
                outlines.numbers[leaders.numbers[term] as usize],
            )
        });
        Ok(pairs.map(|(coefficient, outline)| {
            let (bounds, vertices, labels) = &outlines.distinct[outline as usize];
            let norms = iproduct!(growths.get(coefficient as usize), bounds);
            Size {
                coefficient: coefficients.distinct[coefficient as usize].0.clone(),
                norms: norms
                    .filter_map(|(growth, bound)| self.norm(growth, bound))
                    .collect(),
                vertices: *vertices,
                labels: *labels,
            }
        }))
    }

    /// A term's norm where a case of its coefficient meets a case of its shape, if they meet.
    fn norm(
        &self,
        (one, growth): &Case<Option<Polynomial>>,
        (other, shape): &Case<Polynomial>,
    ) -> Option<Case<Norm>> {
        let (facts, mut when) = (self.regime.facts(), [&one[..], other].concat());
        if !one.is_empty() && !other.is_empty() {
            if prove_empty(&[facts, &when].concat()).is_some() {
                return None;
            }
            when = irredundant(facts, when);
        }
        let (term, shape) = (growth.as_ref().map(|own| own + shape), shape.clone());
        Some((when, Norm { shape, term }))
    }

    /// For each term, the first with its size and, in every case, its shape's norm.
    fn leaders(&self, product: &Matrix) -> Result<Numbered<usize>, MultiplyError> {
        let (model, regime) = (self.scope.model(), self.regime);
        let is_balanced = |kind| model.sparsity(kind, regime) == Ok(Polynomial::ZERO);
        let may_be_biased = !(0..model.kinds.len()).all(is_balanced);
        let is_skewed = |edge: &Edge| matches!(model.kinds[edge.kind()].input, Input::Bernoulli(_));
        let weights = Weights::new(model, regime);
        let Numbered { numbers, .. } = Numbered::try_each(product.coefficients().len(), |place| {
            let shape = product.shape(place);
            let bound = if may_be_biased && shape.edges().iter().any(is_skewed) {
                shape
                    .norm_profile(model)
                    .map_or(Bound::Alone(place), Bound::Profile)
            } else if let Ok(counts) = shape.norm_counts(&weights) {
                Bound::Counts(counts)
            } else {
                let counts = |case: &Regime| shape.norm_counts(&Weights::new(model, case));
                Bound::Cases(regime.cases(limited(counts))?)
            };
            Ok::<_, MultiplyError>((bound, shape.vertex_count(), shape.labels()))
        })?;
        let mut distinct = Vec::new();
        for (term, &number) in numbers.iter().enumerate() {
            distinct.extend((number as usize == distinct.len()).then_some(term));
        }
        Ok(Numbered { distinct, numbers })
    }

    /// The power of n in a coefficient. Where that depends on the sign of a constant, or on what
    /// cancels above the bar, it is the power in the largest monomial, which is a bound.
    fn growth(&self, value: &Value, order: &dyn Order) -> Result<Polynomial, NumberError> {
        match value.growth(order) {
            Ok(Some(growth)) => return Ok(growth),
            Err(NumberError::Open(on)) if self.scope.symbols().has_log(&on) => {
                return Err(NumberError::Open(on));
            }
            _ => {}
        }
        let bound = value.with_bounded_roots(order).and_then(|value| {
            let powers = value.numerator_by_growth().into_iter();
            let above: Value = powers.map(|(power, _)| Value::power_of_n(power)).sum();
            let below = value.fraction().1.growth(order)?;
            Ok(above.growth(order)?.unwrap_or_default() - below.unwrap_or_default())
        });
        match bound {
            Err(NumberError::Tie) => self.growth_by_variances(value, order),
            bound => bound,
        }
    }

    /// The same bound for a coefficient that divides by √(1 − p), where p may be near 1.
    fn growth_by_variances(
        &self,
        value: &Value,
        order: &dyn Order,
    ) -> Result<Polynomial, NumberError> {
        let expansions = self.scope.model().bits()?.into_iter();
        let mut expansions =
            expansions.filter_map(|(kind, bit)| Some((kind, bit.expansion(value)?)));
        let (kind, terms) = expansions
            .find(|(_, terms)| terms.keys().any(|power| *power > 0))
            .ok_or(NumberError::Tie)?;
        let (sparsity, mut total) = (self.scope.model().sparsity(kind, order)?, Value::ZERO);
        for (power, rest) in terms {
            let own = sparsity.scaled(&Rational::new(power, 2));
            total += Value::power_of_n(own + self.growth(&rest, order)?);
        }
        Ok(total.growth(order)?.unwrap_or_default())
    }
}

/// `evaluate`, until it has given a result in too many cases.
fn limited<T>(
    evaluate: impl Fn(&Regime) -> Result<T, NumberError>,
) -> impl FnMut(&Regime) -> Result<T, MultiplyError> {
    let mut cases = 0..MAX_CASES;
    move |case| {
        let value = evaluate(case)?;
        cases
            .next()
            .map(|_| value)
            .ok_or(MultiplyError::TooManyCases)
    }
}
