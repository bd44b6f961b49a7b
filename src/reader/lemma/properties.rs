//! What it means for a shape to have a property, and not to have it.

use super::layout::{meets, touched};
use super::placed::Placed;
use super::{Failure, Read, Reader};
use crate::kernel::lemma::{Ground, Minimum, Paths, Rule, Set};
use crate::language::{Expr, Property};
use crate::number::{Constraint, Polynomial};

/// Each denial multiplies a path by the clauses of a definition, so only the last few are followed.
const MAX_DENIALS: usize = 2;

impl Reader<'_, '_> {
    pub(super) fn property(
        &mut self,
        question: &Expr,
        property: Property,
        shape: &Expr,
    ) -> Read<bool> {
        let terms = self.at_each_copy(|reader| reader.placed(shape))?;
        let answer = terms.iter().any(|term| self.has(term, property))
            || match property {
                Property::Trivial => self.meets_definition(shape, property)?,
                _ => self.guess(question)?,
            };
        if !answer && property != Property::Trivial {
            self.now.denied.push((shape.clone(), property));
        }
        for term in terms {
            if answer && !self.has(&term, property) {
                self.assume(shape, term, property);
            }
        }
        Ok(answer)
    }

    /// Whether each property that was denied on this path fails some clause of its definition.
    /// This is asked last, so that a path that ends well is not divided by it.
    pub(super) fn denials_may_hold(&mut self) -> Read<bool> {
        for (shape, property) in self.now.denied.clone().into_iter().rev().take(MAX_DENIALS) {
            match self.meets_definition(&shape, property) {
                Ok(true) => return Ok(false),
                Err(open @ Failure::Open(_)) => return Err(open),
                _ => {}
            }
        }
        Ok(true)
    }

    /// PR Definitions 7.34, 7.35 and 7.62, clause by clause.
    fn meets_definition(&mut self, shape: &Expr, property: Property) -> Read<bool> {
        let term = self.placed(shape)?;
        if self.has(&term, property) {
            return Ok(true);
        }
        let off_leftmost = |reader: &mut Self, term: &Placed, side: &Set| {
            let leftmost = reader.leftmost(shape, term, &term.edges)?;
            Ok(reader.count_apart(&leftmost, side))
        };
        Ok(match property {
            Property::Trivial => {
                self.vanishes(shape, |r, term| {
                    Ok(r.count(&term.vertices - &(&term.u & &term.v)))
                })? && self.vanishes(shape, |r, term| Ok(r.all_edges(term, &Set::ALL, false)))?
            }
            Property::Proper => self.vanishes(shape, |r, term| {
                let isolated = r.isolated(term, &term.edges)?;
                Ok(r.all_edges(term, &!&term.single, false) + r.count(isolated))
            })?,
            Property::Left => {
                self.meets_definition(shape, Property::Proper)?
                    && self.vanishes(shape, |r, term| {
                        let inside = r.layout.within(&term.v)?;
                        Ok(r.all_edges(term, &inside, false))
                    })?
                    && self.vanishes(shape, |r, term| {
                        let reached = r.layout.reach(&term.u, &term.edges, &term.v)?;
                        Ok(r.count(&term.vertices - &(&reached | &term.v)))
                    })?
                    && self.vanishes(shape, |r, term| off_leftmost(r, term, &term.v))?
            }
            Property::Middle => {
                self.meets_definition(shape, Property::Proper)?
                    && self.vanishes(shape, |r, term| off_leftmost(r, term, &term.u))?
                    && self.vanishes(shape, |r, term| {
                        off_leftmost(r, &term.clone().transposed(), &term.v)
                    })?
            }
            Property::Gamma => {
                self.meets_definition(shape, Property::Left)?
                    && !self.meets_definition(shape, Property::Trivial)?
                    && self.vanishes(shape, |r, term| Ok(r.excess_powers(term)))?
            }
        })
    }

    /// By how much the powers in a shape's indices exceed 1.
    fn excess_powers(&mut self, shape: &Placed) -> Polynomial {
        self.powers(shape, &shape.vertices)
            - self.count(shape.u.clone())
            - self.count(shape.v.clone())
    }

    /// Whether a quantity of a shape that is never negative is 0.
    fn vanishes(
        &mut self,
        shape: &Expr,
        quantity: impl Fn(&mut Self, &Placed) -> Read<Polynomial>,
    ) -> Read<bool> {
        let mean = self.mean(|reader| {
            let term = reader.placed(shape)?;
            quantity(reader, &term)
        })?;
        Ok(!self.path.is_positive(&mean))
    }

    /// Whether a shape is known, on this path, to have a property.
    pub(super) fn has(&self, term: &Placed, property: Property) -> bool {
        let mut known = self.now.properties.iter();
        known.any(|(t, p)| t == term && *p == property)
    }

    /// Records what the definition of a property says of a shape (PR Definitions 7.34, 7.35, 7.62).
    pub(super) fn assume(&mut self, shape: &Expr, term: Placed, property: Property) {
        self.count_edges_of(&term);
        let name = self.name(shape);
        let minimum = |side: &str, separator: &Set, avoided: Set| Minimum {
            name: format!("{side}({name})"),
            network: term.network(&term.edges),
            separator: separator.clone(),
            avoided,
        };
        let (vertices, edges, u, v) = (&term.vertices, &term.edges, &term.u, &term.v);
        let (rules, minima) = (&mut self.now.branch.rules, &mut self.now.branch.minima);
        let implied = match property {
            Property::Proper => {
                rules.extend((*edges != term.single).then(|| Rule::NoEdge(edges - &term.single)));
                rules.push(touched(&term.interior(), edges, &term));
                None
            }
            Property::Trivial => {
                rules.push(Rule::NoEdge(edges.clone()));
                rules.push(Rule::NoVertex(vertices - &(u & v)));
                Some(Property::Proper)
            }
            Property::Left => {
                rules.push(Rule::Reached(vertices - v, Paths::new(u, edges, v)));
                rules.push(meets(edges, &!v));
                minima.push(minimum("V", v, vertices - v));
                Some(Property::Proper)
            }
            Property::Middle => {
                minima.extend([minimum("U", u, Set::EMPTY), minimum("V", v, Set::EMPTY)]);
                Some(Property::Proper)
            }
            Property::Gamma => {
                // Were all its vertices in V, it would have no edge, and only U = V could be minimum.
                let outside = self.count(vertices - v) - Polynomial::from(1);
                let excess = self.excess_powers(&term);
                for fact in [Constraint::non_negative(outside), Constraint::zero(excess)] {
                    self.know(fact, Ground::Definition("a gamma shape"));
                }
                Some(Property::Left)
            }
        };
        self.now.properties.push((term.clone(), property));
        if let Some(implied) = implied {
            self.assume(shape, term, implied);
        }
    }
}
