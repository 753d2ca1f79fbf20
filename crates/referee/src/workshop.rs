//! From a recipe to a program: copy its files, build it, find its tools, and see that it starts.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use ludarium_core::text::{self, duration};
use ludarium_core::{Limits, Stop};

use crate::bot::audit;
use crate::os::{self, Output};
use crate::program::Invocation;
use crate::tail::Tail;
use crate::toolchain::{self, Toolchain};
use crate::tree::{Item, Scratch, Tree, check_size, is_run_file};
use crate::{Luggage, Program, Recipe};

const BUILD_TIME: Duration = Duration::from_secs(120);
const BUILD_LIMITS: Limits = Limits { move_time: 0.0, start_time: 0.0, memory: 4096, processes: 512, disk: 500 };
/// What merely looking at an entry can change. It is neither copied nor part of the digest.
const LEFT_OUT: [&str; 7] = [".git", "__pycache__", ".DS_Store", "Thumbs.db", "desktop.ini", ".idea", ".vscode"];
const YARD_PREFIX: &str = "ludarium-yard-";
const YARD_MADE_WITHIN: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Confinement {
    Confined,
    Unconfined,
}

/// Why an entry did not become a program.
#[derive(Debug)]
pub enum Setback {
    /// This entry cannot play here. Others may.
    Entry(String),
    /// The machine failed.
    Host(String),
    Stopped,
}

impl From<io::Error> for Setback {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::OutOfMemory => {
                Self::Host(format!("cannot work in {}: {error}", std::env::temp_dir().display()))
            }
            _ => Self::Entry(format!("its files cannot be copied: {error}")),
        }
    }
}

/// The temporary folder of one job, which holds every stage and scratch folder.
pub(crate) struct Yard {
    folder: Scratch,
    _in_use: File,
}

impl Yard {
    fn new() -> io::Result<Self> {
        let temporary = std::env::temp_dir().canonicalize()?;
        Self::clear_abandoned(&temporary);
        let folder = Scratch::new_in(&temporary, YARD_PREFIX)?;
        // It takes its name only once it is locked, or another job might take this yard for abandoned.
        let in_use = File::create(folder.path().join("new"))?;
        in_use.lock()?;
        fs::rename(folder.path().join("new"), folder.path().join("in-use"))?;
        fs::create_dir(folder.path().join("python"))?;
        fs::write(folder.path().join("python/sitecustomize.py"), include_str!("sitecustomize.py"))?;
        Ok(Self { folder, _in_use: in_use })
    }

    /// Removes what killed jobs left.
    fn clear_abandoned(temporary: &Path) {
        for found in fs::read_dir(temporary).into_iter().flatten().flatten() {
            let is_yard = found.file_name().to_string_lossy().starts_with(YARD_PREFIX);
            let is_abandoned = |metadata: Metadata| {
                // One without a lock was being made or removed.
                let is_old =
                    metadata.modified().is_ok_and(|time| time.elapsed().is_ok_and(|age| age > YARD_MADE_WITHIN));
                let is_free = || File::open(found.path().join("in-use")).map_or(is_old, |file| file.try_lock().is_ok());
                metadata.is_dir() && os::is_own(&metadata) && is_free()
            };
            if is_yard && found.metadata().is_ok_and(is_abandoned) {
                drop(Scratch::adopt(found.path()));
            }
        }
    }

    pub(crate) fn path(&self) -> &Path {
        self.folder.path()
    }
}

pub struct Workshop {
    yard: Arc<Yard>,
    confinement: Confinement,
    private: Vec<PathBuf>,
    packs: bool,
}

impl Workshop {
    /// No program will read what is in `private`, wherever that is: the entries' originals and the run file.
    pub fn new(confinement: Confinement, private: impl IntoIterator<Item = PathBuf>) -> io::Result<Self> {
        let yard = Arc::new(Yard::new()?);
        let private =
            private.into_iter().map(|path| path.canonicalize().or_else(|_| std::path::absolute(&path)).unwrap_or(path));
        Ok(Self { private: private.chain([yard.path().into()]).collect(), yard, confinement, packs: false })
    }

    /// Whether its programs keep their [`Luggage`].
    pub fn packing(self, packs: bool) -> Self {
        Self { packs, ..self }
    }

    pub(crate) fn yard(&self) -> &Path {
        self.yard.path()
    }

    /// With `known`, the entry's files must still have that digest.
    pub fn prepare(
        &self,
        recipe: &Recipe,
        known: Option<&str>,
        limits: &Limits,
        stop: &Stop,
    ) -> Result<Program, Setback> {
        let stage = Scratch::new_in(self.yard.path(), "entry-")?;
        self.gather(recipe, stage.path())?;
        let mut tree = Tree::list(stage.path(), |_| true)?;
        let digest = tree.digest(stage.path())?;
        if known.is_some_and(|known| known != digest) {
            return Err(Setback::Entry("its files have changed since it last played".into()));
        }
        let luggage =
            self.packs.then(|| Luggage::pack(recipe, stage.path(), &tree, &digest, &self.private)).transpose()?;
        for (path, _) in tree.items.iter().filter(|(_, item)| matches!(item, Item::File)) {
            let path = stage.path().join(path);
            os::give_to_owner(&path, false)?;
            if path.extension().is_some_and(|extension| extension == "java") {
                // javac takes neither a byte-order mark nor a comment in another encoding.
                fs::write(&path, text::decode(&fs::read(&path)?))?;
            }
        }
        if !recipe.build.is_empty() {
            self.build(recipe, &stage, tree.bytes, stop)?;
        }
        tree = Tree::list(stage.path(), |_| true)?;
        let invocation = self.invocation(&recipe.command, recipe.typed_by_user, stage.path(), false)?;
        let program =
            Program { invocation, stage, tree, words: recipe.words.clone(), digest, yard: self.yard.clone(), luggage };
        program.launch(limits, 0).map_err(|error| not_launched(&recipe.command[0], error))?;
        Ok(program)
    }

