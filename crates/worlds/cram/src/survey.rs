//! The regions of a position, kept up to date as moves are made, and the winning move that their values give.

use ludarium_cram_solver::{Patience, Pick, Solver, Stopped};

use crate::part::Part;
use crate::{Board, Cell, Cram, Domino};

/// The owner of a cell that is in no part.
const NOBODY: u32 = u32::MAX;

pub(crate) struct Survey {
    /// Those with room for a domino.
    pub(crate) parts: Vec<Part>,
    /// For each cell, its part's place in `parts`.
    owners: Vec<u32>,
    /// How many of the game's moves are taken into account.
    moves: usize,
}

impl Survey {
    pub(crate) fn of(board: &Board) -> Self {
        let mut survey = Self { parts: Vec::new(), owners: vec![NOBODY; board.area()], moves: 0 };
        survey.divide(board, &Part::new(board.cells().collect(), 0));
        survey
    }

    /// `slot` is empty, or holds the survey of an earlier position in this game.
    pub(crate) fn follow<'a>(slot: &'a mut Option<Self>, game: &Cram) -> &'a mut Self {
        let (board, moves) = (game.board(), game.moves());
        let survey = slot.get_or_insert_with(|| Self { moves: moves.len(), ..Self::of(board) });
        for Domino(cell, _) in &moves[std::mem::replace(&mut survey.moves, moves.len())..] {
            // With two moves in one part, the first has dealt with both.
            if let Some(whole) = survey.remove(board, *cell) {
                survey.divide(board, &whole);
            }
        }
        survey
    }

    fn remove(&mut self, board: &Board, cell: Cell) -> Option<Part> {
        let owner = Some(self.owners[board.index(cell)]).filter(|&owner| owner != NOBODY)?;
        let removed = self.parts.swap_remove(owner as usize);
        let moved = self.parts.get(owner as usize).map(|part| (part, owner));
        for (part, owner) in moved.into_iter().chain([(&removed, NOBODY)]) {
            part.cells.iter().for_each(|&cell| self.owners[board.index(cell)] = owner);
        }
        Some(removed)
    }

    fn divide(&mut self, board: &Board, whole: &Part) {
        for &start in whole.cells.iter().filter(|&&cell| board.is_free(cell)) {
            let number = self.parts.len() as u32;
            let take = |cell| {
                let owner = &mut self.owners[board.index(cell)];
                (*owner == NOBODY).then(|| *owner = number).is_some()
            };
            match Part::around(board, start, take) {
                Some(part) if part.places == 0 => self.owners[board.index(start)] = NOBODY,
                Some(mut part) => {
                    part.inherit(whole);
                    self.parts.push(part);
                }
                None => {}
            }
        }
    }

    /// Works out the value of every part with up to this many cells.
    pub(crate) fn solve_up_to(
        &mut self,
        cells: usize,
        board: &Board,
        solver: &Solver,
        patience: Patience,
    ) -> Result<(), Stopped> {
        let mut parts = self.parts.iter_mut().filter(|part| part.value.is_none() && part.cells.len() <= cells);
        parts.try_for_each(|part| part.solve(board, solver, patience).map(drop))
    }

    /// None if the position is lost.
    pub(crate) fn winning_move(
        &mut self,
        board: &Board,
        solver: &Solver,
        pick: Pick,
        patience: Patience,
    ) -> Result<Option<Domino>, Stopped> {
        let unsolved = self.parts.iter().enumerate().filter(|(_, part)| part.value.is_none());
        let hardest = unsolved.max_by_key(|(_, part)| part.places).map(|(at, _)| at);
        let mut total = 0;
        for (_, part) in self.parts.iter_mut().enumerate().filter(|(at, _)| Some(*at) != hardest) {
            total ^= part.solve(board, solver, patience)?;
        }
        // One move that balances the others is far cheaper to find than the hardest part's value.
        if let Some(part) = hardest.map(|at| &mut self.parts[at]) {
            if let Some(spots) = solver.move_to(part.region(board).ok_or(Stopped)?, total, pick, patience)? {
                return Ok(Some(Domino::of(spots)));
            }
            total ^= part.solve(board, solver, patience)?;
        }
        // A part can be given any lower value. The smallest that will do leaves the position hardest for the opponent.
        let lowerable =
            self.parts.iter_mut().filter_map(|part| Some((part.value.filter(|value| value ^ total < *value)?, part)));
        let Some((value, part)) = lowerable.min_by_key(|(_, part)| part.places) else { return Ok(None) };
        Ok(solver.move_to(part.region(board).ok_or(Stopped)?, value ^ total, pick, patience)?.map(Domino::of))
    }
}
