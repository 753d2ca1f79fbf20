//! Eating. Who eats what is settled from the masses as they were, and only then does any mass move.

use fearless_simd::prelude::*;

use crate::body::Body;
use crate::dish::{Dish, MOST_LANES};
use crate::search::{Bite, Contact};

/// Room to work in.
#[derive(Default)]
pub(crate) struct Table {
    pellets: Vec<Contact>,
    cells: Vec<Contact>,
    /// For each lane of each slot, 1 more than the place of the best claim on it. All 0 between uses.
    claims: Vec<u32>,
}

/// A cell eats a pellet that it touches.
struct Graze {
    pellet_radius: f32,
}

impl Bite for Graze {
    #[inline(always)]
    fn reach<S: Simd>(&self, eater: &Body<S>) -> S::f32s {
        eater.radius + self.pellet_radius
    }

    #[inline(always)]
    fn succeeds<S: Simd>(&self, eater: &Body<S>, _pellet: &Body<S>, gaps: S::f32s) -> S::mask32s {
        let reach = self.reach(eater);
        gaps.simd_le(reach * reach)
    }
}

/// A cell eats a lighter one whose centre is nearer than a share of the sum of their radii.
struct Hunt {
    share: f32,
}

impl Bite for Hunt {
    #[inline(always)]
    fn reach<S: Simd>(&self, eater: &Body<S>) -> S::f32s {
        eater.radius * (2.001 * self.share)
    }

    #[inline(always)]
    fn succeeds<S: Simd>(&self, eater: &Body<S>, prey: &Body<S>, gaps: S::f32s) -> S::mask32s {
        let reach = (eater.radius + prey.radius) * self.share;
        eater.mass.simd_gt(prey.mass) & gaps.simd_lt(reach * reach)
    }
}

impl<S: Simd> Dish<S> {
    /// Whether anything was eaten.
    #[inline(always)]
    pub(crate) fn eat(&mut self, table: &mut Table) -> bool {
        let graze = Graze { pellet_radius: self.board.pellet_radius as f32 * self.space.scale() };
        self.near_pellets.contacts(&self.cells, &self.pellets, &graze, &mut table.pellets);
        self.near_cells.prepare(&self.cells, self.cells.len());
        self.near_cells.contacts(&self.cells, &self.cells, &Hunt { share: self.board.bite as f32 }, &mut table.cells);
        let has_eaten = !(table.pellets.is_empty() && table.cells.is_empty());
        if has_eaten {
            self.digest(table);
        }
        has_eaten
    }

    fn digest(&mut self, Table { pellets, cells: prey, claims }: &mut Table) {
        let cells = &mut self.cells;
        claims.resize(claims.len().max(MOST_LANES * cells.len().max(self.pellets.len())), 0);
        let number = |contact: &Contact| cells[contact.eater].id[contact.lane];
        keep_best(pellets, claims, |it| (it.gap.to_bits(), number(it)));
        keep_best(prey, claims, |it| (-cells[it.eater].mass[it.lane], number(it)));
        // Lightest first, so that an eater that is itself eaten hands on its meal.
        prey.sort_by_cached_key(|it| cells[it.prey].mass[it.lane]);
        for &Contact { lane, eater, prey, .. } in pellets.iter() {
            cells[eater].mass[lane] += std::mem::take(&mut self.pellets[prey].mass[lane]);
            self.rounds[lane].records[cells[eater].id[lane] as usize].pellets += 1;
        }
        for &Contact { lane, eater, prey, .. } in prey.iter() {
            cells[eater].mass[lane] += std::mem::take(&mut cells[prey].mass[lane]);
            self.rounds[lane].records[cells[prey].id[lane] as usize].eaten_at = Some(self.tick);
            self.rounds[lane].cells -= 1;
        }
        for &Contact { lane, eater, .. } in pellets.iter().chain(prey.iter()) {
            if self.cells[eater].mass[lane] > 0 {
                self.resize(eater, lane);
            }
        }
        pellets.iter().for_each(|it| self.remove_pellet(it.lane, it.prey));
        prey.iter().for_each(|it| self.remove_cell(it.lane, it.prey));
    }
}

/// Of the contacts with one prey, keeps the one of least `rank`.
fn keep_best<R: Ord>(contacts: &mut Vec<Contact>, claims: &mut [u32], rank: impl Fn(&Contact) -> R) {
    let mut kept = 0;
    for index in 0..contacts.len() {
        let contact = contacts[index];
        let claim = &mut claims[contact.prey * MOST_LANES + contact.lane];
        if *claim == 0 {
            (contacts[kept], kept) = (contact, kept + 1);
            *claim = kept as u32;
        } else if rank(&contact) < rank(&contacts[*claim as usize - 1]) {
            contacts[*claim as usize - 1] = contact;
        }
    }
    contacts.truncate(kept);
    contacts.iter().for_each(|contact| claims[contact.prey * MOST_LANES + contact.lane] = 0);
}
