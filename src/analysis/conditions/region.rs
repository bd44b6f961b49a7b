//! All parameters for which the conditions are proved, or low-degree polynomials to fail.

use super::reading::{audit_witness, check_agreement};
use crate::family::Family;
use crate::family::product::samples;
use crate::kernel::conditions::{Goal, Growth, LowDegree, Rejection, Requirement, UpTo, Witness};
use crate::kernel::counting::Piece;
use crate::kernel::form::ProductForm;
use crate::kernel::{Coefficient, Subject};
use crate::language::{Diagnostic, Expr, Function, Node};
use crate::number::{Constraint, Order, Point, Relation, Value};
use crate::search::arithmetic::{
    MayBeOpen, Regime, RegimeError, irredundant_by, points_on, prove, prove_empty,
};
use crate::search::conditions::{Diverges, Effort, Face, Site, Terms, faces};
use crate::search::matrix::admitted_point;
use crate::shape::KindId;
use itertools::{Itertools, chain, iproduct};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// A point with small numbers takes two linear programs for each symbol, and any point takes one.
/// So a region with more faces than this looks for its witnesses at any points first.
const MAX_READABLE: usize = 32;

/// How many moments and labels are looked at before a region is called empty.
const FIRST_ORDERS: u64 = 4;

/// The result of [`region`] or [`low_degree_region`].
#[derive(Clone, Debug)]
pub(crate) struct Region {
    /// None follows from the others, the sizes being large and the constants as assumed.
    pub faces: Vec<Side>,
    /// What else must hold for λ to be in product form, such as a constant being positive.
    pub given: Vec<Constraint>,
    /// Whether no parameters meet all faces. `None` if none do, but a face that is to blame has no
    /// witness, so that the region may only seem empty.
    pub is_empty: Option<bool>,
    pub form: ProductForm,
    /// What is shown of low-degree polynomials, if the region is theirs.
    pub low_degree: Option<LowDegree>,
}

/// One face of a region.
#[derive(Clone, Debug)]
pub(crate) struct Side {
    pub face: Face,
    /// What fails on the face itself. Without that, the face is not known to be tight.
    pub witness: Option<Tight>,
    /// In a region of the conditions: whether it is a face of the low-degree region too, if there is one.
    pub is_low_degree: Option<bool>,
}

/// What makes a face tight.
#[derive(Clone, Debug)]
pub(crate) enum Tight {
    /// A condition fails.
    Condition(Box<Witness>),
    /// A term of the squared advantage does not tend to 0.
    Term(Box<Diverges>),
    /// The terms of these blocks do not decay with their size.
    Blocks(Point, KindId, Growth),
}

/// Why a family has no region.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum RegionError {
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
    /// The cases that could be read, in which no parameters meet the faces.
    #[error("in some cases of the parameters, {0}")]
    Unread(Rejection, Vec<Vec<Constraint>>),
}

/// A region before its witnesses are looked for.
struct Outline {
    form: ProductForm,
    /// The base's facts, and what else the form needs that is no face.
    facts: Vec<Constraint>,
    faces: Vec<Face>,
    /// The faces that no parameters meet together.
    clash: Vec<usize>,
}

/// The region of `family`'s conditions, whatever its file assumes about the parameters.
pub(crate) fn region(family: &Family) -> Result<Region, RegionError> {
    let (family, base) = &relaxed(family)?;
    let (outline, thresholds) = outlines(family, base);
    of_conditions(family, base, outline?, thresholds.as_ref().ok())
}

/// The [`region`] and the [`low_degree_region`], which share some work.
pub(crate) fn both_regions(family: &Family) -> [Result<Region, RegionError>; 2] {
    let (family, base) = &match relaxed(family) {
        Ok(both) => both,
        Err(error) => return [Err(error.clone()), Err(error)],
    };
    let (outline, thresholds) = outlines(family, base);
    [
        outline.and_then(|own| of_conditions(family, base, own, thresholds.as_ref().ok())),
        thresholds.and_then(|own| of_low_degree(family, base, own)),
    ]
}

/// An outline for low-degree polynomials, with what it shows of them.
type Thresholds = (LowDegree, Outline);

fn outlines(
    family: &Family,
    base: &Regime,
) -> (
    Result<Outline, RegionError>,
    Result<Thresholds, RegionError>,
) {
    let goals = [
        Requirement::Truncation,
        Requirement::Middle,
        Requirement::Gamma,
    ];
    rayon::join(
        || Outline::new(family, base, &goals.map(Goal::from)),
        || low_degree_outline(family, base),
    )
}

