//! Gives an exponent to each sum of the model whose terms may cancel.
//!
//! Where the assumptions keep a parameter away from the other terms, as `p <= 1/2` does for 1 − p, the
//! parameter records that range. Where it may come close, as for 2p − 1, it is measured from them.

use super::deduce::Deduction;
use super::exceeds;
use super::logarithms::{distances, value};
use super::meaning::without_tiny;
use crate::family::facts::Facts;
use crate::language::{Comparison, Evaluator, Expr, Node, Scope, Type};
use crate::number::{
    Constraint, Formula, NumberError, Operator, Order, Polynomial, Rational, Relation, Symbol,
    Value,
};
use itertools::Itertools;
use std::cmp::Ordering;

/// The most sums that are looked at.
const MAX_SUMS: usize = 16;

/// A scope whose parameters are being measured anew.
#[derive(Clone)]
pub(super) struct Measuring<'a> {
    pub scope: Scope,
    /// What the new symbols take for granted, all of which the assumptions imply.
    pub implied: Vec<Formula>,
    /// That each parameter with a gap is positive.
    pub positive: Vec<Expr>,
    comparisons: &'a [Expr],
    known: &'a Facts,
    /// The numbers that describe the model and its coefficient.
    model: &'a [Expr],
    aim: Aim,
}

/// Which parameters are measured anew.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aim {
    /// Those that the assumptions call for.
    AsAssumed,
    /// Each that occurs only in one sum, and in no input. The model then keeps its values.
    EveryGap,
}

impl<'a> Measuring<'a> {
    pub(crate) fn of(
        scope: &Scope,
        comparisons: &'a [Expr],
        known: &'a Facts,
        model: &'a [Expr],
        aim: Aim,
    ) -> Self {
        let mut this = Self {
            scope: scope.clone(),
            implied: Vec::new(),
            positive: Vec::new(),
            comparisons,
            known,
            model,
            aim,
        };
        let distances = comparisons
            .iter()
            .flat_map(distances)
            .map(|sum| (sum, false));
        let sums = sums(model)
            .into_iter()
            .map(|sum| (sum, true))
            .chain(distances);
        let mut facts = None;
        let sums = sums.unique().take(MAX_SUMS).collect_vec();
        // A parameter that is measured anew loses its ranges, which an earlier sum may have needed.
        let again = sums.iter().map(|(sum, _)| (sum.clone(), false));
        for (place, (sum, is_in_model)) in sums.iter().cloned().chain(again).enumerate() {
            if place >= sums.len() && this.positive.is_empty() {
                break;
            }
            let known = facts.get_or_insert_with(|| this.deduce(|deduction| deduction.facts));
            let Some(value) = this
                .value(&sum, known)
                .filter(|value| may_cancel(value, known))
            else {
                continue;
            };
            let measured = |only: bool| {
                let parameters = value.factors().into_iter().rev().filter(|_| is_in_model);
                let mut parameters =
                    parameters.filter(|p| this.occurs_only_in(*p, &value, known) == only);
                parameters.find_map(|parameter| this.measured(parameter, &value, only, known))
            };
            let otherwise = || this.confined(&sum).or_else(|| measured(false));
            if let Some(next) =
                measured(true).or_else(|| (aim == Aim::AsAssumed).then(otherwise)?)
            {
                (this, facts) = (next, None);
            }
        }
        this
    }

    fn deduce<T>(&self, read: impl FnOnce(Deduction) -> T) -> T {
        let all = [self.comparisons, &self.positive].concat();
        read(Deduction::new(&self.scope, &all, 0, self.known.clone()).complete())
    }

    fn value(&self, number: &Expr, facts: &Facts) -> Option<Value> {
        value(
            &Evaluator::new(&self.scope, facts),
            number,
            false,
            &mut |_, _, _| Err(NumberError::Tie),
        )
        .ok()
    }

