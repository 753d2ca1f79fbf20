//! What to say of a name that means nothing.

use super::Resolver;
use super::names::{Scope, noun};
use crate::advice::{MOST_HELPED, advice, alike, list};
use crate::phrases::{self, Sort};
use crate::sources::STANDARD;
use crate::term::Term;

impl Resolver {
    pub(super) fn unknown(&mut self, term: &Term, scope: &Scope) -> Option<usize> {
        let word = self.word(term.span);
        // An empty word stands for a file that is missing.
        if self.excused.contains(&word) || self.excused.contains("") {
            return None;
        }
        let help = if self.program.diagnostics.len() < MOST_HELPED {
            self.suggest(&word, term.sort, scope)
        } else {
            String::new()
        };
        let name = self.program.sources.text(term.span);
        let message = match term.sort {
            Sort::Hearing => format!("the message `{name}` is never sent"),
            Sort::Memento => format!("nothing called `{name}` is ever remembered or sent"),
            sort => format!("there is no {} called `{name}`", noun(sort)),
        };
        self.error(term.span, message, help);
        None
    }

    fn suggest(&self, word: &str, sort: Sort, scope: &Scope) -> String {
        let global = |sorts: &[Sort]| -> Vec<&str> {
            self.names.keys().filter(|key| sorts.contains(&key.0)).map(|key| key.2.as_str()).collect()
        };
        let mut known: Vec<&str> = match sort {
            Sort::Stage => scope.stages.keys().map(String::as_str).collect(),
            Sort::Label => scope.labels.keys().map(String::as_str).collect(),
            Sort::Hearing => global(&[Sort::Message]),
            Sort::Memento => global(&[Sort::Message, Sort::Memory]),
            Sort::Item => global(&[Sort::Formation]),
            Sort::Atom | Sort::Place => global(&[Sort::Variable, Sort::Memory]),
            Sort::Value => global(&[Sort::Variable, Sort::Memory, Sort::Formation]),
            sort => global(&[sort]),
        };
        let is_value = matches!(sort, Sort::Atom | Sort::Place | Sort::Item | Sort::Value);
        known.extend(scope.params.iter().chain(&scope.heard).filter(|_| is_value).map(|(name, _)| name.as_str()));
        let words: Vec<&str> = phrases::words().filter(|_| is_value).collect();
        let heading = format!("{} {word}", if sort == Sort::Plan { "plan" } else { "formation" });
        let is_standard = STANDARD.lines().any(|line| line.split('(').next() == Some(&heading));
        match (alike(word, known.iter().copied().chain(words)), sort) {
            (_, Sort::Plan | Sort::Item | Sort::Value | Sort::Formation) if is_standard => {
                "it is a standard one: add the line `use standard`".into()
            }
            (_, Sort::Place | Sort::Value) if global(&[Sort::Group]).contains(&word) => format!("write `group {word}`"),
            (_, Sort::Stage) if global(&[Sort::Plan]).contains(&word) => {
                format!("that is a plan: write `follow {word}`")
            }
            (_, Sort::Plan) if scope.stages.contains_key(word) => {
                format!("that is a stage: write `switch to {word}`")
            }
            (_, Sort::Place | Sort::Value) if let Some(message) = &scope.message => {
                format!("to name the place that came with the message, write `we heard {message}({word})`")
            }
            _ if let Some(advice) = advice(word, Sort::Variable).filter(|_| is_value) => advice.into(),
            (Some(alike), _) => format!("did you mean `{alike}`?"),
            (_, Sort::Hearing) => format!("some plan must say `radio {word}`"),
            (_, Sort::Label) => format!("end an earlier line with `as {word}`"),
            (_, Sort::Place) => "a place is one such as `our base`, `map centre` or `nearest enemy`".into(),
            (_, Sort::Atom) => format!("a line such as `tune {word} = 3 between 1 and 10` would name one"),
            _ if (1..=24).contains(&known.len()) => {
                format!("there is {}", list(&known.iter().map(|it| format!("`{it}`")).collect::<Vec<_>>(), "and"))
            }
            _ => String::new(),
        }
    }
}
