//! The table of block bounds, and the region where it makes the matrix PSD (HKP Lemma 3.4).

use super::faces::{faces_among, regime_of};
use super::{Expansion, Obstruction, Term};
use crate::number::{Constraint, NumberError, Order, Polynomial, Rational, Value};
use crate::search::arithmetic::Regime;
use crate::shape::unbeaten;
use indexmap::IndexMap;
use itertools::{Itertools, iproduct};
use rustc_hash::FxBuildHasher;
use std::cmp::Ordering;

/// A value that is constant·n^exponent·(1 + o(1)).
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Leading {
    pub constant: Value,
    pub exponent: Polynomial,
    pub sign: Ordering,
}

impl Leading {
    /// Adds to `needs` the comparisons that make this term lead. Zero has no leading term.
    pub(super) fn of(
        value: &Value,
        order: &dyn Order,
        needs: &mut Vec<Constraint>,
    ) -> Result<Option<Self>, NumberError> {
        let Some((constant, exponent)) = value.leading_term(order)? else {
            return Ok(None);
        };
        let (above, below) = value.fraction();
        for sum in [above, below] {
            let top = sum.growth(order)?.unwrap_or_default();
            let others = monomials(&sum, order).filter(|(exponent, _)| *exponent != top);
            needs.extend(
                others.map(|(exponent, _)| Constraint::positive((&top - exponent).normalised())),
            );
        }
        Ok(Some(Self {
            sign: constant.sign(order)?,
            constant,
            exponent,
        }))
    }
}

/// The powers of n in a numerator, with their constants, unless those are known to be zero.
fn monomials(value: &Value, order: &dyn Order) -> impl Iterator<Item = (Polynomial, Value)> {
    let all = value.numerator_by_growth().into_iter();
    all.filter(move |(_, constant)| constant.sign(order) != Ok(Ordering::Equal))
}

/// One power of n in |coefficient|·‖F_α‖, and the terms that share it.
#[derive(Clone, Debug)]
pub(super) struct Peak {
    pub exponent: Polynomial,
    /// The sign of this power's share of the coefficient, if it is known.
    pub sign: Option<Ordering>,
    pub reach: (usize, usize),
    pub terms: Vec<Term>,
}

/// One inequality of a region.
#[derive(Clone, Debug)]
pub(crate) struct Face {
    pub constraint: Constraint,
    /// The terms that reach their bound on it, simplest first. There are none on a face that only
    /// keeps an eigenvalue's leading term positive and in the lead.
    pub binding: Vec<Term>,
    /// Why the matrix is not PSD just past it. Without one, the face is a limit of the method.
    pub obstruction: Option<Obstruction>,
}

impl Face {
    pub(crate) fn new(constraint: Constraint, binding: Vec<Term>) -> Self {
        Self {
            constraint,
            binding,
            obstruction: None,
        }
    }

    /// The term that shows best why the face is there.
    pub(crate) fn witness(&self) -> Option<&Term> {
        self.obstruction
            .as_ref()
            .map(|obstruction| &obstruction.term)
            .or(self.binding.first())
    }
}

/// What the rule per shape says of one matrix.
#[derive(Clone, Debug)]
pub(crate) struct Bounds {
    /// The leading term of each of λ_0..λ_d, unless it is zero.
    pub eigenvalues: Vec<Option<Leading>>,
    /// The norm of block (i, j) of the matrix less its mean is at most the largest of these powers
    /// of n, up to factors of log n.
    pub table: Vec<Vec<Vec<Polynomial>>>,
    /// An eigenvalue that is negative, or is zero although a term reaches its eigenspace.
    pub failing: Option<usize>,
    /// The faces, without their obstructions. Among them are those that the assumptions imply.
    pub walls: Vec<Face>,
    /// The region, unless it is empty.
    pub region: Option<Regime>,
    /// The comparisons on which the leading terms rest.
    pub(super) needs: Vec<Constraint>,
    pub(super) peaks: Vec<Peak>,
}

