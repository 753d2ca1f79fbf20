//! Who descends from whom.
//!
//! Every bot belongs to a *family*: the descendants of one bot. At each census, a family that has grown large becomes a
//! clade if it differs from its own, and either way each of its members starts a new family. So a clade is true descent
//! and has already lasted a while, and a birth costs one copied number. A clade for every mutation was rejected: most
//! last a few turns.

use ludarium_core::random::derive;
use serde::{Deserialize, Serialize};

use crate::field::Field;
use crate::genome::GENES;
use crate::{Clade, CladeId, Diet, Genome, Phylogeny};

pub(crate) const CENSUS_EVERY: u64 = 500;
/// A new clade has at least this many bots, and one in this many of all.
const FEWEST_BOTS: usize = 12;
const ONE_IN: usize = 50;
/// It differs from its parent in diet, or in this many genes.
const NEW_GENES: u8 = 20;
/// A world carries this many of its living clades' ancestors, for their lines of descent.
const ANCESTORS: usize = 100;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Lineage {
    /// The living clades, those that ended at the last census, and their ancestors.
    pub(crate) tree: Phylogeny,
    /// In order.
    pub(crate) living: Vec<CladeId>,
    families: Vec<Family>,
    founded: u64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Family {
    /// Its clade's place in `living`.
    clade: u32,
    /// A turn at which its head was alive.
    since: u64,
}

impl Lineage {
    /// Starts a clade with no ancestor, and gives the family for its bots.
    pub(crate) fn found_root(&mut self, turn: u64, genome: Genome, diet: Diet) -> u32 {
        let clade = self.found(None, turn, genome, diet);
        self.families.push(Family { clade, since: turn });
        self.families.len() as u32 - 1
    }

    /// Gives the new clade's place in `living`.
    fn found(&mut self, parent: Option<CladeId>, origin: u64, genome: Genome, diet: Diet) -> u32 {
        self.founded += 1;
        let id = self.founded;
        // Spread by the id alone, so that nothing is drawn from the world's streams.
        let hue = match parent.and_then(|parent| self.tree.get(parent)) {
            Some(parent) => u64::from(parent.hue) + [35, 255][id as usize % 2] + derive(id, 0) % 70,
            None => 137 * id,
        };
        self.tree.insert(Clade {
            id,
            parent,
            origin,
            end: None,
            peak: 1,
            weight: 0,
            diet,
            hue: (hue % 360) as u16,
            genome,
        });
        self.living.push(id);
        self.living.len() as u32 - 1
    }

    /// The place in `living` of a family's clade.
    #[inline]
    pub(crate) fn clade_of(&self, family: u32) -> usize {
        self.families[family as usize].clade as usize
    }

    /// Whether a lineage from a file is safe to use with these families.
    pub(crate) fn is_sound(&self, mut families: impl Iterator<Item = u32>) -> bool {
        self.tree == self.tree.clades().cloned().collect()
            && self
                .tree
                .clades()
                .all(|clade| clade.id <= self.founded && clade.end.is_none() == self.living.contains(&clade.id))
            && self.living.iter().all(|&id| self.tree.get(id).is_some())
            && self.families.iter().all(|family| (family.clade as usize) < self.living.len())
            && families.all(|family| (family as usize) < self.families.len())
    }

    pub(crate) fn take_census(&mut self, field: &mut Field, turn: u64) {
        self.tree.drop_dead_ends();
        self.tree.thin(self.living.len() + ANCESTORS);
        let bots: Vec<_> = field.bots().map(|index| (index, field.bot(index).2.family)).collect();
        let mut sizes = vec![0; self.families.len()];
        bots.iter().for_each(|&(_, family)| sizes[family as usize] += 1);
        // A wide world is many neighbourhoods, and no family can fill more than its own.
        let fewest = FEWEST_BOTS.max(bots.len().min(20_000) / ONE_IN);
        let is_large = |family: u32| sizes[family as usize] >= fewest;
        // Counted before any family leaves it, too.
        for (id, count) in self.living.clone().into_iter().zip(self.counts(&bots)) {
            let clade = self.tree.get_mut(id);
            clade.peak = clade.peak.max(count);
        }
        self.promote(field, bots.iter().copied().filter(|&(_, family)| is_large(family)).collect());

        let counts = self.counts(&bots);
        let (mut still_living, mut new_places) = (Vec::new(), Vec::new());
        for (&id, count) in self.living.iter().zip(counts) {
            let clade = self.tree.get_mut(id);
            (clade.peak, clade.weight, clade.end) =
                (clade.peak.max(count), clade.weight + count, (count == 0).then_some(turn));
            new_places.push(still_living.len() as u32);
            still_living.extend((count > 0).then_some(id));
        }
        self.living = still_living;

        let (old, mut cells) = (std::mem::take(&mut self.families), field.cells());
        let mut renumbered = vec![None; old.len()];
        for (index, family) in bots {
            let Family { clade, since } = old[family as usize];
            let mut add = |since| {
                self.families.push(Family { clade: new_places[clade as usize], since });
                self.families.len() as u32 - 1
            };
            cells.papers(index).family = if is_large(family) {
                add(turn)
            } else {
                *renumbered[family as usize].get_or_insert_with(|| add(since))
            };
        }
    }

    /// The bots of each living clade.
    fn counts(&self, bots: &[(usize, u32)]) -> Vec<u64> {
        let mut counts = vec![0; self.living.len()];
        bots.iter().for_each(|&(_, family)| counts[self.clade_of(family)] += 1);
        counts
    }

    /// `members` has the cell and the family of each bot in a large family.
    fn promote(&mut self, field: &Field, mut members: Vec<(usize, u32)>) {
        members.sort_by_key(|(_, family)| *family);
        for family in members.chunk_by(|a, b| a.1 == b.1) {
            let (genome, diet) = typical(field, family.iter().map(|(index, _)| *index));
            let parent = self.tree.get_mut(self.living[self.clade_of(family[0].1)]);
            if diet != parent.diet || genome.differences(&parent.genome) >= NEW_GENES {
                let (parent, place) = (parent.id, family[0].1 as usize);
                self.families[place].clade = self.found(Some(parent), self.families[place].since, genome, diet);
            }
        }
    }
}

/// The commonest gene at each position, and the commonest diet.
pub(crate) fn typical(field: &Field, bots: impl Iterator<Item = usize>) -> (Genome, Diet) {
    let (mut genes, mut diets) = ([[0u32; 64]; GENES], [0u32; 3]);
    for (body, genome, _) in bots.map(|index| field.bot(index)) {
        genes.iter_mut().zip(genome.0).for_each(|(counts, gene)| counts[usize::from(gene % 64)] += 1);
        diets[body.colour.diet() as usize] += 1;
    }
    let commonest = |counts: &[u32]| (0..counts.len()).max_by_key(|&value| counts[value]).unwrap_or_default();
    (Genome(genes.map(|counts| commonest(&counts) as u8)), [Diet::Prey, Diet::Light, Diet::Minerals][commonest(&diets)])
}
