//! A Parquet file that may be damaged: its footer, its pages, and a guard against the decoder's panics.

use std::io::{Cursor, Read, Seek, SeekFrom};

use polars_parquet::read::{
    BasicDecompressor, ColumnChunkMetadata, FileMetadata, PageReader, RowGroupMetadata, read_metadata,
};

use crate::TableError;

pub(super) fn damaged(reason: impl ToString) -> TableError {
    TableError::Parquet(reason.to_string())
}

/// polars panics on some damage.
pub(super) fn guarded<T>(decode: impl FnOnce() -> Result<T, TableError>) -> Result<T, TableError> {
    diathesis_decode::guarded(decode).unwrap_or_else(|| Err(damaged("its data cannot be decoded")))
}

pub(super) struct ParquetFile<R> {
    pub(super) footer: FileMetadata,
    pub(super) bytes: R,
}

impl<R: Read + Seek> ParquetFile<R> {
    /// Checks the counts in the footer against each other, since the decoder reserves memory by them.
    pub(super) fn open(mut bytes: R) -> Result<Self, TableError> {
        let footer = read_metadata(&mut bytes).map_err(damaged)?;
        let size = bytes.seek(SeekFrom::End(0)).map_err(damaged)?;
        let holds = |group: &RowGroupMetadata| {
            group.parquet_columns().iter().all(|chunk| {
                let (values, range) = (usize::try_from(chunk.num_values()).ok(), chunk.byte_range());
                let is_list = chunk.descriptor().descriptor.max_rep_level > 0;
                let counted = |values| values == group.num_rows() || (is_list && values > group.num_rows());
                range.start <= range.end && range.end <= size && values.is_some_and(counted)
            })
        };
        let rows =
            footer.row_groups.iter().try_fold(0_usize, |rows, group| rows.checked_add(group.num_rows()));
        if rows != Some(footer.num_rows) || !footer.row_groups.iter().all(holds) {
            return Err(damaged("its footer does not fit its data"));
        }
        Ok(Self { footer, bytes })
    }
}

/// The compressed pages of one column of one row group.
pub(super) fn read_chunk(
    file: &mut (impl Read + Seek),
    chunk: &ColumnChunkMetadata,
) -> Result<Vec<u8>, TableError> {
    let range = chunk.byte_range();
    let mut bytes = vec![0; (range.end - range.start) as usize];
    file.seek(SeekFrom::Start(range.start)).and_then(|_| file.read_exact(&mut bytes)).map_err(damaged)?;
    Ok(bytes)
}

pub(super) fn pages(bytes: polars_buffer::Buffer<u8>, chunk: &ColumnChunkMetadata) -> BasicDecompressor {
    let largest = bytes.len().max(1 << 20);
    BasicDecompressor::new(PageReader::new(Cursor::new(bytes), chunk, Vec::new(), largest), Vec::new())
}
