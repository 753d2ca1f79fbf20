//! The matches of a contest.

use rusqlite::{Row, params};
use serde_json::to_string;

use crate::error::on;
use crate::reader::json;
use crate::{Details, Error, Log, Match, Problem, RunFile, Writer};

/// The tables that these methods need.
pub const MATCHES: &str = include_str!("matches.sql");

const MATCH: &str =
    "SELECT game, board, seats, winner, reason, steps, actions, scores, digest, culprit, fault FROM matches";

const INSERT: &str = "INSERT INTO matches (game, board, seats, winner, reason, steps, actions, scores, digest, culprit, \
    fault, recording, times) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
const INSERT_REPORTED: &str = "INSERT INTO matches (game, board, seats, winner, reason, steps, actions, scores, digest, \
    culprit, fault, recording, times, report) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";

impl RunFile {
    pub fn count_matches(&self) -> Result<u64, Error> {
        self.figure("SELECT count(*) FROM matches")
    }

    /// The numbers of the games that were played, in order.
    pub fn games(&self) -> Result<Vec<u64>, Error> {
        self.numbers("SELECT game FROM matches ORDER BY game", &[])
    }

    /// Shows `visit` every match in order, holding one at a time.
    pub fn each_match<E: From<Error>>(&self, mut visit: impl FnMut(Match) -> Result<(), E>) -> Result<(), E> {
        let mut statement = on(&self.path, || Ok(self.connection.prepare(&format!("{MATCH} ORDER BY game"))?))?;
        let mut rows = statement.raw_query();
        while let Some(played) = on(&self.path, || rows.next()?.map(read_match).transpose())? {
            visit(played)?;
        }
        Ok(())
    }

    pub fn one_match(&self, game: u64) -> Result<Option<Match>, Error> {
        Ok(self.rows(&format!("{MATCH} WHERE game = ?"), [game as i64], read_match)?.pop())
    }

    pub fn details(&self, game: u64) -> Result<Details, Error> {
        let logs = self.rows("SELECT player, stderr, lines FROM logs WHERE game = ?", [game], |row| {
            Ok(Log { player: row.get(0)?, stderr: row.get(1)?, lines: json(row, 2)? })
        })?;
        let mut blobs = self.rows("SELECT recording, times FROM matches WHERE game = ?", [game], |row| {
            Ok((row.get(0)?, row.get::<_, Option<Vec<u8>>>(1)?.unwrap_or_default()))
        })?;
        let (recording, times) = blobs.pop().ok_or_else(|| self.missing(game))?;
        let times = times.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
        Ok(Details { recording, times, logs, report: None })
    }

    /// Only of a game that makes reports.
    pub fn report(&self, game: u64) -> Result<String, Error> {
        let mut reports = self.rows("SELECT report FROM matches WHERE game = ?", [game], |row| Ok(row.get(0)?))?;
        reports.pop().ok_or_else(|| self.missing(game))
    }

    fn missing(&self, game: u64) -> Error {
        self.damaged(format!("game {game} is missing"))
    }
}

impl Writer {
    pub fn add_match(&self, played: &Match, details: &Details) -> Result<(), Error> {
        self.write(|connection| {
            let times: Vec<u8> = details.times.iter().flat_map(|time| time.to_le_bytes()).collect();
            let (culprit, fault) = played.fault.as_ref().map(|(culprit, fault)| (culprit, fault)).unzip();
            let row = params![
                played.game,
                played.board,
                to_string(&played.seats)?,
                played.winner,
                played.reason,
                played.steps,
                played.actions,
                to_string(&played.scores)?,
                played.digest as i64,
                culprit,
                fault,
                details.recording,
                (!times.is_empty()).then_some(times),
                details.report,
            ];
            // The file of a game without reports need not have a column for them.
            let (insert, row) =
                if details.report.is_some() { (INSERT_REPORTED, row) } else { (INSERT, &row[..row.len() - 1]) };
            connection.prepare_cached(insert)?.execute(row)?;
            for log in &details.logs {
                let row = params![played.game, log.player, log.stderr, log.lines.to_string()];
                connection.prepare_cached("INSERT INTO logs VALUES (?, ?, ?, ?)")?.execute(row)?;
            }
            Ok(())
        })
    }

    pub fn remove_games_after(&self, game: u64) -> Result<(), Error> {
        self.remove("game > ?", game)
    }

    pub fn remove_games_of(&self, player: usize) -> Result<(), Error> {
        self.remove("EXISTS (SELECT 1 FROM json_each(seats) WHERE value = ?)", player as u64)
    }

    fn remove(&self, condition: &str, parameter: u64) -> Result<(), Error> {
        let games = format!("SELECT game FROM matches WHERE {condition}");
        let remove = |table| self.execute(&format!("DELETE FROM {table} WHERE game IN ({games})"), &[parameter]);
        ["logs", "matches"].into_iter().try_for_each(remove)
    }

    /// Renumbers games to leave room at the end of each round, which grows from `old` games to `new`.
    pub fn widen_rounds(&self, old: u64, new: u64) -> Result<(), Error> {
        for table in ["matches", "logs"] {
            // By way of negative numbers, so that no two rows ever share one.
            let moved = format!("UPDATE {table} SET game = -(game + (game - 1) / ?1 * ?2) WHERE game > ?1");
            self.execute(&moved, &[old, new - old])?;
            self.execute(&format!("UPDATE {table} SET game = -game WHERE game < 0"), &[])?;
        }
        Ok(())
    }
}

fn read_match(row: &Row) -> Result<Match, Problem> {
    Ok(Match {
        game: row.get(0)?,
        board: row.get(1)?,
        seats: json(row, 2)?,
        winner: row.get(3)?,
        reason: row.get(4)?,
        steps: row.get(5)?,
        actions: row.get(6)?,
        scores: json(row, 7)?,
        digest: row.get::<_, i64>(8)? as u64,
        fault: row.get::<_, Option<usize>>(9)?.zip(row.get(10)?),
    })
}
