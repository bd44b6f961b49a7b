//! The quantities of a branch, written in whole variables that are not negative, and what the
//! rules say of these.

use super::classes::Classes;
use super::cuts::Cuts;
use super::set::{Predicates, Set};
use super::{Amount, Context, Quantity, Rejection, Rule, Source, Statement, Values, VertexAmount};
use crate::number::{Constraint, Polynomial, Symbol};
use crate::shape::KindId;
use indexmap::{IndexMap, IndexSet};
use itertools::{Itertools, iproduct};

/// Past this many classes, or this many groups of edges, the arithmetic is not attempted.
const MAX_CLASSES: usize = 640;
const MAX_GROUPS: usize = 24;

/// How many values that the rules exclude are stepped over, at either end of an amount's range.
const MAX_SKIPPED: i64 = 16;

/// Where each member is known to add at least 1 to a sum, its variable is only the excess.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Variable {
    Vertices(Predicates),
    /// Of a class, in a group, and whether each member has an edge there.
    Degrees(Predicates, usize, bool),
    /// Of a class, in an index.
    Powers(Predicates, Set),
    Edges(usize, KindId),
    Labels(usize, KindId),
    Quantity(Symbol),
    /// One that an equation defines.
    Defined(usize),
}

/// The edges of one part that the kept predicates do not tell apart.
pub(crate) struct Group {
    pub part: usize,
    /// The classes that they may have.
    pub classes: Vec<Predicates>,
}

/// What is known of the edges at each vertex of one class.
struct Incidence {
    /// The groups that may end there.
    possible: Vec<usize>,
    /// Lists of groups, of each of which at least one does.
    certain: Vec<Vec<usize>>,
}

pub(super) struct Variables<'a> {
    statement: &'a Statement,
    rules: Vec<&'a Rule>,
    pub kept: Predicates,
    pub groups: Vec<Group>,
    classes: IndexMap<Predicates, Incidence>,
    pub variables: IndexSet<Variable>,
}

impl<'a> Variables<'a> {
    /// Tells classes apart by `wanted`, and by the types.
    pub(crate) fn new(context: Context<'a>, wanted: Predicates) -> Result<Self, Rejection> {
        let statement = context.statement;
        let Cuts { classes, kept, .. } = Cuts::new(context, wanted | statement.types())?;
        let mut groups = Vec::new();
        for (part, own) in statement.parts.iter().enumerate() {
            let mut all = classes.edges(&own.edges);
            all.sort_by_key(|class| class & kept);
            let alike = all.chunk_by(|a, b| a & kept == b & kept);
            groups.extend(alike.map(|alike| Group {
                part,
                classes: alike.to_vec(),
            }));
        }
        if classes.vertices().len() > MAX_CLASSES || groups.len() > MAX_GROUPS {
            return Err(Rejection::TooLarge);
        }
        let vertices = classes.vertices().iter();
        Ok(Self {
            statement,
            rules: classes.rules().to_vec(),
            kept,
            classes: vertices
                .map(|&class| (class, Incidence::new(class, &classes, &groups)))
                .collect(),
            groups,
            variables: IndexSet::new(),
        })
    }

    /// The variables so far, in order.
    pub(crate) fn symbols(&self) -> Vec<Symbol> {
        (self.statement.parameters..)
            .take(self.variables.len())
            .map(Symbol)
            .collect()
    }

    fn variable(&mut self, variable: Variable) -> Polynomial {
        Symbol(self.statement.parameters + self.variables.insert_full(variable).0 as u32).into()
    }

    pub(crate) fn fresh(&mut self) -> Polynomial {
        self.variable(Variable::Defined(self.variables.len()))
    }

    /// The value of a symbol that is a quantity, whose predicates must be kept.
    pub(crate) fn value(&mut self, symbol: Symbol) -> Option<Polynomial> {
        let statement = self.statement;
        Some(match statement.quantity(symbol)? {
            Quantity::Count(set) => self.sum(set, Self::members),
            Quantity::Weight(set) => (statement.weights.iter().enumerate())
                .map(|(t, weight)| weight * self.sum(&(set & &Set::Predicate(t)), Self::members))
                .sum(),
            Quantity::Total(set, amount) => self.sum(set, |own, class| own.total(class, amount).0),
            Quantity::Edges {
                part,
                among,
                kind,
                labels,
            } => (self.groups_in(&[*part], among).into_iter())
                .map(|group| self.edges(group, *kind, *labels))
                .sum(),
            _ => self.variable(Variable::Quantity(symbol)),
        })
    }

