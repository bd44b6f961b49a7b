//! Which classes of vertices and edges a set of the language holds.

use super::Obstacle;
use crate::kernel::counting::{Class, Counts, Part, Role, Sort};
use crate::language::{Expr, Node, Scope, SetName, SetOperation, Type};

/// Reads expressions about the shape that is variable 0 in terms of its counts.
pub(super) struct Census<'a> {
    pub scope: &'a Scope,
    pub counts: &'a Counts,
}

impl Census<'_> {
    /// Whether a set holds the members of `class`. `None` if that varies.
    pub(crate) fn holds(&self, set: &Expr, class: Class) -> Option<bool> {
        match (set.node(), class.sort) {
            (Node::Combine(operation, a, b), _) => {
                let (a, b) = (self.holds(a, class)?, self.holds(b, class)?);
                Some(match operation {
                    SetOperation::Union => a || b,
                    SetOperation::Intersection => a && b,
                    SetOperation::Difference => a && !b,
                })
            }
            (Node::Set(name, shape), _) if *shape.node() == Node::Variable(0) => {
                named(*name, class)
            }
            (Node::Reach { from, stop }, Sort::Vertex(_, role))
                if matches!(stop.node(), Node::Set(SetName::Nothing, _)) =>
            {
                self.reaches(from, role)
            }
            _ => None,
        }
    }

    /// Whether paths from `from`, if that is U, V or both, reach the vertices of a role.
    fn reaches(&self, from: &Expr, role: Role) -> Option<bool> {
        let (u, v) = indices(from)?;
        let tells_floating = || {
            let mut classes = self.counts.classes();
            classes.any(|class| matches!(class.sort, Sort::Vertex(_, Role::Floating)))
        };
        match self.counts.part {
            _ if role == Role::Floating => Some(false),
            Part::Spanning => Some(true),
            Part::Hanging => Some(u),
            _ if u && role.in_u() || v && role.in_v() => Some(true),
            _ => (u && v && tells_floating()).then_some(true),
        }
    }

    /// The classes in a set.
    pub(crate) fn within(&self, set: &Expr) -> Result<Vec<Class>, Obstacle> {
        let fits = |class: &Class| matches!(class.sort, Sort::Edge(_)) == (set.ty() == Type::Edges);
        let mut within = Vec::new();
        for class in self.counts.classes().filter(fits) {
            let is_held = self.holds(set, class).ok_or_else(|| Obstacle::at(set))?;
            within.extend(is_held.then_some(class));
        }
        Ok(within)
    }
}

/// Which of U and V a set is the union of.
fn indices(set: &Expr) -> Option<(bool, bool)> {
    match set.node() {
        Node::Set(name @ (SetName::U | SetName::V), shape)
            if *shape.node() == Node::Variable(0) =>
        {
            Some((*name == SetName::U, *name == SetName::V))
        }
        Node::Combine(SetOperation::Union, a, b) => {
            let (a, b) = (indices(a)?, indices(b)?);
            Some((a.0 || b.0, a.1 || b.1))
        }
        _ => None,
    }
}

fn named(name: SetName, class: Class) -> Option<bool> {
    Some(match (name, class.sort) {
        (SetName::Vertices, Sort::Vertex(..)) | (SetName::Edges, Sort::Edge(_)) => true,
        (SetName::Nothing, _) => false,
        (SetName::U, Sort::Vertex(_, role)) => role.in_u(),
        (SetName::V, Sort::Vertex(_, role)) => role.in_v(),
        (SetName::Interior, Sort::Vertex(_, role)) => role.indices() == 0,
        // An interior class is open at degree 0 only where the shapes are proper.
        (SetName::Isolated, Sort::Vertex(_, role)) => {
            role.indices() == 0 && class.amount == 0 && !class.open
        }
        (SetName::OfType(id), Sort::Vertex(own, _)) | (SetName::OfKind(id), Sort::Edge(own)) => {
            id == own
        }
        _ => return None,
    })
}
