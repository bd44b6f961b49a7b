//! Multipliers for the counting facts: what an edge must pay for the vertices at its ends.
//!
//! Three facts for each type move the cost of its vertices onto the edges. The cheapest multipliers
//! that leave no vertex with a positive cost are maxima of a few exponents.

use crate::family::product::{Class, Count, Role, Sort};
use crate::kernel::conditions::{Multiple, Multipliers, Piece, Transfer};
use crate::number::{Constraint, NumberError, Order, Polynomial, Rational};
use crate::shape::{Model, TypeId};
use itertools::Itertools;

/// The facts of `rules/counting.toml` that charge for each unit of degree, for each end, and for
/// each of an end's first two units of label.
const CHARGES: [&str; 3] = [
    "Degrees add up to labels",
    "A vertex with an edge is an end",
    "Degrees capped at 2 are at most labels capped at 2",
];

/// How a shape uses its vertices of one type so as to cost the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Use {
    /// In both indices, or with a degree so high that only the scale counts.
    Shared,
    /// In the interior, with degree 1.
    Single,
    /// In the interior with degree 2, or on the boundary with degree 1.
    Paired,
}

/// Candidates for a multiplier, each with the use of a vertex that calls for it.
type Candidates = Vec<(Polynomial, Use)>;

/// The costs of one type's vertices.
pub(super) struct Needs {
    /// For each unit of a high degree.
    pub scales: Vec<Polynomial>,
    /// Of an interior vertex of degree 1.
    singles: Vec<Polynomial>,
    /// Half that of an interior vertex of degree 2.
    halves: Vec<Polynomial>,
}

/// The multiplier of each of the [`CHARGES`] for one type. No candidate means 0.
pub(super) struct Tariff([Candidates; 3]);

impl Needs {
    pub fn new(transfer: &Transfer, piece: Piece, t: TypeId) -> Self {
        let class = |amount| Class {
            sort: Sort::Vertex(t, Role::Interior),
            amount,
            open: amount == 2,
        };
        let pairs = transfer.costs(piece, Count::Members(class(2)));
        Self {
            scales: transfer.costs(piece, Count::Excess(class(2))),
            singles: transfer.costs(piece, Count::Members(class(1))),
            halves: pairs
                .iter()
                .map(|pair| pair.scaled(&Rational::HALF))
                .collect(),
        }
    }

    /// The cheapest multipliers, where `scale` is the largest of the scales.
    pub fn tariff(&self, scale: &Polynomial) -> Tariff {
        let tagged = |costs: &[Polynomial], how| {
            costs
                .iter()
                .map(move |cost| (cost.clone(), how))
                .collect_vec()
        };
        let all = [
            tagged(std::slice::from_ref(scale), Use::Shared),
            tagged(&self.singles, Use::Single),
            tagged(&self.halves, Use::Paired),
        ];
        let all: Candidates = all
            .concat()
            .into_iter()
            .unique_by(|(cost, _)| cost.clone())
            .collect();
        let mut beyond: Candidates = all.iter().map(|(cost, how)| (cost - scale, *how)).collect();
        let degree = vec![(scale.clone(), Use::Shared)];
        let has_mean = |half: &Polynomial| {
            self.scales
                .iter()
                .any(|own| self.singles.contains(&(half + half - own)))
        };
        Tariff(if self.singles.is_empty() {
            [degree, Vec::new(), beyond]
        } else if self.halves.iter().all(has_mean) {
            // A vertex of degree 2 then never needs more than one of degree 1 or a shared one.
            beyond.retain(|(_, how)| *how != Use::Paired);
            [degree, beyond, Vec::new()]
        } else {
            // Only some atoms have a mean. Charging by degree alone is never too little.
            [all, Vec::new(), Vec::new()]
        })
    }
}

impl Tariff {
    /// What one end may cost an edge with this label, or for `None` each further unit of label.
    pub fn charges(&self, label: Option<u32>) -> Candidates {
        let units = label.map_or([1, 0, 0], |label| [label, 1, label.min(2)]);
        let mut charges = vec![(Polynomial::ZERO, Use::Shared)];
        for (candidates, units) in self
            .0
            .iter()
            .zip(units)
            .filter(|(c, units)| !c.is_empty() && *units > 0)
        {
            let sums = charges.iter().cartesian_product(candidates).map(
                |((sum, so_far), (price, how))| {
                    (
                        sum + price.scaled(&units.into()),
                        if *how == Use::Shared { *so_far } else { *how },
                    )
                },
            );
            charges = sums.collect();
        }
        charges
    }
}

/// Multipliers that prove the condition under `order`, if any of this kind do.
pub(super) fn multipliers(
    model: &Model,
    transfer: &Transfer,
    piece: Piece,
    order: &dyn Order,
) -> Result<Multipliers, NumberError> {
    // B counts the weight of V ∖ U alone. This spreads it evenly over both boundaries.
    let (fact, times) = match piece {
        Piece::Middle => ("The sides of a middle shape weigh the same", -1),
        Piece::Gamma => ("In a left shape the edges of U outweigh V", 1),
    };
    let balance = Multiple {
        fact: fact.into(),
        vertex_type: None,
        times_largest_of: vec![Rational::new(times, 4).into()],
    };
    let mut multipliers = Multipliers {
        exponent: vec![balance],
        size: Vec::new(),
    };
    for (t, own) in model.types.iter().enumerate() {
        let multiple = |fact: &str, times_largest_of| Multiple {
            fact: fact.into(),
            vertex_type: Some(own.name.clone()),
            times_largest_of,
        };
        let needs = Needs::new(transfer, piece, t);
        let scale = match &undominated(needs.scales.clone(), order)[..] {
            [] => continue,
            [scale] => scale.clone(),
            [first, second, ..] => return Err(NumberError::Open(first - second)),
        };
        for (fact, candidates) in CHARGES.into_iter().zip(needs.tariff(&scale).0) {
            let candidates = undominated(
                candidates.into_iter().map(|(price, _)| price).collect(),
                order,
            );
            if !candidates.iter().all(Polynomial::is_zero) {
                multipliers.exponent.push(multiple(fact, candidates));
            }
        }
        multipliers.size.push(multiple(CHARGES[1], vec![1.into()]));
    }
    Ok(multipliers)
}

/// Drops each candidate that another is known to be at least as large as.
fn undominated(candidates: Vec<Polynomial>, order: &dyn Order) -> Vec<Polynomial> {
    let at_least = |a: &Polynomial, b: &Polynomial| order.implies(&Constraint::non_negative(a - b));
    let mut kept: Vec<Polynomial> = Vec::new();
    for candidate in candidates {
        if !kept.iter().any(|other| at_least(other, &candidate)) {
            kept.retain(|other| !at_least(&candidate, other));
            kept.push(candidate);
        }
    }
    kept
}
