//! Tables. The widest columns wrap until they nearly fit the line, and TeX shrinks the rest.

use super::fragment::{COLUMN, Line, PAGE, fitted};
use super::{escape, set};
use crate::render::Table;
use crate::render::inline::Text;
use crate::render::math::Flow;
use itertools::Itertools;
use rayon::prelude::*;

// All lengths here are in ems of ten points.

/// A column of words or formulas is never wrapped to less than this.
const NARROWEST: f64 = 4.5;
/// The space between two columns.
const GAP: f64 = 1.2;
/// A table would rather shrink to this size than wrap.
const SMALLEST: f64 = 0.85;
/// The tallest table that is kept in one piece: by itself, and in the course of a proof.
pub(super) const PAGE_HEIGHT: f64 = 54.0;
pub(super) const FRAME_HEIGHT: f64 = 24.0;
/// How much wider than its estimate a piece of text may turn out.
const SLACK: f64 = 1.15;

/// A cell as it is written, with its measures.
struct Cell {
    latex: String,
    is_picture: bool,
    /// On one line.
    width: f64,
    height: f64,
    least_width: f64,
}

impl Cell {
    fn new(text: &Text) -> Self {
        Self {
            latex: set(text, Flow::Cell),
            is_picture: text.is_picture(),
            width: text.width(),
            height: text.height(),
            least_width: text.least_width(),
        }
    }

    /// The room to leave for it at its narrowest, and on one line. Only the width of a picture is known exactly.
    fn room(&self) -> [f64; 2] {
        let slack = if self.is_picture { 1.0 } else { SLACK };
        [slack * self.least_width, slack * self.width]
    }
}

struct Column {
    is_pictures: bool,
    /// On the narrowest line and on the widest.
    widths: [f64; 2],
}

fn columns(header: &[Cell], rows: &[Vec<Cell>], line: Line) -> Vec<Column> {
    let range = |j: usize| {
        let cells = || rows.iter().map(|row| &row[j]).chain([&header[j]]);
        let [least, natural] =
            [0, 1].map(|end| cells().map(|cell| cell.room()[end]).fold(0.0, f64::max));
        [least.max(NARROWEST).min(natural), natural]
    };
    let ranges = (0..header.len()).map(range).collect_vec();
    let cut = |[least, natural]: [f64; 2], cap: f64| natural.min(cap.max(least));
    let caps = line.0.map(|line| {
        let room = line / SMALLEST - GAP * header.len().saturating_sub(1) as f64;
        let fits = |cap: &f64| ranges.iter().map(|&range| cut(range, *cap)).sum::<f64>() <= room;
        let mut caps = (0..=2 * room as u32)
            .rev()
            .map(|half| f64::from(half) / 2.0);
        caps.find(fits).unwrap_or(0.0)
    });
    let column = |(j, &range): (usize, _)| Column {
        is_pictures: rows.iter().any(|row| row[j].is_picture)
            && rows
                .iter()
                .all(|row| row[j].is_picture || row[j].latex.is_empty()),
        widths: caps.map(|cap| cut(range, cap)),
    };
    ranges.iter().enumerate().map(column).collect()
}

impl Column {
    fn length(&self) -> String {
        let [narrow, wide] = self.widths.map(|width| match self.is_pictures {
            true => format!("{:.0}pt", (10.0 * width).ceil()),
            false => format!("{width:.1}em"),
        });
        if narrow == wide {
            return wide;
        }
        let slope = (self.widths[1] - self.widths[0]) / (PAGE - COLUMN);
        format!(
            "\\ifdim\\linewidth<{COLUMN}em {narrow}\\else\\ifdim\\linewidth>{PAGE}em {wide}\\else\
             \\dimexpr{narrow}+{slope:.2}\\dimexpr\\linewidth-{COLUMN}em\\relax\\relax\\fi\\fi"
        )
    }

    /// If `fixed`, the cell has the width of its column, so that separate rows line up.
    fn cell(&self, cell: &Cell, length: &str, fixed: bool) -> String {
        let latex = &cell.latex;
        let (position, lines) = match self.is_pictures {
            true => ('c', "centering"),
            false => ('l', "raggedright\\lineskip=2pt"),
        };
        if cell.room()[1] > self.widths[0] + 0.01 {
            match cell.is_picture {
                // It keeps its own baseline as it shrinks.
                true => format!("\\parbox[t]{{{length}}}{{\\{lines} {latex}}}"),
                false => format!("\\parbox{{{length}}}{{\\{lines}\\strut {latex}\\strut}}"),
            }
        } else if fixed {
            format!("\\makebox[{length}][{position}]{{{latex}}}")
        } else {
            latex.clone()
        }
    }

