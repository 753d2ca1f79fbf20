//! Steps for a whole army that do not collide.
//!
//! Those with the longest way to go decide first. A unit that wants an ally's cell has that ally decide first, as in
//! PIBT. If the ally leaves, the unit follows it; if not, the two swap, but only when that lowers the sum of their squared
//! distances from their goals. So no swap is ever undone.

use super::Routes;
use super::routes::{Homing, Remoteness, Ways};
use crate::{Cell, Direction, Knowledge, Order, Trail};

const EMPTY: u32 = u32::MAX;
const ENEMY: u32 = u32::MAX - 1;
/// Those further along a queue than this are taken to be leaving.
const LONGEST_QUEUE: u32 = 100;
/// The rounds after which a unit that is walled in will step back.
const PATIENCE: u8 = 4;

/// What a unit wants in this round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intent {
    /// Just this, and it makes way for nobody.
    Do(Order),
    /// It waits, but lets others through.
    Stay,
    Go(Cell),
}

pub struct Traffic {
    pub routes: Routes,
    /// For each cell, a place among the army's units, [`ENEMY`] or [`EMPTY`].
    occupants: Vec<u32>,
    /// For each cell, the last round in which someone set out for it.
    claims: Vec<u32>,
    plans: Vec<Plan>,
    /// By unit number.
    walkers: Vec<Walker>,
}

#[derive(Clone, Copy, PartialEq)]
enum Plan {
    Open,
    Deciding,
    /// It waits, unless someone swaps with it.
    Idle,
    Settled(Order),
}

#[derive(Clone, Copy, Default)]
struct Walker {
    /// The one for which it began its step.
    goal: Cell,
    homing: Homing,
    /// In rounds running.
    stuck_for: u8,
    /// The cell that it stepped aside from.
    shuns: Option<Cell>,
}

impl Traffic {
    pub fn new(knowledge: &Knowledge) -> Self {
        let (routes, area) = (Routes::new(knowledge.terrain.clone()), knowledge.terrain.area());
        Self { routes, occupants: vec![EMPTY; area], claims: vec![0; area], plans: Vec::new(), walkers: Vec::new() }
    }

    /// An order for each of the army's units, from an intent for each.
    pub fn orders(&mut self, knowledge: &Knowledge, intents: &[Intent]) -> impl Iterator<Item = Order> {
        let (terrain, units) = (&knowledge.terrain, &knowledge.units);
        let enemies = knowledge.sightings.iter().filter(|it| it.trail == Trail::InView).map(|it| (it.cell, ENEMY));
        let everyone = units.iter().map(|unit| unit.cell).zip(0..).chain(enemies);
        everyone.clone().for_each(|(cell, occupant)| self.occupants[terrain.index(cell)] = occupant);
        let numbers = units.last().map_or(0, |last| usize::from(last.number) + 1);
        self.walkers.resize(numbers.max(self.walkers.len()), Walker::default());
        self.plans.clear();
        self.plans.extend(intents.iter().zip(units).map(|(intent, unit)| match *intent {
            Intent::Do(order) => Plan::Settled(order),
            Intent::Go(goal) if terrain.clamp(goal) != unit.cell => Plan::Open,
            _ => Plan::Idle,
        }));

        let mut round = Round { traffic: self, knowledge, intents };
        (0..units.len()).for_each(|unit| round.keep_stepping(unit));
        let time_to_go =
            |unit: usize| round.cell(unit).distance(round.goal(unit)) * knowledge.roster[units[unit].kind].move_cost;
        let undecided = (0..units.len()).filter(|&unit| round.traffic.plans[unit] == Plan::Open);
        let mut queue: Vec<_> = undecided.map(|unit| time_to_go(unit) << 16 | unit as u32).collect();
        queue.sort_unstable();
        queue.into_iter().rev().for_each(|ticket| round.decide(usize::from(ticket as u16), None, 0));
        everyone.for_each(|(cell, _)| self.occupants[terrain.index(cell)] = EMPTY);
        self.plans.iter().map(|plan| if let Plan::Settled(order) = plan { *order } else { Order::Wait })
    }
}

struct Round<'a> {
    traffic: &'a mut Traffic,
    knowledge: &'a Knowledge,
    intents: &'a [Intent],
}

