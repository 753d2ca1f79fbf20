//! Links and permissions, which Unix has and Windows mostly does without.

#[cfg(unix)]
pub(crate) use unix::*;
#[cfg(not(unix))]
pub(crate) use windows::*;

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::PermissionsExt;
    use std::path::Path;
    use std::{fs, io};

    pub(crate) fn link(target: &Path, at: &Path) -> io::Result<()> {
        std::os::unix::fs::symlink(target, at)
    }

    /// Lets the owner, and nobody else, read and write. It may execute what it could before, or if `executable`.
    pub(crate) fn give_to_owner(path: &Path, executable: bool) -> io::Result<()> {
        let mode = if executable || path.metadata()?.permissions().mode() & 0o111 != 0 { 0o700 } else { 0o600 };
        fs::set_permissions(path, fs::Permissions::from_mode(mode))
    }

    pub(crate) fn private_folder() -> tempfile::Builder<'static, 'static> {
        let mut builder = tempfile::Builder::new();
        builder.permissions(fs::Permissions::from_mode(0o700));
        builder
    }
}

#[cfg(not(unix))]
mod windows {
    use std::path::Path;
    use std::{fs, io};

    pub(crate) fn link(target: &Path, at: &Path) -> io::Result<()> {
        fs::copy(at.with_file_name("").join(target), at).map(drop)
    }

    #[allow(clippy::permissions_set_readonly_false, reason = "here it opens the file to nobody else")]
    pub(crate) fn give_to_owner(path: &Path, _executable: bool) -> io::Result<()> {
        let mut permissions = path.metadata()?.permissions();
        permissions.set_readonly(false);
        fs::set_permissions(path, permissions)
    }

    pub(crate) fn private_folder() -> tempfile::Builder<'static, 'static> {
        tempfile::Builder::new()
    }
}
