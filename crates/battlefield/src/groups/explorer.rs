//! Where to look next.

use crate::terrain::UNREACHED;
use crate::{Cell, Knowledge, Soldier};

const SPACING: i16 = 6;
/// One choice weighs no more lookouts than this.
const MOST_WEIGHED: usize = 128;
/// In cells of walking, what it counts against a lookout that another is on the way to it.
const CROWDING: u32 = 14;

/// Lookouts all over the map. The unseen come first, those opposite home before the rest, and then the longest unseen.
pub struct Explorer {
    lookouts: Vec<Lookout>,
    choices: usize,
    /// By unit number.
    errands: Vec<Errand>,
}

struct Lookout {
    cell: Cell,
    /// A round, or 0.
    last_seen: u32,
    /// Those sent to it since.
    sent: u32,
}

/// The lookout that a unit or a group has been sent to.
#[derive(Clone, Copy, Default)]
pub struct Errand(Option<(usize, u32)>);

impl Explorer {
    pub fn new(knowledge: &Knowledge) -> Self {
        let (terrain, steps) = (&knowledge.terrain, knowledge.terrain.steps_from(&[knowledge.home]));
        let spacing = SPACING.min(terrain.width().max(terrain.height()) / 4).max(1);
        let middles = terrain.cells().filter(|cell| cell.x % spacing == 0 && cell.y % spacing == 0);
        let lookout = |corner: Cell| {
            let middle = corner + Cell::new(spacing / 2, spacing / 2);
            let is_reached = |&cell: &Cell| terrain.contains(cell) && steps[terrain.index(cell)] != UNREACHED;
            let nearest = || middle.around(spacing / 2).filter(is_reached).min_by_key(|cell| cell.spread(middle));
            Some(Lookout { cell: Some(middle).filter(is_reached).or_else(nearest)?, last_seen: 0, sent: 0 })
        };
        Self { lookouts: middles.filter_map(lookout).collect(), choices: 0, errands: Vec::new() }
    }

    /// Call it in every round.
    pub fn look(&mut self, knowledge: &Knowledge) {
        for lookout in self.lookouts.iter_mut().filter(|lookout| knowledge.in_view.contains(lookout.cell)) {
            (lookout.last_seen, lookout.sent) = (knowledge.round, 0);
        }
    }

    /// For a unit that explores by itself.
    pub fn goal_of(&mut self, knowledge: &Knowledge, unit: &Soldier) -> Cell {
        let number = usize::from(unit.number);
        self.errands.resize(self.errands.len().max(number + 1), Errand::default());
        let mut errand = self.errands[number];
        let goal = self.goal(knowledge, unit.cell, &mut errand);
        self.errands[number] = errand;
        goal
    }

    /// The goal of an errand, which is renewed once its lookout has been seen.
    pub fn goal(&mut self, knowledge: &Knowledge, from: Cell, errand: &mut Errand) -> Cell {
        let unfinished = errand.0.filter(|&(lookout, since)| self.lookouts[lookout].last_seen <= since);
        let (lookout, _) =
            *errand.0.insert(unfinished.unwrap_or_else(|| (self.choose(knowledge, from), knowledge.round)));
        self.lookouts[lookout].cell
    }

    fn choose(&mut self, knowledge: &Knowledge, from: Cell) -> usize {
        let (opposite, stride) =
            (knowledge.terrain.turn(knowledge.home), self.lookouts.len().div_ceil(MOST_WEIGHED) | 1);
        let cost = |&place: &usize| {
            let Lookout { cell, last_seen, sent } = self.lookouts[place];
            let promise = if last_seen == 0 { 3 * cell.spread(opposite).isqrt() / 2 } else { 2000 + last_seen };
            cell.distance(from) + CROWDING * sent + promise
        };
        self.choices += 1;
        let chosen = (self.choices % stride..self.lookouts.len()).step_by(stride).min_by_key(cost).unwrap_or(0);
        self.lookouts[chosen].sent += 1;
        chosen
    }
}
