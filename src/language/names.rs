//! The names that a file defines, and its `[let]` table.

use super::builtin::{ATTRIBUTES, CALLABLES, TRUTHS, find, words};
use super::limits::{MAX_FILE_OPERATIONS, MAX_NAME};
use super::resolve::Resolver;
use super::syntax::{self, Form, Syntax};
use super::{Diagnostic, Expr, SetName, Span, Text, Variable};
use crate::shape::Model;
use indexmap::IndexMap;
use itertools::Itertools;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::{FxHashMap, FxHashSet};

/// What each name stands for. One that takes a shape is an expression of variable 0.
///
/// Definitions are resolved when they are made, so a name that is defined again later keeps its
/// old meaning in them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    meanings: IndexMap<String, Result<Expr, Diagnostic>>,
    /// From a name with its Greek letters spelt out to the name as it was defined.
    spellings: FxHashMap<String, String>,
}

/// One entry of a `[let]` table.
#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub name: Text,
    pub value: Text,
}

impl Definition {
    /// Whether a text uses its name, in any spelling.
    pub(crate) fn is_used_in(&self, text: &Text) -> bool {
        let (name, mut is_used) = (spelt_out(self.name.as_str()), false);
        if let Ok(syntax) = syntax::parse(text) {
            syntax.free_names(&mut |own, _| is_used |= spelt_out(&own.text) == name);
        }
        is_used
    }
}

/// The name under which a family's coefficient is defined, among its `[let]` names.
pub(crate) const COEFFICIENT: &str = "coefficient";

impl Names {
    pub(crate) fn insert(&mut self, name: &str, meaning: Expr) {
        self.record(name, Ok(meaning));
    }

    /// Makes `name` stand for one of the sets that every shape has.
    pub(crate) fn insert_set(&mut self, name: &Text, set: SetName) {
        let span = name.span();
        self.insert(name.as_str(), span.set(set, &span.shape()));
    }

    fn record(&mut self, name: &str, meaning: Result<Expr, Diagnostic>) {
        self.spellings.insert(spelt_out(name), name.to_owned());
        self.meanings.insert(name.to_owned(), meaning);
    }

    /// The meaning of a name. `λ` and `lambda` are one name, unless both are defined.
    pub(crate) fn get(&self, name: &str) -> Option<&Result<Expr, Diagnostic>> {
        let respelt = || self.meanings.get(self.spellings.get(&spelt_out(name))?);
        self.meanings.get(name).or_else(respelt)
    }

    /// Whether `name` is defined in exactly this spelling.
    pub(crate) fn is_defined(&self, name: &str) -> bool {
        self.meanings.contains_key(name)
    }

    pub(crate) fn known(&self) -> impl Iterator<Item = &str> {
        self.meanings.keys().map(String::as_str)
    }

    /// Defines names that may use one another, in any order but a circle.
    ///
    /// The model's sizes may use them, so they are first defined with no model. A definition
    /// that fails then is an error only where it is used.
    pub(crate) fn define(
        &mut self,
        definitions: &[Definition],
        model: Option<&Model>,
    ) -> Result<(), Diagnostic> {
        let own: FxHashSet<_> = definitions
            .iter()
            .map(|definition| definition.name.as_str())
            .collect();
        let parse = |Definition { name, value }: &Definition| {
            parse_value(value, |used| {
                used != name.as_str() && (own.contains(used) || self.get(used).is_some())
            })
        };
        let parsed: Vec<_> = definitions.iter().map(parse).collect::<Result<_, _>>()?;
        let mut operations = Operations::default();
        for index in dependency_order(definitions, &parsed)? {
            let meaning =
                Resolver::new(self, model, &[Variable::implicit()]).resolve(&parsed[index]);
            match &meaning {
                Ok(expr) => operations.add(expr)?,
                Err(error) if model.is_some() => return Err(error.clone()),
                Err(_) => {}
            }
            self.record(definitions[index].name.as_str(), meaning);
        }
        Ok(())
    }
}

/// Counts the operations in all of a file's expressions, to bound the memory that they take.
#[derive(Default)]
pub(crate) struct Operations(usize);

impl Operations {
    pub(crate) fn add(&mut self, expr: &Expr) -> Result<(), Diagnostic> {
        self.0 += expr.size();
        if self.0 > MAX_FILE_OPERATIONS {
            let message = format!(
                "with its names replaced, this file has more than {MAX_FILE_OPERATIONS} operations"
            );
            return Err(expr.span().error(message));
        }
        Ok(())
    }
}

/// Reads an expression, or else a shape that is written without its quotes.
///
/// `u | u-v | v` has the form of a union of sets. It is a shape unless its names are `defined`, or
/// one of them is a word of the language.
pub(super) fn parse_value(
    text: &Text,
    defined: impl Fn(&str) -> bool,
) -> Result<Syntax, Diagnostic> {
    let parsed = syntax::parse(text);
    if !may_be_shape(text) || text.as_str().matches('|').count() != 2 {
        return parsed;
    }
    // Bars around a word of the language, as in `|U|`, make no shape out of it.
    let inside = text.split('|').nth(1).filter(|_| has_outer_bar(text));
    let inside = inside.and_then(|inside| syntax::parse(&inside).ok());
    let (mut has_word, mut has_unknown) = (false, parsed.is_err());
    if let Some(syntax) = parsed.as_ref().ok().or(inside.as_ref()) {
        syntax.free_names(&mut |name, _| {
            has_word |= find(ATTRIBUTES, &name.text).is_some();
            has_unknown |= !defined(&name.text);
        });
    }
    if has_unknown && !has_word {
        Ok(as_shape(text))
    } else {
        parsed
    }
}

