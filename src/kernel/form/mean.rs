//! The exact coefficient of one shape. Witnesses need it, and proofs do not.

use super::{Atom, Prior, ProductForm, STEP, Semiring, Table, contract};
use crate::kernel::counting::Role;
use crate::number::{NumberError, Polynomial, Value};
use crate::shape::{Edge, Model, Shape, VertexSet};
use indexmap::IndexMap;
use itertools::Itertools;

/// The most ways to share a shape's labels between two plantings, or its vertices among groups.
const MAX_WAYS: usize = 1 << 16;

type Exact<T = Value> = Result<T, NumberError>;

impl Semiring for Value {
    fn one() -> Self {
        Self::ONE
    }

    fn plus(&self, other: &Self) -> Exact {
        self.checked_add(other)
    }

    fn times(&self, other: &Self) -> Exact {
        self.checked_mul(other)
    }
}

fn product(mut factors: impl Iterator<Item = Exact>) -> Exact {
    factors.try_fold(Value::ONE, |product, factor| match product.is_zero() {
        true => Ok(product),
        false => product.checked_mul(&factor?),
    })
}

fn sum(mut terms: impl Iterator<Item = Exact>) -> Exact {
    terms.try_fold(Value::ZERO, |sum, term| sum.checked_add(&term?))
}

impl ProductForm {
    /// λ of a shape.
    pub(crate) fn coefficient(&self, model: &Model, shape: &Shape) -> Exact {
        let reached = shape.reach(shape.u() | shape.v(), VertexSet::EMPTY);
        if self.connected && reached != shape.vertices() {
            return Ok(Value::ZERO);
        }
        let edges = shape.edges().iter();
        let edges = edges.map(|e| self.couplings[e.kind()].factor.at(e.label().into()));
        let rows = shape.vertices().iter().filter_map(|v| {
            let measure = self.priors[shape.type_of(v)].measure()?;
            let indices = i64::from(Role::of(shape, v).indices());
            let further = measure.per_power.powi(shape.power(v) as i64 - indices);
            Some(product(
                [measure.per_index.powi(indices), further].into_iter(),
            ))
        });
        let values = std::iter::once_with(|| match self.rank.is_one() {
            true => self.one_planting(model, shape),
            false => self.all_plantings(model, shape),
        });
        product(edges.chain(rows).chain(values))?.checked_mul(&self.constant)
    }

    /// Each unit of label picks a planting, and the plantings are independent. So the mean is a
    /// convolution over the ways to share out the labels.
    fn all_plantings(&self, model: &Model, shape: &Shape) -> Exact {
        let labels = shape.edges().iter().map(Edge::label).collect_vec();
        let ways = labels
            .iter()
            .map(|&l| (l as usize + 1) * (l as usize + 2) / 2);
        if ways.fold(1, usize::saturating_mul) > MAX_WAYS {
            return Err(NumberError::TooLarge(
                "the sum over the plantings of so many edges",
            ));
        }
        let shares = |of: &[u32]| of.iter().map(|&l| 0..=l).multi_cartesian_product();
        let part = |shape: &Shape, share: &[u32]| {
            let edges = shape.edges().iter().zip(share).filter(|(_, l)| **l > 0);
            let part = shape.with_edges(edges.map(|(edge, &l)| edge.with_label(l)));
            self.one_planting(
                model,
                &part.or(Err(NumberError::Domain("a share of labels")))?,
            )
        };
        let convolve = |of: &[u32], a: &dyn Fn(&[u32]) -> Exact, b: &IndexMap<Vec<u32>, Value>| {
            let terms = b
                .iter()
                .filter(|(used, _)| used.iter().zip(of).all(|(u, l)| u <= l));
            sum(terms.map(|(used, value)| {
                let rest = of.iter().zip(used).map(|(l, u)| l - u).collect_vec();
                let choices = of.iter().zip(used);
                let choices = choices.map(|(&l, &u)| Value::from(i64::from(l)).binomial(u.into()));
                product([a(&rest), Ok(value.clone())].into_iter().chain(choices))
            }))
        };
        let non_zero = |value: &dyn Fn(&[u32]) -> Exact| -> Exact<IndexMap<Vec<u32>, Value>> {
            let all = shares(&labels).filter(|share| share.iter().any(|&l| l > 0));
            let all = all.map(|share| Ok((share.clone(), value(&share)?)));
            all.filter_ok(|(_, value)| !value.is_zero()).collect()
        };
        let bare = shape.with_indices([], []);
        let bare = bare.or(Err(NumberError::Domain("a share of labels")))?;
        let single = non_zero(&|share| part(&bare, share))?;
        // `used` holds the means for a number of further plantings that each get some label.
        let (mut total, mut used) = (part(shape, &labels)?, single.clone());
        for plantings in 1.. {
            if used.is_empty() {
                break;
            }
            let choices = (&self.rank - Value::ONE).binomial(plantings)?;
            let with_first = convolve(&labels, &|rest| part(shape, rest), &used)?;
            total = total.checked_add(&with_first.checked_mul(&choices)?)?;
            let fewer = |rest: &[u32]| Ok(used.get(rest).cloned().unwrap_or_default());
            used = non_zero(&|share| convolve(share, &fewer, &single))?;
        }
        Ok(total)
    }

