//! Who sees what.
//!
//! The line between the centres of two cells is blocked where it passes through a mountain, or through a corner at which
//! two mountains touch. That is the same from either end, and on a turned map. An army's view is not traced line by
//! line: what can be seen from a cell is worked out once, as rows of bits, from the shadows of the mountains around it.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use crate::{Cell, Direction, Terrain};

/// No unit sees further, so that one row of its view fits a word.
const FURTHEST: i16 = 31;
const SPAN: usize = 2 * FURTHEST as usize + 1;

/// Something that blocks lines, at twice its offset from the eye: a mountain if that is even, else a corner.
#[derive(Clone, Copy)]
struct Blocker(Cell);

impl Blocker {
    fn hides(self, target: Cell) -> bool {
        let [x, y, to_x, to_y] = [self.0.x, self.0.y, target.x, target.y].map(i32::from);
        let is_between = |at: i32, to: i32| (0.min(2 * to)..=0.max(2 * to)).contains(&at);
        let width = if x % 2 == 0 { to_x.abs() + to_y.abs() } else { 1 };
        is_between(x, to_x) && is_between(y, to_y) && (x * to_y - y * to_x).abs() < width && self.0 != target + target
    }

    /// The rows of a view, with a bit for each cell that it hides.
    fn shadow(self) -> &'static [u64; SPAN] {
        static SHADOWS: [OnceLock<Box<[u64; SPAN]>>; 4 * SPAN * SPAN] = [const { OnceLock::new() }; 4 * SPAN * SPAN];
        let [x, y] = [self.0.x, self.0.y].map(|along| (along + 2 * FURTHEST) as usize);
        let bit = |x: i16, row: usize| u64::from(self.hides(Cell::new(x, row as i16 - FURTHEST))) << (x + FURTHEST);
        let row = |row| (-FURTHEST..=FURTHEST).map(|x| bit(x, row)).sum();
        SHADOWS[y * 2 * SPAN + x].get_or_init(|| Box::new(std::array::from_fn(row)))
    }
}

impl Terrain {
    /// Whether no mountain blocks sight and shots between two cells of the map.
    #[inline]
    pub fn is_line_clear(&self, from: Cell, to: Cell) -> bool {
        !self.has_mountain_between(from, to) || !self.blockers(from, from, to).any(|blocker| blocker.hides(to - from))
    }

    /// Those in the box with corners `a` and `b`.
    #[inline]
    fn blockers(&self, eye: Cell, a: Cell, b: Cell) -> impl Iterator<Item = Blocker> {
        let (left, right) = (2 * a.x.min(b.x), 2 * a.x.max(b.x));
        (2 * a.y.min(b.y)..=2 * a.y.max(b.y)).flat_map(move |y| {
            let row = &self.blockers[y as usize];
            let inside = row[row.partition_point(|&x| x < left)..].iter().take_while(move |&&x| x <= right);
            inside.map(move |&x| Blocker(Cell::new(x, y) - eye - eye))
        })
    }

    /// By rows, with both coordinates doubled. A mountain with only mountains around it hides nothing of its own.
    pub(crate) fn find_blockers(&self) -> Vec<Vec<i16>> {
        let mut rows = vec![Vec::new(); 2 * self.height() as usize];
        for mountain in self.cells().filter(|&cell| !self.is_open(cell)) {
            let (is_open, twice) = (|way: Direction| self.is_open(mountain + way), mountain + mountain);
            let is_pinched = |way: &Direction| !is_open(*way) && is_open(way.turned(1)) && is_open(way.turned(7));
            let corners = [Direction::SouthWest, Direction::SouthEast].into_iter().filter(is_pinched);
            let face = Direction::ALL.into_iter().any(is_open).then_some(twice);
            corners.map(|way| twice + way).chain(face).for_each(|at| rows[at.y as usize].push(at.x));
        }
        rows
    }
}

