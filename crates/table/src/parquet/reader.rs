//! Reads the Parquet files that we wrote.

use std::io::Cursor;

use polars_parquet::read::PhysicalType;

use super::file::{ParquetFile, damaged, pages, read_chunk};
use super::plain::Decoder;
use super::writer::CREATOR;
use crate::{Column, Table, TableError};

/// Gives nothing for a sound file with another writer's pages. It may panic on damage.
pub(super) fn own_table(bytes: &[u8]) -> Result<Option<Table>, TableError> {
    let ParquetFile { footer, mut bytes } = ParquetFile::open(Cursor::new(bytes))?;
    if footer.created_by.as_deref() != Some(CREATOR) {
        return Ok(None);
    }
    let mut table = Table::default();
    for (index, leaf) in footer.schema().columns().iter().enumerate() {
        let kind = &leaf.descriptor.primitive_type;
        let mut column = match kind.physical_type {
            PhysicalType::ByteArray => Column::Text(Vec::new()),
            PhysicalType::Int64 => Column::Int(Vec::new()),
            PhysicalType::Double => Column::Float(Vec::new()),
            PhysicalType::Boolean => Column::Bool(Vec::new()),
            _ => return Err(damaged("a column has an unknown type")),
        };
        for chunk in footer.row_groups.iter().filter_map(|group| group.parquet_columns().get(index)) {
            let mut pages = pages(read_chunk(&mut bytes, chunk)?.into(), chunk);
            while let Some(page) = pages.next() {
                let mut page = page.and_then(|page| page.decompress(&mut pages)).map_err(damaged)?;
                let cells = page.num_values();
                let decoder = Decoder::new(kind.physical_type, page.buffer_mut(), cells);
                decoder.into_iter().flatten().for_each(|cell| column.push(cell));
            }
        }
        if column.len() != footer.num_rows {
            return Err(damaged("a column has the wrong length"));
        }
        table = table.with(&kind.field_info.name, column).map_err(damaged)?;
    }
    Ok(Some(table))
}
