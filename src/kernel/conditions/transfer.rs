//! The transfer bound: what each vertex and edge of a τ or γ adds to its condition's exponent.
//!
//! For a product form, −S·H_U ⪯ H_τ ⪯ S·H_U in the block sense and H^γ ⪯ S²·H_U, where S has the
//! factor |ψ(l)| for an edge, |m(deg)| for an interior vertex, √m(2·deg) for a boundary vertex and
//! (sup |x|)^deg for a shared one. With c groups, a floating component adds c, and one that meets
//! U alone adds √c. B_norm(τ) and B(γ) add half the weight outside U. Constant factors for each
//! vertex and unit of label are left out, so a sum counts as its largest term.
//! `docs/proofs.md` proves all this.

use crate::kernel::counting::{Class, Count, Part, Piece, Role, Sort};
use crate::kernel::form::{Measure, Prior, ProductForm, Series};
use crate::number::{NumberError, Order, Polynomial, Rational, Value};
use crate::shape::{KindId, Model, TypeId};
use itertools::Itertools;

/// Exponents whose largest bounds a value. There is none if the value is 0.
type Bounds = Vec<Polynomial>;

/// Bounds on a factor f(j) of a degree or a label.
#[derive(Clone, Debug, Default)]
pub(super) struct Profile {
    /// On f(1), f(2), ... one by one.
    pub first: Vec<Bounds>,
    /// Lines a + b·j, whose largest bounds the exponent at every later j.
    pub later: Vec<(Polynomial, Polynomial)>,
}

/// The exponents in a product form.
#[derive(Clone, Debug)]
pub(crate) struct Transfer {
    pub(super) types: Vec<TypeBounds>,
    pub(super) kinds: Vec<KindBounds>,
    /// Of the factor for each component.
    pub(super) component: Polynomial,
}

#[derive(Clone, Debug)]
pub(super) struct TypeBounds {
    weight: Polynomial,
    reached: bool,
    /// Of each atom's mass.
    pub masses: Bounds,
    /// Of an interior vertex. For a measure, the lines are the masses and sizes of the atoms.
    pub degrees: Profile,
    /// The kinds whose edge can be the only one at an interior vertex.
    pub pendant: Vec<KindId>,
}

#[derive(Clone, Debug)]
pub(super) struct KindBounds {
    pub live: bool,
    reached: bool,
    pub labels: Profile,
    /// Of the largest standardised entry, if that is to be paid for.
    bias: Polynomial,
}

impl Profile {
    fn of(series: &Series, order: &dyn Order) -> Result<Self, NumberError> {
        let first = series.first.iter().map(|value| bounds(value, order));
        let mut later = Vec::new();
        for own in &series.later {
            // A ratio of 0 is at most 1.
            let mut ratios = bounds(&own.ratio, order)?;
            ratios.extend(ratios.is_empty().then_some(Polynomial::ZERO));
            for (first, ratio) in bounds(&own.first, order)?.iter().cartesian_product(&ratios) {
                later.push((first - ratio.scaled(&series.cap().into()), ratio.clone()));
            }
        }
        Ok(Self {
            first: first.try_collect()?,
            later,
        })
    }

    pub(crate) fn cap(&self) -> u32 {
        self.first.len() as u32 + 1
    }

    /// Bounds on f(j), for j ≥ 1.
    pub(crate) fn at(&self, j: u64) -> Bounds {
        let line = |(a, b): &(Polynomial, Polynomial)| a + b.scaled(&j.into());
        let given = self.first.get(j.saturating_sub(1) as usize).cloned();
        given.unwrap_or_else(|| self.later.iter().map(line).collect())
    }

    fn slopes(&self) -> Bounds {
        self.later.iter().map(|(_, slope)| slope.clone()).collect()
    }

