//! The arguments that name a corpus.

use std::path::PathBuf;

use clap::Args;
use diathesis_analysis::{Context, Corpus, ReadOptions};

use crate::error::Result;
use crate::flags::Flags;

#[derive(Debug, Args)]
pub(super) struct CorpusArgs {
    /// Files, folders, archives, glob patterns, nltk:NAME, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    pub(super) inputs: Vec<PathBuf>,
    #[command(flatten)]
    pub(super) reading: Flags<ReadOptions>,
}

impl CorpusArgs {
    pub(super) fn open(self, context: &Context) -> Result<Corpus> {
        Ok(Corpus::open_with(self.inputs, self.reading.0, context.clone())?)
    }
}
