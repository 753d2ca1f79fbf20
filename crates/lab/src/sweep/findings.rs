use std::io::Write;

use ludarium_arena::Mean;
use ludarium_core::settings::Values;
use ludarium_store::RunFile;
use serde::Serialize;
use serde_json::{Value, json};
use ts_rs::TS;

use super::outcome::{Outcome, axes};
use super::plan::{Plan, path_of};
use crate::chart::{Line, write_svg};
use crate::run::job_of;
use crate::table::Table;
use crate::{Export, Format, Job, Progress, Result, Run, Worlds};

const CURVE_STEPS: u32 = 100;

pub struct SweepRun {
    pub(crate) file: RunFile,
}

#[derive(Serialize, TS)]
pub struct Findings {
    pub run: String,
    pub world: String,
    pub job: Job,
    pub seed: u64,
    pub hash: String,
    pub agent_steps: u64,
    /// Those that are done.
    pub runs: u64,
    pub planned: u64,
    pub finished: bool,
    /// The names of the outcomes.
    pub columns: Vec<String>,
    pub curve_title: &'static str,
    pub curve_unit: &'static str,
    pub variants: Vec<Variant>,
}

/// One combination of settings, over its seeds.
#[derive(Serialize, TS)]
pub struct Variant {
    pub label: String,
    /// The numbers of its runs that are done.
    pub runs: Vec<u64>,
    /// By column.
    pub outcomes: Vec<Option<Mean>>,
    pub curve: Vec<(f64, Mean)>,
}

fn outcomes(file: &RunFile) -> Result<Vec<Outcome>> {
    Ok(file.select("SELECT * FROM outcomes WHERE run > 0 ORDER BY run", &[])?)
}

pub(super) fn findings(file: &RunFile) -> Result<Findings> {
    let (plan, header, outcomes) = (Plan::of(file)?, file.header()?, outcomes(file)?);
    let all_figures: Values = outcomes.iter().flat_map(|outcome| outcome.figures.clone()).collect();
    let columns: Vec<String> = all_figures.keys().cloned().collect();
    let xs = || outcomes.iter().flat_map(|outcome| &outcome.curve).map(|point| point.0);
    let (start, end) = (xs().reduce(f64::min).unwrap_or(0.0), xs().fold(0.0, f64::max));
    let variant = |variant: usize| {
        let own: Vec<_> = outcomes.iter().filter(|outcome| plan.variant_of(outcome.run) == variant).collect();
        let mean = |of: &dyn Fn(&Outcome) -> Option<f64>| {
            Mean::of(&own.iter().filter_map(|outcome| of(outcome)).collect::<Vec<_>>())
        };
        let xs = (0..=CURVE_STEPS).map(|step| start + (end - start) * f64::from(step) / f64::from(CURVE_STEPS));
        Variant {
            label: plan.label(variant),
            runs: own.iter().map(|outcome| outcome.run).collect(),
            outcomes: columns.iter().map(|column| mean(&|outcome| outcome.figures.get(column)?.as_f64())).collect(),
            curve: xs.filter_map(|x| Some((x, mean(&|outcome| outcome.curve_at(x))?))).collect(),
        }
    };
    let hashes: String = outcomes.iter().map(|outcome| outcome.hash.as_str()).collect();
    let (curve_title, curve_unit) = axes(&plan.job);
    Ok(Findings {
        run: file.path().display().to_string(),
        world: header.world,
        job: job_of(file)?,
        seed: header.seed,
        hash: blake3::hash(hashes.as_bytes()).to_hex()[..32].into(),
        agent_steps: outcomes.iter().fold(0, |sum, outcome| sum.saturating_add(outcome.agent_steps)),
        runs: outcomes.len() as u64,
        planned: plan.runs,
        finished: outcomes.len() as u64 == plan.runs,
        variants: (0..plan.variants.len()).map(variant).collect(),
        columns,
        curve_title,
        curve_unit,
    })
}

impl SweepRun {
    pub fn findings(&self) -> Result<Findings> {
        findings(&self.file)
    }

    pub(crate) fn progress(&self) -> Result<(u64, Option<u64>)> {
        Ok((self.file.figure("SELECT count(*) FROM outcomes")?, Some(Plan::of(&self.file)?.runs)))
    }

    pub(crate) fn verify(&self, worlds: Worlds, progress: &mut dyn FnMut(Progress)) -> Result<()> {
        for (done, stored) in (1..).zip(outcomes(&self.file)?) {
            let run = Run::open(worlds, &path_of(self.file.path(), stored.run))?;
            run.verify(worlds, &mut |_| {})?;
            let found = Outcome::of(stored.run, &run)?;
            if (found.hash, found.figures) != (stored.hash, stored.figures) {
                return Err(self
                    .file
                    .damaged(format!("run {} no longer has the outcome that is stored for it", stored.run))
                    .into());
            }
            progress(Progress { done, detail: String::new() });
        }
        Ok(())
    }

    pub(crate) fn export(&self, export: &Export, out: &mut dyn Write) -> Result<()> {
        export.check_whole()?;
        let findings = self.findings()?;
        match export.what.as_str() {
            "outcomes" => self.export_outcomes(&findings, export, out),
            "curves" if export.format == Format::Svg => {
                let line = |variant: &Variant| Line {
                    label: variant.label.clone(),
                    points: variant.curve.iter().map(|(x, y)| (*x, y.mean, y.margin.unwrap_or(0.0))).collect(),
                };
                write_svg(
                    findings.curve_title,
                    findings.curve_unit,
                    &findings.variants.iter().map(line).collect::<Vec<_>>(),
                    out,
                )
            }
            "curves" => {
                let columns = ["variant", findings.curve_unit, "mean", "low", "high"];
                let mut table = Table::new(export.format, &columns, out)?;
                for (label, (x, y)) in
                    findings.variants.iter().flat_map(|it| it.curve.iter().map(|point| (&it.label, point)))
                {
                    let edge = |side: f64| json!(y.margin.map(|margin| y.mean + side * margin));
                    table.write([json!(label), json!(x), json!(y.mean), edge(-1.0), edge(1.0)])?;
                }
                table.finish()
            }
            _ => Err(export.unknown("outcomes, curves")),
        }
    }

    /// One row for each run.
    fn export_outcomes(&self, findings: &Findings, export: &Export, out: &mut dyn Write) -> Result<()> {
        let plan = Plan::of(&self.file)?;
        let keys: Values = plan.variants.iter().flatten().map(|(key, _)| (key.clone(), Value::Null)).collect();
        let names = keys.keys().chain(&findings.columns).map(String::as_str);
        let columns: Vec<_> = ["run", "seed"].into_iter().chain(names).chain(["hash"]).collect();
        let mut table = Table::new(export.format, &columns, out)?;
        for Outcome { run, hash, mut figures, .. } in outcomes(&self.file)? {
            let typed = |(key, value): &(String, String)| {
                (key.clone(), value.parse().unwrap_or_else(|_| Value::from(value.as_str())))
            };
            figures.extend(plan.variants[plan.variant_of(run)].iter().map(typed));
            figures.extend([
                ("run".into(), run.into()),
                ("seed".into(), plan.seed_of(run, findings.seed).into()),
                ("hash".into(), hash.into()),
            ]);
            table.write_fields(&figures.into())?;
        }
        table.finish()
    }
}
