//! The statement that a proof about a family speaks of: its coefficient in product form.
//!
//! ```text
//! λ = groups^components · Π_vertices m_type(deg v + power v) · Π_edges ψ_kind(label)
//! ```
//!
//! With vector values, centred kinds or a rank, the vertices' factors are the planted mean of a
//! product over the edges instead.

mod contraction;
mod mean;
mod series;

pub(crate) use contraction::{Semiring, Table, contract};
pub(crate) use series::{Progression, STEP, Series, Special};

use crate::number::{NumberError, Value};
use crate::shape::{IndexMode, KindId, Model};
use itertools::Itertools;

/// λ on every proper shape whose indices are rows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ProductForm {
    /// λ of the empty shape, which is positive.
    pub constant: Value,
    /// For each type.
    pub priors: Vec<Prior>,
    /// For each kind.
    pub couplings: Vec<Coupling>,
    /// The number of groups, which is a factor for each component.
    pub groups: Value,
    /// How many independent plantings are added up. Rows read the first.
    pub rank: Value,
    /// Whether λ is 0 on shapes with a floating component.
    pub connected: bool,
    /// Whether this is a planted distribution itself, and not a formula that looks like one. Its
    /// numbers of groups and plantings are then whole, or large.
    pub planted: bool,
}

/// What is known of the planted value of one type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Prior {
    Measure(Measure),
    /// Only its moments, of any sign. They say nothing of the vertices in an index.
    Moments(Series),
}

/// A positive measure off zero. A vertex's factor is its moment of order deg + power, times
/// `per_index` for each index that holds the vertex and `per_power` for each further power.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Measure {
    pub atoms: Vec<Atom>,
    /// These two only scale the rows of the moment matrix.
    pub per_index: Value,
    pub per_power: Value,
}

/// A point mass at `value`, or that much mass spread as `value` times a standard Gaussian.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Atom {
    pub mass: Value,
    /// A vector, whose first coordinate the rows read. A number is a vector of length 1.
    pub value: Vec<Value>,
    pub gaussian: bool,
}

/// The factor of an edge: ψ(label) times the `form` in its ends' values, to the power of the label.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Coupling {
    pub factor: Series,
    /// A multilinear form: terms of a coordinate for each end and a constant coefficient.
    pub form: Vec<(Vec<usize>, Value)>,
    /// Whether the form is multiplied by [same group] − 1/groups, and not by [same group].
    pub centred: bool,
}

impl Atom {
    pub(crate) fn coordinate(&self, index: usize) -> Value {
        self.value.get(index).cloned().unwrap_or_default()
    }

    /// Its mass, times the moment of its Gaussian if it has one.
    fn weight(&self, order: u64) -> Result<Value, NumberError> {
        match (self.gaussian, order.is_multiple_of(2)) {
            (false, _) => Ok(self.mass.clone()),
            (true, false) => Ok(Value::ZERO),
            (true, true) => Value::double_factorial(order as i64 - 1)?.checked_mul(&self.mass),
        }
    }
}

impl Measure {
    pub(crate) fn is_of_vectors(&self) -> bool {
        self.atoms.iter().any(|atom| atom.value.len() > 1)
    }

    /// E[x^j] of one coordinate, for j ≥ 1.
    pub(crate) fn moment(&self, coordinate: usize, j: u64) -> Result<Value, NumberError> {
        self.atoms.iter().try_fold(Value::ZERO, |sum, atom| {
            let power = atom.coordinate(coordinate).powi(j as i64)?;
            sum.checked_add(&power.checked_mul(&atom.weight(j)?)?)
        })
    }
}

impl Prior {
    /// m(j) of the first coordinate, for j ≥ 1.
    pub(crate) fn moment(&self, j: u64) -> Result<Value, NumberError> {
        match self {
            Self::Measure(measure) => measure.moment(0, j),
            Self::Moments(moments) => moments.at(j),
        }
    }

    pub(crate) fn measure(&self) -> Option<&Measure> {
        match self {
            Self::Measure(measure) => Some(measure),
            Self::Moments(_) => None,
        }
    }

    fn is_zero(&self) -> bool {
        match self {
            Self::Measure(measure) => measure.atoms.is_empty(),
            Self::Moments(moments) => moments.is_zero(),
        }
    }
}

impl Coupling {
    /// Whether the form is the product of the first coordinates.
    pub(crate) fn is_product(&self) -> bool {
        matches!(&self.form[..], [(at, times)] if times.is_one() && at.iter().all(|&i| i == 0))
    }
}

impl ProductForm {
    /// Whether λ is a plain product of moments and edge factors, times the factor of the groups.
    pub(crate) fn is_scalar(&self) -> bool {
        self.rank.is_one() && self.couplings.iter().all(|c| c.is_product() && !c.centred)
    }

    /// The values that its priors and its edges' factors are made of.
    pub(crate) fn values(&self) -> impl Iterator<Item = &Value> {
        let atoms = self
            .priors
            .iter()
            .filter_map(Prior::measure)
            .flat_map(|own| &own.atoms);
        let moments = self.priors.iter().filter_map(|own| match own {
            Prior::Moments(series) => Some(series),
            Prior::Measure(_) => None,
        });
        let series = moments.chain(self.couplings.iter().map(|own| &own.factor));
        let of_series = series.flat_map(|Series { first, later }| {
            first
                .iter()
                .chain(later.iter().flat_map(|own| [&own.first, &own.ratio]))
        });
        of_series.chain(atoms.flat_map(|own| own.value.iter().chain([&own.mass])))
    }

    /// Whether a shape with an edge of this kind may have a non-zero coefficient.
    pub(crate) fn is_live(&self, model: &Model, kind: KindId) -> bool {
        let (ends, coupling) = (&model.kinds[kind].ends, &self.couplings[kind]);
        let cancels = coupling.centred && self.groups.is_one();
        !coupling.factor.is_zero()
            && !coupling.form.is_empty()
            && !cancels
            && ends.iter().all(|&t| !self.priors[t].is_zero())
    }

    /// For each type, whether rows hold it or live kinds join it to one that they hold. No other
    /// type is in the separator of a left shape whose row is not zero.
    pub(crate) fn reached(&self, model: &Model) -> Vec<bool> {
        let held = model.types.iter().map(|t| t.index != IndexMode::None);
        let mut reached = held.collect_vec();
        let live = (0..model.kinds.len()).filter(|&kind| self.is_live(model, kind));
        let mut rest = live.map(|kind| &model.kinds[kind].ends).collect_vec();
        while let Some(next) = rest.iter().position(|e| e.iter().any(|&t| reached[t])) {
            for &t in rest.swap_remove(next) {
                reached[t] = true;
            }
        }
        reached
    }
}
