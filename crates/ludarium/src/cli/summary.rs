//! A contest's summary in words and a table.

use comfy_table::{CellAlignment, Table, presets};
use ludarium_core::text::count;
use ludarium_lab::{Contest, Decision, Elo, MatchResult, Summary, Verdict};
use serde_json::Value;

use super::report::shell_word;

const MATCHES_SHOWN: usize = 20;

pub fn describe_contest(summary: &Summary) -> Vec<String> {
    let games = match summary.finished {
        true => count(summary.games, "game"),
        false => format!("unfinished, {} of {}", summary.games, count(summary.planned, "game")),
    };
    let mut parts = vec![format!("{} {}: {games} on {}", summary.world, summary.job.name(), summary.boards.join(", "))];
    let listed = summary.matches.as_ref().filter(|matches| matches.len() <= MATCHES_SHOWN);
    parts.extend(listed.map(|matches| lines(matches.iter().map(|played| describe(played, summary)))));
    match &summary.decision {
        Some(decision) => parts.push(verdict(decision, summary)),
        None if summary.games > 1 || listed.is_none() => parts.push(standings(summary)),
        None => {}
    }
    if listed.is_none() {
        parts.push(faults(summary));
    }
    let absent =
        summary.players.iter().filter_map(|it| Some(format!("{} cannot play: {}", it.name, it.problem.as_ref()?)));
    parts.push(lines(absent.map(|text| text.replace('\n', "\n    "))));
    if summary.players.iter().any(|it| it.problem.is_some()) {
        parts.push(format!("To enter a mended one: ludarium resume {} --replace PLAYER", shell_word(&summary.run)));
    }
    parts
}

fn lines(lines: impl Iterator<Item = String>) -> String {
    lines.collect::<Vec<_>>().join("\n")
}

fn describe(played: &MatchResult, summary: &Summary) -> String {
    let result = played.winner.map_or("A draw".into(), |winner| format!("{} won", summary.players[winner].name));
    let fault = played.fault.as_ref().map(|fault| format!(": {fault}")).unwrap_or_default();
    let scores: Vec<_> = played.scores.iter().map(|score| format!("{}", (score * 100.0).round() / 100.0)).collect();
    let is_plain = played.scores.iter().all(|score| [0.0, 1.0].contains(score));
    let scores = if is_plain { String::new() } else { format!(". Scores: {}", scores.join(", ")) };
    let reports = played.reports.iter().zip(&summary.players).filter(|_| summary.games == 1);
    let reports: String = reports.map(|(report, player)| format!("\n  {}: {}", player.name, figures(report))).collect();
    format!("{result} after {} ({}){fault}{scores}{reports}", count(played.steps, summary.step), played.reason)
}

/// Each of a report's figures, with those that are by type added up.
fn figures(report: &Value) -> String {
    fn total(value: &Value) -> f64 {
        value.as_f64().unwrap_or_else(|| value.as_object().into_iter().flatten().map(|(_, part)| total(part)).sum())
    }
    let figure = |(name, value): (&String, &Value)| format!("{name} {}", (total(value) * 100.0).round() / 100.0);
    report.as_object().into_iter().flatten().map(figure).collect::<Vec<_>>().join(", ")
}

fn signed(points: f64) -> String {
    format!("{:+}", points.round() as i64)
}

fn interval(rating: Elo) -> String {
    format!("{} to {}", signed(rating.elo_low), signed(rating.elo_high))
}

fn standings(summary: &Summary) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header([
        "#",
        "Player",
        "Won",
        "Lost",
        "Drawn",
        "Faults",
        "Mean score",
        "Elo",
        "95% interval",
    ]);
    for it in &summary.standings {
        let counts = [it.record.wins, it.record.losses, it.record.draws, it.faults].map(|count| count.to_string());
        let rating = [format!("{:.2}", it.mean_score), signed(it.rating.elo), interval(it.rating)];
        table.add_row(
            [it.rank.to_string(), it.name.clone()].into_iter().chain(counts).chain(rating).collect::<Vec<_>>(),
        );
    }
    let has_draws = summary.standings.iter().any(|standing| standing.record.draws > 0);
    // Where a win scores 1 and a loss 0, the mean score says nothing new.
    let has_scores =
        summary.standings.iter().any(|it| it.mean_score != it.record.wins as f64 / it.record.games().max(1) as f64);
    let shown = [true, true, true, true, has_draws, true, has_scores, summary.is_rated, summary.is_rated];
    for column in table.column_iter_mut().filter(|column| column.index != 1) {
        column.set_cell_alignment(CellAlignment::Right);
        if !shown[column.index] {
            column.set_constraint(comfy_table::ColumnConstraint::Hidden);
        }
    }
    let worth = |elo: Elo| format!("\n\nMoving first is worth {} Elo ({}).", signed(elo.elo), interval(elo));
    table.trim_fmt() + &summary.first_move.map(worth).unwrap_or_default()
}

fn faults(summary: &Summary) -> String {
    lines(summary.standings.iter().filter_map(|standing| {
        let (row, faults) = (standing.first_fault.as_ref()?, count(standing.faults, "game"));
        Some(format!(
            "{} lost {faults} by a fault. In game {} it {}.",
            standing.name,
            row.game,
            row.fault.as_ref()?.explanation
        ))
    }))
}

fn verdict(decision: &Decision, summary: &Summary) -> String {
    let (new, old) = (&summary.players[0].name, &summary.players[1].name);
    let sentence = match (decision.verdict, summary.job) {
        (Verdict::Better, _) => format!("better: {new} is stronger than {old}."),
        (Verdict::NotBetter, Contest::Compare { elo1, .. }) => {
            format!("not-better: {new} is not {elo1} Elo stronger than {old}.")
        }
        _ if decision.repeating => {
            format!(
                "undecided: the same {} kept repeating, and a repeated game is no new evidence.",
                count(decision.distinct_games, "game")
            )
        }
        _ => "undecided: the test needs more games.".into(),
    };
    let record = summary.standings.iter().find(|it| it.player == 0).map(|it| it.record).unwrap_or_default();
    format!(
        "{sentence}\n{new} won {}, lost {} and drew {}: {} Elo ({}). The log likelihood ratio is {:.2}; ±{:.2} decides.",
        record.wins,
        record.losses,
        record.draws,
        signed(decision.elo.elo),
        interval(decision.elo),
        decision.llr,
        decision.llr_bound
    )
}
