//! All that an editor asks as one types. Places in the text are counted as JavaScript does, in UTF-16 units.

use std::sync::Arc;

use ludarium_battlefield::{Cell, Direction, Kind, Kinds};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::diagnostic::Diagnostic;
use crate::evaluate::{Figure, Form, Quota, Value};
use crate::lexer::{Class, Token, is_in_word};
use crate::outline::{Entry, outline};
use crate::phrases::{Piece, Sort, spell};
use crate::program::{Plan, Program};
use crate::rehearsal::rehearse;
use crate::sentence::{self, MOST_TOKENS};
use crate::sources::{Sources, pack};
use crate::term::{Arrangement, Span};
use crate::tile::{Breadth, Mark, Tile};

const MOST_PROBLEMS: usize = 200;
const STRUCTURE: &str =
    "formation transition plan army base stage end if else when always otherwise tune use group start picture";

#[derive(Deserialize, TS)]
#[ts(rename = "ArmyQuestion")]
pub struct Question {
    pub text: String,
    pub cursor: usize,
    /// In eighths of a turn from north.
    pub facing: usize,
}

#[derive(Default, Serialize, TS)]
#[ts(rename = "ArmyAnalysis")]
pub struct Analysis {
    pub highlights: Vec<Highlight>,
    pub problems: Vec<Problem>,
    pub completions: Vec<Completion>,
    pub picture: Option<Picture>,
    /// The lines that are rules.
    pub rules: Vec<u32>,
}

/// From, to, and what it is.
#[derive(Serialize, TS)]
pub struct Highlight(pub usize, pub usize, pub Role);

/// What a piece of text is, for colouring it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Keyword,
    Phrase,
    Name,
    Unit,
    Number,
    Text,
    Comment,
}

#[derive(Serialize, TS)]
#[ts(rename = "ArmyProblem")]
pub struct Problem {
    pub from: usize,
    pub to: usize,
    pub message: String,
    pub help: String,
    pub is_warning: bool,
}

/// It replaces the word that the cursor ends, if any.
#[derive(Serialize, TS)]
#[ts(rename = "ArmyCompletion")]
pub struct Completion {
    pub text: String,
    /// What would have to follow.
    pub rest: String,
    pub about: &'static str,
    pub is_name: bool,
}

#[derive(Serialize, TS)]
#[ts(rename = "ArmyPicture")]
pub struct Picture {
    pub title: String,
    /// One for a formation, and one for each round of a transition.
    pub frames: Vec<Vec<Dot>>,
}

/// x, y, the type, and whether places overlap there.
type Dot = (i16, i16, Option<Kind>, bool);

/// `read` gives the files that it uses, as for [`pack`].
pub fn analyse(Question { text, cursor, facing }: &Question, read: &dyn Fn(&str) -> Option<String>) -> Analysis {
    let sources = match Sources::unpack("", &pack(text, read)) {
        Ok(sources) => sources,
        Err(message) => {
            let problem = Problem { from: 0, to: 0, message, help: String::new(), is_warning: false };
            return Analysis { problems: vec![problem], ..Analysis::default() };
        }
    };
    let mut units = vec![0];
    text.chars()
        .for_each(|it| units.extend(std::iter::repeat_n(units[units.len() - 1] + it.len_utf16(), it.len_utf8())));
    let cursor = text.floor_char_boundary(units.partition_point(|at| at <= cursor) - 1);
    let (program, entries) = (Program::of(sources), outline(0, text).entries);
    let problem = |it: &Diagnostic| {
        let (file, is_own) = (&program.sources.files[usize::from(it.span.file)], it.span.file == 0);
        let [from, to] = [it.span.start, it.span.end].map(|at| units[(file.offset + at as usize).min(text.len())]);
        let place = if is_own {
            String::new()
        } else {
            format!("in {}, line {}: ", file.name, program.sources.line_of(it.span))
        };
        let [from, to] = if is_own || from < to && file.offset > 0 { [from, to] } else { [0, 0] };
        Problem { from, to, message: place + &it.message, help: it.help.clone(), is_warning: it.is_warning }
    };
    let highlight = |(token, role): (&Token, Role)| Highlight(units[token.start], units[token.end()], role);
    let rules = program.plans.iter().flat_map(Plan::rules).filter(|rule| rule.span.file == 0);
    let (line, facing) = (text[..cursor].matches('\n').count(), Direction::North.turned(facing % 8));
    Analysis {
        highlights: entries.iter().flat_map(roles).map(highlight).collect(),
        problems: program.diagnostics.iter().take(MOST_PROBLEMS).map(problem).collect(),
        completions: entries.get(line).map(|entry| complete(&program, &entries, entry, cursor)).unwrap_or_default(),
        picture: picture(&program, cursor as u32, facing),
        rules: rules.map(|rule| program.sources.line_of(rule.span)).collect(),
    }
}