fn of_conditions(
    family: &Family,
    base: &Regime,
    outline: Outline,
    thresholds: Option<&Thresholds>,
) -> Result<Region, RegionError> {
    let mut region = outline.finish(family, base, Coefficient::Moments, |regime, face| {
        let site = Site::new(family, regime)?;
        let shape = |effort| {
            let (_, witness) = site.shape_witness(face, effort)?;
            site.is_due_to(face, &witness).then_some(witness)
        };
        let sequence = || {
            [face.piece, Piece::Gamma]
                .into_iter()
                .dedup()
                .filter_map(|piece| site.sequence_witness(face, piece))
                .find(|witness| site.is_due_to(face, witness))
        };
        let witness = shape(Effort::Quick)
            .or_else(sequence)
            .or_else(|| shape(Effort::Thorough));
        Some(Tight::Condition(witness?.into()))
    })?;
    let audit = |side: &Side| match &side.witness {
        Some(Tight::Condition(witness)) => audit_witness(family, witness).err(),
        _ => None,
    };
    if let Some(error) = region.faces.par_iter().find_map_first(audit) {
        return Err(error.into());
    }
    // The priors may agree with a formula only by an equation that the region ignores.
    if let Some((goal, own)) = thresholds.filter(|_| check_agreement(family, base).is_ok()) {
        let keys = own.faces.iter().map(|face| face.exponent.normalised());
        let places: FxHashMap<_, _> = keys.enumerate().rev().map(|(at, key)| (key, at)).collect();
        // Under an equation, one face can be written in many ways.
        let facts = &outline.facts[..];
        let has_equation = facts.iter().any(|own| {
            own.relation != Relation::Positive
                && prove(&Constraint::non_negative(-&own.polynomial), facts).is_some()
        });
        let implies = |a: &Face, b: &Face| {
            let is_met = Constraint::positive(-&b.exponent);
            prove(
                &is_met,
                &[facts, &[Constraint::positive(-&a.exponent)]].concat(),
            )
            .is_some()
        };
        let alike = |face: &Face| {
            let is_alike = |other: &Face| implies(face, other) && implies(other, face);
            has_equation.then(|| own.faces.iter().position(is_alike))?
        };
        let given = &facts[base.facts().len()..];
        let on = own.on_faces(|regime, face| {
            let within = |regime: Regime, fact: &Constraint| regime.with(fact.clone()).ok();
            diverges(
                family,
                *goal,
                &given.iter().try_fold(regime.clone(), within)?,
                face,
            )
        });
        region.faces.par_iter_mut().for_each(|side| {
            let place = places.get(&side.face.exponent.normalised()).copied();
            side.is_low_degree = match place.or_else(|| alike(&side.face)) {
                Some(at) => on(at).map(|_| true),
                None => Some(false),
            }
        });
    }
    Ok(region)
}

/// Where the advantage tends to 1, among the parameters at which the planted distribution exists.
pub(crate) fn low_degree_region(family: &Family) -> Result<Region, RegionError> {
    let (family, base) = &relaxed(family)?;
    of_low_degree(family, base, low_degree_outline(family, base)?)
}

fn of_low_degree(
    family: &Family,
    base: &Regime,
    (goal, outline): Thresholds,
) -> Result<Region, RegionError> {
    let witness = |regime: &Regime, face: &Face| diverges(family, goal, regime, face);
    let region = outline.finish(family, base, Coefficient::Planted, witness)?;
    Ok(Region {
        low_degree: Some(goal),
        ..region
    })
}

/// What keeps the advantage from tending to 1 in a regime on `face`, or just past it.
fn diverges(family: &Family, goal: LowDegree, regime: &Regime, face: &Face) -> Option<Tight> {
    let point = admitted_point(family, regime).filter(|_| face.strict && !goal.is_conditioned())?;
    let terms = Terms::new(family, point.clone())?;
    let blocks = || {
        terms
            .sequence(face)
            .filter(|_| goal.up_to == UpTo::Polynomial)
    };
    let term = terms.on_face(face).map(|term| Tight::Term(term.into()));
    term.or_else(|| blocks().map(|(kind, growth)| Tight::Blocks(point, kind, growth)))
}

fn relaxed(family: &Family) -> Result<(Family, Regime), RegionError> {
    family.lambda()?;
    let relaxed = family.relaxed();
    let base = Regime::new(relaxed.constraints())?;
    check_agreement(
        family,
        Regime::new(family.constraints()).as_ref().unwrap_or(&base),
    )?;
    Ok((relaxed, base))
}

