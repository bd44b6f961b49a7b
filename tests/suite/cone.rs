//! The generators of a polyhedral cone, by the double description method.

use crate::kernel::arithmetic::content;
use crate::number::Rational;

pub(crate) fn dot(left: &[Rational], right: &[Rational]) -> Rational {
    let pairs = left.iter().zip(right);
    let pairs = pairs.filter(|(a, b)| !a.is_zero() && !b.is_zero());
    pairs.map(|(a, b)| a * b).sum()
}

/// A cone as all sums of non-negative multiples of `rays` and any multiples of `lines`.
/// No generator can be dropped. Each is a vector of coprime integers, and the rays are sorted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cone {
    pub rays: Vec<Vec<Rational>>,
    pub lines: Vec<Vec<Rational>>,
}

impl Cone {
    /// The cone of all x with `a · x ≥ 0` for each inequality and `e · x = 0` for each equality.
    pub(crate) fn new(
        dimension: usize,
        inequalities: &[Vec<Rational>],
        equalities: &[Vec<Rational>],
    ) -> Self {
        let unit = |i| {
            (0..dimension)
                .map(|j| Rational::from(i64::from(i == j)))
                .collect()
        };
        let mut cone = Partial {
            rays: Vec::new(),
            lines: (0..dimension).map(unit).collect(),
            cuts: Bits(vec![0; inequalities.len().div_ceil(64)]),
            rank: 0,
        };
        for equality in equalities {
            cone.take_line(equality);
        }
        // Sparse inequalities first: sign conditions make the cone pointed with few rays.
        let mut inequalities: Vec<_> = inequalities.iter().collect();
        inequalities.sort_by_key(|row| row.iter().filter(|entry| !entry.is_zero()).count());
        for (index, inequality) in inequalities.into_iter().enumerate() {
            cone.cut(index, inequality);
        }
        let mut rays: Vec<_> = cone.rays.into_iter().map(|ray| ray.vector).collect();
        rays.sort();
        Self {
            rays,
            lines: cone.lines,
        }
    }
}

/// A set of inequalities, by position.
#[derive(Clone)]
struct Bits(Vec<u64>);

impl Bits {
    fn insert(&mut self, index: usize) {
        self.0[index / 64] |= 1 << (index % 64);
    }

    fn common<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = u64> + 'a {
        self.0.iter().zip(&other.0).map(|(a, b)| a & b)
    }

    fn contains_all(&self, other: &Self) -> bool {
        self.common(other).eq(other.0.iter().copied())
    }
}

struct Ray {
    vector: Vec<Rational>,
    tight: Bits,
}

/// The cone of the inequalities in `cuts`.
struct Partial {
    rays: Vec<Ray>,
    lines: Vec<Vec<Rational>>,
    cuts: Bits,
    /// The rank of those inequalities, modulo the equalities.
    rank: usize,
}

impl Partial {
    /// Removes a line that crosses the hyperplane and slides every other generator along it into
    /// the hyperplane. Returns the line's positive direction.
    fn take_line(&mut self, normal: &[Rational]) -> Option<Vec<Rational>> {
        let crossing = self
            .lines
            .iter()
            .position(|line| !dot(normal, line).is_zero())?;
        let mut line = self.lines.remove(crossing);
        if dot(normal, &line).is_negative() {
            line = line.iter().map(|entry| -entry).collect();
        }
        let height = dot(normal, &line);
        for vector in self
            .rays
            .iter_mut()
            .map(|ray| &mut ray.vector)
            .chain(&mut self.lines)
        {
            *vector = meet((&line, &height), (vector, &dot(normal, vector)));
        }
        Some(line)
    }

    fn cut(&mut self, index: usize, normal: &[Rational]) {
        if let Some(vector) = self.take_line(normal) {
            self.rays.iter_mut().for_each(|ray| ray.tight.insert(index));
            self.rays.push(Ray {
                vector,
                tight: self.cuts.clone(),
            });
            self.rank += 1;
        } else {
            self.cut_rays(index, normal);
        }
        self.cuts.insert(index);
    }

    fn cut_rays(&mut self, index: usize, normal: &[Rational]) {
        let heights: Vec<_> = self
            .rays
            .iter()
            .map(|ray| dot(normal, &ray.vector))
            .collect();
        let side = |test: fn(&Rational) -> bool| -> Vec<_> {
            self.rays
                .iter()
                .zip(&heights)
                .filter(|(_, height)| test(height))
                .collect()
        };
        let (above, below) = (side(Rational::is_positive), side(Rational::is_negative));
        let mut rays = Vec::new();
        for ((a, a_height), (b, b_height)) in itertools::iproduct!(&above, &below) {
            if let Some(mut tight) = self.edge(a, b) {
                tight.insert(index);
                let vector = meet((&a.vector, a_height), (&b.vector, b_height));
                rays.push(Ray { vector, tight });
            }
        }
        for (mut ray, height) in self.rays.drain(..).zip(heights) {
            if height.is_zero() {
                ray.tight.insert(index);
            }
            rays.extend((!height.is_negative()).then_some(ray));
        }
        self.rays = rays;
    }

    /// The inequalities tight on both rays, if no third ray lies in the face that they cut out.
    fn edge(&self, a: &Ray, b: &Ray) -> Option<Bits> {
        let shared: u32 = a.tight.common(&b.tight).map(u64::count_ones).sum();
        if shared as usize + 2 < self.rank {
            return None;
        }
        let tight = Bits(a.tight.common(&b.tight).collect());
        let mut in_face = self
            .rays
            .iter()
            .filter(|ray| ray.tight.contains_all(&tight));
        in_face.nth(2).is_none().then_some(tight)
    }
}

/// The combination of height zero, in lowest terms, of a vector of positive height and another.
fn meet(
    (a, a_height): (&[Rational], &Rational),
    (b, b_height): (&[Rational], &Rational),
) -> Vec<Rational> {
    let entry = |(a, b): (&Rational, &Rational)| &(b * a_height) - &(a * b_height);
    let vector: Vec<_> = a.iter().zip(b).map(entry).collect();
    let content = content(&vector);
    vector.iter().map(|entry| entry / &content).collect()
}
