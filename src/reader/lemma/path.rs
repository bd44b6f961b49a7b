//! One way through a statement: an answer to each question that depends on the instance.

use crate::language::Expr;
use crate::number::{Constraint, Order, Polynomial, Symbol};
use indexmap::IndexMap;
use std::cmp::Ordering;
use std::sync::{Mutex, MutexGuard, PoisonError};

const NEGATIVE: u8 = 1;
const ZERO: u8 = 2;
const POSITIVE: u8 = 4;

/// An order that answers every question about the unknowns, by choosing, and remembers what it
/// chose. [`Self::advance`] goes through all the choices, so some path fits each instance.
///
/// No unknown is negative. Questions about parameters and constants alone go to the `ambient` order.
pub(crate) struct Path<'a> {
    ambient: &'a dyn Order,
    first_unknown: Symbol,
    state: Mutex<State>,
}

/// What a choice answers.
#[derive(PartialEq)]
pub(crate) enum Question {
    Sign(Polynomial),
    Truth(Expr),
    /// Which of two numbers of equal growth is larger.
    Tie,
    /// Which type or kind a variable is.
    Sort,
}

#[derive(Default)]
struct State {
    /// Each choice, with the number of its options and its question.
    choices: Vec<(usize, usize, Question)>,
    /// Whether a choice was replayed for another question than its own.
    strayed: bool,
    made: usize,
    /// The signs still open to each polynomial that was chosen for, latest last.
    signs: IndexMap<Polynomial, u8>,
}

impl State {
    fn choose(&mut self, question: Question, options: usize) -> usize {
        match self.choices.get(self.made) {
            Some((.., asked)) => self.strayed |= *asked != question,
            None => self.choices.push((0, options, question)),
        }
        self.made += 1;
        self.choices[self.made - 1].0
    }
}

impl<'a> Path<'a> {
    pub(crate) fn new(ambient: &'a dyn Order, first_unknown: Symbol) -> Self {
        Self {
            ambient,
            first_unknown,
            state: Mutex::default(),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts the next path, and tells whether there is one. `None` if the last did not ask the
    /// questions that it replayed, since paths may then have been missed.
    pub(crate) fn advance(&self) -> Option<bool> {
        let mut state = self.state();
        if state.strayed || state.made < state.choices.len() {
            return None;
        }
        state.made = 0;
        state.signs.clear();
        while let Some((choice, options, question)) = state.choices.pop() {
            if choice + 1 < options {
                state.choices.push((choice + 1, options, question));
                return Some(true);
            }
        }
        Some(false)
    }

    /// Forgets all choices, and tells whether there were any.
    pub(crate) fn restart(&self) -> bool {
        std::mem::take(&mut *self.state()).made > 0
    }

    /// One of `0..options`.
    pub(crate) fn choose(&self, question: Question, options: usize) -> usize {
        self.state().choose(question, options)
    }

    pub(crate) fn has_unknown(&self, polynomial: &Polynomial) -> bool {
        polynomial.symbols().last() >= Some(&self.first_unknown)
    }

    /// Whether a polynomial in the unknowns is positive.
    pub(crate) fn is_positive(&self, polynomial: &Polynomial) -> bool {
        if polynomial.is_zero() {
            return false;
        }
        let (key, positive) = key(polynomial);
        let mut state = self.state();
        let open = state
            .signs
            .get(&key)
            .copied()
            .unwrap_or_else(|| self.evident(&key));
        if open & positive == 0 || open == positive {
            return open == positive;
        }
        let answer = state.choose(Question::Sign(key.clone()), 2) == 1;
        state.signs.shift_remove(&key);
        state
            .signs
            .insert(key, if answer { positive } else { open & !positive });
        answer
    }

    /// Records that an unknown is positive in every instance.
    pub(crate) fn assume_positive(&self, unknown: Symbol) {
        self.state().signs.insert(unknown.into(), POSITIVE);
    }

    /// The signs that a polynomial whose last coefficient is positive can have, by its form alone.
    fn evident(&self, polynomial: &Polynomial) -> u8 {
        let only_unknowns = polynomial.symbols().first() >= Some(&self.first_unknown);
        if !only_unknowns || !polynomial.sides().1.is_zero() {
            NEGATIVE | ZERO | POSITIVE
        } else if polynomial.constant_term().is_zero() {
            ZERO | POSITIVE
        } else {
            POSITIVE
        }
    }

    /// What was chosen, as inequalities.
    pub(crate) fn literals(&self) -> Vec<Constraint> {
        let mut literals = Vec::new();
        for (polynomial, &signs) in &self.state().signs {
            for (side, barred) in [(polynomial.clone(), NEGATIVE), (-polynomial, POSITIVE)] {
                match (signs & barred, signs & ZERO) {
                    (0, 0) => literals.push(Constraint::positive(side)),
                    (0, _) => literals.push(Constraint::non_negative(side)),
                    _ => {}
                }
            }
        }
        literals
    }
}

/// The multiple whose last coefficient is 1, and its sign when `polynomial` is positive.
fn key(polynomial: &Polynomial) -> (Polynomial, u8) {
    match polynomial.terms().last() {
        Some((_, last)) if last.is_negative() => (-polynomial.normalised(), NEGATIVE),
        _ => (polynomial.normalised(), POSITIVE),
    }
}

impl Order for Path<'_> {
    fn sign(&self, polynomial: &Polynomial) -> Option<Ordering> {
        if !self.has_unknown(polynomial) {
            self.ambient.sign(polynomial)
        } else if self.is_positive(polynomial) {
            Some(Ordering::Greater)
        } else if self.is_positive(&-polynomial) {
            Some(Ordering::Less)
        } else {
            Some(Ordering::Equal)
        }
    }

    fn implies(&self, constraint: &Constraint) -> bool {
        if self.has_unknown(&constraint.polynomial) {
            self.sign(&constraint.polynomial)
                .is_some_and(|sign| constraint.relation.allows(sign))
        } else {
            self.ambient.implies(constraint)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Path, Question};
    use crate::number::{NoAssumptions, Symbol};

    #[test]
    fn a_replay_must_ask_the_same_questions() {
        for (replay, next) in [
            (Some(Question::Tie), Some(false)),
            (Some(Question::Sort), None),
            (None, None),
        ] {
            let path = Path::new(&NoAssumptions, Symbol(1));
            assert_eq!(path.choose(Question::Tie, 2), 0);
            assert_eq!(path.advance(), Some(true));
            assert!(replay.is_none_or(|question| path.choose(question, 2) == 1));
            assert_eq!(path.advance(), next);
        }
    }
}
