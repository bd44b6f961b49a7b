//! Marks for what is asked of one vertex's degree and power, or of one edge's label.

use super::classes::Rule;
use super::layout::{Layout, OutOfMarks};
use super::set::{Marks, Set};
use super::term::Term;

/// A whole number that each vertex, or each edge, has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Amount {
    Label,
    /// A vertex's degree in a shape, its power, or their sum.
    Order {
        shape: Box<Term>,
        degree: bool,
        power: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asked {
    AtLeast(i64),
    Odd,
}

/// Of the members of `domain`, those whose amount is as asked have `mark`, and no others.
#[derive(Clone, Debug)]
pub struct Test {
    pub amount: Amount,
    asked: Asked,
    domain: Set,
    pub mark: Set,
}

impl Layout {
    /// The members of `domain` whose amount is as asked.
    pub fn test(&mut self, amount: Amount, asked: Asked, domain: &Set) -> Result<Set, OutOfMarks> {
        let alike: Vec<_> = self
            .tests
            .iter()
            .filter(|t| t.amount == amount)
            .cloned()
            .collect();
        if let Some(same) = alike
            .iter()
            .find(|t| t.asked == asked && t.domain == *domain)
        {
            return Ok(same.mark.clone());
        }
        let (mark, none): (_, fn(_) -> _) = match amount {
            Amount::Label => (self.edge_mark(0)?, Rule::NoEdge),
            Amount::Order { .. } => (self.mark(domain.marks())?, Rule::NoVertex),
        };
        self.rules.push(none(&mark - domain));
        let test = Test {
            amount,
            asked,
            domain: domain.clone(),
            mark: mark.clone(),
        };
        for (a, b) in alike
            .iter()
            .flat_map(|other| [(other, &test), (&test, other)])
        {
            let follows = match (a.asked, b.asked) {
                (Asked::AtLeast(high), Asked::AtLeast(low)) => high >= low,
                (first, second) => first == second,
            };
            if follows {
                self.rules.push(none(&(&a.mark & &b.domain) - &b.mark));
            }
        }
        self.tests.push(test);
        Ok(mark)
    }
}

/// The least and the most that an amount can be where `marks` answer its `tests`, if it is at least
/// `least` to begin with.
pub fn range(tests: &[&Test], marks: Marks, mut least: i64) -> (i64, Option<i64>) {
    let (mut most, mut is_odd) = (None, None);
    for test in tests.iter().filter(|test| test.domain.contains(marks)) {
        match (test.asked, test.mark.contains(marks)) {
            (Asked::AtLeast(bound), true) => least = least.max(bound),
            (Asked::AtLeast(bound), false) => most = most.into_iter().chain([bound - 1]).min(),
            (Asked::Odd, answer) => is_odd = Some(answer),
        }
    }
    let step = |bound: i64| i64::from(is_odd == Some(bound % 2 == 0));
    (least + step(least), most.map(|most| most - step(most)))
}
