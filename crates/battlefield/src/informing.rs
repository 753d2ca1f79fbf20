//! How an army comes by its [`Knowledge`].

use std::sync::Arc;

use crate::knowledge::FULL_TREE;
use crate::{Battlefield, Cell, Deed, Ground, Kind, Knowledge, ROUNDS_A_DAY, Sighting, Soldier, Step, Trail, Unit};

/// From how far a scout sees into grass. Others must be next to it.
const SCOUTS_SPOT: i16 = 3;

impl Battlefield {
    /// Works out the cells that a side's units see from where they stand.
    pub(crate) fn look_around(&mut self, side: usize) {
        let army = &mut self.armies[side];
        let Knowledge { terrain, in_view, .. } = Arc::make_mut(&mut army.knowledge);
        in_view.clear();
        for unit in army.living.iter().map(|&unit| &self.units[unit as usize]) {
            let eye = terrain.in_frame(side, unit.cell);
            army.vistas.look(terrain, eye, self.sky.sight(self.roster[unit.kind].sight), in_view);
        }
    }

    /// Whether a unit's enemy saw it when it last looked around.
    #[inline]
    pub(crate) fn is_in_view(&self, unit: &Unit) -> bool {
        let watcher = usize::from(1 - unit.side);
        self.armies[watcher].knowledge.in_view.contains(self.terrain.in_frame(watcher, unit.cell))
            && (!unit.is_hidden || self.is_searched(unit.cell, watcher))
    }

    /// Whether one of a side's units is near enough to see into the grass of a cell.
    fn is_searched(&self, cell: Cell, side: usize) -> bool {
        let scouts = self.sky.sight(self.roster[Kind::Scout].sight).min(SCOUTS_SPOT as u32);
        cell.around(SCOUTS_SPOT).filter_map(|near| self.occupant(near)).any(|unit| {
            usize::from(unit.side) == side
                && unit.cell.distance(cell) <= if unit.kind == Kind::Scout { scouts } else { 1 }
                && self.terrain.is_line_clear(unit.cell, cell)
        })
    }

    pub(crate) fn witness_death(&mut self, place: u32) {
        let unit = &self.units[place as usize];
        if let Some(alias) = unit.alias.filter(|_| self.is_in_view(unit)) {
            self.armies[usize::from(1 - unit.side)].knowledge_mut().sightings[usize::from(alias)].trail = Trail::Dead;
        }
    }

    /// Brings both sides' knowledge up to date for the round to come.
    pub(crate) fn inform(&mut self) {
        for side in 0..2 {
            self.look_around(side);
            self.tell_of_own(side);
            self.tell_of_enemies(side);
        }
    }

    fn tell_of_own(&mut self, side: usize) {
        let army = &mut self.armies[side];
        let knowledge = Arc::make_mut(&mut army.knowledge);
        let in_frame = |cell| self.terrain.in_frame(side, cell);
        (knowledge.round, knowledge.sky) = (self.round + 1, self.sky);
        army.explored.add(&knowledge.in_view);
        knowledge.units.clear();
        knowledge.units.extend(army.living.iter().map(|&unit| &self.units[unit as usize]).map(|unit| Soldier {
            number: unit.number,
            kind: unit.kind,
            cell: in_frame(unit.cell),
            health: unit.health,
            step: unit.step.map(|step| Step { direction: step.direction.in_frame(side), ..step }),
            is_hidden: unit.is_hidden,
            failed: if let Deed::Failed(why) = unit.deed { Some(why) } else { None },
        }));
        let grown = u8::from(self.round.is_multiple_of(ROUNDS_A_DAY));
        for (tree, fruit) in &mut knowledge.trees {
            let is_seen = knowledge.in_view.contains(*tree);
            *fruit =
                if is_seen { self.fruit[self.terrain.index(in_frame(*tree))] } else { FULL_TREE.min(*fruit + grown) };
        }
    }

    fn tell_of_enemies(&mut self, side: usize) {
        let round = self.round + 1;
        let mut sightings = std::mem::take(&mut self.armies[side].knowledge_mut().sightings);
        let mut strangers = Vec::new();
        for place in 0..self.armies[1 - side].living.len() {
            let place = self.armies[1 - side].living[place];
            let unit = &self.units[place as usize];
            let is_seen = self.is_in_view(unit);
            if is_seen {
                let (Unit { kind, health, .. }, cell) = (*unit, self.terrain.in_frame(side, unit.cell));
                let sighting =
                    Sighting { kind, cell, health, is_stepping: unit.step.is_some(), round, trail: Trail::InView };
                match unit.alias {
                    Some(alias) => sightings[usize::from(alias)] = sighting,
                    None => strangers.push((place, sighting)),
                }
            }
            self.units[place as usize].is_seen = is_seen;
        }
        strangers.sort_unstable_by_key(|(_, sighting)| sighting.cell);
        for (place, sighting) in strangers {
            self.units[place as usize].alias = Some(sightings.len() as u16);
            self.armies[side].aliases.push(place);
            sightings.push(sighting);
        }
        for lost in
            sightings.iter_mut().filter(|it| it.round < round && matches!(it.trail, Trail::InView | Trail::Warm))
        {
            let cell = self.terrain.in_frame(side, lost.cell);
            let is_empty = self.armies[side].knowledge.in_view.contains(lost.cell)
                && (self.terrain.ground(cell) != Ground::Grass || self.is_searched(cell, side));
            lost.trail = if is_empty { Trail::Cold } else { Trail::Warm };
        }
        self.armies[side].knowledge_mut().sightings = sightings;
    }
}
