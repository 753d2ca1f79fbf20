use std::io::Write;
use std::ops::RangeInclusive;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use ludarium_core::Picture;
use serde::Serialize;
use serde_json::json;
use ts_rs::TS;

use super::run::stored_breeder;
use crate::chart::{Line, write_svg};
use crate::pictures::png;
use crate::run::name_of;
use crate::table::Table;
use crate::{Company, Error, EvolutionRun, Evolved, Export, Format, Result, Scores, Screening};

/// An evolution for a page that stands alone.
#[derive(Serialize, TS)]
pub struct EvolutionHandout {
    pub evolved: Evolved,
    pub curves: Vec<Scores>,
    /// For a few generations: the number, a round among kin as JSON, and the map as a PNG in base 64.
    pub rounds: Vec<(u64, String, String)>,
}

impl EvolutionRun {
    pub(crate) fn export(&self, export: &Export, out: &mut dyn Write) -> Result<()> {
        match (export.what.as_str(), export.format) {
            ("champion", Format::Plain | Format::Json) => {
                out.write_all(self.row(export.at)?.leader.as_bytes()).map_err(Error::unwritten)
            }
            ("champion", _) => Err(export.wrong_format(&format!(".{}", self.evolved()?.strategy_file))),
            ("stats", Format::Svg) => self.plot(export, out),
            ("stats", Format::Png | Format::Gif) => Err(export.wrong_format(".csv, .json or .svg")),
            ("stats", _) => self.export_stats(export, out),
            ("round" | "picture" | "pictures" | "gif", _) => {
                let screening = Screening { company: export.company, round: None };
                self.reel(self.row(export.at)?.scores.generation, &screening)?.export(export, out)
            }
            ("map", Format::Png) => self.draw_map(export.at, export.company, out),
            ("map", _) => Err(export.wrong_format(".png")),
            _ => Err(export.unknown("champion, stats, round, map")),
        }
    }

    fn span(&self, export: &Export) -> Result<RangeInclusive<u64>> {
        export.at.map(|at| self.row(Some(at))).transpose()?;
        let (from, to) = export.span().into_inner();
        Ok(from.max(1)..=to.min(self.newest()?))
    }

    fn export_stats(&self, export: &Export, out: &mut dyn Write) -> Result<()> {
        let figures = stored_breeder(self.world, &self.file)?.figures();
        let columns =
            [&["generation", "evaluations", "agent_steps", "best", "mean", "fitness"], &figures[..], &["champion"]]
                .concat();
        let mut table = Table::new(export.format, &columns, out)?;
        self.span(export)?.try_for_each(|it| table.write_fields(&json!(self.row(Some(it))?.scores)))?;
        table.finish()
    }

    fn plot(&self, export: &Export, out: &mut dyn Write) -> Result<()> {
        let curves = self.spread(self.span(export)?)?;
        let line = |label: &str, of: &dyn Fn(&Scores) -> f64| Line {
            label: label.into(),
            points: curves.iter().map(|it| (it.generation as f64, of(it), 0.0)).collect(),
        };
        let mut lines = vec![line("leader", &|it| it.exam.fitness), line("mean in training", &|it| it.mean)];
        lines.extend(self.evolved()?.yardsticks.iter().rev().map(|it| line(&it.name, &|_| it.exam.fitness)));
        write_svg("Fitness", "generation", &lines, out)
    }

    fn map(&self, generation: Option<u64>, company: Company) -> Result<Option<Picture>> {
        let map = stored_breeder(self.world, &self.file)?.map(&self.row(generation)?, company);
        map.map_err(|cause| Error::not_understood(&self.file, cause))
    }

    fn draw_map(&self, generation: Option<u64>, company: Company, out: &mut dyn Write) -> Result<()> {
        png(&self.map(generation, company)?.ok_or_else(|| Error::Usage("this game has no such map".into()))?, out)
    }

    pub(crate) fn handout(&self) -> Result<EvolutionHandout> {
        let evolved = Evolved { run: name_of(&self.file), ..self.evolved()? };
        let early = (0..).map(|power| 1 << power).take_while(|&generation| generation < evolved.generations);
        let mut shown: Vec<_> =
            early.chain(evolved.champion.iter().flat_map(|it| [it.generation, evolved.generations])).collect();
        shown.sort_unstable();
        shown.dedup();
        let round = |generation| {
            let (replay, mut map) = (self.reel(generation, &Screening::default())?.replay()?, Vec::new());
            self.map(Some(generation), Company::Kin)?.map(|picture| png(&picture, &mut map)).transpose()?;
            Ok((generation, serde_json::to_string(&replay).expect("plain data"), BASE64_STANDARD.encode(map)))
        };
        Ok(EvolutionHandout {
            rounds: shown.into_iter().map(round).collect::<Result<_>>()?,
            curves: self.curves()?,
            evolved,
        })
    }
}
