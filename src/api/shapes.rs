//! Many shapes: those that a user wrote, and those that an enumeration finds as they are asked for.

use super::enumerate::explain;
use super::{Control, EnumerateOptions, Family, Result, Shape};
use crate::language::{Binding, Evaluator, Predicate, Source, Span};
use crate::shape::{self, Enumeration, Purpose};
use std::collections::VecDeque;
use std::ops::ControlFlow;

/// The shapes that a table or a drawing is to show, in their notation. Each may be named, as in
/// `alpha_1 = u | u-v | v`.
#[derive(Clone, Copy, Debug)]
pub enum ShapeList<'a> {
    Each(&'a [String]),
    /// One shape on each line, with `#` starting a comment. Errors call the text `name`.
    Lines {
        name: &'a str,
        text: &'a str,
    },
}

/// The comments by which `enumerate` shows that its lines are not one whole listing, each with a message and a hint.
const MARKS: [[&str; 3]; 2] = [
    [
        "# when ",
        "this listing has cases, so its shapes cannot be counted together",
        "give both commands one case, with --assume",
    ],
    [
        "# incomplete: ",
        "this listing was stopped, so its counts would be too low",
        "run `enumerate` to its end, or delete this line to count the shapes above it",
    ],
];

impl ShapeList<'_> {
    /// Hands the place of each shape in turn to `visit`. Shapes that are counted must be one whole listing.
    pub(super) fn read(
        self,
        is_counted: bool,
        control: &Control,
        mut visit: impl FnMut(Span) -> Result<()>,
    ) -> Result<()> {
        let mut read = |span: Span| {
            control.check()?;
            visit(span)
        };
        let source = match self {
            Self::Each(shapes) => {
                return shapes
                    .iter()
                    .try_for_each(|shape| read(Span::whole("SHAPE", shape)));
            }
            Self::Lines { name, text } => Source::new(name, text),
        };
        let mut start = 0;
        for line in source.text().split_inclusive(['\n', '\r']) {
            let first = |text: &str| Span::new(&source, start..start + text.trim_end().len());
            let mut marks = MARKS.iter().filter(|_| is_counted);
            if let Some([_, fault, hint]) = marks.find(|[mark, ..]| line.starts_with(mark)) {
                return Err(first(line).error(*fault).with_hint(*hint).into());
            }
            let shape = line.split('#').next().unwrap_or(line);
            if !shape.trim_end().is_empty() {
                read(first(shape))?;
            }
            start += line.len();
        }
        Ok(())
    }
}

/// The most shapes that are found ahead of need, apart from the rest of one piece of the search.
const MAX_AHEAD: usize = 16_384;

/// The shapes of one size, in the order of `enumerate`. They are found a few at a time, on this thread.
///
/// An item is an error if the filter has no value on a shape, or if the search is stopped. None follows it.
pub struct Shapes {
    family: Family,
    options: EnumerateOptions,
    control: Control,
    ready: VecDeque<shape::Shape>,
    /// How many pieces of the search are done, unless all are.
    done: Option<usize>,
    found: usize,
}

impl Family {
    /// Enumerates shapes lazily. The assumptions must settle every comparison that the listing needs.
    pub fn shapes(&self, options: &EnumerateOptions, control: &Control) -> Result<Shapes> {
        let (family, options, control) = (self.clone(), options.clone(), control.clone());
        let mut shapes = Shapes {
            family,
            options,
            control,
            ready: VecDeque::new(),
            done: Some(0),
            found: 0,
        };
        shapes.find(0)?;
        Ok(shapes)
    }
}

impl Shapes {
    /// The search cannot be paused, so it starts again, and skips the pieces that are done.
    fn find(&mut self, wanted: usize) -> Result<()> {
        let Some(done) = self.done.take() else {
            return Ok(());
        };
        let (family, search) = (self.family.inner(), self.options.search(&self.family)?);
        let evaluator = Evaluator::new(family.scope(), self.family.regime()?);
        let enumeration = Enumeration::new(family.model(), evaluator.weights(), &search.query);
        let enumeration = enumeration.map_err(|error| explain(error.into(), family))?;
        let filter = search.filter.as_ref();
        let mut filter = filter.map(|filter| Predicate::new(&evaluator, filter));
        let mut seen = 0;
        let flow = enumeration.pieces(search.shard, Purpose::Visiting, |piece| {
            seen += 1;
            if seen <= done {
                return ControlFlow::Continue(());
            } else if self.ready.len() >= wanted {
                return ControlFlow::Break(Ok(seen - 1));
            } else if let Err(stopped) = self.control.check() {
                return ControlFlow::Break(Err(stopped.into()));
            }
            piece.for_each(|shape| {
                let holds = filter
                    .as_mut()
                    .map(|own| own.holds(&[Binding::Shape(shape)]));
                match holds.unwrap_or(Ok(true)) {
                    Ok(holds) => self.ready.extend(holds.then(|| shape.clone())),
                    Err(error) => return ControlFlow::Break(Err(explain(error.into(), family))),
                }
                ControlFlow::Continue(())
            })
        });
        self.found += self.ready.len();
        self.done = flow
            .break_value()
            .transpose()
            .inspect_err(|_| self.ready.clear())?;
        Ok(())
    }
}

impl Iterator for Shapes {
    type Item = Result<Shape>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ready.is_empty()
            && let Err(error) = self.find(self.found.clamp(1, MAX_AHEAD))
        {
            return Some(Err(error));
        }
        let shape = self.ready.pop_front()?;
        Some(Ok(Shape::new(&self.family, shape)))
    }

    /// The lower bound counts the shapes that come with no further search.
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.ready.len(), None)
    }
}
