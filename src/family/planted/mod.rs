//! Planted distributions, and the coefficients that pseudo-calibration gives them.
//!
//! Each vertex has an independent planted value x, and each standardised input entry has the mean
//! signal · Π (its ends' values). The planted mean of a shape's monic polynomial is then
//!
//! ```text
//! λ = Π_vertices E[x^(deg v + power v)] · Π_edges signal^label
//! ```
//!
//! which is PR's Lemmas 4.1, 5.2 and 6.3 in one. Groups add a factor for each component. With
//! vectors, centred kinds or a rank there is no such formula, and λ is summed shape by shape.

mod prior;
mod signal;

pub(crate) use prior::{Component, Law};
pub(crate) use signal::Signal;

use super::model::{Section, Sections};
use super::product::{Obstacle, moments_of};
use super::read::Reader;
use super::toml::{Item, Record};
use crate::kernel::form::{Atom, Coupling, Measure, Prior, ProductForm, Series};
use crate::language::{self, Diagnostic, Evaluator, Expr, Fold, Node, Scope, SetName, Span, Type};
use crate::number::{Order, Value};
use itertools::Itertools;

/// The priors and signals of a family.
#[derive(Clone, Debug)]
pub(crate) struct Planted {
    /// For each vertex type, the parts of its prior. The rest of the mass is at 0.
    pub priors: Vec<Vec<Component>>,
    /// For each edge kind.
    pub signals: Vec<Signal>,
    /// The number of groups, for each of which the densities hold.
    pub groups: Option<Expr>,
    /// The number of independent plantings.
    pub rank: Option<Expr>,
    /// For each type, the product of its vertices' moments.
    moments: Vec<Expr>,
    coefficient: Expr,
}

impl Planted {
    /// λ as an expression about the shape that is variable 0.
    pub(crate) fn coefficient(&self) -> &Expr {
        &self.coefficient
    }

    /// A file has no priors and signals, or all of them.
    pub(super) fn read(
        file: &Record,
        sections: &Sections,
        model: &crate::shape::Model,
        reader: &Reader,
    ) -> Result<Option<Self>, Diagnostic> {
        let priors = sections.types.iter().filter_map(|own| own.get("prior"));
        let signals = sections
            .kinds
            .iter()
            .cartesian_product(["signal", "form", "centred"]);
        let signals = signals.filter_map(|(own, key)| own.get(key));
        let counts = ["groups", "rank"]
            .into_iter()
            .filter_map(|key| file.get(key));
        let Some(first) = priors.chain(signals).chain(counts).next() else {
            return Ok(None);
        };
        let groups = file.read("groups", |item| whole_or_large(item, "groups", reader))?;
        let rank = file.read("rank", |item| whole_or_large(item, "plantings", reader))?;
        let (mut priors, mut moments, mut signals, mut factors) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (id, section) in sections.types.iter().enumerate() {
            let hint = "a type whose values are all 1 has `prior = { law = \"one\" }`";
            let item = required(section, "prior", first, hint)?;
            let (prior, moment) = prior::read(item, reader)?;
            moments.push(product_over(&item.span, SetName::OfType(id), moment).named("v"));
            priors.push(prior);
        }
        let lengths = priors
            .iter()
            .map(|prior: &Vec<Component>| prior[0].law.length())
            .collect_vec();
        for (id, (section, kind)) in sections.kinds.iter().zip(&model.kinds).enumerate() {
            let hint = "a kind that is pure noise has `signal = \"0\"` in its `[edge.NAME]` table";
            let item = required(section, "signal", first, hint)?;
            let signal = Signal::read(section, item, kind, &lengths, groups.is_some(), reader)?;
            let span = &item.span;
            let edge = Expr::new(Node::Member(0), Type::Edge, span).named("e");
            let power = Node::Power(signal.strength.clone(), span.expr(Node::Label(edge)));
            factors.push(product_over(span, SetName::OfKind(id), span.expr(power)).named("e"));
            signals.push(signal);
        }
        let span = &first.span;
        let measure = |measure| span.expr(Node::Measure(measure, span.shape()));
        // A vertex with no edge and no power is not asked for its group.
        let lone = span.expr(Node::Count(span.set(SetName::Isolated, &span.shape())));
        let grouped = span.expr(Node::Sum(vec![
            measure(language::Measure::Components),
            span.expr(Node::Negate(lone)),
        ]));
        let per_component = |groups| Node::Power(groups, grouped.clone());
        factors.extend(groups.clone().map(|own| span.expr(per_component(own))));
        let is_plain = |own: &Signal| !own.centred && own.form.len() == 1 && own.form[0].1.is_one();
        factors.extend(rank.clone());
        let mut coefficient = span.expr(Node::Product([moments.clone(), factors].concat()));
        if rank.is_some() || !signals.iter().all(is_plain) || lengths.iter().any(|&own| own > 1) {
            coefficient = span.expr(Node::PlantedMean(span.shape(), coefficient));
        }
        Ok(Some(Self {
            priors,
            signals,
            groups,
            rank,
            moments,
            coefficient,
        }))
    }

