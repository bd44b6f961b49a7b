//! Has the kernel check the evidence on a lemma, and ties its statement to the text.

use super::agreement::falsifies;
use super::{Instance, LemmaError, Logarithms, Translation, Written};
use crate::kernel::lemma::{Claim, Counterexample, Ground, Proof, Theorem};
use crate::language::Evaluator;
use crate::number::{Constraint, Order, Point};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// A proof of a lemma for every size. Nothing in it is trusted.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Certificate {
    pub logarithms: Logarithms,
    /// The names of the counting facts that the statement lists, so that later ones do not disturb it.
    pub facts: Vec<String>,
    pub cases: Proof,
}

/// A lemma has an instance of which its claim is false.
pub type Refuted = Counterexample<Instance>;

/// A lemma holds at every size and for all allowed parameters, and has an instance.
#[derive(Clone, Debug)]
pub(crate) struct Proved {
    theorem: Theorem,
    certificate: Certificate,
    example: Instance,
}

impl Proved {
    /// The statement of each case is tested on the `samples` that lie in it, and on a share of the
    /// others, which are moved to the point that `locate` finds in it.
    pub(crate) fn check(
        written: Written,
        certificate: &Certificate,
        example: &Instance,
        samples: &[Instance],
        locate: impl Fn(&[Constraint]) -> Option<Point>,
    ) -> Result<Self, LemmaError> {
        if !written.holds_of(example)? {
            return Err(LemmaError::ClaimFails);
        }
        let (logarithms, cases) = (&certificate.logarithms, &certificate.cases);
        let named = |name: &String| {
            let fact = written
                .counting_facts()
                .iter()
                .find(|own| own.name == *name);
            fact.cloned().ok_or(LemmaError::UnknownFact(name.clone()))
        };
        let facts: Vec<_> = certificate.facts.iter().map(named).try_collect()?;
        let assumed = logarithms.assumed(written.family);
        // An exact logarithm is a rational number only if its parameter has no factor.
        let takes_factors = *logarithms == Logarithms::Limits && !written.has_exact_weights();
        let mut turn = 0;
        let theorem = Theorem::check(&assumed, cases, |case, order| {
            let translation = Translation::new(written, *logarithms, &facts, order)?;
            let is_inside = |point: &Point| case.iter().all(|fact| point.implies(fact));
            let fits = |point: &Point| {
                (takes_factors || point.factors().next().is_none())
                    && written.family.is_in_range(point)
            };
            let point = std::cell::LazyCell::new(|| {
                let mut points = locate(case).into_iter().chain([example.point.clone()]);
                points.find(|point| is_inside(point) && fits(point))
            });
            turn += 1;
            for (place, sample) in samples.iter().chain([example]).enumerate() {
                let is_inside = is_inside(&sample.point);
                if is_inside && fits(&sample.point) {
                    translation.test(sample)?;
                } else if let Some(point) = point.clone().filter(|_| is_inside || place % turn == 0)
                {
                    let members = sample.members.clone();
                    translation.test(&Instance { point, members })?;
                }
            }
            Ok::<_, LemmaError>(translation.statement)
        })?;
        // To evaluate the text is far quicker than to show that a sample is an instance.
        let is_false = |sample: &Instance| {
            let order = written.at(&sample.point);
            let evaluator = Evaluator::new(written.scope(), &order);
            falsifies(written.lemma, &evaluator, &sample.bindings()) == Some(true)
                && written.holds_of(sample) == Ok(false)
        };
        if let Some(sample) = samples.iter().find(|sample| is_false(sample)) {
            return Err(LemmaError::Mismatch(format!(
                "its statement is proved, but its text is false for {}",
                sample.describe(written)
            )));
        }
        Ok(Self {
            theorem,
            certificate: certificate.clone(),
            example: example.clone(),
        })
    }

    pub(crate) fn theorem(&self) -> &Theorem {
        &self.theorem
    }

    pub(crate) fn certificate(&self) -> &Certificate {
        &self.certificate
    }

    /// An instance, which shows that the lemma is about something.
    pub(crate) fn example(&self) -> &Instance {
        &self.example
    }

    /// The minimum separators and the counting facts that the proof rests on.
    pub(crate) fn grounds(&self) -> impl Iterator<Item = &Ground> {
        let all = self.theorem.cases().iter().flat_map(|case| &case.grounds);
        all.filter(|ground| !matches!(ground, Ground::Definition(_)))
            .sorted()
            .dedup()
    }
}
