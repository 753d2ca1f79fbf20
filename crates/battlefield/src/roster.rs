//! The numbers of each type.

use std::collections::BTreeMap;
use std::ops::{Deref, Index};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Kind, Kinds};

/// What a base has as well as a unit that moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Prowess {
    /// The damage that it can take.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub health: u32,
    /// What one hit takes from an enemy, and twice that from one that is weak to it.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub damage: u32,
    /// How many cells away it can hit.
    #[schemars(range(min = 1, max = 31))]
    pub range: u32,
    /// How many cells away it can see on a clear day.
    #[schemars(range(min = 1, max = 31))]
    pub sight: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Stats {
    #[serde(flatten)]
    pub prowess: Prowess,
    /// The rounds that a step takes on dry ground in dry weather.
    #[schemars(range(min = 1, max = 20))]
    pub move_cost: u32,
    /// The rounds that the base takes to train one.
    #[schemars(range(min = 1, max = 100))]
    pub training: u32,
    /// The types that do it double damage. It needs at least one.
    #[schemars(with = "Vec<Kind>")]
    pub weak_to: Kinds,
}

impl Deref for Stats {
    type Target = Prowess;

    #[inline]
    fn deref(&self) -> &Prowess {
        &self.prowess
    }
}

/// By type.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<Kind, Stats>", into = "BTreeMap<Kind, Stats>")]
pub struct Roster(pub(crate) [Stats; 6]);

impl TryFrom<BTreeMap<Kind, Stats>> for Roster {
    type Error = &'static str;

    fn try_from(types: BTreeMap<Kind, Stats>) -> Result<Self, Self::Error> {
        types.into_values().collect::<Vec<_>>().try_into().map(Self).map_err(|_| "a roster has all six types")
    }
}

impl From<Roster> for BTreeMap<Kind, Stats> {
    fn from(roster: Roster) -> Self {
        Kinds::ALL.iter().zip(roster.0).collect()
    }
}

impl Roster {
    #[inline]
    pub fn damage(&self, attacker: Kind, target: Kind) -> u32 {
        self[attacker].damage << u32::from(self[target].weak_to.contains(attacker))
    }
}

impl Index<Kind> for Roster {
    type Output = Stats;

    #[inline]
    fn index(&self, kind: Kind) -> &Stats {
        &self.0[kind as usize]
    }
}
