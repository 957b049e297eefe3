//! `model-roles`: splits the work by frame, models each frame, and joins the results.

use std::collections::BTreeMap;
use std::sync::Arc;

use diathesis_artifact::{Artifact, Handle, Versioned};
use diathesis_engine::{Planning, Spec, Step, StepError, Task, Work};
use diathesis_modelling::roles::{
    Draws, FrameResults, Job, Plan, RoleScore, model_sampled_frame, model_whole_frame,
};
use diathesis_sampling::frames::SampledInstance;
use diathesis_table::{pack_rows, unpack_rows};
use diathesis_tuples::roles::{CandidateIndex, RoleCoverage};
use serde_json::{Value, json};

use crate::settings::Settings;

const CANDIDATES: &str = "extract/candidates";
const SPLIT: &str = "model-roles/split";
const FRAMES: &str = "model-roles/frames";

pub(super) fn steps(settings: &Arc<Settings>) -> [Arc<dyn Step>; 3] {
    [Arc::new(Split(settings.clone())), Arc::new(Frames(settings.clone())), Arc::new(Join)]
}

fn spec(id: &'static str, reads: &[(&'static str, &'static str)], parameters: Value) -> Spec {
    let code = vec![diathesis_modelling::FINGERPRINT, include_str!("model_roles.rs")];
    Spec { id, reads: reads.to_vec(), code, parameters, ..Spec::default() }
}

fn unpack_all<T: Versioned>(work: &Work<'_>, name: &str) -> Result<Vec<T>, StepError> {
    work.inputs(name).map(|artifact| Ok(artifact?.unpack()?)).collect()
}

fn candidate_parts(work: &Work<'_>) -> Result<Vec<RoleCoverage>, StepError> {
    Ok(unpack_all::<CandidateIndex>(work, "index")?.into_iter().flat_map(|index| index.0).collect())
}

/// Reads the whole sample once, so that neither planning nor a frame's task has to.
struct Split(Arc<Settings>);

impl Step for Split {
    fn spec(&self) -> Spec {
        let params = &self.0.config.model_roles;
        let parameters = json!({"experiment_1": params.experiment_1, "min_instances": params.min_instances});
        spec(SPLIT, &[(CANDIDATES, "index"), ("sample/frames", "sample")], parameters)
    }

    fn run(&self, work: &mut Work<'_>) -> Result<(), StepError> {
        let mut sample = BTreeMap::<String, Draws>::new();
        for row in unpack_rows::<SampledInstance>(&work.input("sample")?)? {
            sample.entry(row.frame).or_default().0.entry(row.seed).or_default().push(row.instance);
        }
        let plan = Plan::new(&candidate_parts(work)?, &sample, &self.0.config.model_roles);
        work.output("plan", &Artifact::pack(&plan)?)?;
        sample.values().try_for_each(|draws| Ok(work.output("draws", &Artifact::pack(draws)?)?))
    }
}

struct Frames(Arc<Settings>);

impl Step for Frames {
    fn spec(&self) -> Spec {
        let config = &self.0.config;
        let mut parameters = json!(config.model_roles);
        parameters["seed"] = json!(config.seed);
        if let Some(keys) = parameters.as_object_mut() {
            // These only choose the tasks, so changing them redoes none.
            keys.retain(|key, _| key != "experiment_1" && key != "min_instances");
        }
        let reads = [(CANDIDATES, "candidates"), (SPLIT, "plan"), (SPLIT, "draws")];
        Spec { spread: true, ..spec(FRAMES, &reads, parameters) }
    }

    fn plan(&self, planning: &mut Planning<'_>) -> Result<Vec<Task>, StepError> {
        let (candidates, draws) =
            (planning.outputs(CANDIDATES, "candidates"), planning.outputs(SPLIT, "draws"));
        let task = |job: Job| {
            let label = format!("{}, experiment {}", job.frame, if job.draws.is_some() { 2 } else { 1 });
            Task { label, ..Task::default() }
                .with("candidates", pick(&candidates, &job.parts))
                .with("draws", pick(&draws, job.draws.as_slice()))
        };
        let mut tasks = Vec::new();
        for plan in planning.outputs(SPLIT, "plan") {
            tasks.extend(planning.read(&plan)?.unpack::<Plan>()?.jobs.into_iter().map(task));
        }
        Ok(tasks)
    }

    fn run(&self, work: &mut Work<'_>) -> Result<(), StepError> {
        let config = &self.0.config;
        let parts = unpack_all(work, "candidates")?;
        let (results, roles) = match unpack_all(work, "draws")?.first() {
            Some(draws) => {
                (model_sampled_frame(&parts, draws, &config.model_roles, config.seed)?, Vec::new())
            }
            None => model_whole_frame(&parts, &config.model_roles, config.seed)?,
        };
        work.output("results", &Artifact::pack(&results)?)?;
        Ok(work.output("roles", &pack_rows(&roles)?)?)
    }
}

fn pick(handles: &[Handle], positions: &[usize]) -> Vec<Handle> {
    positions.iter().filter_map(|&position| handles.get(position)).cloned().collect()
}

struct Join;

impl Step for Join {
    fn spec(&self) -> Spec {
        spec("model-roles", &[(FRAMES, "results"), (FRAMES, "roles"), (CANDIDATES, "index")], json!({}))
    }

    fn run(&self, work: &mut Work<'_>) -> Result<(), StepError> {
        let results = FrameResults::merge(unpack_all(work, "results")?);
        work.output("counts", &pack_rows(&results.counts)?)?;
        let mut roles: Vec<RoleScore> = Vec::new();
        for part in work.inputs("roles") {
            roles.extend(unpack_rows(&part?)?);
        }
        roles.sort_by(|a, b| (&a.frame, &a.role).cmp(&(&b.frame, &b.role)));
        work.output("scores-by-role", &pack_rows(&roles)?)?;
        work.output("coverage", &pack_rows(&RoleCoverage::pool(candidate_parts(work)?))?)?;
        work.output("confusions", &pack_rows(&results.confusions)?)?;
        Ok(work.output("examples", &pack_rows(&results.examples)?)?)
    }
}
