//! Joins a vertex to the rows by a small gadget whose coefficient is not 0.

use crate::kernel::form::ProductForm;
use crate::shape::{IndexMode, KindId, Model, TypeId};
use itertools::{Itertools, iproduct};

/// The most edges in an anchor, and the most partial ones that a search looks at.
const MAX_EDGES: usize = 8;
const MAX_STEPS: usize = 500;

/// Moments are looked at up to this order, and then taken to vanish as the last of their parity do.
const MAX_ORDER: u32 = 8;

/// Edges and further vertices around vertex 0, which only the first edge touches.
#[derive(Clone, Debug)]
pub(super) struct Anchor {
    pub types: Vec<TypeId>,
    pub edges: Vec<(KindId, Vec<usize>, u32)>,
}

/// Searches for anchors in one product form.
pub(super) struct Anchors<'a> {
    pub model: &'a Model,
    pub form: &'a ProductForm,
    /// For each type and order, whether the moment is not 0.
    moments: Vec<Vec<bool>>,
}

impl Anchor {
    pub(crate) fn degree(&self, vertex: usize) -> u32 {
        let at = self
            .edges
            .iter()
            .filter(|(_, ends, _)| ends.contains(&vertex));
        at.map(|(.., label)| label).sum()
    }
}

impl<'a> Anchors<'a> {
    pub(crate) fn new(model: &'a Model, form: &'a ProductForm) -> Self {
        let moments = form.priors.iter().map(|prior| {
            let orders = 0..=u64::from(MAX_ORDER);
            orders
                .map(|j| prior.moment(j).is_ok_and(|moment| !moment.is_zero()))
                .collect()
        });
        Self {
            model,
            form,
            moments: moments.collect(),
        }
    }

    /// An anchor with the fewest edges, and if possible an odd degree, so that copies reach any parity.
    pub(crate) fn find(&self, t: TypeId) -> Option<Anchor> {
        let mut level = vec![Anchor {
            types: vec![t],
            edges: Vec::new(),
        }];
        let mut even = None;
        for _ in 0..MAX_EDGES {
            level = level
                .iter()
                .flat_map(|anchor| self.extensions(anchor))
                .take(MAX_STEPS)
                .collect();
            for done in level.extract_if(.., |anchor| self.focus(anchor).is_empty()) {
                if done.degree(0) % 2 == 1 {
                    return Some(done);
                }
                even.get_or_insert(done);
            }
        }
        even
    }

    /// The power with which a vertex goes into U: 0 for the interior, `None` if its factor is 0 either way.
    pub(crate) fn power(&self, anchor: &Anchor, vertex: usize) -> Option<u32> {
        let t = anchor.types[vertex];
        let powers: &[u32] = match self.model.types[t].index {
            IndexMode::Powers => &[1, 2],
            IndexMode::Multilinear => &[1, 0],
            IndexMode::None => &[0],
        };
        let present = |power: &u32| {
            let order = anchor.degree(vertex) + power;
            self.moments[t][order.min(MAX_ORDER - order % 2) as usize]
        };
        powers.iter().copied().find(present)
    }

    /// The vertices at which to add an edge, unless the anchor is complete.
    fn focus(&self, anchor: &Anchor) -> Vec<usize> {
        let others = 1..anchor.types.len();
        if anchor.edges.is_empty() {
            vec![0]
        } else if let Some(vanishing) = others.clone().find(|&v| self.power(anchor, v).is_none()) {
            vec![vanishing]
        } else if others.clone().any(|v| self.power(anchor, v) > Some(0)) {
            Vec::new()
        } else {
            others.collect()
        }
    }

    fn extensions(&self, anchor: &Anchor) -> Vec<Anchor> {
        let mut extensions = Vec::new();
        for (vertex, kind) in iproduct!(self.focus(anchor), 0..self.model.kinds.len()) {
            let ends = &self.model.kinds[kind].ends;
            let joins = ends.len() > 1 && ends.contains(&anchor.types[vertex]);
            if joins && self.form.is_live(self.model, kind) {
                for (label, mend) in iproduct!(self.labels(kind), [false, true]) {
                    extensions.extend(self.extended(anchor, vertex, kind, label, mend));
                }
            }
        }
        extensions
    }

    /// The least label of each parity whose factor may not be 0.
    fn labels(&self, kind: KindId) -> Vec<u32> {
        let factor = &self.form.couplings[kind].factor;
        let is_present = |&label: &u32| factor.at(label.into()).is_ok_and(|value| !value.is_zero());
        let labels = (1..factor.cap() + 2).filter(is_present);
        labels.unique_by(|label| label % 2).collect()
    }

    /// With one more edge at `vertex`. Its other ends are new, or with `mend` vertices whose factor is 0.
    fn extended(
        &self,
        anchor: &Anchor,
        vertex: usize,
        kind: KindId,
        label: u32,
        mend: bool,
    ) -> Option<Anchor> {
        let vanishing = (1..anchor.types.len())
            .filter(|&v| mend && v != vertex && self.power(anchor, v).is_none());
        let mut spare = [vertex].into_iter().chain(vanishing).collect_vec();
        if mend && spare.len() == 1 {
            return None;
        }
        let mut next = anchor.clone();
        let ends = self.model.kinds[kind].ends.iter().map(|&t| {
            match spare.iter().position(|&v| anchor.types[v] == t) {
                Some(at) => spare.remove(at),
                None => {
                    next.types.push(t);
                    next.types.len() - 1
                }
            }
        });
        let ends = ends.collect_vec();
        let is_new = |(own, others, _): &(KindId, Vec<usize>, u32)| {
            *own != kind || !others.iter().sorted().eq(ends.iter().sorted())
        };
        let fits = anchor.edges.iter().all(is_new);
        next.edges.push((kind, ends, label));
        fits.then_some(next)
    }
}
