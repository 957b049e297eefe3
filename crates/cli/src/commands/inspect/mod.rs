//! `inspect`: what lies between stages.

mod provenance;
mod views;

use std::io::{self, IsTerminal};
use std::path::Path;

use clap::Args;
use diathesis_artifact::{Artifact, ArtifactError, Digest, Handle};
use diathesis_engine::{Manifest, Runs, StepRecord, in_stage};
use diathesis_table::{Filter, Format, Table};

use super::run::check_stage;
use crate::args::Global;
use crate::error::CliError;
use crate::history;
use crate::output::{OutputArgs, spare};
use crate::pipeline::{PipelineArgs, suggest};

/// Rows shown on a terminal without `--limit`.
const SCREENFUL: usize = 20;
/// The label of an exported Parquet file: filtered rows are no longer the artifact they came from.
const EXPORTED: Format = Format::new("inspected", 1);

/// Show a stage's output, or any artifact: schema, version, provenance and rows
#[derive(Debug, Args)]
#[command(after_help = "The description goes to standard error and the rows to standard output.

Examples:
  diathesis inspect extract --where verb=melt --where voice=passive
  diathesis inspect aggregate verb-classes --summary
  diathesis inspect model-verbs --table confusion --output confusion.parquet")]
pub(crate) struct Inspect {
    /// A stage or step, as `status` lists them, or an artifact's file
    #[arg(value_name = "STAGE|FILE")]
    target: String,
    #[command(flatten)]
    pipeline: PipelineArgs,
    /// The run to look at, by an id from `diathesis runs` [default: the latest]
    #[arg(long, value_name = "ID")]
    run: Option<String>,
    /// Which of the stage's outputs to show [default: its first]
    #[arg(long, value_name = "NAME")]
    table: Option<String>,
    /// Keep the rows where COLUMN=VALUE; also != < <= > >= and ~ (contains)
    #[arg(long = "where", visible_alias = "filter", value_name = "TEST")]
    filters: Vec<Filter>,
    /// Show only these columns
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    columns: Vec<String>,
    /// Show at most N rows [default: 20 on a terminal, else all]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// Summarise each column instead of showing rows
    #[arg(long)]
    summary: bool,
    /// Print only the description, on standard output
    #[arg(long)]
    about: bool,
    #[command(flatten)]
    output: OutputArgs,
}

impl Inspect {
    pub(crate) fn run(self, global: &Global) -> Result<(), CliError> {
        let runs = Runs::open(&global.runs)?;
        let path = Path::new(&self.target);
        // Stage names have no dots, so a mistyped file name is reported as a missing file.
        if path.is_file() || path.extension().is_some() {
            spare(&self.output.output, [&*self.target])?;
            let artifact = Artifact::open(path)?;
            let about = provenance::of_file(&runs, path, &artifact, Digest::of(artifact.bytes()))?;
            return self.show(&about, &mut [Ok(artifact)].into_iter());
        }

        let manifest = self.manifest(&runs)?;
        let (step, name) = self.choose(&manifest)?;
        let handles: Vec<&Handle> =
            step.outputs().filter(|(own, _)| own == name).map(|(_, handle)| handle).collect();
        let about = provenance::of_output(&runs, &manifest, step, name, &handles);
        if self.table.is_none() && manifest.files.contains_key(name) {
            return self.present(&about, &mut [Ok(views::listing(&manifest.files))].into_iter());
        }
        self.show(&about, &mut handles.iter().map(|handle| runs.store().get(handle)))
    }

