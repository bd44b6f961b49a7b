//! Where the shapes of a statement lie, and what their classes say of them.

use super::placed::{Placed, others};
use super::written::{Link, Written, links, reversed};
use super::{Failure, Read, Reader};
use crate::kernel::lemma::{Ground, Minimum, Network, Set};
use crate::language::{Class, Expr, Node, Part, Property};
use crate::number::{Constraint, Polynomial};
use itertools::Itertools;
use std::iter::zip;

/// Shapes glued one after another. A shape that occurs in several places has a copy in each.
#[derive(Clone)]
pub(crate) struct Row {
    pub links: Vec<Link>,
    terms: Vec<Placed>,
    /// The variable whose parts these are. They may then overlap.
    pub pattern: Option<usize>,
}

pub(crate) fn link(shape: &Expr, transposed: bool) -> Link {
    match shape.node() {
        Node::Transpose(inner) => link(inner, !transposed),
        _ => (shape.clone(), transposed),
    }
}

impl Row {
    /// Each shape as it is written, and where it lies before any transposing.
    fn shapes(&self) -> impl Iterator<Item = (Expr, Placed)> {
        zip(&self.links, &self.terms).map(|((shape, transposed), term)| match transposed {
            true => (shape.clone(), term.clone().transposed()),
            false => (shape.clone(), term.clone()),
        })
    }
}

/// A shape that is written out, if `expr` ranges over a set of it and depends on a variable.
fn written_owner(expr: &Expr) -> Option<&Expr> {
    let mut shape = match expr.node() {
        Node::Fold { set, .. } => set.owner(),
        _ => expr.owner(),
    }?;
    while let Node::Part(_, whole) | Node::Transpose(whole) = shape.node() {
        shape = whole;
    }
    (shape.is_closed() && expr.uses_variables()).then_some(shape)
}

/// The property that all members of a class have.
pub(crate) fn property(class: &Class) -> Option<Property> {
    match class {
        Class::Proper => Some(Property::Proper),
        Class::Left => Some(Property::Left),
        Class::Middle => Some(Property::Middle),
        Class::Gamma => Some(Property::Gamma),
        _ => None,
    }
}

impl Reader<'_, '_> {
    /// Lays out the patterns, then the compositions, longest first, so that their parts are found
    /// within them, and then the shapes that are in neither. No shape is laid out later, since all
    /// paths must start from the same facts.
    pub(super) fn lay_out(&mut self, written: Written) -> Read<()> {
        for (position, variable) in written.lemma.variables.iter().enumerate() {
            if let Class::Pattern([g, t, h]) | Class::Overlap([g, t, h]) = &variable.class {
                let row = vec![link(g, false), link(t, false), link(h, true)];
                let parts = self.add_row(row, Some(position))?;
                self.assume_intersection(&parts);
                if matches!(variable.class, Class::Pattern(_)) {
                    self.assume_separator_clause(&parts, 0, self.name(g));
                    self.assume_separator_clause(&parts, 2, self.name(h));
                }
            }
        }
        let compositions = written.compositions().into_iter().map(links);
        for row in compositions.sorted_by_key(|row| std::cmp::Reverse(row.len())) {
            self.place(row)?;
        }
        let is_variable = |shape: &Expr| {
            matches!(shape.node(), Node::Variable(i)
            if matches!(written.lemma.variables[*i].class, Class::Shape) || self.declared(shape).is_some())
        };
        for shape in written.find(&is_variable) {
            self.place(links(shape))?;
        }
        for shape in written.find(&|expr| written_owner(expr).is_some()) {
            for link in written_owner(shape).map(links).unwrap_or_default() {
                self.place(vec![link])?;
            }
        }
        let shapes = self.laid().map(|(shape, _)| shape);
        self.copies = shapes.counts().into_values().max().unwrap_or(1);
        self.find_twins();
        Ok(())
    }

    /// Each shape in a row, with its place there.
    fn laid(&self) -> impl Iterator<Item = (Expr, Placed)> {
        self.rows.iter().flat_map(Row::shapes)
    }

    /// Pairs each shape in a row with the place where it is first built, if that is another.
    fn find_twins(&mut self) {
        for (shape, term) in self.laid().collect_vec() {
            if let Some(first) = self.built(&shape).ok().filter(|first| *first != term) {
                self.count_edges_of(&first);
                self.twins.push([first, term]);
            }
        }
    }

    fn declared(&self, shape: &Expr) -> Option<Property> {
        match shape.node() {
            Node::Variable(i) => property(&self.lemma.variables[*i].class),
            _ => None,
        }
    }

    /// What a variable's class says of it or its parts, or what can be seen of a shape that is written out.
    fn evident_property(&self, shape: &Expr) -> Option<Property> {
        let is_seen = |property: &Property| {
            let question = shape.span().expr(Node::Is(*property, shape.clone()));
            self.evaluates(&question) && self.evaluator().truth(&question, &[]).unwrap_or(false)
        };
        let seen = [Property::Trivial, Property::Proper]
            .into_iter()
            .find(is_seen);
        // Cutting a proper shape repeats no edge, and leaves each interior vertex its edges.
        let inherited = match shape.node() {
            Node::Part(_, whole) => self.declared(whole).map(|_| Property::Proper),
            _ => None,
        };
        self.declared(shape).or(seen).or(inherited)
    }

