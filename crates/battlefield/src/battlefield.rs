//! The whole truth of one battle, and the order of a round.

use std::sync::Arc;

use ludarium_core::Refusal;
use ludarium_core::random::{Stream, derive, derive_path};

use crate::knowledge::FULL_TREE;

use crate::{
    Army, Cell, Deed, Ground, Impossible, Kind, Order, Orders, ROUNDS_A_DAY, Roster, Scenario, Setup, Sky, Terrain,
    Unit,
};

pub(crate) const NOBODY: u32 = u32::MAX;
const ROUNDS_OF_ONE_WEATHER: u32 = 6;

pub struct Battlefield {
    pub(crate) scenario: Scenario,
    pub(crate) roster: Roster,
    pub(crate) terrain: Arc<Terrain>,
    seed: u64,
    /// How many have been played.
    pub(crate) round: u32,
    /// Over the round to come.
    pub(crate) sky: Sky,
    /// All that have ever lived. No rule depends on their order.
    pub(crate) units: Vec<Unit>,
    /// For each cell, a place in `units` or [`NOBODY`].
    pub(crate) occupants: Vec<u32>,
    pub(crate) trees: Vec<Cell>,
    pub(crate) fruit: Vec<u8>,
    pub(crate) armies: [Army; 2],
    pub(crate) moves: crate::moves::Scratch,
    unit_steps: u64,
}

#[derive(Clone, Copy)]
pub(crate) enum Draw {
    Step,
    Hit,
}

impl Battlefield {
    pub fn new(scenario: &Scenario, setup: &Setup) -> Result<Self, String> {
        setup.check(scenario)?;
        let (terrain, roster) = (Arc::new(setup.terrain.clone()), scenario.roster());
        let mut field = Self {
            armies: [0, 1].map(|side| Army::new(scenario, side, &terrain, &setup.camps[side])),
            scenario: scenario.clone(),
            seed: setup.seed,
            round: 0,
            sky: sky_over(scenario, setup.seed, 1),
            units: Vec::new(),
            occupants: vec![NOBODY; terrain.area()],
            trees: terrain.cells().filter(|&cell| terrain.ground(cell) == Ground::Tree).collect(),
            fruit: vec![FULL_TREE; terrain.area()],
            moves: crate::moves::Scratch::new(&terrain),
            unit_steps: 0,
            roster,
            terrain,
        };
        for side in (0..2).filter(|_| scenario.bases) {
            field.armies[side].base = Some(field.enlist(side, Kind::Base, setup.camps[side].site));
        }
        field.inform();
        Ok(field)
    }

    /// Plays one round. Refused orders change nothing.
    pub fn play(&mut self, orders: [&Orders; 2]) -> Result<(), Refusal> {
        for (input, army) in self.armies.iter().enumerate() {
            orders[input].check(army).map_err(|why| Refusal { input, why })?;
        }
        self.round += 1;
        self.unit_steps += self.living().count() as u64;
        (0..2).for_each(|side| self.hand_out(side, orders[side]));
        self.move_units();
        self.fight();
        self.eat_and_hide();
        if self.round == 1 {
            (0..2).for_each(|side| self.muster(side, &orders[side].muster));
        }
        self.run_bases(orders);
        self.sky = sky_over(&self.scenario, self.seed, self.round + 1);
        self.inform();
        Ok(())
    }

    fn hand_out(&mut self, side: usize, orders: &Orders) {
        let army = &mut self.armies[side];
        army.notes.extend_from_slice(&orders.notes);
        army.note_bytes += orders.note_bytes();
        army.citations.resize(army.notes.len() + 1, 0);
        orders.commands.iter().for_each(|command| army.citations[usize::from(command.note)] += 1);
        // Until the moves, `Stepping` marks a unit that has had its order.
        for &unit in &army.living {
            let unit = &mut self.units[unit as usize];
            (unit.order, unit.note, unit.deed) = (Order::Wait, 0, Deed::Waited);
        }
        for command in &orders.commands {
            let unit = &mut self.units[army.roll[usize::from(command.unit)] as usize];
            let order = match command.order {
                Order::Move(way) => Order::Move(way.in_frame(side)),
                Order::Swap(way) => Order::Swap(way.in_frame(side)),
                Order::AttackCell(cell) if self.terrain.contains(cell) => {
                    Order::AttackCell(self.terrain.in_frame(side, cell))
                }
                order => order,
            };
            (unit.order, unit.note, unit.deed) = match unit.deed {
                _ if unit.health == 0 => continue,
                Deed::Waited => (order, command.note, Deed::Stepping),
                _ => (Order::Wait, 0, Deed::Failed(Impossible::TwoOrders)),
            };
        }
    }

