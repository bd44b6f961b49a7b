//! From a goal to the claims about counts that imply it.

use super::premises::{likely, rare_shapes};
use super::{Goal, LowDegree, Rejection, Requirement, Transfer, UpTo};
use crate::kernel::Subject;
use crate::kernel::counting::{Claim, Class, Cost, Count, Counts, Fact, Part, Piece, Role, Sort};
use crate::kernel::form::ProductForm;
use crate::number::{Constraint, Order, Polynomial};
use crate::shape::Model;
use itertools::Itertools;
use std::sync::Arc;

/// The claims that imply `goal`. Without `biased` they take sparse input for dense, and prove nothing.
///
/// The exponent is a sum over the components, so it is enough to bound it on one. With its O(D_sos)
/// index and separator vertices in both U and V, the σ∘σ'ᵀ of truncation is a middle shape without
/// floating components, whose exponent differs from that in condition 2 by O(D_sos). Half the
/// exponent of a term of the squared advantage is that of a middle shape with empty indices.
pub(crate) fn claims(
    family: &dyn Subject,
    goal: Goal,
    form: &ProductForm,
    biased: bool,
    order: &dyn Order,
) -> Result<Vec<Claim>, Rejection> {
    use {Part::*, Piece::*, Requirement as R};
    let model = family.model();
    let transfer = match goal {
        Goal::Condition(R::Semidefinite) => return Ok(Vec::new()),
        Goal::Condition(_) => Transfer::new(model, form, biased, order)?,
        Goal::LowDegree(goal) => {
            Transfer::new(model, &likely(model, form, goal, order)?, false, order)?
        }
    };
    let is_plain = transfer.component.is_zero() && !form.connected;
    let parts: &[_] = match goal {
        Goal::Condition(R::Gamma) if is_plain => &[(Gamma, Whole)],
        Goal::Condition(_) if is_plain => &[(Middle, Whole)],
        Goal::Condition(R::Gamma) => &[(Gamma, Hanging), (Gamma, Spanning)],
        Goal::Condition(R::Middle) if !form.connected => &[(Middle, Spanning), (Middle, Floating)],
        Goal::Condition(_) => &[(Middle, Spanning)],
        Goal::LowDegree(goal) if is_plain && goal.up_to == UpTo::Polynomial => &[(Middle, Whole)],
        Goal::LowDegree(_) => &[(Middle, Floating)],
    };
    let claim = |&(piece, part): &(Piece, Part)| {
        let counts = counts(family, &transfer, goal, part);
        let mut facts = Vec::from_iter(rare_shapes(model, form, goal, &counts, order)?);
        facts.extend(family.facts(piece, &counts));
        facts.extend(pendant_vertices(model, &transfer, &counts));
        let mut costs = Vec::new();
        for (_, count) in counts.iter() {
            if !facts.iter().any(|fact| fact.zeros.contains(&count)) {
                let strict = is_in_size(goal, count);
                let each = transfer.costs(piece, part, count).into_iter();
                costs.extend(each.map(|exponent| Cost {
                    count,
                    exponent,
                    strict,
                }));
            }
        }
        Ok(Claim {
            piece,
            counts,
            costs,
            facts,
        })
    };
    parts.iter().map(claim).collect()
}

/// The size is the total label plus the vertices outside U ∩ V. At a fixed degree there are only
/// finitely many shapes, so it is enough that each component has a negative exponent.
fn is_in_size(goal: Goal, count: Count) -> bool {
    match (goal, count, count.class().map(|class| class.sort)) {
        (
            Goal::LowDegree(LowDegree {
                up_to: UpTo::Fixed, ..
            }),
            ..,
        ) => count == Count::Components,
        (_, Count::Members(_), Some(Sort::Vertex(_, role))) => role != Role::Shared,
        (.., sort) => matches!(sort, Some(Sort::Edge(_))),
    }
}

fn counts(family: &dyn Subject, transfer: &Transfer, goal: Goal, part: Part) -> Counts {
    let roles: &[_] = match (goal, part) {
        (Goal::LowDegree(_), _) | (_, Part::Floating) => &[Role::Floating],
        (_, Part::Hanging) => &[Role::Interior, Role::Left],
        _ => &[Role::Interior, Role::Left, Role::Right, Role::Shared],
    };
    let sorts = transfer.types.iter().enumerate().cartesian_product(roles);
    let vertices =
        sorts.flat_map(|((t, own), &role)| Sort::Vertex(t, role).classes(0, own.degrees.cap()));
    let kinds = family.model().kinds.iter().zip(&transfer.kinds).enumerate();
    let edges = kinds.flat_map(|(id, (kind, own))| {
        let all = Sort::Edge(id).classes(1, own.labels.cap().max(2));
        all.filter(|class| kind.input.has_labels() || class.amount == 1)
    });
    let of_class = |class: Class| {
        [
            Some(Count::Members(class)),
            class.open.then_some(Count::Excess(class)),
        ]
    };
    let all = vertices.chain(edges).flat_map(of_class).flatten();
    let more = (part != Part::Whole).then_some([Count::Components, Count::Exponent]);
    Counts::new(
        family.symbols().unused(),
        part,
        all.chain(more.into_iter().flatten()),
    )
}

/// Where λ is not 0, an interior vertex of degree 1 is the end of an edge whose mean there is not 0.
fn pendant_vertices(model: &Model, transfer: &Transfer, counts: &Counts) -> Vec<Arc<Fact>> {
    let single = |sort| {
        counts.of(Count::Members(Class {
            sort,
            amount: 1,
            open: false,
        }))
    };
    let fact = |(t, own): (usize, &super::transfer::TypeBounds)| {
        let ends = |kind: usize| {
            model.kinds[kind]
                .ends
                .iter()
                .filter(|&&end| end == t)
                .count()
        };
        let kinds = (0..model.kinds.len()).filter(|&kind| ends(kind) > 0);
        let (free, barred): (Vec<_>, Vec<_>) = kinds.partition(|kind| own.pendant.contains(kind));
        let places = free
            .iter()
            .map(|&kind| single(Sort::Edge(kind)).scaled(&ends(kind).into()));
        let vertices = [Role::Interior, Role::Floating].map(|role| single(Sort::Vertex(t, role)));
        let spare = places.sum::<Polynomial>() - vertices.into_iter().sum::<Polynomial>();
        let (name, of) = (
            "A vertex of degree 1 needs an edge with a mean",
            &model.types[t].name,
        );
        let fact = Fact::new(name, Some(of.clone()), Constraint::non_negative(spare));
        (!free.is_empty() && !barred.is_empty()).then(|| Arc::new(fact))
    };
    transfer.types.iter().enumerate().filter_map(fact).collect()
}
