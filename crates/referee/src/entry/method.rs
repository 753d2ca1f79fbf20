//! How each kind of file is built and launched.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::programs::{Files, extension, is_source};
use super::{Launchers, Recipe, command};

pub(super) const CLASS_PATH_SEPARATOR: &str = if cfg!(windows) { ";" } else { ":" };

/// The build and command for `file`, which is among `files`. The caller adds the files themselves.
pub(super) fn of_file(files: &Files, file: &Path, launchers: &Launchers) -> Result<Recipe, String> {
    let word = word_for(file.to_str().ok_or("the name of its program is not valid Unicode; rename the file")?);
    let extension = extension(file);
    if let Some((template, is_users)) = launchers.get(&extension) {
        let own_python = ["venv/bin/python", ".venv/bin/python"].into_iter().find(|python| files.has_in_folder(python));
        if let Some(python) = own_python.filter(|_| extension == "py" && !is_users) {
            return Ok(Recipe::running([word_for(python), word]));
        }
        return launched(template, &word, is_users);
    }
    match extension.as_str() {
        "java" => Ok(java_source(files, file)),
        "class" => Ok(java_class(files, file)),
        _ if is_source(file) => Ok(native_source(files, file, &extension)),
        _ if is_for_another_processor(&files.start_of(file, 20)) => {
            Err("it was compiled for another kind of machine; hand in its source instead".into())
        }
        _ if files.is_native(file) => Ok(Recipe::running([word])),
        _ => match files.interpreter(file) {
            Some(line) => Ok(script(&line, word)),
            None if extension.is_empty() => {
                Err("it is neither an executable for this machine nor a script with `#!`".into())
            }
            None => Err(format!("no launcher is set for .{extension} files; see `launchers` in the manual")),
        },
    }
}

/// By an ELF header's machine field. Launching would not tell: the C library hands such a file to the shell.
fn is_for_another_processor(header: &[u8]) -> bool {
    let machine = match std::env::consts::ARCH {
        "x86_64" => 62,
        "aarch64" => 183,
        _ => return false,
    };
    header.starts_with(b"\x7fELF") && header.get(18) != Some(&machine)
}

/// A relative path that cannot be taken for an option or an installed program.
pub(super) fn word_for(path: impl AsRef<Path>) -> String {
    format!("./{}", path.as_ref().display())
}

pub(super) fn is_class_path_flag(word: &str) -> bool {
    ["-cp", "-classpath", "--class-path"].contains(&word)
}

fn launched(template: &str, file: &str, is_users: bool) -> Result<Recipe, String> {
    let words = command::split(template)?;
    if !is_users || words[0].contains("{}") {
        return Ok(Recipe::running(words.iter().map(|word| word.replace("{}", file))));
    }
    let mut recipe = command::tool(&words[0]);
    command::add_arguments(&mut recipe, &words[1..]);
    recipe.command.iter_mut().for_each(|word| *word = word.replace("{}", file));
    Ok(recipe)
}

/// The `#!` line is read here and not by the kernel, so that CRLF does no harm and a missing interpreter is named.
fn script(line: &str, file: String) -> Recipe {
    let mut words: Vec<_> = line.split_whitespace().collect();
    if words.first().is_some_and(|word| word.ends_with("/env")) {
        words.drain(..if words.get(1) == Some(&"-S") { 2 } else { 1 });
    } else if let Some(interpreter) = words.first_mut().filter(|word| !Path::new(word).exists()) {
        *interpreter = interpreter.rsplit('/').next().unwrap_or_default();
    }
    Recipe::running(words.into_iter().chain([file.as_str()]))
}

/// `file`, and the sources beside it that are parts of it.
fn with_parts(files: &Files, file: &Path) -> Vec<String> {
    let text = files.text(file);
    let is_part = |other: &&Path| {
        let is_included = text.contains(&format!("\"{}\"", other.file_name().unwrap_or_default().display()));
        *other != file && other.parent() == file.parent() && !is_included && !files.can_start(other)
    };
    let extension = extension(file);
    [file].into_iter().chain(files.with_extension(&extension).filter(is_part)).map(word_for).collect()
}

