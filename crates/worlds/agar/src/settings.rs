use ludarium_core::Limits;
use ludarium_core::settings::{Flaw, Preset, Values};
use ludarium_core::text::count;
use ludarium_evolve::{Method, Mutation, Opponents};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::body::Space;
use crate::brain::MOST_HIDDEN;
use crate::{Activation, Directions, Outputs, Scaling, Senses, Shape};

pub(crate) const MOST_CELLS: usize = 10_000;
pub(crate) const MOST_PELLETS: usize = 100_000;
/// Cells times ticks, which bounds the size of a replay.
const MOST_CELL_TICKS: u64 = 20_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Settings {
    /// On a `torus` opposite edges join. Between `walls` a cell stays wholly inside. With `both`, a job plays on each.
    pub edges: Edges,
    /// Cells in a round of `evolve`. In a tournament or a comparison each player has half as many.
    #[schemars(range(min = 1, max = MOST_CELLS))]
    pub cells: u32,
    /// Cells that each player has in `play`.
    #[schemars(range(min = 1, max = MOST_CELLS))]
    pub cells_each: u32,
    /// Pellets at the start. Unless it is set, five times `cells`.
    #[schemars(range(min = 0, max = MOST_PELLETS))]
    pub pellets: u32,
    /// Pellets that grow back in a tick, while there are fewer than at the start.
    #[schemars(range(min = 0, max = 10))]
    pub regrowth: f64,
    /// The longest that a round lasts.
    #[schemars(range(min = 1, max = 100_000))]
    pub ticks: u32,
    /// A cell's mass at the start, in pellets.
    #[schemars(range(min = 1, max = 10_000))]
    pub start_mass: u32,
    /// A cell's radius at the start. The dish reaches from -1 to 1.
    #[schemars(range(min = 0.0001, max = 0.5))]
    pub cell_radius: f64,
    /// A cell's top speed along each axis at the start, in a tick.
    #[schemars(range(min = 0.0001, max = 0.5))]
    pub cell_speed: f64,
    /// Radius and speed follow `powers` of the mass, or the radius is `proportional` to it and the speed inversely so.
    pub body: Growth,
    /// With `powers`, the radius grows as the mass to this power.
    #[schemars(range(min = 0, max = 2))]
    pub radius_power: f64,
    /// With `powers`, the speed falls as the mass to this power.
    #[schemars(range(min = -2, max = 0))]
    pub speed_power: f64,
    /// A pellet's radius.
    #[schemars(range(min = 0, max = 0.1))]
    pub pellet_radius: f64,
    /// A cell eats a lighter one whose centre is nearer than this share of the sum of their radii.
    #[schemars(range(min = 0, max = 1))]
    pub bite: f64,
    /// How long `random` keeps a heading.
    #[schemars(range(min = 1, max = 100_000))]
    pub wander_ticks: u32,
    /// How near a rival must be for `greedy` to flee or chase it.
    #[schemars(range(min = 0, max = 3))]
    pub greedy_range: f64,

    #[serde(flatten)]
    pub senses: Senses,
    /// Neurons in a brain's hidden layer.
    #[schemars(range(min = 1, max = MOST_HIDDEN))]
    pub hidden: u8,
    /// Neurons fire from -1 to 1 by `softsign` or `clamp`, or from 0 to 1 by `sigmoid`.
    pub activation: Activation,
    /// Whether neurons have biases.
    pub biases: bool,
    /// `signed` moves go every way. `positive` ones go only right and up.
    pub outputs: Outputs,
    /// Whether one more gene scales all the weights of the outputs, so that they can reach top speed.
    pub gain: bool,
    /// Whether hidden neurons come in fours that share their genes, each turned a quarter turn from the last. Such a
    /// brain learns a lesson once for all directions. Unless it is set, it is off for a shape that cannot be turned.
    pub symmetric: bool,
    /// With `symmetric`, each weight also has a gene of its own, which counts for this much.
    #[schemars(range(min = 0, max = 1))]
    #[serde(default)]
    pub asymmetry: f64,

    #[serde(flatten)]
    pub breeding: ludarium_evolve::Settings,
    /// The longest that a round of training or of an exam lasts.
    #[schemars(range(min = 1, max = 100_000))]
    pub training_ticks: u32,
    /// Candidates are ranked by `fitness` with the weights below, or by final mass alone, so that the `winner` leads.
    pub selection: Selection,
    /// In fitness, what eating all the pellets is worth.
    #[schemars(range(min = -100, max = 100))]
    pub food_weight: f64,
    /// In fitness, what living to the end is worth.
    #[schemars(range(min = -100, max = 100))]
    pub survival_weight: f64,
    /// In fitness, what ending with all the mass is worth.
    #[schemars(range(min = -100, max = 100))]
    pub mass_weight: f64,
    /// In fitness, what winning is worth.
    #[schemars(range(min = -100, max = 100))]
    pub win_weight: f64,
    /// In fitness, what eating all the pellets is worth when alone in the dish for 300 ticks.
    #[schemars(range(min = 0, max = 100))]
    pub alone_weight: f64,

    #[serde(flatten)]
    pub limits: Limits,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Edges {
    Torus,
    Walls,
    Both,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Growth {
    Powers,
    Proportional,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Selection {
    Fitness,
    Winner,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            edges: Edges::Torus,
            cells: 10,
            cells_each: 1,
            pellets: 50,
            regrowth: 0.0,
            ticks: 2000,
            start_mass: 20,
            cell_radius: 0.01784,
            cell_speed: 0.0258,
            body: Growth::Powers,
            radius_power: 0.5,
            speed_power: -0.22,
            pellet_radius: 0.004,
            bite: 0.5,
            wander_ticks: 30,
            greedy_range: 0.15,
            senses: Senses::default(),
            hidden: 4,
            activation: Activation::Clamp,
            biases: true,
            outputs: Outputs::Signed,
            gain: true,
            symmetric: true,
            asymmetry: 0.2,
            breeding: ludarium_evolve::Settings { exam_rounds: 1024, gene_cost: 0.01, ..Default::default() },
            training_ticks: 400,
            selection: Selection::Fitness,
            food_weight: 0.2,
            survival_weight: 0.1,
            mass_weight: 1.0,
            win_weight: 0.5,
            alone_weight: 0.5,
            limits: Limits::default(),
        }
    }
}

impl Settings {
    pub fn classic() -> Self {
        let repaired = Self::repaired();
        Self {
            senses: Senses { scaling: Scaling::Raw, directions: Directions::Angle, ..Senses::default() },
            activation: Activation::Sigmoid,
            biases: false,
            outputs: Outputs::Positive,
            body: Growth::Proportional,
            selection: Selection::Winner,
            training_ticks: 2000,
            breeding: ludarium_evolve::Settings { rounds: 1, mutation: Mutation::Multiply, ..repaired.breeding },
            ..repaired
        }
    }

    fn repaired() -> Self {
        let breeding = ludarium_evolve::Settings {
            optimiser: Method::Elitist,
            population: 10,
            rounds: 16,
            opponents: Opponents::Population,
            exam_rounds: 64,
            mutation_size: 0.2,
            ..Default::default()
        };
        let plain = Self { breeding, gain: false, symmetric: false, ..Self::default() };
        Self { food_weight: 1.0, win_weight: 0.0, alone_weight: 2.0, ..plain }
    }

    pub fn shape(&self) -> Shape {
        Shape { senses: self.senses, hidden: self.hidden, activation: self.activation, outputs: self.outputs }
    }

    pub(crate) fn can_be_symmetric(&self) -> bool {
        self.senses.directions == Directions::Vector && self.outputs == Outputs::Signed && self.hidden.is_multiple_of(4)
    }

    pub(crate) fn space(&self) -> Space {
        Space { wraps: self.edges != Edges::Walls }
    }

    /// The radius and top speed at a mass. No cell is wider than the dish.
    pub(crate) fn size_and_speed(&self, mass: i32) -> (f32, f32) {
        let growth = mass as f32 / self.start_mass as f32;
        let (wider, faster) = match self.body {
            Growth::Proportional => (growth, 1.0 / growth),
            Growth::Powers => {
                (libm::powf(growth, self.radius_power as f32), libm::powf(growth, self.speed_power as f32))
            }
        };
        ((self.cell_radius as f32 * wider).min(1.0), self.cell_speed as f32 * faster)
    }
}

impl ludarium_core::settings::Settings for Settings {
    const PRESETS: &'static [Preset<Self>] = &[
        Preset {
            name: "default",
            about: "Cells that learn to hunt, bred by CMA-ES against greedy",
            settings: Self::default,
        },
        Preset { name: "classic", about: "The first rules, under which cells never learn", settings: Self::classic },
        Preset {
            name: "repaired",
            about: "Classic's ten cells and its way of breeding, with every flaw mended",
            settings: Self::repaired,
        },
    ];

    fn complete(&mut self, given: &Values) {
        if !given.contains_key("pellets") {
            self.pellets = 5 * self.cells;
        }
        if !given.contains_key("symmetric") {
            self.symmetric &= self.can_be_symmetric();
        }
    }

    fn validate(&self) -> Result<(), Flaw> {
        let cell_ticks = u64::from(self.cells.max(self.cells_each)) * u64::from(self.ticks);
        if cell_ticks > MOST_CELL_TICKS {
            let (most, asked) = (count(MOST_CELL_TICKS, "cell tick"), count(cell_ticks, "cell tick"));
            return Err(Flaw::new(
                "ticks",
                format!("a round has at most {most}, and these cells and `ticks` come to {asked}"),
            ));
        }
        if self.symmetric && !self.can_be_symmetric() {
            return Err(Flaw::new(
                "symmetric",
                "`symmetric` needs vector directions, signed outputs and a multiple of 4 hidden neurons",
            ));
        }
        Ok(())
    }
}
