//! The `prior` of a vertex type.

use crate::family::read::{Quantity, Reader};
use crate::family::toml::{Item, Keys};
use crate::language::{Class, Comparison, Diagnostic, Expr, Function, Node, Span, Type, Variable};
use crate::number::{Rational, Value};
use itertools::Itertools;

const PRIOR_KEYS: Keys = Keys {
    what: "a prior",
    names: &["density", "scale", "law", "moments"],
};

/// The most parts of a mixture, the most values of a finite law, and the most coordinates of a value.
const MAX_ATOMS: usize = 64;

/// With probability `density`, the planted value is `scale` times a draw from `law`. Both are 1 if absent.
#[derive(Clone, Debug)]
pub(crate) struct Component {
    pub density: Option<Expr>,
    pub scale: Option<Expr>,
    pub law: Law,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Law {
    Gaussian,
    /// Vectors of one length, free of parameters, with their probabilities, which add up to 1.
    /// `one` and `rademacher` are of this kind, with vectors of length 1.
    Finite(Vec<(Vec<Value>, Value)>),
    /// Only its moments are given, and they may have any sign.
    Moments,
}

impl Law {
    /// The values with their probabilities. That of a Gaussian is its standard deviation.
    pub(crate) fn atoms(&self) -> Vec<(Vec<Value>, Value)> {
        match self {
            Self::Finite(atoms) => atoms.clone(),
            Self::Gaussian | Self::Moments => vec![(vec![Value::ONE], Value::ONE)],
        }
    }

