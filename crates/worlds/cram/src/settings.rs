use ludarium_core::Limits;
use ludarium_core::settings::{Flaw, Preset};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Dialect;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Settings {
    /// The side of the board, an odd number. With several, a job plays on each.
    #[schemars(inner(range(min = 5, max = 255)))]
    pub size: Vec<u8>,
    /// The protocol that programs speak. In `torus` opposite edges also join.
    pub dialect: Dialect,
    /// The share of cells that are filled before the first move. The default dialect has none.
    #[schemars(range(min = 0, max = 0.9))]
    pub filled: f64,
    /// In the default dialect, whether a move that comes in more than one write is illegal.
    pub strict: bool,
    #[serde(flatten)]
    pub limits: Limits,
}

impl Default for Settings {
    fn default() -> Self {
        Self { size: vec![9], dialect: Dialect::Default, filled: 0.0, strict: true, limits: Limits::default() }
    }
}

impl Settings {
    fn with_filled_cells(dialect: Dialect) -> Self {
        Self { dialect, filled: 0.1, limits: Limits { move_time: 0.5, ..Limits::default() }, ..Self::default() }
    }
}

impl ludarium_core::settings::Settings for Settings {
    const PRESETS: &'static [Preset<Self>] = &[
        Preset { name: "default", about: "An empty board; PING, ZACZYNAJ and 1 1 1 2", settings: Self::default },
        Preset {
            name: "obstacles",
            about: "A tenth of the cells filled; START and 1x2_2x2",
            settings: || Self::with_filled_cells(Dialect::Obstacles),
        },
        Preset {
            name: "torus",
            about: "A tenth filled, and opposite edges join; START and {1;2},{2;2}",
            settings: || Self::with_filled_cells(Dialect::Torus),
        },
    ];

    fn validate(&self) -> Result<(), Flaw> {
        for (index, size) in self.size.iter().enumerate() {
            if size % 2 == 0 {
                return Err(Flaw::new("size", format!("`size` must be odd, not {size}")));
            }
            if self.size[..index].contains(size) {
                return Err(Flaw::new("size", format!("`size` lists {size} twice")));
            }
        }
        if self.dialect == Dialect::Default && self.filled > 0.0 {
            return Err(Flaw::new(
                "filled",
                "the default dialect cannot tell programs of filled cells; use the preset `obstacles`",
            ));
        }
        Ok(())
    }
}
