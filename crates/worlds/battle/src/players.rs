//! The built-in players that are not written in the army language.

use std::sync::Arc;

use ludarium_army::Commander;
use ludarium_battlefield::groups::{Explorer, Intent, Spotter, Traffic};
use ludarium_battlefield::{Command, Direction, Kind, Kinds, Knowledge, Order, Orders, Remark, Soldier, Trail};
use ludarium_core::random::Stream;
use ludarium_core::{Fault, Player};

use crate::Battle;

impl Player<Battle> for Commander {
    fn act(&mut self, knowledge: Arc<Knowledge>) -> Result<Orders, Fault> {
        Ok(self.command(&knowledge))
    }
}

pub(crate) struct Idle;

impl Player<Battle> for Idle {
    fn act(&mut self, _knowledge: Arc<Knowledge>) -> Result<Orders, Fault> {
        Ok(Orders::default())
    }
}

pub(crate) struct Random {
    stream: Stream,
    enemies: Spotter,
}

impl Random {
    pub(crate) fn new(stream: Stream) -> Self {
        Self { stream, enemies: Spotter::default() }
    }

    fn kind(&mut self) -> Kind {
        Kind::MOBILE[self.stream.below(Kind::MOBILE.len() as u32) as usize]
    }

    /// It finishes a step that it has begun, or else it would never get anywhere.
    fn order(&mut self, knowledge: &Knowledge, unit: &Soldier) -> Order {
        if let Some(step) = unit.step.filter(|step| step.rounds < 8) {
            return Order::Move(step.direction);
        }
        if let Some(&direction) = Direction::ALL.get(self.stream.below(16) as usize).filter(|_| unit.kind != Kind::Base)
        {
            return Order::Move(direction);
        }
        let (mut targets, mut order) = (0, Order::Wait);
        self.enemies.each_within(unit.cell, knowledge.roster[unit.kind].range, Kinds::ALL, |enemy| {
            targets += 1;
            order = if self.stream.below(targets) == 0 { Order::Attack(enemy.id) } else { order };
        });
        order
    }
}

impl Player<Battle> for Random {
    fn act(&mut self, knowledge: Arc<Knowledge>) -> Result<Orders, Fault> {
        self.enemies.fill_with_enemies(&knowledge, |enemy| enemy.trail == Trail::InView);
        let command = |unit: &Soldier| Command { unit: unit.number, order: self.order(&knowledge, unit), note: 0 };
        Ok(Orders {
            commands: knowledge.units.iter().map(command).filter(|command| command.order != Order::Wait).collect(),
            muster: (0..knowledge.to_muster).map(|_| self.kind()).collect(),
            train: knowledge.can_train().then(|| self.kind()),
            ..Orders::default()
        })
    }
}

#[derive(Default)]
pub(crate) struct Rush {
    /// Made in the first round, when the map is known.
    staff: Option<(Traffic, Explorer)>,
    enemies: Spotter,
}

#[derive(Clone, Copy)]
enum Motive {
    Attack = 1,
    Pursue,
    Explore,
    Guard,
}

const MOTIVES: [&str; 4] = [
    "attack the nearest enemy",
    "go to the nearest enemy",
    "explore, with no enemy in sight",
    "wait for an enemy to come in range",
];

impl Player<Battle> for Rush {
    fn act(&mut self, knowledge: Arc<Knowledge>) -> Result<Orders, Fault> {
        let knowledge = &*knowledge;
        let notes = MOTIVES.iter().filter(|_| self.staff.is_none());
        let notes = notes.map(|&rule| vec![Remark { rule: rule.into(), ..Remark::default() }]).collect();
        let (traffic, explorer) = self.staff.get_or_insert_with(|| (Traffic::new(knowledge), Explorer::new(knowledge)));
        explorer.look(knowledge);
        self.enemies.fill_with_enemies(knowledge, |enemy| matches!(enemy.trail, Trail::InView | Trail::Warm));

        let decide = |unit: &Soldier| match self.enemies.nearest(unit.cell, Kinds::ALL, |_| true) {
            Some(enemy)
                if knowledge.sightings[usize::from(enemy.id)].trail == Trail::InView
                    && knowledge.can_hit(unit, enemy.cell) =>
            {
                (Intent::Do(Order::Attack(enemy.id)), Motive::Attack)
            }
            _ if unit.kind == Kind::Base => (Intent::Do(Order::Wait), Motive::Guard),
            Some(enemy) => (Intent::Go(knowledge.approach(unit, enemy.cell)), Motive::Pursue),
            None => (Intent::Go(explorer.goal_of(knowledge, unit)), Motive::Explore),
        };
        let (intents, motives): (Vec<_>, Vec<_>) = knowledge.units.iter().map(decide).unzip();
        let orders = knowledge.units.iter().zip(traffic.orders(knowledge, &intents)).zip(motives);
        Ok(Orders {
            commands: orders
                .map(|((unit, order), why)| Command { unit: unit.number, order, note: why as u16 })
                .collect(),
            train: Kind::usual_mix().nth(knowledge.reserve as usize % 10).filter(|_| knowledge.can_train()),
            notes,
            ..Orders::default()
        })
    }
}
