//! The field's vertical strips, each of which runs its bots in an order and from a stream of its own.

use std::ops::Range;

use ludarium_core::bits;

use crate::field::{Cells, Mark, mask, padded};
use crate::turn::Water;

#[derive(Clone, Copy)]
pub(crate) struct Strips {
    pub(crate) count: usize,
    width: usize,
}

impl Strips {
    pub(crate) fn of(width: u32) -> Self {
        Self { count: (width as usize / 64 * 2).max(1), width: width as usize }
    }

    pub(crate) fn columns(self, strip: usize) -> Range<usize> {
        strip * self.width / self.count..(strip + 1) * self.width / self.count
    }

    /// A strip with the nearer half of each neighbour, in up to two pieces because the edges join.
    ///
    /// A strip is at least 32 wide and a turn reaches at most 16 columns, so its bots touch nothing outside this.
    /// The territories of every other strip tile the field.
    pub(crate) fn territory(self, strip: usize) -> [Range<usize>; 2] {
        let middle = |strip: usize| {
            let columns = self.columns(strip % self.count);
            columns.start.midpoint(columns.end)
        };
        let (start, end) = (middle(strip + self.count - 1), middle(strip + 1));
        if start < end { [start..end, 0..0] } else { [start..self.width, 0..end] }
    }
}

/// Runs each bot in `columns` that has neither run nor been born in this turn.
pub(crate) fn run(water: &mut Water, columns: Range<usize>) {
    let (leftward, upward) = (water.stream.below(2) == 1, water.stream.below(2) == 1);
    let (height, stride, waiting) = (water.rows.len(), water.cells.stride, Mark::bot_after(water.turn + 1));
    let (chunks, before) = (height.div_ceil(64), water.events.bot_turns);
    for column in 0..columns.len() {
        let top = if leftward { columns.end - 1 - column } else { columns.start + column } * stride + 1;
        for chunk in 0..chunks {
            let first = 64 * if upward { chunks - 1 - chunk } else { chunk };
            // No waiting bot can arrive in a cell, so this can only be too many.
            let marks = padded(water.cells.marks(top + first..(top + first + 64).min(columns.end * stride)));
            let candidates = mask(&marks, waiting) & u64::MAX >> 64usize.saturating_sub(height - first);
            if candidates == 0 {
                continue;
            }
            let (candidates, flip) = if upward { (candidates.reverse_bits(), 63) } else { (candidates, 0) };
            for y in bits(candidates).map(|bit| first + (bit ^ flip)) {
                water.cells.prefetch(top + y, leftward);
                if water.cells.mark(top + y) == waiting {
                    water.run_bot(top + y, y);
                }
            }
        }
    }
    if water.events.bot_turns > before {
        water.events.last_active = water.turn;
    }
}

/// Lets organics above an empty cell fall one row. A pile falls as one, so only its two ends change.
pub(crate) fn fall(cells: &mut Cells, columns: Range<usize>) {
    let marks = cells.marks(columns.start * cells.stride..columns.end * cells.stride);
    let mut empty_below = 0;
    for first in (0..marks.len().div_ceil(64)).rev().map(|chunk| 64 * chunk) {
        let chunk = &padded(&marks[first..]);
        let (organics, empty) = (mask(chunk, Mark::ORGANICS), mask(chunk, Mark::EMPTY));
        let unsupported = organics & (empty >> 1 | empty_below << 63);
        empty_below = empty & 1;
        if unsupported == 0 {
            continue;
        }
        for bottom in bits(unsupported.reverse_bits()).map(|bit| first + 63 - bit) {
            let pile = marks[..bottom].iter().rev().take_while(|&&mark| mark == Mark::ORGANICS.0).count();
            marks.swap(bottom - pile, bottom + 1);
        }
    }
}
