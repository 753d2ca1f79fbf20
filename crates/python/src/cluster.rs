//! Batches that travel through a Python executor.

use std::sync::Arc;

use ludarium_core::Stop;
use ludarium_lab::{Cluster, Error, WORLDS};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::crossing::raised;

/// What a worker calls.
#[pyfunction]
pub fn work<'py>(py: Python<'py>, batch: &[u8]) -> PyResult<Bound<'py, PyBytes>> {
    Ok(PyBytes::new(py, &py.detach(|| ludarium_lab::work(WORLDS, batch)).map_err(raised)?))
}

#[pyfunction]
pub fn clear_shelf(py: Python) {
    py.detach(ludarium_lab::clear_shelf);
}

/// From a `Courier` of the package's `_cluster`.
pub fn cluster(courier: &Bound<PyAny>) -> PyResult<Cluster> {
    let (width, courier) = (courier.getattr("width")?.extract()?, courier.clone().unbind());
    let deliver = move |py: Python, batch: &[u8], stop: &Stop| {
        let parcel = courier.bind(py).call_method1("send", (PyBytes::new(py, batch),))?;
        while !stop.requested() {
            if let Some(result) = parcel.call_method0("wait")?.extract::<Option<Bound<PyBytes>>>()? {
                return Ok(Some(result.as_bytes().to_vec()));
            }
        }
        parcel.call_method0("cancel").map(|_| None)
    };
    let courier = move |batch: &[u8], stop: &Stop| match Python::attach(|py| deliver(py, batch, stop)) {
        Ok(result) => result.ok_or(Error::Stopped),
        // Ctrl-C reaches a pool's processes too.
        Err(_) if stop.requested() => Err(Error::Stopped),
        Err(error) => Err(Error::Failed(format!("a worker failed: {error}"))),
    };
    Ok(Cluster { width, courier: Arc::new(courier) })
}
