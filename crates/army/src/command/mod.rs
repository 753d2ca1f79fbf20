//! Carrying an army out, round by round.
//!
//! Each group goes through its rules and leaves an intent and a note for each of its units. Then the traffic turns all
//! intents into orders, and last the units that were sent off, or are done, change groups.

mod actions;
mod conditions;
mod drill;
mod facts;
mod group;
mod intelligence;
mod intents;
mod muster;
mod notes;
mod regrouping;
mod turn;

use ludarium_battlefield::groups::{Explorer, Intent, Traffic};
use ludarium_battlefield::{Command, Kind, Knowledge, Orders};

use crate::program::Army;
pub(crate) use drill::{Drill, Parade};
use group::Groups;
use intelligence::Intelligence;
pub(crate) use muster::{muster, share_out};
use notes::{Notebook, Thread};
use turn::Turn;

/// Of plans that follow plans, and of groups sent off by groups.
pub(crate) const DEEPEST: usize = 32;
const TOO_DEEP: &str = "{} would nest plans more than 32 deep";

pub struct Commander {
    army: Army,
    /// Made in the first round, when the map is known.
    staff: Option<Staff>,
    groups: Groups,
}

/// What all groups share.
struct Staff {
    traffic: Traffic,
    explorer: Explorer,
    intelligence: Intelligence,
    notebook: Notebook,

    /// For each of the army's units in this round.
    intents: Vec<Intent>,
    threads: Vec<Thread>,
    orders: Orders,
    /// The recruit that was last ordered, and the named group that it is for.
    recruit: Option<(Kind, usize)>,
    /// The army's first units, which a base without rules trains more of.
    first_units: Vec<Kind>,
}

impl Commander {
    pub fn new(army: &Army) -> Self {
        Self { army: army.clone(), staff: None, groups: Groups::new(&army.program) }
    }

    pub fn command(&mut self, knowledge: &Knowledge) -> Orders {
        let army = &self.army;
        let staff = self.staff.get_or_insert_with(|| Staff::new(army, knowledge));
        staff.explorer.look(knowledge);
        self.groups.call_the_roll(army, knowledge, staff);
        staff.intelligence.update(&army.program, knowledge);
        staff.intents.clear();
        staff.intents.resize(knowledge.units.len(), Intent::Stay);
        staff.threads.clear();
        staff.threads.resize(knowledge.units.len(), Thread::START);

        let mut transfers = Vec::new();
        for (id, group) in self.groups.each() {
            Turn::new(army, knowledge, staff, id, group, &mut transfers).take();
        }
        self.groups.transfer(&army.program, transfers, knowledge.round);
        if army.program.base.is_none() && knowledge.can_train() && !staff.first_units.is_empty() {
            let kind = staff.first_units[knowledge.reserve as usize * 7 % staff.first_units.len()];
            (staff.orders.train, staff.recruit) = (Some(kind), Some((kind, army.program.groups.len() - 1)));
        }

        let mut orders = std::mem::take(&mut staff.orders);
        orders.notes.extend(staff.notebook.table_of_contents(&army.program));
        let notes = staff.threads.iter().map(|&thread| staff.notebook.note(&army.program, thread, &mut orders.notes));
        let each = knowledge.units.iter().zip(staff.traffic.orders(knowledge, &staff.intents)).zip(notes);
        orders.commands = each.map(|((unit, order), note)| Command { unit: unit.number, order, note }).collect();
        orders.muster = muster(&army.program, &army.tunes, knowledge.to_muster as usize);
        orders
    }
}

impl Staff {
    fn new(army: &Army, knowledge: &Knowledge) -> Self {
        Self {
            traffic: Traffic::new(knowledge),
            explorer: Explorer::new(knowledge),
            intelligence: Intelligence::new(&army.program),
            notebook: Notebook::default(),

            intents: Vec::new(),
            threads: Vec::new(),
            orders: Orders::default(),
            recruit: None,
            first_units: Vec::new(),
        }
    }
}
