//! A tree of clades that can be kept to any size.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Diet, Genome};

/// Clades are numbered from 1 as they are founded, so a child's is above its parent's.
pub type CladeId = u64;

/// The descendants of one bot, less those that have founded clades of their own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Clade {
    pub id: CladeId,
    /// Its nearest ancestor in the tree that holds it.
    pub parent: Option<CladeId>,
    /// A turn at which its founder was alive.
    pub origin: u64,
    /// The census that first found none of it.
    pub end: Option<u64>,
    /// Its most bots at any census.
    pub peak: u64,
    /// Its bots, summed over all censuses: how much it has mattered.
    pub weight: u64,
    pub diet: Diet,
    /// In degrees. It is near its parent's.
    pub hue: u16,
    /// The commonest gene at each position, when it was founded.
    #[ts(type = "Array<number>")]
    pub genome: Genome,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Phylogeny(BTreeMap<CladeId, Clade>);

impl FromIterator<Clade> for Phylogeny {
    /// From clades in order. One whose parent is not among them becomes a root.
    fn from_iter<T: IntoIterator<Item = Clade>>(clades: T) -> Self {
        let mut tree = Self::default();
        for clade in clades {
            tree.insert(Clade {
                parent: clade.parent.filter(|parent| *parent < clade.id && tree.0.contains_key(parent)),
                ..clade
            });
        }
        tree
    }
}

impl Phylogeny {
    pub fn get(&self, id: CladeId) -> Option<&Clade> {
        self.0.get(&id)
    }

    pub(crate) fn get_mut(&mut self, id: CladeId) -> &mut Clade {
        self.0.get_mut(&id).expect("living clades are never pruned")
    }

    /// Parents before children.
    pub fn clades(&self) -> impl ExactSizeIterator<Item = &Clade> {
        self.0.values()
    }

    pub(crate) fn insert(&mut self, clade: Clade) {
        self.0.insert(clade.id, clade);
    }

    /// A clade, and then its ancestors back to the root.
    pub fn descent(&self, id: CladeId) -> impl Iterator<Item = &Clade> {
        std::iter::successors(self.get(id), |clade| self.get(clade.parent?))
    }

    /// Takes in the clades of `other` that pass `is_news`, and gives their ids.
    pub fn learn(&mut self, other: &Self, is_news: impl Fn(&Clade) -> bool) -> Vec<CladeId> {
        let learn = |clade: &Clade| {
            let mut ancestors = other.descent(clade.id).skip(1).map(|ancestor| ancestor.id);
            let parent =
                self.get(clade.id).map_or_else(|| ancestors.find(|id| self.0.contains_key(id)), |known| known.parent);
            self.insert(Clade { parent, ..clade.clone() });
            clade.id
        };
        other.clades().filter(|clade| is_news(clade)).map(learn).collect()
    }

    /// Drops the ended clades that mattered least, until at most `most` clades are left or no more can go.
    /// Gives, for each that went, the ancestor that stands for it now. Roots with descendants stay.
    pub fn thin(&mut self, most: usize) -> BTreeMap<CladeId, Option<CladeId>> {
        let is_a_parent = |id| self.clades().any(|clade| clade.parent == Some(id));
        let may_go = |clade: &&Clade| clade.end.is_some() && (clade.parent.is_some() || !is_a_parent(clade.id));
        let mut ended: Vec<_> = self.clades().filter(may_go).map(|clade| (clade.weight, clade.id)).collect();
        ended.sort_unstable();
        ended.truncate(self.0.len().saturating_sub(most));
        self.remove(ended.into_iter().map(|(_, id)| id))
    }

    /// Drops the clades that have no living descendant.
    pub(crate) fn drop_dead_ends(&mut self) {
        let mut is_needed: BTreeMap<_, _> = self.clades().map(|clade| (clade.id, clade.end.is_none())).collect();
        for clade in self.0.values().rev() {
            if let Some(parent) = clade.parent.filter(|_| is_needed[&clade.id]) {
                is_needed.insert(parent, true);
            }
        }
        self.0.retain(|id, _| is_needed[id]);
    }

    fn remove(&mut self, ids: impl Iterator<Item = CladeId>) -> BTreeMap<CladeId, Option<CladeId>> {
        let gone: BTreeMap<_, _> = ids.filter_map(|id| Some((id, self.0.remove(&id)?.parent))).collect();
        let mut heirs = BTreeMap::new();
        let kept =
            |heirs: &BTreeMap<_, _>, id: Option<CladeId>| id.and_then(|id| heirs.get(&id).copied().unwrap_or(Some(id)));
        for (id, parent) in gone {
            heirs.insert(id, kept(&heirs, parent));
        }
        self.0.values_mut().for_each(|clade| clade.parent = kept(&heirs, clade.parent));
        heirs
    }
}
