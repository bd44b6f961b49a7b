//! How far a survey reaches, and which points share their shapes.

use crate::family::Family;
use crate::language::Expr;
use crate::linear::Fuel;
use crate::number::Point;
use crate::search::arithmetic::Regime;
use crate::search::matrix::{Batch, Block, Catalogue, Entries, Reach};
use crate::shape::{Model, Shard, Side, Weights};
use indexmap::IndexMap;
use itertools::{Itertools, iproduct};
use rayon::prelude::*;

/// Bounds that replace the default ones of a [`Reach`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    pub vertices: Option<usize>,
    pub separator: Option<usize>,
    pub labels: Option<u32>,
    pub powers: Option<u32>,
    /// Only this share of the work.
    pub shard: Option<Shard>,
}

const DEFAULT: Reach = Reach {
    vertices: 4,
    separator: 3,
    labels: 6,
    powers: 1,
};

/// The default bound on labels is the largest under which a survey has no more entries than this.
const DEFAULT_ENTRIES: usize = 300_000;

/// So many entries that are looked up count as one.
const DISCOUNT: usize = 6;

/// The most shapes that planning looks at for one bound.
const PLANNING_SHAPES: usize = 150_000;

impl Options {
    pub(super) fn reach(&self) -> Reach {
        Reach {
            vertices: self.vertices.unwrap_or(DEFAULT.vertices),
            separator: self.separator.unwrap_or(DEFAULT.separator),
            labels: self.labels.unwrap_or(DEFAULT.labels),
            powers: self.powers.unwrap_or(DEFAULT.powers),
        }
    }

    /// Whether the caller has set a bound, and so is ready to wait.
    pub(super) fn is_patient(&self) -> bool {
        self.vertices.is_some()
            || self.separator.is_some()
            || self.labels.is_some()
            || self.powers.is_some()
    }

    /// The reach, with the bounds that were not given lowered until the default search is quick.
    /// They depend on counts alone, so they are the same on every machine.
    pub(super) fn choose(&self, model: &Model, groups: &[Entries]) -> Reach {
        let asked = self.reach();
        if self.labels.is_some() {
            return asked;
        }
        let fits = |vertices, labels, powers| {
            let trial = Reach {
                vertices,
                labels,
                powers,
                ..DEFAULT
            };
            cost(model, groups, trial).is_some_and(|cost| cost <= DEFAULT_ENTRIES)
        };
        let usual = asked.vertices.min(DEFAULT.vertices);
        let labels = (2..=DEFAULT.labels)
            .take_while(|&labels| fits(usual, labels, DEFAULT.powers))
            .last();
        if let Some(mut labels) = labels {
            // Every simple graph on the usual vertices was in reach, so take every larger one too.
            if labels == DEFAULT.labels && !model.kinds.iter().any(|k| k.input.has_labels()) {
                let pairs = asked.vertices * asked.vertices.saturating_sub(1) / 2;
                labels = labels.max(pairs as u32);
            }
            return Reach { labels, ..asked };
        }
        // One edge is already much: give up raised powers first, and then vertices.
        let (vertices, powers) = iproduct!((0..=usual).rev(), [DEFAULT.powers, 0])
            .find(|&(vertices, powers)| fits(vertices, 1, powers))
            .unwrap_or((0, DEFAULT.powers));
        Reach {
            vertices: self.vertices.unwrap_or(vertices),
            labels: 1,
            powers: self.powers.unwrap_or(powers),
            ..asked
        }
    }
}

fn cost(model: &Model, groups: &[Entries], reach: Reach) -> Option<usize> {
    let of_block = |block: &Block| {
        block.rows.len().pow(2) / 2 + block.batches(reach).iter().map(Batch::cost).sum::<usize>()
    };
    let of_group = |group: &Entries| {
        let allowance = Fuel::new((PLANNING_SHAPES / groups.len()) as u64);
        let blocks = Catalogue::new(model, group.weights(), reach, allowance).blocks();
        let discount = if group.are_cheap() { DISCOUNT } else { 1 };
        Some(blocks.ok()?.iter().map(of_block).sum::<usize>() / discount)
    };
    groups.par_iter().map(of_group).sum()
}

/// The points, grouped by how they order the weights of sets of up to `vertices` vertices. That
/// order decides which shapes are left and middle ones.
pub(super) fn groups<'a>(
    family: &'a Family,
    lambda: &'a Expr,
    regime: &'a Regime,
    points: &'a [Point],
    vertices: usize,
) -> Vec<Entries<'a>> {
    let sets = Side::multilinear(family.model(), vertices).take(PLANNING_SHAPES);
    let sets = sets.map(|side| side.counts()).collect_vec();
    let mut groups: IndexMap<Vec<usize>, Vec<&Point>> = IndexMap::new();
    for (index, point) in points.iter().enumerate() {
        let weights = Weights::new(family.model(), point);
        let by_weight =
            |&a: &usize, &b: &usize| weights.compare(&sets[a], &sets[b]).unwrap_or(a.cmp(&b));
        let order = match sets.len() < PLANNING_SHAPES {
            true => (0..sets.len()).sorted_by(by_weight).collect(),
            false => vec![index],
        };
        groups.entry(order).or_default().push(point);
    }
    groups
        .into_values()
        .map(|points| Entries::new(family, lambda, regime, points))
        .collect()
}
