//! `inspect`.

use std::io;

use clap::Args;
use diathesis_analysis::Context;
use diathesis_pipeline::Inspect;

use super::run::PipelineArgs;
use crate::error::Result;
use crate::flags::Flags;
use crate::global::Global;
use crate::output::OutputArgs;
use crate::terminal::write_note;

/// Rows shown on a terminal without `--limit`.
const SCREENFUL: usize = 20;

/// Show a stage's output, or any artifact: schema, version, provenance and rows
#[derive(Debug, Args)]
#[command(after_help = "The description goes to standard error and the rows to standard output.

Examples:
  diathesis inspect extract --where verb=melt --where voice=passive
  diathesis inspect aggregate verb-classes --summary
  diathesis inspect model-verbs --table confusion --output confusion.parquet")]
#[command(mut_arg("where", |flag| flag.visible_alias("filter")))]
pub(crate) struct InspectArgs {
    /// A stage or step, as `status` lists them, or an artifact's file
    #[arg(value_name = "STAGE|FILE")]
    target: String,
    #[command(flatten)]
    pipeline: PipelineArgs,
    #[command(flatten)]
    options: Flags<Inspect>,
    /// Print only the description, on standard output
    #[arg(long)]
    about: bool,
    #[command(flatten)]
    output: OutputArgs,
}

impl InspectArgs {
    pub(crate) fn run(self, global: &Global, context: &Context) -> Result {
        let (runs, mut options) = (global.runs(context)?, self.options.0);
        options.limit = options.limit.or(self.output.is_on_screen().then_some(SCREENFUL));
        let inspection = runs.inspect(&self.target, &self.pipeline.pipeline, &self.pipeline.set, &options)?;
        if self.about {
            return say!("{}", inspection.about);
        }
        if !global.quiet {
            write_note(&format!("{}\n", inspection.about));
        }
        Ok(inspection.write(self.output.output(&mut io::stdout()))?)
    }
}
