//! Reads anyone's Parquet file as rows of text.

use std::fmt;
use std::io::{Read, Seek};

use polars_arrow::array::Array;
use polars_arrow::datatypes::{ArrowDataType, Field};
use polars_buffer::Buffer;
use polars_parquet::read::schema::parquet_to_arrow_schema;
use polars_parquet::read::{
    Filter, ParquetType, PrimitiveLogicalType, RowGroupMetadata, column_iter_to_arrays,
};

use super::file::{ParquetFile, damaged, guarded, pages, read_chunk};
use super::writer::LABEL_KEY;
use super::{periods, text};
use crate::TableError;

/// The compressed pages of one row group are held in memory, up to this size.
const LARGEST_GROUP: u64 = 2 << 30;
/// They are decoded in batches of about this many bytes, and of this many cells at most.
const BATCH_BYTES: u64 = 32 << 20;
const BATCH_CELLS: usize = 1 << 20;

trait Source: Read + Seek + Send {}
impl<T: Read + Seek + Send> Source for T {}

/// The rows of a Parquet file with columns of any type, each cell as text.
///
/// A null is empty. Dates and times are in ISO 8601, and lists, maps and structs in JSON. Memory holds the
/// compressed pages of one row group, which may be 2 GB at most, and one batch of decoded rows.
///
/// ```
/// use diathesis_table::{Column, ParquetRows, Style, Table};
///
/// let file = Table::default().with("year", Column::of([1961_u32]))?.render(Style::Parquet)?;
/// let mut rows = ParquetRows::open(std::io::Cursor::new(file))?;
/// assert_eq!(rows.names(), ["year"]);
/// assert_eq!(rows.next_row()?, Some(&["1961".to_owned()][..]));
/// assert_eq!(rows.next_row()?, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct ParquetRows {
    file: ParquetFile<Box<dyn Source>>,
    fields: Vec<Field>,
    names: Vec<String>,
    /// The frequency of each column that holds periods.
    frequencies: Vec<Option<String>>,
    /// The row group being read, its compressed chunks, and its first row after the batch.
    group: usize,
    chunks: Vec<Buffer<u8>>,
    next: usize,
    batch: Vec<Cells>,
    /// The rows left in the batch.
    left: usize,
    row: Vec<String>,
}

/// One column of a batch: its arrays in reverse, and the next row of the last.
struct Cells {
    arrays: Vec<Box<dyn Array>>,
    row: usize,
}

impl fmt::Debug for ParquetRows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ParquetRows").field("names", &self.names).finish_non_exhaustive()
    }
}

impl ParquetRows {
    /// Reads the file's footer.
    ///
    /// # Errors
    ///
    /// If the file is not Parquet, is damaged, or has two columns of one name.
    pub fn open(file: impl Read + Seek + Send + 'static) -> Result<Self, TableError> {
        guarded(|| {
            let file = ParquetFile::open(Box::new(file) as Box<dyn Source>)?;
            // Parquet's own types, unlike the Arrow schema beside them, show a dictionary as its values.
            let columns = file.footer.schema().fields();
            let mut fields: Vec<_> = parquet_to_arrow_schema(columns).iter_values().cloned().collect();
            if fields.len() != columns.len() {
                return Err(damaged("two of its columns have one name, or one has no type"));
            }
            for (field, column) in fields.iter_mut().zip(columns) {
                if matches!(column, ParquetType::PrimitiveType(kind) if kind.logical_type == Some(PrimitiveLogicalType::Float16))
                {
                    field.dtype = ArrowDataType::Float16;
                }
            }
            let names: Vec<_> = fields.iter().map(|field| field.name.to_string()).collect();
            let row = vec![String::new(); names.len()];
            Ok(Self {
                frequencies: periods::frequencies(&file.footer, &names),
                file,
                fields,
                names,
                group: 0,
                chunks: Vec::new(),
                next: 0,
                batch: Vec::new(),
                left: 0,
                row,
            })
        })
    }

