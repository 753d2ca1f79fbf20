//! A file as blocks of lines. A block is known by its first word, so a mistake spoils only its own line.

use std::collections::BTreeSet;

use crate::advice::{Unreadable, alike};
use crate::diagnostic::Diagnostic;
use crate::lexer::{self, Class, Line, Token};
use crate::phrases::Sort;
use crate::sentence::{self, MOST_TOKENS};
use crate::term::{Op, Span, Statement, Term};

const DEEPEST: usize = 32;

pub(crate) struct Node {
    /// None if the line could not be read.
    pub(crate) term: Option<Term>,
    /// From the line's first word to its last, or to the `end` of its block.
    pub(crate) span: Span,
    pub(crate) body: Vec<Node>,
}

/// One line, for the formatter and the editor.
pub(crate) struct Entry<'a> {
    pub(crate) line: Line<'a>,
    pub(crate) depth: usize,
    /// What it was read as. None in a picture.
    pub(crate) sort: Option<Sort>,
    /// Where its names start.
    pub(crate) names: Vec<usize>,
}

#[derive(Default)]
pub(crate) struct Outline<'a> {
    pub(crate) nodes: Vec<Node>,
    pub(crate) entries: Vec<Entry<'a>>,
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// The words of lines that could not be read, in small letters. One of them may be a name that is missed elsewhere.
    pub(crate) excused: BTreeSet<String>,
}

struct Block {
    head: Node,
    word: &'static str,
    /// Of the lines inside it.
    sort: Option<Sort>,
    has_stage: bool,
}

/// Each word that opens a block, where it may stand, and what the block holds.
const OPENERS: [(&str, Sort, Option<Sort>); 7] = [
    ("formation", Sort::TopLine, Some(Sort::FormationLine)),
    ("transition", Sort::TopLine, Some(Sort::TransitionLine)),
    ("plan", Sort::TopLine, Some(Sort::PlanLine)),
    ("army", Sort::TopLine, Some(Sort::ArmyLine)),
    ("if", Sort::FormationLine, Some(Sort::FormationLine)),
    ("picture", Sort::FormationLine, None),
    ("base", Sort::ArmyLine, Some(Sort::PlanLine)),
];

struct Builder<'a> {
    file: u16,
    outline: Outline<'a>,
    open: Vec<Block>,
}

pub(crate) fn outline(file: u16, text: &str) -> Outline<'_> {
    let mut builder = Builder { file, outline: Outline::default(), open: Vec::new() };
    let lines: Vec<_> = lexer::lines(text).map(|(start, line)| lexer::lex(start, line)).collect();
    let first_words: Vec<_> = lines.iter().filter_map(|line| line.tokens.first().copied()).collect();
    let mut next_words = first_words.iter().skip(1);
    for line in lines {
        let next = (!line.tokens.is_empty()).then(|| next_words.next()).flatten();
        if builder.open.len() > DEEPEST {
            let span = builder.open[DEEPEST].head.span;
            builder.error(
                span,
                format!("blocks nest more than {DEEPEST} deep here"),
                "is an `end` missing, or can a part have a name of its own?",
            );
            builder.outline.nodes.clear();
            return builder.outline;
        }
        builder.add(line, next.is_some_and(|word| word.is("stage") || word.is("end")));
    }
    builder.close_all();
    builder.outline
}

impl<'a> Builder<'a> {
    fn error(&mut self, span: Span, message: impl Into<String>, help: &str) {
        self.outline.diagnostics.push(Diagnostic::error(span, message, help));
    }

    fn depth(&self) -> usize {
        self.open.iter().map(|block| 1 + usize::from(block.has_stage)).sum()
    }

    fn sort(&self) -> Option<Sort> {
        self.open.last().map_or(Some(Sort::TopLine), |block| block.sort)
    }

    /// A stage needs no `end`, but may have one: the next line then shows that the plan is not yet over.
    fn add(&mut self, line: Line<'a>, plan_goes_on: bool) {
        let mut entry = Entry { depth: self.depth(), sort: self.sort(), names: Vec::new(), line };
        if let [first, ..] = entry.line.tokens[..] {
            let span = Span::new(self.file, first.start, entry.line.tokens.last().map_or(0, Token::end));
            if first.is("end")
                && plan_goes_on
                && let Some(block) = self.open.last_mut().filter(|it| it.has_stage)
            {
                block.has_stage = false;
                entry.depth -= 1;
            } else if first.is("end") {
                self.end(span, &entry.line.tokens);
                (entry.depth, entry.sort) = (self.depth(), Some(Sort::TopLine));
            } else {
                self.statement(span, &mut entry);
            }
        }
        self.outline.entries.push(entry);
    }

