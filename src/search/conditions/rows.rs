//! Builds the left shapes σ whose rows expose a τ or γ.
//!
//! A row acts on a vertex of the separator as x^j, where j is the vertex's degree plus its power
//! in σ. A heavy vertex stays in the minimum separator only behind many anchors, so rows can be
//! far larger than a search would reach.

use super::anchor::{Anchor, Anchors};
use crate::kernel::form::ProductForm;
use crate::number::Point;
use crate::shape::{Edge, IndexMode, MAX_VERTICES, Model, Shape, TypeId, Vertex, Weights};
use itertools::{Itertools, chain};
use std::cell::OnceCell;

/// The most rows that are tried together.
const MAX_ROWS: usize = 36;

/// Rows that tell the atoms of a mixture apart have high orders, and so long entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effort {
    Quick,
    Thorough,
}

pub(super) struct Rows<'a> {
    search: Anchors<'a>,
    pub weights: Weights<'a>,
    anchors: Vec<OnceCell<Option<Anchor>>>,
}

impl<'a> Rows<'a> {
    pub(crate) fn new(model: &'a Model, form: &'a ProductForm, point: &'a Point) -> Self {
        Self {
            search: Anchors::new(model, form),
            weights: Weights::new(model, point),
            anchors: vec![OnceCell::new(); model.types.len()],
        }
    }

