//! Tables as templates see them: lists of rows whose cells are read by column name.

use std::cmp::Reverse;
use std::sync::Arc;

use diathesis_table::{Column, Table, TableError};
use minijinja::Value;
use minijinja::value::{Enumerator, Object};

use crate::{ReportError, Results};

/// The rows of one table on a page. The table files hold every row.
pub(crate) const MOST_ROWS: usize = 30_000;

#[derive(Debug)]
struct Row {
    table: Arc<Table>,
    index: usize,
}

impl Object for Row {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        Some(match self.table.find(key.as_str()?)?.get(self.index) {
            diathesis_table::Value::Null => Value::from(()),
            diathesis_table::Value::Text(text) => text.into(),
            diathesis_table::Value::Int(number) => number.into(),
            diathesis_table::Value::Float(number) => number.into(),
            diathesis_table::Value::Bool(flag) => flag.into(),
        })
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Values(self.table.columns().map(|(name, _)| name.into()).collect())
    }

    fn is_true(self: &Arc<Self>) -> bool {
        true
    }
}

pub(crate) fn rows(table: &Table) -> Vec<Value> {
    let shared = Arc::new(table.clone());
    (0..table.height()).map(|index| Value::from_object(Row { table: Arc::clone(&shared), index })).collect()
}

/// The rows of a table for each text in the column `key`.
pub(crate) fn grouped(results: &Results, name: &str, key: &str) -> Result<Value, ReportError> {
    let parts = results.get(name).map_or(Ok(Vec::new()), |table| table.split_by(&[key]));
    let group = |part: &Table| Ok((part.column(key)?.get(0).to_string(), Value::from(rows(part))));
    parts.and_then(|parts| parts.iter().map(group).collect()).map_err(ReportError::in_table(name))
}

/// The columns that `--by` puts before the verbs.
pub(crate) fn group_keys(table: &Table) -> Vec<String> {
    let mut names = table.names();
    names.truncate(names.iter().position(|name| name == "verb").unwrap_or(0));
    names
}

/// Each row's group, if there are groups.
pub(crate) fn groups(table: &Table) -> Option<Vec<String>> {
    let keys = group_keys(table).len();
    let group = |row| Vec::from_iter(table.row(row).take(keys).map(|cell| cell.to_string())).join(", ");
    (keys > 0).then(|| (0..table.height()).map(group).collect())
}

/// Each row's sum of these columns.
pub(crate) fn tokens(table: &Table, counts: &[&str]) -> Result<Vec<u64>, TableError> {
    let counts = counts.iter().map(|name| table.values::<u64>(name)).collect::<Result<Vec<_>, _>>()?;
    Ok((0..table.height()).map(|row| counts.iter().map(|column| column[row]).sum()).collect())
}

/// As many of the rows with the most tokens as a page can hold, in the table's own order.
pub(crate) fn most_frequent(table: &Table, counts: &[&str]) -> Result<Table, TableError> {
    let (tokens, mut rows) = (tokens(table, counts)?, Vec::from_iter(0..table.height()));
    rows.sort_by_key(|&row| Reverse(tokens[row]));
    rows.truncate(MOST_ROWS);
    rows.sort_unstable();
    Ok(table.take(&rows))
}

/// A value with its interval.
pub(crate) type Estimate = (f64, Option<(f64, f64)>);

/// Each row's estimate in the columns `NAME`, `NAME_low` and `NAME_high`.
pub(crate) fn estimates(table: &Table, name: &str) -> Result<Vec<Option<Estimate>>, TableError> {
    let [values, lows, highs] =
        ["", "_low", "_high"].map(|end| table.values::<Option<f64>>(&format!("{name}{end}")));
    let intervals = lows?.into_iter().zip(highs?).map(|(low, high)| low.zip(high));
    Ok(values?.into_iter().zip(intervals).map(|(value, interval)| Some((value?, interval))).collect())
}

/// Adds `passive_share` to a table of verbs.
pub(crate) fn with_passive_share(table: Table) -> Result<Table, TableError> {
    let counts = table.values::<f64>("n_passive")?.into_iter().zip(table.values::<f64>("n")?);
    let shares = Column::of(counts.map(|(passives, tokens)| (tokens > 0.0).then(|| passives / tokens)));
    table.with("passive_share", shares)
}
