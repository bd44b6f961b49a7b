//! Planted distributions, and the coefficients that pseudo-calibration gives them.
//!
//! Each vertex has an independent planted value x, and each standardised input entry has the mean
//! signal · Π (its ends' values). The planted mean of a shape's monic polynomial is then
//!
//! ```text
//! λ = Π_vertices E[x^(deg v + power v)] · Π_edges signal^label
//! ```
//!
//! which is PR's Lemmas 4.1, 5.2 and 6.3 in one.

use super::model::{Section, Sections};
use super::read::{Quantity, Reader};
use super::toml::{Item, Keys};
use crate::language::{Comparison, Diagnostic, Expr, Fold, Function, Node, SetName, Span, Type};
use crate::number::{Rational, Value};

const PRIOR_KEYS: Keys = Keys {
    what: "a prior",
    names: &["density", "scale", "law"],
};

/// The most parts of a mixture, and the most values of a finite law.
const MAX_ATOMS: usize = 64;

/// The priors and signals of a family.
#[derive(Clone, Debug)]
pub struct Planted {
    /// For each vertex type, the parts of its prior. The rest of the mass is at 0.
    pub priors: Vec<Vec<Component>>,
    /// For each edge kind, the planted mean of its standardised entry per unit of its ends' values.
    pub signals: Vec<Value>,
    coefficient: Expr,
}

/// With probability `density`, the planted value is `scale` times a draw from `law`.
#[derive(Clone, Debug)]
pub struct Component {
    pub density: Value,
    pub scale: Value,
    pub law: Law,
}

/// A distribution that is free of parameters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Law {
    Gaussian,
    /// Values with their probabilities, which add up to 1. `one` and `rademacher` are of this kind.
    ///
    /// A probability that mentions constants is not known to be non-negative.
    Finite(Vec<(Value, Value)>),
}

impl Planted {
    /// λ as an expression about the shape that is variable 0.
    pub fn coefficient(&self) -> &Expr {
        &self.coefficient
    }

    /// A file has no priors and signals, or all of them.
    pub(super) fn read(sections: &Sections, reader: &Reader) -> Result<Option<Self>, Diagnostic> {
        let priors = sections
            .types
            .iter()
            .filter_map(|section| section.get("prior"));
        let signals = sections
            .kinds
            .iter()
            .filter_map(|section| section.get("signal"));
        let Some(first) = priors.chain(signals).next() else {
            return Ok(None);
        };
        let (mut priors, mut signals, mut factors) = (Vec::new(), Vec::new(), Vec::new());
        for (id, section) in sections.types.iter().enumerate() {
            let item = required(
                section,
                "prior",
                first,
                "a type whose values are all 1 has `prior = { law = \"one\" }`",
            )?;
            let (prior, moment) = prior(item, reader)?;
            factors.push(Builder(&item.span).product_over(SetName::OfType(id), "v", moment));
            priors.push(prior);
        }
        for (id, section) in sections.kinds.iter().enumerate() {
            let item = required(
                section,
                "signal",
                first,
                "a kind that is pure noise has `signal = \"0\"` in its `[edge.NAME]` table",
            )?;
            let (signal, build) = (reader.quantity(item.text()?)?, Builder(&item.span));
            let label = build.number(Node::Label(build.member(Type::Edge, "e")));
            factors.push(build.product_over(
                SetName::OfKind(id),
                "e",
                build.number(Node::Power(signal.expr, label)),
            ));
            signals.push(signal.value);
        }
        let coefficient = Builder(&first.span).number(Node::Product(factors));
        Ok(Some(Self {
            priors,
            signals,
            coefficient,
        }))
    }
}

fn required<'a>(
    section: &Section<'a>,
    key: &str,
    first: &Item,
    hint: &str,
) -> Result<&'a Item, Diagnostic> {
    section.get(key).ok_or_else(|| {
        let place = if section.name.span().range().is_empty() {
            &first.span
        } else {
            section.name.span()
        };
        let name = section.name.as_str();
        place
            .error(format!(
                "this file describes a planted distribution, but `{name}` has no `{key}`"
            ))
            .with_hint(hint)
    })
}

