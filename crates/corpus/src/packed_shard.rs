//! A shard as it is stored, for the stages that need not hold all its sentences at once.

use diathesis_artifact::{Artifact, ArtifactError, Format, Stored, Versioned};
use diathesis_sentence::stored::{Packer, SentenceV1, SentencesV2, SentencesV3, Unsound};
use diathesis_sentence::{Layer, Sentence};
use serde::{Deserialize, Serialize};

/// The same artifact as a [`SentenceShard`](crate::SentenceShard), in about a tenth of the memory.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PackedShard(pub(crate) SentencesV3);

impl Versioned for PackedShard {
    const FORMAT: Format = Format::new("sentences", 3);

    fn from_stored(stored: Stored<'_>) -> Result<Self, ArtifactError> {
        stored.first::<Vec<SentenceV1>>().then(SentencesV2::from).then(SentencesV3::from).finish().map(Self)
    }
}

pub(crate) fn unsound(error: Unsound) -> ArtifactError {
    ArtifactError::Damaged { name: "a shard of sentences".to_owned(), reason: error.to_string() }
}

impl PackedShard {
    /// Encodes the shard.
    ///
    /// # Errors
    ///
    /// If it is too large to store.
    pub fn pack(&self) -> Result<Artifact, ArtifactError> {
        Artifact::pack(self)
    }

    /// Decodes a shard of any version.
    ///
    /// # Errors
    ///
    /// If the artifact is damaged, holds something else, or comes from a later release.
    pub fn unpack(artifact: &Artifact) -> Result<Self, ArtifactError> {
        artifact.unpack()
    }

    /// Whether any sentence is at this layer.
    pub fn has_layer(&self, layer: Layer) -> bool {
        self.0.layers().any(|found| found == layer)
    }

    /// Shows each sentence in turn.
    ///
    /// # Errors
    ///
    /// If the shard is damaged. Then no sentence is shown.
    pub fn for_each(&self, visit: &mut dyn FnMut(&Sentence)) -> Result<(), ArtifactError> {
        self.0.for_each(visit).map_err(unsound)
    }

    /// As [`Packer::append_some`].
    pub(crate) fn filter(
        &self,
        keeps: &dyn Fn(usize) -> bool,
        wants: Option<&dyn Fn(&Sentence) -> bool>,
    ) -> Result<Self, ArtifactError> {
        let mut packer = Packer::default();
        packer.append_some(&self.0, keeps, wants).map_err(unsound)?;
        Ok(Self(packer.finish()))
    }
}
