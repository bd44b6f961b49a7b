//! What the null and planted distributions need in order to exist. A file need not say it.

use super::assumption::{Assumption, Origin, exceeds};
use super::planted::{Component, Law, Planted};
use crate::language::{Comparison, Diagnostic, Evaluator, Expr, Function, Node, Scope, Span, Text};
use crate::number::{NoAssumptions, Rational, Symbol, Value};
use crate::shape::{Edge, Input, KindId, Model, Shape};
use indexmap::IndexSet;
use itertools::{Itertools, chain, iproduct};

/// The most choices of values for the ends of one kind whose mean is asked to be in range.
const MAX_MEANS: usize = 4096;

/// The reasons for what is asked of a number of groups or plantings, and of a two-valued entry.
pub(crate) const WHOLE_COUNT: &str = "a number of groups or plantings is 1, 2, 3, ...";
pub(crate) const MEAN_IN_RANGE: &str = "the planted mean of an entry lies between its two values";

pub(super) struct Existence<'a> {
    scope: &'a Scope,
    needs: Vec<(Expr, &'static str)>,
    /// The numbers that describe the distributions.
    pub numbers: Vec<Expr>,
}

impl<'a> Existence<'a> {
    pub(crate) fn of(scope: &'a Scope, planted: Option<&Planted>) -> Result<Self, Diagnostic> {
        let mut this = Self {
            scope,
            needs: Vec::new(),
            numbers: Vec::new(),
        };
        for (id, kind) in scope.model().kinds.iter().enumerate() {
            let odds = match &kind.input {
                Input::Gaussian => continue,
                Input::Rademacher => None,
                Input::Bernoulli(p) => Some(this.probability(p)?),
            };
            if let Some(planted) = planted {
                this.means(planted, id, odds)?;
            }
        }
        if let Some(planted) = planted {
            this.numbers
                .extend(planted.signals.iter().map(|signal| signal.strength.clone()));
            [&planted.groups, &planted.rank]
                .into_iter()
                .flatten()
                .for_each(|count| this.count(count));
            planted.priors.iter().try_for_each(|prior| {
                this.masses(prior, planted.groups.as_ref(), planted.coefficient().span())
            })?;
        }
        Ok(this)
    }

    pub(crate) fn assumptions(&self) -> Vec<Assumption> {
        let needs = self.needs.iter().unique_by(|(need, _)| need);
        needs
            .map(|(need, reason)| {
                let mut assumption =
                    Assumption::new(need.clone(), Origin::Model(reason), self.scope);
                if *reason == WHOLE_COUNT
                    && matches!(need.node(), Node::Compare(Comparison::Less, ..))
                {
                    assumption.text = format!("{} is whole", need.span().text());
                }
                assumption
            })
            .collect()
    }

    fn need(&mut self, needs: impl IntoIterator<Item = Expr>, reason: &'static str) {
        self.needs
            .extend(needs.into_iter().map(|own| (own, reason)));
    }

    fn written(&self, value: &Value) -> Result<Expr, Diagnostic> {
        let text = Text::new("the model", self.scope.symbols().formula(value).to_string());
        self.scope.expression(&text, &[])
    }

    /// The indicator that a number is positive, unless it always is.
    fn if_positive(&self, number: &Expr) -> Option<Expr> {
        let is_positive = exceeds(Comparison::Less, 0, number);
        let always = Evaluator::new(self.scope, &NoAssumptions).truth(&is_positive, &[]);
        (!always.unwrap_or(false)).then(|| number.span().indicator(is_positive.node().clone()))
    }

    /// It gives p and 1 − p.
    fn probability(&mut self, p: &Value) -> Result<[Expr; 2], Diagnostic> {
        let (p, rest) = (self.written(p)?, self.written(&(Value::ONE - p))?);
        let below_one = p
            .span()
            .compare(Comparison::Less, p.clone(), p.span().number(1));
        let needs = [exceeds(Comparison::Less, 0, &p), below_one];
        self.need(needs, "a Bernoulli parameter lies between 0 and 1");
        self.numbers.extend([p.clone(), rest.clone()]);
        Ok([p, rest])
    }