fn roles<'a>(Entry { line, sort, names, .. }: &'a Entry) -> impl Iterator<Item = (&'a Token<'a>, Role)> {
    let is_structure = move |place: usize, token: &Token| {
        (place == 0 || place == 1 && line.tokens[0].is("always")) && STRUCTURE.split(' ').any(|word| token.is(word))
    };
    let role = move |(place, token): (usize, &'a Token<'a>)| {
        let role = match token.class {
            Class::Sign => return None,
            _ if sort.is_none() => Role::Unit,
            Class::Number => Role::Number,
            Class::Text => Role::Text,
            Class::Word if names.contains(&token.start) => Role::Name,
            Class::Word if Kind::named(token.text).is_some() => Role::Unit,
            Class::Word if is_structure(place, token) => Role::Keyword,
            Class::Word => Role::Phrase,
        };
        Some((token, role))
    };
    line.tokens.iter().enumerate().filter_map(role).chain(line.comment.iter().map(|comment| (comment, Role::Comment)))
}

fn complete(program: &Program, entries: &[Entry], entry: &Entry, cursor: usize) -> Vec<Completion> {
    let is_typed = |token: &Token| token.end() < cursor || token.end() == cursor && token.class != Class::Word;
    let typed = &entry.line.tokens[..entry.line.tokens.partition_point(is_typed).min(MOST_TOKENS)];
    let Some(sort) = entry.sort.filter(|_| entry.line.comment.is_none_or(|it| it.start >= cursor)) else {
        return Vec::new();
    };
    let (_, wanted) = sentence::read(0, typed, sort);
    if wanted.at < typed.len() || entry.line.tokens.first().is_some_and(|first| first.is("end")) {
        return Vec::new();
    }
    let phrases = wanted.phrases.iter().map(|&(phrase, at)| {
        let words = phrase.pieces[at..].iter().take_while(|piece| matches!(piece, Piece::Word(_))).count();
        let (text, rest) = phrase.pieces[at..].split_at(words);
        Completion { text: spell(text), rest: spell(rest), about: phrase.about, is_name: false }
    });
    let name = |text: &str| Completion { text: text.into(), rest: String::new(), about: "", is_name: true };
    let names = wanted.sorts.iter().flat_map(|&sort| names_for(program, entries, sort, cursor)).map(name);
    let mut completions: Vec<_> = phrases
        .chain(names)
        .filter(|it| it.text.starts_with(is_in_word) && !["a", "the", "there is"].contains(&it.text.as_str()))
        .collect();
    completions
        .extend((typed.is_empty() && sort != Sort::TopLine).then(|| Completion { is_name: false, ..name("end") }));
    completions.sort_by(|a, b| (&a.text, &a.rest).cmp(&(&b.text, &b.rest)));
    completions.dedup_by(|a, b| (&a.text, &a.rest) == (&b.text, &b.rest));
    completions
}

