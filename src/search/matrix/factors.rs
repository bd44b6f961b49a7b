//! Factors under which given exponents meet the assumptions as they are written.
//!
//! With the exponents fixed, each assumption is a demand on the factors. Equations define factors, and
//! the rest are eliminated as Fourier and Motzkin do. This only guides: [`Family::admits`] has the last word.

use crate::family::{Assumption, Excess, Family, meets};
use crate::language::{Comparison, Node};
use crate::number::{NoAssumptions, Point, Rational, Relation, Symbol, Value};
use itertools::Itertools;
use std::cmp::Ordering;

/// The most choices of a factor that are tried for one point, and the most demands that are kept.
const MAX_TRIES: usize = 200;
const MAX_DEMANDS: usize = 200;

/// A factor with no closed form is placed to one part in so many.
const WIDTHS: [i64; 4] = [4096, 256, 16, 1];

/// The point with other factors, under which it meets `assumptions`. It keeps those that it can.
pub(super) fn with_factors(
    family: &Family,
    assumptions: &[&Assumption],
    point: &Point,
) -> Option<Point> {
    let is_met = |point: &Point| meets(family.scope(), assumptions.iter().copied(), point);
    if is_met(point) {
        return Some(point.clone());
    }
    let point = &point.centre();
    let (assumptions, free) = &at_stake(family, assumptions, point);
    let search = |part, is_exact| Search {
        family,
        assumptions,
        preferred: point,
        power: Rational::new(1, part),
        is_exact,
        solved: Vec::new(),
        unread: Vec::new(),
        tries: MAX_TRIES,
    };
    let is_equation =
        |a: &&Assumption| matches!(a.comparison.node(), Node::Compare(Comparison::Equal, ..));
    let roughly = assumptions.iter().any(is_equation).then_some((10, false));
    let mut ways = [(10, true), (1000, true)].into_iter().chain(roughly);
    ways.find_map(|(part, is_exact)| eliminate(search(part, is_exact), free.clone()))
        // An assumption may depend on a factor that it does not name, as a trace does on a size.
        .filter(is_met)
}

/// The assumptions that fail at a point or share factors with one that does, and those factors.
fn at_stake<'a>(
    family: &Family,
    assumptions: &[&'a Assumption],
    point: &Point,
) -> (Vec<&'a Assumption>, Vec<Symbol>) {
    let symbols = family.symbols();
    let factors = |assumption: &Assumption| {
        let occurs = |own: &Symbol| {
            assumption
                .comparison
                .contains(&|part| *part.node() == Node::Parameter(*own))
        };
        let parameters = symbols.all().filter(occurs);
        parameters
            .flat_map(|own| symbols.value_of(own).factors())
            .collect_vec()
    };
    let own = assumptions.iter().map(|own| factors(own)).collect_vec();
    let fails = |&assumption| !meets(family.scope(), [assumption], point);
    let failing = assumptions.iter().map(fails).collect_vec();
    let mut free = Vec::new();
    loop {
        let is_in = |&i: &usize| failing[i] || own[i].iter().any(|own| free.contains(own));
        let places = (0..own.len()).filter(is_in);
        let more = places.clone().flat_map(|i| own[i].clone());
        match more.sorted().dedup().collect_vec() {
            more if more == free => return (places.map(|i| assumptions[i]).collect(), more),
            more => free = more,
        }
    }
}

fn eliminate(mut search: Search, mut free: Vec<Symbol>) -> Option<Point> {
    let mut unknown = search.preferred.clone();
    for &symbol in &free {
        unknown.set_factor(symbol, Value::factor(symbol));
    }
    let mut demands = Vec::new();
    for &assumption in search.assumptions {
        match assumption.demands(search.family.scope(), &unknown, &search.power) {
            Some(own) if search.is_exact => demands.extend(own),
            Some(own) => demands.extend(own.into_iter().map(leading)),
            None => search.unread.push(assumption),
        }
    }
    let mut stages = Vec::new();
    loop {
        demands = unsettled(demands)?;
        let Some(place) = (0..free.len()).max_by_key(|&place| fitness(free[place], &demands))
        else {
            search.solved.reverse();
            return search.choose(&stages, &unknown);
        };
        let symbol = free.remove(place);
        let (own, others): (Vec<_>, _) = demands
            .into_iter()
            .partition(|d| d.value.factors().contains(&symbol));
        demands = [others, eliminated(symbol, &own, &unknown)].concat();
        if own.iter().any(|d| d.relation == Relation::Zero) {
            search.solved.push(symbol);
        }
        stages.push((symbol, own));
    }
}

