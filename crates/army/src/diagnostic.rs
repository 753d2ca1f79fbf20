//! What is wrong and where, as a terminal shows it.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use ludarium_core::text::printable;

use crate::sources::Sources;
use crate::term::Span;

pub(crate) const MOST_SHOWN: usize = 20;
/// Of a longer line, only so much is shown.
const LONGEST_LINE: usize = 1000;

#[derive(Clone, Debug)]
pub(crate) struct Diagnostic {
    pub(crate) span: Span,
    pub(crate) message: String,
    pub(crate) help: String,
    /// An army with only warnings can fight.
    pub(crate) is_warning: bool,
}

impl Diagnostic {
    pub(crate) fn error(span: Span, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { span, message: message.into(), help: help.into(), is_warning: false }
    }

    pub(crate) fn warning(span: Span, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { is_warning: true, ..Self::error(span, message, help) }
    }
}

/// As a terminal shows them.
pub(crate) fn render(sources: &Sources, diagnostics: &[Diagnostic]) -> String {
    let one = |Diagnostic { span, message, help, is_warning }: &Diagnostic| {
        let (file, start) = (&sources.files[usize::from(span.file)], span.start as usize);
        let first = file.text[..start]
            .rfind('\n')
            .map_or(0, |it| it + 1)
            .max(file.text.ceil_char_boundary(start.saturating_sub(LONGEST_LINE)));
        let line = file.text[first..].lines().next().unwrap_or_default();
        let line = &line[..line.floor_char_boundary(2 * LONGEST_LINE)];
        let marked = (start - first).min(line.len())..(span.end as usize - first).min(line.len());
        let snippet = Snippet::source(line).line_start(sources.line_of(*span) as usize).path(&*file.name);
        let level = if *is_warning { Level::WARNING } else { Level::ERROR };
        let group = level.primary_title(message).element(snippet.annotation(AnnotationKind::Primary.span(marked)));
        printable(&Renderer::plain().render(&[group.elements((!help.is_empty()).then(|| Level::HELP.message(help)))]))
    };
    let more = (diagnostics.len() > MOST_SHOWN).then(|| format!("and {} more", diagnostics.len() - MOST_SHOWN));
    diagnostics.iter().take(MOST_SHOWN).map(one).chain(more).collect::<Vec<_>>().join("\n\n")
}
