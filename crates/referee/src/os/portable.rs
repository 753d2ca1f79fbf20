//! Programs on any system, through the standard library alone: with clocks, but unconfined and unmeasured.

use std::fs::Metadata;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::{Effort, Ending, Launch, Output, Usage};
use crate::tail::Tail;

pub(crate) const KEEPS_WRITES_APART: bool = false;

pub fn check_confinement() -> Result<(), String> {
    Err("programs can be confined only on Linux".into())
}

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Threads cannot be pinned here; running no more games than there are cores has to do.
pub struct Core;

impl Core {
    pub fn claim(_count: usize) -> Vec<Self> {
        Vec::new()
    }

    pub fn pin(&self) {}
}

pub(crate) fn hand_over() {}

pub(crate) fn free_space(_: &Path) -> Option<u64> {
    None
}

/// The temporary folder is each user's own here.
pub(crate) fn is_own(_: &Metadata) -> bool {
    true
}

pub(crate) fn readable(_tools: &[PathBuf], _private: &[PathBuf]) -> Vec<PathBuf> {
    Vec::new()
}

pub(crate) struct Process {
    child: Child,
    input: Option<Sender<Vec<u8>>>,
    output: Receiver<Vec<u8>>,
    waiting: Option<Vec<u8>>,
    piece: Vec<u8>,
    stderr: Arc<Mutex<Tail>>,
}

impl Process {
    pub(crate) fn spawn(launch: &Launch) -> io::Result<Self> {
        if launch.readable.is_some() {
            check_confinement().map_err(io::Error::other)?;
        }
        let mut child = launch.command().stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let ((input, lines), (pieces, output)) = (mpsc::channel::<Vec<u8>>(), mpsc::sync_channel(16));
        let mut stdin = child.stdin.take().expect("piped");
        thread::spawn(move || lines.into_iter().try_for_each(|line| stdin.write_all(&line)));
        pump(child.stdout.take().expect("piped"), move |piece| pieces.send(piece.to_vec()).is_ok());
        let stderr = Arc::new(Mutex::new(Tail::default()));
        let tail = stderr.clone();
        pump(child.stderr.take().expect("piped"), move |piece| tail.lock().map(|mut tail| tail.push(piece)).is_ok());
        Ok(Self { child, input: Some(input), output, waiting: None, piece: Vec::new(), stderr })
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let sent = self.input.as_ref().and_then(|input| input.send(bytes.to_vec()).ok());
        sent.map(|()| bytes.len()).ok_or_else(|| io::ErrorKind::BrokenPipe.into())
    }

    pub(crate) fn close_input(&mut self) {
        self.input = None;
    }

    pub(crate) fn has_unread_input(&self) -> bool {
        false
    }

    pub(crate) fn read(&mut self) -> Output<'_> {
        match self.waiting.take().map_or_else(|| self.output.try_recv(), Ok) {
            Ok(piece) => {
                self.piece = piece;
                Output::Piece(&self.piece)
            }
            Err(TryRecvError::Empty) => Output::Nothing,
            Err(TryRecvError::Disconnected) => Output::Closed,
        }
    }

    pub(crate) fn wait(&mut self, longest: Duration, _to_write: bool) {
        self.waiting = self.waiting.take().or_else(|| self.output.recv_timeout(longest).ok());
    }

    pub(crate) fn stderr(&mut self) -> String {
        self.stderr.lock().map(|tail| tail.text()).unwrap_or_default()
    }

    pub(crate) fn pause(&mut self) {}

    pub(crate) fn resume(&mut self) {}

    pub(crate) fn usage(&mut self, _most_tasks: u64, _most_memory: u64) -> Usage {
        Usage::default()
    }

    pub(crate) fn effort(&mut self) -> Effort {
        Effort::default()
    }

    pub(crate) fn is_ready(&self) -> bool {
        false
    }

    pub(crate) fn ending(&mut self) -> Option<Ending> {
        let status = self.child.try_wait().ok()??;
        Some(status.code().map_or(Ending::Killed("a signal"), Ending::Exited))
    }

    pub(crate) fn kill(&mut self) {
        // It fails only if the program has ended already.
        let _ = self.child.kill();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        let _ = self.child.wait();
    }
}

/// Hands each piece of a stream to `take`, on a thread of its own, until either ends.
fn pump(mut stream: impl Read + Send + 'static, mut take: impl FnMut(&[u8]) -> bool + Send + 'static) {
    thread::spawn(move || {
        let mut buffer = [0; 8192];
        while stream.read(&mut buffer).is_ok_and(|length| length > 0 && take(&buffer[..length])) {}
    });
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_program_hears_answers_and_ends() {
        let arguments = ["-c".into(), "read line; echo \"heard $line\"; exit 3".into()];
        let (program, folder) = (Path::new("/bin/sh"), Path::new("/"));
        let launch =
            Launch { program, arguments: &arguments, environment: &[], folder, readable: None, largest_file: 0 };
        assert!(Process::spawn(&Launch { readable: Some(&[]), ..launch }).is_err());
        let mut process = Process::spawn(&launch).unwrap();
        process.write(b"hello\n").unwrap();
        process.wait(Duration::from_secs(60), false);
        assert!(matches!(process.read(), Output::Piece(b"heard hello\n")));
        assert_eq!(std::iter::repeat_with(|| process.ending()).flatten().next(), Some(Ending::Exited(3)));
    }
}
