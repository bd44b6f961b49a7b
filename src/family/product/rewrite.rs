//! Rewrites a formula as a constant times one factor for each vertex and edge.

use super::series::Series;
use super::{Census, Obstacle};
use crate::kernel::counting::{Class, Count};
use crate::language::{Comparison, Expr, Fold, Node, Property, Type};
use crate::number::{Order, Polynomial, Value};
use indexmap::IndexMap;
use itertools::Itertools;

/// A constant, times one for each component, times, for each member of each class, that class's factor.
pub(super) struct Factors {
    pub constant: Value,
    pub per_component: Value,
    pub classes: IndexMap<Class, Series>,
}

/// The rewriting so far, to which each factor of the formula is applied in turn.
pub(super) struct Rewriter<'a> {
    pub census: &'a Census<'a>,
    pub order: &'a dyn Order,
}

impl Rewriter<'_> {
    pub(crate) fn factors(&self, expr: &Expr) -> Result<Factors, Obstacle> {
        let one = |class| (class, Series::constant(Value::ONE));
        let mut factors = Factors {
            constant: Value::ONE,
            per_component: Value::ONE,
            classes: self.census.counts.classes().map(one).collect(),
        };
        self.multiply(&mut factors, expr)?;
        Ok(factors)
    }

    /// Multiplies by a number, or by a truth value as 1 or 0.
    fn multiply(&self, into: &mut Factors, expr: &Expr) -> Result<(), Obstacle> {
        if into.constant.is_zero() {
            return Ok(());
        }
        if expr.is_closed() {
            return into.scale(&self.census.value(expr, self.order)?);
        }
        match expr.node() {
            Node::Product(all) | Node::And(all) => {
                all.iter().try_for_each(|f| self.multiply(into, f))
            }
            Node::Indicator(inner) => self.multiply(into, inner),
            Node::Negate(inner) => self
                .multiply(into, inner)
                .and_then(|()| into.scale(&-Value::ONE)),
            Node::Reciprocal(inner) => self.raised(into, inner, &-Value::ONE),
            Node::Power(base, exponent) if exponent.is_closed() => {
                self.raised(into, base, &self.census.value(exponent, self.order)?)
            }
            Node::Power(base, exponent) if base.is_closed() => {
                self.geometric(into, expr, base, exponent)
            }
            Node::Fold {
                fold: Fold::Product | Fold::All,
                set,
                body,
            } => self.each(into, set, body, false),
            Node::Not(inner) => match inner.node() {
                Node::Fold {
                    fold: Fold::Any,
                    set,
                    body,
                } => self.each(into, set, body, true),
                _ => Err(Obstacle::at(expr)),
            },
            Node::Compare(_, a, b) if matches!(a.ty(), Type::Vertices | Type::Edges) => {
                let (a, b) = (self.census.within(a)?, self.census.within(b)?);
                let differing = a
                    .iter()
                    .chain(&b)
                    .filter(|class| a.contains(class) != b.contains(class));
                { differing }
                    .try_for_each(|class| into.apply(*class, &Series::constant(Value::ZERO)))
            }
            Node::Compare(Comparison::Equal | Comparison::LessEqual, a, b) => {
                self.absent(into, expr, a, b)
            }
            Node::Is(Property::Proper, shape) if *shape.node() == Node::Variable(0) => Ok(()),
            _ => Err(Obstacle::at(expr)),
        }
    }

    fn raised(&self, into: &mut Factors, base: &Expr, exponent: &Value) -> Result<(), Obstacle> {
        let base = self.factors(base)?;
        into.scale(&base.constant.pow(exponent, self.order)?)?;
        into.scale_components(&base.per_component.pow(exponent, self.order)?)?;
        base.classes
            .iter()
            .try_for_each(|(class, series)| into.apply(*class, &series.pow(exponent, self.order)?))
    }

    /// base^(a sum over the vertices and edges).
    fn geometric(
        &self,
        into: &mut Factors,
        whole: &Expr,
        base: &Expr,
        exponent: &Expr,
    ) -> Result<(), Obstacle> {
        let base = self.census.value(base, self.order)?;
        let affine = self.census.affine(&self.census.read(exponent, self.order)?);
        let (slopes, constant) = affine.ok_or_else(|| Obstacle::at(whole))?;
        into.scale(&base.pow(&constant.into(), self.order)?)?;
        for (class, slopes) in &slopes.into_iter().chunk_by(|(count, _)| count.class()) {
            let slopes = slopes.collect_vec();
            let Some(class) = class else {
                into.scale_components(&base.pow(&slopes[0].1.clone().into(), self.order)?)?;
                continue;
            };
            let each = slopes
                .iter()
                .find(|(count, _)| matches!(count, Count::Members(_)));
            let each = each.map_or(Polynomial::ZERO, |(_, slope)| slope.clone());
            into.apply(
                class,
                &Series::geometric(&base, &each, &slopes, self.order)?,
            )?;
        }
        Ok(())
    }

    /// The product of `body`, or of its opposite, over a set.
    fn each(
        &self,
        into: &mut Factors,
        set: &Expr,
        body: &Expr,
        opposite: bool,
    ) -> Result<(), Obstacle> {
        for class in self.census.within(set)? {
            // Where an earlier factor is 0, this one need have no value.
            if !into.vanishes(class) {
                let series = self
                    .census
                    .series(&self.census.specialise(body, class), self.order)?;
                into.apply(
                    class,
                    &if opposite {
                        series.complement()?
                    } else {
                        series
                    },
                )?;
            }
        }
        Ok(())
    }

    /// A comparison such as `count(noise) == 0`, which holds just when some classes are empty.
    fn absent(&self, into: &mut Factors, whole: &Expr, a: &Expr, b: &Expr) -> Result<(), Obstacle> {
        let mut excess = self.census.read(a, self.order)? - self.census.read(b, self.order)?;
        if matches!(whole.node(), Node::Compare(Comparison::Equal, ..)) && excess < Polynomial::ZERO
        {
            excess = -excess;
        }
        let (slopes, constant) = self
            .census
            .affine(&excess)
            .ok_or_else(|| Obstacle::at(whole))?;
        let is_excluded = |class| {
            slopes
                .iter()
                .any(|(count, _)| *count == Count::Members(class))
        };
        let excludes = |(count, slope): &(Count, Polynomial)| {
            slope.as_rational().is_some_and(|slope| slope.is_positive())
                && count.class().is_some_and(is_excluded)
        };
        if !constant.is_zero() || !slopes.iter().all(excludes) {
            return Err(Obstacle::at(whole));
        }
        let mut classes = slopes.iter().filter_map(|(count, _)| count.class());
        classes.try_for_each(|class| into.apply(class, &Series::constant(Value::ZERO)))
    }
}

impl Factors {
    fn scale(&mut self, factor: &Value) -> Result<(), Obstacle> {
        self.constant = self.constant.checked_mul(factor)?;
        Ok(())
    }

    fn scale_components(&mut self, factor: &Value) -> Result<(), Obstacle> {
        self.per_component = self.per_component.checked_mul(factor)?;
        Ok(())
    }

    fn apply(&mut self, class: Class, factor: &Series) -> Result<(), Obstacle> {
        if let Some(series) = self.classes.get_mut(&class) {
            *series = series.times(factor)?;
        }
        Ok(())
    }

    fn vanishes(&self, class: Class) -> bool {
        self.classes
            .get(&class)
            .is_some_and(|series| series.0.is_empty())
    }
}
