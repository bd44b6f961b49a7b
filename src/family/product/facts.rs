//! The counting facts of `rules/counting.toml`, as constraints on the counts of a shape.

use super::Census;
use crate::family::{Family, Lemma, LemmaFile};
use crate::kernel::counting::{Count, Counts, Fact, Part, Piece};
use crate::language::{Class, Comparison, Expr, Fold, Node, SetName, SetOperation};
use crate::number::{Constraint, NoAssumptions};
use crate::shape::{Model, TypeId};
use indexmap::IndexSet;
use itertools::Itertools;
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

const RULES: &str = include_str!("../../../rules/counting.toml");

/// The most unions of types that a fact is taken for.
const MAX_UNIONS: usize = 48;

type Read = (Piece, Counts, Vec<Arc<Fact>>);

/// The facts in one family's terms. Each proof asks for them several times, so they are kept.
#[derive(Debug, Default)]
pub(crate) struct CountingFacts {
    lemmas: OnceLock<Vec<Lemma>>,
    read: Mutex<Vec<Read>>,
}

impl Family {
    /// This family with other counting facts, which its proofs take on trust.
    #[cfg(test)]
    pub(crate) fn with_counting_facts(mut self, lemma_file: &str) -> Self {
        self.counting = Arc::new(CountingFacts {
            lemmas: facts_in(&self, lemma_file).into(),
            read: Mutex::default(),
        });
        self
    }

    /// The lemmas from which all proofs by counting take their facts, about families and of lemmas
    /// alike: those that speak, without hypotheses, of one shape and of types or kinds.
    pub(crate) fn counting_lemmas(&self) -> &[Lemma] {
        self.counting.lemmas.get_or_init(|| facts_in(self, RULES))
    }

    /// The facts that hold of every such piece. Those that `counts` are too coarse for are left out.
    pub(super) fn counting_facts(&self, piece: Piece, counts: &Counts) -> Vec<Arc<Fact>> {
        let mut read = self
            .counting
            .read
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if let Some((.., facts)) = read.iter().find(|own| own.0 == piece && own.1 == *counts) {
            return facts.clone();
        }
        let census = Census {
            scope: self.scope(),
            counts,
        };
        let facts = self
            .counting_lemmas()
            .iter()
            .flat_map(|lemma| instances(&census, piece, lemma));
        let facts = facts.map(Arc::new).collect_vec();
        read.push((piece, counts.clone(), facts.clone()));
        facts
    }
}

fn facts_in(family: &Family, text: &str) -> Vec<Lemma> {
    let is_fact = |lemma: &Lemma| {
        let mut others = lemma.variables.iter().skip(1);
        lemma.hypotheses.is_empty()
            && !lemma.variables.is_empty()
            && others.all(|other| matches!(other.class, Class::Type | Class::Kind))
    };
    let mut bare = family.clone();
    bare.scope.forget_names();
    let files = LemmaFile::parse_for(&bare, "rules/counting.toml", text).into_iter();
    files.flat_map(|file| file.lemmas).filter(is_fact).collect()
}

/// A lemma about one shape, for each type or kind if it speaks of one.
fn instances(census: &Census, piece: Piece, lemma: &Lemma) -> Vec<Fact> {
    let model = census.scope.model();
    let classes = lemma
        .variables
        .iter()
        .map(|variable| &variable.class)
        .collect_vec();
    let has = |test: fn(&Node) -> bool| lemma.claim.contains(&|part| test(part.node()));
    let weighs = has(|node| matches!(node, Node::Weight(_)));
    let applies = matches!(
        (classes.first(), piece),
        (Some(Class::Shape | Class::Proper), _)
            | (Some(Class::Middle), Piece::Middle)
            | (Some(Class::Left), Piece::Gamma)
    );
    let sets: Vec<Vec<SetName>> = match classes[..] {
        _ if !applies => Vec::new(),
        [_] => vec![Vec::new()],
        [_, Class::Kind] => (0..model.kinds.len())
            .map(|k| vec![SetName::OfKind(k)])
            .collect(),
        [stated, Class::Type] => {
            // Without `within`, a fact about a union is the sum of those about its types.
            let of_unions =
                *stated == Class::Shape && !weighs && has(|n| matches!(n, Node::Within(..)));
            let sets = type_sets(model, of_unions && census.counts.part != Part::Whole);
            sets.map(|set| set.into_iter().map(SetName::OfType).collect())
                .collect()
        }
        _ => Vec::new(),
    };
    let name = |set: &SetName| match *set {
        SetName::OfKind(kind) => &model.kinds[kind].name[..],
        SetName::OfType(t) => &model.types[t].name,
        _ => "",
    };
    let instance = |sets: &Vec<SetName>| {
        let claim = lemma.claim.rewrite(&mut |part| {
            let Node::Set(SetName::OfTypeVariable(_) | SetName::OfKindVariable(_), shape) =
                part.node()
            else {
                return None;
            };
            let each = sets.iter().map(|&own| part.span().set(own, shape));
            each.reduce(|a, b| part.span().expr(Node::Combine(SetOperation::Union, a, b)))
        });
        let (constraint, zeros) = read(census, &claim)?;
        let of = (!sets.is_empty()).then(|| sets.iter().map(name).join(" | "));
        (constraint.truth() != Some(true)).then(|| Fact {
            zeros,
            weighs,
            written: Some(census.scope.formula(&claim)),
            ..Fact::new(&lemma.name, of, constraint)
        })
    };
    sets.iter().filter_map(instance).collect()
}

/// Each type, and perhaps the unions of types that kinds join, smallest first and the whole last.
fn type_sets(model: &Model, unions: bool) -> impl Iterator<Item = BTreeSet<TypeId>> {
    let types = 0..model.types.len();
    let mut sets: IndexSet<_> = types.clone().map(|t| BTreeSet::from([t])).collect();
    let mut next = 0;
    while unions && next < sets.len() && sets.len() < model.types.len() + MAX_UNIONS {
        let set = sets[next].clone();
        let joined = model
            .kinds
            .iter()
            .filter(|kind| kind.ends.iter().any(|t| set.contains(t)));
        sets.extend(joined.map(|kind| {
            set.iter()
                .chain(&kind.ends)
                .copied()
                .collect::<BTreeSet<_>>()
        }));
        next += 1;
    }
    sets.extend(unions.then(|| types.collect()));
    sets.into_iter()
}

/// A claim as a constraint, with the counts that it shows to be 0.
fn read(census: &Census, claim: &Expr) -> Option<(Constraint, Vec<Count>)> {
    let side = |side| census.read(side, &NoAssumptions).ok();
    Some(match claim.node() {
        Node::Compare(Comparison::Equal, a, b) => (Constraint::zero(side(b)? - side(a)?), vec![]),
        Node::Compare(Comparison::LessEqual, a, b) => {
            (Constraint::non_negative(side(b)? - side(a)?), vec![])
        }
        Node::Fold {
            fold: Fold::All,
            set,
            body,
        } => {
            let empty = census.failing(set, body, &NoAssumptions).ok()?;
            let counts = census.counts.iter().map(|(_, count)| count);
            let zeros = counts.filter(|count| count.class().is_some_and(|c| empty.contains(&c)));
            let zeros = zeros.collect_vec();
            (
                Constraint::zero(zeros.iter().map(|&count| census.counts.of(count)).sum()),
                zeros,
            )
        }
        _ => return None,
    })
}
