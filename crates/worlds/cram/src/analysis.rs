//! What the solver can tell of a whole game: its regions' values, who was winning, and how.
//!
//! The regions are found by taking the moves back, since joining regions costs far less than watching them split.

use std::collections::BTreeSet;

use ludarium_core::{Analysis, Depth, Slip};
use ludarium_cram_solver::{Pick, Solver};
use serde::Serialize;
use ts_rs::TS;

use crate::part::Part;
use crate::{Board, Cell, Cram, Domino};

/// A quick look solves every region with up to this many cells, and no other.
const QUICK_CELLS: usize = 28;
/// A deep look goes on to the easiest of those with up to this many, until this work is done.
const DEEP_CELLS: usize = 64;
const DEEP_WORK: u64 = 20_000_000;

#[derive(Serialize, TS)]
#[ts(rename = "CramFindings")]
pub struct Findings {
    /// The regions whose values are known.
    regions: Vec<Tenure>,
    /// For each step from 0, the XOR of all its regions' values.
    totals: Vec<Option<u32>>,
    /// For each step from 0, a winning move as `x, y, x, y`.
    hints: Vec<Option<[u8; 4]>>,
}

/// A region: the column and row of one of its cells, the first and last step at which it stands, and its value.
#[derive(Serialize, TS)]
#[ts(rename = "CramRegion")]
pub struct Tenure(u8, u8, usize, usize, u32);

/// A region that stood from one step to another. One too large to solve has no cells listed.
struct Stay {
    part: Part,
    steps: [usize; 2],
}

/// None if there is no memory for it.
pub(crate) fn analyse(game: &Cram, depth: Depth) -> Option<Analysis> {
    let (most_cells, bytes) = if depth == Depth::Quick { (QUICK_CELLS, 1 << 19) } else { (DEEP_CELLS, 32 << 20) };
    let (board, mut stays, solver) = (game.board(), stays(game, most_cells), Solver::new(bytes).ok()?);
    stays.sort_by_key(|stay| (stay.part.cells.len() > QUICK_CELLS, stay.part.places));
    let mut work = DEEP_WORK;
    for part in stays.iter_mut().map(|stay| &mut stay.part) {
        let is_owed = part.cells.len() <= QUICK_CELLS;
        let mut patience = |done| {
            work = work.saturating_sub(if is_owed { 0 } else { done });
            is_owed || work > 0
        };
        let _ = patience(0).then(|| part.solve(board, &solver, &mut patience));
    }
    let findings = findings(board, &mut stays, game.moves().len(), &solver);
    let is_slip = |pair: &[Option<u32>]| pair.iter().all(|total| total.is_some_and(|total| total != 0));
    let slips = findings.totals.windows(2).enumerate().filter(|(_, pair)| is_slip(pair));
    Some(Analysis {
        slips: slips.map(|(before, _)| Slip { step: before as u64 + 1, seat: before % 2 }).collect(),
        findings: serde_json::to_value(&findings).expect("plain data"),
    })
}

/// Every region with room for a domino that the game has had.
fn stays(game: &Cram, most_cells: usize) -> Vec<Stay> {
    let (board, last) = (game.board(), game.moves().len());
    let mut past = Past { board, most_cells, stays: Vec::new(), heirs: Vec::new(), firsts: vec![None; board.area()] };
    board.cells().filter(|&cell| board.is_free(cell)).for_each(|cell| past.free(cell, last));
    for (before, &Domino(a, b)) in game.moves().iter().enumerate().rev() {
        past.free(a, before);
        past.free(b, before);
    }
    past.stays.retain(|stay| stay.part.places > 0 && stay.steps[0] <= stay.steps[1]);
    past.stays
}

/// A game that is being taken back.
struct Past<'a> {
    board: &'a Board,
    most_cells: usize,
    stays: Vec<Stay>,
    /// For each stay, one that it has been joined into, or itself.
    heirs: Vec<usize>,
    /// For each free cell, the first stay that had it.
    firsts: Vec<Option<usize>>,
}

impl Past<'_> {
    /// Joins the regions around `cell`, which was free until `step`.
    fn free(&mut self, cell: Cell, step: usize) {
        let (new, mut cells, mut places, mut is_listed) = (self.stays.len(), vec![cell], 0, true);
        self.heirs.push(new);
        for other in self.board.neighbours(cell).into_iter().filter(|&other| self.board.contains(other)) {
            let Some(mut old) = self.firsts[self.board.index(other)] else { continue };
            while self.heirs[old] != old {
                self.heirs[old] = self.heirs[self.heirs[old]];
                old = self.heirs[old];
            }
            places += 1;
            if old != new {
                let stay = &mut self.stays[old];
                (self.heirs[old], stay.steps[0]) = (new, step + 1);
                cells.extend(&stay.part.cells);
                places += stay.part.places;
                is_listed &= !stay.part.cells.is_empty();
            }
        }
        self.firsts[self.board.index(cell)] = Some(new);
        let cells = if is_listed && cells.len() <= self.most_cells { cells } else { Vec::new() };
        self.stays.push(Stay { part: Part::new(cells, places), steps: [0, step] });
    }
}

fn findings(board: &Board, stays: &mut [Stay], last: usize, solver: &Solver) -> Findings {
    let mut changes = vec![Vec::new(); last + 2];
    for (at, Stay { steps: [from, to], .. }) in stays.iter().enumerate() {
        changes[*from].push(at);
        changes[to + 1].push(at);
    }
    // The regions that stand, with the unknown first, and those of each value from the easiest.
    let (mut standing, mut known_total) = (BTreeSet::new(), 0);
    let (mut totals, mut hints) = (Vec::new(), Vec::new());
    for changed in &changes[..=last] {
        for &at in changed {
            let value = stays[at].part.value;
            known_total ^= value.unwrap_or(0);
            if !standing.remove(&(value, at)) {
                standing.insert((value, at));
            }
        }
        let total = standing.first().is_none_or(|(value, _)| value.is_some()).then_some(known_total);
        let hint = total.filter(|&total| total != 0).and_then(|total| {
            let mut lowerable =
                standing.range((Some(1 << total.ilog2()), 0)..).filter_map(|&(value, at)| Some((value?, at)));
            let (value, at) = lowerable.find(|(value, _)| value ^ total < *value)?;
            solver.move_to(stays[at].part.region(board)?, value ^ total, Pick::Any, &mut |_| true).ok()?
        });
        totals.push(total);
        hints.push(hint.map(|spots| Domino::of(spots).coordinates()));
    }
    let tenure = |Stay { part, steps: [from, to] }: &Stay| {
        part.value.map(|value| Tenure(part.cells[0].x, part.cells[0].y, *from, *to, value))
    };
    Findings { regions: stays.iter().filter_map(tenure).collect(), totals, hints }
}
