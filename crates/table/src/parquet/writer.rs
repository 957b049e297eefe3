//! Writes Parquet a row group at a time.
//!
//! No Arrow schema goes into the footer, so every reader takes text columns for its own plain strings.

use std::io::{self, Write};
use std::sync::mpsc::{Receiver, Sender, channel};

use diathesis_artifact::Format;
use polars_parquet::parquet::CowBuffer;
use polars_parquet::parquet::error::ParquetError;
use polars_parquet::parquet::page::{DataPage, DataPageHeader, DataPageHeaderV1};
use polars_parquet::parquet::schema::Repetition;
use polars_parquet::parquet::schema::types::{PrimitiveConvertedType, PrimitiveLogicalType, PrimitiveType};
use polars_parquet::parquet::write::{FileWriter, WriteOptions};
use polars_parquet::write::{
    CompressionOptions, Compressor, Descriptor, DynIter, DynStreamingIterator, Encoding, KeyValue, Page,
    ParquetPhysicalType, ParquetType, SchemaDescriptor, Version, ZstdLevel,
};

use super::plain::{self, Encoder};
use crate::{Column, Table};

/// The footer's `created_by`. It promises the pages of [`plain`], so a change to them needs another name.
pub(super) const CREATOR: &str = "diathesis version 0.1.0 (build plain)";

/// The key under which the footer names the schema and version.
pub(super) const LABEL_KEY: &str = "diathesis";

/// The most rows in a row group.
const GROUP: usize = 1 << 14;

pub(crate) struct Writer {
    file: FileWriter<Relay>,
    encoded: Receiver<Vec<u8>>,
    types: Vec<PrimitiveType>,
}

/// Hands the encoder's bytes back, so that we write them: it would turn a full disk into a message of its own.
struct Relay(Sender<Vec<u8>>);

impl Write for Relay {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(bytes.to_vec()).map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Writer {
    /// Starts a file with the columns of `table`.
    pub(crate) fn new(table: &Table) -> Self {
        let types: Vec<_> = table.columns().map(|(name, column)| column_type(name, column)).collect();
        let schema = SchemaDescriptor::new(
            "root".into(),
            types.iter().cloned().map(ParquetType::PrimitiveType).collect(),
        );
        let options = WriteOptions { write_statistics: false, version: Version::V1 };
        let (relay, encoded) = channel();
        Self {
            file: FileWriter::new(Relay(relay), schema, options, Some(CREATOR.to_owned())),
            encoded,
            types,
        }
    }

    /// Adds a table's rows as row groups of their own, and writes them.
    pub(crate) fn write(&mut self, table: &Table, out: &mut dyn Write) -> io::Result<()> {
        let compression = CompressionOptions::Zstd(ZstdLevel::try_new(1).ok());
        for start in (0..table.height()).step_by(GROUP) {
            let rows = start..table.height().min(start + GROUP);
            let columns = table.columns().zip(&self.types).map(|((_, column), kind)| {
                let mut encoder = Encoder::default();
                rows.clone().for_each(|row| encoder.push(column.get(row)));
                let pages = encoder.into_pages().into_iter().map(|encoded| Ok(page(encoded, kind)));
                Ok::<_, ParquetError>(DynStreamingIterator::new(Compressor::new(
                    pages,
                    compression,
                    Vec::new(),
                )))
            });
            self.file.write(rows.len() as u64, DynIter::new(columns)).map_err(io::Error::other)?;
            self.drain(out)?;
        }
        Ok(())
    }

    fn drain(&self, out: &mut dyn Write) -> io::Result<()> {
        self.encoded.try_iter().try_for_each(|bytes| out.write_all(&bytes))
    }

    /// Writes the footer. The label comes last, since the last one in a file is taken for its own.
    pub(crate) fn finish(
        mut self,
        format: Format,
        provenance: &[(String, String)],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let pairs = provenance.iter().filter(|(key, _)| key != LABEL_KEY).cloned();
        let pairs = pairs.chain([(LABEL_KEY.to_owned(), format.stamp())]);
        let metadata = pairs.map(|(key, value)| KeyValue { key, value: Some(value) }).collect();
        self.file.end(Some(metadata)).map_err(io::Error::other)?;
        self.drain(out)
    }
}

fn column_type(name: &str, column: &Column) -> PrimitiveType {
    let physical = match column {
        Column::Text(_) => ParquetPhysicalType::ByteArray,
        Column::Int(_) => ParquetPhysicalType::Int64,
        Column::Float(_) => ParquetPhysicalType::Double,
        Column::Bool(_) => ParquetPhysicalType::Boolean,
    };
    let mut kind = PrimitiveType::from_physical(name.into(), physical);
    kind.field_info.repetition = Repetition::Optional;
    if matches!(column, Column::Text(_)) {
        kind.logical_type = Some(PrimitiveLogicalType::String);
        kind.converted_type = Some(PrimitiveConvertedType::Utf8);
    }
    kind
}

fn page((bytes, cells): plain::Page, kind: &PrimitiveType) -> Page {
    let header = DataPageHeader::V1(DataPageHeaderV1 {
        num_values: cells as i32,
        encoding: Encoding::Plain.into(),
        definition_level_encoding: Encoding::Rle.into(),
        repetition_level_encoding: Encoding::Rle.into(),
        statistics: None,
    });
    let descriptor = Descriptor { primitive_type: kind.clone(), max_def_level: 1, max_rep_level: 0 };
    Page::Data(DataPage::new(header, CowBuffer::Owned(bytes), descriptor, cells))
}
