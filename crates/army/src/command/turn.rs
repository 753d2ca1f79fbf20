//! One group's way through its rules in one round.
//!
//! Each plan's `always when` rules come first, from the outermost plan in, and then the stage of the innermost. A rule fires
//! at most once in a round, so however plans switch and follow each other, the round ends.

use ludarium_battlefield::groups::{Intent, Spot, Spotter};
use ludarium_battlefield::{Kind, Kinds, Knowledge, Order, Soldier};

use super::Staff;
use super::group::{Group, RuleAt, Transfer};
use super::notes::Verdict;
use crate::evaluate::{Facts, Snag};
use crate::program::{Army, Rule};
use crate::term::Span;

/// Of switches, follows and returns in one round.
const MOST_JUMPS: usize = 100;

pub(super) struct Turn<'a> {
    pub(super) army: &'a Army,
    pub(super) knowledge: &'a Knowledge,
    pub(super) staff: &'a mut Staff,
    pub(super) id: usize,
    pub(super) group: &'a mut Group,
    pub(super) transfers: &'a mut Vec<Transfer>,
    /// The frame whose rule is in hand.
    pub(super) depth: usize,
    /// The unit that is asked about.
    pub(super) subject: Soldier,
    /// The unit nearest the group's middle, as if it stood there.
    pub(super) captain: Soldier,
    /// The members that have no order yet.
    pub(super) waiting: Vec<usize>,
    /// Those that will have left by the next round.
    pub(super) leaving: Vec<bool>,
    pub(super) has_formed: bool,
    pub(super) census: Census,
    /// Each with the depth of its frame.
    fired: Vec<(usize, Span)>,
}

/// What is asked of the whole group, worked out once since each unit may ask.
#[derive(Default)]
pub(super) struct Census {
    pub(super) by_type: [i64; 6],
    /// The mean, in percent.
    pub(super) health: i64,
    /// The last round before which one of them was hurt, or 0.
    pub(super) hurt: u32,
}

impl Census {
    fn of(soldiers: &[Soldier], knowledge: &Knowledge, staff: &Staff) -> Self {
        let (mut census, mut health) = (Self::default(), [0; 6]);
        for soldier in soldiers {
            census.by_type[soldier.kind as usize] += 1;
            health[soldier.kind as usize] += i64::from(soldier.health);
            census.hurt = census.hurt.max(staff.intelligence.wounds[usize::from(soldier.number)].1);
        }
        let percent = |kind: Kind| 100 * health[kind as usize] / i64::from(knowledge.roster[kind].health);
        Self { health: Kinds::ALL.iter().map(percent).sum::<i64>() / soldiers.len() as i64, ..census }
    }
}

/// What comes after a rule.
pub(super) enum Flow {
    Next,
    /// The frames have changed, from this one inward.
    Jump(usize),
}

impl<'a> Turn<'a> {
    pub(super) fn new(
        army: &'a Army,
        knowledge: &'a Knowledge,
        staff: &'a mut Staff,
        id: usize,
        group: &'a mut Group,
        transfers: &'a mut Vec<Transfer>,
    ) -> Self {
        let nearest = group.soldiers.iter().min_by_key(|it| it.cell.spread(group.centre)).expect("it has units");
        let (captain, waiting) = (Soldier { cell: group.centre, ..*nearest }, (0..group.soldiers.len()).collect());
        Self {
            census: Census::of(&group.soldiers, knowledge, staff),
            army,
            knowledge,
            staff,
            id,
            group,
            transfers,
            depth: 0,
            subject: captain,
            captain,
            waiting,
            leaving: Vec::new(),
            has_formed: false,
            fired: Vec::new(),
        }
    }

    pub(super) fn take(mut self) {
        self.look();
        let mut from = 0;
        for _ in 0..MOST_JUMPS {
            let Flow::Jump(depth) = self.go_through(from) else { break };
            from = depth;
            self.fired.sort_unstable();
        }
        let words = match self.group.frames.len() {
            _ if self.captain.kind == Kind::Base => "the base shoots at whatever comes in range",
            0 if self.group.banner.is_none() => "no group took it, so it holds",
            _ => "no rule is left, so it holds",
        };
        std::mem::take(&mut self.waiting).into_iter().for_each(|member| self.hold(member, Verdict::Remark(words)));
        if self.captain.kind == Kind::Base && !matches!(self.staff.intents[0], Intent::Do(_)) {
            self.staff.intents[0] = Intent::Do(Order::Wait);
        }
    }

