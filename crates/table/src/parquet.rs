//! Tables as Parquet files, with their schema and version in the footer's metadata.

use std::io::Cursor;
use std::panic::catch_unwind;

use diathesis_artifact::{Artifact, Format};
use polars::prelude::{KeyValueMetadata, ParquetReader, ParquetWriter, SerReader, StatisticsOptions};

use crate::frame::{from_frame, to_frame};
use crate::{Table, TableError};

impl Table {
    /// Encodes the table as a Parquet artifact. Equal tables give equal bytes.
    pub fn pack(&self, format: Format) -> Result<Artifact, TableError> {
        let label = KeyValueMetadata::from_static(vec![("diathesis".to_owned(), format.stamp())]);
        let mut bytes = Vec::new();
        ParquetWriter::new(&mut bytes)
            .with_key_value_metadata(Some(label))
            .with_statistics(StatisticsOptions::empty())
            .set_parallel(false)
            .finish(&mut to_frame(self)?)?;
        Ok(Artifact::new(format, "parquet", bytes))
    }

    /// Decodes a Parquet artifact of any schema.
    pub fn unpack(artifact: &Artifact) -> Result<Self, TableError> {
        // A file from outside the store has no checksum, and polars panics on some damage.
        let read = catch_unwind(|| {
            let reader = ParquetReader::new(Cursor::new(artifact.bytes()));
            reader.read_parallel(polars::prelude::ParallelStrategy::None).finish().map_err(|e| e.to_string())
        });
        let frame = read.unwrap_or_else(|_| Err("its Parquet data cannot be decoded".to_owned()));
        from_frame(&frame.map_err(|reason| artifact.damaged(reason))?)
    }
}
