//! The statements of PR that sum over shapes, and the places where its text cannot be followed.

use super::patterns::list;
use super::ribbons::{Ribbon, ribbons, triples};
use super::{composable, family, graphs, shape, shapes};
use itertools::{Itertools, iproduct};
use shapeproof::family::{Family, Overrides};
use shapeproof::number::{NoAssumptions, Rational, Value};
use shapeproof::shape::algebra::{Algebra, Basis, SumOver};
use shapeproof::shape::pattern::{Gluing, Pattern, SeparatorClause};
use shapeproof::shape::{
    Class, Enumeration, Model, Query, Shape, ShapeError, Side, VertexSet, Weights,
};
use std::collections::BTreeMap;

/// A sum of graph matrices in which repeated edges are not multiplied out.
#[derive(Clone, Debug, Default, PartialEq)]
struct Sum(BTreeMap<Shape, Rational>);

impl Sum {
    fn add(&mut self, factor: &Rational, other: Sum) {
        for (shape, coefficient) in other.0 {
            let total = self.0.remove(&shape).unwrap_or_default() + factor * coefficient;
            self.0.extend((!total.is_zero()).then_some((shape, total)));
        }
    }
}

fn aut(shape: &Shape) -> Rational {
    shape.automorphisms().into()
}

fn composed([s, t, z]: [&Shape; 3]) -> Shape {
    s.compose(t)
        .and_then(|st| st.compose(&z.transpose()))
        .unwrap()
}

/// The multiple of M_whole that one way to glue σ, τ and σ'ᵀ gives.
fn term(parts: [&Shape; 3], whole: &Shape) -> Sum {
    Sum([(
        whole.canonical(),
        aut(whole) / parts.map(aut).into_iter().product::<Rational>(),
    )]
    .into())
}

/// M^orth (PR Definition 7.74), by Lemma 7.78.
fn orth(parts: [&Shape; 3]) -> Sum {
    term(parts, &composed(parts))
}

/// M^fact = M_σ M_τ M_σ'ᵀ (PR Definition 7.72).
fn fact(parts: [&Shape; 3]) -> Sum {
    let mut sum = Sum::default();
    Gluing::each(&[parts[0], parts[1], &parts[2].transpose()], |gluing| {
        sum.add(&Rational::ONE, term(parts, &gluing.shape()));
        Ok::<_, ShapeError>(())
    })
    .unwrap();
    sum
}

/// All left shapes of up to three vertices, and the ways to write each as σ₂∘γ.
struct Lefts {
    model: Model,
    shapes: Vec<Shape>,
    factors: BTreeMap<Shape, Vec<(Shape, Shape, Rational)>>,
}

impl Lefts {
    fn new() -> Self {
        let model = graphs();
        let shapes = shapes(&model, Class::Left, 3, None)
            .iter()
            .map(Shape::canonical)
            .collect_vec();
        let identity = |s: &Shape| {
            (
                s.clone(),
                Shape::identity(&s.right().side()).unwrap(),
                Rational::ONE,
            )
        };
        let mut factors: BTreeMap<_, _> = shapes
            .iter()
            .map(|s| (s.clone(), vec![identity(s)]))
            .collect();
        for (rest, gamma) in iproduct!(&shapes, &shapes).filter(|(_, gamma)| !gamma.is_trivial()) {
            if let Some(ways) = rest
                .compose(gamma)
                .ok()
                .and_then(|whole| factors.get_mut(&whole.canonical()))
            {
                ways.push((
                    rest.clone(),
                    gamma.clone(),
                    Rational::ONE / Rational::from(gamma.left().side().automorphisms()),
                ));
            }
        }
        Self {
            model,
            shapes,
            factors,
        }
    }

    /// The terms of Lemma 8.14, each as its factor and (σ₂, τ_P, σ₂'), for the patterns that pass `keep`.
    fn intersections(
        &self,
        [s, t, z]: [&Shape; 3],
        keep: impl Fn([&Shape; 3], &Pattern) -> bool,
    ) -> Vec<(Rational, [Shape; 3])> {
        let weights = Weights::new(&self.model, &NoAssumptions);
        let mut terms = Vec::new();
        for ((s2, g, a), (z2, h, b)) in
            iproduct!(&self.factors[&s.canonical()], &self.factors[&z.canonical()])
        {
            for pattern in list([g, t, h], SeparatorClause::Required(&weights))
                .iter()
                .filter(|p| keep([g, t, h], p))
            {
                terms.push((
                    a * b * Rational::from(pattern.ways()),
                    [s2.clone(), pattern.shape().clone(), z2.clone()],
                ));
            }
        }
        terms
    }

