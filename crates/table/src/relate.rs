//! Grouping and joining, on polars.

use polars::prelude::{self as pl, DataFrame, DataFrameJoinOps, JoinArgs, JoinType};

use crate::frame::{from_frame, to_frame};
use crate::{Column, Table, TableError};

/// Which rows of the first table [`Table::join`] keeps.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Join {
    /// Those that have a match.
    Inner,
    /// All. One without a match gets empty cells.
    Left,
}

impl Table {
    /// One row for each combination of `keys`, in rising order, with the sum of each column in `counts`.
    /// An empty cell is a key like any other, and comes last.
    ///
    /// # Errors
    ///
    /// If there is no key, a column is missing, or one of the `counts` is text.
    pub fn sum_by(&self, keys: &[&str], counts: &[&str]) -> Result<Self, TableError> {
        let table = self.select(&[keys, counts].concat())?;
        if let Some(name) = counts.iter().find(|name| matches!(table.column(name), Ok(Column::Text(_)))) {
            return Err(TableError::BadCell { name: (*name).to_owned(), row: 1 });
        } else if table.height() == 0 {
            return Ok(table);
        }
        #[expect(deprecated, reason = "the lazy API that replaces this would double the cold build")]
        let mut sums =
            to_frame(&table)?.group_by_stable(keys.iter().copied())?.select(counts.iter().copied()).sum()?;
        sums.set_column_names(&table.names())?;
        from_frame(&sums)?.sort(keys)
    }

    /// One table for each combination of `keys`, in the order of their first rows. Rows keep their order.
    ///
    /// # Errors
    ///
    /// If there is no key, or a column is missing.
    pub fn split_by(&self, keys: &[&str]) -> Result<Vec<Self>, TableError> {
        let parts = self.numbered(keys, "row")?.partition_by_stable(key_names(keys), false)?;
        parts
            .iter()
            .filter(|part| part.height() > 0)
            .map(|part| Ok(self.take(&from_frame(part)?.values("row")?)))
            .collect()
    }

    /// Each row beside each row of `other` with the same `keys`, in this table's order and then the other's.
    /// An empty cell matches nothing.
    ///
    /// # Errors
    ///
    /// If a key is missing or has two types, or the tables share a column that is no key.
    pub fn join(&self, other: &Self, keys: &[&str], join: Join) -> Result<Self, TableError> {
        for key in keys {
            if self.column(key)?.kind() != other.column(key)?.kind() {
                return Err(TableError::Shape((*key).to_owned()));
            }
        }
        let how = JoinArgs::new(if join == Join::Left { JoinType::Left } else { JoinType::Inner });
        let (left, right) = (self.numbered(keys, "left")?, other.numbered(keys, "right")?);
        let pairs =
            left.join(&right, key_names(keys), key_names(keys), how, None)?.select(["left", "right"])?;
        let pairs = from_frame(&pairs)?.sort(&["left", "right"])?;
        let matches = pairs.values::<Option<usize>>("right")?;
        let added = other.take(&Vec::from_iter(matches.into_iter().map(|row| row.unwrap_or(usize::MAX))));
        let mut added = added.columns().filter(|(name, _)| !keys.contains(name));
        added.try_fold(self.take(&pairs.values("left")?), |table, (name, cells)| {
            table.with(name, cells.clone())
        })
    }

    /// The key columns, under names that cannot clash with `name`, and the number of each row.
    fn numbered(&self, keys: &[&str], name: &str) -> Result<DataFrame, TableError> {
        let mut frame = to_frame(&self.select(keys)?)?;
        frame.set_column_names(&key_names(keys))?;
        Ok(frame.hstack(&[pl::Column::new(name.into(), Vec::from_iter(0..self.height() as i64))])?)
    }
}

fn key_names(keys: &[&str]) -> Vec<String> {
    (0..keys.len()).map(|index| format!("key {index}")).collect()
}