/// A prior, and its moment of order deg(v) + power(v).
fn prior(item: &Item, reader: &Reader) -> Result<(Vec<Component>, Expr), Diagnostic> {
    if !(1..=MAX_ATOMS).contains(&item.list().len()) {
        return Err(item
            .span
            .error(format!("a prior has from 1 to {MAX_ATOMS} parts")));
    }
    let parts = item.list().iter().map(|part| component(part, reader));
    let (components, moments): (Vec<Component>, Vec<Expr>) = parts.collect::<Result<_, _>>()?;
    let mass = total(
        components.iter().map(|component| &component.density),
        &item.span,
    )?;
    if reader.is_known_negative(&(Value::ONE - mass)) {
        let error = item.span.error("the densities add up to more than 1");
        return Err(
            error.with_hint("each density is an absolute probability, and is 1 if it is left out")
        );
    }
    // The mass at 0 counts for the moment of order 0 only.
    let build = Builder(&item.span);
    let compare =
        |comparison| build.indicator(Node::Compare(comparison, build.integer(0), build.order()));
    let positive = build.product(vec![compare(Comparison::Less), build.sum(moments)]);
    Ok((
        components,
        build.sum(vec![compare(Comparison::Equal), positive]),
    ))
}

fn component(item: &Item, reader: &Reader) -> Result<(Component, Expr), Diagnostic> {
    let example = "write it as `{ density = \"k/n\", scale = \"1\", law = \"rademacher\" }`";
    let record = item.record(PRIOR_KEYS).map_err(|error| {
        if item.is_table() {
            error
        } else {
            error.with_hint(example)
        }
    })?;
    let quantity = |key| record.read(key, |item| reader.quantity(item.text()?));
    let (density, scale) = (quantity("density")?, quantity("scale")?);
    if let Some(density) = density
        .as_ref()
        .filter(|density| reader.is_known_negative(&density.value))
    {
        return Err(density.expr.span().error("a density cannot be negative"));
    }
    let build = Builder(&item.span);
    let (law, parity, moment) = law(record.require("law")?, reader)?;
    let factors = [
        parity,
        density.as_ref().map(|density| density.expr.clone()),
        scale.as_ref().map(|scale| build.to_the_order(scale)),
        moment,
    ];
    let value = |quantity: Option<Quantity>| quantity.map_or(Value::ONE, |quantity| quantity.value);
    let component = Component {
        density: value(density),
        scale: value(scale),
        law,
    };
    Ok((
        component,
        build.product(factors.into_iter().flatten().collect()),
    ))
}

/// A law, and two factors of its moment: a test of parity, and the rest.
fn law(item: &Item, reader: &Reader) -> Result<(Law, Option<Expr>, Option<Expr>), Diagnostic> {
    let build = Builder(&item.span);
    if item.is_list() {
        let (atoms, terms): (Vec<_>, Vec<_>) = finite_law(item, reader)?.into_iter().unzip();
        return Ok((Law::Finite(atoms), None, Some(build.sum(terms))));
    }
    let half = || Value::from(Rational::HALF);
    let even = || Some(build.indicator(Node::Even(build.order())));
    let below = build.sum(vec![build.order(), build.integer(-1)]);
    let pairings = build.number(Node::Function(Function::DoubleFactorial, vec![below]));
    item.keyword(&[
        (
            "one",
            (Law::Finite(vec![(Value::ONE, Value::ONE)]), None, None),
        ),
        (
            "rademacher",
            (
                Law::Finite(vec![(Value::ONE, half()), (-Value::ONE, half())]),
                even(),
                None,
            ),
        ),
        ("gaussian", (Law::Gaussian, even(), Some(pairings))),
    ])
}

/// A value and its probability.
type Atom = (Value, Value);

