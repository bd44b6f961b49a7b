//! Proofs by cut tables.
//!
//! A cut colours each vertex left, in or right, so that no source is right, no sink is left, and no
//! edge joins left to right. Its vertices coloured in form a separator, which weighs at least as
//! much as a minimum one. A table from classes to colours gives a cut of every instance at once.

use super::classes::Classes;
use super::form::{Form, is_non_negative};
use super::set::{Predicates, predicates_of};
use super::{Context, Minimum, Rejection, Statement};
use crate::number::{Constraint, Order, Polynomial, Relation};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Colour {
    Left,
    In,
    Right,
}

/// A cut of the network of one of a branch's [minima](Context::minima): a colour for each class.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Table {
    pub minimum: usize,
    pub colours: Vec<Colour>,
}

/// Shows that no instance meets one literal of a branch together with the others.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CutProof {
    pub literal: usize,
    /// Another literal, of which a multiple is added to the first.
    pub helper: Option<(Polynomial, usize)>,
    /// The predicates by which classes are told apart.
    pub predicates: Vec<usize>,
    /// Groups of cuts that [show classes to be empty](Cuts::squeeze), in order.
    pub squeezes: Vec<Vec<Table>>,
    /// The cuts whose excess over their minima, times these multipliers, the literal cannot pay for.
    pub cuts: Vec<(Polynomial, Table)>,
}

/// A network, class by class.
pub(crate) struct Wiring {
    pub sources: Vec<bool>,
    pub sinks: Vec<bool>,
    pub joins: Vec<Vec<usize>>,
}

impl Statement {
    /// With one type, all is measured by counts, which order sets as their weights do.
    fn cuts_are_weighted(&self) -> bool {
        self.weights.len() > 1
    }

    /// `form` plus each minimum separator times its multiplier.
    pub(crate) fn with_minima<'m>(
        &self,
        form: &Form,
        minima: impl Iterator<Item = (&'m Polynomial, &'m Minimum)>,
    ) -> Form {
        let mut sum = form.clone();
        minima.for_each(|(multiplier, minimum)| {
            sum.add(&minimum.separator, self.cuts_are_weighted(), multiplier)
        });
        sum
    }
}

/// The classes that a branch's instances can have, as far as is known so far.
pub(crate) struct Cuts<'a> {
    statement: &'a Statement,
    order: &'a dyn Order,
    minima: Vec<&'a Minimum>,
    types: Predicates,
    pub(super) kept: Predicates,
    pub(super) classes: Classes<'a>,
}

impl<'a> Cuts<'a> {
    pub(crate) fn new(context: Context<'a>, predicates: Predicates) -> Result<Self, Rejection> {
        let (statement, branch) = (context.statement, context.branch);
        let kept = statement.kept(predicates);
        let mut cuts = Self {
            statement,
            order: context.order,
            minima: context.minima(),
            types: statement.types(),
            kept,
            classes: Classes::new(context, kept).ok_or(Rejection::TooLarge)?,
        };
        cuts.keep_minima_apart();
        let losses = (branch.literals.iter()).filter_map(|l| Form::new(statement, &-&l.polynomial));
        for loss in losses {
            cuts.narrow(&loss);
            cuts.narrow_to_minima(&loss);
        }
        Ok(cuts)
    }

    pub(crate) fn classes(&self) -> &[Predicates] {
        self.classes.vertices()
    }

    fn keeps(&self, predicates: Predicates) -> Result<(), Rejection> {
        (predicates & !self.kept == 0)
            .then_some(())
            .ok_or(Rejection::ForgottenPredicate)
    }

    /// A form is measured type by type, so the classes need not tell types apart.
    fn measures(&self, form: &Form) -> Result<(), Rejection> {
        self.keeps(form.predicates() & !self.types)
    }

    /// No minimum separator has a vertex where another of its network shows that none lies.
    fn keep_minima_apart(&mut self) {
        for (a, b) in self.minima.clone().into_iter().tuple_combinations() {
            let both = &(&a.separator & &b.avoided) | &(&b.separator & &a.avoided);
            let is_shared = a.network == b.network || a.network == b.network.reversed();
            if is_shared && self.keeps(both.predicates()).is_ok() {
                let empty = self.classes.members(&both);
                self.classes.remove(|class| empty[class]);
            }
        }
    }