    /// A number of groups or plantings.
    fn count(&mut self, count: &Expr) {
        let span = count.span();
        // Rounding a count such as log n changes nothing.
        let is_whole = span.indicator(Node::Or(vec![
            is_unbounded(count),
            span.expr(Node::Even(product([span.number(2), count.clone()], span))),
        ]));
        let is_whole = exceeds(Comparison::Less, 0, &is_whole);
        self.need(
            [exceeds(Comparison::LessEqual, 1, count), is_whole],
            WHOLE_COUNT,
        );
    }

    fn masses(
        &mut self,
        prior: &[Component],
        groups: Option<&Expr>,
        whole: &Span,
    ) -> Result<(), Diagnostic> {
        let densities = prior
            .iter()
            .filter_map(|part| part.density.clone())
            .collect_vec();
        let numbers = prior.iter().flat_map(|part| [&part.density, &part.scale]);
        self.numbers.extend(numbers.flatten().cloned());
        let probabilities = prior
            .iter()
            .flat_map(|part| part.law.atoms())
            .map(|(_, probability)| probability);
        let probabilities: Vec<_> = probabilities
            .filter(|p| p.as_rational().is_none())
            .map(|p| self.written(&p))
            .try_collect()?;
        let signs = densities
            .iter()
            .chain(&probabilities)
            .map(|mass| exceeds(Comparison::LessEqual, 0, mass));
        self.need(signs, "no probability is negative");
        if prior.len() > 1 || !densities.is_empty() || groups.is_some() {
            let span = densities.first().or(groups).map_or(whole, Expr::span);
            let terms = prior.iter().map(|part| product(part.density.clone(), span));
            let sum = span.join(Node::Sum, terms.collect());
            let total = || Evaluator::new(self.scope, &NoAssumptions).number(&sum, &[]);
            // Taking this need as given would silently leave one group.
            if let Some(groups) = groups.filter(|own| own.is_symbolic())
                && total().is_ok_and(|own| own.is_one())
            {
                let hint = format!(
                    "densities are for each group, so where every vertex lies in one, write `density = \"{}\"`",
                    self.scope
                        .formula(&span.expr(Node::Reciprocal(groups.clone())))
                );
                let error =
                    "a prior gives all its mass to each group, which leaves room for only one";
                return Err(groups.span().error(error).with_hint(hint));
            }
            let mass = product(groups.cloned().into_iter().chain([sum]), span);
            let need = span.compare(Comparison::LessEqual, mass, span.number(1));
            self.need([need], "the masses of a prior add up to at most 1");
        }
        Ok(())
    }

