//! Instances as they pass between stages, and the versions in which they have been stored.

use diathesis_artifact::{ArtifactError, Format, Stored, Versioned};
use diathesis_sentence::stored::{SentenceV1, SentencesV2, SentencesV3};
use diathesis_sentence::{FrameInstance, FrameSentence};
use serde::{Deserialize, Serialize};

/// The usable instances of some lexical units.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Frames<SentencesV3>", into = "Frames<SentencesV3>")]
pub struct FrameShard {
    /// The instances, by frame, verb and id.
    pub instances: Vec<FrameSentence>,
}

/// Versions 2 and 3: one instance for each sentence.
#[derive(Serialize, Deserialize)]
struct Frames<List> {
    sentences: List,
    instances: Vec<FrameInstance>,
}

impl From<FrameShard> for Frames<SentencesV3> {
    fn from(shard: FrameShard) -> Self {
        Self {
            sentences: shard.instances.iter().map(|found| &found.sentence).collect(),
            instances: shard.instances.into_iter().map(|found| found.instance).collect(),
        }
    }
}

impl TryFrom<Frames<SentencesV3>> for FrameShard {
    type Error = String;

    fn try_from(Frames { sentences, instances }: Frames<SentencesV3>) -> Result<Self, String> {
        let sentences = sentences.to_sentences().map_err(|error| error.to_string())?;
        if sentences.len() != instances.len() {
            return Err("it has not one instance for each sentence".to_owned());
        }
        let pairs = sentences.into_iter().zip(instances);
        Ok(Self {
            instances: pairs.map(|(sentence, instance)| FrameSentence { sentence, instance }).collect(),
        })
    }
}

impl Versioned for FrameShard {
    const FORMAT: Format = Format::new("frame-sentences", 3);

    fn from_stored(stored: Stored<'_>) -> Result<Self, ArtifactError> {
        let second = |old: Vec<(SentenceV1, FrameInstance)>| {
            let (sentences, instances): (Vec<_>, _) = old.into_iter().unzip();
            Frames::<SentencesV2> { sentences: sentences.into(), instances }
        };
        let third = |Frames::<SentencesV2> { sentences, instances }| Frames::<SentencesV3> {
            sentences: sentences.into(),
            instances,
        };
        stored.first().then(second).then(third).finish()?.try_into().map_err(|error| stored.damaged(error))
    }
}
