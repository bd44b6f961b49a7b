//! Lists the automorphisms that a filling is compared with, as permutations of slots.

use super::slots::Slots;
use crate::shape::canonical::{Automorphisms, Permutation, are_twins, transposition};
use crate::shape::{Shape, Vertex, VertexSet};
use itertools::Itertools;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use std::ops::Range;

/// The largest group that is listed element by element.
const MAX_ORDER: usize = 1000;

/// The most images of slots that are held for one group.
const MAX_IMAGES: usize = 1 << 19;

/// Automorphisms such that a filling is the greatest in its orbit if none of them makes it greater.
/// Each is given by the images of the segment's slots. `None` if they would be too many.
///
/// In general that is the whole group. But when a slot has at most one end that can move, the
/// greatest filling gives interchangeable vertices their columns of slots in decreasing order.
/// Exchanging neighbours checks that, and of the other automorphisms only those are needed that
/// keep each class of such twins in order.
pub(crate) fn rivals(
    shape: &Shape,
    automorphisms: &Automorphisms,
    slots: &Slots,
    segment: Range<usize>,
) -> Option<Vec<u32>> {
    let order = automorphisms.small_group_order();
    if !slots.are_pairs() {
        return generated(automorphisms.generators(), order?, slots, segment);
    }
    let classes = twin_classes(shape, slots, automorphisms);
    let generators = automorphisms.generators().iter();
    let ordered = (generators.filter(|generator| moved(generator).len() > 2))
        .map(|generator| in_order(generator, &classes))
        .filter(|generator| !moved(generator).is_empty());
    let ordered = ordered.sorted().dedup().collect_vec();
    let exchanges: u128 = classes.iter().flat_map(|c| 1..=c.len() as u128).product();
    let mut images = generated(&ordered, order? / exchanges, slots, segment.clone())?;
    for (a, b) in classes.iter().flat_map(|c| c.iter().tuple_windows()) {
        let exchange = transposition(shape.vertex_count(), a, b);
        push_images(&mut images, &exchange, slots, segment.clone());
    }
    Some(images)
}

fn moved(permutation: &[u8]) -> VertexSet {
    let is_moved = |&vertex: &Vertex| vertex != usize::from(permutation[vertex]);
    (0..permutation.len()).filter(is_moved).collect()
}

/// The classes of two or more vertices that automorphisms exchange freely, fixing all others.
fn twin_classes(
    shape: &Shape,
    slots: &Slots,
    automorphisms: &Automorphisms,
) -> SmallVec<[VertexSet; 4]> {
    let supports = automorphisms.generators().iter().map(|own| moved(own));
    let only_exchanges = supports.clone().all(|support| support.len() == 2);
    let mut rest = supports.fold(VertexSet::EMPTY, |all, support| all | support);
    let mut classes = SmallVec::new();
    while let Some(first) = rest.lowest() {
        let is_twin = |&other: &Vertex| {
            only_exchanges || other == first || are_twins(shape, slots.are_plain(), [first, other])
        };
        let class: VertexSet = (automorphisms.orbit(first) & rest)
            .iter()
            .filter(is_twin)
            .collect();
        rest -= class;
        if class != VertexSet::single(first) {
            classes.push(class);
        }
    }
    classes
}

/// The automorphism that takes each class where `generator` does, but in order.
fn in_order(generator: &Permutation, classes: &[VertexSet]) -> Permutation {
    let mut ordered = generator.clone();
    for &class in classes {
        for (vertex, image) in class.iter().zip(class.image(generator)) {
            ordered[vertex] = image as u8;
        }
    }
    ordered
}

fn push_images(images: &mut Vec<u32>, permutation: &[u8], slots: &Slots, segment: Range<usize>) {
    let moved = moved(permutation);
    let image = |slot| {
        if slots.edge(slot).vertices().intersects(moved) {
            slots.image(slot, permutation)
        } else {
            slot
        }
    };
    images.extend(segment.map(|slot| image(slot) as u32));
}

/// All but the identity of the group of this order that some distinct permutations generate.
fn generated(
    generators: &[Permutation],
    order: u128,
    slots: &Slots,
    segment: Range<usize>,
) -> Option<Vec<u32>> {
    let (width, mut images) = (segment.len(), Vec::new());
    let Some(size) = generators.first().map(Permutation::len) else {
        return Some(images);
    };
    let order = usize::try_from(order)
        .ok()
        .filter(|&order| order <= MAX_ORDER && order * width <= MAX_IMAGES)?;
    let mut elements = generators.to_vec();
    let mut seen = FxHashSet::with_capacity_and_hasher(order, Default::default());
    seen.extend(elements.iter().cloned().chain([transposition(size, 0, 0)]));
    // Each further element, as the numbers of a generator and of an earlier element.
    let mut products = Vec::new();
    let mut known = 0;
    while seen.len() < order {
        for (number, generator) in generators.iter().enumerate() {
            let mut product = Permutation::from_slice(&elements[known]);
            product
                .iter_mut()
                .for_each(|vertex| *vertex = generator[usize::from(*vertex)]);
            if !seen.contains(&product) {
                seen.insert(Permutation::from_slice(&product));
                elements.push(product);
                products.push((number, known));
            }
        }
        known += 1;
    }
    generators
        .iter()
        .for_each(|generator| push_images(&mut images, generator, slots, segment.clone()));
    for (generator, element) in products {
        for offset in element * width..(element + 1) * width {
            images.push(images[generator * width + images[offset] as usize - segment.start]);
        }
    }
    Some(images)
}
