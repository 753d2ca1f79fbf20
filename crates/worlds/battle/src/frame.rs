//! A battle for the viewer, all in the first seat's frame. A unit has an entry only for the rounds in which it changed.

use ludarium_battlefield::{Battlefield, Cell, Deed, Kind, Kinds, Order, Remark, Sky, Unit};
use serde::Serialize;
use ts_rs::TS;

use crate::Report;

#[derive(Serialize, TS)]
#[ts(rename = "BattleFrame")]
pub struct Frame {
    /// As maps are drawn in a scenario.
    map: String,
    /// The health, range and sight of each type.
    roster: Vec<(Kind, u32, u32, u32)>,
    units: Vec<Track>,
    /// As things stand after each round, from 0.
    rounds: Vec<Round>,
    /// The round, the tree's cell and its fruit, whenever that changes.
    fruit: Vec<[u32; 4]>,
    notes: [Vec<Vec<Remark>>; 2],
    /// What units did, in words.
    deeds: Vec<String>,
    /// Once it is over.
    reports: Option<[Report; 2]>,
    #[serde(skip)]
    fruit_now: Vec<u8>,
}

#[derive(Serialize, TS)]
#[ts(rename = "UnitTrack")]
pub struct Track {
    side: u8,
    number: u16,
    kind: Kind,
    /// The round, x, y, health, the direction of a step under way (1 is north; 0 for none), how far that is in hundredths,
    /// 1 if it is hidden plus 2 if the enemy sees it, its place in `deeds`, and its note (from 1; 0 for none).
    changes: Vec<[u32; 9]>,
}

#[derive(Serialize, TS)]
#[ts(rename = "BattleRound")]
pub struct Round {
    /// Over the round to come.
    sky: Sky,
    sides: [Side; 2],
    /// The attacker, the x and y that it aimed at, the damage, and the target or else -1.
    attacks: Vec<[i64; 5]>,
}

#[derive(Serialize, TS)]
#[ts(rename = "BattleSide")]
pub struct Side {
    value: f32,
    reserve: u32,
    training: Option<Kind>,
    jammed_for: u32,
    /// Those that arrive.
    messages: Vec<(String, Option<[i16; 2]>)>,
    /// Row by row, the lengths of stretches that are out of view and in view by turns.
    view: Vec<u32>,
}

impl Frame {
    pub(crate) fn of(field: &Battlefield) -> Self {
        let numbers =
            |kind| (kind, field.roster()[kind].health, field.roster()[kind].range, field.roster()[kind].sight);
        let mut frame = Self {
            map: field.terrain().clone().into(),
            roster: Kinds::ALL.iter().map(numbers).collect(),
            units: Vec::new(),
            rounds: Vec::new(),
            fruit: Vec::new(),
            notes: Default::default(),
            deeds: Vec::new(),
            reports: None,
            fruit_now: vec![u8::MAX; field.trees().count()],
        };
        frame.extend(field);
        frame
    }

    pub(crate) fn extend(&mut self, field: &Battlefield) {
        let (round, mut attacks) = (field.rounds(), Vec::new());
        for (place, unit) in field.units().iter().enumerate() {
            if place == self.units.len() {
                self.units.push(Track { side: unit.side, number: unit.number, kind: unit.kind, changes: Vec::new() });
            } else if self.units[place].changes.last().is_some_and(|last| last[3] == 0) {
                continue;
            }
            if let Deed::Attacked { cell, target, damage } = unit.deed {
                attacks.push([place as i64, cell.x.into(), cell.y.into(), damage.into(), target.map_or(-1, i64::from)]);
            }
            let change = self.change(field, unit);
            if self.units[place].changes.last().is_none_or(|last| last[1..] != change[1..]) {
                self.units[place].changes.push(change);
            }
        }
        for ((tree, fruit), known) in field.trees().zip(&mut self.fruit_now).filter(|((_, it), known)| it != *known) {
            *known = fruit;
            self.fruit.push([round, tree.x as u32, tree.y as u32, fruit.into()]);
        }
        for (notes, army) in self.notes.iter_mut().zip(field.armies()) {
            notes.extend_from_slice(&army.notes[notes.len()..]);
        }
        self.rounds.push(Round { sky: field.sky(), sides: [0, 1].map(|side| Side::of(field, side)), attacks });
        self.reports = field.outcome().map(|_| [0, 1].map(|side| Report::of(field, side)));
    }

    fn change(&mut self, field: &Battlefield, unit: &Unit) -> [u32; 9] {
        let (direction, progress) = unit.step.map_or((0, 0), |step| {
            (
                step.direction as u32 + 1,
                (100 * u32::from(step.rounds) / field.step_cost(unit, unit.cell + step.direction)).min(100),
            )
        });
        let (verb, why) = describe(unit);
        let deed = self.deeds.iter().position(|it| it.strip_prefix(verb) == Some(why)).unwrap_or_else(|| {
            self.deeds.push([verb, why].concat());
            self.deeds.len() - 1
        });
        let (Cell { x, y }, flags) = (unit.cell, u32::from(unit.is_hidden) + 2 * u32::from(unit.is_seen));
        [field.rounds(), x as u32, y as u32, unit.health, direction, progress, flags, deed as u32, unit.note.into()]
    }
}

fn describe(unit: &Unit) -> (&'static str, &'static str) {
    let verb = match (unit.deed, unit.order) {
        (Deed::Failed(why), _) => return ("could not obey: ", why.explain()),
        (Deed::Waited, _) => "waited",
        (Deed::Stepping, Order::Swap(_)) => "began to swap places",
        (Deed::Stepping, _) => "was on its way",
        (Deed::Blocked, _) => "found its way blocked",
        (Deed::Moved, Order::Move(_)) => "took a step",
        (Deed::Moved, _) => "swapped places",
        (Deed::Attacked { damage: 0, .. }, _) => "attacked, and missed",
        (Deed::Attacked { .. }, _) => "attacked, and hit",
        (Deed::Ate, _) => "ate a fruit",
    };
    (verb, "")
}

impl Side {
    fn of(field: &Battlefield, side: usize) -> Self {
        let army = &field.armies()[side];
        let (knowledge, mut view) = (&army.knowledge, vec![0]);
        for cell in field.terrain().cells() {
            let is_seen = knowledge.in_view.contains(field.terrain().in_frame(side, cell));
            view.extend((is_seen != view.len().is_multiple_of(2)).then_some(0));
            view.last_mut().into_iter().for_each(|length| *length += 1);
        }
        let on_map = |cell| field.terrain().in_frame(side, field.terrain().clamp(cell)).into();
        Self {
            value: (field.value(side) * 100.0).round() as f32 / 100.0,
            reserve: knowledge.reserve,
            training: knowledge.training.map(|(kind, _)| kind),
            jammed_for: knowledge.jammed_for,
            messages: knowledge.messages.iter().map(|it| (it.name.clone(), it.place.map(on_map))).collect(),
            view,
        }
    }
}
