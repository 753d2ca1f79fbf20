//! A group that keeps a shape.
//!
//! The shape hangs on an anchor, which walks the group's route at its slowest member's pace and waits for stragglers.
//! Places that fall on a mountain, or behind one, are poured into the nearest free cells, so the group narrows at a pass by
//! itself. When it turns, the places are dealt again, so a column turns about where it stands.

use std::sync::Arc;

use super::Routes;
use super::assignment::{Point, assign, exchange};
use super::pouring::pour;
use super::routes::Homing;
use crate::{Cell, Direction, Kind, Knowledge, Soldier, Terrain};

/// Members this much further from their places than the shape is wide are not waited for.
const OUT_OF_TOUCH: u32 = 8;
/// The group faces the point that it will reach in this many steps.
const LOOK_AHEAD: u32 = 6;
/// It turns by an eighth only after so many steps that call for it.
const STEPS_BEFORE_A_SLIGHT_TURN: u32 = 4;
/// The cosine of the angle within which a cell counts as faced.
const WELL_AHEAD: f64 = 0.75;
/// The paces without progress after which stragglers are left behind.
const PATIENCE: u32 = 4;

/// One place of a shape that faces north, counted from the shape's middle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub offset: Cell,
    /// None for a unit of any type.
    pub kind: Option<Kind>,
}

/// A place for each member, with no more of a type than there are members of it.
pub type Shape = Arc<[Place]>;

#[derive(Clone, Copy, Debug, Default)]
pub struct Course {
    /// Without one the group forms where it is.
    pub goal: Option<Cell>,
    /// A cell to face. Without one it faces the way that it goes.
    pub facing: Option<Cell>,
    /// Whether each goes at its own speed, to form only at the goal.
    pub hurries: bool,
}

pub struct Squad {
    shape: Shape,
    anchor: Cell,
    facing: Direction,
    /// Where each place of the shape is.
    cells: Vec<Cell>,
    is_squeezed: bool,
    /// Whether the anchor got where it is step by step.
    has_marched: bool,
    /// The members' numbers, and for each its cell.
    members: Vec<u16>,
    posts: Vec<Cell>,
    /// For each type and for any type: members, and beside each its place.
    ranks: [(Vec<Point>, Vec<Point>); 6],
    homing: Homing,
    /// The round in which it was last led, and in which the anchor last moved.
    led: u32,
    moved: u32,
    steps_askew: u32,
    /// The least that the members have lagged since the anchor moved, and in which round.
    least_lag: (u32, u32),
}

impl Default for Squad {
    fn default() -> Self {
        Self {
            shape: Arc::new([]),
            anchor: Cell::default(),
            facing: Direction::East,
            cells: Vec::new(),
            is_squeezed: false,
            has_marched: false,
            members: Vec::new(),
            posts: Vec::new(),
            ranks: Default::default(),
            homing: Homing::default(),
            led: 0,
            moved: 0,
            steps_askew: 0,
            least_lag: (u32::MAX, 0),
        }
    }
}

impl Squad {
    pub fn anchor(&self) -> Cell {
        self.anchor
    }

    pub fn facing(&self) -> Direction {
        self.facing
    }

