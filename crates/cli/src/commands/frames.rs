//! `frames`.

use std::io;

use clap::Args;
use diathesis_analysis::{Context, Frames};

use crate::error::Result;
use crate::flags::Flags;
use crate::output::OutputArgs;

const AFTER_HELP: &str = "\
nu is the mean cosine between the pattern counts of each pair of verbs; wu gives frequent verbs more weight.
Both are 1 when all verbs use their patterns in the same proportions. predicted_f is the exact F that a role
labeller can be expected to reach on the frame, with its 95% interval.

Examples:
  diathesis frames nltk:framenet_v17
  diathesis frames fndata-1.5.zip --min-instances 10 --output frames.csv
  diathesis frames propbank.conllu --senses senses.csv";

/// Measure how alike the verbs of each frame are, and predict how hard its roles are to label
#[derive(Debug, Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct FramesArgs {
    /// A FrameNet 1.5 or 1.7 release, or CoNLL-U with PropBank's columns: a file, a folder, a zip or nltk:NAME
    framenet: String,
    #[command(flatten)]
    frames: Flags<Frames>,
    #[command(flatten)]
    output: OutputArgs,
}

impl FramesArgs {
    pub(crate) fn run(self, context: &Context) -> Result {
        self.output.output(&mut io::stdout()).check(context)?;
        self.output.print(&self.frames.0.measure(&self.framenet, context)?)
    }
}
