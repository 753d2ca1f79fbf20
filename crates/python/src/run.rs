//! Reading a run file.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use ludarium_lab::{Export, Format, Result, Run, WORLDS};
use pyo3::prelude::*;

use crate::crossing::{Array, LudariumError, array, raised, wrong};

fn read<T: Send>(py: Python, path: &Path, read: impl FnOnce(Run) -> Result<T> + Send) -> PyResult<T> {
    py.detach(|| read(Run::open(WORLDS, path)?)).map_err(raised)
}

fn exported(py: Python, path: &Path, export: &Export) -> PyResult<Vec<u8>> {
    let mut bytes = Vec::new();
    read(py, path, |run| run.export(export, &mut bytes)).map(|()| bytes)
}

fn asked(what: &str, format: Format, options: &str) -> PyResult<Export> {
    Ok(Export { what: what.to_lowercase(), format, ..serde_json::from_str(options).map_err(wrong)? })
}

/// As JSON.
#[pyfunction]
pub fn report(py: Python, path: PathBuf) -> PyResult<String> {
    read(py, &path, |run| Ok(serde_json::to_string(&run.report(true)?).expect("plain data")))
}

#[pyfunction]
pub fn verify(py: Python, path: PathBuf) -> PyResult<()> {
    // A replay cannot be stopped, and it only reads, so Ctrl-C leaves it to end by itself.
    let replay = std::thread::spawn(move || Run::open(WORLDS, &path)?.verify(WORLDS, &mut |_| {}).map(drop));
    while !replay.is_finished() {
        py.detach(|| std::thread::sleep(std::time::Duration::from_millis(5)));
        py.check_signals()?;
    }
    replay.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).map_err(raised)
}

/// As JSON. For a champion, the text of its file.
#[pyfunction]
pub fn table(py: Python, path: PathBuf, what: &str, options: &str) -> PyResult<String> {
    String::from_utf8(exported(py, &path, &asked(what, Format::Json, options)?)?).map_err(wrong)
}

#[pyfunction]
pub fn picture<'py>(py: Python<'py>, path: PathBuf, what: &str, options: &str) -> PyResult<Array<'py, u8>> {
    let unreadable = |error: png::DecodingError| LudariumError::new_err(error.to_string());
    let mut decoder = png::Decoder::new(Cursor::new(exported(py, &path, &asked(what, Format::Png, options)?)?));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().map_err(unreadable)?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut pixels).map_err(unreadable)?;
    array(py, pixels, &[frame.height as usize, frame.width as usize, 3])
}

#[pyfunction]
pub fn export(py: Python, path: PathBuf, what: &str, options: &str, out: PathBuf) -> PyResult<()> {
    let export = asked(what, Format::Plain, options)?;
    read(py, &path, |run| run.export_to(export, &out))
}
