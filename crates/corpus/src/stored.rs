//! The stored versions of the two kinds of shard.

use diathesis_artifact::{ArtifactError, Format, Stored, Versioned};
use diathesis_sentence::stored::{SentenceV1, SentencesV2, SentencesV3};
use diathesis_sentence::{FrameInstance, FrameSentence};
use serde::{Deserialize, Serialize};

use crate::framenet::FrameShard;
use crate::{PackedShard, SentenceShard};

impl Versioned for SentenceShard {
    const FORMAT: Format = PackedShard::FORMAT;

    fn to_stored(&self) -> impl Serialize {
        SentencesV3::from_iter(&self.sentences)
    }

    fn from_stored(stored: Stored<'_>) -> Result<Self, ArtifactError> {
        let PackedShard(latest) = PackedShard::from_stored(stored)?;
        Ok(Self { sentences: latest.to_sentences().map_err(|error| stored.damaged(error))? })
    }
}

type FramesV1 = Vec<(SentenceV1, FrameInstance)>;

/// One instance for each sentence.
#[derive(Serialize, Deserialize)]
struct Frames<List> {
    sentences: List,
    instances: Vec<FrameInstance>,
}

fn frames_v2(old: FramesV1) -> Frames<SentencesV2> {
    let (sentences, instances): (Vec<_>, _) = old.into_iter().unzip();
    Frames { sentences: sentences.into(), instances }
}

fn frames_v3(old: Frames<SentencesV2>) -> Frames<SentencesV3> {
    Frames { sentences: old.sentences.into(), instances: old.instances }
}

impl Versioned for FrameShard {
    const FORMAT: Format = Format::new("frame-sentences", 3);

    fn to_stored(&self) -> impl Serialize {
        Frames::<SentencesV3> {
            sentences: self.instances.iter().map(|found| &found.sentence).collect(),
            instances: self.instances.iter().map(|found| found.instance.clone()).collect(),
        }
    }

    fn from_stored(stored: Stored<'_>) -> Result<Self, ArtifactError> {
        let Frames { sentences, instances } =
            stored.first::<FramesV1>().then(frames_v2).then(frames_v3).finish()?;
        let sentences = sentences.to_sentences().map_err(|error| stored.damaged(error))?;
        if sentences.len() != instances.len() {
            return Err(stored.damaged("it has not one instance for each sentence"));
        }
        let pairs = sentences.into_iter().zip(instances);
        Ok(Self {
            instances: pairs.map(|(sentence, instance)| FrameSentence { sentence, instance }).collect(),
        })
    }
}
