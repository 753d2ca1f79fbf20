//! Reading one line by the table of phrases.
//!
//! Every phrase that could fit is tried, and what was found at a word is remembered, so no line takes long. What was
//! wanted at the furthest word reached makes the error message, or the editor's completions.

use ludarium_battlefield::Kind;

use crate::grammar::RESERVED;
use crate::lexer::{Class, Token};
use crate::phrases::{self, Phrase, Piece, Sort};
use crate::term::{Op, Span, Term};

pub(crate) const MOST_TOKENS: usize = 200;
/// Of sorts inside each other. A pair of brackets takes about three.
const DEEPEST: usize = 100;
pub(crate) const LARGEST_NUMBER: i64 = 1_000_000_000_000;

/// Why a line could not be read to its end.
#[derive(Default)]
pub(crate) struct Wanted {
    /// The furthest token that any phrase got to.
    pub(crate) at: usize,
    /// The phrases that had a word of their own to offer there, each with the place of that piece.
    pub(crate) phrases: Vec<(&'static Phrase, usize)>,
    /// The sorts that could have started there, outermost first.
    pub(crate) sorts: Vec<Sort>,
    /// The tokens that some phrase took for its own words.
    pub(crate) taken: Vec<usize>,
    pub(crate) is_too_deep: bool,
}

/// A term while its line is read. Its arguments are places among the drafts, since many phrases may try the same ones.
#[derive(Clone)]
struct Draft {
    op: Op,
    sort: Sort,
    args: Vec<usize>,
    tokens: [usize; 2],
}

/// A place among the drafts, and the token after it.
type Found = Option<(usize, usize)>;

struct Reader<'a> {
    file: u16,
    tokens: &'a [Token<'a>],
    drafts: Vec<Draft>,
    /// For each token and sort, once it has been tried.
    found: Vec<Option<Found>>,
    wanted: Wanted,
    depth: usize,
}

/// The line if it is sound, and in any case what could have come at the furthest token.
pub(crate) fn read(file: u16, tokens: &[Token], sort: Sort) -> (Option<Term>, Wanted) {
    let found = vec![None; (tokens.len() + 1) * Sort::COUNT];
    let mut reader = Reader { file, tokens, drafts: Vec::new(), found, wanted: Wanted::default(), depth: 0 };
    let found = reader.sort(sort, 0);
    found.iter().for_each(|(_, end)| _ = reader.reach(*end));
    let whole = found.filter(|(_, end)| *end == tokens.len() && !reader.wanted.is_too_deep);
    (whole.map(|(draft, _)| reader.term(draft)), reader.wanted)
}

pub(crate) fn is_reserved(word: &str) -> bool {
    Kind::named(word).is_some() || RESERVED.split(' ').any(|it| it.eq_ignore_ascii_case(word))
}

