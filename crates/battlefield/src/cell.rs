use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

/// Counted from the upper left corner. The difference of two cells is a `Cell` too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "[i16; 2]", into = "[i16; 2]")]
pub struct Cell {
    pub x: i16,
    pub y: i16,
}

impl Cell {
    #[inline]
    pub const fn new(x: i16, y: i16) -> Self {
        Self { x, y }
    }

    /// A diagonal step counts as one.
    #[inline]
    pub fn distance(self, other: Self) -> u32 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y)).into()
    }

    /// The square of the distance as the crow flies.
    #[inline]
    pub fn spread(self, other: Self) -> u32 {
        u32::from(self.x.abs_diff(other.x)).pow(2) + u32::from(self.y.abs_diff(other.y)).pow(2)
    }

    /// The nearest of the eight directions. None for the same cell.
    pub fn bearing(self, to: Self) -> Option<Direction> {
        let Self { x, y } = to - self;
        // 12 / 29 is the tangent of half the angle between two directions.
        let along = |this: i16, other: i16| {
            if 29 * i32::from(this.abs()) > 12 * i32::from(other.abs()) { this.signum() } else { 0 }
        };
        Direction::ALL.into_iter().find(|direction| direction.offset() == Self::new(along(x, y), along(y, x)))
    }

    /// The mean, rounded.
    pub fn centre(cells: impl IntoIterator<Item = Self>) -> Option<Self> {
        let add =
            |(x, y, count): (i32, i32, i32), cell: Self| (x + i32::from(cell.x), y + i32::from(cell.y), count + 1);
        let (x, y, count) = cells.into_iter().fold((0, 0, 0), add);
        let mean = |sum: i32| (2 * sum + count).div_euclid(2 * count) as i16;
        (count > 0).then(|| Self::new(mean(x), mean(y)))
    }

    /// The square of cells within `radius`, row by row.
    pub fn around(self, radius: i16) -> impl Iterator<Item = Self> {
        (-radius..=radius).flat_map(move |y| (-radius..=radius).map(move |x| self + Self::new(x, y)))
    }
}

impl Add for Cell {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Add<Direction> for Cell {
    type Output = Self;

    #[inline]
    fn add(self, direction: Direction) -> Self {
        self + direction.offset()
    }
}

impl Sub for Cell {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl From<[i16; 2]> for Cell {
    #[inline]
    fn from([x, y]: [i16; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Cell> for [i16; 2] {
    fn from(Cell { x, y }: Cell) -> Self {
        [x, y]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Direction {
    pub const ALL: [Self; 8] = {
        use Direction::*;
        [North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest]
    };

    #[inline]
    pub fn offset(self) -> Cell {
        const OFFSETS: [[i16; 2]; 8] = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];
        OFFSETS[self as usize].into()
    }

    /// Clockwise, by eighths of a turn.
    #[inline]
    pub fn turned(self, eighths: usize) -> Self {
        Self::ALL[(self as usize + eighths) % 8]
    }

    #[inline]
    pub fn opposite(self) -> Self {
        self.turned(4)
    }

    /// From the true frame into a side's own, or back.
    #[inline]
    pub(crate) fn in_frame(self, side: usize) -> Self {
        self.turned(4 * side)
    }

    /// From 0 to 4.
    pub(crate) fn eighths_from(self, other: Self) -> usize {
        let apart = (self as usize).abs_diff(other as usize);
        apart.min(8 - apart)
    }

    /// Where a place of a shape that is drawn facing north lies when the shape faces this way. On a diagonal each rank fills
    /// the gaps of the one ahead, so rows stay straight and the shape as dense as it was, which a true rotation would not give.
    pub fn orient(self, place: Cell) -> Cell {
        let (right, behind) = (self.turned(2).offset(), self.opposite().offset());
        let back =
            if behind.x * behind.y == 0 { [place.y; 2] } else { [(place.y + 1).div_euclid(2), place.y.div_euclid(2)] };
        Cell::new(place.x * right.x + back[0] * behind.x, place.x * right.y + back[1] * behind.y)
    }
}
