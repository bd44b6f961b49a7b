//! Running a plan. `None` hands the whole question back to the evaluator.

use super::super::sets::named;
use super::super::truths::has;
use super::plan::{DEPTH, Each, FEATURE_BITS, Key, Member, Members, Plan, Set};
use crate::language::{Binding, Comparison, Evaluator, Expr, Fold, Measure, SetName};
use crate::number::NumberError;
use crate::shape::{Edge, Shape, TypeCounts, Vertex, VertexSet};
use rustc_hash::FxHashMap;

/// The most answers in one table. A full table starts again, so memory stays bounded.
const TABLE_SIZE: usize = 1 << 15;

/// What a predicate keeps from one shape to the next, so that it need not allocate.
#[derive(Clone, Default)]
pub(crate) struct Memory {
    tables: Vec<FxHashMap<Box<[i64]>, bool>>,
    /// The keys that are being gathered, as a stack.
    keys: Vec<i64>,
    /// The leftmost and rightmost separators found so far in this run.
    separators: Vec<(SetName, usize, VertexSet)>,
    /// Why this run could not find a minimum separator, if that is what ended it.
    pub unsettled: Option<NumberError>,
}

impl Memory {
    pub(crate) fn answers(&self) -> usize {
        self.tables.iter().map(FxHashMap::len).sum()
    }

    pub(crate) fn new(tables: usize) -> Self {
        Self {
            tables: vec![FxHashMap::default(); tables],
            ..Self::default()
        }
    }
}

pub(crate) struct Run<'a> {
    evaluator: &'a Evaluator<'a>,
    bindings: &'a [Binding<'a>],
    memory: &'a mut Memory,
    /// The current vertex, or position of an edge, of the fold at each level.
    current: [usize; DEPTH],
}

