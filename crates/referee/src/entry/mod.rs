//! From what a user points at (a file, a folder, a class or a command) to recipes. Nothing is run here.

mod command;
mod folder;
mod info;
mod launchers;
mod manifest;
mod method;
mod programs;
mod recipe;

use std::fs;
use std::path::{Path, PathBuf};

pub use launchers::Launchers;
pub use recipe::Recipe;

use programs::Files;

/// The most folders in a class.
const LARGEST_CLASS: usize = 2000;

#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    /// The path or command that it came from.
    pub source: String,
    /// The names in its `info.txt`.
    pub authors: Vec<String>,
    /// What was done differently from what the entry asked for.
    pub note: Option<String>,
    /// Or why it cannot play.
    pub recipe: Result<Recipe, String>,
}

impl Entry {
    /// One entry, or one for each folder of a class if `path` may be one.
    pub fn discover(path: &Path, may_be_class: bool, launchers: &Launchers) -> Result<Vec<Self>, String> {
        let unreadable = |error| format!("cannot read {}: {error}", path.display());
        let real = path.canonicalize().map_err(unreadable)?;
        if !real.is_dir() {
            return Ok(vec![Self::at(path, path.file_stem(), file_recipe(&real, launchers))]);
        }
        let children = fs::read_dir(&real).map_err(unreadable)?.flatten().map(|child| child.file_name());
        let is_member = |name: &_| real.join(name).is_dir() && !programs::is_clutter(&real.join(name));
        let mut members: Vec<_> = children.filter(is_member).take(LARGEST_CLASS + 1).collect();
        if !may_be_class || members.is_empty() || folder::speaks_for_itself(&real) {
            return Ok(vec![folder::entry(path, &real, launchers)]);
        }
        let rivals = folder::rivals(&real, &members, launchers);
        if rivals.len() < 2 && folder::is_entry(&real, launchers) {
            return Ok(vec![folder::entry(path, &real, launchers)]);
        }
        if let Some(loose) = Files::on_top_of(&real).main_programs(launchers).first() {
            let shown = path.display().to_string();
            let cause = format!(
                "it is ambiguous: it holds the program {} and also entries such as {}. To enter them all write {}/*, or for \
                 one player write NAME={shown}",
                loose.display(),
                rivals[0].display(),
                shown.trim_end_matches('/')
            );
            return Ok(vec![Self::at(path, real.file_name(), Err(cause))]);
        }
        if members.len() > LARGEST_CLASS {
            return Err(format!("{} holds more than {LARGEST_CLASS} folders", path.display()));
        }
        members.sort();
        Ok(members.iter().map(|name| folder::entry(&path.join(name), &real.join(name), launchers)).collect())
    }

    /// `text` is split as a shell would split it.
    pub fn from_command(text: &str, launchers: &Launchers) -> Result<Self, String> {
        let words = command::split(text)?;
        let (name, recipe) = (command::name_of(&words), command::recipe(&words, launchers));
        Ok(Self { name, source: format!("cmd:{text}"), authors: Vec::new(), note: None, recipe })
    }

    fn at(path: &Path, name: Option<&std::ffi::OsStr>, recipe: Result<Recipe, String>) -> Self {
        let name = name.unwrap_or("entry".as_ref()).to_string_lossy().into_owned();
        Self { name, source: path.display().to_string(), authors: Vec::new(), note: None, recipe }
    }
}

/// A file plays alone, except that a class brings the classes beside it.
fn file_recipe(path: &Path, launchers: &Launchers) -> Result<Recipe, String> {
    let (folder, name) = path.parent().zip(path.file_name()).filter(|_| path.is_file()).ok_or("it is not a file")?;
    let (files, file) = (Files::alone(folder, name.into()), Path::new(name));
    let mut recipe = method::of_file(&files, file, launchers)?;
    if programs::extension(file) == "class" {
        let package: PathBuf = method::package_of_class(&files, file).split('.').collect();
        for sibling in Files::on_top_of(folder).with_extension("class") {
            recipe.bring(&folder.join(sibling), &package.join(sibling));
        }
    } else {
        recipe.bring(path, file);
    }
    Ok(recipe)
}
