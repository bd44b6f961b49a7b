//! Finds the cuts that contradict a literal: which minima to use, how often, and their tables.

use super::colouring::{Budget, MAX_CUTS, colour};
use crate::kernel::lemma::{
    Context, CutProof, Cuts, Form, Minimum, Predicates, Table, Wiring, predicates_of,
};
use crate::number::{Constraint, Polynomial, Rational, Value};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::iter::{once, repeat};

/// The most cuts that are tried beyond those that the goal itself calls for.
const MAX_OPTIONAL_CUTS: usize = 3;

/// The most choices of cuts that are tried for one goal.
const MAX_ATTEMPTS: usize = 200;

/// Squeezing takes a search for each class, so it is tried on no more classes than this.
const MAX_SQUEEZED_CLASSES: usize = 300;

/// How many of the other literals are tried as a help to the one that is aimed at.
const MAX_HELPERS: usize = 2;

/// A minimum or a literal, by its number, with its multiplier.
type Use = (Polynomial, usize);

struct Search<'a> {
    context: Context<'a>,
    minima: Vec<&'a Minimum>,
    literal: usize,
    helper: Option<Use>,
    /// What is to be shown not to be negative.
    goal: Form,
}

/// The classes for one choice of predicates, with the networks that have been laid over them.
struct Board<'a> {
    known: Cuts<'a>,
    wirings: FxHashMap<usize, Wiring>,
}

pub(crate) fn contradict(context: Context, literal: usize) -> Option<CutProof> {
    let (statement, literals) = (context.statement, &context.branch.literals);
    let form = |position: usize| Form::new(statement, &literals[position].polynomial);
    let others = (0..literals.len()).rev().filter(|other| *other != literal);
    let others = others.filter_map(|other| Some((other, form(other)?.predicates())));
    let others = others.filter(|(_, own)| *own != 0).collect_vec();
    let predicates = others.iter().fold(0, |all, (_, own)| all | own);
    let search = |helper| Search::new(context, literal, helper);
    let alone = search(None).and_then(|search| {
        let types = search.goal.predicates() & statement.types();
        let sets = [0, predicates & !statement.types(), predicates | types];
        let direct = sets.into_iter().dedup().find_map(|own| search.direct(own));
        direct.or_else(|| search.squeezing(predicates | search.goal.predicates()))
    });
    alone.or_else(|| {
        let helpers = others.iter().take(MAX_HELPERS);
        let mut helpers = helpers.cartesian_product(multipliers(context, &form(literal)?));
        helpers.find_map(|((other, _), multiplier)| search(Some((multiplier, *other)))?.direct(0))
    })
}

/// The multipliers worth trying: the sizes of a form's own coefficients.
fn multipliers(context: Context, form: &Form) -> Vec<Polynomial> {
    // Where the counts of a type are written with its weight, a cut's multiplier is what is left.
    let weights = &context.statement.weights;
    let per_weight = |(c, weight): (&Polynomial, &Polynomial)| {
        let quotient = Value::from(c.clone()).checked_div(&weight.clone().into());
        quotient.ok()?.as_polynomial()
    };
    let pairs = form.coefficients().cartesian_product(weights);
    let sizes = pairs.filter(|_| weights.len() > 1).filter_map(per_weight);
    let sizes = sizes.chain(form.coefficients().cloned());
    sizes
        .flat_map(|c| [-&c, c])
        .filter(|c| context.order.implies(&Constraint::positive(c.clone())))
        .sorted_by_key(|c| (c.degree(), c.clone()))
        .dedup()
        .collect()
}

impl<'a> Search<'a> {
    /// `None` if no cuts could help, since they bear only on sums over vertices.
    fn new(context: Context<'a>, literal: usize, helper: Option<Use>) -> Option<Self> {
        let goal = context.combined(literal, helper.as_ref()).ok()?.negated()?;
        let goal = Form::new(context.statement, &goal.polynomial)
            .filter(|form| form.rest_meets(goal.relation, context.order))?;
        Some(Self {
            context,
            minima: context.minima(),
            literal,
            helper,
            goal,
        })
    }