    /// A standardised entry with `odds` of p to 1 − p has a mean from −√(p/(1 − p)) to √((1 − p)/p).
    fn means<'p>(
        &mut self,
        planted: &'p Planted,
        id: KindId,
        odds: Option<[Expr; 2]>,
    ) -> Result<(), Diagnostic> {
        let (kind, signal) = (&self.scope.model().kinds[id], &planted.signals[id]);
        let span = signal.strength.span();
        let root = |x: Expr| span.expr(Node::Power(x, span.number(Rational::HALF)));
        let [p, rest] = odds.map_or([None, None], |odds| odds.map(|x| Some(root(x))));
        // Each share of the mean, with the number of groups that the ends then choose.
        let shares = match planted.groups.as_ref().filter(|_| signal.centred) {
            Some(groups) => {
                let apart = span.expr(Node::Negate(span.expr(Node::Reciprocal(groups.clone()))));
                let together = span.expr(Node::Sum(vec![span.number(1), apart.clone()]));
                // With one group no two vertices are apart.
                let others = span.expr(Node::Sum(vec![groups.clone(), span.number(-1)]));
                let apart = product(self.if_positive(&others).into_iter().chain([apart]), span);
                vec![(Some(together), 1), (Some(apart), kind.ends.len())]
            }
            None => vec![(None, 1)],
        };
        let occurs = |part: &&Component| part.law != Law::Moments;
        let is_scalar = matches!(&signal.form[..], [(at, _)] if at.iter().all(|&i| i == 0));
        let of_part = |part: &'p Component| {
            let atoms = part.law.atoms().into_iter();
            let mut values = atoms.map(|(value, mass)| (part, value, mass)).collect_vec();
            values.retain(|(.., mass)| !mass.is_zero());
            // A product is extreme where each factor is.
            let sure = |(_, x, mass): &(_, Vec<Value>, Value)| {
                mass.as_rational().and(x[0].as_rational()).cloned()
            };
            let numbers = values.iter().filter_map(sure);
            if let Some((low, high)) = numbers.minmax().into_option().filter(|_| is_scalar) {
                values.retain(|own| sure(own).is_none_or(|x| x == low || x == high));
            }
            values
        };
        // In a product it does not matter which end of a type has which value.
        let runs = kind
            .ends
            .iter()
            .dedup_by_with_count(|a, b| is_scalar && a == b);
        let runs = runs.map(|(ends, &t)| {
            let values = planted.priors[t].iter().filter(occurs).flat_map(of_part);
            values
                .combinations_with_replacement(ends)
                .take(MAX_MEANS + 1)
                .collect_vec()
        });
        let choices = runs
            .multi_cartesian_product()
            .take(MAX_MEANS + 1)
            .collect_vec();
        if choices.len() > MAX_MEANS {
            let message = format!(
                "the ends of this kind can take their values in more than {MAX_MEANS} ways"
            );
            return Err(span
                .error(message)
                .with_hint("use fewer values, or Gaussian input, whose mean has no range"));
        }
        for ends in choices.iter().map(|runs| runs.concat()) {
            let term = |(at, c): &(Vec<usize>, Value)| {
                ends.iter()
                    .zip(at)
                    .fold(c.clone(), |c, ((_, value, _), &i)| c * &value[i])
            };
            let form: Value = signal.form.iter().map(term).sum();
            let is_gaussian = ends.iter().any(|(part, ..)| part.law == Law::Gaussian);
            let forms = [Some(form.clone()), is_gaussian.then(|| -form)];
            // An unbounded mean is asked to be in range as a power of n only.
            let n = span.expr(Node::Parameter(Symbol(0)));
            let log = span.expr(Node::Function(Function::Log, vec![n]));
            let densities = ends.iter().filter_map(|(part, ..)| part.density.clone());
            // Values that have no mass ask nothing of the signal.
            let masses: Vec<_> = ends
                .iter()
                .map(|(.., mass)| self.written(mass))
                .try_collect()?;
            let masses = densities.clone().chain(masses).unique();
            let occur = masses
                .filter_map(|mass| self.if_positive(&mass))
                .collect_vec();
            // How many plantings may add their means up, and whether that is only typical.
            let overlaps = |chosen: usize| {
                let mut all = vec![(None, false)];
                match planted.rank.clone() {
                    Some(rank) if has_parameter(&rank) => {
                        // The root of the number that hold all the ends. A density is that of one group.
                        let groups = planted.groups.iter().cycle().take(chosen).cloned();
                        let holding = chain!([rank.clone()], densities.clone(), groups);
                        let is_bounded = span.indicator(Node::Not(is_unbounded(&rank)));
                        all.push((Some(root(product(holding, span))), true));
                        all.push((Some(product([is_bounded, rank], span)), false));
                    }
                    rank => all.extend(rank.map(|own| (Some(own), false))),
                }
                all
            };
            let means = iproduct!(forms.iter().flatten(), &shares)
                .flat_map(|(form, (share, chosen))| iproduct!([(form, share)], overlaps(*chosen)));
            for ((form, share), (overlap, is_typical)) in means {
                let slack = (is_gaussian || is_typical).then(|| log.clone());
                let factors = [Some(signal.strength.clone()), share.clone(), overlap];
                let scales = ends.iter().map(|(part, ..)| part.scale.clone());
                let factors = factors.into_iter().chain(scales).flatten();
                let factors = occur.iter().cloned().chain(factors).collect_vec();
                self.in_range(form, &factors, [&p, &rest], &slack, span)?;
            }
        }
        // Many plantings add their means up, moments have no values but the mean, and a Gaussian square is positive.
        let mut parts = kind.ends.iter().flat_map(|&t| &planted.priors[t]);
        if planted.rank.as_ref().is_some_and(has_parameter)
            || parts.any(|own| own.law == Law::Moments || kind.diagonal && own.law == Law::Gaussian)
        {
            for edge in entries(self.scope.model(), id) {
                let edge = span.expr(Node::Shape(edge.into()));
                let mean = planted.coefficient().applied_to(&edge);
                match Evaluator::new(self.scope, &NoAssumptions).number(&mean, &[]) {
                    Ok(mean) if mean.is_zero() => {}
                    Ok(mean) => self.in_range(&mean, &[], [&p, &rest], &None, span)?,
                    // It differs from case to case.
                    Err(_) => self.in_range(&Value::ONE, &[mean], [&p, &rest], &None, span)?,
                }
            }
        }
        Ok(())
    }

    /// That a value times some factors lies from −p/rest to rest/p, times `slack`.
    fn in_range(
        &mut self,
        value: &Value,
        factors: &[Expr],
        [p, rest]: [&Option<Expr>; 2],
        slack: &Option<Expr>,
        span: &Span,
    ) -> Result<(), Diagnostic> {
        for (value, weight, bound) in [(value.clone(), p, rest), (-value, rest, p)] {
            let mean = [&[self.written(&value)?], factors, weight.as_slice()].concat();
            let bound = product(bound.iter().chain(slack).cloned(), span);
            let need = span.compare(Comparison::LessEqual, product(mean, span), bound);
            self.need([need], MEAN_IN_RANGE);
        }
        Ok(())
    }
}