    fn eat_and_hide(&mut self) {
        for &unit in self.armies.iter().flat_map(|army| &army.living) {
            let unit = &mut self.units[unit as usize];
            let (index, full) = (self.terrain.index(unit.cell), self.roster[unit.kind].health);
            let ground = self.terrain.ground_at(index);
            if unit.order == Order::Eat && ground == Ground::Tree && self.fruit[index] > 0 {
                self.fruit[index] -= 1;
                (unit.health, unit.deed) = (full.min(unit.health + full.div_ceil(10)), Deed::Ate);
            } else if unit.order == Order::Eat {
                unit.deed = Deed::Failed(Impossible::NoFruit);
            }
            unit.is_hidden = ground == Ground::Grass && matches!(unit.deed, Deed::Waited | Deed::Failed(_));
        }
        for &tree in self.trees.iter().filter(|_| self.round.is_multiple_of(ROUNDS_A_DAY)) {
            let fruit = &mut self.fruit[self.terrain.index(tree)];
            *fruit = FULL_TREE.min(*fruit + 1);
        }
    }

    fn muster(&mut self, side: usize, chosen: &[Kind]) {
        let listed = self.scenario.force(side).into_iter();
        let listed = listed.flat_map(|(count, kind)| std::iter::repeat_n(kind, count as usize));
        let kinds = listed.chain(chosen.iter().copied()).chain(Kind::usual_mix());
        for (cell, kind) in std::mem::take(&mut self.armies[side].starts).into_iter().zip(kinds) {
            self.enlist(side, kind, cell);
        }
        self.armies[side].knowledge_mut().to_muster = 0;
    }

    pub(crate) fn enlist(&mut self, side: usize, kind: Kind, cell: Cell) -> u32 {
        let (army, place) = (&mut self.armies[side], self.units.len() as u32);
        self.units.push(Unit {
            side: side as u8,
            number: army.roll.len() as u16,
            kind,
            cell,
            health: self.roster[kind].health,
            step: None,
            is_hidden: false,
            is_seen: false,
            order: Order::Wait,
            note: 0,
            deed: Deed::Waited,
            alias: None,
        });
        army.roll.push(place);
        army.living.push(place);
        army.tally.fielded[kind as usize] += 1;
        self.occupants[self.terrain.index(cell)] = place;
        place
    }

    /// A unit's own draws in this round, which depend on neither its seat nor its cell.
    pub(crate) fn lots(&self, purpose: Draw, unit: &Unit) -> Stream {
        let key = u64::from(self.round) << 24 | (purpose as u64) << 16 | u64::from(unit.number);
        Stream::new(derive(self.armies[usize::from(unit.side)].lot, key))
    }

    pub fn living(&self) -> impl Iterator<Item = &Unit> {
        self.armies.iter().flat_map(|army| &army.living).map(|&unit| &self.units[unit as usize])
    }

    #[inline]
    pub fn occupant(&self, cell: Cell) -> Option<&Unit> {
        self.units.get(*self.terrain.contains(cell).then(|| &self.occupants[self.terrain.index(cell)])? as usize)
    }

    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    pub fn armies(&self) -> &[Army; 2] {
        &self.armies
    }

    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    pub fn trees(&self) -> impl Iterator<Item = (Cell, u8)> {
        self.trees.iter().map(|&tree| (tree, self.fruit[self.terrain.index(tree)]))
    }

    /// How many have been played.
    pub fn rounds(&self) -> u32 {
        self.round
    }

    /// Over the round to come.
    pub fn sky(&self) -> Sky {
        self.sky
    }

    /// Living units times rounds.
    pub fn unit_steps(&self) -> u64 {
        self.unit_steps
    }
}

fn sky_over(scenario: &Scenario, seed: u64, round: u32) -> Sky {
    let spell = (round - 1) / ROUNDS_OF_ONE_WEATHER;
    Sky::new(scenario.draw_weather(&mut Stream::new(derive_path(seed, [spell.into()]))), round)
}
