//! A program and its descendants, as one process group behind three pipes that never block.

use std::io::{self, ErrorKind};
use std::os::fd::{AsFd, AsRawFd, OwnedFd, RawFd};
use std::os::unix::process::CommandExt;
use std::process::Child;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio, ioctl_fionread};
use rustix::pipe::{PipeFlags, fcntl_setpipe_size, pipe_with};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, getpid, kill_process_group, setsid, waitid};

use super::census;
use super::sandbox::{Sandbox, check, limit_this_process};
use crate::os::{Effort, Ending, Launch, Output, Usage};
use crate::tail::Tail;

/// At least a page, or the rest of a packet would be lost.
const BUFFER: usize = 64 << 10;
const STDERR_PIPE: usize = 256 << 10;
/// A trickle on stderr is left to gather for this long. Waking for each line would cost the program its time.
const STDERR_NAP: Duration = Duration::from_millis(1);

pub(crate) struct Process {
    child: Child,
    group: Pid,
    input: Option<OwnedFd>,
    output: OwnedFd,
    errors: Option<OwnedFd>,
    errors_nap_until: Instant,
    tail: Tail,
    buffer: Box<[u8]>,
    paused: bool,
    /// As of the last census.
    members: Vec<i32>,
    _dead_mans_switch: [OwnedFd; 2],
}

impl Process {
    pub(crate) fn spawn(launch: &Launch) -> io::Result<Self> {
        let (stdin, input) = pipe_with(PipeFlags::CLOEXEC)?;
        let (output, stdout) = pipe_with(PipeFlags::CLOEXEC | PipeFlags::DIRECT)?;
        let (errors, stderr) = pipe_with(PipeFlags::CLOEXEC)?;
        [&input, &output, &errors].into_iter().try_for_each(|end| ioctl_fionbio(end, true))?;
        // The usual size works too, a little slower.
        let _ = fcntl_setpipe_size(&errors, STDERR_PIPE);

        let switch: [OwnedFd; 2] = pipe_with(PipeFlags::CLOEXEC)?.into();
        let (switch_ends, largest_file) = (switch.each_ref().map(AsRawFd::as_raw_fd), launch.largest_file);
        let mut sandbox = launch.readable.map(|readable| Sandbox::new(readable, launch.folder)).transpose()?;
        let prepare = move || {
            // Linux shares the processor out by session, and a session's share among the cores by its threads. In the
            // referee's session, one program's many threads would leave those on other cores almost nothing.
            setsid()?;
            switch_ends.into_iter().try_for_each(arm)?;
            limit_this_process(largest_file)?;
            sandbox.as_mut().map_or(Ok(()), Sandbox::enter)
        };
        let mut command = launch.command();
        command.stdin(stdin).stdout(stdout).stderr(stderr);
        // SAFETY: `prepare` makes only system calls: it takes no lock and allocates nothing.
        unsafe { command.pre_exec(prepare) };
        let child = loop {
            match command.spawn() {
                // Another thread's fork holds the new executable open for writing, until its own `exec`.
                Err(error)
                    if error.kind() == ErrorKind::ExecutableFileBusy && launch.program.starts_with(launch.folder) =>
                {
                    std::thread::sleep(Duration::from_millis(1));
                }
                spawned => break spawned?,
            }
        };
        let group = Pid::from_child(&child);
        Ok(Self {
            child,
            group,
            input: Some(input),
            output,
            errors: Some(errors),
            errors_nap_until: Instant::now(),
            tail: Tail::default(),
            buffer: vec![0; BUFFER].into(),
            paused: false,
            members: vec![group.as_raw_pid()],
            _dead_mans_switch: switch,
        })
    }

