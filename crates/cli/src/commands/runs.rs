//! `runs` and `gc`: what is on record, and freeing it.

use clap::Args;
use diathesis_engine::{Retention, Runs, value_changes};
use diathesis_table::{Record, Table, record};
use indicatif::HumanBytes;

use crate::args::Global;
use crate::error::CliError;
use crate::history;
use crate::output::OutputArgs;

/// List the runs on record, newest first
#[derive(Debug, Args)]
#[command(after_help = "Example:
  diathesis runs --output runs.csv")]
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

record! {
    RunRow("runs", 1) {
        id: String,
        pipeline: String,
        finished: String,
        /// The last step that it ran.
        up_to: String,
        /// How its settings differ from those of the run before it.
        changes: String,
    }
}

impl ListRuns {
    pub(crate) fn run(self, global: &Global) -> Result<(), CliError> {
        let mut manifests = Vec::new();
        for entry in Runs::open(&global.runs)?.entries()? {
            match entry.manifest()? {
                Some(manifest) => manifests.push(manifest),
                None => note!("warning: {} is damaged", entry.path.display()),
            }
        }
        let rows = manifests.iter().enumerate().map(|(index, run)| {
            let before = manifests.get(index + 1).filter(|before| before.pipeline == run.pipeline);
            let changes =
                before.map(|before| value_changes(&before.settings["config"], &run.settings["config"]));
            RunRow {
                id: run.id.clone(),
                pipeline: run.pipeline.clone(),
                finished: run.finished.clone(),
                up_to: run.steps.last().map(|step| step.id.clone()).unwrap_or_default(),
                changes: changes.unwrap_or_default().join("; "),
            }
        });
        self.output.print(Table::from_rows(&rows.collect::<Vec<_>>()), RunRow::FORMAT)
    }
}

impl Gc {
    pub(crate) fn run(self, global: &Global) -> Result<(), CliError> {
        let runs = Runs::open(&global.runs)?;
        let entries = runs.entries()?;
        let full_id = |id: &String| match history::by_id(&entries, id) {
            Some(entry) => Ok(entry.id.clone()),
            None => Err(history::no_such_run(id)),
        };
        let drop: Vec<_> = self.drop.iter().map(full_id).collect::<Result<_, _>>()?;
        let retention = Retention { keep: self.keep.map(|keep| keep as usize), drop };
        let collected = runs.collect(&retention, self.dry_run)?;

        let (dropped, removed) =
            if self.dry_run { ("Would drop", "Would remove") } else { ("Dropped", "Removed") };
        for run in &collected.dropped {
            say!("{dropped} run {} of {}.", run.id, run.pipeline)?;
        }
        for id in retention.drop.iter().filter(|id| collected.dropped.iter().all(|run| run.id != **id)) {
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
