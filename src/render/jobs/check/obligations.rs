//! The arithmetic of a check, for a solver to repeat.

use super::verdict::title;
use crate::analysis::conditions::Check;
use crate::family::Family;
use crate::number::Constraint;
use crate::render::smtlib::obligation;

/// SMT-LIB: each comparison that a proof rests on, to which a solver should answer `unsat`, and
/// each face that the assumptions cross, for which it should find a model.
pub fn obligations(family: &Family, check: &Check) -> String {
    let mut script = String::new();
    let mut state = |context: &str, goal: &Constraint, facts: &[Constraint]| {
        let title = format!("{context}: {}", family.symbols().constraint_formula(goal));
        script += &obligation(&title, goal, facts, family.symbols());
    };
    for proved in check.outcomes.iter().filter_map(|outcome| outcome.proved()) {
        for (facts, argument) in proved.cases() {
            for (claim, _) in &argument.signs.0 {
                state(&title(proved.proof().condition), claim, facts);
            }
        }
    }
    for face in &check.crossed {
        state("Crossed face", &face.constraint(), &family.constraints());
    }
    script
}
