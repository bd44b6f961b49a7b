//! Tables, with their widest columns wrapped until they fit the line.

use super::{LINE, inline, widest, within};
use crate::render::document::Table;
use crate::render::inline::Text;
use itertools::Itertools;

/// The space between two columns, in ems.
const GAP: f64 = 1.2;

/// A column is never wrapped to less than this many ems.
const NARROWEST: f64 = 4.5;

/// The width to which every wider column is cut, so that all fit in `room`.
fn cap(natural: &[f64], least: &[f64], room: f64) -> f64 {
    let total = |cap: f64| -> f64 {
        let columns = natural.iter().zip(least);
        columns
            .map(|(natural, least)| natural.min(cap.max(*least)))
            .sum()
    };
    let mut caps = (0..(2.0 * room) as usize)
        .rev()
        .map(|half| half as f64 / 2.0);
    caps.find(|&cap| total(cap) <= room).unwrap_or(0.0)
}

/// `position` is how a wrapped cell lines up with its neighbours.
fn cell(text: &Text, width: f64, line: f64, position: char) -> String {
    if text.width() <= width {
        return inline(text);
    }
    let share = width / line;
    let text = within(text, width * LINE / line);
    format!("\\parbox[{position}]{{{share:.3}\\linewidth}}{{\\raggedright\\strut {text}\\strut}}")
}

pub fn table(table: &Table) -> String {
    let columns = table.header.len();
    let natural: Vec<_> = (0..columns).map(|j| widest(table.column(j))).collect();
    let unbreakable = |j| {
        table
            .column(j)
            .map(Text::least_width)
            .fold(NARROWEST, f64::max)
    };
    let least: Vec<_> = (0..columns).map(unbreakable).collect();
    let gaps = GAP * columns.saturating_sub(1) as f64;
    let needed = natural
        .iter()
        .zip(&least)
        .map(|(a, b)| a.min(*b))
        .sum::<f64>()
        + gaps;
    let (size, line) = if natural.iter().sum::<f64>() + gaps <= LINE {
        ("", LINE)
    } else if needed <= LINE / 0.92 {
        ("\\small", LINE / 0.92)
    } else {
        ("\\footnotesize\\setlength{\\tabcolsep}{4pt}", LINE / 0.82)
    };
    let cap = cap(&natural, &least, line - gaps);
    let row = |cells: &Vec<Text>| {
        let cells = cells.iter().zip(&least);
        let mut cells = cells.map(|(text, least)| cell(text, cap.max(*least), line, 'c'));
        format!("{} \\\\\n", cells.join(" & "))
    };
    let alignment = "l".repeat(columns);
    let header = row(&table.header);
    let rows = table.rows.iter().map(row).join("\\addlinespace[3pt]\n");
    format!(
        "{{{size}\n\\begin{{longtable}}{{@{{}}{alignment}@{{}}}}\n\\toprule\n{header}\\midrule\n\\endhead\n\
         \\bottomrule\n\\endfoot\n{rows}\\end{{longtable}}}}"
    )
}

pub fn fields(fields: &[(Text, Text)]) -> String {
    let labels = widest(fields.iter().map(|field| &field.0)).min(0.4 * LINE);
    let values = LINE - labels - 2.0 * GAP;
    let row = |(label, value): &(Text, Text)| {
        let (label, value) = (
            cell(label, labels, LINE, 't'),
            cell(value, values, LINE, 't'),
        );
        format!("{label} & {value} \\\\[2pt]\n")
    };
    let rows: String = fields.iter().map(row).collect();
    format!(
        "{{\\setlength{{\\LTpre}}{{4pt}}\\setlength{{\\LTpost}}{{4pt}}\n\
         \\begin{{longtable}}[l]{{@{{}}ll@{{}}}}\n{rows}\\end{{longtable}}}}"
    )
}
