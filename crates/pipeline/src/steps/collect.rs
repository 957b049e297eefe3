//! The one step that folds collectors over the parsed shards.

use std::sync::Arc;

use diathesis_analysis::Context;
use diathesis_analysis::counting::Analysis;
use diathesis_engine::{Planning, Spec, Step, StepError, Task, Work};
use diathesis_table::{Format, Table};
use serde_json::{Value, json};

use super::select_draw::reading_draw;
use super::stored_text::{Selected, StoredText};
use crate::settings::Settings;

/// Tables, each with the name of its output and its schema.
pub(super) type Outputs = Vec<(String, Format, Table)>;
/// What is counted in each of a step's tasks, and what else the task is told.
pub(super) type Jobs = Vec<(String, Selected, Value)>;

/// What a step's tasks read besides the parsed sentences. The less that is, the less often they run again.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Needs {
    /// Nothing.
    Sentences,
    /// The names and genres of the files.
    Files,
    /// Those, and the text from which the words of each group are counted.
    Groups,
}

pub(super) struct Collect {
    pub(super) id: &'static str,
    pub(super) settings: Arc<Settings>,
    pub(super) parameters: Value,
    pub(super) needs: Needs,
    /// Whether each shard has a task, and not each job.
    pub(super) by_shard: bool,
    /// Divides the work, if there is more than one job.
    pub(super) jobs: fn(&Settings, Selected, &mut Planning<'_>) -> Result<Jobs, StepError>,
    /// Does a job.
    pub(super) tables: fn(&Settings, &mut Analysis<'_>, Value) -> Result<Outputs, StepError>,
}

/// The step, output and input of each thing that is read, after the least need for it.
const READS: [(Needs, &str, &str, &str); 4] = [
    (Needs::Files, "select/repeats", "sources", "sources"),
    (Needs::Groups, "parse/verbs", "sentences", "unselected"),
    (Needs::Groups, "select/repeats", "repeated", "repeated"),
    (Needs::Sentences, "annotate/verbs", "sentences", "sentences"),
];

impl Step for Collect {
    fn spec(&self) -> Spec {
        let reads =
            READS.iter().filter(|read| read.0 <= self.needs).map(|&(_, step, output, _)| (step, output));
        let sizes = (!self.by_shard).then_some(("select/repeats", "corpus-sizes"));
        Spec {
            id: self.id,
            reads: reading_draw(&self.settings, &Vec::from_iter(reads.chain(sizes))),
            code: vec![
                diathesis_analysis::FINGERPRINT,
                include_str!("collect.rs"),
                include_str!("stored_text.rs"),
                include_str!("verb_tables.rs"),
            ],
            parameters: self.parameters.clone(),
            spread: self.by_shard,
            ..Spec::default()
        }
    }

    fn plan(&self, planning: &mut Planning<'_>) -> Result<Vec<Task>, StepError> {
        let mut selected = Selected::plan(&self.settings, planning)?;
        if self.by_shard {
            // So relabelling a verb or adding a file leaves the other shards' tasks as they are.
            selected.words = 0;
            selected.verbs.iter_mut().flatten().for_each(|verb| verb.class = None);
        }
        let mut tasks = Vec::new();
        for (label, selected, job) in (self.jobs)(&self.settings, selected, planning)? {
            let (data, whole) = (json!((selected, job)), vec![Task { label, ..Task::default() }]);
            let reads =
                READS.iter().filter(|read| read.0 <= self.needs && !(self.by_shard && read.3 == "sentences"));
            for task in if self.by_shard { planning.per_shard("annotate/verbs", "sentences") } else { whole }
            {
                let add = |task: Task, (_, step, output, input): &(_, &str, &str, &str)| {
                    task.with(input, planning.outputs(step, output))
                };
                tasks.push(reads.clone().fold(Task { data: data.clone(), ..task }, add));
            }
        }
        Ok(tasks)
    }

    fn run(&self, work: &mut Work<'_>) -> Result<(), StepError> {
        let (selected, job): (Selected, Value) = work.data()?;
        // What is left out of a part of the text is told for the whole.
        let context = if self.by_shard || selected.files.is_some() {
            Context::default()
        } else {
            self.settings.locator()
        };
        let mut text = StoredText::new(work, selected)?;
        for (name, format, table) in
            (self.tables)(&self.settings, &mut Analysis::new(&mut text, &context), job)?
        {
            work.output(&name, &table.pack(format)?)?;
        }
        Ok(())
    }
}
