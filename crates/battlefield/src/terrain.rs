//! The ground, and what follows from it alone: where one can step, and what lies in the way.

use serde::{Deserialize, Serialize};

use crate::{Cell, Direction};

pub(crate) const UNREACHED: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Plain,
    Mountain,
    River,
    Grass,
    Tree,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Terrain {
    width: i16,
    height: i16,
    ground: Vec<Ground>,
    /// For each cell, a bit for each direction that can be taken.
    exits: Vec<u8>,
    /// The mountains and the river cells above and to the left of each corner, so that a box is counted at once.
    totals: Vec<[u32; 2]>,
    /// What blocks sight.
    pub(crate) blockers: Vec<Vec<i16>>,
}

impl Terrain {
    /// `ground` is row by row.
    pub fn new(width: usize, ground: Vec<Ground>) -> Self {
        let height = ground.len() / width;
        let mut totals = vec![[0; 2]; (width + 1) * (height + 1)];
        for (y, row) in ground.chunks(width).enumerate() {
            let (mut mountains, mut rivers) = (0, 0);
            for (x, &ground) in row.iter().enumerate() {
                mountains += u32::from(ground == Ground::Mountain);
                rivers += u32::from(ground == Ground::River);
                let above = totals[y * (width + 1) + x + 1];
                totals[(y + 1) * (width + 1) + x + 1] = [above[0] + mountains, above[1] + rivers];
            }
        }
        let mut terrain = Self {
            width: width as i16,
            height: height as i16,
            ground,
            exits: Vec::new(),
            totals,
            blockers: Vec::new(),
        };
        terrain.exits = terrain.cells().map(|cell| terrain.find_exits(cell)).collect();
        terrain.blockers = terrain.find_blockers();
        terrain
    }

    fn find_exits(&self, cell: Cell) -> u8 {
        const DIAGONALS: u8 = 0b1010_1010;
        let open: u8 = Direction::ALL.iter().map(|&way| u8::from(self.is_open(cell + way)) << way as u8).sum();
        let squeezes = DIAGONALS & !open.rotate_left(1) & !open.rotate_right(1);
        if self.is_open(cell) { open & !squeezes } else { 0 }
    }

    pub fn width(&self) -> i16 {
        self.width
    }

    pub fn height(&self) -> i16 {
        self.height
    }

    pub fn area(&self) -> usize {
        self.ground.len()
    }

    /// Row by row, which is the order of their indices.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
    }

    #[inline]
    pub fn index(&self, cell: Cell) -> usize {
        cell.y as usize * self.width as usize + cell.x as usize
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        (cell.x as u16) < self.width as u16 && (cell.y as u16) < self.height as u16
    }

    pub fn clamp(&self, cell: Cell) -> Cell {
        Cell::new(cell.x.clamp(0, self.width - 1), cell.y.clamp(0, self.height - 1))
    }

    /// The cell itself, or the nearest that is no mountain.
    pub fn open_near(&self, cell: Cell) -> Cell {
        let cell = self.clamp(cell);
        let nearest = |radius| cell.around(radius).filter(|&it| self.is_open(it)).min_by_key(|it| it.spread(cell));
        [0, 1, 3, 8, 24].into_iter().find_map(nearest).unwrap_or(cell)
    }

    pub fn centre(&self) -> Cell {
        Cell::new(self.width / 2, self.height / 2)
    }

    /// Beyond the edge all is mountain.
    #[inline]
    pub fn ground(&self, cell: Cell) -> Ground {
        if self.contains(cell) { self.ground[self.index(cell)] } else { Ground::Mountain }
    }

    #[inline]
    pub(crate) fn ground_at(&self, index: usize) -> Ground {
        self.ground[index]
    }

    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.ground(cell) != Ground::Mountain
    }

    #[inline]
    pub(crate) fn can_step(&self, from: Cell, direction: Direction) -> bool {
        self.exits[self.index(from)] >> direction as u8 & 1 == 1
    }

    #[inline]
    pub fn exits(&self, from: Cell) -> impl Iterator<Item = Direction> + use<> {
        let mut left = self.exits[self.index(from)];
        std::iter::from_fn(move || {
            let direction = *Direction::ALL.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(direction)
        })
    }

    /// Whether the box that has these corners, which must be on the map, holds a mountain.
    #[inline]
    pub(crate) fn has_mountain_between(&self, a: Cell, b: Cell) -> bool {
        self.mountains_and_rivers(a, b)[0] > 0
    }

    /// The same for a mountain or a river.
    #[inline]
    pub(crate) fn is_rough_between(&self, a: Cell, b: Cell) -> bool {
        self.mountains_and_rivers(a, b) != [0; 2]
    }

    #[inline]
    fn mountains_and_rivers(&self, a: Cell, b: Cell) -> [u32; 2] {
        let total = |x: i16, y: i16| self.totals[y as usize * (self.width as usize + 1) + x as usize];
        let (left, right, top, bottom) = (a.x.min(b.x), a.x.max(b.x) + 1, a.y.min(b.y), a.y.max(b.y) + 1);
        let [whole, corner, above, beside] =
            [total(right, bottom), total(left, top), total(right, top), total(left, bottom)];
        [0, 1].map(|sort| whole[sort] + corner[sort] - above[sort] - beside[sort])
    }

    /// Where a cell is when the map is turned half round.
    #[inline]
    pub fn turn(&self, cell: Cell) -> Cell {
        Cell::new(self.width - 1 - cell.x, self.height - 1 - cell.y)
    }

    /// From the true frame into a side's own, or back.
    #[inline]
    pub fn in_frame(&self, side: usize, cell: Cell) -> Cell {
        if side == 0 { cell } else { self.turn(cell) }
    }

    pub fn turned(&self) -> Self {
        Self::new(self.width as usize, self.ground.iter().rev().copied().collect())
    }

    /// The steps from the nearest of `sources` to each cell.
    pub(crate) fn steps_from(&self, sources: &[Cell]) -> Vec<u32> {
        let (mut steps, mut reached) = (vec![UNREACHED; self.area()], sources.to_vec());
        sources.iter().for_each(|&source| steps[self.index(source)] = 0);
        let mut done = 0;
        while let Some(&cell) = reached.get(done) {
            let further = steps[self.index(cell)] + 1;
            for next in self.exits(cell).map(|direction| cell + direction) {
                if steps[self.index(next)] == UNREACHED {
                    steps[self.index(next)] = further;
                    reached.push(next);
                }
            }
            done += 1;
        }
        steps
    }
}
