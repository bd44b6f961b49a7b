//! The rays of the counting cone, and the inequality that each puts on the parameters.
//!
//! The facts tie a type's vertices only to the ends of edges, so a ray has edges of one kind and
//! label, and one use for each type at their ends. The one other ray is a lone vertex of a γ's U.

use super::prices::{Needs, Use};
use crate::family::product::{Class, Count, ProductForm, Role, Sort};
use crate::kernel::conditions::{Piece, Transfer};
use crate::number::{Constraint, NumberError, Polynomial, Symbols};
use crate::shape::{KindId, Model, TypeId};
use itertools::Itertools;

/// The most faces of one kind and label.
const MAX_FACES: usize = 1 << 12;

/// A direction in which shapes can grow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ray {
    /// Vertices of a γ's U that have no edge.
    Density(TypeId),
    /// None: past this face, λ is not in the same product form.
    Form,
    /// Edges with this label, or with ever larger ones.
    Edges {
        kind: KindId,
        label: Option<u32>,
        uses: Vec<(TypeId, Use)>,
    },
}

/// The conditions need `exponent` to be negative.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Face {
    pub exponent: Polynomial,
    pub ray: Ray,
}

impl Face {
    pub fn constraint(&self) -> Constraint {
        Constraint::positive(-&self.exponent)
    }

    /// The same face, as it is [shown](Symbols::scaled_face).
    pub fn scaled(&self, symbols: &Symbols) -> Self {
        Self {
            exponent: symbols.scaled_face(&self.exponent),
            ray: self.ray.clone(),
        }
    }
}

/// Faces that hold together just where the counting facts prove conditions 2 and 3. Some may
/// follow from others.
pub fn faces(
    model: &Model,
    form: &ProductForm,
    transfer: &Transfer,
) -> Result<Vec<Face>, NumberError> {
    let mut faces = Vec::new();
    for t in 0..model.types.len() {
        let lone = Class {
            sort: Sort::Vertex(t, Role::Left),
            amount: 0,
            open: false,
        };
        let costs = transfer.costs(Piece::Gamma, Count::Members(lone));
        faces.extend(costs.into_iter().map(|exponent| Face {
            exponent,
            ray: Ray::Density(t),
        }));
    }
    let needs = (0..model.types.len())
        .map(|t| Needs::new(transfer, Piece::Middle, t))
        .collect_vec();
    for label in (1..=form.label_cap).map(Some).chain([None]) {
        for kind in 0..model.kinds.len() {
            let amount = label.unwrap_or(form.label_cap);
            let class = Class {
                sort: Sort::Edge(kind),
                amount,
                open: amount == form.label_cap,
            };
            if amount == 1 || model.kinds[kind].input.has_labels() {
                let costs = transfer.costs(
                    Piece::Middle,
                    if label.is_some() {
                        Count::Members(class)
                    } else {
                        Count::Excess(class)
                    },
                );
                faces.extend(edge_faces(model, &needs, kind, label, costs)?);
            }
        }
    }
    Ok(faces
        .into_iter()
        .unique_by(|face| face.exponent.normalised())
        .collect())
}

fn edge_faces(
    model: &Model,
    needs: &[Needs],
    kind: KindId,
    label: Option<u32>,
    costs: Vec<Polynomial>,
) -> Result<Vec<Face>, NumberError> {
    let mut sums = costs
        .into_iter()
        .map(|cost| (cost, Vec::new()))
        .collect_vec();
    for (ends, &t) in model.kinds[kind].ends.iter().sorted().dedup_with_count() {
        let charges = needs[t]
            .scales
            .iter()
            .flat_map(|scale| needs[t].tariff(scale).charges(label));
        let charges = charges
            .unique_by(|(charge, _)| charge.clone())
            .collect_vec();
        if sums.len() * charges.len() > MAX_FACES {
            return Err(NumberError::TooLarge("the number of faces"));
        }
        let extended =
            sums.iter()
                .cartesian_product(&charges)
                .map(|((sum, uses), (charge, how))| {
                    (
                        sum + charge.scaled(&ends.into()),
                        [&uses[..], &[(t, *how)]].concat(),
                    )
                });
        sums = extended.collect();
    }
    Ok(sums
        .into_iter()
        .map(|(exponent, uses)| Face {
            exponent,
            ray: Ray::Edges { kind, label, uses },
        })
        .collect())
}