fn at(demand: &Excess, point: &Point) -> Option<Excess> {
    Some(Excess {
        value: demand.value.at(point).ok()?,
        relation: demand.relation,
    })
}

/// An equation without its lesser terms.
fn leading(mut demand: Excess) -> Excess {
    if demand.relation == Relation::Zero
        && let Some((_, terms)) = demand.value.numerator_by_growth().pop()
    {
        demand.value = terms;
    }
    demand
}

/// The demands that the factors bear on, unless one of the others fails.
fn unsettled(demands: Vec<Excess>) -> Option<Vec<Excess>> {
    let mut open = Vec::new();
    for demand in demands {
        match demand.value.sign(&NoAssumptions) {
            Ok(sign) if !demand.relation.allows(sign) => return None,
            Err(_) if open.len() < MAX_DEMANDS && !open.contains(&demand) => open.push(demand),
            _ => {}
        }
    }
    Some(open)
}

/// The value of a factor at which a demand is just met, and the side of it on which the factor must lie.
fn boundary(demand: &Excess, symbol: Symbol) -> Option<(Value, Ordering)> {
    let powers = demand.value.in_powers_of(symbol, &Value::factor(symbol))?;
    let [(low, rest), (high, slope)] = <[_; 2]>::try_from(powers).ok()?;
    let signed = slope.checked_div(&demand.value.fraction().1).ok()?;
    let side = match (signed.sign(&NoAssumptions).ok()?, demand.relation) {
        (_, Relation::Zero) => Ordering::Equal,
        (side, _) => side,
    };
    let (power, degree) = ((-rest).checked_div(&slope).ok()?, high - low);
    let root = power.power_of_positive(&(Rational::ONE / degree)).ok()?;
    (!root.factors().contains(&symbol)).then_some((root, side))
}

/// How well a factor can be chosen after all the others. It can if it is in the leading terms of each
/// demand, and best if an equation gives it.
fn fitness(symbol: Symbol, demands: &[Excess]) -> (bool, bool) {
    let leads = |(root, _): &(Value, _)| {
        let top = |part: Value| part.numerator_by_growth().pop().map(|(growth, _)| growth);
        top(root.fraction().0) <= top(root.fraction().1)
    };
    let own = demands
        .iter()
        .filter(|demand| demand.value.factors().contains(&symbol));
    let boundaries = own
        .map(|demand| boundary(demand, symbol).filter(leads))
        .collect_vec();
    (
        boundaries.iter().flatten().any(|(_, side)| side.is_eq()),
        boundaries.iter().all(Option::is_some),
    )
}

/// What demands on one factor ask of the others.
fn eliminated(symbol: Symbol, demands: &[Excess], unknown: &Point) -> Vec<Excess> {
    let bounds = demands
        .iter()
        .filter_map(|demand| Some((boundary(demand, symbol)?, demand.relation)));
    let mut bounds = bounds.collect_vec();
    if let Some(((root, _), _)) = bounds.iter().find(|((_, side), _)| side.is_eq()) {
        let mut defined = unknown.clone();
        defined.set_factor(symbol, root.clone());
        let (value, relation) = (root.clone(), Relation::Positive);
        let others = demands.iter().filter_map(|demand| at(demand, &defined));
        return others.chain([Excess { value, relation }]).collect();
    }
    bounds.push(((Value::ZERO, Ordering::Greater), Relation::Positive));
    let (lows, highs): (Vec<_>, Vec<_>) = bounds.iter().partition(|((_, side), _)| side.is_gt());
    let pairs = lows.into_iter().cartesian_product(highs).take(MAX_DEMANDS);
    pairs
        .filter_map(|(((low, _), a), ((high, _), b))| {
            Some(Excess {
                value: high.checked_add(&-low).ok()?,
                relation: *a.min(b),
            })
        })
        .collect()
}