    fn proof(
        &self,
        predicates: Predicates,
        squeezes: Vec<Vec<Table>>,
        cuts: Vec<(Polynomial, Table)>,
    ) -> CutProof {
        CutProof {
            literal: self.literal,
            helper: self.helper.clone(),
            predicates: (0..self.context.statement.predicates.len())
                .filter(|own| predicates >> own & 1 == 1)
                .collect(),
            squeezes,
            cuts,
        }
    }

    /// Each choice of cuts. A minimum separator that the goal subtracts is always bounded by a cut.
    fn choices(&self) -> impl Iterator<Item = Vec<Use>> {
        let (statement, order) = (self.context.statement, self.context.order);
        let is_positive = |p: &Polynomial| order.implies(&Constraint::positive(p.clone()));
        let literals = self.context.branch.literals.iter();
        let forms = literals.filter_map(|literal| Form::new(statement, &literal.polynomial));
        let named = forms.fold(0, |predicates, form| predicates | form.predicates());
        let (mut needed, mut optional) = (Vec::new(), Vec::new());
        for (number, minimum) in self.minima.iter().enumerate() {
            let is_found = number < statement.minima.len();
            match self.goal.coefficient(&minimum.separator).map(|c| -c) {
                Some(multiplier) if is_found && is_positive(&multiplier) => {
                    needed.push((multiplier, number))
                }
                None if is_found && minimum.separator.predicates() & !named != 0 => {}
                _ => optional.push(number),
            }
        }
        let multipliers = multipliers(self.context, &self.goal);
        let room = MAX_CUTS.saturating_sub(needed.len()).min(MAX_OPTIONAL_CUTS);
        let more =
            (1..=room).flat_map(move |count| optional.clone().into_iter().combinations(count));
        let more = more.cartesian_product(multipliers);
        let all = once(needed.clone()).chain(more.map(move |(numbers, multiplier)| {
            let more = repeat(multiplier).zip(numbers);
            needed.iter().cloned().chain(more).collect()
        }));
        let all = all.take(MAX_ATTEMPTS);
        let halved = all.clone().filter_map(|uses| self.halved(uses));
        all.chain(halved).filter(|uses| uses.len() <= MAX_CUTS)
    }

    /// The choice with half of a cut measured against a second minimum of the same network, as a
    /// bound needs that takes the mean of the two sides of a middle shape.
    fn halved(&self, mut uses: Vec<Use>) -> Option<Vec<Use>> {
        let mut pairs = (0..uses.len()).cartesian_product(0..self.minima.len());
        let (place, twin) = pairs.find(|&(place, twin)| {
            let number = uses[place].1;
            number < twin
                && self.minima[number].network == self.minima[twin].network
                && uses.iter().all(|(_, used)| *used != twin)
        })?;
        uses[place].0 = uses[place].0.scaled(&Rational::HALF);
        uses.push((uses[place].0.clone(), twin));
        Some(uses)
    }

    fn residual(&self, uses: &[Use]) -> Form {
        let minima = uses.iter().map(|(times, own)| (times, self.minima[*own]));
        self.context.statement.with_minima(&self.goal, minima)
    }

