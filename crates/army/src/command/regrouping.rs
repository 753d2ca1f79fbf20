//! The actions that change who is in a group.

use ludarium_battlefield::Cell;

use super::group::{Destination, Frame, Transfer};
use super::muster::take_evenly;
use super::notes::Verdict;
use super::turn::{Flow, Turn};
use super::{DEEPEST, TOO_DEEP};
use crate::evaluate::{Facts, Outcome};
use crate::program::Rule;
use crate::term::{Action, Term};

impl Turn<'_> {
    pub(super) fn regroup(
        &mut self,
        action: Action,
        term: &Term,
        rule: &Rule,
        matched: &mut Vec<usize>,
    ) -> Outcome<Flow> {
        match (action, &term.args[..]) {
            (Action::Train, [kind, group]) => {
                let kind = kind
                    .kinds()
                    .only()
                    .filter(|_| self.knowledge.can_train())
                    .ok_or(term.snag(self.why_no_training()))?;
                (self.staff.orders.train, self.staff.recruit) = (Some(kind), Some((kind, group.index())));
            }
            (Action::Split, [parts, plan]) => self.split(term, parts, plan)?,
            (_, args) if self.id == args[0].index() => return Err(args[0].snag("it is in {} already")),
            (_, args) => self.leave(matched.clone(), Destination::Group(args[0].index())),
        }
        matched.drain(..).for_each(|member| self.hold(member, Verdict::Applied(rule.span)));
        Ok(Flow::Next)
    }

    fn why_no_training(&self) -> &'static str {
        match self.knowledge.training {
            _ if self.knowledge.jammed_for > 0 => "the base is jammed",
            Some(_) => "the base is busy training",
            None => "the reserve is empty",
        }
    }

    fn staying(&self, members: impl Iterator<Item = usize>) -> Vec<usize> {
        members.filter(|&member| self.leaving.get(member) != Some(&true)).collect()
    }

    pub(super) fn leave(&mut self, members: Vec<usize>, to: Destination) {
        let members = self.staying(members.into_iter());
        self.leaving.resize(self.group.soldiers.len(), false);
        members.iter().for_each(|&member| self.leaving[member] = true);
        let units = members.iter().map(|&member| self.group.soldiers[member].number).collect();
        self.transfers.extend((!members.is_empty()).then_some(Transfer { units, to }));
    }

    /// The plan for a group that `action` sends off.
    fn detachment(&mut self, action: &Term, plan: &Term, may_repeat: bool) -> Outcome<Destination> {
        if self.group.depth >= DEEPEST {
            return Err(plan.snag(TOO_DEEP));
        } else if !may_repeat && self.group.away.contains(&action.span) {
            return Err(action.snag("those that it sent before are still away"));
        }
        let frame = Frame::new(plan.index(), self.values(&plan.args)?, self.knowledge.round + 1);
        Ok(Destination::New { origin: (self.id, action.span), frame })
    }

    pub(super) fn send(&mut self, term: &Term, rule: &Rule, matched: &[usize]) -> Outcome<Flow> {
        let ((quota, kinds), to) =
            (self.portion(&term.args[0])?, self.detachment(term, &term.args[1], rule.is_for_each)?);
        let (mut staying, soldiers) = (self.staying(matched.iter().copied()), &self.group.soldiers);
        let fits = |member: &usize| kinds.contains(soldiers[*member].kind);
        staying.sort_unstable_by_key(|&member| (soldiers[member].kind, member));
        let sent = take_evenly(&mut staying, quota.of(matched.iter().filter(|it| fits(it)).count()), fits);
        if sent.is_empty() {
            return Err(term.args[0].snag("the group does not have {} to send"));
        }
        self.leave(sent, to);
        Ok(Flow::Next)
    }

    /// Across the group's longer side.
    fn split(&mut self, term: &Term, parts: &Term, plan: &Term) -> Outcome {
        let (mut members, parts) = (self.staying(0..self.group.soldiers.len()), self.number(parts)?);
        if !(2..=members.len() as i64).contains(&parts) {
            return Err(term.snag("the group cannot be split in so many"));
        }
        let (soldiers, centre) = (&self.group.soldiers, self.group.centre);
        let extent = |along: fn(Cell) -> i16| soldiers.iter().map(|it| along(it.cell - centre).abs()).max();
        let is_wide = extent(|it| it.x) > extent(|it| it.y);
        members.sort_by_key(|&member| if is_wide { soldiers[member].cell.x } else { soldiers[member].cell.y });
        for part in 0..parts as usize {
            let [from, to] = [part, part + 1].map(|part| part * members.len() / parts as usize);
            let destination = self.detachment(term, plan, false)?;
            self.leave(members[from..to].into(), destination);
        }
        Ok(())
    }
}
