//! How far a search goes. All is settled from estimates before a size begins, so every run and
//! every shard makes the same choices.

use super::{listed_class, listed_variable};
use crate::language::{Class, Expr, Measure, Node, Property, Type};
use crate::reader::lemma::{Link, Written, links, reversed};
use crate::shape::{self, Enumeration, Query};
use crate::shape::{IndexMode, Side, Weights};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// About how many of the cheapest instances one size may have.
#[derive(Clone, Copy)]
pub(crate) enum Effort {
    /// For samples alone.
    Sample = 8_000,
    /// Before a proof is looked for, if the lemma sets no bound on the vertices.
    Quick = 40_000,
    /// After none was found.
    Thorough = 700_000,
    /// For a lemma that sets that bound. Only its labels may then be left to choose.
    Asked = 2_400_000,
}

/// How many times an instance counts whose numbers are exponents of parameters, and all new.
const NEW_EXPONENT_COST: u64 = 100;

/// The largest bound on labels that is chosen for a lemma.
const MAX_CHOSEN_LABELS: u32 = 8;

/// More natural numbers than this cannot all be tried at both 0 and 1.
const MAX_VARIED_NATURALS: u32 = 12;

/// An edge of an improper shape has up to this many copies. More look the same to the norm bound.
pub(crate) const MAX_COPIES: u32 = 2;

/// A number of vertices, with the bound on the sum of the labels, if any, under which it is searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Size {
    pub vertices: usize,
    pub max_labels: Option<u32>,
}

/// One index of a listed variable: its place among them, and whether it is V.
pub(crate) type End = (usize, bool);

/// The shapes that a lemma's variables range over, as far as they are searched.
pub(crate) struct Plan<'a> {
    written: Written<'a>,
    /// Those of the regime, and then those at any point whose constant factors order the separators.
    pub weights: &'a [Weights<'a>],
    /// The classes of the variables whose shapes are listed.
    pub classes: Vec<shape::Class>,
    /// The indices that must be equivalent for the lemma's compositions to exist.
    pub joins: Vec<(End, End)>,
    /// Whether membership of these classes is the same at all parameters.
    pub classes_are_known: bool,
    pub largest_power: u32,
    pub largest_natural: u64,
    /// About how many of this lemma's instances one size may have.
    budget: u64,
}

impl<'a> Plan<'a> {
    pub(crate) fn new(written: Written<'a>, weights: &'a [Weights], effort: Effort) -> Self {
        let (variables, types) = (&written.lemma.variables, &written.scope().model().types);
        let mentions = |test: &dyn Fn(&Expr) -> bool| !written.find(test).is_empty();
        let classes = variables
            .iter()
            .filter_map(|variable| listed_class(&variable.class))
            .collect_vec();
        let sees_powers = mentions(&|expr| {
            matches!(
                expr.node(),
                Node::IndexPower(_)
                    | Node::Measure(Measure::Degree, _)
                    | Node::Is(Property::Gamma, _)
            ) || matches!(expr.node(), Node::Shape(shape) if has_a_power(shape))
        });
        let weights_are_known =
            types.len() == 1 || types.iter().all(|t| t.weight.as_rational().is_some());
        let costs = [
            (mentions(&|expr| expr.ty() == Type::Matrix), 60),
            (
                mentions(&|expr| matches!(expr.node(), Node::Compose(_) | Node::Part(..))),
                3,
            ),
            (!weights_are_known, 5),
        ];
        let budget =
            costs.into_iter().fold(
                effort as u64,
                |budget, (applies, cost)| if applies { budget / cost } else { budget },
            );
        let naturals = variables
            .iter()
            .filter(|variable| variable.class == Class::Natural)
            .count() as u32;
        let room = match (classes.is_empty(), written.scope().symbols().all().next()) {
            (true, None) => budget,
            (true, Some(_)) => budget / NEW_EXPONENT_COST,
            (false, _) => 16,
        };
        let fits = |largest: &u64| {
            (largest + 1)
                .checked_pow(naturals)
                .is_some_and(|all| all <= room)
        };
        Self {
            written,
            weights,
            classes_are_known: weights_are_known
                || classes
                    .iter()
                    .all(|class| matches!(class, shape::Class::Shape | shape::Class::Proper)),
            classes,
            joins: joins(written),
            largest_power: if sees_powers && types.iter().any(|t| t.index == IndexMode::Powers) {
                2
            } else {
                1
            },
            largest_natural: (1..=100)
                .rfind(fits)
                .unwrap_or(u64::from(naturals <= MAX_VARIED_NATURALS)),
            budget,
        }
    }