pub(super) fn has_outer_bar(text: &Text) -> bool {
    let written = text.as_str().trim();
    written.starts_with('|') || written.ends_with('|')
}

/// Whether it has a bar, and none of the signs that only expressions have.
pub(super) fn may_be_shape(text: &Text) -> bool {
    let written = text.as_str().replace("**", "^");
    written.contains('|')
        && !written.contains([
            '\'', '"', '‘', '’', '“', '”', '*', '/', '+', '=', '<', '>', '&',
        ])
}

pub(super) fn as_shape(text: &Text) -> Syntax {
    Syntax {
        form: Form::Quoted(text.clone()),
        span: text.span().clone(),
    }
}

/// The definitions, each after those that it uses.
fn dependency_order(
    definitions: &[Definition],
    parsed: &[Syntax],
) -> Result<Vec<usize>, Diagnostic> {
    let mut graph = DiGraph::<(), ()>::new();
    let nodes: Vec<NodeIndex> = definitions.iter().map(|_| graph.add_node(())).collect();
    let named = || {
        definitions
            .iter()
            .map(|d| d.name.as_str())
            .zip(nodes.iter().copied())
    };
    let exact: FxHashMap<_, _> = named().collect();
    let respelt: FxHashMap<_, _> = named()
        .map(|(name, node)| (spelt_out(name), node))
        .collect();
    let mut calls = Vec::new();
    for (syntax, &user) in parsed.iter().zip(&nodes) {
        syntax.free_names(&mut |name, called| {
            let name = name.text.as_str();
            if called && find(CALLABLES, name).is_some() {
                return calls.extend(exact.get(name).map(|&used| (used, user)));
            }
            let keyword = || {
                exact
                    .get(COEFFICIENT)
                    .filter(|_| name.eq_ignore_ascii_case(COEFFICIENT))
            };
            if let Some(&used) = exact
                .get(name)
                .or_else(|| respelt.get(&spelt_out(name)))
                .or_else(keyword)
            {
                graph.add_edge(used, user, ());
            }
        });
    }
    // Such a call is of the file's name if its argument is a shape, and else of the language's function.
    for (used, user) in calls.into_iter().unique() {
        if !petgraph::algo::has_path_connecting(&graph, user, used, None) {
            graph.add_edge(used, user, ());
        }
    }
    let order = petgraph::algo::toposort(&graph, None).map_err(|cycle| {
        let name = &definitions[cycle.node_id().index()].name;
        name.span()
            .error(format!("`{}` is defined in terms of itself", name.as_str()))
    })?;
    Ok(order.into_iter().map(NodeIndex::index).collect())
}

/// Checks that a file may define `name`.
pub(crate) fn check_name(name: &Text) -> Result<(), Diagnostic> {
    let (word, span): (_, &Span) = (name.as_str(), name.span());
    if !syntax::is_name(word) {
        let error = span.error(format!("`{word}` cannot be a name"));
        return Err(error.with_hint(format!("a name is up to {MAX_NAME} letters, digits and `_`; it starts with a letter and is not a word such as `in`")));
    }
    // Stored files may define `floating`, and a file's names come before the language's.
    if words(ATTRIBUTES)
        .chain(words(TRUTHS))
        .any(|known| known == spelt_out(word) && known != "floating")
    {
        let error = span.error(format!("`{word}` already has a meaning in the language"));
        return Err(error.with_hint("choose another name"));
    }
    Ok(())
}

const GREEK: [&str; 25] = [
    "alpha", "beta", "gamma", "delta", "eps", "zeta", "eta", "theta", "iota", "kappa", "lambda",
    "mu", "nu", "xi", "omicron", "pi", "rho", "sigma", "sigma", "tau", "upsilon", "phi", "chi",
    "psi", "omega",
];

/// One spelling for all that mean the same letter: `ε`, `ϵ` and `epsilon` become `eps`.
pub(crate) fn spelt_out(name: &str) -> String {
    let mut spelt = String::new();
    for letter in name.chars() {
        match letter {
            'α'..='ω' => spelt.push_str(GREEK[letter as usize - 'α' as usize]),
            'Α'..='Ω' => {
                let (initial, rest) = GREEK[letter as usize - 'Α' as usize].split_at(1);
                spelt.extend([&initial.to_uppercase(), rest]);
            }
            'ϵ' => spelt.push_str("eps"),
            'µ' => spelt.push_str("mu"),
            'ϕ' => spelt.push_str("phi"),
            'ϑ' => spelt.push_str("theta"),
            '∆' => spelt.push_str("Delta"),
            '₀'..='₉' => spelt.push_str(&format!("_{}", letter as u32 - '₀' as u32)),
            _ => spelt.push(letter),
        }
    }
    spelt.replace("varepsilon", "eps").replace("epsilon", "eps")
}
