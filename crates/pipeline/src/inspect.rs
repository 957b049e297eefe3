//! `inspect`: what lies between stages.

mod provenance;

use std::collections::BTreeSet;
use std::path::Path;

use diathesis_analysis::{Answer, Context, Level, Output, Sink, options};
use diathesis_artifact::{Artifact, Digest, Handle};
use diathesis_engine::{Manifest, StepRecord, in_stage};
use diathesis_table::{Filter, Format, Table};
use serde_json::json;

use crate::error::{PipelineError, Result};
use crate::history;
use crate::pipeline::Pipeline;
use crate::runs_folder::RunsFolder;
use crate::settings::Settings;
use crate::suggest::{check_stage, suggest};
use crate::views;

/// The label of an exported Parquet file: filtered rows are no longer the artifact they came from.
const EXPORTED: Format = Format::new("inspected", 1);

options! {
    /// Which output of a stage to look at, and which of its rows.
    pub struct Inspect("") {
        /// The run to look at, by an id from `diathesis runs` (by default, the latest).
        run: Option<String> = None => "ID";
        /// Which of the stage's outputs to show (by default, its first).
        table: Option<String> = None => "NAME";
        /// Keep the rows where COLUMN=VALUE; also != < <= > >= and ~ (contains).
        r#where: Vec<String> = Vec::new() => "TEST";
        /// Show at most N rows (by default, 20 on a terminal, else all).
        limit: Option<usize> = None => "N";
        /// Summarise each column instead of showing rows.
        summary: bool = false;
    }
}

/// An artifact, or all the shards of a step's output, ready to be written as a table.
pub struct Inspection<'a> {
    /// Its schema, version and provenance, in lines for people.
    pub about: String,
    /// Shards are read one at a time, and no further than the limit needs.
    parts: Box<dyn Iterator<Item = Result<Table>> + 'a>,
    filters: Vec<Filter>,
    options: &'a Inspect,
    context: Context,
}

impl RunsFolder {
    /// Looks at an artifact's file, or at a stage or step of a pipeline with these keys overridden.
    ///
    /// # Errors
    /// If the stage has not run, the file is no artifact, or a filter is malformed.
    pub fn inspect<'a>(
        &'a self,
        target: &str,
        pipeline: &str,
        set: &[String],
        options: &'a Inspect,
    ) -> Result<Inspection<'a>> {
        let filters = options.r#where.iter().map(|test| test.parse()).collect::<Result<Vec<Filter>, _>>();
        let filters = filters.map_err(|error| PipelineError::Usage(error.to_string()))?;
        let (runs, context, path) = (&self.runs, self.context.for_one_question(), Path::new(target));
        context.trace_command("inspect", options);
        // Stage names have no dots, so a mistyped file name is reported as a missing file.
        if path.is_file() || path.extension().is_some() {
            context.protect(path);
            let artifact = Artifact::open(path)?;
            let about = provenance::of_file(runs, path, &artifact, Digest::of(artifact.bytes()))?;
            let parts = Box::new(std::iter::once_with(move || views::table(&artifact)));
            return Ok(Inspection { about, parts, filters, options, context });
        }

        let manifest = self.run_to_inspect(target, pipeline, set, options.run.as_deref(), &context)?;
        Settings::from_record(&manifest.settings, &context)?.protect_inputs();
        let (step, name) = choose_output(&manifest, target, options.table.as_deref())?;
        let handles: Vec<&Handle> =
            step.outputs().filter(|(output, _)| output == name).map(|(_, handle)| handle).collect();
        provenance::trace(&manifest, step, name, &context);
        let about = provenance::of_output(runs, &manifest, step, name, &handles);
        let parts: Box<dyn Iterator<Item = _>> =
            if options.table.is_none() && manifest.files.contains_key(name) {
                Box::new([Ok(views::listing(&manifest.files))].into_iter())
            } else {
                let handles: Vec<Handle> = handles.into_iter().cloned().collect();
                let files = views::file_names(&manifest, runs.store());
                Box::new(
                    handles.into_iter().map(move |handle| {
                        views::with_files(views::table(&runs.store().get(&handle)?)?, &files)
                    }),
                )
            };
        Ok(Inspection { about, parts, filters, options, context })
    }

    /// The run asked for; else the newest that has the stage and, given `set`, exactly those settings.
    fn run_to_inspect(
        &self,
        stage: &str,
        pipeline: &str,
        set: &[String],
        id: Option<&str>,
        context: &Context,
    ) -> Result<Manifest> {
        let entries = self.runs.entries()?;
        if let Some(id) = id.or_else(|| Some(&history::by_id(&entries, pipeline)?.id)) {
            let manifest = history::find(&self.runs, id)?.manifest;
            check_stage(stage, &format!("run {id}"), manifest.steps.iter().map(|step| step.id.as_str()))?;
            return Ok(manifest);
        }
        let loaded = Pipeline::load(pipeline, context)
            .and_then(|loaded| set.iter().try_fold(loaded, |loaded, assignment| loaded.set(assignment)));
        let (name, config) = match loaded {
            Ok(loaded) => {
                check_stage(stage, loaded.name(), loaded.graph()?.ids())?;
                loaded.settings.protect_inputs();
                (loaded.name().to_owned(), json!(loaded.settings.config))
            }
            // The run's name is enough when its pipeline file is elsewhere.
            Err(_) if set.is_empty() && !self.runs.recent(pipeline)?.is_empty() => {
                (pipeline.to_owned(), json!(null))
            }
            Err(error) => return Err(error),
        };
        for entry in entries.iter().filter(|entry| entry.pipeline == name) {
            if let Some(manifest) = entry.manifest()?
                && manifest.steps.iter().any(|step| in_stage(&step.id, stage))
                && (set.is_empty() || config == history::config(&manifest))
            {
                return Ok(manifest);
            }
        }
        let with = if set.is_empty() { "" } else { " with those settings" };
        Err(PipelineError::NotRun(format!("{stage} of {name} has not run{with}")))
    }
}

