//! The file that carries the evidence on some lemmas, and `verify` for it.

use super::{Lemmas, TestOptions, Tests, each_lemma, internal};
use crate::analysis::lemma::{Evidence, Outcome};
use crate::api::answer::{Described, Page};
use crate::api::{Error, Result, Status, Verdict};
use crate::family::{Expectation, Lemma, LemmaFile};
use crate::reader::lemma::LemmaError;
use crate::render::jobs::check::rejected;
use crate::render::{Document, Table};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

const FORMAT: &str = "shapeproof-lemma-certificate";
const VERSION: u32 = 3;
/// Lemmas had no certificates before this version.
const FIRST_VERSION: u32 = 2;

/// Nothing in it is trusted.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Certificate {
    format: String,
    version: u32,
    files: Vec<File>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    /// [`LemmaFile::identity`].
    identity: Json,
    lemmas: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: String,
    verdict: Verdict,
    evidence: Option<Evidence>,
}

/// The start of any certificate, which decides what the rest means.
#[derive(Deserialize)]
struct Header {
    format: String,
    version: u32,
}

/// What a certificate shows of some lemmas, or why it does not.
pub struct LemmaVerification(Vec<Checked>);

#[derive(Serialize)]
struct Checked {
    name: String,
    /// `undecided` unless its evidence was accepted.
    verdict: Verdict,
    /// Why its entry is rejected.
    reason: Option<String>,
}

impl Tests {
    /// The evidence for each `proved` or `refuted` verdict, if there is any, as the text that
    /// [`Lemmas::verify`] takes.
    pub fn certificate(&self) -> Option<String> {
        let mut outcomes = self.outcomes.iter();
        let entry = |(lemma, outcome): (&Lemma, &Outcome)| Entry {
            name: lemma.name.clone(),
            verdict: outcome.verdict(),
            evidence: outcome.evidence(),
        };
        let files = self.files.iter().map(|file| File {
            identity: file.identity(),
            lemmas: file.lemmas.iter().zip(&mut outcomes).map(entry).collect(),
        });
        let files: Vec<_> = files.collect();
        let mut entries = files.iter().flat_map(|file| &file.lemmas);
        entries.find(|entry| entry.evidence.is_some())?;
        let certificate = Certificate {
            format: FORMAT.to_owned(),
            version: VERSION,
            files,
        };
        Some(serde_json::to_string(&certificate).ok()? + "\n")
    }
}

impl Lemmas {
    /// Whether a text calls itself a certificate of lemmas, and not of a family.
    pub fn is_certificate(text: &str) -> bool {
        serde_json::from_str::<Header>(text).is_ok_and(|header| header.format == FORMAT)
    }

