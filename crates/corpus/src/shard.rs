//! The stream of sentences that passes between stages.

use std::mem::take;

use diathesis_artifact::{Artifact, ArtifactError, Format, Stored, Versioned};
use diathesis_sentence::Sentence;
use diathesis_sentence::stored::{Packer, SentencesV3, Unsound};
use serde::{Deserialize, Serialize};

use crate::packed_shard::unsound;
use crate::{CorpusError, Overrides, PackedShard, Prints, ReadOptions, Scan, Scanned, Scanner, Source};

/// The sentences of part of one large file, or of several small ones. It holds no file names.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "SentencesV3", into = "SentencesV3")]
pub struct SentenceShard {
    /// The sentences, in reading order within each source.
    pub sentences: Vec<Sentence>,
}

impl From<SentenceShard> for SentencesV3 {
    fn from(shard: SentenceShard) -> Self {
        shard.sentences.iter().collect()
    }
}

impl TryFrom<SentencesV3> for SentenceShard {
    type Error = Unsound;

    fn try_from(list: SentencesV3) -> Result<Self, Unsound> {
        Ok(Self { sentences: list.to_sentences()? })
    }
}

impl Versioned for SentenceShard {
    const FORMAT: Format = PackedShard::FORMAT;

    fn to_stored(&self) -> impl Serialize {
        SentencesV3::from_iter(&self.sentences)
    }

    fn from_stored(stored: Stored<'_>) -> Result<Self, ArtifactError> {
        PackedShard::from_stored(stored)?.0.try_into().map_err(|error| stored.damaged(error))
    }
}

// Generic code is compiled where it is used. These keep the per-word work in this optimised crate.
impl SentenceShard {
    /// Encodes the shard.
    ///
    /// # Errors
    ///
    /// Fails if the shard is too large to store.
    #[inline(never)]
    pub fn pack(&self) -> Result<Artifact, ArtifactError> {
        Artifact::pack(self)
    }

    /// Decodes a shard.
    ///
    /// # Errors
    ///
    /// Fails if the artifact is damaged, holds something else, or comes from a later release.
    #[inline(never)]
    pub fn unpack(artifact: &Artifact) -> Result<Self, ArtifactError> {
        artifact.unpack()
    }
}

/// The fingerprints of a [`SentenceShard`], chunk by chunk.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShardPrints {
    /// The chunks, in the order of the shard's sentences.
    pub(crate) chunks: Vec<Prints>,
}

impl Versioned for ShardPrints {
    const FORMAT: Format = Format::new("sentence-prints", 1);
}

/// A shard is closed once it has this many words, which take the parser about a minute.
const SHARD_WORDS: usize = 400_000;

/// The parse stage: reads sources into shards, and gives each to `emit` as soon as it is full.
///
/// The result depends on the sources' names and genres only if the options [use them](ReadOptions::uses_names).
/// [Merge](crate::Survey::merge) the surveys of all the tasks before asking them about keys and unmatched rows.
///
/// # Errors
///
/// Fails if a file cannot be read or is past a limit, or if `emit` fails.
pub fn parse(
    sources: &[Source],
    overrides: Overrides,
    options: &ReadOptions,
    emit: &mut dyn FnMut(PackedShard, ShardPrints) -> Result<(), ArtifactError>,
) -> Result<Scanned, CorpusError> {
    let (mut shard, mut prints) = (Packer::default(), ShardPrints::default());
    let pack = |sentences: &[Sentence], lengths: &[usize]| {
        Ok::<_, CorpusError>((
            SentencesV3::from_iter(sentences),
            Prints::of_chunks(sentences, lengths.iter().copied()),
        ))
    };
    let mut scanned = Scanner::new(Scan { overrides, ..Scan::default() }, options)?.run_on_chunks(
        sources,
        pack,
        |(sentences, chunks)| {
            shard.append(&sentences).map_err(unsound)?;
            prints.chunks.extend(chunks);
            if shard.words() < SHARD_WORDS {
                return Ok(());
            }
            Ok(emit(PackedShard(take(&mut shard).finish()), take(&mut prints))?)
        },
    )?;
    if shard.words() > 0 {
        emit(PackedShard(shard.finish()), prints)?;
    }
    if !options.uses_names() {
        scanned.survey.forget_names();
    }
    Ok(scanned)
}
