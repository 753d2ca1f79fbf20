//! A job's report, as text or JSON.

use comfy_table::{CellAlignment, Table, presets};
use ludarium_core::text::count;
use ludarium_lab::{Evolved, Findings, Mean, Report, Result, Totals};

use super::summary::describe_contest;
use crate::console::{say, say_json};

pub fn print(report: &Report, json: bool) -> Result<()> {
    let (mut parts, run, seed, hash) = match report {
        _ if json => return say_json(report),
        Report::Contest(it) => (describe_contest(it), &it.run, it.seed, &it.hash),
        Report::Simulation(it) => (describe_world(it), &it.run, it.seed, &it.hash),
        Report::Evolution(it) => (describe_evolution(it), &it.run, it.seed, &it.hash),
        Report::Sweep(it) => (describe_sweep(it), &it.run, it.seed, &it.hash),
    };
    let (advice, command) = if report.is_finished() { ("Charts and replays", "open") } else { ("To go on", "resume") };
    parts.push(format!("Seed {seed}, hash {hash}\n{advice}: ludarium {command} {}", shell_word(run)));
    parts.retain(|part| !part.is_empty());
    say(parts.join("\n\n"))
}

pub fn shell_word(path: &str) -> String {
    shlex::try_quote(path).map_or(path.into(), Into::into)
}

fn describe_world(totals: &Totals) -> Vec<String> {
    let figures = &totals.figures;
    let share = |bots: u64| 100 * bots / figures.bots.max(1);
    let living = match totals.extinct_at {
        Some(turn) => format!("The last bot died in turn {turn}."),
        None => format!(
            "{} in {}: {}% live on light, {}% on prey and {}% on minerals, and {}% are in colonies.",
            count(figures.bots, "bot"),
            count(totals.clades as u64, "clade"),
            share(figures.on_light),
            share(figures.on_prey),
            share(figures.on_minerals),
            share(figures.bonded),
        ),
    };
    let (births, kills, turns) =
        (count(figures.births, "birth"), count(figures.kills, "kill"), count(figures.agent_steps, "bot turn"));
    let size = format!("{}x{}", totals.settings["width"], totals.settings["height"]);
    let predators = totals.predators.as_ref().map(|clade| {
        let run = shell_word(&totals.run);
        format!("The greatest predators: {clade}.\nHow they arose: ludarium export {run} descent --clade prey")
    });
    vec![
        format!("{} {size}: {}", totals.world, count(figures.steps, "turn")),
        format!("{living}\n{births} and {kills} in {turns}."),
        predators.unwrap_or_default(),
    ]
}

fn describe_evolution(evolved: &Evolved) -> Vec<String> {
    let (generations, evaluations) =
        (count(evolved.generations, "generation"), count(evolved.evaluations, "evaluation"));
    let state = if evolved.finished { "" } else { "unfinished, " };
    let heading = format!("{} evolve: {state}{generations} and {evaluations}", evolved.world);
    let Some(champion) = &evolved.champion else { return vec![heading] };
    let others: Vec<_> = evolved.yardsticks.iter().map(|it| format!("{} {:.2}", it.name, it.exam.fitness)).collect();
    let exam = format!(
        "The champion is the leader of generation {}. Its fitness in the exam is {:.2} ({}).",
        champion.generation,
        champion.exam.fitness,
        others.join(", ")
    );
    let mut table = Table::new();
    table.load_style(presets::NOTHING);
    for finding in &evolved.findings {
        let value =
            if finding.is_share { format!("{:.1}%", 100.0 * finding.value) } else { format!("{:.1} ", finding.value) };
        table.add_row([value, finding.about.clone()]);
    }
    table.column_iter_mut().take(1).for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    let card = (!table.is_empty()).then(|| format!("In rounds that it has never met:\n{}", table.trim_fmt()));
    let keep = format!(
        "To keep it: ludarium export {} champion -o champion.{}",
        shell_word(&evolved.run),
        evolved.strategy_file
    );
    vec![heading, exam, card.unwrap_or_default(), keep]
}

fn describe_sweep(findings: &Findings) -> Vec<String> {
    let cell = |mean: &Option<Mean>| {
        mean.map_or(String::new(), |Mean { mean, margin }| {
            let places = [100.0, 10.0].iter().filter(|&&below| mean.abs().max(margin.unwrap_or(0.0)) < below).count();
            format!("{mean:.places$}{}", margin.map(|margin| format!(" ± {margin:.places$}")).unwrap_or_default())
        })
    };
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .set_header(["", "runs"].into_iter().chain(findings.columns.iter().map(String::as_str)).collect::<Vec<_>>());
    for variant in &findings.variants {
        let row = [variant.label.clone(), variant.runs.len().to_string()]
            .into_iter()
            .chain(variant.outcomes.iter().map(cell));
        table.add_row(row.collect::<Vec<_>>());
    }
    table.column_iter_mut().skip(1).for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    let heading = format!(
        "{} sweep: {} of {}. Means over the seeds, with 95% intervals",
        findings.world,
        findings.runs,
        count(findings.planned, "run")
    );
    vec![heading, table.trim_fmt()]
}
