//! One game under one set of settings: all that a job asks of it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use ludarium_core::settings::{Values, values_of};
use ludarium_core::{Bout, Game, Limits, Outcome, Playout, Protocol, Recording, Seeds, Stop};
use ludarium_referee::{Interruption, Program};
use ludarium_store::{Details, Match};
use serde_json::Value;

use super::sitting::{AnySitting, Sitting};

/// A player that is ready to play.
#[derive(Clone)]
pub enum Contender {
    /// By its place in the game's list.
    BuiltIn(usize),
    Program(Arc<Program>),
    Person,
}

/// A match that is to be played.
#[derive(Clone)]
pub struct Booking {
    pub game: u64,
    pub board: usize,
    /// The player in each seat.
    pub seats: Vec<usize>,
    pub seeds: Seeds,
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
    pub frames: Vec<Value>,
}

pub trait Rules: Send + Sync {
    fn settings(&self) -> Values;

    fn limits(&self) -> &Limits;

    fn seats(&self) -> RangeInclusive<usize>;

    fn boards(&self) -> Vec<String>;

    fn most_actions(&self, board: usize) -> u64;

    /// Matches in which every contender is a built-in. `contenders` is by player.
    fn play_built_ins(&self, bookings: &[Booking], contenders: &[Option<Contender>]) -> Vec<Played>;

    /// Launches and greets a match's programs. `contenders` is by seat.
    fn sit_down(
        &self,
        booking: Booking,
        contenders: Vec<Contender>,
        stop: &Stop,
    ) -> Result<Box<dyn AnySitting>, Interruption>;

    fn replay(&self, played: &Match, recording: &[u8], with_frames: bool) -> Result<Replayed, String>;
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

    fn most_actions(&self, board: usize) -> u64 {
        G::most_actions(&self.boards[board].1)
    }

    fn play_built_ins(&self, bookings: &[Booking], contenders: &[Option<Contender>]) -> Vec<Played> {
        let strategy = |&player: &usize| match contenders[player] {
            Some(Contender::BuiltIn(index)) => &G::BUILT_INS[index].strategy,
            _ => unreachable!("the batch holds only built-ins"),
        };
        let bout = |booking: &Booking| Bout {
            board: &self.boards[booking.board].1,
            seats: booking.seats.iter().map(strategy).collect(),
            seeds: booking.seeds,
        };
        let playouts = G::play_many(&bookings.iter().map(bout).collect::<Vec<_>>());
        bookings.iter().zip(&playouts).map(|(booking, playout)| Played::of(booking, playout)).collect()
    }

    fn sit_down(
        &self,
        booking: Booking,
        contenders: Vec<Contender>,
        stop: &Stop,
    ) -> Result<Box<dyn AnySitting>, Interruption> {
        Ok(Box::new(Sitting::<G>::new(self.boards[booking.board].1.clone(), booking, contenders, stop)?))
    }

    fn replay(&self, played: &Match, recording: &[u8], with_frames: bool) -> Result<Replayed, String> {
        let mut frames = Vec::new();
        let playout = Playout::replay(
            &self.boards[played.board].1,
            played.seats.len(),
            Recording::from_bytes(recording)?,
            |state| {
                if with_frames && !G::FRAMES_ACCUMULATE {
                    frames.push(frame_of::<G>(state));
                }
            },
        )?;
        if with_frames && G::FRAMES_ACCUMULATE {
            frames.push(frame_of(playout.state()));
        }
        Ok(Replayed {
            steps: playout.steps(),
            actions: playout.recording().inputs.len() as u64,
            outcome: playout.outcome().cloned(),
            frames,
        })
    }
}

pub(crate) fn frame_of<G: Game>(state: &G) -> Value {
    serde_json::to_value(state.frame()).expect("a frame is plain data")
}

impl Played {
    pub(crate) fn of<G: Game>(booking: &Booking, playout: &Playout<G>) -> Self {
        let outcome = playout.outcome().expect("the match is over");
        let recording = playout.recording().to_bytes();
        let mut result = Match {
            game: booking.game,
            board: booking.board,
            seats: booking.seats.clone(),
            winner: outcome.winner.map(|seat| booking.seats[seat]),
            reason: outcome.reason.into(),
            steps: playout.steps(),
            actions: playout.recording().inputs.len() as u64,
            scores: outcome.scores.clone(),
            digest: 0,
            fault: playout.fault().map(|(seat, fault)| (booking.seats[*seat], fault.explanation.clone())),
        };
        result.digest = digest(&result, &recording);
        Self { result, details: Details { recording, ..Details::default() } }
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
