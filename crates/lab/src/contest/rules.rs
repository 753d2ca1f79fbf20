//! One game under one set of settings: all that a job asks of it.

use std::any::Any;
use std::borrow::Cow;
use std::io::Read;
use std::ops::RangeInclusive;
use std::sync::Arc;

use ludarium_core::settings::{Values, values_of};
use ludarium_core::{
    Analysis, Bout, Depth, Ended, Game, Limits, Outcome, Picture, Playout, Protocol, Recording, SeatReport, Seeds, Stop,
};
use ludarium_referee::{Interruption, Program};
use ludarium_store::{Details, Match};
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

use super::sitting::{AnySitting, Sitting};

/// In bytes. No match that the settings allow comes near it.
const LONGEST_RECORDING: u64 = 1 << 30;

/// A built-in, a brain or the like, in the type of its own game.
pub type AnyStrategy = Arc<dyn Any + Send + Sync>;

/// A player that is ready to play.
#[derive(Clone)]
pub enum Contender {
    Strategy(AnyStrategy),
    Program(Arc<Program>),
    Person,
}

impl Contender {
    pub(crate) fn strategy<G: Game>(&self) -> Option<&G::Strategy> {
        if let Self::Strategy(strategy) = self { strategy.downcast_ref() } else { None }
    }
}

/// A match that is to be played.
#[derive(Clone)]
pub struct Booking {
    pub game: u64,
    pub board: usize,
    /// The player in each seat.
    pub seats: Vec<usize>,
    pub seeds: Seeds,
    pub is_duel: bool,
}

impl Booking {
    /// `contenders` is by seat.
    pub(crate) fn bout<'a, G: Game>(
        &self,
        board: &'a G::Settings,
        contenders: impl Iterator<Item = &'a Contender>,
    ) -> Bout<'a, G> {
        Bout {
            board,
            seats: contenders.map(Contender::strategy::<G>).collect(),
            seeds: self.seeds,
            is_duel: self.is_duel,
        }
    }
}

pub struct Played {
    pub result: Match,
    pub details: Details,
}

/// What playing a recording again shows.
pub struct Replayed {
    pub steps: u64,
    pub actions: u64,
    /// None if the rules would have it go on, as when a fault ended it.
    pub outcome: Option<Outcome>,
    /// With all its steps, if that was asked for.
    pub frame: Option<Box<RawValue>>,
    pub reports: Vec<SeatReport>,
}

/// One state of any game.
pub trait Moment {
    fn close_up(&self, subject: u32) -> Value;

    fn picture(&self, side: u32) -> Option<Picture>;
}

impl<G: Game> Moment for G {
    fn close_up(&self, subject: u32) -> Value {
        Game::close_up(self, subject)
    }

    fn picture(&self, side: u32) -> Option<Picture> {
        Game::picture(self, side)
    }
}

/// What is the same under any settings.
#[derive(Clone, Copy)]
pub struct Manner {
    pub step: &'static str,
    pub has_first_move: bool,
    pub has_reports: bool,
    pub side_by_side: usize,
}

pub trait Rules: Send + Sync {
    fn manner(&self) -> Manner;

    fn settings(&self) -> Values;

    fn limits(&self) -> &Limits;

    fn seats(&self) -> RangeInclusive<usize>;

    fn boards(&self) -> Vec<String>;

    fn most_actions(&self, board: usize) -> u64;

    fn effort(&self, board: usize) -> u64;

    /// Whether a match with this contender must have a sitting.
    fn needs_sitting(&self, contender: &Contender) -> bool;

    /// Matches in which every contender is a strategy. `contenders` is by player.
    fn play_strategies(&self, bookings: &[Booking], contenders: &[Option<Contender>]) -> Vec<Played>;

    /// Launches and greets a match's programs. `contenders` is by seat.
    fn sit_down(
        &self,
        booking: Booking,
        contenders: Vec<Contender>,
        stop: &Stop,
    ) -> Result<Box<dyn AnySitting>, Interruption>;

    /// A stored recording as it was when its digest was taken.
    fn unpack<'a>(&self, stored: &'a [u8]) -> Result<Cow<'a, [u8]>, String>;

    /// Shows `watch` the first state, and the one after each step.
    fn replay(
        &self,
        played: &Match,
        recording: &[u8],
        with_frame: bool,
        watch: &mut dyn FnMut(&dyn Moment),
    ) -> Result<Replayed, String>;

    /// For matches on one board, if their game can replay them side by side.
    fn replay_many(&self, board: usize, recordings: &[&[u8]]) -> Option<Vec<Replayed>>;

    fn analyse(&self, played: &Match, recording: &[u8], depth: Depth) -> Result<Option<Analysis>, String>;
}

pub(crate) struct Typed<G: Game> {
    settings: G::Settings,
    boards: Vec<(String, G::Settings)>,
}

impl<G: Game> Typed<G> {
    pub(crate) fn new(settings: G::Settings) -> Self {
        Self { boards: G::boards(&settings), settings }
    }
}

impl<G: Game> Rules for Typed<G> {
    fn manner(&self) -> Manner {
        Manner {
            step: G::STEP,
            has_first_move: G::HAS_FIRST_MOVE,
            has_reports: G::HAS_REPORTS,
            side_by_side: G::SIDE_BY_SIDE,
        }
    }

    fn settings(&self) -> Values {
        values_of(&self.settings)
    }

    fn limits(&self) -> &Limits {
        G::Protocol::limits(&self.settings)
    }

    fn seats(&self) -> RangeInclusive<usize> {
        G::SEATS
    }

    fn boards(&self) -> Vec<String> {
        self.boards.iter().map(|(label, _)| label.clone()).collect()
    }

