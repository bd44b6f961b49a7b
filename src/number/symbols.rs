//! The names of parameters and constants, and values written with them.

use super::gaps::Gap;
use super::monomial::{Base, Monomial, Sum, reciprocal};
use super::ranges::Range;
use super::{
    Constraint, Formula, NumberError, Operator, Point, Polynomial, Rational, Relation, Symbol,
    Value,
};
use itertools::Itertools;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A family's parameters and constants. Symbol i is the i-th name, parameters first; a
/// parameter's symbol is its logarithm. The first parameter's is 1, so symbol 0 never occurs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Symbols {
    names: Vec<String>,
    parameters: usize,
    /// The parameters that norms are stated in. A norm holds no factor, and a power of n by one of
    /// their exponents is shown as a power of the parameter.
    pub(super) in_norms: Vec<Symbol>,
    /// Sums whose exponents have symbols apart from the named ones, for norms.
    pub(super) sums: BTreeMap<Symbol, (Formula, String)>,
    pub(super) gaps: BTreeMap<Symbol, Gap>,
    pub(super) ranges: BTreeMap<Symbol, Arc<Vec<Range>>>,
    /// Parameters that stand for other values, while two readings are compared.
    pub(super) defined: BTreeMap<Symbol, Value>,
}

impl Symbols {
    /// `parameters` is not empty, and no name repeats.
    pub(crate) fn new(parameters: Vec<String>, constants: Vec<String>) -> Self {
        Self {
            parameters: parameters.len(),
            names: [parameters, constants].concat(),
            in_norms: Vec::new(),
            sums: BTreeMap::new(),
            gaps: BTreeMap::new(),
            ranges: BTreeMap::new(),
            defined: BTreeMap::new(),
        }
    }

    /// Norms are stated in these parameters, and in these sums, each with the symbol of its exponent.
    pub(crate) fn state_norms_in(&mut self, parameters: Vec<Symbol>, sums: Vec<(Symbol, Value)>) {
        let formulas = sums
            .iter()
            .map(|(symbol, sum)| (*symbol, self.formula(sum)));
        let named = formulas.map(|(symbol, sum)| (symbol, (sum.clone(), sum.to_string())));
        self.sums = named.collect();
        self.in_norms = parameters;
        self.in_norms.extend(self.sums.keys());
    }

    pub(crate) fn parameters(&self) -> &[String] {
        &self.names[..self.parameters]
    }

    /// The symbols that can occur.
    pub(crate) fn all(&self) -> impl Iterator<Item = Symbol> + Clone + use<> {
        (1..self.unused().0).map(Symbol)
    }

    /// Those of them that the file declares.
    pub(crate) fn declared(&self) -> impl Iterator<Item = Symbol> {
        self.all()
            .filter(|symbol| self.signs().all(|(sign, _)| sign != *symbol))
    }

    /// The first symbol that has no name. It and all later ones are free for other uses.
    pub(crate) fn unused(&self) -> Symbol {
        Symbol(self.names.len() as u32)
    }

    /// Adds a further unknown, which is treated as a constant.
    pub(crate) fn add(&mut self, name: String) -> Symbol {
        let symbol = self.unused();
        self.names.push(name);
        symbol
    }

    pub(crate) fn find(&self, name: &str) -> Option<Symbol> {
        self.names
            .iter()
            .position(|own| own == name)
            .map(|at| Symbol(at as u32))
    }

    pub(crate) fn name(&self, symbol: Symbol) -> &str {
        let of_sum = || Some(&self.sums.get(&symbol)?.1);
        let name = self.names.get(symbol.0 as usize).or_else(of_sum);
        name.map_or("?", String::as_str)
    }

    /// Whether `symbol` is a parameter's logarithm.
    pub(crate) fn is_log(&self, symbol: Symbol) -> bool {
        (symbol.0 as usize) < self.parameters || self.sums.contains_key(&symbol)
    }

    pub(super) fn logs(&self) -> impl Iterator<Item = Symbol> {
        let parameters = (1..self.parameters as u32).map(Symbol);
        parameters.chain(self.sums.keys().copied())
    }

