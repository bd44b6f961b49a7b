//! The counting facts, said of each shape of a branch.

use super::super::counting;
use super::set::Set;
use super::tally::Tally;
use super::term::Term;
use super::{LemmaError, Statement};
use crate::family::product::{Census, Count, Sort};
use crate::family::{LemmaFile, built_in_rules};
use crate::language::{Class, Property};
use crate::number::{Constraint, Polynomial};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

/// The counting fact that also holds of each strand by itself.
const DEGREES_ADD_UP: &str = "Degrees add up to labels";

impl Statement<'_> {
    /// Whether the lemma claims what a counting fact does. No counting fact may then prove it.
    fn is_counting_fact(self) -> Result<bool, LemmaError> {
        let (name, text) = built_in_rules()
            .into_iter()
            .find(|(name, _)| *name == "counting")
            .ok_or(LemmaError::Malformed)?;
        let file =
            LemmaFile::parse_for(self.family, name, text).map_err(|_| LemmaError::Malformed)?;
        Ok(file
            .lemmas
            .iter()
            .any(|fact| fact.claim == self.lemma.claim))
    }
}

impl Tally<'_> {
    /// Each fact that applies, with its name.
    pub(super) fn facts(&mut self) -> Result<IndexMap<Constraint, String>, LemmaError> {
        let (reading, mut found) = (self.reading, IndexMap::new());
        if reading.layout.parts.is_empty() || reading.statement.is_counting_fact()? {
            return Ok(found);
        }
        let classified =
            self.branch
                .properties
                .iter()
                .filter_map(|(term, property)| match property {
                    Property::Left => Some((term, Class::Left)),
                    Property::Middle => Some((term, Class::Middle)),
                    Property::Proper | Property::Trivial | Property::Gamma => None,
                });
        // What the facts say of proper shapes, the classes already show.
        let census = Census::new(reading.statement.scope(), 1);
        for (term, class) in reading
            .counted
            .iter()
            .map(|(shape, _)| (shape, Class::Shape))
            .chain(classified)
        {
            let values: FxHashMap<_, _> = census
                .counts()
                .map(|(symbol, count)| (symbol, self.census(term, count)))
                .collect();
            for fact in counting::facts(reading.statement.family, &census, &class)
                .map_err(|_| LemmaError::Malformed)?
            {
                let polynomial = fact
                    .constraint
                    .polynomial
                    .substitute(|symbol| values.get(&symbol).cloned());
                found
                    .entry(Constraint {
                        polynomial,
                        ..fact.constraint
                    })
                    .or_insert(fact.name);
            }
        }
        for balance in self.balances() {
            found
                .entry(Constraint::zero(balance))
                .or_insert(DEGREES_ADD_UP.to_owned());
        }
        Ok(found)
    }

    /// For each type and each strand that is not a whole part, the degrees less the labels at the ends.
    fn balances(&mut self) -> Vec<Polynomial> {
        let (reading, strands, mut balances) = (self.reading, self.strands.clone(), Vec::new());
        let divided = strands
            .chunk_by(|a, b| a.part == b.part)
            .filter(|of_part| of_part.len() > 1);
        for strand in divided.flatten() {
            for (id, of_type) in reading.layout.types.iter().enumerate() {
                let mut balance = self.degrees(of_type, std::slice::from_ref(strand));
                for (kind, of_kind) in reading.statement.scope().model().kinds.iter().enumerate() {
                    let ends = of_kind.ends.iter().filter(|end| **end == id).count();
                    balance -= self.edges(strand, kind, true).scaled(&ends.into());
                }
                balances.push(balance);
            }
        }
        balances
    }

    /// One count of a census that tells apart only whether a vertex has an edge.
    pub(super) fn census(&mut self, term: &Term, count: Count) -> Polynomial {
        let (class, strands) = (count.class(), self.strands_of(term));
        let (vertex_type, role) = match (class.sort, count) {
            (Sort::Vertex(vertex_type, role), _) => (vertex_type, role),
            (Sort::Edge(kind), Count::Members(_)) => return self.all_edges(&strands, kind, false),
            (Sort::Edge(kind), _) => {
                return self.all_edges(&strands, kind, true)
                    - self.all_edges(&strands, kind, false);
            }
        };
        let within = |set: &Set, is_within: bool| if is_within { set.clone() } else { !set };
        let members = Set::Intersection(vec![
            term.vertices.clone(),
            self.reading.layout.types[vertex_type].clone(),
            within(&term.u, role.in_u()),
            within(&term.v, role.in_v()),
            within(&Set::union(self.reading.ends_of(term)), class.amount > 0),
        ]);
        match count {
            Count::Members(_) => self.count(&members),
            Count::Excess(_) => self.degrees(&members, &strands) - self.count(&members),
            Count::Powers(_) => {
                let least = self.count(&members).scaled(&role.indices().into());
                let [u, v] = term.indices();
                self.powers(&members, u) + self.powers(&members, v) - least
            }
        }
    }
}
