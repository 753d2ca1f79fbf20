//! `info.txt`: a command and some names, a line each and in any order, as typed on another machine.

use std::path::Path;

use super::method::{self, CLASS_PATH_SEPARATOR, is_class_path_flag, word_for};
use super::programs::{Files, is_source};
use super::{Launchers, Recipe};
use crate::toolchain;

const MOST_LINES: usize = 10;

pub(super) struct Info {
    pub(super) authors: Vec<String>,
    /// The line that seems to be the command.
    pub(super) written: Option<String>,
    /// What that comes to, if it can be made to work, and whether it worked as written.
    pub(super) recipe: Option<(Recipe, bool)>,
}

impl Info {
    pub(super) fn read(text: &str, files: &Files, launchers: &Launchers) -> Self {
        let mut lines: Vec<_> = text.lines().map(str::trim).filter(|it| !it.is_empty()).take(MOST_LINES).collect();
        let working = lines.iter().enumerate().filter_map(|(index, line)| Some((index, mend(line, files, launchers)?)));
        // A bot is often named after its file, so the line that says more is the command.
        let best = working.max_by_key(|(index, (_, as_written))| (lines[*index].split(' ').count(), *as_written));
        let (index, recipe) = best.unzip();
        let index = index.or_else(|| lines.iter().position(|line| looks_like_a_command(line)));
        let written = index.map(|index| lines.remove(index).to_owned());
        Self { authors: lines.into_iter().map(|line| line.chars().take(100).collect()).collect(), written, recipe }
    }
}

fn looks_like_a_command(line: &str) -> bool {
    let has_extension = |word: &str| Path::new(word).extension().is_some_and(|it| (1..=5).contains(&it.len()));
    line.contains(['/', '\\']) || line.split(' ').any(|word| word == "java" || has_extension(word))
}

fn mend(line: &str, files: &Files, launchers: &Launchers) -> Option<(Recipe, bool)> {
    let unlabelled = line.split_once(": ").map_or(line, |(_, command)| command);
    let unquoted = unlabelled.strip_prefix('"').and_then(|it| it.strip_suffix('"')).filter(|it| !it.contains('"'));
    let tidy = unquoted
        .unwrap_or(unlabelled)
        .replace('\\', "/")
        .replace(['\u{2013}', '\u{2014}'], "-")
        .replace("- jar", "-jar");
    let words =
        shlex::split(&tidy).filter(|words| !words.iter().any(|word| ["&&", "|", ";"].contains(&word.as_str())))?;
    let (first, arguments) = words.split_first()?;
    let mut as_written = tidy == line;
    let mut locate = |word: &str, may_lack_jar: bool| {
        let file = find(files, word).or_else(|| find(files, &format!("{word}.jar")).filter(|_| may_lack_jar))?;
        as_written &= file == Path::new(word.trim_start_matches("./"));
        Some(file)
    };
    let program = locate(first, true);
    let mut named = Vec::new();
    let mut mend_argument = |(before, word): (&String, &String)| match locate(word, before == "-jar") {
        Some(file) => word_for(named.push_mut(file)),
        None if is_class_path_flag(before) => word.replace([';', ':'], CLASS_PATH_SEPARATOR),
        None => word.clone(),
    };
    let arguments: Vec<_> = words.iter().zip(arguments).map(&mut mend_argument).collect();
    let mut recipe = match program {
        Some(file) => method::of_file(files, file, launchers).ok()?,
        None if first.contains('/') && files.has_in_folder(first) => Recipe::running([first]),
        None => {
            let tool = first.rsplit('/').next()?.to_lowercase();
            let tool = Some(tool.trim_end_matches(".exe")).filter(|tool| *tool != "py").unwrap_or("python3");
            let runs_something = match tool {
                "java" => !named.is_empty() || names_a_class(&arguments, files),
                _ => named.iter().any(|file| !is_source(file)),
            };
            as_written &= tool == first;
            (runs_something && toolchain::find(tool).is_some()).then(|| Recipe::running([tool]))?
        }
    };
    recipe.command.extend(arguments);
    Some((recipe, as_written))
}

/// The file that a path means, even if it starts above the entry's folder.
fn find<'a>(files: &'a Files, path: &str) -> Option<&'a Path> {
    let parts: Vec<_> = path.split('/').filter(|part| !["", "."].contains(part)).collect();
    (0..parts.len()).find_map(|start| files.find(&parts[start..].join("/")))
}

fn names_a_class(arguments: &[String], files: &Files) -> bool {
    let class_path = arguments.iter().skip_while(|word| !is_class_path_flag(word)).nth(1).map_or(".", String::as_str);
    let exists = |path: String| files.all().any(|file| file == Path::new(path.trim_start_matches("./")));
    class_path
        .split(CLASS_PATH_SEPARATOR)
        .any(|root| arguments.iter().any(|class| exists(format!("{root}/{}.class", class.replace('.', "/")))))
}
