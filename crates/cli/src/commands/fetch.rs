//! `fetch`.

use std::path::PathBuf;

use clap::Args;
use diathesis_analysis::Context;
use diathesis_pipeline::fetch_all;

use crate::error::Result;

const AFTER_HELP: &str = "\
Other commands fetch what they need when they need it. Use this one before going offline, or on a
cluster's login node. What is already here is only shown, with its licence.

Examples:
  diathesis fetch nltk:brown nltk:framenet_v17
  diathesis fetch verb-classes parser:de
  diathesis fetch web:eltec --from ELTeC-eng/";

/// Get corpora and models ahead of time
#[derive(Debug, Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Fetch {
    /// nltk:NAME, web:NAME, parser:LANGUAGE, spacy:MODEL, or a pipeline for the corpora that it names
    #[arg(required = true)]
    what: Vec<String>,
    /// The address of NLTK's index, or `off` [env: DIATHESIS_NLTK_INDEX]
    #[arg(long, value_name = "URL")]
    index: Option<String>,
    /// A local folder or archive to stand in for the download of a web:NAME
    #[arg(long, value_name = "PATH")]
    from: Option<PathBuf>,
}

impl Fetch {
    pub(crate) fn run(self, context: &Context) -> Result {
        let context = match self.index {
            Some(index) => context.clone().nltk_index((index != "off").then_some(index)),
            None => context.clone(),
        };
        fetch_all(&self.what, self.from.as_deref(), &context, |name, fetched| match fetched {
            Some(fetched) => say!("{name}: {}\n  {}", fetched.path.display(), fetched.about),
            None => say!("{name} names nothing to fetch"),
        })
    }
}
