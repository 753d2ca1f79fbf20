//! A contest's tables.

use std::io::Write;

use serde_json::{Value, json};

use crate::table::Table;
use crate::{ContestRun, Export, Result, Standing};

/// With the share of its games that it won, counting a draw as half.
fn marks(standing: &Standing) -> Value {
    let (mut row, record) = (json!(standing), standing.record);
    let share = (record.wins as f64 + record.draws as f64 / 2.0) / record.games().max(1) as f64;
    row["percent"] = ((1000.0 * share).round() / 10.0).into();
    row
}

impl ContestRun {
    pub(crate) fn export(&self, export: &Export, out: &mut dyn Write) -> Result<()> {
        match export.what.as_str() {
            "standings" => export.check_whole().and_then(|()| self.export_standings(export, out)),
            "games" => export.check_whole().and_then(|()| self.export_games(export, out)),
            "rules" => export.check_whole().and_then(|()| self.export_rules(export, out)),
            "round" | "picture" => self.reel(export.at.unwrap_or(1))?.export(export, out),
            _ => Err(export.unknown("standings, games, rules, round")),
        }
    }

    fn export_standings(&self, export: &Export, out: &mut dyn Write) -> Result<()> {
        let columns = [
            "rank", "name", "wins", "losses", "draws", "elo", "elo_low", "elo_high", "faults", "authors", "problem",
            "percent",
        ];
        let (mut table, summary) = (Table::new(export.format, &columns, out)?, self.summary(false)?);
        let absent = summary.players.iter().enumerate().filter(|(_, player)| player.problem.is_some());
        let rows = summary.standings.iter().map(|standing| (standing.player, marks(standing)));
        for (player, mut row) in rows.chain(absent.map(|(place, player)| (place, json!(player)))) {
            row["authors"] = summary.players[player].authors.join("; ").into();
            table.write_fields(&row)?;
        }
        table.finish()
    }

    fn export_rules(&self, export: &Export, out: &mut dyn Write) -> Result<()> {
        let mut table = Table::new(export.format, &["player", "file", "line", "rule", "tried", "fired"], out)?;
        for (player, uses) in self.description.players.iter().zip(self.rule_uses()?) {
            for mut row in uses.iter().map(|rule| json!(rule)) {
                row["player"] = player.name.as_str().into();
                table.write_fields(&row)?;
            }
        }
        table.finish()
    }

    fn export_games(&self, export: &Export, out: &mut dyn Write) -> Result<()> {
        let columns = ["game", "round", "board", "first", "second", "winner", "reason", "steps", "fault", "scores"];
        let (mut table, players) = (Table::new(export.format, &columns, out)?, &self.description.players);
        let (boards, per_round) = (self.description.rules.boards(), self.description.plan.schedule.games_per_round());
        let name = |player: Option<&usize>| -> Value { json!(player.map(|&player| &players[player].name)) };
        self.each_match(|played| {
            table.write([
                json!(played.game),
                json!(played.game.div_ceil(per_round)),
                json!(boards[played.board]),
                name(played.seats.first()),
                name(played.seats.get(1)),
                name(played.winner.as_ref()),
                json!(played.reason),
                json!(played.steps),
                json!(played.fault.map(|(culprit, fault)| format!("{} {fault}", players[culprit].name))),
                json!(played.scores.iter().map(f64::to_string).collect::<Vec<_>>().join(" ")),
            ])
        })?;
        table.finish()
    }
}
