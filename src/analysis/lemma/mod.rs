//! Tests a lemma on all small instances, and tries to prove it for every size.
//!
//! ```
//! use shapeproof::analysis::{lemma, run::Control};
//! use shapeproof::family::{LemmaFile, Overrides};
//! use shapeproof::kernel::{Verdict, lemma::Statement};
//! use shapeproof::search::arithmetic::Regime;
//!
//! let text = r#"
//!     [[lemma]]
//!     name = "Norm bounds multiply"
//!     forall = ["a: proper", "b: proper"]
//!     claim = "norm(compose(a, b)) <= norm(a) * norm(b)"
//! "#;
//! let file = LemmaFile::parse("norms.toml", text, &Overrides::default())?;
//! let statement = Statement { family: &file.family, lemma: &file.lemmas[0] };
//! let regime = Regime::new(file.family.constraints())?;
//! let outcome = lemma::test(statement, &regime, Default::default(), &Control::default());
//! assert_eq!(outcome.verdict(), Verdict::Proved);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cases;
mod explain;
mod judge;
mod patterns;
mod plan;
mod sweep;
mod tally;
mod tuples;

pub use explain::{Explained, Shown, explain};
pub use patterns::{MAX_GLUINGS, PatternsError, Tradeoff, patterns};
pub use plan::{MAX_COPIES, Size};
pub use sweep::Cut;
pub use tally::{Counts, Examples, Found, Rank, Smallest, TIGHT_EXAMPLES, Unsettled};

use super::run::Control;
use crate::family::{Expectation, Lemma};
use crate::kernel::Verdict;
use crate::kernel::lemma::{Proved, Statement};
use crate::language::{Class, Evaluator, Expr, Node};
use crate::number::ExactPowers;
use crate::search::{self, arithmetic::Regime};
use crate::shape::{self, Shard};

/// How a lemma stands.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub proved: Option<Proved>,
    pub examples: Examples,
    /// Each size that was finished, counting the vertices and labels of all listed shapes together.
    pub levels: Vec<(Size, Counts)>,
    /// With several shape variables, the sizes to which each went by itself.
    pub each: Vec<(String, Vec<Size>)>,
    /// The largest power in an index that was tried.
    pub largest_power: u32,
    /// The largest value that was tried for a natural number, if the lemma has one.
    pub largest_natural: Option<u64>,
    pub cut: Option<Cut>,
}

/// What decides a verdict.
#[derive(Clone, Copy, Debug)]
pub struct Findings {
    pub refuted: bool,
    pub proved: bool,
    /// Some instance was left unsettled.
    pub unsettled: bool,
    pub has_instance: bool,
    pub was_cut: bool,
}

impl Findings {
    pub fn verdict(self) -> Verdict {
        match self {
            Self { refuted: true, .. } => Verdict::Refuted,
            Self { proved: true, .. } => Verdict::Proved,
            Self {
                unsettled: true, ..
            }
            | Self {
                has_instance: false,
                was_cut: true,
                ..
            } => Verdict::Undecided,
            Self {
                has_instance: false,
                ..
            } => Verdict::Vacuous,
            _ => Verdict::Bounded,
        }
    }
}

impl Outcome {
    pub fn verdict(&self) -> Verdict {
        let findings = Findings {
            refuted: self.examples.failing.is_full(),
            proved: self.proved.is_some(),
            unsettled: self.unsettled().is_some(),
            has_instance: self.counts().instances > 0,
            was_cut: self.cut.is_some(),
        };
        findings.verdict()
    }

    /// The instances of the finished sizes.
    pub fn counts(&self) -> Counts {
        self.levels
            .iter()
            .fold(Counts::default(), |sum, (_, counts)| sum + *counts)
    }

    pub fn unsettled(&self) -> Option<&Unsettled> {
        self.examples
            .undefined
            .first()
            .or(self.examples.inexact.first())
    }
}

impl Expectation {
    pub fn is_met_by(self, verdict: Verdict) -> bool {
        match self {
            Self::Holds => matches!(verdict, Verdict::Proved | Verdict::Bounded),
            Self::Proved => verdict == Verdict::Proved,
            Self::Refuted => verdict == Verdict::Refuted,
        }
    }
}

/// Searches a shard of the lemma's small instances, smallest first, and then looks for a proof.
///
/// `regime` is that of the family's assumptions.
pub fn test(statement: Statement, regime: &Regime, shard: Shard, control: &Control) -> Outcome {
    let order = ExactPowers(regime);
    let evaluator = Evaluator::new(statement.scope(), &order);
    let plan = plan::Plan::new(statement, evaluator.weights());
    let whole = cases::Case::new(regime.clone(), Vec::new());
    let questions = judge::Questions::new(
        statement,
        whole,
        plan.largest_natural,
        plan.classes_are_known,
    );
    let mut sweep = sweep::Sweep {
        plan: &plan,
        questions: &questions,
        evaluator: &evaluator,
        shard,
        control,
        idle: Default::default(),
        catalogues: Default::default(),
        examples: Examples::default(),
        levels: Vec::new(),
    };
    let cut = sweep.run().err();
    let variables = &statement.lemma.variables;
    let sizes = |class| {
        sweep
            .catalogues
            .sizes(class)
            .iter()
            .copied()
            .take(sweep.levels.len())
            .collect()
    };
    let each = variables.iter().filter_map(|variable| {
        Some((variable.name.clone(), sizes(listed_class(&variable.class)?)))
    });
    Outcome {
        proved: prove(statement, &sweep.examples),
        each: each.filter(|_| plan.classes.len() > 1).collect(),
        largest_power: plan.largest_power,
        largest_natural: variables
            .iter()
            .any(|v| v.class == Class::Natural)
            .then_some(plan.largest_natural),
        examples: sweep.examples,
        levels: sweep.levels,
        cut,
    }
}

fn prove(statement: Statement, examples: &Examples) -> Option<Proved> {
    let example = examples
        .holding
        .first()
        .filter(|_| !examples.failing.is_full() && !examples.undefined.is_full())?;
    Proved::check(statement, &search::lemma::prove(statement)?, example).ok()
}

/// The enumerator's name for a class whose shapes are listed, and not derived from others.
fn listed_class(class: &Class) -> Option<shape::Class> {
    match class {
        Class::Shape => Some(shape::Class::Shape),
        Class::Proper => Some(shape::Class::Proper),
        Class::Left => Some(shape::Class::Left),
        Class::Middle => Some(shape::Class::Middle),
        Class::Gamma => Some(shape::Class::Gamma),
        _ => None,
    }
}

/// If `shape` is a variable of a listed class, its place among such variables.
fn listed_variable(lemma: &Lemma, shape: &Expr) -> Option<usize> {
    let Node::Variable(position) = *shape.node() else {
        return None;
    };
    let is_listed = |variable: &&crate::language::Variable| listed_class(&variable.class).is_some();
    lemma.variables.get(position).filter(is_listed)?;
    Some(lemma.variables[..position].iter().filter(is_listed).count())
}