fn native_source(files: &Files, file: &Path, extension: &str) -> Recipe {
    let output = word_for(file.with_extension(std::env::consts::EXE_EXTENSION));
    let (compiler, sources, libraries) = match extension {
        "rs" => ("rustc -O --edition 2021 -A warnings --crate-name bot", vec![word_for(file)], ""),
        "c" => ("cc -O2 -w -x c", with_parts(files, file), "-lm -pthread"),
        _ => ("c++ -O2 -w -std=gnu++20", with_parts(files, file), "-pthread"),
    };
    let mut recipe = Recipe::running([&output]);
    recipe.build.extend(compiler.split(' ').chain(["-o", &output]).map(String::from));
    let headers = files.with_extension("h").chain(files.with_extension("hpp")).filter(|_| extension != "rs");
    let folders: BTreeSet<_> = headers.flat_map(|header| header.ancestors().skip(1).take(2)).collect();
    recipe.build.extend(folders.into_iter().map(|folder| format!("-I{}", word_for(folder))));
    recipe.build.extend(sources.into_iter().chain(libraries.split_whitespace().map(String::from)));
    recipe
}

fn java_source(files: &Files, file: &Path) -> Recipe {
    static CLASS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^\s*(?:(?:public|final|abstract)\s+)*class\s+(\w+)").unwrap());
    let (text, stem) = (files.text(file), file.file_stem().unwrap_or_default().to_string_lossy());
    let package = package_of_source(&text);
    let before_main = &text[..text.find("void main").unwrap_or(text.len())];
    let classes: Vec<_> = CLASS.captures_iter(before_main).map(|found| found[1].to_owned()).collect();
    let class = classes.last().filter(|_| !classes.iter().any(|class| *class == stem)).map_or(&*stem, String::as_str);

    // Resources lie beside the sources, or where Maven keeps them.
    let sources = package_root(file, &package);
    let resources = files.has_in_folder("src/main/resources").then_some("./src/main/resources");
    let class_path = class_path(
        files,
        ["./classes", &sources].into_iter().chain(resources).collect::<Vec<_>>().join(CLASS_PATH_SEPARATOR),
    );
    let mut recipe = Recipe::running(["java", "-cp", &class_path, &qualified(&package, class)]);
    let options = ["-d", "classes", "-cp", &class_path, "-sourcepath", &sources];
    recipe.build.extend("javac -nowarn -encoding UTF-8".split(' ').chain(options).map(String::from));
    recipe.build.extend(with_parts(files, file));
    recipe
}

fn package_of_source(text: &str) -> String {
    static PACKAGE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?m)^\s*package\s+([\w.]+)\s*;").unwrap());
    PACKAGE.captures(text).map(|found| found[1].to_owned()).unwrap_or_default()
}

/// Whether `folder`, which holds `files`, is the first part of their package's name.
pub(super) fn is_java_package(files: &Files, folder: &Path) -> bool {
    let of_classes = files.with_extension("class").take(1).map(|file| package_of_class(files, file));
    let mut packages =
        of_classes.chain(files.with_extension("java").take(1).map(|file| package_of_source(&files.text(file))));
    packages.any(|package| package.split('.').next().is_some_and(|first| !first.is_empty() && folder.ends_with(first)))
}

fn java_class(files: &Files, file: &Path) -> Recipe {
    let package = package_of_class(files, file);
    let class = qualified(&package, &file.file_stem().unwrap_or_default().to_string_lossy());
    Recipe::running(["java", "-cp", &class_path(files, package_root(file, &package)), &class])
}

/// From the class's full name, which its constant pool holds after a tag of 1 and a two-byte length.
pub(super) fn package_of_class(files: &Files, file: &Path) -> String {
    let stem = regex::escape(&file.file_stem().unwrap_or_default().to_string_lossy());
    let full_name = Regex::new(&format!(r"(?s)\x01\x00.((?:\w+/)*){stem}[\x00-\x14]")).expect("the name is escaped");
    let text = files.text(file);
    let packages: Vec<_> = full_name.captures_iter(&text).map(|found| found[1].to_owned()).collect();
    let own = packages.iter().min_by_key(|package| package.starts_with("java/"));
    own.map(|package| package.trim_end_matches('/').replace('/', ".")).unwrap_or_default()
}

/// The folder from which `package`'s folders lead to `file`.
fn package_root(file: &Path, package: &str) -> String {
    let depth = package.split('.').filter(|part| !part.is_empty()).count();
    word_for(file.ancestors().nth(depth + 1).unwrap_or("".as_ref()))
}

fn qualified(package: &str, class: &str) -> String {
    if package.is_empty() { class.into() } else { format!("{package}.{class}") }
}

fn class_path(files: &Files, first: String) -> String {
    [first].into_iter().chain(files.with_extension("jar").map(word_for)).collect::<Vec<_>>().join(CLASS_PATH_SEPARATOR)
}