    /// Whether the model holds a parameter only in multiples of `sum`.
    fn occurs_only_in(&self, parameter: Symbol, sum: &Value, facts: &Facts) -> bool {
        fn occurs(expr: &Expr, parameter: Symbol, is_multiple: &dyn Fn(&Expr) -> bool) -> bool {
            match expr.node() {
                Node::Parameter(own) => *own == parameter,
                Node::Sum(_) if expr.is_closed() && is_multiple(expr) => false,
                node => node
                    .operands()
                    .into_iter()
                    .any(|part| occurs(part, parameter, is_multiple)),
            }
        }
        let is_multiple = |expr: &Expr| {
            let quotient = self
                .value(expr, facts)
                .and_then(|value| value.checked_div(sum).ok());
            quotient.is_some_and(|quotient| !quotient.factors().contains(&parameter))
        };
        !self
            .model
            .iter()
            .any(|number| occurs(number, parameter, &is_multiple))
    }

    /// With a parameter measured from the rest of `sum`, if that tells more than it hides.
    fn measured(
        &self,
        parameter: Symbol,
        sum: &Value,
        is_only_use: bool,
        facts: &Facts,
    ) -> Option<Self> {
        let (symbols, types) = (self.scope.symbols(), &self.scope.model().types);
        if symbols.is_in_a_gap(parameter)
            || types
                .iter()
                .any(|t| t.weight.symbols().contains(&parameter))
            || self.aim == Aim::EveryGap && symbols.is_in_norms(parameter)
        {
            return None;
        }
        let unit = symbols.product(&parameter.into());
        let line = sum.line(parameter, &unit);
        let is_linear = line.is_some();
        let (slope, base) =
            line.or_else(|| Some((Value::ONE, sum.root(parameter, &unit, facts)?)))?;
        // A divisor of the base would cancel against the slope, even where both are 0.
        let divisor = base.fraction().1;
        let side = divisor.sign(facts).ok().filter(|sign| sign.is_ne())?;
        // The order under a root is stated as an assumption, which cannot speak of a gap that is 0.
        if base.factors().contains(&parameter)
            || base.check_divisors(facts).is_err()
            || symbols.has_sign(&base) && !base.inner_growths().is_empty()
        {
            return None;
        }
        let divisor = symbols.in_whole_gaps(&divisor)? * Value::from(side as i64);
        let keeps_its_sign = (!divisor.is_positive() && !divisor.factors().is_empty()).then(|| {
            symbols
                .formula(&divisor)
                .infix(Operator::Greater, Formula::number(0))
        });
        let step = slope
            .as_rational()
            .map_or(Value::ONE, |slope| (Rational::ONE / slope).into());
        let name = self.model.first()?.span().expr(Node::Parameter(parameter));
        let with = |step: Value, is_positive| {
            let mut next = self.clone();
            let sign = next
                .scope
                .symbols_mut()
                .measure_from(parameter, [base.clone(), step], is_positive)
                .ok()?;
            next.positive.push(exceeds(Comparison::Less, 0, &name));
            next.implied.extend(self.order_within_roots(&base, facts));
            next.implied.extend(keeps_its_sign.clone());
            Some((next, sign))
        };
        let (mut next, sign) = with(step.clone(), false)?;
        let sign = next.deduce(|deduction| deduction.facts.sign(&sign?.into()));
        if let Some(sign) = sign.filter(|sign| sign.is_ne()) {
            next = with(step * Value::from(sign as i64), true)?.0;
            let gap = next.scope.symbols().power_formula(&parameter.into());
            next.implied
                .push(gap.infix(Operator::Greater, Formula::number(0)));
        }
        let lengths = |measuring: &Self| {
            let length = |meaning: &super::meaning::Meaning| {
                meaning
                    .excesses
                    .iter()
                    .map(|e| e.value.numerator_by_monomial().len())
                    .max()
            };
            measuring.deduce(|d| {
                d.meanings
                    .iter()
                    .map(|m| length(m.as_ref().ok()?))
                    .collect_vec()
            })
        };
        // An assumption speaks of the gap if it has no more terms for being stated in it.
        let is_assumed = || {
            let mut each = itertools::izip!(self.comparisons, lengths(self), lengths(&next));
            each.any(|(c, before, after)| {
                c.contains(&|part| *part == name) && after.is_some() && after <= before
            })
        };
        let is_called_for = || is_linear && (base.factors().is_empty() || is_assumed());
        if is_only_use && (self.aim == Aim::EveryGap || is_called_for()) {
            return Some(next);
        }
        let keeps_growth = |next: &Self| {
            next.deduce(|d| {
                let growth = next.value(&name, &d.facts)?.growth(&d.facts).ok()??;
                Some(
                    d.facts
                        .implies(&Constraint::zero(growth - base.growth(facts).ok()??)),
                )
            })
        };
        let confined = std::iter::once_with(|| next.confined(&name)).flatten();
        std::iter::once(next.clone())
            .chain(confined)
            .find(|next| keeps_growth(next) == Some(true))
    }

