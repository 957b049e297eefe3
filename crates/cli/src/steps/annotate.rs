//! `annotate/verbs` and `annotate/frames`: parses, shard by shard.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use diathesis_annotate::{Pool, ReadyParses};
use diathesis_artifact::{Artifact, ArtifactError, Digest};
use diathesis_corpus::framenet::FrameShard;
use diathesis_corpus::{Format, SentenceShard, read_str};
use diathesis_engine::{Input, Planning, Spec, Step, StepError, Task, Work};
use diathesis_sentence::Layer;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::error::CliError;
use crate::locate::Locator;
use crate::parser;
use crate::pipeline::Pipeline;

const SENTENCES: &str = "sentences";

/// The pool that both steps share, and the identities that go into their keys.
pub(crate) struct Parsers {
    pipeline: Arc<Pipeline>,
    pool: OnceLock<Pool>,
}

/// Which layers a shard has parsed, and by what.
type Needs = Vec<(Layer, Digest)>;

impl Parsers {
    pub(crate) fn new(pipeline: &Arc<Pipeline>) -> Arc<Self> {
        Arc::new(Self { pipeline: pipeline.clone(), pool: OnceLock::new() })
    }

    fn pool(&self, locator: impl FnOnce(&Path) -> Locator) -> &Pool {
        self.pool.get_or_init(|| parser::pool(&self.pipeline.config.annotate, locator(&self.pipeline.base)))
    }

    /// Finds the parser of each layer, and names it in the manifest.
    fn plan(&self, layers: &[Layer], planning: &mut Planning<'_>) -> Result<Needs, StepError> {
        let identify = |&layer: &Layer| {
            let (name, identity) = self.pool(|base| Locator::planning(base, planning)).identity(layer)?;
            planning.note_version(if layer == Layer::Raw { "parser of text" } else { "parser" }, &name);
            Ok((layer, identity))
        };
        layers.iter().map(identify).collect()
    }

    /// The pool for a task. A cluster node might have another parser than the one in the task's key.
    fn checked(&self, needs: &Needs) -> Result<&Pool, StepError> {
        let pool = self.pool(Locator::at);
        for (layer, planned) in needs {
            let (name, identity) = pool.identity(*layer)?;
            if identity != *planned {
                let remedy = "give every node the same parser, for example with DIATHESIS_PYTHON";
                return Err(
                    format!("the parser here ({name}) is not the one that was planned: {remedy}").into()
                );
            }
        }
        Ok(pool)
    }
}

fn spec(id: &'static str, reads: &'static str, parameters: Value) -> Spec {
    let code = vec![diathesis_annotate::FINGERPRINT, include_str!("annotate.rs")];
    Spec { id, reads: vec![(reads, SENTENCES)], code, parameters, spread: true, ..Spec::default() }
}

pub(crate) struct AnnotateVerbs(pub(crate) Arc<Parsers>);

/// What planning has learned of a shard, so that a rerun need not read it.
#[derive(Serialize, Deserialize)]
struct Survey {
    shard: Digest,
    raw: bool,
    tagged: bool,
}

impl Step for AnnotateVerbs {
    fn spec(&self) -> Spec {
        spec(
            "annotate/verbs",
            "select/verbs",
            json!({"parse_tagged": self.0.pipeline.config.annotate.parse_tagged}),
        )
    }