    /// The enumerations of the shapes of a class with one size, a pair of sides at a time.
    /// Where the class depends on the parameters, they list all proper shapes.
    pub(crate) fn enumerations(
        &self,
        class: shape::Class,
        size: Size,
    ) -> impl Iterator<Item = Option<Enumeration<'a>>> {
        use shape::Class::{Gamma, Middle, Proper, Shape};
        let model = self.written.scope().model();
        let powers = |t: usize| {
            if class != Gamma && model.types[t].index == IndexMode::Powers {
                self.largest_power
            } else {
                1
            }
        };
        let pieces = (0..model.types.len())
            .flat_map(|t| (1..=powers(t)).map(move |power| (t, power)))
            .collect_vec();
        let sides = (0..=size.vertices).flat_map(move |len| {
            pieces
                .clone()
                .into_iter()
                .combinations_with_replacement(len)
        });
        let sides = sides.map(Side::new);
        let types = |side: &Side| side.pieces().iter().map(|piece| piece.0).collect_vec();
        let pairs = sides
            .clone()
            .cartesian_product(sides)
            .filter(move |(left, right)| class != Middle || types(left) == types(right));
        pairs.map(move |(left, right)| {
            let query = Query {
                left,
                right,
                vertices: size.vertices,
                class: if self.classes_are_known || class == Shape {
                    class
                } else {
                    Proper
                },
                max_labels: size.max_labels,
                max_copies: Some(MAX_COPIES),
            };
            Enumeration::new(model, &self.weights[0], &query).ok()
        })
    }

    /// The labels to which the shapes of a class with so many vertices are searched, if they are.
    /// They are to fit `share` times into what one size may cost.
    pub(crate) fn size_of_shapes(
        &self,
        class: shape::Class,
        vertices: usize,
        share: u64,
    ) -> Option<Size> {
        use shape::Class::{Proper, Shape};
        let lemma = self.written.lemma;
        if lemma.max_vertices.is_some_and(|most| vertices > most) {
            return None;
        }
        // Most shapes that are tried for a smaller class are ruled out at almost no cost.
        let rarity = if self.classes_are_known && !matches!(class, Shape | Proper) {
            6
        } else {
            1
        };
        let fits = |size: Size, budget: u64| {
            let mut left = budget.saturating_mul(rarity) / share;
            self.enumerations(class, size).all(|enumeration| {
                let rest = enumeration
                    .and_then(|enumeration| left.checked_sub(enumeration.estimate() + 1));
                rest.map(|rest| left = rest).is_some()
            })
        };
        let labels = lemma.max_labels.map(|most| most as u32);
        self.choose(vertices, labels, self.labels_are_finite(), fits)
    }

    /// The same for the instances with so many vertices in all, given how many have each sum of labels.
    pub(crate) fn size_of_tuples(&self, vertices: usize, by_labels: &[u64]) -> Option<Size> {
        let up_to = |size: Size| {
            by_labels
                .iter()
                .take(size.max_labels.map_or(usize::MAX, |most| most as usize + 1))
        };
        let fits = |size: Size, budget: u64| {
            up_to(size).fold(0_u64, |sum, count| sum.saturating_add(*count)) <= budget
        };
        let lemma = self.written.lemma;
        if lemma.max_vertices.is_some() && (lemma.max_labels.is_some() || self.labels_are_finite())
        {
            return Some(Size {
                vertices,
                max_labels: None,
            });
        }
        self.choose(vertices, None, true, fits)
    }

    fn labels_are_finite(&self) -> bool {
        !self
            .written
            .scope()
            .model()
            .kinds
            .iter()
            .any(|kind| kind.input.has_labels())
    }

    fn choose(
        &self,
        vertices: usize,
        labels: Option<u32>,
        finite: bool,
        fits: impl Fn(Size, u64) -> bool,
    ) -> Option<Size> {
        let size = |max_labels| Size {
            vertices,
            max_labels,
        };
        let is_asked = self.written.lemma.max_vertices.is_some();
        let budget = self.budget / self.extensions(vertices).max(1);
        if labels.is_some() || (is_asked && self.labels_are_finite()) {
            return (is_asked || vertices <= 1 || fits(size(labels), budget)).then(|| size(labels));
        }
        if finite && fits(size(None), budget) {
            return Some(size(None));
        }
        let fitting = (1..=MAX_CHOSEN_LABELS)
            .take_while(|most| fits(size(Some(*most)), budget))
            .last();
        // With many vertices and one edge, there is nothing new to see.
        let chosen = fitting.filter(|most| *most >= 2 || vertices <= 4);
        chosen
            .or((is_asked || vertices <= 2).then_some(1))
            .map(|most| size(Some(most)))
    }

    /// Roughly in how many ways the other variables extend shapes with so many vertices.
    fn extensions(&self, vertices: usize) -> u64 {
        let model = self.written.scope().model();
        let ways = self
            .written
            .lemma
            .variables
            .iter()
            .map(|variable| match variable.class {
                Class::Pattern(_) | Class::Overlap(_) => 1 << (vertices / 2).min(32),
                Class::Separator(_) => 1 << vertices.saturating_sub(2).min(32),
                Class::Natural => self.largest_natural + 1,
                Class::Type => model.types.len() as u64,
                Class::Kind => model.kinds.len() as u64,
                _ => 1,
            });
        ways.fold(1, u64::saturating_mul)
    }

    /// Whether the shapes chosen so far, for the first listed variables, have the indices to compose.
    pub(crate) fn joins_hold(&self, shapes: &[&shape::Shape]) -> bool {
        let index = |(variable, is_v): End| {
            shapes
                .get(variable)
                .map(|shape| if is_v { shape.right() } else { shape.left() })
        };
        self.joins.iter().all(|(a, b)| {
            index(*a)
                .zip(index(*b))
                .is_none_or(|(a, b)| a.is_equivalent(b))
        })
    }
}

fn has_a_power(shape: &shape::Shape) -> bool {
    let mut entries = shape.left().iter().chain(shape.right().iter());
    entries.any(|(_, power)| power > 1)
}

fn joins(written: Written) -> Vec<(End, End)> {
    let patterns = written
        .lemma
        .variables
        .iter()
        .filter_map(|variable| match &variable.class {
            Class::Pattern([g, t, h]) | Class::Overlap([g, t, h]) => {
                Some([links(g), links(t), reversed(&links(h))].concat())
            }
            _ => None,
        });
    let rows = written
        .compositions()
        .into_iter()
        .map(links)
        .chain(patterns);
    let end = |(shape, transposed): &Link, is_v: bool| {
        Some((listed_variable(written.lemma, shape)?, is_v != *transposed))
    };
    let joins = |row: Vec<Link>| {
        row.iter()
            .tuple_windows()
            .filter_map(|(a, b)| end(a, true).zip(end(b, false)))
            .collect_vec()
    };
    rows.flat_map(joins).unique().collect()
}
