//! Who sits where in game number `n`.
//!
//! A fixture is computed from its number, so a job keeps no list of games, and one that is resumed or lengthened plays
//! the games that an unbroken one would have.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Everyone in every game, moving up one seat each time.
    Rotation,
    /// Each pair on both seats.
    RoundRobin,
    /// The first player against each of the others, on both seats.
    Gauntlet,
}

#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    pub format: Format,
    pub players: usize,
    pub boards: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fixture {
    pub round: u64,
    pub board: usize,
    /// The player in each seat.
    pub seats: Vec<usize>,
}

impl Schedule {
    pub fn games_per_round(&self) -> u64 {
        let per_board = match self.format {
            Format::Rotation => self.players,
            Format::RoundRobin => self.players * (self.players - 1),
            Format::Gauntlet => 2 * (self.players - 1),
        };
        (per_board * self.boards) as u64
    }

    /// Games count from 0. In a tournament, one more player adds games only at the end of each round.
    pub fn fixture(&self, game: u64) -> Fixture {
        let (round, slot) = (game / self.games_per_round(), (game % self.games_per_round()) as usize);
        let table = if self.format == Format::Rotation { self.players } else { 2 };
        let (pair, board, turn) = (slot / table / self.boards, slot / table % self.boards, slot % table);
        let mut seats = match self.format {
            Format::Rotation => (0..self.players).collect(),
            Format::Gauntlet => vec![0, pair + 1],
            Format::RoundRobin => {
                let later = (8 * pair + 1).isqrt().div_ceil(2);
                vec![pair - later * (later - 1) / 2, later]
            }
        };
        seats.rotate_left(turn);
        Fixture { round, board, seats }
    }
}
