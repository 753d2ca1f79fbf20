//! All that one army knows.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Cell, CellSet, Ground, Impossible, Kind, Message, Roster, Scenario, Sky, Step, Terrain, Weather};

/// The most fruit that a tree has.
pub const FULL_TREE: u8 = 3;

/// In the army's own frame: for the second seat the map is turned half round.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Knowledge {
    /// The round that orders are wanted for, from 1.
    pub round: u32,
    pub round_limit: u32,
    pub sky: Sky,
    pub terrain: Arc<Terrain>,
    pub roster: Roster,
    /// Where it started, and its base stands if it has one.
    pub home: Cell,
    /// How many units it may choose now.
    pub to_muster: u32,
    /// The living, in order of number. The base is the first.
    pub units: Vec<Soldier>,
    /// Every enemy that it has seen, in the order of first sight.
    pub sightings: Vec<Sighting>,
    pub in_view: CellSet,
    /// Each tree, row by row, with the fruit that it had when last seen and has grown since.
    pub trees: Vec<(Cell, u8)>,
    pub reserve: u32,
    /// With the rounds that are left.
    pub training: Option<(Kind, u32)>,
    /// In rounds running.
    pub jammed_for: u32,
    /// Those that arrive in this round.
    pub messages: Vec<Message>,
}

/// One of the army's own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Soldier {
    pub number: u16,
    pub kind: Kind,
    pub cell: Cell,
    pub health: u32,
    pub step: Option<Step>,
    pub is_hidden: bool,
    /// Why its last order came to a wait.
    pub failed: Option<Impossible>,
}

/// An enemy as it was last seen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    pub kind: Kind,
    pub cell: Cell,
    pub health: u32,
    pub is_stepping: bool,
    pub round: u32,
    pub trail: Trail,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trail {
    InView,
    /// It may still be there.
    Warm,
    /// The place has been seen without it since.
    Cold,
    Dead,
}

impl Knowledge {
    pub(crate) fn new(scenario: &Scenario, side: usize, terrain: Arc<Terrain>, home: Cell) -> Self {
        let trees = terrain.cells().filter(|&cell| terrain.ground(cell) == Ground::Tree);
        Self {
            round: 1,
            round_limit: scenario.round_limit,
            sky: Sky::new(Weather::Clear, 1),
            roster: scenario.roster(),
            home,
            to_muster: if scenario.force(side).is_empty() { scenario.units } else { 0 },
            units: Vec::new(),
            sightings: Vec::new(),
            in_view: CellSet::new(&terrain),
            trees: trees.map(|tree| (tree, FULL_TREE)).collect(),
            reserve: if scenario.bases { scenario.reserve } else { 0 },
            training: None,
            jammed_for: 0,
            messages: Vec::new(),
            terrain,
        }
    }

    pub fn base(&self) -> Option<&Soldier> {
        self.units.first().filter(|unit| unit.kind == Kind::Base)
    }

    pub fn can_train(&self) -> bool {
        self.reserve > 0 && self.training.is_none() && self.jammed_for == 0
    }

    /// Where a unit should head to get at an enemy: its cell, but out of the water if it is already near enough.
    pub fn approach(&self, unit: &Soldier, enemy: Cell) -> Cell {
        let cell = unit.cell;
        if cell.distance(enemy) > 1 || self.terrain.ground(cell) != Ground::River {
            return enemy;
        }
        let is_dry = |near: &Cell| !matches!(self.terrain.ground(*near), Ground::River | Ground::Mountain);
        let is_held = |near: &Cell| self.sightings.iter().any(|it| it.trail == Trail::InView && it.cell == *near);
        let mut dry: Vec<_> = cell.around(4).filter(is_dry).collect();
        dry.sort_by_key(|near| near.spread(cell));
        dry.into_iter().find(|near| !is_held(near)).unwrap_or(cell)
    }

    /// As far as it knows.
    pub fn fruit(&self, cell: Cell) -> u8 {
        self.trees
            .binary_search_by_key(&(cell.y, cell.x), |(tree, _)| (tree.y, tree.x))
            .map_or(0, |it| self.trees[it].1)
    }

    /// Of one blow, if the enemy goes on as it was seen.
    pub fn expected_damage(&self, attacker: Kind, enemy: &Sighting) -> u32 {
        let (damage, [own, theirs]) =
            (self.roster.damage(attacker, enemy.kind), [attacker, enemy.kind].map(|it| self.roster[it].move_cost));
        if enemy.is_stepping && attacker != Kind::Base { damage * theirs / (own + theirs) } else { damage }
    }

    /// Whether a unit could hit a cell from where it stands.
    #[inline]
    pub fn can_hit(&self, unit: &Soldier, cell: Cell) -> bool {
        unit.cell.distance(cell) <= self.roster[unit.kind].range
            && self.terrain.ground(unit.cell) != Ground::River
            && self.terrain.is_line_clear(unit.cell, cell)
    }
}
