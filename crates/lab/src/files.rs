//! Reading the files that people write, and writing files whole.

use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use ludarium_core::text;
use ludarium_store::Draft;

use crate::{Error, Result};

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
