//! The ways to give the vertices types and roles.

use super::class::{Conditions, LightSets};
use super::query::{Class, EnumerationError, MAX_ENUMERATED_VERTICES, Query};
use super::slots::{Allowance, Alphabets, Slots, fillings};
use super::table::SharedTables;
use crate::shape::{Edge, EdgeKind, Model, Shape, Side, TypeId, Vertex, VertexSet};
use itertools::Itertools;
use std::iter::{repeat_n, zip};
use std::ops::Range;

/// How many vertices of one type have each role.
#[derive(Clone, Copy)]
struct Roles {
    /// In U and in V, the shared ones included.
    sides: [usize; 2],
    shared: usize,
    interior: usize,
}

impl Roles {
    fn total(&self) -> usize {
        self.sides[0] + self.sides[1] - self.shared + self.interior
    }
}

/// Vertices with types and roles, and the slots among them.
///
/// From the highest number down come U − V, V − U, U ∩ V and the interior, each by type. *Stage* k
/// fills the slots whose highest vertex is k, so U − V is attached last, when few sets still separate.
pub(crate) struct Frame {
    roles: Vec<Roles>,
    sides: [Side; 2],
    pub types: Vec<TypeId>,
    /// The number of interior vertices.
    pub interior: usize,
    pub slots: Slots,
    pub conditions: Conditions,
    pub tables: SharedTables,
    /// The first slot of each stage, and then the number of slots.
    starts: Vec<usize>,
    /// For each stage, the ways to order the interior vertices that are not yet complete.
    orderings: Vec<f64>,
}

pub(crate) fn frames(
    model: &Model,
    light: &LightSets,
    query: &Query,
) -> Result<Vec<Frame>, EnumerationError> {
    if query.vertices > MAX_ENUMERATED_VERTICES {
        return Err(EnumerationError::TooManyVertices);
    }
    let counts = [query.left.counts(), query.right.counts()];
    let tightest = |t| {
        let sides = counts.each_ref().map(|counts| counts.get(t) as usize);
        Roles {
            sides,
            shared: sides[0].min(sides[1]),
            interior: 0,
        }
    };
    let mut roles: Vec<Roles> = (0..model.types.len()).map(tightest).collect();
    let fewest = roles.iter().map(Roles::total).sum();
    if query.vertices < fewest || !query.sides_fit_class() {
        return Ok(Vec::new());
    }
    let spare = query.vertices - fewest;
    let mut allowance = Allowance::new();
    let alphabets = model.kinds.iter().map(|k| fillings(k, query)).collect();
    let mut frames = Vec::new();
    let may_join = |roles: &[Roles], settled, spare| may_join(model, query, roles, settled, spare);
    distribute(&mut roles, (0, spare), &may_join, &mut |roles| {
        allowance.spend(100, "ways to type the vertices")?;
        let frame = Frame::new((model, query), roles, (&alphabets, light), &mut allowance)?;
        frames.extend(frame);
        Ok(())
    })?;
    Ok(frames)
}

/// Whether each interior vertex could still get the edge that its class asks for, once `spare` more
/// vertices are given to the types from `settled` on. Among many types, few choices can.
fn may_join(model: &Model, query: &Query, roles: &[Roles], settled: usize, spare: usize) -> bool {
    let ends = |kind: &EdgeKind, t| kind.ends.iter().filter(|&&end| end == t).count();
    let is_possible = |kind: &&EdgeKind| {
        let missing = kind.ends.iter().unique().map(|&t| {
            let missing = (kind.vertices_needed(&kind.ends, t)).saturating_sub(roles[t].total());
            (t >= settled || missing == 0).then_some(missing)
        });
        missing
            .sum::<Option<usize>>()
            .is_some_and(|missing| missing <= spare)
    };
    let kinds = model.kinds.iter().filter(is_possible).collect_vec();
    let edges = query
        .max_labels
        .map_or(MAX_ENUMERATED_VERTICES, |most| most as usize);
    let has_room = |(t, role): (usize, &Roles)| {
        role.interior <= edges * kinds.iter().map(|kind| ends(kind, t)).max().unwrap_or(0)
    };
    query.class == Class::Shape || roles.iter().enumerate().all(has_room)
}

/// Spends `spare` more vertices in every way. For each type there are two uses: to split a shared
/// vertex in two, and to add an interior one.
fn distribute(
    roles: &mut [Roles],
    (usage, spare): (usize, usize),
    may_join: &impl Fn(&[Roles], usize, usize) -> bool,
    found: &mut impl FnMut(&[Roles]) -> Result<(), EnumerationError>,
) -> Result<(), EnumerationError> {
    let (t, splits) = (usage / 2, usage.is_multiple_of(2));
    if !may_join(roles, t, spare) {
        return Ok(());
    }
    if spare == 0 {
        return found(roles);
    }
    let Some(&old) = roles.get(t) else {
        return Ok(());
    };
    for spent in (0..=if splits { spare.min(old.shared) } else { spare }).rev() {
        match splits {
            true => roles[t].shared = old.shared - spent,
            false => roles[t].interior = spent,
        }
        distribute(roles, (usage + 1, spare - spent), may_join, found)?;
    }
    Ok(())
}

