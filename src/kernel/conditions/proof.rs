//! Proofs that a condition holds for shapes of every size and all allowed parameters.

use super::{Counting, Multipliers, Piece, Rejection, Tally, Transfer};
use crate::family::Family;
use crate::family::product::{Measure, ProductForm};
use crate::kernel::arithmetic::{Case, Cases, Signs};
use crate::number::{NumberError, Order, Point};
use crate::shape::{IndexMode, Model};
use serde::{Deserialize, Serialize};

/// One of the four things that PR's machinery asks of a family.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Requirement {
    /// Condition 1: H_U is positive semidefinite.
    #[serde(rename = "1")]
    Semidefinite,
    /// Condition 2: H_U outweighs the middle shapes.
    #[serde(rename = "2")]
    Middle,
    /// Condition 3: H_U outweighs the intersection terms.
    #[serde(rename = "3")]
    Gamma,
    /// The error of truncating is small beside the least eigenvalue (PR section 10).
    #[serde(rename = "truncation")]
    Truncation,
}

impl Requirement {
    pub const ALL: [Self; 4] = [
        Self::Semidefinite,
        Self::Middle,
        Self::Gamma,
        Self::Truncation,
    ];

    /// The shapes whose exponent it bounds.
    ///
    /// With its O(D_sos) index and separator vertices in both U and V, σ∘σ'ᵀ is a middle shape, and
    /// its exponent in truncation differs from that in condition 2 by O(D_sos).
    pub fn piece(self) -> Option<Piece> {
        match self {
            Self::Semidefinite => None,
            Self::Middle | Self::Truncation => Some(Piece::Middle),
            Self::Gamma => Some(Piece::Gamma),
        }
    }
}

impl std::fmt::Display for Requirement {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.serialize(f)
    }
}

/// The claim that a condition holds, with all that is needed to check it without a search.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Proof {
    pub condition: Requirement,
    /// It shows that the assumptions can be met.
    pub point: Point,
    pub cases: Cases<Step>,
}

/// One case of a [`Proof`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub signs: Signs,
    pub multipliers: Multipliers,
}

/// Why a condition holds in one case.
#[derive(Clone, Debug)]
pub struct Argument {
    pub form: ProductForm,
    pub tally: Option<Tally>,
    /// The comparisons of exponents and constants that it rests on.
    pub signs: Signs,
}

/// A proof that has passed [`check`], which alone can make one.
#[derive(Clone, Debug)]
pub struct Proved {
    proof: Proof,
    cases: Vec<Case<Argument>>,
}

impl Proved {
    pub fn proof(&self) -> &Proof {
        &self.proof
    }

    /// Each case's facts are the family's constraints followed by its own.
    pub fn cases(&self) -> &[Case<Argument>] {
        &self.cases
    }
}

/// Checks a proof against the family alone.
pub fn check(family: &Family, proof: &Proof) -> Result<Proved, Rejection> {
    let assumed = family.constraints();
    if !assumed
        .iter()
        .all(|constraint| proof.point.implies(constraint))
    {
        return Err(Rejection::OutsideAssumptions);
    }
    let mut cases = Vec::new();
    for (facts, step) in proof.cases.check(&assumed)? {
        let order = step.signs.check(&facts)?;
        let mut argument = argue(family, proof.condition, &order, |_, _| {
            Ok(step.multipliers.clone())
        })?;
        argument.signs = step.signs.clone();
        cases.push((facts, argument));
    }
    Ok(Proved {
        proof: proof.clone(),
        cases,
    })
}

/// The argument for a condition under one order, with multipliers from anywhere.
///
/// A product form gives condition 1 at once: H_U is a Gram matrix in the planted values of U.
pub fn argue(
    family: &Family,
    condition: Requirement,
    order: &dyn Order,
    multipliers: impl FnOnce(&Counting, &Transfer) -> Result<Multipliers, Rejection>,
) -> Result<Argument, Rejection> {
    let (model, form) = (family.model(), unbiased_form(family, order)?);
    if condition == Requirement::Truncation {
        check_rows(model, &form, order)?;
    }
    let tally = condition.piece().map(|piece| {
        let (counting, transfer) = (
            Counting::new(family, piece, form.label_cap)?,
            Transfer::new(model, &form, order)?,
        );
        counting.check(&transfer, &multipliers(&counting, &transfer)?, order)
    });
    Ok(Argument {
        tally: tally.transpose()?,
        form,
        signs: Signs::default(),
    })
}

/// The family's product form, if its input is one that the conditions cover.
pub fn unbiased_form(family: &Family, order: &dyn Order) -> Result<ProductForm, Rejection> {
    for kind in &family.model().kinds {
        if order.decide(&kind.input.bias(order)?)?.is_ne() {
            return Err(Rejection::BiasedInput(kind.name.clone()));
        }
    }
    Ok(ProductForm::of(family.scope(), family.lambda()?, order)?)
}

/// Checks that the rows without edges are far from singular, as truncation needs.
pub fn check_rows(model: &Model, form: &ProductForm, order: &dyn Order) -> Result<(), Rejection> {
    for (own, measure) in model.types.iter().zip(&form.measures) {
        if own.index != IndexMode::None && !is_regular(measure, order)? {
            return Err(Rejection::SingularRows(own.name.clone()));
        }
    }
    Ok(())
}

/// Whether the measure has mass off zero and no row is scaled to 0. Its Hankel matrix, on as many
/// powers as it has atoms, is then at least n^(−O(D_sos)) (PR 10.14).
fn is_regular(measure: &Measure, order: &dyn Order) -> Result<bool, NumberError> {
    for atom in &measure.atoms {
        if atom.mass.sign(order)?.is_gt() && atom.scale.sign(order)?.is_ne() {
            return Ok(
                measure.per_index.sign(order)?.is_ne() && measure.per_power.sign(order)?.is_ne()
            );
        }
    }
    Ok(false)
}
