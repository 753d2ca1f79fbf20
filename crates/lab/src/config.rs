//! Settings and launchers, from config files and from the caller.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ludarium_core::settings::{self, Flaw, Values};
use ludarium_referee::Launchers;
use serde::Deserialize;
use serde_json::Value;
use ts_rs::TS;

use crate::contest::rules::Rules;
use crate::{Catalogued, CataloguedGame, Error, Result, read_text, write_bytes};

/// A file's path and text.
type Source = Arc<(PathBuf, String)>;

/// A world's settings as a caller gives them.
#[derive(Clone, Default, Deserialize, TS)]
pub struct Choices {
    pub preset: Option<String>,
    /// Laid over the preset, in order.
    #[ts(type = "Record<string, JsonValue>")]
    pub settings: Values,
    /// Laid over the user's own.
    #[serde(skip)]
    launchers: BTreeMap<String, String>,
    /// The file that gave a setting, and its key as that spells it, by its plain key.
    #[serde(skip)]
    origins: BTreeMap<String, (Source, String)>,
}

impl Choices {
    /// Later calls beat earlier ones.
    pub fn set(&mut self, key: &str, value: Value) {
        self.origins.remove(&settings::plain(key));
        self.settings.shift_remove(key);
        self.settings.insert(key.into(), value);
    }

    /// Takes the settings and launchers of a TOML file. The file's own mistakes are reported with its name.
    pub fn read_config(&mut self, path: &Path, world: Option<&dyn Catalogued>) -> Result<()> {
        let wrong = |cause: String| Error::Usage(format!("{}: {}", path.display(), cause.trim_end()));
        let text = read_text(path, 1).map_err(wrong)?;
        let table: Values = toml::from_str(&text).map_err(|error| wrong(error.to_string()))?;
        let file = Arc::new((path.to_owned(), text));
        for (key, value) in table {
            match value {
                Value::Object(launchers) if key.eq_ignore_ascii_case("launchers") => {
                    for (extension, template) in launchers {
                        let not_text = || wrong(format!("`{extension}` is no launcher; settings go above [launchers]"));
                        self.launchers.insert(extension.clone(), template.as_str().ok_or_else(not_text)?.into());
                    }
                }
                Value::String(template) if template.contains("{}") => drop(self.launchers.insert(key, template)),
                value => {
                    for (key, value) in settings::flat(Values::from_iter([(key, value)])) {
                        self.set(&key, value);
                        self.origins.insert(settings::plain(&key), (file.clone(), key));
                    }
                }
            }
        }
        launchers_from(&self.launchers).map_err(|error| wrong(error.to_string()))?;
        let Some(fields) = world.map(|world| world.about().fields) else { return Ok(()) };
        self.settings.iter().try_for_each(|(key, value)| {
            let blame = |error: settings::Error| self.blame(Flaw::new(settings::plain(key), error.to_string()));
            settings::read(&fields, key, value).map(drop).map_err(blame)
        })
    }

    /// With the file and line, if the setting came from one.
    fn blame(&self, Flaw { key, line, why }: Flaw) -> Error {
        let origin = self.origins.get(&key).and_then(|(file, key)| Some((&file.0, line_of(&file.1, key)?)));
        Error::Usage(match origin {
            Some((path, first)) => format!("{}, line {}: {why}", path.display(), first + line.unwrap_or(0)),
            None => why,
        })
    }

    fn locate(&self, error: Error) -> Error {
        if let Error::Flawed(flaw) = error { self.blame(flaw) } else { error }
    }

    pub(crate) fn rules(&self, world: &dyn CataloguedGame) -> Result<Arc<dyn Rules>> {
        world.rules(self.preset.as_deref(), &self.settings).map_err(|error| self.locate(error))
    }

    /// Every setting's value.
    pub fn resolve(&self, world: &dyn Catalogued) -> Result<Values> {
        world.resolve(self.preset.as_deref(), &self.settings).map_err(|error| self.locate(error))
    }

    pub fn count_boards(&self, world: &dyn CataloguedGame) -> Result<u64> {
        Ok(self.rules(world)?.boards().len() as u64)
    }

    pub fn launchers(&self) -> Result<Launchers> {
        launchers_from(user_launchers()?.table().iter().chain(&self.launchers))
    }
}

/// From 1, where the value of a key such as `knight.health` starts in a TOML file.
fn line_of(text: &str, key: &str) -> Option<usize> {
    let (document, mut parts) = (toml::de::DeTable::parse(text).ok()?, key.split('.'));
    let first = document.get_ref().get(parts.next()?)?;
    let (before, value) = text.split_at(parts.try_fold(first, |table, part| table.get_ref().get(part))?.span().start);
    // TOML drops a line break that directly follows the opening quotes.
    let starts_below = value.lines().next().is_some_and(|opening| ["\"\"\"", "'''"].contains(&opening));
    Some(1 + before.matches('\n').count() + usize::from(starts_below))
}

fn launchers_from<'a>(table: impl IntoIterator<Item = (&'a String, &'a String)>) -> Result<Launchers> {
    let mut launchers = Launchers::default();
    table.into_iter().try_for_each(|(extension, template)| launchers.set(extension, template)).map_err(Error::Usage)?;
    Ok(launchers)
}

fn user_file() -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("ludarium/launchers.toml"))
}

/// The launchers that every job of this user has.
pub fn user_launchers() -> Result<Launchers> {
    let mut choices = Choices::default();
    if let Some(path) = user_file().filter(|path| path.exists()) {
        choices.read_config(&path, None)?;
        if let Some(key) = choices.settings.keys().next() {
            return Err(Error::Usage(format!("{}: `{key}` needs a command with {{}} in it", path.display())));
        }
    }
    launchers_from(&choices.launchers)
}

pub fn save_user_launchers(table: &BTreeMap<String, String>) -> Result<Launchers> {
    let launchers = launchers_from(table)?;
    let path = user_file().ok_or_else(|| Error::Failed("this user has no folder for config files".into()))?;
    let text = toml::to_string(launchers.table()).expect("a table of text");
    write_bytes(&path, text)?;
    Ok(launchers)
}