    fn classes_in(&self, set: &Set) -> Vec<Predicates> {
        let all = self.classes.keys().copied();
        all.filter(|class| set.contains(*class)).collect()
    }

    fn sum(&mut self, set: &Set, term: impl Fn(&mut Self, Predicates) -> Polynomial) -> Polynomial {
        let classes = self.classes_in(set).into_iter();
        classes.map(|class| term(self, class)).sum()
    }

    /// The groups of some parts that lie wholly in `among`.
    fn groups_in(&self, parts: &[usize], among: &Set) -> Vec<usize> {
        let lies_in = |group: &Group| group.classes.iter().all(|class| among.contains(*class));
        let groups = self.groups.iter();
        groups
            .positions(|group| parts.contains(&group.part) && lies_in(group))
            .collect()
    }

    fn members(&mut self, class: Predicates) -> Polynomial {
        self.variable(Variable::Vertices(class))
    }

    /// The degrees of a class in some groups.
    fn degrees(&mut self, class: Predicates, groups: &[usize]) -> Polynomial {
        let mut sum = Polynomial::ZERO;
        for &group in groups {
            let is_certain = self.classes[&class].certain.contains(&vec![group]);
            if is_certain {
                sum += self.members(class);
            }
            if self.classes[&class].possible.contains(&group) {
                sum += self.variable(Variable::Degrees(class, group, is_certain));
            }
        }
        sum
    }

    /// The sum of an amount over a class of vertices, and the least that each of them adds to it.
    fn total(&mut self, class: Predicates, amount: &VertexAmount) -> (Polynomial, i64) {
        let mut groups = self.groups_in(&amount.parts, &amount.among);
        let (mut sum, mut least) = (self.degrees(class, &groups), 0);
        for certain in &self.classes[&class].certain {
            if certain.iter().all(|group| groups.contains(group)) {
                groups.retain(|group| !certain.contains(group));
                least += 1;
            }
        }
        for (index, has_powers) in amount.indices.iter().filter(|own| own.0.contains(class)) {
            sum += self.members(class);
            least += 1;
            if *has_powers {
                sum += self.variable(Variable::Powers(class, index.clone()));
            }
        }
        (sum, least)
    }

    /// The number of a group's edges of one kind, or the sum of their labels.
    fn edges(&mut self, group: usize, kind: KindId, labels: bool) -> Polynomial {
        let edges = self.variable(Variable::Edges(group, kind));
        match labels && self.statement.kinds[kind].has_labels {
            true => edges + self.variable(Variable::Labels(group, kind)),
            false => edges,
        }
    }

    /// The labels of a group, each as often as its edge has `times(ends)`.
    fn labels(&mut self, group: usize, times: impl Fn(&[usize]) -> usize) -> Polynomial {
        let kinds = self.statement.kinds.iter().enumerate();
        kinds
            .map(|(id, kind)| {
                self.edges(group, id, true)
                    .scaled(&times(&kind.ends).into())
            })
            .sum()
    }

    /// What the rules say of the variables. With `parity`, a sum of odd or of even amounts is
    /// written as an equation.
    pub(crate) fn constraints(&mut self, parity: bool) -> Vec<(Constraint, Source)> {
        let mut all = [self.of_edges(), self.of_amounts(parity)].concat();
        // Leaving out a constraint is always safe, and this kind follows from the variables' signs.
        all.retain(|(c, _)| *c != Constraint::non_negative(c.polynomial.sides().0));
        all.into_iter().unique_by(|(c, _)| c.clone()).collect()
    }

    /// A degree is the sum of the labels at a vertex.
    fn of_edges(&mut self) -> Vec<(Constraint, Source)> {
        let mut all = Vec::new();
        for class in self.classes_in(&Set::ALL) {
            for groups in self.classes[&class].certain.clone() {
                let excess = self.degrees(class, &groups) - self.members(class);
                all.push((Constraint::non_negative(excess), Source::Touched));
            }
        }
        let parts = (0..self.statement.parts.len()).collect_vec();
        for rule in self.rules.clone() {
            let Rule::Meets { edges, some } = rule else {
                continue;
            };
            for group in self.groups_in(&parts, edges) {
                let degrees = self.sum(some, |own, class| own.degrees(class, &[group]));
                let excess = degrees - self.labels(group, |_| 1);
                all.push((Constraint::non_negative(excess), Source::Rule(rule.clone())));
            }
        }
        // Of a whole part a counting fact says this, and no quantity can speak of one group.
        let sizes = self.groups.iter().counts_by(|group| group.part);
        for (group, t) in iproduct!(0..self.groups.len(), 0..self.statement.weights.len()) {
            if sizes[&self.groups[group].part] > 1 {
                let degrees = self.sum(&Set::Predicate(t), |own, class| {
                    own.degrees(class, &[group])
                });
                let labels =
                    self.labels(group, |ends| ends.iter().filter(|end| **end == t).count());
                all.push((Constraint::zero(degrees - labels), Source::Handshake));
            }
        }
        all
    }

