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
    pub(crate) fn write_csv(&self, out: impl std::io::Write) -> std::io::Result<()> {
        let mut writer = csv::Writer::from_writer(out);
        let record = |row: &[Text]| row.iter().map(escape).collect::<Vec<_>>();
        for record in std::iter::once(record(&self.header)).chain(self.lines(record)) {
            // The kind of error is kept, so that a closed pipe is still known as one.
            writer
                .write_record(record)
                .map_err(|error| match error.into_kind() {
                    csv::ErrorKind::Io(error) => error,
                    other => std::io::Error::other(format!("{other:?}")),
                })?;
        }
        writer.flush()
    }
}
