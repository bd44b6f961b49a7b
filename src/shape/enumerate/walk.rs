//! The search tree: which slots are filled next, and how.

use super::demands::Flood;
use super::frame::Frame;
use super::symmetry::{Group, Groups, Tie, Ties, Trail};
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

impl Node<'_> {
    /// The ties that remain once the first slots have the values `known`, unless an image is greater.
    #[inline]
    pub(crate) fn ties_given(&self, known: &[u32]) -> Option<Ties> {
        self.group.advance(self.ties, known, self.trail)
    }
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
        let root = Node {
            stage,
            position: frame.segment(stage).start,
            budget,
            group,
            ties: group.ties(),
            trail: None,
            cuts: &frame.conditions.cuts,
        };
        self.branch(root, driver)
    }

    /// Chooses the next slot that is not empty, or none before the horizon.
    pub(crate) fn branch<D: Driver>(
        &mut self,
        node: Node,
        driver: &mut D,
    ) -> ControlFlow<D::Break> {
        let slots = &self.frame.slots;
        let position = driver.horizon(self, &node).max(node.position);
        driver.finish(self, Node { position, ..node })?;
        for slot in (node.position..position).rev() {
            for (value, budget) in slots.choices(slot, node.budget) {
                self.values[slot] = value as u32;
                let step = Trail(slot, node.trail);
                let trail = Some(&step);
                if let Some(ties) = &node.group.advance(node.ties, &self.values[..=slot], trail) {
                    let before = self.shape.edges().len();
                    self.fill(slot, value);
                    let below = Node {
                        position: slot + 1,
                        budget,
                        ties,
                        trail,
                        ..node
                    };
                    self.descend(below, driver)?;
                    self.shape.truncate(before);
                }
            }
            self.values[slot] = 0;
        }
        ControlFlow::Continue(())
    }

    /// Adds the edges of a slot's filling to the shape.
    #[inline]
    pub(crate) fn fill(&mut self, slot: usize, value: usize) {
        let edges = self.frame.slots.filled(slot, value);
        edges.for_each(|edge| self.shape.push(edge));
    }

    fn descend<D: Driver>(&mut self, node: Node, driver: &mut D) -> ControlFlow<D::Break> {
        if self.frame.conditions.is_hopeless(&self.shape, node.budget) {
            return ControlFlow::Continue(());
        }
        // No path joins U to V until the last edge has an end in U − V.
        let (shape, last) = (&self.shape, self.shape.edges().last());
        if !last.is_some_and(|edge| (shape.u() - shape.v()).contains(edge.highest())) {
            return self.branch(node, driver);
        }
        let cuts = node.cuts.iter().filter(|&&cut| shape.is_separator(cut));
        let cuts = &cuts.copied().collect::<SmallVec<[VertexSet; 8]>>();
        self.branch(Node { cuts, ..node }, driver)
    }
}
