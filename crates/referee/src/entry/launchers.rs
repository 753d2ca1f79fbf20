use std::collections::BTreeMap;

use super::command;

const BUILT_IN: [(&str, &str); 6] = [
    ("py", "python3 {}"),
    ("jar", "java -jar {}"),
    ("js", "node {}"),
    ("mjs", "node {}"),
    ("cjs", "node {}"),
    ("sh", "bash {}"),
];

/// The user's commands for files, by extension. `{}` stands for the file.
#[derive(Clone, Debug, Default)]
pub struct Launchers(BTreeMap<String, String>);

impl Launchers {
    pub fn set(&mut self, extension: &str, template: &str) -> Result<(), String> {
        let extension = extension.trim().trim_start_matches(['*', '.']).to_lowercase();
        if extension.is_empty() || !extension.chars().all(char::is_alphanumeric) {
            return Err(format!("a launcher needs an extension such as `exe`, not `{extension}`"));
        }
        if !command::split(template)?.iter().any(|word| word.contains("{}")) {
            return Err(format!("the launcher for `{extension}` needs {{}} where the file goes, as in \"mono {{}}\""));
        }
        self.0.insert(extension, template.into());
        Ok(())
    }

    pub fn table(&self) -> &BTreeMap<String, String> {
        &self.0
    }

    /// The template for an extension in lower case, and whether it is the user's own.
    pub(super) fn get(&self, extension: &str) -> Option<(&str, bool)> {
        let built_in =
            || BUILT_IN.into_iter().find(|(known, _)| *known == extension).map(|(_, template)| (template, false));
        self.0.get(extension).map(|template| (template.as_str(), true)).or_else(built_in)
    }
}
