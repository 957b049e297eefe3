//! The rows of valency, alternations and fillers that a page has room for.

use diathesis_table::{Table, TableError};
use minijinja::{Value, context};

use crate::{ReportError, Results, view};

/// Each table, its heading, and the columns that add up to a row's tokens.
pub(super) const TABLES: [(&str, &str, &[&str]); 3] = [
    ("valency", "Valency", &["count"]),
    ("alternations", "Alternations", &["n_first", "n_second"]),
    ("fillers", "Fillers", &["count"]),
];

/// For each table that is there: its name, its heading, and its `rows`, their `total` and its `group_keys`.
pub(super) fn prepare(results: &Results) -> Result<Value, ReportError> {
    let mut sections = Vec::new();
    for (name, heading, counts) in TABLES {
        let Some(table) = results.get(name) else { continue };
        let shown = shown(table, counts).map_err(ReportError::in_table(name))?;
        sections.push(Value::from(vec![name.into(), heading.into(), shown]));
    }
    Ok(sections.into())
}

fn shown(table: &Table, counts: &[&str]) -> Result<Value, TableError> {
    let tokens = view::tokens(table, counts)?;
    let seen = table.take(&Vec::from_iter((0..table.height()).filter(|&row| tokens[row] > 0)));
    let rows = view::rows(&view::most_frequent(&seen, counts)?);
    Ok(
        context! { rows, total => seen.height(), columns => table.names(), group_keys => view::group_keys(table) },
    )
}