    /// A short name for a shape, to cite a fact about it by.
    pub(super) fn name(&self, shape: &Expr) -> String {
        match shape.node() {
            Node::Variable(i) => self.lemma.variables[*i].name.clone(),
            Node::Transpose(inner) => format!("transpose({})", self.name(inner)),
            Node::Compose(parts) => {
                format!("compose({})", parts.iter().map(|p| self.name(p)).join(", "))
            }
            Node::Part(Part::Left, inner) => format!("left_part({})", self.name(inner)),
            Node::Part(Part::Middle, inner) => format!("middle_part({})", self.name(inner)),
            Node::Part(Part::Right, inner) => format!("right_part({})", self.name(inner)),
            Node::Shape(shape) => format!("'{}'", shape.notation(self.scope.model())),
            _ => "the given shape".to_owned(),
        }
    }

    fn add_row(&mut self, links: Vec<Link>, pattern: Option<usize>) -> Read<Vec<Placed>> {
        let shapes = links.iter().map(|(shape, transposed)| {
            let name = match transposed {
                true => format!("transpose({})", self.name(shape)),
                false => self.name(shape),
            };
            (name, self.declared(shape).is_none())
        });
        let terms = self.layout.chain(shapes.collect(), pattern.is_some())?;
        let row = Row {
            links,
            terms: terms.clone(),
            pattern,
        };
        for (shape, term) in row.shapes() {
            if let Some(property) = self.evident_property(&shape) {
                self.assume(&shape, term, property);
            }
        }
        self.rows.push(row);
        Ok(terms)
    }

    /// Lays out a composition, unless it lies within a row already.
    fn place(&mut self, links: Vec<Link>) -> Read<()> {
        if self.places(&links).is_empty() {
            self.add_row(links, None)?;
        }
        Ok(())
    }

    /// Each place at which a composition is laid out.
    fn places(&self, links: &[Link]) -> Vec<Placed> {
        let (backwards, length, mut places) = (reversed(links), links.len(), Vec::new());
        let rows = self.rows.iter();
        for row in rows.filter(|row| row.pattern.is_none() || length == 1) {
            for (window, terms) in zip(row.links.windows(length), row.terms.windows(length)) {
                if window == links {
                    places.extend(Placed::glued(terms));
                } else if window == backwards {
                    places.extend(Placed::glued(terms).map(Placed::transposed));
                }
            }
        }
        places
    }

    /// Each place at which a composition, or a part of a shape, is a whole argument of a pattern.
    fn in_patterns(&self, shape: &Expr) -> Vec<Placed> {
        let is_built = matches!(shape.node(), Node::Compose(_) | Node::Part(..));
        let rows = (self.rows.iter()).filter(|row| is_built && row.pattern.is_some());
        let own = rows.flat_map(Row::shapes).filter(|own| own.0 == *shape);
        own.map(|(_, term)| term).collect()
    }

    /// A shape, at the place now in use.
    pub(super) fn placed(&mut self, shape: &Expr) -> Read<Placed> {
        if let Some(subject) = &self.subject {
            return match shape.node() {
                Node::Variable(_) => Ok(subject.clone()),
                Node::Transpose(inner) => Ok(self.placed(inner)?.transposed()),
                _ => Err(Failure::Unreadable),
            };
        }
        match self.in_patterns(shape).into_iter().cycle().nth(self.copy) {
            Some(term) => Ok(term),
            None => self.built(shape),
        }
    }

    /// A shape where it is made from its own parts, and does not only stand in a pattern.
    fn built(&mut self, shape: &Expr) -> Read<Placed> {
        let own_row = |row: &&Row| {
            row.pattern
                .is_some_and(|i| *shape.node() == Node::Variable(i))
        };
        if let Some(row) = self.rows.iter().find(own_row) {
            return Placed::glued(&row.terms).ok_or(Failure::Unreadable);
        }
        match shape.node() {
            Node::Transpose(inner) => Ok(self.placed(inner)?.transposed()),
            Node::Part(part, whole) => {
                let term = self.placed(whole)?;
                let mut left_part = |term: &Placed| {
                    let separator = self.leftmost(whole, term, &term.edges)?;
                    self.layout.left_part(term, separator)
                };
                let transpose = term.clone().transposed();
                Ok(match part {
                    Part::Left => left_part(&term)?,
                    Part::Middle => term.middle_part(left_part(&term)?, left_part(&transpose)?),
                    Part::Right => left_part(&transpose)?.transposed(),
                })
            }
            _ => {
                let places = self.places(&links(shape));
                let place = places.into_iter().cycle().nth(self.copy);
                place.ok_or(Failure::Unreadable)
            }
        }
    }

    /// The parts of a pattern have a vertex in common that composing them would not give.
    fn assume_intersection(&mut self, parts: &[Placed]) {
        if let [g, t, h] = parts {
            let first = &(&g.vertices & &t.vertices) - &t.u;
            let second = &(&(&g.vertices | &t.vertices) & &h.vertices) - &t.v;
            let fact = Constraint::non_negative(self.count(&first | &second) - Polynomial::from(1));
            self.know(fact, Ground::Definition("an intersection pattern"));
        }
    }

    /// U of an outer part is a minimum separator, in that part, between U and the vertices that
    /// other parts hold too (PR Definition B.3).
    fn assume_separator_clause(&mut self, parts: &[Placed], outer: usize, name: String) {
        let part = &parts[outer];
        let index = if outer == 0 { &part.u } else { &part.v };
        let elsewhere = Set::union(others(parts, outer).map(|other| &other.vertices));
        self.now.branch.minima.push(Minimum {
            name: format!("U({name}) (the separator clause)"),
            network: Network {
                sources: index.clone(),
                edges: part.edges.clone(),
                sinks: &part.vertices & &elsewhere,
            },
            separator: index.clone(),
            avoided: Set::EMPTY,
        });
    }
}
