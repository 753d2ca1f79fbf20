//! The built-in players, which can all join a game at any position. Those here take constant time a move on average.

use ludarium_core::random::Stream;
use ludarium_core::{BuiltIn, Fault, Player};

use crate::master::{Master, Sighted};
use crate::{Cell, Cram, Domino};

#[derive(Clone, Copy, Debug)]
pub enum Strategy {
    Random,
    First,
    Mirror,
    /// At random until no region has more than this many cells, and perfectly from then on.
    Sighted(usize),
    Master,
}

impl Strategy {
    pub(crate) const BUILT_INS: &'static [BuiltIn<Self>] = &[
        BuiltIn { name: "random", about: "Any free place, each as likely", strategy: || Self::Random },
        BuiltIn { name: "first", about: "The first free place in reading order", strategy: || Self::First },
        BuiltIn {
            name: "mirror",
            about: "The last move turned half round, or else at random",
            strategy: || Self::Mirror,
        },
        BuiltIn {
            name: "novice",
            about: "At random, and perfectly once no region has over 8 cells",
            strategy: || Self::Sighted(8),
        },
        BuiltIn {
            name: "student",
            about: "At random, and perfectly once no region has over 16 cells",
            strategy: || Self::Sighted(16),
        },
        BuiltIn {
            name: "expert",
            about: "At random, and perfectly once no region has over 28 cells",
            strategy: || Self::Sighted(28),
        },
        BuiltIn {
            name: "master",
            about: "Steers toward positions that it will solve first, and then plays perfectly",
            strategy: || Self::Master,
        },
    ];

    pub(crate) fn player(self, stream: Stream) -> Box<dyn Player<Cram>> {
        let random = Random { stream, candidates: Vec::new() };
        match self {
            Self::Random => Box::new(random),
            Self::First => Box::new(First { cell: Cell { x: 0, y: 0 } }),
            Self::Mirror => Box::new(Mirror(random)),
            Self::Sighted(cells) => Box::new(Sighted::new(cells, random)),
            Self::Master => Box::new(Master::new(random.stream)),
        }
    }
}

pub(crate) struct Random {
    stream: Stream,
    /// Every place that fits, among some that no longer do. Those are dropped as they are drawn.
    candidates: Vec<Domino>,
}

impl Player<Cram> for Random {
    fn act(&mut self, game: &Cram) -> Result<Domino, Fault> {
        let board = game.board();
        if self.candidates.is_empty() {
            self.candidates.reserve(2 * board.area());
            board.places().for_each(|place| self.candidates.push(place));
        }
        loop {
            let drawn = self.stream.below(self.candidates.len() as u32);
            let place = self.candidates.swap_remove(drawn as usize);
            if board.is_free(place.0) && board.is_free(place.1) {
                return Ok(place);
            }
        }
    }
}

struct First {
    /// No domino fits on a cell before this one.
    cell: Cell,
}

impl Player<Cram> for First {
    fn act(&mut self, game: &Cram) -> Result<Domino, Fault> {
        loop {
            if let Some(place) = game.board().places_at(self.cell).next() {
                return Ok(place);
            }
            let Cell { x, y } = self.cell;
            self.cell = if x + 1 < game.board().columns() { Cell { x: x + 1, y } } else { Cell { x: 0, y: y + 1 } };
        }
    }
}

struct Mirror(Random);

impl Player<Cram> for Mirror {
    fn act(&mut self, game: &Cram) -> Result<Domino, Fault> {
        let board = game.board();
        let mirrored = game.last_move().map(|Domino(a, b)| Domino(board.turn(a), board.turn(b)));
        mirrored.filter(|&domino| board.check(domino).is_ok()).map_or_else(|| self.0.act(game), Ok)
    }
}
