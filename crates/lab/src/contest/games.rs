//! Single games of a run: listed, replayed, and gathered for a page that stands alone.

use ludarium_core::Depth;
use ludarium_core::RuleUse;
use ludarium_referee::Line;
use ludarium_store::Match;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use ts_rs::TS;

use super::rules::Played;
use crate::{ContestRun, Error, PlayerCard, Reel, Result, Summary};

const PAGE: usize = 100;
/// A page that stands alone holds no more than this, so that it can be mailed and opens at once.
const HANDOUT_GAMES: usize = 10_000;
const HANDOUT_ACTIONS: u64 = 2_000_000;
const HANDOUT_BYTES: usize = 20 << 20;
/// In one player's page, the first games are analysed until they have this many actions.
const ANALYSED_ACTIONS: u64 = 50_000;

#[derive(Clone, Debug, Serialize, TS)]
pub struct GameRow {
    pub game: u64,
    pub board: usize,
    pub seats: Vec<usize>,
    pub winner: Option<usize>,
    pub reason: String,
    pub steps: u64,
    /// By seat.
    pub scores: Vec<f64>,
    pub fault: Option<GameFault>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct GameFault {
    pub player: usize,
    /// Continues a sentence about the player.
    pub explanation: String,
}

impl From<Match> for GameRow {
    fn from(Match { game, board, seats, winner, reason, steps, scores, fault, .. }: Match) -> Self {
        let fault = fault.map(|(player, explanation)| GameFault { player, explanation });
        Self { game, board, seats, winner, reason, steps, scores, fault }
    }
}

#[derive(Debug, Default, Deserialize, TS)]
#[serde(default)]
#[ts(optional_fields)]
pub struct Filter {
    pub player: Option<usize>,
    pub opponent: Option<usize>,
    pub loser: Option<usize>,
    pub board: Option<usize>,
    pub reason: Option<String>,
    /// From 0.
    pub page: Option<usize>,
}

impl Filter {
    fn admits(&self, played: &Match) -> bool {
        [self.player, self.opponent, self.loser].iter().flatten().all(|player| played.seats.contains(player))
            && self.loser.is_none_or(|loser| played.winner.is_some_and(|winner| winner != loser))
            && self.board.is_none_or(|board| board == played.board)
            && self.reason.as_ref().is_none_or(|reason| *reason == played.reason)
    }
}

#[derive(Serialize, TS)]
pub struct GamePage {
    /// On all pages.
    pub total: usize,
    pub per_page: usize,
    pub rows: Vec<GameRow>,
}

#[derive(Serialize, TS)]
pub struct Replay {
    #[serde(flatten)]
    pub row: GameRow,
    /// It holds every step.
    #[ts(type = "JsonValue")]
    pub frame: Box<RawValue>,
    /// For each action. Empty if no program played.
    pub microseconds: Vec<u32>,
    pub logs: Vec<PlayerLog>,
}

#[derive(Debug, Serialize, TS)]
pub struct PlayerLog {
    pub player: usize,
    pub stderr: String,
    pub lines: Vec<Line>,
}

impl From<ludarium_store::Log> for PlayerLog {
    fn from(log: ludarium_store::Log) -> Self {
        Self { player: log.player, stderr: log.stderr, lines: serde_json::from_value(log.lines).unwrap_or_default() }
    }
}

/// Whom a page is for. Only the owner of the run sees what other players wrote, or where their files are.
#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    Owner,
    /// With only that player's games.
    Player(usize),
    Everyone,
}

/// A contest for a page that stands alone.
#[derive(Serialize, TS)]
pub struct ContestHandout {
    pub summary: Summary,
    /// The player that it is for, if only one.
    pub player: Option<usize>,
    /// Each game's [`Replay`] as JSON, left for the page to parse when it is wanted.
    pub replays: Vec<String>,
    /// As JSON too, for the first of those games.
    pub analyses: Vec<String>,
    pub rows: Vec<GameRow>,
    /// The games that did not fit.
    pub left_out: u64,
    /// By player.
    pub rule_uses: Vec<Vec<RuleUse>>,
}

