//! Lemma files: statements about all shapes, to be tested or proved.

use super::Family;
use super::assumption::Origin;
use super::files::{self, Home, built_in_rules};
use super::overrides::{Overrides, Settings};
use super::toml::{self, Item, Keys, Record};
use crate::language::{Diagnostic, Expr, Node, Operations, Scope, Source, Type, Variable};
use crate::shape::algebra::{Basis, SumOver};
use crate::shape::{MAX_LABEL, MAX_VERTICES};
use serde_json::json;
use std::path::Path;
use std::sync::Arc;

pub(super) const FILE_KEYS: Keys = Keys {
    what: "a lemma file",
    names: &["family", "let", "assume", "basis", "sum_over", "lemma"],
};

pub(super) const LEMMA_KEYS: Keys = Keys {
    what: "a lemma",
    names: &[
        "name",
        "claim",
        "forall",
        "where",
        "max_vertices",
        "max_labels",
        "expect",
        "source",
    ],
};

/// Lemmas, with the setting in which they are stated.
#[derive(Clone, Debug)]
pub(crate) struct LemmaFile {
    /// The file's family, with the file's own names and assumptions added.
    pub family: Family,
    pub lemmas: Vec<Lemma>,
    source: Arc<Source>,
    identity: serde_json::Value,
    names_family: bool,
    overrides: Overrides,
}

/// All that a [`LemmaFile`] was read from, so that a shard can carry it.
#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Inputs {
    /// A name and a text.
    file: [String; 2],
    family: [String; 2],
    assume: Vec<String>,
    set: Vec<String>,
    connected: bool,
}

impl Inputs {
    pub(crate) fn read(&self) -> Result<LemmaFile, Diagnostic> {
        let [file, family] = [&self.file, &self.family].map(|[name, text]| Source::new(name, text));
        let overrides = Overrides {
            assume: self.assume.clone(),
            set: self.set.clone(),
            connected: self.connected,
        };
        let settings = &mut Settings::new(&overrides)?;
        LemmaFile::read(
            file,
            &Home::BuiltIn,
            Choice::Instead(&family),
            &overrides,
            settings,
        )
    }
}

/// For all values of `variables` that meet the `hypotheses`, the `claim` holds.
#[derive(Clone, Debug)]
pub(crate) struct Lemma {
    pub name: String,
    /// Where the statement comes from.
    pub source: Option<String>,
    pub variables: Vec<Variable>,
    /// The entries of `where`, which are truth values.
    pub hypotheses: Vec<Expr>,
    /// A truth value.
    pub claim: Expr,
    /// The most vertices of each shape in the search. It is no part of the statement.
    pub max_vertices: Option<usize>,
    /// The largest total label of each shape in the search.
    pub max_labels: Option<usize>,
    pub expect: Expectation,
}

/// The verdict that a lemma's author expects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Expectation {
    /// Proved, or bounded.
    #[default]
    Holds,
    Proved,
    Refuted,
}