    /// The cell that each member should go to in this round. There must be members.
    pub fn lead(
        &mut self,
        knowledge: &Knowledge,
        routes: &mut Routes,
        members: &[Soldier],
        shape: &Shape,
        course: Course,
    ) -> &[Cell] {
        let (before, is_known) =
            ((self.anchor, self.facing), members.iter().map(|it| it.number).eq(self.members.iter().copied()));
        let is_new = !is_known || !Arc::ptr_eq(&self.shape, shape);
        if is_new {
            self.shape = shape.clone();
            self.members = members.iter().map(|member| member.number).collect();
        }
        let is_resumed = self.led == 0 || self.led + PATIENCE < knowledge.round;
        self.led = knowledge.round;
        if let Some(goal) = course.goal.filter(|&goal| course.hurries && knowledge.terrain.is_open(goal)) {
            self.facing =
                self.anchor.bearing(goal).filter(|_| self.anchor.distance(goal) > LOOK_AHEAD).unwrap_or(self.facing);
            (self.anchor, self.has_marched) = (goal, false);
        } else if is_resumed || 2 * members.iter().filter(|it| self.is_in_touch(it)).count() < members.len() {
            self.anchor = heart(&knowledge.terrain, members);
            let ahead = course.goal.map(|goal| routes.walk(self.anchor, knowledge.terrain.clamp(goal), LOOK_AHEAD));
            self.facing =
                ahead.and_then(|ahead| self.anchor.bearing(ahead)).filter(|_| is_resumed).unwrap_or(self.facing);
        } else if let Some(goal) = course.goal.filter(|_| self.is_ready(knowledge, members, is_known)) {
            self.march(knowledge, routes, knowledge.terrain.clamp(goal));
        }
        if let Some(faced) = course.facing {
            self.facing = if is_resumed { self.facing } else { before.1 };
            self.turn_toward(faced, is_new);
        }

        if is_new || before != (self.anchor, self.facing) {
            self.lay_out(knowledge);
        }
        if is_new || is_resumed || before.1 != self.facing {
            self.deal(members);
        }
        self.post(&knowledge.terrain, members);
        &self.posts
    }

    /// Whether it was marched there, and was still being led in the round before.
    pub fn has_arrived(&self, goal: Cell, round: u32) -> bool {
        self.anchor == goal && self.led + 1 >= round && self.has_marched
    }

    /// The share of the members, as it was last led, that stand within a cell of their places.
    pub fn share_in_place(&self, members: &[Soldier]) -> f32 {
        let post = |member: &Soldier| self.members.binary_search(&member.number).ok().map(|place| self.posts[place]);
        let near = members.iter().filter(|it| self.is_in_touch(it));
        let posted = near.clone().filter(|member| post(member).is_some_and(|post| post.distance(member.cell) <= 1));
        posted.count() as f32 / near.count().max(members.len().div_ceil(2)).max(1) as f32
    }

    fn is_in_touch(&self, member: &Soldier) -> bool {
        let post = self.members.binary_search(&member.number).ok().and_then(|place| self.posts.get(place));
        let reach = OUT_OF_TOUCH + (self.members.len() as u32).isqrt() * 2;
        member.cell.distance(self.anchor) <= reach || post.is_some_and(|&post| member.cell.distance(post) <= reach)
    }

    /// Whether the anchor may take its next step.
    fn is_ready(&mut self, knowledge: &Knowledge, members: &[Soldier], are_posted: bool) -> bool {
        let cost = |member: &Soldier| knowledge.sky.move_cost(knowledge.roster[member.kind].move_cost);
        let (pace, waited) = (members.iter().map(cost).max().unwrap_or(1), knowledge.round - self.moved);
        if waited < pace || !are_posted {
            return false;
        }
        let (mut total, mut close, mut far) = (0, 0, 0);
        for (member, post) in members.iter().zip(&self.posts) {
            match member.cell.distance(*post) {
                0 => {}
                1 => (total, close) = (total + 1, close + 1),
                lag if self.is_in_touch(member) => (total, far) = (total + lag, far + 1),
                _ => {}
            }
        }
        if total < self.least_lag.0 {
            self.least_lag = (total, knowledge.round);
        }
        let is_dressed = close == 0 || self.is_squeezed || waited >= 2 * pace;
        far <= members.len() / if self.is_squeezed { 3 } else { 6 } && is_dressed
            || knowledge.round >= self.least_lag.1 + PATIENCE * pace
    }

    fn march(&mut self, knowledge: &Knowledge, routes: &mut Routes, goal: Cell) {
        let Some(way) = routes.ways(self.anchor, goal, &mut self.homing).best() else { return };
        self.has_marched = true;
        let ahead = routes.walk(self.anchor, goal, LOOK_AHEAD);
        let wanted = self.anchor.bearing(ahead).filter(|_| self.anchor.distance(ahead) > 2).unwrap_or(self.facing);
        self.steps_askew = if wanted == self.facing { 0 } else { self.steps_askew + 1 };
        if wanted.eighths_from(self.facing) > 1 || self.steps_askew > STEPS_BEFORE_A_SLIGHT_TURN {
            (self.facing, self.steps_askew) = (wanted, 0);
        }
        (self.anchor, self.moved, self.least_lag) = (self.anchor + way, knowledge.round, (u32::MAX, knowledge.round));
    }

