//! Graph matrices written out entry by entry, from their definition.

use itertools::Itertools;
use shapeproof::family::{Family, Overrides};
use shapeproof::number::{NoAssumptions, Point, Symbols, Value};
use shapeproof::shape::algebra::{Basis, SumOver};
use shapeproof::shape::{Edge, Index, Model, Shape};
use std::collections::{BTreeMap, BTreeSet};

pub fn family(text: &str) -> Family {
    Family::parse("test.toml", text, &Overrides::default()).unwrap_or_else(|e| panic!("{e}"))
}

/// A value with numbers for the parameters, whose powers must be whole.
pub fn at(value: &Value, symbols: &Symbols, numbers: &[(&str, i64)]) -> Value {
    let sum = |sum: Value| -> Value {
        let power = |(name, power): (&str, shapeproof::number::Polynomial)| {
            let number = numbers.iter().find(|known| known.0 == name).unwrap().1;
            Value::from(number)
                .powi(power.as_rational().unwrap().to_i64().unwrap())
                .unwrap()
        };
        let terms = sum.numerator_by_growth().into_iter();
        terms
            .map(|(exponent, c)| {
                c.at(&Point::default()).unwrap()
                    * symbols
                        .powers(&exponent)
                        .into_iter()
                        .map(power)
                        .product::<Value>()
            })
            .sum()
    };
    let (above, below) = value.fraction();
    sum(above).checked_div(&sum(below)).unwrap()
}

/// An index of the input, with its power.
pub type Row = Vec<(usize, u32)>;

/// The entries that are not zero.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entries(pub BTreeMap<(Row, Row), Value>);

impl Entries {
    pub fn add(&mut self, place: (Row, Row), value: Value) {
        let sum = self.0.remove(&place).unwrap_or_default() + value;
        if !sum.is_zero() {
            self.0.insert(place, sum);
        }
    }

    pub fn add_multiple(&mut self, factor: &Value, other: &Self) {
        other
            .0
            .iter()
            .for_each(|(place, value)| self.add(place.clone(), factor * value));
    }

    pub fn transpose(&self) -> Self {
        Self(
            self.0
                .iter()
                .map(|((row, column), value)| ((column.clone(), row.clone()), value.clone()))
                .collect(),
        )
    }

    pub fn times(&self, other: &Self) -> Self {
        let rows = other.0.iter().into_group_map_by(|((row, _), _)| row);
        let mut product = Self::default();
        for ((row, middle), a) in &self.0 {
            for ((_, column), b) in rows.get(middle).into_iter().flatten() {
                product.add((row.clone(), column.clone()), a * *b);
            }
        }
        product
    }
}

/// One input of a model at small sizes.
pub struct Instance<'a> {
    pub model: &'a Model,
    /// The type of each index.
    pub types: &'a [usize],
    /// The standardised entry that an edge between indices names.
    pub entry: &'a dyn Fn(&Edge) -> Value,
    pub basis: Basis,
    pub sum_over: SumOver,
}

impl Instance<'_> {
    pub fn matrix(&self, shape: &Shape) -> Entries {
        let (mut entries, mut ribbons) = (Entries::default(), BTreeSet::new());
        for map in (0..self.types.len()).permutations(shape.vertex_count()) {
            if !map.iter().map(|&index| self.types[index]).eq(shape.types()) {
                continue;
            }
            let row = |index: &Index| {
                index
                    .iter()
                    .map(|(vertex, power)| (map[vertex], power))
                    .collect_vec()
            };
            let place = (row(shape.left()), row(shape.right()));
            let edges = shape
                .edges()
                .iter()
                .map(|edge| edge.mapped(|end| map[end]))
                .sorted()
                .collect_vec();
            let value = edges.iter().map(|edge| self.polynomial(edge)).product();
            if self.sum_over == SumOver::Maps
                || ribbons.insert((
                    place.clone(),
                    edges,
                    map.iter().copied().sorted().collect_vec(),
                ))
            {
                entries.add(place, value);
            }
        }
        entries
    }

    /// By He_(l+1) = x·He_l − l·He_(l−1). An entry on two points has label 1 only.
    fn polynomial(&self, edge: &Edge) -> Value {
        assert!(edge.label() == 1 || self.model.kinds[edge.kind()].input.has_labels());
        let (x, label) = ((self.entry)(&edge.with_label(1)), i64::from(edge.label()));
        let step = |(before, now): (Value, Value), l: i64| {
            (now.clone(), &x * now - before * Value::from(l))
        };
        let monic = (0..label).fold((Value::ZERO, Value::ONE), step).1;
        match self.basis {
            Basis::Monic => monic,
            Basis::Orthonormal => monic
                .checked_div(
                    &Value::factorial(label)
                        .unwrap()
                        .sqrt(&NoAssumptions)
                        .unwrap(),
                )
                .unwrap(),
        }
    }
}

/// The place of a pair among the pairs of any number of vertices.
pub fn pair_number(a: usize, b: usize) -> usize {
    a.max(b) * (a.max(b) - 1) / 2 + a.min(b)
}

/// Whether a graph, with one bit for each pair, has this edge.
pub fn has_edge(graph: u64, edge: &Edge) -> bool {
    let (a, b) = edge.ends().collect_tuple().unwrap();
    graph >> pair_number(a, b) & 1 == 1
}
