//! Reading from a formula that it is zero on a whole class of shapes.
//!
//! The formula is evaluated on a partly known shape, with intervals for numbers and a third truth
//! value. Whatever is not understood is unknown, so "zero" is never said wrongly.

use super::interval::{Interval, Truth, all, any, not};
use crate::language::{
    Comparison, Expr, Fold, Function, Measure, Node, SetName, SetOperation, Type,
};
use crate::number::Rational;
use crate::shape::{Edge, KindId, Model, Shape, VertexSet};

/// A vertex or an edge, or any number of them that are known equally well.
#[derive(Clone)]
struct Member {
    /// How many it stands for.
    copies: Interval,
    /// A vertex's degree, or an edge's label.
    size: Interval,
    /// A vertex itself, or an edge's ends. A vertex that has none is an unnamed interior one.
    vertices: Option<VertexSet>,
    kind: Option<KindId>,
}

impl Member {
    /// At least so many, of which nothing is known but a least size.
    fn unknown(copies: usize, size: u32) -> Self {
        Self {
            copies: Interval::at_least(copies),
            size: Interval::at_least(i64::from(size)),
            vertices: None,
            kind: None,
        }
    }
}

/// A class of proper shapes of one type, whose indices have power 1.
pub(super) struct Sketch {
    /// Of one vertex.
    weight: Interval,
    u: VertexSet,
    v: VertexSet,
    vertices: Vec<Member>,
    edges: Vec<Member>,
}

impl Sketch {
    /// The shapes with the indices of `frame` and at least `interior` interior vertices.
    pub(crate) fn with_many_vertices(model: &Model, frame: &Shape, interior: usize) -> Self {
        let arity = model.kinds.iter().map(|kind| kind.ends.len()).max();
        let mut sketch = Self::unknown_edges(model, frame, interior.div_ceil(arity.unwrap_or(1)));
        sketch.vertices.push(Member::unknown(interior, 1));
        sketch
    }

    /// The shapes on the vertices of `frame` that have an edge of this kind with at least this label.
    pub(crate) fn with_large_label(model: &Model, frame: &Shape, kind: KindId, label: u32) -> Self {
        let mut sketch = Self::unknown_edges(model, frame, 0);
        sketch.edges.push(Member {
            copies: Interval::exactly(1),
            kind: Some(kind),
            ..Member::unknown(1, label)
        });
        sketch
    }

    /// The shapes made by adding some of `optional` to `shape`.
    pub(crate) fn extending(model: &Model, shape: &Shape, optional: &[Edge]) -> Self {
        let member = |edge: &Edge, least: i64| Member {
            copies: Interval::between(least, 1),
            size: Interval::exactly(i64::from(edge.label())),
            vertices: Some(edge.vertices()),
            kind: Some(edge.kind()),
        };
        let edges = shape.edges().iter().map(|edge| member(edge, 1));
        let edges = edges
            .chain(optional.iter().map(|edge| member(edge, 0)))
            .collect();
        let mut more = vec![0; shape.vertex_count()];
        for edge in optional {
            edge.ends()
                .for_each(|end| more[end] += u64::from(edge.label()));
        }
        Self::new(model, shape, edges, |v| {
            Interval::between(shape.degree(v), shape.degree(v) + more[v])
        })
    }

    fn unknown_edges(model: &Model, frame: &Shape, least: usize) -> Self {
        let edges = vec![Member::unknown(least, 1)];
        Self::new(model, frame, edges, |_| Interval::at_least(0))
    }

    fn new(
        model: &Model,
        frame: &Shape,
        edges: Vec<Member>,
        degree: impl Fn(usize) -> Interval,
    ) -> Self {
        let member = |vertex| Member {
            copies: Interval::exactly(1),
            size: degree(vertex),
            vertices: Some(VertexSet::single(vertex)),
            kind: None,
        };
        let vertices = frame.vertices().iter().map(member).collect();
        let weight = model.types[0]
            .weight
            .as_rational()
            .map_or(Interval::at_least(0), Interval::exactly);
        Self {
            weight,
            u: frame.u(),
            v: frame.v(),
            vertices,
            edges,
        }
    }

    /// Whether `formula`, of one shape, is sure to be zero on every shape of the class.
    pub(crate) fn vanishes(&self, formula: &Expr) -> bool {
        let (sketch, bound) = (self, Vec::new());
        Reading { sketch, bound }.number(formula).is_zero()
    }
}