    /// What the facts say of the powers under the roots of `value`, whose form rests on that.
    fn order_within_roots(&self, value: &Value, facts: &Facts) -> Vec<Formula> {
        let (symbols, mut known) = (self.scope.symbols(), Vec::new());
        let growths = value.inner_growths().into_iter().chain([Polynomial::ZERO]);
        let gaps = growths
            .unique()
            .permutations(2)
            .map(|own| &own[0] - &own[1]);
        for gap in gaps.filter(|gap| symbols.has_log(gap)) {
            if facts.implies(&Constraint::positive(gap.clone())) {
                known.push(symbols.constraint_formula(&Constraint::positive(gap)));
            } else if facts.implies(&Constraint::non_negative(gap.clone())) {
                // `<=` between the powers would speak of their factors too.
                let exponent = Formula::call("exponent", [symbols.power_formula(&gap)]);
                known.push(exponent.infix(Operator::AtLeast, Formula::number(0)));
            }
        }
        known
    }

    /// With ranges in which the terms of `sum` do not cancel: for one parameter if that will do, or else for all.
    fn confined(&self, sum: &Expr) -> Option<Self> {
        self.deduce(|deduction| {
            let facts = &deduction.facts;
            let parameters = self.value(sum, facts)?.factors();
            let margins = [2, 8, 128].map(|part| Rational::new(1, part));
            let each = parameters.iter().cartesian_product(&margins);
            let singly =
                each.flat_map(|(&own, margin)| self.with_range(self, &deduction, own, margin));
            let jointly = margins
                .iter()
                .filter(|_| parameters.len() > 1)
                .map(|margin| {
                    parameters.iter().fold(self.clone(), |next, &own| {
                        let ranged = self.with_range(&next, &deduction, own, margin);
                        ranged.into_iter().next().unwrap_or(next)
                    })
                });
            let is_apart = |next: &Self| {
                next.value(sum, facts)
                    .is_some_and(|sum| !may_cancel(&sum, facts))
            };
            singly.chain(jointly).find(is_apart)
        })
    }

    /// `onto`, with the best range of a parameter about each power of n that bounds it.
    fn with_range(
        &self,
        onto: &Self,
        deduction: &Deduction,
        parameter: Symbol,
        margin: &Rational,
    ) -> Vec<Self> {
        let (facts, symbols) = (&deduction.facts, self.scope.symbols());
        let [lows, highs] = [Ordering::Greater, Ordering::Less].map(|side| {
            let margin = margin * Rational::from(-(side as i64));
            let bounds = self.bounds(deduction, parameter, side, 2).into_iter();
            bounds
                .filter_map(|bound| self.as_power(&bound, &margin, facts))
                .collect_vec()
        });
        let with = |exponent: &Polynomial| {
            let best = |bounds: &[(Value, Polynomial)], side| {
                let own = bounds.iter().filter(|bound| bound.1 == *exponent);
                own.map(|bound| bound.0.clone()).reduce(|best, next| {
                    if next.compare(&best, facts) == Ok(side) {
                        next
                    } else {
                        best
                    }
                })
            };
            let (low, high) = (best(&lows, Ordering::Greater), best(&highs, Ordering::Less));
            let (mut next, name) = (onto.clone(), symbols.power_formula(&parameter.into()));
            for (bound, operator) in [(&low, Operator::AtLeast), (&high, Operator::AtMost)] {
                let bound = bound
                    .iter()
                    .map(|c| c * Value::power_of_n(exponent.clone()));
                next.implied
                    .extend(bound.map(|own| name.clone().infix(operator, symbols.formula(&own))));
            }
            let (own, low) = (next.scope.symbols_mut(), low.unwrap_or_default());
            own.confine(parameter, exponent.clone(), &low, high.as_ref());
            next
        };
        let exponents = lows.iter().chain(&highs).map(|(_, exponent)| exponent);
        exponents.unique().map(with).collect()
    }

