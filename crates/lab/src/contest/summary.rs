//! A job's results, worked out from its run file in one pass. A running job and a finished one are read alike.

use std::collections::BTreeMap;

use ludarium_arena::{Elo, Pairing, fit};
use ludarium_core::settings::Values;
use ludarium_core::text::quote;
use ludarium_core::{FaultKind, SeatReport};
use ludarium_store::{Match, RunFile};
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use super::run::Description;
use super::sequence::Sequence;
use crate::{Contest, ContestRun, Decision, GameRow, PlayerCard, Result};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Summary {
    pub run: String,
    pub world: String,
    pub job: Contest,
    pub seed: u64,
    pub hash: String,
    pub agent_steps: u64,
    pub games: u64,
    /// For `compare`, the most that it may play.
    pub planned: u64,
    pub finished: bool,
    #[ts(type = "Record<string, JsonValue>")]
    pub settings: Values,
    pub boards: Vec<String>,
    /// As given. Elsewhere a player is an index into this.
    pub players: Vec<PlayerCard>,
    /// Best first, without the players that cannot play.
    pub standings: Vec<Standing>,
    /// Whether its games are between two. Otherwise ratings mean nothing, and wins decide the order.
    pub is_rated: bool,
    /// What moving first is worth, in a game that has turns.
    pub first_move: Option<Elo>,
    /// What a step of its games is called.
    pub step: &'static str,
    /// Only from `compare`.
    #[serde(flatten)]
    #[ts(skip)]
    pub decision: Option<Decision>,
    /// Only from `play`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(skip)]
    pub matches: Option<Vec<MatchResult>>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Standing {
    /// From 1. Players with the same rating share a place.
    pub rank: usize,
    pub name: String,
    #[serde(flatten)]
    pub record: Record,
    #[serde(flatten)]
    pub rating: Elo,
    pub player: usize,
    pub mean_score: f64,
    #[ts(type = "Record<string, number>")]
    pub losses_by_reason: BTreeMap<String, u64>,
    /// Its faults, and the first game with one.
    pub faults: u64,
    pub first_fault: Option<GameRow>,
    /// Wins, losses and draws against each player.
    pub against: Vec<[u64; 3]>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, TS)]
#[ts(rename = "Tally")]
pub struct Record {
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
}

