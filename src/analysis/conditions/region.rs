//! All parameters for which the conditions are proved.

use super::agreement::check_agreement;
use crate::family::Family;
use crate::family::product::ProductForm;
use crate::kernel::conditions::{Piece, Rejection, Transfer, Witness, check_rows, unbiased_form};
use crate::language::Diagnostic;
use crate::number::{Constraint, Order, Relation};
use crate::search::arithmetic::{MayBeOpen, Regime, RegimeError, irredundant_by, prove};
use crate::search::conditions::{Face, Ray, Site, faces};
use itertools::Itertools;

/// The result of [`region`].
#[derive(Clone, Debug)]
pub struct Region {
    /// None follows from the others, the sizes being large and the constants as assumed.
    pub faces: Vec<Side>,
    /// What else must hold for λ to be in product form, such as a constant being positive.
    pub given: Vec<Constraint>,
    /// Whether no parameters meet all faces.
    pub is_empty: bool,
    pub form: ProductForm,
}

/// One face of a region.
#[derive(Clone, Debug)]
pub struct Side {
    pub face: Face,
    /// What fails on the face itself. Without one, the face is not known to be tight.
    pub witness: Option<Witness>,
}

/// Why a family has no region.
#[derive(Clone, Debug, thiserror::Error)]
pub enum RegionError {
    #[error(transparent)]
    Family(#[from] Diagnostic),
    #[error(transparent)]
    Assumptions(#[from] RegimeError),
    /// The counting facts do not apply. That is no fault of the input.
    #[error(transparent)]
    Undecided(#[from] Rejection),
    /// The cases, which are not one polyhedron together.
    #[error("the region differs from case to case")]
    Cases(Vec<Vec<Constraint>>),
}

/// The region of `family`, whatever its file assumes about the parameters.
pub fn region(family: &Family) -> Result<Region, RegionError> {
    family.lambda()?;
    let family = &family.relaxed();
    let base = Regime::new(family.constraints())?;
    check_agreement(family, &base)?;
    let (given, (form, mut all)) = only_case(family, &base)?;
    // What the product form needs of the parameters bounds the region as much as any ray does.
    let is_face = |fact: &Constraint| {
        fact.relation == Relation::Positive && family.symbols().has_log(&fact.polynomial)
    };
    let (needed, given): (Vec<_>, Vec<_>) = given.into_iter().partition(is_face);
    all.extend(needed.into_iter().map(|fact| Face {
        exponent: -fact.polynomial,
        ray: Ray::Form,
    }));
    let facts = [base.facts(), &given].concat();
    let faces = essential(&facts, &all);
    let is_empty = matches!(
        Regime::new(with_faces(&facts, &faces)),
        Err(RegimeError::Contradictory(_))
    );
    let inside = with_faces(base.facts(), &faces);
    let side = |face: &Face| Side {
        face: face.scaled(family.symbols()),
        witness: witness(family, &facts, &faces, face),
    };
    Ok(Region {
        faces: faces.iter().map(side).collect(),
        given: given
            .into_iter()
            .filter(|fact| prove(fact, &inside).is_none())
            .collect(),
        is_empty,
        form,
    })
}

type Found = (ProductForm, Vec<Face>);

/// The case in which λ is in product form and the faces can be met, with the facts that make it.
fn only_case(family: &Family, base: &Regime) -> Result<(Vec<Constraint>, Found), RegionError> {
    let cases = base.cases(|case| match found_under(family, case) {
        Err(rejection) if rejection.open().is_some() => Err(rejection),
        found => Ok(found),
    })?;
    let (mut found, failed): (Vec<_>, Vec<_>) = cases
        .into_iter()
        .map(|(when, found)| found.map(|found| (when, found)))
        .partition_result();
    if found.len() > 1 {
        let can_hold = |(when, (_, faces)): &(Vec<Constraint>, Found)| {
            Regime::new(with_faces(&[base.facts(), when].concat(), faces)).is_ok()
        };
        if found.iter().any(can_hold) {
            found.retain(can_hold);
        }
    }
    match (found.len(), failed.into_iter().next()) {
        (0, Some(rejection)) => Err(rejection.into()),
        (1, _) => Ok(found.remove(0)),
        (2.., None) if found.iter().map(|(_, (_, faces))| faces).all_equal() => {
            Ok((Vec::new(), found.remove(0).1))
        }
        _ => Err(RegionError::Cases(
            found.into_iter().map(|(when, _)| when).collect(),
        )),
    }
}

fn found_under(family: &Family, order: &dyn Order) -> Result<Found, Rejection> {
    let (form, faces) = form_and_faces(family, order)?;
    check_rows(family.model(), &form, order)?;
    Ok((form, faces))
}

pub(super) fn form_and_faces(family: &Family, order: &dyn Order) -> Result<Found, Rejection> {
    let (model, form) = (family.model(), unbiased_form(family, order)?);
    let faces = faces(model, &form, &Transfer::new(model, &form, order)?)?;
    Ok((form, faces))
}

fn with_faces<'a>(
    facts: &[Constraint],
    faces: impl IntoIterator<Item = &'a Face>,
) -> Vec<Constraint> {
    facts
        .iter()
        .cloned()
        .chain(faces.into_iter().map(Face::constraint))
        .collect()
}

/// The faces that do not follow from `facts` and the others. Of two that say the same, the first stays.
pub(super) fn essential(facts: &[Constraint], faces: &[Face]) -> Vec<Face> {
    // Faces that nothing meets would imply all the others, which are still worth listing.
    let mut possible = faces.to_vec();
    let mut blocking = Vec::new();
    while let Err(RegimeError::Contradictory(clash)) = Regime::new(with_faces(facts, &possible)) {
        match clash.last().and_then(|last| last.checked_sub(facts.len())) {
            Some(last) => blocking.push(possible.remove(last)),
            None => break,
        }
    }
    let possible = irredundant_by(facts, possible, Face::constraint);
    faces
        .iter()
        .filter(|face| possible.contains(face) || blocking.contains(face))
        .cloned()
        .collect()
}

/// What fails on `face`, at a point inside the other faces if there is one.
fn witness(family: &Family, facts: &[Constraint], faces: &[Face], face: &Face) -> Option<Witness> {
    let (on, past) = (
        Constraint::zero(face.exponent.clone()),
        Constraint::non_negative(face.exponent.clone()),
    );
    let others = with_faces(facts, faces.iter().filter(|other| *other != face));
    let systems = [(&others[..], &on), (facts, &on), (facts, &past)];
    let regime = systems
        .into_iter()
        .find_map(|(facts, more)| Regime::new([facts, std::slice::from_ref(more)].concat()).ok())?;
    let site = Site::new(family, regime)?;
    let piece = if matches!(face.ray, Ray::Density(_)) {
        Piece::Gamma
    } else {
        Piece::Middle
    };
    let shape = site
        .shape_witness(&face.ray, piece)
        .map(|(_, witness)| witness);
    shape.or_else(|| site.sequence_witness(&face.ray, piece))
}
