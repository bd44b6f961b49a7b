//! The product form of a coefficient.

use super::census::classes;
use super::rewrite::Rewriter;
use super::{Census, Class, EdgeFactor, Measure, Obstacle, Role, Sort};
use crate::language::{Expr, Scope};
use crate::number::{Order, Value};
use crate::shape::{IndexMode, KindId, Model, TypeId};
use itertools::Itertools;

/// Labels are told apart up to here before an edge's factor must turn geometric.
const MAX_LABEL_CAP: u32 = 12;

/// λ on every proper shape whose indices are rows: a positive constant, times a moment of a
/// positive measure for each vertex, times a factor for each edge.
#[derive(Clone, Debug)]
pub struct ProductForm {
    pub constant: Value,
    /// For each type.
    pub measures: Vec<Measure>,
    /// For each kind.
    pub edges: Vec<EdgeFactor>,
    /// The first label that the edges' factors do not give one by one.
    pub label_cap: u32,
}

impl ProductForm {
    /// Rewrites `lambda`, a number about the shape that is variable 0.
    pub fn of(scope: &Scope, lambda: &Expr, order: &dyn Order) -> Result<Self, Obstacle> {
        let mut form = Self::with_cap(scope, lambda, 2, order);
        let has_labels = scope
            .model()
            .kinds
            .iter()
            .any(|kind| kind.input.has_labels());
        // A test such as `label(e) <= 3` has one outcome only from some label on.
        for cap in (3..=MAX_LABEL_CAP).filter(|_| has_labels) {
            if !matches!(form, Err(Obstacle::Unreadable(_) | Obstacle::WildLabel(_))) {
                break;
            }
            form = Self::with_cap(scope, lambda, cap, order);
        }
        form
    }

    fn with_cap(
        scope: &Scope,
        lambda: &Expr,
        label_cap: u32,
        order: &dyn Order,
    ) -> Result<Self, Obstacle> {
        let model = scope.model();
        let has_powers = |t: TypeId| model.types[t].index == IndexMode::Powers;
        let census = Census::of(scope, vertex_classes(model), label_cap, has_powers);
        let factors = Rewriter {
            census: &census,
            order,
        }
        .factors(lambda)?;
        if factors.constant.sign(order)?.is_le() {
            return Err(Obstacle::NotPositive);
        }
        let of = |test: &dyn Fn(Sort) -> bool| {
            let own = factors.classes.iter().filter(|(class, _)| test(class.sort));
            own.map(|(class, series)| (*class, series)).collect_vec()
        };
        let measures = model.types.iter().enumerate().map(|(id, own)| {
            let classes = of(&|sort| matches!(sort, Sort::Vertex(t, _) if t == id));
            Measure::read(&census, &own.name, &classes, order)
        });
        let edges = model.kinds.iter().enumerate();
        let edges = edges.map(|(id, kind)| {
            EdgeFactor::read(&census, &kind.name, &of(&|sort| sort == Sort::Edge(id)))
        });
        Ok(Self {
            measures: measures.try_collect()?,
            edges: edges.try_collect()?,
            constant: factors.constant.clone(),
            label_cap,
        })
    }

    /// Whether a shape with an edge of this kind can have a non-zero coefficient.
    pub(crate) fn is_live(&self, model: &Model, kind: KindId) -> bool {
        let ends = &model.kinds[kind].ends;
        !self.edges[kind].is_zero() && ends.iter().all(|&t| !self.measures[t].atoms.is_empty())
    }

    /// For each type, whether rows hold it or live kinds join it to one that they hold. No other
    /// type is in the separator of a left shape whose row is not zero.
    pub fn reached(&self, model: &Model) -> Vec<bool> {
        let mut reached = model
            .types
            .iter()
            .map(|t| t.index != IndexMode::None)
            .collect_vec();
        let live = (0..model.kinds.len()).filter(|&kind| self.is_live(model, kind));
        let mut rest = live.map(|kind| &model.kinds[kind].ends).collect_vec();
        while let Some(next) = rest
            .iter()
            .position(|ends| ends.iter().any(|&t| reached[t]))
        {
            rest.swap_remove(next)
                .iter()
                .for_each(|&t| reached[t] = true);
        }
        reached
    }
}

/// One class for each type and each role that it can have in a proper shape whose indices are rows.
fn vertex_classes(model: &Model) -> impl Iterator<Item = Class> {
    let sorts = model.types.iter().enumerate().cartesian_product(Role::ALL);
    let possible =
        sorts.filter(|((_, own), role)| *role == Role::Interior || own.index != IndexMode::None);
    possible.flat_map(|((t, _), role)| {
        let least = u32::from(role == Role::Interior);
        classes(Sort::Vertex(t, role), least, least)
    })
}
