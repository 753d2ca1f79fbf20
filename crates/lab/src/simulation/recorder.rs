//! Writing a world's history into a file of bounded size.
//!
//! Figures and checkpoints lie on grids whose spacing doubles as needed, so what is left of the past is evenly spread.
//! The first and the newest of each stay wherever they are.

use std::collections::{BTreeMap, BTreeSet};

use ludarium_core::text::count;
use ludarium_life::{CladeId, Edit, Life, Phylogeny};
use ludarium_store::{Checkpoint, Writer};

use super::history::{first_step, phylogeny};
use crate::{Error, RecordedEdit, Result, Sample};

/// Replaying this many turns is quick enough for a seek.
const CHECKPOINT_EVERY: u64 = 1000;
const MOST_CHECKPOINTS: usize = 50_000;
const MOST_SAMPLES: u64 = 10_000;
const MOST_CLADES: u64 = 2000;
const FEWEST_ROWS: u64 = 16;
/// The file's limit allows one row of figures, and one clade, for each this many bytes.
const BYTES_FOR_A_ROW: u64 = 2500;

pub(super) struct Recorder {
    first: u64,
    /// Of the checkpoints.
    newest: u64,
    /// The checkpoints between those two, in the order in which they would go.
    spare: BTreeSet<(u32, u64)>,
    checkpoint_stride: u64,
    sample_stride: u64,
    tree: Phylogeny,
    /// How many times the rows were halved to fit the file.
    squeezed: u32,
}

/// How many doublings of the grid a checkpoint survives.
fn level(step: u64) -> u32 {
    if step.is_multiple_of(CHECKPOINT_EVERY) { 1 + (step / CHECKPOINT_EVERY).trailing_zeros() } else { 0 }
}

impl Recorder {
    /// Goes on from `life`, which is the file's newest sound checkpoint or, in a new file, its first.
    pub(super) fn resume(writer: &Writer, life: &Life) -> Result<Self> {
        let turn = life.turn();
        writer.execute("DELETE FROM checkpoints WHERE step > ?", &[turn])?;
        writer.execute("DELETE FROM figures WHERE steps > ?", &[turn])?;
        writer.execute("DELETE FROM clades WHERE id > ?", &[life.phylogeny().clades().last().map_or(0, |it| it.id)])?;
        let first = first_step(writer).unwrap_or(turn);
        let between = writer.numbers("SELECT step FROM checkpoints WHERE step > ? AND step < ?", &[first, turn])?;
        let mut recorder = Self {
            first,
            newest: turn,
            spare: between.into_iter().map(|step| (level(step), step)).collect(),
            checkpoint_stride: CHECKPOINT_EVERY,
            sample_stride: life.settings().sample_every,
            tree: phylogeny(writer)?,
            squeezed: 0,
        };
        if recorder.tree.clades().len() == 0 {
            for id in recorder.tree.learn(life.phylogeny(), |_| true) {
                writer.put("clades", &recorder.tree.get(id))?;
            }
        }
        Ok(recorder)
    }

    /// The next turn that the recorder must see.
    pub(super) fn next_stop(&self, turn: u64) -> u64 {
        (turn + 1).next_multiple_of(self.sample_stride).min((turn + 1).next_multiple_of(Life::CENSUS_EVERY))
    }

    /// Takes what is due at this turn, and says whether that included a checkpoint.
    pub(super) fn observe(&mut self, writer: &Writer, life: &Life) -> Result<bool> {
        let turn = life.turn();
        if turn.is_multiple_of(self.checkpoint_stride) {
            return self.save(writer, life).map(|()| true);
        }
        if turn.is_multiple_of(Life::CENSUS_EVERY) {
            self.note_clades(writer, life)?;
        }
        if turn.is_multiple_of(self.sample_stride) {
            self.sample(writer, life)?;
        }
        Ok(false)
    }

    /// `life` has had the edits.
    pub(super) fn save_edits(&mut self, writer: &Writer, life: &Life, edits: &[Edit]) -> Result<()> {
        edits
            .iter()
            .try_for_each(|edit| writer.put("edits", &RecordedEdit { step: life.turn(), edit: edit.clone() }))?;
        self.save(writer, life)
    }

