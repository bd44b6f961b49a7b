//! The factor of a vertex as the moments of a measure.

use super::series::{Series, Term, Unit};
use super::{Census, Obstacle};
use crate::kernel::counting::{Class, Count, Sort};
use crate::kernel::form::{Atom, Measure, Special};
use crate::number::{Constraint, NoAssumptions, NumberError, Order, Polynomial, Rational, Value};
use itertools::Itertools;
use std::cmp::Ordering;

/// One term of a vertex's factor, times (deg + power − 1)!! if it is Gaussian.
#[derive(PartialEq)]
struct Part {
    /// Its value at degree 0 and the least power.
    first: Value,
    /// What each unit of degree multiplies it by: in all, or in each kind.
    degrees: Vec<Value>,
    /// What each further power multiplies it by, if powers can exceed 1.
    power: Option<Value>,
    gaussian: bool,
}

/// The measure behind the factors of one type's classes, the first of them the interior one. With
/// it comes the coordinate that each kind reads, unless all read the first.
pub(super) fn read(
    census: &Census,
    name: &str,
    classes: &[(Class, &Series)],
    order: &dyn Order,
) -> Result<(Measure, Vec<usize>), Obstacle> {
    let not_a_law = || Obstacle::NotALaw(name.to_owned());
    let mut roles = Vec::new();
    for (class, series) in classes {
        let parts = series.0.iter().map(|term| Part::read(census, *class, term));
        let parts: Option<Vec<_>> = parts.collect::<Result<_, _>>()?;
        roles.push((indices(*class), parts.ok_or_else(not_a_law)?));
    }
    let [(_, interior), indexed @ ..] = &roles[..] else {
        return Err(not_a_law());
    };
    // What the rows read of each atom shows in a vertex of U alone.
    let left = indexed.first().map_or(&[][..], |(_, parts)| parts);
    let row = |own: &Part| match left.iter().find(|part| part.has_place_of(own)) {
        Some(part) => part.first.checked_div(&own.first),
        None => Ok(Value::ZERO),
    };
    let rows: Vec<_> = interior.iter().map(row).try_collect()?;
    // An atom whose mass is 0 at some constant could otherwise hide any row behind a pole.
    for row in &rows {
        match row
            .check_divisors(order)
            .and_then(|()| row.fraction().1.sign(order))
        {
            Ok(Ordering::Equal) | Err(NumberError::DivisionByZero) => return Err(not_a_law()),
            sign => sign?,
        };
    }
    let seen = || interior.iter().zip(&rows).filter(|(_, row)| !row.is_zero());
    let first = seen().find_map(|(own, row)| {
        let power = left
            .iter()
            .find(|part| part.has_place_of(own))?
            .power
            .as_ref()?;
        Some(power.checked_div(row))
    });
    let per_power = first.transpose()?;
    for (indices, parts) in indexed {
        let expected = seen().map(|(own, row)| Part {
            first: (0..*indices).fold(own.first.clone(), |first, _| first * row),
            degrees: own.degrees.clone(),
            power: per_power.as_ref().map(|times| times * row),
            gaussian: own.gaussian,
        });
        if seen().count() != parts.len() || !{ expected }.all(|own| parts.contains(&own)) {
            return Err(Obstacle::NotAMoment(name.to_owned()));
        }
    }
    let atoms = interior.iter().zip(rows).map(|(own, row)| Atom {
        mass: own.first.clone(),
        value: [row].into_iter().chain(own.degrees.clone()).collect(),
        gaussian: own.gaussian,
    });
    let atoms = paired(&atoms.collect_vec()).ok_or_else(not_a_law)?;
    let mut measure = Measure::of_atoms(atoms, name, order)?;
    measure.per_power = per_power.clone().unwrap_or(Value::ONE);
    if let Some(scaling) = scaling(&measure.atoms) {
        measure
            .atoms
            .iter_mut()
            .for_each(|atom| atom.value = vec![atom.coordinate(1)]);
        measure.per_power = per_power.map_or(Value::ONE, |times| times * &scaling);
        measure.per_index = if indexed.is_empty() {
            Value::ONE
        } else {
            scaling
        };
        return Ok((measure, Vec::new()));
    }
    let own_kinds = units(census, classes[0].0);
    let kinds = 0..census.scope.model().kinds.len();
    let place = |kind| {
        own_kinds
            .iter()
            .position(|unit| *unit == Unit::DegreeIn(kind))
    };
    Ok((
        measure,
        kinds.map(|kind| 1 + place(kind).unwrap_or(0)).collect(),
    ))
}

