//! What is to be written from a run, and in what format.

use std::ops::RangeInclusive;
use std::path::Path;

use ludarium_core::Stop;
use ludarium_life::{Colouring, Place};
use serde::Deserialize;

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
