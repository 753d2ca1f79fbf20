//! Rounds side by side, one in each lane: every cell senses the same state, all move, then all eat.
//!
//! A slot holds one cell of each round, all of the same kind of mind. When a cell is eaten, the last of its kind takes
//! its place, and a slot that is empty in all rounds is dropped. Nothing depends on which slot a cell is in.

use std::ops::Range;

use fearless_simd::prelude::*;
use ludarium_core::random::{Stream, derive_path};

use crate::body::{Body, Space, close_gap};
use crate::brain::Firing;
use crate::meal::Table;
use crate::mind::{Kind, greedy, wander};
use crate::search::Search;
use crate::senses::Surroundings;
use crate::setup::scatter;
use crate::{Mind, Settings, Setup};

pub(crate) const MOST_LANES: usize = 16;
const MOST_SIZES: usize = 4096;

pub(crate) struct Dish<S: Simd> {
    simd: S,
    pub(crate) board: Settings,
    pub(crate) space: Space,
    pub(crate) tick: u32,
    /// Flock after flock.
    pub(crate) cells: Vec<Body<S>>,
    pub(crate) helms: Vec<Helm<S>>,
    pub(crate) pellets: Vec<Body<S>>,
    pub(crate) rounds: Vec<Round>,
    pub(crate) near_cells: Search<S>,
    pub(crate) near_pellets: Search<S>,
    flocks: Vec<Flock>,
    /// Those of every helm, end to end.
    weights: Vec<S::f32s>,
    /// The radius and speed at each mass that has come up, since powers are slow.
    sizes: Vec<Option<(f32, f32)>>,
}

/// How the cells of one slot move.
#[derive(Clone)]
pub(crate) struct Helm<S: Simd> {
    /// Right and up, as shares of top speed.
    pub(crate) heading: [S::f32s; 2],
    pub(crate) speed: S::f32s,
    room: S::i32s,
    pub(crate) kind: Kind,
    /// Its part of the dish's.
    weights: Range<usize>,
}

/// The slots of one kind of mind.
#[derive(Default)]
struct Flock {
    slots: usize,
    living: [usize; MOST_LANES],
    /// The seat of the cell that was counted last.
    seat: u16,
    /// Unless some round has several seats in it, its slots share their weights, which then stay in the cache.
    is_mixed: bool,
}

/// What one lane keeps for itself.
#[derive(Default)]
pub(crate) struct Round {
    seed: u64,
    pub(crate) cells: usize,
    pub(crate) pellets: usize,
    first_pellets: usize,
    /// Pellets so far, which numbers the next.
    sown: i32,
    pub(crate) agent_steps: u64,
    /// By the cell's number.
    pub(crate) records: Vec<Record>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Record {
    pub(crate) pellets: u32,
    pub(crate) eaten_at: Option<u32>,
}

/// Room to work in, kept from tick to tick.
pub(crate) struct Scratch<S: Simd> {
    pub(crate) around: Surroundings<S>,
    pub(crate) firing: Firing<S>,
    gaps: Vec<S::f32s>,
    pub(crate) table: Table,
}

impl<S: Simd> Scratch<S> {
    pub(crate) fn new(dish: &Dish<S>) -> Self {
        let around = Surroundings::empty(dish.simd, dish.board.start_mass as f32);
        let most_pellets = dish.rounds.iter().map(|round| round.first_pellets).max().unwrap_or(0);
        let gaps = vec![around.mass; dish.cells.len().max(most_pellets)];
        Self { around, firing: Firing::default(), gaps, table: Table::default() }
    }
}

impl<S: Simd> Dish<S> {
    /// At most one round for each lane. The more their minds are alike, the fewer slots they need.
    pub(crate) fn new(simd: S, board: &Settings, setups: &[&Setup]) -> Self {
        let (space, mut kinds, mut flocks) = (board.space(), Vec::new(), Vec::<Flock>::new());
        let mut seating = Vec::with_capacity(setups.iter().map(|setup| setup.cells.len()).sum());
        for (lane, setup) in setups.iter().enumerate() {
            for cell in &setup.cells {
                let kind = Kind::of(setup.minds[usize::from(cell.seat)].as_ref());
                let flock = kinds.iter().position(|known| *known == kind).unwrap_or_else(|| {
                    kinds.push(kind);
                    flocks.push(Flock::default());
                    kinds.len() - 1
                });
                let Flock { slots, living, seat, is_mixed } = &mut flocks[flock];
                *is_mixed |= std::mem::replace(seat, cell.seat) != cell.seat && living[lane] > 0;
                seating.push((flock, living[lane]));
                living[lane] += 1;
                *slots = living[lane].max(*slots);
            }
        }
        let (mut helms, mut firsts, zero) = (Vec::new(), Vec::new(), S::f32s::splat(simd, 0.0));
        let mut weights = Vec::new();
        for (&kind, flock) in kinds.iter().zip(&flocks) {
            let (count, room) =
                (if let Kind::Brain(shape) = kind { shape.weights() } else { 0 }, S::i32s::splat(simd, 0));
            firsts.push(helms.len());
            for slot in 0..flock.slots {
                if slot == 0 || flock.is_mixed {
                    weights.resize(weights.len() + count, zero);
                }
                let weights = weights.len() - count..weights.len();
                helms.push(Helm { heading: [zero; 2], speed: zero, room, kind, weights });
            }
        }
        let mut dish = Self {
            simd,
            board: board.clone(),
            space,
            tick: 0,
            cells: vec![Body::empty(simd); helms.len()],
            pellets: vec![Body::empty(simd); setups.iter().map(|setup| setup.pellets.len()).max().unwrap_or(0)],
            rounds: Vec::new(),
            near_cells: Search::new(space, setups.len()),
            near_pellets: Search::new(space, setups.len()),
            helms,
            flocks,
            weights,
            sizes: Vec::new(),
        };
        let mut slots = seating.into_iter().map(|(flock, place)| firsts[flock] + place);
        setups.iter().for_each(|setup| dish.admit(setup, &mut slots));
        dish.prepare_searches();
        dish
    }