impl Record {
    pub fn games(self) -> u64 {
        self.wins + self.losses + self.draws
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct MatchResult {
    pub winner: Option<usize>,
    pub reason: String,
    pub steps: u64,
    /// By player.
    pub scores: Vec<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
    /// By player, in a game that makes them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reports: Vec<Value>,
}

impl ContestRun {
    /// With `every_match`, a `play` job lists its matches.
    pub fn summary(&self, every_match: bool) -> Result<Summary> {
        summarise(&self.description, &self.file, every_match)
    }
}

pub(crate) fn summarise(description: &Description, file: &RunFile, every_match: bool) -> Result<Summary> {
    let Description { rules, plan, header, players, .. } = description;
    let (mut tally, mut sequence) = (Tally::new(players.len()), Sequence::of(plan));
    let mut matches = (every_match && matches!(plan.job, Contest::Play { .. })).then(Vec::new);
    description.each_match(file, |played| {
        if let Some(sequence) = &mut sequence {
            // Games that were under way when the test decided are no part of the result.
            if sequence.is_decided() {
                return Ok(());
            }
            sequence.add(&played);
        }
        tally.add(&played);
        if let Some(matches) = &mut matches {
            matches.push(MatchResult::of(description.reports(file, played.game)?, played, description));
        }
        Ok(())
    })?;
    let (planned, is_rated) = (description.planned(), plan.booking(1).seats.len() == 2);
    let (mut standings, first_move) = tally.standings(description, is_rated);
    standings.iter_mut().filter_map(|it| it.first_fault.as_mut()).try_for_each(|row| add_last_words(row, file))?;
    Ok(Summary {
        run: file.path().display().to_string(),
        world: header.world.clone(),
        job: plan.job,
        seed: header.seed,
        hash: tally.hasher.finalize().to_hex()[..32].into(),
        agent_steps: tally.actions,
        games: tally.games,
        planned,
        finished: tally.games == planned || sequence.as_ref().is_some_and(Sequence::is_decided),
        settings: rules.settings(),
        boards: rules.boards(),
        players: players.iter().map(PlayerCard::of).collect(),
        standings,
        is_rated,
        first_move: Some(first_move).filter(|_| rules.manner().has_first_move),
        step: rules.manner().step,
        decision: sequence.map(Sequence::decision),
        matches,
    })
}

/// A crash's cause is usually in its stderr. The stored explanation lacks that, since the opponent may read it.
fn add_last_words(row: &mut GameRow, file: &RunFile) -> Result<()> {
    let Some(fault) = row.fault.as_mut().filter(|_| row.reason == FaultKind::Crash.reason()) else { return Ok(()) };
    let log = file.details(row.game)?.logs.into_iter().find(|log| log.player == fault.player);
    // Python's last line names the cause. Java's and Node's are indented places below it.
    let is_plain =
        |line: &&str| line.starts_with(|first: char| !first.is_whitespace()) && !line.starts_with("Node.js v");
    if let Some(line) = log.as_ref().and_then(|log| log.stderr.lines().rfind(is_plain)) {
        fault.explanation += &format!(". It wrote {}", quote(line));
    }
    Ok(())
}

impl MatchResult {
    fn of(reports: Vec<SeatReport>, played: Match, description: &Description) -> Self {
        let mut reports: Vec<_> = played.seats.iter().zip(reports).collect();
        reports.sort_by_key(|(player, _)| **player);
        let reports = reports.into_iter().map(|(_, report)| report.figures).collect();
        let mut scores = vec![0.0; played.seats.len()];
        played.seats.iter().zip(played.scores).for_each(|(&player, score)| scores[player] = score);
        let fault = played.fault.map(|(culprit, fault)| format!("{} {fault}", description.players[culprit].name));
        Self { winner: played.winner, reason: played.reason, steps: played.steps, scores, fault, reports }
    }
}

struct Tally {
    games: u64,
    actions: u64,
    hasher: blake3::Hasher,
    records: Vec<Record>,
    scores: Vec<f64>,
    losses_by_reason: Vec<BTreeMap<String, u64>>,
    faults: Vec<(u64, Option<GameRow>)>,
    /// By first and second player: the first's wins, losses and draws, and every game's digest.
    pairings: BTreeMap<(usize, usize), ([u64; 3], Vec<u64>)>,
}

impl Tally {
    fn new(players: usize) -> Self {
        Self {
            games: 0,
            actions: 0,
            hasher: blake3::Hasher::new(),
            records: vec![Record::default(); players],
            scores: vec![0.0; players],
            losses_by_reason: vec![BTreeMap::new(); players],
            faults: vec![(0, None); players],
            pairings: BTreeMap::new(),
        }
    }

    fn add(&mut self, played: &Match) {
        self.games += 1;
        self.actions = self.actions.saturating_add(played.actions);
        for number in played.seats.iter().map(|&player| player as u64).chain([played.digest]) {
            self.hasher.update(&number.to_le_bytes());
        }
        for (&player, score) in played.seats.iter().zip(&played.scores) {
            self.scores[player] += score;
            match played.winner {
                None => self.records[player].draws += 1,
                Some(winner) if winner == player => self.records[player].wins += 1,
                Some(_) => {
                    self.records[player].losses += 1;
                    match self.losses_by_reason[player].get_mut(&played.reason) {
                        Some(losses) => *losses += 1,
                        None => _ = self.losses_by_reason[player].insert(played.reason.clone(), 1),
                    }
                }
            }
        }
        if let Some((culprit, _)) = played.fault {
            let (count, first) = &mut self.faults[culprit];
            *count += 1;
            first.get_or_insert_with(|| played.clone().into());
        }
        if let [first, second] = played.seats[..] {
            let (results, digests) = self.pairings.entry((first, second)).or_default();
            results[played.winner.map_or(2, |winner| usize::from(winner == second))] += 1;
            digests.push(played.digest);
        }
    }

    fn standings(&mut self, description: &Description, is_rated: bool) -> (Vec<Standing>, Elo) {
        let players = &description.players;
        let rated: Vec<_> =
            (0..players.len()).filter(|&it| players[it].problem.is_none() || self.records[it].games() > 0).collect();
        let place = |player| rated.binary_search(&player).expect("it has played");
        let mut against = vec![vec![[0; 3]; players.len()]; players.len()];
        let mut pairings = Vec::new();
        for (&(first, second), &mut ([wins, losses, draws], ref mut digests)) in &mut self.pairings {
            for (player, other, results) in
                [(first, second, [wins, losses, draws]), (second, first, [losses, wins, draws])]
            {
                against[player][other].iter_mut().zip(results).for_each(|(total, count)| *total += count);
            }
            digests.sort_unstable();
            digests.dedup();
            pairings.push(Pairing {
                first: place(first),
                second: place(second),
                games: wins + losses + draws,
                points: wins as f64 + draws as f64 / 2.0,
                distinct_games: digests.len() as u64,
            });
        }
        let ratings = fit(rated.len(), &pairings);
        let standing = |(&player, rating): (&usize, Elo)| Standing {
            rank: 1,
            name: players[player].name.clone(),
            record: self.records[player],
            rating,
            player,
            mean_score: self.scores[player] / self.records[player].games().max(1) as f64,
            losses_by_reason: std::mem::take(&mut self.losses_by_reason[player]),
            faults: self.faults[player].0,
            first_fault: self.faults[player].1.take(),
            against: std::mem::take(&mut against[player]),
        };
        let mut standings: Vec<_> = rated.iter().zip(ratings.players).map(standing).collect();
        // To a tenth of a point, so that equal records tie and stay in the order given.
        let level = |standing: &Standing| {
            std::cmp::Reverse(if is_rated {
                (standing.rating.elo * 10.0).round() as i64
            } else {
                standing.record.wins as i64
            })
        };
        standings.sort_by_key(level);
        for place in 1..standings.len() {
            let is_tied = level(&standings[place]) == level(&standings[place - 1]);
            standings[place].rank = if is_tied { standings[place - 1].rank } else { place + 1 };
        }
        (standings, ratings.first_move)
    }
}
