//! Reading a family file.

use super::Family;
use super::assumption::{self, Origin};
use super::existence::Existence;
use super::facts::Facts;
use super::model::Sections;
use super::overrides::{Overrides, Settings};
use super::planted::Planted;
use super::product::Obstacle;
use super::toml::{self, Item, Keys, Record};
use crate::language::limits::MAX_SYMBOLS;
use crate::language::{
    COEFFICIENT, Definition, Diagnostic, Evaluator, Expr, Scope, SetName, Source, Text, Type,
    check_name,
};
use crate::number::{NumberError, Value};
use rustc_hash::FxHashMap;
use serde_json::json;
use std::sync::Arc;

const FILE_KEYS: Keys = Keys {
    what: "a family file",
    names: &[
        "name",
        "parameters",
        "constants",
        "assume",
        "let",
        "coefficient",
        "connected",
        "groups",
        "rank",
        "vertex",
        "edge",
    ],
};

/// Reads the numbers that describe a model or a planted distribution.
///
/// It knows the assumptions on constants only, so that these numbers stay right when the
/// assumptions on parameters are set aside.
pub(super) struct Reader<'a> {
    pub scope: &'a Scope,
    pub facts: &'a Facts,
}

/// A number as it is written and as it is.
#[derive(Clone, Debug)]
pub(super) struct Quantity {
    pub expr: Expr,
    pub value: Value,
}

impl Reader<'_> {
    pub(crate) fn quantity(&self, text: &Text) -> Result<Quantity, Diagnostic> {
        let expr = self.scope.expression(text, &[])?.expect(Type::Number)?;
        let value = Evaluator::new(self.scope, self.facts).number(&expr, &[]);
        let value = value.map_err(|error| error.explain(self.scope.symbols()))?;
        Ok(Quantity { expr, value })
    }

    /// A number that may differ from case to case, as `min(s, 1)` does.
    pub(crate) fn by_cases(&self, text: &Text) -> Result<Expr, Diagnostic> {
        let expr = self.scope.expression(text, &[])?.expect(Type::Number)?;
        match Evaluator::new(self.scope, self.facts).number(&expr, &[]) {
            Err(error) if error.tie_or_open().is_none() => Err(error.explain(self.scope.symbols())),
            _ => Ok(expr),
        }
    }

    pub(crate) fn is_known_negative(&self, value: &Value) -> bool {
        value.sign(self.facts).is_ok_and(|sign| sign.is_lt())
    }
}

impl Family {
    pub(super) fn read_alone(
        source: &Arc<Source>,
        overrides: &Overrides,
    ) -> Result<Self, Diagnostic> {
        let mut settings = Settings::new(overrides)?;
        let mut family = Self::read(source, overrides, &mut settings, &[], &[])?;
        settings.finish()?;
        family.assume(&overrides.assumptions(), Origin::Override)?;
        Ok(family)
    }

