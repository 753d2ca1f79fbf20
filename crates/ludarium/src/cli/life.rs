//! The commands that begin and change simulations.

use std::path::Path;
use std::process::ExitCode;

use ludarium_core::Stop;
use ludarium_lab::{
    Confinement, Destination, Error, Host, Job, Report, Request, Result, Run, Start, Work, Worlds, read_text,
};
use ludarium_life::{Edit, Genome, Place};

use super::arguments::{Branch, EditOptions, JobOptions, Simulate};
use super::progress::while_preparing;
use super::{Shell, jobs, key_and_value, report};
use crate::console::warn;

/// A saved world that is full of bots takes 4 MB.
const MOST_MEGABYTES: u64 = 16;

fn read(path: &Path) -> Result<String> {
    read_text(path, MOST_MEGABYTES).map_err(|cause| Error::Usage(format!("{}: {cause}", path.display())))
}

fn read_genome(path: &Path) -> Result<Genome> {
    read(path)?.parse().map_err(|cause| Error::Usage(format!("{}: {cause}", path.display())))
}

fn places(text: &str) -> Result<Vec<Place>> {
    let numbers: Vec<u32> = text
        .split([',', ';', ' '])
        .filter(|it| !it.is_empty())
        .map(str::parse)
        .collect::<Result<_, _>>()
        .unwrap_or_default();
    match numbers.as_chunks() {
        (pairs @ [_, ..], []) => Ok(pairs.iter().map(|&[x, y]| Place { x, y }).collect()),
        _ => Err(Error::Usage(format!("`{text}` is not a column and a row, or a list of them, such as 10,0,10,95"))),
    }
}

pub fn place(text: &str) -> Result<Place> {
    match places(text)?[..] {
        [place] => Ok(place),
        _ => Err(Error::Usage(format!("`{text}` names more than one cell"))),
    }
}

impl EditOptions {
    /// Settings, then erasing, then walls, then bots.
    pub fn edits(&self) -> Result<Vec<Edit>> {
        let settings =
            self.set.iter().map(|text| key_and_value(text).map(|(key, value)| (key.to_owned(), value.into())));
        let set = (!self.set.is_empty()).then(|| Ok(Edit::Set { settings: settings.collect::<Result<_>>()? }));
        let drop = |text: &String| {
            let (file, cell) =
                text.rsplit_once('@').ok_or_else(|| Error::Usage(format!("--drop takes FILE@X,Y, not `{text}`")))?;
            Ok(Edit::Drop { genome: read_genome(file.as_ref())?, place: place(cell)? })
        };
        let erased = self.erase.iter().map(|text| Ok(Edit::Erase { through: places(text)? }));
        let walls = self.wall.iter().map(|text| Ok(Edit::Wall { through: places(text)? }));
        set.into_iter().chain(erased).chain(walls).chain(self.drop.iter().map(drop)).collect()
    }
}

pub fn request(worlds: Worlds, options: &Simulate) -> Result<Request> {
    // A run that goes on has its founder already, whatever has become of that file.
    let is_new = !(options.go_on && options.job.out.as_ref().is_some_and(|out| out.exists()));
    let founder = options.genome.as_deref().filter(|_| is_new).map(read_genome).transpose()?;
    let start =
        founder.map(|genome| Start::Genome { text: genome.to_string() }).or(options.evolved.then_some(Start::Evolved));
    let request = options.job.request(worlds, &options.world, Job::Simulate { steps: options.steps }, &[])?;
    Ok(Request { start, max_speed: options.max_speed, ..request })
}

fn set_aside(work: Work, json: bool) -> Result<ExitCode> {
    report::print(&Report::Simulation(work.set_aside()?.into()), json).map(|()| ExitCode::SUCCESS)
}

pub fn import(file: &Path, steps: Option<u64>, options: &JobOptions, shell: &Shell) -> Result<ExitCode> {
    let (text, host) = (read(file)?, options.host.host(shell));
    let request = Request {
        start: Some(Start::Saved { text }),
        ..options.request(shell.worlds, "life", Job::Simulate { steps }, &[])?
    };
    let work = Work::start(shell.worlds, &request, &Destination::of(options.out.clone()), host.clone())?;
    if steps.is_some() || options.open {
        jobs::watched(work, options, host, shell)
    } else {
        set_aside(work, options.host.json)
    }
}

pub fn branch(options: &Branch, shell: &Shell) -> Result<ExitCode> {
    let (edits, history) = (options.edits.edits()?, Run::open(shell.worlds, &options.file)?.history()?);
    let mut life = while_preparing(move || history.world_at(options.at))?;
    life.reseed(options.seed.unwrap_or(life.seed()));
    let (destination, host) = (options.out.clone().map(Destination::File), options.host.host(shell));
    let work = ludarium_lab::branch(&options.file, life, &edits, options.steps, destination, host)?;
    if options.steps.is_some() {
        jobs::see_through(work, options.host.json, shell)
    } else {
        set_aside(work, options.host.json)
    }
}

pub fn edit(worlds: Worlds, file: &Path, options: &EditOptions, json: bool) -> Result<()> {
    let (edits, host) = (options.edits()?, Host::new(None, Confinement::Confined, Stop::default()));
    if edits.is_empty() {
        return Err(Error::Usage("name an edit: --set, --wall, --erase or --drop".into()));
    }
    let edited = ludarium_lab::edit(worlds, file, None, &edits, host)?;
    if let Some(branch) = &edited.branch {
        warn(format!("A job is running {}, so the edits are in a branch: {}", file.display(), branch.display()));
    }
    report::print(&Report::Simulation(edited.totals.into()), json)
}
