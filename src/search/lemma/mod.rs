//! Looks for a proof of a lemma at every size.

mod colouring;
mod counts;
mod cuts;

use super::arithmetic::{MayBeOpen, Regime};
use crate::family::Lemma;
use crate::kernel::arithmetic::Signs;
use crate::kernel::lemma::{Branch, Context, Statement, Step};
use crate::number::Polynomial;
use crate::reader::lemma::{Certificate, Factors, LemmaError, Logarithms, Translation, Written};
use itertools::Itertools;

/// How many of a branch's last literals, and of its claim's, a proof may aim at.
const LITERALS_TRIED: usize = 3;

/// A count asks for the sign of a parameter only within fewer splits than this, since every branch
/// is proved again in each case.
const MAX_ASKED: usize = 4;

/// A certificate for [`Proved::check`](crate::reader::lemma::Proved::check), if one is found.
pub(crate) fn prove(written: Written) -> Option<Certificate> {
    prove_while(written, &|| true).ok()
}

/// Looks for a certificate, giving up when `goes_on` is false. It is asked before each branch of each case.
pub(crate) fn prove_while(
    written: Written,
    goes_on: &dyn Fn() -> bool,
) -> Result<Certificate, Obstacle> {
    let readings: &[_] = match written.factors() {
        Factors::Absent => &[Logarithms::Limits],
        _ if written.names_a_size() => &[Logarithms::Exact, Logarithms::Limits],
        _ => &[Logarithms::Limits, Logarithms::Exact],
    };
    let attempt = |&logarithms: &Logarithms| {
        let regime = Regime::new(logarithms.assumed(written.family)).or(Err(Obstacle::NotFound))?;
        let mut facts: &[Lemma] = &[];
        let cases = regime.case_tree(|case| {
            let may_ask = case.facts().len() < regime.facts().len() + MAX_ASKED;
            prove_case(written, logarithms, &mut facts, (case, may_ask), goes_on)
        })?;
        let facts = facts.iter().map(|fact| fact.name.clone()).collect();
        Ok(Certificate {
            logarithms,
            facts,
            cases,
        })
    };
    readings
        .iter()
        .map(attempt)
        .find_or_first(Result::is_ok)
        .unwrap_or(Err(Obstacle::NotFound))
}

/// Why no proof was found.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Obstacle {
    #[error("it turns on `{0}`, which proofs cannot read for all sizes at once")]
    Unread(String),
    #[error(
        "no cut table or sum of counting facts rules out one of the ways in which it could fail"
    )]
    NotFound,
    #[error("the parameters fall into too many cases")]
    Open(Polynomial),
    #[error(
        "it has too many shapes or cases, or a norm of sparse input, to be read for all sizes at once"
    )]
    TooLarge,
}

impl MayBeOpen for Obstacle {
    fn open(&self) -> Option<&Polynomial> {
        match self {
            Self::Open(polynomial) => Some(polynomial),
            _ => None,
        }
    }
}

impl From<LemmaError> for Obstacle {
    fn from(error: LemmaError) -> Self {
        match error {
            LemmaError::Open(polynomial) => Self::Open(polynomial),
            LemmaError::TooLarge => Self::TooLarge,
            _ => Self::NotFound,
        }
    }
}

/// The counting `facts` are read only once some branch has no proof by cuts.
fn prove_case<'a>(
    written: Written<'a>,
    logarithms: Logarithms,
    facts: &mut &'a [Lemma],
    (case, may_ask): (&Regime, bool),
    goes_on: &dyn Fn() -> bool,
) -> Result<(Signs, Vec<Step>), Obstacle> {
    let (steps, signs) = case.record(|order| {
        let read = |facts| Translation::new(written, logarithms, facts, order);
        let Translation {
            mut statement,
            failing,
            ..
        } = read(&[])?;
        let (mut has_facts, mut steps) = (false, Vec::new());
        for (position, way) in failing.iter().enumerate() {
            goes_on().then_some(()).ok_or(Obstacle::NotFound)?;
            let context = on_branch(&statement, position, case);
            let aims = aims(context.branch);
            if let Some(proof) = aims.iter().find_map(|aim| cuts::contradict(context, *aim)) {
                steps.push(Step::Cuts(proof));
                continue;
            }
            if !std::mem::replace(&mut has_facts, true) {
                *facts = written.counting_facts();
                statement = read(facts)?.statement;
            }
            // The arithmetic sees all literals at once, so one aim is as good as another.
            let search = aims.first().map(|&literal| counts::Search {
                context: on_branch(&statement, position, case),
                literal,
                case,
                may_ask,
            });
            let proof = search.map_or(Ok(None), |own| own.contradict(goes_on));
            let proof = proof.map_err(Obstacle::Open)?;
            let unread = way.unread.as_ref();
            let unread = unread.map(|part| part.span().text().split_whitespace().join(" "));
            steps.push(proof.ok_or(unread.map_or(Obstacle::NotFound, Obstacle::Unread))?);
        }
        // Checking here records the signs that the kernel will ask for.
        statement
            .check(&steps, case.facts(), order)
            .map_err(LemmaError::from)?;
        Ok::<_, Obstacle>(steps)
    });
    Ok((signs, steps?))
}

fn on_branch<'a>(statement: &'a Statement, position: usize, case: &'a Regime) -> Context<'a> {
    Context {
        statement,
        branch: &statement.branches[position],
        assumed: case.facts(),
        order: case,
    }
}

/// The literals that a proof may aim at.
fn aims(branch: &Branch) -> Vec<usize> {
    let last = |end: usize| (0..end).rev().take(LITERALS_TRIED);
    let all = branch.literals.len();
    let aims = last(all).chain(last(branch.claimed.min(all)));
    aims.unique().collect()
}
