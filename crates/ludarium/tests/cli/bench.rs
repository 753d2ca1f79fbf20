//! A folder to work in, and ways to look at what happened there.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rusqlite::types::FromSql;
use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_ludarium");
pub const ACTOR: &str = include_str!("../bots/actor.py");

pub struct Bench(tempfile::TempDir);

pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// A player that runs these hooks; see `actor.py`.
pub fn actor(hooks: &[&str]) -> String {
    let command = format!("cmd:python3 actor.py {}", shlex::try_join(hooks.iter().copied()).unwrap());
    shlex::try_quote(&command).unwrap().into()
}

/// Waits for something that is bound to happen.
pub fn eventually(what: &str, mut happened: impl FnMut() -> bool) {
    let start = Instant::now();
    while !happened() {
        assert!(start.elapsed() < Duration::from_secs(60), "still waiting for {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub fn finish(child: Child) -> Ran {
    let output = child.wait_with_output().unwrap();
    let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

pub fn signal(child: &Child, signal: rustix::process::Signal) {
    rustix::process::kill_process(rustix::process::Pid::from_child(child), signal).unwrap();
}

/// One field of each object in a list.
pub fn column(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

impl Bench {
    pub fn new() -> Self {
        let bench = Self(tempfile::tempdir().unwrap());
        bench.write("actor.py", ACTOR);
        std::fs::create_dir(bench.path("tmp")).unwrap();
        bench
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(&path).parent().unwrap()).unwrap();
        std::fs::write(self.path(path), contents).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        std::fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn list(&self, folder: &str) -> Vec<String> {
        let found = std::fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> = found.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn shell(&self, script: &str) {
        assert!(Command::new("sh").args(["-ec", script]).current_dir(&self.0).status().unwrap().success(), "{script}");
    }

    pub fn command(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(shlex::split(arguments).unwrap()).current_dir(&self.0);
        for (name, folder) in [("XDG_STATE_HOME", "state"), ("XDG_CONFIG_HOME", "config"), ("TMPDIR", "tmp")] {
            command.env(name, self.path(folder));
        }
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn spawn(&self, arguments: &str) -> Child {
        self.command(BINARY, arguments).spawn().unwrap()
    }

    pub fn run(&self, arguments: &str) -> Ran {
        finish(self.spawn(arguments))
    }

    #[track_caller]
    pub fn ok(&self, arguments: &str) -> Ran {
        let ran = self.run(arguments);
        assert_eq!(ran.code, Some(0), "{arguments}\n{}{}", ran.stdout, ran.stderr);
        ran
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{arguments} --json")).stdout).unwrap()
    }

    #[track_caller]
    pub fn refuses(&self, arguments: &str, code: i32, cause: &str) {
        let ran = self.run(arguments);
        assert!(ran.code == Some(code) && ran.stderr.contains(cause), "{arguments}: {:?}\n{}", ran.code, ran.stderr);
    }

    /// The first column of each row. Nothing, if the file is not there yet.
    pub fn query<T: FromSql>(&self, file: &str, query: &str) -> Vec<T> {
        let rows = || {
            let connection =
                rusqlite::Connection::open_with_flags(self.path(file), rusqlite::OpenFlags::SQLITE_OPEN_READ_WRITE)?;
            connection.prepare(query)?.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()
        };
        rows().unwrap_or_default()
    }

    pub fn alter(&self, file: &str, statements: &str) {
        rusqlite::Connection::open(self.path(file)).unwrap().execute_batch(statements).unwrap();
    }

    pub fn games(&self, file: &str) -> usize {
        self.query::<i64>(file, "SELECT game FROM matches").len()
    }

    /// Running processes whose working folder is below this bench's temporary folder.
    pub fn survivors(&self) -> usize {
        let folders =
            std::fs::read_dir("/proc").unwrap().flatten().filter_map(|it| it.path().join("cwd").read_link().ok());
        folders.filter(|folder| folder.starts_with(self.path("tmp"))).count()
    }
}
