//! Why a line could not be read, and what was probably meant.

use ludarium_battlefield::Kind;
use ludarium_core::text::quote;

use crate::diagnostic::Diagnostic;
use crate::lexer::{Class, Token};
use crate::phrases::{self, Phrase, Piece, Sort, spell};
use crate::sentence::{self, Wanted, is_reserved};
use crate::term::Span;

/// After so many mistakes the rest get no suggestion, which takes time to find.
pub(crate) const MOST_HELPED: usize = 50;
const MOST_COMPARED: usize = 2000;
const MOST_OFFERED: usize = 6;

/// Words that people try, by the sort of line or name that they try them as, and how the language says it.
#[rustfmt::skip]
const ADVICE: &[(&[Sort], &str, &str)] = &[
    (&[Sort::PlanLine], "attack", "say whom, as in `attack best target`"),
    (&[Sort::PlanLine], "charge chase", "say whom, as in `charge nearest enemy`"),
    (&[Sort::PlanLine], "retreat flee away escape keep", "say which way, as in `flee from nearest enemy` or `retreat to our base`"),
    (&[Sort::PlanLine], "eat heal", "a unit heals by `eat at nearest fruit tree`"),
    (&[Sort::PlanLine], "defend guard protect patrol", "write `form square near our base` or `follow guard(our base)`, with `use standard`"),
    (&[Sort::PlanLine], "behind", "say how far, as in `move to 2 cells behind our base`"),
    (&[Sort::PlanLine], "near close nearby far", "say how near, as in `any enemy within 5`, `any enemy within 5 cells of our base` or `we are within 5 cells of our base`"),
    (&[Sort::PlanLine], "within", "write `any enemy within 5`, or for one place `distance to our base <= 5`"),
    (&[Sort::PlanLine], "do don does doesn isn aren cannot", "put `not` or `no` in the condition, as in `we are not hurt` or `we see no enemies`"),
    (&[Sort::PlanLine], "has outnumber winning losing lost", "compare numbers, as in `our units > enemies in view` or `enemy knights seen > 5`"),
    (&[Sort::PlanLine], "found known where", "`we know enemy base` holds once it has been seen"),
    (&[Sort::PlanLine], "after before until between", "ask about a number, as in `round >= 10 and round <= 20`"),
    (&[Sort::PlanLine, Sort::Variable], "home", "that is `our base`, as in `move to our base`"),
    (&[Sort::FormationLine], "on beside next", "name an earlier part with `as front`, and put this one `left of front` or `right of front`"),
    (&[Sort::ArmyLine, Sort::Variable], "everyone everybody everything else others", "write `all units` or `the rest`"),
    (&[Sort::Variable], "centre center middle", "write `map centre`"),
    (&[Sort::Variable], "low high full", "give a number, as in `health below 40%`"),
    (&[Sort::PlanLine, Sort::Variable], "it them him", "say whom, as in `nearest enemy`"),
    (&[Sort::FormationLine, Sort::Variable], "one two three four five six seven eight nine ten", "write the number in digits"),
];

pub(crate) fn advice(word: &str, tried_as: Sort) -> Option<&'static str> {
    let has_it = |words: &str| words.split(' ').any(|it| it.eq_ignore_ascii_case(word));
    ADVICE.iter().find(|(sorts, words, _)| sorts.contains(&tried_as) && has_it(words)).map(|row| row.2)
}

/// A line that has tokens, and could not be read as its sort.
pub(crate) struct Unreadable<'a> {
    pub(crate) file: u16,
    pub(crate) tokens: &'a [Token<'a>],
    pub(crate) sort: Sort,
    pub(crate) wanted: Wanted,
}

