//! One region of a position, and the solver's answers about it.

use ludarium_cram_solver::{Patience, Region, Solver, Spot, Stopped};

use crate::{Board, Cell};

/// Up to this many cells, a region is solved afresh in well under a millisecond.
pub(crate) const EASY: usize = 22;

/// Free cells that hang together. The solver's own [`Region`] is made from it only when that is asked.
pub(crate) struct Part {
    pub(crate) cells: Vec<Cell>,
    /// How many places a domino fits.
    pub(crate) places: u32,
    pub(crate) value: Option<u32>,
    /// As the solver has seen it, if it has.
    region: Option<Region>,
}

impl Part {
    pub(crate) fn new(cells: Vec<Cell>, places: u32) -> Self {
        Self { cells, places, value: None, region: None }
    }

    /// All that hangs together with `start`, among the cells that `take` accepts. It must accept none twice.
    pub(crate) fn around(board: &Board, start: Cell, mut take: impl FnMut(Cell) -> bool) -> Option<Self> {
        let (mut cells, mut next, mut ends) = (take(start).then(|| vec![start])?, 0, 0);
        while let Some(&cell) = cells.get(next) {
            for other in board.neighbours(cell).into_iter().filter(|&other| board.is_free(other)) {
                cells.extend(take(other).then_some(other));
                ends += 1;
            }
            next += 1;
        }
        Some(Self::new(cells, ends / 2))
    }

    /// Lets the solver find again what it has learnt about this while it was a piece of `whole`.
    pub(crate) fn inherit(&mut self, whole: &Self) {
        self.region = whole.region.as_ref().filter(|_| self.cells.len() > EASY).map(|region| region.part(self.spots()));
    }

    /// The solver's work on a region with this many places, to within a factor of ten or so.
    pub(crate) fn effort(&self) -> u64 {
        16 << (self.places * 3 / 10).min(40)
    }

    /// None if it is spread too widely to be searched.
    pub(crate) fn region(&mut self, board: &Board) -> Option<&Region> {
        if self.region.is_none() {
            self.region = Region::new(self.spots(), board.wraps().then_some([board.columns(), board.rows()]));
        }
        self.region.as_ref()
    }

    pub(crate) fn solve(&mut self, board: &Board, solver: &Solver, patience: Patience) -> Result<u32, Stopped> {
        let value = match self.value {
            Some(value) => value,
            None => solver.value(self.region(board).ok_or(Stopped)?, patience)?,
        };
        Ok(*self.value.insert(value))
    }

    fn spots(&self) -> Vec<Spot> {
        self.cells.iter().map(|cell| [cell.x, cell.y]).collect()
    }
}