/// One pass over a formula.
struct Reading<'a> {
    sketch: &'a Sketch,
    /// The members of the enclosing folds, innermost last.
    bound: Vec<&'a Member>,
}

impl<'a> Reading<'a> {
    fn number(&mut self, expr: &Expr) -> Interval {
        self.try_number(expr).unwrap_or(Interval::ANY)
    }

    fn try_number(&mut self, expr: &Expr) -> Option<Interval> {
        Some(match expr.node() {
            Node::Rational(number) => Interval::exactly(number.clone()),
            Node::Sum(terms) => terms.iter().fold(Interval::exactly(0), |sum, term| {
                sum.plus(&self.number(term))
            }),
            Node::Product(factors) => {
                let mut product = Interval::exactly(1);
                for factor in factors {
                    if !product.is_zero() {
                        product = product.times(&self.number(factor));
                    }
                }
                product
            }
            Node::Negate(a) => self.number(a).negated(),
            Node::Reciprocal(a) => {
                Interval::exactly(Rational::ONE.checked_div(self.number(a).as_exact()?).ok()?)
            }
            Node::Power(base, exponent) => power(&self.number(base), &self.number(exponent))?,
            Node::Function(function, arguments) => {
                let arguments: Vec<_> = arguments.iter().map(|a| self.number(a)).collect();
                call(*function, &arguments)?
            }
            Node::Indicator(truth) => Interval::indicator(self.truth(truth)),
            Node::Count(set) => self.total(set, |_| Interval::exactly(1))?,
            Node::Weight(set) => self.total(set, |r| r.sketch.weight.clone())?,
            Node::Fold { fold, set, body } if *fold == Fold::Sum => {
                self.total(set, |r| r.number(body))?
            }
            Node::Fold { fold, set, body } if *fold == Fold::Product => {
                let has_zero = self.exists(set, |r, _| r.number(body).is_zero().then_some(true));
                has_zero?.then(|| Interval::exactly(0))?
            }
            Node::Degree(member) | Node::Label(member) => self.member(member)?.size.clone(),
            Node::IndexPower(vertex) => {
                let vertex = self.member(vertex)?.vertices.unwrap_or(VertexSet::EMPTY);
                Interval::exactly((vertex & self.sketch.u).len() + (vertex & self.sketch.v).len())
            }
            Node::Measure(Measure::Labels, shape) if is_subject(shape) => {
                let labels = self.sketch.edges.iter().map(|e| e.copies.times(&e.size));
                labels.fold(Interval::exactly(0), |sum, label| sum.plus(&label))
            }
            Node::Measure(Measure::Degree, shape) if is_subject(shape) => {
                Interval::exactly(self.sketch.u.len() + self.sketch.v.len())
            }
            _ => return None,
        })
    }

    fn truth(&mut self, expr: &Expr) -> Truth {
        match expr.node() {
            Node::And(parts) => all(parts.iter().map(|part| self.truth(part))),
            Node::Or(parts) => any(parts.iter().map(|part| self.truth(part))),
            Node::Not(a) => not(self.truth(a)),
            Node::Even(a) => Some((self.number(a).as_exact()? * Rational::HALF).is_integer()),
            Node::Compare(comparison, a, b) => self.compare(*comparison, a, b),
            Node::Fold { fold, set, body } => match fold {
                Fold::Any => self.exists(set, |r, _| r.truth(body)),
                Fold::All => not(self.exists(set, |r, _| not(r.truth(body)))),
                Fold::Sum | Fold::Product => None,
            },
            Node::Within(edge, set) => {
                let ends = self.member(edge)?.vertices?;
                all(ends
                    .iter()
                    .map(|end| self.holds(set, &self.sketch.vertices[end])))
            }
            Node::Contains(member, set) => self.holds(set, self.member(member)?),
            _ => None,
        }
    }

    fn compare(&mut self, comparison: Comparison, a: &Expr, b: &Expr) -> Truth {
        match (comparison, a.ty()) {
            (Comparison::Less, _) => self.number(a).is_less(&self.number(b)),
            (Comparison::LessEqual, _) => not(self.number(b).is_less(&self.number(a))),
            (Comparison::Equal, Type::Number) => self.number(a).is_equal(&self.number(b)),
            (Comparison::Equal, Type::Truth) => Some(self.truth(a)? == self.truth(b)?),
            (Comparison::Equal, Type::Vertices | Type::Edges) => {
                let outside = |r: &mut Self, x, y| r.exists(x, |r, member| not(r.holds(y, member)));
                not(any([outside(self, a, b), outside(self, b, a)]))
            }
            _ => None,
        }
    }

