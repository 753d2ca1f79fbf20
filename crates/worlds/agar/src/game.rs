use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::Arc;

use fearless_simd::Fallback;
use ludarium_core::random::Stream;
use ludarium_core::{
    Bout, BuiltIn, Ended, Game, JsonLines, Limits, Outcome, Picture, Player, Recording, Refusal, Seat, Spoken, Starter,
    World,
};
use serde_json::Value;

use crate::batch::{self, Ending};
use crate::dish::{Dish, MOST_LANES, Scratch};
use crate::settings::MOST_CELLS;
use crate::view::Steering;
use crate::{Edges, Frame, Mind, Settings, Setup, View};

/// One round in progress.
pub struct Agar {
    pub(crate) dish: Dish<Fallback>,
    pub(crate) setup: Setup,
    scratch: Scratch<Fallback>,
    /// The seats of programs and people.
    outsiders: Vec<Seat>,
}

impl Agar {
    /// The number and slot of each living cell, in order of number.
    pub(crate) fn living(&self) -> Vec<(usize, usize)> {
        let mut cells: Vec<_> = self.dish.cells.iter().map(|cell| cell.id[0] as usize).zip(0..).collect();
        cells.sort_unstable();
        cells
    }

    pub(crate) fn cells_of(&self, seat: Seat) -> Vec<(usize, usize)> {
        self.living().into_iter().filter(|&(id, _)| usize::from(self.setup.cells[id].seat) == seat).collect()
    }

    /// Plays a round between minds, showing `watch` the state after each tick.
    pub(crate) fn watch(bout: &Bout<Self>, mut watch: impl FnMut(&Self)) {
        let mut round = Self::start(bout.board, &Setup::deal(bout)).expect("a game accepts its own setup");
        while !round.dish.is_over(0) {
            round.dish.advance(&mut round.scratch);
            watch(&round);
        }
    }
}

impl World for Agar {
    const NAME: &'static str = "agar";
    const ABOUT: &'static str = "Cells steered by small neural networks learn to eat and grow.";

    type Settings = Settings;
    type Setup = Setup;
    /// A move to the right and up for each of the seat's living cells, as shares of top speed.
    type Input = Vec<[f32; 2]>;
    type Frame = Frame;

    fn start(board: &Settings, setup: &Setup) -> Result<Self, String> {
        setup.check()?;
        let outsiders = (0..setup.minds.len()).filter(|&seat| setup.minds[seat].is_none()).collect();
        let dish = Dish::new(Fallback::new(), board, &[setup]);
        Ok(Self { scratch: Scratch::new(&dish), dish, setup: setup.clone(), outsiders })
    }

    fn step(&mut self, inputs: &[Self::Input]) -> Result<(), Refusal> {
        for (input, (&seat, moves)) in self.outsiders.iter().zip(inputs).enumerate() {
            let (cells, refuse) = (self.cells_of(seat), |why| Err(Refusal { input, why }));
            if moves.len() != cells.len() {
                return refuse(format!("its living cells are {}, and its moves {}", cells.len(), moves.len()));
            }
            if let Some(wild) = moves.as_flattened().iter().find(|share| !(-1.0..=1.0).contains(*share)) {
                return refuse(format!("a move is from -1 to 1 along each axis, not {wild}"));
            }
            for ((_, slot), &[right, up]) in cells.into_iter().zip(moves) {
                let heading = &mut self.dish.helms[slot].heading;
                (heading[0][0], heading[1][0]) = (right, up);
            }
        }
        self.dish.advance(&mut self.scratch);
        Ok(())
    }

    fn frame(&self) -> Frame {
        Frame::of(self)
    }
}

impl Game for Agar {
    const SEATS: RangeInclusive<usize> = 1..=MOST_CELLS;
    const BUILT_INS: &'static [BuiltIn<Mind>] = Mind::BUILT_INS;
    const STRATEGY_FILE: Option<&'static str> = Some("brain");
    const STEP: &'static str = "tick";
    const SIDE_BY_SIDE: usize = MOST_LANES;

    type View<'a> = View;
    type Strategy = Mind;
    type Protocol = JsonLines;

    fn boards(settings: &Settings) -> Vec<(String, Settings)> {
        let boards = [("torus", Edges::Torus), ("walls", Edges::Walls)].into_iter();
        let wanted = boards.filter(|&(_, edges)| [edges, Edges::Both].contains(&settings.edges));
        wanted.map(|(label, edges)| (label.into(), Settings { edges, ..settings.clone() })).collect()
    }

    fn most_actions(board: &Settings) -> u64 {
        2 * u64::from(board.ticks)
    }

    fn read_strategy(text: &str) -> Result<Mind, String> {
        text.parse().map(|brain| Mind::Brain(Arc::new(brain)))
    }

    fn set_up(bout: &Bout<Self>) -> Setup {
        Setup::deal(bout)
    }

    fn to_act(&self) -> &[Seat] {
        &self.outsiders
    }

    fn view(&self, seat: Seat) -> View {
        View::of(self, seat)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.dish.is_over(0).then(|| Ending::of(&self.dish, 0).outcome(&self.setup))
    }

    fn agent_steps(&self) -> u64 {
        self.dish.rounds[0].agent_steps
    }

    fn extend(&self, frame: &mut Frame) {
        frame.extend(self);
    }

    fn close_up(&self, cell: u32) -> Value {
        serde_json::to_value(crate::CloseUp::of(self, cell as usize)).expect("plain data")
    }

    fn picture(&self, side: u32) -> Option<Picture> {
        Some(crate::picture::dish(&self.dish, 0, &self.setup, side))
    }

    fn player(mind: &Mind, mut stream: Stream) -> Box<dyn Player<Self>> {
        Box::new(Steering { mind: mind.clone(), seed: stream.bits() })
    }

    fn play_many(bouts: &[Bout<Self>]) -> Vec<Ended<Self>> {
        let mut ended: Vec<_> = bouts.iter().map(|_| None).collect();
        while let Some(first) = ended.iter().position(Option::is_none) {
            let alike: Vec<_> = (first..bouts.len()).filter(|&it| bouts[it].board == bouts[first].board).collect();
            let played = play(bouts[first].board, alike.iter().map(|&it| Setup::deal(&bouts[it])).collect());
            alike.into_iter().zip(played).for_each(|(place, round)| ended[place] = Some(round));
        }
        ended.into_iter().flatten().collect()
    }

    fn replay_many(board: &Settings, setups: Vec<Setup>) -> Option<Vec<Ended<Self>>> {
        let is_decided = |setup: &Setup| setup.check().is_ok() && setup.minds.iter().all(Option::is_some);
        setups.iter().all(is_decided).then(|| play(board, setups))
    }
}

/// Every seat must have a mind.
fn play(board: &Settings, setups: Vec<Setup>) -> Vec<Ended<Agar>> {
    let endings = batch::play(board, &setups.iter().collect::<Vec<_>>());
    let ended = |(setup, ending): (Setup, Ending)| Ended {
        outcome: ending.outcome(&setup),
        recording: Recording { setup, inputs: Vec::new() },
        steps: ending.ticks.into(),
        agent_steps: ending.agent_steps,
        fault: None,
        reports: Vec::new(),
    };
    setups.into_iter().zip(endings).map(ended).collect()
}

impl Spoken for Agar {
    const STARTERS: &'static [Starter] =
        &[Starter { language: "python", file: "cell.py", source: Cow::Borrowed(include_str!("../starters/cell.py")) }];

    type Prompt = View;

    fn limits(settings: &Settings) -> &Limits {
        &settings.limits
    }
}
