//! What one comparison implies for exponents and constants.
//!
//! Its terms are collected on one side. No negative term can then outgrow all the positive ones.

use super::logarithms;
use super::sides::pairs;
use crate::family::facts::Facts;
use crate::language::{Comparison, Diagnostic, EvalError, Evaluator, Expr, Function, Node, Scope};
use crate::number::{
    Constraint, MAX_DEGREE, NumberError, Order, Polynomial, Relation, Symbol, Value,
};
use itertools::Itertools;
use std::cell::Cell;
use std::cmp::Ordering;

/// A term with this factor is below its power of n by another: `a << b` is |a| ≤ TINY·|b|.
const TINY: Symbol = Symbol(u32::MAX);

/// A value that is positive, non-negative or zero at all large n.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Excess {
    pub value: Value,
    pub relation: Relation,
}

#[derive(Clone, Default)]
pub(super) struct Meaning {
    pub constraints: Vec<Constraint>,
    /// The signs that it forces on constant factors.
    pub signs: Vec<Constraint>,
    /// What it says exactly, with denominators cleared.
    pub excesses: Vec<Excess>,
    /// The polynomials whose signs would let it say more.
    pub open: Vec<Polynomial>,
    /// Whether further facts may let it say more.
    pub is_partial: bool,
    pub on_parameters: bool,
}

#[derive(Clone)]
pub(super) enum Fault {
    NeverHolds,
    Other(Diagnostic),
}

pub(super) fn relation(comparison: Comparison) -> Relation {
    match comparison {
        Comparison::Equal => Relation::Zero,
        Comparison::LessEqual => Relation::NonNegative,
        Comparison::Less | Comparison::MuchLess => Relation::Positive,
    }
}

/// Reads comparisons, given the `facts` that are known already.
pub(super) struct Interpreter<'a> {
    pub scope: &'a Scope,
    pub facts: &'a Facts,
    /// How many logarithms have been given an unknown factor.
    pub logarithms: &'a Cell<u32>,
}

/// A term that may be positive.
struct Ceiling {
    growth: Polynomial,
    is_tiny: bool,
    coefficient: Value,
}

