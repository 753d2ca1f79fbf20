//! Which way is nearer to a goal.
//!
//! Over open ground that is arithmetic. Elsewhere it is a field of distances from the goal, grown only as far as it is
//! asked about. Far goals that lie close together share one field.

use std::sync::Arc;

use ludarium_core::random::Stream;

use crate::{Cell, Direction, Ground, Terrain};

/// Wading takes twice as long and leaves a unit helpless, so a ford is worth a detour.
const WADING: u32 = 3;
/// Within this a goal has a field of its own.
const NEAR: u32 = 10;
/// Beyond this all goals in one region share a field.
const FAR: u32 = 64;
const REGION: i16 = 32;
/// For near goals, for landmarks and for regions.
const MOST_FIELDS: [usize; 3] = [128, 1024, 256];
/// Of one pool. Only the rows that a field reaches take up memory.
const BYTES_OF_FIELDS: usize = 128 << 20;

pub struct Routes {
    terrain: Arc<Terrain>,
    /// Apart, so that the many small fields of near goals do not push out the large ones.
    pools: [Pool; 3],
}

/// How far a cell is from a goal: by the walk, and among equals as the crow flies.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Remoteness {
    pub(super) walk: u32,
    pub(super) spread: u32,
}

/// A goal as seen from one cell.
#[derive(Clone, Copy)]
pub(super) struct Ways {
    pub(super) here: Remoteness,
    /// By direction.
    pub(super) next: [Remoteness; 8],
}

/// What a walker remembers of its route. Once near a goal it keeps to that goal's own field, so that it cannot be passed
/// back and forth between two fields that disagree.
#[derive(Clone, Copy, Default)]
pub(super) struct Homing {
    landmark: Option<Cell>,
    region: Option<Cell>,
}

impl Remoteness {
    pub(super) const NO_WAY: Self = Self { walk: u32::MAX, spread: 0 };
}

impl Ways {
    pub(super) fn best(&self) -> Option<Direction> {
        Direction::ALL
            .into_iter()
            .min_by_key(|&way| self.next[way as usize])
            .filter(|&it| self.next[it as usize] < self.here)
    }
}

impl Routes {
    pub fn new(terrain: Arc<Terrain>) -> Self {
        Self { pools: MOST_FIELDS.map(|most| Pool::new(&terrain, most)), terrain }
    }

    /// Toward a goal that cannot be reached, the ways are those of a crow.
    pub(super) fn ways(&mut self, from: Cell, goal: Cell, homing: &mut Homing) -> Ways {
        let terrain = &*self.terrain;
        let is_plain_sailing = !terrain.is_rough_between(from, goal) || !terrain.is_open(goal);
        let field = (!is_plain_sailing && from != goal).then(|| {
            let (pool, source) = homing.choose(terrain, from, goal);
            self.pools[pool].field(terrain, source).reaching(terrain, from)
        });
        let remoteness = |cell: Cell| Remoteness {
            walk: match field.flatten() {
                Some(lengths) => lengths[terrain.index(cell)].wrapping_sub(1).into(),
                None => cell.distance(goal) + toll(terrain.ground(cell)) - 1,
            },
            spread: cell.spread(goal),
        };
        let mut ways = Ways { here: remoteness(from), next: [Remoteness::NO_WAY; 8] };
        terrain.exits(from).for_each(|way| ways.next[way as usize] = remoteness(from + way));
        ways
    }

    /// Where a lone walker is after at most so many steps.
    pub fn walk(&mut self, from: Cell, goal: Cell, steps: u32) -> Cell {
        let mut homing = Homing::default();
        let next = |&cell: &Cell| self.ways(cell, goal, &mut homing).best().map(|way| cell + way);
        std::iter::successors(Some(from), next).take(steps as usize + 1).last().unwrap_or(from)
    }
}

fn toll(ground: Ground) -> u32 {
    if ground == Ground::River { WADING } else { 1 }
}

