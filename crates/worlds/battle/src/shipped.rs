//! The players that come with Ludarium.

use ludarium_army::Army;
use ludarium_core::BuiltIn;

use crate::General;

macro_rules! shipped {
    ($($name:literal: $about:literal),* $(,)?) => {
        /// Armies to start from, by name. The first is for beginners.
        pub const EXAMPLES: &[(&str, &str)] =
            &[("starter", include_str!("../armies/starter.army")), $(($name, include_str!(concat!("../armies/", $name, ".army")))),*];

        /// A check is against the first, which must seek its enemy out for an army's rules to be tried.
        pub(crate) const BUILT_INS: &[BuiltIn<General>] = &[
            BuiltIn { name: "rush", about: "Explores, then attacks the nearest enemy", strategy: || General::Rush },
            BuiltIn { name: "random", about: "Wanders, and hits whoever comes in range", strategy: || General::Random },
            BuiltIn { name: "idle", about: "Does nothing at all", strategy: || General::Idle },
            $(BuiltIn { name: $name, about: $about, strategy: || example($name) }),*
        ];
    };
}

shipped! {
    "foxes": "Scout first, and attack by night",
    "legion": "Marches in column, and fights in line",
    "wolves": "Ride round the enemy to cut its communications",
    "hedgehogs": "Wait behind a ring of pikes",
    "bulls": "Hold the middle, and close two horns of knights",
    "vipers": "Lie in ambush in the grass",
}

fn example(name: &str) -> General {
    let (_, text) = EXAMPLES.iter().find(|example| example.0 == name).expect("it is in the list");
    General::Army(Army::read(name, text).expect("the tests check every shipped army"))
}