    /// The names of the columns.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Whether the column at an index holds strings.
    pub fn is_text(&self, column: usize) -> bool {
        self.fields.get(column).is_some_and(|field| field.dtype == ArrowDataType::Utf8View)
    }

    /// The number of rows in the file.
    pub fn height(&self) -> u64 {
        self.file.footer.num_rows as u64
    }

    /// Whether diathesis wrote the file.
    pub fn is_ours(&self) -> bool {
        self.file.footer.key_value_metadata.iter().flatten().any(|pair| pair.key == LABEL_KEY)
    }

    /// The next row, with one cell for each column.
    ///
    /// # Errors
    ///
    /// If the file is damaged, or a row group is over the limit. No rows follow an error.
    pub fn next_row(&mut self) -> Result<Option<&[String]>, TableError> {
        match guarded(|| self.advance()) {
            Ok(found) => Ok(found.then_some(&self.row)),
            Err(error) => {
                (self.group, self.left) = (usize::MAX, 0);
                Err(error)
            }
        }
    }

    fn advance(&mut self) -> Result<bool, TableError> {
        if self.left == 0 && !self.decode_batch()? {
            return Ok(false);
        }
        self.left -= 1;
        for ((cells, text), frequency) in self.batch.iter_mut().zip(&mut self.row).zip(&self.frequencies) {
            while cells.arrays.pop_if(|array| cells.row == array.len()).is_some() {
                cells.row = 0;
            }
            let array = cells.arrays.last().ok_or_else(|| damaged("a column is cut short"))?;
            text.clear();
            text::write(array.as_ref(), cells.row, text);
            if let Some(period) =
                frequency.as_ref().and_then(|frequency| periods::printed(text.parse().ok()?, frequency))
            {
                *text = period;
            }
            cells.row += 1;
        }
        Ok(true)
    }

    fn decode_batch(&mut self) -> Result<bool, TableError> {
        self.batch.clear();
        let groups = &self.file.footer.row_groups;
        while groups.get(self.group).is_some_and(|group| self.next >= group.num_rows()) {
            (self.group, self.next) = (self.group + 1, 0);
        }
        let Some(group) = groups.get(self.group).filter(|_| !self.fields.is_empty()) else {
            return Ok(false);
        };
        let columns = group.parquet_columns();
        if self.next == 0 {
            self.chunks.clear();
            if group.byte_ranges_iter().map(|range| range.end - range.start).sum::<u64>() > LARGEST_GROUP {
                return Err(TableError::TooLarge(
                    "a row group is over the limit of 2 GB; write the file again with a smaller row_group_size".into(),
                ));
            }
            for chunk in columns {
                self.chunks.push(read_chunk(&mut self.file.bytes, chunk)?.into());
            }
        }
        let rows = self.next..group.num_rows().min(self.next + batch_rows(group));
        for field in &self.fields {
            let leaves = group.columns_idxs_under_root_iter(&field.name).unwrap_or_default();
            let pages = leaves.iter().map(|&leaf| pages(self.chunks[leaf].clone(), &columns[leaf])).collect();
            let types =
                leaves.iter().map(|&leaf| &columns[leaf].descriptor().descriptor.primitive_type).collect();
            let (mut arrays, _) =
                column_iter_to_arrays(pages, types, field.clone(), Some(Filter::Range(rows.clone())))
                    .map_err(|error| damaged(format!("column `{}`: {error}", field.name)))?;
            arrays.reverse();
            self.batch.push(Cells { arrays, row: 0 });
        }
        (self.next, self.left) = (rows.end, rows.len());
        Ok(true)
    }
}

fn batch_rows(group: &RowGroupMetadata) -> usize {
    let sizes = group.parquet_columns().iter().map(|chunk| chunk.uncompressed_size().unsigned_abs());
    let batches = sizes.fold(0, u64::saturating_add).div_ceil(BATCH_BYTES).max(1);
    group.num_rows().div_ceil(batches as usize).min(BATCH_CELLS / group.n_columns().max(1)).max(1)
}