impl Measure {
    /// The measure of the type `name` with these atoms, less those at 0. No mass may be negative.
    pub(crate) fn of_atoms(
        parts: Vec<Atom>,
        name: &str,
        order: &dyn Order,
    ) -> Result<Self, Obstacle> {
        let mut atoms: Vec<Atom> = Vec::new();
        for part in parts
            .into_iter()
            .filter(|own| !own.value.iter().all(Value::is_zero))
        {
            match atoms
                .iter_mut()
                .find(|own| own.value == part.value && own.gaussian == part.gaussian)
            {
                Some(atom) => atom.mass = atom.mass.checked_add(&part.mass)?,
                None => atoms.push(part),
            }
        }
        atoms.retain(|atom| !atom.mass.is_zero());
        for atom in &atoms {
            if !is_non_negative(&atom.mass, order)? {
                return Err(Obstacle::NotALaw(name.to_owned()));
            }
        }
        Ok(Self {
            atoms,
            per_index: Value::ONE,
            per_power: Value::ONE,
        })
    }
}

/// If all kinds read one number and the rows read a fixed multiple of it, that multiple.
fn scaling(atoms: &[Atom]) -> Option<Value> {
    let each = atoms.iter().map(|atom| {
        let value = atom.value[1..].iter().all_equal_value().ok()?;
        atom.value[0].checked_div(value).ok()
    });
    { each }
        .all_equal_value()
        .unwrap_or_else(|unequal| unequal.is_none().then_some(Value::ONE))
}

fn indices(class: Class) -> u32 {
    match class.sort {
        Sort::Vertex(_, role) => role.indices(),
        Sort::Edge(_) => 0,
    }
}

/// The units that a class's degree is counted in.
fn units(census: &Census, class: Class) -> Vec<Unit> {
    let own = census
        .counts
        .iter()
        .filter(|(_, count)| count.class() == Some(class));
    own.filter_map(|(_, count)| Unit::of(count))
        .filter(|unit| *unit != Unit::Power)
        .collect()
}

fn is_non_negative(mass: &Value, order: &dyn Order) -> Result<bool, NumberError> {
    // A probability such as 1 - c, for c ≤ 1, needs no cases.
    let plainly = mass
        .as_polynomial()
        .is_some_and(|mass| order.implies(&Constraint::non_negative(mass)));
    Ok(plainly || mass.sign(order)?.is_ge())
}

impl Part {
    fn read(census: &Census, class: Class, term: &Term) -> Result<Option<Self>, NumberError> {
        let counts = census.counts;
        let least = i64::from(class.amount + indices(class));
        let beyond = counts
            .iter()
            .filter(|(_, c)| c.class() == Some(class) && Unit::of(*c).is_some());
        let j =
            beyond.map(|(symbol, _)| symbol.into()).sum::<Polynomial>() + Polynomial::from(least);
        let specials = term.specials.clone().into_iter().collect_vec();
        let by_pairings = [(Special::DoubleFactorial(&j - Polynomial::from(1)), 1.into())];
        let by_factorials = [
            (Special::Factorial(j.scaled(&Rational::HALF)), (-1).into()),
            (Special::Factorial(j), 1.into()),
        ];
        let scale = if specials == by_factorials {
            // For even j, j!/(j/2)! = √2^j · (j − 1)!!.
            Value::from(2).sqrt(&NoAssumptions)?
        } else if specials.is_empty() || specials == by_pairings {
            Value::ONE
        } else {
            return Ok(None);
        };
        let ratio = |unit| term.ratio(unit) * &scale;
        let degrees = units(census, class).into_iter().map(ratio).collect_vec();
        let mut first = &term.first * scale.powi(least)?;
        if class.amount > 0 {
            let Ok(at_zero) = first.checked_div(&degrees[0]) else {
                return Ok(None);
            };
            first = at_zero;
        }
        let power = counts
            .symbol(Count::Powers(class))
            .map(|_| ratio(Unit::Power));
        let gaussian = !specials.is_empty();
        Ok(Some(Self {
            first,
            degrees,
            power,
            gaussian,
        }))
    }

    fn has_place_of(&self, other: &Self) -> bool {
        self.degrees == other.degrees && self.gaussian == other.gaussian
    }
}

/// The atoms, if the Gaussian ones come in pairs ±value that cancel at odd orders.
fn paired(parts: &[Atom]) -> Option<Vec<Atom>> {
    // The two ways to write a Gaussian could name one place twice.
    if !parts
        .iter()
        .map(|part| (&part.value[1..], part.gaussian))
        .all_unique()
    {
        return None;
    }
    let mut atoms: Vec<Atom> = Vec::new();
    for (place, atom) in parts.iter().enumerate() {
        let mirror = Atom {
            value: atom.value.iter().map(|own| -own).collect(),
            ..atom.clone()
        };
        if !atom.gaussian {
            atoms.push(atom.clone());
        } else if parts.iter().position(|part| *part == mirror)? < place {
            let mass = &atom.mass + &atom.mass;
            atoms.push(Atom {
                mass,
                ..atom.clone()
            });
        }
    }
    Some(atoms)
}