    /// Multiplies f(j) by n^(j·`shift`).
    fn tilt(&mut self, shift: &Polynomial) {
        for (bounds, j) in self.first.iter_mut().zip(1..) {
            for bound in bounds {
                *bound += shift.scaled(&Rational::from(j as i64));
            }
        }
        self.later.iter_mut().for_each(|(_, slope)| *slope += shift);
    }
}

impl Transfer {
    /// With `biased`, an edge of sparse input pays for its largest entry, 1/√p.
    pub(crate) fn new(
        model: &Model,
        form: &ProductForm,
        biased: bool,
        order: &dyn Order,
    ) -> Result<Self, NumberError> {
        let reached = form.reached(model);
        let mut kinds = Vec::new();
        for (id, (own, coupling)) in model.kinds.iter().zip(&form.couplings).enumerate() {
            kinds.push(KindBounds {
                live: form.is_live(model, id),
                reached: own.ends.iter().all(|&t| reached[t]),
                labels: Profile::of(&coupling.factor, order)?,
                bias: match biased {
                    true => own.input.bias(order)?.scaled(&Rational::HALF),
                    false => Polynomial::ZERO,
                },
            });
        }
        let mut types = Vec::new();
        for (t, prior) in form.priors.iter().enumerate() {
            let mut own = TypeBounds {
                weight: model.types[t].weight.clone(),
                reached: reached[t],
                masses: Vec::new(),
                degrees: Profile::default(),
                pendant: Vec::new(),
            };
            let ends = model.kinds.iter().enumerate().flat_map(|(kind, own)| {
                let places = own.ends.iter().positions(move |&end| end == t);
                places.map(move |place| (kind, place))
            });
            let ends = ends.filter(|&(kind, _)| kinds[kind].live).collect_vec();
            match prior {
                Prior::Measure(measure) => own.take_in(measure, form, &ends, &mut kinds, order)?,
                Prior::Moments(moments) => {
                    own.degrees = Profile::of(moments, order)?;
                    own.pendant = ends.iter().map(|&(kind, _)| kind).collect();
                    own.pendant.retain(|&kind| !form.couplings[kind].centred);
                }
            }
            if let Some(mean) = own.degrees.first.first_mut() {
                mean.retain(|_| !own.pendant.is_empty());
            }
            types.push(own);
        }
        let component = form.groups.checked_mul(&form.rank)?.growth(order)?;
        Ok(Self {
            types,
            kinds,
            component: component.ok_or(NumberError::Domain("a planting with no groups"))?,
        })
    }

    /// Exponents whose largest bounds what one unit of `count` adds. There is none if the count is
    /// 0 in every such piece whose matrix is not 0.
    pub(crate) fn costs(&self, piece: Piece, part: Part, count: Count) -> Bounds {
        // Only a middle shape can have components that no row reaches.
        let may_float = piece == Piece::Middle && matches!(part, Part::Whole | Part::Floating);
        let costs = match (count, count.class().map(|class| class.sort)) {
            (Count::Components, _) => vec![match part {
                Part::Floating => self.component.clone(),
                Part::Hanging => self.component.scaled(&Rational::HALF),
                Part::Whole | Part::Spanning => Polynomial::ZERO,
            }],
            (_, Some(Sort::Vertex(t, role))) => {
                let is_possible = self.types[t].reached || may_float && role.indices() == 0;
                let costs = is_possible.then(|| self.vertex_costs(count, t, role));
                costs.unwrap_or_default()
            }
            (_, Some(Sort::Edge(kind))) => {
                let own = &self.kinds[kind];
                match count {
                    _ if !own.live || !(own.reached || may_float) => Vec::new(),
                    Count::Members(class) => {
                        let labels = own.labels.at(class.amount.into());
                        labels.iter().map(|label| label + &own.bias).collect()
                    }
                    _ => own.labels.slopes(),
                }
            }
            _ => Vec::new(),
        };
        costs.into_iter().unique().collect()
    }