    /// The number of coordinates of a value.
    pub(crate) fn length(&self) -> usize {
        self.atoms().first().map_or(1, |(value, _)| value.len())
    }
}

/// A prior, and its first coordinate's moment of order deg(v) + power(v).
pub(super) fn read(item: &Item, reader: &Reader) -> Result<(Vec<Component>, Expr), Diagnostic> {
    if !(1..=MAX_ATOMS).contains(&item.list().len()) {
        return Err(item
            .span
            .error(format!("a prior has from 1 to {MAX_ATOMS} parts")));
    }
    let (mut components, mut moments) = (Vec::<Component>::new(), Vec::new());
    for part in item.list() {
        let (component, moment) = component(part, reader)?;
        check_length(
            component.law.length(),
            components.first().map(|own| own.law.length()),
            &part.span,
        )?;
        components.push(component);
        moments.push(moment);
    }
    // The mass at 0 counts for the moment of order 0 only.
    let span = &item.span;
    let compare = |how| span.indicator(Node::Compare(how, span.number(0), order(span)));
    let positive = span.join(
        Node::Product,
        vec![compare(Comparison::Less), span.join(Node::Sum, moments)],
    );
    Ok((
        components,
        span.join(Node::Sum, vec![compare(Comparison::Equal), positive]),
    ))
}

/// deg(v) + power(v), the order of the moment at a vertex.
fn order(span: &Span) -> Expr {
    let vertex = span.expr(Node::Member(0)).named("v");
    let terms = [Node::Degree, Node::IndexPower].map(|term| span.expr(term(vertex.clone())));
    span.expr(Node::Sum(terms.into()))
}

fn to_the_order(span: &Span, base: &Expr) -> Expr {
    span.expr(Node::Power(base.clone(), order(span)))
}

fn check_length(length: usize, first: Option<usize>, span: &Span) -> Result<(), Diagnostic> {
    match first.filter(|first| *first != length) {
        Some(first) => Err(span
            .error(format!(
                "this value has length {length}, but the first of the prior has length {first}"
            ))
            .with_hint("all values of one type are numbers, or vectors of one length")),
        None => Ok(()),
    }
}

/// One part of a prior, with its share of the moment.
fn component(item: &Item, reader: &Reader) -> Result<(Component, Expr), Diagnostic> {
    let example = "write it as `{ density = \"k/n\", scale = \"1\", law = \"rademacher\" }`";
    let record = item
        .record(PRIOR_KEYS)
        .map_err(|error| match item.is_table() {
            true => error,
            false => error.with_hint(example),
        })?;
    let quantity = |key| record.read(key, |item| reader.by_cases(item.text()?));
    let (density, scale) = (quantity("density")?, quantity("scale")?);
    let span = &item.span;
    let (law, parity, moment) = match (record.get("moments"), record.get("law")) {
        (Some(moments), None) => (Law::Moments, None, Some(given_moment(moments, reader)?)),
        (Some(moments), Some(_)) => {
            return Err(moments
                .span
                .error("a prior has a `law` or its `moments`, not both"));
        }
        (None, _) => law(record.require("law")?, reader)?,
    };
    let factors = [
        parity,
        density.clone(),
        scale.as_ref().map(|own| to_the_order(span, own)),
        moment,
    ];
    let moment = span.join(Node::Product, factors.into_iter().flatten().collect());
    Ok((
        Component {
            density,
            scale,
            law,
        },
        moment,
    ))
}

/// An expression in `j`, with the order of a vertex in its place.
fn given_moment(item: &Item, reader: &Reader) -> Result<Expr, Diagnostic> {
    let j = Variable {
        name: "j".to_owned(),
        class: Class::Natural,
    };
    let moment = reader
        .scope
        .expression(item.text()?, &[j])?
        .expect(Type::Number)?;
    let order = order(&item.span);
    Ok(moment.rewrite(&mut |part| (*part.node() == Node::Variable(0)).then(|| order.clone())))
}

/// A law, and two factors of its moment: a test of parity, and the rest.
fn law(item: &Item, reader: &Reader) -> Result<(Law, Option<Expr>, Option<Expr>), Diagnostic> {
    let span = &item.span;
    if item.is_list() {
        let (law, moment) = finite_law(item, reader)?;
        return Ok((law, None, Some(moment)));
    }
    let atom =
        |value: i64, probability: Rational| (vec![Value::from(value)], Value::from(probability));
    let signs = vec![atom(1, Rational::HALF), atom(-1, Rational::HALF)];
    let even = || Some(span.indicator(Node::Even(order(span))));
    let below = span.join(Node::Sum, vec![order(span), span.number(-1)]);
    let pairings = span.expr(Node::Function(Function::DoubleFactorial, vec![below]));
    item.keyword(&[
        (
            "one",
            (Law::Finite(vec![atom(1, Rational::ONE)]), None, None),
        ),
        ("rademacher", (Law::Finite(signs), even(), None)),
        ("gaussian", (Law::Gaussian, even(), Some(pairings))),
    ])
}

/// A number that is free of parameters.
pub(super) fn constant(
    item: &Item,
    what: &str,
    hint: &str,
    reader: &Reader,
) -> Result<Quantity, Diagnostic> {
    let quantity = reader.quantity(item.text()?)?;
    match quantity.value.is_constant() {
        true => Ok(quantity),
        false => Err(item
            .span
            .error(format!("{what} cannot depend on the parameters"))
            .with_hint(hint)),
    }
}

fn finite_law(item: &Item, reader: &Reader) -> Result<(Law, Expr), Diagnostic> {
    if item.list().len() > MAX_ATOMS {
        return Err(item
            .span
            .error(format!("a law has at most {MAX_ATOMS} values")));
    }
    let hint = "put that in `density` or `scale`, or write the prior as a list of parts";
    let constant = |item: &Item| constant(item, "a law", hint, reader);
    let (mut atoms, mut terms) = (Vec::<(Vec<Value>, Value)>::new(), Vec::new());
    for pair in item.list() {
        let [value, probability] = pair.list() else {
            let error = pair.span.error("expected a value and its probability");
            return Err(error.with_hint(r#"write the law as `[["2", "1/3"], ["-1", "2/3"]]`"#));
        };
        if !(1..=MAX_ATOMS).contains(&value.list().len()) {
            return Err(value
                .span
                .error(format!("a value has from 1 to {MAX_ATOMS} coordinates")));
        }
        check_length(
            value.list().len(),
            atoms.first().map(|(first, _)| first.len()),
            &value.span,
        )?;
        let vector: Vec<_> = value.list().iter().map(constant).try_collect()?;
        let (probability, span) = (constant(probability)?, &pair.span);
        if reader.is_known_negative(&probability.value) {
            let error = probability
                .expr
                .span()
                .error("a probability cannot be negative");
            return Err(error.with_hint("each pair is a value and then its probability"));
        }
        terms.push(span.join(
            Node::Product,
            vec![probability.expr, to_the_order(span, &vector[0].expr)],
        ));
        atoms.push((
            vector.into_iter().map(|own| own.value).collect(),
            probability.value,
        ));
    }
    let mass = total(atoms.iter().map(|(_, probability)| probability), &item.span)?;
    if mass.compare(&Value::ONE, reader.facts) != Ok(std::cmp::Ordering::Equal) {
        let mass = reader.scope.symbols().formula(&mass);
        let error = item
            .span
            .error(format!("the probabilities add up to {mass}, not 1"));
        return Err(
            error.with_hint("decimals are exact, so write a third as \"1/3\"; a value may be 0")
        );
    }
    Ok((Law::Finite(atoms), item.span.join(Node::Sum, terms)))
}

fn total<'a>(
    mut values: impl Iterator<Item = &'a Value>,
    span: &Span,
) -> Result<Value, Diagnostic> {
    values
        .try_fold(Value::ZERO, |sum, value| sum.checked_add(value))
        .map_err(|error| span.error(error.to_string()))
}
