use super::names::Scope;
use super::{Resolver, statement};
use crate::outline::Node;
use crate::program::{Plan, Rule, Stage};
use crate::term::{Action, Op, Span, Statement, Term};

impl Resolver {
    pub(super) fn plan(&mut self, place: usize, node: &mut Node) {
        let Some(header) = &node.term else { return };
        let scope = self.scope(header, self.plan_params[place].clone());
        self.program.plans[place] = self.rules(header.args[0].span, &mut node.body, scope, false);
    }

    pub(super) fn rules(&mut self, name: Span, lines: &mut [Node], mut scope: Scope, is_base: bool) -> Plan {
        scope.is_in_battle = true;
        for stage in lines.iter().filter(|line| statement(line) == Some(Statement::Stage)).flat_map(|line| &line.term) {
            let word = self.word(stage.args[0].span);
            if scope.stages.insert(word.clone(), scope.stages.len()).is_some() {
                self.error(stage.args[0].span, format!("this plan has another stage called `{word}`"), "");
            }
        }
        let mut plan = Plan { name, always: Vec::new(), stages: Vec::new() };
        plan.stages.extend(scope.stages.is_empty().then(|| Stage { name, rules: Vec::new() }));
        for mut line in lines.iter_mut().filter_map(|line| line.term.take()) {
            if line.op == Op::Line(Statement::Stage) {
                plan.stages.push(Stage { name: line.args[0].span, rules: Vec::new() });
                continue;
            }
            (scope.heard, scope.message) = Default::default();
            self.term(&mut line, &mut scope);
            let actions = line.args.pop().map(|list| list.args).unwrap_or_default();
            self.check_actions(&actions, is_base);
            let condition = line.args.pop();
            let rule = Rule {
                span: line.span,
                is_for_each: condition.as_ref().is_some_and(Term::is_for_each),
                condition,
                actions,
            };
            match plan.stages.last_mut() {
                _ if line.op == Op::Line(Statement::AlwaysWhen) => plan.always.push(rule),
                Some(stage) => stage.rules.push(rule),
                None => self.error(
                    rule.span,
                    "this rule is in no stage",
                    "move it below a `stage`, or begin it with `always when`",
                ),
            }
        }
        plan
    }

    fn check_actions(&mut self, actions: &[Term], is_base: bool) {
        use Action::*;
        for (place, term) in actions.iter().enumerate() {
            let Op::Do(action) = term.op else { continue };
            if action == Train && !is_base {
                self.error(
                    term.span,
                    "only the base can train",
                    "move this rule into the army, between `base` and `end`",
                );
            } else if is_base
                && !matches!(action, Train | Radio | Remember | Forget | Switch | Attack | Shoot | Hold | Wait)
            {
                self.error(
                    term.span,
                    "the base cannot do that",
                    "it can train, attack, radio, remember and switch stages",
                );
            } else if let Some(next) = actions.get(place + 1).filter(|_| !action.is_instant() && action != Follow) {
                let help = match next.op {
                    Op::Do(next) if next.is_instant() => "it takes no time, so put it first on this line",
                    _ => "a unit does one thing in a round; use stages for one thing after another",
                };
                self.error(next.span, "this action would never be reached", help);
            }
        }
    }
}
