use std::ops::RangeInclusive;

use crate::random::{Stream, derive};
use crate::{Fault, Playout, Protocol, World};

/// A place at the table, from 0.
pub type Seat = usize;

/// A world whose inputs are its players' actions, and which ends.
pub trait Game: World {
    const SEATS: RangeInclusive<usize>;
    const BUILT_INS: &'static [BuiltIn<Self::Strategy>];

    /// All that one seat may know.
    type View<'a>;
    /// The data that decides how a player inside this process plays: a built-in's name, a brain, an army.
    type Strategy: Clone + Send + Sync;
    type Protocol: Protocol<Self>;

    /// The variants that `settings` lists, each with a label. A job plays on all of them in turn.
    fn boards(settings: &Self::Settings) -> Vec<(String, Self::Settings)>;

    /// The most actions that one match on this board can ask for.
    fn most_actions(board: &Self::Settings) -> u64;

    fn set_up(board: &Self::Settings, seats: usize, seeds: Seeds) -> Self::Setup;

    /// The seats that give the next step's inputs, in that order.
    fn to_act(&self) -> &[Seat];

    fn view(&self, seat: Seat) -> Self::View<'_>;

    fn outcome(&self) -> Option<Outcome>;

    fn player(strategy: &Self::Strategy, stream: Stream) -> Box<dyn Player<Self>>;

    /// Plays matches that need no referee. A game that can run many side by side overrides this.
    fn play_many(bouts: &[Bout<Self>]) -> Vec<Playout<Self>> {
        bouts.iter().map(Bout::play).collect()
    }
}

pub trait Player<G: Game>: Send {
    fn act(&mut self, view: G::View<'_>) -> Result<G::Input, Fault>;
}

pub struct BuiltIn<Strategy> {
    pub name: &'static str,
    pub about: &'static str,
    pub strategy: Strategy,
}

/// Where a match's randomness comes from.
#[derive(Clone, Copy, Debug)]
pub struct Seeds {
    /// Shared by the matches that must start alike, such as the two games of a pair.
    pub board: u64,
    /// This match's own.
    pub game: u64,
}

impl Seeds {
    pub fn of_seat(self, seat: Seat) -> u64 {
        derive(self.game, seat as u64)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub winner: Option<Seat>,
    pub reason: &'static str,
    /// By seat.
    pub scores: Vec<f64>,
}

/// A match to be played between strategies.
pub struct Bout<'a, G: Game> {
    pub board: &'a G::Settings,
    pub seats: Vec<&'a G::Strategy>,
    pub seeds: Seeds,
}

impl<G: Game> Bout<'_, G> {
    fn play(&self) -> Playout<G> {
        let mut playout = Playout::<G>::new(self.board, self.seats.len(), self.seeds);
        let player = |(seat, strategy): (Seat, &&_)| G::player(strategy, Stream::new(self.seeds.of_seat(seat)));
        let mut players: Vec<_> = self.seats.iter().enumerate().map(player).collect();
        while let Some(seat) = playout.waiting_for() {
            let action = players[seat].act(playout.state().view(seat));
            playout.take(seat, action);
        }
        playout
    }
}