    fn board(&self, predicates: Predicates) -> Option<Board<'a>> {
        Some(Board {
            known: Cuts::new(self.context, predicates).ok()?,
            wirings: FxHashMap::default(),
        })
    }

    /// A proof without squeezing, over as few predicates as each choice of cuts needs beside `predicates`.
    fn direct(&self, predicates: Predicates) -> Option<CutProof> {
        let (statement, mut boards) = (self.context.statement, FxHashMap::default());
        self.choices().find_map(|uses| {
            let networks = uses.iter().map(|(_, number)| &self.minima[*number].network);
            let measured = self.residual(&uses).predicates() & !statement.types();
            let sides = predicates_of(networks.flat_map(|own| [&own.sources, &own.sinks]));
            let predicates = statement.kept(predicates | measured | sides);
            let board = boards.entry(predicates);
            let board = board.or_insert_with(|| self.board(predicates)).as_mut()?;
            let cuts = self.cuts(board, uses)?;
            Some(self.proof(predicates, Vec::new(), cuts))
        })
    }

    fn cuts(&self, board: &mut Board, uses: Vec<Use>) -> Option<Vec<(Polynomial, Table)>> {
        let residual = self.residual(&uses);
        let spent = |cuts: usize| {
            let inside = (0..uses.len()).filter(|cut| cuts >> cut & 1 == 1);
            inside.map(|cut| uses[cut].0.clone()).sum()
        };
        let spent: Vec<Polynomial> = (0..1 << uses.len()).map(spent).collect();
        // Classes that the goal does not tell apart share one budget.
        let mut known = FxHashMap::default();
        let telling = residual.predicates() | self.context.statement.types();
        let mut budgets = Vec::new();
        for (position, class) in board.known.classes().iter().enumerate() {
            let affords = |cuts: usize| board.known.affords(&residual, position, &spent[cuts]);
            let budget = *known
                .entry(class & telling)
                .or_insert_with(|| Budget::new(uses.len(), affords));
            budgets.push(budget.allows(0).then_some(budget)?);
        }
        let (multipliers, numbers): (Vec<_>, Vec<_>) = uses.into_iter().unzip();
        let tables = self.tables(board, &numbers, &budgets, None)?;
        Some(multipliers.into_iter().zip(tables).collect())
    }

    fn tables(
        &self,
        board: &mut Board,
        numbers: &[usize],
        budgets: &[Budget],
        pinned: Option<(usize, usize)>,
    ) -> Option<Vec<Table>> {
        for &number in numbers {
            if !board.wirings.contains_key(&number) {
                let wiring = board.known.wiring(self.minima[number]).ok()?;
                board.wirings.insert(number, wiring);
            }
        }
        let wirings = numbers.iter().map(|own| &board.wirings[own]).collect_vec();
        let tables = numbers.iter().zip(colour(&wirings, budgets, pinned)?);
        let table = |(&minimum, colours)| Table { minimum, colours };
        Some(tables.map(table).collect())
    }

    /// A proof that first shows classes to be empty, as long as that is possible.
    fn squeezing(&self, predicates: Predicates) -> Option<CutProof> {
        let predicates = (self.minima.iter()).fold(predicates, |all, own| all | own.predicates());
        let mut board = self
            .board(predicates)
            .filter(|board| board.known.classes().len() <= MAX_SQUEEZED_CLASSES)?;
        let mut squeezes = Vec::new();
        loop {
            let groups = (1..=2).flat_map(|count| (0..self.minima.len()).combinations(count));
            let before = squeezes.len();
            for numbers in groups {
                while let Some(tables) = self.squeeze(&mut board, &numbers) {
                    board.known.squeeze(&tables).ok()?;
                    board.wirings.clear();
                    squeezes.push(tables);
                    if let Some(cuts) = self.cuts(&mut board, Vec::new()) {
                        return Some(self.proof(predicates, squeezes, cuts));
                    }
                }
            }
            if squeezes.len() == before {
                break;
            }
        }
        let mut choices = self.choices().filter(|_| !squeezes.is_empty());
        let cuts = choices.find_map(|uses| self.cuts(&mut board, uses))?;
        drop(choices);
        Some(self.proof(predicates, squeezes, cuts))
    }

    /// Cuts of these minima that show at least one class to be empty.
    fn squeeze(&self, board: &mut Board, numbers: &[usize]) -> Option<Vec<Table>> {
        let minima = numbers.iter().map(|own| self.minima[*own]).collect_vec();
        let classes = board.known.classes().to_vec();
        let allowed = |class: Predicates| {
            let holding = minima.iter().filter(|own| own.separator.contains(class));
            holding.count() as u32
        };
        let budget = |class: &Predicates| {
            Budget::new(minima.len(), |cuts| cuts.count_ones() <= allowed(*class))
        };
        let budgets = classes.iter().map(budget).collect_vec();
        let empties = |&(position, cuts): &(usize, usize)| {
            let class = classes[position];
            let strays =
                |(cut, m): (usize, &&Minimum)| cuts >> cut & 1 == 1 && m.avoided.contains(class);
            budgets[position].allows(cuts)
                && (cuts.count_ones() < allowed(class) || minima.iter().enumerate().any(strays))
        };
        let mut pins = (0..classes.len())
            .cartesian_product(0..1 << minima.len())
            .filter(empties);
        pins.find_map(|pin| self.tables(board, numbers, &budgets, Some(pin)))
    }
}
