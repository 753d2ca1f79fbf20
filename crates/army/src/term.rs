//! What a line says, as a tree.

use ludarium_battlefield::{Ground, Kinds, Weather};

use crate::phrases::Sort;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    pub(crate) file: u16,
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    pub(crate) fn new(file: u16, start: usize, end: usize) -> Self {
        Self { file, start: start as u32, end: end as u32 }
    }

    pub(crate) fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A phrase, with a term for each of its holes.
#[derive(Clone, Debug)]
pub(crate) struct Term {
    pub(crate) op: Op,
    pub(crate) sort: Sort,
    pub(crate) args: Vec<Term>,
    /// For a name with arguments, just the name.
    pub(crate) span: Span,
}

impl Term {
    /// Itself and all inside it, in the order written.
    pub(crate) fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.args.iter().for_each(|arg| arg.walk(visit));
    }

    /// What a name was resolved to.
    pub(crate) fn index(&self) -> usize {
        if let Op::Named(index) | Op::Param(index) | Op::Tune(index) | Op::Memory(index) = self.op { index } else { 0 }
    }

    /// The types that a term for units names.
    pub(crate) fn kinds(&self) -> Kinds {
        if let Op::Kinds(kinds) = self.op { kinds } else { Kinds::MOBILE }
    }

    /// Whether its value differs from one unit of a group to the next.
    pub(crate) fn is_for_each(&self) -> bool {
        matches!(self.op, Op::Each(_)) || !matches!(self.op, Op::We(_)) && self.args.iter().any(Self::is_for_each)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Op {
    /// A phrase that only passes on its one hole.
    Same,
    List,
    Text,
    /// Until it is resolved to one of the next four.
    Name,
    Param(usize),
    Tune(usize),
    Memory(usize),
    /// A formation, plan, stage, group, part or message, as its sort says.
    Named(usize),
    /// The place that came with a message.
    Heard(usize),
    Number(i64),
    Kinds(Kinds),
    Threats,
    Prey,
    Ground(Ground),
    Weather(Weather),
    Side(Side),
    Amount(Amount),
    Arithmetic(Arithmetic),
    Compare(Comparison),
    Comparison,
    Not,
    And,
    Or,
    Shape(ShapeOp),
    World(World),
    We(We),
    Each(Each),
    Do(Action),
    Line(Statement),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Ahead,
    Behind,
    Left,
    Right,
    Around,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Amount {
    Count,
    Percent,
    Half,
    All,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
}

/// Whether it holds for less, for equal and for more.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Comparison(pub(crate) [bool; 3]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arrangement {
    Row,
    Column,
    Block,
    Ring,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ShapeOp {
    Repeat(Arrangement),
    /// So many rows or columns.
    Several(Arrangement),
    Gap,
    Wide,
    Deep,
    Mirrored,
    /// Clockwise, in quarters.
    Turned(u8),
    Picture,
    Beside,
    Label,
}

/// What is the same for the whole army.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum World {
    Night,
    Day,
    Weather,
    BaseAttacked,
    AnyNear,
    BaseJammed,
    BaseTraining,
    GroupHas,
    GroundAt,
    CanSee,
    IsMoving,
    InView,
    Ours,
    EnemiesSeen,
    EnemiesInView,
    Round,
    Hour,
    RoundsLeft,
    Reserve,
    BaseHealth,
    HealthOf,
    FruitAt,
    Between,
    OurBase,
    EnemyBase,
    Centre,
    FarSide,
    Spot,
    Offset,
    Toward,
    Halfway,
}

/// What is asked of a group as a whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum We {
    See,
    SeeSoMany,
    HaveSeen,
    AreAt,
    AreWithin,
    AreFormed,
    AreAttacked,
    AreHurt,
    AreOutnumbered,
    Have,
    HaveAny,
    Heard,
    JustHeard,
    Know,
    Health,
    Count,
    RoundsInStage,
    Unexplored,
    Group,
}

/// What is asked of each unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Each {
    AnyInRange,
    AnyWithin,
    IsHurt,
    Is,
    IsHidden,
    IsOn,
    IsAt,
    IsAttacked,
    IsMoving,
    Health,
    EnemiesWithin,
    AlliesWithin,
    DistanceTo,
    Here,
    Nearest,
    NearestInRange,
    Weakest,
    Strongest,
    Best,
    LastSeen,
    NearestGround,
    NearestAlly,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Hold,
    Wait,
    Attack,
    Charge,
    Shoot,
    Move,
    Flee,
    Hide,
    Eat,
    Swap,
    Explore,
    ExploreIn,
    March,
    Hurry,
    Form,
    FormNear,
    FormFacing,
    Switch,
    Follow,
    Done,
    Send,
    Split,
    Join,
    Radio,
    Remember,
    Forget,
    Train,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Statement {
    Formation,
    Transition,
    Plan,
    Army,
    Base,
    Use,
    Tune,
    If,
    Else,
    Stage,
    When,
    AlwaysWhen,
    Otherwise,
    Step,
    GiveUp,
    Start,
    Group,
    LoneGroup,
    Row,
}

impl Side {
    /// 0 across and 1 along.
    pub(crate) fn axis(self) -> Option<usize> {
        (self != Self::Around).then_some(usize::from(matches!(self, Self::Ahead | Self::Behind)))
    }
}

impl Action {
    /// Whether it takes no time, so that the rules below it are tried as well.
    pub(crate) fn is_instant(self) -> bool {
        matches!(self, Self::Send | Self::Radio | Self::Remember | Self::Forget)
    }
}
