//! A world of your own: four in a row. This file is all of it, and makes a `ludarium` command with a fifth world.
//!
//! ```sh
//! cargo run --example four -- tournament four random careful --rounds 100 --open
//! ```

use std::ops::RangeInclusive;
use std::process::ExitCode;

use ludarium_core::random::Stream;
use ludarium_core::{
    Bout, BuiltIn, Fault, Game, JsonLines, Limits, Outcome, Player, Refusal, Seat, Spoken, World, settings,
};
use ludarium_lab::{Listing, WORLDS};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The comments and ranges here become the TOML file, the checks of `--set` and the app's form.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Settings {
    /// How many columns there are to drop a disc into.
    #[schemars(range(min = 4, max = 20))]
    columns: usize,
    /// How many discs a column holds.
    #[schemars(range(min = 4, max = 20))]
    rows: usize,
    #[serde(flatten)]
    limits: Limits,
}

impl Default for Settings {
    fn default() -> Self {
        Self { columns: 7, rows: 6, limits: Limits::default() }
    }
}

impl settings::Settings for Settings {}

/// The state of a game. Nothing is hidden, so it is also what a program is sent.
#[derive(Clone, Serialize, Deserialize)]
pub struct Four {
    rows: usize,
    /// Whose discs each holds, from the bottom.
    columns: Vec<Vec<Seat>>,
    to_move: Seat,
    winner: Option<Seat>,
}

impl Four {
    fn open_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.columns.len()).filter(|&column| self.columns[column].len() < self.rows)
    }

    fn disc(&self, column: isize, row: isize) -> Option<Seat> {
        self.columns.get(usize::try_from(column).ok()?)?.get(usize::try_from(row).ok()?).copied()
    }

    fn would_win(&self, seat: Seat, column: usize) -> bool {
        let (x, y) = (column as isize, self.columns[column].len() as isize);
        let run = |dx: isize, dy: isize| {
            (1..4).take_while(|&far| self.disc(x + far * dx, y + far * dy) == Some(seat)).count()
        };
        [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().any(|(dx, dy)| run(dx, dy) + run(-dx, -dy) >= 3)
    }

    fn drawing(&self) -> String {
        let sign = |x, y| self.disc(x as isize, y as isize).map_or(". ", |seat| ["X ", "O "][seat]);
        (0..self.rows).rev().map(|y| (0..self.columns.len()).map(|x| sign(x, y)).collect::<String>() + "\n").collect()
    }
}

impl World for Four {
    const NAME: &'static str = "four";
    const ABOUT: &'static str = "Two players drop discs into columns; four in a row wins.";

    type Settings = Settings;
    /// Nothing is generated before the first move.
    type Setup = ();
    /// A column, from 0.
    type Input = usize;
    /// The app shows a list of texts as they are, one for each step.
    type Frame = Vec<String>;

    fn start(settings: &Settings, (): &()) -> Result<Self, String> {
        Ok(Self { rows: settings.rows, columns: vec![Vec::new(); settings.columns], to_move: 0, winner: None })
    }

    fn step(&mut self, inputs: &[usize]) -> Result<(), Refusal> {
        let (column, seat) = (inputs[0], self.to_move);
        if !self.open_columns().any(|open| open == column) {
            return Err(Refusal { input: 0, why: format!("column {column} has no room") });
        }
        self.winner = self.would_win(seat, column).then_some(seat);
        self.columns[column].push(seat);
        self.to_move = 1 - seat;
        Ok(())
    }

    fn frame(&self) -> Vec<String> {
        vec![self.drawing()]
    }
}

impl Game for Four {
    const SEATS: RangeInclusive<usize> = 2..=2;
    const HAS_FIRST_MOVE: bool = true;
    const BUILT_INS: &'static [BuiltIn<Foresight>] = &[
        BuiltIn { name: "random", about: "Any open column", strategy: || Foresight::None },
        BuiltIn { name: "careful", about: "Wins or blocks when it can", strategy: || Foresight::OneMove },
    ];

    type View<'a> = Self;
    type Strategy = Foresight;
    type Protocol = JsonLines;

    fn most_actions(board: &Settings) -> u64 {
        (board.columns * board.rows) as u64
    }

    fn set_up(_: &Bout<Self>) {}

    fn to_act(&self) -> &[Seat] {
        std::slice::from_ref(&self.to_move)
    }

    fn view(&self, _: Seat) -> Self {
        self.clone()
    }

    fn outcome(&self) -> Option<Outcome> {
        let score = |seat| self.winner.map_or(0.5, |winner| f64::from(winner == seat));
        let reason = self.winner.map(|_| "four-in-a-row").or(self.open_columns().next().is_none().then_some("full"))?;
        Some(Outcome { winner: self.winner, reason, scores: vec![score(0), score(1)] })
    }

    fn agent_steps(&self) -> u64 {
        self.columns.iter().flatten().count() as u64
    }

    fn extend(&self, frame: &mut Vec<String>) {
        frame.push(self.drawing());
    }

    fn player(&foresight: &Foresight, stream: Stream) -> Box<dyn Player<Self>> {
        Box::new(Dropper { foresight, stream })
    }
}

/// Lets programs in any language play: they read the state as a line of JSON, and answer with a column.
impl Spoken for Four {
    type Prompt = Self;

    fn limits(settings: &Settings) -> &Limits {
        &settings.limits
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Foresight {
    None,
    OneMove,
}

struct Dropper {
    foresight: Foresight,
    stream: Stream,
}

impl Player<Four> for Dropper {
    fn act(&mut self, game: Four) -> Result<usize, Fault> {
        let mut open: Vec<_> = game.open_columns().collect();
        self.stream.shuffle(&mut open);
        let winning = |seat| open.iter().copied().find(|&column| game.would_win(seat, column));
        let urgent = winning(game.to_move).or_else(|| winning(1 - game.to_move));
        Ok(urgent.filter(|_| self.foresight == Foresight::OneMove).unwrap_or(open[0]))
    }
}

pub fn main() -> ExitCode {
    ludarium::main(WORLDS.and(&Listing::<Four>::NEW), std::env::args_os())
}
