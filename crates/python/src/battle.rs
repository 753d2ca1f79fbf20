//! Many battles, stepped together. An agent is a unit, by its side and number.

use std::sync::Mutex;

use ludarium_battle::{Battle, General, Settings};
use ludarium_battlefield::groups::Spotter;
use ludarium_battlefield::{Command, Deed, Direction, Kind, Kinds, Knowledge, Order, Orders, Soldier, Trail};
use ludarium_core::random::Stream;
use ludarium_core::{Bout, Game, Outcome, Player, Seeds, World};
use numpy::PyReadonlyArrayDyn;
use pyo3::prelude::*;

use crate::crossing::{
    Array, Feedback, LudariumError, Step, actions, check_world, check_worlds, not_under_way, one_board, rgb, strategy,
    wrong,
};
use crate::window::{CELLS, CHANNELS, Channels, Map, SPAN};

const PICTURE_SIDE: u32 = 512;
const ATTACK: i64 = 9;
const EAT: i64 = 10;

#[pyclass]
pub struct BattleWorlds {
    board: Settings,
    #[pyo3(get)]
    worlds: usize,
    /// For each side that agents command, the most units that it can ever have.
    #[pyo3(get)]
    sides: Vec<usize>,
    /// It commands the second side.
    opponent: Option<General>,
    fights: Vec<Fight>,
}

struct Fight {
    battle: Battle,
    opponent: Option<Mutex<Box<dyn Player<Battle>>>>,
    /// For each side that agents command.
    maps: Vec<Map>,
    enemies: Spotter,
    /// By agent, as of the last observation.
    healths: Vec<u32>,
    outcome: Option<Outcome>,
}

impl Fight {
    /// After the muster, since there are no units before it.
    fn new(board: &Settings, sides: &[usize], opponent: Option<&General>, seeds: Seeds) -> Result<Self, String> {
        let bout = Bout::<Battle> { board, seats: vec![None, opponent], seeds, is_duel: false };
        let (battle, agents) = (Battle::start(board, &Battle::set_up(&bout))?, sides.iter().sum());
        let mut fight = Self {
            maps: battle.0.armies()[..sides.len()].iter().map(|army| Map::new(&army.knowledge)).collect(),
            opponent: opponent.map(|it| Battle::player(it, Stream::new(seeds.of_seat(1))).into()),
            battle,
            enemies: Spotter::default(),
            healths: vec![0; agents],
            outcome: None,
        };
        fight.play(sides, &vec![0; agents]).map(|()| fight)
    }

    fn play(&mut self, sides: &[usize], mut actions: &[i64]) -> Result<(), String> {
        let mut orders = Vec::with_capacity(2);
        for (army, &agents) in self.battle.0.armies().iter().zip(sides) {
            let own = actions.split_off(..agents).expect("there is one for each agent");
            orders.push(orders_for(&army.knowledge, own, &mut self.enemies));
        }
        if let Some(opponent) = &mut self.opponent {
            let answer = opponent.get_mut().expect("it is never locked").act(self.battle.view(1));
            orders.push(answer.map_err(|fault| format!("the opponent {}", fault.explanation))?);
        }
        self.battle.step(&orders).map_err(|refusal| refusal.why)?;
        self.outcome = self.battle.outcome();
        Ok(())
    }

    /// Units that are dead, or not yet trained, observe zeroes.
    fn observe(&mut self, sides: &[usize], out: &mut Vec<[Channels; SPAN]>) {
        for ((army, map), agents) in self.battle.0.armies().iter().zip(&mut self.maps).zip(sides) {
            let first = out.len();
            map.draw(&army.knowledge);
            for unit in &army.knowledge.units {
                out.resize(first + usize::from(unit.number) * SPAN, Default::default());
                map.copy_window(unit.cell, out);
            }
            out.resize(first + agents * SPAN, Default::default());
        }
    }

    /// The share of an enemy's health that a unit took, less the share of its own that it lost, and 1 for a victory.
    fn reward(&mut self, sides: &[usize], rewards: &mut [f32], alive: &mut [bool]) {
        let (units, roster) = (self.battle.0.units(), self.battle.0.roster());
        let winner = self.outcome.as_ref().and_then(|outcome| outcome.winner);
        for unit in units.iter().filter(|unit| usize::from(unit.side) < sides.len()) {
            let agent = usize::from(unit.side) * sides[0] + usize::from(unit.number);
            let before = std::mem::replace(&mut self.healths[agent], unit.health);
            alive[agent] = unit.health > 0;
            if before == 0 {
                continue;
            }
            rewards[agent] = (unit.health as f32 - before as f32) / roster[unit.kind].health as f32;
            if let Deed::Attacked { target: Some(target), damage, .. } = unit.deed {
                rewards[agent] += (damage as f32 / roster[units[target as usize].kind].health as f32).min(1.0);
            }
            rewards[agent] += winner.map_or(0.0, |side| if side == usize::from(unit.side) { 1.0 } else { -1.0 });
        }
    }
}

