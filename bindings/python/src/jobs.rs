//! The jobs of the command line.

use crate::answer::Answer;
use crate::error::{Result, read};
use crate::family::Family;
use crate::worker::Limits;
use pyo3::prelude::*;
use shapeproof::{Error, Lemmas, Overrides, ShapeList, read_file};
use std::path::PathBuf;

/// The most bytes of a certificate or of a shard that is read from a file.
const MAX_FILE_BYTES: u64 = 256 << 20;

/// A file, or a text with the name that errors give it.
#[derive(FromPyObject)]
pub enum Input {
    Text(String, String),
    File(PathBuf),
}

impl Input {
    fn read(self) -> Result<(String, String)> {
        Ok(match self {
            Self::Text(name, text) => (name, text),
            Self::File(path) => (
                path.display().to_string(),
                read_file(&path, MAX_FILE_BYTES)?,
            ),
        })
    }
}

/// Runs the job of this name. `texts` are its shapes or its factors.
#[pyfunction]
pub fn run(
    py: Python<'_>,
    job: String,
    family: Family,
    texts: Vec<String>,
    options: String,
    limits: Limits,
) -> Result<Answer> {
    limits.run(py, move |control| {
        let (Family(family), options, shapes) = (family, &options, ShapeList::Each(&texts));
        Ok(match &job[..] {
            "check" => Answer::new(family.check_with(&read(options)?, control)?),
            "region" => Answer::new(family.region_with(&read(options)?, control)?),
            "blocks" => Answer::new(family.blocks(&read(options)?, control)?),
            "matrices" => Answer::new(family.matrices(&read(options)?, control)?),
            "report" => Answer::new(family.report(&read(options)?, control)?),
            "patterns" => Answer::new(family.patterns(&read(options)?)?),
            "shape" => Answer::new(family.shape(&texts.concat())?.describe(&read(options)?)?),
            "multiply" => Answer::new(family.multiply(&texts, read(options)?, control)?),
            "enumerate" => Answer::new(family.enumerate(&read(options)?, control)?),
            "table" => Answer::new(family.table(shapes, &read(options)?, control)?),
            "draw" => Answer::new(family.draw(shapes, &read(options)?, control)?),
            _ => Err(Error::new(format!("there is no job `{job}`")))?,
        })
    })
}

#[pyfunction]
pub fn merge(py: Python<'_>, shards: Vec<Input>, limits: Limits) -> Result<Answer> {
    limits.run(py, move |_| {
        let texts: Vec<_> = shards.into_iter().map(Input::read).collect::<Result<_>>()?;
        Ok(Answer::new(shapeproof::merge(&texts)?))
    })
}

#[derive(FromPyObject)]
pub enum FamilyInput {
    Name(String),
    Loaded(Family),
}

impl FamilyInput {
    fn load(self, overrides: &Overrides) -> shapeproof::Result<shapeproof::Family> {
        match self {
            Self::Name(name) => shapeproof::Family::load_with(Some(&name), overrides),
            Self::Loaded(family) => family.0.with(overrides),
        }
    }
}

#[derive(FromPyObject)]
pub enum LemmaInput {
    Text(String),
    Files(Vec<PathBuf>),
}

impl LemmaInput {
    fn load(
        self,
        family: Option<FamilyInput>,
        overrides: &Overrides,
    ) -> shapeproof::Result<Lemmas> {
        match (self, family) {
            (Self::Text(text), None) => Lemmas::parse_with("lemmas", &text, overrides),
            (Self::Text(text), Some(family)) => {
                Lemmas::parse_for(&family.load(overrides)?, "lemmas", &text)
            }
            (Self::Files(paths), None) => Lemmas::load_with(&paths, None, overrides),
            (Self::Files(paths), Some(FamilyInput::Name(name))) => {
                Lemmas::load_with(&paths, Some(&name), overrides)
            }
            (Self::Files(paths), Some(FamilyInput::Loaded(family))) => {
                Lemmas::load_for(&family.0, &paths, overrides)
            }
        }
    }
}

#[pyfunction]
pub fn test(
    py: Python<'_>,
    lemmas: LemmaInput,
    family: Option<FamilyInput>,
    overrides: &str,
    options: &str,
    limits: Limits,
) -> Result<Answer> {
    let (overrides, options) = (read(overrides)?, read(options)?);
    limits.run(py, move |control| {
        Ok(Answer::new(
            lemmas
                .load(family, &overrides)?
                .test_with(&options, control)?,
        ))
    })
}

/// What a certificate is checked against.
#[derive(FromPyObject)]
pub enum Subject {
    Family(FamilyInput),
    Lemmas(LemmaInput, Option<FamilyInput>, Option<String>),
}

#[pyfunction]
pub fn verify(
    py: Python<'_>,
    subject: Subject,
    certificate: Input,
    low_degree: bool,
    overrides: &str,
    limits: Limits,
) -> Result<Answer> {
    let overrides = read(overrides)?;
    limits.run(py, move |_| {
        let (name, text) = certificate.read()?;
        let (lemmas, family, only) = match subject {
            Subject::Lemmas(lemmas, family, only) => (lemmas, family, only),
            Subject::Family(FamilyInput::Name(path)) if Lemmas::is_certificate(&text) => {
                (LemmaInput::Files(vec![path.into()]), None, None)
            }
            Subject::Family(family) => {
                let result = family.load(&overrides)?.verify(&name, &text)?;
                return Ok(Answer::new(if low_degree {
                    result.about_low_degree()
                } else {
                    result
                }));
            }
        };
        Ok(Answer::new(lemmas.load(family, &overrides)?.verify(
            &name,
            &text,
            only.as_deref(),
        )?))
    })
}
