//! Small shapes that set the factors of a coefficient apart.

use crate::kernel::form::{Prior, ProductForm};
use crate::language::{Expr, Node};
use crate::shape::{Edge, IndexMode, KindId, Model, Shape, TypeId};
use itertools::{Itertools, iproduct};
use std::collections::BTreeSet;

/// The most edges in a sample.
const MAX_EDGES: usize = 8;

/// No product form tells labels or degrees apart from here on.
const MAX_THRESHOLD: i64 = 19;

/// A block with empty indices: `copies(end)` vertices for each end of a kind, and all edges that
/// take one of each.
pub(crate) fn block(
    model: &Model,
    kind: KindId,
    label: u32,
    copies: impl Fn(usize) -> usize,
) -> Option<Shape> {
    let mut types = Vec::new();
    let ends = model.kinds[kind].ends.iter().enumerate().map(|(end, &t)| {
        types.extend(std::iter::repeat_n(t, copies(end)));
        types.len() - copies(end)..types.len()
    });
    let choices = ends.collect_vec().into_iter().multi_cartesian_product();
    let edges = choices.map(|ends| Edge::new(model, kind, ends, label));
    Shape::new(&types, edges, [], []).ok()
}

/// Proper shapes whose indices are rows. Their degrees and labels go past those that `form` gives
/// one by one, and have both parities, so that few coefficients are 0 on all of them.
pub(crate) fn samples(model: &Model, form: Option<&ProductForm>) -> Vec<Shape> {
    let lone = (0..model.types.len()).filter_map(|t| Shape::new(&[t], [], [], []).ok());
    let mut bare = lone.collect_vec();
    let mut firsts = Vec::new();
    for (kind, own) in model.kinds.iter().enumerate() {
        let degrees = own
            .ends
            .iter()
            .map(|&t| match form.map(|form| &form.priors[t]) {
                Some(Prior::Moments(moments)) => moments.cap(),
                _ => 2,
            });
        let cap = form.map_or(4, |form| form.couplings[kind].factor.cap());
        let cap = degrees.fold(cap, u32::max) + 1;
        let labels = 1..=if own.input.has_labels() { cap } else { 1 };
        bare.extend(labels.filter_map(|label| block(model, kind, label, |_| 1)));
        let widths = (2..=if own.input.has_labels() {
            2
        } else {
            cap as usize
        })
            .filter(|w| 2 * w <= MAX_EDGES);
        let blocks = iproduct!(widths, [1, 2]).filter_map(|(first, second)| {
            block(model, kind, 1, |end| {
                [first, second].get(end).copied().unwrap_or(1)
            })
        });
        bare.extend(blocks);
        firsts.extend(block(
            model,
            kind,
            1 + u32::from(own.input.has_labels()),
            |_| 1,
        ));
    }
    for (a, b) in firsts.iter().circular_tuple_windows() {
        bare.extend(
            [false, true]
                .into_iter()
                .filter_map(|joined| union(a, b, joined)),
        );
    }
    let indexed = bare.iter().flat_map(|shape| with_indices(model, shape));
    let all = indexed.chain(Shape::new(&[], [], [], []));
    all.filter(Shape::is_proper).unique().collect()
}

/// Shapes with a label or a degree at each number that `text` compares something with, and one past
/// it. A form that has lost such a comparison would not call for them.
pub(super) fn at_thresholds(model: &Model, text: &Expr) -> Vec<Shape> {
    let (mut pending, mut amounts) = (vec![text], BTreeSet::new());
    while let Some(expr) = pending.pop() {
        let operands = expr.node().operands();
        for side in operands
            .iter()
            .filter(|_| matches!(expr.node(), Node::Compare(..)))
        {
            if let Node::Rational(number) = side.node()
                && let Some(number @ 3..MAX_THRESHOLD) = number.to_i64()
            {
                amounts.extend([number as u32, number as u32 + 1]);
            }
        }
        pending.extend(operands);
    }
    let kinds = model.kinds.iter().enumerate();
    let shapes = iproduct!(kinds, amounts.iter().copied()).filter_map(|((kind, own), amount)| {
        match own.input.has_labels() {
            true => block(model, kind, amount, |_| 1),
            false => block(
                model,
                kind,
                1,
                |end| if end == 0 { amount as usize } else { 1 },
            ),
        }
    });
    shapes.filter(Shape::is_proper).collect()
}

/// A vertex of type `t` in U, in V or in both, with each power and each degree in a star up to where no form tells them apart.
pub(super) fn rows(model: &Model, t: TypeId) -> Vec<Shape> {
    let amounts = 1..=MAX_THRESHOLD as usize;
    let stars = iproduct!(model.kinds.iter().enumerate(), amounts.clone()).filter_map(
        |((id, kind), degree)| {
            let centre = kind.ends.iter().position(|&end| end == t)?;
            let leaves = (centre + 1) % kind.ends.len();
            block(model, id, 1, |end| if end == leaves { degree } else { 1 })
        },
    );
    let lone = amounts.filter_map(|power| Some((Shape::new(&[t], [], [], []).ok()?, power as u32)));
    let powers = match model.types[t].index {
        IndexMode::None => 0..1,
        IndexMode::Multilinear => 1..2,
        IndexMode::Powers => 1..u32::MAX,
    };
    let all = lone.chain(stars.map(|star| (star, 1)));
    let all = all
        .filter(|(_, power)| powers.contains(power))
        .collect_vec();
    let indexed = iproduct!(&all, [(true, false), (false, true), (true, true)]).filter_map(
        |((shape, power), (in_u, in_v))| {
            let v = shape.of_type(t).iter().max_by_key(|&v| shape.degree(v))?;
            shape
                .with_indices(in_u.then_some((v, *power)), in_v.then_some((v, 1)))
                .ok()
        },
    );
    indexed.filter(Shape::is_proper).collect()
}

/// Two shapes side by side, or `joined` in one vertex if their types allow it.
fn union(a: &Shape, b: &Shape, joined: bool) -> Option<Shape> {
    let pairs = iproduct!(a.vertices().iter(), b.vertices().iter().collect_vec());
    let common = { pairs }.find(|&(v, w)| joined && a.type_of(v) == b.type_of(w));
    let image = |w| {
        common
            .filter(|own| own.1 == w)
            .map_or(w + a.vertex_count(), |own| own.0)
    };
    let edges = a
        .edges()
        .iter()
        .copied()
        .chain(b.edges().iter().map(|e| e.mapped(image)));
    let whole = Shape::new(&a.types().chain(b.types()).collect_vec(), edges, [], []).ok()?;
    Some(whole.without(whole.isolated()))
}

/// With no index; with one vertex in U; with all in U or V; and with all in both, at low and higher powers.
fn with_indices(model: &Model, shape: &Shape) -> Vec<Shape> {
    let index = |vertices: usize, power: u32| {
        let powers = shape.types().map(move |t| match model.types[t].index {
            IndexMode::Powers => power,
            IndexMode::Multilinear => power.min(1),
            IndexMode::None => 0,
        });
        powers
            .enumerate()
            .filter(|(_, power)| *power > 0)
            .take(vertices)
    };
    let all = shape.vertex_count();
    let ways = [(0, 0, 0), (1, 1, 0), (all, 0, 1), (all, 1, 1), (all, 3, 1)];
    let shapes = ways.into_iter().filter_map(|(vertices, left, right)| {
        shape
            .with_indices(index(vertices, left), index(vertices, right))
            .ok()
    });
    shapes.collect()
}