    /// The run asked for; else the newest that has the stage and, given `--set`, exactly those settings.
    fn manifest(&self, runs: &Runs) -> Result<Manifest, CliError> {
        let by_id =
            || history::by_id(&runs.entries().ok()?, &self.pipeline.pipeline).map(|entry| entry.id.clone());
        if let Some(id) = self.run.clone().or_else(by_id) {
            let manifest = history::find(runs, &id)?.manifest;
            check_stage(
                &self.target,
                &format!("run {id}"),
                manifest.steps.iter().map(|step| step.id.as_str()),
            )?;
            return Ok(manifest);
        }
        let (name, settings) = match self.pipeline.load() {
            Ok(pipeline) => {
                check_stage(&self.target, &pipeline.name, pipeline.graph()?.ids())?;
                (pipeline.name.clone(), Some(serde_json::json!(pipeline.config)))
            }
            // The run's name is enough when its pipeline file is elsewhere.
            Err(_) if self.pipeline.set.is_empty() && !runs.recent(&self.pipeline.pipeline)?.is_empty() => {
                (self.pipeline.pipeline.clone(), None)
            }
            Err(error) => return Err(error),
        };
        for entry in runs.entries()?.iter().filter(|entry| entry.pipeline == name) {
            if let Some(manifest) = entry.manifest()?
                && manifest.steps.iter().any(|step| in_stage(&step.id, &self.target))
                && (self.pipeline.set.is_empty() || settings.as_ref() == Some(&manifest.settings["config"]))
            {
                return Ok(manifest);
            }
        }
        let with = if self.pipeline.set.is_empty() { "" } else { " with those settings" };
        Err(CliError::NotRun(format!("{} of {name} has not run{with}", self.target)))
    }

    /// A stage with several steps shows the verb study's main one, unless `--table` names another's output.
    fn choose<'a>(&self, manifest: &'a Manifest) -> Result<(&'a StepRecord, &'a str), CliError> {
        let mut steps: Vec<_> =
            manifest.steps.iter().filter(|step| in_stage(&step.id, &self.target)).collect();
        steps.sort_by_key(|step| (step.id != self.target, !step.id.ends_with("/verbs")));
        let outputs =
            || steps.iter().flat_map(|&step| step.outputs().map(move |(name, _)| (step, name.as_str())));
        outputs().find(|(_, name)| self.table.as_ref().is_none_or(|wanted| wanted == name)).ok_or_else(|| {
            let names: std::collections::BTreeSet<_> = outputs().map(|(_, name)| name).collect();
            let wanted = self.table.as_deref().unwrap_or_default();
            let hint = suggest(wanted, &Vec::from_iter(names));
            CliError::Usage(format!("{} has no output `{wanted}`; {hint}", self.target))
        })
    }

    fn show(
        &self,
        about: &str,
        artifacts: &mut dyn Iterator<Item = Result<Artifact, ArtifactError>>,
    ) -> Result<(), CliError> {
        self.present(about, &mut artifacts.map(|artifact| views::table(&artifact?)))
    }

    /// Shards are read one at a time, and no further than the limit needs.
    fn present(
        &self,
        about: &str,
        parts: &mut dyn Iterator<Item = Result<Table, CliError>>,
    ) -> Result<(), CliError> {
        if self.about {
            return say!("{about}");
        }
        note!("{about}\n");
        let mut parts = parts.map(|part| self.narrow(part?));
        if self.summary {
            let mut whole = Table::default();
            parts.try_for_each(|part| Ok::<_, CliError>(whole.append(part?)?))?;
            note!("{} rows", whole.height());
            return self.output.print(whole.summary()?, EXPORTED);
        }
        let on_screen = self.output.output.is_none() && io::stdout().is_terminal();
        let limit = self.limit.unwrap_or(if on_screen { SCREENFUL } else { usize::MAX });
        let mut rows = 0;
        self.output.stream(EXPORTED, |sink| {
            while rows <= limit
                && let Some(part) = parts.next().transpose()?
            {
                let room = limit - rows;
                rows += part.height();
                sink(if rows > limit { part.head(room) } else { part })?;
            }
            Ok(())
        })?;
        if rows > limit {
            note!("The first {limit} rows; --limit shows more, and --summary counts them.");
        }
        Ok(())
    }

    fn narrow(&self, table: Table) -> Result<Table, CliError> {
        let table = if self.filters.is_empty() { table } else { table.filter(&self.filters)? };
        Ok(if self.columns.is_empty() { table } else { table.select(&self.columns)? })
    }
}
