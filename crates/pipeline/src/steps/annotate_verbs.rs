//! `annotate/verbs`: parses the selected sentences, shard by shard.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use diathesis_artifact::{ArtifactError, Digest};
use diathesis_corpus::{PackedShard, SentenceShard};
use diathesis_engine::{Planning, Spec, Step, StepError, Task, Work};
use diathesis_sentence::Layer;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::annotate::{Needs, Parsers, SENTENCES, spec};

pub(crate) struct AnnotateVerbs(pub(crate) Arc<Parsers>);

/// What planning has learned of a shard, so that a rerun need not read it.
#[derive(Serialize, Deserialize)]
struct Survey {
    shard: Digest,
    /// The codes of the languages of its plain text, and of its tagged text.
    raw: BTreeSet<String>,
    tagged: BTreeSet<String>,
}

impl Step for AnnotateVerbs {
    fn spec(&self) -> Spec {
        spec(
            "annotate/verbs",
            "select/verbs",
            json!({"parse_tagged": self.0.settings.config.annotate.parse_tagged}),
            include_str!("annotate_verbs.rs"),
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
                Some(layers) => layers.clone(),
                None => {
                    let shard = PackedShard::unpack(&planning.read(handle)?)?;
                    let (mut raw, mut tagged) = (BTreeSet::new(), BTreeSet::new());
                    if shard.has_layer(Layer::Raw) || shard.has_layer(Layer::Tagged) {
                        shard.for_each(&mut |sentence| match sentence.layer {
                            Layer::Raw => _ = raw.insert(sentence.language_code().to_owned()),
                            Layer::Tagged => _ = tagged.insert(sentence.language_code().to_owned()),
                            _ => {}
                        })?;
                    }
                    (raw, tagged)
                }
            };
            Ok(Some(Survey { shard: handle.digest, raw, tagged }))
        };
        let surveys: Vec<Result<_, ArtifactError>> = tasks.par_iter().map(survey).collect();
        for (task, survey) in tasks.iter_mut().zip(surveys) {
            let Some(survey) = survey? else { continue };
            task.memo = serde_json::to_value(&survey)?;
            let tagged = survey.tagged.into_iter().filter(|_| self.0.settings.config.annotate.parse_tagged);
            let raw = survey.raw.into_iter().map(|language| (Layer::Raw, language));
            let layers = Vec::from_iter(raw.chain(tagged.map(|language| (Layer::Tagged, language))));
            task.data = serde_json::to_value(self.0.plan(&layers, planning)?)?;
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