/// Cells of one map. As text it is a row of `0` and `1` for each row of the map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<String>", into = "Vec<String>")]
pub struct CellSet {
    width: usize,
    height: usize,
    /// Columns of words, each from top to bottom, with a margin of [`FURTHEST`] bits on the left.
    words: Vec<u64>,
}

impl CellSet {
    pub(crate) fn new(terrain: &Terrain) -> Self {
        Self::empty(terrain.width() as usize, terrain.height() as usize)
    }

    fn empty(width: usize, height: usize) -> Self {
        Self { width, height, words: vec![0; (width / 64 + 2) * height] }
    }

    /// The cell must be on the map.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        let bit = (cell.x + FURTHEST) as usize;
        self.words[bit / 64 * self.height + cell.y as usize] >> (bit % 64) & 1 == 1
    }

    pub(crate) fn clear(&mut self) {
        self.words.fill(0);
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word |= other);
    }
}

impl From<Vec<String>> for CellSet {
    fn from(rows: Vec<String>) -> Self {
        let mut set = Self::empty(rows.iter().map(String::len).max().unwrap_or(0), rows.len());
        for (y, row) in rows.iter().enumerate() {
            for bit in row.match_indices('1').map(|(x, _)| x + FURTHEST as usize) {
                set.words[bit / 64 * set.height + y] |= 1 << (bit % 64);
            }
        }
        set
    }
}

impl From<CellSet> for Vec<String> {
    fn from(set: CellSet) -> Self {
        let sign = |x: usize, y: usize| if set.contains(Cell::new(x as i16, y as i16)) { '1' } else { '0' };
        (0..set.height).map(|y| (0..set.width).map(|x| sign(x, y)).collect()).collect()
    }
}

/// The views from the cells of one map, each worked out when it is first wanted.
pub(crate) struct Vistas {
    /// The longest sight of any unit.
    reach: i16,
    /// For each cell, where its rows start. The first rows are those of a view that nothing blocks.
    starts: Vec<Option<u32>>,
    rows: Vec<u64>,
}

impl Vistas {
    pub(crate) fn new(terrain: &Terrain, reach: u32) -> Self {
        Self { reach: reach as i16, starts: vec![None; terrain.area()], rows: vec![u64::MAX; 2 * reach as usize + 1] }
    }

    /// Adds what is seen from `eye`.
    #[inline]
    pub(crate) fn look(&mut self, terrain: &Terrain, eye: Cell, sight: u32, seen: &mut CellSet) {
        let start = self.starts[terrain.index(eye)].unwrap_or_else(|| self.survey(terrain, eye));
        let (top, bottom) = ((eye.y - sight as i16).max(0), (eye.y + sight as i16).min(terrain.height() - 1));
        let rows = &self.rows[start as usize + (self.reach + top - eye.y) as usize..][..=(bottom - top) as usize];
        let within = (u64::MAX >> (63 - 2 * sight)) << (FURTHEST as u32 - sight);
        let (left, right) = seen.words[eye.x as usize / 64 * seen.height + top as usize..].split_at_mut(seen.height);
        let shift = eye.x % 64;
        for ((left, right), row) in left.iter_mut().zip(right).zip(rows) {
            *left |= (row & within) << shift;
            *right |= (row & within) >> 1 >> (63 - shift);
        }
    }

    #[cold]
    fn survey(&mut self, terrain: &Terrain, eye: Cell) -> u32 {
        let (corner, mut start) = (Cell::new(self.reach, self.reach), 0);
        let (a, b) = (terrain.clamp(eye - corner), terrain.clamp(eye + corner));
        if terrain.has_mountain_between(a, b) {
            start = self.rows.len();
            self.rows.extend_from_within(..=2 * self.reach as usize);
            let rows = &mut self.rows[start..];
            terrain.blockers(eye, a, b).for_each(|blocker| {
                let shadow = &blocker.shadow()[(FURTHEST - self.reach) as usize..];
                rows.iter_mut().zip(shadow).for_each(|(row, hidden)| *row &= !hidden);
            });
        }
        *self.starts[terrain.index(eye)].insert(start as u32)
    }
}