    /// Whether a form is known not to be negative, vertex by vertex.
    fn is_never_negative(&self, form: &Form) -> bool {
        self.measures(form).is_ok()
            && form.rest_meets(Relation::NonNegative, self.order)
            && (0..self.classes().len()).all(|class| self.affords(form, class, &Polynomial::ZERO))
    }

    /// `loss` is not positive. If nothing takes from it, a class that would add to it is empty.
    fn narrow(&mut self, loss: &Form) {
        if self.is_never_negative(loss) {
            let costs = |class| self.holds(loss, class, &Polynomial::ZERO, Relation::Positive);
            let empty: Vec<_> = (0..self.classes().len()).map(costs).collect();
            self.classes.remove(|class| empty[class]);
        }
    }

    /// If `loss` shows U or V to have no more vertices than a minimum separator, it is one too, and
    /// has no vertex where none lies. With several types, the tie-break could still tell them apart.
    fn narrow_to_minima(&mut self, loss: &Form) {
        for minimum in self.minima.clone() {
            if self.statement.cuts_are_weighted() || self.keeps(minimum.predicates()).is_err() {
                continue;
            }
            for side in [&minimum.network.sources, &minimum.network.sinks] {
                let mut slack = loss.clone();
                slack.add(&minimum.separator, false, &1.into());
                slack.add(side, false, &(-1).into());
                let empty = self.classes.members(&(side & &minimum.avoided));
                if empty.contains(&true) && self.is_never_negative(&slack) {
                    self.classes.remove(|class| empty[class]);
                }
            }
        }
    }

    /// Whether a vertex of a class, of any type, adds to `form` at least `spent` times its weight.
    pub(crate) fn affords(&self, form: &Form, class: usize, spent: &Polynomial) -> bool {
        self.holds(form, class, spent, Relation::NonNegative)
    }

    fn holds(&self, form: &Form, class: usize, spent: &Polynomial, relation: Relation) -> bool {
        let class = self.classes()[class];
        let types = self.statement.weights.iter().enumerate();
        let mut possible = types.filter(|(t, _)| (class | !self.kept) >> t & 1 == 1);
        possible.all(|(t, weight)| {
            let cost = match self.statement.cuts_are_weighted() {
                true => spent * weight,
                false => spent.clone(),
            };
            let left = form.at(class | 1 << t, weight) - cost;
            self.order.implies(&Constraint::new(left, relation))
        })
    }

    pub(crate) fn wiring(&self, minimum: &Minimum) -> Result<Wiring, Rejection> {
        let network = &minimum.network;
        self.keeps(predicates_of([&network.sources, &network.sinks]))?;
        Ok(Wiring {
            sources: self.classes.members(&network.sources),
            sinks: self.classes.members(&network.sinks),
            joins: self.classes.joins(&network.edges),
        })
    }