    /// The members that a set is drawn from, if it is a set of the shape itself.
    fn universe(&self, set: &Expr) -> Option<&'a [Member]> {
        let members = if set.ty() == Type::Edges {
            &self.sketch.edges
        } else {
            &self.sketch.vertices
        };
        is_subject(set.owner()?).then_some(members)
    }

    /// The sum over a set of a term, which is read with each member bound in turn.
    fn total(&mut self, set: &Expr, term: impl Fn(&mut Self) -> Interval) -> Option<Interval> {
        let mut sum = Interval::exactly(0);
        for member in self.universe(set)? {
            let inside = self.holds(set, member);
            if inside != Some(false) {
                let copies = Interval::indicator(inside).times(&member.copies);
                sum = sum.plus(&copies.times(&self.with(member, &term)));
            }
        }
        Some(sum)
    }

    /// Whether some member of a set passes a test, which is read in the same way.
    fn exists(&mut self, set: &Expr, test: impl Fn(&mut Self, &Member) -> Truth) -> Truth {
        any(self.universe(set)?.iter().map(|member| {
            let is_there = Interval::exactly(0).is_less(&member.copies);
            match all([is_there, self.holds(set, member)]) {
                Some(false) => Some(false),
                present => all([present, self.with(member, |r| test(r, member))]),
            }
        }))
    }

    fn holds(&self, set: &Expr, member: &Member) -> Truth {
        match set.node() {
            Node::Combine(operation, a, b) => {
                let (a, b) = (self.holds(a, member), self.holds(b, member));
                match operation {
                    SetOperation::Union => any([a, b]),
                    SetOperation::Intersection => all([a, b]),
                    SetOperation::Difference => all([a, not(b)]),
                }
            }
            Node::Set(name, shape) if is_subject(shape) => {
                let within = |set| member.vertices.is_some_and(|vertex| vertex.is_subset(set));
                match name {
                    SetName::Vertices | SetName::Edges | SetName::OfType(_) => Some(true),
                    SetName::Nothing | SetName::Isolated => Some(false),
                    SetName::U => Some(within(self.sketch.u)),
                    SetName::V => Some(within(self.sketch.v)),
                    SetName::Interior => Some(!within(self.sketch.u | self.sketch.v)),
                    SetName::OfKind(kind) => Some(member.kind? == *kind),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn with<T>(&mut self, member: &'a Member, read: impl FnOnce(&mut Self) -> T) -> T {
        self.bound.push(member);
        let result = read(self);
        self.bound.pop();
        result
    }

    fn member(&self, expr: &Expr) -> Option<&'a Member> {
        let Node::Member(depth) = expr.node() else {
            return None;
        };
        self.bound.iter().rev().nth(*depth).copied()
    }
}

fn is_subject(shape: &Expr) -> bool {
    matches!(shape.node(), Node::Variable(0))
}

fn power(base: &Interval, exponent: &Interval) -> Option<Interval> {
    if base.is_zero() && Interval::exactly(0).is_less(exponent)? {
        return Some(base.clone());
    }
    let times = exponent
        .as_exact()?
        .to_i64()
        .filter(|times| (0..=64).contains(times))?;
    Some((0..times).fold(Interval::exactly(1), |product, _| product.times(base)))
}

fn call(function: Function, arguments: &[Interval]) -> Option<Interval> {
    let zero = Interval::exactly(0);
    match (function, arguments) {
        (Function::Min, _) => arguments.iter().cloned().reduce(Interval::min),
        (Function::Max, _) => arguments.iter().cloned().reduce(Interval::max),
        (Function::Abs, [x]) => Some(x.negated().max(x.clone()).max(zero)),
        (Function::Binomial, [_, j]) if j.is_less(&zero) == Some(true) => Some(zero),
        (Function::Binomial | Function::Falling, [x, j]) => {
            let natural = x
                .as_exact()
                .is_some_and(|x| x.is_integer() && !x.is_negative());
            (natural && x.is_less(j)?).then_some(zero)
        }
        _ => None,
    }
}
