//! Mistakes that only show in the whole: shapes that cannot be drawn, plans that never end, rules that never fire.

mod conditions;
mod plans;
mod rules;
mod shapes;

use crate::diagnostic::Diagnostic;
use crate::program::Program;

struct Lint<'a> {
    program: &'a Program,
    found: Vec<Diagnostic>,
}

pub(crate) fn lint(program: &Program) -> Vec<Diagnostic> {
    let mut lint = Lint { program, found: Vec::new() };
    if program.formations.iter().all(|formation| formation.is_sound) {
        lint.shapes();
    }
    if program.diagnostics.is_empty() {
        lint.messages();
        lint.circles();
        lint.groups();
        lint.stampedes();
        program.plans.iter().filter(|plan| program.is_own(plan.name)).for_each(|plan| lint.plan(plan));
    }
    lint.found
}
