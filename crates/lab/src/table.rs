//! Tables for spreadsheets and for programs.

use std::io::{self, Write};

use serde_json::Value;

use crate::{Error, Format, Result};

/// CSV with a header, or a JSON list of objects.
pub(crate) struct Table<'a> {
    columns: &'a [&'a str],
    sink: Sink<'a>,
}

enum Sink<'a> {
    Csv(Box<csv::Writer<Marked<'a>>>),
    Json { out: &'a mut dyn Write, separator: &'static str },
}

/// A spreadsheet reads UTF-8 only after a byte-order mark, which not every program expects. So a file gets one only if
/// its first piece needs it.
struct Marked<'a> {
    out: &'a mut dyn Write,
    is_undecided: bool,
}

impl Write for Marked<'_> {
    fn write(&mut self, piece: &[u8]) -> io::Result<usize> {
        if std::mem::take(&mut self.is_undecided) && !piece.is_ascii() {
            self.out.write_all("\u{feff}".as_bytes())?;
        }
        self.out.write(piece)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

impl<'a> Table<'a> {
    pub(crate) fn new(format: Format, columns: &'a [&'a str], out: &'a mut dyn Write) -> Result<Self> {
        let sink = match format {
            Format::Plain | Format::Csv => {
                let marked = Marked { out, is_undecided: format == Format::Csv };
                let mut csv = csv::WriterBuilder::new().buffer_capacity(1 << 20).from_writer(marked);
                csv.write_record(columns.iter().map(|&name| spreadsheet_cell(name.into())))
                    .map_err(Error::unwritten)?;
                Sink::Csv(Box::new(csv))
            }
            Format::Json => {
                out.write_all(b"[").map(|()| Sink::Json { out, separator: "" }).map_err(Error::unwritten)?
            }
            _ => return Err(Error::Usage("this table is written as .csv or .json".into())),
        };
        Ok(Self { columns, sink })
    }

    pub(crate) fn write(&mut self, row: impl IntoIterator<Item = Value>) -> Result<()> {
        match &mut self.sink {
            Sink::Csv(csv) => csv.write_record(row.into_iter().map(spreadsheet_cell)).map_err(Error::unwritten),
            Sink::Json { out, separator } => {
                let object: Value = self.columns.iter().copied().zip(row).collect();
                write!(out, "{}\n{object}", std::mem::replace(separator, ",")).map_err(Error::unwritten)
            }
        }
    }

    /// Takes each column from the field with its name.
    pub(crate) fn write_fields(&mut self, object: &Value) -> Result<()> {
        self.write(self.columns.iter().map(|&name| object[name].clone()))
    }

    pub(crate) fn finish(self) -> Result<()> {
        match self.sink {
            Sink::Csv(mut csv) => csv.flush().map_err(Error::unwritten),
            Sink::Json { out, .. } => out.write_all(b"\n]\n").map_err(Error::unwritten),
        }
    }
}

/// An apostrophe keeps a spreadsheet from taking text for a formula. In many countries a cell also starts after a `;`.
fn spreadsheet_cell(value: Value) -> String {
    const FORMULA: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];
    let defuse = |part: &str| format!("{}{part}", if part.starts_with(FORMULA) { "'" } else { "" });
    match value {
        Value::Null => String::new(),
        Value::String(text) if text.contains(FORMULA) => text.split(';').map(defuse).collect::<Vec<_>>().join(";"),
        Value::String(text) => text,
        other => other.to_string(),
    }
}
