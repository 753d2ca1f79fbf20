//! Links and permissions, which Unix has and Windows mostly does without.

#[cfg(unix)]
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::{fs, io};

#[cfg(unix)]
pub(crate) fn link(target: &Path, at: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, at)
}

#[cfg(not(unix))]
pub(crate) fn link(target: &Path, at: &Path) -> io::Result<()> {
    fs::copy(at.with_file_name("").join(target), at).map(drop)
}

/// Lets the owner, and nobody else, read and write. It may execute what it could before, or if `executable`.
pub(crate) fn give_to_owner(path: &Path, executable: bool) -> io::Result<()> {
    let mut permissions = path.metadata()?.permissions();
    #[cfg(unix)]
    permissions.set_mode(if executable || permissions.mode() & 0o111 != 0 { 0o700 } else { 0o600 });
    #[cfg(not(unix))]
    permissions.set_readonly(false);
    fs::set_permissions(path, permissions)
}

pub(crate) fn private_folder() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(fs::Permissions::from_mode(0o700));
    builder
}
