//! What a person can do to a world between two turns.

use ludarium_core::settings::{self, Values};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::bot::Papers;
use crate::field::Mark;
use crate::{Content, Creature, Diet, Genome, Life, Place, Settings};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Edit {
    /// A bot like the first, facing right, in place of whatever is there. It founds a clade with no ancestor.
    Drop {
        #[ts(type = "Array<number>")]
        genome: Genome,
        place: Place,
    },
    /// Walls along the straight lines through these places, in place of whatever is there.
    Wall { through: Vec<Place> },
    /// Takes walls away, likewise.
    Erase { through: Vec<Place> },
    Set {
        #[ts(type = "Record<string, JsonValue>")]
        settings: Values,
    },
}

impl Life {
    /// A refused edit changes nothing.
    pub fn edit(&mut self, edit: &Edit) -> Result<(), String> {
        match edit {
            Edit::Drop { genome, place } => {
                let index = self.index(*place)?;
                self.replace(index, Mark::EMPTY);
                let papers =
                    Papers { family: self.lineage.found_root(self.turn, *genome, Diet::Light), born: self.turn as u32 };
                self.field.cells().put(
                    index,
                    Mark::bot_after(self.turn),
                    Creature::new(*genome, 3).body(),
                    *genome,
                    papers,
                );
            }
            Edit::Wall { through } => self.line(through)?.into_iter().for_each(|index| self.replace(index, Mark::WALL)),
            Edit::Erase { through } => {
                let walls: Vec<_> =
                    self.line(through)?.into_iter().filter(|&it| self.field.content(it) == Content::Wall).collect();
                walls.into_iter().for_each(|index| self.replace(index, Mark::EMPTY));
            }
            Edit::Set { settings: changes } => {
                let current = settings::values_of(&self.settings);
                let changed: Settings =
                    settings::resolve(None, current.iter().chain(changes)).map_err(|error| error.to_string())?;
                if (changed.width, changed.height) != (self.settings.width, self.settings.height) {
                    return Err("a world cannot change its width or height".into());
                }
                self.settings = changed;
            }
        }
        Ok(())
    }

    fn replace(&mut self, index: usize, mark: Mark) {
        match self.field.content(index) {
            Content::Bot => self.field.cells().remove(index, mark),
            _ => self.field.cells().set_mark(index, mark),
        }
    }

    /// The line never steps diagonally, since bots could slip through there.
    fn line(&self, through: &[Place]) -> Result<Vec<usize>, String> {
        let mut cells = through.iter().map(|&place| self.index(place)).collect::<Result<Vec<_>, _>>()?;
        for &[from, to] in through.array_windows() {
            let (across, down) = (u64::from(from.x.abs_diff(to.x)), u64::from(from.y.abs_diff(to.y)));
            let toward = |at: u32, goal: u32| if at < goal { at + 1 } else { at - 1 };
            let mut at = from;
            while at != to {
                let (gone_across, gone_down) = (u64::from(at.x.abs_diff(from.x)), u64::from(at.y.abs_diff(from.y)));
                if (2 * gone_across + 1) * down < (2 * gone_down + 1) * across {
                    at.x = toward(at.x, to.x);
                } else {
                    at.y = toward(at.y, to.y);
                }
                cells.push(self.index(at)?);
            }
        }
        Ok(cells)
    }
}
