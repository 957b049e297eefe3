//! The figure of `trend`, from its table of points.

use diathesis_table::{Table, TableError};

use crate::chart::{Axis, Moment, TimeLine, TimeLines};

pub(crate) const TITLE: &str = "Rates over time";
const MOST_LINES: usize = 12;

pub(crate) fn chart(points: &Table) -> Result<TimeLines, TableError> {
    let numbers = |name: &str| points.values::<f64>(name);
    let estimates = |name: &str| {
        Ok::<_, TableError>([
            numbers(name)?,
            numbers(&format!("{name}_low"))?,
            numbers(&format!("{name}_high"))?,
        ])
    };
    let (values, means, observed, fitted) =
        (numbers("value")?, numbers("mean")?, estimates("share")?, estimates("fitted")?);
    // Groups, verb and measure come first.
    let keys = Vec::from_iter(points.columns().take_while(|(name, _)| *name != "over"));
    let name =
        |row: usize| Vec::from_iter(keys.iter().map(|(_, cells)| cells.get(row).to_string())).join(", ");
    let moment = |&row: &usize| Moment {
        name: values[row].to_string(),
        at: means[row],
        observed: observed.each_ref().map(|cells| cells[row]),
        fitted: fitted.each_ref().map(|cells| cells[row]),
    };
    let rows = Vec::from_iter(0..points.height());
    let lines = rows.chunk_by(|&a, &b| name(a) == name(b)).take(MOST_LINES);
    Ok(TimeLines {
        axis: Axis::new(points.column("over")?.get(0).to_string()),
        lines: lines
            .map(|rows| TimeLine { name: name(rows[0]), moments: rows.iter().map(moment).collect() })
            .collect(),
    })
}
