//! The types of unit.

use ludarium_core::text::{nearest, quote};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "UnitKind")]
pub enum Kind {
    Fighter,
    Archer,
    Knight,
    Pikeman,
    Scout,
    Base,
}

impl Kind {
    pub const MOBILE: [Self; 5] = [Self::Fighter, Self::Archer, Self::Knight, Self::Pikeman, Self::Scout];

    pub fn name(self) -> &'static str {
        ["fighter", "archer", "knight", "pikeman", "scout", "base"][self as usize]
    }

    pub fn plural(self) -> &'static str {
        ["fighters", "archers", "knights", "pikemen", "scouts", "bases"][self as usize]
    }

    /// A mobile type, in the singular or plural and in any letter case.
    pub fn named(word: &str) -> Option<Self> {
        Self::MOBILE
            .into_iter()
            .find(|kind| [kind.name(), kind.plural()].iter().any(|it| it.eq_ignore_ascii_case(word)))
    }

    /// The units of an army that does not choose.
    pub fn usual_mix() -> impl Iterator<Item = Self> {
        use Kind::*;
        [Fighter, Archer, Knight, Pikeman, Archer, Pikeman, Knight, Fighter, Archer, Scout].into_iter().cycle()
    }

    /// Reads a list such as "8 pikemen, 4 archers".
    pub(crate) fn read_force(text: &str) -> Result<Vec<(u32, Self)>, String> {
        let mut words = text.split([',', ';', '+', ' ', '\t', '\r', '\n']).filter(|it| !["", "and"].contains(it));
        let mut force = Vec::new();
        while let Some(word) = words.next() {
            let (Ok(count), Some(name)) = (word.parse(), words.next()) else {
                return Err(format!("a force reads like \"8 pikemen, 4 archers\", and {} does not fit", quote(word)));
            };
            let unknown = || {
                let nearest = nearest(name, Self::MOBILE.map(Self::plural)).unwrap_or_default();
                format!("there is no type {}; did you mean `{nearest}`?", quote(name))
            };
            force.push((count, Self::named(name).ok_or_else(unknown)?));
        }
        Ok(force)
    }
}

/// A set of types.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Kind>", into = "Vec<Kind>")]
pub struct Kinds(u8);

impl Kinds {
    pub const MOBILE: Self = Self(0b1_1111);
    /// Those that move, but for scouts.
    pub const TROOPS: Self = Self(0b1111);
    pub const BASE: Self = Self(0b10_0000);
    pub const ALL: Self = Self(0b11_1111);

    #[inline]
    pub fn contains(self, kind: Kind) -> bool {
        self.meets(kind.into())
    }

    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The one mobile type that it has, if that is all.
    pub fn only(self) -> Option<Kind> {
        Kind::MOBILE.into_iter().find(|&kind| self == kind.into())
    }

    pub fn iter(self) -> impl Iterator<Item = Kind> {
        Kind::MOBILE.into_iter().chain([Kind::Base]).filter(move |&kind| self.contains(kind))
    }
}

impl From<Kind> for Kinds {
    #[inline]
    fn from(kind: Kind) -> Self {
        Self(1 << kind as u8)
    }
}

impl FromIterator<Kind> for Kinds {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Self {
        kinds.into_iter().map(Self::from).fold(Self::default(), Self::with)
    }
}

impl From<Vec<Kind>> for Kinds {
    fn from(kinds: Vec<Kind>) -> Self {
        kinds.into_iter().collect()
    }
}

impl From<Kinds> for Vec<Kind> {
    fn from(kinds: Kinds) -> Self {
        kinds.iter().collect()
    }
}
