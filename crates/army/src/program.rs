//! An army that has been checked.

use std::sync::Arc;

use ludarium_battlefield::Kinds;

use crate::diagnostic::{Diagnostic, MOST_SHOWN, render};
use crate::sources::Sources;
use crate::term::{Side, Span, Term};

#[derive(Clone)]
pub struct Army {
    pub(crate) program: Arc<Program>,
    pub(crate) tunes: Vec<i64>,
    /// Packed.
    text: Arc<str>,
}

/// A number that may be improved.
#[derive(Clone, Debug)]
pub struct Tune {
    pub name: String,
    pub value: i64,
    pub least: i64,
    pub most: i64,
    /// Of the value.
    pub(crate) span: Span,
}

#[derive(Clone, Default)]
pub(crate) struct Program {
    pub(crate) sources: Sources,
    /// The file with the standard formations and plans.
    pub(crate) standard: Option<u16>,
    /// In the order of the text.
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) tunes: Vec<Tune>,
    /// Their values as written.
    pub(crate) tuned: Vec<i64>,
    pub(crate) formations: Vec<Formation>,
    pub(crate) transitions: Vec<Transition>,
    pub(crate) plans: Vec<Plan>,
    pub(crate) messages: Vec<String>,
    pub(crate) has_army: bool,
    /// Portions.
    pub(crate) start: Vec<Term>,
    pub(crate) groups: Vec<Group>,
    /// A plan.
    pub(crate) base: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Type {
    Number,
    Place,
    Shape,
}

#[derive(Clone, Default)]
pub(crate) struct Formation {
    pub(crate) name: Span,
    pub(crate) span: Span,
    /// None for one that is never used.
    pub(crate) params: Vec<Option<Type>>,
    pub(crate) body: Vec<Element>,
    /// Whether it was read and resolved without a mistake.
    pub(crate) is_sound: bool,
}

#[derive(Clone)]
pub(crate) enum Element {
    Part(Part),
    If { condition: Term, branches: [Vec<Element>; 2] },
}

#[derive(Clone)]
pub(crate) struct Part {
    pub(crate) span: Span,
    pub(crate) drawn: Drawn,
    /// At most one for each axis.
    pub(crate) beside: Vec<Beside>,
    pub(crate) label: Option<usize>,
}

#[derive(Clone)]
pub(crate) struct Beside {
    pub(crate) side: Side,
    pub(crate) label: usize,
    /// The cells between.
    pub(crate) apart: Option<Term>,
}

#[derive(Clone)]
pub(crate) enum Drawn {
    Shape(Term),
    /// Rows of places in the legend.
    Picture {
        legend: Vec<Term>,
        rows: Vec<Vec<Option<usize>>>,
    },
}

#[derive(Clone)]
pub(crate) struct Transition {
    pub(crate) span: Span,
    /// Formations, or None for any.
    pub(crate) ends: [Option<usize>; 2],
    pub(crate) steps: Vec<Kinds>,
    pub(crate) limit: Option<Term>,
}

#[derive(Clone, Default)]
pub(crate) struct Plan {
    pub(crate) name: Span,
    pub(crate) always: Vec<Rule>,
    /// At least one.
    pub(crate) stages: Vec<Stage>,
}

#[derive(Clone, Default)]
pub(crate) struct Stage {
    pub(crate) name: Span,
    pub(crate) rules: Vec<Rule>,
}

#[derive(Clone)]
pub(crate) struct Rule {
    pub(crate) span: Span,
    pub(crate) condition: Option<Term>,
    /// Whether the condition is asked of each unit.
    pub(crate) is_for_each: bool,
    pub(crate) actions: Vec<Term>,
}

#[derive(Clone)]
pub(crate) struct Group {
    pub(crate) portions: Vec<Term>,
    pub(crate) is_each_alone: bool,
    /// One whose only rule follows the group's own, so that that begins again when it is done.
    pub(crate) plan: usize,
}

impl Plan {
    pub(crate) fn actions(&self) -> impl Iterator<Item = &Term> {
        self.rules().flat_map(|rule| &rule.actions)
    }

    pub(crate) fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.always.iter().chain(self.stages.iter().flat_map(|stage| &stage.rules))
    }
}

impl Rule {
    pub(crate) fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Term)) {
        self.condition.iter().chain(&self.actions).for_each(|term| term.walk(visit));
    }
}

impl Program {
    pub(crate) fn of(sources: Sources) -> Self {
        let mut program = crate::resolve::resolve(sources);
        let mut lints = crate::lint::lint(&program);
        program.diagnostics.append(&mut lints);
        program.diagnostics.sort_by_key(|diagnostic| diagnostic.span);
        program.diagnostics.dedup_by(|a, b| (a.span, &a.message) == (b.span, &b.message));
        program
    }

    /// Whether it is not in the standard file.
    pub(crate) fn is_own(&self, span: Span) -> bool {
        self.standard != Some(span.file)
    }
}

impl Army {
    /// `text` is packed, and `name` is what messages call its own file. An error has all its mistakes.
    pub fn read(name: &str, text: &str) -> Result<Self, String> {
        let program = Program::of(Sources::unpack(name, text)?);
        if program.diagnostics.iter().any(|diagnostic| !diagnostic.is_warning) {
            Err(format!("it has mistakes\n\n{}", render(&program.sources, &program.diagnostics)))
        } else if !program.has_army {
            Err("it has no mistakes, but no `army` block either, so it can only be used by another file".into())
        } else {
            Ok(Self { tunes: program.tuned.clone(), program: Arc::new(program), text: text.into() })
        }
    }

    /// Each as a terminal shows it.
    pub fn warnings(&self) -> Vec<String> {
        self.program
            .diagnostics
            .chunks(1)
            .take(MOST_SHOWN)
            .map(|warning| render(&self.program.sources, warning))
            .collect()
    }

    pub fn tunes(&self) -> impl Iterator<Item = Tune> {
        self.program.tunes.iter().zip(&self.tunes).map(|(tune, &value)| Tune { value, ..tune.clone() })
    }

    /// With other values for its tunes, each held to its range.
    pub fn retuned(&self, values: impl Iterator<Item = i64>) -> Self {
        let tunes = self.program.tunes.iter().zip(values).map(|(tune, value)| value.clamp(tune.least, tune.most));
        Self { tunes: tunes.collect(), ..self.clone() }
    }

    /// As it was read, but for the values of its tunes.
    pub fn text(&self) -> String {
        let start = |span: Span| self.program.sources.files[usize::from(span.file)].offset + span.start as usize;
        let (mut text, mut tunes) = (self.text.to_string(), self.tunes().collect::<Vec<_>>());
        tunes.sort_by_key(|tune| start(tune.span));
        for Tune { span, value, .. } in tunes.into_iter().rev() {
            text.replace_range(start(span)..start(span) + span.range().len(), &value.to_string());
        }
        text
    }
}
