//! What is wrong between plans, and between them and the army.

use std::collections::BTreeSet;

use ludarium_battlefield::Scenario;

use super::Lint;
use crate::command::{DEEPEST, muster, share_out};
use crate::diagnostic::Diagnostic;
use crate::program::Plan;
use crate::term::{Action, Each, Op, Term, We};

impl Lint<'_> {
    /// The plans that some rule of these leads to, and themselves.
    fn reached(&self, from: impl Iterator<Item = usize>) -> BTreeSet<usize> {
        let (mut stack, mut reached): (Vec<_>, _) = (from.collect(), BTreeSet::new());
        while let Some(plan) = stack.pop() {
            if reached.insert(plan) {
                stack.extend(self.program.plans[plan].actions().filter_map(callee));
            }
        }
        reached
    }

    /// A message that only a standard plan sends is never sent unless that plan is followed.
    pub(super) fn messages(&mut self) {
        let plans = &self.program.plans;
        let reached = self.reached((0..plans.len()).filter(|&plan| self.program.is_own(plans[plan].name)));
        let rules = || reached.iter().flat_map(|&plan| plans[plan].rules());
        let radios = rules().flat_map(|rule| &rule.actions).filter(|action| action.op == Op::Do(Action::Radio));
        let sent: BTreeSet<_> = radios.map(|radio| radio.args[0].index()).collect();
        let mut unsent = Vec::new();
        for rule in rules().filter(|rule| self.program.is_own(rule.span) && self.program.has_army) {
            rule.walk(&mut |term| {
                let is_heard = matches!(term.op, Op::We(We::Heard | We::JustHeard));
                unsent.extend(term.args.first().filter(|message| is_heard && !sent.contains(&message.index())));
            });
        }
        for message in unsent {
            let name = &self.program.messages[message.index()];
            let help = format!("no plan that this army follows says `radio {name}`");
            self.found.push(Diagnostic::error(message.span, format!("the message `{name}` is never sent"), help));
        }
    }

    /// Plans whose first rule always follows a plan, until it comes round to the first.
    pub(super) fn circles(&mut self) {
        let plans = &self.program.plans;
        let first_step = |plan: usize| {
            let rule = plans[plan].rules().next().filter(|rule| rule.condition.is_none())?;
            rule.actions.iter().find(|action| action.op == Op::Do(Action::Follow))
        };
        for plan in 0..plans.len() {
            let steps = std::iter::successors(first_step(plan), |step| first_step(callee(step)?));
            if let Some(step) = steps.take(DEEPEST).find(|step| callee(step) == Some(plan)) {
                let help = "put a rule above it that does something else, such as `when we are at goal: done`";
                self.found.push(Diagnostic::error(step.span, "this never ends: the plan keeps following itself", help));
            }
        }
    }

    /// Groups that get no units, and units that get no group, at the usual size of an army.
    pub(super) fn groups(&mut self) {
        let (program, room) = (self.program, Scenario::default().units as usize);
        let Some(start) = program.start.first() else { return };
        let (tunes, mut filled) = (&program.tuned, BTreeSet::new());
        for action in program.plans.iter().flat_map(Plan::actions) {
            filled.extend(
                action
                    .args
                    .last()
                    .filter(|_| matches!(action.op, Op::Do(Action::Train | Action::Join)))
                    .map(Term::index),
            );
        }
        let units = muster(program, tunes, room);
        let shares = share_out(program, tunes, &units, |&kind| kind);
        for (place, group) in program.groups.iter().enumerate() {
            if shares[place].is_empty() && !filled.contains(&place) {
                let help = format!("`start with` chooses {room} units in the usual scenario, and leaves none of these");
                self.found.push(Diagnostic::warning(program.plans[group.plan].name, "this group gets no units", help));
            }
        }
        let left = room - shares.iter().map(Vec::len).sum::<usize>();
        if left > 0 {
            let message = format!("{left} of the usual {room} units are in no group, and will only stand");
            self.found.push(Diagnostic::warning(start.span, message, "give the last group `the rest`"));
        }
    }

    /// Rules by which the state of one unit turns its whole group.
    pub(super) fn stampedes(&mut self) {
        let program = self.program;
        let together = self.reached(program.groups.iter().filter(|group| !group.is_each_alone).map(|group| group.plan));
        for rule in together.into_iter().flat_map(|plan| program.plans[plan].rules()).filter(|rule| rule.is_for_each) {
            let mut is_personal = false;
            rule.condition.iter().for_each(|it| {
                it.walk(&mut |term| is_personal |= matches!(term.op, Op::Each(Each::Health | Each::IsHurt)))
            });
            let turns = |action: &Term| matches!(action.op, Op::Do(Action::Switch | Action::Follow | Action::Done));
            if is_personal && rule.actions.iter().any(turns) && self.program.is_own(rule.span) {
                let help = "ask about `our health`, or give the unit an action of its own, as in `when health below 50%: move to our base`";
                self.found.push(Diagnostic::warning(
                    rule.span,
                    "the health of any one unit will turn the whole group",
                    help,
                ));
            }
        }
    }
}

/// The plan that an action hands units to.
fn callee(action: &Term) -> Option<usize> {
    matches!(action.op, Op::Do(Action::Follow | Action::Send | Action::Split))
        .then(|| action.args[action.args.len() - 1].index())
}
