//! The transfer bound: what each vertex and edge of a τ or γ adds to its condition's exponent.
//!
//! For a product form, −S·H_U ⪯ H_τ ⪯ S·H_U in the block sense and H^γ ⪯ S²·H_U, where S has the
//! factor |ψ(l)| for an edge, |m(deg)| for an interior vertex, √m(2·deg) for a boundary vertex and
//! (sup |x|)^deg for a shared one. B_norm(τ) and B(γ) add half the weight outside U. Constant
//! factors for each vertex and unit of label are left out, so a sum counts as its largest term.

use crate::family::product::{Class, Count, ProductForm, Role, Sort};
use crate::number::{NumberError, Order, Polynomial, Rational, Value};
use crate::shape::{KindId, Model, TypeId};
use itertools::Itertools;

/// The shapes that a condition speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Middle,
    Gamma,
}

/// Exponents whose largest bounds a value. There is none if the value is 0.
type Bounds = Vec<Polynomial>;

/// The exponents in a product form.
#[derive(Clone, Debug)]
pub struct Transfer {
    types: Vec<TypeBounds>,
    kinds: Vec<KindBounds>,
}

#[derive(Clone, Debug)]
struct TypeBounds {
    weight: Polynomial,
    reached: bool,
    /// Of the mass and the scale of each atom.
    atoms: Vec<(Polynomial, Polynomial)>,
    /// Of m(1), in which atoms may cancel.
    mean: Bounds,
}

#[derive(Clone, Debug)]
struct KindBounds {
    live: bool,
    reached: bool,
    /// Of ψ(1), ψ(2), ... up to the first label of the open class.
    labels: Vec<Bounds>,
    /// Of what each further unit of label multiplies by.
    ratios: Bounds,
}

impl Transfer {
    pub fn new(model: &Model, form: &ProductForm, order: &dyn Order) -> Result<Self, NumberError> {
        let reached = form.reached(model);
        let mut types = Vec::new();
        for ((own, measure), &reached) in model.types.iter().zip(&form.measures).zip(&reached) {
            let mut atoms = Vec::new();
            for atom in &measure.atoms {
                let masses = bounds([&atom.mass], order)?;
                atoms.extend(
                    masses
                        .into_iter()
                        .cartesian_product(bounds([&atom.scale], order)?),
                );
            }
            let (atoms, mean) = (
                atoms.into_iter().unique().collect(),
                bounds([&measure.moment(1)?], order)?,
            );
            types.push(TypeBounds {
                weight: own.weight.clone(),
                reached,
                atoms,
                mean,
            });
        }
        let mut kinds = Vec::new();
        for (id, (own, factor)) in model.kinds.iter().zip(&form.edges).enumerate() {
            let mut labels: Vec<_> = factor
                .first
                .iter()
                .map(|value| bounds([value], order))
                .try_collect()?;
            labels.push(bounds(
                factor.later.iter().map(|later| &later.first),
                order,
            )?);
            let ratios = bounds(factor.later.iter().map(|later| &later.ratio), order)?;
            let reached = own.ends.iter().all(|&t| reached[t]);
            kinds.push(KindBounds {
                live: form.is_live(model, id),
                reached,
                labels,
                ratios,
            });
        }
        Ok(Self { types, kinds })
    }

    /// Exponents whose largest bounds what one unit of `count` adds. There is none if the count is
    /// 0 in every such piece whose matrix is not 0. Degrees are told apart below 2.
    pub fn costs(&self, piece: Piece, count: Count) -> Bounds {
        let costs = match (count, count.class().sort) {
            // The indices of τ and γ have power 1.
            (Count::Powers(_), _) => Vec::new(),
            (_, Sort::Vertex(t, role)) => self.vertex_costs(piece, count, t, role),
            (_, Sort::Edge(kind)) => self.edge_costs(piece, count, kind),
        };
        costs.into_iter().unique().collect()
    }

    fn vertex_costs(&self, piece: Piece, count: Count, t: TypeId, role: Role) -> Bounds {
        let own = &self.types[t];
        // Every vertex of a γ is joined to its U, but a middle shape may have floating components.
        if !own.reached && (piece, role) != (Piece::Middle, Role::Interior) {
            return Vec::new();
        }
        let Count::Members(Class { amount, .. }) = count else {
            return own.atoms.iter().map(|(_, scale)| scale.clone()).collect();
        };
        let norm = if role.in_u() {
            Polynomial::ZERO
        } else {
            own.weight.scaled(&Rational::HALF)
        };
        if (role, amount) == (Role::Interior, 1) {
            return own.mean.iter().map(|mean| mean + &norm).collect();
        }
        let share = Rational::ONE - Rational::from(role.indices()) * Rational::HALF;
        let cost = |(mass, scale): &(Polynomial, Polynomial)| {
            mass.scaled(&share) + scale.scaled(&amount.into()) + &norm
        };
        own.atoms.iter().map(cost).collect()
    }

    fn edge_costs(&self, piece: Piece, count: Count, kind: KindId) -> Bounds {
        let own = &self.kinds[kind];
        if !own.live || (piece == Piece::Gamma && !own.reached) {
            return Vec::new();
        }
        match count {
            Count::Members(class) => own.labels[class.amount as usize - 1].clone(),
            _ => own.ratios.clone(),
        }
    }
}

fn bounds<'a>(
    values: impl IntoIterator<Item = &'a Value>,
    order: &dyn Order,
) -> Result<Bounds, NumberError> {
    let mut bounds = Vec::new();
    for value in values {
        value.check_divisors(order)?;
        let below = value
            .fraction()
            .1
            .growth(order)?
            .ok_or(NumberError::DivisionByZero)?;
        bounds.extend(
            value
                .numerator_by_growth()
                .into_iter()
                .map(|(above, _)| above - &below),
        );
    }
    Ok(bounds.into_iter().unique().collect())
}