    /// Whether `polynomial` speaks of parameters, not of constants alone.
    pub(crate) fn has_log(&self, polynomial: &Polynomial) -> bool {
        polynomial
            .symbols()
            .into_iter()
            .any(|symbol| self.is_log(symbol))
    }

    /// The parameter or constant that `symbol` belongs to.
    pub(crate) fn value_of(&self, symbol: Symbol) -> Value {
        match symbol {
            Symbol(0) => Value::power_of_n(1.into()),
            _ if self.is_log(symbol) => self.parameter(symbol),
            _ => symbol.into(),
        }
    }

    /// The product of powers of the parameters that grows as n^exponent.
    pub(crate) fn product(&self, exponent: &Polynomial) -> Value {
        let powers = self
            .powers_by_symbol(exponent)
            .filter(|(symbol, _)| *symbol != Symbol(0));
        let factors = powers.map(|(symbol, power)| {
            (
                Base::Factor(symbol, self.ranges.get(&symbol).cloned()),
                power,
            )
        });
        let (growth, factors) = (exponent.clone(), factors.collect());
        Value::from_sum(Sum::term(Monomial { growth, factors }, Rational::ONE))
    }

    /// The value in which n to the exponent of a parameter that norms are stated in is that parameter.
    pub(crate) fn with_norms_as_products(&self, value: &Value) -> Result<Value, NumberError> {
        value.map_monomials(|monomial| {
            let is_stated =
                |base: &Base| matches!(base, Base::Factor(s, _) if self.in_norms.contains(s));
            let mut bare = monomial.clone();
            bare.factors.retain(|(base, _)| !is_stated(base));
            let product = self.product(&bare.growth).ratio().numerator.terms()[0]
                .0
                .clone();
            bare.factors.extend(
                product
                    .factors
                    .into_iter()
                    .filter(|(base, _)| is_stated(base)),
            );
            bare.factors.sort();
            Ok(Value::from_monomial(bare))
        })
    }

    /// n^exponent as a power of each parameter that occurs, in their declared order.
    pub(crate) fn powers(&self, exponent: &Polynomial) -> Vec<(&str, Polynomial)> {
        let named = |(symbol, power)| (self.measured(symbol), power);
        self.powers_by_symbol(exponent).map(named).collect()
    }

    /// What a parameter's symbol is the exponent of: the parameter, or a sum such as `2*p - 1`.
    pub(crate) fn measured(&self, symbol: Symbol) -> &str {
        self.gaps
            .get(&symbol)
            .map_or(self.name(symbol), |gap| &gap.text)
    }

    fn powers_by_symbol(
        &self,
        exponent: &Polynomial,
    ) -> impl Iterator<Item = (Symbol, Polynomial)> {
        let mut powers = vec![exponent.clone()];
        for symbol in self.logs() {
            let (power, rest) = powers[0].split(symbol);
            powers[0] = rest;
            powers.push(power);
        }
        std::iter::once(Symbol(0))
            .chain(self.logs())
            .zip(powers)
            .filter(|(_, power)| !power.is_zero())
    }

    /// The positive multiple of `exponent` in which the face n^exponent ≪ 1 is shown. Among the
    /// parameters after the first, the least positive power is 1, or else the nearest to 0 is -1.
    pub(crate) fn scaled_face(&self, exponent: &Polynomial) -> Polynomial {
        let powers = self.powers(exponent).into_iter();
        let unit = powers
            .filter(|(name, _)| *name != self.parameters()[0])
            .filter_map(|(_, power)| power.as_rational())
            .min_by_key(|power| (power.is_negative(), power.abs()));
        match unit {
            Some(unit) => exponent.scaled(&(Rational::ONE / unit.abs())),
            None if self.has_log(exponent) => exponent.clone(),
            None => exponent.normalised(),
        }
    }

    fn symbol_formula(&self, symbol: Symbol) -> Formula {
        if let Some(gap) = self.gaps.values().find(|gap| gap.sign == Some(symbol)) {
            return gap.formula.clone();
        }
        let name = self.measured(symbol).to_owned();
        if self.is_log(symbol) {
            return Formula::Log {
                base: self.name(Symbol(0)).to_owned(),
                of: name,
            };
        }
        Formula::Name(name)
    }