impl Homing {
    /// The pool to ask, and the cell that stands for the goal there.
    fn choose(&mut self, terrain: &Terrain, from: Cell, goal: Cell) -> (usize, Cell) {
        let middle =
            |side: i16| terrain.clamp(Cell::new(goal.x / side * side + side / 2, goal.y / side * side + side / 2));
        let landmark =
            [8, 4, 2].into_iter().map(middle).find(|&it| !terrain.has_mountain_between(goal, it)).unwrap_or(goal);
        let region = middle(REGION);
        self.landmark = Some(landmark).filter(|_| from.distance(goal) <= NEAR).or(self.landmark);
        self.region = Some(region).filter(|_| from.distance(goal) <= FAR).or(self.region);
        let mut row = (0..REGION / 2).flat_map(|aside| [aside, -aside]).map(|aside| region + Cell::new(aside, 0));
        match () {
            () if self.landmark == Some(landmark) => (0, goal),
            () if self.region == Some(region) => (1, landmark),
            () => row.find(|&it| terrain.is_open(it)).map_or((1, landmark), |open| (2, open)),
        }
    }
}

struct Pool {
    fields: Vec<Field>,
    most: usize,
    /// For each cell, the field that last had it as its goal.
    slots: Vec<u16>,
    lots: Stream,
}

#[derive(Default)]
struct Field {
    goal: Option<Cell>,
    /// The tolls of a cell and of all that follow it on the way to the goal, or 0 if it is not reached yet.
    lengths: Vec<u16>,
    /// The cells that are yet to be spread from, by length modulo 4.
    frontier: [Vec<Cell>; 4],
    length: u16,
    /// The first and the last row that has been written to.
    rows: (i16, i16),
}

impl Pool {
    fn new(terrain: &Terrain, most: usize) -> Self {
        let most = (BYTES_OF_FIELDS / size_of::<u16>() / terrain.area()).min(most);
        Self { fields: Vec::new(), most, slots: vec![0; terrain.area()], lots: Stream::new(0) }
    }

    fn field(&mut self, terrain: &Terrain, goal: Cell) -> &mut Field {
        let slot = &mut self.slots[terrain.index(goal)];
        if self.fields.get(usize::from(*slot)).is_none_or(|field| field.goal != Some(goal)) {
            let is_full = self.fields.len() == self.most;
            self.fields.extend((!is_full).then(|| Field { lengths: vec![0; terrain.area()], ..Field::default() }));
            // Walkers ask in the same order round after round, so to drop the least recently used would miss every time.
            *slot = if is_full { self.lots.below(self.most as u32) as u16 } else { self.fields.len() as u16 - 1 };
            self.fields[usize::from(*slot)].restart(terrain, goal);
        }
        &mut self.fields[usize::from(*slot)]
    }
}

impl Field {
    fn restart(&mut self, terrain: &Terrain, goal: Cell) {
        let [first, last] = [self.rows.0, self.rows.1 + 1].map(|row| terrain.index(Cell::new(0, row)));
        self.lengths[first..last].fill(0);
        self.frontier.iter_mut().for_each(Vec::clear);
        (self.goal, self.length, self.rows) = (Some(goal), 1, (goal.y, goal.y));
        self.lengths[terrain.index(goal)] = 1;
        self.frontier[1].push(goal);
    }

    /// The lengths, grown until they cover a cell and its neighbours. None if it is cut off from the goal.
    fn reaching(&mut self, terrain: &Terrain, cell: Cell) -> Option<&[u16]> {
        let wanted = terrain.index(cell);
        while !(1..self.length).contains(&self.lengths[wanted])
            && self.frontier.iter().any(|it| !it.is_empty())
            && self.length < u16::MAX - 4
        {
            let mut ring = std::mem::take(&mut self.frontier[self.length as usize % 4]);
            for cell in ring.drain(..) {
                for next in terrain.exits(cell).map(|way| cell + way) {
                    let index = terrain.index(next);
                    if self.lengths[index] == 0 {
                        self.lengths[index] = self.length + toll(terrain.ground_at(index)) as u16;
                        self.frontier[self.lengths[index] as usize % 4].push(next);
                    }
                }
            }
            self.frontier[self.length as usize % 4] = ring;
            self.length += 1;
            self.rows = ((self.rows.0 - 1).max(0), (self.rows.1 + 1).min(terrain.height() - 1));
        }
        (self.lengths[wanted] != 0).then_some(&self.lengths)
    }
}
