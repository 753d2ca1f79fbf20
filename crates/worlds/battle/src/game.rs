use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::Arc;

use ludarium_army::{Army, Commander};
use ludarium_battlefield::{Battlefield, Knowledge, Orders, Setup};
use ludarium_core::random::Stream;
use ludarium_core::{
    Bout, BuiltIn, Game, JsonLines, Limits, Outcome, Picture, Player, Refusal, Seat, SeatReport, Spoken, Starter, World,
};

use crate::players::{Idle, Random, Rush};
use crate::report::rule_uses;
use crate::shipped::{BUILT_INS, EXAMPLES};
use crate::{Frame, Report, Settings};

pub struct Battle(pub Battlefield);

/// Who commands an army inside this process.
#[derive(Clone)]
pub enum General {
    Idle,
    Random,
    Rush,
    Army(Army),
}

impl World for Battle {
    const NAME: &'static str = "battle";
    const ABOUT: &'static str = "Two armies meet in fog, weather and terrain, each knowing only what it sees.";

    type Settings = Settings;
    type Setup = Setup;
    type Input = Orders;
    type Frame = Frame;

    fn start(board: &Settings, setup: &Setup) -> Result<Self, String> {
        Battlefield::new(&board.scenario, setup).map(Self)
    }

    fn step(&mut self, inputs: &[Orders]) -> Result<(), Refusal> {
        self.0.play([&inputs[0], &inputs[1]])
    }

    fn frame(&self) -> Frame {
        Frame::of(&self.0)
    }
}

impl Game for Battle {
    const SEATS: RangeInclusive<usize> = 2..=2;
    const BUILT_INS: &'static [BuiltIn<General>] = BUILT_INS;
    const STRATEGY_FILE: Option<&'static str> = Some("army");
    const STEP: &'static str = "round";
    const HAS_REPORTS: bool = true;
    const IS_LONG_WINDED: bool = true;

    type View<'a> = Arc<Knowledge>;
    type Strategy = General;
    type Protocol = JsonLines;

    fn boards(settings: &Settings) -> Vec<(String, Settings)> {
        let scenario = &settings.scenario;
        vec![(
            if scenario.is_drawn() { "a drawn map".into() } else { format!("{0}x{0}", scenario.size) },
            settings.clone(),
        )]
    }

    fn most_actions(board: &Settings) -> u64 {
        2 * u64::from(board.scenario.round_limit)
    }

    fn effort(board: &Settings) -> u64 {
        board.scenario.most_unit_steps()
    }

    fn read_strategy(text: &str) -> Result<General, String> {
        Army::read("army", text).map(General::Army)
    }

    fn load_strategy(
        name: &str,
        text: &str,
        read: &dyn Fn(&str) -> Option<String>,
    ) -> Result<(String, Vec<String>), String> {
        let packed = ludarium_army::pack(text, read);
        Army::read(name, &packed).map(|army| (packed, army.warnings()))
    }

    fn set_up(bout: &Bout<Self>) -> Setup {
        Setup::new(&bout.board.scenario, bout.seeds)
    }

    fn to_act(&self) -> &[Seat] {
        &[0, 1]
    }

    fn view(&self, seat: Seat) -> Arc<Knowledge> {
        self.0.armies()[seat].knowledge.clone()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    fn reports(&self) -> Vec<SeatReport> {
        let figures = |side| serde_json::to_value(Report::of(&self.0, side)).expect("plain data");
        (0..2).map(|side| SeatReport { figures: figures(side), rules: rule_uses(&self.0.armies()[side]) }).collect()
    }

    fn agent_steps(&self) -> u64 {
        self.0.unit_steps()
    }

    fn extend(&self, frame: &mut Frame) {
        frame.extend(&self.0);
    }

    fn picture(&self, side: u32) -> Option<Picture> {
        Some(crate::picture::of(&self.0, side))
    }

    fn player(general: &General, stream: Stream) -> Box<dyn Player<Self>> {
        match general {
            General::Idle => Box::new(Idle),
            General::Random => Box::new(Random::new(stream)),
            General::Rush => Box::<Rush>::default(),
            General::Army(army) => Box::new(Commander::new(army)),
        }
    }
}

impl Spoken for Battle {
    const STARTERS: &'static [Starter] = &[
        Starter { language: "army", file: "my.army", source: Cow::Borrowed(EXAMPLES[0].1) },
        Starter {
            language: "python",
            file: "general.py",
            source: Cow::Borrowed(include_str!("../starters/general.py")),
        },
    ];

    type Prompt = Arc<Knowledge>;

    fn limits(settings: &Settings) -> &Limits {
        &settings.limits
    }
}