    pub(crate) fn polynomial_formula(&self, polynomial: &Polynomial) -> Formula {
        // Positive terms first, as in 1/2 - eps.
        let terms = polynomial
            .terms()
            .iter()
            .sorted_by_key(|(_, c)| c.is_negative());
        Formula::sum(terms.map(|(product, coefficient)| {
            let runs = product.symbols().iter().dedup_with_count();
            let factors =
                runs.map(|(times, s)| self.symbol_formula(*s).power(Formula::number(times)));
            fraction(coefficient, factors.collect(), Vec::new())
        }))
    }

    /// n^exponent as a product of powers of the parameters.
    pub(crate) fn power_formula(&self, exponent: &Polynomial) -> Formula {
        self.formula(&self.signed_product(exponent))
    }

    pub(crate) fn formula(&self, value: &Value) -> Formula {
        let ratio = value.ratio();
        let Some(denominator) = &ratio.denominator else {
            return self.sum_formula(&ratio.numerator);
        };
        // The stored denominator ends in 1; without negative powers it reads n - 1, not 1 - 1/n.
        let scale = denominator.terms().first().map_or_else(
            || 1.into(),
            |(lowest, _)| reciprocal(&(lowest.clone(), Rational::ONE)),
        );
        self.sum_formula(&(&ratio.numerator * &scale))
            .over(self.sum_formula(&(denominator * scale)))
    }

    fn sum_formula(&self, sum: &Sum) -> Formula {
        let out = self.multiplied_out(&Value::from_sum(sum.clone()));
        let out = out.map(|out| out.ratio().numerator.clone());
        let sum = out.as_ref().unwrap_or(sum);
        let mut terms: Vec<_> = sum.terms().iter().rev().collect();
        if let Some(at) = terms.iter().position(|(_, c)| c.is_positive()) {
            terms[..=at].rotate_right(1);
        }
        Formula::sum(
            terms
                .into_iter()
                .map(|(monomial, c)| self.term_formula(monomial, c)),
        )
    }

    fn term_formula(&self, monomial: &Monomial, coefficient: &Rational) -> Formula {
        let mut radicand = Rational::ONE;
        let mut powers = Vec::new();
        let mut parameters = BTreeMap::new();
        let mut sums = Vec::new();
        for (base, exponent) in &monomial.factors {
            match base {
                // A gap's sign is shown with the gap.
                Base::Symbol(symbol) if self.signs().any(|(sign, _)| sign == *symbol) => {}
                Base::Log(depth) => {
                    let log = (0..*depth).fold(Formula::name(self.name(Symbol(0))), |x, _| {
                        Formula::call("log", [x])
                    });
                    sums.push((log, exponent.clone()));
                }
                Base::Root(sum) => sums.push((self.sum_formula(sum), exponent.clone())),
                Base::Capped(ratio) => {
                    let both = [self.formula(&Value::from_ratio(ratio)), Formula::number(1)];
                    sums.push((Formula::call("min", both), exponent.clone()));
                }
                Base::Factor(symbol, _) => {
                    parameters.insert(*symbol, exponent.clone());
                }
                Base::Prime(prime) if *exponent == Rational::HALF.into() => {
                    radicand *= Rational::from(*prime)
                }
                Base::Prime(prime) => powers.push((Formula::number(*prime), exponent.clone())),
                Base::Symbol(symbol) => {
                    powers.push((self.symbol_formula(*symbol), exponent.clone()))
                }
            }
        }
        let mut of_n = monomial.growth.clone();
        for symbol in self.logs() {
            if self.in_norms.contains(&symbol) {
                parameters.insert(symbol, of_n.split(symbol).0);
            }
            if let Some(power) = parameters.get(&symbol) {
                of_n -= power * Polynomial::from(symbol);
            }
        }
        parameters.insert(Symbol(0), of_n);
        for (_, gap) in self.signs() {
            parameters.entry(gap).or_default();
        }
        let named = |(symbol, power)| self.factor_powers(symbol, power, monomial);
        let named = parameters.into_iter().flat_map(named);
        powers.extend(named.filter(|(_, power)| !power.is_zero()).chain(sums));
        let mut above = vec![Formula::number(radicand).power(Formula::Number(Rational::HALF))];
        let mut below = Vec::new();
        for (base, exponent) in powers {
            match exponent.as_rational().filter(Rational::is_negative) {
                Some(number) => below.push(base.power(Formula::Number(-number))),
                None => above.push(base.power(self.polynomial_formula(&exponent))),
            }
        }
        fraction(coefficient, above, below)
    }

