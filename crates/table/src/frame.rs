//! Conversion to and from polars data frames.

use polars::prelude::{self as pl, DataFrame, DataType};

use crate::{Column, Table, TableError};

pub(crate) fn to_frame(table: &Table) -> Result<DataFrame, TableError> {
    let columns = table.columns().map(|(name, column)| match column {
        Column::Text(cells) => pl::Column::new(name.into(), cells),
        Column::Int(cells) => pl::Column::new(name.into(), cells),
        Column::Float(cells) => pl::Column::new(name.into(), cells),
        Column::Bool(cells) => pl::Column::new(name.into(), cells),
    });
    Ok(DataFrame::new(table.height(), columns.collect())?)
}

pub(crate) fn from_frame(frame: &DataFrame) -> Result<Table, TableError> {
    frame.columns().iter().try_fold(Table::default(), |table, column| {
        let cells = match column.dtype() {
            DataType::Boolean => Column::Bool(column.bool()?.iter().collect()),
            kind if kind.is_integer() => Column::Int(column.cast(&DataType::Int64)?.i64()?.iter().collect()),
            kind if kind.is_float() => Column::of(column.cast(&DataType::Float64)?.f64()?.iter()),
            _ => Column::Text(column.str()?.iter().map(|cell| cell.map(str::to_owned)).collect()),
        };
        table.with(column.name(), cells)
    })
}
