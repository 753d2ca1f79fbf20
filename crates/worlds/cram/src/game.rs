use std::ops::RangeInclusive;

use ludarium_core::random::Stream;
use ludarium_core::{Analysis, Bout, BuiltIn, Depth, Game, Outcome, Player, Refusal, Seat, World};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Board, Cell, Dialect, Domino, Lines, Settings, Strategy};

/// A game in progress. Nothing in it is hidden, so it is also each player's view.
pub struct Cram {
    dialect: Dialect,
    board: Board,
    filled: Vec<Cell>,
    moves: Vec<Domino>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub size: u8,
    pub filled: Vec<Cell>,
}

#[derive(Serialize, TS)]
#[ts(rename = "CramFrame")]
pub struct Frame {
    size: u8,
    wraps: bool,
    /// The number that programs give to the first row and column.
    origin: u8,
    /// How programs write a move, with `#` for each number.
    notation: &'static str,
    /// `x, y` for each filled cell.
    filled: Vec<u8>,
    /// `x, y, x, y` for each move so far.
    moves: Vec<u8>,
}

impl Cram {
    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn filled(&self) -> &[Cell] {
        &self.filled
    }

    pub fn moves(&self) -> &[Domino] {
        &self.moves
    }

    pub(crate) fn last_move(&self) -> Option<Domino> {
        self.moves.last().copied()
    }
}

impl World for Cram {
    const NAME: &'static str = "cram";
    const ABOUT: &'static str = "Two players place dominoes; the last to move wins.";

    type Settings = Settings;
    type Setup = Setup;
    type Input = Domino;
    type Frame = Frame;

    fn start(settings: &Settings, setup: &Setup) -> Result<Self, String> {
        if setup.size < 5 {
            return Err(format!("a board cannot have size {}", setup.size));
        }
        let mut board = Board::new(setup.size, setup.size, settings.dialect.wraps());
        if !setup.filled.iter().all(|&cell| board.contains(cell)) {
            return Err("a filled cell is off the board".into());
        }
        setup.filled.iter().for_each(|&cell| board.cover(cell));
        Ok(Self { dialect: settings.dialect, board, filled: setup.filled.clone(), moves: Vec::new() })
    }

    fn step(&mut self, inputs: &[Domino]) -> Result<(), Refusal> {
        let domino = inputs[0];
        self.board.place(domino).map_err(|misfit| Refusal { input: 0, why: self.dialect.explain(misfit, self) })?;
        self.moves.push(domino);
        Ok(())
    }

    fn frame(&self) -> Frame {
        Frame {
            size: self.board.columns(),
            wraps: self.dialect.wraps(),
            origin: self.dialect.origin(),
            notation: self.dialect.notation(),
            filled: self.filled.iter().flat_map(|cell| [cell.x, cell.y]).collect(),
            moves: self.moves.iter().flat_map(Domino::coordinates).collect(),
        }
    }
}

impl Game for Cram {
    const SEATS: RangeInclusive<usize> = 2..=2;
    const BUILT_INS: &'static [BuiltIn<Strategy>] = Strategy::BUILT_INS;
    const HAS_FIRST_MOVE: bool = true;

    type View<'a> = &'a Cram;
    type Strategy = Strategy;
    type Protocol = Lines;

    fn boards(settings: &Settings) -> Vec<(String, Settings)> {
        let variant = match settings.dialect {
            Dialect::Default => "",
            Dialect::Obstacles => " obstacles",
            Dialect::Torus => " torus",
        };
        let board = |&size| (format!("{size}x{size}{variant}"), Settings { size: vec![size], ..settings.clone() });
        settings.size.iter().map(board).collect()
    }

    fn most_actions(board: &Settings) -> u64 {
        let (cells, filled) = cell_counts(board);
        ((cells - filled) / 2) as u64
    }

    fn set_up(&Bout { board, seeds, .. }: &Bout<Self>) -> Setup {
        let (size, (cells, mut wanted)) = (board.size[0], cell_counts(board));
        let mut stream = Stream::new(seeds.board);
        let mut filled = Vec::with_capacity(wanted);
        // Selection sampling: every set of cells is as likely, and it comes out in reading order.
        for index in 0..cells {
            if wanted > 0 && (stream.below((cells - index) as u32) as usize) < wanted {
                filled.push(Cell { x: (index % usize::from(size)) as u8, y: (index / usize::from(size)) as u8 });
                wanted -= 1;
            }
        }
        Setup { size, filled }
    }

    fn to_act(&self) -> &[Seat] {
        if self.moves.len().is_multiple_of(2) { &[0] } else { &[1] }
    }

    fn view(&self, _seat: Seat) -> &Cram {
        self
    }

    fn outcome(&self) -> Option<Outcome> {
        let winner = 1 - self.to_act()[0];
        (!self.board.has_room()).then(|| Outcome {
            winner: Some(winner),
            reason: "no-move",
            scores: vec![f64::from(winner == 0), f64::from(winner == 1)],
        })
    }

    fn agent_steps(&self) -> u64 {
        self.moves.len() as u64
    }

    fn extend(&self, frame: &mut Frame) {
        frame.moves.extend(self.moves.last().into_iter().flat_map(Domino::coordinates));
    }

    fn analyse(&self, depth: Depth) -> Option<Analysis> {
        crate::analysis::analyse(self, depth)
    }

    fn searches(strategy: &Strategy) -> bool {
        matches!(strategy, Strategy::Master | Strategy::Sighted(_))
    }

    fn player(strategy: &Strategy, stream: Stream) -> Box<dyn Player<Self>> {
        strategy.player(stream)
    }
}

/// All the cells of a board, and the filled ones.
fn cell_counts(board: &Settings) -> (usize, usize) {
    let cells = usize::from(board.size[0]).pow(2);
    (cells, (cells as f64 * board.filled).round() as usize)
}
