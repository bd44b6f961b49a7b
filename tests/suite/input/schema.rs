//! The JSON Schemas have the keys, required keys and keywords that the readers have.

use crate::support::run_program;
use serde_json::{Value as Json, json};
use shapeproof::family::{Family, LemmaFile, Overrides, built_in_families, built_in_rules};
use shapeproof::language::Diagnostic;
use std::collections::BTreeSet;

struct Format {
    schema: Json,
    /// A file that uses every key.
    example: Json,
    /// Where each sort of table is in the example, and in the schema.
    tables: &'static [(&'static str, &'static str)],
    read: fn(&str) -> Result<(), Diagnostic>,
}

fn formats() -> [Format; 2] {
    let family = Format {
        schema: serde_json::from_str(include_str!("../../../schema/family.json")).unwrap(),
        example: json!({
            "name": "x", "parameters": ["n"], "constants": ["c"], "assume": ["n > 1"], "let": {"r": 2}, "coefficient": "1",
            "vertex": {"node": {"size": "n", "index": "none", "prior": {"density": 0.5, "scale": 2, "law": "one"}}},
            "edge": {"e": {"ends": ["node"], "input": "gaussian", "ordered": true, "diagonal": true, "signal": 0.25}},
        }),
        tables: &[
            ("", ""),
            ("/vertex/node", "/$defs/vertex"),
            ("/vertex/node/prior", "/$defs/prior"),
            ("/edge/e", "/$defs/edge"),
        ],
        read: |text| Family::parse("file", text, &Overrides::default()).map(drop),
    };
    let lemmas = Format {
        schema: serde_json::from_str(include_str!("../../../schema/lemmas.json")).unwrap(),
        example: json!({
            "family": "mpw", "let": {"r": 2}, "assume": ["n > 1"], "basis": "monic", "sum_over": "maps",
            "lemma": [{
                "name": "x", "claim": "true", "forall": ["a: left"], "where": ["true"],
                "max_vertices": 3, "max_labels": 3, "expect": "holds", "source": "y",
            }],
        }),
        tables: &[("", ""), ("/lemma/0", "/$defs/lemma")],
        read: |text| LemmaFile::parse("file", text, &Overrides::default()).map(drop),
    };
    [family, lemmas]
}

impl Format {
    /// Reads the example with `key` of the table at `place` set to `value`, or left out.
    fn read_with(&self, place: &str, key: &str, value: Option<Json>) -> Result<(), Diagnostic> {
        let mut file = self.example.clone();
        let table = file.pointer_mut(place).unwrap().as_object_mut().unwrap();
        match value {
            Some(value) => table.insert(key.to_owned(), value),
            None => table.remove(key),
        };
        (self.read)(&toml::to_string(&file).unwrap())
    }
}

/// The plain words in backticks.
fn quoted(text: &str) -> BTreeSet<&str> {
    text.split('`')
        .skip(1)
        .step_by(2)
        .filter(|word| !word.contains(['(', '?']))
        .collect()
}

fn strings(list: &Json) -> BTreeSet<&str> {
    list.as_array()
        .into_iter()
        .flatten()
        .map(|word| word.as_str().unwrap())
        .collect()
}

#[test]
fn the_schemas_match_the_readers() {
    for format in formats() {
        for (place, definition) in format.tables {
            let schema = format.schema.pointer(definition).unwrap();
            let properties = schema["properties"].as_object().unwrap();
            let unknown = format
                .read_with(place, "?????????", Some(json!(1)))
                .unwrap_err();
            assert_eq!(
                quoted(unknown.hint().unwrap()),
                properties.keys().map(String::as_str).collect(),
                "{place}"
            );
            for (key, property) in properties {
                let is_missed = |error: Diagnostic| {
                    error.message().contains("needs the key")
                        || error.message().contains("no lemma")
                };
                let required = format.read_with(place, key, None).is_err_and(is_missed);
                assert_eq!(
                    required,
                    strings(
                        schema
                            .pointer("/oneOf/0/required")
                            .unwrap_or(&schema["required"])
                    )
                    .contains(key.as_str()),
                    "{key}"
                );
                if let Some(words) = property.get("enum").or(property.pointer("/anyOf/0/enum")) {
                    let wrong = format.read_with(place, key, Some(json!("?"))).unwrap_err();
                    assert_eq!(quoted(wrong.message()), strings(words), "{key}");
                    strings(words)
                        .into_iter()
                        .for_each(|word| format.read_with(place, key, Some(json!(word))).unwrap());
                }
            }
        }
    }
}

#[test]
#[ignore = "needs Python's jsonschema"]
fn the_built_in_files_are_valid() {
    const VALIDATE: &str = "import json, sys, jsonschema
schema, good, bad = json.load(sys.stdin)
for file in good: jsonschema.validate(file, schema)
assert not jsonschema.Draft202012Validator(schema).is_valid(bad)";
    for (format, files) in formats()
        .into_iter()
        .zip([built_in_families(), built_in_rules()])
    {
        let mut good: Vec<Json> = files
            .iter()
            .map(|(_, text)| toml::from_str(text).unwrap())
            .collect();
        good.push(format.example.clone());
        let mut bad = format.example;
        bad["misspelt"] = json!(1);
        let run = run_program(
            &std::env::var("PYTHON").unwrap_or_else(|_| "python3".into()),
            &["-c", VALIDATE],
            &json!([format.schema, good, bad]).to_string(),
        );
        assert_eq!(run.status, Some(0), "{}", run.stderr);
    }
}
