//! Tables as CSV.

use super::{Table, Text};

/// A spreadsheet runs a cell that starts with one of `= + - @`, so an apostrophe marks it as text.
/// A negative whole number is no formula, and stays a number.
fn escape(cell: &Text) -> String {
    let cell = cell.to_string();
    let is_integer = cell
        .strip_prefix('-')
        .is_some_and(|digits| digits.bytes().all(|b| b.is_ascii_digit()));
    match cell.trim_start().starts_with(['=', '+', '-', '@']) && !is_integer {
        true => format!("'{cell}"),
        false => cell,
    }
}

impl Table {
    pub fn to_csv(&self) -> std::io::Result<String> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for line in self.lines() {
            writer.write_record(line.iter().map(escape))?;
        }
        writer.flush()?;
        Ok(String::from_utf8_lossy(writer.get_ref()).into_owned())
    }
}