    fn plan(&self, planning: &mut Planning<'_>) -> Result<Vec<Task>, StepError> {
        let surveys = planning.previous_memos().filter_map(|memo| Survey::deserialize(memo).ok());
        let known: BTreeMap<_, _> =
            surveys.map(|survey| (survey.shard, (survey.raw, survey.tagged))).collect();
        let mut tasks = planning.per_shard("select/verbs", SENTENCES);
        let survey = |task: &Task| {
            let Some((_, handle)) = task.inputs.first() else { return Ok(None) };
            let (raw, tagged) = match known.get(&handle.digest) {
                Some(layers) => *layers,
                None => {
                    let shard = SentenceShard::unpack(&planning.read(handle)?)?;
                    let has = |layer| shard.sentences.iter().any(|sentence| sentence.layer == layer);
                    (has(Layer::Raw), has(Layer::Tagged))
                }
            };
            Ok(Some(Survey { shard: handle.digest, raw, tagged }))
        };
        let surveys: Vec<Result<_, ArtifactError>> = tasks.par_iter().map(survey).collect();
        for (task, survey) in tasks.iter_mut().zip(surveys) {
            let Some(survey @ Survey { raw, tagged, .. }) = survey? else { continue };
            let parse_tagged = tagged && self.0.pipeline.config.annotate.parse_tagged;
            let layers = [raw.then_some(Layer::Raw), parse_tagged.then_some(Layer::Tagged)];
            task.memo = serde_json::to_value(survey)?;
            task.data = serde_json::to_value(
                self.0.plan(&layers.into_iter().flatten().collect::<Vec<_>>(), planning)?,
            )?;
        }
        Ok(tasks)
    }

    fn run(&self, work: &mut Work<'_>) -> Result<(), StepError> {
        let (input, needs): (_, Needs) = (work.input(SENTENCES)?, work.data()?);
        if needs.is_empty() {
            return Ok(work.output(SENTENCES, &input)?);
        }
        let mut shard = SentenceShard::unpack(&input)?;
        shard.sentences = self.0.checked(&needs)?.parse(&shard.sentences)?;
        Ok(work.output(SENTENCES, &shard.pack()?)?)
    }
}

pub(crate) struct AnnotateFrames {
    parsers: Arc<Parsers>,
    ready: OnceLock<ReadyParses>,
}

impl AnnotateFrames {
    pub(crate) fn new(parsers: Arc<Parsers>) -> Self {
        Self { parsers, ready: OnceLock::new() }
    }

    fn ready(&self, file: PathBuf, planned: &Value) -> Result<&ReadyParses, StepError> {
        if let Some(ready) = self.ready.get() {
            return Ok(ready);
        }
        let bytes = fs::read(&file).map_err(CliError::at(&file))?;
        if ready_key(Digest::of(&bytes)) != *planned {
            return Err(CliError::Changed(file).into());
        }
        let text = diathesis_lexicon::decode(&bytes);
        let sentences =
            read_str(&text, Format::Conllu).map_err(|error| format!("{}: {error}", file.display()))?;
        Ok(self.ready.get_or_init(|| ReadyParses::new(file, sentences)))
    }
}

/// Ready parses depend on their file, and on the code that decodes and reads it.
fn ready_key(file: Digest) -> Value {
    json!([file, diathesis_corpus::FINGERPRINT, diathesis_lexicon::FINGERPRINT])
}

impl Step for AnnotateFrames {
    fn spec(&self) -> Spec {
        spec("annotate/frames", "parse/frames", json!({}))
    }

    fn plan(&self, planning: &mut Planning<'_>) -> Result<Vec<Task>, StepError> {
        let Pipeline { base, config, .. } = &*self.parsers.pipeline;
        let (data, location) = match &config.annotate.parses {
            None => (serde_json::to_value(self.parsers.plan(&[Layer::Tagged], planning)?)?, Value::Null),
            Some(name) => {
                let file = Locator::planning(base, planning).corpus(name)?;
                let digest = planning.hashes().digest(&file.path)?;
                let files = [("parses".into(), digest)].into();
                planning.note_input(Input { name: name.clone(), licence: file.licence, files });
                (ready_key(digest), serde_json::to_value(file.path)?)
            }
        };
        let tasks = planning.per_shard("parse/frames", SENTENCES).into_iter();
        Ok(tasks.map(|task| Task { data: data.clone(), location: location.clone(), ..task }).collect())
    }

    fn run(&self, work: &mut Work<'_>) -> Result<(), StepError> {
        let shard: FrameShard = work.input(SENTENCES)?.unpack()?;
        let instances = match work.location()? {
            Some(file) => self.ready(file, &work.task().data)?.parse_frames(&shard.instances)?,
            None => self.parsers.checked(&work.data()?)?.parse_frames(&shard.instances)?,
        };
        Ok(work.output(SENTENCES, &Artifact::pack(&FrameShard { instances })?)?)
    }
}
