//! Stages that are never reached, and rules that never fire.

use std::collections::BTreeSet;

use super::Lint;
use super::conditions::{clauses, is_impossible, out_of_range, wording};
use crate::diagnostic::Diagnostic;
use crate::phrases::Sort;
use crate::program::{Plan, Rule};
use crate::term::{Action, Op, Span, World};

/// A rule is compared with only so many above it, to keep a long plan quick.
const MOST_COMPARED: usize = 100;

/// A rule that leaves no unit for those below it, if these clauses hold.
type Barrier = (Span, BTreeSet<String>);

impl Lint<'_> {
    pub(super) fn plan(&mut self, plan: &Plan) {
        let switches = plan.actions().filter(|action| action.op == Op::Do(Action::Switch));
        let entered: BTreeSet<_> = switches.map(|switch| switch.args[0].index()).chain([0]).collect();
        let mut barriers = Vec::new();
        plan.always.iter().for_each(|rule| self.rule(rule, &mut barriers));
        let always = barriers.len();
        for (place, stage) in plan.stages.iter().enumerate() {
            if !entered.contains(&place) {
                let help = format!("no rule says `switch to {}`", self.program.sources.text(stage.name));
                self.found.push(Diagnostic::warning(stage.name, "this stage is never reached", help));
            }
            barriers.truncate(always);
            stage.rules.iter().for_each(|rule| self.rule(rule, &mut barriers));
        }
    }

    fn rule(&mut self, rule: &Rule, barriers: &mut Vec<Barrier>) {
        let (sources, clauses) = (&self.program.sources, clauses(rule));
        let (needs, known) = (clauses.iter().map(|clause| wording(sources, clause)).collect(), self.found.len());
        rule.walk(&mut |term| self.found.extend(out_of_range(sources, term)));
        let help = match barriers.iter().find(|(_, theirs)| theirs.is_subset(&needs)) {
            Some((span, _)) => {
                Some(format!("the rule on line {} always comes first; move this one above it", sources.line_of(*span)))
            }
            None if self.found.len() > known => None,
            None => is_impossible(sources, &clauses, &needs).then(|| "its condition is never so".into()),
        };
        self.found.extend(help.map(|help| Diagnostic::warning(rule.span, "this rule can never fire", help)));
        barriers.extend((is_sure(rule) && barriers.len() < MOST_COMPARED).then_some((rule.span, needs)));
    }
}

/// Whether every unit for which it holds can obey it.
fn is_sure(rule: &Rule) -> bool {
    use Action::*;
    let mut can_fail = false;
    let is_always_there = |op| {
        matches!(
            op,
            Op::World(World::OurBase | World::Centre | World::FarSide)
                | Op::Named(_)
                | Op::Number(_)
                | Op::Tune(_)
                | Op::Kinds(_)
                | Op::Shape(_)
                | Op::Amount(_)
        )
    };
    rule.actions
        .iter()
        .flat_map(|action| &action.args)
        .for_each(|arg| arg.walk(&mut |term| can_fail |= !is_always_there(term.op) && term.sort != Sort::Members));
    let last = rule.actions.last().map(|action| action.op);
    !can_fail
        && matches!(
            last,
            Some(Op::Do(
                Hold | Wait | Explore | ExploreIn | Move | March | Hurry | Form | FormNear | FormFacing | Done
            ))
        )
}
