//! Gives each word a vector that describes it among the four words on either side.

use std::ops::Range;

use super::cache::Cache;
use super::convolution::{self, Convolution};
use super::embedding::{self, Embedded, Embedding};
use super::features::Norms;
use super::layer::{Layer, Vector, WIDTH};
use super::tensors::Tensors;
use crate::arithmetic::Instructions;
use crate::token::Token;

/// The convolutions, each of which looks one word further.
const DEPTH: usize = 4;

/// A longer sentence is encoded in passages of this many words, each with its context.
const PASSAGE: usize = 256;

/// A round takes in passages until it has this many words.
const ROUND: usize = 768;

/// The embedded words that a thread keeps, at 2.1 kB each.
const CACHED_WORDS: usize = 16_384;

/// The position in the store of the vector of zeros that lies beyond a sentence's ends.
const PADDING: usize = 0;

pub(crate) struct Encoder {
    embedding: Embedding,
    convolutions: Vec<Convolution>,
}

pub(crate) struct Workspace {
    cache: Cache,
    /// The padding, then the cache's words.
    store: Vec<Embedded>,
    /// The position in the store of each word of the round.
    positions: Vec<usize>,
    /// Each passage's part of `positions` and of `vectors`.
    runs: Vec<Range<usize>>,
    vectors: Vec<Vector>,
    embedding: embedding::Workspace,
    convolution: convolution::Workspace,
}

impl Default for Workspace {
    fn default() -> Self {
        let mut store = Vec::with_capacity(1 + CACHED_WORDS);
        store.push(Embedded::ZERO);
        Self {
            cache: Cache::new(CACHED_WORDS),
            store,
            positions: Vec::new(),
            runs: Vec::new(),
            vectors: Vec::new(),
            embedding: embedding::Workspace::default(),
            convolution: convolution::Workspace::default(),
        }
    }
}

impl Encoder {
    pub fn decode(bytes: &[u8], norms: Norms) -> Option<Self> {
        let mut tensors = Tensors::decode(bytes)?;
        let embedding = Embedding::take(&mut tensors, norms)?;
        let convolutions = (1..DEPTH).map(|_| Layer::take(&mut tensors, 3 * WIDTH).map(Convolution::new));
        Some(Self { embedding, convolutions: convolutions.collect::<Option<_>>()? })
    }

    /// Hands over the vectors of all the sentences' words in order, a round at a time, as runs of a slice.
    pub fn encode<'a>(
        &self,
        instructions: Instructions,
        sentences: impl Iterator<Item = &'a [Token<'a>]>,
        workspace: &mut Workspace,
        mut receive: impl FnMut(&[Vector], &[Range<usize>]),
    ) {
        let mut passages = sentences
            .flat_map(|sentence| (0..sentence.len()).step_by(PASSAGE).map(move |start| (sentence, start)))
            .peekable();
        let mut new_words = Vec::new();
        while passages.peek().is_some() {
            workspace.start_round();
            new_words.clear();
            while workspace.positions.len() < ROUND
                && let Some((sentence, start)) = passages.next()
            {
                workspace.add_passage(sentence, start, &mut new_words);
            }
            self.encode_round(instructions, &new_words, workspace);
            receive(&workspace.vectors, &workspace.runs);
        }
    }

    fn encode_round(
        &self,
        instructions: Instructions,
        new_words: &[(Token<'_>, usize)],
        workspace: &mut Workspace,
    ) {
        let Workspace { cache, store, positions, runs, vectors, .. } = workspace;
        store.resize(1 + cache.len(), Embedded::ZERO);
        self.embedding.embed(instructions, new_words, store, &mut workspace.embedding);
        self.embedding.convolve(instructions, store, positions, runs, vectors);
        for convolution in &self.convolutions {
            convolution.apply(instructions, vectors, runs, &mut workspace.convolution);
        }
    }
}

impl Workspace {
    fn start_round(&mut self) {
        self.cache.start_round();
        self.positions.clear();
        self.runs.clear();
    }

    fn add_passage<'a>(
        &mut self,
        sentence: &[Token<'a>],
        start: usize,
        new_words: &mut Vec<(Token<'a>, usize)>,
    ) {
        let first = self.positions.len();
        for shifted in start..sentence.len().min(start + PASSAGE) + 2 * DEPTH {
            let token = shifted.checked_sub(DEPTH).and_then(|index| sentence.get(index));
            self.positions.push(token.map_or(PADDING, |token| {
                let (position, new) = self.cache.position(*token);
                if new {
                    new_words.push((*token, 1 + position));
                }
                1 + position
            }));
        }
        self.runs.push(first..self.positions.len());
    }
}
