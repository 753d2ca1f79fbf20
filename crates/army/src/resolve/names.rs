//! The names inside a line.

use std::collections::BTreeMap;

use ludarium_core::text::count;

use super::Resolver;
use crate::phrases::Sort;
use crate::program::Type;
use crate::sentence::LARGEST_NUMBER;

use crate::term::{Action, Op, ShapeOp, Span, Term};

/// What a line can name besides the program's own names. All are in small letters.
#[derive(Default)]
pub(super) struct Scope {
    /// Each with its type variable.
    pub(super) params: Vec<(String, usize)>,
    pub(super) stages: BTreeMap<String, usize>,
    pub(super) labels: BTreeMap<String, usize>,
    /// Names for the places that came with messages, in this rule.
    pub(super) heard: Vec<(String, usize)>,
    /// One that this rule heard without naming its place.
    pub(super) message: Option<String>,
    /// Whether it is in a plan, where it can ask about the battle.
    pub(super) is_in_battle: bool,
}

pub(super) fn noun(sort: Sort) -> &'static str {
    match sort {
        Sort::Formation | Sort::Item => "formation",
        Sort::Plan => "plan",
        Sort::Stage => "stage",
        Sort::Group => "group",
        Sort::Label => "earlier part",
        Sort::Place => "place",
        Sort::Atom | Sort::Variable => "number",
        _ => "name",
    }
}

fn type_of(sort: Sort) -> Option<Type> {
    match sort {
        Sort::Number | Sort::Product | Sort::Atom | Sort::Literal => Some(Type::Number),
        Sort::Place => Some(Type::Place),
        Sort::Shape | Sort::Item | Sort::Kind => Some(Type::Shape),
        _ => None,
    }
}

impl Resolver {
    pub(super) fn check_literal(&mut self, term: &Term) {
        if matches!(term.op, Op::Number(number) if number > LARGEST_NUMBER) {
            self.error(term.span, "this number is too large", "the largest has 13 digits");
        }
    }

    /// Replaces the names in a term by what they mean, and gives its type variable.
    pub(super) fn term(&mut self, term: &mut Term, scope: &mut Scope) -> usize {
        use ShapeOp::*;
        if term.op == Op::Name {
            return self.name(term, scope).unwrap_or_else(|| self.types.fresh());
        }
        self.check_literal(term);
        if !scope.is_in_battle && matches!(term.op, Op::World(_) | Op::We(_) | Op::Each(_)) {
            self.error(
                term.span,
                "only a plan can ask about the battle",
                "a plan can hand such a number to a formation, in brackets",
            );
        }
        let types: Vec<_> = term.args.iter_mut().map(|arg| self.term(arg, scope)).collect();
        match (term.op, &term.args[..]) {
            (Op::Do(Action::Remember), [_, value]) if self.types.known(types[1]) == Some(Type::Shape) => {
                self.error(value.span, "a shape cannot be remembered", "only a number or a place can");
            }
            (Op::Do(Action::Remember), [_, value]) => self.expect(value.span, types[1], types[0]),
            (Op::Shape(op @ (Gap | Wide | Deep)), [shape, _])
                if !matches!(shape.op, Op::Shape(Repeat(_) | Several(_) | Gap | Wide | Deep)) =>
            {
                let word = match op {
                    Gap => "gap",
                    Wide => "wide",
                    _ => "deep",
                };
                self.error(
                    term.span,
                    format!("`{word}` goes straight after a row, column, block or ring"),
                    "to stand apart from another part, write `2 cells behind` it",
                );
            }
            _ => {}
        }
        self.types.add(type_of(term.sort))
    }

    fn expect(&mut self, span: Span, found: usize, wanted: usize) {
        if let Err([found, wanted]) = self.types.unite(found, wanted) {
            let text = ludarium_core::text::quote(self.program.sources.text(span));
            self.error(
                span,
                format!("{text} is {}, but {} is needed here", found.description(), wanted.description()),
                "",
            );
        }
    }

    /// The army's own names hide standard ones, but not from the standard file.
    pub(super) fn look_up(&self, sort: Sort, name: Span) -> Option<usize> {
        let (word, is_shared) = (self.word(name), matches!(sort, Sort::Message | Sort::Group));
        let own = (is_shared || !self.is_standard(name)).then(|| self.names.get(&(sort, false, word.clone())));
        own.flatten().or_else(|| self.names.get(&(sort, true, word))).copied()
    }