/// A step's whole output, as if it had been inspected.
pub(crate) fn answer_of(
    table: Table,
    run: &Manifest,
    step: &StepRecord,
    name: &str,
    context: &Context,
) -> Result<Answer> {
    let context = context.for_one_question();
    context.trace_command("inspect", &Inspect::default());
    Settings::from_record(&run.settings, &context)?.protect_inputs();
    provenance::trace(run, step, name, &context);
    Ok(Answer::new(table, EXPORTED, &context))
}

/// A stage with several steps shows the verb study's main one, unless `table` names another's output.
fn choose_output<'a>(
    manifest: &'a Manifest,
    stage: &str,
    table: Option<&str>,
) -> Result<(&'a StepRecord, &'a str)> {
    let mut steps: Vec<_> = manifest.steps.iter().filter(|step| in_stage(&step.id, stage)).collect();
    steps.sort_by_key(|step| (step.id != stage, !step.id.ends_with("/verbs")));
    let outputs =
        || steps.iter().flat_map(|&step| step.outputs().map(move |(name, _)| (step, name.as_str())));
    outputs().find(|(_, name)| table.is_none_or(|wanted| wanted == *name)).ok_or_else(|| {
        let names: BTreeSet<_> = outputs().map(|(_, name)| name).collect();
        let wanted = table.unwrap_or_default();
        PipelineError::Usage(format!(
            "{stage} has no output `{wanted}`; {}",
            suggest(wanted, &Vec::from_iter(names))
        ))
    })
}

impl Inspection<'_> {
    /// Writes the rows that pass the filters, or their summary.
    ///
    /// # Errors
    /// If an artifact is damaged, a filter or the output names a missing column, or the output is one of the
    /// pipeline's inputs or cannot be written.
    pub fn write(self, mut output: Output<'_>) -> Result<()> {
        let summarised = if self.options.summary { std::mem::take(&mut output.columns) } else { Vec::new() };
        output.write_parts(EXPORTED, &self.context.clone(), |sink| self.hand_over(&summarised, sink))
    }

    /// As [`Inspection::write`], into memory. Without `columns`, it has them all.
    ///
    /// # Errors
    /// If an artifact is damaged, or a filter or `columns` names a missing column.
    pub fn answer(self, columns: &[String]) -> Result<Answer> {
        let (mut table, context) = (Table::default(), self.context.clone());
        self.hand_over(columns, &mut |part| Ok(table.append(part)?))?;
        Ok(Answer::new(table, EXPORTED, &context))
    }

    fn hand_over(self, columns: &[String], sink: &mut Sink<'_>) -> Result<()> {
        let Self { parts, filters, options, context, .. } = self;
        let mut parts = parts.map(|part| -> Result<Table> {
            let part = if filters.is_empty() { part? } else { part?.filter(&filters)? };
            Ok(if columns.is_empty() { part } else { part.select(columns)? })
        });
        if options.summary {
            let mut whole = Table::default();
            for part in parts {
                whole.append(part?)?;
            }
            context.tell(Level::Status, format!("{} rows", whole.height()));
            return Ok(sink(whole.summary()?)?);
        }
        let (limit, mut rows) = (options.limit.unwrap_or(usize::MAX), 0);
        while rows <= limit
            && let Some(part) = parts.next().transpose()?
        {
            let room = limit - rows;
            rows += part.height();
            sink(if rows > limit { part.head(room) } else { part })?;
        }
        if rows > limit {
            context.tell(
                Level::Status,
                format!("The first {limit} rows; --limit shows more, and --summary counts them."),
            );
        }
        Ok(())
    }
}
