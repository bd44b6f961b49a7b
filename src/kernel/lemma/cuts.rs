//! Proofs by cut tables.
//!
//! A cut colours each vertex left, in or right, so that no source is right, no sink is left, and no
//! edge joins left to right. Its vertices coloured in form a separator, which weighs at least as
//! much as a minimum one. A table from classes to colours gives a cut of every instance at once.

use super::LemmaError;
use super::classes::Classes;
use super::form::{Form, is_non_negative};
use super::reading::{Branch, Reading};
use super::set::{Marks, marks_of};
use super::term::Minimum;
use crate::number::{Constraint, Order, Polynomial, Relation};
use itertools::Itertools;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Left,
    In,
    Right,
}

/// A cut of the network of one of a branch's [minima](Reading::minima): a colour for each class.
#[derive(Clone, Debug)]
pub struct Table {
    pub minimum: usize,
    pub colours: Vec<Colour>,
}

/// Shows that no instance meets one literal of a branch together with the others.
#[derive(Clone, Debug)]
pub struct CutProof {
    pub literal: usize,
    /// Another literal, of which a multiple is added to the first.
    pub helper: Option<(Polynomial, usize)>,
    /// The marks by which classes are told apart.
    pub marks: Marks,
    /// Groups of cuts that [show classes to be empty](Cutting::squeeze), in order.
    pub squeezes: Vec<Vec<Table>>,
    /// The cuts whose excess over their minima, times these multipliers, the literal cannot pay for.
    pub cuts: Vec<(Polynomial, Table)>,
}

/// A network, class by class.
pub struct Wiring {
    pub sources: Vec<bool>,
    pub sinks: Vec<bool>,
    pub joins: Vec<Vec<usize>>,
}

impl Reading<'_> {
    /// The separators that are known to be minimum on a branch.
    pub fn minima<'r>(&'r self, branch: &'r Branch) -> Vec<&'r Minimum> {
        self.layout.minima.iter().chain(&branch.minima).collect()
    }

    /// With one type, all is measured by counts, which order sets as their weights do.
    fn cuts_are_weighted(&self) -> bool {
        self.layout.types.len() > 1
    }

    /// `form` plus each minimum separator times its multiplier.
    pub fn with_minima<'m>(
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
pub struct Cutting<'a> {
    reading: &'a Reading<'a>,
    order: &'a dyn Order,
    minima: Vec<&'a Minimum>,
    pub(super) kept: Marks,
    pub(super) classes: Classes<'a>,
}

impl<'a> Cutting<'a> {
    pub fn new(
        reading: &'a Reading,
        branch: &'a Branch,
        marks: Marks,
        order: &'a dyn Order,
    ) -> Result<Self, LemmaError> {
        let mut cutting = Self {
            reading,
            order,
            minima: reading.minima(branch),
            kept: reading.layout.kept(marks),
            classes: reading
                .layout
                .classes(marks, &branch.rules)
                .ok_or(LemmaError::TooLarge)?,
        };
        cutting.keep_minima_apart();
        let losses = (branch.literals.iter()).filter_map(|l| Form::new(reading, &-&l.polynomial));
        for loss in losses {
            cutting.narrow(&loss);
            cutting.narrow_to_minima(&loss);
        }
        Ok(cutting)
    }

    pub fn classes(&self) -> &[Marks] {
        self.classes.vertices()
    }

    fn keeps(&self, marks: Marks) -> Result<(), LemmaError> {
        (marks & !self.kept == 0)
            .then_some(())
            .ok_or(LemmaError::ForgottenMark)
    }

    /// A form is measured type by type, so the classes need not tell types apart.
    fn measures(&self, form: &Form) -> Result<(), LemmaError> {
        self.keeps(form.marks() & !self.reading.layout.type_marks())
    }

