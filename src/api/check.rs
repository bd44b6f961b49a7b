//! The `check` job.

use super::answer::{Described, Page};
use super::{Control, Family, Format, Reach, Result, Shard, Status, Verdict};
use crate::analysis::conditions::{self, Degree, LowDegreeCheck, Outcome};
use crate::analysis::matrix::Options;
use crate::kernel::{Coefficient, Subject};
use crate::render::Document;
use crate::render::jobs::check::{
    check_document, check_json, family_document, low_degree_json, low_degree_proof, obligations,
    proofs_document, verdict_document,
};
use crate::render::json::joined;
use serde::Serialize;
use serde_json::json;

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
    result: Checked,
}

enum Checked {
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
            let (result, degree) = self.conditions(&self.at(&options.at)?, &reach, control)?;
            Checked::Conditions(result.into(), degree)
        };
        Ok(Check {
            family: self.clone(),
            options: options.clone(),
            result,
        })
    }

    /// How the conditions stand and, if they are proved, the degree at a point that `at` allows.
    pub(super) fn conditions(
        &self,
        at: &Self,
        reach: &Options,
        control: &Control,
    ) -> Result<(conditions::Check, Option<Degree>)> {
        let (family, slice) = (self.inner(), at.assumed()?);
        let result = conditions::check(family, self.assumed()?, reach, control)?;
        let degree = || conditions::degree(family, &conditions::planted_point(at.inner(), slice)?);
        let degree = (result.verdict() == Verdict::Proved).then(degree).flatten();
        Ok((result, degree))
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
            Checked::Conditions(result, _) => {
                let proved = result.outcomes.iter().filter_map(Outcome::proved);
                obligations(family, proved, &result.crossed)
            }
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
        let (family, options) = (self.family.inner(), &self.options);
        let (survey, more) = (result.survey.as_ref(), json!({ "--at": options.at }));
        let stamp = options
            .reach
            .stamp("check", family, options.shard, survey, more);
        joined(check_json(family, result, degree.as_ref()), stamp)
    }

    fn write_to(&self, page: Page) -> Result<()> {
        let (family, options) = (self.family.inner(), &self.options);
        let mut document = match &self.result {
            Checked::Conditions(result, degree) => {
                // The degree rests on unconfirmed constants, so it is shown only when it is asked for.
                let degree = degree.as_ref().filter(|_| !options.at.is_empty());
                check_document(family, result, degree)
            }
            Checked::LowDegree(result) => {
                let form = family.product_form(Coefficient::Planted, self.family.assumed()?);
                let mut document = Document::titled(family.title());
                document.append(family_document(family, form.ok().as_ref()));
                document.append(verdict_document(family, result));
                document.avoiding(family.symbols())
            }
        };
        if self.verdict() != Verdict::Proved {
            document.legend(family.model());
        }
        if options.proof || matches!(page.format, Format::Latex | Format::Html) {
            document.append(self.proof().map(|proof| proof.0).unwrap_or_default());
        }
        page.show(&document)
    }

    fn ending(&self) -> Status {
        self.verdict().into()
    }
}

/// The proofs of a [`Check`], written out. Its JSON is their text, as one string.
pub struct Proof(Document);

impl Described for Proof {
    fn json(&self) -> impl Serialize {
        self.0.to_string()
    }

    fn write_to(&self, page: Page) -> Result<()> {
        page.show(&self.0)
    }
}
