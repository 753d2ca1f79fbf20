//! Who belongs to which group, and what each group has in mind.

use std::collections::BTreeMap;

use ludarium_battlefield::groups::{Errand, heart};
use ludarium_battlefield::{Cell, Kind, Knowledge, Soldier};

use super::{Drill, Staff, share_out};
use crate::evaluate::Value;
use crate::program::{Army, Program, Rule};
use crate::term::Span;

#[derive(Default)]
pub(super) struct Group {
    /// The named group that it is, or was sent off from. None for the base, and for units that no group took.
    pub(super) banner: Option<usize>,
    /// The group and the action that sent it off.
    pub(super) origin: Option<(usize, Span)>,
    /// How many times over it was sent off.
    pub(super) depth: usize,
    /// The action behind each group that it has sent off and that is still away.
    pub(super) away: Vec<Span>,
    /// In order of number, and for each its place among the army's units.
    pub(super) soldiers: Vec<Soldier>,
    pub(super) places: Vec<usize>,
    pub(super) centre: Cell,
    /// The plan that it was given, and each that that one follows in turn.
    pub(super) frames: Vec<Frame>,
    pub(super) memory: BTreeMap<usize, Value>,
    /// For each message, the round in which it was last forgotten.
    pub(super) forgot: BTreeMap<usize, u32>,
    /// By type, the enemies that it sees, and the last round in which it saw one.
    pub(super) sees: [i64; 6],
    pub(super) last_saw: [u32; 6],
    pub(super) drill: Drill,
    pub(super) errand: Errand,
}

pub(super) struct Frame {
    pub(super) plan: usize,
    pub(super) params: Vec<Value>,
    pub(super) stage: usize,
    /// The round in which the stage began.
    pub(super) since: u32,
    /// Which of its rules follows the next frame's plan, and by which of its actions.
    pub(super) calling: Option<(RuleAt, usize)>,
}

/// A rule of a plan.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum RuleAt {
    Always(usize),
    InStage(usize),
}

impl Frame {
    pub(super) fn new(plan: usize, params: Vec<Value>, round: u32) -> Self {
        Self { plan, params, stage: 0, since: round, calling: None }
    }

    pub(super) fn rule<'a>(&self, program: &'a Program, at: RuleAt) -> Option<&'a Rule> {
        match at {
            RuleAt::Always(place) => program.plans[self.plan].always.get(place),
            RuleAt::InStage(place) => program.plans[self.plan].stages[self.stage].rules.get(place),
        }
    }
}

/// Units that change groups at the end of the round.
pub(super) struct Transfer {
    pub(super) units: Vec<u16>,
    pub(super) to: Destination,
}

pub(super) enum Destination {
    Group(usize),
    New { origin: (usize, Span), frame: Frame },
}

/// The named groups come first, then the base and the units that no group took, and then those sent off.
pub(super) struct Groups {
    groups: Vec<Option<Box<Group>>>,
    vacant: Vec<usize>,
    named: usize,
    /// By unit number, its group.
    roll: Vec<usize>,
}

impl Groups {
    pub(super) fn new(program: &Program) -> Self {
        let named = program.groups.iter().enumerate().map(|(banner, group)| (Some(banner), Some(group.plan)));
        let group = |(banner, plan): (_, Option<usize>)| {
            let frames = plan.map(|plan| Frame::new(plan, Vec::new(), 1)).into_iter().collect();
            Some(Box::new(Group { banner, frames, ..Group::default() }))
        };
        let groups = named.chain([(None, program.base), (None, None)]).map(group).collect();
        Self { groups, vacant: Vec::new(), named: program.groups.len(), roll: Vec::new() }
    }

    fn get(&mut self, id: usize) -> &mut Group {
        self.groups[id].as_mut().expect("a group lasts while it has units, or groups away")
    }

    /// Those that have units.
    pub(super) fn each(&mut self) -> impl Iterator<Item = (usize, &mut Group)> {
        let groups = self.groups.iter_mut().enumerate().filter_map(|(id, group)| Some((id, &mut **group.as_mut()?)));
        groups.filter(|(_, group)| !group.soldiers.is_empty())
    }