    fn admit(&mut self, setup: &Setup, slots: &mut impl Iterator<Item = usize>) {
        let (lane, mass) = (self.rounds.len(), self.board.start_mass as i32);
        let records = vec![Record::default(); setup.cells.len()];
        let (cells, first_pellets) = (setup.cells.len(), setup.pellets.len());
        self.rounds.push(Round { seed: setup.seed, cells, first_pellets, records, ..Round::default() });
        for ((id, placed), slot) in (0..).zip(&setup.cells).zip(slots) {
            let cell = &mut self.cells[slot];
            [cell.x[lane], cell.y[lane]] = placed.place.map(|along| self.space.coordinate(along));
            (cell.id[lane], cell.mass[lane]) = (id, mass);
            self.resize(slot, lane);
            let own = self.helms[slot].weights.clone();
            if let Some(Mind::Brain(brain)) = &setup.minds[usize::from(placed.seat)]
                && (slot == 0 || own != self.helms[slot - 1].weights)
            {
                self.weights[own].iter_mut().zip(&brain.weights).for_each(|(lanes, &it)| lanes[lane] = it);
            }
        }
        setup.pellets.iter().for_each(|&place| self.sow(lane, place));
    }

    fn sow(&mut self, lane: usize, place: [f32; 2]) {
        let round = &mut self.rounds[lane];
        if round.pellets == self.pellets.len() {
            self.pellets.push(Body::empty(self.simd));
        }
        let pellet = &mut self.pellets[round.pellets];
        [pellet.x[lane], pellet.y[lane]] = place.map(|along| self.space.coordinate(along));
        (pellet.id[lane], pellet.mass[lane]) = (round.sown, 1);
        (round.pellets, round.sown) = (round.pellets + 1, round.sown + 1);
    }

    /// A cell that grows against a wall is pushed off it.
    pub(crate) fn resize(&mut self, slot: usize, lane: usize) {
        let mass = self.cells[slot].mass[lane];
        let place = (mass - self.board.start_mass as i32) as usize;
        self.sizes.resize(self.sizes.len().max(MOST_SIZES.min(place + 1)), None);
        let size = || self.board.size_and_speed(mass);
        let (radius, speed) = self.sizes.get_mut(place).map_or_else(size, |known| *known.get_or_insert_with(size));
        let (cell, helm, room) = (&mut self.cells[slot], &mut self.helms[slot], self.space.room(radius));
        (cell.radius[lane], helm.speed[lane], helm.room[lane]) = (radius * self.space.scale(), speed, room);
        (cell.x[lane], cell.y[lane]) = (cell.x[lane].clamp(-room, room), cell.y[lane].clamp(-room, room));
    }

    pub(crate) fn is_over(&self, lane: usize) -> bool {
        self.tick >= self.board.ticks || self.has_last_cell(lane)
    }

    pub(crate) fn has_last_cell(&self, lane: usize) -> bool {
        self.rounds[lane].cells == 1 && self.rounds[lane].records.len() > 1
    }

    /// Cells that are steered from outside keep the heading that they were given.
    #[inline(always)]
    pub(crate) fn advance(&mut self, scratch: &mut Scratch<S>) {
        self.rounds.iter_mut().for_each(|round| round.agent_steps += round.cells as u64);
        for slot in 0..self.cells.len() {
            self.helms[slot].heading = self.steer(slot, scratch);
        }
        for (cell, helm) in self.cells.iter_mut().zip(&self.helms) {
            let Helm { heading: [right, up], speed, room, .. } = *helm;
            cell.x = (cell.x + self.space.coordinates::<S>(right * speed)).clamp(-room, room);
            cell.y = (cell.y + self.space.coordinates::<S>(up * speed)).clamp(-room, room);
        }
        self.tick += 1;
        if self.eat(&mut scratch.table) | self.regrow() {
            self.prepare_searches();
        }
    }

