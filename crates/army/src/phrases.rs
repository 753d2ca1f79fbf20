//! The rows of the grammar as phrases, and the sorts of their holes.

use std::sync::LazyLock;

use ludarium_battlefield::Kind;

use crate::grammar::TABLE;
use crate::term::Op;

macro_rules! sorts {
    ($($sort:ident $hole:literal $description:literal),* $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Sort { $($sort),* }

        const SORTS: &[(Sort, &str, &str)] = &[$((Sort::$sort, $hole, $description)),*];
    };
}

sorts! {
    TopLine "" "`formation`, `transition`, `plan`, `army`, `tune` or `use`",
    FormationLine "" "a shape, such as `row of 5 pikemen` or `picture`",
    TransitionLine "" "a step of the transition",
    PlanLine "" "a rule, such as `when we see enemies: charge nearest enemy`",
    ArmyLine "" "`start with`, `group`, `base`, `tune` or `use`",
    Part "part" "a shape",
    Legend "legend" "a letter and what it stands for",
    Portion "portion" "some units, such as `3 scouts`",
    Action "action" "an action, such as `hold`, `attack best target` or `move to our base`",
    Condition "condition" "a condition, such as `we see enemies` or `health below 50%`",
    Conjunction "both" "a condition",
    Clause "clause" "a condition",
    Comparison "comparison" "a comparison, such as `at least`",
    Number "number" "a number",
    Product "product" "a number",
    Atom "n" "a number",
    Place "place" "a place, such as `our base`, `map centre` or `nearest enemy`",
    Shape "shape" "a formation's name, or a shape such as `row of all units`",
    Item "item" "a shape",
    Members "members" "some units, such as `5 pikemen` or `all archers`",
    Amount "amount" "an amount",
    Enemy "enemy" "`enemy`, or one such as `enemy archer`",
    Units "units" "`units`, or a type such as `archers`",
    Ground "ground" "a kind of ground",
    Weather "weather" "a kind of weather",
    Side "side" "a side, such as `behind`",
    Value "value" "a number, a place or a shape",
    // The rest are single words, which the parser reads itself.
    Literal "literal" "a number",
    Text "text" "a name in quotes",
    Kind "type" "a type of unit",
    Variable "variable" "a name",
    Call "call" "a formation",
    New "name" "a name",
    Signature "signature" "a name",
    Formation "formation" "a formation's name",
    Plan "plan" "a plan",
    Stage "stage" "a stage",
    Group "group" "a group",
    Label "label" "the name of a part",
    Message "message" "a message",
    Hearing "heard" "a message",
    Memory "memory" "a name",
    Memento "memento" "a name",
}

impl Sort {
    pub(crate) const COUNT: usize = SORTS.len();

    /// Whether a name of this sort that is no variable is a formation.
    pub(crate) fn is_of_shapes(self) -> bool {
        matches!(self, Self::Shape | Self::Item | Self::Value)
    }

    pub(crate) fn description(self) -> &'static str {
        SORTS[self as usize].2
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Piece {
    /// Its spellings.
    Word(&'static [&'static str]),
    Hole(Sort),
    List(Sort),
}

pub(crate) struct Phrase {
    pub(crate) sort: Sort,
    pub(crate) op: Op,
    pub(crate) pieces: Vec<Piece>,
    /// Empty for one that only joins others, or is another way to say one.
    pub(crate) about: &'static str,
}

impl Phrase {
    pub(crate) fn is_suffix(&self) -> bool {
        matches!(self.pieces[0], Piece::Hole(sort) if sort == self.sort)
    }
}

