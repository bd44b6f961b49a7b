//! Ribbons written out, as the brute-force twin of all that is counted through shapes.

use itertools::Itertools;
use shapeproof::shape::Shape;
use std::collections::BTreeSet;

/// A ribbon of a simple graph on numbered vertices. Edges may repeat.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ribbon {
    pub vertices: BTreeSet<usize>,
    pub left: Vec<usize>,
    pub right: Vec<usize>,
    pub edges: Vec<Vec<usize>>,
}

impl Ribbon {
    /// The ribbon in which vertex v of the shape is `image[v]`.
    pub fn new(shape: &Shape, image: &[usize]) -> Self {
        let edges = shape
            .edges()
            .iter()
            .map(|edge| edge.ends().map(|end| image[end]).sorted().collect());
        Self {
            vertices: image.iter().copied().collect(),
            left: shape.left().vertices().map(|v| image[v]).collect(),
            right: shape.right().vertices().map(|v| image[v]).collect(),
            edges: edges.sorted().collect(),
        }
    }

    /// The shape itself, on its own numbers.
    pub fn of(shape: &Shape) -> Self {
        Self::new(shape, &shape.vertices().iter().collect_vec())
    }

    pub fn then(&self, next: &Self) -> Option<Self> {
        (self.right == next.left).then(|| Self {
            vertices: &self.vertices | &next.vertices,
            left: self.left.clone(),
            right: next.right.clone(),
            edges: self
                .edges
                .iter()
                .chain(&next.edges)
                .cloned()
                .sorted()
                .collect(),
        })
    }
}

/// The distinct ribbons of a shape on the vertices below `n`.
pub fn ribbons(shape: &Shape, n: usize) -> BTreeSet<Ribbon> {
    (0..n)
        .permutations(shape.vertex_count())
        .map(|image| Ribbon::new(shape, &image))
        .collect()
}

/// The triples of ribbons of the three shapes that compose to the ribbon of `whole`.
pub fn triples(parts: [&Shape; 3], whole: &Shape) -> Vec<[Ribbon; 3]> {
    let target = Ribbon::of(whole);
    let [first, second, third] = parts.map(|part| {
        let within = |ribbon: &Ribbon| ribbon.edges.iter().all(|edge| target.edges.contains(edge));
        ribbons(part, whole.vertex_count())
            .into_iter()
            .filter(within)
            .collect_vec()
    });
    let all = itertools::iproduct!(
        first.iter().filter(|a| a.left == target.left),
        &second,
        &third
    );
    let composing =
        all.filter(|(a, b, c)| a.then(b).and_then(|ab| ab.then(c)).as_ref() == Some(&target));
    composing
        .map(|(a, b, c)| [a, b, c].map(Ribbon::clone))
        .collect()
}