    fn name(&mut self, term: &mut Term, scope: &mut Scope) -> Option<usize> {
        let word = self.word(term.span);
        let found = match term.sort {
            Sort::New | Sort::Signature => return None,
            Sort::Atom | Sort::Place | Sort::Item | Sort::Value => return self.value(term, scope),
            Sort::Memory => {
                term.op = Op::Memory(self.look_up(Sort::Memory, term.span)?);
                return Some(self.memory_types[term.index()]);
            }
            Sort::Memento => self
                .look_up(Sort::Memory, term.span)
                .map(Op::Memory)
                .or(self.look_up(Sort::Message, term.span).map(Op::Named)),
            Sort::Stage => scope.stages.get(&word).copied().map(Op::Named),
            Sort::Label => scope.labels.get(&word).copied().map(Op::Named),
            Sort::Hearing => self.look_up(Sort::Message, term.span).map(Op::Named),
            sort => self.look_up(sort, term.span).map(Op::Named),
        };
        let Some(op) = found else {
            scope
                .heard
                .extend(term.args.iter().filter(|_| term.sort == Sort::Hearing).map(|name| (self.word(name.span), 0)));
            return self.unknown(term, scope);
        };
        term.op = op;
        match term.sort {
            Sort::Plan => self.arguments(term, scope, self.plan_params[term.index()].clone()),
            Sort::Message if !term.args.is_empty() => {
                let place = self.types.add(Some(Type::Place));
                self.arguments(term, scope, vec![place]);
            }
            Sort::Hearing if term.args.len() > usize::from(self.carries_place[term.index()]) => {
                let help = format!("a message carries one place, if it is sent as in `radio {word}(here)`");
                self.error(term.span, format!("`{word}` is never sent with all that"), help);
            }
            _ => {}
        }
        if term.sort == Sort::Hearing {
            scope.message = term.args.is_empty().then_some(word);
            term.args.iter().for_each(|name| self.refuse_reserved(name.span));
            scope.heard.extend(term.args.iter().map(|name| (self.word(name.span), term.index())));
        }
        None
    }

    fn value(&mut self, term: &mut Term, scope: &mut Scope) -> Option<usize> {
        let word = self.word(term.span);
        let mut params = Vec::new();
        let formation = self.look_up(Sort::Formation, term.span);
        let memory = self.look_up(Sort::Memory, term.span).filter(|_| scope.is_in_battle);
        let (op, found) = if let Some((_, message)) = scope.heard.iter().rfind(|(name, _)| *name == word) {
            (Op::Heard(*message), self.types.add(Some(Type::Place)))
        } else if let Some(place) = scope.params.iter().position(|(name, _)| *name == word) {
            (Op::Param(place), scope.params[place].1)
        } else if let Some(formation) = formation
            .filter(|_| term.sort == Sort::Item || memory.or(self.look_up(Sort::Variable, term.span)).is_none())
        {
            params.clone_from(&self.formation_params[formation]);
            (Op::Named(formation), self.types.add(Some(Type::Shape)))
        } else if let Some(tune) = self.look_up(Sort::Variable, term.span) {
            (Op::Tune(tune), self.types.add(Some(Type::Number)))
        } else if let Some(memory) = memory {
            (Op::Memory(memory), self.memory_types[memory])
        } else {
            return self.unknown(term, scope);
        };
        term.op = op;
        let wanted = self.types.add(type_of(term.sort));
        if self.types.known(wanted).is_none_or(|wanted| params.is_empty() || wanted == Type::Shape) {
            self.arguments(term, scope, params);
        }
        self.expect(term.span, found, wanted);
        Some(found)
    }

    fn arguments(&mut self, term: &mut Term, scope: &mut Scope, params: Vec<usize>) {
        if term.args.len() != params.len() {
            let name = self.program.sources.text(term.span);
            let takes = if params.is_empty() { "nothing".into() } else { count(params.len() as u64, "thing") };
            let message = format!("`{name}` takes {takes} in brackets, and is given {}", term.args.len());
            let header = self.header_of(term).map(|header| format!("it is `{header}`"));
            return self.error(term.span, message, header.unwrap_or_default());
        }
        for (arg, param) in term.args.iter_mut().zip(params) {
            let found = self.term(arg, scope);
            self.expect(arg.span, found, param);
        }
    }

    fn header_of(&self, term: &Term) -> Option<&str> {
        let name = match (term.op, term.sort) {
            (Op::Named(plan), Sort::Plan) => self.program.plans[plan].name,
            (Op::Named(formation), Sort::Item | Sort::Value) => self.program.formations[formation].name,
            _ => return None,
        };
        let rest = &self.program.sources.files[usize::from(name.file)].text[name.start as usize..];
        rest.split(['\n', '#']).next().map(str::trim)
    }
}
