//! Changing a run, or trying something from its past.

use std::path::{Path, PathBuf};

use ludarium_life::{Edit, Life};
use ludarium_store::{Problem, Writer};

use super::history::newest_step;
use crate::{Changes, Destination, Error, Host, Result, Run, Simulation, Totals, Work, Worlds};

pub struct Edited {
    pub totals: Totals,
    /// The new run, if the edits could not go into the one that was named.
    pub branch: Option<PathBuf>,
}

/// A new run whose history begins with `life`, edited. Without a `destination` it lies beside `original`.
pub fn branch(
    original: &Path,
    mut life: Life,
    edits: &[Edit],
    steps: Option<u64>,
    destination: Option<Destination>,
    host: Host,
) -> Result<Work> {
    let stem = format!("{}-branch", original.file_stem().unwrap_or_default().display());
    let destination = destination.unwrap_or_else(|| Destination::Folder(original.with_file_name("")));
    edits.iter().try_for_each(|edit| life.edit(edit)).map_err(Error::Usage)?;
    let mut simulation = Simulation::begin(life, steps, &destination, &stem, host)?;
    simulation.note_first_edits(edits)?;
    Ok(Work::Simulation(simulation.into()))
}

/// Edits a run at the turn of `seen`, by default its newest. If that is in the past, or a job owns the run, the edits
/// go into a branch.
pub fn edit(worlds: Worlds, path: &Path, seen: Option<Life>, edits: &[Edit], host: Host) -> Result<Edited> {
    let history = Run::open(worlds, path)?.history()?;
    let life = seen.map_or_else(|| history.world_at(None), Ok)?;
    drop(history);
    match Writer::resume(path) {
        Ok(writer) if newest_step(&writer)? == life.turn() => {
            let changes = Changes { edits: edits.into(), ..Changes::default() };
            return Ok(Edited {
                totals: Simulation::resume(path, Some(writer), &changes, host)?.finish()?,
                branch: None,
            });
        }
        Err(error) if !matches!(error.problem, Problem::InUse) => return Err(error.into()),
        _ => {}
    }
    let totals = branch(path, life, edits, None, None, host)?.set_aside()?;
    Ok(Edited { branch: Some(totals.run.clone().into()), totals })
}

impl Work {
    /// Closes a simulation where it stands, without running it.
    pub fn set_aside(self) -> Result<Totals> {
        match self {
            Self::Simulation(simulation) => simulation.finish(),
            _ => Err(Error::Usage("this run is not a simulation".into())),
        }
    }
}
