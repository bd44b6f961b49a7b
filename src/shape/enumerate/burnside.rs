//! Counts a frame's shapes without finding them, by Burnside's lemma.
//!
//! Their number is the mean, over the permutations of the interior, of the fillings that are fixed.
//! In such a filling, the vertices without an edge and those that U reaches are unions of cycles.
//! So a class that asks for no more than edges and paths is counted by inclusion and exclusion.

use super::frame::Frame;
use crate::shape::{Shape, Vertex, VertexSet};
use itertools::Itertools;
use std::iter::successors;

/// The most vertices outside U ∩ V. The work is about 3 to this power, and no sum passes 2^127.
const MAX_MOVING: usize = 12;

/// The number of shapes on a skeleton, if the frame allows this method and a search is no quicker.
pub(super) fn count(frame: &Frame, skeleton: &Shape) -> Option<u64> {
    let (conditions, shared) = (&frame.conditions, skeleton.shared());
    let moving = skeleton.vertex_count() - shared.len();
    let applies = frame.slots.budget == 0
        && conditions.cuts.iter().all(|&cut| cut == shared)
        && (!conditions.is_left || skeleton.v() == shared)
        && moving <= MAX_MOVING.min(frame.slots.len() / 2);
    let interior = frame.types[..frame.interior].iter().dedup_with_count();
    let interior = interior.map(|(count, _)| partitions(count, count));
    let order = frame.orderings(0) as i128;
    let of_class = |by_type: Vec<Vec<usize>>| {
        let repeats = by_type
            .iter()
            .flat_map(|lengths| lengths.iter().dedup_with_count());
        let centraliser = repeats.flat_map(|(times, length)| (1..=times).map(move |k| k * length));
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
    let mut ways = vec![1_i128; all + 1];
    for slot in 0..slots.len() {
        let orbit = successors(Some(slot), |&other| Some(slots.image(other, &images)));
        if orbit.skip(1).find(|&other| other <= slot) == Some(slot) {
            ways[meeting(slots.edge(slot).vertices())] *= slots.fillings(slot).len() as i128;
        }
    }
    let within_shared = std::mem::replace(&mut ways[0], 1);
    let holding = |bit: usize| {
        (0..=all)
            .filter(move |set| set & bit != 0)
            .map(move |set| (set, set ^ bit))
    };
    for (set, rest) in bits().flat_map(holding) {
        ways[set] *= ways[rest];
    }
    let needy = meeting(conditions.need_edges);
    for (set, rest) in bits().filter(|bit| needy & bit != 0).flat_map(holding) {
        ways[set] -= ways[rest];
    }
    if !conditions.is_left && conditions.cuts.is_empty() {
        return within_shared * ways[all];
    }
    // Of the ways on a set, these are the ones in which U reaches all of it.
    let (u, v) = (meeting(skeleton.u()), meeting(skeleton.v()));
    let (mut reaching, mut total) = (ways.clone(), 0);
    for set in (0..=all).filter(|set| set & u == u) {
        let outside = all - set;
        let more = successors(Some(outside), |more| Some(more.checked_sub(1)? & outside));
        for more in more.filter(|&more| more != 0) {
            reaching[set | more] -= reaching[set] * ways[more];
        }
        let is_far_enough = !conditions.is_left || set == all;
        if is_far_enough && (conditions.cuts.is_empty() || set & v != 0) {
            total += reaching[set] * ways[outside];
        }
    }
    within_shared * total
}
