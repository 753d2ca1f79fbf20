//! What a program's process does to itself between `fork` and `exec`.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::{Path, PathBuf};

use rustix::fs::{Mode, OFlags};
use rustix::process::{Resource, Rlimit, getpid, getrlimit, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities, set_no_new_privs};

use super::files::ruleset;
use super::seccomp::{ARCHITECTURE, Filter};

const MOST_OPEN_FILES: u64 = 1024;

/// Why programs cannot be confined on this machine, if they cannot.
pub fn check_confinement() -> Result<(), String> {
    if ARCHITECTURE.is_none() {
        Err("programs can be confined only on x86-64 and 64-bit Arm".into())
    } else if landlock_version() == 0 {
        Err("this kernel offers no Landlock (Linux 5.13 or later has it, unless it is switched off)".into())
    } else {
        Ok(())
    }
}

fn landlock_version() -> u32 {
    const ASK_FOR_VERSION: u32 = 1;
    // SAFETY: with this flag the call reads no memory and creates nothing.
    unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, ASK_FOR_VERSION) }.max(0) as u32
}

/// Everything that needs allocation is made here, before the fork.
pub(super) struct Sandbox {
    ruleset: OwnedFd,
    filter: Filter,
}

impl Sandbox {
    pub(super) fn new(readable: &[PathBuf], writable: &Path) -> io::Result<Self> {
        Ok(Self { ruleset: ruleset(readable, writable)?, filter: Filter::new(landlock_version()) })
    }

    /// Makes only system calls.
    pub(super) fn enter(&mut self) -> io::Result<()> {
        // With no new privileges, root does not get its capabilities back at `exec`.
        set_no_new_privs(true)?;
        let none = CapabilitySet::empty();
        set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
        let filter = self.filter.for_process(getpid().as_raw_pid());
        // SAFETY: the ruleset is open, and the kernel copies the filter, which outlives the call.
        unsafe {
            check(libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC))?;
            check(libc::syscall(libc::SYS_landlock_restrict_self, self.ruleset.as_raw_fd(), 0))?;
            check(libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, 0, &raw const filter))
        }
    }
}

/// Backstops for what could do harm between two patrols. Makes only system calls.
pub(super) fn limit_this_process(largest_file: u64) -> io::Result<()> {
    // A core limit of 1, unlike 0, also keeps the kernel from starting a crash reporter.
    for (resource, limit) in [(Resource::Fsize, largest_file), (Resource::Nofile, MOST_OPEN_FILES), (Resource::Core, 1)]
    {
        let limit = Some(limit.min(getrlimit(resource).maximum.unwrap_or(u64::MAX)));
        setrlimit(resource, Rlimit { current: limit, maximum: limit })?;
    }
    // If memory runs out, the kernel should pick this process and not one of the user's.
    if let Ok(file) = rustix::fs::open(c"/proc/self/oom_score_adj", OFlags::WRONLY, Mode::empty()) {
        let _ = rustix::io::write(file, b"1000");
    }
    Ok(())
}

pub(super) fn check(result: impl Into<i64>) -> io::Result<()> {
    if result.into() < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    use super::*;

    /// Landlock allows everything here, so what is refused is refused by the filter.
    #[test]
    fn on_an_old_kernel_the_filter_guards_signals_and_truncation() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("file"), "kept").unwrap();
        let script = "$child = fork or sleep 1, exit;
            print kill(0, $$), kill(0, -$$), kill(0, $child), truncate('file', 0) + 0, sysopen(F, 'file', 512) + 0";
        let outputs = [1, 6].map(|version| {
            let mut sandbox = Sandbox { ruleset: ruleset(&[], Path::new("/")).unwrap(), filter: Filter::new(version) };
            let mut command = Command::new("perl");
            command.args(["-e", script]).current_dir(&folder).process_group(0);
            // SAFETY: `enter` makes only system calls.
            unsafe { command.pre_exec(move || sandbox.enter()) };
            String::from_utf8(command.output().unwrap().stdout).unwrap()
        });
        assert_eq!(outputs, ["11000", "11111"]);
    }
}