struct Search<'a> {
    family: &'a Family,
    assumptions: &'a [&'a Assumption],
    preferred: &'a Point,
    /// By how much a sum that cancels is made to meet `<<`.
    power: Rational,
    /// Whether equations are solved exactly, and not only in their leading terms.
    is_exact: bool,
    /// The factors that equations give, each before those that depend on it.
    solved: Vec<Symbol>,
    /// The assumptions that have no value until some factors are chosen.
    unread: Vec<&'a Assumption>,
    tries: usize,
}

impl Search<'_> {
    fn admits(&self, point: &Point) -> bool {
        meets(self.family.scope(), self.assumptions.iter().copied(), point)
    }

    /// The point, with ranges for as few factors as its equations need. Each range is wide enough
    /// to follow the factors before it.
    fn admitted(&self, point: &Point) -> Option<Point> {
        let most = if self.is_exact { 0 } else { WIDTHS.len() };
        let choices = self.solved.iter().powerset().take(MAX_TRIES);
        let loosened = choices.take_while(|own| own.len() <= most).map(|own| {
            let mut point = point.clone();
            for (symbol, width) in own.into_iter().zip(WIDTHS) {
                point.loosen(*symbol, Rational::new(width + 1, width));
            }
            point
        });
        { loosened }.find(|point| self.admits(point))
    }

    /// Chooses the factors of `stages`, the last first.
    fn choose(&mut self, stages: &[(Symbol, Vec<Excess>)], point: &Point) -> Option<Point> {
        let Some(((symbol, demands), later)) = stages.split_last() else {
            return self.admitted(point);
        };
        let (scope, power) = (self.family.scope(), self.power.clone());
        let late = |unread: &[&Assumption], point: &Point| {
            let each = unread
                .iter()
                .filter_map(|a| a.demands(scope, point, &power));
            each.flatten().collect_vec()
        };
        let at = |demands: &[Excess], point: &Point| -> Option<Vec<_>> {
            demands.iter().map(|demand| at(demand, point)).collect()
        };
        let demands = [at(demands, point)?, late(&self.unread, point)].concat();
        for factor in candidates(self.preferred.factor(*symbol), *symbol, &demands) {
            let mut next = point.clone();
            next.set_factor(*symbol, factor);
            if at(&demands, &next).and_then(unsettled).is_none() {
                continue;
            }
            // Reading an assumption again costs far more than the rest of a try.
            self.tries = self.tries.checked_sub(1 + self.unread.len())?;
            if unsettled(late(&self.unread, &next)).is_some()
                && let Some(found) = self.choose(later, &next)
            {
                return Some(found);
            }
        }
        None
    }
}

/// Values for a factor, the simplest first.
fn candidates(preferred: Value, symbol: Symbol, demands: &[Excess]) -> Vec<Value> {
    let roots = demands
        .iter()
        .filter_map(|demand| Some(boundary(demand, symbol)?.0));
    let roots = roots
        .filter(|root| root.factors().is_empty() && root.is_positive())
        .unique()
        .collect_vec();
    let half = || Value::from(Rational::HALF);
    let numbers = roots.iter().filter(|root| root.as_rational().is_some());
    let of_two = |j: &i64| Value::from(2).powi(*j).ok();
    let pairs = roots.iter().tuple_combinations();
    let all = itertools::chain!(
        [preferred, Value::ONE],
        numbers.cloned(),
        [-1, 1, -2, 2, -3, 3, -4, 4].iter().filter_map(of_two),
        roots.clone(),
        pairs.map(|(a, b)| (a + b) * half()),
        roots.iter().flat_map(|root| [root * half(), root + root]),
        [-8, 8, -32, 32].iter().filter_map(of_two)
    );
    all.unique().filter(Value::is_factor).collect()
}