    /// A constraint on parameters as a comparison of powers, such as `k << sqrt(n)`; one on
    /// constants as it stands.
    pub(crate) fn constraint_formula(&self, constraint: &Constraint) -> Formula {
        let Constraint {
            polynomial,
            relation,
        } = constraint;
        if !self.has_log(polynomial) {
            return self.inequality_formula(constraint);
        }
        let operator = match relation {
            Relation::Positive => Operator::MuchLess,
            Relation::NonNegative => Operator::AtMost,
            Relation::Zero => Operator::Equal,
        };
        // A parameter's whole exponent stays on one side, as in k <= n^(1/2 - eps).
        let (mut small, mut large) = (Polynomial::ZERO, Polynomial::ZERO);
        for (symbol, power) in self.powers_by_symbol(polynomial) {
            let log = if symbol == Symbol(0) {
                1.into()
            } else {
                Polynomial::from(symbol)
            };
            if power < Polynomial::ZERO {
                small -= power * log
            } else {
                large += power * log
            }
        }
        if small.is_zero() && *relation == Relation::Positive {
            return self
                .power_formula(&large)
                .infix(Operator::MuchGreater, Formula::number(1));
        }
        // `p == 1` or `1 <= p` would say far more than that p is of constant order.
        let is_equation = *relation == Relation::Zero;
        if small.is_zero() || is_equation && large.is_zero() {
            let exponent = Formula::call("exponent", [self.power_formula(&(small + large))]);
            let operator = if is_equation {
                operator
            } else {
                Operator::AtLeast
            };
            return exponent.infix(operator, Formula::number(0));
        }
        self.power_formula(&small)
            .infix(operator, self.power_formula(&large))
    }

    /// A constraint as a comparison of two polynomials with positive coefficients.
    pub(crate) fn inequality_formula(
        &self,
        Constraint {
            polynomial,
            relation,
        }: &Constraint,
    ) -> Formula {
        let (large, small) = polynomial.sides();
        let turned = large.as_rational().is_some();
        let operator = match (relation, turned) {
            (Relation::Positive, false) => Operator::Greater,
            (Relation::Positive, true) => Operator::Less,
            (Relation::NonNegative, false) => Operator::AtLeast,
            (Relation::NonNegative, true) => Operator::AtMost,
            (Relation::Zero, _) => Operator::Equal,
        };
        let (left, right) = if turned {
            (small, large)
        } else {
            (large, small)
        };
        self.polynomial_formula(&left)
            .infix(operator, self.polynomial_formula(&right))
    }

    /// Each name but the first parameter's, with its value at `point`.
    pub(crate) fn point_values(&self, point: &Point) -> Vec<(&str, Formula)> {
        let is_exact = |value: &Value| value.at(point).is_ok_and(|own| own.factors().is_empty());
        let shown = |value: &Value| {
            let formula = self.formula(&value.at(&point.centre()).ok()?);
            Some(if is_exact(value) {
                formula
            } else {
                Formula::call("about", [formula])
            })
        };
        let values = self.declared().filter_map(|symbol| {
            let (value, base) = (
                self.value_of(symbol),
                self.gaps.get(&symbol).map(|gap| &gap.base),
            );
            let formula = match base.filter(|_| !is_exact(&value)) {
                Some(base) => Formula::sum([shown(base)?, shown(&(value - base))?]),
                None => shown(&value)?,
            };
            Some((self.name(symbol), formula))
        });
        values.collect()
    }
}

/// coefficient · Π above / Π below, with the sign outside.
fn fraction(coefficient: &Rational, above: Vec<Formula>, below: Vec<Formula>) -> Formula {
    let size = coefficient.abs();
    let with = |number, rest| Formula::product([vec![Formula::number(number)], rest].concat());
    let quotient = match (
        with(size.numerator(), above),
        with(size.denominator(), below),
    ) {
        (Formula::Number(a), Formula::Number(b)) => Formula::Number(a / b),
        (above, below) => above.over(below),
    };
    quotient.negated_if(coefficient.is_negative())
}
