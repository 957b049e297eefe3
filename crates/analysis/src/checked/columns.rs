//! Adds corrected rates to the tables of `valency`, `alternations`, `constructions` and `profile`.

use diathesis_features::usage::Scale;
use diathesis_features::verbs::{GROUP, RowKey};
use diathesis_learn::stats::wilson;
use diathesis_table::{Column, Table};

use super::correction::Corrected;
use super::findings::Findings;
use crate::error::Result;

impl Findings {
    /// For the one scale of valency. A valency that only the readers saw gets a row, with a count of 0.
    pub(crate) fn correct_valencies(&self, table: Table) -> Result<Table> {
        let (rows, labels) = (rows_of(&table)?, table.values::<String>("valency")?);
        let mut wanted = Vec::new();
        for (place, row) in rows.iter().enumerate() {
            wanted.push((place, labels[place].as_str()));
            if rows.get(place + 1) != Some(row) {
                let right = self.right_labels(row, 0).into_iter();
                let new = right.filter(|label| self.automatic(row, 0, label).count() == 0);
                wanted.extend(new.map(|label| (place, label)));
            }
        }
        let shares = || wanted.iter().map(|&(place, label)| self.automatic(&rows[place], 0, label));
        let longer = table.take(&Vec::from_iter(wanted.iter().map(|&(place, _)| place)));
        let table = longer.columns().try_fold(Table::default(), |table, (name, cells)| {
            let cells = match name {
                "valency" => Column::of(wanted.iter().map(|&(_, label)| label.to_owned())),
                "count" => Column::of(shares().map(|share| share.count())),
                "share" => Column::of(shares().map(|share| share.share())),
                "share_low" => Column::of(shares().map(|share| share.interval().unzip().0)),
                "share_high" => Column::of(shares().map(|share| share.interval().unzip().1)),
                _ => cells.clone(),
            };
            table.with(name, cells)
        })?;
        self.with_rates(table, &Vec::from_iter(wanted.iter().map(|&(place, label)| (&rows[place], 0, label))))
    }

    /// For a scale for each alternation of the table.
    pub(crate) fn correct_alternations(&self, table: Table) -> Result<Table> {
        let (rows, names) = (rows_of(&table)?, table.values::<String>("alternation")?);
        let place = |name: &str| self.scales.iter().position(|scale| scale.only_rate() == Some(name));
        let rates =
            rows.iter().zip(&names).filter_map(|(row, name)| Some((row, place(name)?, name.as_str())));
        self.with_rates(table, &Vec::from_iter(rates))
    }

    /// For the one scale of a pattern.
    pub(crate) fn correct_pattern(&self, table: Table) -> Result<Table> {
        let rows = rows_of(&table)?;
        self.with_rates(table, &Vec::from_iter(rows.iter().map(|row| (row, 0, Scale::PATTERN))))
    }

    /// For the scales of transitivity and frames, in this order.
    pub(crate) fn correct_profile(&self, table: Table) -> Result<Table> {
        let rows = rows_of(&table)?;
        let mut table = table.with("checked", Column::of(rows.iter().map(|row| self.checked(row))))?;
        for (scale, name, rates) in [(0, "intr", vec!["intr"]), (1, "frame", Scale::frames().collect())] {
            for rate in rates {
                let corrected = rows.iter().map(|row| self.corrected(row, scale, rate));
                table = with_corrected(table, &format!("{rate}_corrected"), corrected.collect())?;
            }
            table = self.with_error(table, &format!("{name}_error"), rows.iter().map(|row| (row, scale)))?;
        }
        Ok(table)
    }

    /// Each row of the table is one rate: a verb, a scale and a label.
    fn with_rates(&self, table: Table, rates: &[(&RowKey, usize, &str)]) -> Result<Table> {
        let table = table.with("checked", Column::of(rates.iter().map(|(row, ..)| self.checked(row))))?;
        let corrected = rates.iter().map(|&(row, scale, label)| self.corrected(row, scale, label));
        let table = with_corrected(table, "corrected", corrected.collect())?;
        self.with_error(table, "error", rates.iter().map(|&(row, scale, _)| (row, scale)))
    }

    fn with_error<'a>(
        &self,
        table: Table,
        name: &str,
        rows: impl Iterator<Item = (&'a RowKey, usize)>,
    ) -> Result<Table> {
        let error = |(row, scale)| {
            let share = self.error(row, scale)?;
            let (low, high) = wilson(share, self.checked(row) as f64);
            Some(Corrected { share, low, high })
        };
        with_corrected(table, name, rows.map(error).collect())
    }
}

/// Adds the columns `name`, `name_low` and `name_high`.
fn with_corrected(table: Table, name: &str, shares: Vec<Option<Corrected>>) -> Result<Table> {
    let column = |of: fn(Corrected) -> f64| Column::of(shares.iter().map(|share| share.map(of)));
    Ok(table
        .with(name, column(|corrected| corrected.share))?
        .with(&format!("{name}_low"), column(|corrected| corrected.low))?
        .with(&format!("{name}_high"), column(|corrected| corrected.high))?)
}

/// The group and verb of each row of a table that is not yet [finished](crate::corpus_tables::finish_table).
fn rows_of(table: &Table) -> Result<Vec<RowKey>> {
    let groups = table.values::<String>(GROUP).unwrap_or_else(|_| vec![String::new(); table.height()]);
    Ok(groups
        .iter()
        .zip(table.values::<String>("verb")?)
        .map(|(group, verb)| RowKey::of_verb(group, &verb))
        .collect())
}