impl Bounds {
    /// Leading terms are chosen by `order`. The result rests on `granted` and its own faces alone.
    pub(crate) fn of(
        expansion: &Expansion,
        order: &dyn Order,
        granted: &[Constraint],
        mut needs: Vec<Constraint>,
    ) -> Result<Self, NumberError> {
        let eigenvalues = expansion.eigenvalues()?;
        let eigenvalues: Vec<_> = eigenvalues
            .iter()
            .map(|value| Leading::of(value, order, &mut needs))
            .try_collect()?;
        let groups = groups(expansion)?;
        let mut denominators = IndexMap::<_, _, FxBuildHasher>::default();
        for coefficient in groups.keys().map(|key| &key.coefficient).unique() {
            let leading = Leading::of(&coefficient.fraction().1, order, &mut needs)?;
            denominators.insert(coefficient, leading.ok_or(NumberError::DivisionByZero)?);
        }
        let needs = faces_among(granted, needs.into_iter().unique())?;
        let context = regime_of(granted.iter().chain(&needs).cloned())?.ok_or(NumberError::Tie)?;
        let mut peaks = Vec::new();
        let mut powers = IndexMap::<_, _, FxBuildHasher>::default();
        for (key, terms) in &groups {
            let below = &denominators[&key.coefficient];
            let largest = powers.entry(&key.coefficient).or_insert_with(|| {
                let all = monomials(&key.coefficient, &context);
                unbeaten(all, |a, b| exceeds(&a.0, &b.0, &context))
            });
            let over = |sign: Ordering| {
                if below.sign.is_lt() {
                    sign.reverse()
                } else {
                    sign
                }
            };
            // Where roots cancel in a constant, the exponent is only an upper bound.
            let exact_sign = |constant: &Value| {
                constant
                    .growth(&context)
                    .ok()?
                    .filter(Polynomial::is_zero)?;
                constant.sign(&context).ok()
            };
            peaks.extend(largest.iter().map(|(exponent, constant)| Peak {
                exponent: exponent - &below.exponent + &key.norm,
                sign: exact_sign(constant).map(over),
                reach: key.reach,
                terms: terms.clone(),
            }));
        }
        let table = table(&peaks, eigenvalues.len(), &context);
        let failing = (0..table.len()).find(|&j| match &eigenvalues[j] {
            Some(leading) => leading.sign.is_lt(),
            None => !table[j][0].is_empty(),
        });
        let mut bounds = Self {
            eigenvalues,
            table,
            failing,
            walls: Vec::new(),
            region: None,
            needs,
            peaks,
        };
        if failing.is_none() {
            bounds.find_walls(granted)?;
        }
        Ok(bounds)
    }

    /// The power of n in √(λ_i·λ_j), which block (i, j) must stay below.
    pub(crate) fn allowance(&self, i: usize, j: usize) -> Option<Polynomial> {
        let (a, b) = (self.eigenvalues[i].as_ref()?, self.eigenvalues[j].as_ref()?);
        Some((&a.exponent + &b.exponent).scaled(&Rational::HALF))
    }

    /// That a power of n fits into block (i, j).
    fn room(&self, exponent: &Polynomial, (i, j): (usize, usize)) -> Option<Constraint> {
        Some(Constraint::positive(
            (self.allowance(i, j)? - exponent).normalised(),
        ))
    }

    fn find_walls(&mut self, granted: &[Constraint]) -> Result<(), NumberError> {
        let rooms = iproduct!(0..self.table.len(), 0..self.table.len()).flat_map(|(i, j)| {
            let room = |exponent| self.room(exponent, (i, j));
            self.table[i][j].iter().filter_map(room).collect_vec()
        });
        let faces = faces_among(granted, rooms.chain(self.needs.iter().cloned()).unique())?;
        self.region = regime_of(granted.iter().chain(&faces).cloned())?;
        let wall = |face: &Constraint| Face::new(face.clone(), self.binding(face));
        self.walls = faces.iter().map(wall).collect();
        Ok(())
    }

    fn binding(&self, face: &Constraint) -> Vec<Term> {
        let binds = |peak: &&Peak| {
            let mut blocks = (0..=peak.reach.0).cartesian_product(0..=peak.reach.1);
            blocks.any(|block| self.room(&peak.exponent, block).as_ref() == Some(face))
        };
        let terms = self.peaks.iter().filter(binds).flat_map(|peak| &peak.terms);
        let terms = terms.unique_by(|term| &term.shape).cloned();
        terms.sorted_by_key(Term::complexity).collect()
    }
}

/// All that the bounds need to know of a term.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    reach: (usize, usize),
    norm: Polynomial,
    coefficient: Value,
}

fn groups(expansion: &Expansion) -> Result<IndexMap<Key, Vec<Term>, FxBuildHasher>, NumberError> {
    let mut groups = IndexMap::<_, Vec<_>, _>::default();
    for term in expansion.terms().filter(|term| !term.is_mean()) {
        let norm = term.norm(expansion.scheme)?;
        let key = Key {
            reach: term.reach(),
            norm,
            coefficient: term.coefficient.clone(),
        };
        groups.entry(key).or_default().push(term.clone());
    }
    Ok(groups)
}

fn table(peaks: &[Peak], size: usize, order: &dyn Order) -> Vec<Vec<Vec<Polynomial>>> {
    let block = |i, j| {
        let reaching = peaks.iter().filter(|p| p.reach.0 >= i && p.reach.1 >= j);
        let exponents = reaching.map(|peak| &peak.exponent).unique().cloned();
        unbeaten(exponents, |a, b| exceeds(a, b, order))
    };
    (0..size)
        .map(|i| (0..size).map(|j| block(i, j)).collect())
        .collect()
}

fn exceeds(a: &Polynomial, b: &Polynomial, order: &dyn Order) -> bool {
    order.implies(&Constraint::positive(a - b))
}
