use std::io::Write;

use ludarium_life::{Clade, Figures};
use serde_json::json;

use super::history::{greatest_clade, phylogeny};
use crate::chart::{Line, write_svg};
use crate::table::Table;
use crate::{Error, Export, Format, History, Result};

impl History {
    pub(crate) fn export(&self, export: &Export, out: &mut dyn Write) -> Result<()> {
        match export.what.as_str() {
            "stats" if export.format == Format::Svg => self.plot(export, out),
            "stats" if matches!(export.format, Format::Png | Format::Gif) => {
                Err(export.wrong_format(".csv, .json or .svg"))
            }
            "stats" => self.export_stats(export, out),
            "phylogeny" => export.check_whole().and_then(|()| self.export_phylogeny(export, out)),
            "genome" | "descent" if export.format != Format::Plain => Err(export.wrong_format(".genome or .txt")),
            "genome" if export.clade.is_some() => {
                write!(out, "{}", self.clade(export)?.genome).map_err(Error::unwritten)
            }
            "genome" => self.export_genome(export, out),
            "descent" => {
                export.check_whole()?;
                let told = phylogeny(&self.file)?.tell_descent(self.clade(export)?.id);
                out.write_all(told.as_bytes()).map_err(Error::unwritten)
            }
            "picture" | "pictures" | "png" | "gif" => self.export_picture(export, out),
            _ => Err(export.unknown("stats, phylogeny, descent, genome, picture")),
        }
    }

    fn export_stats(&self, export: &Export, out: &mut dyn Write) -> Result<()> {
        let example = json!(Figures::default());
        let columns: Vec<_> = example.as_object().into_iter().flatten().map(|(name, _)| name.as_str()).collect();
        let mut table = Table::new(export.format, &columns, out)?;
        self.figures(export)?.iter().try_for_each(|row| table.write_fields(&json!(row)))?;
        table.finish()
    }

    /// Of any one turn, or of those in a span that were sampled.
    fn figures(&self, export: &Export) -> Result<Vec<Figures>> {
        if export.at.is_some() {
            return Ok(vec![self.world_at(export.at)?.survey().0]);
        }
        let query = "SELECT * FROM figures WHERE steps BETWEEN ? AND ? ORDER BY steps";
        Ok(self.file.select(query, &[*export.span().start(), *export.span().end()])?)
    }

    fn plot(&self, export: &Export, out: &mut dyn Write) -> Result<()> {
        let samples = self.figures(export)?;
        let line = |label: &str, of: fn(&Figures) -> u64| Line {
            label: label.into(),
            points: samples.iter().map(|it| (it.steps as f64, of(it) as f64, 0.0)).collect(),
        };
        let lines = [
            line("on minerals", |it| it.on_minerals),
            line("all", |it| it.bots),
            line("on light", |it| it.on_light),
            line("on prey", |it| it.on_prey),
        ];
        write_svg("Bots", "turn", &lines, out)
    }

    /// In the ALife Data Standard. A clade that still lives has no `destruction_time`.
    fn export_phylogeny(&self, export: &Export, out: &mut dyn Write) -> Result<()> {
        let columns = ["id", "ancestor_list", "origin_time", "destruction_time", "peak", "diet", "genome"];
        let mut table = Table::new(export.format, &columns, out)?;
        for clade in phylogeny(&self.file)?.clades() {
            let ancestors = clade.parent.map_or("[NONE]".into(), |parent| format!("[{parent}]"));
            let genes = clade.genome.genes().map(|gene| gene.to_string()).join(" ");
            table.write([
                json!(clade.id),
                json!(ancestors),
                json!(clade.origin),
                json!(clade.end),
                json!(clade.peak),
                json!(clade.diet),
                json!(genes),
            ])?;
        }
        table.finish()
    }

    /// By default the greatest that still lives.
    fn clade(&self, export: &Export) -> Result<Clade> {
        let greatest = |condition| greatest_clade(&self.file, condition);
        let (found, missing) = match export.clade.as_deref().map(|word| word.trim().to_lowercase()).as_deref() {
            None => (greatest(r#""end" IS NULL"#)?, "no clade is alive; choose one with --clade"),
            Some("prey") => (greatest("diet = 'prey'")?, "no clade has lived on prey"),
            Some("light") => (greatest("diet = 'light'")?, "no clade has lived on light"),
            Some("minerals") => (greatest("diet = 'minerals'")?, "no clade has lived on minerals"),
            Some(number) => (
                phylogeny(&self.file)?.get(number.parse().unwrap_or(0)).cloned(),
                "this run has no such clade; give an id from its `phylogeny`, or prey, light or minerals",
            ),
        };
        found.ok_or_else(|| Error::Usage(missing.into()))
    }

    /// The bot's in the given cell, or else the commonest.
    fn export_genome(&self, export: &Export, out: &mut dyn Write) -> Result<()> {
        let life = self.world_at(export.at)?;
        let inspection = export
            .cell
            .or_else(|| life.commonest_bot())
            .map(|place| life.inspect(place))
            .transpose()
            .map_err(Error::Usage)?;
        let found = inspection.filter(|it| it.bot.is_some()).ok_or_else(|| {
            let place = if export.cell.is_some() { "in that cell" } else { "alive" };
            Error::Usage(format!("no bot is {place} at turn {}; choose another turn with --at", life.turn()))
        })?;
        out.write_all(found.text.as_bytes()).map_err(Error::unwritten)
    }
}