/// Up to a polynomial degree if that holds anywhere, and conditioned if that is plainly wider.
fn low_degree_outline(family: &Family, base: &Regime) -> Result<Thresholds, RegionError> {
    let with =
        |goal: LowDegree| Ok::<_, RegionError>((goal, Outline::new(family, base, &[goal.into()])?));
    let mut best = with(LowDegree::plain(UpTo::Polynomial))?;
    // Terms that only fail to decay with their size may still have a small sum, so they show no region empty.
    if !best.1.clash.is_empty() {
        best = with(LowDegree::plain(UpTo::Fixed))?;
    }
    // Conditioning multiplies exponents, which reads well only if they are constants.
    let on_constants = |own: &Outline| {
        own.faces
            .iter()
            .all(|face| !family.symbols().has_log(&face.exponent))
    };
    let is_wider = |(_, own): &(_, Outline)| {
        let inside = with_faces(&own.facts, &own.faces);
        let adds = |face: &Face| prove(&face.constraint(), &inside).is_none();
        own.clash.is_empty()
            && on_constants(own)
            && own.facts == base.facts()
            && best.1.faces.iter().any(adds)
    };
    let conditioned = on_constants(&best.1).then(|| with(LowDegree::WITHOUT_RARE_SHAPES).ok());
    Ok(conditioned.flatten().filter(is_wider).unwrap_or(best))
}

type Found = (ProductForm, Vec<Face>);

impl Outline {
    fn new(family: &Family, base: &Regime, goals: &[Goal]) -> Result<Self, RegionError> {
        let (given, (form, mut all), is_pooled) = only_case(family, base, goals)?;
        // What the product form needs of the parameters bounds the region as much as any ray does.
        let is_face = |fact: &Constraint| {
            fact.relation == Relation::Positive && family.symbols().has_log(&fact.polynomial)
        };
        let (needed, given): (Vec<_>, Vec<_>) = given.into_iter().partition(is_face);
        all.extend(needed.into_iter().map(Face::of_form));
        let facts = [base.facts(), &given].concat();
        let faces = essential(&facts, &all);
        let clash = match Regime::new(with_faces(&facts, &faces)) {
            // The faces that clash may belong to one case, and each other case needs its own witness.
            Err(RegimeError::Contradictory(_)) if is_pooled => (0..faces.len()).collect(),
            Err(RegimeError::Contradictory(clash)) => clash
                .iter()
                .filter_map(|at| at.checked_sub(facts.len()))
                .collect(),
            _ => Vec::new(),
        };
        Ok(Self {
            form,
            facts,
            faces,
            clash,
        })
    }

    /// `witness` looks for what fails in a regime on a face.
    fn finish(
        &self,
        family: &Family,
        base: &Regime,
        of: Coefficient,
        witness: impl Fn(&Regime, &Face) -> Option<Tight> + Sync,
    ) -> Result<Region, RegionError> {
        let inside = Regime::new(with_faces(&self.facts, &self.faces));
        let inside = inside.or_else(|_| Regime::new(self.facts.clone()))?;
        if let Some(point) = admitted_point(family, &inside) {
            // With several cases the form is that of one, so it is read again here.
            let form = family.product_form(of, &point)?;
            family.audit(of, &form, &[], &[], (&point, &point))?;
        }
        let on = self.on_faces(witness);
        let side = |(at, face): (usize, &Face)| Side {
            face: face.scaled(family.symbols()),
            witness: on(at),
            is_low_degree: None,
        };
        let sides: Vec<_> = self.faces.par_iter().enumerate().map(side).collect();
        let is_shown = self.clash.iter().all(|&at| sides[at].witness.is_some())
            && (self.clash.is_empty()
                || match of {
                    Coefficient::Planted => !self.may_slip_under(family),
                    Coefficient::Moments => self.is_dense(family),
                } && self.vanishes_alike(family, of));
        // Faces that nothing meets would imply whatever is given.
        let known = with_faces(
            base.facts(),
            self.faces.iter().filter(|_| self.clash.is_empty()),
        );
        let given = self.facts[base.facts().len()..]
            .iter()
            .filter(|fact| prove(fact, &known).is_none());
        Ok(Region {
            faces: sides,
            given: given.cloned().collect(),
            is_empty: is_shown.then_some(!self.clash.is_empty()),
            form: self.form.clone(),
            low_degree: None,
        })
    }

