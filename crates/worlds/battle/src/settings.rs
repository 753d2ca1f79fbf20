use ludarium_battlefield::Scenario;
use ludarium_core::Limits;
use ludarium_core::settings::{self, Flaw, Preset};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Settings {
    #[serde(flatten)]
    pub scenario: Scenario,
    #[serde(flatten)]
    pub breeding: ludarium_evolve::Settings,
    #[serde(flatten)]
    pub limits: Limits,
}

impl Default for Settings {
    fn default() -> Self {
        // A battle costs far more than a round of agar, and an army has few genes.
        let breeding = ludarium_evolve::Settings {
            population: 8,
            rounds: 8,
            exam_rounds: 32,
            mutation_size: 0.5,
            gene_cost: 0.01,
            ..Default::default()
        };
        Self { scenario: Scenario::default(), breeding, limits: Limits::default() }
    }
}

impl From<Scenario> for Settings {
    fn from(scenario: Scenario) -> Self {
        Self { scenario, ..Self::default() }
    }
}

impl settings::Settings for Settings {
    const PRESETS: &'static [Preset<Self>] = &[
        Preset {
            name: "default",
            about: "Hills, grass and orchards, on both banks of a stream",
            settings: Self::default,
        },
        Preset {
            name: "river",
            about: "A broad river with two fords",
            settings: || {
                Scenario { river: 7, crossings: 2, crossing_width: 3, mountains: 0.03, ..Scenario::default() }.into()
            },
        },
        Preset {
            name: "pass",
            about: "A mountain ridge with one narrow pass",
            settings: || {
                Scenario { river: 0, ridge: 5, crossings: 1, crossing_width: 2, mountains: 0.1, ..Scenario::default() }
                    .into()
            },
        },
        Preset {
            name: "ambush",
            about: "Tall grass and mist, with the enemy close by",
            settings: || {
                Scenario { grass: 0.55, river: 0, apart: 0.55, clear: 10, mist: 8, ..Scenario::default() }.into()
            },
        },
        Preset {
            name: "open",
            about: "Bare ground in clear weather, with no bases",
            settings: || Scenario::open().into(),
        },
    ];

    fn validate(&self) -> Result<(), Flaw> {
        self.scenario.check()
    }
}