    /// Rechecks the text of a certificate. `only` is as in [`TestOptions`].
    ///
    /// Text that is no certificate of lemmas is an error, which calls it `name`.
    pub fn verify(
        &self,
        name: &str,
        certificate: &str,
        only: Option<&str>,
    ) -> Result<LemmaVerification> {
        let unreadable = |why: &dyn std::fmt::Display| {
            Error::new(format!("cannot read {name}: {why}"))
                .with_hint("`test --certificate FILE` writes a certificate of lemmas")
        };
        let Header { format, version } =
            serde_json::from_str(certificate).map_err(|error| unreadable(&error))?;
        if format != FORMAT || !(FIRST_VERSION..=VERSION).contains(&version) {
            return Err(unreadable(&format!(
                "it is not a certificate of lemmas, of version {FIRST_VERSION} to {VERSION}"
            )));
        }
        let certificate: Certificate =
            serde_json::from_str(certificate).map_err(|error| unreadable(&error))?;
        let files = self.chosen(&TestOptions::only(only))?;
        let entries = Vec::from_iter(files.iter().flat_map(|file| entries(&certificate, file)));
        let checked = each_lemma(&files, |number, written, regime| {
            let (lemma, mut outcome) = (written.lemma, Outcome::default());
            let mut admit = |evidence: &Evidence| match outcome.admit(evidence, written, regime) {
                Err(_)
                    if version < VERSION
                        && let Some(renewed) = evidence.renewed(written, regime) =>
                {
                    outcome.admit(&renewed, written, regime)
                }
                admitted => admitted,
            };
            let reason = match entries[number].map(|own| (&own.evidence, own.verdict)) {
                Err(reason) => Some(reason.to_owned()),
                Ok((Some(evidence), verdict)) => match admit(evidence) {
                    Err(error @ LemmaError::Mismatch(_)) => return Err(internal(written, &error)),
                    Err(error) => Some(error.to_string()),
                    Ok(()) => (outcome.verdict() != verdict)
                        .then(|| format!("its evidence is not for the verdict `{verdict}`")),
                },
                Ok((None, verdict)) => {
                    let is_due = matches!(verdict, Verdict::Proved | Verdict::Refuted)
                        || lemma.expect != Expectation::Holds;
                    is_due.then(|| "there is no evidence on it".to_owned())
                }
            };
            let verdict = match outcome.verdict() {
                verdict if reason.is_none() && verdict != Verdict::Vacuous => verdict,
                _ => Verdict::Undecided,
            };
            Ok(Checked {
                name: lemma.name.clone(),
                verdict,
                reason,
            })
        })?;
        Ok(LemmaVerification(checked))
    }
}

/// The entry for each lemma of a file. Lemmas of one name take theirs in order.
fn entries<'a>(
    certificate: &'a Certificate,
    file: &LemmaFile,
) -> Vec<Result<&'a Entry, &'static str>> {
    let identity = file.identity();
    let own = certificate
        .files
        .iter()
        .find(|own| own.identity == identity);
    let entry = |place: usize| {
        let own =
            own.ok_or("the certificate is for another file or family, or for other options")?;
        let name = &file.lemmas[place].name;
        let earlier = file.lemmas[..place].iter().filter(|own| own.name == *name);
        let mut named = own.lemmas.iter().filter(|entry| entry.name == *name);
        named
            .nth(earlier.count())
            .ok_or("the certificate does not list it; was that written with --only?")
    };
    (0..file.lemmas.len()).map(entry).collect()
}

impl LemmaVerification {
    /// Whether it shows something, all that it claims, and a verdict for each lemma that expects one.
    pub fn is_valid(&self) -> bool {
        self.reason().is_none()
    }

    /// The name of each lemma, with what the certificate shows of it: `undecided` if nothing.
    pub fn verdicts(&self) -> Vec<(&str, Verdict)> {
        self.0
            .iter()
            .map(|own| (&own.name[..], own.verdict))
            .collect()
    }

    fn reason(&self) -> Option<String> {
        let mut all = self.0.iter();
        let first =
            all.find_map(|own| Some(format!("for `{}`, {}", own.name, own.reason.as_ref()?)));
        let is_empty = self.0.iter().all(|own| own.verdict == Verdict::Undecided);
        first.or(is_empty.then(|| "it holds no evidence".to_owned()))
    }
}

impl Described for LemmaVerification {
    fn json(&self) -> impl Serialize {
        json!({ "valid": self.is_valid(), "reason": self.reason(), "lemmas": self.0 })
    }

    fn write_to(&self, page: Page) -> Result<()> {
        let mut table = Table::new(["shown", "lemma"]);
        for own in &self.0 {
            let shown = match own.verdict {
                _ if own.reason.is_some() => "rejected".to_owned(),
                Verdict::Undecided => "no evidence".to_owned(),
                verdict => verdict.to_string(),
            };
            table.row([shown, own.name.clone()]);
        }
        let summary = self
            .reason()
            .map_or("The certificate is valid.".into(), rejected);
        page.show(Document::from(table).paragraph(summary))
    }

    fn ending(&self) -> Status {
        Status::Failed.unless(self.is_valid())
    }
}
