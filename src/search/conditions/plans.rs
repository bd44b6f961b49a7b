//! The vertices and edges of shapes that follow a ray of the counts.

use super::Face;
use crate::kernel::conditions::{Growth, Transfer};
use crate::kernel::counting::{Class, Count, Part, Piece, Role, Sort};
use crate::kernel::form::ProductForm;
use crate::number::{Point, Rational};
use crate::shape::{KindId, Model, TypeId};
use itertools::Itertools;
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
        let mut members: Vec<(Sort, Option<u32>, Rational)> = Vec::new();
        for (count, amount) in &face.counts {
            let amount = point.evaluate(amount);
            members.extend(
                match (count, count.class().map(|class| (class.sort, class.amount))) {
                    (Count::Members(_), Some((sort @ Sort::Edge(_), label))) => {
                        Some((sort, Some(label), amount))
                    }
                    (Count::Excess(_), Some((sort @ Sort::Edge(_), _))) => {
                        Some((sort, None, amount))
                    }
                    (Count::Members(_), Some((Sort::Vertex(t, role), degree)))
                        if role != Role::Shared =>
                    {
                        let sides = role.indices() + 1;
                        Some((
                            Sort::Vertex(t, Role::Interior),
                            Some(degree * sides),
                            amount / Rational::from(sides),
                        ))
                    }
                    _ => None,
                },
            );
        }
        let merged = members
            .into_iter()
            .map(|(sort, amount, times)| ((sort, amount), times));
        let mut totals = indexmap::IndexMap::<_, Rational>::new();
        merged.for_each(|(key, times)| *totals.entry(key).or_default() += times);
        let step = crate::linear::content(totals.values());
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
        let types = edges
            .iter()
            .flat_map(|&(kind, _)| &model.kinds[kind].ends)
            .copied();
        let types = types
            .chain(self.vertices.iter().map(|&(t, _)| t))
            .sorted()
            .dedup();
        let choices = types.map(|vertex_type| {
            let own = self.vertices.iter().filter(|(t, _)| *t == vertex_type);
            let own = own.flat_map(|&(_, degree)| {
                repeat_n(
                    Place {
                        vertex_type,
                        role: Role::Interior,
                        degree,
                    },
                    times,
                )
            });
            let own = own.collect_vec();
            let ends = |kind: KindId| {
                model.kinds[kind]
                    .ends
                    .iter()
                    .filter(|&&t| t == vertex_type)
                    .count()
            };
            let total: u32 = edges
                .iter()
                .map(|&(kind, label)| ends(kind) as u32 * label)
                .sum();
            let loose = total.saturating_sub(own.iter().map(|place| place.degree).sum());
            let widest = edges.iter().map(|&(kind, _)| ends(kind)).max().unwrap_or(0);
            let numbers = 0..=most.max(widest).min((loose / label) as usize);
            let numbers = numbers.filter(|&number| number > 0 || !own.is_empty());
            let with = |number: usize| {
                let hub = Place {
                    vertex_type,
                    role: hubs,
                    degree: 0,
                };
                let mut places = own
                    .iter()
                    .copied()
                    .chain(repeat_n(hub, number))
                    .collect_vec();
                let takers = if number == 0 {
                    &mut places[..]
                } else {
                    &mut places[own.len()..]
                };
                share_out(takers, loose, label);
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
            spare.extend(repeat_n(
                (t, degree),
                number * degree as usize / (self.edges.len() * label as usize),
            ));
        }
        let lines = model.kinds[kind].ends.iter().map(|&end| {
            let place = spare.iter().position(|&(t, _)| t == end)?;
            Some(spare.swap_remove(place).1 / label)
        });
        Some((
            kind,
            vec![Growth::Grid {
                label,
                lines: lines.collect(),
            }],
        ))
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
        (
            self.vertices.len(),
            self.edges.iter().map(|(_, label)| label).sum(),
        )
    }

    /// Whether the vertices have as many entries as there are edges that cannot merge.
    fn has_room(&self, model: &Model) -> bool {
        self.edges
            .iter()
            .map(|&(kind, _)| kind)
            .dedup_with_count()
            .all(|(edges, kind)| {
                let vertices = |t| {
                    self.vertices
                        .iter()
                        .filter(|own| own.vertex_type == t)
                        .count()
                };
                let kind = &model.kinds[kind];
                let needed = Rational::from(if kind.input.has_labels() { 1 } else { edges });
                let choices =
                    |(t, shift, orders)| Rational::new(vertices(t) as i64 + shift, orders);
                kind.choices().map(choices).product::<Rational>() >= needed
            })
    }

    /// This plan, and those in which one interior vertex, or all of even degree, lie on the two
    /// boundaries instead.
    pub(crate) fn with_boundaries(self) -> Vec<Self> {
        let is_even =
            |place: &Place| place.role == Role::Interior && place.degree.is_multiple_of(2);
        let even = self.vertices.iter().positions(is_even).collect_vec();
        let singles = even
            .iter()
            .unique_by(|&&v| self.vertices[v])
            .map(|&v| vec![v]);
        let split = |chosen: Vec<usize>| {
            let mut plan = self.clone();
            for v in chosen {
                let (place, degree) = (plan.vertices[v], plan.vertices[v].degree / 2);
                plan.vertices[v] = Place {
                    role: Role::Left,
                    degree,
                    ..place
                };
                plan.vertices.push(Place {
                    role: Role::Right,
                    degree,
                    ..place
                });
            }
            plan
        };
        [Vec::new()]
            .into_iter()
            .chain(singles)
            .chain([even.clone()])
            .unique()
            .map(split)
            .collect()
    }

    /// With one more vertex in both indices, against whose group a row can compare the others'.
    pub(crate) fn with_reference(mut self) -> Self {
        let first = self
            .vertices
            .iter()
            .find(|own| matches!(own.role, Role::Left | Role::Right));
        self.vertices.extend(first.map(|own| Place {
            role: Role::Shared,
            degree: 0,
            ..*own
        }));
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

/// What the transfer bound charges at one point.
pub(super) struct Prices<'a> {
    form: &'a ProductForm,
    transfer: &'a Transfer,
    point: &'a Point,
    known: RefCell<FxHashMap<(Piece, Class), Option<Rational>>>,
}

impl<'a> Prices<'a> {
    pub(crate) fn new(form: &'a ProductForm, transfer: &'a Transfer, point: &'a Point) -> Self {
        Self {
            form,
            transfer,
            point,
            known: RefCell::default(),
        }
    }

    fn of(&self, piece: Piece, part: Part, count: Count) -> Option<Rational> {
        let costs = self.transfer.costs(piece, part, count);
        costs.iter().map(|cost| self.point.evaluate(cost)).max()
    }

    /// A bound on the exponent of a connected shape with this plan, unless its matrix is 0.
    pub(crate) fn exponent(&self, plan: &Plan, piece: Piece) -> Option<Rational> {
        let vertices = plan
            .vertices
            .iter()
            .map(|own| (Sort::Vertex(own.vertex_type, own.role), own.degree));
        let edges = plan
            .edges
            .iter()
            .map(|&(kind, label)| (Sort::Edge(kind), label));
        let each = vertices.chain(edges).map(|(sort, amount)| {
            let class = Class {
                sort,
                amount,
                open: false,
            };
            let price = || match sort {
                Sort::Vertex(t, Role::Interior)
                    if self.form.is_scalar()
                        && self.form.priors[t]
                            .moment(amount.into())
                            .is_ok_and(|m| m.is_zero()) =>
                {
                    None
                }
                _ => self.of(piece, Part::Whole, Count::Members(class)),
            };
            self.known
                .borrow_mut()
                .entry((piece, class))
                .or_insert_with(price)
                .clone()
        });
        let part = match plan.vertices.iter().any(|own| own.role != Role::Interior) {
            true if piece == Piece::Gamma => Part::Hanging,
            true => Part::Spanning,
            false => Part::Floating,
        };
        each.chain([self.of(piece, part, Count::Components)]).sum()
    }
}
