//! The vertices and edges of shapes that follow a ray of the counts.

use super::Face;
use crate::family::Family;
use crate::kernel::arithmetic::content;
use crate::kernel::conditions::{Growth, Transfer};
use crate::kernel::counting::{Class, Count, Part, Piece, Role, Sort};
use crate::kernel::form::ProductForm;
use crate::kernel::{Coefficient, Subject};
use crate::number::{Point, Rational};
use crate::shape::{KindId, Model, Shape, TypeId};
use indexmap::IndexMap;
use itertools::{Itertools, chain};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::iter::repeat_n;

/// The most vertices and edges in a plan.
const MAX_VERTICES: usize = 64;
const MAX_EDGES: usize = 128;

/// The most choices of the numbers of hubs for one multiple of a ray.
const MAX_CHOICES: usize = 100;

/// A shape before its edges have ends.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Plan {
    pub vertices: Vec<Place>,
    /// Each with its label.
    pub edges: Vec<(KindId, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub vertex_type: TypeId,
    pub role: Role,
    pub degree: u32,
}

impl Place {
    fn new(vertex_type: TypeId, role: Role, degree: u32) -> Self {
        Self {
            vertex_type,
            role,
            degree,
        }
    }
}

/// The least whole counts along a ray. The ends that its vertices do not take go to a few *hubs*,
/// whose degree grows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Unit {
    /// With their labels. `None` is a label that grows.
    edges: Vec<(KindId, Option<u32>)>,
    /// With their degrees. Two boundary vertices stand as one of twice the degree, which costs the same.
    vertices: Vec<(TypeId, u32)>,
}

impl Unit {
    pub(crate) fn of(face: &Face, point: &Point) -> Option<Self> {
        let mut totals = IndexMap::<_, Rational>::new();
        for (count, times) in &face.counts {
            let Some(Class { sort, amount, .. }) = count.class() else {
                continue;
            };
            let (member, sides) = match (count, sort) {
                (Count::Members(_), Sort::Edge(_)) => ((sort, Some(amount)), 1),
                (Count::Excess(_), Sort::Edge(_)) => ((sort, None), 1),
                (Count::Members(_), Sort::Vertex(t, role)) if role != Role::Shared => {
                    let (sort, sides) = (Sort::Vertex(t, Role::Interior), role.indices() + 1);
                    ((sort, Some(amount * sides)), sides)
                }
                _ => continue,
            };
            *totals.entry(member).or_default() += point.evaluate(times) / Rational::from(sides);
        }
        let step = content(totals.values());
        let mut unit = Self {
            edges: Vec::new(),
            vertices: Vec::new(),
        };
        for ((sort, amount), times) in totals {
            let times = usize::try_from(times.checked_div(&step).ok()?.to_i64()?).ok();
            let times = times.filter(|times| *times <= MAX_EDGES)?;
            match sort {
                Sort::Edge(kind) => unit.edges.extend(repeat_n((kind, amount), times)),
                Sort::Vertex(t, _) => unit.vertices.extend(repeat_n((t, amount?), times)),
            }
        }
        unit.edges
            .sort_by_key(|&(_, label)| std::cmp::Reverse(label));
        Some(unit)
    }

    /// One edge, all of whose ends are hubs.
    pub(crate) fn edge(kind: KindId, label: u32) -> Self {
        Self {
            edges: vec![(kind, Some(label))],
            vertices: Vec::new(),
        }
    }

