//! Drops the inequalities that follow from others.

use super::prove;
use crate::number::Constraint;
use itertools::Itertools;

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
    for place in (0..items.len()).rev() {
        let goal = facts.remove(context.len() + place);
        if follows(&goal, &facts) {
            items.remove(place);
        } else {
            facts.insert(context.len() + place, goal);
        }
    }
    items
}

pub(super) fn follows(goal: &Constraint, facts: &[Constraint]) -> bool {
    facts.contains(goal) || prove(goal, facts).is_some()
}
