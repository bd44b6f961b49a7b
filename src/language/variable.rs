//! The variables of a lemma, and what they range over.

use super::limits::MAX_VARIABLES;
use super::names::check_name;
use super::syntax::{self, Form, Name, Syntax};
use super::{Diagnostic, Expr, Scope, Text, Type};
use itertools::Itertools;

/// One entry of `forall`.
#[derive(Clone, Debug)]
pub(crate) struct Variable {
    /// Empty for the one shape of a coefficient, a filter or a column.
    pub name: String,
    pub class: Class,
}

/// What a variable ranges over. The expressions in it are shapes, of earlier variables only.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Class {
    /// Every shape, improper ones too.
    Shape,
    Proper,
    Left,
    Middle,
    Gamma,
    /// The intersection patterns on the first, the second and the transpose of the third (PR 8.2).
    Pattern([Expr; 3]),
    /// The same without the separator clause.
    Overlap([Expr; 3]),
    Separator(Expr),
    /// 0, 1, 2, ...
    Natural,
    /// The model's vertex types. The variable stands for the vertices of that type.
    Type,
    /// The model's edge kinds. The variable stands for the edges of that kind.
    Kind,
}

const CLASSES: [&str; 11] = [
    "shape",
    "proper",
    "left",
    "middle",
    "gamma",
    "pattern",
    "overlap",
    "separator",
    "natural",
    "type",
    "kind",
];

impl Class {
    /// Whether the variable stands for a shape, as a pattern does.
    pub(crate) fn is_shape(&self) -> bool {
        !matches!(
            self,
            Self::Separator(_) | Self::Natural | Self::Type | Self::Kind
        )
    }
}

impl Variable {
    /// The nameless shape that a coefficient, a filter or a column speaks of.
    pub(crate) fn implicit() -> Self {
        Self {
            name: String::new(),
            class: Class::Shape,
        }
    }
}

impl Scope {
    /// Reads `name: class`, or `a, b: class`, and adds it to `variables`.
    pub(crate) fn declare(
        &self,
        text: &Text,
        variables: &mut Vec<Variable>,
    ) -> Result<(), Diagnostic> {
        let Some((names, class)) = text.split_once(':') else {
            let error = text.span().error("expected a name, a colon and a class");
            return Err(error.with_hint("write it as `tau: middle`"));
        };
        if let Some((_, second)) = class
            .split_once(':')
            .filter(|_| !class.as_str().contains(['\'', '"']))
        {
            let error = second.span().error("one entry of `forall` has one class");
            return Err(error.with_hint(r#"write a list, as in `["a: left", "t: middle"]`"#));
        }
        let class = self.class(&syntax::parse(&class)?, variables)?;
        names
            .split(',')
            .try_for_each(|name| add(&name, &class, variables))
    }

    fn class(&self, syntax: &Syntax, earlier: &[Variable]) -> Result<Class, Diagnostic> {
        let (name, arguments) = match &syntax.form {
            Form::Name(name) => (name, &[][..]),
            Form::Call(name, arguments) => (name, &arguments[..]),
            _ => {
                return Err(syntax
                    .span
                    .error("expected a class")
                    .with_hint(list_of_classes()));
            }
        };
        let word = super::names::spelt_out(&name.text).to_lowercase();
        if !CLASSES.contains(&word.as_str()) {
            return Err(unknown_class(name));
        }
        let shape = |syntax| self.resolve(syntax, earlier)?.expect(Type::Shape);
        Ok(match (word.as_str(), arguments) {
            ("shape", []) => Class::Shape,
            ("proper", []) => Class::Proper,
            ("left", []) => Class::Left,
            ("middle", []) => Class::Middle,
            ("gamma", []) => Class::Gamma,
            ("natural", []) => Class::Natural,
            ("type", []) => Class::Type,
            ("kind", []) => Class::Kind,
            ("separator", [of]) => Class::Separator(shape(of)?),
            ("pattern", [g, t, h]) => Class::Pattern([shape(g)?, shape(t)?, shape(h)?]),
            ("overlap", [g, t, h]) => Class::Overlap([shape(g)?, shape(t)?, shape(h)?]),
            ("separator", _) => {
                return Err(syntax
                    .span
                    .error("`separator` takes one shape, as in `separator(a)`"));
            }
            ("pattern" | "overlap", _) => {
                let error = syntax.span.error(format!(
                    "`{word}` takes three shapes, as in `{word}(g, t, h)`"
                ));
                return Err(error
                    .with_hint("for a pattern on one side only, add `is_trivial(h)` to `where`"));
            }
            _ => return Err(syntax.span.error(format!("`{word}` takes no arguments"))),
        })
    }
}

fn add(name: &Text, class: &Class, variables: &mut Vec<Variable>) -> Result<(), Diagnostic> {
    check_name(name)?;
    if variables
        .iter()
        .any(|variable| variable.name == name.as_str())
    {
        return Err(name
            .span()
            .error(format!("`{}` is declared twice", name.as_str())));
    }
    if variables.len() == MAX_VARIABLES {
        return Err(name.span().error(format!(
            "a lemma can have at most {MAX_VARIABLES} variables"
        )));
    }
    variables.push(Variable {
        name: name.as_str().to_owned(),
        class: class.clone(),
    });
    Ok(())
}

fn unknown_class(name: &Name) -> Diagnostic {
    let error = name
        .span
        .error(format!("there is no class `{}`", name.text));
    error
        .with_hint(list_of_classes())
        .suggesting(&name.text, CLASSES)
}

fn list_of_classes() -> String {
    format!("the classes are {}", CLASSES.iter().join(", "))
}