/// The type of each vertex, and the sets U − V, V − U and U ∩ V.
fn number(roles: &[Roles]) -> (Vec<TypeId>, [VertexSet; 3]) {
    let mut types = Vec::new();
    let mut add = |count: fn(&Roles) -> usize| {
        let before = VertexSet::first(types.len());
        for (t, role) in roles.iter().enumerate().rev() {
            types.extend(repeat_n(t, count(role)));
        }
        VertexSet::first(types.len()) - before
    };
    add(|role| role.interior);
    let shared = add(|role| role.shared);
    let right = add(|role| role.sides[1] - role.shared);
    let left = add(|role| role.sides[0] - role.shared);
    (types, [left, right, shared])
}

impl Frame {
    /// `None` if the frame plainly holds no shape of the class.
    fn new(
        (model, query): (&Model, &Query),
        roles: &[Roles],
        (alphabets, light): (&Alphabets, &LightSets),
        allowance: &mut Allowance,
    ) -> Result<Option<Self>, EnumerationError> {
        let (types, [left, right, shared]) = number(roles);
        let (u, v) = (left | shared, right | shared);
        let Some(mut conditions) = Conditions::new(query, &types, [u, v], light, allowance)? else {
            return Ok(None);
        };
        let keep = |edge: &Edge| !(query.class.is_left() && edge.vertices().is_subset(v));
        let slots = Slots::new((model, query), alphabets, &types, keep, allowance)?;
        let touched = (0..slots.len()).fold(VertexSet::EMPTY, |set, slot| {
            set | slots.edge(slot).vertices()
        });
        if !conditions.need_edges.is_subset(touched) {
            return Ok(None);
        }
        if query.max_labels.is_some() {
            conditions = conditions.budgeted(&types, &slots);
        }
        let interior = types.len() - (u | v).len();
        let rank = |v: Vertex| types[..=v].iter().filter(|&&t| t == types[v]).count() as f64;
        Ok(Some(Self {
            roles: roles.to_vec(),
            sides: [query.left.clone(), query.right.clone()],
            starts: (0..=types.len())
                .map(|stage| slots.block(stage).start)
                .collect(),
            orderings: (0..=types.len())
                .map(|stage| (stage..interior).map(rank).product())
                .collect(),
            types,
            interior,
            slots,
            conditions,
            tables: SharedTables::default(),
        }))
    }

    /// The slots that are filled together from this stage on: its own, or all those left if the
    /// interior is complete.
    #[inline]
    pub(crate) fn segment(&self, stage: usize) -> Range<usize> {
        self.starts[stage]..if stage < self.interior {
            self.starts[stage + 1]
        } else {
            self.slots.len()
        }
    }

    /// Whether the segment from this stage may have a filling besides the empty one.
    #[inline]
    pub(crate) fn has_choice(&self, stage: usize, budget: usize) -> bool {
        let segment = self.segment(stage);
        !segment.is_empty() && self.slots.ways(segment.start, budget) > 1.0
    }

    #[inline]
    pub(crate) fn orderings(&self, stage: usize) -> f64 {
        self.orderings[stage]
    }

    /// The number of fillings of one skeleton, if no shape had an automorphism.
    pub(crate) fn estimate(&self) -> f64 {
        self.slots.ways(0, self.slots.budget) / self.orderings(0)
    }

    /// The number of [skeletons](Self::skeletons). Every step is exact while it is small.
    pub(crate) fn overlaps(&self) -> f64 {
        let ways = |role: &Roles| {
            let [left, right] = role.sides.map(|side| side - role.shared);
            let more = |ways, k| ways * ((left + k) * (right + k)) as f64 / k as f64;
            (1..=role.shared).fold(1.0, more)
        };
        self.roles.iter().map(ways).product()
    }

    /// The frame's shapes without edges: one for each way to lay the shared vertices in U and V.
    pub(crate) fn skeletons(&self) -> impl Iterator<Item = Shape> + '_ {
        let overlaps = self.roles.iter().map(|role| {
            let in_left = (0..role.sides[0]).combinations(role.shared);
            in_left.cartesian_product((0..role.sides[1]).permutations(role.shared))
        });
        let (_, [left, right, shared]) = number(&self.roles);
        overlaps
            .multi_cartesian_product()
            .filter_map(move |overlap| {
                let (in_left, in_right): (Vec<_>, Vec<_>) = overlap.into_iter().unzip();
                let left = self.index(&self.sides[0], &in_left, [left, shared]);
                let right = self.index(&self.sides[1], &in_right, [right, shared]);
                Shape::new(&self.types, [], left, right).ok()
            })
    }

    /// `places[t][i]` is where the i-th shared vertex of type t stands among that type's positions.
    fn index(
        &self,
        side: &Side,
        places: &[Vec<usize>],
        [own, shared]: [VertexSet; 2],
    ) -> Vec<(Vertex, u32)> {
        let of_type = |set: VertexSet, t| {
            set.iter()
                .filter(move |&v| self.types[v] == t)
                .sorted()
                .rev()
        };
        let mut vertices = Vec::new();
        for (t, places) in places.iter().enumerate() {
            let mut tuple = of_type(own, t).collect_vec();
            for (&place, vertex) in places.iter().zip(of_type(shared, t)).sorted() {
                tuple.insert(place, vertex);
            }
            vertices.extend(tuple);
        }
        zip(vertices, side.pieces().iter().map(|piece| piece.1)).collect()
    }
}
