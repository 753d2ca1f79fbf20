//! One running copy of a program: its pipes, its scratch folder and what it has used.

use std::collections::BTreeMap;
use std::io;
use std::time::Duration;

use ludarium_core::text::quote;
use ludarium_core::{Fault, FaultKind, Limits};

use crate::lines::{Framed, Framer, Transcript};
use crate::os::{Output, Process};
use crate::tree::{Scratch, Size};
use crate::{Program, os};

pub(crate) const MEGABYTE: u64 = 1 << 20;

pub(crate) struct Bot {
    /// Before `scratch`, so that the program is gone when its folder goes.
    pub(crate) process: Process,
    scratch: Scratch,
    bytes_at_start: u64,
    words: BTreeMap<String, String>,
    /// What the program has not yet made room for in its input.
    outbox: Vec<u8>,
    input_closed: bool,
    pub(crate) framer: Framer,
    pub(crate) transcript: Transcript,
    /// What is left of the allowance for starting.
    pub(crate) start_time: Duration,
    pub(crate) has_moved: bool,
}

pub(crate) enum Heard {
    Line,
    /// Bytes, but no whole line yet.
    Something,
    Nothing,
    Closed,
    Fault(Fault),
}

impl Bot {
    pub(crate) fn launch(program: &Program, limits: &Limits, longest_line: usize, seed: u64) -> io::Result<Self> {
        let (process, scratch) = program.launch(limits, seed)?;
        Ok(Self {
            process,
            scratch,
            bytes_at_start: program.tree.bytes,
            words: program.words.clone(),
            outbox: Vec::new(),
            input_closed: false,
            framer: Framer::new(longest_line),
            transcript: Transcript::default(),
            start_time: Duration::from_secs_f64(limits.start_time),
            has_moved: false,
        })
    }

    /// Never blocks: what does not fit in the pipe goes out during [`Self::wait`].
    pub(crate) fn say(&mut self, line: &str) {
        let line = self.words.get(line).map_or(line, String::as_str);
        self.transcript.note(false, line);
        self.outbox.extend_from_slice(line.as_bytes());
        self.outbox.push(b'\n');
        self.flush();
    }

    fn flush(&mut self) {
        match self.process.write(&self.outbox) {
            Ok(written) => drop(self.outbox.drain(..written)),
            Err(_) => {
                self.input_closed = true;
                self.outbox.clear();
            }
        }
    }

    pub(crate) fn wait(&mut self, longest: Duration) {
        self.process.wait(longest, !self.outbox.is_empty());
        if !self.outbox.is_empty() {
            self.flush();
        }
    }

    /// Reads at most once, so that a flood cannot keep the caller from its clock.
    pub(crate) fn listen(&mut self) -> Heard {
        let mut framed = self.framer.advance();
        if framed == Framed::NeedMore {
            framed = match self.process.read() {
                Output::Piece(piece) => {
                    self.framer.feed(piece);
                    self.framer.advance()
                }
                Output::Nothing => return Heard::Nothing,
                Output::Closed if self.framer.end_line() => Framed::Line,
                Output::Closed => return Heard::Closed,
            };
        }
        match framed {
            Framed::NeedMore => Heard::Something,
            Framed::Line => {
                self.transcript.note(true, self.framer.reply().text);
                Heard::Line
            }
            Framed::TooLong => Heard::Fault(
                FaultKind::ResourceLimit.because(format!("wrote a line of over {} bytes", self.framer.longest_line)),
            ),
        }
    }

    pub(crate) fn audit(&mut self, limits: &Limits) -> Result<(), Fault> {
        audit(&mut self.process, &self.scratch, self.bytes_at_start, limits)
    }

    /// Paths in it are shortened to what the program's author would know.
    pub(crate) fn stderr(&mut self) -> String {
        self.process.stderr().replace(&self.scratch.path().join("").display().to_string(), "")
    }

    /// Whether the disk under the scratch folder is full, which no fault of the program's can explain.
    pub(crate) fn has_no_room(&self) -> bool {
        os::free_space(self.scratch.path()).is_some_and(|bytes| bytes < MEGABYTE)
    }

    /// Why no answer came in time, from what the pipes show. `silence` is the fault if they show nothing.
    pub(crate) fn explain_silence(&mut self, silence: Fault) -> Fault {
        if self.input_closed {
            return FaultKind::Crash.because("closed its input before the game was over");
        }
        let advice = if self.framer.end_line() {
            format!("It wrote {} but no newline", quote(self.framer.reply().text))
        } else if !self.outbox.is_empty() || self.process.has_unread_input() {
            "It had not read what it was sent".into()
        } else if self.has_moved {
            return silence;
        } else {
            "If it did print an answer, it must also flush its output".into()
        };
        silence.kind.because(format!("{}. {advice}", silence.explanation))
    }
}

/// Checks a process and its working folder against the limits.
pub(crate) fn audit(
    process: &mut Process,
    folder: &Scratch,
    bytes_at_start: u64,
    limits: &Limits,
) -> Result<(), Fault> {
    let over = |explanation: String| Err(FaultKind::ResourceLimit.because(explanation));
    let usage = process.usage(limits.processes, limits.memory * MEGABYTE);
    if usage.tasks > limits.processes {
        return over(format!("had more than {} processes and threads", limits.processes));
    }
    if usage.memory > limits.memory * MEGABYTE {
        return over(format!("used more than {} MB of memory", limits.memory));
    }
    match folder.size((bytes_at_start + limits.disk * MEGABYTE).saturating_sub(usage.unnamed_files)) {
        Size::Within => Ok(()),
        Size::Over => over(format!("wrote more than {} MB of files", limits.disk)),
        Size::Hidden => over("made a folder whose size cannot be measured".into()),
    }
}
