//! The tuples of shapes for a lemma with several shape variables, by their total size.

use super::plan::{Plan, Size};
use crate::shape::Class;
use crate::shape::Shape;
use indexmap::IndexMap;
use std::ops::ControlFlow;

/// How many lists of shapes should fit into what one size of a search may cost.
const LISTS_PER_SIZE: u64 = 4;

/// The most shapes of one class, and the most choices of groups, that are held in memory.
const MAX_HELD: usize = 300_000;

/// Shapes with one number of vertices and one pair of sides, in order of their labels.
pub(crate) struct Group(Vec<Shape>);

/// The shapes of one class, up to the size reached so far.
#[derive(Default)]
struct Catalogue {
    sizes: Vec<Size>,
    groups: Vec<Group>,
}

/// The shapes that the listed variables range over.
#[derive(Default)]
pub(crate) struct Catalogues(IndexMap<Class, Catalogue>);

/// There is too much to hold.
pub(crate) struct TooMany;

impl Group {
    pub(crate) fn shapes(&self) -> &[Shape] {
        &self.0
    }
}

impl Catalogues {
    /// Adds the shapes with so many vertices, for each class that goes that far.
    pub(crate) fn grow(&mut self, plan: &Plan, vertices: usize) -> Result<(), TooMany> {
        for &class in &plan.classes {
            let catalogue = self.0.entry(class).or_default();
            let is_next = catalogue.sizes.len() == vertices;
            let Some(size) = is_next
                .then(|| plan.size_of_shapes(class, vertices, LISTS_PER_SIZE))
                .flatten()
            else {
                continue;
            };
            let mut held: usize = catalogue.groups.iter().map(|group| group.0.len()).sum();
            for enumeration in plan.enumerations(class, size) {
                let mut shapes = Vec::new();
                let flow = enumeration.ok_or(TooMany)?.for_each(|shape| {
                    // A shape whose class depends on the parameters is judged case by case later.
                    let may_belong = |weights| class.contains(shape, weights) != Ok(false);
                    if plan.classes_are_known || plan.weights.iter().any(may_belong) {
                        shapes.push(shape.clone());
                    }
                    if held + shapes.len() > MAX_HELD {
                        ControlFlow::Break(TooMany)
                    } else {
                        ControlFlow::Continue(())
                    }
                });
                flow.break_value().map_or(Ok(()), Err)?;
                held += shapes.len();
                shapes.sort_by_key(Shape::labels);
                catalogue
                    .groups
                    .extend((!shapes.is_empty()).then_some(Group(shapes)));
            }
            catalogue.sizes.push(size);
        }
        Ok(())
    }

    /// How far the shapes of a class have been listed.
    pub(crate) fn sizes(&self, class: Class) -> &[Size] {
        self.0.get(&class).map_or(&[], |catalogue| &catalogue.sizes)
    }

    /// Each choice of a group for every variable, with so many vertices in all, that composes.
    pub(crate) fn choices(
        &self,
        plan: &Plan,
        vertices: usize,
    ) -> Result<Vec<Vec<&Group>>, TooMany> {
        let mut choices = Vec::new();
        self.choose(plan, &mut Vec::new(), vertices, &mut choices)?;
        Ok(choices)
    }

    fn choose<'c>(
        &'c self,
        plan: &Plan,
        chosen: &mut Vec<&'c Group>,
        rest: usize,
        choices: &mut Vec<Vec<&'c Group>>,
    ) -> Result<(), TooMany> {
        let Some(class) = plan.classes.get(chosen.len()) else {
            choices.push(chosen.clone());
            return if choices.len() > MAX_HELD {
                Err(TooMany)
            } else {
                Ok(())
            };
        };
        let later = &plan.classes[chosen.len() + 1..];
        let room: usize = later
            .iter()
            .map(|class| self.sizes(*class).len().saturating_sub(1))
            .sum();
        let fits = |group: &&Group| {
            (rest.saturating_sub(room)..=rest).contains(&group.0[0].vertex_count())
        };
        for group in self.0[class].groups.iter().filter(fits) {
            chosen.push(group);
            if plan.joins_hold(
                &chosen
                    .iter()
                    .map(|group| &group.0[0])
                    .collect::<smallvec::SmallVec<[_; 4]>>(),
            ) {
                self.choose(plan, chosen, rest - group.0[0].vertex_count(), choices)?;
            }
            chosen.pop();
        }
        Ok(())
    }
}

/// For each sum of labels, how many tuples these choices give.
pub(crate) fn count_by_labels(choices: &[Vec<&Group>]) -> Vec<u64> {
    let add = |counts: &mut Vec<u64>, labels: usize, more: u64| {
        counts.resize(counts.len().max(labels + 1), 0);
        counts[labels] = counts[labels].saturating_add(more);
    };
    let mut total = Vec::new();
    for groups in choices {
        let counts = groups.iter().fold(vec![1_u64], |before, group| {
            let mut after = Vec::new();
            let mut rest = group.shapes();
            while let Some(first) = rest.first() {
                let alike = rest.partition_point(|shape| shape.labels() == first.labels());
                for (labels, count) in before.iter().enumerate() {
                    add(
                        &mut after,
                        labels + first.labels() as usize,
                        count.saturating_mul(alike as u64),
                    );
                }
                rest = &rest[alike..];
            }
            after
        });
        counts
            .into_iter()
            .enumerate()
            .for_each(|(labels, count)| add(&mut total, labels, count));
    }
    total
}

/// Visits each way to add a shape from each of `groups` to `chosen`, within `labels` more labels.
pub(crate) fn each_tuple<'s, E>(
    chosen: &mut Vec<&'s Shape>,
    groups: &[&'s Group],
    labels: u64,
    visit: &mut impl FnMut(&[&Shape]) -> Result<(), E>,
) -> Result<(), E> {
    let Some((group, later)) = groups.split_first() else {
        return visit(chosen);
    };
    for shape in group.shapes() {
        let Some(labels) = labels.checked_sub(shape.labels()) else {
            break;
        };
        chosen.push(shape);
        each_tuple(chosen, later, labels, visit)?;
        chosen.pop();
    }
    Ok(())
}
