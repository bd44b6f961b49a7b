//! TOML as a tree of texts that know their place. Both kinds of file are read through it.

use crate::language::{Diagnostic, Source, Span, Text};
use itertools::Itertools;
use serde_json::{Value as Json, json};
use std::sync::Arc;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// Any value in a file.
#[derive(Clone, Debug)]
pub(super) struct Item {
    pub span: Span,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    /// A string, or a number or truth value as it was spelt, so that a decimal stays exact.
    Text(Text),
    List(Vec<Item>),
    Table(Vec<(Text, Item)>),
}

/// A table whose keys are all among those that its reader knows.
pub(super) struct Record<'a> {
    item: &'a Item,
    what: &'static str,
    entries: Vec<(&'static str, &'a Item)>,
}

/// The keys that one kind of table may have.
#[derive(Clone, Copy, Debug)]
pub(super) struct Keys {
    /// What the table describes, with an article.
    pub what: &'static str,
    pub names: &'static [&'static str],
}

/// Keys that belong above the first header. TOML puts a key that comes later into the last table.
pub(super) const TOP_LEVEL: &[&str] = &[
    "parameters",
    "constants",
    "assume",
    "coefficient",
    "family",
    "basis",
    "sum_over",
];
const MOVE_UP: &str = "move it above the first `[...]` header, or under that of its own table; in TOML, a key belongs to the last header before it";

/// The error for a key that stands in `[let]` and not above it.
pub(super) fn slipped(key: &Text) -> Diagnostic {
    let message = format!("`{}` does not belong in `[let]`", key.as_str());
    key.span().error(message).with_hint(MOVE_UP)
}

pub(super) fn parse(source: &Arc<Source>) -> Result<Item, Diagnostic> {
    let table = DeTable::parse(source.text()).map_err(|error| syntax_error(source, &error))?;
    Ok(Item {
        span: Span::new(source, 0..0),
        content: convert_table(source, table.get_ref())?,
    })
}

fn syntax_error(source: &Arc<Source>, error: &toml::de::Error) -> Diagnostic {
    let span = Span::new(source, error.span().unwrap_or(0..0));
    let (before, after) = source.text().split_at(span.range().start);
    let line = before
        .rsplit('\n')
        .next()
        .into_iter()
        .chain(after.lines().next())
        .join("");
    let diagnostic = span.error(format!("this is not valid TOML: {}", error.message()));
    let is_unquoted = |value: &str| !value.trim().is_empty() && !value.contains(['"', '\'']);
    let is_comment = |text: &str| {
        ["%", "//", ";", "--", "/*"]
            .iter()
            .any(|sign| text.trim_start().starts_with(sign))
    };
    // What follows the last quote or bracket, or all of a line without any.
    let outside = line.rsplit(['"', '\'', ']']).next().unwrap_or_default();
    let mut at_fault = after.chars().take_while(|c| !"=\"'\n#".contains(*c));
    let hint = match (line.split_once('='), at_fault.find(|&c| is_typeset(c))) {
        _ if line.trim_end().contains('\r') => "save the file with Unix or Windows line endings",
        _ if line.starts_with("```") => "remove the Markdown fence",
        _ if is_comment(&line) || is_comment(after) || outside.contains(" %") || outside.contains(" //") => "a comment starts with `#`",
        _ if line.contains('\u{a0}') => "this line has a no-break space; type a plain one",
        (_, Some(c)) => return diagnostic.with_hint(format!(
            "this line has U+{:04X}, a ligature, italic letter or invisible character such as a PDF gives; type the line again",
            u32::from(c)
        )),
        _ if line.contains('\\') => BACKSLASH,
        _ if line.contains(['“', '”', '‘', '’']) => "TOML needs straight quotes",
        (Some((key, _)), _) if !key.is_ascii() && is_unquoted(key) => "a key with a Greek letter needs quotes, as in `\"λ\" = ...`",
        (Some((_, value)), _) if is_unquoted(value) => "names and expressions go in quotes, as in `size = \"n\"`",
        _ => return diagnostic,
    };
    diagnostic.with_hint(hint)
}

/// Whether a character is read as another, or is a space other than a plain one.
fn is_typeset(character: char) -> bool {
    let text = Text::new("", character);
    text.as_str() != text.verbatim() || character.is_whitespace() && !character.is_ascii()
}

const BACKSLASH: &str = "LaTeX is not read here: leave out the backslash, as in `tau`, `sqrt(n)` and `a*b`; in a title, double it";

