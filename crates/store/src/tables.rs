//! A job's own plain tables. A row is a struct whose fields are the columns; a `JSON` column holds a list or an object.

use rusqlite::params_from_iter;
use rusqlite::types::{Value as Sql, ValueRef};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::error::on;
use crate::{Error, Problem, RunFile, Writer};

/// SQLite's integers are signed.
fn signed(numbers: &[u64]) -> impl rusqlite::Params {
    params_from_iter(numbers.iter().map(|&number| i64::try_from(number).unwrap_or(i64::MAX)))
}

impl RunFile {
    pub fn select<T: DeserializeOwned>(&self, query: &str, parameters: &[u64]) -> Result<Vec<T>, Error> {
        on(&self.path, || {
            let mut statement = self.connection.prepare_cached(query)?;
            let columns: Vec<_> =
                statement.columns().map(|it| (it.name().to_owned(), it.decl_type() == Some("JSON"))).collect();
            let rows = statement.query_and_then(signed(parameters), |row| {
                let mut fields = Map::new();
                for (index, (name, is_json)) in columns.iter().enumerate() {
                    let value = match row.get_ref(index)? {
                        ValueRef::Integer(number) => number.into(),
                        ValueRef::Real(number) => number.into(),
                        ValueRef::Text(text) if *is_json => serde_json::from_slice(text)?,
                        ValueRef::Text(text) => String::from_utf8_lossy(text).into(),
                        ValueRef::Null | ValueRef::Blob(_) => Value::Null,
                    };
                    fields.insert(name.clone(), value);
                }
                Ok::<T, Problem>(serde_json::from_value(fields.into())?)
            });
            rows?.collect()
        })
    }

    /// The first column of each row.
    pub fn numbers(&self, query: &str, parameters: &[u64]) -> Result<Vec<u64>, Error> {
        Ok(self
            .rows(query, signed(parameters), |row| Ok(row.get::<_, Option<u64>>(0)?))?
            .into_iter()
            .flatten()
            .collect())
    }

    /// Of a query that always gives one number.
    pub fn figure(&self, query: &str) -> Result<u64, Error> {
        on(&self.path, || Ok(self.connection.query_row(query, [], |row| row.get(0))?))
    }

    pub(crate) fn number(&self, query: &str, parameter: u64) -> Result<Option<u64>, Error> {
        Ok(self.numbers(query, &[parameter])?.pop())
    }
}

impl Writer {
    /// Adds a row, in place of any with its key.
    pub fn put(&self, table: &str, row: &impl Serialize) -> Result<(), Error> {
        self.write(|connection| {
            let Value::Object(fields) = serde_json::to_value(row)? else { unreachable!("a row is a struct") };
            let (names, marks): (Vec<_>, Vec<_>) = fields.keys().map(|name| (name.as_str(), "?")).unzip();
            let insert = format!("INSERT OR REPLACE INTO {table} ({}) VALUES ({})", names.join(", "), marks.join(", "));
            let values = fields.values().map(|value| match value {
                Value::Null => Sql::Null,
                Value::Number(number) => number.as_i64().map_or_else(|| number.as_f64().into(), Sql::Integer),
                Value::String(text) => Sql::Text(text.clone()),
                other => Sql::Text(other.to_string()),
            });
            Ok(connection.prepare_cached(&insert)?.execute(params_from_iter(values)).map(drop)?)
        })
    }

    pub fn execute(&self, statement: &str, parameters: &[u64]) -> Result<(), Error> {
        self.write(|connection| Ok(connection.prepare_cached(statement)?.execute(signed(parameters)).map(drop)?))
    }
}
