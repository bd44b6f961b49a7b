//! The file that carries the evidence on some lemmas, and `verify` for it.

use super::{Lemmas, TestOptions, Tests, each_lemma, internal};
use crate::analysis::lemma::{Evidence, Outcome};
use crate::api::answer::{Described, serialize_as_json};
use crate::api::{Error, Format, Result, Status, Verdict};
use crate::family::{Expectation, LemmaFile};
use crate::reader::lemma::LemmaError;
use crate::render::{Document, Table, Text, strong, text};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

const FORMAT: &str = "shapeproof-lemma-certificate";
const VERSION: u32 = 2;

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
        let files = self.files.iter().map(|file| {
            let lemmas = file
                .lemmas
                .iter()
                .zip(&mut outcomes)
                .map(|(lemma, outcome)| Entry {
                    name: lemma.name.clone(),
                    verdict: outcome.verdict(),
                    evidence: outcome.evidence(),
                });
            File {
                identity: file.identity(),
                lemmas: lemmas.collect(),
            }
        });
        let files: Vec<_> = files.collect();
        files
            .iter()
            .flat_map(|file| &file.lemmas)
            .find(|entry| entry.evidence.is_some())?;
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

    /// Rechecks the text of a certificate, with no search for proofs. `only` is as in [`TestOptions`].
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
        if (format.as_str(), version) != (FORMAT, VERSION) {
            return Err(unreadable(&format!(
                "it is not a certificate of lemmas, of version {VERSION}"
            )));
        }
        let certificate: Certificate =
            serde_json::from_str(certificate).map_err(|error| unreadable(&error))?;
        let files = self.chosen(&TestOptions {
            only: only.map(str::to_owned),
            ..TestOptions::default()
        })?;
        let entries: Vec<_> = files
            .iter()
            .flat_map(|file| entries(&certificate, file))
            .collect();
        let checked = each_lemma(&files, |number, written, regime| {
            let (lemma, mut outcome) = (written.lemma, Outcome::default());
            let reason = match entries[number] {
                Err(reason) => Some(reason.to_owned()),
                Ok(Entry {
                    evidence: Some(evidence),
                    verdict,
                    ..
                }) => match outcome.admit(evidence, written, regime) {
                    Err(error @ LemmaError::Mismatch(_)) => return Err(internal(written, &error)),
                    Err(error) => Some(error.to_string()),
                    Ok(()) => (outcome.verdict() != *verdict)
                        .then(|| format!("its evidence is not for the verdict `{verdict}`")),
                },
                Ok(Entry { verdict, .. }) => {
                    let is_due = matches!(verdict, Verdict::Proved | Verdict::Refuted)
                        || lemma.expect != Expectation::Holds;
                    is_due.then(|| "there is no evidence on it".to_owned())
                }
            };
            let is_shown = reason.is_none() && outcome.verdict() != Verdict::Vacuous;
            let verdict = if is_shown {
                outcome.verdict()
            } else {
                Verdict::Undecided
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
    let own = certificate
        .files
        .iter()
        .find(|own| own.identity == file.identity());
    let entry = |place: usize| {
        let own =
            own.ok_or("the certificate is for another file or family, or for other options")?;
        let name = &file.lemmas[place].name;
        let earlier = file.lemmas[..place]
            .iter()
            .filter(|lemma| lemma.name == *name)
            .count();
        let mut named = own.lemmas.iter().filter(|entry| entry.name == *name);
        named
            .nth(earlier)
            .ok_or("the certificate does not list it; was that written with --only?")
    };
    (0..file.lemmas.len()).map(entry).collect()
}

impl LemmaVerification {
    /// Whether it shows something, and all that it claims or that the lemmas expect.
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
        let first = self
            .0
            .iter()
            .find_map(|own| Some(format!("for `{}`, {}", own.name, own.reason.as_ref()?)));
        let is_empty = self.0.iter().all(|own| own.verdict == Verdict::Undecided);
        first.or(is_empty.then(|| "it holds no evidence".to_owned()))
    }
}

impl Described for LemmaVerification {
    fn json(&self) -> impl Serialize {
        json!({ "valid": self.is_valid(), "reason": self.reason(), "lemmas": self.0 })
    }

    fn document(&self, _: Format) -> Result<Document> {
        let (mut document, mut table) = (Document::new(), Table::new(["shown", "lemma"]));
        for Checked {
            name,
            verdict,
            reason,
        } in &self.0
        {
            let shown = match (reason, verdict) {
                (Some(_), _) => "rejected".to_owned(),
                (None, Verdict::Undecided) => "no evidence".to_owned(),
                (None, _) => verdict.to_string(),
            };
            table.row([shown, name.clone()]);
        }
        document.table(table).paragraph(match self.reason() {
            None => text!["The certificate is valid."],
            Some(reason) => text![
                "The certificate is ",
                strong("rejected"),
                ": ",
                Text::message(reason),
                "."
            ],
        });
        Ok(document)
    }

    fn ending(&self) -> Status {
        if self.is_valid() {
            Status::Done
        } else {
            Status::Failed
        }
    }
}

serialize_as_json!(LemmaVerification);