    /// Counts the enemies in view that are within the sight of the group's own units.
    fn look(&mut self) {
        let (Knowledge { sky, roster, round, .. }, group) = (self.knowledge, &mut *self.group);
        group.sees = [0; 6];
        if self.staff.intelligence.enemies.is_empty() {
            return;
        }
        let sight = |kind| sky.sight(roster[kind].sight);
        let reach = group.soldiers.iter().map(|it| it.cell.distance(group.centre) + sight(it.kind)).max().unwrap_or(0);
        let (mut eyes, is_large) = (Spotter::default(), group.soldiers.len() > 64);
        if is_large {
            eyes.fill(group.soldiers.iter().map(|it| Spot { cell: it.cell, kinds: it.kind.into(), id: 0 }));
        }
        self.staff.intelligence.enemies.each_within(group.centre, reach, Kinds::ALL, |enemy| {
            let is_seen_by = |kind: Kind| eyes.any_within(enemy.cell, sight(kind), kind.into());
            let is_seen = match is_large {
                true => Kind::MOBILE.into_iter().any(is_seen_by),
                false => group.soldiers.iter().any(|it| it.cell.distance(enemy.cell) <= sight(it.kind)),
            };
            if is_seen {
                let kind = self.knowledge.sightings[usize::from(enemy.id)].kind as usize;
                (group.sees[kind], group.last_saw[kind]) = (group.sees[kind] + 1, *round);
            }
        });
    }

    fn go_through(&mut self, from: usize) -> Flow {
        // One pass comes to a rule only once, so only those that fired before the last jump are looked for.
        let earlier = self.fired.len();
        for depth in from..self.group.frames.len() {
            let (program, calling) = (&*self.army.program, self.group.frames[depth].calling.map(|(at, _)| at));
            let plan = &program.plans[self.group.frames[depth].plan];
            let stage = if calling.is_none() { plan.stages[self.group.frames[depth].stage].rules.len() } else { 0 };
            self.depth = depth;
            for at in (0..plan.always.len()).map(RuleAt::Always).chain((0..stage).map(RuleAt::InStage)) {
                let Some(rule) = self.group.frames[depth].rule(program, at) else { break };
                if self.waiting.is_empty() {
                    return Flow::Next;
                } else if calling == Some(at) {
                    // While it still holds, the rules below it do not take over.
                    self.subject = self.captain;
                    if rule.condition.as_ref().is_none_or(|condition| self.holds(condition).is_ok()) {
                        break;
                    }
                } else if self.fired[..earlier].binary_search(&(depth, rule.span)).is_err()
                    && let Flow::Jump(depth) = self.try_rule(rule, at)
                {
                    return Flow::Jump(depth);
                }
            }
            if let Some(rule) = calling.and_then(|at| self.group.frames[depth].rule(program, at)) {
                (0..self.waiting.len()).for_each(|it| self.note(self.waiting[it], Verdict::Applied(rule.span)));
            }
        }
        Flow::Next
    }

    fn try_rule(&mut self, rule: &'a Rule, at: RuleAt) -> Flow {
        let mut matched = std::mem::take(&mut self.waiting);
        self.subject = self.captain;
        match &rule.condition {
            Some(condition) if rule.is_for_each => matched.retain(|&member| {
                self.subject = self.group.soldiers[member];
                self.holds(condition).map_err(|snag| self.pass_over(member, rule, snag)).is_ok()
            }),
            Some(condition) => {
                if let Err(snag) = self.holds(condition) {
                    matched.iter().for_each(|&member| self.note(member, Verdict::PassedOver(rule.span, snag)));
                    self.waiting = std::mem::take(&mut matched);
                }
            }
            None => {}
        }
        if matched.is_empty() {
            return Flow::Next;
        }
        self.spend(rule);
        self.carry_out(rule, (at, 0), matched)
    }

    pub(super) fn note(&mut self, member: usize, verdict: Verdict) {
        let thread = &mut self.staff.threads[self.group.places[member]];
        *thread = self.staff.notebook.add(*thread, verdict);
    }

    /// The member goes on to the next rule.
    pub(super) fn pass_over(&mut self, member: usize, rule: &Rule, snag: Snag) {
        self.note(member, Verdict::PassedOver(rule.span, snag));
        self.waiting.push(member);
    }

    pub(super) fn serve(&mut self, member: usize, intent: Intent, verdict: Verdict) {
        self.note(member, verdict);
        self.staff.intents[self.group.places[member]] = intent;
    }

    pub(super) fn hold(&mut self, member: usize, verdict: Verdict) {
        self.subject = self.group.soldiers[member];
        let intent = self.fight_back().unwrap_or(Intent::Stay);
        self.serve(member, intent, verdict);
    }

    /// Keeps a rule from firing again in this round.
    pub(super) fn spend(&mut self, rule: &Rule) {
        self.fired.push((self.depth, rule.span));
    }
}