    /// The shapes of `times` units, with up to `most` hubs of a type, which have the role `hubs`.
    pub(crate) fn plans(&self, model: &Model, times: usize, hubs: Role, most: usize) -> Vec<Plan> {
        let edges = self.edges.iter().flat_map(|&(kind, label)| match label {
            Some(label) => repeat_n((kind, label), times),
            None => repeat_n((kind, times as u32), 1),
        });
        let edges = edges.collect_vec();
        if edges.len() > MAX_EDGES || self.vertices.len() * times > MAX_VERTICES {
            return Vec::new();
        }
        let label = edges.iter().map(|&(_, label)| label).min().unwrap_or(1);
        let ends = edges.iter().flat_map(|&(kind, _)| &model.kinds[kind].ends);
        let types = ends.chain(self.vertices.iter().map(|(t, _)| t));
        let choices = types.sorted().dedup().map(|&t| {
            let own = self.vertices.iter().filter(|own| own.0 == t);
            let own = own.flat_map(|own| repeat_n(Place::new(t, Role::Interior, own.1), times));
            let own = own.collect_vec();
            let ends = |kind: KindId| {
                model.kinds[kind]
                    .ends
                    .iter()
                    .filter(|end| **end == t)
                    .count()
            };
            let total: u32 = edges.iter().map(|own| ends(own.0) as u32 * own.1).sum();
            let loose = total.saturating_sub(own.iter().map(|place| place.degree).sum());
            let widest = edges.iter().map(|&(kind, _)| ends(kind)).max().unwrap_or(0);
            let numbers = 0..=most.max(widest).min((loose / label) as usize);
            let numbers = numbers.filter(|&number| number > 0 || !own.is_empty());
            let with = |number: usize| {
                let mut places = [own.clone(), vec![Place::new(t, hubs, 0); number]].concat();
                let first_taker = if number == 0 { 0 } else { own.len() };
                share_out(&mut places[first_taker..], loose, label);
                places
            };
            numbers.map(with).collect_vec()
        });
        let choices = choices.multi_cartesian_product().take(MAX_CHOICES);
        let plans = choices.map(|places| Plan {
            vertices: places.concat(),
            edges: edges.clone(),
        });
        plans
            .filter(|plan| plan.vertices.len() <= MAX_VERTICES && plan.has_room(model))
            .collect()
    }

    /// Sequences of blocks along this unit, if it has one kind and label and each end one degree.
    pub(crate) fn growths(&self, model: &Model) -> Option<(KindId, Vec<Growth>)> {
        let &(kind, label) = self.edges.iter().all_equal_value().ok()?;
        let (Some(label), false) = (label, self.vertices.is_empty()) else {
            let complete = label.map(|label| Growth::Complete { label });
            return Some((kind, complete.into_iter().chain([Growth::Label]).collect()));
        };
        let mut spare = Vec::new();
        for (number, &(t, degree)) in self.vertices.iter().sorted().dedup_with_count() {
            let ends = number * degree as usize / (self.edges.len() * label as usize);
            spare.extend(repeat_n((t, degree), ends));
        }
        let lines = model.kinds[kind].ends.iter().map(|&end| {
            let place = spare.iter().position(|&(t, _)| t == end)?;
            Some(spare.swap_remove(place).1 / label)
        });
        let lines = lines.collect();
        Some((kind, vec![Growth::Grid { label, lines }]))
    }
}

/// Adds `total` degree to the places as evenly as it can: in even amounts if each then gets some,
/// since odd moments are often 0.
fn share_out(places: &mut [Place], total: u32, label: u32) {
    let number = places.len() as u32;
    let fits = |step: &u32| total.is_multiple_of(*step) && total >= step * number;
    let step = [label * (1 + label % 2), label]
        .into_iter()
        .find(fits)
        .unwrap_or(1);
    for (place, turn) in places.iter_mut().zip(0..) {
        place.degree += (total / step + number - 1 - turn) / number * step;
    }
}

impl Plan {
    /// The order in which witnesses count as smaller.
    pub(crate) fn size(&self) -> (usize, u32) {
        let labels = self.edges.iter().map(|(_, label)| label);
        (self.vertices.len(), labels.sum())
    }

    pub(crate) fn types(&self) -> Vec<TypeId> {
        self.vertices.iter().map(|own| own.vertex_type).collect()
    }

    /// Whether the vertices have as many entries as there are edges that cannot merge.
    fn has_room(&self, model: &Model) -> bool {
        let vertices = |t| self.vertices.iter().filter(move |own| own.vertex_type == t);
        let choices =
            |(t, shift, orders)| Rational::new(vertices(t).count() as i64 + shift, orders);
        let mut kinds = self.edges.iter().map(|&(kind, _)| kind).dedup_with_count();
        kinds.all(|(edges, kind)| {
            let kind = &model.kinds[kind];
            let needed = Rational::from(if kind.input.has_labels() { 1 } else { edges });
            kind.choices().map(choices).product::<Rational>() >= needed
        })
    }