    /// Checks that a table gives a cut, and returns the minimum that it cannot undercut.
    fn check_table(&self, table: &Table) -> Result<&'a Minimum, Rejection> {
        let minimum = *self.minima.get(table.minimum).ok_or(Rejection::Malformed)?;
        if table.colours.len() != self.classes().len() {
            return Err(Rejection::Malformed);
        }
        let wiring = self.wiring(minimum)?;
        let is_right = |class: &usize| table.colours[*class] == Colour::Right;
        let joins_right = |class: usize| wiring.joins[class].iter().any(is_right);
        for (class, colour) in table.colours.iter().enumerate() {
            match colour {
                Colour::Right if wiring.sources[class] => return Err(Rejection::SourceOnRight),
                Colour::Left if wiring.sinks[class] => return Err(Rejection::SinkOnLeft),
                Colour::Left if joins_right(class) => return Err(Rejection::EdgeAcross),
                _ => {}
            }
        }
        Ok(minimum)
    }

    /// Takes cuts that together hold no vertex more often than their minima do. Then each is itself
    /// minimum. So a class is empty if they hold it less often, or if one holds it where no
    /// minimum separator lies.
    pub(crate) fn squeeze(&mut self, tables: &[Table]) -> Result<(), Rejection> {
        let minima: Vec<_> = tables.iter().map(|t| self.check_table(t)).try_collect()?;
        self.keeps(minima.iter().fold(0, |all, own| all | own.predicates()))?;
        let mut empty = Vec::new();
        for (position, &class) in self.classes().iter().enumerate() {
            let cuts = minima.iter().zip(tables);
            let inside = cuts.filter(|(_, table)| table.colours[position] == Colour::In);
            let allowed = minima.iter().filter(|own| own.separator.contains(class));
            empty.push(match inside.clone().count().cmp(&allowed.count()) {
                Ordering::Greater => return Err(Rejection::Overspent),
                Ordering::Equal => { inside }.any(|(own, _)| own.avoided.contains(class)),
                Ordering::Less => true,
            });
        }
        self.classes.remove(|class| empty[class]);
        Ok(())
    }

    /// Shows that `literal` is false: its polynomial, plus the cuts' excess, is at most a constant
    /// that is too small.
    fn contradict(
        &self,
        literal: &Constraint,
        cuts: &[(Polynomial, Table)],
    ) -> Result<(), Rejection> {
        let goal = literal.negated().ok_or(Rejection::Malformed)?;
        let form = Form::new(self.statement, &goal.polynomial).ok_or(Rejection::NotLinear)?;
        let minima: Vec<_> = cuts.iter().map(|c| self.check_table(&c.1)).try_collect()?;
        let multipliers = cuts.iter().map(|(multiplier, _)| multiplier);
        if !multipliers.clone().all(|m| is_non_negative(m, self.order)) {
            return Err(Rejection::NegativeMultiplier);
        }
        let form = self.statement.with_minima(&form, multipliers.zip(minima));
        self.measures(&form)?;
        if !form.rest_meets(goal.relation, self.order) {
            return Err(Rejection::WrongConstant);
        }
        for class in 0..self.classes().len() {
            let inside = cuts.iter().filter(|c| c.1.colours[class] == Colour::In);
            let spent = inside.map(|(multiplier, _)| multiplier.clone()).sum();
            if !self.affords(&form, class, &spent) {
                return Err(Rejection::Overspent);
            }
        }
        Ok(())
    }
}

impl Context<'_> {
    /// A literal plus a multiple of another, which holds of all instances on the branch.
    pub(crate) fn combined(
        self,
        literal: usize,
        helper: Option<&(Polynomial, usize)>,
    ) -> Result<Constraint, Rejection> {
        let literals = &self.branch.literals;
        let get = |position: usize| literals.get(position).ok_or(Rejection::Malformed);
        let mut sum = get(literal)?.clone();
        if let Some((multiplier, other)) = helper {
            if !is_non_negative(multiplier, self.order) {
                return Err(Rejection::NegativeMultiplier);
            }
            sum.polynomial += multiplier * &get(*other)?.polynomial;
        }
        Ok(sum)
    }
}

impl CutProof {
    pub(crate) fn check(&self, context: Context) -> Result<(), Rejection> {
        let literal = context.combined(self.literal, self.helper.as_ref())?;
        let wanted = self.predicates.iter().try_fold(0, |all, &predicate| {
            (predicate < context.statement.predicates.len()).then(|| all | 1 << predicate)
        });
        let mut cuts = Cuts::new(context, wanted.ok_or(Rejection::Malformed)?)?;
        for tables in &self.squeezes {
            cuts.squeeze(tables)?;
        }
        cuts.contradict(&literal, &self.cuts)
    }

    /// The minima that its cuts are weighed against.
    pub(crate) fn minima(&self) -> impl Iterator<Item = usize> {
        let last = self.cuts.iter().map(|(_, table)| table);
        let tables = self.squeezes.iter().flatten().chain(last);
        tables.map(|table| table.minimum)
    }
}