    /// Whether the faces clash only in a tie, which an assumption lets a factor such as 1/log n break.
    /// A term of the advantage may then tend to 0, though a condition would still fail.
    fn may_slip_under(&self, family: &Family) -> bool {
        let is_loose = |part: &Expr| {
            matches!(
                part.node(),
                Node::Function(Function::Log | Function::Exponent, _)
            )
        };
        let mut written = family
            .assumptions()
            .iter()
            .filter(|own| own.origin.is_written());
        let weak = (self.faces.iter()).map(|face| Constraint::non_negative(-&face.exponent));
        written.any(|own| own.comparison.contains(&is_loose))
            && prove_empty(&chain(self.facts.clone(), weak).collect_vec()).is_none()
    }

    /// Whether no input is sparse at any parameters. Where one is, a norm is only bounded, and a shape
    /// that occurs at one point need not occur at another.
    fn is_dense(&self, family: &Family) -> bool {
        Regime::new(self.facts.clone()).is_ok_and(|regime| {
            let is_flat = |bias| regime.implies(&Constraint::zero(bias));
            let mut kinds = family.model().kinds.iter();
            kinds.all(|kind| kind.input.bias(&regime).is_ok_and(is_flat))
        })
    }

    /// Whether the same terms of the form's values, first moments and small shapes are 0 at all parameters, and none cancels.
    /// Where one does, the faces only bound it, and a witness elsewhere says nothing.
    fn vanishes_alike(&self, family: &Family, of: Coefficient) -> bool {
        let zeros = |case: &Regime| {
            let form = family.product_form(of, case)?;
            let moments = iproduct!(&form.priors, 1..=FIRST_ORDERS).map(|(own, j)| own.moment(j));
            let factors =
                iproduct!(&form.couplings, 1..=FIRST_ORDERS).map(|(own, l)| own.factor.at(l));
            // A constant may remove the term that leads, and leave a value that is only smaller.
            let zeros = |value: Result<Value, _>| {
                let (value, mut zeros) = (value?, Vec::new());
                for part in <[_; 2]>::from(value.fraction()) {
                    for (constant, _) in part.numerator_by_monomial() {
                        zeros.push(constant.sign(case)?.is_eq());
                    }
                }
                Ok((value.growth(case)?.is_none(), zeros))
            };
            // A form, or the groups of a centred kind, can cancel where no moment does.
            let shapes = (!form.is_scalar()).then(|| samples(family.model(), Some(&form)));
            let means = shapes
                .iter()
                .flatten()
                .map(|own| form.coefficient(family.model(), own));
            chain!(moments, factors, means, form.values().cloned().map(Ok))
                .map(zeros)
                .collect::<Result<Vec<_>, Rejection>>()
        };
        let cases = Regime::new(self.facts.clone()).map(|regime| regime.cases(zeros));
        matches!(cases, Ok(Ok(cases)) if cases.iter().map(|(_, own)| own).all_equal())
    }

    /// For the face at a place, what `find` gives for parameters on it, inside the other faces if
    /// there are such.
    fn on_faces<T>(
        &self,
        find: impl Fn(&Regime, &Face) -> Option<T> + Sync,
    ) -> impl Fn(usize) -> Option<T> + Sync {
        let walls = with_faces(&[], &self.faces);
        let points = (walls.len() > MAX_READABLE).then(|| points_on(&self.facts, &walls));
        move |at| {
            let face = &self.faces[at];
            let point = points.as_ref().and_then(|points| points[at].as_ref());
            point.and_then(|point| find(point, face)).or_else(|| {
                let others = [&walls[..at], &walls[at + 1..]].concat();
                find(&self.on_face(face, others)?, face)
            })
        }
    }

    /// The parameters on a face, or else past it, that lie inside as many of the `walls` as they can.
    fn on_face(&self, face: &Face, mut walls: Vec<Constraint>) -> Option<Regime> {
        walls.retain(|wall| wall.truth().is_none());
        let sides = [Constraint::zero, Constraint::non_negative];
        sides.into_iter().find_map(|side| {
            let facts = [&self.facts[..], &[side(face.exponent.clone())]].concat();
            let mut walls = walls.clone();
            loop {
                match Regime::new([&facts[..], &walls].concat()) {
                    Err(RegimeError::Contradictory(clash)) => {
                        walls.remove(clash.last()?.checked_sub(facts.len())?);
                    }
                    regime => return regime.ok(),
                }
            }
        })
    }
}

