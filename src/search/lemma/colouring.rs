//! Colours the classes of vertex left, in or right, for several cuts that share one budget.

use crate::kernel::lemma::{Colour, Wiring};

/// Choices made before a search gives up.
const MAX_CHOICES: usize = 1500;

/// As many cuts as a [`Budget`] has room for.
pub(crate) const MAX_CUTS: usize = 6;

const LEFT: u8 = 1;
const IN: u8 = 2;
const RIGHT: u8 = 4;

/// Which sets of cuts one class may be in: bit s stands for the cuts whose numbers are the bits
/// of s. A subset of an allowed set is allowed.
#[derive(Clone, Copy)]
pub(crate) struct Budget(u64);

impl Budget {
    pub(crate) fn new(cuts: usize, mut allows: impl FnMut(usize) -> bool) -> Self {
        let allowed = (0..1 << cuts).filter(|set| allows(*set));
        Self(allowed.fold(0, |bits, set| bits | 1 << set))
    }

    pub(crate) fn allows(self, cuts: usize) -> bool {
        self.0 >> cuts & 1 == 1
    }
}

/// A class, and a cut.
type Cell = (usize, usize);

/// For each class and cut, the colours still possible.
type Options = Vec<[u8; MAX_CUTS]>;

struct Search<'a> {
    wirings: &'a [&'a Wiring],
    budgets: &'a [Budget],
    choices: usize,
    /// Trying first the cell that failed last keeps unrelated choices from being retried.
    last_conflict: Option<Cell>,
}

/// A table for each of `wirings`, such that each class keeps its budget. The class `pinned`, if
/// any, is in exactly the given set of cuts.
pub(crate) fn colour(
    wirings: &[&Wiring],
    budgets: &[Budget],
    pinned: Option<(usize, usize)>,
) -> Option<Vec<Vec<Colour>>> {
    let mut search = Search {
        wirings,
        budgets,
        choices: 0,
        last_conflict: None,
    };
    let options = search.solve(search.start(pinned)?)?;
    let colour = |possible: u8| match possible {
        LEFT => Colour::Left,
        IN => Colour::In,
        // Nothing left is joined to it, or right would no longer be possible.
        _ => Colour::Right,
    };
    let table = |cut: usize| options.iter().map(|class| colour(class[cut])).collect();
    Some((0..wirings.len()).map(table).collect())
}

impl Search<'_> {
    fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        itertools::iproduct!(0..self.budgets.len(), 0..self.wirings.len())
    }

    fn start(&self, pinned: Option<(usize, usize)>) -> Option<Options> {
        let mut options = vec![[LEFT | IN | RIGHT; MAX_CUTS]; self.budgets.len()];
        for (class, cut) in self.cells() {
            let (wiring, budget) = (self.wirings[cut], self.budgets[class]);
            let pin = pinned.filter(|(pinned, _)| *pinned == class);
            let barred = [
                (wiring.sources[class], RIGHT),
                (wiring.sinks[class], LEFT),
                (!budget.allows(0), LEFT | RIGHT),
                (!budget.allows(1 << cut), IN),
                (pin.is_some_and(|(_, cuts)| cuts >> cut & 1 == 0), IN),
                (
                    pin.is_some_and(|(_, cuts)| cuts >> cut & 1 == 1),
                    LEFT | RIGHT,
                ),
            ];
            for (_, colours) in barred.iter().filter(|(applies, _)| *applies) {
                self.bar(&mut options, (class, cut), *colours)?;
            }
        }
        Some(options)
    }

    fn cuts_where(&self, class: &[u8; MAX_CUTS], test: impl Fn(u8) -> bool) -> usize {
        let cuts = (0..self.wirings.len()).filter(|cut| test(class[*cut]));
        cuts.fold(0, |set, cut| set | 1 << cut)
    }

    /// Rules out colours of a cell, with all that follows. `None` if some cell is left with none.
    fn bar(&self, options: &mut Options, cell: Cell, colours: u8) -> Option<()> {
        let mut pending = vec![(cell, colours)];
        while let Some(((class, cut), colours)) = pending.pop() {
            if options[class][cut] & colours == 0 {
                continue;
            }
            options[class][cut] &= !colours;
            match options[class][cut] {
                0 => return None,
                side @ (LEFT | RIGHT) => {
                    let opposite = side ^ (LEFT | RIGHT);
                    let joined = self.wirings[cut].joins[class].iter();
                    let open = joined.filter(|other| options[**other][cut] & opposite != 0);
                    pending.extend(open.map(|other| ((*other, cut), opposite)));
                }
                IN => {
                    let spent = self.cuts_where(&options[class], |colours| colours == IN);
                    let dear = (0..self.wirings.len())
                        .filter(|other| !self.budgets[class].allows(spent | 1 << other));
                    pending.extend(dear.map(|other| ((class, other), IN)));
                }
                _ => {}
            }
        }
        Some(())
    }

    /// The colour of an undecided cell that constrains no other cell, if it has one.
    fn harmless(&self, options: &Options, (class, cut): Cell) -> Option<u8> {
        let joined = &self.wirings[cut].joins[class];
        let possible = self.cuts_where(&options[class], |colours| colours & IN != 0);
        if joined.iter().all(|other| options[*other][cut] & RIGHT == 0) {
            Some(LEFT)
        } else {
            self.budgets[class].allows(possible).then_some(IN)
        }
    }

    /// Only a cell that cannot be right needs a choice: all the others can be right together.
    fn solve(&mut self, mut options: Options) -> Option<Options> {
        let undecided = |options: &Options, (class, cut): Cell| options[class][cut] == LEFT | IN;
        for cell in self.cells() {
            if undecided(&options, cell)
                && let Some(colour) = self.harmless(&options, cell)
            {
                self.bar(&mut options, cell, !colour)?;
            }
        }
        let mut candidates = self.last_conflict.into_iter().chain(self.cells());
        let Some(cell) = candidates.find(|cell| undecided(&options, *cell)) else {
            return Some(options);
        };
        for colour in [IN, LEFT] {
            self.choices += 1;
            if self.choices > MAX_CHOICES {
                return None;
            }
            let mut chosen = options.clone();
            if self.bar(&mut chosen, cell, !colour).is_none() {
                self.last_conflict = Some(cell);
            } else if let Some(solved) = self.solve(chosen) {
                return Some(solved);
            }
        }
        None
    }
}
