use serde::{Deserialize, Serialize};

/// Column `x` and row `y` from the top, both from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cell {
    pub x: u8,
    pub y: u8,
}

/// Two cells, in the order in which the player named them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Domino(pub Cell, pub Cell);

impl Domino {
    /// From the solver's cells, in either order.
    pub(crate) fn of(spots: [[u8; 2]; 2]) -> Self {
        let [a, b] = spots.map(|[x, y]| Cell { x, y });
        Self(a.min(b), a.max(b))
    }

    pub(crate) fn coordinates(&self) -> [u8; 4] {
        [self.0.x, self.0.y, self.1.x, self.1.y]
    }
}

/// Why a domino cannot be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misfit {
    OffBoard,
    Apart,
    Covered(Cell),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Board {
    columns: u8,
    rows: u8,
    /// Whether opposite edges join. Such a board has at least three rows and columns.
    wraps: bool,
    free: Vec<bool>,
    /// How many places a domino still fits, kept up to date so that the end needs no search.
    places: u32,
}

impl Board {
    pub fn new(columns: u8, rows: u8, wraps: bool) -> Self {
        let (width, height) = (u32::from(columns), u32::from(rows));
        let places = 2 * width * height - if wraps { 0 } else { width + height };
        Self { columns, rows, wraps, free: vec![true; (width * height) as usize], places }
    }

    pub fn columns(&self) -> u8 {
        self.columns
    }

    pub fn rows(&self) -> u8 {
        self.rows
    }

    pub fn wraps(&self) -> bool {
        self.wraps
    }

    pub(crate) fn area(&self) -> usize {
        self.free.len()
    }

    pub fn has_room(&self) -> bool {
        self.places > 0
    }

    pub(crate) fn contains(&self, cell: Cell) -> bool {
        cell.x < self.columns && cell.y < self.rows
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        self.contains(cell) && self.free[self.index(cell)]
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |y| (0..columns).map(move |x| Cell { x, y }))
    }

    /// The dominoes that fit with their first half on `cell`: to the right, then down.
    pub fn places_at(&self, cell: Cell) -> impl Iterator<Item = Domino> {
        let [right, down, ..] = self.neighbours(cell);
        let free = self.is_free(cell);
        [right, down]
            .into_iter()
            .filter(move |&other| free && self.is_free(other))
            .map(move |other| Domino(cell, other))
    }

    /// Every domino that fits, in reading order.
    pub fn places(&self) -> impl Iterator<Item = Domino> {
        self.cells().flat_map(|cell| self.places_at(cell))
    }

    pub(crate) fn check(&self, Domino(a, b): Domino) -> Result<(), Misfit> {
        if !self.contains(a) || !self.contains(b) {
            Err(Misfit::OffBoard)
        } else if !self.neighbours(a).contains(&b) {
            Err(Misfit::Apart)
        } else {
            [a, b].into_iter().find(|&cell| !self.is_free(cell)).map_or(Ok(()), |cell| Err(Misfit::Covered(cell)))
        }
    }

    pub fn place(&mut self, domino: Domino) -> Result<(), Misfit> {
        self.check(domino)?;
        self.cover(domino.0);
        self.cover(domino.1);
        Ok(())
    }

    /// Does nothing to a cell that is not free.
    pub fn cover(&mut self, cell: Cell) {
        if self.is_free(cell) {
            let index = self.index(cell);
            self.free[index] = false;
            self.places -= self.neighbours(cell).map(|other| u32::from(self.is_free(other))).iter().sum::<u32>();
        }
    }

    /// Right, down, left and up. Past an edge that does not join they are off the board.
    pub(crate) fn neighbours(&self, Cell { x, y }: Cell) -> [Cell; 4] {
        let after = |at: u8, length| if self.wraps && at == length - 1 { 0 } else { at.wrapping_add(1) };
        let before = |at: u8, length| if self.wraps && at == 0 { length - 1 } else { at.wrapping_sub(1) };
        [
            Cell { x: after(x, self.columns), y },
            Cell { x, y: after(y, self.rows) },
            Cell { x: before(x, self.columns), y },
            Cell { x, y: before(y, self.rows) },
        ]
    }

    /// Where a cell is when the board is turned half round.
    pub(crate) fn turn(&self, cell: Cell) -> Cell {
        Cell { x: self.columns - 1 - cell.x, y: self.rows - 1 - cell.y }
    }

    pub(crate) fn index(&self, cell: Cell) -> usize {
        usize::from(cell.y) * usize::from(self.columns) + usize::from(cell.x)
    }
}
