//! Folders that untrusted code has had a hand in. No link in one is ever followed.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::bot::MEGABYTE;
use crate::os;

const MOST_BYTES: u64 = 500 * MEGABYTE;
pub(crate) const MOST_ITEMS: usize = 20_000;
/// What a file or folder costs beyond its contents, so that empty ones count too.
const OVERHEAD: u64 = 4096;

pub(crate) enum Item {
    Folder,
    File,
    Link(PathBuf),
}

/// What lies below a folder, parents first and in a fixed order.
pub(crate) struct Tree {
    pub(crate) items: Vec<(PathBuf, Item)>,
    pub(crate) bytes: u64,
}

impl Tree {
    pub(crate) fn list(root: &Path, wanted: impl Fn(&Path) -> bool) -> io::Result<Self> {
        let mut tree = Self { items: Vec::new(), bytes: 0 };
        for found in
            WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter().filter_entry(|it| wanted(it.path()))
        {
            let found = found?;
            let item = match found.file_type() {
                kind if kind.is_dir() => Item::Folder,
                kind if kind.is_file() => Item::File,
                kind if kind.is_symlink() => Item::Link(fs::read_link(found.path())?),
                _ => continue,
            };
            tree.bytes += cost(&found.metadata()?);
            tree.items.push((found.path().strip_prefix(root).expect("below the root").into(), item));
            check_size(tree.bytes, tree.items.len())?;
        }
        Ok(tree)
    }

    /// `shared` names a file that is linked to rather than copied.
    pub(crate) fn copy(&self, from: &Path, to: &Path, shared: Option<&Path>) -> io::Result<()> {
        for (path, item) in &self.items {
            let (from, to) = (from.join(path), to.join(path));
            match item {
                Item::Folder => fs::create_dir(to)?,
                Item::File if shared == Some(path) => os::link(&from, &to)?,
                Item::File => drop(fs::copy(from, to)?),
                Item::Link(target) => os::link(target, &to)?,
            }
        }
        Ok(())
    }

    /// Covers the names and contents of files and links.
    pub(crate) fn digest(&self, root: &Path) -> io::Result<String> {
        let mut hasher = blake3::Hasher::new();
        for (path, item) in &self.items {
            let contents = match item {
                Item::Folder => continue,
                Item::File => blake3::Hasher::new().update_reader(fs::File::open(root.join(path))?)?.finalize(),
                Item::Link(target) => blake3::hash(target.as_os_str().as_encoded_bytes()),
            };
            hasher.update(path.as_os_str().as_encoded_bytes()).update(&[0]).update(contents.as_bytes());
        }
        Ok(hasher.finalize().to_string())
    }
}

pub(crate) fn check_size(bytes: u64, items: usize) -> io::Result<()> {
    if bytes > MOST_BYTES || items > MOST_ITEMS {
        let limit = format!("an entry may hold at most {} MB and {MOST_ITEMS} files", MOST_BYTES / MEGABYTE);
        return Err(io::Error::other(limit));
    }
    Ok(())
}

fn cost(metadata: &walkdir::Metadata) -> u64 {
    OVERHEAD + if metadata.is_file() { metadata.len() } else { 0 }
}

/// Whether this is a run file or one of the files that stand beside a live one.
pub(crate) fn is_run_file(path: &Path) -> bool {
    path.extension().and_then(|extension| extension.to_str()).is_some_and(|it| it == "lud" || it.starts_with("lud-"))
}

/// A folder that goes when this does.
pub(crate) struct Scratch(PathBuf);

pub(crate) enum Size {
    Within,
    Over,
    Hidden,
}

impl Scratch {
    pub(crate) fn new_in(parent: &Path, prefix: &str) -> io::Result<Self> {
        Ok(Self(os::private_folder().prefix(prefix).tempdir_in(parent)?.keep()))
    }

    pub(crate) fn adopt(path: PathBuf) -> Self {
        Self(path)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0
    }

    pub(crate) fn size(&self, limit: u64) -> Size {
        let mut bytes = 0;
        for found in WalkDir::new(&self.0).min_depth(1) {
            match found.and_then(|found| found.metadata()).map_err(io::Error::from) {
                Ok(metadata) => bytes += cost(&metadata),
                Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {}
                Err(_) => return Size::Hidden,
            }
            if bytes > limit {
                return Size::Over;
            }
        }
        if limit == 0 { Size::Over } else { Size::Within }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if fs::remove_dir_all(&self.0).is_err() {
            open_up(&self.0);
            // What still cannot be removed is the system's to clear from its temporary folder.
            let _ = fs::remove_dir_all(&self.0);
        }
    }
}

/// Gives the owner back its rights over folders that a program made without them.
fn open_up(folder: &Path) {
    let children = os::give_to_owner(folder, true).and_then(|()| fs::read_dir(folder)).into_iter().flatten().flatten();
    children.filter(|child| child.file_type().is_ok_and(|kind| kind.is_dir())).for_each(|child| open_up(&child.path()));
}
