//! The arithmetic of a check, for a solver to repeat.

use super::verdict::title;
use crate::family::Family;
use crate::kernel::conditions::Proved;
use crate::number::Constraint;
use crate::render::smtlib::obligation;
use crate::search::conditions::Face;

/// SMT-LIB: each comparison that a proof rests on, to which a solver should answer `unsat`, and
/// each face that the assumptions cross, for which it should find a model.
pub(crate) fn obligations<'a>(
    family: &Family,
    theorems: impl IntoIterator<Item = &'a Proved>,
    crossed: &[Face],
) -> String {
    let mut script = String::new();
    let mut state = |context: &str, goal: &Constraint, facts: &[Constraint]| {
        let title = format!("{context}: {}", family.symbols().constraint_formula(goal));
        script += &obligation(&title, goal, facts, family.symbols());
    };
    for proved in theorems {
        for (facts, argument) in proved.cases() {
            for (claim, _) in &argument.signs.0 {
                state(&title(proved.proof().condition), claim, facts);
            }
        }
    }
    for face in crossed {
        state("Crossed face", &face.constraint(), &family.constraints());
    }
    script
}
