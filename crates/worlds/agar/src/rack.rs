//! Many rounds whose cells are steered from outside, a tick at a time, in the widest vectors that this processor has.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use ludarium_core::{Bout, Outcome, Picture, Seeds};

use crate::batch::Ending;
use crate::dish::{Dish, Scratch};
use crate::mind::Kind;
use crate::{Mind, Settings, Setup};

/// Rounds that begin together. One that is over waits for the rest.
pub struct Rack {
    shelves: Vec<Box<dyn Shelf>>,
    rounds: usize,
    agents: usize,
    senses: usize,
}

/// By round and then agent. They are 0 for a cell that was eaten, and in a round that ended before the latest tick.
pub struct Readings {
    /// What a brain would be given.
    pub senses: Vec<f32>,
    pub masses: Vec<u32>,
    /// By round, whether it ended before the latest tick.
    pub was_over: Vec<bool>,
}

impl Rack {
    /// Each seat has one cell. The first `agents` are steered from outside, and the `opponents` take turns at the rest.
    pub fn new(board: &Settings, rounds: usize, agents: usize, opponents: &[Mind], seed: u64) -> Self {
        let board = &Settings { cells_each: 1, ..board.clone() };
        let others = opponents.iter().cycle().map(Some);
        let seats: Vec<_> = std::iter::repeat_n(None, agents).chain(others).take(board.cells as usize).collect();
        let deal = |round: u64| {
            let seeds = Seeds::of_round(seed, round);
            Setup::deal(&Bout { board, seats: seats.clone(), seeds, is_duel: false })
        };
        let (mut setups, mut shelves) = ((0..rounds as u64).map(deal).peekable(), Vec::new());
        while setups.peek().is_some() {
            shelves.push(dispatch!(Level::new(), simd => Lanes::fill(simd, board, agents, &mut setups)));
        }
        Self { shelves, rounds, agents, senses: board.senses.count() }
    }

    /// A move for each round and agent. Each share is cut to within ±1, and none may be NaN.
    pub fn step(&mut self, mut moves: &[[f32; 2]]) {
        for shelf in &mut self.shelves {
            shelf.step(moves.split_off(..shelf.outcomes().len() * self.agents).expect("there is one for each agent"));
        }
    }

    pub fn read(&mut self) -> Readings {
        let (cells, was_over) = (self.rounds * self.agents, Vec::with_capacity(self.rounds));
        let mut readings = Readings { senses: vec![0.0; cells * self.senses], masses: vec![0; cells], was_over };
        self.shelves.iter_mut().for_each(|shelf| shelf.read(&mut readings));
        readings
    }

    /// By round.
    pub fn outcomes(&self) -> impl Iterator<Item = Option<&Outcome>> {
        self.shelves.iter().flat_map(|shelf| shelf.outcomes()).map(Option::as_ref)
    }

    pub fn picture(&self, round: usize, side: u32) -> Picture {
        let lanes = self.shelves[0].outcomes().len();
        self.shelves[round / lanes].picture(round % lanes, side)
    }
}

/// [`Lanes`] of any width.
trait Shelf: Send + Sync {
    fn step(&mut self, moves: &[[f32; 2]]);

    /// Fills in the rounds after those that `readings.was_over` has.
    fn read(&mut self, readings: &mut Readings);

    fn outcomes(&self) -> &[Option<Outcome>];

    fn picture(&self, lane: usize, side: u32) -> Picture;
}

struct Lanes<S: Simd> {
    simd: S,
    dish: Dish<S>,
    scratch: Scratch<S>,
    agents: usize,
    /// By lane.
    setups: Vec<Setup>,
    outcomes: Vec<Option<Outcome>>,
    was_over: Vec<bool>,
}

impl<S: Simd> Lanes<S> {
    fn fill(simd: S, board: &Settings, agents: usize, setups: impl Iterator<Item = Setup>) -> Box<dyn Shelf> {
        let setups: Vec<_> = setups.take(S::f32s::LEN).collect();
        let dish = Dish::new(simd, board, &setups.iter().collect::<Vec<_>>());
        let (outcomes, was_over) = (vec![None; setups.len()], vec![false; setups.len()]);
        Box::new(Self { simd, scratch: Scratch::new(&dish), dish, agents, setups, outcomes, was_over })
    }

    /// The place, by lane and then agent, of the cell in a slot of agents.
    #[inline(always)]
    fn agent(&self, slot: usize, lane: usize) -> Option<usize> {
        let cell = &self.dish.cells[slot];
        let seat = || usize::from(self.setups[lane].cells[cell.id[lane] as usize].seat);
        (cell.mass[lane] > 0).then(|| lane * self.agents + seat())
    }

    #[inline(always)]
    fn advance(&mut self, moves: &[[f32; 2]]) {
        for slot in 0..self.dish.cells.len() {
            for lane in 0..if self.dish.helms[slot].kind == Kind::Outside { self.setups.len() } else { 0 } {
                if let Some(agent) = self.agent(slot, lane) {
                    let heading = &mut self.dish.helms[slot].heading;
                    [heading[0][lane], heading[1][lane]] = moves[agent].map(|share| share.clamp(-1.0, 1.0));
                }
            }
        }
        self.dish.advance(&mut self.scratch);
    }

    #[inline(always)]
    fn sense(&mut self, values: &mut [f32], masses: &mut [u32]) {
        let senses = self.dish.board.senses;
        for slot in 0..self.dish.cells.len() {
            if self.dish.helms[slot].kind != Kind::Outside {
                continue;
            }
            self.dish.look(slot, senses.rivals_in_view.into(), senses.pellets_in_view.into(), &mut self.scratch);
            senses.read(&self.scratch.around, &mut self.scratch.firing.inputs);
            let inputs = &self.scratch.firing.inputs;
            for lane in 0..self.setups.len() {
                if let Some(agent) = self.agent(slot, lane) {
                    masses[agent] = self.dish.cells[slot].mass[lane] as u32;
                    let own = values[agent * inputs.len()..].iter_mut();
                    own.zip(inputs).for_each(|(value, input)| *value = input[lane]);
                }
            }
        }
    }
}

impl<S: Simd> Shelf for Lanes<S> {
    fn step(&mut self, moves: &[[f32; 2]]) {
        // A round keeps its lane for one more reading after its end.
        for lane in 0..self.setups.len() {
            if self.outcomes[lane].is_some() && !std::mem::replace(&mut self.was_over[lane], true) {
                self.dish.vacate(lane);
            }
        }
        if self.dish.cells.is_empty() {
            return;
        }
        self.simd.vectorize(
            #[inline(always)]
            || self.advance(moves),
        );
        for (lane, outcome) in self.outcomes.iter_mut().enumerate() {
            if outcome.is_none() && self.dish.is_over(lane) {
                *outcome = Some(Ending::of(&self.dish, lane).outcome(&self.setups[lane]));
            }
        }
    }

    fn read(&mut self, Readings { senses, masses, was_over }: &mut Readings) {
        let first = was_over.len() * self.agents;
        was_over.extend(&self.was_over);
        self.simd.vectorize(
            #[inline(always)]
            || self.sense(&mut senses[first * self.dish.board.senses.count()..], &mut masses[first..]),
        );
    }

    fn outcomes(&self) -> &[Option<Outcome>] {
        &self.outcomes
    }

    fn picture(&self, lane: usize, side: u32) -> Picture {
        crate::picture::dish(&self.dish, lane, &self.setups[lane], side)
    }
}
