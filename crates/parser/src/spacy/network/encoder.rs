//! Gives each word a vector that describes it among a few words on either side.

use std::ops::Range;
use std::sync::Arc;

use super::cache::Cache;
use super::convolution::{self, Convolution};
use super::embedding::{self, Embedded, Embedding};
use super::features::{Attribute, Norms};
use super::layer::{Layer, Vector};
use super::tensors::{Maxout, Tensors};
use crate::arithmetic::{Instructions, Row};
use crate::spacy::vectors::Vectors;
use crate::token::Token;

/// A longer sentence is encoded in passages of this many words, each with its context.
const PASSAGE: usize = 256;

/// A round takes in passages until it has this many words.
const ROUND: usize = 768;

/// The embedded words that a thread keeps, at 2.1 kB each if their width is 96.
const CACHED_WORDS: usize = 16_384;

/// The position in the store of the vector of zeros that lies beyond a sentence's ends.
const PADDING: usize = 0;

/// An encoder as its configuration describes it.
pub(crate) struct EncoderShape {
    pub width: usize,
    /// The convolutions, each of which looks one word further.
    pub depth: usize,
    pub pieces: usize,
    pub attributes: Vec<Attribute>,
    pub has_vectors: bool,
}

pub(super) struct Encoder<const G: usize, const S: usize, const M: usize> {
    embedding: Embedding<G, S, M>,
    /// All but the first, which the embedding does.
    convolutions: Vec<Convolution<G>>,
}

pub(super) struct Workspace<const G: usize, const S: usize, const M: usize> {
    cache: Cache,
    /// The padding, then the cache's words.
    store: Vec<Embedded<G, S>>,
    /// The position in the store of each word of the round.
    positions: Vec<usize>,
    /// Each passage's part of `positions` and of `vectors`.
    runs: Vec<Range<usize>>,
    vectors: Vec<Vector<G>>,
    embedding: embedding::Workspace<G, S, M>,
    convolution: convolution::Workspace<G>,
}

impl<const G: usize, const S: usize, const M: usize> Default for Workspace<G, S, M> {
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

impl<const G: usize, const S: usize, const M: usize> Encoder<G, S, M> {
    pub fn decode(
        bytes: &[u8],
        shape: &EncoderShape,
        norms: Norms,
        vectors: Option<Arc<Vectors>>,
    ) -> Option<Self> {
        let (mut tensors, size) =
            (Tensors::decode(bytes)?, Maxout { width: shape.width, pieces: shape.pieces });
        let embedding = Embedding::take(&mut tensors, size, &shape.attributes, norms, vectors)?;
        let convolutions = (1..shape.depth).map(|_| Layer::take(&mut tensors, size, 3).map(Convolution::new));
        Some(Self { embedding, convolutions: convolutions.collect::<Option<_>>()? })
    }

    /// Hands over the vectors of all the sentences' words in order, a round at a time. `rows` is memory for them.
    pub fn encode(
        &self,
        instructions: Instructions,
        sentences: &[&[Token<'_>]],
        workspace: &mut Workspace<G, S, M>,
        rows: &mut Vec<Row<G>>,
        receive: &mut dyn FnMut(&[Row<G>]),
    ) {
        let mut passages = (sentences.iter())
            .flat_map(|&sentence| (0..sentence.len()).step_by(PASSAGE).map(move |start| (sentence, start)))
            .peekable();
        let mut new_words = Vec::new();
        while passages.peek().is_some() {
            workspace.start_round();
            new_words.clear();
            while workspace.positions.len() < ROUND
                && let Some((sentence, start)) = passages.next()
            {
                workspace.add_passage(sentence, start, 1 + self.convolutions.len(), &mut new_words);
            }
            self.encode_round(instructions, &new_words, workspace);
            rows.clear();
            instructions.run(
                #[inline(always)]
                || {
                    for run in &workspace.runs {
                        for vector in &workspace.vectors[run.clone()] {
                            rows.push_mut(Row::ZERO).set(vector);
                        }
                    }
                },
            );
            receive(rows);
        }
    }

    fn encode_round(
        &self,
        instructions: Instructions,
        new_words: &[(Token<'_>, usize)],
        workspace: &mut Workspace<G, S, M>,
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

impl<const G: usize, const S: usize, const M: usize> Workspace<G, S, M> {
    fn start_round(&mut self) {
        self.cache.start_round();
        self.positions.clear();
        self.runs.clear();
    }

    fn add_passage<'a>(
        &mut self,
        sentence: &[Token<'a>],
        start: usize,
        depth: usize,
        new_words: &mut Vec<(Token<'a>, usize)>,
    ) {
        let first = self.positions.len();
        for shifted in start..sentence.len().min(start + PASSAGE) + 2 * depth {
            let token = shifted.checked_sub(depth).and_then(|index| sentence.get(index));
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
