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
mod rows;
mod text;
mod writer;

use std::io::Cursor;

use diathesis_artifact::{Artifact, Format};
use polars::prelude::{ParallelStrategy, ParquetReader, SerReader};

pub use rows::ParquetRows;
pub(crate) use writer::Writer;

use self::file::guarded;
use crate::frame::from_frame;
use crate::{Record, Table, TableError};

impl Table {
    /// Encodes the table as a Parquet artifact. Equal tables give equal bytes.
    ///
    /// # Errors
    ///
    /// If a cell holds more than 2 GB.
    pub fn pack(&self, format: Format) -> Result<Artifact, TableError> {
        let (mut writer, mut bytes) = (Writer::new(self), Vec::new());
        let written = writer.write(self, &mut bytes).and_then(|()| writer.finish(format, &[], &mut bytes));
        written.map_err(|error| TableError::Polars(error.to_string()))?;
        Ok(Artifact::new(format, "parquet", bytes))
    }

    /// Decodes a Parquet artifact of any schema.
    ///
    /// # Errors
    ///
    /// If it is damaged, or is not Parquet.
    pub fn unpack(artifact: &Artifact) -> Result<Self, TableError> {
        let read = guarded(|| match reader::own_table(artifact.bytes())? {
            Some(table) => Ok(table),
            None => {
                let reader = ParquetReader::new(Cursor::new(artifact.bytes()));
                from_frame(&reader.read_parallel(ParallelStrategy::None).finish()?)
            }
        });
        read.map_err(|error| match error {
            TableError::Parquet(reason) | TableError::Polars(reason) => artifact.damaged(reason).into(),
            other => other,
        })
    }
}

/// Encodes records as a Parquet artifact.
///
/// # Errors
///
/// As [`Table::pack`].
pub fn pack_rows<R: Record>(rows: &[R]) -> Result<Artifact, TableError> {
    Table::from_rows(rows).pack(R::FORMAT)
}

/// Decodes what [`pack_rows`] encoded, in this version or an earlier one.
///
/// # Errors
///
/// If the artifact has another schema or a later version, or is damaged.
pub fn unpack_rows<R: Record>(artifact: &Artifact) -> Result<Vec<R>, TableError> {
    artifact.require(R::FORMAT)?;
    let mut migrations = R::MIGRATIONS.iter().skip((artifact.label().version as usize).saturating_sub(1));
    migrations.try_fold(Table::unpack(artifact)?, |table, migrate| migrate(table))?.to_rows()
}
