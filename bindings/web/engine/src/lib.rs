//! The library's front door as a WebAssembly module. Requests and errors cross as JSON.

use serde::Deserialize;
use serde_json::json;
use shapeproof::{
    Answer, CheckOptions, Control, Conventions, Error, Family, Lemmas, Observer, Overrides, Proof,
    RegionOptions, ReportOptions, Result, ShapeOptions, TestOptions,
};
use std::sync::Arc;
use wasm_bindgen::prelude::*;

// The worker provides these.
#[wasm_bindgen(js_namespace = host)]
extern "C" {
    fn begin(stage: &str, steps: Option<f64>);
    fn advance(steps: f64);
    fn panicked(message: &str);
}

struct Host;

impl Observer for Host {
    fn begin(&self, stage: &str, steps: Option<u64>) {
        begin(stage, steps.map(|steps| steps as f64));
    }

    fn advance(&self, steps: u64) {
        advance(steps as f64);
    }
}

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| panicked(&panic.to_string())));
}

#[derive(Deserialize)]
struct Request {
    family: Option<Source>,
    #[serde(default)]
    overrides: Overrides,
    job: Job,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Source {
    Name(String),
    Text(String),
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Job {
    Check(CheckOptions),
    Region(RegionOptions),
    Report(ReportOptions),
    Shape(String, ShapeOptions),
    Multiply(Vec<String>, Conventions),
    Test(String, TestOptions),
}

/// The result of one job.
#[wasm_bindgen(getter_with_clone)]
pub struct Outcome {
    answer: Box<dyn Answer>,
    proof: Option<Proof>,
    #[wasm_bindgen(readonly)]
    pub verdict: Option<String>,
    #[wasm_bindgen(readonly)]
    pub certificate: Option<String>,
}

impl<A: Answer + 'static> From<A> for Outcome {
    fn from(answer: A) -> Self {
        Self {
            answer: Box::new(answer),
            proof: None,
            verdict: None,
            certificate: None,
        }
    }
}

#[wasm_bindgen]
impl Outcome {
    pub fn render(&self, format: &str) -> Result<String, String> {
        let format = serde_json::from_value(format.into()).map_err(Error::new);
        format
            .and_then(|format| self.answer.render(format))
            .map_err(thrown)
    }

    /// The proofs, as a result of their own.
    #[wasm_bindgen(js_name = takeProof)]
    pub fn take_proof(&mut self) -> Option<Outcome> {
        self.proof.take().map(Self::from)
    }
}

impl Request {
    fn run(self) -> Result<Outcome> {
        let control = &Control::default().with_observer(Arc::new(Host));
        let family = match &self.family {
            Some(Source::Text(text)) => Family::parse_with("family", text, &self.overrides),
            Some(Source::Name(name)) => Family::load_with(Some(name), &self.overrides),
            None => Family::load_with(None, &self.overrides),
        }?;
        Ok(match self.job {
            Job::Check(options) => {
                let check = family.check_with(&options, control)?;
                Outcome {
                    proof: check.proof(),
                    verdict: Some(check.verdict().to_string()),
                    certificate: check.certificate(),
                    answer: Box::new(check),
                }
            }
            Job::Region(options) => family.region_with(&options, control)?.into(),
            Job::Report(options) => family.report(&options, control)?.into(),
            Job::Shape(text, options) => family.shape(&text)?.describe(&options)?.into(),
            Job::Multiply(factors, conventions) => {
                family.multiply(&factors, conventions, control)?.into()
            }
            Job::Test(text, options) => {
                let lemmas = match self.family {
                    Some(_) => Lemmas::parse_for(&family, "lemmas", &text),
                    None => Lemmas::parse(&text),
                };
                let tests = lemmas?.test_with(&options, control)?;
                Outcome {
                    certificate: tests.certificate(),
                    ..tests.into()
                }
            }
        })
    }
}

fn thrown(error: Error) -> String {
    json!(error).to_string()
}

/// Runs the job that `request` describes.
#[wasm_bindgen]
pub fn run(request: &str) -> Result<Outcome, String> {
    let request = serde_json::from_str(request).map_err(Error::new);
    request.and_then(Request::run).map_err(thrown)
}

/// The built-in families and lemma files, as lists of names and texts, and the file to start from.
#[wasm_bindgen]
pub fn examples() -> Result<String, String> {
    let file = |name| Family::starter(name).map_err(thrown);
    let families = Family::built_in_names().into_iter();
    let families = families.map(|name| Ok((name, file(Some(name))?)));
    let examples = json!({
        "families": families.collect::<Result<Vec<_>, String>>()?,
        "starter": file(None)?,
        "lemmas": Lemmas::built_in(),
    });
    Ok(examples.to_string())
}