    /// Sets of rows for `piece`, simplest first.
    pub(crate) fn exposing<'b>(
        &'b self,
        piece: &'b Shape,
        effort: Effort,
    ) -> impl Iterator<Item = Vec<Shape>> + 'b {
        // The boundary attains Cauchy-Schwarz at j = deg; a shared vertex needs an even total, and a
        // high one for a mixture's largest scale to win.
        let pair = move |parity: bool, high: u32| {
            let side = |shape: &Shape, carries: bool| {
                let stems = shape.left().vertices().map(|v| {
                    let degree = u32::try_from(shape.degree(v)).ok()?;
                    let least = match shape.v().contains(v) {
                        true => high + 2 - u32::from(!parity || carries && degree % 2 == 1),
                        false if !parity => 1,
                        false if degree == 0 => 2,
                        false => degree,
                    };
                    self.stem(shape.type_of(v), least, parity)
                });
                union(&stems.collect::<Option<Vec<_>>>()?)
            };
            let is_square = piece.left().is_equivalent(piece.right());
            let columns = is_square.then(|| side(&piece.transpose(), false));
            chain([side(piece, true)], columns).collect::<Option<Vec<_>>>()
        };
        let is_quick = effort == Effort::Quick;
        let pairs = [(false, 0), (true, 0), (true, 4), (true, 16), (true, 64)]
            .into_iter()
            .filter(move |(_, high)| is_quick == (*high == 0))
            .filter_map(move |(parity, high)| pair(parity, high));
        let spans = (!is_quick).then(|| self.spanning(piece)).flatten();
        let fans = std::iter::once_with(|| self.fans(piece)).take(is_quick.into());
        chain!(pairs, fans.flatten(), spans)
            .map(|rows| rows.into_iter().unique().collect())
            .unique()
    }

    /// Rows that see more of a vertex than its first coordinate: its group, or what one kind reads. Each
    /// has further vertices in U, with an edge of that kind to every vertex of the separator that fits.
    fn fans(&self, piece: &Shape) -> Vec<Vec<Shape>> {
        let (model, form) = (self.search.model, self.search.form);
        let stem = |v| self.stem(piece.type_of(v), 1, false);
        let stems: Option<Vec<_>> = piece.left().vertices().map(stem).collect();
        let base = stems.and_then(|stems| union(&stems));
        let Some(base) = base.filter(|_| !form.is_scalar() || !form.groups.is_one()) else {
            return Vec::new();
        };
        let fan = |kind: usize, place: usize, apart: bool, copies: usize| {
            let ends = &model.kinds[kind].ends;
            let (mut types, mut edges) = (base.types().collect_vec(), base.edges().to_vec());
            let targets = base.v().iter().filter(|&v| base.type_of(v) == ends[place]);
            for _ in 0..copies {
                let mut others = Vec::new();
                for v in targets.clone() {
                    if apart || others.is_empty() {
                        let fresh = |end| types.len() + end - usize::from(end > place);
                        others = (0..ends.len()).map(fresh).collect();
                        types.extend(chain(&ends[..place], &ends[place + 1..]));
                    }
                    others[place] = v;
                    edges.push(Edge::new(model, kind, others.iter().copied(), 1));
                }
            }
            let added = (base.vertex_count()..types.len())
                .filter(|&v| model.types[types[v]].index != IndexMode::None);
            let left = base.left().iter().chain(added.map(|v| (v, 1)));
            let row = Shape::new(&types, edges, left, base.right().iter()).ok();
            row.filter(|row| row.is_left(&self.weights) == Ok(true))
        };
        let kinds = chain(piece.edges().iter().map(Edge::kind), 0..model.kinds.len());
        let kinds = kinds.unique().take(3);
        let sets = kinds.cartesian_product([false, true]).map(|(kind, apart)| {
            let places =
                (0..model.kinds[kind].ends.len()).unique_by(|&place| model.kinds[kind].ends[place]);
            let fans = places
                .cartesian_product(1..=2)
                .filter_map(|(place, copies)| fan(kind, place, apart, copies));
            [base.clone()].into_iter().chain(fans).collect_vec()
        });
        sets.flat_map(|rows| [rows.iter().take(2).cloned().collect(), rows])
            .collect()
    }

    /// Enough rows to single out each atom at each vertex.
    fn spanning(&self, piece: &Shape) -> Option<Vec<Shape>> {
        let stems = piece.left().vertices().map(|v| {
            let (t, mut least) = (piece.type_of(v), 1);
            let next = std::iter::from_fn(|| {
                let stem = self.stem(t, least, false)?;
                least = u32::try_from(stem.degree(0)).ok()? + stem.left().power(0) + 1;
                Some(stem)
            });
            let measure = self.search.form.priors[t].measure();
            let atoms = measure.into_iter().flat_map(|own| &own.atoms);
            next.take(atoms.map(|atom| 1 + usize::from(atom.gaussian)).sum())
                .collect_vec()
        });
        let rows: Vec<_> = stems
            .multi_cartesian_product()
            .take(MAX_ROWS + 1)
            .map(|stems| union(&stems))
            .collect::<Option<_>>()?;
        (rows.len() <= MAX_ROWS).then_some(rows)
    }

    /// A left shape whose V is vertex 0 alone, of type `t`. Its order j there is at least `least`,
    /// and with `parity` differs from that by an even number.
    pub(crate) fn stem(&self, t: TypeId, least: u32, parity: bool) -> Option<Shape> {
        let mode = self.search.model.types[t].index;
        if mode == IndexMode::Powers || (mode, least) == (IndexMode::Multilinear, 1) {
            return Shape::new(&[t], [], [(0, least)], [(0, 1)]).ok();
        }
        let anchor = self.anchors[t]
            .get_or_init(|| self.search.find(t))
            .as_ref()?;
        let power = u32::from(mode == IndexMode::Multilinear);
        let fits = |&copies: &u32| {
            let order = power + copies * anchor.degree(0);
            order >= least && (!parity || (order - least).is_multiple_of(2))
        };
        let mut stems = (1..MAX_VERTICES as u32)
            .filter(fits)
            .map_while(|copies| self.anchored(anchor, copies, power));
        stems.find(|stem| stem.is_left(&self.weights) == Ok(true))
    }

    fn anchored(&self, anchor: &Anchor, copies: u32, power: u32) -> Option<Shape> {
        let (mut types, mut edges) = (vec![anchor.types[0]], Vec::new());
        let mut left = Vec::from_iter((power > 0).then_some((0, power)));
        for _ in 0..copies {
            let offset = types.len() - 1;
            types.extend(&anchor.types[1..]);
            if types.len() > MAX_VERTICES {
                return None;
            }
            let image = |&v: &Vertex| if v == 0 { 0 } else { v + offset };
            edges.extend(anchor.edges.iter().map(|(kind, ends, label)| {
                Edge::new(self.search.model, *kind, ends.iter().map(image), *label)
            }));
            let powers = (1..anchor.types.len())
                .filter_map(|v| Some((image(&v), self.search.power(anchor, v)?)));
            left.extend(powers.filter(|(_, power)| *power > 0));
        }
        Shape::new(&types, edges, left, [(0, 1)]).ok()
    }
}

/// The stems side by side, with their V in order.
fn union(stems: &[Shape]) -> Option<Shape> {
    let (mut types, mut edges, mut left, mut right) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for stem in stems {
        let offset = types.len();
        types.extend(stem.types());
        if types.len() > MAX_VERTICES {
            return None;
        }
        edges.extend(stem.edges().iter().map(|edge| edge.mapped(|v| v + offset)));
        left.extend(stem.left().iter().map(|(v, power)| (v + offset, power)));
        right.push((offset, 1));
    }
    Shape::new(&types, edges, left, right).ok()
}
