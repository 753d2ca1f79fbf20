//! A folder as one entry. Its `player.toml` decides first, then its `info.txt`, then the programs that it holds.

use std::ffi::OsString;
use std::path::Path;

use ludarium_core::text::quote;

use super::info::Info;
use super::manifest::Manifest;
use super::programs::{Files, extension};
use super::{Entry, Launchers, Recipe, command, method};

const MANIFEST: &str = "player.toml";
const INFO: &str = "info.txt";
/// The folders of a project, as opposed to those of a class.
const PROJECT_PARTS: [&str; 6] = ["src", "bin", "out", "build", "dist", "target"];
const OTHER_PARTS: [&str; 8] = ["lib", "libs", "test", "tests", "tools", "scripts", "utils", "old"];

/// Notepad adds `.txt` to whatever name it is given.
fn written<'a>(files: &'a Files, name: &str) -> Option<&'a Path> {
    files.find(name).or_else(|| files.find(&format!("{name}.txt")))
}

pub(super) fn speaks_for_itself(folder: &Path) -> bool {
    let files = Files::on_top_of(folder);
    written(&files, MANIFEST).or(written(&files, INFO)).is_some()
}

pub(super) fn is_entry(folder: &Path, launchers: &Launchers) -> bool {
    let files = Files::on_top_of(folder);
    PROJECT_PARTS.iter().any(|part| folder.join(part).is_dir())
        || speaks_for_itself(folder)
        || files.all().any(|file| files.is_program(file, launchers))
}

/// The subfolders that look like entries of their own, and not like parts of one.
pub(super) fn rivals<'a>(folder: &Path, members: &'a [OsString], launchers: &Launchers) -> Vec<&'a OsString> {
    let top = Files::on_top_of(folder);
    let code: String = top.all().filter(|file| top.is_program(file, launchers)).map(|file| top.text(file)).collect();
    let is_rival = |name: &&OsString| {
        let (files, name) = (Files::below(&folder.join(name)), name.to_string_lossy());
        let is_used = ["from ", "import ", "./"].iter().any(|before| code.contains(&format!("{before}{name}")));
        let is_part = PROJECT_PARTS.iter().chain(&OTHER_PARTS).any(|part| name.eq_ignore_ascii_case(part));
        !is_part
            && !is_used
            && files.find("__init__.py").is_none()
            && files.main_programs(launchers).iter().any(|it| files.can_start(it))
    };
    members.iter().filter(is_rival).take(2).collect()
}

/// `shown` is the path as the user gave it.
pub(super) fn entry(shown: &Path, folder: &Path, launchers: &Launchers) -> Entry {
    let mut entry = Entry::at(shown, shown.file_name().or(folder.file_name()), Err(String::new()));
    let folder = &unwrapped(folder, launchers);
    entry.recipe = recipe(&mut entry, &Files::below(folder), launchers).map(|mut recipe| {
        recipe.bring(folder, Path::new(""));
        recipe
    });
    entry
}

/// The folder that holds the entry, where `folder` only wraps it.
fn unwrapped(folder: &Path, launchers: &Launchers) -> std::path::PathBuf {
    let children = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let children: Vec<_> = children.filter(|child| !super::programs::is_clutter(&child.path())).take(2).collect();
    let is_wrapped = |inner: &Path| is_entry(inner, launchers) && !method::is_java_package(&Files::below(inner), inner);
    match &children[..] {
        [only] if only.file_type().is_ok_and(|kind| kind.is_dir()) && is_wrapped(&only.path()) => only.path(),
        _ => folder.into(),
    }
}

fn recipe(entry: &mut Entry, files: &Files, launchers: &Launchers) -> Result<Recipe, String> {
    let manifest =
        written(files, MANIFEST).map(|file| Manifest::parse(&files.text(file))).transpose()?.unwrap_or_default();
    if let Some(name) = manifest.name.filter(|name| !name.trim().is_empty()) {
        entry.name = name;
    }
    let info = written(files, INFO).map(|file| Info::read(&files.text(file), files, launchers));
    entry.authors = info.as_ref().map(|info| info.authors.clone()).unwrap_or_default();
    entry.authors.extend(manifest.author);
    let only_program = only_program(files, &entry.source, launchers);

    let mut recipe = match (manifest.command, info) {
        (Some(command), _) => {
            let words = command::split(&command)?;
            let program = files.all().find(|file| *file == Path::new(words[0].trim_start_matches("./")));
            let mut recipe = match program.filter(|_| manifest.build.is_none()) {
                Some(file) => method::of_file(files, file, launchers)?,
                None => {
                    let mut recipe = only_program.unwrap_or_default();
                    recipe.command = vec![words[0].clone()];
                    recipe.typed_by_user = false;
                    recipe
                }
            };
            recipe.command.extend_from_slice(&words[1..]);
            recipe
        }
        (None, Some(Info { recipe: Some((recipe, true)), .. })) => recipe,
        (None, Some(Info { recipe, written, .. })) => {
            let trouble = match written {
                Some(line) => format!("the command {} in its info.txt does not work as written", quote(&line)),
                None => "its info.txt has no command".into(),
            };
            let recipe = recipe.map(|(recipe, _)| recipe).map_or(only_program, Ok);
            let recipe = recipe.map_err(|cause| format!("{trouble}, and {cause}"))?;
            entry.note = Some(format!("{trouble}, so it is launched with `{}`", recipe.commands()));
            recipe
        }
        (None, None) => only_program?,
    };
    if let Some(line) = manifest.build {
        recipe.build = vec!["sh".into(), "-c".into(), line];
    }
    recipe.words = manifest.words;
    Ok(recipe)
}

fn only_program(files: &Files, shown: &str, launchers: &Launchers) -> Result<Recipe, String> {
    let list = |files: &[&Path]| {
        let names: Vec<_> = files.iter().take(5).map(|file| file.display().to_string()).collect();
        names.join(", ") + if files.len() > names.len() { ", …" } else { "" }
    };
    match &files.main_programs(launchers)[..] {
        [file] => method::of_file(files, file, launchers),
        [] => {
            let others: Vec<_> =
                files.all().filter(|file| !["txt", "toml"].contains(&extension(file).as_str())).collect();
            let advice = match others.iter().any(|file| ["zip", "rar", "7z", "gz"].contains(&extension(file).as_str()))
            {
                true => "Unpack the archive",
                false => "If one of them is the program, set a launcher for its kind",
            };
            let lacking = if others.is_empty() { String::new() } else { format!(", only {}. {advice}", list(&others)) };
            Err(format!("it holds no program{lacking}"))
        }
        several => Err(format!(
            "it is ambiguous: it holds several programs ({}). To enter each of them write {}/*, or to choose one give \
             its `command` in a player.toml",
            list(several),
            shown.trim_end_matches('/'),
        )),
    }
}
