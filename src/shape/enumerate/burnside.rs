//! Counts a frame's shapes without finding them, by Burnside's lemma.
//!
//! Their number is the mean, over the permutations of the interior, of the fillings that are fixed.
//! In such a filling, the vertices without an edge and those that U reaches are unions of cycles.
//! So a class that asks for no more than edges and paths is counted by inclusion and exclusion.

use super::frame::Frame;
use crate::shape::{Shape, Vertex, VertexSet};
use itertools::Itertools;
use smallvec::{SmallVec, smallvec};
use std::iter::successors;

/// The most vertices outside U ∩ V. With no more, no sum passes 2^127.
const MAX_MOVING: usize = 12;

/// So many products take as long as the search takes to start, and to try one shape.
const PRODUCTS_IN_START: f64 = 20_000.0;
const PRODUCTS_IN_SHAPE: f64 = 4.0;

/// A number of fillings for each cost up to the budget.
type Series = SmallVec<[i128; 1]>;

fn times(a: &[i128], b: &[i128]) -> Series {
    let coefficient = |cost| (0..=cost).map(|part| a[part] * b[cost - part]).sum();
    (0..a.len()).map(coefficient).collect()
}

fn subtract(from: &mut [i128], amount: Series) {
    from.iter_mut()
        .zip(amount)
        .for_each(|(old, less)| *old -= less);
}

/// The number of shapes on a skeleton, if the frame allows this method and a search is no quicker.
pub(super) fn count(frame: &Frame, skeleton: &Shape) -> Option<u64> {
    let (conditions, shared) = (&frame.conditions, skeleton.shared());
    let moving = skeleton.vertex_count() - shared.len();
    let products = 3_f64.powi(moving as i32) * ((frame.slots.budget + 1) as f64).powi(2) / 2.0;
    let applies = moving <= MAX_MOVING
        && products <= PRODUCTS_IN_START + PRODUCTS_IN_SHAPE * frame.estimate()
        && conditions.cuts.iter().all(|&cut| cut == shared)
        && (!conditions.is_left || skeleton.v() == shared);
    let interior = frame.types[..frame.interior].iter().dedup_with_count();
    let interior = interior.map(|(count, _)| partitions(count, count));
    let order = frame.orderings(0) as i128;
    let of_class = |by_type: Vec<Vec<usize>>| {
        let repeats = by_type
            .iter()
            .flat_map(|lengths| lengths.iter().dedup_with_count());
        let centraliser =
            repeats.flat_map(|(copies, length)| (1..=copies).map(move |k| k * length));
        order / centraliser.product::<usize>() as i128 * fixed(frame, skeleton, &by_type.concat())
    };
    let total: i128 = applies.then(|| interior.multi_cartesian_product().map(of_class).sum())?;
    u64::try_from(total / order).ok()
}

/// The ways to write `total` as a sum of falling parts that are at most `largest`.
fn partitions(total: usize, largest: usize) -> Vec<Vec<usize>> {
    let with = |first: usize| {
        let rests = partitions(total - first, first).into_iter();
        rests.map(move |rest| [&[first], &rest[..]].concat())
    };
    let empty = (total == 0).then(Vec::new);
    (1..=largest.min(total))
        .flat_map(with)
        .chain(empty)
        .collect()
}

/// The fillings in the class that are fixed when the interior turns in cycles of these lengths.
fn fixed(frame: &Frame, skeleton: &Shape, lengths: &[usize]) -> i128 {
    let (slots, conditions) = (&frame.slots, &frame.conditions);
    let mut images = (0..skeleton.vertex_count() as u8).collect_vec();
    let mut cycles = skeleton
        .boundary()
        .iter()
        .map(VertexSet::single)
        .collect_vec();
    let mut start: Vertex = 0;
    for &length in lengths {
        images[start..start + length].rotate_left(1);
        cycles.push((start..start + length).collect());
        start += length;
    }
    // Each table below has an entry for each set of cycles.
    let bits = || (0..cycles.len()).map(|place| 1 << place);
    let meeting = |set: VertexSet| -> usize {
        let met = cycles.iter().positions(|cycle| cycle.intersects(set));
        met.map(|place| 1 << place).sum()
    };
    let all = meeting(skeleton.vertices());
    // First the ways to fill the slots that meet just those cycles, then those that meet no other.
    let zero: Series = smallvec![0; slots.budget + 1];
    let mut one = zero.clone();
    one[0] = 1;
    let mut ways = vec![one.clone(); all + 1];
    for slot in 0..slots.len() {
        let orbit = successors(Some(slot), |&other| Some(slots.image(other, &images)));
        let first_return = orbit.enumerate().skip(1).find(|&(_, other)| other <= slot);
        if let Some((length, _)) = first_return.filter(|&(_, other)| other == slot) {
            let mut own = zero.clone();
            for filling in slots.affordable(slot, slots.budget / length) {
                own[filling.cost * length] += 1;
            }
            let set = meeting(slots.edge(slot).vertices());
            ways[set] = times(&ways[set], &own);
        }
    }
    let within_shared = std::mem::replace(&mut ways[0], one);
    let whole = |ways: &[i128]| times(&within_shared, ways).iter().sum::<i128>();
    let holding = |bit: usize| {
        (0..=all)
            .filter(move |set| set & bit != 0)
            .map(move |set| (set, set ^ bit))
    };
    for (set, rest) in bits().flat_map(holding) {
        ways[set] = times(&ways[set], &ways[rest]);
    }
    let needy = meeting(conditions.need_edges);
    for (set, rest) in bits().filter(|bit| needy & bit != 0).flat_map(holding) {
        let bare = ways[rest].clone();
        subtract(&mut ways[set], bare);
    }
    if !conditions.is_left && conditions.cuts.is_empty() {
        return whole(&ways[all]);
    }
    // Of the ways on a set, these are the ones in which U reaches all of it.
    let (u, v) = (meeting(skeleton.u()), meeting(skeleton.v()));
    let (mut reaching, mut total) = (ways.clone(), 0);
    for set in (0..=all).filter(|set| set & u == u) {
        let outside = all - set;
        let more = successors(Some(outside), |more| Some(more.checked_sub(1)? & outside));
        for more in more.filter(|&more| more != 0) {
            let apart = times(&reaching[set], &ways[more]);
            subtract(&mut reaching[set | more], apart);
        }
        let is_far_enough = !conditions.is_left || set == all;
        if is_far_enough && (conditions.cuts.is_empty() || set & v != 0) {
            total += whole(&times(&reaching[set], &ways[outside]));
        }
    }
    total
}
