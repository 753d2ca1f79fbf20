//! Conditions that come out the same in every battle.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use ludarium_battlefield::FULL_TREE;
use ludarium_core::text::quote;

use crate::diagnostic::Diagnostic;
use crate::evaluate::{Facts, Given, MISSING};
use crate::program::Rule;
use crate::sources::Sources;
use crate::term::{Each, Op, Term, We, World};

/// Those that must all hold.
pub(super) fn clauses(rule: &Rule) -> Vec<&Term> {
    let (mut stack, mut clauses) = (Vec::from_iter(&rule.condition), Vec::new());
    while let Some(term) = stack.pop() {
        if term.op == Op::And { stack.extend(&term.args) } else { clauses.push(term) }
    }
    clauses
}

/// Its text without spaces and capitals.
pub(super) fn wording(sources: &Sources, term: &Term) -> String {
    sources.text(term.span).to_lowercase().split_whitespace().collect()
}

/// A comparison of something that varies with a number that does not.
struct Bound<'a> {
    subject: &'a Term,
    how: &'a Term,
    number: i64,
    is_reversed: bool,
}

impl<'a> Bound<'a> {
    fn of(term: &'a Term) -> Option<Self> {
        let (Op::Comparison, [left, how, right]) = (term.op, &term.args[..]) else { return None };
        match [left, right].map(|side| Given::default().number(side)) {
            [Err(_), Ok(number)] => Some(Self { subject: left, how, number, is_reversed: false }),
            [Ok(number), Err(_)] => Some(Self { subject: right, how, number, is_reversed: true }),
            _ => None,
        }
    }

    fn admits(&self, value: i64) -> bool {
        if self.is_reversed { self.how.compares(self.number, value) } else { self.how.compares(value, self.number) }
    }
}

/// The values that a number can take, and those in words.
fn range(term: &Term) -> Option<(RangeInclusive<i64>, &'static str)> {
    Some(match term.op {
        Op::Each(Each::Health) | Op::We(We::Health) | Op::World(World::BaseHealth | World::HealthOf) => {
            (0..=100, "is in percent, from 0 to 100")
        }
        Op::World(World::Hour) => (0..=22, "runs from 0 to 22"),
        Op::World(World::Round) => (1..=i64::MAX, "counts from 1"),
        Op::World(World::FruitAt) => (0..=FULL_TREE.into(), "is from 0 to 3"),
        Op::Each(_) | Op::We(_) | Op::World(_) => (0..=i64::MAX, "is never below 0"),
        _ => return None,
    })
}

/// Whether one value of their common subject meets them all. If any does, one at or next to their numbers does.
fn can_all_hold(bounds: &[Bound]) -> bool {
    let range = range(bounds[0].subject).map_or(i64::MIN..=i64::MAX, |(range, _)| range);
    let near = bounds.iter().flat_map(|bound| [-1, 0, 1].map(|step| bound.number.saturating_add(step)));
    near.map(|value| value.clamp(*range.start(), *range.end())).any(|value| bounds.iter().all(|it| it.admits(value)))
}

/// For a comparison that looks for a number where it never is.
pub(super) fn out_of_range(sources: &Sources, term: &Term) -> Option<Diagnostic> {
    let bound = Bound::of(term)?;
    let ((range, words), subject) = (range(bound.subject)?, bound.subject.span);
    let is_outside = !range.contains(&bound.number);
    let message = if can_all_hold(&[bound]) { is_outside.then_some("this is always so")? } else { "this is never so" };
    Some(Diagnostic::warning(term.span, message, format!("{} {words}", quote(sources.text(subject)))))
}

/// `wordings` are those of the clauses.
pub(super) fn is_impossible(sources: &Sources, clauses: &[&Term], wordings: &BTreeSet<String>) -> bool {
    let has = |op| clauses.iter().any(|clause| clause.op == Op::World(op));
    let differ = |op| {
        let named: Vec<_> = clauses.iter().filter(|clause| clause.op == op).map(|clause| clause.args[0].op).collect();
        named.windows(2).any(|pair| pair[0] != pair[1])
    };
    let is_false = |clause: &&Term| {
        let mut has_choice = false;
        clause.walk(&mut |term| has_choice |= term.op == Op::Or);
        !has_choice && Given::default().holds(clause).is_err_and(|snag| snag.cause != MISSING)
    };
    let mut subjects = BTreeMap::<_, Vec<_>>::new();
    for bound in clauses.iter().filter_map(|clause| Bound::of(clause)) {
        subjects.entry(wording(sources, bound.subject)).or_default().push(bound);
    }
    has(World::Night) && has(World::Day)
        || differ(Op::World(World::Weather))
        || differ(Op::Each(Each::Is))
        || wordings.iter().any(|wording| wordings.contains(&format!("not{wording}")))
        || clauses.iter().any(is_false)
        || !subjects.values().all(|bounds| can_all_hold(bounds))
}
