//! A section for the table of any command. It goes by the names and types of the columns alone.

use diathesis_table::{Column, Table, TableError};
use minijinja::{Value, context};

use super::features::PROFILE;
use super::{timeline, usage};
use crate::chart::{Axis, Estimate, Intervals};
use crate::figures::{Figures, Names};
use crate::{Asked, ReportError, Results, view};

/// The commands whose estimates are drawn: the column, the figure's title and its axis. Of a command's
/// columns, the last that has values is drawn.
pub(crate) const DRAWN: [(&str, [&str; 3]); 4] = [
    ("compare", ["difference", "The clearest differences", "Difference in the rate"]),
    ("constructions", ["share", "The verbs and the pattern", "Share of the verb's tokens"]),
    ("constructions", ["log_odds", "The verbs and the pattern", "Log odds ratio"]),
    ("trend", ["slope", "The clearest trends", "Change in log odds for each unit of the key"]),
];
const MOST_ROWS: usize = 10_000;
const MOST_DRAWN: usize = 20;

/// For each such table its `name`, what was `asked`, its first `rows` and their `total`, its `columns`, and the
/// names of the two `sides` if it compares some. The page has parts of its own for some tables, and none for a list of tokens.
pub(super) fn prepare(results: &Results, figures: &mut Figures) -> Result<Value, ReportError> {
    let mut sections = Vec::new();
    for (name, asked, table) in results.answers() {
        if name == PROFILE
            || usage::TABLES.iter().any(|(own, ..)| *own == name)
            || table.column("token").is_ok()
        {
            continue;
        }
        let sides = sides(asked, results);
        // A pipeline stores a trend's slopes or its points, and a command hands over both.
        let is_points = asked.command == "trend" && table.column("fitted").is_ok();
        let points = if is_points {
            Some(table)
        } else {
            results.get(&format!("{name}-points")).filter(|_| name == "trend")
        };
        if let Some(points) = points {
            figures.add(
                &[name],
                timeline::TITLE,
                &timeline::chart(points).map_err(ReportError::in_table(name))?,
            )?;
        }
        for (_, [column, title, axis]) in
            DRAWN.iter().filter(|(command, _)| *command == asked.command && points.is_none())
        {
            let axis = sides.as_ref().map_or((*axis).to_owned(), |[a, b]| format!("{axis}: {a} minus {b}"));
            let chart = chart(table, column, &axis, MOST_DRAWN).map_err(ReportError::in_table(name))?;
            figures.add(&[name], title, &chart)?;
        }
        let rows = view::rows(&table.head(MOST_ROWS));
        sections
            .push(context! { name, asked, rows, total => table.height(), columns => columns(table), sides });
    }
    Ok(sections.into())
}

/// The values that were asked for, or else the page's groups, if they are two.
fn sides(asked: &Asked, results: &Results) -> Option<[String; 2]> {
    if asked.command != "compare" {
        return None;
    }
    serde_json::from_value(asked.options["values"].clone()).ok().or_else(|| {
        let table = results.get("valency")?;
        let is_same_key = asked.options["by"].as_str().is_none_or(|key| view::group_keys(table) == [key]);
        let groups = view::groups(table).filter(|_| is_same_key)?;
        Names::of(groups.iter().filter(|group| !group.is_empty())).0.try_into().ok()
    })
}

/// Each column's `key` and `format`, the verb first. The ends of an interval are one column, with both keys.
fn columns(table: &Table) -> Vec<Value> {
    let ends = |name: &str| {
        let ends = ["low", "high"].map(|end| format!("{name}_{end}"));
        [name, &ends[0], &ends[1]].iter().all(|name| table.column(name).is_ok()).then_some(ends)
    };
    let is_end = |name: &str| {
        name.rsplit_once('_')
            .is_some_and(|(estimate, end)| ["low", "high"].contains(&end) && ends(estimate).is_some())
    };
    let mut shown = Vec::from_iter(table.columns().filter(|(name, _)| !is_end(name)));
    shown.sort_by_key(|(name, _)| *name != "verb");
    let mut columns = Vec::new();
    for (key, column) in shown {
        let format = format(key, column);
        columns.push(context! { key, format });
        columns.extend(ends(key).map(|key| context! { key, format }));
    }
    columns
}

fn format(name: &str, column: &Column) -> &'static str {
    match column {
        Column::Text(_) if name == "verb" => "link",
        Column::Text(_) if name == "context" => "long",
        Column::Text(_) => "text",
        Column::Bool(_) => "yes",
        Column::Int(_) => "count",
        Column::Float(_) if name == "p" || name == "q" => "p",
        // The ends of a trend are mostly years.
        Column::Float(numbers)
            if ["from", "to"].contains(&name)
                && numbers.iter().flatten().all(|number| number.fract() == 0.0) =>
        {
            "0"
        }
        // As on the terminal, unless most would then keep one digit or none.
        Column::Float(numbers) => {
            let sizes = numbers.iter().flatten().map(|number| number.abs()).filter(|&size| size > 0.0);
            if 2 * sizes.clone().filter(|&size| size < 0.01).count() > sizes.count() { "4" } else { "3" }
        }
    }
}

/// The first `most` estimates in a column, with their intervals.
pub(crate) fn chart(table: &Table, column: &str, axis: &str, most: usize) -> Result<Intervals, TableError> {
    let (verbs, groups) = (table.values::<String>("verb")?, view::groups(table));
    let measures = table.values::<String>("measure").unwrap_or_default();
    let (mut rows, mut estimates) = (Vec::new(), Vec::new());
    let found = view::estimates(table, column)?.into_iter().enumerate();
    for (row, (value, interval)) in found.filter_map(|(row, found)| Some((row, found?))).take(most) {
        let parts = [verbs.get(row), groups.as_ref().map(|groups| &groups[row]), measures.get(row)];
        estimates.push(Estimate {
            row: rows.len(),
            series: 0,
            value,
            interval,
            baseline: None,
            published: None,
        });
        rows.push(Vec::from_iter(parts.into_iter().flatten().map(String::as_str)).join(", "));
    }
    Ok(Intervals { axis: Axis::new(axis), rows, series: Vec::new(), estimates, rule: Some(0.0) })
}