impl ContestRun {
    pub fn games(&self, filter: &Filter) -> Result<GamePage> {
        let mut page = GamePage { total: 0, per_page: PAGE, rows: Vec::new() };
        self.each_match(|played| {
            if filter.admits(&played) {
                page.rows.extend((page.total / PAGE == filter.page.unwrap_or(0)).then(|| played.into()));
                page.total += 1;
            }
            Ok(())
        })?;
        Ok(page)
    }

    pub fn reel(&self, game: u64) -> Result<Reel> {
        let played = self.file.one_match(game)?.ok_or_else(|| Error::Usage(format!("this run has no game {game}")))?;
        let (result, details) = (self.description.vet(&self.file, played)?, self.file.details(game)?);
        Ok(Reel {
            rules: self.description.rules.clone(),
            played: Played { result, details },
            file: self.file.path().into(),
        })
    }

    pub fn handout(&self, audience: Audience) -> Result<ContestHandout> {
        let player = if let Audience::Player(player) = audience { Some(player) } else { None };
        let mut summary = self.summary(false)?;
        summary.run = crate::run::name_of(&self.file);
        let is_for = |other| [Audience::Owner, Audience::Player(other)].contains(&audience);
        for (_, card) in summary.players.iter_mut().enumerate().filter(|(other, _)| !is_for(*other)) {
            let problem = card.problem.take().map(|_| "it could not be launched".into());
            *card = PlayerCard { name: std::mem::take(&mut card.name), problem, ..PlayerCard::default() };
        }
        summary.standings.iter_mut().filter(|it| !is_for(it.player)).for_each(|standing| standing.first_fault = None);
        let (games, mut left_out) = self.games_that_fit(&Filter { player, ..Filter::default() })?;
        let (mut replays, mut analyses, mut rows, mut actions) = (Vec::new(), Vec::new(), Vec::new(), 0u64);
        let mut bytes = 0;
        for game in games {
            if bytes > HANDOUT_BYTES {
                left_out += 1;
                continue;
            }
            let reel = self.reel(game)?;
            if player.is_some() && actions < ANALYSED_ACTIONS {
                analyses.push(serde_json::to_string(&reel.analysis(Depth::Quick)?).expect("plain data"));
                actions = actions.saturating_add(reel.played.result.actions);
            }
            let mut replay = reel.replay()?;
            replay.logs.retain(|log| is_for(log.player));
            replays.push(serde_json::to_string(&replay).expect("plain data"));
            bytes += replays.last().map_or(0, String::len);
            rows.push(replay.row);
        }
        let mut rule_uses = self.rule_uses()?;
        rule_uses.iter_mut().enumerate().filter(|(other, _)| !is_for(*other)).for_each(|(_, uses)| uses.clear());
        Ok(ContestHandout { rule_uses, summary, player, replays, analyses, rows, left_out })
    }

    /// Games with faults first, then the earliest; and how many are left out.
    fn games_that_fit(&self, filter: &Filter) -> Result<(Vec<u64>, u64)> {
        let (mut by_fault, mut total) = ([Vec::new(), Vec::new()], 0);
        self.each_match(|played| {
            let games = &mut by_fault[usize::from(played.fault.is_none())];
            if filter.admits(&played) {
                total += 1;
                games.extend((games.len() < HANDOUT_GAMES).then_some((played.game, played.actions)));
            }
            Ok(())
        })?;
        let mut actions = 0u64;
        let fits = |&(_, cost): &(u64, u64)| {
            actions = actions.saturating_add(cost);
            actions <= HANDOUT_ACTIONS
        };
        let mut games: Vec<_> =
            by_fault.concat().into_iter().take(HANDOUT_GAMES).take_while(fits).map(|it| it.0).collect();
        games.sort_unstable();
        let left_out = total - games.len() as u64;
        Ok((games, left_out))
    }
}