    /// Only if the cell is well off to one side, or it would turn to and fro as an enemy shifts.
    fn turn_toward(&mut self, faced: Cell, is_forming: bool) {
        let (way, ahead) = (faced - self.anchor, self.facing.offset());
        let along = f64::from(way.x * ahead.x + way.y * ahead.y);
        let cosine = along / (f64::from(faced.spread(self.anchor)) * f64::from(ahead.spread(Cell::default()))).sqrt();
        if self.anchor.distance(faced) > 2
            && (is_forming && self.members.len() == self.posts.len() || cosine < WELL_AHEAD)
        {
            self.facing = self.anchor.bearing(faced).unwrap_or(self.facing);
        }
    }

    fn lay_out(&mut self, knowledge: &Knowledge) {
        self.cells.clear();
        self.cells.extend(self.shape.iter().map(|place| self.anchor + self.facing.orient(place.offset)));
        self.is_squeezed = pour(knowledge, self.anchor, &mut self.cells);
    }

    fn deal(&mut self, members: &[Soldier]) {
        self.ranks.iter_mut().for_each(|rank| *rank = Default::default());
        for (place, Place { kind, .. }) in self.shape.iter().enumerate() {
            self.ranks[kind.unwrap_or(Kind::Base) as usize].1.push((self.cells[place], place as u32));
        }
        members
            .iter()
            .zip(0..)
            .for_each(|(member, at)| self.ranks[member.kind as usize].0.push((bound_for(member), at)));
        let (typed, any) = self.ranks.split_at_mut(Kind::Base as usize);
        for (units, places) in typed {
            if units.len() > places.len() {
                let middle = Cell::centre(places.iter().map(|place| place.0)).unwrap_or_default();
                units.select_nth_unstable_by_key(places.len(), |unit| (unit.0.spread(middle), unit.1));
                any[0].0.extend(units.drain(places.len()..));
            }
        }
        self.ranks.iter_mut().for_each(|(units, places)| assign(units, places));
    }

    /// Lets members exchange places, which is quicker than one passing the other. Not across rough ground: there a crow
    /// misjudges the way, and they could go on exchanging for ever.
    fn post(&mut self, terrain: &Terrain, members: &[Soldier]) {
        self.posts.resize(members.len(), self.anchor);
        for (units, places) in &mut self.ranks {
            units.iter_mut().for_each(|unit| unit.0 = bound_for(&members[unit.1 as usize]));
            places.iter_mut().for_each(|place| place.0 = self.cells[place.1 as usize]);
            if units.iter().zip(&*places).any(|(unit, place)| unit.0.distance(place.0) > 1) {
                exchange(units, places, |unit, place| !terrain.is_rough_between(unit, place));
            }
            units.iter().zip(places).for_each(|(unit, place)| self.posts[unit.1 as usize] = place.0);
        }
    }
}

fn bound_for(member: &Soldier) -> Cell {
    member.step.map_or(member.cell, |step| member.cell + step.direction)
}

/// An open cell in the midst of most of them.
pub fn heart(terrain: &Terrain, members: &[Soldier]) -> Cell {
    if let [only] = members {
        return only.cell;
    }
    let median = |along: fn(&Soldier) -> i16| {
        *members.iter().map(along).collect::<Vec<_>>().select_nth_unstable(members.len() / 2).1
    };
    let middle = Cell::new(median(|member| member.cell.x), median(|member| member.cell.y));
    let nearest = members.iter().map(|member| member.cell).min_by_key(|cell| cell.spread(middle)).unwrap_or(middle);
    if nearest.distance(middle) <= 3 && !terrain.has_mountain_between(nearest, middle) { middle } else { nearest }
}
