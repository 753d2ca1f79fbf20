//! The second phase of a round: all steps and swaps at once.

use crate::battlefield::{Draw, NOBODY};
use crate::{Battlefield, Cell, Deed, Ground, Impossible, Kind, Order, Step, Terrain, Unit};

/// Kept from round to round to spare allocations.
#[derive(Default)]
pub(crate) struct Scratch {
    due: Vec<Due>,
    /// For each cell, the place in `due` of whoever has the best claim to it.
    claims: Vec<u32>,
    /// For each cell, the place in `due` of its occupant, if that is stepping out.
    leavers: Vec<u32>,
    chain: Vec<usize>,
}

/// A step or a swap that has taken its time.
#[derive(Clone, Copy)]
struct Due {
    unit: u32,
    from: Cell,
    to: Cell,
    cost: u32,
    is_swap: bool,
    fate: Fate,
}

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Open,
    /// On the chain that is being followed.
    Waiting,
    Goes,
    Stays,
}

impl Scratch {
    pub(crate) fn new(terrain: &Terrain) -> Self {
        Self { claims: vec![NOBODY; terrain.area()], leavers: vec![NOBODY; terrain.area()], ..Self::default() }
    }
}

impl Battlefield {
    pub(crate) fn move_units(&mut self) {
        let mut scratch = std::mem::take(&mut self.moves);
        for side in 0..2 {
            for place in 0..self.armies[side].living.len() {
                scratch.due.extend(self.advance(self.armies[side].living[place]));
            }
        }
        scratch.due.retain(|due| !due.is_swap || self.has_willing_partner(due));
        self.stake_claims(&mut scratch);
        (0..scratch.due.len()).for_each(|first| self.follow_chain(&mut scratch, first));
        self.carry_out(&mut scratch);
        self.moves = scratch;
    }

    /// Spends this round on a unit's step, or cancels it.
    fn advance(&mut self, place: u32) -> Option<Due> {
        let unit = &self.units[place as usize];
        let (Order::Move(direction) | Order::Swap(direction)) = unit.order else {
            let unit = &mut self.units[place as usize];
            (unit.step, unit.deed) = (None, if unit.deed == Deed::Stepping { Deed::Waited } else { unit.deed });
            return None;
        };
        let (from, to, is_swap) = (unit.cell, unit.cell + direction, unit.order == Order::Swap(direction));
        let partner = || self.occupant(to).filter(|other| other.side == unit.side && other.kind != Kind::Base);
        let cost = match () {
            () if unit.kind == Kind::Base => Err(Impossible::BaseCannotMove),
            () if !self.terrain.can_step(from, direction) => Err(Impossible::NoWay),
            () if !is_swap => Ok(self.step_cost(unit, to)),
            () => partner()
                .map(|it| self.step_cost(unit, to).max(self.step_cost(it, from)))
                .ok_or(Impossible::NoAllyThere),
        };
        let unit = &mut self.units[place as usize];
        let spent = unit.step.take().filter(|step| (step.direction, step.is_swap) == (direction, is_swap));
        let cost = cost.map_err(|why| unit.deed = Deed::Failed(why)).ok()?;
        let rounds = spent.map_or(1, |step| step.rounds.saturating_add(1));
        let is_due = u32::from(rounds) >= cost;
        (unit.step, unit.is_hidden) = (Some(Step { direction, is_swap, rounds }), false);
        unit.deed = if is_due { Deed::Blocked } else { Deed::Stepping };
        is_due.then_some(Due { unit: place, from, to, cost, is_swap, fate: Fate::Open })
    }

    /// The rounds that a step into a cell takes now.
    pub fn step_cost(&self, unit: &Unit, into: Cell) -> u32 {
        self.sky.move_cost(self.roster[unit.kind].move_cost) << u32::from(self.terrain.ground(into) == Ground::River)
    }

