//! One question at a time: from a corpus and some options to a table and its notes.
//!
//! Open a [`Corpus`], and ask it a [`Question`]. The [`Answer`] holds a table, and the [`Note`]s that a
//! reader of the table should see. Nothing here prints: an [`Observer`] gets notes and progress as they
//! arise, and can cancel.
//!
//! ```
//! use diathesis_analysis::{Corpus, Counting, Rules};
//!
//! let folder = tempfile::tempdir()?;
//! std::fs::write(folder.path().join("a.pos"), "She/PRP melted/VBD it/PRP ./.\nIt/PRP melted/VBD ./.\n")?;
//!
//! let norms = Corpus::open([folder.path()])?.profile(&Counting::default().verb(["melt"]).rules(Rules::Surface))?;
//! assert_eq!(norms.table.values::<u64>("n")?, [2]);
//! assert_eq!(norms.table.values::<f64>("intr")?, [0.5]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each option is declared once, with [`options!`]. Flags and pipeline keys are made from that declaration.

#[macro_use]
pub mod options;

mod analysis;
mod answer;
mod check;
mod checked;
mod companions;
mod conllu;
mod context;
mod corpus;
#[doc(hidden)]
pub mod corpus_tables;
mod corpus_text;
mod error;
mod frames;
mod inputs;
mod locate;
mod names;
mod norms;
mod observer;
mod output;
mod page;
mod parser;
mod patterns;
mod provenance;
mod question;
mod questions;
mod rate_table;
mod rates;
#[doc(hidden)]
pub mod remarks;
mod sample;
mod senses;
mod sheet;
mod text;
mod token_list;
mod verb_list;
mod verb_pages;

/// A hash of this crate's source and of everything it depends on.
#[doc(hidden)]
pub const FINGERPRINT: &str = env!("DIATHESIS_FINGERPRINT");

/// What a pipeline needs to count as a command does.
#[doc(hidden)]
pub mod counting {
    pub use crate::analysis::Analysis;
    pub use crate::text::{About, Merge, Text};
    pub use crate::verb_pages::{PageOptions, named, whole};
}

pub use answer::{Answer, ResultTable};
pub use check::{Fault, Summary};
pub use checked::{Check, Corrected};
pub use context::Context;
pub use corpus::Corpus;
pub use error::{Error, ErrorKind, Result};
pub use frames::Frames;
pub use locate::Fetched;
#[doc(hidden)]
pub use locate::Located;
#[doc(hidden)]
pub use names::{short_names, shorten_paths};
pub use observer::{Level, Note, Observer, Progress, Silent};
pub use options::{Counting, FileOptions, ParserOptions, ReadOptions, ReportOptions, TokenOptions};
pub use output::{Destination, Output, ShowText, Sink, write_text};
pub use patterns::Patterns;
pub use provenance::{CorpusRead, Provenance};
pub use question::{Command, Question};
pub use questions::{
    Alternations, Arguments, Classify, ClassifySetup, Compare, Constructions, Linking, Lookup, Match, Number,
    Profile, QUESTIONS, Review, Roles, Sketch, Trend, Tuples, Valency, question,
};
pub use verb_list::{VerbList, listed};

pub use diathesis_assets::WebCorpus;
pub use diathesis_corpus::{Converter, Encoding, Filter, Format, Key, PathKeys};
pub use diathesis_features::usage::{AlternationSide, Grain};
pub use diathesis_features::verbs::{
    BareParticiples, DocumentShare, Forms, Inclusion, ParticleVerbs, Pool, Transitivity,
};
pub use diathesis_learn::dense::Learner;
pub use diathesis_sentence::tagset::Tagset;
pub use diathesis_table::{Column, Style, Table, Value};
pub use diathesis_tuples::valency::Rules;