/// The LaTeX commands that begin like a line break. Before any other word, `\n` is one.
const LIKE_A_LINE_BREAK: &[&str] = &[
    "nu",
    "ne",
    "neq",
    "neg",
    "not",
    "notin",
    "ni",
    "nabla",
    "natural",
    "nmid",
    "nleq",
    "ngeq",
    "nless",
    "ngtr",
    "nsim",
    "nsubseteq",
    "nexists",
    "nearrow",
    "norm",
    "nicefrac",
    "newline",
    "nolimits",
    "noindent",
    "nonumber",
];

/// Reads a string or a key, unless an escape in it is the start of a LaTeX command, as in `"\tau"`.
fn string(text: &str, span: &Span) -> Result<Text, Diagnostic> {
    let mut rest = if span.text().starts_with('"') {
        span.text()
    } else {
        ""
    };
    let mut is_indent = false;
    while let Some((before, after)) = rest.split_once('\\') {
        let word = after
            .split(|c: char| !c.is_ascii_alphabetic())
            .next()
            .unwrap_or_default();
        is_indent =
            word.starts_with('n') || is_indent && before.is_empty() && word.starts_with('t');
        let is_command = match word.chars().next() {
            Some('n') => LIKE_A_LINE_BREAK.contains(&word),
            Some('t' | 'r') => word.len() > 1 && !is_indent,
            Some('x') => word.len() > 3,
            first => matches!(first, Some('b' | 'e' | 'f')),
        };
        if is_command {
            let start = span.range().end - after.len() - 1;
            let place = Span::new(span.source(), start..start + 1 + word.len());
            let message =
                format!("TOML takes the backslash in `\\{word}` for the start of an escape");
            return Err(place.error(message).with_hint(BACKSLASH));
        }
        rest = &after[after.ceil_char_boundary(1)..];
    }
    Ok(Text::decoded(text, span))
}

fn convert(source: &Arc<Source>, value: &Spanned<DeValue>) -> Result<Item, Diagnostic> {
    let span = Span::new(source, value.span());
    let text = |text: &str| Content::Text(Text::decoded(text, &span));
    let content = match value.get_ref() {
        DeValue::String(written) => Content::Text(string(written, &span)?),
        DeValue::Integer(integer) if integer.radix() == 10 => text(integer.as_str()),
        DeValue::Float(float) => text(float.as_str()),
        DeValue::Boolean(_) => text(span.text()),
        DeValue::Array(list) => Content::List(
            list.iter()
                .map(|item| convert(source, item))
                .try_collect()?,
        ),
        DeValue::Table(table) => convert_table(source, table)?,
        DeValue::Integer(_) | DeValue::Datetime(_) => {
            return Err(span.error("expected a decimal number, or text in quotes"));
        }
    };
    Ok(Item { span, content })
}

fn convert_table(source: &Arc<Source>, table: &DeTable) -> Result<Content, Diagnostic> {
    let entries = table.iter().map(|(key, value)| {
        let key = string(key.get_ref(), &Span::new(source, key.span()))?;
        Ok::<_, Diagnostic>((key, convert(source, value)?))
    });
    Ok(Content::Table(entries.try_collect()?))
}

/// Keywords and keys are the same in any letter case, and with `-` for `_`.
fn is_spelling_of(written: &str, word: &str) -> bool {
    written.trim().replace('-', "_").eq_ignore_ascii_case(word)
}

fn one_of<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    words.into_iter().map(|word| format!("`{word}`")).join(", ")
}

impl Item {
    pub(crate) fn text(&self) -> Result<&Text, Diagnostic> {
        match &self.content {
            Content::Text(text) => Ok(text),
            _ => Err(self.expected("text in quotes")),
        }
    }

