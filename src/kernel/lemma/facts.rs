//! The counting facts, said of each shape of a branch.

use super::super::counting;
use super::counts::Tally;
use super::layout::Term;
use super::reading::Branch;
use super::set::Set;
use super::{LemmaError, Statement};
use crate::family::product::{Census, Count, Sort};
use crate::family::{LemmaFile, built_in_rules};
use crate::language::{Class, Property};
use crate::number::{Constraint, Polynomial};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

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
    pub(super) fn facts(
        &mut self,
        branch: &Branch,
    ) -> Result<IndexMap<Constraint, String>, LemmaError> {
        let (reading, mut found) = (self.reading, IndexMap::new());
        if reading.layout.parts.is_empty() || reading.statement.is_counting_fact()? {
            return Ok(found);
        }
        let classified = branch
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
            .layout
            .parts
            .iter()
            .map(|part| (part, Class::Shape))
            .chain(classified)
        {
            let Some(parts) = &term.parts else { continue };
            let values: FxHashMap<_, _> = census
                .counts()
                .map(|(symbol, count)| (symbol, self.census(term, parts, count)))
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
        Ok(found)
    }

    /// One count of a census that tells apart only whether a vertex has an edge.
    fn census(&mut self, term: &Term, parts: &[usize], count: Count) -> Polynomial {
        let class = count.class();
        let (vertex_type, role) = match class.sort {
            Sort::Vertex(vertex_type, role) => (vertex_type, role),
            Sort::Edge(kind) => {
                let of_part = |&part: &usize| match count {
                    Count::Members(_) => self.edges(part, kind),
                    _ => self.labels(part, kind) - self.edges(part, kind),
                };
                return parts.iter().map(of_part).sum();
            }
        };
        let within = |set: &Set, is_within: bool| if is_within { set.clone() } else { !set };
        let members = Set::Intersection(vec![
            term.vertices.clone(),
            self.reading.layout.types[vertex_type].clone(),
            within(&term.u, role.in_u()),
            within(&term.v, role.in_v()),
            within(
                &Set::union(parts.iter().map(|part| &self.reading.touched[*part])),
                class.amount > 0,
            ),
        ]);
        match count {
            Count::Members(_) => self.count(&members),
            Count::Excess(_) => self.degrees(&members, parts) - self.count(&members),
            Count::Powers(_) => {
                let least = self.count(&members).scaled(&role.indices().into());
                self.powers(&members, &term.u) + self.powers(&members, &term.v) - least
            }
        }
    }
}