/// Shapes of one edge: on distinct vertices, and if ends may repeat, with each vertex at two ends, three, and so on.
fn entries(model: &Model, id: KindId) -> impl Iterator<Item = Shape> {
    let kind = &model.kinds[id];
    let most = if kind.diagonal { kind.ends.len() } else { 1 };
    let places = move |repeats: usize| {
        let earlier = |end: usize| {
            kind.ends[..end]
                .iter()
                .filter(|t| **t == kind.ends[end])
                .count()
        };
        (0..kind.ends.len())
            .map(|end| (kind.ends[end], earlier(end) / repeats))
            .collect_vec()
    };
    (1..=most).map(places).dedup().filter_map(move |places| {
        let vertices: IndexSet<_> = places.iter().collect();
        let types = vertices.iter().map(|(t, _)| *t).collect_vec();
        let ends = places.iter().filter_map(|own| vertices.get_index_of(&own));
        Shape::new(&types, [Edge::new(model, id, ends, 1)], [], []).ok()
    })
}

/// That a count tends to infinity. Being true for all large n, it is then above every bound.
fn is_unbounded(count: &Expr) -> Expr {
    exceeds(Comparison::Less, i64::MAX, count)
}

fn has_parameter(number: &Expr) -> bool {
    number.contains(&|part| matches!(part.node(), Node::Parameter(_)))
}

/// A product at this place, without the factors that are 1.
fn product(factors: impl IntoIterator<Item = Expr>, span: &Span) -> Expr {
    let one = span.number(1);
    let factors = factors.into_iter().filter(|own| *own != one).collect_vec();
    match factors.is_empty() {
        true => one,
        false => span.join(Node::Product, factors).at(span),
    }
}