impl Interpreter<'_> {
    pub(crate) fn meaning(&self, written: &Expr) -> Result<Meaning, Fault> {
        let error =
            |message: &str, hint: &str| Fault::Other(written.span().error(message).with_hint(hint));
        let Node::Compare(comparison, small, large) = written.node() else {
            return Err(Fault::Other(written.span().error("expected a comparison")));
        };
        let mut meaning = Meaning::default();
        let has_parameter = has_parameter(written);
        refuse_logarithms(written, has_parameter).map_err(Fault::Other)?;
        for [small, large] in pairs(*comparison, small, large) {
            let sides = self.value(&small, false).and_then(|small| {
                Ok((small, self.value(&large, *comparison != Comparison::Equal)?))
            });
            let (small, large) = match sides {
                Err(error) if has_parameter && let Some(open) = error.tie_or_open() => {
                    meaning.on_parameters = true;
                    meaning.leave_open(open);
                    continue;
                }
                _ => sides.map_err(|error| Fault::Other(error.explain(self.scope.symbols())))?,
            };
            let on_constants = small.is_constant() && large.is_constant();
            meaning.on_parameters |= !on_constants;
            let gap = large
                .checked_add(&-&small)
                .map_err(|error| Fault::Other(written.span().error(error.to_string())))?;
            if on_constants && *comparison == Comparison::MuchLess {
                return Err(error(
                    "`<<` means smaller by a power of the first parameter, and both sides are constant",
                    "bound a constant with `<`; a quantity that tends to 0 belongs in `parameters`",
                ));
            } else if on_constants {
                let polynomial = self.with_sign_of(&gap).ok_or_else(|| {
                    error(
                        "an assumption on constants must come down to comparing polynomials",
                        "square away any root, and assume that each divisor is positive",
                    )
                })?;
                meaning.on_parameters |= self.scope.symbols().has_log(&polynomial);
                meaning.add(Constraint {
                    polynomial,
                    relation: relation(*comparison),
                })?;
            } else if self.has_unsigned_constant(&small)
                && !(*comparison == Comparison::Equal
                    && large.sign(self.facts) == Ok(Ordering::Greater))
            {
                return Err(error(
                    "a constant factor here may be 0 or negative, and then this says nothing of the powers",
                    "assume that it is positive",
                ));
            } else {
                self.between_parameters(*comparison, [small, large, gap], &mut meaning)?;
            }
        }
        Ok(meaning)
    }

    fn value(&self, side: &Expr, may_raise: bool) -> Result<Value, EvalError> {
        let evaluator = Evaluator::new(self.scope, self.facts);
        logarithms::value(&evaluator, side, may_raise, &mut |written, x, may_raise| {
            self.logarithms.set(self.logarithms.get() + 1);
            logarithms::unknown(
                &evaluator,
                Symbol(TINY.0 - self.logarithms.get()),
                (written, x),
                may_raise,
            )
        })
    }

    /// Whether a value is one power of the parameters times a declared constant of unknown sign.
    fn has_unsigned_constant(&self, value: &Value) -> bool {
        let is_declared = |open: &Polynomial| {
            self.scope
                .symbols()
                .signs()
                .all(|(sign, _)| !open.symbols().contains(&sign))
        };
        !value.is_constant()
            && matches!(&value.numerator_by_monomial()[..], [(c, _)] if matches!(c.sign(self.facts), Err(NumberError::Open(open)) if is_declared(&open)))
    }

    fn between_parameters(
        &self,
        comparison: Comparison,
        [small, large, gap]: [Value; 3],
        meaning: &mut Meaning,
    ) -> Result<(), Fault> {
        let is_much_less = comparison == Comparison::MuchLess;
        let growth = |side: &Value| {
            let counts = is_much_less || side.sign(self.facts).ok()?.is_gt();
            side.growth(self.facts).ok()?.filter(|_| counts)
        };
        let (low, high) = (growth(&small), growth(&large));
        let excesses = if is_much_less {
            let ((a, b), (c, d)) = (small.fraction(), large.fraction());
            let too_large = |error: NumberError| Fault::Other(Diagnostic::new(error.to_string()));
            let (small, large) = (
                a.checked_mul(&d).map_err(too_large)?,
                c.checked_mul(&b).map_err(too_large)?,
            );
            let room: Value = large
                .numerator_by_monomial()
                .into_iter()
                .map(|(_, m)| m * Value::factor(TINY))
                .sum();
            vec![&room - &small, room + small]
        } else {
            vec![gap]
        };
        let mut more = Meaning::default();
        for value in excesses {
            self.collect(
                Excess {
                    value,
                    relation: relation(comparison),
                },
                &mut more,
            )?;
        }
        if let Some((low, high)) = low.zip(high) {
            let relation = if comparison == Comparison::Less {
                Relation::NonNegative
            } else {
                relation(comparison)
            };
            let leading = Constraint {
                polynomial: high - low,
                relation,
            };
            // The other terms matter only if the leading ones cancel.
            let mut facts = self.facts.clone();
            facts.add(&leading);
            more.constraints
                .retain(|constraint| !facts.implies(constraint));
            meaning.add(leading)?;
        }
        meaning.absorb(more);
        Ok(())
    }

    /// Adds to `meaning` what an excess says of its terms.
    pub(crate) fn collect(
        &self,
        Excess { value, relation }: Excess,
        meaning: &mut Meaning,
    ) -> Result<(), Fault> {
        let (above, below) = value.fraction();
        let value = match below.sign(self.facts) {
            Ok(sign) => above * Value::from(sign as i64),
            Err(error) => {
                meaning.leave_open(error);
                return Ok(());
            }
        };
        match &value.numerator_by_monomial()[..] {
            [] if relation == Relation::Positive => return Err(Fault::NeverHolds),
            [(c, _)] => {
                if let Some(polynomial) = self.with_sign_of(c) {
                    meaning.add(Constraint {
                        polynomial,
                        relation,
                    })?;
                }
            }
            terms => {
                if let Some(untied) = self.untied(terms, relation) {
                    meaning.add(untied)?;
                }
                self.bound_negative_terms(&value, meaning)?;
                if relation == Relation::Zero {
                    self.bound_negative_terms(&-&value, meaning)?;
                    // In 1 + d = √(1 + m), only the squares show that d is of the order of m.
                    if let Some(value) = value.times_conjugate() {
                        self.collect(Excess { value, relation }, meaning)?;
                    }
                }
            }
        }
        meaning.excesses.push(Excess { value, relation });
        Ok(())
    }

    /// That of two plain powers of n the positive one is the higher, if their constants would lose a tie.
    fn untied(&self, terms: &[(Value, Value)], relation: Relation) -> Option<Constraint> {
        let [(a, x), (b, y)] = terms else {
            return None;
        };
        let plain = |power: &Value| {
            let growth = power.growth(self.facts).ok()??;
            (*power == Value::power_of_n(growth.clone())).then_some(growth)
        };
        let (gap, sign) = (plain(x)? - plain(y)?, |c: &Value| c.sign(self.facts).ok());
        let (first, tie) = (sign(a)?, sign(&a.checked_add(b).ok()?)?);
        (first == sign(b)?.reverse() && first.is_ne() && !relation.allows(tie))
            .then(|| Constraint::with_sign(&gap, first))
    }

    /// For a sum that is not negative, says that each negative term is within the largest of the others.
    fn bound_negative_terms(&self, sum: &Value, meaning: &mut Meaning) -> Result<(), Fault> {
        let (mut floors, mut ceilings) = (Vec::new(), Vec::new());
        // Eliminating a parameter may have divided some terms by TINY, or put it into a negative one.
        let tininess = |part: &Value| {
            let powers = part.in_powers_of(TINY, &Value::factor(TINY))?;
            Some(powers.first()?.0.clone())
        };
        let least = tininess(sum);
        for (coefficient, monomial) in sum.numerator_by_monomial() {
            let is_tiny = tininess(&monomial) != least;
            let growth = monomial.numerator_by_growth().swap_remove(0).0;
            let sign = coefficient.sign(self.facts);
            let may_be_positive = match sign.clone() {
                Ok(sign) => sign.is_gt(),
                Err(error) => {
                    meaning.leave_open(error);
                    !coefficient
                        .as_polynomial()
                        .is_some_and(|c| self.facts.implies(&Constraint::non_negative(-c)))
                }
            };
            if sign == Ok(Ordering::Less) {
                floors.extend((!is_tiny).then_some(growth));
            } else if may_be_positive {
                ceilings.push(Ceiling {
                    growth,
                    is_tiny,
                    coefficient,
                });
            }
        }
        let is_within = |growth: &Polynomial, other: &Polynomial, strictly: bool| {
            let relation = if strictly {
                Relation::Positive
            } else {
                Relation::NonNegative
            };
            Constraint {
                polynomial: other - growth,
                relation,
            }
        };
        let known = |constraint: Constraint| self.facts.implies(&constraint);
        for floor in &floors {
            let reaching = ceilings
                .iter()
                .filter(|c| ceilings.len() == 1 || !known(is_within(&c.growth, floor, !c.is_tiny)))
                .collect_vec();
            let is_top = |top: &&&Ceiling| {
                reaching
                    .iter()
                    .all(|c| known(is_within(&c.growth, &top.growth, top.is_tiny && !c.is_tiny)))
            };
            let top = match &reaching[..] {
                // The facts contradict this bound, and so the contradiction can be named.
                [] => ceilings.first().ok_or(Fault::NeverHolds)?,
                [only] => only,
                [first, second, ..] => match reaching.iter().find(is_top) {
                    Some(top) => top,
                    None => {
                        let differences = reaching
                            .iter()
                            .tuple_combinations()
                            .map(|(a, b)| &a.growth - &b.growth);
                        let open = { differences }.find(|d| self.facts.sign(d).is_none());
                        meaning.leave_open(NumberError::Open(
                            open.unwrap_or_else(|| &first.growth - &second.growth),
                        ));
                        for (bound, strictly) in self.common_bounds(&reaching) {
                            meaning.add(is_within(floor, &bound, strictly))?;
                        }
                        continue;
                    }
                },
            };
            meaning.add(is_within(floor, &top.growth, top.is_tiny))?;
            if reaching.len() == 1 && top.coefficient.sign(self.facts).is_err() {
                meaning.signs.extend(
                    self.with_sign_of(&top.coefficient)
                        .map(Constraint::positive),
                );
            }
        }
        Ok(())
    }

    /// Powers of n that some fact bounds one of `terms` by, and that bound them all, perhaps strictly.
    fn common_bounds(&self, terms: &[&Ceiling]) -> Vec<(Polynomial, bool)> {
        let replaced = |(term, fact): (&&Ceiling, &Constraint)| {
            let mut parts = term
                .growth
                .terms()
                .iter()
                .filter(|(product, _)| product.degree() > 0);
            let times = parts.find_map(|(product, c)| {
                (-c).checked_div(&fact.polynomial.coefficient(product)).ok()
            })?;
            Some(&term.growth + fact.polynomial.scaled(&times))
        };
        let bounds = terms
            .iter()
            .cartesian_product(self.facts.all())
            .filter_map(replaced);
        let holds = |(bound, strictly): &(Polynomial, bool)| {
            let gap = |term: &&Ceiling| match *strictly && !term.is_tiny {
                true => Constraint::positive(bound - &term.growth),
                false => Constraint::non_negative(bound - &term.growth),
            };
            terms.iter().all(|term| self.facts.implies(&gap(term)))
        };
        let bounds = bounds
            .filter(|bound| !self.scope.symbols().has_log(bound))
            .unique();
        bounds
            .filter_map(|bound| {
                [(bound.clone(), true), (bound, false)]
                    .into_iter()
                    .find(holds)
            })
            .collect()
    }

    /// A polynomial that has the sign of a constant, by clearing denominators whose signs are known.
    fn with_sign_of(&self, constant: &Value) -> Option<Polynomial> {
        if let Some(polynomial) = constant.as_polynomial() {
            return Some(polynomial);
        }
        if let Ok(sign) = constant.sign(&Facts::default()) {
            return Some((sign as i64).into());
        }
        let (above, below) = constant.fraction();
        let mut cleared = above * Value::from(below.sign(self.facts).ok()? as i64);
        let is_positive =
            |symbol: &Symbol| self.facts.implies(&Constraint::positive((*symbol).into()));
        let positive = self.scope.symbols().all().filter(is_positive).collect_vec();
        for _ in 0..MAX_DEGREE / positive.len().max(1) {
            if let Some(mut polynomial) = cleared.as_polynomial() {
                for &symbol in &positive {
                    while let Some((quotient, _)) = Some(polynomial.split(symbol))
                        .filter(|(q, rest)| rest.is_zero() && !q.is_zero())
                    {
                        polynomial = quotient;
                    }
                }
                return Some(polynomial);
            }
            cleared = positive
                .iter()
                .fold(cleared, |cleared, &symbol| cleared * Value::from(symbol));
        }
        None
    }
}

