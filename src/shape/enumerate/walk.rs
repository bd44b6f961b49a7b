//! The search tree: which slots are filled next, and how.

use super::demands::Flood;
use super::frame::Frame;
use super::symmetry::{Group, Groups, Tie, Trail};
use super::table::{Table, Tables};
use crate::shape::canonical::Automorphisms;
use crate::shape::graph::Growing;
use crate::shape::{Shape, VertexSet};
use smallvec::SmallVec;
use std::ops::ControlFlow;

/// A place in the search tree. The slots before `position` are filled.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    /// The stage at which the present segment began.
    pub stage: usize,
    pub position: usize,
    pub budget: usize,
    /// The automorphisms of what was built before the segment.
    pub group: &'a Group,
    pub ties: &'a [Tie],
    pub trail: Option<&'a Trail<'a>>,
    /// The light sets that may still separate.
    pub cuts: &'a [VertexSet],
}

/// Decides where branching stops, and deals with all that lies below.
pub(crate) trait Driver {
    type Break;

    /// The first slot that is not branched on.
    fn horizon(&self, walk: &Walk, node: &Node) -> usize;

    /// Deals with every completion of a node at or past the horizon.
    fn finish(&mut self, walk: &mut Walk, node: Node) -> ControlFlow<Self::Break>;
}

/// A partly filled frame.
pub(crate) struct Walk<'a> {
    pub frame: &'a Frame,
    pub shape: Growing,
    /// Each slot's filling, by its number in the alphabet.
    pub values: Vec<u32>,
    pub flood: Flood,
    tables: &'a Tables,
    groups: Groups,
}

impl<'a> Walk<'a> {
    pub(crate) fn new(frame: &'a Frame, tables: &'a Tables, skeleton: Shape) -> Self {
        Self {
            frame,
            shape: Growing::new(skeleton),
            values: vec![0; frame.slots.len()],
            flood: Flood::new(),
            tables,
            groups: Groups::default(),
        }
    }

    /// The fillings of the last slots of a node's segment.
    #[inline]
    pub(crate) fn table(&self, node: &Node) -> &'a Table {
        self.tables.get(self.frame, node.stage, node.budget)
    }

    /// Fills the slots from this stage on. `symmetry` is that of what has been built so far.
    pub(crate) fn begin<D: Driver>(
        &mut self,
        stage: usize,
        budget: usize,
        symmetry: Option<&Automorphisms>,
        driver: &mut D,
    ) -> ControlFlow<D::Break> {
        let frame = self.frame;
        if frame.conditions.is_hopeless(&self.shape, budget) {
            return ControlFlow::Continue(());
        }
        let segment = frame.segment(stage);
        let (trivial, found);
        let matters = |automorphisms: &&Automorphisms| {
            !automorphisms.generators().is_empty() && frame.has_choice(stage, budget)
        };
        let group = if let Some(automorphisms) = symmetry.filter(matters) {
            found = self.groups.get(&self.shape, automorphisms, frame, stage);
            let Some(group) = found.as_deref() else {
                return self.augment_by_edges(stage, budget, automorphisms, driver);
            };
            group
        } else {
            trivial = Group::default();
            &trivial
        };
        let (ties, cuts) = (group.ties(), &frame.conditions.cuts);
        self.branch(
            Node {
                stage,
                position: segment.start,
                budget,
                group,
                ties,
                trail: None,
                cuts,
            },
            driver,
        )
    }

    /// Chooses the next slot that is not empty, or none before the horizon.
    pub(crate) fn branch<D: Driver>(
        &mut self,
        node: Node,
        driver: &mut D,
    ) -> ControlFlow<D::Break> {
        let frame = self.frame;
        let horizon = driver.horizon(self, &node).max(node.position);
        driver.finish(
            self,
            Node {
                position: horizon,
                ..node
            },
        )?;
        for slot in (node.position..horizon).rev() {
            for (value, filling) in frame
                .slots
                .affordable(slot, node.budget)
                .iter()
                .enumerate()
                .skip(1)
            {
                self.values[slot] = value as u32;
                let step = Trail(slot, node.trail);
                let trail = Some(&step);
                if let Some(ties) = node.group.advance(node.ties, &self.values[..=slot], trail) {
                    let before = self.shape.edges().len();
                    frame
                        .slots
                        .filled(slot, value)
                        .for_each(|edge| self.shape.push(edge));
                    self.descend(
                        Node {
                            position: slot + 1,
                            budget: node.budget - filling.cost,
                            ties: &ties,
                            trail,
                            ..node
                        },
                        driver,
                    )?;
                    self.shape.truncate(before);
                }
            }
            self.values[slot] = 0;
        }
        ControlFlow::Continue(())
    }

    fn descend<D: Driver>(&mut self, node: Node, driver: &mut D) -> ControlFlow<D::Break> {
        if self.frame.conditions.is_hopeless(&self.shape, node.budget) {
            return ControlFlow::Continue(());
        }
        // No path joins U to V until the last edge has an end in U − V.
        let is_joining = self
            .shape
            .edges()
            .last()
            .is_some_and(|edge| (self.shape.u() - self.shape.v()).contains(edge.highest()));
        if !is_joining {
            return self.branch(node, driver);
        }
        let cuts: SmallVec<[VertexSet; 8]> = node
            .cuts
            .iter()
            .copied()
            .filter(|&cut| self.shape.is_separator(cut))
            .collect();
        self.branch(
            Node {
                cuts: &cuts,
                ..node
            },
            driver,
        )
    }
}