impl Round<'_> {
    fn cell(&self, unit: usize) -> Cell {
        self.knowledge.units[unit].cell
    }

    fn goal(&self, unit: usize) -> Cell {
        if let Intent::Go(goal) = self.intents[unit] { self.knowledge.terrain.clamp(goal) } else { self.cell(unit) }
    }

    fn walker(&mut self, unit: usize) -> &mut Walker {
        &mut self.traffic.walkers[usize::from(self.knowledge.units[unit].number)]
    }

    fn ways(&mut self, unit: usize) -> Ways {
        let (cell, goal, number) = (self.cell(unit), self.goal(unit), self.knowledge.units[unit].number);
        self.traffic.routes.ways(cell, goal, &mut self.traffic.walkers[usize::from(number)].homing)
    }

    fn occupant(&self, cell: Cell) -> u32 {
        self.traffic.occupants[self.knowledge.terrain.index(cell)]
    }

    fn is_claimed(&self, cell: Cell) -> bool {
        self.traffic.claims[self.knowledge.terrain.index(cell)] == self.knowledge.round
    }

    fn settle(&mut self, unit: usize, order: Order, direction: Direction) {
        let target = self.knowledge.terrain.index(self.cell(unit) + direction);
        (self.traffic.plans[unit], self.traffic.claims[target]) = (Plan::Settled(order), self.knowledge.round);
    }

    fn swap(&mut self, unit: usize, partner: usize, direction: Direction) {
        self.settle(unit, Order::Swap(direction), direction);
        self.settle(partner, Order::Swap(direction.opposite()), direction.opposite());
    }

    /// A step is lost if it is cancelled, so one that is under way goes on while its goal stays about where it was.
    fn keep_stepping(&mut self, unit: usize) {
        let Some(step) = self.knowledge.units[unit].step.filter(|_| self.traffic.plans[unit] == Plan::Open) else {
            return;
        };
        let (cell, goal) = (self.cell(unit), self.goal(unit));
        let target = cell + step.direction;
        if self.walker(unit).goal.distance(goal) > cell.distance(goal) / 2 || self.is_claimed(target) {
            return;
        }
        let partner = self.occupant(target) as usize;
        let agrees = self
            .knowledge
            .units
            .get(partner)
            .and_then(|it| it.step)
            .is_some_and(|theirs| theirs.is_swap && theirs.direction == step.direction.opposite());
        if step.is_swap && agrees && matches!(self.traffic.plans[partner], Plan::Open | Plan::Idle) {
            self.swap(unit, partner, step.direction);
        } else if !step.is_swap && self.occupant(target) == EMPTY {
            self.settle(unit, Order::Move(step.direction), step.direction);
        }
    }

    /// `asker` is the unit that waits to hear whether this one leaves.
    fn decide(&mut self, unit: usize, asker: Option<usize>, depth: u32) {
        if self.traffic.plans[unit] != Plan::Open || depth > LONGEST_QUEUE {
            return;
        }
        self.traffic.plans[unit] = Plan::Deciding;
        let (cell, ways, shuns) = (self.cell(unit), self.ways(unit), self.walker(unit).shuns);
        let under_way = self.knowledge.units[unit].step.map(|step| step.direction);
        let (mut forward, mut count) = (Direction::ALL, 0);
        for way in Direction::ALL.into_iter().filter(|&way| ways.next[way as usize] < ways.here) {
            if ways.next[way as usize].walk < ways.here.walk || shuns != Some(cell + way) {
                (forward[count], count) = (way, count + 1);
            }
        }
        let forward = &mut forward[..count];
        forward.sort_unstable_by_key(|&way| (Some(way) != under_way, ways.next[way as usize], way as u8));

        let mut has_moved = forward.iter().any(|&way| self.try_to_follow(unit, way, asker, depth))
            || forward.iter().any(|&way| self.try_to_swap(unit, way, &ways));
        if has_moved {
            self.walker(unit).shuns = None;
        } else {
            has_moved = self.try_to_step_aside(unit, forward, &ways);
        }
        if !has_moved {
            self.traffic.plans[unit] = Plan::Idle;
        }
        let goal = self.goal(unit);
        let walker = self.walker(unit);
        (walker.goal, walker.stuck_for) = (goal, if has_moved { 0 } else { walker.stuck_for.saturating_add(1) });
    }

    fn try_to_follow(&mut self, unit: usize, way: Direction, asker: Option<usize>, depth: u32) -> bool {
        let target = self.cell(unit) + way;
        let will_be_free = match self.occupant(target) {
            _ if self.is_claimed(target) => false,
            EMPTY => true,
            ENEMY => false,
            ally if Some(ally as usize) == asker => false,
            ally => {
                self.decide(ally as usize, Some(unit), depth + 1);
                match self.traffic.plans[ally as usize] {
                    Plan::Settled(Order::Move(onward)) => onward != way.opposite(),
                    plan => matches!(plan, Plan::Open | Plan::Deciding),
                }
            }
        };
        let goes = will_be_free && !self.is_claimed(target);
        if goes {
            self.settle(unit, Order::Move(way), way);
        }
        goes
    }

    fn try_to_swap(&mut self, unit: usize, way: Direction, ways: &Ways) -> bool {
        let partner = self.occupant(self.cell(unit) + way) as usize;
        if self.traffic.plans.get(partner) != Some(&Plan::Idle) {
            return false;
        }
        let strain = |it: Remoteness| 4 * u64::from(it.walk).pow(2) + u64::from(it.spread);
        let theirs = self.ways(partner);
        let (before, after) = (theirs.here, theirs.next[way.opposite() as usize]);
        let swaps = strain(ways.next[way as usize]) + strain(after) < strain(ways.here) + strain(before);
        if swaps {
            self.swap(unit, partner, way);
        }
        swaps
    }

    /// Goes round those that will not make way.
    fn try_to_step_aside(&mut self, unit: usize, forward: &[Direction], ways: &Ways) -> bool {
        let (cell, Walker { shuns, stuck_for, .. }) = (self.cell(unit), *self.walker(unit));
        let is_fixed =
            |occupant| occupant == ENEMY || matches!(self.intents.get(occupant as usize), Some(Intent::Do(_)));
        if cell.distance(self.goal(unit)) < 2 || !forward.iter().any(|&way| is_fixed(self.occupant(cell + way))) {
            return false;
        }
        let longest = ways.here.walk + u32::from(stuck_for >= PATIENCE);
        let is_free = |next: Cell| self.occupant(next) == EMPTY && !self.is_claimed(next) && shuns != Some(next);
        let aside =
            Direction::ALL.into_iter().filter(|&way| ways.next[way as usize].walk <= longest && is_free(cell + way));
        let Some(way) = aside.min_by_key(|&way| ways.next[way as usize]) else { return false };
        self.settle(unit, Order::Move(way), way);
        self.walker(unit).shuns = Some(cell);
        true
    }
}
