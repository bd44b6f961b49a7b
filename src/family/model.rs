//! The `[vertex]` and `[edge]` tables of a family file.

use super::assumption::Assumption;
use super::read::Reader;
use super::toml::{Item, Keys, Record};
use crate::language::{Diagnostic, Span, Text};
use crate::number::Value;
use crate::shape::{EdgeKind, IndexMode, Input, MAX_ARITY, MAX_TYPES, Model, TypeId, VertexType};

const VERTEX_KEYS: Keys = Keys {
    what: "a vertex type",
    names: &["size", "index", "prior"],
};

const EDGE_KEYS: Keys = Keys {
    what: "an edge kind",
    names: &[
        "ends", "input", "ordered", "diagonal", "signal", "form", "centred",
    ],
};

/// One `[vertex.NAME]` or `[edge.NAME]`. The default type and kind have no table.
pub(super) struct Section<'a> {
    pub name: Text,
    record: Option<Record<'a>>,
}

pub(super) struct Sections<'a> {
    pub types: Vec<Section<'a>>,
    pub kinds: Vec<Section<'a>>,
}

impl<'a> Section<'a> {
    pub(crate) fn get(&self, key: &str) -> Option<&'a Item> {
        self.record.as_ref()?.get(key)
    }

    fn flag(&self, key: &str) -> Result<bool, Diagnostic> {
        self.get(key).map_or(Ok(false), Item::flag)
    }
}

impl<'a> Sections<'a> {
    pub(crate) fn read(file: &Record<'a>) -> Result<Self, Diagnostic> {
        Ok(Self {
            types: sections(file, "vertex", VERTEX_KEYS, "node")?,
            kinds: sections(file, "edge", EDGE_KEYS, "edge")?,
        })
    }

    pub(crate) fn type_names(&self) -> Vec<Text> {
        self.types
            .iter()
            .map(|section| section.name.clone())
            .collect()
    }

    pub(crate) fn kind_names(&self) -> Vec<Text> {
        self.kinds
            .iter()
            .map(|section| section.name.clone())
            .collect()
    }

    /// The model, and the assumptions that its sizes are large.
    pub(crate) fn model(&self, reader: &Reader) -> Result<(Model, Vec<Assumption>), Diagnostic> {
        let types = self
            .types
            .iter()
            .map(|section| vertex_type(section, reader));
        let (types, large): (Vec<_>, Vec<_>) = types.collect::<Result<_, _>>()?;
        let kinds = self
            .kinds
            .iter()
            .map(|section| self.edge_kind(section, reader))
            .collect::<Result<_, _>>()?;
        let mut assumptions: Vec<Assumption> = Vec::new();
        for assumption in large {
            if !assumption.constraints.is_empty()
                && assumptions
                    .iter()
                    .all(|a| a.constraints != assumption.constraints)
            {
                assumptions.push(assumption);
            }
        }
        Ok((Model { types, kinds }, assumptions))
    }

    fn edge_kind(&self, section: &Section, reader: &Reader) -> Result<EdgeKind, Diagnostic> {
        let ends = match &section.record {
            Some(record) => self.ends(record.require("ends")?, reader)?,
            None if self.types.len() == 1 => vec![0, 0],
            None => {
                let error = self.types[1]
                    .name
                    .span()
                    .error("a model with several vertex types must declare its edges");
                return Err(error.with_hint("add `[edge.NAME]`, with `ends = [...]`"));
            }
        };
        Ok(EdgeKind {
            name: section.name.as_str().to_owned(),
            ends,
            input: section
                .get("input")
                .map_or(Ok(Input::Rademacher), |item| input(item, reader))?,
            ordered: section.flag("ordered")?,
            diagonal: section.flag("diagonal")?,
        })
    }

    fn ends(&self, item: &Item, reader: &Reader) -> Result<Vec<TypeId>, Diagnostic> {
        let mut ends = Vec::new();
        if item.is_table() {
            for (name, count) in item.entries()? {
                let count = reader.scope.natural(count.text()?, MAX_ARITY)?;
                ends.extend(std::iter::repeat_n(self.type_named(name)?, count));
            }
        } else {
            for name in item.texts()?.into_iter().flat_map(|text| text.split(',')) {
                ends.push(self.type_named(&name)?);
            }
        }
        if !(1..=MAX_ARITY).contains(&ends.len()) {
            return Err(item.span.error(format!(
                "an edge has from 1 to {MAX_ARITY} ends, not {}",
                ends.len()
            )));
        }
        Ok(ends)
    }

