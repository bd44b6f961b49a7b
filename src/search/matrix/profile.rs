//! What a formula can see of a shape, judged by the operations that it uses.

use crate::language::SetName::*;
use crate::language::{Expr, Measure, Node, Property, Type};
use crate::shape::Shape;
use smallvec::SmallVec;

/// The part of a shape that a local formula depends on.
pub(super) type Profile = SmallVec<[u64; 32]>;

/// Each field may claim more than the formula really depends on, never less.
pub(super) struct Sight {
    /// The positions in an index.
    pub order: bool,
    /// Which index is U and which is V.
    pub sides: bool,
    /// Which vertices an edge joins. A formula that does not see this is local.
    pub structure: bool,
    degrees: bool,
    powers: bool,
    components: bool,
}

/// Only composing and comparing shapes can tell one order of an index from another.
pub(crate) fn sees_order(formula: &Expr) -> bool {
    formula.contains(&|part| match part.node() {
        Node::Compare(_, a, _) => matches!(a.ty(), Type::Shape | Type::Matrix),
        node => matches!(node, Node::Compose(_) | Node::Matrix(_)),
    })
}

impl Sight {
    pub(crate) fn of(formula: &Expr) -> Self {
        let uses = |test: fn(&Node) -> bool| formula.contains(&|part| test(part.node()));
        let order = sees_order(formula);
        let sides = order
            || uses(|node| match node {
                Node::Set(name, _) => matches!(name, U | V | Leftmost | Rightmost),
                Node::Is(property, _) => matches!(property, Property::Left | Property::Gamma),
                _ => matches!(node, Node::Part(..)),
            });
        let powers = uses(|node| match node {
            Node::Measure(measure, _) => *measure == Measure::Degree,
            _ => matches!(node, Node::IndexPower(_) | Node::Set(Interior, _)),
        });
        Self {
            order,
            sides,
            structure: order || uses(|node| !is_local(node)),
            degrees: uses(|node| matches!(node, Node::Degree(_))),
            powers: sides || powers,
            components: uses(|node| matches!(node, Node::Measure(Measure::Components, _))),
        }
    }

    /// For a local formula, two proper shapes with one profile have one value.
    pub(crate) fn profile(&self, shape: &Shape) -> Option<Profile> {
        if self.structure {
            return None;
        }
        let mut profile = Profile::new();
        for vertex in shape.vertices().iter() {
            let degree = u64::from(self.degrees) * shape.degree(vertex);
            let [left, right] = match (self.sides, self.powers) {
                (true, _) => [shape.left(), shape.right()].map(|own| own.power(vertex).into()),
                (_, true) => [shape.power(vertex), 0],
                _ => [0, 0],
            };
            profile.push(pack([shape.type_of(vertex) as u64, degree, left, right])?);
        }
        // No type has the number that marks an edge.
        for edge in shape.edges() {
            let (kind, label) = (edge.kind() as u64, edge.label().into());
            profile.push(pack([u16::MAX.into(), kind, label, 0])?);
        }
        profile.sort_unstable();
        profile.extend(self.components.then(|| shape.components().count() as u64));
        Some(profile)
    }
}

fn pack(fields: [u64; 4]) -> Option<u64> {
    fields.into_iter().try_fold(0, |word, field| {
        (field < 1 << 16).then_some(word << 16 | field)
    })
}

/// Whether an operation needs no more than each vertex's type, degree and powers, each edge's kind
/// and label, and the number of components.
fn is_local(node: &Node) -> bool {
    use Node::*;
    match node {
        Set(Vertices | Nothing | U | V | Interior | OfType(_) | Edges | OfKind(_), _) => true,
        Measure(measure, _) => matches!(
            measure,
            self::Measure::Labels | self::Measure::Degree | self::Measure::Components
        ),
        Variable(_) | Member(_) | Rational(_) | Parameter(_) | Constant(_) => true,
        Sum(_) | Negate(_) | Product(_) | Reciprocal(_) | Power(..) | Function(..)
        | Indicator(_) => true,
        And(_) | Or(_) | Not(_) | Even(_) | Compare(..) | Combine(..) | Contains(..) => true,
        Count(_) | Weight(_) | Fold { .. } | Degree(_) | IndexPower(_) | Label(_) => true,
        _ => false,
    }
}