impl<'a> Run<'a> {
    #[inline]
    pub(crate) fn new(
        evaluator: &'a Evaluator<'a>,
        bindings: &'a [Binding<'a>],
        memory: &'a mut Memory,
    ) -> Self {
        memory.keys.clear();
        memory.separators.clear();
        Self {
            evaluator,
            bindings,
            memory,
            current: [0; DEPTH],
        }
    }

    /// The commonest leaves are taken here, without a call.
    #[inline(always)]
    pub(crate) fn integer(&mut self, plan: &Plan) -> Option<i64> {
        match plan {
            Plan::Constant(value) => Some(*value),
            Plan::Degree(vertex) => self.of_vertex(vertex, Shape::degree),
            Plan::Count(Members::Vertices(set)) => whole(self.set(set)?.len()),
            _ => self.operation(plan),
        }
    }

    fn operation(&mut self, plan: &Plan) -> Option<i64> {
        Some(match plan {
            Plan::Constant(_) | Plan::Degree(_) | Plan::Count(Members::Vertices(_)) => {
                self.integer(plan)?
            }
            Plan::Natural(index) => match self.bindings.get(*index)? {
                Binding::Natural(value) => whole(*value)?,
                Binding::Kind(id) => whole(*id)?,
                _ => return None,
            },
            Plan::Linear(constant, terms) => self.linear(*constant, terms)?,
            Plan::Product(factors) => self.product(factors)?,
            Plan::Min(all) => all
                .iter()
                .try_fold(i64::MAX, |least, plan| Some(least.min(self.integer(plan)?)))?,
            Plan::Max(all) => all
                .iter()
                .try_fold(i64::MIN, |most, plan| Some(most.max(self.integer(plan)?)))?,
            Plan::And(all) => 1 - self.any_is(0, all)?,
            Plan::Or(all) => self.any_is(1, all)?,
            Plan::Not(truth) => 1 - self.integer(truth)?,
            Plan::Even(number) => !self.integer(number)? & 1,
            Plan::Sign(Comparison::Equal, number) => i64::from(self.integer(number)? == 0),
            Plan::Sign(Comparison::Less, number) => i64::from(self.integer(number)? < 0),
            Plan::Sign(_, number) => i64::from(self.integer(number)? <= 0),
            Plan::SameVertices(a, b) => i64::from(self.set(a)? == self.set(b)?),
            Plan::SameMember(a, b) => i64::from(self.current[*a] == self.current[*b]),
            Plan::Count(Members::Edges(shape, u64::MAX)) => {
                whole(self.shape(*shape)?.edges().len())?
            }
            Plan::Count(members) => self.fold(Fold::Sum, members, None, &Plan::Constant(1))?,
            Plan::Fold {
                fold,
                members,
                level,
                body,
            } => self.fold(*fold, members, Some(*level), body)?,
            Plan::IndexPower(vertex) => self.of_vertex(vertex, Shape::power)?,
            Plan::TypeOf(vertex) => self.of_vertex(vertex, Shape::type_of)?,
            Plan::Label(edge) => self.edge(*edge)?.label().into(),
            Plan::Ends(edge, set) => {
                let (set, ends) = (self.set(set)?, self.edge(*edge)?.ends());
                whole(ends.filter(|&end| set.contains(end)).count())?
            }
            Plan::Within(edge, set) => {
                i64::from(self.edge(*edge)?.vertices().is_subset(self.set(set)?))
            }
            Plan::Contains(vertex, set) => {
                self.set(set)?.contains(self.current[vertex.level]).into()
            }
            Plan::OfKinds(edge, kinds) => whole(kinds >> self.edge(*edge)?.kind() & 1)?,
            Plan::Measure(Measure::Labels, shape) => whole(self.shape(*shape)?.labels())?,
            Plan::Measure(Measure::Degree, shape) => whole(self.shape(*shape)?.index_degree())?,
            Plan::Measure(_, shape) => whole(self.shape(*shape)?.components().count())?,
            Plan::Is(property, shape) => {
                let answer = has(*property, self.shape(*shape)?, &self.evaluator.weights);
                self.settled(answer)?.into()
            }
            Plan::Remembered { expr, keys, table } => self.remembered(expr, keys, *table)?.into(),
            Plan::Evaluated(expr) => self.evaluator.truth(expr, self.bindings).ok()?.into(),
        })
    }

    #[inline]
    fn linear(&mut self, constant: i64, terms: &[(i64, Plan)]) -> Option<i64> {
        terms.iter().try_fold(constant, |sum, (multiplier, term)| {
            sum.checked_add(multiplier.checked_mul(self.integer(term)?)?)
        })
    }

    fn product(&mut self, factors: &[(bool, Plan)]) -> Option<i64> {
        let mut product = 1_i64;
        for (is_truth, factor) in factors {
            match self.integer(factor)? {
                0 if *is_truth => return Some(0),
                value => product = product.checked_mul(value)?,
            }
        }
        Some(product)
    }

    #[inline]
    fn any_is(&mut self, wanted: i64, all: &[Plan]) -> Option<i64> {
        for plan in all {
            if self.integer(plan)? == wanted {
                return Some(1);
            }
        }
        Some(0)
    }

    #[inline(never)]
    fn fold(
        &mut self,
        fold: Fold,
        members: &Members,
        level: Option<usize>,
        body: &Plan,
    ) -> Option<i64> {
        let mut total = i64::from(matches!(fold, Fold::Product | Fold::All));
        self.each(members, level, |run| {
            let value = run.integer(body)?;
            total = match fold {
                Fold::Sum => total.checked_add(value)?,
                Fold::Product => total.checked_mul(value)?,
                Fold::All | Fold::Any => value,
            };
            Some(!matches!((fold, value), (Fold::All, 0) | (Fold::Any, 1)))
        })?;
        Some(total)
    }

    /// Visits members, as those of the fold at `level`, for as long as `visit` returns true.
    #[inline(always)]
    fn each(
        &mut self,
        members: &Members,
        level: Option<usize>,
        mut visit: impl FnMut(&mut Self) -> Option<bool>,
    ) -> Option<()> {
        let (mut vertices, edges, kinds) = match *members {
            Members::Vertices(ref set) => (self.set(set)?.iter(), &[][..], 0),
            Members::Edges(shape, kinds) => {
                (VertexSet::EMPTY.iter(), self.shape(shape)?.edges(), kinds)
            }
            Members::OfKindVariable(shape, kind) => match self.bindings.get(kind)? {
                Binding::Kind(id) => (VertexSet::EMPTY.iter(), self.shape(shape)?.edges(), 1 << id),
                _ => return None,
            },
        };
        let mut edges = edges
            .iter()
            .enumerate()
            .filter(|(_, edge)| kinds >> edge.kind() & 1 == 1);
        while let Some(index) = vertices.next().or_else(|| Some(edges.next()?.0)) {
            if let Some(level) = level {
                self.current[level] = index;
            }
            if !visit(self)? {
                break;
            }
        }
        Some(())
    }

    #[inline(never)]
    fn remembered(&mut self, expr: &Expr, keys: &[Key], table: usize) -> Option<bool> {
        let start = self.memory.keys.len();
        keys.iter().try_for_each(|key| self.push_key(key))?;
        let (table, key) = (&mut self.memory.tables[table], &self.memory.keys[start..]);
        let answer = match table.get(key) {
            Some(&known) => known,
            None => {
                let answer = self.evaluator.truth(expr, self.bindings).ok()?;
                if table.len() >= TABLE_SIZE {
                    table.clear();
                }
                table.insert(key.into(), answer);
                answer
            }
        };
        self.memory.keys.truncate(start);
        Some(answer)
    }

    #[inline]
    fn push_key(&mut self, key: &Key) -> Option<()> {
        let last = match key {
            Key::Integer(plan) => self.integer(plan)?,
            Key::Counts(_, set) if self.evaluator.scope.model().types.len() == 1 => {
                whole(self.set(set)?.len())?
            }
            Key::Counts(shape, set) => {
                let counts = self.shape(*shape)?.counts(self.set(set)?);
                self.push_counts(&counts)
            }
            Key::Norm(shape) => {
                let counts = self.shape(*shape)?.norm_counts(&self.evaluator.weights);
                let counts = self.settled(counts)?;
                self.push_counts(&counts)
            }
            Key::Each(each) => self.push_each(each)?,
        };
        self.memory.keys.push(last);
        Some(())
    }

    /// Pushes the count of each type but the first, which it returns.
    fn push_counts(&mut self, counts: &TypeCounts) -> i64 {
        let types = self.evaluator.scope.model().types.len();
        self.memory.keys.extend((1..types).map(|id| counts.get(id)));
        counts.get(0)
    }

    /// Pushes a word for each member, and returns their number, so that keys read back one way only.
    fn push_each(&mut self, each: &Each) -> Option<i64> {
        let start = self.memory.keys.len();
        self.each(&each.members, Some(each.level), |run| {
            let word = each.features.iter().try_fold(0, |word: i64, feature| {
                let value = run
                    .integer(feature)
                    .filter(|value| (0..1 << FEATURE_BITS).contains(value))?;
                Some(word << FEATURE_BITS | value)
            })?;
            run.memory.keys.push(word);
            Some(true)
        })?;
        if each.sorted {
            self.memory.keys[start..].sort_unstable();
        }
        whole(self.memory.keys.len() - start)
    }

    #[inline(always)]
    fn set(&mut self, set: &Set) -> Option<VertexSet> {
        match *set {
            Set::Named(SetName::Vertices, shape) => Some(self.shape(shape)?.vertices()),
            Set::Named(SetName::U, shape) => Some(self.shape(shape)?.u()),
            Set::Named(SetName::V, shape) => Some(self.shape(shape)?.v()),
            _ => self.derived_set(set),
        }
    }

    fn derived_set(&mut self, set: &Set) -> Option<VertexSet> {
        match *set {
            Set::Named(name, shape) => {
                let mut known = self.memory.separators.iter();
                if let Some(known) = known.find(|known| (known.0, known.1) == (name, shape)) {
                    return Some(known.2);
                }
                let weights = &self.evaluator.weights;
                let found = named(name, self.shape(shape)?, self.bindings, weights);
                let found = self.settled(found)??;
                if matches!(name, SetName::Leftmost | SetName::Rightmost) {
                    self.memory.separators.push((name, shape, found));
                }
                Some(found)
            }
            Set::Combine(operation, ref sets) => {
                Some(operation.apply(self.set(&sets[0])?, self.set(&sets[1])?))
            }
            Set::Reach(shape, ref sets) => Some(
                self.shape(shape)?
                    .reach(self.set(&sets[0])?, self.set(&sets[1])?),
            ),
        }
    }

    #[inline(always)]
    fn settled<T>(&mut self, result: Result<T, NumberError>) -> Option<T> {
        result
            .map_err(|error| self.memory.unsettled = Some(error))
            .ok()
    }

    #[inline(always)]
    fn shape(&self, variable: usize) -> Option<&'a Shape> {
        self.bindings.get(variable)?.shape()
    }

    #[inline(always)]
    fn of_vertex<T: TryInto<i64>>(&self, at: &Member, of: fn(&Shape, Vertex) -> T) -> Option<i64> {
        whole(of(self.shape(at.shape)?, self.current[at.level]))
    }

    #[inline]
    fn edge(&self, edge: Member) -> Option<&'a Edge> {
        self.shape(edge.shape)?
            .edges()
            .get(self.current[edge.level])
    }
}

#[inline(always)]
fn whole(number: impl TryInto<i64>) -> Option<i64> {
    number.try_into().ok()
}