/// How a lemma file gets its family.
#[derive(Clone, Copy)]
enum Choice<'a> {
    /// The one that it names; if it names none, this one, or else simple graphs.
    Own(Option<&'a Arc<Source>>),
    /// This one, whatever it names.
    Instead(&'a Arc<Source>),
    Loaded(&'a Family),
}

impl LemmaFile {
    /// Reads lemma files and folders of them, or the built-in rules if `paths` is empty.
    ///
    /// A path that does not exist may be the name of a built-in file. `family` replaces the family
    /// of each file that is named itself. In a folder, it serves the files that name none.
    pub(crate) fn load_all(
        paths: &[impl AsRef<Path>],
        family: Option<&str>,
        overrides: &Overrides,
    ) -> Result<Vec<Self>, Diagnostic> {
        let family = family
            .map(|name| Home::working_folder().family(name))
            .transpose()?;
        Self::load_for(paths, family, overrides)
    }

    /// As [`load_all`](Self::load_all), with the text of the family in place of its name.
    pub(crate) fn load_for(
        paths: &[impl AsRef<Path>],
        family: Option<Arc<Source>>,
        overrides: &Overrides,
    ) -> Result<Vec<Self>, Diagnostic> {
        let in_folder = Choice::Own(family.as_ref());
        let alone = family.as_ref().map_or(in_folder, Choice::Instead);
        let mut found = Vec::new();
        for path in paths.iter().map(AsRef::as_ref) {
            if path.is_dir() {
                found.extend(
                    lemma_files_in(path)?
                        .into_iter()
                        .map(|(source, home)| (source, home, in_folder)),
                );
            } else if let Some(source) =
                built_in(|name| !path.exists() && path == Path::new(name)).next()
            {
                found.push((source, Home::BuiltIn, alone));
            } else {
                found.push((files::read(path)?, Home::of(path), alone));
            }
        }
        if paths.is_empty() {
            found.extend(built_in(|_| true).map(|source| (source, Home::BuiltIn, in_folder)));
        }
        let mut settings = Settings::new(overrides)?;
        let mut files = Vec::new();
        let mut family_is_used = family.is_none();
        for (source, home, choice) in found {
            let file = Self::read(source, &home, choice, overrides, &mut settings)?;
            family_is_used |= !file.names_family || matches!(choice, Choice::Instead(_));
            files.push(file);
        }
        if !family_is_used {
            let error = Diagnostic::new(
                "`--family` would change nothing: every file in the folder names its own family",
            );
            return Err(error.with_hint("to replace a file's family, give the path of that file"));
        }
        settings.finish()?;
        Ok(files)
    }

    /// Reads the text of a lemma file, which errors call `name`. Its family is the one it names.
    pub(crate) fn parse(name: &str, text: &str, overrides: &Overrides) -> Result<Self, Diagnostic> {
        let mut settings = Settings::new(overrides)?;
        let home = Home::working_folder();
        let file = Self::read(
            Source::new(name, text),
            &home,
            Choice::Own(None),
            overrides,
            &mut settings,
        )?;
        settings.finish()?;
        Ok(file)
    }

    /// Reads the text of a lemma file as statements about `family`, whatever family it names.
    ///
    /// The file's names hide the family's, so it means the same for any family. Nothing else is read.
    pub(crate) fn parse_for(family: &Family, name: &str, text: &str) -> Result<Self, Diagnostic> {
        let overrides = Overrides::default();
        let mut settings = Settings::new(&overrides)?;
        Self::read(
            Source::new(name, text),
            &Home::BuiltIn,
            Choice::Loaded(family),
            &overrides,
            &mut settings,
        )
    }

    /// The path of the file, or `rules/NAME.toml` for a built-in one.
    pub(crate) fn name(&self) -> &str {
        self.source.name()
    }

    /// All that was read. Two files with one identity state the same lemmas.
    pub(crate) fn identity(&self) -> serde_json::Value {
        json!({ "file": self.identity, "family": self.family.identity() })
    }

    pub(crate) fn inputs(&self) -> Inputs {
        let [file, family] = [&*self.source, self.family.source()]
            .map(|own| [own.name(), own.text()].map(str::to_owned));
        let Overrides {
            assume,
            set,
            connected,
        } = self.overrides.clone();
        Inputs {
            file,
            family,
            assume,
            set,
            connected,
        }
    }

    fn read(
        source: Arc<Source>,
        home: &Home,
        choice: Choice,
        overrides: &Overrides,
        settings: &mut Settings,
    ) -> Result<Self, Diagnostic> {
        let root = toml::parse(&source)?;
        if is_family(&root) {
            let error = Diagnostic::new(format!(
                "{} is a family file, not a lemma file",
                source.name()
            ));
            return Err(error.with_hint("`check` takes a family; a lemma file names its family, as in `family = \"my-family.toml\"`"));
        }
        let file = root.record(FILE_KEYS)?;
        let definitions = settings.definitions(&file, &[])?;
        let named = file.read("family", Item::text)?;
        let assumed = file.texts("assume")?;
        let mut read = |source: &Arc<Source>| {
            Family::read(source, overrides, settings, &definitions, &assumed)
        };
        let mut family = match (choice, named) {
            (Choice::Loaded(family), _) => family.clone(),
            (Choice::Instead(source), _) | (Choice::Own(Some(source)), None) => read(source)?,
            (Choice::Own(_), Some(name)) => read(
                &home
                    .family(name.verbatim())
                    .map_err(|error| error.at(name.span()))?,
            )?,
            (Choice::Own(None), None) => read(&files::simple_graphs())?,
        };
        family.scope.define(&definitions)?;
        family.scope.basis = file.read("basis", basis)?.unwrap_or_default();
        family.scope.sum_over = file.read("sum_over", sum_over)?.unwrap_or_default();
        family.list(assumed, Origin::File)?;
        family.assume(&overrides.assumptions(), Origin::Override)?;
        Ok(Self {
            lemmas: lemmas(&file, &family.scope)?,
            family,
            source,
            identity: root.identity(None),
            names_family: named.is_some(),
            overrides: overrides.clone(),
        })
    }
}

fn built_in(wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = Arc<Source>> {
    let rules = built_in_rules()
        .into_iter()
        .filter(move |(name, _)| wanted(name));
    rules.map(|(name, text)| Source::new(format!("rules/{name}.toml"), text))
}

/// The lemma files in a folder, without the families that lie beside them.
fn lemma_files_in(folder: &Path) -> Result<Vec<(Arc<Source>, Home)>, Diagnostic> {
    let mut found = Vec::new();
    for path in files::toml_files(folder)? {
        let source = files::read(&path)?;
        if !is_family(&toml::parse(&source)?) {
            found.push((source, Home::of(&path)));
        }
    }
    if found.is_empty() {
        return Err(Diagnostic::new(format!(
            "there are no lemma files in {}",
            folder.display()
        )));
    }
    Ok(found)
}

fn is_family(root: &Item) -> bool {
    root.has_key("parameters") && !root.has_key("lemma")
}

fn basis(item: &Item) -> Result<Basis, Diagnostic> {
    item.keyword(&[("monic", Basis::Monic), ("orthonormal", Basis::Orthonormal)])
}

fn sum_over(item: &Item) -> Result<SumOver, Diagnostic> {
    item.keyword(&[("ribbons", SumOver::Ribbons), ("maps", SumOver::Maps)])
}

fn lemmas(file: &Record, scope: &Scope) -> Result<Vec<Lemma>, Diagnostic> {
    let items = file.get("lemma").map_or(&[][..], Item::list);
    if items.is_empty() {
        return Err(file
            .span()
            .error("this file has no lemma")
            .with_hint("add `[[lemma]]`, with a `name` and a `claim`"));
    }
    let mut operations = Operations::default();
    let read = |item: &Item| {
        let lemma = lemma(&item.record(LEMMA_KEYS)?, scope)?;
        lemma
            .hypotheses
            .iter()
            .chain([&lemma.claim])
            .try_for_each(|expr| operations.add(expr))?;
        Ok(lemma)
    };
    items.iter().map(read).collect()
}

fn lemma(record: &Record, scope: &Scope) -> Result<Lemma, Diagnostic> {
    const EXPECTATIONS: &[(&str, Expectation)] = &[
        ("holds", Expectation::Holds),
        ("proved", Expectation::Proved),
        ("refuted", Expectation::Refuted),
    ];
    let name = record.require("name")?.text()?;
    let mut variables = Vec::new();
    for text in record.texts("forall")? {
        scope.declare(text, &mut variables)?;
    }
    let truth = |text| scope.expression(text, &variables)?.expect(Type::Truth);
    let bound = |key, most| record.read(key, |item| scope.natural(item.text()?, most));
    let mut lemma = Lemma {
        name: name.verbatim().to_owned(),
        source: record
            .read("source", Item::text)?
            .map(|text| text.verbatim().to_owned()),
        hypotheses: record
            .texts("where")?
            .into_iter()
            .map(truth)
            .collect::<Result<_, _>>()?,
        claim: truth(record.require("claim")?.text()?)?,
        max_vertices: bound("max_vertices", MAX_VERTICES)?,
        max_labels: bound("max_labels", MAX_LABEL as usize)?,
        expect: record
            .read("expect", |item| item.keyword(EXPECTATIONS))?
            .unwrap_or_default(),
        variables,
    };
    // A name may bring in a parameter that a variable hides, and the two must not be printed alike.
    for variable in &mut lemma.variables {
        let is_hidden = |part: &Expr| matches!(part.node(), Node::Parameter(own) | Node::Constant(own) if scope.symbols().name(*own) == variable.name);
        if (lemma.hypotheses.iter().chain([&lemma.claim])).any(|own| own.contains(&is_hidden)) {
            variable.name.push('\'');
        }
    }
    Ok(lemma)
}