    /// No minimum separator has a vertex where another of its network shows that none lies.
    fn keep_minima_apart(&mut self) {
        for (a, b) in self.minima.clone().into_iter().tuple_combinations() {
            let both = &(&a.separator & &b.avoided) | &(&b.separator & &a.avoided);
            let is_shared = a.network == b.network || a.network == b.network.reversed();
            if is_shared && self.keeps(both.marks()).is_ok() {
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
            if self.reading.cuts_are_weighted() || self.keeps(minimum.marks()).is_err() {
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
    pub fn affords(&self, form: &Form, class: usize, spent: &Polynomial) -> bool {
        self.holds(form, class, spent, Relation::NonNegative)
    }

    fn holds(&self, form: &Form, class: usize, spent: &Polynomial, relation: Relation) -> bool {
        let (class, model) = (
            self.classes()[class],
            self.reading.statement.scope().model(),
        );
        let types = self.reading.layout.types.iter().zip(&model.types);
        let mut possible =
            types.filter(|(mark, _)| self.keeps(mark.marks()).is_err() || mark.contains(class));
        possible.all(|(mark, vertex_type)| {
            let weight = &vertex_type.weight;
            let cost = if self.reading.cuts_are_weighted() {
                spent * weight
            } else {
                spent.clone()
            };
            let polynomial = form.at(class | mark.marks(), weight) - cost;
            self.order.implies(&Constraint {
                polynomial,
                relation,
            })
        })
    }

    pub fn wiring(&self, minimum: &Minimum) -> Result<Wiring, LemmaError> {
        let network = &minimum.network;
        self.keeps(marks_of([&network.sources, &network.sinks]))?;
        Ok(Wiring {
            sources: self.classes.members(&network.sources),
            sinks: self.classes.members(&network.sinks),
            joins: self.classes.joins(&network.edges),
        })
    }

    /// Checks that a table gives a cut, and returns the minimum that it cannot undercut.
    fn check_table(&self, table: &Table) -> Result<&'a Minimum, LemmaError> {
        let minimum = *self
            .minima
            .get(table.minimum)
            .ok_or(LemmaError::Malformed)?;
        if table.colours.len() != self.classes().len() {
            return Err(LemmaError::Malformed);
        }
        let wiring = self.wiring(minimum)?;
        let joins_right = |class: usize| {
            wiring.joins[class]
                .iter()
                .any(|to| table.colours[*to] == Colour::Right)
        };
        for (class, colour) in table.colours.iter().enumerate() {
            match colour {
                Colour::Right if wiring.sources[class] => return Err(LemmaError::SourceOnRight),
                Colour::Left if wiring.sinks[class] => return Err(LemmaError::SinkOnLeft),
                Colour::Left if joins_right(class) => return Err(LemmaError::EdgeAcross),
                _ => {}
            }
        }
        Ok(minimum)
    }

    /// Takes cuts that together hold no vertex more often than their minima do. Then each is itself
    /// minimum. So a class is empty if they hold it less often, or if one holds it where no
    /// minimum separator lies.
    pub fn squeeze(&mut self, tables: &[Table]) -> Result<(), LemmaError> {
        let minima = tables
            .iter()
            .map(|table| self.check_table(table))
            .collect::<Result<Vec<_>, _>>()?;
        minima
            .iter()
            .try_for_each(|minimum| self.keeps(minimum.marks()))?;
        let mut empty = Vec::new();
        for (position, class) in self.classes().iter().enumerate() {
            let cuts = minima.iter().zip(tables);
            let inside: Vec<_> = cuts
                .filter(|(_, table)| table.colours[position] == Colour::In)
                .collect();
            let allowed = minima
                .iter()
                .filter(|minimum| minimum.separator.contains(*class))
                .count();
            if inside.len() > allowed {
                return Err(LemmaError::Overspent);
            }
            empty.push(
                inside.len() < allowed
                    || inside
                        .iter()
                        .any(|(minimum, _)| minimum.avoided.contains(*class)),
            );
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
    ) -> Result<(), LemmaError> {
        let goal = literal.negated().ok_or(LemmaError::Malformed)?;
        let form = Form::new(self.reading, &goal.polynomial).ok_or(LemmaError::NotLinear)?;
        let minima = cuts
            .iter()
            .map(|(_, table)| self.check_table(table))
            .collect::<Result<Vec<_>, _>>()?;
        if !cuts
            .iter()
            .all(|(multiplier, _)| is_non_negative(multiplier, self.order))
        {
            return Err(LemmaError::NegativeMultiplier);
        }
        let form = self.reading.with_minima(
            &form,
            cuts.iter().map(|(multiplier, _)| multiplier).zip(minima),
        );
        self.measures(&form)?;
        if !form.rest_meets(goal.relation, self.order) {
            return Err(LemmaError::WrongConstant);
        }
        for class in 0..self.classes().len() {
            let inside = cuts
                .iter()
                .filter(|(_, table)| table.colours[class] == Colour::In);
            if !self.affords(
                &form,
                class,
                &inside.map(|(multiplier, _)| multiplier.clone()).sum(),
            ) {
                return Err(LemmaError::Overspent);
            }
        }
        Ok(())
    }
}

impl Branch {
    /// A literal plus a multiple of another, which holds of all instances on the branch.
    pub fn combined(
        &self,
        literal: usize,
        helper: Option<&(Polynomial, usize)>,
        order: &dyn Order,
    ) -> Result<Constraint, LemmaError> {
        let get = |position: usize| self.literals.get(position).ok_or(LemmaError::Malformed);
        let mut sum = get(literal)?.clone();
        if let Some((multiplier, other)) = helper {
            if !is_non_negative(multiplier, order) {
                return Err(LemmaError::NegativeMultiplier);
            }
            sum.polynomial += multiplier * &get(*other)?.polynomial;
        }
        Ok(sum)
    }
}

impl CutProof {
    /// Checks the proof, and returns the names of the minima that it used.
    pub(super) fn check(
        &self,
        reading: &Reading,
        branch: &Branch,
        order: &dyn Order,
    ) -> Result<Vec<String>, LemmaError> {
        let literal = &branch.combined(self.literal, self.helper.as_ref(), order)?;
        let mut cutting = Cutting::new(reading, branch, self.marks, order)?;
        self.squeezes
            .iter()
            .try_for_each(|tables| cutting.squeeze(tables))?;
        cutting.contradict(literal, &self.cuts)?;
        let tables = self
            .squeezes
            .iter()
            .flatten()
            .chain(self.cuts.iter().map(|(_, table)| table));
        Ok(tables
            .map(|table| cutting.minima[table.minimum].name.clone())
            .collect())
    }
}