    fn right_side_of_8_14(
        &self,
        parts: [&Shape; 3],
        keep: impl Fn([&Shape; 3], &Pattern) -> bool,
    ) -> Sum {
        let mut sum = orth(parts);
        self.intersections(parts, keep)
            .iter()
            .for_each(|(factor, next)| sum.add(factor, orth(next.each_ref())));
        sum
    }

    /// The alternating sum over chains of patterns in Theorem 8.20.
    fn right_side_of_8_20(&self, parts: [&Shape; 3]) -> Sum {
        let mut sum = fact(parts);
        for (factor, next) in self.intersections(parts, |_, _| true) {
            sum.add(&-factor, self.right_side_of_8_20(next.each_ref()));
        }
        sum
    }

    /// The sum in Lemma 9.25, over the chains of patterns that use up γ and γ'.
    fn chains(&self, parts: [&Shape; 3]) -> Rational {
        let is_identity = |s: &Shape| s.is_isomorphic(&Shape::identity(&s.right().side()).unwrap());
        let terms = self
            .intersections(parts, |_, _| true)
            .into_iter()
            .map(|(factor, next)| {
                let is_last = is_identity(&next[0]) && is_identity(&next[2]);
                factor
                    * if is_last {
                        Rational::ONE
                    } else {
                        self.chains(next.each_ref())
                    }
            });
        terms.sum()
    }
}

#[test]
fn lemma_7_78_counts_the_properly_composable_ribbons() {
    let model = graphs();
    let outer = shapes(&model, Class::Left, 3, Some(2));
    let inner = shapes(&model, Class::Shape, 2, None);
    let small = composable(&outer, &inner).filter(|parts| composed(*parts).vertex_count() <= 4);
    // Here the composition has automorphisms that mix the parts.
    let (pendant, loose, point) = (shape("u | u-w | u"), shape("u | u-x | u"), shape("u | | u"));
    let mut largest = Rational::ZERO;
    for parts in small.chain([[&pendant, &loose, &point], [&pendant, &loose, &pendant]]) {
        let whole = composed(parts).canonical();
        let count = triples([parts[0], parts[1], &parts[2].transpose()], &whole).len();
        assert_eq!(orth(parts).0[&whole], count.into(), "{parts:?}");
        largest = largest.max(count.into());
    }
    assert!(largest > Rational::ONE);
}

/// The coefficients 1/|Aut U| and 1/|Aut U|² of H make each proper shape appear exactly once.
#[test]
fn lemma_7_81_splits_every_shape_once() {
    let model = graphs();
    let (lefts, middles) = (
        shapes(&model, Class::Left, 4, None),
        shapes(&model, Class::Middle, 4, None),
    );
    let by_side = lefts.iter().into_group_map_by(|left| left.right().len());
    let mut sum = Sum::default();
    for tau in &middles {
        let side = tau.left().side();
        let orderings = Rational::from(side.automorphisms());
        let factor = match tau.is_trivial() {
            true if tau.is_isomorphic(&Shape::identity(&side).unwrap()) => {
                Rational::ONE / orderings
            }
            true => continue,
            false => Rational::ONE / (&orderings * &orderings),
        };
        let room = 4 + side.len() - tau.vertex_count();
        let fitting = by_side[&side.len()]
            .iter()
            .filter(|left| left.vertex_count() <= room)
            .collect_vec();
        for (s, z) in iproduct!(&fitting, &fitting)
            .filter(|(s, z)| s.vertex_count() + z.vertex_count() - side.len() <= room)
        {
            sum.add(&factor, orth([s, tau, z]));
        }
    }
    let once = shapes(&model, Class::Proper, 4, None)
        .iter()
        .map(|shape| (shape.canonical(), Rational::ONE))
        .collect();
    assert!(sum == Sum(once));
}

fn check_intersection_lemmas(most: usize) {
    let lefts = Lefts::new();
    let inner = shapes(&lefts.model, Class::Shape, 2, None);
    let mut checked = 0;
    for parts in
        composable(&lefts.shapes, &inner).filter(|parts| composed(*parts).vertex_count() <= most)
    {
        assert_eq!(
            fact(parts),
            lefts.right_side_of_8_14(parts, |_, _| true),
            "8.14: {parts:?}"
        );
        assert_eq!(
            orth(parts),
            lefts.right_side_of_8_20(parts),
            "8.20: {parts:?}"
        );
        let base = Rational::from(
            3 * parts
                .map(Shape::vertex_count)
                .into_iter()
                .max()
                .unwrap()
                .max(1),
        );
        let n = |g: &Shape| {
            let orderings = if g.is_trivial() {
                Rational::ONE
            } else {
                g.left().side().automorphisms().into()
            };
            base.pow((2 * (g.vertices() - g.v()).len() + (g.vertices() - g.u()).len()) as i64)
                .unwrap()
                / orderings
        };
        assert!(
            lefts.chains(parts) <= n(parts[0]) * n(parts[2]),
            "9.25: {parts:?}"
        );
        checked += 1;
    }
    assert!(checked > 1000, "{checked}");
}

