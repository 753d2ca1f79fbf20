//! Files that appear whole or not at all.
//!
//! A draft has no name while it is written, so a kill leaves nothing. Under a temporary name it would stay for ever.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

pub struct Draft {
    pub file: File,
    path: PathBuf,
}

impl Draft {
    /// For `path`, whose folder is made if need be.
    pub fn new(path: &Path) -> io::Result<Self> {
        Ok(Self { file: tempfile::tempfile_in(make_folder_of(path)?)?, path: path.into() })
    }

    /// Gives it its name, in place of any file that has it.
    pub fn publish(self) -> io::Result<()> {
        link(&self.file, &self.path).or_else(|_| {
            let folder = make_folder_of(&self.path)?;
            let named = tempfile::Builder::new()
                .make_in(&folder, |name| link(&self.file, name))
                .map(tempfile::NamedTempFile::into_temp_path)
                .or_else(|_| self.copy_into(&folder))?;
            Ok(named.persist(&self.path)?)
        })
    }

    /// For systems and disks on which a file without a name cannot get one.
    fn copy_into(&self, folder: &Path) -> io::Result<tempfile::TempPath> {
        let (mut file, mut copy) = (&self.file, tempfile::Builder::new().make_in(folder, |it| File::create_new(it))?);
        file.rewind().and_then(|()| io::copy(&mut file, copy.as_file_mut()))?;
        Ok(copy.into_temp_path())
    }
}

pub(crate) fn make_folder_of(path: &Path) -> io::Result<PathBuf> {
    let folder = std::path::absolute(path)?.with_file_name("");
    fs::create_dir_all(&folder).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => io::ErrorKind::NotADirectory.into(),
        _ => error,
    })?;
    Ok(folder)
}

#[cfg(target_os = "linux")]
fn link(file: &File, name: &Path) -> io::Result<()> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, linkat};

    Ok(linkat(CWD, format!("/proc/self/fd/{}", file.as_raw_fd()), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
}

#[cfg(not(target_os = "linux"))]
fn link(_file: &File, _name: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_draft_shows_only_once_it_is_published_even_if_it_must_be_copied() {
        let folder = tempfile::tempdir().unwrap();
        let (path, count) = (folder.path().join("out"), || fs::read_dir(&folder).unwrap().count());
        for (text, files_before) in [("first", 0), ("second", 1)] {
            let mut draft = Draft::new(&path).unwrap();
            draft.file.write_all(text.as_bytes()).unwrap();
            assert_eq!(fs::read_to_string(draft.copy_into(folder.path()).unwrap()).unwrap(), text);
            assert_eq!(count(), files_before);
            draft.publish().unwrap();
            assert_eq!((fs::read_to_string(&path).unwrap().as_str(), count()), (text, 1));
        }
    }
}
