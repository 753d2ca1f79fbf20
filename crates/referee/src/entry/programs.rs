//! Which of a folder's files are programs, and which of those is the one to launch.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use ludarium_core::text;
use regex::Regex;
use walkdir::WalkDir;

use super::Launchers;
use super::recipe::stays_inside;
use crate::tree::MOST_ITEMS;

/// No more of a file than this is read to tell what it is.
const LONGEST_READ: u64 = 1 << 20;
const SOURCES: [&str; 6] = ["java", "c", "cpp", "cc", "cxx", "rs"];

/// Regular files, by their paths from a root. Links are left out: they could lead to another entry.
pub(super) struct Files {
    root: PathBuf,
    paths: Vec<PathBuf>,
    /// Whether the rest of the root folder comes along.
    is_whole: bool,
}

impl Files {
    pub(super) fn alone(root: &Path, file: PathBuf) -> Self {
        Self { root: root.into(), paths: vec![file], is_whole: false }
    }

    pub(super) fn on_top_of(root: &Path) -> Self {
        Self::walk(root, 1)
    }

    pub(super) fn below(root: &Path) -> Self {
        Self::walk(root, usize::MAX)
    }

    fn walk(root: &Path, depth: usize) -> Self {
        let walk = WalkDir::new(root).min_depth(1).max_depth(depth).sort_by_file_name().into_iter();
        let found = walk.filter_entry(|found| !is_clutter(found.path())).take(MOST_ITEMS).flatten();
        let files = found.filter(|found| found.file_type().is_file());
        Self {
            root: root.into(),
            paths: files.filter_map(|it| Some(it.path().strip_prefix(root).ok()?.into())).collect(),
            is_whole: true,
        }
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Path> {
        self.paths.iter().map(PathBuf::as_path)
    }

    pub(super) fn with_extension(&self, wanted: &str) -> impl Iterator<Item = &Path> {
        self.all().filter(move |file| extension(file) == wanted)
    }

    /// The file at this path in any letter case; the exact one if there are several.
    pub(super) fn find(&self, path: &str) -> Option<&Path> {
        let lower = PathBuf::from(path.to_lowercase());
        let alike = || self.all().find(|file| Path::new(&file.to_string_lossy().to_lowercase()) == lower);
        self.all().find(|file| *file == Path::new(path)).or_else(alike)
    }

    /// Unlike `find`, this also sees folders, links and clutter.
    pub(super) fn has_in_folder(&self, path: &str) -> bool {
        self.is_whole && stays_inside(path.as_ref()) && self.root.join(path).exists()
    }

    /// Empty if it cannot be read; copying the entry will say why.
    pub(super) fn start_of(&self, file: &Path, length: u64) -> Vec<u8> {
        let mut bytes = Vec::new();
        let _ = File::open(self.root.join(file)).and_then(|file| file.take(length).read_to_end(&mut bytes));
        bytes
    }

    pub(super) fn text(&self, file: &Path) -> String {
        let bytes = self.start_of(file, LONGEST_READ);
        if extension(file) == "class" { String::from_utf8_lossy(&bytes).into() } else { text::decode(&bytes) }
    }

    pub(super) fn is_native(&self, file: &Path) -> bool {
        let magic: &[u8] = match std::env::consts::OS {
            "windows" => b"MZ",
            "macos" => b"\xcf\xfa\xed\xfe",
            _ => b"\x7fELF",
        };
        let is_library = ["so", "o", "dll", "dylib"].contains(&extension(file).as_str());
        !is_library && self.start_of(file, 4).starts_with(magic)
    }

    /// What follows `#!` on the first line.
    pub(super) fn interpreter(&self, file: &Path) -> Option<String> {
        let start = Some(self.start_of(file, 256)).filter(|start| start.iter().take(4).any(|&byte| byte == b'#'))?;
        Some(text::decode(&start).lines().next()?.strip_prefix("#!")?.trim().into())
    }

    pub(super) fn is_program(&self, file: &Path, launchers: &Launchers) -> bool {
        let extension = extension(file);
        let by_name = launchers.get(&extension).is_some() || extension == "class" || is_source(file);
        by_name || self.is_native(file) || self.interpreter(file).is_some()
    }

    /// False only for source and classes without a `main`.
    pub(super) fn can_start(&self, file: &Path) -> bool {
        static MAIN: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\b(int|void|auto|fn)\s+main\s*\(|(?m)^main\s*\(").unwrap());
        match extension(file).as_str() {
            "class" => self.text(file).contains("\u{1}\0\u{4}main"),
            _ => !is_source(file) || MAIN.is_match(&self.text(file)),
        }
    }

    /// The programs that nothing marks as part of another. With luck there is one.
    pub(super) fn main_programs(&self, launchers: &Launchers) -> Vec<&Path> {
        let mut programs: Vec<_> = self.all().filter(|file| self.is_program(file, launchers)).collect();
        narrow(&mut programs, |file| self.can_start(file));
        narrow(&mut programs, |file| file.components().count() == 1);
        narrow(&mut programs, |file| !is_a_test_or_script(file));
        let sources: BTreeSet<_> =
            programs.iter().filter(|file| is_source(file)).map(|file| file.file_stem()).collect();
        let is_built = |file: &Path| extension(file) == "class" || self.is_native(file);
        let from_source =
            |file: &Path| sources.contains(&file.file_stem()) || !sources.is_empty() && file.ends_with("a.out");
        narrow(&mut programs, |file| !(is_built(file) && from_source(file)));
        let scripts = programs.iter().filter(|file| ["py", "js", "mjs", "cjs"].contains(&extension(file).as_str()));
        let imports: BTreeSet<_> = scripts.flat_map(|file| imports(&self.text(file))).collect();
        narrow(&mut programs, |file| !imports.contains(&*file.file_stem().unwrap_or_default().to_string_lossy()));
        narrow(&mut programs, |file| {
            file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("main") || stem == "__main__")
        });
        programs
    }
}

/// Keeps those that pass, unless none does.
fn narrow(programs: &mut Vec<&Path>, keep: impl Fn(&Path) -> bool) {
    let kept: Vec<_> = programs.iter().copied().filter(|file| keep(file)).collect();
    if !kept.is_empty() {
        *programs = kept;
    }
}

fn is_a_test_or_script(file: &Path) -> bool {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    ["test", "tests", "build", "setup"].contains(&stem.as_str()) || stem.starts_with("test_") || stem.ends_with("_test")
}

/// The names of the modules that a Python or JavaScript program loads.
fn imports(source: &str) -> Vec<String> {
    static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?m)^[ \t]*(?:from[ \t]+\.?(\w+)|import[ \t]+([\w, ]+))|["']\./([\w-]+)(?:\.[mc]?js)?["']"#)
            .unwrap()
    });
    let lists = IMPORT.captures_iter(source).filter_map(|found| found.iter().skip(1).flatten().next());
    lists
        .flat_map(|list| list.as_str().split(','))
        .filter_map(|name| name.split_whitespace().next())
        .map(Into::into)
        .collect()
}

pub(super) fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(super) fn is_source(file: &Path) -> bool {
    SOURCES.contains(&extension(file).as_str())
}

/// What editors, archivers and package managers leave in a folder.
pub(super) fn is_clutter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.')
        || ["__MACOSX", "__pycache__", "node_modules"].contains(&&*name)
        || path.join("pyvenv.cfg").exists()
}