    /// This plan, and those in which one interior vertex, or all of even degree, lie on the two
    /// boundaries instead.
    pub(crate) fn with_boundaries(self) -> Vec<Self> {
        let is_even =
            |place: &Place| place.role == Role::Interior && place.degree.is_multiple_of(2);
        let even = self.vertices.iter().positions(is_even).collect_vec();
        let singles = even.iter().unique_by(|&&v| self.vertices[v]);
        let choices = chain!([Vec::new()], singles.map(|&v| vec![v]), [even.clone()]);
        let split = |chosen: Vec<usize>| {
            let mut plan = self.clone();
            for v in chosen {
                let place = plan.vertices[v];
                let half = |role| Place::new(place.vertex_type, role, place.degree / 2);
                plan.vertices[v] = half(Role::Left);
                plan.vertices.push(half(Role::Right));
            }
            plan
        };
        choices.unique().map(split).collect()
    }

    /// With one more vertex in both indices, against whose group a row can compare the others'.
    pub(crate) fn with_reference(mut self) -> Self {
        let first = self.vertices.iter().find(|own| own.role.indices() == 1);
        let reference = first.map(|own| Place::new(own.vertex_type, Role::Shared, 0));
        self.vertices.extend(reference);
        self
    }

    /// With its first vertex in U, if none is there yet.
    pub(crate) fn hanging(mut self) -> Self {
        if self.vertices.iter().all(|place| !place.role.in_u())
            && let Some(first) = self.vertices.first_mut()
        {
            first.role = Role::Left;
        }
        self
    }
}

/// A product form at one point, and what the transfer bound charges there.
pub(super) struct Prices {
    pub point: Point,
    pub form: ProductForm,
    transfer: Transfer,
    known: RefCell<FxHashMap<(Piece, Class), Option<Rational>>>,
}

impl Prices {
    pub(crate) fn new(family: &Family, coefficient: Coefficient, point: Point) -> Option<Self> {
        let biased = matches!(coefficient, Coefficient::Moments);
        let form = family.product_form(coefficient, &point).ok()?;
        Some(Self {
            transfer: Transfer::new(family.model(), &form, biased, &point).ok()?,
            point,
            form,
            known: RefCell::default(),
        })
    }

    fn of(&self, piece: Piece, part: Part, count: Count) -> Option<Rational> {
        let costs = self.transfer.costs(piece, part, count);
        costs.iter().map(|cost| self.point.evaluate(cost)).max()
    }

    /// Whether a sequence's rate at this point is due to `face`, on which it must be 0.
    pub(crate) fn follows(&self, face: &Face, rate: &Rational) -> bool {
        rate.is_zero() || !self.point.evaluate(&face.exponent).is_zero()
    }

    /// Whether a shape's `exponent` at this point is due to `face`. Off the face it is only if the
    /// transfer bound is attained; else the shape may decay elsewhere past the face.
    pub(crate) fn is_due_to(&self, face: &Face, shape: &Shape, exponent: &Rational) -> bool {
        let place = |v| Place::new(shape.type_of(v), Role::of(shape, v), shape.degree(v) as u32);
        let plan = Plan {
            vertices: shape.vertices().iter().map(place).collect(),
            edges: shape
                .edges()
                .iter()
                .map(|own| (own.kind(), own.label()))
                .collect(),
        };
        match self.point.evaluate(&face.exponent).is_zero() {
            true => exponent.is_zero(),
            false => self.exponent(&plan, face.piece).as_ref() == Some(exponent),
        }
    }

    /// A bound on the exponent of a connected shape with this plan, unless its matrix is 0.
    pub(crate) fn exponent(&self, plan: &Plan, piece: Piece) -> Option<Rational> {
        let vertices = plan.vertices.iter();
        let vertices = vertices.map(|own| (Sort::Vertex(own.vertex_type, own.role), own.degree));
        let edges = plan.edges.iter().map(|own| (Sort::Edge(own.0), own.1));
        let each = vertices.chain(edges).map(|(sort, amount)| {
            let class = Class {
                sort,
                amount,
                open: false,
            };
            let vanishes = |t: TypeId| {
                let moment = || self.form.priors[t].moment(amount.into());
                self.form.is_scalar() && moment().is_ok_and(|own| own.is_zero())
            };
            let price = || match sort {
                Sort::Vertex(t, Role::Interior) if vanishes(t) => None,
                _ => self.of(piece, Part::Whole, Count::Members(class)),
            };
            let mut known = self.known.borrow_mut();
            known.entry((piece, class)).or_insert_with(price).clone()
        });
        let part = match plan.vertices.iter().any(|own| own.role != Role::Interior) {
            true if piece == Piece::Gamma => Part::Hanging,
            true => Part::Spanning,
            false => Part::Floating,
        };
        each.chain([self.of(piece, part, Count::Components)]).sum()
    }
}
