//! A run's whole history, at the size of a chart.

use std::collections::BTreeMap;

use ludarium_life::{Clade, CladeId, Edit, Figures};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::history::phylogeny;
use crate::{History, Result};

const SAMPLES: usize = 300;
const CLADES: usize = 120;
const EDITS: u64 = 200;

/// A row of figures.
#[derive(Serialize, Deserialize, TS)]
pub struct Sample {
    #[serde(flatten)]
    pub figures: Figures,
    /// Each clade, with its bots.
    pub clades: Vec<(CladeId, u64)>,
}

impl Sample {
    /// With the bots of each clade that was dropped counted for its heir.
    pub(super) fn merged(self, heirs: &BTreeMap<CladeId, Option<CladeId>>) -> Self {
        let mut merged = BTreeMap::new();
        for (id, bots) in self.clades {
            if let Some(id) = heirs.get(&id).copied().unwrap_or(Some(id)) {
                *merged.entry(id).or_default() += bots;
            }
        }
        Self { clades: merged.into_iter().collect(), ..self }
    }
}

#[derive(Serialize, Deserialize, TS)]
pub struct RecordedEdit {
    pub step: u64,
    pub edit: Edit,
}

#[derive(Serialize, TS)]
pub struct Charts {
    pub samples: Vec<Sample>,
    /// The living ones and those that mattered most, parents first.
    pub clades: Vec<Clade>,
    /// The latest, newest first.
    pub edits: Vec<RecordedEdit>,
}

impl History {
    /// Evenly spread, with the first and the last. The early ones lie closer, for a logarithmic axis of time.
    pub(crate) fn samples(&self) -> Result<Vec<Sample>> {
        let steps = self.file.numbers("SELECT steps FROM figures ORDER BY steps", &[])?;
        let stride = steps.len().div_ceil(SAMPLES).next_power_of_two();
        let places =
            std::iter::successors(Some(0), |place| Some(place + stride.min(1 << (1 + place / 16usize).ilog2())));
        let mut chosen: Vec<_> = places.map_while(|place| steps.get(place)).chain(steps.last()).collect();
        chosen.dedup();
        let rows = chosen.into_iter().map(|&step| self.file.select("SELECT * FROM figures WHERE steps = ?", &[step]));
        Ok(rows.collect::<Result<Vec<Vec<_>>, _>>()?.into_iter().flatten().collect())
    }

    pub fn charts(&self) -> Result<Charts> {
        let mut tree = phylogeny(&self.file)?;
        let heirs = tree.thin(CLADES.max(2 * tree.clades().filter(|clade| clade.end.is_none()).count()));
        Ok(Charts {
            samples: self.samples()?.into_iter().map(|sample| sample.merged(&heirs)).collect(),
            clades: tree.clades().cloned().collect(),
            edits: self.file.select("SELECT step, edit FROM edits ORDER BY id DESC LIMIT ?", &[EDITS])?,
        })
    }
}