    fn end(&mut self, span: Span, tokens: &[Token]) {
        match self.open.last_mut() {
            Some(block) => block.head.span.end = span.end,
            None => self.error(span, "this `end` has nothing to close", "take it out"),
        }
        if tokens.len() > 1 {
            self.error(span, "`end` stands alone on its line", "");
        }
        self.close();
    }

    fn statement(&mut self, span: Span, entry: &mut Entry) {
        let (tokens, first) = (&entry.line.tokens, entry.line.tokens[0]);
        if tokens.len() > 1 && OPENERS[..4].iter().any(|opener| first.is(opener.0)) {
            self.close_all();
        }
        if let Some(block) = self.open.last_mut().filter(|block| block.word == "plan" && first.is("stage")) {
            block.has_stage = false;
        }
        (entry.sort, entry.depth) = (self.sort(), self.depth());
        let term = match entry.sort {
            _ if tokens.len() > MOST_TOKENS && entry.sort.is_some() => {
                self.error(
                    span,
                    format!("this line has more than {MOST_TOKENS} words and signs"),
                    "break it into several",
                );
                None
            }
            Some(sort) => self.sentence(tokens, sort),
            None => Some(self.row(span, tokens)),
        };
        term.iter().for_each(|term| {
            term.walk(&mut |it| entry.names.extend((it.op == Op::Name).then_some(it.span.start as usize)));
        });
        if term.is_none() {
            self.outline
                .excused
                .extend(tokens.iter().filter(|it| it.class == Class::Word).map(|it| it.text.to_lowercase()));
        }
        // A misspelt opener still opens its block, or every line in that would be wrong too.
        let is_meant = |word| first.is(word) || term.is_none() && alike(first.text, [word]).is_some();
        let opener = OPENERS.iter().find(|(word, place, _)| Some(*place) == entry.sort && is_meant(word));
        let node = Node { term, span, body: Vec::new() };
        match (opener, self.open.last_mut()) {
            (Some(&(word, _, sort)), _) => self.open.push(Block { head: node, word, sort, has_stage: false }),
            (None, None) => self.outline.nodes.push(node),
            (None, Some(block)) => {
                entry.depth -= usize::from(block.word == "if" && first.is("else"));
                block.has_stage |= block.word == "plan" && first.is("stage");
                block.head.body.push(node);
            }
        }
    }

    fn sentence(&mut self, tokens: &[Token], sort: Sort) -> Option<Term> {
        let (term, wanted) = sentence::read(self.file, tokens, sort);
        if term.is_none() {
            let diagnostic =
                Unreadable { file: self.file, tokens, sort, wanted }.diagnose(self.outline.diagnostics.len());
            self.outline.diagnostics.push(diagnostic);
        }
        term
    }

    /// A term for each letter or dot.
    fn row(&self, span: Span, tokens: &[Token]) -> Term {
        let signs =
            tokens.iter().flat_map(|token| token.text.char_indices().map(|(at, sign)| (token.start + at, sign)));
        let cell = |(start, sign): (usize, char)| Term {
            op: if sign == '.' { Op::List } else { Op::Text },
            sort: Sort::Legend,
            args: Vec::new(),
            span: Span::new(self.file, start, start + sign.len_utf8()),
        };
        let args = signs.filter(|(_, sign)| !lexer::is_blank(*sign)).map(cell).collect();
        Term { op: Op::Line(Statement::Row), sort: Sort::Legend, args, span }
    }

    fn close(&mut self) {
        let Some(Block { head, .. }) = self.open.pop() else { return };
        self.open.last_mut().map_or(&mut self.outline.nodes, |block| &mut block.head.body).push(head);
    }

    fn close_all(&mut self) {
        if let Some(Block { head, word, .. }) = self.open.first() {
            let has_inner = self.open.len() > 1 || head.body.iter().any(|node| !node.body.is_empty());
            let help = if has_inner {
                "add a line with `end`; each `if`, `picture` and `base` inside needs its own"
            } else {
                "add a line with `end` after its last"
            };
            let message = format!("this {word} is never closed");
            let span = head.term.as_ref().map_or(head.span, |term| term.span);
            self.error(span, message, help);
        }
        while let Some(block) = self.open.last_mut() {
            block.head.span.end = block.head.body.last().map_or(block.head.span.end, |last| last.span.end);
            self.close();
        }
    }
}
