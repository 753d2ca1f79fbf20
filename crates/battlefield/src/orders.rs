//! What an army says in one round. Cells and directions are in its own frame.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Army, Cell, Direction, Kind};

/// From one army in one round.
pub const MOST_MESSAGES: usize = 100;
const LONGEST_MESSAGE: usize = 200;
/// All the notes of one army in one battle, in bytes.
const ROOM_FOR_NOTES: usize = 16 << 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Orders {
    /// In the first round, the type of each unit, if the scenario leaves that to the army.
    pub muster: Vec<Kind>,
    /// A unit without one waits.
    pub commands: Vec<Command>,
    pub train: Option<Kind>,
    pub messages: Vec<Message>,
    /// Added to the army's notes, which are numbered from 1.
    pub notes: Vec<Note>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Command {
    pub unit: u16,
    pub order: Order,
    /// The note that says why, or 0.
    #[serde(default)]
    pub note: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    #[default]
    Wait,
    Move(Direction),
    Swap(Direction),
    /// An enemy, by its place among the army's sightings.
    Attack(u16),
    AttackCell(Cell),
    Eat,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Message {
    pub name: String,
    pub place: Option<Cell>,
}

/// Why an army gave an order: all that it weighed, ending with what decided. The rules never read it.
pub type Note = Vec<Remark>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct Remark {
    /// The file that the rule is in, if not the army's own.
    pub file: String,
    /// From 1, or 0 for an army that has no lines.
    pub line: u32,
    pub rule: String,
    /// Why the rule did not apply. Empty if it did.
    pub passed_over: String,
}

impl Remark {
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.file.len() + self.rule.len() + self.passed_over.len()
    }
}

/// Why an order came to a wait.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Impossible {
    TwoOrders,
    BaseCannotMove,
    NoWay,
    NoAllyThere,
    NotInView,
    OutOfRange,
    MountainInTheWay,
    InWater,
    NoFruit,
}

impl Impossible {
    pub fn explain(self) -> &'static str {
        match self {
            Self::TwoOrders => "it was given two orders",
            Self::BaseCannotMove => "a base never moves",
            Self::NoWay => "a mountain or the edge is in the way",
            Self::NoAllyThere => "there is no ally there to swap with",
            Self::NotInView => "the target was not in view after the moves",
            Self::OutOfRange => "the target was out of range after the moves",
            Self::MountainInTheWay => "a mountain blocked the shot",
            Self::InWater => "there is no attacking from the water",
            Self::NoFruit => "there is no fruit here",
        }
    }
}

impl Orders {
    pub(crate) fn note_bytes(&self) -> usize {
        self.notes.iter().flatten().map(Remark::bytes).sum()
    }

    /// Refuses what no army could mean.
    pub(crate) fn check(&self, army: &Army) -> Result<(), String> {
        let (to_muster, units) = (army.knowledge.to_muster as usize, army.roll.len());
        let notes = army.notes.len() + self.notes.len();
        let mut cited = self.commands.iter().map(|command| command.note);
        if ![0, to_muster].contains(&self.muster.len()) {
            Err(format!("it may choose {to_muster} units now, and chose {}", self.muster.len()))
        } else if self.muster.iter().chain(&self.train).any(|&kind| kind == Kind::Base) {
            Err("a base cannot be mustered or trained".into())
        } else if let Some(command) = self.commands.iter().find(|command| usize::from(command.unit) >= units) {
            Err(format!("it has no unit {}", command.unit))
        } else if let Some(note) = cited.find(|&note| usize::from(note) > notes) {
            Err(format!("it has no note {note}"))
        } else if self.commands.len() > 4 * units {
            Err(format!("it gave {} commands to {units} units", self.commands.len()))
        } else if notes > u16::MAX.into() || army.note_bytes + self.note_bytes() > ROOM_FOR_NOTES {
            Err(format!("an army has at most {} notes, of 16 MB in all", u16::MAX))
        } else if self.messages.len() > MOST_MESSAGES || self.messages.iter().any(|it| it.name.len() > LONGEST_MESSAGE)
        {
            Err(format!("a round takes at most {MOST_MESSAGES} messages, of {LONGEST_MESSAGE} bytes each"))
        } else {
            Ok(())
        }
    }
}
