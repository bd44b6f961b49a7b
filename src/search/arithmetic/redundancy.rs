//! Drops the inequalities that follow from others.

use super::system::is_linear;
use super::{Regime, prove};
use crate::linear::{Relaxation, System};
use crate::number::{Constraint, Relation};
use itertools::Itertools;
use rayon::prelude::*;

/// Drops each constraint that is proved from `context` and those that remain, last first. The rest
/// keep their order and their solutions. Of two that say the same, the earlier stays.
pub(crate) fn irredundant(context: &[Constraint], constraints: Vec<Constraint>) -> Vec<Constraint> {
    irredundant_by(context, constraints, Constraint::clone)
}

/// As [`irredundant`], for items that each state a constraint.
pub(crate) fn irredundant_by<T>(
    context: &[Constraint],
    mut items: Vec<T>,
    constraint: impl Fn(&T) -> Constraint,
) -> Vec<T> {
    let stated = items.iter().map(constraint);
    let mut facts = context.iter().cloned().chain(stated).collect_vec();
    let (relaxation, is_decided) = (Relaxation::new(&facts), is_linear(&facts));
    let mut system = relaxation.system();
    let blank = relaxation.row(&Constraint::BLANK);
    for place in (context.len()..facts.len()).rev() {
        let goal = facts.remove(place);
        let is_spare = match goal.negated().filter(|_| is_decided) {
            Some(denial) => {
                system.replace(place, &relaxation.row(&denial));
                system.solve().is_err()
            }
            None => follows(&goal, &facts),
        };
        if is_spare {
            items.remove(place - context.len());
            system.replace(place, &blank);
        } else {
            facts.insert(place, goal);
            system.replace(place, &relaxation.rows[place]);
        }
    }
    items
}

/// For each of the linear `walls`, a point on it that is strictly inside the others and the
/// `context`, if there is one. Its numbers need not be small.
pub(crate) fn points_on(context: &[Constraint], walls: &[Constraint]) -> Vec<Option<Regime>> {
    let strictly = |fact: &Constraint| match fact.relation {
        Relation::NonNegative if fact.truth().is_none() => {
            Constraint::positive(fact.polynomial.clone())
        }
        _ => fact.clone(),
    };
    let facts = walls.iter().chain(context).map(strictly).collect_vec();
    if !is_linear(&facts) {
        return vec![None; walls.len()];
    }
    let relaxation = Relaxation::new(&facts);
    let whole = relaxation.system();
    let point = |system: &mut System, (place, wall): (usize, &Constraint)| {
        let on_it = Constraint::zero(wall.polynomial.clone());
        system.replace(place, &relaxation.row(&on_it));
        let found = system.solve().ok();
        system.replace(place, &relaxation.rows[place]);
        Some(Regime::at(relaxation.values(found?)))
    };
    walls
        .par_iter()
        .enumerate()
        .map_with(whole, point)
        .collect()
}

pub(super) fn follows(goal: &Constraint, facts: &[Constraint]) -> bool {
    facts.contains(goal) || prove(goal, facts).is_some()
}
