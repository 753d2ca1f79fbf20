//! Reading a run file.

use std::io::Cursor;
use std::path::PathBuf;

use ludarium_core::Stop;
use ludarium_lab::{Export, Format, Result, Run, WORLDS, unless_stopped};
use pyo3::prelude::*;

use crate::crossing::{Array, LudariumError, array, interruptible, raised, wrong};

/// Reading cannot be stopped, so Ctrl-C leaves it to end by itself.
fn read<T: Send + 'static>(
    py: Python,
    path: PathBuf,
    read: impl FnOnce(Run, Stop) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    let found = interruptible(py, |stop| {
        let own = stop.clone();
        unless_stopped(stop, move || read(Run::open(WORLDS, &path)?, own))
    });
    found?.expect("only a signal stops it").map_err(raised)
}

fn exported(py: Python, path: PathBuf, export: Export) -> PyResult<Vec<u8>> {
    let mut bytes = Vec::new();
    read(py, path, move |run, _| run.export(&export, &mut bytes).map(|()| bytes))
}

fn asked(what: &str, format: Format, options: &str) -> PyResult<Export> {
    Ok(Export { what: what.to_lowercase(), format, ..serde_json::from_str(options).map_err(wrong)? })
}

/// As JSON.
#[pyfunction]
pub fn report(py: Python, path: PathBuf) -> PyResult<String> {
    read(py, path, |run, _| Ok(serde_json::to_string(&run.report(true)?).expect("plain data")))
}

#[pyfunction]
pub fn verify(py: Python, path: PathBuf) -> PyResult<()> {
    read(py, path, |run, _| run.verify(WORLDS, &mut |_| {}).map(drop))
}

/// As JSON. For a champion, the text of its file.
#[pyfunction]
pub fn table(py: Python, path: PathBuf, what: &str, options: &str) -> PyResult<String> {
    String::from_utf8(exported(py, path, asked(what, Format::Json, options)?)?).map_err(wrong)
}

#[pyfunction]
pub fn picture<'py>(py: Python<'py>, path: PathBuf, what: &str, options: &str) -> PyResult<Array<'py, u8>> {
    let unreadable = |error: png::DecodingError| LudariumError::new_err(error.to_string());
    let mut decoder = png::Decoder::new(Cursor::new(exported(py, path, asked(what, Format::Png, options)?)?));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().map_err(unreadable)?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut pixels).map_err(unreadable)?;
    array(py, pixels, &[frame.height as usize, frame.width as usize, 3])
}

#[pyfunction]
pub fn export(py: Python, path: PathBuf, what: &str, options: &str, out: PathBuf) -> PyResult<()> {
    let export = asked(what, Format::Plain, options)?;
    read(py, path, move |run, stop| run.export_to(Export { stop, ..export }, &out))
}
