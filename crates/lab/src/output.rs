//! What can be written from a run, and the plumbing of tables and files.

use std::io::{self, BufWriter, Read, Write};
use std::ops::RangeInclusive;
use std::path::Path;

use ludarium_core::{Stop, text};
use ludarium_life::{Colouring, Place};
use ludarium_store::Draft;
use serde::Deserialize;
use serde_json::Value;

use crate::{Company, Error, Result};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Format {
    /// CSV for a table, and plain text for anything else.
    #[default]
    Plain,
    Csv,
    Json,
    Svg,
    Png,
    Gif,
}

impl Format {
    /// By the extension. `own` is that of the run's own kind of text file, such as `brain`.
    pub(crate) fn of(path: &Path, own: &str) -> Result<Self> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some(extension) if ["txt", own].contains(&extension) => Ok(Self::Plain),
            Some("csv") => Ok(Self::Csv),
            Some("json") => Ok(Self::Json),
            Some("svg") => Ok(Self::Svg),
            Some("png") => Ok(Self::Png),
            Some("gif") => Ok(Self::Gif),
            _ => Err(Error::Usage(format!(
                "{} must end in .csv or .json, or .svg, .png, .gif or .{own}",
                path.display()
            ))),
        }
    }
}

/// Each kind of run takes the options that apply to it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Export {
    #[serde(skip)]
    pub what: String,
    #[serde(skip)]
    pub format: Format,
    /// The turn, game or generation to show.
    pub at: Option<u64>,
    /// The span of an animation or of statistics, by default all.
    pub from: Option<u64>,
    pub to: Option<u64>,
    pub frames: Option<u64>,
    pub colour: Colouring,
    /// Pixels to a cell.
    pub scale: Option<u32>,
    /// Whom a generation's leader is shown with.
    pub company: Company,
    #[serde(skip)]
    pub cell: Option<Place>,
    /// A number, or a diet for the clade that has had most bots on it.
    pub clade: Option<String>,
    /// The one player that a page is for.
    pub player: Option<usize>,
    /// After a stop no file appears.
    #[serde(skip)]
    pub stop: Stop,
}

impl Export {
    /// The steps whose statistics are wanted.
    pub(crate) fn span(&self) -> RangeInclusive<u64> {
        self.at.map_or(self.from.unwrap_or(0)..=self.to.unwrap_or(u64::MAX), |at| at..=at)
    }

    /// For what has no steps to choose from.
    pub(crate) fn check_whole(&self) -> Result<()> {
        match self.at.or(self.from).or(self.to) {
            Some(_) => {
                Err(Error::Usage(format!("`{}` covers the whole run; leave out --at, --from and --to", self.what)))
            }
            None => Ok(()),
        }
    }

    pub(crate) fn unknown(&self, known: &str) -> Error {
        Error::Usage(format!("this run has no `{}` to export; choose from {known}, copy", self.what))
    }

    pub(crate) fn wrong_format(&self, known: &str) -> Error {
        Error::Usage(format!("`{}` is written as {known}; name such a file with -o", self.what))
    }
}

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

/// A file that a person wrote, if it has at most this many megabytes.
pub fn read_text(path: &Path, megabytes: u64) -> Result<String, String> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take((megabytes << 20) + 1).read_to_end(&mut bytes));
    if read.map_err(|error| error.to_string())? as u64 > megabytes << 20 {
        return Err(format!("such a file may have at most {megabytes} MB"));
    }
    Ok(text::decode(&bytes))
}

/// A file of at most a megabyte that lies in or below a folder, also once links are followed.
pub fn read_inside(folder: &Path, path: &str) -> Option<String> {
    let (file, folder) = (folder.join(path).canonicalize().ok()?, folder.canonicalize().ok()?);
    (file.starts_with(folder) && file.is_file()).then(|| read_text(&file, 1).ok())?
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(wanted))
}

/// See [`write_whole`].
pub fn write_bytes(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    write_whole(path, |file| file.write_all(bytes.as_ref()).map_err(Error::unwritten))
}

/// Writes a file that appears complete or not at all. What was there stays until then.
pub(crate) fn write_whole(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let failed = |error: io::Error| Error::Failed(format!("cannot write {}: {error}", path.display()));
    let mut draft = Draft::new(path).map_err(failed)?;
    let mut out = BufWriter::new(&mut draft.file);
    fill(&mut out)?;
    out.into_inner().map(drop).map_err(io::Error::from).and_then(|()| draft.publish()).map_err(failed)
}