    /// Values that a parameter lies on this `side` of, through at most `depth` other parameters.
    fn bounds(
        &self,
        deduction: &Deduction,
        parameter: Symbol,
        side: Ordering,
        depth: usize,
    ) -> Vec<Value> {
        let (facts, symbols) = (&deduction.facts, self.scope.symbols());
        let mut bounds = Vec::new();
        for (_, excess) in deduction.excesses() {
            let Some((slope, bound)) = excess
                .value
                .line(parameter, &symbols.product(&parameter.into()))
            else {
                continue;
            };
            if !slope
                .sign(facts)
                .is_ok_and(|sign| sign == side || sign.is_ne() && excess.relation == Relation::Zero)
            {
                continue;
            }
            if let ([other], 1..) = (&bound.factors()[..], depth)
                && symbols.is_log(*other)
                && bound.fraction().1.is_one()
                && let Some(powers) = bound.in_powers_of(*other, &symbols.product(&(*other).into()))
                && let [rest @ .., (power, slope)] = &powers[..]
                && power.is_one()
                && rest.iter().all(|(power, _)| power.is_zero())
                && let Ok(sign) = slope.sign(facts)
            {
                let rest: Value = rest.iter().map(|(_, c)| c.clone()).sum();
                let further = self.bounds(
                    deduction,
                    *other,
                    if sign.is_lt() { side.reverse() } else { side },
                    depth - 1,
                );
                // Every parameter is above 0.
                let zero = (side.is_lt() && sign.is_lt()).then_some(Value::ZERO);
                bounds.extend(further.into_iter().chain(zero).map(|x| &rest + slope * x));
            }
            bounds.push(bound);
        }
        bounds
    }

    /// A bound as a positive constant and a power of n, moved by `margin` if it has lesser terms.
    fn as_power(
        &self,
        bound: &Value,
        margin: &Rational,
        facts: &Facts,
    ) -> Option<(Value, Polynomial)> {
        let (constant, exponent) = without_tiny(bound, facts)?.leading_term(facts).ok()??;
        let is_plain = constant.is_constant()
            && constant.fraction().1.is_one()
            && !self.scope.symbols().has_sign(&constant)
            && !self.scope.symbols().has_log(&exponent);
        let is_exact = &constant * Value::power_of_n(exponent.clone()) == *bound;
        let scale = if is_exact {
            Rational::ONE
        } else {
            Rational::ONE + margin
        };
        (is_plain && constant.sign(facts).ok()?.is_gt())
            .then(|| (constant * Value::from(scale), exponent))
    }
}

fn may_cancel(sum: &Value, facts: &Facts) -> bool {
    sum.sign(facts).is_err() && !sum.factors().is_empty()
}

/// The sums within some numbers that are the same for every shape, inner ones first.
pub(in crate::family) fn sums<'a>(numbers: impl IntoIterator<Item = &'a Expr>) -> Vec<Expr> {
    let mut all = Vec::new();
    for number in numbers {
        let parts = number.node().operands().into_iter();
        all.extend(sums(parts.filter(|part| part.is_symbolic()).collect_vec()));
        let is_sum = matches!(number.node(), Node::Sum(_)) && number.ty() == Type::Number;
        all.extend((is_sum && number.is_closed()).then(|| number.clone()));
    }
    all
}
