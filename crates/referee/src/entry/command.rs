//! Commands that the user typed. The files that one names are found from the current folder and brought along.

use std::path::{Path, PathBuf};

use super::method::CLASS_PATH_SEPARATOR;
use super::programs::{self, Files};
use super::recipe::stays_inside;
use super::{Launchers, Recipe, method};
use crate::toolchain::is_installed;
use crate::tree::is_run_file;

pub(super) fn split(text: &str) -> Result<Vec<String>, String> {
    let words = shlex::split(text).ok_or_else(|| format!("the command `{text}` has an unclosed quote"))?;
    if words.is_empty() { Err("the command is empty".into()) } else { Ok(words) }
}

/// After the first file among the arguments, or else after the program and its last argument.
pub(super) fn name_of(words: &[String]) -> String {
    let stem = |word: &String| Path::new(word).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let is_plain = |word: &&String| word.len() <= 20 && word.chars().all(char::is_alphanumeric);
    match (words[1..].iter().find(|word| Path::new(word).is_file()), words[1..].last().filter(is_plain)) {
        (Some(file), _) => stem(file),
        (None, Some(last)) => format!("{}-{last}", stem(&words[0])),
        (None, None) => stem(&words[0]),
    }
}

pub(super) fn recipe(words: &[String], launchers: &Launchers) -> Result<Recipe, String> {
    let program = Path::new(&words[0]);
    let mut recipe = if program.components().count() > 1 && program.is_file() && !is_installed(program) {
        super::file_recipe(&program.canonicalize().map_err(|error| error.to_string())?, launchers)?
    } else {
        tool(&words[0])
    };
    add_arguments(&mut recipe, &words[1..]);
    let is_java = program.file_stem().is_some_and(|stem| stem == "java");
    if is_java && !words.iter().any(|word| word == "-jar" || method::is_class_path_flag(word)) {
        for class in Files::on_top_of(Path::new(".")).with_extension("class") {
            recipe.bring(&absolute(class), class);
        }
    }
    Ok(recipe)
}

/// A recipe that runs an installed program where it is.
pub(super) fn tool(word: &str) -> Recipe {
    let path = Path::new(word);
    let word = if path.components().count() > 1 { absolute(path).to_string_lossy().into_owned() } else { word.into() };
    let mut recipe = Recipe::running([word]);
    recipe.typed_by_user = true;
    recipe
}

pub(super) fn add_arguments(recipe: &mut Recipe, arguments: &[String]) {
    for argument in arguments {
        let argument = if recipe.command.last().is_some_and(|flag| method::is_class_path_flag(flag)) {
            let parts = argument.split(CLASS_PATH_SEPARATOR).map(|part| bring_classes(recipe, part));
            parts.collect::<Vec<_>>().join(CLASS_PATH_SEPARATOR)
        } else if let Some((option, value)) = argument.split_once('=').filter(|_| argument.starts_with('-')) {
            format!("{option}={}", bring_file(recipe, value))
        } else {
            bring_file(recipe, argument)
        };
        recipe.command.push(argument);
    }
}

/// The word that names the copy, if `word` names a file.
fn bring_file(recipe: &mut Recipe, word: &str) -> String {
    let path = Path::new(word);
    if !path.is_file() || is_run_file(path) {
        return word.into();
    }
    let place = place_for(recipe, path);
    recipe.bring(&absolute(path), &place);
    place.to_string_lossy().into_owned()
}

fn bring_classes(recipe: &mut Recipe, word: &str) -> String {
    let folder = Path::new(word);
    if !folder.is_dir() {
        return bring_file(recipe, word);
    }
    let place = place_for(recipe, folder);
    for class in Files::below(folder).all().filter(|file| programs::extension(file) == "class") {
        recipe.bring(&absolute(&folder.join(class)), &place.join(class));
    }
    place.to_string_lossy().into_owned()
}

/// A path below the current folder stays as it is. Any other keeps its last name, in a folder if that is taken.
fn place_for(recipe: &Recipe, path: &Path) -> PathBuf {
    if stays_inside(path) {
        return path.into();
    }
    let name = Path::new(path.file_name().unwrap_or("folder".as_ref()));
    let is_taken = recipe.copies().any(|(_, to)| to.is_ok_and(|to| to.starts_with(name)));
    Path::new(&if is_taken { recipe.command.len().to_string() } else { ".".into() }).join(name)
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.into())
}