    /// Commits everything up to this turn, with a checkpoint of it.
    pub(super) fn save(&mut self, writer: &Writer, life: &Life) -> Result<()> {
        let (turn, limit) = (life.turn(), life.settings().max_file_size);
        let before = std::mem::replace(&mut self.newest, turn);
        if before != turn && before != self.first {
            if before.is_multiple_of(self.checkpoint_stride) {
                self.spare.insert((level(before), before));
            } else {
                writer.execute("DELETE FROM checkpoints WHERE step = ?", &[before])?;
            }
            writer.execute("DELETE FROM figures WHERE steps = ? AND steps % ? > 0", &[before, self.sample_stride])?;
        }
        self.note_clades(writer, life)?;
        self.sample(writer, life)?;
        writer.put_checkpoint(&Checkpoint { step: turn, hash: life.hash(), state: life.to_bytes() })?;
        while writer.bytes()? > limit || self.spare.len() > MOST_CHECKPOINTS {
            if let Some((level, step)) = self.spare.pop_first() {
                writer.execute("DELETE FROM checkpoints WHERE step = ?", &[step])?;
                self.checkpoint_stride = self.checkpoint_stride.max(CHECKPOINT_EVERY << level.min(40));
            } else if self.most_rows(life, MOST_SAMPLES) > FEWEST_ROWS {
                self.squeezed += 1;
                self.note_clades(writer, life)?;
                self.sample(writer, life)?;
            } else {
                let (limit, needed) = (count(limit, "byte"), count(writer.bytes()?, "byte"));
                return Err(Error::Failed(format!(
                    "`max_file_size` is {limit}, but the first and newest checkpoints and the edits need {needed}. Raise it with --set"
                )));
            }
        }
        Ok(writer.commit()?)
    }

    fn most_rows(&self, life: &Life, most: u64) -> u64 {
        ((life.settings().max_file_size / BYTES_FOR_A_ROW).min(most) >> self.squeezed).max(FEWEST_ROWS)
    }

    fn sample(&mut self, writer: &Writer, life: &Life) -> Result<()> {
        let needed = (life.turn() - self.first).div_ceil(self.sample_stride * self.most_rows(life, MOST_SAMPLES));
        if needed > 1 {
            self.sample_stride *= needed.next_power_of_two();
            writer
                .execute("DELETE FROM figures WHERE steps > ? AND steps % ? > 0", &[self.first, self.sample_stride])?;
        }
        let (figures, clades) = life.survey();
        Ok(writer.put("figures", &Sample { figures, clades })?)
    }

    fn note_clades(&mut self, writer: &Writer, life: &Life) -> Result<()> {
        let is_open = |id| self.tree.get(id).is_some_and(|known| known.end.is_none());
        let is_news = |clade: &&ludarium_life::Clade| {
            (clade.end.is_none() || is_open(clade.id)) && self.tree.get(clade.id) != Some(clade)
        };
        let news: Vec<_> = life.phylogeny().clades().filter(is_news).map(|clade| clade.id).collect();
        for id in self.tree.learn(life.phylogeny(), |clade| news.binary_search(&clade.id).is_ok()) {
            writer.put("clades", &self.tree.get(id))?;
        }
        // The living cannot go, so they are not counted. Thinning by a quarter at a time keeps it rare.
        let (most, living) = (
            self.most_rows(life, MOST_CLADES) as usize,
            life.phylogeny().clades().filter(|it| it.end.is_none()).count(),
        );
        if self.tree.clades().len() > most + living {
            let heirs = self.tree.thin(most * 3 / 4 + living);
            self.rewrite_without(writer, &heirs)?;
        }
        Ok(())
    }

    fn rewrite_without(&self, writer: &Writer, heirs: &BTreeMap<CladeId, Option<CladeId>>) -> Result<()> {
        writer.execute("DELETE FROM clades", &[])?;
        self.tree.clades().try_for_each(|clade| writer.put("clades", clade))?;
        // All are written anew, which also packs the pages that thinning left half empty.
        let samples: Vec<Sample> = writer.select("SELECT * FROM figures", &[])?;
        writer.execute("DELETE FROM figures", &[])?;
        Ok(samples.into_iter().try_for_each(|sample| writer.put("figures", &sample.merged(heirs)))?)
    }
}
