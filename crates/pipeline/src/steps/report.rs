//! `report`: the page, tables and figures of a run.

use std::sync::Arc;

use diathesis_engine::{Planning, Spec, Step, StepError, Task, Work};
use diathesis_report::{Results, Study, report};
use diathesis_table::Table;
use serde_json::json;

use crate::settings::Settings;

/// A step, one of its outputs, and the name of that table in the report.
type Wire = (&'static str, &'static str, &'static str);

const VERB_TABLES: &[Wire] = &[
    ("parse/catalogue", "problems", "problems"),
    ("parse/catalogue", "skipped", "skipped-files"),
    ("select/repeats", "corpus-sizes", "corpus-sizes"),
    ("aggregate/verbs", "vectors", "verb-vectors"),
    ("valency/verbs", "verb-examples", "verb-examples"),
    ("aggregate/verbs", "rules", "feature-rules"),
    ("aggregate/groups", "norms", "norms"),
    ("valency/verbs", "valency", "valency"),
    ("valency/verbs", "valency-prepositions", "valency-prepositions"),
    ("valency/verbs", "alternations", "alternations"),
    ("valency/verbs", "verb-senses", "verb-senses"),
    ("valency/verbs", "fillers", "fillers"),
    ("valency/verbs", "examples", "use-examples"),
    ("valency/verbs", "group-comparisons", "group-comparisons"),
    ("valency/verbs", "coverage", "valency-coverage"),
    ("sample/verbs", "verbs", "sampled-verbs"),
    ("model-verbs", "accuracy", "accuracy"),
    ("model-verbs", "class-accuracy", "class-accuracy"),
    ("model-verbs", "comparisons", "verb-comparisons"),
    ("model-verbs", "feature-tests", "feature-tests"),
    ("model-verbs", "confusion", "verb-confusion"),
    ("model-verbs", "predictions", "verb-predictions"),
    ("model-verbs", "models", "verb-models"),
    ("model-verbs", "map", "verb-map"),
    ("model-verbs", "size-curve", "size-curve"),
    ("model-verbs", "findings", "verb-findings"),
    ("model-verbs", "setups", "verb-setups"),
    ("model-verbs", "skipped", "verb-skipped"),
    ("model-verbs", "intervals", "verb-intervals"),
    ("model-verbs/parts", "size-spread", "size-spread"),
    ("model-verbs/parts", "size-draws", "size-draws"),
    ("model-verbs/parts", "kind-accuracy", "kind-accuracy"),
];

const FRAME_TABLES: &[Wire] = &[
    ("aggregate/frames", "drops", "frame-drops"),
    ("sample/frames", "bands", "bands"),
    ("sample/frames", "left-out", "frames-left-out"),
    ("sample/frames", "funnel", "frame-funnel"),
    ("uniformity", "frames", "frames"),
    ("uniformity", "verb-patterns", "verb-patterns"),
    ("model-roles", "coverage", "role-coverage"),
    ("model-roles", "confusions", "role-confusions"),
    ("model-roles", "examples", "role-examples"),
    ("correlate", "findings", "frame-findings"),
    ("correlate", "intervals", "frame-intervals"),
    ("correlate", "frame-scores", "frame-scores"),
    ("correlate", "frame-means", "frame-means"),
    ("correlate", "role-scores", "role-scores"),
    ("correlate", "correlations", "correlations"),
    ("correlate", "correlation-spread", "correlation-spread"),
    ("correlate", "learner-agreement", "learner-agreement"),
    ("correlate", "grain-correlations", "grain-correlations"),
    ("correlate", "confusability-tests", "confusability-tests"),
    ("correlate", "predictor-scores", "predictor-scores"),
    ("correlate", "predictor-weights", "predictor-weights"),
    ("correlate", "frame-predictions", "frame-predictions"),
    ("aggregate/frames", "role-confusability", "role-confusability"),
    ("aggregate/frames", "frame-traits", "frame-traits"),
    ("model-roles", "scores-by-role", "scores-by-role"),
    ("model-patterns", "pattern-errors", "pattern-errors"),
    ("model-patterns", "pattern-tests", "pattern-tests"),
];

pub(crate) struct Report {
    settings: Arc<Settings>,
    tables: Vec<(Study, Wire)>,
}

impl Report {
    /// The report on whichever studies these steps make up.
    pub(crate) fn after(steps: &[Arc<dyn Step>], settings: &Arc<Settings>) -> Self {
        let ids: Vec<_> = steps.iter().map(|step| step.spec().id).collect();
        let studies = [(Study::Verbs, VERB_TABLES), (Study::Frames, FRAME_TABLES)];
        let wires =
            studies.into_iter().flat_map(|(study, wires)| wires.iter().map(move |&wire| (study, wire)));
        Self {
            settings: Arc::clone(settings),
            tables: wires.filter(|(_, (step, ..))| ids.contains(step)).collect(),
        }
    }
}

impl Step for Report {
    fn spec(&self) -> Spec {
        let config = &self.settings.config;
        let own = (!config.tables.is_empty()).then_some(("tables", ""));
        Spec {
            id: "report",
            reads: self.tables.iter().map(|&(_, (step, output, _))| (step, output)).chain(own).collect(),
            code: vec![diathesis_report::FINGERPRINT, include_str!("report.rs")],
            parameters: json!({"sentences": config.report.sentences, "synthetic": config.synthetic, "seed": config.seed}),
            publishes: true,
            ..Spec::default()
        }
    }

    fn plan(&self, planning: &mut Planning<'_>) -> Result<Vec<Task>, StepError> {
        let mut data = planning.provenance();
        data["pipeline"] = json!(self.settings.name);
        data["seed"] = json!(self.settings.config.seed);
        data["synthetic"] = json!(self.settings.config.synthetic);
        data["tables"] = json!(self.settings.config.tables);
        let add = |task: Task, &(_, (step, output, name)): &(Study, Wire)| {
            task.with(name, planning.outputs(step, output))
        };
        let mut task = self.tables.iter().fold(Task { data, ..Task::default() }, add);
        for name in self.settings.config.tables.keys() {
            if name == "profile" || VERB_TABLES.iter().chain(FRAME_TABLES).any(|(.., taken)| taken == name) {
                return Err(format!(
                    "[tables.{name}]: a run has a table of that name already; choose another"
                )
                .into());
            }
            task = task.with(name, planning.outputs("tables", name));
        }
        Ok(vec![task])
    }

    fn run(&self, work: &mut Work<'_>) -> Result<(), StepError> {
        let mut results = Results::default();
        for &(study, (_, _, name)) in &self.tables {
            for artifact in work.inputs(name) {
                results.add(study, name, Table::unpack(&artifact?)?)?;
            }
        }
        for name in self.settings.config.tables.keys() {
            let quoted = if self.settings.config.report.sentences { &[][..] } else { &["context", "text"] };
            results.add(Study::Verbs, name, Table::unpack(&work.input(name)?)?.without(quoted))?;
            results.describe(name, self.settings.config.question(name)?.asked());
        }
        for file in report(results, &work.data()?, &self.settings.config.report)? {
            work.output(&file.path, &file.artifact)?;
        }
        Ok(())
    }
}