/// As a reader is shown them, with holes in capitals.
pub(crate) fn spell(pieces: &[Piece]) -> String {
    let shown = |sort: Sort| match sort {
        Sort::Atom | Sort::Product | Sort::Literal => "NUMBER".into(),
        Sort::Item | Sort::Part => "SHAPE".into(),
        Sort::Clause | Sort::Conjunction => "CONDITION".into(),
        Sort::Signature | Sort::Memory | Sort::Memento | Sort::Label => "NAME".into(),
        Sort::Hearing => "MESSAGE".into(),
        Sort::Members => "AMOUNT SHAPE".into(),
        Sort::Text => "\"NAME\"".into(),
        sort => SORTS[sort as usize].1.to_uppercase(),
    };
    let word = |piece: &Piece| match *piece {
        Piece::Word(spellings) => spellings[0].into(),
        Piece::Hole(sort) => shown(sort),
        Piece::List(sort) => shown(sort) + ", …",
    };
    let words = pieces.iter().map(word).filter(|word: &String| !word.is_empty()).collect::<Vec<_>>().join(" ");
    [(" :", ":"), (" ,", ","), (" %", "%"), ("( ", "("), (" )", ")")]
        .iter()
        .fold(words, |text, (a, b)| text.replace(a, b))
}

pub(crate) fn of(sort: Sort) -> &'static [Phrase] {
    static PHRASES: LazyLock<Vec<Vec<Phrase>>> = LazyLock::new(|| {
        let named = |hole| SORTS.iter().find(|sort| sort.1 == hole).expect("every hole is a sort").0;
        let piece = |word: &'static str| match word.strip_prefix('{').and_then(|it| it.strip_suffix('}')) {
            Some(hole) => hole.strip_suffix(',').map_or_else(|| Piece::Hole(named(hole)), |it| Piece::List(named(it))),
            None => Piece::Word(word.split('|').collect::<Vec<_>>().leak()),
        };
        let phrases = |sort| {
            let rows = TABLE.iter().filter(|(sorts, _)| sorts.contains(&sort)).flat_map(|(_, rows)| *rows);
            rows.map(|&(pattern, op, about)| Phrase {
                sort,
                op,
                pieces: pattern.split(' ').map(piece).collect(),
                about,
            })
            .collect()
        };
        SORTS.iter().map(|sort| phrases(sort.0)).collect()
    });
    &PHRASES[sort as usize]
}

fn all() -> impl Iterator<Item = &'static Phrase> {
    SORTS.iter().flat_map(|sort| of(sort.0))
}

/// Every word of the language.
pub(crate) fn words() -> impl Iterator<Item = &'static str> {
    let pieces = all().flat_map(|phrase| &phrase.pieces);
    let spellings = pieces.filter_map(|piece| if let Piece::Word(spellings) = piece { Some(*spellings) } else { None });
    spellings.flatten().copied().chain(Kind::MOBILE.into_iter().flat_map(|kind| [kind.name(), kind.plural()]))
}

pub(crate) fn is_word(text: &str) -> bool {
    words().any(|word| word.eq_ignore_ascii_case(text))
}

/// Every phrase, as Markdown tables.
pub fn reference() -> String {
    use Sort::*;
    let chapters: [(&str, &[Sort]); 9] = [
        ("Outside any block", &[TopLine]),
        ("In a formation", &[FormationLine, Part, Shape, Item, Side, Amount]),
        ("In a transition", &[TransitionLine]),
        ("In an army", &[ArmyLine, Portion]),
        ("In a plan", &[PlanLine]),
        ("Actions", &[Action]),
        ("Conditions", &[Condition, Conjunction, Clause, Comparison]),
        ("Numbers", &[Number, Atom]),
        ("Places and enemies", &[Place, Enemy, Units, Ground]),
    ];
    let row = |phrase: &Phrase| format!("| `{}` | {} |\n", spell(&phrase.pieces), phrase.about);
    let chapter = |(title, sorts): (&str, &[Sort])| {
        let is_repeated = |it: &Phrase| it.sort == ArmyLine && of(TopLine).iter().any(|top| top.about == it.about);
        let rows = sorts.iter().flat_map(|&sort| of(sort)).filter(|it| !it.about.is_empty() && !is_repeated(it));
        format!("### {title}\n\n| Phrase | Meaning |\n|---|---|\n{}", rows.map(row).collect::<String>())
    };
    chapters.map(chapter).join("\n")
}
