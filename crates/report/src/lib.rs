//! HTML, charts and tables: the report stage.
//!
//! The report reads result tables by column name and shows them. It computes no score and no verdict.
//!
//! Collect the tables in [`Results`], and say in [`Provenance`] how they came about. [`report`] then gives
//! every [`File`] of a run's folder, and [`single_page`] one page that needs no other file. [`figure`] draws
//! one table. None writes to disk. A part of the page whose tables are absent is left out, and text from a corpus is escaped for
//! each kind of output.
//!
//! ```
//! use diathesis_report::{Provenance, ReportParams, Results, report};
//!
//! let run = Provenance { pipeline: "mine".into(), ..Provenance::default() };
//! let files = report(Results::default(), &run, &ReportParams::default())?;
//! assert!(files.iter().any(|file| file.path == "report.html"));
//! # Ok::<(), diathesis_report::ReportError>(())
//! ```

/// A hash of this crate's source and of everything it depends on.
pub const FINGERPRINT: &str = env!("DIATHESIS_FINGERPRINT");

mod chart;
mod error;
mod exports;
mod figures;
mod file;
mod frames;
mod html;
mod input;
mod latex;
mod marked;
mod numbers;
mod outputs;
mod packed;
mod page;
mod synthetic;
mod verbs;
mod view;

pub use error::ReportError;
pub use file::File;
pub use input::{Asked, Provenance, ReportParams, Results, Source, Study};
pub use outputs::{figure, has_figure, report, single_page};
pub use verbs::{Gold, measured_error};
