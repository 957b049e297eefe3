//! Corpus readers: the parse and select stages.
//!
//! A [`Catalogue`] finds the files of some inputs, and a [`Scan`] reads them in bounded memory. A damaged
//! sentence is skipped and reported as a [`Problem`]; only what stops the reading is a [`CorpusError`].
//!
//! The crate `diathesis-documents` gives the text of each file, and `read` has one source file for each [`Format`].
//!
//! A [`Scanner`] adds [`ReadOptions`]: an encoding, a table's column, a sheet of metadata, and filters.
//!
//! ```
//! use diathesis_corpus::{Catalogue, CorpusError, ReadOptions, Scan, Scanner};
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("reviews.csv");
//! std::fs::write(&path, "year,text\n2019,The cheese melted.\n2020,She melted the butter.\n")?;
//!
//! let mut options = ReadOptions::default();
//! options.filters.push("year=2020".parse()?);
//! let catalogue = Catalogue::discover(&[("reviews".into(), path)], &[], &options, &|| false)?;
//! let mut texts = Vec::new();
//! let scanned = Scanner::new(Scan::default(), &options)?.run(
//!     &catalogue.sources,
//!     |batch| Ok::<_, CorpusError>(batch.iter().map(|sentence| sentence.text()).collect::<Vec<_>>()),
//!     |batch| Ok(texts.extend(batch)),
//! )?;
//! scanned.survey.require_keys()?;
//! assert_eq!(texts, ["She melted the butter."]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

/// A hash of this crate's source and of everything it depends on.
pub const FINGERPRINT: &str = env!("DIATHESIS_FINGERPRINT");

mod batch;
mod catalogue;
mod chunks;
mod contents;
mod discover;
mod error;
mod format;
pub mod framenet;
mod languages;
pub mod limits;
mod metadata;
mod number;
mod offsets;
mod options;
mod packed_shard;
mod packs;
mod path_keys;
mod read;
mod reading;
mod repeats;
mod scan;
mod select;
mod shard;
mod stretches;
mod word_count;

pub use catalogue::Catalogue;
pub use diathesis_decode::{Encoding, UnknownEncoding};
pub use diathesis_documents::{BadConverter, Code, Converter, FileError, Problem, Problems, Skipped, Source};
pub use error::CorpusError;
pub use format::{Format, Overrides};
pub use languages::TextLanguage;
pub use metadata::{GroupWords, Key, Origin, Survey, group_of, key_name, key_value, keys_of};
pub use number::{as_number, bin_start};
pub use offsets::word_offsets;
pub use options::{BadFilter, Filter, ReadOptions};
pub use packed_shard::PackedShard;
pub use packs::pack;
pub use path_keys::{BadPathKeys, PathKeys};
pub use read::read_str;
pub use reading::{FileReading, Reading};
use repeats::{Prints, Repeats};
pub use scan::{Scan, Scanned, Scanner};
pub use select::{Repeated, SelectParams, VerbFilter, find_repeats};
pub use shard::{SentenceShard, ShardPrints, parse};
pub use stretches::{Stretches, plan_stretches};
pub use word_count::keep_word_count;
