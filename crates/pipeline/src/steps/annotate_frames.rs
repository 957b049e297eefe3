//! `annotate/frames`: parses FrameNet's sentences, or takes ready parses, shard by shard.

use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use diathesis_annotate::ReadyParses;
use diathesis_artifact::{Artifact, Digest};
use diathesis_corpus::framenet::FrameShard;
use diathesis_corpus::{Format, read_str};
use diathesis_engine::{Input, Planning, Spec, Step, StepError, Task, Work};
use diathesis_sentence::Layer;
use serde_json::{Value, json};

use super::annotate::{Parsers, SENTENCES, spec};
use crate::error::PipelineError;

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
        let bytes = fs::read(&file).map_err(PipelineError::at(&file))?;
        if ready_key(Digest::of(&bytes)) != *planned {
            return Err(PipelineError::Changed(file).into());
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
        spec("annotate/frames", "parse/frames", json!({}), include_str!("annotate_frames.rs"))
    }

    fn plan(&self, planning: &mut Planning<'_>) -> Result<Vec<Task>, StepError> {
        let settings = &self.parsers.settings;
        let (data, location) = match &settings.config.annotate.parses {
            None => (
                serde_json::to_value(self.parsers.plan(&[(Layer::Tagged, "en".into())], planning)?)?,
                Value::Null,
            ),
            Some(name) => {
                let file = settings.locator_for(planning).locate(name)?;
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
