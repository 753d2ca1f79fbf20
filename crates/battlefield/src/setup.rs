use ludarium_core::Seeds;
use ludarium_core::random::{Stream, derive};
use serde::{Deserialize, Serialize};

use crate::terrain::UNREACHED;
use crate::{Cell, Drawing, Scenario, Terrain, landscape};

/// How a battle begins. It is stored, so a better generator never changes an old replay.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub terrain: Terrain,
    /// By seat.
    pub camps: [Camp; 2],
    /// For the weather.
    pub seed: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Camp {
    pub site: Cell,
    /// A cell for each unit, in the order of the muster.
    pub starts: Vec<Cell>,
    /// The seed of the army's draws. It goes with the army, whichever seat that has.
    pub lot: u64,
}

impl Scenario {
    /// The map of the battles with this seed. The scenario must have passed its check.
    pub fn drawing(&self, seed: u64) -> Drawing {
        if self.is_drawn() {
            Drawing::read(&self.map).expect("it was checked")
        } else {
            landscape::generate(self, seed)
        }
    }
}

impl Drawing {
    /// For each side, the cells that are a shorter walk from its sites than from the other's.
    pub(crate) fn territories(&self) -> [Vec<Cell>; 2] {
        let steps = [0, 1].map(|side| self.terrain.steps_from(&self.sites[side]));
        let owns = |side: usize, index: usize| {
            let (own, other) = (steps[side][index], steps[1 - side][index]);
            own != UNREACHED
                && (own, [index, self.terrain.area() - 1 - index][side] * 2 + 1) < (other, self.terrain.area())
        };
        [0, 1].map(|side| self.terrain.cells().filter(|&cell| owns(side, self.terrain.index(cell))).collect())
    }
}

impl Setup {
    pub fn new(scenario: &Scenario, seeds: Seeds) -> Self {
        let drawing = scenario.drawing(seeds.board);
        let (mut territories, terrain) = (drawing.territories(), drawing.terrain);
        let camp = |side: usize| {
            let sites = &drawing.sites[side];
            let site = sites[Stream::new(derive(seeds.board, side as u64)).below(sites.len() as u32) as usize];
            let (steps, mut starts) = (terrain.steps_from(&[site]), std::mem::take(&mut territories[side]));
            let nearness =
                |&cell: &Cell| (steps[terrain.index(cell)], cell.spread(site), terrain.in_frame(1 - side, cell));
            starts.retain(|&cell| cell != site || !scenario.bases);
            let count = scenario.count(side) as usize;
            starts.select_nth_unstable_by_key(count - 1, nearness);
            starts.truncate(count);
            starts.sort_unstable_by_key(nearness);
            Camp { site, starts, lot: derive(seeds.of_seat(side), 1) }
        };
        Self { camps: [0, 1].map(camp), terrain, seed: derive(seeds.game, 2) }
    }

    /// The same beginning with the map turned half round and the seats exchanged.
    pub fn turned(&self) -> Self {
        let turn = |camp: &Camp| Camp {
            site: self.terrain.turn(camp.site),
            starts: camp.starts.iter().map(|&cell| self.terrain.turn(cell)).collect(),
            lot: camp.lot,
        };
        Self { terrain: self.terrain.turned(), camps: [turn(&self.camps[1]), turn(&self.camps[0])], seed: self.seed }
    }

    pub(crate) fn check(&self, scenario: &Scenario) -> Result<(), String> {
        let bases = self.camps.iter().map(|camp| camp.site).filter(|_| scenario.bases);
        let mut cells: Vec<_> = self.camps.iter().flat_map(|camp| &camp.starts).copied().chain(bases).collect();
        cells.sort_unstable();
        let is_sound = cells.iter().chain(self.camps.iter().map(|camp| &camp.site)).all(|&it| self.terrain.is_open(it))
            && cells.windows(2).all(|pair| pair[0] != pair[1])
            && (0..2).all(|side| self.camps[side].starts.len() == scenario.count(side) as usize);
        if is_sound { Ok(()) } else { Err("no battle begins like this".into()) }
    }
}