    /// Gives new units their groups, and each group its living units.
    pub(super) fn call_the_roll(&mut self, army: &Army, knowledge: &Knowledge, staff: &mut Staff) {
        let new =
            &knowledge.units[knowledge.units.partition_point(|unit| usize::from(unit.number) < self.roll.len())..];
        if let Some(last) = new.last() {
            self.roll.resize(usize::from(last.number) + 1, self.named + 1);

            self.enrol(army, new, knowledge.round, staff);
        }
        for group in self.groups.iter_mut().flatten() {
            group.soldiers.clear();
            group.places.clear();
        }
        let banners = &mut staff.intelligence.banners;
        banners.clear();
        banners.resize(self.named, Default::default());
        for (place, unit) in knowledge.units.iter().enumerate() {
            let group = self.get(self.roll[usize::from(unit.number)]);
            group.soldiers.push(*unit);
            group.places.push(place);
            group.banner.into_iter().for_each(|banner| banners[banner].0[unit.kind as usize] += 1);
        }
        for (_, group) in self.each() {
            group.centre = heart(&knowledge.terrain, &group.soldiers);
            group.banner.into_iter().for_each(|banner| _ = banners[banner].1.get_or_insert(group.centre));
        }
        let recruit = staff.recruit.filter(|_| knowledge.training.is_some());
        recruit.into_iter().for_each(|(kind, banner)| banners[banner].0[kind as usize] += 1);
        (self.named + 2..self.groups.len()).for_each(|id| self.disband_if_empty(id));
    }

    fn enrol(&mut self, army: &Army, new: &[Soldier], round: u32, staff: &mut Staff) {
        let (bases, others): (Vec<&Soldier>, Vec<_>) = new.iter().partition(|unit| unit.kind == Kind::Base);
        bases.iter().for_each(|base| self.roll[usize::from(base.number)] = self.named);
        if let Some((_, banner)) = staff.recruit.filter(|_| !staff.first_units.is_empty()) {
            return others.iter().for_each(|unit| self.join(&army.program, unit.number, banner, round));
        }
        staff.first_units = others.iter().map(|unit| unit.kind).collect();
        for (banner, share) in share_out(&army.program, &army.tunes, &others, |unit| unit.kind).into_iter().enumerate()
        {
            share.iter().for_each(|unit| self.join(&army.program, unit.number, banner, round));
        }
    }

    fn join(&mut self, program: &Program, unit: u16, id: usize, round: u32) {
        self.roll[usize::from(unit)] = match program.groups.get(id).filter(|group| group.is_each_alone) {
            Some(group) => self.send_off((id, Span::default()), Frame::new(group.plan, Vec::new(), round)),
            None => id,
        };
    }

    fn send_off(&mut self, origin: (usize, Span), frame: Frame) -> usize {
        let parent = self.get(origin.0);
        parent.away.push(origin.1);
        let (banner, memory, forgot) = (parent.banner, parent.memory.clone(), parent.forgot.clone());
        let group = Group {
            banner,
            origin: Some(origin),
            depth: parent.depth + 1,
            frames: vec![frame],
            memory,
            forgot,
            last_saw: parent.last_saw,
            ..Group::default()
        };
        let id = self.vacant.pop().unwrap_or(self.groups.len());
        self.groups.resize_with(self.groups.len().max(id + 1), || None);
        self.groups[id] = Some(Box::new(group));
        id
    }

    fn disband_if_empty(&mut self, id: usize) {
        let gone = self.groups[id]
            .take_if(|group| group.origin.is_some() && group.soldiers.is_empty() && group.away.is_empty());
        if let Some((parent, action)) = gone.and_then(|group| group.origin) {
            self.vacant.push(id);
            let away = &mut self.get(parent).away;
            away.iter().rposition(|&it| it == action).map(|place| away.swap_remove(place));
            self.disband_if_empty(parent);
        }
    }

    pub(super) fn transfer(&mut self, program: &Program, transfers: Vec<Transfer>, round: u32) {
        for Transfer { units, to } in transfers {
            let id = match to {
                Destination::Group(id) => id,
                Destination::New { origin, frame } => self.send_off(origin, frame),
            };
            units.into_iter().for_each(|unit| self.join(program, unit, id, round));
        }
    }
}