    fn type_named(&self, name: &Text) -> Result<TypeId, Diagnostic> {
        let names = || self.types.iter().map(|section| section.name.as_str());
        names()
            .position(|known| known == name.as_str())
            .ok_or_else(|| {
                let error = name
                    .span()
                    .error(format!("there is no vertex type `{}`", name.as_str()));
                let all = names().collect::<Vec<_>>().join(", ");
                error
                    .with_hint(format!("the types are {all}"))
                    .suggesting(name.as_str(), names())
            })
    }
}

fn sections<'a>(
    file: &Record<'a>,
    key: &str,
    keys: Keys,
    default: &str,
) -> Result<Vec<Section<'a>>, Diagnostic> {
    let Some(item) = file.get(key) else {
        let name = Text::decoded(default, file.span());
        return Ok(vec![Section { name, record: None }]);
    };
    let unnamed = |span: &Span| {
        span.error(format!("{} needs a name", keys.what))
            .with_hint(format!("write its header as `[{key}.{default}]`"))
    };
    let entries = item
        .entries()
        .ok()
        .filter(|entries| !entries.is_empty())
        .ok_or_else(|| unnamed(&item.span))?;
    if let Some((extra, _)) = entries.get(MAX_TYPES) {
        return Err(extra.span().error(format!(
            "a family can have at most {MAX_TYPES} `[{key}]` tables"
        )));
    }
    let section = |(name, item): &'a (Text, Item)| {
        if !item.is_table() {
            return Err(unnamed(name.span()));
        }
        Ok(Section {
            name: name.clone(),
            record: Some(item.record(keys)?),
        })
    };
    entries.iter().map(section).collect()
}

fn vertex_type(section: &Section, reader: &Reader) -> Result<(VertexType, Assumption), Diagnostic> {
    const MODES: &[(&str, IndexMode)] = &[
        ("powers", IndexMode::Powers),
        ("multilinear", IndexMode::Multilinear),
        ("none", IndexMode::None),
    ];
    let text = match &section.record {
        Some(record) => record.require("size")?.text()?.clone(),
        None => Text::decoded(&reader.scope.symbols().parameters()[0], section.name.span()),
    };
    let size = reader.quantity(&text)?;
    let weight = size.value.growth(reader.facts).map_err(|_| {
        let error = text
            .span()
            .error("cannot tell which power of the first parameter this size is");
        error.with_hint(
            "make the size a parameter of its own, and relate it to the others in `assume`",
        )
    })?;
    let weight = weight
        .filter(|weight| {
            weight
                .as_rational()
                .is_none_or(|weight| weight.is_positive())
        })
        .filter(|_| !reader.is_known_negative(&size.value))
        .ok_or_else(|| {
            text.span()
                .error("a size must tend to infinity")
                .with_hint("use a parameter, or a positive power of one")
        })?;
    let vertex_type = VertexType {
        name: section.name.as_str().to_owned(),
        size: size.value,
        weight: weight.clone(),
        index: section
            .get("index")
            .map_or(Ok(IndexMode::default()), |item| item.keyword(MODES))?,
    };
    Ok((
        vertex_type,
        Assumption::large(size.expr, weight, reader.scope),
    ))
}

fn input(item: &Item, reader: &Reader) -> Result<Input, Diagnostic> {
    let text = item.text()?.trimmed();
    let length = text.as_str().len();
    let name = text.as_str().split('(').next().unwrap_or_default();
    if !name.trim().eq_ignore_ascii_case("bernoulli") {
        let bernoulli = ("bernoulli(p)", Input::Rademacher);
        return item.keyword(&[
            ("rademacher", Input::Rademacher),
            ("gaussian", Input::Gaussian),
            bernoulli,
        ]);
    }
    if name.len() == length || !text.as_str().ends_with(')') {
        return Err(text
            .span()
            .error("expected a probability in brackets")
            .with_hint("write it as `bernoulli(1/3)`"));
    }
    let written = text.slice(name.len() + 1..length - 1);
    let p = reader.quantity(&written)?.value;
    let is_outside = |value: &Value| value.sign(reader.facts).is_ok_and(|sign| sign.is_le());
    if is_outside(&p) || is_outside(&(Value::ONE - &p)) {
        return Err(written
            .span()
            .error("this probability must lie strictly between 0 and 1"));
    }
    Ok(Input::Bernoulli(p))
}