    fn effort(&self, board: usize) -> u64 {
        G::effort(&self.boards[board].1)
    }

    fn most_actions(&self, board: usize) -> u64 {
        G::most_actions(&self.boards[board].1)
    }

    fn needs_sitting(&self, contender: &Contender) -> bool {
        contender.strategy::<G>().is_none_or(G::searches)
    }

    fn play_strategies(&self, bookings: &[Booking], contenders: &[Option<Contender>]) -> Vec<Played> {
        let bout = |booking: &Booking| {
            booking.bout(&self.boards[booking.board].1, booking.seats.iter().filter_map(|&it| contenders[it].as_ref()))
        };
        let ended = G::play_many(&bookings.iter().map(bout).collect::<Vec<_>>());
        bookings.iter().zip(ended).map(|(booking, ended)| Played::of(booking, ended)).collect()
    }

    fn sit_down(
        &self,
        booking: Booking,
        contenders: Vec<Contender>,
        stop: &Stop,
    ) -> Result<Box<dyn AnySitting>, Interruption> {
        Ok(Box::new(Sitting::<G>::new(self.boards[booking.board].1.clone(), booking, contenders, stop)?))
    }

    fn unpack<'a>(&self, stored: &'a [u8]) -> Result<Cow<'a, [u8]>, String> {
        if !G::IS_LONG_WINDED {
            return Ok(stored.into());
        }
        let mut recording = Vec::new();
        let read = zstd::Decoder::new(stored).and_then(|it| it.take(LONGEST_RECORDING).read_to_end(&mut recording));
        read.map(|_| recording.into()).map_err(|_| "its recording cannot be read".into())
    }

    fn replay(
        &self,
        played: &Match,
        recording: &[u8],
        with_frame: bool,
        watch: &mut dyn FnMut(&dyn Moment),
    ) -> Result<Replayed, String> {
        let (board, recording, mut frame) =
            (&self.boards[played.board].1, Recording::from_bytes(&self.unpack(recording)?)?, None);
        let playout = Playout::replay(board, played.seats.len(), recording, |state: &G| {
            watch(state);
            match &mut frame {
                Some(frame) => state.extend(frame),
                None => frame = with_frame.then(|| state.frame()),
            }
        })?;
        Ok(Replayed {
            steps: playout.steps(),
            actions: playout.state().agent_steps(),
            outcome: playout.outcome().cloned(),
            reports: playout.state().reports(),
            frame: frame.map(|frame| json_of(&frame)),
        })
    }

    fn replay_many(&self, board: usize, recordings: &[&[u8]]) -> Option<Vec<Replayed>> {
        let setup = |stored: &&[u8]| {
            let Recording::<G> { setup, inputs } = Recording::from_bytes(&self.unpack(stored).ok()?).ok()?;
            inputs.is_empty().then_some(setup)
        };
        let setups = (G::SIDE_BY_SIDE > 1).then(|| recordings.iter().map(setup).collect::<Option<_>>())??;
        let ended = G::replay_many(&self.boards[board].1, setups)?;
        let replayed = |Ended { outcome, steps, agent_steps, reports, .. }: Ended<G>| Replayed {
            steps,
            actions: agent_steps,
            outcome: Some(outcome),
            frame: None,
            reports,
        };
        Some(ended.into_iter().map(replayed).collect())
    }

    fn analyse(&self, played: &Match, recording: &[u8], depth: Depth) -> Result<Option<Analysis>, String> {
        let (board, recording) = (&self.boards[played.board].1, Recording::from_bytes(&self.unpack(recording)?)?);
        Ok(Playout::<G>::replay(board, played.seats.len(), recording, |_| {})?.state().analyse(depth))
    }
}

pub(crate) fn json_of(frame: &impl serde::Serialize) -> Box<RawValue> {
    to_raw_value(frame).expect("a frame is plain data")
}

impl Played {
    pub(crate) fn of<G: Game>(
        booking: &Booking,
        Ended { recording, outcome, steps, agent_steps, fault, reports }: Ended<G>,
    ) -> Self {
        let recording = recording.to_bytes();
        let mut result = Match {
            game: booking.game,
            board: booking.board,
            seats: booking.seats.clone(),
            winner: outcome.winner.map(|seat| booking.seats[seat]),
            reason: outcome.reason.into(),
            steps,
            actions: agent_steps,
            scores: outcome.scores,
            digest: 0,
            fault: fault.map(|(seat, fault)| (booking.seats[seat], fault.explanation)),
        };
        result.digest = digest(&result, &recording);
        let recording =
            if G::IS_LONG_WINDED { zstd::bulk::compress(&recording, 1).expect("it is in memory") } else { recording };
        let report = G::HAS_REPORTS.then(|| serde_json::to_string(&reports).expect("plain data"));
        Self { result, details: Details { recording, report, ..Details::default() } }
    }
}

/// Equal for two matches exactly when they went the same way, whoever played them and however long they took.
pub(crate) fn digest(result: &Match, recording: &[u8]) -> u64 {
    let winning_seat = result.seats.iter().position(|&player| Some(player) == result.winner);
    let mut hasher = blake3::Hasher::new();
    hasher.update(&(recording.len() as u64).to_le_bytes()).update(recording);
    hasher.update(&winning_seat.map_or(u64::MAX, |seat| seat as u64).to_le_bytes());
    result.scores.iter().for_each(|score| _ = hasher.update(&score.to_le_bytes()));
    hasher.update(result.reason.as_bytes());
    u64::from_le_bytes(*hasher.finalize().as_bytes().first_chunk().expect("32 bytes"))
}
