//! What depends on a side's base: jamming, training and the radio.

use crate::{Battlefield, Cell, Direction, Kind, Orders};

const JAMMING_RANGE: i16 = 2;
/// More than these do not wait for a jammed radio.
const MOST_UNSENT: usize = 10_000;

impl Battlefield {
    pub(crate) fn run_bases(&mut self, orders: [&Orders; 2]) {
        // Both are judged before either's recruit appears.
        let are_jammed = [0, 1].map(|side| self.base_cell(side).is_some_and(|base| self.is_outnumbered(side, base)));
        for (side, is_jammed) in are_jammed.into_iter().enumerate() {
            let army = &mut self.armies[side];
            army.unsent.extend(orders[side].messages.iter().take(MOST_UNSENT - army.unsent.len()).cloned());
            let messages = if is_jammed { Vec::new() } else { std::mem::take(&mut army.unsent) };
            let knowledge = army.knowledge_mut();
            knowledge.messages = messages;
            knowledge.jammed_for = if is_jammed { knowledge.jammed_for + 1 } else { 0 };
            if let Some(base) = self.base_cell(side).filter(|_| !is_jammed) {
                self.train(side, base, orders[side].train);
            }
        }
    }

    fn base_cell(&self, side: usize) -> Option<Cell> {
        Some(&self.units[self.armies[side].base? as usize]).filter(|base| base.health > 0).map(|base| base.cell)
    }

    fn is_outnumbered(&self, side: usize, base: Cell) -> bool {
        let near = base.around(JAMMING_RANGE).filter_map(|cell| self.occupant(cell)).filter(|it| it.kind != Kind::Base);
        near.map(|unit| if usize::from(unit.side) == side { -1 } else { 1 }).sum::<i32>()
            > self.scenario.garrison as i32
    }

    fn train(&mut self, side: usize, base: Cell, wanted: Option<Kind>) {
        let mut ways = (0..8).map(|eighths| Direction::East.turned(eighths).in_frame(side));
        let free = ways.find(|&way| self.terrain.can_step(base, way) && self.occupant(base + way).is_none());
        let knowledge = self.armies[side].knowledge_mut();
        if let Some(kind) = wanted.filter(|_| knowledge.training.is_none() && knowledge.reserve > 0) {
            knowledge.reserve -= 1;
            knowledge.training = Some((kind, self.roster[kind].training));
        }
        let Some((kind, rounds_left)) = knowledge.training else { return };
        knowledge.training = Some((kind, rounds_left.saturating_sub(1)));
        if let Some(way) = free.filter(|_| rounds_left <= 1) {
            knowledge.training = None;
            self.enlist(side, kind, base + way);
        }
    }
}