    fn has_willing_partner(&self, swap: &Due) -> bool {
        self.occupant(swap.to).is_some_and(|partner| match partner.step {
            Some(step) => step.is_swap && swap.to + step.direction == swap.from,
            None => matches!(partner.order, Order::Wait | Order::Move(_) | Order::Swap(_)),
        })
    }

    /// Settles the swaps, and gives each other cell to one of those that step into it. A cell whose occupant is asked to
    /// swap is never left empty, so steps do not contend with swaps.
    fn stake_claims(&self, Scratch { due, claims, leavers, .. }: &mut Scratch) {
        // The earliest of exponential waits with these means wins in proportion to 1 / cost.
        let wait = |due: &Due| {
            let lot = self.lots(Draw::Step, &self.units[due.unit as usize]).bits() >> 11;
            (!due.is_swap, f64::from(due.cost) * -libm::log((lot + 1) as f64 / (1u64 << 53) as f64))
        };
        for (place, step) in due.iter().enumerate() {
            let claim = &mut claims[self.terrain.index(step.to)];
            if due.get(*claim as usize).is_none_or(|rival| wait(step) < wait(rival)) {
                *claim = place as u32;
            }
            if !step.is_swap {
                leavers[self.terrain.index(step.from)] = place as u32;
            }
        }
        for (place, swap) in due.iter_mut().enumerate().filter(|(_, due)| due.is_swap) {
            swap.fate = if claims[self.terrain.index(swap.to)] == place as u32 { Fate::Goes } else { Fate::Stays };
        }
    }

    /// Goes from a mover to the one in its way, and so on, until their fates are clear.
    fn follow_chain(&self, Scratch { due, claims, leavers, chain }: &mut Scratch, first: usize) {
        let mut next = Some(first);
        while let Some(mover) = next.filter(|&mover| due[mover].fate == Fate::Open) {
            due[mover].fate = Fate::Waiting;
            chain.push(mover);
            next = Some(leavers[self.terrain.index(due[mover].to)]).filter(|&it| it != NOBODY).map(|it| it as usize);
        }
        if let Some(start) = next.filter(|&mover| due[mover].fate == Fate::Waiting) {
            let ring = chain.drain(chain.iter().position(|&mover| mover == start).unwrap_or(0)..);
            let fate = if ring.len() > 2 { Fate::Goes } else { Fate::Stays };
            for mover in ring {
                (due[mover].fate, claims[self.terrain.index(due[mover].to)]) = (fate, mover as u32);
            }
        }
        while let Some(mover) = chain.pop() {
            let to = self.terrain.index(due[mover].to);
            let is_vacated = due.get(leavers[to] as usize).is_some_and(|leaver| leaver.fate == Fate::Goes);
            let goes = claims[to] == mover as u32 && (is_vacated || self.occupants[to] == NOBODY);
            due[mover].fate = if goes { Fate::Goes } else { Fate::Stays };
        }
    }

    fn carry_out(&mut self, Scratch { due, claims, leavers, .. }: &mut Scratch) {
        for step in due.iter().filter(|step| step.fate == Fate::Goes && !step.is_swap) {
            self.occupants[self.terrain.index(step.from)] = NOBODY;
        }
        for Due { unit, from, to, is_swap, fate, .. } in due.drain(..) {
            (claims[self.terrain.index(to)], leavers[self.terrain.index(from)]) = (NOBODY, NOBODY);
            // Two that agree on a swap are both due, and the first has carried it out.
            if fate == Fate::Goes && self.units[unit as usize].cell == from {
                if is_swap {
                    self.arrive(self.occupants[self.terrain.index(to)], from);
                }
                self.arrive(unit, to);
            }
        }
    }

    fn arrive(&mut self, place: u32, cell: Cell) {
        let unit = &mut self.units[place as usize];
        (unit.cell, unit.step, unit.deed, unit.is_hidden) = (cell, None, Deed::Moved, false);
        self.occupants[self.terrain.index(cell)] = place;
    }
}
