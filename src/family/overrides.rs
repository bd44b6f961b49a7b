//! `[let]` tables, and what the command line changes in a file.

use super::toml::{Record, TOP_LEVEL, slipped};
use crate::language::limits::MAX_DEFINITIONS;
use crate::language::{Definition, Diagnostic, Text, check_name, spelt_out};
use std::collections::BTreeSet;

/// Changes to a family file or a lemma file.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct Overrides {
    /// Add an assumption, such as "k << sqrt(n)"
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "COMPARISON", display_order = 81)
    )]
    pub assume: Vec<String>,

    /// Override a name of the file's `[let]` table
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "NAME=EXPR", display_order = 82)
    )]
    pub set: Vec<String>,

    /// Set the coefficient to 0 on shapes with a component that meets neither index
    #[cfg_attr(feature = "cli", arg(long, display_order = 83))]
    pub connected: bool,
}

impl Overrides {
    pub(super) fn assumptions(&self) -> Vec<Text> {
        self.assume
            .iter()
            .map(|text| Text::new("--assume", text))
            .collect()
    }
}

/// The values of `--set`, with a record of which have found their name.
pub(super) struct Settings {
    settings: Vec<(Definition, bool)>,
    /// Every name that could have been set.
    seen: BTreeSet<String>,
}

impl Settings {
    pub(crate) fn new(overrides: &Overrides) -> Result<Self, Diagnostic> {
        let mut settings: Vec<(Definition, bool)> = Vec::new();
        for text in &overrides.set {
            let text = Text::new("--set", text);
            let (name, value) = text.split_once('=').ok_or_else(|| {
                text.span()
                    .error("expected NAME=EXPR")
                    .with_hint("as in `--set r=4`")
            })?;
            if settings
                .iter()
                .any(|(earlier, _)| earlier.name.as_str() == name.as_str())
            {
                return Err(name
                    .span()
                    .error(format!("`{}` is set twice", name.as_str())));
            }
            settings.push((Definition { name, value }, false));
        }
        Ok(Self {
            settings,
            seen: BTreeSet::new(),
        })
    }

    /// Reads the `[let]` table of a file, with its settings applied.
    ///
    /// A name in `hidden` is defined again further in, where its setting belongs.
    pub(crate) fn definitions(
        &mut self,
        file: &Record,
        hidden: &[Definition],
    ) -> Result<Vec<Definition>, Diagnostic> {
        let mut definitions = Vec::new();
        for (name, value) in file.entries("let")? {
            if TOP_LEVEL
                .iter()
                .any(|key| key.eq_ignore_ascii_case(name.as_str()))
            {
                return Err(slipped(name));
            }
            if definitions.len() == MAX_DEFINITIONS {
                return Err(name.span().error(format!(
                    "`[let]` can have at most {MAX_DEFINITIONS} entries"
                )));
            }
            check_name(name)?;
            self.seen.insert(name.as_str().to_owned());
            let (name, value) = (name.clone(), value.text()?.clone());
            definitions.push(Definition { name, value });
        }
        for (setting, used) in &mut self.settings {
            let name = setting.name.as_str();
            match (
                position(hidden, &setting.name),
                position(&definitions, &setting.name),
            ) {
                (None, Some(index)) => {
                    definitions[index].value = setting.value.clone();
                    *used = true;
                }
                (Some(inner), Some(index))
                    if hidden[inner].name.as_str() != name
                        && definitions[index].name.as_str() == name =>
                {
                    let other = hidden[inner].name.as_str();
                    let error =
                        format!("the family defines `{name}`, and the lemma file `{other}`");
                    return Err(setting
                        .name
                        .span()
                        .error(error)
                        .with_hint("spell them alike, or rename one"));
                }
                _ => {}
            }
        }
        Ok(definitions)
    }

    /// Refuses a setting that changed nothing.
    pub(crate) fn finish(self) -> Result<(), Diagnostic> {
        let Some((setting, _)) = self.settings.iter().find(|(_, used)| !used) else {
            return Ok(());
        };
        let (name, value) = (setting.name.as_str(), setting.value.as_str());
        Err(setting
            .name
            .span()
            .error(format!("there is no `{name}` in `[let]`"))
            .with_hint(format!(
                "to fix a parameter or a constant, use `--assume \"{name} = {value}\"`"
            ))
            .suggesting(name, self.seen.iter().map(String::as_str)))
    }
}

fn position(definitions: &[Definition], name: &Text) -> Option<usize> {
    let names = || {
        definitions
            .iter()
            .map(|definition| definition.name.as_str())
    };
    let spelt = spelt_out(name.as_str());
    names()
        .position(|known| known == name.as_str())
        .or_else(|| names().position(|known| spelt_out(known) == spelt))
}