    /// The items of a list. Anything else is a list of one.
    pub(crate) fn list(&self) -> &[Item] {
        match &self.content {
            Content::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    pub(crate) fn is_list(&self) -> bool {
        matches!(self.content, Content::List(_))
    }

    pub(crate) fn is_table(&self) -> bool {
        matches!(self.content, Content::Table(_))
    }

    pub(crate) fn texts(&self) -> Result<Vec<&Text>, Diagnostic> {
        self.list().iter().map(Item::text).collect()
    }

    /// The entries of a table whose keys the user chooses.
    pub(crate) fn entries(&self) -> Result<&[(Text, Item)], Diagnostic> {
        match &self.content {
            Content::Table(entries) => Ok(entries),
            _ => Err(self.expected("a table")),
        }
    }

    pub(crate) fn has_key(&self, key: &str) -> bool {
        self.entries().is_ok_and(|entries| {
            entries
                .iter()
                .any(|(written, _)| is_spelling_of(written.as_str(), key))
        })
    }

    pub(crate) fn record(&self, keys: Keys) -> Result<Record<'_>, Diagnostic> {
        let mut entries: Vec<(&str, &Item)> = Vec::new();
        for (key, item) in self.entries()? {
            let known = keys
                .names
                .iter()
                .find(|name| is_spelling_of(key.as_str(), name));
            let &name = known.ok_or_else(|| unknown_key(key, keys))?;
            if entries.iter().any(|(earlier, _)| *earlier == name) {
                return Err(key.span().error(format!("`{name}` is given twice")));
            }
            entries.push((name, item));
        }
        Ok(Record {
            item: self,
            what: keys.what,
            entries,
        })
    }

    pub(crate) fn keyword<T: Clone>(&self, choices: &[(&str, T)]) -> Result<T, Diagnostic> {
        let written = self.text()?.as_str();
        let found = choices
            .iter()
            .find(|(word, _)| is_spelling_of(written, word));
        found.map(|(_, meaning)| meaning.clone()).ok_or_else(|| {
            let words = || choices.iter().map(|(word, _)| *word);
            let error = self.span.error(format!(
                "expected one of {}, found `{written}`",
                one_of(words())
            ));
            error.suggesting(written, words())
        })
    }

    /// What a table says, apart from its layout, its comments and the key `omitted`.
    ///
    /// A table is a list of pairs, since the order of types matters and that of JSON keys does not.
    pub(crate) fn identity(&self, omitted: Option<&str>) -> Json {
        match &self.content {
            Content::Text(text) => text.verbatim().split_whitespace().join(" ").into(),
            Content::List(items) => items.iter().map(|item| item.identity(None)).collect(),
            Content::Table(entries) => {
                let kept = entries.iter().filter(|(key, _)| {
                    omitted.is_none_or(|omitted| !is_spelling_of(key.as_str(), omitted))
                });
                kept.map(|(key, item)| json!({ key.verbatim(): item.identity(None) }))
                    .collect()
            }
        }
    }

    /// Whether some value in it, at any depth, passes `test`.
    pub(crate) fn has_text(&self, test: &dyn Fn(&Text) -> bool) -> bool {
        match &self.content {
            Content::Text(text) => test(text),
            Content::List(items) => items.iter().any(|item| item.has_text(test)),
            Content::Table(entries) => entries.iter().any(|(_, item)| item.has_text(test)),
        }
    }

    pub(crate) fn flag(&self) -> Result<bool, Diagnostic> {
        self.keyword(&[("true", true), ("false", false)])
    }

    fn expected(&self, wanted: &str) -> Diagnostic {
        let found = match self.content {
            Content::Text(_) => "a single value",
            Content::List(_) => "a list",
            Content::Table(_) => "a table",
        };
        self.span.error(format!("expected {wanted}, found {found}"))
    }
}

fn unknown_key(key: &Text, keys: Keys) -> Diagnostic {
    let word = key.as_str();
    let error = key
        .span()
        .error(format!("{} has no key `{word}`", keys.what));
    if TOP_LEVEL.contains(&word) && !keys.names.contains(&"let") {
        return error.with_hint(MOVE_UP);
    }
    let names = || keys.names.iter().copied();
    let is_longer_form =
        |name: &&str| name.len() > 4 && word.len() > 4 && name.get(..5) == word.get(..5);
    match names().filter(is_longer_form).exactly_one() {
        Ok(name) => error.with_hint(format!("did you mean `{name}`?")),
        Err(_) => error
            .with_hint(format!("its keys are {}", one_of(names())))
            .suggesting(word, names()),
    }
}

impl<'a> Record<'a> {
    pub(crate) fn span(&self) -> &Span {
        &self.item.span
    }

    pub(crate) fn get(&self, key: &str) -> Option<&'a Item> {
        self.entries
            .iter()
            .find(|(name, _)| *name == key)
            .map(|(_, item)| *item)
    }

    pub(crate) fn require(&self, key: &str) -> Result<&'a Item, Diagnostic> {
        self.get(key).ok_or_else(|| {
            self.item
                .span
                .error(format!("{} needs the key `{key}`", self.what))
        })
    }

    /// What `read` makes of the value of `key`, if there is one.
    pub(crate) fn read<T>(
        &self,
        key: &str,
        read: impl FnOnce(&'a Item) -> Result<T, Diagnostic>,
    ) -> Result<Option<T>, Diagnostic> {
        self.get(key).map(read).transpose()
    }

    /// The list of texts under `key`, which is empty if there is no such key.
    pub(crate) fn texts(&self, key: &str) -> Result<Vec<&'a Text>, Diagnostic> {
        Ok(self.read(key, Item::texts)?.unwrap_or_default())
    }

    /// The table under `key`, which is empty if there is no such key.
    pub(crate) fn entries(&self, key: &str) -> Result<&'a [(Text, Item)], Diagnostic> {
        Ok(self.read(key, Item::entries)?.unwrap_or_default())
    }
}
