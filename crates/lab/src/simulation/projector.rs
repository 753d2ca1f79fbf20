//! Frames for one viewer. It keeps the world that it last showed, so playing on costs only the turns in between.

use std::time::{Duration, Instant};

use ludarium_life::{CladeId, Colouring, Crew, Inspection, Life, Place};
use ludarium_store::RunFile;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::history::{crew_for, first_step, load_before, newest_step, replay};
use crate::{Error, History, Result};

/// A seek that is not done by then answers with the turn that it has reached. Asking again goes on, and not asking cancels.
const PATIENCE: Duration = Duration::from_millis(120);

#[derive(Debug, Default, Deserialize, TS)]
#[serde(default)]
#[ts(optional_fields)]
pub struct FrameWanted {
    /// None for the newest, live if a job is running.
    pub turn: Option<u64>,
    /// Whether the nearest checkpoint will do.
    pub roughly: Option<bool>,
    pub colour: Option<Colouring>,
    /// The clade to pick out, with its descendants.
    pub focus: Option<CladeId>,
    /// The cell to inspect.
    pub x: Option<u32>,
    pub y: Option<u32>,
}

/// A frame is this as JSON behind its length, a 32-bit number, and then the picture's pixels and its bonds.
#[derive(Serialize, TS)]
pub struct FrameHeader {
    pub turn: u64,
    /// The newest turn that can be shown.
    pub newest: u64,
    /// From 0 for summer.
    pub season: usize,
    pub bots: u64,
    pub width: u32,
    pub height: u32,
    /// Red, green and blue of each colour in turn.
    pub palette: Vec<u8>,
    pub inspection: Option<Inspection>,
}

#[derive(Default)]
pub struct Projector {
    /// With the number of edits that it has had, which tells whether it is still current.
    shown: Option<(Life, u64)>,
    crew: Option<Crew>,
}

fn edits_until(file: &RunFile, turn: u64) -> Result<u64> {
    Ok(file.numbers("SELECT count(*) FROM edits WHERE step <= ?", &[turn])?[0])
}

impl Projector {
    /// The world in the latest frame.
    pub fn shown(&self) -> Option<&Life> {
        self.shown.as_ref().map(|(life, _)| life)
    }

    pub fn frame(&mut self, history: &History, wanted: &FrameWanted) -> Result<Vec<u8>> {
        let (file, newest) = (&history.file, newest_step(&history.file)?);
        let live = wanted.turn.is_none().then(|| Life::from_bytes(&RunFile::request_snapshot(file.path())?)).flatten();
        let life = live.map_or_else(|| self.seek(file, wanted, newest), Ok)?;
        let frame = encode(&life, wanted, newest.max(life.turn()));
        let edits = edits_until(file, life.turn())?;
        self.shown = Some((life, edits));
        frame
    }

    fn seek(&mut self, file: &RunFile, wanted: &FrameWanted, newest: u64) -> Result<Life> {
        let is_current = |(life, edits): &(Life, u64)| edits_until(file, life.turn()).is_ok_and(|now| now == *edits);
        let shown = self.shown.take().filter(is_current).map(|(life, _)| life);
        // A live frame may be ahead of the file.
        let last = wanted.turn.and(shown.as_ref()).map_or(newest, |life| life.turn().max(newest));
        let mut turn = wanted.turn.unwrap_or(last).clamp(first_step(file)?, last);
        let mut before = file.checkpoint_before(turn)?.unwrap_or(turn);
        if wanted.roughly == Some(true) {
            turn = file.checkpoint_after(turn)?.filter(|after| after - turn < turn - before).unwrap_or(before);
            before = turn;
        }
        let shown = shown.filter(|life| (before..=turn).contains(&life.turn()));
        let mut life = shown.map_or_else(|| load_before(file, turn), Ok)?;
        let (crew, started, mut stride) = (self.crew.get_or_insert_with(|| crew_for(&life)), Instant::now(), 1u64);
        while life.turn() < turn && started.elapsed() < PATIENCE {
            let next = turn.min(life.turn().saturating_add(stride));
            replay(file, &mut life, next, crew)?;
            stride = if started.elapsed() < PATIENCE / 4 { stride.saturating_mul(2) } else { stride };
        }
        Ok(life)
    }
}

pub(super) fn encode(life: &Life, wanted: &FrameWanted, newest: u64) -> Result<Vec<u8>> {
    let picture = life.picture(wanted.colour.unwrap_or_default(), wanted.focus);
    let header = FrameHeader {
        turn: life.turn(),
        newest,
        season: life.settings().season(life.turn()),
        bots: life.survey().0.bots,
        width: picture.width,
        height: picture.height,
        palette: picture.palette.into_flattened(),
        inspection: wanted
            .x
            .zip(wanted.y)
            .map(|(x, y)| life.inspect(Place { x, y }))
            .transpose()
            .map_err(Error::Usage)?,
    };
    let header = serde_json::to_vec(&header).expect("plain data");
    Ok([&(header.len() as u32).to_le_bytes()[..], &header, &picture.pixels, &picture.bonds].concat())
}