    /// The mean over values and groups, without ψ. A vertex with no edge and no power is free.
    fn one_planting(&self, model: &Model, shape: &Shape) -> Exact {
        let shape = &shape.without(shape.isolated());
        let order = |v| shape.degree(v) + shape.power(v);
        let values = match self.couplings.iter().all(|coupling| coupling.is_product()) {
            true => {
                let vertices = shape.vertices().iter();
                product(vertices.map(|v| self.priors[shape.type_of(v)].moment(order(v))))
            }
            false => self.vector_mean(model, shape),
        };
        product(
            [values]
                .into_iter()
                .chain(std::iter::once_with(|| self.group_mean(shape))),
        )
    }

    fn vector_mean(&self, model: &Model, shape: &Shape) -> Exact {
        // A type that is given by its moments has the value 1, and its moment as a weight.
        let one = [Atom {
            mass: Value::ONE,
            value: vec![Value::ONE],
            gaussian: false,
        }];
        let atoms = shape
            .types()
            .map(|t| self.priors[t].measure().map_or(&one[..], |own| &own.atoms));
        let atoms = atoms.collect_vec();
        let states = atoms.iter().map(|atoms| atoms.len()).collect_vec();
        if states.contains(&0) {
            return Ok(Value::ZERO);
        }
        let vertices = shape.vertices().iter().map(|v| {
            Table::new(VertexSet::single(v), &states, |chosen| {
                let atom = &atoms[v][chosen[v]];
                let order = shape.degree(v) + shape.power(v);
                match &self.priors[shape.type_of(v)] {
                    Prior::Measure(_) => atom
                        .coordinate(0)
                        .powi(shape.power(v) as i64)?
                        .checked_mul(&atom.weight(order)?),
                    Prior::Moments(moments) => moments.at(order),
                }
            })
        });
        let edges = shape.edges().iter().map(|edge| {
            // An unordered edge does not keep its ends in the order of its kind's types.
            let mut spare = edge.ends().collect_vec();
            let ends = model.kinds[edge.kind()].ends.iter().filter_map(|&t| {
                let at = spare.iter().position(|&v| shape.type_of(v) == t)?;
                Some(spare.remove(at))
            });
            let ends = ends.collect_vec();
            Table::new(edge.vertices(), &states, |chosen| {
                let terms = self.couplings[edge.kind()].form.iter().map(|(at, times)| {
                    let values = ends.iter().zip(at);
                    let values = values.map(|(&v, &i)| Ok(atoms[v][chosen[v]].coordinate(i)));
                    product(values.chain([Ok(times.clone())]))
                });
                sum(terms)?.powi(edge.label().into())
            })
        });
        contract(&states, vertices.chain(edges).try_collect()?)
    }

    /// The sum over the vertices' groups. With q groups, q^label times a centred edge's factor is
    /// a + b·[same group]. So the edge joins its ends or does not, and each set of joined vertices
    /// picks one group.
    fn group_mean(&self, shape: &Shape) -> Exact {
        let is_centred = |edge: &Edge| self.couplings[edge.kind()].centred;
        if !shape.edges().iter().any(is_centred) {
            return self.groups.powi(shape.components().count() as i64);
        }
        let (q, one) = (Polynomial::from(STEP), Polynomial::from(1));
        // The sets that later edges can still join, with a polynomial in q.
        let mut joined = IndexMap::from([(Vec::<VertexSet>::new(), one.clone())]);
        // A vertex with a power and no edge picks a group by itself.
        let alone = shape.vertices().iter().filter(|&v| shape.degree(v) == 0);
        let (mut edges, mut below) = (shape.edges().to_vec(), -(alone.count() as i64));
        let mut last = VertexSet::EMPTY;
        while let Some(next) = edges
            .iter()
            .position_max_by_key(|edge| (edge.vertices() & last).len())
        {
            let edge = edges.remove(next);
            let later = edges
                .iter()
                .fold(VertexSet::EMPTY, |all, edge| all | edge.vertices());
            let (mut a, mut b) = (Polynomial::from(i64::from(is_centred(&edge))), one.clone());
            for _ in (0..edge.label()).filter(|_| is_centred(&edge)) {
                (a, b, below) = (-a, b.checked_mul(&(&q - &one))?, below + 1);
            }
            let mut next: IndexMap<_, Polynomial> = IndexMap::new();
            for (mut apart, value) in joined {
                apart.extend((edge.vertices() - last).iter().map(VertexSet::single));
                let (met, mut merged): (Vec<_>, Vec<_>) = apart
                    .iter()
                    .partition(|set| set.intersects(edge.vertices()));
                merged.push(met.into_iter().fold(VertexSet::EMPTY, |all, set| all | set));
                for (sets, times) in [(merged, &b - &a), (apart, a.clone())] {
                    let (open, done): (Vec<_>, Vec<_>) = sets
                        .iter()
                        .map(|&set| set & later)
                        .partition(|set| !set.is_empty());
                    let value = done
                        .iter()
                        .fold(value.checked_mul(&times)?, |value, _| value * &q);
                    *next
                        .entry(
                            open.into_iter()
                                .sorted_by_key(|set| set.iter().next())
                                .collect(),
                        )
                        .or_default() += value;
                }
            }
            next.retain(|_, value| !value.is_zero());
            if next.len() > MAX_WAYS {
                return Err(NumberError::TooLarge(
                    "the sum over the groups of so many vertices",
                ));
            }
            (joined, last) = (next, (last | edge.vertices()) & later);
        }
        let terms = joined.values().flat_map(|total| total.terms());
        sum(terms.map(|(power, times)| {
            self.groups
                .powi(power.degree() as i64 - below)?
                .checked_mul(&times.clone().into())
        }))
    }
}