    /// On the narrowest line, or else on the widest.
    fn height(&self, cell: &Cell, line: usize) -> f64 {
        let share = cell.width / self.widths[line].max(0.1);
        match cell.is_picture {
            true => cell.height / share.max(1.0),
            false => cell.height * share.ceil().max(1.0),
        }
    }
}

/// A very long table comes in parts, each with its own widths, so that one is in memory at a time.
pub(super) fn parts(table: &Table, line: Line, tallest: f64) -> impl Iterator<Item = String> {
    let caption = table.caption.as_ref().map(|caption| {
        let label = table
            .label
            .iter()
            .map(|own| format!("\\label{{{}}}", own.0));
        format!(
            "\\expandafter\\def\\csname @captype\\endcsname{{table}}\\caption{{{}}}{}\\smallskip\n",
            escape(caption),
            label.format(""),
        )
    });
    let captions = caption.into_iter().map(Some).chain(std::iter::repeat(None));
    let cells = |row: &[Text]| row.iter().map(Cell::new).collect_vec();
    let (header, parts) = (cells(&table.header), table.parts(cells).zip(captions));
    parts.map(move |(rows, caption)| part(&header, &rows, caption, line, tallest))
}

fn part(
    header: &[Cell],
    rows: &[Vec<Cell>],
    caption: Option<String>,
    line: Line,
    tallest: f64,
) -> String {
    let columns = columns(header, rows, line);
    let height = |line: usize| -> f64 {
        let heights = rows.iter().map(|row| {
            let heights = std::iter::zip(&columns, row).map(|(own, cell)| own.height(cell, line));
            heights.fold(0.0, f64::max) + 0.5
        });
        heights.sum()
    };
    let is_long = rows.len() > 1 && height(0).max(height(1)) > tallest;
    // The cells name their widths, so that an author can change a column in one place.
    let name = |(letter, j): (char, usize)| letter.to_string().repeat(j / 26 + 1);
    let names = ('A'..='Z').cycle().zip(0..columns.len()).map(name);
    let lengths = names.map(|own| format!("\\shapeproof{own}")).collect_vec();
    let definitions = |used: &str| -> String {
        std::iter::zip(&lengths, &columns)
            .filter(|(name, _)| used.contains(*name))
            .map(|(name, column)| format!("\\def{name}{{{}}}%\n", column.length()))
            .collect()
    };
    let row = |row: &[Cell]| {
        let cells = itertools::izip!(&columns, row, &lengths);
        let mut cells = cells.map(|(column, text, length)| column.cell(text, length, is_long));
        cells.join(" & ") + " \\\\\n"
    };
    let letter = |column: &Column| if column.is_pictures { 'c' } else { 'l' };
    let letters: String = columns.iter().map(letter).collect();
    let tabular = |body: &str| {
        fitted(format_args!(
            "\\begin{{tabular}}{{@{{}}{letters}@{{}}}}\n{body}\\end{{tabular}}"
        ))
    };
    let head = format!("\\toprule\n{}\\midrule\n", row(header));
    // A minipage keeps the caption with what follows it, and unlike a float can stand inside one.
    let captioned = |body: String| match &caption {
        None => body,
        Some(caption) => format!(
            "\\begin{{minipage}}[b]{{\\linewidth}}\\centering\n{caption}{body}\n\\end{{minipage}}"
        ),
    };
    if !is_long {
        let rows = rows.iter().map(|cells| row(cells)).join("\\addlinespace\n");
        let table = captioned(tabular(&format!("{head}{rows}\\bottomrule\n")));
        return format!("{}{{\\centering {table}\\par}}", definitions(&table));
    }
    // `longtable` fails in two columns and in frames, so each row is a box of its own.
    let boxed = |(i, cells): (usize, &Vec<Cell>)| match i {
        0 => format!(
            "{}\\medskip\\def\\shapeproofhead{{}}\\sbox0{{{}}}\\shapeproofrow\n\\def\\shapeproofhead{{{}}}",
            definitions(&head),
            captioned(tabular(&(head.clone() + &row(cells)))),
            tabular(&head),
        ),
        _ => {
            let is_last = i + 1 == rows.len();
            let body = row(cells) + if is_last { "\\bottomrule\n" } else { "" };
            format!("\n\\sbox0{{{}}}\\shapeproofrow", tabular(&body))
        }
    };
    rows.par_iter().enumerate().map(boxed).collect()
}