    /// The sum of an amount lies between the least and the most that each member can add.
    fn of_amounts(&mut self, parity: bool) -> Vec<(Constraint, Source)> {
        let mut by_amount = IndexMap::<_, Vec<_>>::new();
        for rule in &self.rules {
            if let Rule::Each(set, amount, values) = rule
                && rule.predicates() & !self.kept == 0
            {
                by_amount.entry(amount).or_default().push((set, values));
            }
        }
        let mut all = Vec::new();
        for (amount, rules) in by_amount {
            let mut sums = Vec::new();
            if let Amount::OfVertex(amount) = amount {
                for class in self.classes_in(&Set::ALL) {
                    sums.push((class, self.total(class, amount), self.members(class)));
                }
            } else {
                let (groups, kinds) = (self.groups.len(), self.statement.kinds.len());
                for (group, kind) in iproduct!(0..groups, 0..kinds) {
                    let [labels, edges] = [true, false].map(|own| self.edges(group, kind, own));
                    sums.push((self.groups[group].classes[0], (labels, 1), edges));
                }
            }
            for (class, (sum, least), members) in sums {
                let applying = rules.iter().filter(|(set, _)| set.contains(class));
                let values = applying.map(|(_, values)| *values).collect_vec();
                let (least, most) = range(&values, least);
                let source = |values| Source::Each(amount.clone(), values);
                if let Some(most) = most {
                    let room = Constraint::non_negative(members.scaled(&most.into()) - &sum);
                    all.push((room, source(vec![Values::Below(most + 1)])));
                }
                let excess = sum - members.scaled(&least.into());
                let has_parity = values
                    .iter()
                    .any(|v| matches!(v, Values::Odd | Values::Even));
                let bound = match parity && has_parity && values.iter().all(|v| v.contains(least)) {
                    true => Constraint::zero(excess - self.fresh().scaled(&2.into())),
                    false => Constraint::non_negative(excess),
                };
                let known = values.into_iter().cloned().chain([Values::AtLeast(least)]);
                all.push((bound, source(known.collect())));
            }
        }
        all
    }
}

impl Incidence {
    fn new(class: Predicates, classes: &Classes, groups: &[Group]) -> Self {
        let may_end = |group: &Group| classes.may_end_at(&group.classes, class);
        let possible = groups.iter().positions(may_end).collect_vec();
        let certain = classes.rules().iter().filter_map(|rule| match rule {
            Rule::Touched {
                vertices,
                edges,
                parts,
            } if vertices.contains(class) => {
                let may_serve = |&group: &usize| {
                    let Group { part, classes } = &groups[group];
                    parts.contains(part) && classes.iter().any(|class| edges.contains(*class))
                };
                Some(possible.iter().copied().filter(may_serve).collect_vec())
            }
            _ => None,
        });
        Self {
            certain: certain.unique().sorted_by_key(Vec::len).collect(),
            possible,
        }
    }
}

/// Bounds on a number that is at least `least`, and among each of `values`.
fn range(values: &[&Values], mut least: i64) -> (i64, Option<i64>) {
    let mut most = None;
    for own in values {
        match **own {
            Values::AtLeast(bound) => least = least.max(bound),
            Values::Below(bound) => most = most.into_iter().chain([bound - 1]).min(),
            _ => {}
        }
    }
    let first_allowed = |start: i64, step: i64| {
        let mut numbers = (0..MAX_SKIPPED).map(|skipped| start + step * skipped);
        (numbers.find(|number| values.iter().all(|own| own.contains(*number))))
            .unwrap_or(start + step * MAX_SKIPPED)
    };
    let most = most.map(|most| first_allowed(most, -1));
    (first_allowed(least, 1), most)
}
