//! From files to text and metadata. No linguistics.
//!
//! [`discover`] finds the files of some inputs, and [`open`] gives the [`Content`] of each in three steps:
//!
//! 1. `unpack` undoes archives and compression;
//! 2. `convert` gives the paragraphs of Word, OpenDocument, EPUB and PDF, or runs the user's [`Converter`];
//! 3. `extract` takes the text out of tables, web pages, subtitles and the like, with one source file for each kind.
//!
//! Whether text is prose or has tags is for its [`Readers`] to say. A file that is not read gets a [`Refusal`],
//! and a fault within one is a [`Problem`].

/// A hash of this crate's source and of everything it depends on.
pub const FINGERPRINT: &str = env!("DIATHESIS_FINGERPRINT");

mod convert;
mod discover;
mod error;
mod extract;
mod failure;
pub mod limits;
mod names;
mod open;
mod own_output;
mod pages;
mod problem;
mod readers;
mod refusal;
mod settings;
mod source;
mod stops;
mod table;
mod unpack;

pub use convert::{BadConverter, Converter};
pub use discover::{Found, discover};
pub use error::FileError;
pub use extract::{Block, Context, text_id};
pub use names::{Name, spellings, spelt};
pub use open::{Content, Extraction, open};
pub use pages::{PageBreak, page_breaks};
pub use problem::{Code, Problem, Problems};
pub use readers::{Layout, Readers};
pub use refusal::{Reason, Refusal, Remedy};
pub use settings::Settings;
pub use source::{Skipped, Source};
pub use stops::{has_stop, without_closers};
pub use table::open_sheet;
