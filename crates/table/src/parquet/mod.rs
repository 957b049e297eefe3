//! Tables as Parquet files, with their schema and version in the footer's metadata.
//!
//! polars-parquet writes and reads the footer, the page headers and the compression, and decodes other programs' files.
//! Only the cells of our own pages are encoded here, in `plain`. polars' writer would need each row group copied into a
//! data frame and encoded by crates that are built unoptimised, since optimising them doubles the time to install. It
//! also marks text as `string_view`, on which pyarrow cannot filter.

mod file;
mod periods;
mod plain;
mod reader;
mod records;
mod rows;
mod text;
mod writer;

use std::io::Cursor;

use diathesis_artifact::{Artifact, Format};
use polars::prelude::{ParallelStrategy, ParquetReader, SerReader};

pub use records::{RowPacker, pack_rows, unpack_batches, unpack_rows};
pub use rows::ParquetRows;
pub(crate) use writer::Writer;

use self::file::{cannot_write, guarded, in_artifact};
use self::reader::Reader;
use crate::frame::from_frame;
use crate::{Table, TableError};

impl Table {
    /// Encodes the table as a Parquet artifact. Equal tables give equal bytes.
    ///
    /// # Errors
    ///
    /// If a cell holds more than 2 GB.
    pub fn pack(&self, format: Format) -> Result<Artifact, TableError> {
        let (mut writer, mut bytes) = (Writer::new(self), Vec::new());
        let written = writer.write(self, &mut bytes).and_then(|()| writer.finish(format, &[], &mut bytes));
        written.map_err(cannot_write)?;
        Ok(Artifact::new(format, "parquet", bytes))
    }

    /// Decodes a Parquet artifact of any schema.
    ///
    /// # Errors
    ///
    /// If it is damaged, or is not Parquet.
    pub fn unpack(artifact: &Artifact) -> Result<Self, TableError> {
        let read = Reader::open(artifact.bytes()).and_then(|ours| match ours {
            Some(reader) => reader.table(),
            None => guarded(|| {
                let reader = ParquetReader::new(Cursor::new(artifact.bytes()));
                from_frame(&reader.read_parallel(ParallelStrategy::None).finish()?)
            }),
        });
        read.map_err(in_artifact(artifact))
    }
}
