//! Tables, with their widest columns wrapped until they fit the line.

use super::{LINE, widest, within};
use crate::render::document::Table;
use crate::render::inline::Text;
use itertools::Itertools;

/// A column of words or formulas is never wrapped to less than this many ems.
const NARROWEST: f64 = 4.5;

/// A size of type. All widths here are in ems of the normal size.
struct Setting {
    commands: &'static str,
    font: f64,
    /// The space between two columns.
    gap: f64,
}

const SETTINGS: [Setting; 3] = [
    Setting {
        commands: "",
        font: 1.0,
        gap: 1.2,
    },
    Setting {
        commands: "\\small",
        font: 0.93,
        gap: 1.2,
    },
    Setting {
        commands: "\\footnotesize\\setlength{\\tabcolsep}{4pt}",
        font: 0.86,
        gap: 0.8,
    },
];

impl Setting {
    /// Pictures do not shrink with the type.
    fn scale(&self, text: &Text) -> f64 {
        if text.is_picture() { 1.0 } else { self.font }
    }

    /// The natural and the least width of each column.
    fn columns(&self, table: &Table) -> Vec<[f64; 2]> {
        let column = |j| {
            let most = |width: fn(&Text) -> f64| {
                table
                    .column(j)
                    .map(|t| width(t) * self.scale(t))
                    .fold(0.0, f64::max)
            };
            let natural = most(Text::width);
            [natural, most(Text::least_width).max(NARROWEST).min(natural)]
        };
        (0..table.header.len()).map(column).collect()
    }

    /// The widths after cutting the widest columns down until all fit, if they can.
    fn widths(&self, table: &Table) -> Result<Vec<f64>, Vec<f64>> {
        let columns = self.columns(table);
        let room = LINE - self.gap * columns.len().saturating_sub(1) as f64;
        let cut = |cap: f64| {
            columns
                .iter()
                .map(|[natural, least]| natural.min(cap.max(*least)))
                .collect_vec()
        };
        // A smaller type is better than narrow columns.
        let narrowest = if self.commands.is_empty() { 20 } else { 0 };
        let mut tries = (narrowest..=2 * LINE as u32)
            .rev()
            .map(|half| cut(f64::from(half) / 2.0));
        tries
            .find(|widths| widths.iter().sum::<f64>() <= room)
            .ok_or_else(|| cut(0.0))
    }

    /// `position` is how a wrapped cell lines up with its neighbours.
    fn cell(&self, text: &Text, width: f64, position: char) -> String {
        let latex = within(text, width, position == 'c');
        if text.is_picture() || text.width() * self.font <= width + 0.01 {
            return latex;
        }
        let share = width / LINE;
        format!(
            "\\parbox[{position}]{{{share:.3}\\linewidth}}{{\\raggedright\\lineskip=2pt\\strut {latex}\\strut}}"
        )
    }
}

pub fn table(table: &Table) -> String {
    table.lay_out();
    let fitting = SETTINGS
        .iter()
        .find_map(|setting| Some((setting, setting.widths(table).ok()?)));
    let (setting, widths) = fitting.unwrap_or_else(|| {
        let smallest = &SETTINGS[SETTINGS.len() - 1];
        (
            smallest,
            smallest.widths(table).unwrap_or_else(|least| least),
        )
    });
    let row = |cells: &Vec<Text>| {
        let mut cells = cells
            .iter()
            .zip(&widths)
            .map(|(text, &width)| setting.cell(text, width, 'c'));
        format!("{} \\\\\n", cells.join(" & "))
    };
    let alignment = |j| if table.is_picture_column(j) { 'c' } else { 'l' };
    let alignment: String = (0..widths.len()).map(alignment).collect();
    let (size, header) = (setting.commands, row(&table.header));
    let rows = table.rows.iter().map(row).join("\\addlinespace\n");
    // The negative margins keep a table centred that is a little wider than the line.
    format!(
        "{{{size}\\setlength{{\\LTleft}}{{-2cm plus 1fill}}\\setlength{{\\LTright}}{{\\LTleft}}\n\
         \\begin{{longtable}}{{@{{}}{alignment}@{{}}}}\n\\toprule\n{header}\\midrule\n\\endhead\n\
         \\bottomrule\n\\endfoot\n{rows}\\end{{longtable}}}}"
    )
}

pub fn fields(fields: &[(Text, Text)]) -> String {
    let setting = &SETTINGS[0];
    let labels = widest(fields.iter().map(|field| &field.0)).min(0.4 * LINE);
    let values = LINE - labels - 2.0 * setting.gap;
    let row = |(label, value): &(Text, Text)| {
        let (label, value) = (
            setting.cell(label, labels, 't'),
            setting.cell(&value.sentence().0, values, 't'),
        );
        format!("{label} & {value} \\\\\n")
    };
    let rows = fields.iter().map(row).join("\\addlinespace[3pt]\n");
    format!(
        "{{\\setlength{{\\LTpre}}{{4pt}}\\setlength{{\\LTpost}}{{4pt}}\n\
         \\begin{{longtable}}[l]{{@{{}}ll@{{}}}}\n{rows}\\end{{longtable}}}}"
    )
}
