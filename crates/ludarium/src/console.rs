//! Standard output and error. A reader that has gone away is no failure, and nobody's text can steer the terminal.

use std::io::{self, ErrorKind, Write};

use ludarium_core::text::printable;
use ludarium_lab::{Error, Result};
use serde::Serialize;

/// Standard output, which swallows what a closed pipe will not take.
pub struct Out;

impl Write for Out {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(io::stdout().write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(io::stdout().flush(), ())
    }
}

fn unless_closed<T>(result: io::Result<T>, instead: T) -> io::Result<T> {
    result.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(instead) } else { Err(error) })
}

pub fn say(text: impl AsRef<str>) -> Result<()> {
    write_line(printable(text.as_ref()))
}

pub fn say_json(value: &impl Serialize) -> Result<()> {
    write_line(serde_json::to_string(value).expect("plain data"))
}

fn write_line(line: String) -> Result<()> {
    Out.write_all((line + "\n").as_bytes()).map_err(|error| Error::Failed(format!("cannot print: {error}")))
}

pub fn warn(text: impl AsRef<str>) {
    let _ = writeln!(io::stderr(), "{}", printable(text.as_ref()));
}
