//! Many rounds between minds, side by side in the widest vectors that this processor has.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use ludarium_core::Outcome;

use crate::dish::{Dish, Scratch};
use crate::{Settings, Setup};

/// How a round ended.
#[derive(Debug, PartialEq)]
pub(crate) struct Ending {
    pub(crate) ticks: u32,
    pub(crate) agent_steps: u64,
    has_last_cell: bool,
    /// By the cell's number.
    pub(crate) fates: Vec<Fate>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fate {
    /// 0 if it was eaten.
    pub(crate) mass: u32,
    pub(crate) pellets: u32,
    pub(crate) eaten_at: Option<u32>,
    pub(crate) place: [f32; 2],
}

impl Ending {
    pub(crate) fn of<S: Simd>(dish: &Dish<S>, lane: usize) -> Self {
        let round = &dish.rounds[lane];
        let records = round.records.iter();
        let mut fates: Vec<_> =
            records.map(|it| Fate { mass: 0, pellets: it.pellets, eaten_at: it.eaten_at, place: [0.0; 2] }).collect();
        for cell in dish.cells.iter().filter(|cell| cell.mass[lane] > 0) {
            let fate = &mut fates[cell.id[lane] as usize];
            (fate.mass, fate.place) = (cell.mass[lane] as u32, cell.place(lane).map(|it| dish.space.length(it)));
        }
        Self { ticks: dish.tick, agent_steps: round.agent_steps, has_last_cell: dish.has_last_cell(lane), fates }
    }

    pub(crate) fn outcome(&self, setup: &Setup) -> Outcome {
        let mut scores = vec![0.0; setup.minds.len()];
        setup.cells.iter().zip(&self.fates).for_each(|(cell, it)| scores[usize::from(cell.seat)] += f64::from(it.mass));
        let best = scores.iter().copied().fold(0.0, f64::max);
        let mut leaders = (0..scores.len()).filter(|&seat| scores[seat] == best);
        let winner = leaders.next().filter(|_| leaders.next().is_none());
        Outcome { winner, reason: if self.has_last_cell { "last-cell" } else { "tick-limit" }, scores }
    }
}

/// Every seat must have a mind.
pub(crate) fn play(board: &Settings, setups: &[&Setup]) -> Vec<Ending> {
    play_at(Level::new(), board, setups)
}

pub(crate) fn play_at(level: Level, board: &Settings, setups: &[&Setup]) -> Vec<Ending> {
    let mut endings = Vec::with_capacity(setups.len());
    while endings.len() < setups.len() {
        endings.extend(dispatch!(level, simd => fill_lanes(simd, board, &setups[endings.len()..])));
    }
    endings
}

/// Plays as many of the first rounds as there are lanes.
#[inline(always)]
fn fill_lanes<S: Simd>(simd: S, board: &Settings, setups: &[&Setup]) -> Vec<Ending> {
    let setups = &setups[..setups.len().min(S::f32s::LEN)];
    let mut dish = Dish::new(simd, board, setups);
    let mut scratch = Scratch::new(&dish);
    let mut endings: Vec<_> = setups.iter().map(|_| None).collect();
    while !dish.cells.is_empty() {
        dish.advance(&mut scratch);
        for (lane, ending) in endings.iter_mut().enumerate() {
            if dish.is_over(lane) && ending.is_none() {
                *ending = Some(Ending::of(&dish, lane));
                dish.vacate(lane);
            }
        }
    }
    endings.into_iter().flatten().collect()
}