/// The faces, with the facts that make the one case in which they can be met, if there is just one;
/// and whether they are instead those of several cases together.
fn only_case(
    family: &Family,
    base: &Regime,
    goals: &[Goal],
) -> Result<(Vec<Constraint>, Found, bool), RegionError> {
    let cases = base.cases(|case| match faces(family, goals, true, case) {
        Err(rejection) if rejection.open().is_some() => Err(rejection),
        found => Ok(found),
    })?;
    let within =
        |when: &[Constraint], faces: &[Face]| with_faces(&[base.facts(), when].concat(), faces);
    let found = || {
        cases
            .iter()
            .filter_map(|(when, found)| Some((when, found.as_ref().ok()?)))
    };
    let is_alone = found().count() == 1;
    let possible =
        found().filter(|(when, (_, faces))| is_alone || Regime::new(within(when, faces)).is_ok());
    let possible = possible.collect_vec();
    let (when, (form, _)) = match (possible.first().copied().or(found().next()), cases.first()) {
        (Some(first), _) => first,
        (None, Some((_, Err(rejection)))) => return Err(rejection.clone().into()),
        (None, _) => return Err(RegionError::Cases(Vec::new())),
    };
    let all = match &possible[..] {
        [] => found()
            .flat_map(|(_, (_, faces))| faces.clone())
            .collect_vec(),
        possible => possible
            .iter()
            .flat_map(|(_, (_, faces))| faces.clone())
            .collect_vec(),
    };
    let all = all
        .into_iter()
        .unique_by(|face| (face.exponent.normalised(), face.strict))
        .collect_vec();
    // If no parameters of the cases that were read will do, those of the others still may.
    let is_met = |(when, (_, faces)): &(&Vec<_>, &Found)| Regime::new(within(when, faces)).is_ok();
    let on_parameters = |fact: &Constraint| family.symbols().has_log(&fact.polynomial);
    let mut unread = cases
        .iter()
        .filter(|(when, _)| when.iter().any(on_parameters));
    if let Some(rejection) = unread.find_map(|(_, found)| found.as_ref().err())
        && !possible.iter().any(is_met)
    {
        let read = found().map(|(when, _)| when.clone()).collect();
        return Err(RegionError::Unread(rejection.clone(), read));
    }
    if possible.len() == 1 {
        return Ok((when.clone(), (form.clone(), all), false));
    }
    // The faces of all cases together are the region, if they add nothing in any case but one that
    // has no interior, and exclude the cases without a region.
    let is_faithful = |(when, own): &(Vec<Constraint>, Result<Found, Rejection>)| match own {
        Ok((_, own)) if possible.iter().any(|case| case.0 == when) => {
            let (known, is_thin) = (
                within(when, own),
                when.iter().any(|c| c.relation == Relation::Zero),
            );
            is_thin
                || all
                    .iter()
                    .all(|face| own.contains(face) || prove(&face.constraint(), &known).is_some())
        }
        _ => prove_empty(&within(when, &all)).is_some(),
    };
    match cases.iter().all(is_faithful) {
        true => Ok((Vec::new(), (form.clone(), all), true)),
        false => Err(RegionError::Cases(
            possible.iter().map(|(when, _)| when.to_vec()).collect(),
        )),
    }
}

fn with_faces<'a>(
    facts: &[Constraint],
    faces: impl IntoIterator<Item = &'a Face>,
) -> Vec<Constraint> {
    let faces = faces.into_iter().map(Face::constraint);
    facts.iter().cloned().chain(faces).collect()
}

/// The faces that do not follow from `facts` and the others. Of two that say the same, the first stays.
pub(super) fn essential(facts: &[Constraint], faces: &[Face]) -> Vec<Face> {
    let faces = faces
        .iter()
        .unique_by(|face| (face.exponent.normalised(), face.strict));
    // Faces that nothing meets would imply all the others, which are still worth listing.
    let (mut possible, mut blocking): (Vec<_>, Vec<_>) = faces
        .clone()
        .partition(|face| face.constraint().truth().is_none());
    while let Err(RegimeError::Contradictory(clash)) =
        Regime::new(with_faces(facts, possible.iter().copied()))
    {
        match clash.last().and_then(|last| last.checked_sub(facts.len())) {
            Some(last) => blocking.push(possible.remove(last)),
            None => break,
        }
    }
    let possible = irredundant_by(facts, possible, |face| face.constraint());
    faces
        .filter(|face| possible.contains(face) || blocking.contains(face))
        .cloned()
        .collect()
}
