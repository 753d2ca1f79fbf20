use std::ops::RangeInclusive;

use serde_json::Value;

use crate::random::{Stream, derive, derive_path};
use crate::{Allowance, Analysis, Depth, Ended, Fault, Picture, Playout, Protocol, SeatReport, World};

/// A place at the table, from 0.
pub type Seat = usize;

/// A world whose inputs are its players' actions, and which ends.
pub trait Game: World {
    const SEATS: RangeInclusive<usize>;
    const BUILT_INS: &'static [BuiltIn<Self::Strategy>];
    /// The extension of the files that hold a strategy, if there are such.
    const STRATEGY_FILE: Option<&'static str> = None;
    /// What one step is called.
    const STEP: &'static str = "move";
    /// Whether one seat acts before the other, which ratings then report on.
    const HAS_FIRST_MOVE: bool = false;
    /// Whether it has [`Game::reports`].
    const HAS_REPORTS: bool = false;
    /// Whether its recordings are long enough to be stored compressed.
    const IS_LONG_WINDED: bool = false;
    /// How many matches [`Game::play_many`] wants at a time.
    const SIDE_BY_SIDE: usize = 1;

    /// All that one seat may know.
    type View<'a>;
    /// The data that decides how a player inside this process plays: a built-in's name, a brain, an army.
    type Strategy: Clone + Send + Sync + 'static;
    type Protocol: Protocol<Self>;

    /// The variants that `settings` lists, each with a label. A job plays on all of them in turn.
    fn boards(settings: &Self::Settings) -> Vec<(String, Self::Settings)> {
        vec![("one board".into(), settings.clone())]
    }

    /// The most actions that one match on this board can ask for.
    fn most_actions(board: &Self::Settings) -> u64;

    /// How long one match on this board can take, in actions of a game whose actions are cheap.
    fn effort(board: &Self::Settings) -> u64 {
        Self::most_actions(board)
    }

    /// An error continues "it cannot play: ".
    fn read_strategy(_text: &str) -> Result<Self::Strategy, String> {
        Err(format!("{} has no such players", Self::NAME))
    }

    /// A strategy's file as a text that needs no other, with any warnings. `read` gives a file in or below its folder.
    fn load_strategy(
        _name: &str,
        text: &str,
        _read: &dyn Fn(&str) -> Option<String>,
    ) -> Result<(String, Vec<String>), String> {
        Self::read_strategy(text).map(|_| (text.into(), Vec::new()))
    }

    /// A strategy that is plain data may go into the setup. Its seat then never acts, and needs no recording.
    fn set_up(bout: &Bout<Self>) -> Self::Setup;

    /// The seats that give the next step's inputs, in that order.
    fn to_act(&self) -> &[Seat];

    fn view(&self, seat: Seat) -> Self::View<'_>;

    fn outcome(&self) -> Option<Outcome>;

    /// By seat.
    fn reports(&self) -> Vec<SeatReport> {
        Vec::new()
    }

    /// Living agents times steps, so far.
    fn agent_steps(&self) -> u64;

    /// Adds the latest step to a frame of those before it.
    fn extend(&self, frame: &mut Self::Frame);

    /// What the viewer shows of one thing that was clicked, such as a cell.
    fn close_up(&self, _subject: u32) -> Value {
        Value::Null
    }

    fn picture(&self, _side: u32) -> Option<Picture> {
        None
    }

    /// Of the match so far, if the game has a solver.
    fn analyse(&self, _depth: Depth) -> Option<Analysis> {
        None
    }

    /// Whether its players take time to think. Their matches are then timed, and can be stopped, like a program's.
    fn searches(_strategy: &Self::Strategy) -> bool {
        false
    }

    fn player(strategy: &Self::Strategy, stream: Stream) -> Box<dyn Player<Self>>;

    /// Plays matches that need no referee. A game that can run many side by side overrides this.
    fn play_many(bouts: &[Bout<Self>]) -> Vec<Ended<Self>> {
        bouts.iter().map(Bout::play).collect()
    }

    /// The same from the setups of recorded matches. None unless each is sound, and has no seat that acts.
    fn replay_many(_board: &Self::Settings, _setups: Vec<Self::Setup>) -> Option<Vec<Ended<Self>>> {
        None
    }
}

pub trait Player<G: Game>: Send {
    fn act(&mut self, view: G::View<'_>) -> Result<G::Input, Fault>;

    /// What a match calls. A player that searches overrides it.
    fn act_within(&mut self, view: G::View<'_>, _allowance: Allowance) -> Result<G::Input, Fault> {
        self.act(view)
    }
}

pub struct BuiltIn<Strategy> {
    pub name: &'static str,
    pub about: &'static str,
    pub strategy: fn() -> Strategy,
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
    /// For one of many matches that come from one seed.
    pub fn of_round(seed: u64, round: u64) -> Self {
        Self { board: derive_path(seed, [round, 0]), game: derive_path(seed, [round, 1]) }
    }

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

/// A match to be played.
pub struct Bout<'a, G: Game> {
    pub board: &'a G::Settings,
    /// None for a program or a person.
    pub seats: Vec<Option<&'a G::Strategy>>,
    pub seeds: Seeds,
    /// Whether it is one of the games between two from which ratings are made.
    pub is_duel: bool,
}

impl<G: Game> Bout<'_, G> {
    /// The players that run inside this process, by seat.
    pub fn players(&self) -> Vec<Option<Box<dyn Player<G>>>> {
        let player = |seat, strategy| G::player(strategy, Stream::new(self.seeds.of_seat(seat)));
        self.seats.iter().enumerate().map(|(seat, strategy)| Some(player(seat, (*strategy)?))).collect()
    }

    /// Every seat must have a strategy.
    pub fn play(&self) -> Ended<G> {
        let (mut playout, mut players) = (Playout::new(self), self.players());
        let allowance = Allowance::untimed(G::Protocol::limits(self.board).move_time);
        while let Some(seat) = playout.waiting_for() {
            let action =
                players[seat].as_mut().expect("it has a strategy").act_within(playout.state().view(seat), allowance);
            playout.take(seat, action);
        }
        playout.ended()
    }
}
