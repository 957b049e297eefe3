use std::sync::Arc;

use crate::{Cell, Column, Record, TableError, Value};

/// Named columns of equal length. A clone shares them.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Table {
    columns: Vec<(String, Arc<Column>)>,
}

/// A table with one row for each record.
impl<R: Record> FromIterator<R> for Table {
    fn from_iter<I: IntoIterator<Item = R>>(rows: I) -> Self {
        let columns = R::columns_of(rows.into_iter()).into_iter();
        Self { columns: columns.map(|(name, column)| (name.to_owned(), Arc::new(column))).collect() }
    }
}

impl Table {
    /// A table with one row for each record.
    pub fn from_rows<R: Record>(rows: &[R]) -> Self {
        rows.iter().cloned().collect()
    }

    /// The rows as records. Columns that the record lacks are ignored.
    ///
    /// # Errors
    ///
    /// If a column of the record is missing, or holds something else.
    pub fn to_rows<R: Record>(&self) -> Result<Vec<R>, TableError> {
        R::from_table(self)
    }

    /// Adds a column on the right.
    ///
    /// # Errors
    ///
    /// If the name is taken, or the column has another length than the rest.
    pub fn with(mut self, name: &str, column: Column) -> Result<Self, TableError> {
        if self.find(name).is_some() || (!self.columns.is_empty() && column.len() != self.height()) {
            return Err(TableError::Shape(name.to_owned()));
        }
        self.columns.push((name.to_owned(), Arc::new(column)));
        Ok(self)
    }

    /// Adds the rows of a table with the same columns. A table without columns takes the other's.
    ///
    /// # Errors
    ///
    /// If the columns differ in name, type or order.
    pub fn append(&mut self, other: Self) -> Result<(), TableError> {
        if self.columns.is_empty() {
            *self = other;
            return Ok(());
        }
        if !self.kinds().eq(other.kinds()) {
            return Err(TableError::Shape(other.names().join(", ")));
        }
        for ((_, ours), (_, theirs)) in self.columns.iter_mut().zip(other.columns) {
            match (Arc::make_mut(ours), Arc::unwrap_or_clone(theirs)) {
                (Column::Text(ours), Column::Text(theirs)) => ours.extend(theirs),
                (ours, theirs) => (0..theirs.len()).for_each(|row| ours.push(theirs.get(row))),
            }
        }
        Ok(())
    }

    fn kinds(&self) -> impl Iterator<Item = (&str, &str)> {
        self.columns().map(|(name, column)| (name, column.kind()))
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.columns.first().map_or(0, |(_, column)| column.len())
    }

    /// The columns with their names, from left to right.
    pub fn columns(&self) -> impl Iterator<Item = (&str, &Column)> {
        self.columns.iter().map(|(name, column)| (name.as_str(), &**column))
    }

    /// The column names, from left to right.
    pub fn names(&self) -> Vec<String> {
        self.columns.iter().map(|(name, _)| name.clone()).collect()
    }

    /// The column with this name.
    ///
    /// # Errors
    ///
    /// If there is none. The error lists the columns.
    pub fn column(&self, name: &str) -> Result<&Column, TableError> {
        self.find(name).ok_or_else(|| TableError::NoColumn { name: name.to_owned(), columns: self.names() })
    }

    /// The column with this name, if there is one.
    pub fn find(&self, name: &str) -> Option<&Column> {
        self.columns().find(|(column, _)| *column == name).map(|(_, column)| column)
    }

    /// A column's values as a Rust type, such as `String` or `Option<f64>`.
    ///
    /// # Errors
    ///
    /// If the column is missing, or a cell is not a `T`.
    pub fn values<T: Cell>(&self, name: &str) -> Result<Vec<T>, TableError> {
        let column = self.column(name)?;
        let bad = |row| TableError::BadCell { name: name.to_owned(), row: row + 1 };
        (0..column.len()).map(|row| T::from_value(column.get(row)).ok_or_else(|| bad(row))).collect()
    }

    /// The cells of one row.
    pub fn row(&self, row: usize) -> impl Iterator<Item = Value<'_>> {
        self.columns.iter().map(move |(_, column)| column.get(row))
    }

    /// These columns, in this order.
    ///
    /// # Errors
    ///
    /// If a column is missing, or is named twice.
    pub fn select<S: AsRef<str>>(&self, names: &[S]) -> Result<Self, TableError> {
        names.iter().try_fold(Self::default(), |table, name| {
            table.with(name.as_ref(), self.column(name.as_ref())?.clone())
        })
    }

    /// The columns that have none of these names.
    #[must_use]
    pub fn without(mut self, names: &[&str]) -> Self {
        self.columns.retain(|(name, _)| !names.contains(&name.as_str()));
        self
    }

    /// These rows, in this order. A row past the end has empty cells.
    pub fn take(&self, rows: &[usize]) -> Self {
        if rows.iter().copied().eq(0..self.height()) {
            return self.clone();
        }
        let take = |(name, column): &(String, Arc<Column>)| {
            let mut taken = column.emptied();
            rows.iter().for_each(|&row| taken.push(column.get(row)));
            (name.clone(), Arc::new(taken))
        };
        Self { columns: self.columns.iter().map(take).collect() }
    }

    /// The first rows.
    pub fn head(&self, rows: usize) -> Self {
        self.take(&(0..rows.min(self.height())).collect::<Vec<_>>())
    }

    /// The rows as an array of JSON objects.
    pub fn to_json(&self) -> serde_json::Value {
        let object = |row| self.names().into_iter().zip(self.row(row).map(Value::to_json)).collect();
        (0..self.height()).map(|row| serde_json::Value::Object(object(row))).collect()
    }
}
