//! Formations that overlap, never end or are too large.

use ludarium_core::text::quote;

use super::Lint;
use crate::diagnostic::Diagnostic;
use crate::evaluate::{BY_ZERO, Outcome};
use crate::layout::ENDLESS;
use crate::program::Plan;
use crate::term::Span;
use crate::tile::Tile;

/// After so many faults the rest are not tried, since each may have taken a while.
const MOST_FAULTS: usize = 8;
/// No more are tried. A fault in the rest only skips a rule in battle.
const MOST_SHAPES: usize = 300;

impl Lint<'_> {
    pub(super) fn shapes(&mut self) {
        let program = self.program;
        let own = |span| program.is_own(span);
        let formations = (0..program.formations.len()).filter(|&it| own(program.formations[it].name));
        let samples = formations.map(|it| (program.formations[it].name, program.sample(it).map(|(_, tile)| tile)));
        let rules =
            program.plans.iter().flat_map(Plan::rules).filter(|rule| own(rule.span) && program.diagnostics.is_empty());
        let used = rules
            .flat_map(|rule| program.fixed_shapes(rule))
            .map(|(span, figure)| (span, program.sketch(&figure, span)));
        for (span, tile) in samples.chain(used).take(MOST_SHAPES) {
            self.shape(span, tile);
            if self.found.len() >= MOST_FAULTS {
                break;
            }
        }
    }

    fn shape(&mut self, user: Span, tile: Outcome<Tile>) {
        let own = |span| if self.program.is_own(span) { span } else { user };
        let fault = match tile {
            Err(snag) if snag.cause == ENDLESS => {
                let help = "give it an `if` that stops at some number, and count toward that number each time";
                Diagnostic::error(own(snag.span), "this formation never ends: it keeps using itself", help)
            }
            Err(snag) => {
                let span = if snag.cause == BY_ZERO { own(snag.span) } else { user };
                Diagnostic::error(span, snag.cause.replace("{}", &quote(self.program.sources.text(span))), "")
            }
            Ok(tile) => {
                let Some(marks) = tile.cells().into_values().find(|marks| marks.len() > 1) else { return };
                // If they are of one part, the fault is inside the formation that that part uses.
                if marks[0].part == marks[1].part && !self.found.is_empty() {
                    return;
                }
                let line = self.program.sources.line_of(marks[0].part);
                let message = format!("these places overlap those of line {line}");
                Diagnostic::error(
                    own(marks[1].part),
                    message,
                    format!("they are marked `*`, with the front at the top:\n{}", tile.draw()),
                )
            }
        };
        self.found.push(fault);
    }
}