    fn vertex_costs(&self, count: Count, t: TypeId, role: Role) -> Bounds {
        let own = &self.types[t];
        let Count::Members(Class { amount, .. }) = count else {
            return own.degrees.slopes();
        };
        let share = Rational::ONE - Rational::from(role.indices()) * Rational::HALF;
        let costs = match (role.indices(), amount) {
            (_, 0) => own.masses.iter().map(|mass| mass.scaled(&share)).collect(),
            (0, _) => own.degrees.at(amount.into()),
            _ => {
                let atoms = own.degrees.later.iter();
                let cost = |(mass, size): &(Polynomial, Polynomial)| {
                    mass.scaled(&share) + size.scaled(&amount.into())
                };
                atoms.map(cost).collect()
            }
        };
        let norm = match role.in_u() {
            true => Polynomial::ZERO,
            false => own.weight.scaled(&Rational::HALF),
        };
        costs.iter().map(|cost| cost + &norm).collect()
    }
}

impl TypeBounds {
    /// Takes in a measure whose values are read at `ends`, which are places in live kinds.
    fn take_in(
        &mut self,
        measure: &Measure,
        form: &ProductForm,
        ends: &[(KindId, usize)],
        kinds: &mut [KindBounds],
        order: &dyn Order,
    ) -> Result<(), NumberError> {
        let masses = measure.atoms.iter().map(|atom| bounds(&atom.mass, order));
        let masses: Vec<_> = masses.try_collect()?;
        let mut means = Vec::new();
        for &(kind, place) in ends {
            let coupling = &form.couplings[kind];
            let mut lines = Vec::new();
            for index in coupling.form.iter().map(|(at, _)| at[place]).unique() {
                for (atom, masses) in measure.atoms.iter().zip(&masses) {
                    let sizes = bounds(&atom.coordinate(index), order)?;
                    lines.extend(masses.iter().cloned().cartesian_product(sizes));
                }
            }
            // Coordinates of unlike sizes would all count as the largest, so the edge takes the size.
            let first = lines.first().filter(|_| measure.is_of_vectors());
            let shift = first.map(|(_, size)| size.clone()).unwrap_or_default();
            kinds[kind].labels.tilt(&shift);
            let lines = lines.into_iter().map(|(mass, size)| (mass, size - &shift));
            self.degrees.later.extend(lines);
            // The form, with the mean value put into this place. A centred edge has the mean 0.
            let others = |at: &[usize]| [&at[..place], &at[place + 1..]].concat();
            let terms = coupling.form.iter().filter(|_| !coupling.centred);
            for alike in terms.clone().map(|(at, _)| others(at)).unique() {
                let mut mean = Value::ZERO;
                for (at, times) in terms.clone().filter(|(at, _)| others(at) == alike) {
                    mean = mean.checked_add(&measure.moment(at[place], 1)?.checked_mul(times)?)?;
                }
                self.pendant.extend((!mean.is_zero()).then_some(kind));
                means.extend(bounds(&mean, order)?.iter().map(|mean| mean - &shift));
            }
        }
        self.masses = masses.concat();
        self.degrees.first = vec![means.into_iter().unique().collect()];
        self.degrees.later = self.degrees.later.iter().unique().cloned().collect();
        Ok(())
    }
}

fn bounds(value: &Value, order: &dyn Order) -> Result<Bounds, NumberError> {
    value.check_divisors(order)?;
    // Roots may cancel though their terms differ, and a constant may be assumed to be 0.
    if (value.is_sum_with_roots() || value.sign(order).is_ok_and(|sign| sign.is_eq()))
        && let Ok(growth) = value.growth(order)
    {
        return Ok(Vec::from_iter(growth));
    }
    let below = value.fraction().1.growth(order)?;
    let below = below.ok_or(NumberError::DivisionByZero)?;
    let terms = value.numerator_by_growth().into_iter();
    let terms = terms.filter(|(_, own)| !own.sign(order).is_ok_and(|sign| sign.is_eq()));
    Ok(terms.map(|(above, _)| above - &below).collect())
}