/// The atoms, each with its term of the moment.
fn finite_law(item: &Item, reader: &Reader) -> Result<Vec<(Atom, Expr)>, Diagnostic> {
    if item.list().len() > MAX_ATOMS {
        return Err(item
            .span
            .error(format!("a law has at most {MAX_ATOMS} values")));
    }
    let constant = |item: &Item| {
        let quantity = reader.quantity(item.text()?)?;
        if !quantity.value.is_constant() {
            let error = item.span.error("a law cannot depend on the parameters");
            return Err(error.with_hint(
                "put that in `density` or `scale`, or write the prior as a list of parts",
            ));
        }
        Ok(quantity)
    };
    let mut atoms = Vec::new();
    for pair in item.list() {
        let [value, probability] = pair.list() else {
            let error = pair.span.error("expected a value and its probability");
            return Err(error.with_hint(r#"write the law as `[["2", "1/3"], ["-1", "2/3"]]`"#));
        };
        let (value, probability, build) = (
            constant(value)?,
            constant(probability)?,
            Builder(&pair.span),
        );
        if reader.is_known_negative(&probability.value) {
            let error = probability
                .expr
                .span()
                .error("a probability cannot be negative");
            return Err(error.with_hint("each pair is a value and then its probability"));
        }
        let term = build.product(vec![probability.expr, build.to_the_order(&value)]);
        atoms.push(((value.value, probability.value), term));
    }
    let mass = total(
        atoms.iter().map(|((_, probability), _)| probability),
        &item.span,
    )?;
    if !mass.is_one() {
        let mass = reader.scope.symbols().formula(&mass);
        let error = item
            .span
            .error(format!("the probabilities add up to {mass}, not 1"));
        return Err(
            error.with_hint("decimals are exact, so write a third as \"1/3\"; a value may be 0")
        );
    }
    Ok(atoms)
}

fn total<'a>(
    mut values: impl Iterator<Item = &'a Value>,
    span: &Span,
) -> Result<Value, Diagnostic> {
    values
        .try_fold(Value::ZERO, |sum, value| sum.checked_add(value))
        .map_err(|error| span.error(error.to_string()))
}

/// Makes the parts of λ that come from one place in the file.
struct Builder<'a>(&'a Span);

impl Builder<'_> {
    fn number(&self, node: Node) -> Expr {
        Expr::new(node, Type::Number, self.0)
    }

    fn integer(&self, value: i64) -> Expr {
        self.number(Node::Rational(value.into()))
    }

    fn indicator(&self, truth: Node) -> Expr {
        self.number(Node::Indicator(Expr::new(truth, Type::Truth, self.0)))
    }

    fn sum(&self, terms: Vec<Expr>) -> Expr {
        <[Expr; 1]>::try_from(terms)
            .map_or_else(|terms| self.number(Node::Sum(terms)), |[only]| only)
    }

    fn product(&self, factors: Vec<Expr>) -> Expr {
        <[Expr; 1]>::try_from(factors)
            .map_or_else(|factors| self.number(Node::Product(factors)), |[only]| only)
    }

    fn member(&self, ty: Type, name: &str) -> Expr {
        Expr::new(Node::Member(0), ty, self.0).named(name)
    }

    /// deg(v) + power(v), the order of the moment at a vertex.
    fn order(&self) -> Expr {
        let vertex = self.member(Type::Vertex, "v");
        self.sum(vec![
            self.number(Node::Degree(vertex.clone())),
            self.number(Node::IndexPower(vertex)),
        ])
    }

    fn to_the_order(&self, base: &Quantity) -> Expr {
        self.number(Node::Power(base.expr.clone(), self.order()))
    }

    fn product_over(&self, set: SetName, member: &str, body: Expr) -> Expr {
        let shape = Expr::new(Node::Variable(0), Type::Shape, self.0);
        let set = Expr::new(Node::Set(set, shape), set.ty(), self.0);
        self.number(Node::Fold {
            fold: Fold::Product,
            set,
            body,
        })
        .named(member)
    }
}
