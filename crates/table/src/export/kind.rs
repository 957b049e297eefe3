//! The ways to write a table.

use std::path::Path;

/// A way to write a table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Padded columns for a terminal, with rounded numbers.
    Aligned,
    /// Comma-separated values, safe to open in a spreadsheet.
    Csv,
    /// Tab-separated values, safe to open in a spreadsheet.
    Tsv,
    /// One JSON object a line, with the exact text.
    JsonLines,
    /// Parquet, with the exact text.
    Parquet,
    /// A LaTeX `tabular` for the booktabs package, with rounded numbers.
    Latex,
    /// An Excel workbook, with the exact text.
    Xlsx,
}

impl Style {
    /// The extensions that [`Self::for_path`] knows, for messages.
    pub const EXTENSIONS: &str = ".csv, .tsv, .jsonl, .parquet, .xlsx or .tex";

    /// The style that a file name's extension stands for.
    pub fn for_path(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_lowercase().as_str() {
            "csv" => Self::Csv,
            "tsv" | "tab" => Self::Tsv,
            "jsonl" | "ndjson" => Self::JsonLines,
            "parquet" => Self::Parquet,
            "xlsx" => Self::Xlsx,
            "tex" => Self::Latex,
            _ => return None,
        })
    }
}
