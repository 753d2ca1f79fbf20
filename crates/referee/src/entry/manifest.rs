//! `player.toml`: an entry's own settings.

use std::collections::BTreeMap;

use ludarium_core::text;
use serde::Deserialize;

const KEYS: [&str; 5] = ["name", "author", "command", "build", "words"];

#[derive(Default, Deserialize)]
pub(super) struct Manifest {
    pub(super) name: Option<String>,
    pub(super) author: Option<String>,
    pub(super) command: Option<String>,
    /// A line for the shell.
    pub(super) build: Option<String>,
    #[serde(default)]
    pub(super) words: BTreeMap<String, String>,
}

impl Manifest {
    pub(super) fn parse(source: &str) -> Result<Self, String> {
        let wrong = |error: toml::de::Error| format!("its player.toml is wrong: {}", error.to_string().trim_end());
        let table: toml::Table = source.parse().map_err(wrong)?;
        let table: toml::Table = table.into_iter().map(|(key, value)| (key.to_lowercase(), value)).collect();
        if let Some(key) = table.keys().find(|key| !KEYS.contains(&key.as_str())) {
            let nearest = text::nearest(key, KEYS).unwrap_or_default();
            return Err(format!("its player.toml has the unknown key `{key}`; did you mean `{nearest}`?"));
        }
        let mut manifest: Self = table.try_into().map_err(wrong)?;
        manifest.words = manifest.words.into_iter().map(|(word, spelling)| (word.to_uppercase(), spelling)).collect();
        if manifest.words.values().any(|spelling| spelling.contains('\n')) {
            return Err("its player.toml respells a word as more than one line".into());
        }
        Ok(manifest)
    }
}
