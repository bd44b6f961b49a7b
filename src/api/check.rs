//! The `check` job.

use super::answer::{Described, serialize_as_json};
use super::{Control, Family, Format, Reach, Result, Shard, Status, Verdict};
use crate::analysis::conditions::{self, Degree, LowDegreeCheck, Outcome};
use crate::kernel::{Coefficient, Subject};
use crate::render::Document;
use crate::render::jobs::check::{
    check_document, check_json, low_degree_document, low_degree_json, low_degree_proof,
    obligations, proofs_document,
};
use serde::Serialize;

/// What [`Family::check_with`] is asked.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct CheckOptions {
    /// Ask instead whether low-degree polynomials fail to tell planted from null
    #[cfg_attr(feature = "cli", arg(long, conflicts_with_all = ["at", "shard"]))]
    pub low_degree: bool,

    /// Write the proofs out; LaTeX and HTML always have them
    #[cfg_attr(feature = "cli", arg(long))]
    pub proof: bool,

    /// Give the explicit degree where this holds, such as "k = n^(1/3)"; may be repeated
    #[cfg_attr(feature = "cli", arg(long, value_name = "EQUATION"))]
    pub at: Vec<String>,

    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub reach: Reach,

    /// Do only share I of K of the exact matrices, as JSON for `shapeproof merge`
    #[cfg_attr(feature = "cli", arg(long, value_name = "I/K"))]
    pub shard: Option<Shard>,
}

/// How the sufficient conditions stand for a family, or whether low-degree polynomials fail.
pub struct Check {
    family: Family,
    options: CheckOptions,
    pub(super) result: Checked,
}

pub(super) enum Checked {
    Conditions(Box<conditions::Check>, Option<Degree>),
    LowDegree(LowDegreeCheck),
}

impl Family {
    /// Proves or refutes the sufficient conditions, for all parameters that the assumptions allow.
    pub fn check(&self) -> Result<Check> {
        self.check_with(&CheckOptions::default(), &Control::default())
    }

    /// As [`check`](Self::check), with options. If it is stopped, it reports what it finished.
    pub fn check_with(&self, options: &CheckOptions, control: &Control) -> Result<Check> {
        let (family, reach) = (self.inner(), options.reach.options(options.shard)?);
        let result = if options.low_degree {
            Checked::LowDegree(conditions::low_degree(family, self.assumed()?)?)
        } else {
            let at = self.at(&options.at)?;
            let slice = at.assumed()?;
            let result = conditions::check(family, self.assumed()?, &reach, control)?;
            let point = (result.verdict() == Verdict::Proved)
                .then(|| conditions::planted_point(at.inner(), slice));
            let degree = point
                .flatten()
                .and_then(|point| conditions::degree(family, &point));
            Checked::Conditions(result.into(), degree)
        };
        Ok(Check {
            family: self.clone(),
            options: options.clone(),
            result,
        })
    }
}

impl Check {
    pub fn verdict(&self) -> Verdict {
        match &self.result {
            Checked::Conditions(result, _) => result.verdict(),
            Checked::LowDegree(result) => result.verdict(),
        }
    }

    /// The evidence for a `proved` or `refuted` verdict, as the text that [`Family::verify`] takes.
    pub fn certificate(&self) -> Option<String> {
        let certificate = match &self.result {
            Checked::Conditions(result, _) => result.certificate(self.family.inner()),
            Checked::LowDegree(result) => result.certificate(self.family.inner()),
        };
        Some(serde_json::to_string(&certificate?).ok()? + "\n")
    }

    /// The written proofs of whatever was proved, without the verdicts.
    pub fn proof(&self) -> Option<Proof> {
        let family = self.family.inner();
        match &self.result {
            Checked::Conditions(result, _) => (result.outcomes.iter())
                .any(|outcome| outcome.proved().is_some())
                .then(|| Proof(proofs_document(family, result))),
            Checked::LowDegree(LowDegreeCheck::Proved(proved)) => {
                Some(Proof(low_degree_proof(family, proved)))
            }
            Checked::LowDegree(_) => None,
        }
    }

    /// The arithmetic obligations of the proofs, as SMT-LIB.
    pub fn smtlib(&self) -> String {
        let family = self.family.inner();
        match &self.result {
            Checked::Conditions(result, _) => obligations(
                family,
                result.outcomes.iter().filter_map(Outcome::proved),
                &result.crossed,
            ),
            Checked::LowDegree(LowDegreeCheck::Proved(proved)) => {
                obligations(family, [&**proved], &[])
            }
            Checked::LowDegree(
                LowDegreeCheck::Refuted(_, crossed) | LowDegreeCheck::Open { crossed, .. },
            ) => obligations(family, [], crossed),
        }
    }
}

impl Described for Check {
    fn json(&self) -> impl Serialize {
        let (result, degree) = match &self.result {
            Checked::Conditions(result, degree) => (result, degree),
            Checked::LowDegree(result) => return low_degree_json(self.family.inner(), result),
        };
        let mut json = check_json(self.family.inner(), result, degree.as_ref());
        if let Some(shard) = self.options.shard {
            let job = (
                "check",
                &self.family,
                vec![("--at", self.options.at.clone().into())],
            );
            self.options
                .reach
                .stamp(&mut json, job, shard, result.survey.as_ref());
        }
        json
    }

    fn document(&self, format: Format) -> Result<Document> {
        let family = self.family.inner();
        let mut document = match &self.result {
            // The degree rests on unconfirmed constants, so it is shown only when it is asked for.
            Checked::Conditions(result, degree) => check_document(
                family,
                result,
                degree.as_ref().filter(|_| !self.options.at.is_empty()),
            ),
            Checked::LowDegree(result) => {
                let form = family.product_form(Coefficient::Planted, self.family.assumed()?);
                low_degree_document(family, form.ok().as_ref(), result)
            }
        };
        if self.verdict() != Verdict::Proved {
            document.legend(family.model());
        }
        if self.options.proof || matches!(format, Format::Latex | Format::Html) {
            document.append(self.proof().map(|proof| proof.0).unwrap_or_default());
        }
        Ok(document)
    }

    fn ending(&self) -> Status {
        self.verdict().into()
    }
}

serialize_as_json!(Check);

/// The proofs of a [`Check`], written out. Its JSON is their text, as one string.
pub struct Proof(Document);

impl Described for Proof {
    fn json(&self) -> impl Serialize {
        self.0.to_string()
    }

    fn document(&self, _: Format) -> Result<Document> {
        Ok(self.0.clone())
    }
}

serialize_as_json!(Proof);