#[test]
fn lemma_8_14_theorem_8_20_and_lemma_9_25() {
    check_intersection_lemmas(4);
}

#[test]
#[ignore = "slow"]
fn lemma_8_14_theorem_8_20_and_lemma_9_25_on_larger_shapes() {
    check_intersection_lemmas(5);
}

/// The sum of Lemmas 9.27 and 9.29 for one type and edges of two ends, with `edges` in place of |E|.
fn sum_of_reciprocals(
    all: &[Shape],
    most: usize,
    left: usize,
    edges: impl Fn(&Shape) -> usize,
) -> Rational {
    let summed = all
        .iter()
        .filter(|a| a.left().len() == left && a.vertex_count() <= most && !a.is_trivial());
    let reciprocal = |a: &Shape| {
        let orderings = Rational::from(Side::of_size(a.shared().len()).automorphisms());
        let outside = Rational::from(3 * most)
            .pow((a.boundary().len() + 2 * edges(a)) as i64)
            .unwrap();
        Rational::ONE / (orderings * outside * Rational::from(1 << a.interior().len()))
    };
    summed.map(reciprocal).sum()
}

#[test]
fn lemma_9_27_bounds_the_sum_over_all_shapes() {
    let all = shapes(&graphs(), Class::Proper, 4, None);
    for (most, left) in iproduct!(1..=4, 0..=4).filter(|(most, left)| left <= most) {
        let sum = sum_of_reciprocals(&all, most, left, |a| a.edges().len());
        assert!(sum.is_positive() && sum < 5.into(), "{most} {left}: {sum}");
    }
}

const GAUSSIAN: &str = "parameters = ['n']\nvertex.node.size = 'n'\nedge.edge = { ends = ['node', 'node'], input = 'gaussian' }";

#[test]
fn lemma_9_29_needs_the_labels_in_place_of_the_edges() {
    let model = family(GAUSSIAN).model().clone();
    let heavy = shapes(&model, Class::Proper, 2, Some(600));
    assert!(sum_of_reciprocals(&heavy, 2, 0, |a| a.edges().len()) > 5.into());
    assert!(sum_of_reciprocals(&heavy, 2, 0, |a| a.labels() as usize) < 5.into());
}

#[test]
fn lemma_9_29_holds_for_two_types_and_hyperedges_when_labels_count() {
    let model = family(super::HYPERGRAPHS).model().clone();
    let (weights, most) = (Weights::new(&model, &NoAssumptions), 3);
    let sides = (0..=most)
        .flat_map(|len| {
            [(0, 1), (1, 1)]
                .into_iter()
                .combinations_with_replacement(len)
        })
        .map(Side::new)
        .collect_vec();
    for left in &sides {
        let queries = iproduct!(&sides, 0..=most).map(|(right, vertices)| Query {
            left: left.clone(),
            right: right.clone(),
            vertices,
            max_labels: Some(3),
            ..Default::default()
        });
        let all =
            queries.flat_map(|query| Enumeration::new(&model, &weights, &query).unwrap().shapes());
        let reciprocals = all.filter(|a| !a.is_trivial()).map(|a| {
            let orderings = Rational::from(
                Side::new(a.shared().iter().map(|v| (a.type_of(v), 1))).automorphisms(),
            );
            let outside = Rational::from(3 * 2 * most)
                .pow(a.boundary().len() as i64 + 3 * a.labels() as i64)
                .unwrap();
            Rational::ONE / (orderings * outside * Rational::from(1 << (2 * a.interior().len())))
        });
        let sum: Rational = reciprocals.sum();
        assert!(sum.is_positive() && sum < 5.into(), "{left:?}: {sum}");
    }
}

#[test]
fn definition_b_3_must_not_ask_for_a_unique_separator() {
    let (lefts, sigma, empty) = (Lefts::new(), shape("u | u-w |"), shape("| |"));
    let weights = Weights::new(&lefts.model, &NoAssumptions);
    let is_unique = |parts: [&Shape; 3], pattern: &Pattern| {
        [0, 2].into_iter().all(|outer| {
            let (part, images) = (parts[outer], pattern.images());
            let met: VertexSet = part
                .vertices()
                .iter()
                .filter(|v| images[2 - outer].contains(&images[outer][*v]))
                .collect();
            part.leftmost_between(met, part.u(), &weights) == Ok(part.u())
        })
    };
    let (parts, path) = (
        [&sigma, &empty, &sigma],
        shape("u | u-w v-w | v").canonical(),
    );
    assert_eq!(fact(parts).0[&path], Rational::ONE);
    assert!(
        !lefts
            .right_side_of_8_14(parts, is_unique)
            .0
            .contains_key(&path)
    );
}

