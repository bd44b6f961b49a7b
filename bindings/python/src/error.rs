//! The library's errors as exceptions, and the reading of options.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value as Json, json};

pub type Result<T> = std::result::Result<T, Error>;

pub enum Error {
    Library(shapeproof::Error),
    Python(PyErr),
}

impl From<shapeproof::Error> for Error {
    fn from(error: shapeproof::Error) -> Self {
        Self::Library(error)
    }
}

impl From<PyErr> for Error {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        match error {
            Error::Python(error) => error,
            Error::Library(error) => Python::attach(|py| {
                py.import("shapeproof._errors")
                    .and_then(|module| {
                        module.call_method1("exception", (json!(error).to_string(),))
                    })
                    .map_or_else(|failure| failure, Self::from_value)
            }),
        }
    }
}

/// Reads keyword arguments, as a JSON object, into one of the library's structs.
pub fn read<T: DeserializeOwned>(options: &str) -> Result<T> {
    serde_json::from_str(options).map_err(|whole| {
        // serde does not say which key is at fault, so each is tried alone.
        let options: Map<String, Json> = serde_json::from_str(options).unwrap_or_default();
        let fault = options.into_iter().find_map(|(key, value)| {
            let error = T::deserialize(json!({ &key: value })).err()?;
            Some(format!("`{key}`: {error}"))
        });
        match fault.unwrap_or_else(|| whole.to_string()) {
            fault if fault.contains(": unknown field") => PyTypeError::new_err(fault).into(),
            fault => shapeproof::Error::new(fault).into(),
        }
    })
}
