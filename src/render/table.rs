//! Rows under a header. Those of a long table are made as they are written, a part at a time.

use super::document::texts;
use super::inline::Text;
use rayon::prelude::*;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

/// How many rows, or groups of rows, are in memory at once.
const PART: usize = 500;

/// Rows under a header. It may run over many pages.
#[derive(Clone)]
pub(crate) struct Table {
    pub(super) header: Vec<Text>,
    pub(super) caption: Option<String>,
    pub(super) label: Option<TableLabel>,
    rows: Vec<Vec<Text>>,
    /// How many groups of rows follow, and how to make each.
    deferred: (usize, Arc<MakeRows>),
}

type MakeRows = dyn Fn(usize) -> Vec<Vec<Text>> + Send + Sync;

/// What `\ref`, or a link, calls a table.
#[derive(Clone, Debug)]
pub(crate) struct TableLabel(pub(super) String);

impl FromStr for TableLabel {
    type Err = &'static str;

    fn from_str(label: &str) -> Result<Self, Self::Err> {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || ":-_./+".contains(c);
        match !label.is_empty() && label.chars().all(is_plain) {
            true => Ok(Self(label.to_owned())),
            false => Err("a label is made of ASCII letters, digits and : - _ . / +"),
        }
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Table")
            .field(&self.header)
            .finish_non_exhaustive()
    }
}

impl Table {
    /// The header, and the cells that are made already.
    pub(super) fn texts_mut(&mut self) -> impl Iterator<Item = &mut Text> {
        self.header.iter_mut().chain(self.rows.iter_mut().flatten())
    }

    pub(crate) fn new<T: Into<Text>>(header: impl IntoIterator<Item = T>) -> Self {
        Self {
            header: texts(header),
            caption: None,
            label: None,
            rows: Vec::new(),
            deferred: (0, Arc::new(|_| Vec::new())),
        }
    }

    /// Appends a row. A short one is filled with empty cells.
    pub(crate) fn row<T: Into<Text>>(&mut self, cells: impl IntoIterator<Item = T>) -> &mut Self {
        let mut cells = texts(cells);
        debug_assert!(cells.len() <= self.header.len(), "more cells than columns");
        cells.resize_with(self.header.len(), Text::default);
        self.rows.push(cells);
        self
    }

    /// With only some of its columns.
    pub(super) fn only(mut self, is_shown: &[bool]) -> Self {
        for row in self.rows.iter_mut().chain([&mut self.header]) {
            let mut is_shown = is_shown.iter();
            row.retain(|_| is_shown.next() == Some(&true));
        }
        self
    }

    /// Ends the table with `count` groups of full rows, which `make` gives by their number.
    pub(super) fn ending_in(
        mut self,
        count: usize,
        make: impl Fn(usize) -> Vec<Vec<Text>> + Send + Sync + 'static,
    ) -> Self {
        self.deferred = (count, Arc::new(make));
        self
    }

    pub(crate) fn captioned(mut self, caption: Option<String>, label: Option<TableLabel>) -> Self {
        (self.caption, self.label) = (caption, label);
        self
    }

    /// What `write` makes of each row, in at least one part. One thread makes a row, writes it and frees it.
    pub(super) fn parts<T: Send>(
        &self,
        write: impl Fn(&[Text]) -> T + Sync,
    ) -> impl Iterator<Item = Vec<T>> {
        let count = self.rows.len() + self.deferred.0;
        (0..count.max(1)).step_by(PART).map(move |start| {
            let group = |i: usize| match self.rows.get(i) {
                Some(row) => vec![write(row)],
                None => (self.deferred.1)(i - self.rows.len())
                    .iter()
                    .map(|row| write(row))
                    .collect(),
            };
            let groups = (start..count.min(start + PART)).into_par_iter();
            groups.flat_map_iter(group).collect()
        })
    }

    pub(super) fn lines<T: Send>(
        &self,
        write: impl Fn(&[Text]) -> T + Sync,
    ) -> impl Iterator<Item = T> {
        self.parts(write).flatten()
    }
}