impl Reader<'_> {
    /// Whether no phrase has got further than this.
    fn reach(&mut self, at: usize) -> bool {
        if at > self.wanted.at {
            self.wanted.at = at;
            self.wanted.phrases.clear();
            self.wanted.sorts.clear();
        }
        at == self.wanted.at
    }

    fn draft(&mut self, op: Op, sort: Sort, args: Vec<usize>, tokens: [usize; 2]) -> usize {
        self.drafts.push(Draft { op, sort, args, tokens });
        self.drafts.len() - 1
    }

    fn term(&self, draft: usize) -> Term {
        let Draft { op, sort, ref args, tokens: [from, to] } = self.drafts[draft];
        let span = Span::new(self.file, self.tokens[from].start, self.tokens[to - 1].end());
        Term { op, sort, args: args.iter().map(|&arg| self.term(arg)).collect(), span }
    }

    fn sort(&mut self, sort: Sort, at: usize) -> Found {
        let key = at * Sort::COUNT + sort as usize;
        if let Some(found) = self.found[key] {
            return found;
        }
        self.wanted.is_too_deep |= self.depth == DEEPEST;
        if self.wanted.is_too_deep {
            return None;
        }
        if self.reach(at) {
            self.wanted.sorts.push(sort);
        }
        self.depth += 1;
        let mut found = if sort >= Sort::Literal { self.word(sort, at) } else { self.longest(sort, at, None) };
        while let Some(longer) = found.and_then(|_| self.longest(sort, at, found)) {
            found = Some(longer);
        }
        self.depth -= 1;
        *self.found[key].insert(found)
    }

    /// Of the phrases that start here, or of those that go on from `start`.
    fn longest(&mut self, sort: Sort, at: usize, start: Found) -> Found {
        let phrases = phrases::of(sort).iter().filter(|phrase| phrase.is_suffix() == start.is_some());
        phrases
            .filter_map(|phrase| self.phrase(phrase, at, start))
            .reduce(|best, it| if it.1 > best.1 { it } else { best })
    }

    fn phrase(&mut self, phrase: &'static Phrase, from: usize, start: Found) -> Found {
        let (mut args, mut at, mut is_negated) = (Vec::new(), start.map_or(from, |start| start.1), false);
        for (place, piece) in phrase.pieces.iter().enumerate().skip(usize::from(start.is_some())) {
            let (arg, end) = match *piece {
                Piece::Hole(sort) => self.sort(sort, at)?,
                Piece::List(sort) => self.list(sort, at)?,
                Piece::Word(spellings) => {
                    if self.reach(at) && !spellings[0].is_empty() {
                        self.wanted.phrases.push((phrase, place));
                    }
                    let written = spellings.iter().find(|word| self.has(at, word));
                    if written.is_none() && !spellings.contains(&"") {
                        return None;
                    }
                    is_negated |= phrase.sort == Sort::Clause && matches!(written, Some(&"no" | &"not"));
                    self.wanted.taken.extend(written.map(|_| at));
                    at += usize::from(written.is_some());
                    continue;
                }
            };
            args.push(arg);
            at = end;
        }
        args.splice(..0, start.map(|start| start.0));
        let draft = match phrase.op {
            // A name takes the sort of its hole, which gives its type.
            Op::Same if matches!(self.drafts[args[0]].sort, Sort::Variable | Sort::Call) => {
                let name = self.drafts[args[0]].clone();
                self.draft(name.op, phrase.sort, name.args, name.tokens)
            }
            Op::Same => args[0],
            op => self.draft(op, phrase.sort, args, [from, at]),
        };
        Some((if is_negated { self.draft(Op::Not, phrase.sort, vec![draft], [from, at]) } else { draft }, at))
    }

    fn has(&self, at: usize, word: &str) -> bool {
        self.tokens.get(at).is_some_and(|token| token.is(word))
    }

    /// Parted by a comma, by `and` or `then`, or by both.
    fn list(&mut self, sort: Sort, from: usize) -> Found {
        let (first, mut at) = self.sort(sort, from)?;
        let mut items = vec![first];
        loop {
            let mut next = at + usize::from(self.has(at, ","));
            next += usize::from(self.has(next, "and") || self.has(next, "then"));
            let Some((item, end)) = (next > at).then(|| self.sort(sort, next)).flatten() else { break };
            items.push(item);
            at = end;
        }
        Some((self.draft(Op::List, sort, items, [from, at]), at))
    }

    fn word(&mut self, sort: Sort, at: usize) -> Found {
        let Token { class, text, .. } = *self.tokens.get(at)?;
        let op = match (sort, class) {
            (Sort::Literal, Class::Number) => Op::Number(text.parse().unwrap_or(i64::MAX)),
            (Sort::Text, Class::Text) => Op::Text,
            (Sort::Kind, Class::Word) => Op::Kinds(Kind::named(text)?.into()),
            (Sort::Group, _) if is_reserved(text) && Kind::named(text).is_none() => return None,
            (Sort::Variable | Sort::Call, _) if is_reserved(text) => return None,
            (_, Class::Word) if sort >= Sort::Variable => Op::Name,
            _ => return None,
        };
        let inside = match sort {
            Sort::Call | Sort::Plan | Sort::Message => Some(Sort::Value),
            Sort::Signature | Sort::Hearing => Some(Sort::New),
            _ => None,
        };
        let brackets = inside.filter(|_| self.has(at + 1, "(")).and_then(|inside| self.list(inside, at + 2));
        if let Some((list, end)) = brackets {
            if self.has(end, ")") {
                return Some((self.draft(op, sort, self.drafts[list].args.clone(), [at, at + 1]), end + 1));
            } else if self.reach(end) {
                self.wanted.phrases.extend(
                    phrases::of(Sort::Item)
                        .iter()
                        .find(|it| matches!(it.pieces[0], Piece::Word(["("])))
                        .map(|it| (it, 2)),
                );
            }
        }
        Some((self.draft(op, sort, Vec::new(), [at, at + 1]), at + 1))
    }
}