    /// The distribution as the kernel takes it, in one case of the parameters.
    pub(super) fn form(&self, scope: &Scope, order: &dyn Order) -> Result<ProductForm, Obstacle> {
        let evaluator = Evaluator::new(scope, order);
        let value = |expr: &Expr| {
            evaluator
                .number(expr, &[])
                .map_err(|error| Obstacle::of_evaluation(&error, expr))
        };
        let or_one = |expr: &Option<Expr>| expr.as_ref().map_or(Ok(Value::ONE), value);
        // Laws and forms were evaluated when they were read, with their constants left open.
        let fixed = |own: &Value| {
            order
                .as_point()
                .map_or(Ok(own.clone()), |point| own.at(point))
        };
        let mut priors = Vec::new();
        for (t, (parts, moments)) in self.priors.iter().zip(&self.moments).enumerate() {
            if parts.iter().any(|part| part.law == Law::Moments) {
                priors.push(moments_of(scope, t, moments, order)?);
                continue;
            }
            let mut atoms = Vec::new();
            for part in parts {
                let (density, scale) = (or_one(&part.density)?, or_one(&part.scale)?);
                for (vector, probability) in part.law.atoms() {
                    atoms.push(Atom {
                        mass: density.checked_mul(&fixed(&probability)?)?,
                        value: vector
                            .iter()
                            .map(|own| fixed(own)?.checked_mul(&scale))
                            .try_collect()?,
                        gaussian: part.law == Law::Gaussian,
                    });
                }
            }
            let name = &scope.model().types[t].name;
            priors.push(Prior::Measure(Measure::of_atoms(atoms, name, order)?));
        }
        let couplings = self
            .signals
            .iter()
            .zip(&scope.model().kinds)
            .map(|(signal, kind)| {
                let factor = Series::geometric(&value(&signal.strength)?, kind.input.has_labels())?;
                let term = |(at, own): &(Vec<_>, Value)| fixed(own).map(|own| (at.clone(), own));
                Ok(Coupling {
                    factor,
                    form: signal.form.iter().map(term).try_collect()?,
                    centred: signal.centred,
                })
            });
        Ok(ProductForm {
            constant: Value::ONE,
            couplings: couplings.collect::<Result<_, Obstacle>>()?,
            groups: or_one(&self.groups)?,
            rank: or_one(&self.rank)?,
            connected: false,
            planted: true,
            priors,
        })
    }
}

fn product_over(span: &Span, set: SetName, body: Expr) -> Expr {
    let (fold, set) = (Fold::Product, span.set(set, &span.shape()));
    span.expr(Node::Fold { fold, set, body })
}

/// A number of groups or plantings. It is taken to be whole, which a large one is after rounding.
fn whole_or_large(item: &Item, what: &str, reader: &Reader) -> Result<Expr, Diagnostic> {
    let quantity = reader.quantity(item.text()?)?;
    let growth = quantity.value.growth(reader.facts).ok();
    let is_small = growth.is_some_and(|own| {
        own.is_none_or(|own| own.as_rational().is_some_and(|power| !power.is_positive()))
    });
    let is_declared = |part: &Expr| matches!(part.node(), Node::Constant(_));
    let fits = match quantity.value.as_rational() {
        Some(number) => number.is_integer() && number.is_positive(),
        None => quantity.value.is_constant() && quantity.expr.contains(&is_declared) || !is_small,
    };
    if !fits || reader.is_known_negative(&quantity.value) {
        let error = item.span.error(format!(
            "the number of {what} must be a whole number, or large"
        ));
        return Err(error.with_hint("use 1, 2, 3, ..., a constant, or a parameter"));
    }
    Ok(quantity.expr)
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