/// Definition B.9 counts only automorphisms of γ∘τ∘γ'ᵀ, and none but the identity keeps this pattern.
#[test]
fn definition_b_9_gives_fewer_ways_than_definition_8_11() {
    let (gamma, tau, empty, fork) = (
        shape("u | u-w |"),
        shape("| a-b |"),
        shape("| |"),
        shape("u | u-w u-b |"),
    );
    let patterns = list([&gamma, &tau, &empty], SeparatorClause::Dropped);
    let pattern = patterns
        .iter()
        .filter(|pattern| pattern.shape().is_isomorphic(&fork))
        .exactly_one()
        .unwrap();
    assert_eq!(triples([&gamma, &tau, &empty], &fork).len(), 2);
    assert_eq!(pattern.ways(), 2_u8.into());
    // The composition's one other automorphism swaps a with b, of which only one is identified with u.
    assert_eq!(
        composed([&gamma, &tau, &empty]).automorphisms(),
        2_u8.into()
    );
}

#[test]
fn definition_3_14_would_let_a_shape_split_in_two_ways() {
    let model = graphs();
    let (weights, floating) = (Weights::new(&model, &NoAssumptions), shape("| a-b |"));
    assert_eq!(
        floating.minimum_separators(&weights).collect_vec(),
        [Ok(floating.v())]
    );
    assert_eq!(floating.is_left(&weights), Ok(false));
    assert_eq!(floating.is_middle(&weights), Ok(true));
}

#[test]
fn propositions_12_12_and_13_18_need_powers_reduced() {
    for name in ["tensor-pca", "sparse-pca"] {
        let family = Family::load(name, &Overrides::default()).unwrap();
        let regime = shapeproof::search::arithmetic::Regime::new(family.constraints()).unwrap();
        let lambda = |text| {
            family
                .coefficient(&Shape::parse(text, family.model()).unwrap(), &regime)
                .unwrap()
        };
        let corner = lambda("u | | u^3");
        assert!(!corner.is_zero());
        assert_eq!(
            lambda("u | | u") * lambda("u^3 | | u^3"),
            &corner * &corner,
            "{name}"
        );
    }
}

#[test]
fn the_two_hermite_bases_differ_by_a_factor_for_each_label() {
    let model = family(GAUSSIAN).model().clone();
    let scale = |shape: &Shape| {
        let factorials = shape
            .edges()
            .iter()
            .map(|edge| Value::factorial(edge.label().into()).unwrap());
        factorials.product::<Value>().sqrt(&NoAssumptions).unwrap()
    };
    let all = shapes(&model, Class::Proper, 2, Some(3));
    for (a, b) in iproduct!(&all, &all).filter(|(a, b)| a.composes_with(b)) {
        let [monic, orthonormal] = [Basis::Monic, Basis::Orthonormal].map(|basis| {
            let algebra = Algebra::new(&model, basis, SumOver::Ribbons);
            let product = algebra
                .multiply(&algebra.matrix(a).unwrap(), &algebra.matrix(b).unwrap())
                .unwrap();
            product.into_terms().collect::<BTreeMap<_, _>>()
        });
        assert!(monic.keys().eq(orthonormal.keys()));
        for (term, coefficient) in &monic {
            assert_eq!(
                coefficient * scale(term),
                &orthonormal[term] * scale(a) * scale(b)
            );
        }
    }
}

#[test]
fn definition_7_66_keeps_one_of_two_shapes_with_one_monomial_and_character() {
    let model = graphs();
    let largest_part = |alpha: &Shape| {
        let parts = alpha
            .decompose(&Weights::new(&model, &NoAssumptions))
            .unwrap();
        [parts.left, parts.middle, parts.right]
            .iter()
            .map(Shape::vertex_count)
            .max()
    };
    let (kept, dropped) = (shape("a | a-w b-x | b"), shape("a b | a-w b-x |"));
    assert_eq!(
        (largest_part(&kept), largest_part(&dropped)),
        (Some(2), Some(4))
    );
    let entries = |alpha: &Shape| {
        ribbons(alpha, 4)
            .into_iter()
            .map(|r: Ribbon| ([r.left, r.right].concat(), r.edges))
            .sorted()
            .collect_vec()
    };
    assert_eq!(entries(&kept), entries(&dropped));
}