    /// Writes what fits. Fails once the program has closed its input.
    pub(crate) fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match rustix::io::write(self.input.as_ref().ok_or(Errno::PIPE)?, bytes) {
            Err(Errno::AGAIN | Errno::INTR) => Ok(0),
            written => Ok(written?),
        }
    }

    pub(crate) fn close_input(&mut self) {
        self.input = None;
    }

    pub(crate) fn has_unread_input(&self) -> bool {
        self.input.as_ref().is_some_and(|input| ioctl_fionread(input).is_ok_and(|bytes| bytes > 0))
    }

    /// One write of the program's.
    pub(crate) fn read(&mut self) -> Output<'_> {
        read(&self.output, &mut self.buffer)
    }

    /// Sleeps until there may be output, or room `to_write`, and meanwhile keeps stderr from filling up.
    pub(crate) fn wait(&mut self, mut longest: Duration, to_write: bool) {
        let nap = self.errors_nap_until.saturating_duration_since(Instant::now());
        if !nap.is_zero() {
            longest = longest.min(nap);
        }
        let watched = [
            (self.errors.as_ref().filter(|_| nap.is_zero()), PollFlags::IN),
            (Some(&self.output), PollFlags::IN),
            (self.input.as_ref().filter(|_| to_write), PollFlags::OUT),
        ];
        let watches_errors = watched[0].0.is_some();
        let mut watched: Vec<_> =
            watched.into_iter().filter_map(|(end, flags)| Some(PollFd::new(end?, flags))).collect();
        // A signal cuts the wait short, and the caller waits again.
        let _ = poll(&mut watched, Timespec::try_from(longest).ok().as_ref());
        if watches_errors && !watched[0].revents().is_empty() && self.drain_errors() < BUFFER {
            self.errors_nap_until = Instant::now() + STDERR_NAP;
        }
    }

    /// Reads at most one pipe's worth, and says how much that was.
    fn drain_errors(&mut self) -> usize {
        let mut drained = 0;
        while let Some(errors) = self.errors.as_ref().filter(|_| drained < STDERR_PIPE) {
            match read(errors, &mut self.buffer) {
                Output::Piece(piece) => {
                    self.tail.push(piece);
                    drained += piece.len();
                }
                Output::Nothing => break,
                Output::Closed => self.errors = None,
            }
        }
        drained
    }

    pub(crate) fn stderr(&mut self) -> String {
        self.drain_errors();
        self.tail.text()
    }

    /// The system hands a stop to one thread, and until that one's turn comes the rest run on. So a program that still runs
    /// when it is paused again has every thread told.
    pub(crate) fn pause(&mut self) {
        self.signal(Signal::STOP);
        if std::mem::replace(&mut self.paused, true) && self.is_ready() {
            for process in census::members(self.group) {
                for thread in census::threads(process) {
                    // SAFETY: the call takes plain numbers, and fails unless the thread is that process's.
                    unsafe { libc::syscall(libc::SYS_tgkill, process, thread, libc::SIGSTOP) };
                }
            }
        }
    }

    pub(crate) fn resume(&mut self) {
        if std::mem::take(&mut self.paused) {
            self.signal(Signal::CONT);
        }
    }

    pub(crate) fn kill(&mut self) {
        self.signal(Signal::KILL);
    }

    /// The leader is reaped only on drop, so until then the group's id cannot pass to a stranger.
    fn signal(&self, signal: Signal) {
        let _ = kill_process_group(self.group, signal);
    }

    pub(crate) fn usage(&mut self, most_tasks: u64, most_memory: u64) -> Usage {
        self.members = census::members(self.group);
        census::usage(&self.members, most_tasks, most_memory)
    }

    pub(crate) fn effort(&mut self) -> Effort {
        census::effort(&self.members)
    }

    /// Whether any of its threads would run if it had the core.
    pub(crate) fn is_ready(&self) -> bool {
        census::is_ready(&self.members)
    }

    /// How the first process ended, if it has.
    pub(crate) fn ending(&mut self) -> Option<Ending> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let status = waitid(WaitId::Pid(self.group), options).ok()??;
        Some(status.exit_status().map_or_else(|| Ending::Killed(describe(status.terminating_signal())), Ending::Exited))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        // An unconfined program can leave its group.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn read(pipe: impl AsFd, buffer: &mut [u8]) -> Output<'_> {
    match rustix::io::read(pipe, &mut *buffer) {
        Err(Errno::AGAIN | Errno::INTR) => Output::Nothing,
        Ok(0) | Err(_) => Output::Closed,
        Ok(length) => Output::Piece(&buffer[..length]),
    }
}

/// Has the kernel kill the calling process's group when the other end of this pipe closes.
///
/// Only the referee keeps the two ends, so its death, however it comes, closes one and fires the other. A watching
/// process was rejected, since it can be killed along with the referee; the parent-death signal misses grandchildren.
fn arm(end: RawFd) -> io::Result<()> {
    const F_SETSIG: i32 = 10;
    // SAFETY: these commands take plain numbers, and `end` is open.
    unsafe {
        check(libc::fcntl(end, libc::F_SETOWN, -getpid().as_raw_pid()))?;
        check(libc::fcntl(end, F_SETSIG, libc::SIGKILL))?;
        check(libc::fcntl(end, libc::F_SETFL, libc::O_ASYNC))
    }
}

fn describe(signal: Option<i32>) -> &'static str {
    match signal.unwrap_or(0) {
        libc::SIGSEGV | libc::SIGBUS => "a bad memory access (segmentation fault)",
        libc::SIGABRT => "an abort, such as a failed assertion or an uncaught exception",
        libc::SIGFPE => "an arithmetic error, such as division by zero",
        libc::SIGILL | libc::SIGTRAP => "an illegal instruction",
        libc::SIGSYS => "a 32-bit system call, which cannot be confined",
        libc::SIGXFSZ => "the limit on the size of a file",
        libc::SIGKILL => "SIGKILL",
        _ => "a signal",
    }
}