impl Meaning {
    fn add(&mut self, constraint: Constraint) -> Result<(), Fault> {
        match constraint.polynomial.as_rational() {
            Some(number) if !constraint.relation.allows(number.sign()) => {
                return Err(Fault::NeverHolds);
            }
            None if !self.constraints.contains(&constraint) => self.constraints.push(constraint),
            _ => {}
        }
        Ok(())
    }

    fn leave_open(&mut self, error: NumberError) {
        self.is_partial = true;
        if let NumberError::Open(polynomial) = error {
            self.open.push(polynomial.normalised());
        }
    }

    fn absorb(&mut self, other: Self) {
        self.constraints.extend(other.constraints);
        self.signs.extend(other.signs);
        self.excesses.extend(other.excesses);
        self.open.extend(other.open);
        self.is_partial |= other.is_partial;
    }
}

/// Whether a parameter stands outside every `log` and `exponent`.
fn has_parameter(expr: &Expr) -> bool {
    match expr.node() {
        Node::Parameter(_) => true,
        Node::Function(Function::Log | Function::Exponent, _) => false,
        node => node.operands().into_iter().any(has_parameter),
    }
}

/// A `log` may stand only beside a parameter, and in no exponent.
fn refuse_logarithms(expr: &Expr, has_parameter: bool) -> Result<(), Diagnostic> {
    match expr.node() {
        _ if !has_parameter || !expr.has_logarithm() => expr.refuse_logarithm(),
        Node::Power(base, exponent) => exponent
            .refuse_logarithm()
            .and(refuse_logarithms(base, true)),
        node => node
            .operands()
            .into_iter()
            .try_for_each(|part| refuse_logarithms(part, true)),
    }
}

/// A value without the terms that a `<<` has put into it, if the rest outgrows them.
pub(super) fn without_tiny(value: &Value, facts: &Facts) -> Option<Value> {
    if !value.factors().contains(&TINY) {
        return Some(value.clone());
    }
    let [(low, rest), (_, tiny)] = &value.in_powers_of(TINY, &Value::factor(TINY))?[..] else {
        return None;
    };
    let room = rest.growth(facts).ok()?? - tiny.growth(facts).ok()??;
    let is_below = low.is_zero() && facts.implies(&Constraint::non_negative(room));
    (is_below && value.fraction().1.is_one()).then(|| rest.clone())
}
