//! Case distinctions as an author would state them.

use crate::kernel::arithmetic::{Case, Cases};
use crate::number::Constraint;
use crate::search::arithmetic::{MayBeOpen, Regime};

impl Regime {
    /// As [`Regime::cases`], but neighbouring cases with equal results are one: `>` and `=` become `>=`.
    pub fn merged_cases<T: PartialEq, E: MayBeOpen>(
        &self,
        evaluate: impl FnMut(&Regime) -> Result<T, E>,
    ) -> Result<Vec<Case<T>>, E> {
        self.case_tree(evaluate).map(merged)
    }
}

fn merged<T: PartialEq>(tree: Cases<T>) -> Vec<Case<T>> {
    let (on, branches) = match tree {
        Cases::Case(value) => return vec![(Vec::new(), value)],
        Cases::Empty(_) => return Vec::new(),
        Cases::Split { on, branches } => (on, *branches),
    };
    let [above, tie, below] = branches.map(merged);
    let fits = |side: &Vec<Case<T>>| side.is_empty() || *side == tie;
    if fits(&above) && fits(&below) {
        return tie;
    }
    let (with_above, with_below) = (above == tie, below == tie);
    let side = |polynomial, with_tie| match with_tie {
        true => Constraint::non_negative(polynomial),
        false => Constraint::positive(polynomial),
    };
    let tie = if with_above || with_below {
        Vec::new()
    } else {
        tie
    };
    let sides = [
        (side(on.clone(), with_above), above),
        (Constraint::zero(on.clone()), tie),
        (side(-&on, with_below), below),
    ];
    let narrowed = |(side, cases): (Constraint, Vec<Case<T>>)| {
        cases
            .into_iter()
            .map(move |(when, value)| ([vec![side.clone()], when].concat(), value))
    };
    sides.into_iter().flat_map(narrowed).collect()
}
