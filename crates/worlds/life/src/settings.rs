use ludarium_core::settings::{Flaw, Preset};
use ludarium_core::text::count;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const MOST_CELLS: u64 = 4_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Settings {
    /// Columns. The left and right edges join. Each 64 can keep one more thread busy.
    #[schemars(range(min = 8, max = 65_000))]
    pub width: u32,
    /// Rows, from the surface to the bed.
    #[schemars(range(min = 8, max = 4000))]
    pub height: u32,
    /// Turns in each of the four seasons.
    #[schemars(range(min = 1, max = 1_000_000_000))]
    pub season_length: u64,
    /// Bots in this many rows at the top get a mutation every turn.
    #[schemars(range(min = 0, max = 4000))]
    pub radiation_rows: u32,
    /// The actions, such as moving or eating, that a bot may take in one turn.
    #[schemars(range(min = 1, max = 15))]
    pub actions: u32,
    /// The energy that one unit of light is worth.
    #[schemars(range(min = 0, max = 1000))]
    pub light_gain: i32,
    /// The energy that a bot pays each turn to live.
    #[schemars(range(min = 0, max = 1000))]
    pub upkeep: i32,
    /// Whether a bot that is full of energy divides by itself.
    pub auto_divide: bool,
    /// Whether bots in the lower half gather minerals.
    pub depth_minerals: bool,
    /// Turns between rows of figures, until a long run thins them.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub sample_every: u64,
    /// The run file never grows past this. Its history is thinned to fit.
    #[schemars(range(min = 100_000, max = 1_000_000_000_000u64), extend("unit" = "bytes"))]
    pub max_file_size: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            width: 180,
            height: 96,
            season_length: 1000,
            radiation_rows: 1,
            actions: 1,
            light_gain: 10,
            upkeep: 3,
            auto_divide: true,
            depth_minerals: true,
            sample_every: 25,
            max_file_size: 2_000_000_000,
        }
    }
}

impl Settings {
    /// From 0 for summer to 3 for spring. Turn 0, the world before its first turn, is in summer.
    pub fn season(&self, turn: u64) -> usize {
        (turn.saturating_sub(1) / self.season_length % 4) as usize
    }

    pub(crate) fn light(&self, season: usize, y: u32) -> i32 {
        ([11, 10, 9, 10][season] - (y * 16 / self.height) as i32) * self.light_gain
    }
}

impl ludarium_core::settings::Settings for Settings {
    const PRESETS: &'static [Preset<Self>] = &[
        Preset { name: "default", about: "A sea that takes hold and keeps changing", settings: Self::default },
        Preset {
            name: "classic",
            about: "The bare game, in which most first bots leave no heirs",
            settings: || Self {
                actions: 15,
                light_gain: 1,
                upkeep: 0,
                auto_divide: false,
                depth_minerals: false,
                ..Self::default()
            },
        },
    ];

    fn validate(&self) -> Result<(), Flaw> {
        let cells = u64::from(self.width) * u64::from(self.height);
        if cells > MOST_CELLS {
            return Err(Flaw::new(
                "width",
                format!(
                    "a world may have at most {}, and this has {}",
                    count(MOST_CELLS, "cell"),
                    count(cells, "cell")
                ),
            ));
        }
        Ok(())
    }
}
