//! `diff`, `runs` and `gc`.

use clap::Args;
use diathesis_analysis::Context;
use diathesis_pipeline::TableChange;
use indicatif::HumanBytes;

use crate::error::Result;
use crate::global::Global;
use crate::output::OutputArgs;

/// Changed rows shown for each table, without `--all`.
const SHOWN: usize = 8;

/// Compare two runs' parameters and results
#[derive(Debug, Args)]
#[command(
    after_help = "A run is an id from `diathesis runs`, a pipeline's name for its latest run, NAME~1 for the \
one before, or a run's folder. After run-stage, the outputs of the stages that both runs reached are compared.

Examples:
  diathesis diff sample~1 sample
  diathesis run-stage aggregate --set aggregate.particle_verbs=exclude && diathesis diff sample~1 sample"
)]
pub(crate) struct Diff {
    /// The earlier run
    a: String,
    /// The later run
    b: String,
    /// Show every changed row
    #[arg(long)]
    all: bool,
}

/// List the runs on record, newest first
#[derive(Debug, Args)]
#[command(after_help = "Example:
  diathesis runs --output runs.csv")]
#[command(mut_arg("methods", |flag| flag.hide(true)), mut_arg("provenance", |flag| flag.hide(true)))]
pub(crate) struct ListRuns {
    #[command(flatten)]
    output: OutputArgs,
}

/// Free the space that no kept run needs
#[derive(Debug, Args)]
#[command(
    after_help = "Without --keep or --drop every run is kept. A pipeline's latest finished run always is.

Examples:
  diathesis gc --keep 1 --dry-run
  diathesis gc --drop 3fa9c2d1"
)]
pub(crate) struct Gc {
    /// Keep only the newest N finished runs of each pipeline
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    keep: Option<u32>,
    /// Drop the run with this id
    #[arg(long, value_name = "ID")]
    drop: Vec<String>,
    /// Say what would be removed, and remove nothing
    #[arg(long, short = 'n')]
    dry_run: bool,
}

impl Diff {
    pub(crate) fn run(self, global: &Global, context: &Context) -> Result {
        let difference = global.runs(context)?.diff(&self.a, &self.b)?;
        say!("{}", difference.runs.join(" -> "))?;
        if !difference.definitions.is_empty() {
            section("Definitions", &difference.definitions)?;
        }
        section("Parameters", &difference.parameters)?;
        section("Inputs, tools and code", &difference.work)?;
        let mut lines = Vec::new();
        for (name, change) in difference.results {
            let TableChange::Rows(rows) = change else {
                let what = match change {
                    TableChange::Added => "added",
                    TableChange::Removed => "removed",
                    _ => {
                        "differs, and is too large to compare by row; `diathesis inspect --run ID` shows each"
                    }
                };
                lines.push(format!("{name}: {what}"));
                continue;
            };
            let shown = if self.all { rows.len() } else { rows.len().min(SHOWN) };
            let cut = if shown < rows.len() { " (--all shows every one)" } else { "" };
            lines.push(format!(
                "{name}: {} {}{cut}",
                rows.len(),
                if rows.len() == 1 { "change" } else { "changes" }
            ));
            lines.extend(rows[..shown].iter().map(|row| format!("  {row}")));
        }
        section("Results", &lines)?;
        match difference.not_compared.join(", ") {
            steps if steps.is_empty() => Ok(()),
            steps => say!("Not compared, since only one run reached them: {steps}"),
        }
    }
}

fn section(title: &str, lines: &[String]) -> Result {
    say!("{title}:{}", if lines.is_empty() { " the same" } else { "" })?;
    lines.iter().try_for_each(|line| say!("  {line}"))
}

impl ListRuns {
    pub(crate) fn run(self, global: &Global, context: &Context) -> Result {
        self.output.print(&global.runs(context)?.list()?)
    }
}

impl Gc {
    pub(crate) fn run(self, global: &Global, context: &Context) -> Result {
        let keep = self.keep.map(|keep| keep as usize);
        let (collected, stayed) = global.runs(context)?.collect(keep, &self.drop, self.dry_run)?;
        let (dropped, removed) =
            if self.dry_run { ("Would drop", "Would remove") } else { ("Dropped", "Removed") };
        for run in &collected.dropped {
            say!("{dropped} run {} of {}.", run.id, run.pipeline)?;
        }
        for id in stayed {
            say!("Run {id} stays: it is its pipeline's latest.")?;
        }
        say!(
            "{removed} {} files ({}). Runs kept: {}.",
            collected.files,
            HumanBytes(collected.bytes),
            collected.kept
        )
    }
}
