//! Reads the geometry back out of an SVG picture, independently of the code that laid it out.

use itertools::Itertools;

pub type Point = (f64, f64);

pub fn distance(a: Point, b: Point) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

pub struct Drawn {
    /// The centre and radius of each round vertex.
    pub vertices: Vec<(Point, f64)>,
    /// Points along each edge, at most about a point apart.
    pub edges: Vec<Vec<Point>>,
    /// Points around U, and around V.
    pub outlines: Vec<Vec<Point>>,
    /// The centre and the words of each label.
    pub labels: Vec<(Point, String)>,
}

fn attribute<'a>(element: &'a str, name: &str) -> &'a str {
    let (_, rest) = element.split_once(&format!(" {name}=\"")).unwrap();
    rest.split('"').next().unwrap()
}

fn number(element: &str, name: &str) -> f64 {
    attribute(element, name).parse().unwrap()
}

fn trace(element: &str) -> Vec<Point> {
    let mut points: Vec<Point> = Vec::new();
    for step in attribute(element, "d").split(['M', 'L', 'C', 'Z']) {
        let controls = step.split_whitespace().map(|x| x.parse().unwrap()).tuples();
        let controls: Vec<Point> = points.last().copied().into_iter().chain(controls).collect();
        let steps = controls
            .iter()
            .tuple_windows()
            .map(|(&a, &b)| distance(a, b))
            .sum::<f64>()
            .ceil()
            .max(1.0);
        for t in (0..=steps as u32).map(|i| f64::from(i) / steps) {
            // De Casteljau's algorithm.
            let mut level = controls.clone();
            while level.len() > 1 {
                let between =
                    |(a, b): (&Point, &Point)| (a.0 + t * (b.0 - a.0), a.1 + t * (b.1 - a.1));
                level = level.iter().tuple_windows().map(between).collect();
            }
            points.extend(level);
        }
    }
    points
}

impl Drawn {
    pub fn read(svg: &str) -> Self {
        let with = |mark: &'static str| svg.lines().filter(move |line| line.contains(mark));
        let circle = |c: &str| ((number(c, "cx"), number(c, "cy")), number(c, "r"));
        let label = |text: &str| {
            let words = text
                .split('<')
                .filter_map(|tag| Some(tag.split_once('>')?.1))
                .collect();
            (
                (
                    number(text, "x"),
                    number(text, "y") - 0.24 * number(text, "font-size"),
                ),
                words,
            )
        };
        Self {
            vertices: with("<circle")
                .filter(|c| c.contains("stroke"))
                .map(circle)
                .collect(),
            edges: with("stroke-width=\"0.7\"").map(trace).collect(),
            outlines: with("fill-opacity").map(trace).collect(),
            labels: with("<text").map(label).collect(),
        }
    }

    pub fn position(&self, name: &str) -> Point {
        let mut labels = self.labels.iter().filter(|label| label.1 == name);
        labels.next().unwrap_or_else(|| panic!("no label {name}")).0
    }

    pub fn name_at(&self, at: Point) -> &str {
        let mut labels = self
            .labels
            .iter()
            .filter(|label| distance(label.0, at) < 1.0);
        &labels.next().expect("a label there").1
    }

    /// The names of the vertices inside one outline, sorted.
    pub fn enclosed(&self, side: usize) -> Vec<&str> {
        let is_inside = |p: &Point| {
            let sides = self.outlines[side].iter().circular_tuple_windows();
            let crossed = sides.filter(|(a, b): &(&Point, &Point)| {
                (a.1 > p.1) != (b.1 > p.1) && p.0 < a.0 + (b.0 - a.0) * (p.1 - a.1) / (b.1 - a.1)
            });
            crossed.count() % 2 == 1
        };
        let centres = self.vertices.iter().map(|vertex| vertex.0);
        centres
            .filter(is_inside)
            .map(|at| self.name_at(at))
            .sorted()
            .collect()
    }

    /// How many pairs of edges meet away from every vertex.
    pub fn crossings(&self) -> usize {
        let is_open = |p: &&Point| {
            self.vertices
                .iter()
                .all(|(at, radius)| distance(*at, **p) > radius + 1.0)
        };
        let meet = |(a, b): &(&Vec<Point>, &Vec<Point>)| {
            a.iter()
                .filter(is_open)
                .any(|&p| b.iter().any(|&q| distance(p, q) < 0.9))
        };
        self.edges.iter().tuple_combinations().filter(meet).count()
    }
}
