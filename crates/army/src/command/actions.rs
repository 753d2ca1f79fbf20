//! Carrying out a rule, and the actions of a group as a whole.

use ludarium_battlefield::groups::{Course, Intent};
use ludarium_battlefield::{MOST_MESSAGES, Message};

use super::group::{Destination, Frame, RuleAt};
use super::notes::Verdict;
use super::turn::{Flow, Turn};
use super::{DEEPEST, Parade, TOO_DEEP};
use crate::evaluate::{Facts, Outcome};
use crate::program::Rule;
use crate::term::{Action, Op, Term};

impl<'a> Turn<'a> {
    /// Does a rule's actions, from the one given, for the members that it holds for.
    pub(super) fn carry_out(&mut self, rule: &'a Rule, (at, first): (RuleAt, usize), mut matched: Vec<usize>) -> Flow {
        use Action::*;
        for (place, term) in rule.actions.iter().enumerate().skip(first) {
            let Op::Do(action) = term.op else { continue };
            self.subject = self.captain;
            let flow = match action {
                Hold | Wait | Attack | Charge | Shoot | Move | Flee | Hide | Eat | Swap | Explore => {
                    for member in matched {
                        self.subject = self.group.soldiers[member];
                        match self.intent(action, term) {
                            Ok(intent) => self.serve(member, intent, Verdict::Applied(rule.span)),
                            Err(snag) => self.pass_over(member, rule, snag),
                        }
                    }
                    return Flow::Next;
                }
                ExploreIn | March | Hurry | Form | FormNear | FormFacing => {
                    self.form_up(action, term, rule, &mut matched)
                }
                Split | Join | Train => self.regroup(action, term, rule, &mut matched),
                Radio | Remember | Forget => self.communicate(action, term),
                Send => self.send(term, rule, &matched),
                Switch => Ok(self.switch(term.args[0].index())),
                Follow => self.follow(term, (at, place)),
                Done => {
                    self.pass_on(&mut matched, rule);
                    return self.finish();
                }
            };
            match flow {
                Ok(Flow::Next) => {}
                Ok(Flow::Jump(depth)) => {
                    self.pass_on(&mut matched, rule);
                    return Flow::Jump(depth);
                }
                Err(snag) => {
                    matched.into_iter().for_each(|member| self.pass_over(member, rule, snag));
                    return Flow::Next;
                }
            }
        }
        if first < rule.actions.len() {
            self.pass_on(&mut matched, rule);
        }
        self.waiting.append(&mut matched);
        Flow::Next
    }

    /// The rule has applied to these members, and they still have no order.
    fn pass_on(&mut self, members: &mut Vec<usize>, rule: &Rule) {
        members.iter().for_each(|&member| self.note(member, Verdict::Applied(rule.span)));
        self.waiting.append(members);
    }

    fn form_up(&mut self, action: Action, term: &Term, rule: &Rule, matched: &mut Vec<usize>) -> Outcome<Flow> {
        if self.has_formed {
            return Err(term.snag("a rule above has already put the group in formation"));
        }
        let (shape, goal, facing) = match (action, &term.args[..]) {
            (Action::March | Action::Hurry, [goal, shape]) => (shape, Some(self.cell(goal)?), None),
            (Action::FormNear, [shape, goal, facing @ ..]) => (shape, Some(self.cell(goal)?), facing.first()),
            (Action::ExploreIn, args) => (&args[0], Some(self.unexplored()), None),
            (_, args) => (&args[0], None, args.get(1)),
        };
        let (figure, facing) = (self.figure(shape)?, facing.map(|place| self.cell(place)).transpose()?);
        let (knowledge, group) = (self.knowledge, &mut *self.group);
        let goal = goal.map(|goal| knowledge.terrain.open_near(goal));
        let facing = facing.filter(|_| goal.is_none_or(|goal| goal.distance(group.centre) <= 8));
        let course = Course { goal, facing, hurries: action == Action::Hurry };
        let parade =
            Parade { program: &self.army.program, tunes: &self.army.tunes, knowledge, members: &group.soldiers };
        group.drill.lead(parade, &mut self.staff.traffic.routes, figure, shape.span, course)?;
        self.has_formed = true;
        for member in matched.drain(..) {
            self.subject = self.group.soldiers[member];
            let post = self.group.drill.posts[member];
            let fights = post.is_none() || matches!(action, Action::Form | Action::FormNear | Action::FormFacing);
            let intent = fights.then(|| self.fight_back()).flatten().unwrap_or(post.map_or(Intent::Stay, Intent::Go));
            self.serve(member, intent, Verdict::Applied(rule.span));
        }
        Ok(Flow::Next)
    }

    fn communicate(&mut self, action: Action, term: &Term) -> Outcome<Flow> {
        let name = &term.args[0];
        match (action, name.op) {
            (Action::Radio, _) => {
                let place = name.args.first().map(|place| self.cell(place)).transpose()?;
                let (name, sent) = (&self.army.program.messages[name.index()], &mut self.staff.orders.messages);
                sent.retain(|message| message.name != *name);
                sent.extend((sent.len() < MOST_MESSAGES).then(|| Message { name: name.clone(), place }));
            }
            (Action::Remember, _) => {
                let value = self.value(&term.args[1])?;
                self.group.memory.insert(name.index(), value);
            }
            (_, Op::Memory(memory)) => _ = self.group.memory.remove(&memory),
            _ => _ = self.group.forgot.insert(name.index(), self.knowledge.round),
        }
        Ok(Flow::Next)
    }

    fn switch(&mut self, stage: usize) -> Flow {
        let frame = &mut self.group.frames[self.depth];
        if frame.stage == stage {
            return Flow::Next;
        }
        (frame.stage, frame.since, frame.calling) = (stage, self.knowledge.round, None);
        self.group.frames.truncate(self.depth + 1);
        Flow::Jump(self.depth)
    }

    fn follow(&mut self, term: &Term, by: (RuleAt, usize)) -> Outcome<Flow> {
        let plan = &term.args[0];
        if self.depth + 1 >= DEEPEST {
            return Err(plan.snag(TOO_DEEP));
        }
        let frame = Frame::new(plan.index(), self.values(&plan.args)?, self.knowledge.round);
        self.group.frames.truncate(self.depth + 1);
        self.group.frames[self.depth].calling = Some(by);
        self.group.frames.push(frame);
        Ok(Flow::Jump(self.depth + 1))
    }

    /// Ends the plan in hand, and goes on with the rule that followed it.
    fn finish(&mut self) -> Flow {
        if let (0, Some((parent, _))) = (self.depth, self.group.origin) {
            // It keeps its plan, for any that it has sent off and that come back later.
            self.leave((0..self.group.soldiers.len()).collect(), Destination::Group(parent));
            return Flow::Jump(usize::MAX);
        }
        self.group.frames.truncate(self.depth);
        self.depth -= 1;
        let frame = &mut self.group.frames[self.depth];
        let Some((rule, at, action)) =
            frame.calling.take().and_then(|(at, action)| Some((frame.rule(&self.army.program, at)?, at, action)))
        else {
            return Flow::Jump(self.depth);
        };
        self.spend(rule);
        let everyone = std::mem::take(&mut self.waiting);
        match self.carry_out(rule, (at, action + 1), everyone) {
            Flow::Next => Flow::Jump(self.depth),
            jump => jump,
        }
    }
}