    fn gather(&self, recipe: &Recipe, stage: &Path) -> io::Result<()> {
        for (from, to) in recipe.copies() {
            let named = |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", from.display()));
            let (from, to) = (from.canonicalize().map_err(named)?, stage.join(to?));
            if from.is_dir() {
                let is_clutter = |path: &Path| LEFT_OUT.iter().any(|name| path.ends_with(name));
                let is_anothers = |path: &Path| path.is_dir() && self.private.iter().any(|private| private == path);
                let tree = Tree::list(&from, |path| !is_run_file(path) && !is_clutter(path) && !is_anothers(path))?;
                tree.copy(&from, &to, None)?;
            } else {
                check_size(from.metadata()?.len(), 1)?;
                fs::create_dir_all(to.parent().expect("below the stage"))?;
                fs::copy(from, to)?;
            }
        }
        Ok(())
    }

    fn build(&self, recipe: &Recipe, stage: &Scratch, bytes_at_start: u64, stop: &Stop) -> Result<(), Setback> {
        let invocation = self.invocation(&recipe.build, false, stage.path(), true)?;
        let spawned = invocation.spawn(stage.path(), &BUILD_LIMITS, 0);
        let mut process = spawned.map_err(|error| not_launched(&recipe.build[0], error))?;
        process.close_input();
        let (started, mut next_audit, mut stdout) = (Instant::now(), Duration::ZERO, Tail::default());
        let ending = loop {
            match process.read() {
                Output::Piece(piece) => stdout.push(piece),
                quiet => {
                    let closed = matches!(quiet, Output::Closed);
                    match process.ending() {
                        Some(ending) => break ending,
                        None if closed => std::thread::sleep(Duration::from_millis(1)),
                        None => process.wait(Duration::from_millis(50), false),
                    }
                }
            }
            if started.elapsed() >= next_audit {
                next_audit += Duration::from_millis(50);
                audit(&mut process, stage, bytes_at_start, &BUILD_LIMITS)
                    .map_err(|fault| Setback::Entry(format!("its build {}", fault.explanation)))?;
            }
            if stop.requested() {
                return Err(Setback::Stopped);
            }
            if started.elapsed() > BUILD_TIME {
                return Err(Setback::Entry(format!("its build took more than {}", duration(BUILD_TIME.as_secs_f64()))));
            }
        };
        process.kill();
        if !ending.is_failure() {
            return Ok(());
        }
        if os::free_space(stage.path()).is_some_and(|bytes| bytes < 16 << 20) {
            return Err(io::Error::from(ErrorKind::StorageFull).into());
        }
        let said = format!("{}\n{}", stdout.text(), process.stderr());
        Err(Setback::Entry(format!("its build {ending}:\n{}", said.trim())))
    }

    fn invocation(&self, command: &[String], by_user: bool, stage: &Path, builds: bool) -> Result<Invocation, Setback> {
        let (word, arguments) = command.split_first().ok_or(Setback::Entry("its command is empty".into()))?;
        let missing = || Setback::Entry(format!("it needs `{word}`, which is not installed on this machine"));
        let (path, mut tools) = (Path::new(word), Toolchain::default());
        let program = if path.is_absolute() {
            // An entry's own word opens no folder to it, other than the Python that it asks for.
            if by_user || toolchain::is_python_installation(path) {
                tools.add(path);
            }
            path.exists().then(|| path.to_owned()).ok_or_else(missing)?
        } else if path.components().count() == 1 {
            toolchain::find(word).inspect(|tool| tools.add(tool)).ok_or_else(missing)?
        } else {
            let in_stage = stage.join(path).canonicalize();
            let real = in_stage.map_err(|_| Setback::Entry(format!("it has no file `{word}` to launch")))?;
            if real.starts_with(stage) {
                os::give_to_owner(&real, true)?;
            } else if toolchain::is_python_installation(&real) {
                tools.add(&real);
            }
            path.strip_prefix(".").unwrap_or(path).to_owned()
        };
        let is_own_executable = program.is_relative() && !word.contains("python");
        match word.as_str() {
            "sh" if builds => tools.add_named(&["python3", "node", "java", "rustc", "cc"]),
            "rustc" => tools.add_named(&["cc"]),
            "java" | "node" => {}
            _ if builds || is_own_executable => {}
            _ => tools.add_named(&["python3", "node", "java"]),
        }
        let mut environment = tools.environment();
        let readable = (self.confinement == Confinement::Confined).then(|| {
            let python = self.yard.path().join("python");
            environment.push(("PYTHONPATH", python.clone().into()));
            let mut readable = os::readable(&tools.readable, &self.private);
            readable.extend([python, stage.into()]);
            readable
        });
        Ok(Invocation { program, arguments: arguments.into(), environment, readable })
    }
}

fn not_launched(word: &str, error: io::Error) -> Setback {
    match Setback::from(io::Error::from(error.kind())) {
        Setback::Entry(_) => Setback::Entry(format!("`{word}` cannot be launched on this machine: {error}")),
        setback => setback,
    }
}
