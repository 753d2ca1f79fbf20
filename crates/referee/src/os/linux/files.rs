//! Which files a confined program can reach: Landlock's rules.

use std::collections::BTreeSet;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::{fs, io};

use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};

use crate::tree::is_run_file;

const SYSTEM_PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];
const SYSTEM_PARTS: [&str; 8] = ["bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share"];
const SYSTEM_PATHS: [&str; 10] = [
    "/nix/store",
    "/snap",
    "/proc",
    "/sys/devices/system",
    "/sys/fs/cgroup",
    "/sys/kernel/mm",
    "/dev/random",
    "/dev/urandom",
    "/etc/ssl/openssl.cnf",
    "/etc/ssl/certs",
];
/// Names in `/etc` that begin like these hold what runtimes need. The rest can hold secrets that root may read.
const SYSTEM_SETTINGS: [&str; 12] = [
    "ld.so",
    "java",
    "python",
    "perl",
    "mono",
    "dotnet",
    "locale",
    "localtime",
    "timezone",
    "nsswitch",
    "passwd",
    "group",
];
const WRITABLE_DEVICES: [&str; 2] = ["/dev/null", "/dev/zero"];

/// The system's folders and `tools`, less whatever is `private`.
pub(crate) fn readable(tools: &[PathBuf], private: &[PathBuf]) -> Vec<PathBuf> {
    let parts = SYSTEM_PREFIXES.iter().flat_map(|prefix| SYSTEM_PARTS.map(|part| Path::new(prefix).join(part)));
    let is_setting = |found: &fs::DirEntry| {
        SYSTEM_SETTINGS.iter().any(|start| found.file_name().as_encoded_bytes().starts_with(start.as_bytes()))
    };
    let settings = fs::read_dir("/etc").into_iter().flatten().flatten().filter(is_setting).map(|found| found.path());
    let wanted = parts.chain(settings).chain(SYSTEM_PATHS.map(PathBuf::from)).chain(tools.iter().cloned());
    let real: BTreeSet<PathBuf> = wanted.filter_map(|path| path.canonicalize().ok()).collect();
    let mut readable = Vec::new();
    for path in real.iter().filter(|path| !path.ancestors().skip(1).any(|ancestor| real.contains(ancestor))) {
        add_without(path, private, &mut readable);
    }
    readable
}

/// Landlock can only allow, so a folder with something private in it is replaced by the rest of what it holds.
fn add_without(path: &Path, private: &[PathBuf], readable: &mut Vec<PathBuf>) {
    if !private.iter().any(|secret| secret.starts_with(path)) {
        readable.push(path.into());
    } else if !private.iter().any(|secret| secret == path) {
        let children = fs::read_dir(path).into_iter().flatten().flatten().map(|found| found.path());
        for child in children.filter(|child| !child.is_symlink() && !is_run_file(child)) {
            add_without(&child, private, readable);
        }
    }
}

/// Rights that this kernel does not know are left out, and `seccomp` makes up for them.
pub(super) fn ruleset(readable: &[PathBuf], writable: &Path) -> io::Result<OwnedFd> {
    let create = || -> Result<_, RulesetError> {
        let all = AccessFs::from_all(ABI::V6);
        Ruleset::default()
            .handle_access(all)?
            .scope(Scope::from_all(ABI::V6))?
            .create()?
            .add_rules(path_beneath_rules(readable, AccessFs::from_read(ABI::V6)))?
            .add_rules(path_beneath_rules(WRITABLE_DEVICES, all))?
            .add_rules(path_beneath_rules([writable], all & !(AccessFs::MakeChar | AccessFs::MakeBlock)))
    };
    Option::from(create().map_err(io::Error::other)?).ok_or_else(|| io::Error::other("Landlock is not available"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_inside_a_readable_folder_is_carved_out_of_it() {
        let root = tempfile::tempdir().unwrap();
        let at = |path: &str| root.path().canonicalize().unwrap().join(path);
        ["lib/tool", "lib/class/ada", "lib/class/notes"].iter().for_each(|path| fs::create_dir_all(at(path)).unwrap());
        fs::write(at("lib/class/final.lud"), "").unwrap();
        std::os::unix::fs::symlink("class", at("lib/shortcut")).unwrap();
        let mut found = readable(&[at("lib")], &[at("lib/class/ada")]);
        found.retain(|path| path.starts_with(at("")));
        found.sort();
        assert_eq!(found, [at("lib/class/notes"), at("lib/tool")]);
    }
}