/// `actions` is by unit number. The base trains the usual mix whenever it can.
fn orders_for(knowledge: &Knowledge, actions: &[i64], enemies: &mut Spotter) -> Orders {
    enemies.fill_with_enemies(knowledge, |enemy| enemy.trail == Trail::InView);
    let attack = |unit: &Soldier| {
        let mut nearest = None;
        enemies.each_within(unit.cell, knowledge.roster[unit.kind].range, Kinds::ALL, |enemy| {
            let rank = (unit.cell.spread(enemy.cell), enemy.id);
            if nearest.is_none_or(|best| rank < best) && knowledge.can_hit(unit, enemy.cell) {
                nearest = Some(rank);
            }
        });
        nearest.map(|(_, enemy)| Order::Attack(enemy))
    };
    let command = |unit: &Soldier| {
        let order = match actions[usize::from(unit.number)] {
            0 => None,
            ATTACK => attack(unit),
            EAT => Some(Order::Eat),
            way => Some(Order::Move(Direction::ALL[way as usize - 1])),
        };
        Some(Command { unit: unit.number, order: order?, note: 0 })
    };
    Orders {
        commands: knowledge.units.iter().filter_map(command).collect(),
        train: Kind::usual_mix().nth(knowledge.reserve as usize % 10).filter(|_| knowledge.can_train()),
        ..Orders::default()
    }
}

impl BattleWorlds {
    /// With no actions, it only looks.
    fn advance<'py>(&mut self, py: Python<'py>, actions: Option<&[i64]>) -> PyResult<Step<'py, u8>> {
        let (sides, agents) = (&self.sides, self.sides.iter().sum::<usize>());
        let (mut windows, mut feedback) = (Vec::with_capacity(self.worlds * agents * SPAN), Feedback::default());
        (feedback.rewards, feedback.alive) = (vec![0.0; self.worlds * agents], vec![false; self.worlds * agents]);
        let advance = |(world, fight): (usize, &mut Fight)| {
            let own = world * agents..(world + 1) * agents;
            if actions.is_some() && fight.outcome.is_some() {
                windows.resize(own.end * SPAN, Default::default());
            } else {
                actions.map(|actions| fight.play(sides, &actions[own.clone()])).transpose()?;
                fight.observe(sides, &mut windows);
                fight.reward(sides, &mut feedback.rewards[own.clone()], &mut feedback.alive[own]);
            }
            feedback.add_world(fight.outcome.as_ref(), "round-limit");
            Ok::<_, String>(())
        };
        py.detach(|| self.fights.iter_mut().enumerate().try_for_each(advance)).map_err(LudariumError::new_err)?;
        feedback.step(py, windows.into_flattened().into_flattened(), &[self.worlds, agents, SPAN, SPAN, CHANNELS])
    }
}

#[pymethods]
impl BattleWorlds {
    #[new]
    fn new(choices: &str, worlds: usize, opponent: Option<&str>) -> PyResult<Self> {
        let (board, opponent) = (one_board::<Battle>(choices)?, opponent.map(strategy::<Battle>).transpose()?);
        let scenario = &board.scenario;
        if scenario.round_limit < 2 {
            return Err(wrong("`round_limit` must be at least 2, since the first round is the muster"));
        }
        let most = |side| (scenario.count(side) + if scenario.bases { 1 + scenario.reserve } else { 0 }) as usize;
        let sides: Vec<_> = (0..if opponent.is_some() { 1 } else { 2 }).map(most).collect();
        let area = scenario.map.len().max(scenario.size.pow(2) as usize);
        check_worlds(worlds, (sides.iter().sum::<usize>() * CELLS + area) * CHANNELS)?;
        Ok(Self { board, worlds, sides, opponent, fights: Vec::new() })
    }

    fn reset<'py>(&mut self, py: Python<'py>, seed: u64) -> PyResult<Step<'py, u8>> {
        self.fights.clear();
        let mut fights = Vec::new();
        for world in 0..self.worlds as u64 {
            let seeds = Seeds::of_round(seed, world);
            let fight = py.detach(|| Fight::new(&self.board, &self.sides, self.opponent.as_ref(), seeds));
            fights.push(fight.map_err(LudariumError::new_err)?);
            py.check_signals()?;
        }
        self.fights = fights;
        self.advance(py, None)
    }

    fn step<'py>(&mut self, py: Python<'py>, given: PyReadonlyArrayDyn<i64>) -> PyResult<Step<'py, u8>> {
        if self.fights.iter().all(|fight| fight.outcome.is_some()) {
            return Err(not_under_way());
        }
        let given = actions(&given, &[self.worlds, self.sides.iter().sum()])?;
        if let Some(action) = given.iter().find(|action| !(0..=EAT).contains(*action)) {
            return Err(wrong(format!("an action is from 0 to {EAT}, not {action}")));
        }
        self.advance(py, Some(&given))
    }

    fn render<'py>(&self, py: Python<'py>, world: usize) -> PyResult<Array<'py, u8>> {
        check_world(world, self.worlds)?;
        let battle = &self.fights.get(world).ok_or_else(not_under_way)?.battle;
        let picture = battle.picture(PICTURE_SIDE).expect("battle has pictures");
        rgb(py, picture.width, &picture.palette, &picture.pixels)
    }
}
