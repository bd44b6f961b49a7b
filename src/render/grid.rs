//! Lines of plain words in left-aligned columns, kept as compactly as their text.

use super::plain::escape;
use std::fmt::{self, Display, Formatter};

#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    /// Runs of lines, in which a tab parts the cells. No cell holds a control character.
    runs: Vec<String>,
    widths: Vec<usize>,
}

impl<L: IntoIterator<Item: AsRef<str>>> FromIterator<L> for Grid {
    fn from_iter<I: IntoIterator<Item = L>>(lines: I) -> Self {
        let (mut grid, mut text) = (Self::default(), String::new());
        for line in lines {
            for (column, cell) in line.into_iter().enumerate() {
                if column > 0 {
                    text.push('\t');
                }
                grid.widen(column, push_cell(&mut text, cell.as_ref()));
            }
            text.push('\n');
        }
        text.shrink_to_fit();
        grid.runs.push(text);
        grid
    }
}

/// Returns the cell's width.
fn push_cell(text: &mut String, cell: &str) -> usize {
    // With no early exit, many bytes are tested at a time.
    let is_simple = (cell.bytes()).fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
    if is_simple {
        text.push_str(cell);
        cell.len()
    } else {
        text.push_str(&escape(cell));
        cell.chars().count()
    }
}

impl Grid {
    fn widen(&mut self, column: usize, width: usize) {
        match self.widths.get_mut(column) {
            Some(widest) => *widest = width.max(*widest),
            None => self.widths.push(width),
        }
    }

    /// These lines, and then those of `more`.
    pub(crate) fn above(mut self, more: Self) -> Self {
        self.runs.extend(more.runs);
        for (column, width) in more.widths.into_iter().enumerate() {
            self.widen(column, width);
        }
        self
    }

    pub(crate) fn aligned<'a>(&'a self, indent: &'a str, gap: &'a str) -> impl Display {
        fmt::from_fn(move |f| self.write(f, indent, gap, false))
    }

    /// With a rule under the first line.
    pub(crate) fn as_table(&self) -> impl Display {
        fmt::from_fn(|f| self.write(f, "", "  ", true))
    }

    fn write(&self, f: &mut Formatter, indent: &str, gap: &str, is_ruled: bool) -> fmt::Result {
        let spaces = " ".repeat(self.widths.iter().copied().max().unwrap_or(0));
        let mut line = String::new();
        let mut write = |start: &str, cells: &mut dyn Iterator<Item = &str>| {
            line.clear();
            line.extend([start, indent]);
            let mut padding = None;
            for (cell, width) in cells.zip(&self.widths) {
                if let Some(padding) = padding.replace(width - cell.chars().count()) {
                    line.extend([&spaces[..padding], gap]);
                }
                line.push_str(cell);
            }
            f.write_str(&line[..line.trim_end().len().max(start.len())])
        };
        let lines = self.runs.iter().flat_map(|run| run.split_terminator('\n'));
        for (number, mut cells) in lines.map(|line| line.split('\t')).enumerate() {
            write(if number == 0 { "" } else { "\n" }, &mut cells)?;
            if number == 0 && is_ruled {
                let rule: Vec<_> = self.widths.iter().map(|&width| "-".repeat(width)).collect();
                write("\n", &mut rule.iter().map(String::as_str))?;
            }
        }
        Ok(())
    }
}
