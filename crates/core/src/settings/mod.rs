//! A world's settings are one typed struct. The TOML file, `--set`, the app's forms and the reference tables are all
//! derived from its schema, so a setting is named, described and bounded in one place.

mod field;

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

pub use field::{Field, Kind, fields};

use crate::text;

/// Settings by key, before they are typed. One in a struct of its own has a key such as `knight.health`.
pub type Values = Map<String, Value>;

pub trait Settings: Default + Clone + Send + Sync + Serialize + DeserializeOwned + JsonSchema + 'static {
    /// The first is the default.
    const PRESETS: &'static [Preset<Self>] =
        &[Preset { name: "default", about: "The usual rules", settings: Self::default }];

    /// Fills in the settings that follow from others, unless their keys are among those `given`.
    fn complete(&mut self, _given: &Values) {}

    /// Checks what the ranges of single settings cannot.
    fn validate(&self) -> Result<(), Flaw> {
        Ok(())
    }
}

/// What is wrong, and the setting to blame.
#[derive(Debug)]
pub struct Flaw {
    pub key: String,
    /// Within a text of several lines, from 0.
    pub line: Option<usize>,
    pub why: String,
}

impl Flaw {
    pub fn new(key: impl Into<String>, why: impl Into<String>) -> Self {
        Self { key: key.into(), line: None, why: why.into() }
    }
}

pub struct Preset<S> {
    pub name: &'static str,
    pub about: &'static str,
    pub settings: fn() -> S,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("there is no preset `{name}`; choose from {known}")]
    UnknownPreset { name: String, known: String },
    #[error("there is no setting `{key}`; did you mean `{nearest}`?")]
    UnknownKey { key: String, nearest: String },
    #[error("`{key}` must be {expected}, not {found}")]
    WrongValue { key: String, expected: String, found: String },
    #[error("{0}")]
    Invalid(String),
    #[error("{}", .0.why)]
    Flawed(Flaw),
}

/// A preset with `changes` laid over it in order. Text is read as the type that its key has.
///
/// A full set, as in a run file, needs no preset. A setting that was added later has `#[serde(default)]` for the rule
/// that held before it, which such a set then gets in place of today's default.
pub fn resolve<'a, S: Settings>(
    preset: Option<&str>,
    changes: impl IntoIterator<Item = (&'a String, &'a Value)>,
) -> Result<S, Error> {
    let fields = fields::<S>();
    let preset = preset.map_or_else(|| Ok(S::default()), preset_named)?;
    let given: Values = changes.into_iter().map(|(key, value)| read(&fields, key, value)).collect::<Result<_, _>>()?;
    let mut values = values_of(&serde_json::from_value(nested(given.clone())).unwrap_or(preset));
    values.extend(given.clone());
    let mut settings: S = serde_json::from_value(nested(values)).map_err(|error| Error::Invalid(error.to_string()))?;
    settings.complete(&given);
    settings.validate().map_err(Error::Flawed)?;
    Ok(settings)
}

/// One setting's proper key and typed value.
pub fn read(fields: &[Field], key: &str, value: &Value) -> Result<(String, Value), Error> {
    let plain_key = plain(key);
    let field = fields.iter().find(|field| field.key == plain_key).ok_or_else(|| Error::UnknownKey {
        key: key.into(),
        nearest: text::nearest(key, fields.iter().map(|field| field.key.as_str())).unwrap_or_default().into(),
    })?;
    Ok((plain_key, field.read(value)?))
}

/// A key as its field spells it.
pub fn plain(key: &str) -> String {
    key.trim().to_lowercase().replace('-', "_")
}

/// With the settings of each table under keys such as `knight.health`.
pub fn flat(values: Values) -> Values {
    let entries = |(key, value)| match value {
        Value::Object(table) => table.into_iter().map(|(inner, value)| (format!("{key}.{inner}"), value)).collect(),
        value => vec![(key, value)],
    };
    values.into_iter().flat_map(entries).collect()
}

fn nested(values: Values) -> Value {
    let mut nested = Value::Null;
    for (key, value) in values {
        *key.split('.').fold(&mut nested, |table, part| &mut table[part]) = value;
    }
    nested
}

fn preset_named<S: Settings>(name: &str) -> Result<S, Error> {
    let preset = S::PRESETS.iter().find(|preset| preset.name.eq_ignore_ascii_case(name));
    preset.map(|preset| (preset.settings)()).ok_or_else(|| Error::UnknownPreset {
        name: name.into(),
        known: S::PRESETS.iter().map(|preset| preset.name).collect::<Vec<_>>().join(", "),
    })
}

pub fn values_of<S: Settings>(settings: &S) -> Values {
    match serde_json::to_value(settings) {
        Ok(Value::Object(values)) => flat(values),
        _ => unreachable!("settings are a struct"),
    }
}

/// Every setting under its comment, as a file to edit.
pub fn to_toml(fields: &[Field], values: &Values) -> String {
    let entry = |field: &Field| {
        let value = toml::Value::try_from(&values[&field.key]).expect("a setting is a scalar or a list of them");
        format!("# {}\n# Takes {}.\n{} = {value}\n", field.about, field.expected(), field.key)
    };
    fields.iter().map(entry).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;
    use serde_json::json;

    use super::*;

    #[derive(Clone, Serialize, Deserialize, JsonSchema)]
    struct Rules {
        /// An old setting.
        walls: bool,
        /// Another.
        fog: bool,
        /// One that was added later.
        #[serde(default)]
        rain: bool,
    }

    impl Default for Rules {
        fn default() -> Self {
            Self { walls: true, fog: true, rain: true }
        }
    }

    impl Settings for Rules {}

    #[test]
    fn a_stored_set_that_lacks_a_later_setting_keeps_the_earlier_rule() {
        let rains = |given: Value| resolve::<Rules>(None, given.as_object().unwrap()).unwrap().rain;
        assert!(rains(json!({ "walls": false })));
        assert!(!rains(json!({ "walls": false, "fog": true })));
    }
}
