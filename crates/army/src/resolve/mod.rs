//! From outlines to a program: which files are used, what each name means, and whether types agree.

mod armies;
mod files;
mod formations;
mod names;
mod plans;
mod types;
mod unknown;

use std::collections::{BTreeMap, BTreeSet};

use ludarium_battlefield::Kind;

use crate::diagnostic::Diagnostic;
use crate::outline::Node;
use crate::phrases::Sort;
use crate::program::{Formation, Plan, Program, Tune};
use crate::sentence::is_reserved;
use crate::sources::Sources;
use crate::term::{Action, Op, Span, Statement, Term};
use names::Scope;
use types::Types;

/// What kind of name it is, whether it is a standard one, and the name in small letters.
type Key = (Sort, bool, String);

#[derive(Default)]
struct Resolver {
    program: Program,
    /// With a place in the program's list of such things. Tunes are under [`Sort::Variable`].
    names: BTreeMap<Key, usize>,
    excused: BTreeSet<String>,
    types: Types,
    /// The type variables of each formation's and plan's parameters, and of each memory.
    formation_params: Vec<Vec<usize>>,
    plan_params: Vec<Vec<usize>>,
    memory_types: Vec<usize>,
    /// For each message, whether it is ever sent with a place.
    carries_place: Vec<bool>,
    groups: usize,
}

pub(crate) fn resolve(mut sources: Sources) -> Program {
    let files::Used { mut nodes, diagnostics, excused, standard } = files::gather(&mut sources);
    let program = Program { sources, standard, diagnostics, ..Program::default() };
    let mut resolver = Resolver { program, excused, ..Resolver::default() };
    let places: Vec<_> = nodes.iter().map(|node| resolver.declare(node)).collect();
    // Definitions come before their uses, so that a wrong argument is blamed where it is given.
    let mut order: Vec<_> = nodes.iter_mut().zip(places).collect();
    order.sort_by_key(|(node, _)| {
        (statement(node) == Some(Statement::Army), statement(node) == Some(Statement::Plan), u16::MAX - node.span.file)
    });
    for (node, place) in order {
        match statement(node) {
            Some(Statement::Formation) => resolver.formation(place, node),
            Some(Statement::Transition) => resolver.transition(node),
            Some(Statement::Plan) => resolver.plan(place, node),
            Some(Statement::Army) if node.span.file == 0 => resolver.army(node),
            _ => {}
        }
    }
    resolver.finish()
}

fn statement(node: &Node) -> Option<Statement> {
    if let Op::Line(statement) = node.term.as_ref()?.op { Some(statement) } else { None }
}

impl Resolver {
    fn error(&mut self, span: Span, message: impl Into<String>, help: impl Into<String>) {
        self.program.diagnostics.push(Diagnostic::error(span, message, help));
    }

    fn word(&self, span: Span) -> String {
        self.program.sources.text(span).to_lowercase()
    }

    fn is_standard(&self, span: Span) -> bool {
        !self.program.is_own(span)
    }

    /// Notes the names that a block and its lines bring in. Gives its place among the formations or the plans.
    fn declare(&mut self, node: &Node) -> usize {
        if statement(node) == Some(Statement::Army) && node.span.file != 0 {
            node.body
                .iter()
                .filter(|line| statement(line) == Some(Statement::Tune))
                .for_each(|line| _ = self.declare(line));
            return 0;
        }
        node.body.iter().for_each(|line| _ = self.declare(line));
        let Some(term) = &node.term else { return 0 };
        term.walk(&mut |inner| match inner.op {
            Op::Do(Action::Radio) => self.declare_message(&inner.args[0]),
            Op::Do(Action::Remember) => self.declare_memory(inner.args[0].span),
            _ => {}
        });
        let name = term.args.first().map_or(term.span, |name| name.span);
        let mut params = || term.args[0].args.iter().map(|_| self.types.fresh()).collect();
        match term.op {
            Op::Line(Statement::Formation) => {
                self.formation_params.push(params());
                self.program.formations.push(Formation { name, span: node.span, ..Formation::default() });
                self.define(Sort::Formation, name, self.program.formations.len() - 1)
            }
            Op::Line(Statement::Plan) => {
                self.plan_params.push(params());
                self.program.plans.push(Plan { name, ..Plan::default() });
                self.define(Sort::Plan, name, self.program.plans.len() - 1)
            }
            Op::Line(Statement::Group | Statement::LoneGroup) => {
                self.groups += 1;
                self.define(Sort::Group, name, self.groups - 1)
            }
            Op::Line(Statement::Tune) => self.declare_tune(term),
            _ => 0,
        }
    }

    fn define(&mut self, sort: Sort, name: Span, place: usize) -> usize {
        if matches!(sort, Sort::Formation | Sort::Variable)
            || sort == Sort::Group && Kind::named(&self.word(name)).is_none()
        {
            self.refuse_reserved(name);
        }
        let key = (sort, self.is_standard(name), self.word(name));
        if *self.names.entry(key).or_insert(place) != place {
            let message =
                format!("there is another {} called `{}`", names::noun(sort), self.program.sources.text(name));
            self.error(name, message, "give one of them a new name");
        }
        place
    }

    fn refuse_reserved(&mut self, name: Span) {
        let word = self.word(name);
        if is_reserved(&word) {
            self.error(
                name,
                format!("`{word}` is a word of the language, and cannot be a name"),
                format!("add to it, as in `my_{word}`"),
            );
        }
    }

    fn declare_tune(&mut self, Term { args, .. }: &Term) -> usize {
        let [value, least, most] = [1, 2, 3].map(|at| if let Op::Number(number) = args[at].op { number } else { 0 });
        args[1..].iter().for_each(|number| self.check_literal(number));
        if !(least..=most).contains(&value) {
            self.error(
                args[1].span,
                format!("{value} is not between {least} and {most}"),
                "the smaller limit comes first",
            );
        }
        let name = self.program.sources.text(args[0].span).into();
        self.program.tunes.push(Tune { name, value, least, most, span: args[1].span });
        self.define(Sort::Variable, args[0].span, self.program.tunes.len() - 1)
    }

    fn declare_message(&mut self, message: &Term) {
        let word = self.word(message.span);
        let place = *self.names.entry((Sort::Message, false, word.clone())).or_insert(self.program.messages.len());
        if place == self.program.messages.len() {
            self.program.messages.push(word.chars().take(40).collect());
            self.carries_place.push(false);
        }
        self.carries_place[place] |= !message.args.is_empty();
    }

    fn declare_memory(&mut self, name: Span) {
        self.refuse_reserved(name);
        let key = (Sort::Memory, self.is_standard(name), self.word(name));
        if *self.names.entry(key).or_insert(self.memory_types.len()) == self.memory_types.len() {
            self.memory_types.push(self.types.fresh());
        }
    }

    /// The scope of a formation or plan, whose header is `term`.
    fn scope(&mut self, term: &Term, types: Vec<usize>) -> Scope {
        let mut scope = Scope::default();
        for (param, variable) in term.args[0].args.iter().zip(types) {
            self.refuse_reserved(param.span);
            let word = self.word(param.span);
            if scope.params.iter().any(|(other, _)| *other == word) {
                self.error(param.span, format!("`{word}` is in these brackets twice"), "");
            }
            scope.params.push((word, variable));
        }
        scope
    }

    fn finish(mut self) -> Program {
        for (formation, params) in self.program.formations.iter_mut().zip(&self.formation_params) {
            formation.params = params.iter().map(|&param| self.types.known(param)).collect();
        }
        Program { tuned: self.program.tunes.iter().map(|tune| tune.value).collect(), ..self.program }
    }
}
