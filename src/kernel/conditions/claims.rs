//! From a goal to the claims about counts that imply it.

use super::{Goal, LowDegree, Rejection, Requirement, Transfer, UpTo};
use crate::kernel::counting::{Claim, Class, Cost, Count, Counts, Fact, Part, Piece, Role, Sort};
use crate::kernel::form::{Measure, Prior, ProductForm};
use crate::kernel::{Coefficient, Subject};
use crate::number::{Constraint, NumberError, Order, Polynomial, Rational, Value};
use crate::shape::{IndexMode, Input, Model};
use itertools::Itertools;
use std::sync::Arc;

/// A constant that equals a whole number up to this one is taken for that number of groups.
const MAX_NAMED_GROUPS: i64 = 32;

/// The family's product form, if it has all that `goal` needs beside the counting.
///
/// That is all of condition 1: H_U is a Gram matrix in the planted values and groups of U.
pub(crate) fn statement(
    family: &dyn Subject,
    goal: Goal,
    order: &dyn Order,
) -> Result<ProductForm, Rejection> {
    let model = family.model();
    let Goal::Condition(condition) = goal else {
        return family.product_form(Coefficient::Planted, order);
    };
    let form = family.product_form(Coefficient::Moments, order)?;
    if !form.planted && !is_whole_or_large(&form.groups, order)? {
        return Err(Rejection::BadGroups);
    }
    let growth = |value: &Value| Ok::<_, NumberError>(value.growth(order)?.unwrap_or_default());
    if order.decide(&growth(&form.rank)?)?.is_ne() {
        return Err(Rejection::GrowingRank);
    }
    for (own, prior) in model.types.iter().zip(&form.priors) {
        let measure = prior.measure();
        let measure = measure.ok_or_else(|| Rejection::SignedMoments(own.name.clone()))?;
        // A vertex that several plantings use must cost no more than one that a single one uses.
        for atom in measure.atoms.iter().filter(|_| !form.rank.is_one()) {
            let total = growth(&atom.mass.checked_mul(&form.groups)?)?;
            if !order.implies(&Constraint::non_negative(-total)) {
                return Err(Rejection::BadGroups);
            }
        }
        let has_rows = condition == Requirement::Truncation && own.index != IndexMode::None;
        if has_rows && !is_regular(measure, order)? {
            return Err(Rejection::SingularRows(own.name.clone()));
        }
    }
    Ok(form)
}

/// Whether the Gram form has a sum over groups. A large number exceeds D_V, which is as good.
fn is_whole_or_large(groups: &Value, order: &dyn Order) -> Result<bool, NumberError> {
    if let Some(number) = groups.as_rational() {
        return Ok(number.is_integer() && number.is_positive());
    }
    if let Some(groups) = groups.as_polynomial() {
        let is = |m: i64| order.implies(&Constraint::zero(&groups - Polynomial::from(m)));
        return Ok((1..=MAX_NAMED_GROUPS).any(is));
    }
    let growth = groups.growth(order)?.unwrap_or_default();
    Ok(groups.sign(order)?.is_gt() && order.decide(&growth)?.is_gt())
}

/// Whether rows read a value that is not always 0, and no row is scaled to 0. The Hankel matrix, on
/// as many powers as there are atoms, is then at least n^(−O(D_sos)) (PR 10.14).
fn is_regular(measure: &Measure, order: &dyn Order) -> Result<bool, NumberError> {
    for atom in &measure.atoms {
        if atom.mass.sign(order)?.is_gt() && atom.coordinate(0).sign(order)?.is_ne() {
            return Ok(
                measure.per_index.sign(order)?.is_ne() && measure.per_power.sign(order)?.is_ne()
            );
        }
    }
    Ok(false)
}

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

/// The form without the atoms that, with high probability, no vertex takes, if `goal` leaves them out.
fn likely(
    model: &Model,
    form: &ProductForm,
    goal: LowDegree,
    order: &dyn Order,
) -> Result<ProductForm, Rejection> {
    let mut likely = form.clone();
    if goal.without_rare_values && !form.planted {
        return Err(Rejection::NoConditioning);
    }
    let draws = form.groups.checked_mul(&form.rank)?;
    for (own, prior) in model.types.iter().zip(&mut likely.priors) {
        let (Prior::Measure(measure), true) = (prior, goal.without_rare_values) else {
            continue;
        };
        for atom in std::mem::take(&mut measure.atoms) {
            let Some(share) = atom.mass.checked_mul(&draws)?.growth(order)? else {
                continue;
            };
            let expected = share + &own.weight;
            let is_likely = order.implies(&Constraint::non_negative(expected.clone()));
            measure
                .atoms
                .extend((is_likely || order.decide(&expected)?.is_ge()).then_some(atom));
        }
    }
    Ok(likely)
}

/// With two-valued input and no negative mean, the planted graph is the null graph united with a
/// graph H, which holds an entry with probability mean·√(p/(1 − p)). Given that H holds no shape of
/// which far fewer than one copy is expected, those shapes have λ = 0.
fn rare_shapes(
    model: &Model,
    form: &ProductForm,
    goal: Goal,
    counts: &Counts,
    order: &dyn Order,
) -> Result<Option<Arc<Fact>>, Rejection> {
    let Goal::LowDegree(LowDegree {
        up_to,
        without_rare_shapes: true,
        ..
    }) = goal
    else {
        return Ok(None);
    };
    let mut applies = up_to == UpTo::Fixed && form.planted && form.is_scalar();
    let mut copies = counts.of(Count::Exponent);
    for (t, prior) in form.priors.iter().enumerate() {
        for atom in &prior.measure().ok_or(Rejection::NoConditioning)?.atoms {
            applies = applies && !atom.gaussian && atom.coordinate(0).sign(order)?.is_ge();
        }
        let vertices = counts.members(|sort| sort == Sort::Vertex(t, Role::Floating));
        copies += vertices * model.types[t].weight.scaled(&Rational::HALF);
    }
    for (id, (kind, coupling)) in model.kinds.iter().zip(&form.couplings).enumerate() {
        applies = applies && !kind.input.has_labels();
        applies = applies && coupling.factor.at(1)?.sign(order)?.is_ge();
        if let (Input::Bernoulli(p), true) = (&kind.input, applies) {
            let odds = p.checked_div(&(Value::ONE - p))?.growth(order)?;
            let edges = counts.members(|sort| sort == Sort::Edge(id));
            copies += edges * odds.unwrap_or_default().scaled(&Rational::HALF);
        }
    }
    let name = "The planted edges are expected to hold a copy";
    let fact = Fact::new(name, None, Constraint::non_negative(copies));
    applies
        .then(|| Some(Arc::new(fact)))
        .ok_or(Rejection::NoConditioning)
}