    /// The caller adds the `later` assumptions and those of `overrides`, which may use a lemma file's
    /// `inner` names. Here they only help to read the model.
    pub(super) fn read(
        source: &Arc<Source>,
        overrides: &Overrides,
        settings: &mut Settings,
        inner: &[Definition],
        later: &[&Text],
    ) -> Result<Self, Diagnostic> {
        let root = toml::parse(source)?;
        if root.has_key("lemma") {
            let error = Diagnostic::new(format!(
                "{} is a lemma file, not a family file",
                source.name()
            ));
            return Err(error.with_hint("`test` runs lemma files"));
        }
        let file = root.record(FILE_KEYS)?;
        let sections = Sections::read(&file)?;
        let mut definitions = settings.definitions(&file, inner)?;
        let mut scope = declare(&file, &sections, &definitions)?;
        let formula = file.read(COEFFICIENT, Item::text)?;
        definitions.extend(formula.map(|value| Definition {
            name: Text::decoded(COEFFICIENT, value.span()),
            value: value.clone(),
        }));

        // The model may use names, and names may use the model, so they are defined twice.
        scope.define(&definitions)?;
        let (assumed, added) = (file.texts("assume")?, overrides.assumptions());
        // An assumption that may use a lemma file's names cannot be read yet.
        let hides = |text: &Text| inner.iter().any(|own| own.is_used_in(text));
        let further = later.iter().copied().chain(&added);
        let texts = assumed
            .iter()
            .copied()
            .chain(further.filter(|text| !hides(text)));
        let facts = assumption::facts_on_constants(&scope, texts.clone());
        let reader = Reader {
            scope: &scope,
            facts: &facts,
        };
        let (model, mut assumptions) = sections.model(&reader)?;
        let planted = Planted::read(&file, &sections, &model, &reader)?;
        // These are good names too, so they have slipped under `[let]` only if nothing uses them.
        let has_slipped = |own: &&Definition| {
            let [name, value] = [&own.name, &own.value].map(|own| own.as_str().to_lowercase());
            let flags = ["connected", "centred", "centered", "diagonal", "ordered"];
            let is_key = planted.is_some() && ["groups", "rank"].contains(&&*name)
                || flags.contains(&&*name) && value == "true";
            is_key && file.get(&name).is_none() && !root.has_text(&|text| own.is_used_in(text))
        };
        if let Some(own) = definitions.iter().find(has_slipped) {
            return Err(toml::slipped(&own.name));
        }
        scope.set_model(model);
        if let Some(planted) = &planted {
            scope.name_expr(COEFFICIENT, planted.coefficient().clone());
            let planted = planted.clone();
            scope.set_planted_mean(
                move |scope, shape, order| match planted.form(scope, order) {
                    Ok(form) => form.coefficient(scope.model(), shape),
                    Err(Obstacle::Number(error)) => Err(error),
                    Err(_) => Err(NumberError::Inexact("the planted mean of these priors")),
                },
            );
        }
        scope.define(&definitions)?;

        let formula = formula
            .map(|text| scope.column(text)?.expect(Type::Number))
            .transpose()?;

        let existence = Existence::of(&scope, planted.as_ref())?;
        assumptions.extend(existence.assumptions());
        let numbers = [existence.numbers, Vec::from_iter(formula.clone())].concat();
        if assumption::measure(&mut scope, texts, &mut assumptions, &numbers)? {
            let reader = Reader {
                scope: &scope,
                facts: &facts,
            };
            scope.set_model(sections.model(&reader)?.0);
        }

        let mut family = Self {
            lambda: formula
                .clone()
                .or_else(|| Some(planted.as_ref()?.coefficient().clone())),
            sums: assumption::sums(&numbers),
            numbers,
            is_connected: false,
            counting: Arc::default(),
            title: file
                .read("name", Item::text)?
                .map(|name| name.verbatim().to_owned()),
            formula,
            scope,
            assumptions,
            planted,
            source: source.clone(),
            identity: json!({ "file": root.identity(Some("name")), "assume": overrides.assume, "set": overrides.set }),
        };
        if overrides.connected {
            family.identity["connected"] = true.into();
        }
        if overrides.connected || file.read("connected", Item::flag)? == Some(true) {
            family = family.connected();
            // Names that use the coefficient get the truncated one.
            definitions.retain(|own| own.name.as_str() != COEFFICIENT);
            family.scope.define(&definitions)?;
        }
        family.list(assumed, Origin::File)?;
        Ok(family)
    }
}

/// A scope with the file's parameters, constants, types and kinds, whose names must all differ.
fn declare(
    file: &Record,
    sections: &Sections,
    definitions: &[Definition],
) -> Result<Scope, Diagnostic> {
    let listed = file.require("parameters").map_err(|error| {
        error.with_hint("add `parameters = [\"n\"]`; the first tends to infinity")
    })?;
    let (parameters, constants) = (
        names(listed)?,
        file.read("constants", names)?.unwrap_or_default(),
    );
    if parameters.is_empty() {
        return Err(listed
            .span
            .error("a family needs a parameter that tends to infinity"));
    }
    if let Some(extra) = parameters.iter().chain(&constants).nth(MAX_SYMBOLS) {
        return Err(extra.span().error(format!(
            "a family can have at most {MAX_SYMBOLS} parameters and constants"
        )));
    }
    let mut taken = FxHashMap::default();
    let (types, kinds) = (sections.type_names(), sections.kind_names());
    let lets: Vec<_> = definitions
        .iter()
        .map(|definition| definition.name.clone())
        .collect();
    let groups = [
        (&types, "a vertex type"),
        (&kinds, "an edge kind"),
        (&parameters, "a parameter"),
        (&constants, "a constant"),
        (&lets, "a name in `[let]`"),
    ];
    for (names, what) in groups {
        for name in names {
            check_name(name)?;
            if let Some(earlier) = taken.insert(name.as_str(), what) {
                return Err(name
                    .span()
                    .error(format!("`{}` is already {earlier}", name.as_str())));
            }
        }
    }
    let mut scope = Scope::new(&parameters, &constants);
    types
        .iter()
        .enumerate()
        .for_each(|(id, name)| scope.name_set(name, SetName::OfType(id)));
    kinds
        .iter()
        .enumerate()
        .for_each(|(id, name)| scope.name_set(name, SetName::OfKind(id)));
    Ok(scope)
}

/// A list of names. One string may hold several, with commas between them.
fn names(item: &Item) -> Result<Vec<Text>, Diagnostic> {
    Ok(item
        .texts()?
        .into_iter()
        .flat_map(|text| text.split(','))
        .collect())
}