    #[inline(always)]
    pub(crate) fn steer(&self, slot: usize, scratch: &mut Scratch<S>) -> [S::f32s; 2] {
        let helm = &self.helms[slot];
        let (rivals, pellets) = match helm.kind {
            Kind::Random if self.tick.is_multiple_of(self.board.wander_ticks) => return self.wander(slot),
            Kind::Random | Kind::Outside => return helm.heading,
            Kind::Greedy => (1, 1),
            Kind::Brain(shape) => (shape.senses.rivals_in_view.into(), shape.senses.pellets_in_view.into()),
        };
        self.look(slot, rivals, pellets, scratch);
        match helm.kind {
            Kind::Brain(shape) => {
                shape.think(&self.weights[helm.weights.clone()], &scratch.around, &mut scratch.firing)
            }
            _ => greedy(&scratch.around, self.board.greedy_range as f32),
        }
    }

    fn wander(&self, slot: usize) -> [S::f32s; 2] {
        let mut heading = self.helms[slot].heading;
        for (lane, round) in self.rounds.iter().enumerate() {
            [heading[0][lane], heading[1][lane]] = wander(round.seed, self.cells[slot].id[lane] as u32, self.tick);
        }
        heading
    }

    #[inline(always)]
    pub(crate) fn look(&self, slot: usize, rivals: usize, pellets: usize, scratch: &mut Scratch<S>) {
        let (cell, Scratch { around, gaps, .. }) = (&self.cells[slot], scratch);
        self.near_cells.nearest(cell, (&self.cells, Some(slot)), &mut around.rivals[..rivals], gaps);
        self.near_pellets.nearest(cell, (&self.pellets, None), &mut around.pellets[..pellets], gaps);
        around.mass = cell.mass.to_float();
        if !self.space.wraps {
            around.place = [self.space.lengths::<S>(cell.x), self.space.lengths::<S>(cell.y)];
        }
    }

    /// Whether any pellet grew.
    fn regrow(&mut self) -> bool {
        let so_far = |tick: u32| (f64::from(tick) * self.board.regrowth) as usize;
        let due = so_far(self.tick) - so_far(self.tick - 1);
        for lane in (0..self.rounds.len()).filter(|_| due > 0) {
            let round = &self.rounds[lane];
            let mut stream = Stream::new(derive_path(round.seed, [u64::MAX, self.tick.into()]));
            for _ in 0..due.min(round.first_pellets - round.pellets) {
                self.sow(lane, scatter(&self.board, self.board.pellet_radius, &mut stream));
            }
        }
        due > 0
    }

    pub(crate) fn remove_pellet(&mut self, lane: usize, slot: usize) {
        let (pellets, living) = (&mut self.pellets, &mut self.rounds[lane].pellets);
        if let Some(last) = last_living(pellets, lane, living, slot) {
            close_gap(pellets, lane, slot, last);
        }
    }

    pub(crate) fn remove_cell(&mut self, lane: usize, slot: usize) {
        let mut first = 0;
        for Flock { slots, living, is_mixed, .. } in &mut self.flocks {
            if (first..first + *slots).contains(&slot)
                && let Some(last) = last_living(&self.cells[first..], lane, &mut living[lane], slot - first)
            {
                close_gap(&mut self.cells, lane, slot, first + last);
                let [to, from] = self.helms.get_disjoint_mut([slot, first + last]).expect("two slots");
                (to.speed[lane], to.room[lane]) = (from.speed[lane], from.room[lane]);
                (to.heading[0][lane], to.heading[1][lane]) = (from.heading[0][lane], from.heading[1][lane]);
                if *is_mixed {
                    for (to, from) in to.weights.clone().zip(from.weights.clone()) {
                        self.weights[to][lane] = self.weights[from][lane];
                    }
                }
            }
            first += *slots;
        }
    }

    /// Empties a lane whose round is over, so that it holds no slot.
    pub(crate) fn vacate(&mut self, lane: usize) {
        self.cells.iter_mut().chain(&mut self.pellets).for_each(|body| body.mass[lane] = 0);
        self.flocks.iter_mut().for_each(|flock| flock.living[lane] = 0);
        self.rounds[lane] = Round::default();
        self.prepare_searches();
    }

    /// Drops the slots that no round needs, and indexes what is left.
    fn prepare_searches(&mut self) {
        let mut first = 0;
        for flock in &mut self.flocks {
            let needed = flock.living.into_iter().max().unwrap_or(0);
            if needed < flock.slots {
                self.cells.drain(first + needed..first + flock.slots);
                self.helms.drain(first + needed..first + flock.slots);
            }
            (flock.slots, first) = (needed, first + needed);
        }
        self.pellets.truncate(self.rounds.iter().map(|round| round.pellets).max().unwrap_or(0));
        self.simd.vectorize(
            #[inline(always)]
            || {
                self.near_cells.prepare(&self.cells, self.cells.len());
                self.near_pellets.prepare(&self.pellets, self.cells.len());
            },
        );
    }
}

/// Counts the empty slots at the end out of `living`. If `hole` is still among the rest, gives the slot that fills it.
fn last_living<S: Simd>(bodies: &[Body<S>], lane: usize, living: &mut usize, hole: usize) -> Option<usize> {
    while *living > 0 && bodies[*living - 1].mass[lane] == 0 {
        *living -= 1;
    }
    (hole < *living).then(|| {
        *living -= 1;
        *living
    })
}