impl Unreadable<'_> {
    /// `mistakes` are those found so far.
    pub(crate) fn diagnose(&self, mistakes: usize) -> Diagnostic {
        let (token, is_helped) = (self.token(), mistakes < MOST_HELPED);
        let error = |token: Token, message: String, help: String| {
            Diagnostic::error(Span::new(self.file, token.start, token.end()), message, help)
        };
        let misfit = |token: Token| format!("{} does not fit here", quote(token.text));
        if self.wanted.is_too_deep {
            let help = "use fewer brackets, or give a part of it a name";
            return error(token, "this line nests too deeply".into(), help.into());
        } else if let Some((slip, word)) = is_helped.then(|| self.earlier_slip()).flatten() {
            return error(slip, misfit(slip), format!("did you mean `{word}`?"));
        }
        let message = match token.class {
            _ if self.is_cut_short() => format!("something is missing after {}", quote(token.text)),
            Class::Sign if ["\"", "“", "„"].contains(&token.text) => "this quotation mark is never closed".into(),
            _ if self.wanted.at == 0 => format!("a line here cannot start with {}", quote(token.text)),
            _ => misfit(token),
        };
        error(token, message, if is_helped { self.help() } else { String::new() })
    }

    /// The one that does not fit, or else the last.
    fn token(&self) -> Token<'_> {
        self.tokens[self.wanted.at.min(self.tokens.len() - 1)]
    }

    fn is_cut_short(&self) -> bool {
        self.wanted.at == self.tokens.len()
    }

    /// The places of the last words before that, if they only passed for names.
    fn strangers(&self) -> impl Iterator<Item = usize> {
        (0..self.wanted.at).rev().take(2).filter(|at| !self.wanted.taken.contains(at))
    }

    /// A slip of the pen can pass for a name, so that the line fails only at a later word.
    fn earlier_slip(&self) -> Option<(Token<'_>, &'static str)> {
        let (at, mut mended) = (self.strangers().next()?, self.tokens.to_vec());
        let word = alike(mended[at].text, phrases::words()).filter(|_| !phrases::is_word(mended[at].text))?;
        mended[at].text = word;
        sentence::read(self.file, &mended, self.sort).0.map(|_| (self.tokens[at], word))
    }

    /// The sort of block in which it could be read.
    fn home(&self) -> Option<&'static str> {
        let homes = [
            (Sort::PlanLine, "a plan"),
            (Sort::ArmyLine, "the army"),
            (Sort::TransitionLine, "a transition"),
            (Sort::FormationLine, "a formation"),
        ];
        let fits = |&(sort, _): &(Sort, &str)| sentence::read(self.file, self.tokens, sort).0.is_some();
        homes.into_iter().filter(|_| self.wanted.at <= 1 && self.tokens.len() > 1).find(fits).map(|(_, home)| home)
    }

    fn help(&self) -> String {
        let (Wanted { phrases, sorts, .. }, token, offers) = (&self.wanted, self.token(), self.offers());
        let types = Kind::MOBILE.iter().filter(|_| sorts.contains(&Sort::Kind));
        let words = phrases.iter().flat_map(|&(phrase, at)| spellings(phrase, at)).copied();
        let slip = alike(token.text, words.chain(types.flat_map(|kind| [kind.name(), kind.plural()])))
            .filter(|_| !self.is_cut_short() && !phrases::is_word(token.text));
        let lacks_colon = offers.iter().any(|it| it.starts_with(':')) && !self.tokens.iter().any(|it| it.is(":"));
        let suspects = [token].into_iter().chain(self.strangers().map(|at| self.tokens[at]));
        let advice = suspects.filter_map(|it| advice(it.text, self.sort)).next();
        let named = |offers: &[String]| {
            list(&offers.iter().take(MOST_OFFERED).map(|it| format!("`{it}`")).collect::<Vec<_>>(), "or")
        };
        let written = token.text.to_lowercase();
        let has_stem = |offer: &&String| offer.split(' ').any(|word| word.len() > 3 && written.starts_with(word));
        let similar: Vec<_> = offers.iter().filter(has_stem).filter(|_| !self.is_cut_short()).cloned().collect();
        match sorts.first() {
            _ if let Some(home) = self.home() => format!("such a line belongs inside {home}"),
            _ if let Some(advice) = advice.filter(|_| !lacks_colon) => advice.into(),
            _ if let Some(word) = slip => format!("did you mean `{word}`?"),
            Some(Sort::Action) if self.is_cut_short() && token.is(":") => {
                "here belongs an action, such as `hold`, on the same line".into()
            }
            Some(Sort::Units | Sort::Kind) => "the types are fighters, archers, knights, pikemen and scouts".into(),
            _ if lacks_colon => "is the `:` between the condition and the action missing?".into(),
            _ if !similar.is_empty() => {
                format!("did you mean {}?", named(&similar))
            }
            Some(sort) if !(1..=MOST_OFFERED).contains(&offers.len()) || sort.description().contains('`') => {
                let is_taken = sorts.contains(&Sort::Variable) && is_reserved(token.text) && !self.is_cut_short();
                let note = format!(". {} is a word of the language, and cannot be a name", quote(token.text));
                format!("here belongs {}{}", sort.description(), if is_taken { &note } else { "" })
            }
            _ if offers.is_empty() => "the line should end before it".into(),
            _ => format!("it could go on with {}", named(&offers)),
        }
    }

    /// The ways in which the line could go on.
    fn offers(&self) -> Vec<String> {
        let mut offers = Vec::new();
        for &(phrase, at) in &self.wanted.phrases {
            let is_joint =
                ["+", "-", "*", "/", "%", "(", "a", "the", "my", "there"].contains(&spellings(phrase, at)[0]);
            let offer = spell(&phrase.pieces[at..]);
            offers.extend((!is_joint && !offers.contains(&offer)).then_some(offer));
        }
        offers
    }
}

fn spellings(phrase: &Phrase, at: usize) -> &'static [&'static str] {
    if let Piece::Word(spellings) = phrase.pieces[at] { spellings } else { &[""] }
}

/// The candidate that `word` is most likely a slip for.
pub(crate) fn alike<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(100).collect();
    let near = candidates.into_iter().filter(|it| it.len().abs_diff(word.len()) < 8).take(MOST_COMPARED);
    let slips = near.map(|it| (strsim::osa_distance(&word, &it.to_lowercase()), it));
    let is_slip = |&(edits, _): &(usize, &str)| (1..=(word.chars().count() + 1) / 3).contains(&edits);
    slips.filter(is_slip).min_by_key(|(edits, _)| *edits).map(|(_, it)| it)
}

/// "a, b or c".
pub(crate) fn list(items: &[String], joint: &str) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => format!("{} {joint} {last}", others.join(", ")),
        _ => items.concat(),
    }
}
