//! The factor of a vertex as the moments of a measure.

use super::series::{Series, Special, Term};
use super::{Census, Class, Count, Obstacle, Role, Sort};
use crate::number::{Constraint, NoAssumptions, NumberError, Order, Polynomial, Rational, Value};
use itertools::Itertools;

/// A point mass at `scale`, or that much mass spread as `scale` times a standard Gaussian.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Atom {
    pub mass: Value,
    pub scale: Value,
    pub gaussian: bool,
}

/// A positive measure off zero. A vertex's factor is its moment of order deg + power, times
/// `per_index` for each index that holds the vertex and `per_power` for each further power.
#[derive(Clone, Debug)]
pub struct Measure {
    pub atoms: Vec<Atom>,
    /// These two only scale the rows of the moment matrix.
    pub per_index: Value,
    pub per_power: Value,
}

impl Measure {
    /// m(j), for j ≥ 1.
    pub fn moment(&self, j: u32) -> Result<Value, NumberError> {
        let mut sum = Value::ZERO;
        for atom in self
            .atoms
            .iter()
            .filter(|atom| !atom.gaussian || j.is_multiple_of(2))
        {
            let pairings = if atom.gaussian {
                Value::double_factorial(i64::from(j) - 1)?
            } else {
                Value::ONE
            };
            sum = sum.checked_add(
                &atom
                    .scale
                    .powi(j.into())?
                    .checked_mul(&(&atom.mass * pairings))?,
            )?;
        }
        Ok(sum)
    }

    /// The measure behind the factors of one type's classes, the first of them the interior one.
    pub(super) fn read(
        census: &Census,
        name: &str,
        classes: &[(Class, &Series)],
        order: &dyn Order,
    ) -> Result<Self, Obstacle> {
        let not_a_law = || Obstacle::NotALaw(name.to_owned());
        let mut roles = Vec::new();
        for (class, series) in classes {
            let parts: Vec<_> = series
                .0
                .iter()
                .map(|term| Part::read(census, *class, term))
                .try_collect()?;
            roles.push((
                *class,
                parts
                    .into_iter()
                    .collect::<Option<Vec<_>>>()
                    .ok_or_else(not_a_law)?,
            ));
        }
        let [(_, interior), indexed @ ..] = &roles[..] else {
            return Err(not_a_law());
        };
        let mut measure = Self {
            atoms: paired(interior).ok_or_else(not_a_law)?,
            per_index: Value::ONE,
            per_power: Value::ONE,
        };
        if let Some(part) = indexed.first().and_then(|(_, parts)| parts.first())
            && let Some(own) = interior.iter().find(|own| own.has_place_of(part))
        {
            measure.per_index = part.atom.mass.checked_div(&own.atom.mass)?;
            measure.per_power = part.per_power.clone().unwrap_or(Value::ONE);
        }
        if !indexed
            .iter()
            .all(|(class, parts)| measure.explains(*class, interior, parts))
        {
            return Err(Obstacle::NotAMoment(name.to_owned()));
        }
        for atom in &measure.atoms {
            if !is_non_negative(&atom.mass, order)? {
                return Err(not_a_law());
            }
        }
        Ok(measure)
    }

    /// Whether the `parts` of an index vertex are those of an interior one, with the rows scaled.
    fn explains(&self, class: Class, interior: &[Part], parts: &[Part]) -> bool {
        let Sort::Vertex(_, role) = class.sort else {
            return false;
        };
        let scaling: Value = (0..role.indices())
            .map(|_| self.per_index.clone())
            .product();
        let matches = |own: &Part, part: &Part| {
            own.has_place_of(part)
                && part.atom.mass == &own.atom.mass * &scaling
                && part
                    .per_power
                    .as_ref()
                    .is_none_or(|ratio| *ratio == self.per_power)
        };
        interior.len() == parts.len()
            && interior
                .iter()
                .all(|own| parts.iter().any(|part| matches(own, part)))
    }
}

fn is_non_negative(mass: &Value, order: &dyn Order) -> Result<bool, NumberError> {
    // A probability such as 1 - c, for c ≤ 1, needs no cases.
    let plainly = mass
        .as_polynomial()
        .is_some_and(|mass| order.implies(&Constraint::non_negative(mass)));
    Ok(plainly || mass.sign(order)?.is_ge())
}

/// One term of a vertex's factor: mass · scale^j, times (j − 1)!! if it is Gaussian.
struct Part {
    atom: Atom,
    /// What each further power adds to that, if powers can exceed 1.
    per_power: Option<Value>,
}

impl Part {
    fn read(census: &Census, class: Class, term: &Term) -> Result<Option<Self>, NumberError> {
        let Sort::Vertex(_, role) = class.sort else {
            return Ok(None);
        };
        let least = i64::from(if role == Role::Interior {
            class.amount
        } else {
            role.indices()
        });
        let j = Polynomial::from(least)
            + census.of_count(Count::Excess(class))
            + census.of_count(Count::Powers(class));
        let specials = term
            .specials
            .iter()
            .map(|(s, e)| (s.clone(), e.clone()))
            .collect_vec();
        let by_pairings = [(Special::DoubleFactorial(&j - Polynomial::from(1)), 1.into())];
        let by_factorials = [
            (Special::Factorial(j.scaled(&Rational::HALF)), (-1).into()),
            (Special::Factorial(j), 1.into()),
        ];
        let mut scale = term.ratio.clone();
        if specials == by_factorials {
            // For even j, j!/(j/2)! = √2^j · (j − 1)!!.
            scale *= Value::from(2).sqrt(&NoAssumptions)?;
        } else if !specials.is_empty() && specials != by_pairings {
            return Ok(None);
        }
        if scale.is_zero() {
            return Ok(None);
        }
        let mass = term.first.checked_div(&term.ratio.powi(least)?)?;
        let has_powers = census.symbol(Count::Powers(class)).is_some();
        let per_power = has_powers
            .then(|| term.power_ratio.checked_div(&term.ratio))
            .transpose()?;
        Ok(Some(Self {
            atom: Atom {
                mass,
                scale,
                gaussian: !specials.is_empty(),
            },
            per_power,
        }))
    }

    fn has_place_of(&self, other: &Self) -> bool {
        self.atom.scale == other.atom.scale && self.atom.gaussian == other.atom.gaussian
    }
}

/// The atoms, if the Gaussian parts come in pairs ±scale that cancel at odd orders.
fn paired(parts: &[Part]) -> Option<Vec<Atom>> {
    // The two ways to write a Gaussian could name one place twice.
    if parts
        .iter()
        .tuple_combinations()
        .any(|(a, b)| a.has_place_of(b))
    {
        return None;
    }
    let mut atoms: Vec<Atom> = Vec::new();
    for (place, Part { atom, .. }) in parts.iter().enumerate() {
        if !atom.gaussian {
            atoms.push(atom.clone());
            continue;
        }
        let mirror = Atom {
            scale: -&atom.scale,
            ..atom.clone()
        };
        if parts.iter().position(|part| part.atom == mirror)? < place {
            atoms.push(Atom {
                mass: &atom.mass + &atom.mass,
                ..atom.clone()
            });
        }
    }
    Some(atoms)
}