/// Those of a block that is being edited come from its words, since it may not be readable just now.
fn names_for<'a>(program: &'a Program, entries: &'a [Entry], sort: Sort, cursor: usize) -> Vec<&'a str> {
    let text = |span: Span| program.sources.text(span);
    let is_opener = |entry: &Entry| entry.sort == Some(Sort::TopLine) && entry.line.tokens.len() > 1;
    let start = entries.iter().rposition(|it| is_opener(it) && it.line.tokens[0].start < cursor).unwrap_or(0);
    let block = &entries[start..][..1 + entries[start + 1..].iter().take_while(|it| !is_opener(it)).count()];
    let after = |word: &str, entries: &'a [Entry]| {
        let pairs = entries.iter().flat_map(|entry| entry.line.tokens.windows(2));
        pairs
            .filter(|pair| pair[0].is(word) && pair[1].class == Class::Word)
            .map(|pair| pair[1].text)
            .collect::<Vec<_>>()
    };
    match sort {
        Sort::Kind => Kind::MOBILE.iter().flat_map(|kind| [kind.name(), kind.plural()]).collect(),
        Sort::Call | Sort::Formation => program.formations.iter().map(|it| text(it.name)).collect(),
        Sort::Plan => {
            program.plans.iter().map(|it| text(it.name)).filter(|name| !name.contains(' ') && *name != "base").collect()
        }
        Sort::Message | Sort::Hearing | Sort::Memento => program.messages.iter().map(String::as_str).collect(),
        Sort::Stage => after("stage", block),
        Sort::Label => after("as", block),
        Sort::Group => after("group", entries),
        Sort::Variable => {
            let tunes = program.tunes.iter().map(|tune| tune.name.as_str());
            tunes
                .chain(after("(", &block[..1]))
                .chain(after(",", &block[..1]))
                .chain(after("remember", entries))
                .collect()
        }
        _ => Vec::new(),
    }
}

/// Of the formation or transition that the cursor is in, or of the shape in its rule.
fn picture(program: &Program, cursor: u32, facing: Direction) -> Option<Picture> {
    let (is_here, text) =
        (|span: Span| span.file == 0 && (span.start..=span.end).contains(&cursor), |span| program.sources.text(span));
    if !program.formations.iter().all(|formation| formation.is_sound) {
        return None;
    }
    let still = |title: String, tile: Tile| {
        let middle = Cell::new(tile.size[0] as i16 / 2, tile.size[1] as i16 / 2);
        let place = |([x, y], marks): ([i32; 2], Vec<Mark>)| {
            let Cell { x, y } = facing.orient(Cell::new(x as i16, y as i16) - middle);
            (x, y, marks[0].kinds.only(), marks.len() > 1)
        };
        Picture { title, frames: vec![tile.cells().into_iter().map(place).collect()] }
    };
    if let Some(formation) = program.formations.iter().position(|formation| is_here(formation.span)) {
        let ((figure, tile), name) = (program.sample(formation).ok()?, text(program.formations[formation].name));
        return Some(still(title(name, &figure), tile));
    }
    if let Some(transition) = program.transitions.iter().find(|transition| is_here(transition.span)) {
        let unit = Figure::new(Form::Unit(Kinds::MOBILE));
        let crowd = Figure::new(Form::Repeat {
            how: Arrangement::Block,
            quota: Quota::All,
            item: unit,
            gap: 0,
            breadth: Breadth::Usual,
        });
        let figure =
            |end: Option<usize>| end.map_or(Some(crowd.clone()), |end| program.sample(end).ok().map(|it| it.0));
        let mut alone = program.clone();
        alone.transitions = vec![transition.clone()];
        let rounds = rehearse(&alone, [figure(transition.ends[0])?, figure(transition.ends[1])?], facing)?;
        let frame = |units: Vec<(Cell, Kind)>| {
            units.into_iter().map(|(Cell { x, y }, kind)| (x, y, Some(kind), false)).collect()
        };
        let [from, to] = transition.ends.map(|end| end.map_or("any", |end| text(program.formations[end].name)));
        return Some(Picture { title: format!("{from} to {to}"), frames: rounds.into_iter().map(frame).collect() });
    }
    let rule = program.plans.iter().flat_map(Plan::rules).find(|rule| is_here(rule.span))?;
    let (span, figure) = program.fixed_shapes(rule).into_iter().min_by_key(|(span, _)| span.start.abs_diff(cursor))?;
    Some(still(title(text(span), &figure), program.sketch(&figure, span).ok()?))
}

/// With what a formation is given, where that is simple.
fn title(name: &str, figure: &Arc<Figure>) -> String {
    let word = |value: &Value| match value {
        Value::Number(number) => number.to_string(),
        Value::Shape(figure) => {
            if let Form::Unit(kinds) = figure.form { kinds.only().map_or("unit", Kind::name) } else { "…" }.into()
        }
        Value::Place(_) => "…".into(),
    };
    match &figure.form {
        Form::Call(_, args) if !args.is_empty() => {
            format!("{name}({})", args.iter().map(word).collect::<Vec<_>>().join(", "))
        }
        _ => name.into(),
    }
}
