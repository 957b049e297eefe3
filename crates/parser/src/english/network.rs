//! The transformer, with its tagger, its scorer of heads and its labeller of arcs.
//!
//! `xtask/training/network.py` is the same network, as it is trained. Sizes here are in groups of 32 numbers.

mod attention;
pub(super) mod embedding;
pub(super) mod layer;
pub(super) mod table;
pub(super) mod weights;

use std::ops::Range;

use self::attention::{Keys, Turns, reach};
use self::embedding::{Embedding, Vector, WIDTH};
use self::layer::Layer;
use self::weights::Weights;
use crate::arithmetic::{ByteLayer, ByteRow, Floats, GROUP, Group, Instructions, LANES};
use crate::token::Token;

const LAYERS: usize = 4;
const PARTS: usize = 3 * WIDTH;
const HIDDEN: usize = 24;
const ARC: usize = 6;
const LABELS: usize = 2;

/// Where a word's outputs hold its query for a head, its key as a head, what the labeller sees of it as a
/// dependent and as a head, and the scores of its tags.
const QUERY: usize = 0;
const KEY: usize = ARC;
const AS_DEPENDENT: usize = 2 * ARC;
const AS_HEAD: usize = 3 * ARC;
const TAGS: usize = 4 * ARC;
const OUTPUTS: usize = TAGS + LABELS;

pub(super) struct Network {
    pub embedding: Embedding,
    turns: Turns,
    layers: Vec<Layer<WIDTH, PARTS, HIDDEN>>,
    outputs: ByteLayer<WIDTH, OUTPUTS>,
    relations: ByteLayer<ARC, LABELS>,
}

/// One thread's memory for the network.
#[derive(Default)]
pub(crate) struct Workspace {
    /// For each word of the sentences last read.
    pub(super) states: Vec<Vector>,
    outputs: Vec<[Group; OUTPUTS]>,
    layer: layer::Workspace<WIDTH, PARTS, HIDDEN>,
    keys: [Keys; ARC],
    arcs: Arcs,
}

/// For each word of a sentence, the score of each head within its reach.
#[derive(Default)]
pub(super) struct Arcs {
    scores: Vec<f32>,
    starts: Vec<usize>,
}

impl Arcs {
    pub fn of(&self, word: usize, head: usize) -> f32 {
        let heads = reach(word, self.starts.len());
        if heads.contains(&head) {
            self.scores[self.starts[word] + head - heads.start]
        } else {
            f32::NEG_INFINITY
        }
    }
}

impl Workspace {
    /// Of the first `count`, each with a bonus.
    pub(super) fn best_tag(&self, word: usize, count: usize, bonus: impl Fn(usize) -> f32) -> usize {
        best(0..count, |tag| score(&self.outputs[word][TAGS..], tag) + bonus(tag))
    }
}

fn score(scores: &[Group], label: usize) -> f32 {
    scores.as_flattened()[label / LANES].0[label % LANES]
}

fn best(labels: Range<usize>, score: impl Fn(usize) -> f32) -> usize {
    labels.max_by(|&a, &b| score(a).total_cmp(&score(b))).unwrap_or_default()
}

impl Network {
    pub fn decode(weights: &'static [u8], pieces: &'static str) -> Option<Self> {
        let weights = Weights::decode(weights)?;
        Some(Self {
            embedding: Embedding::decode(&weights, pieces)?,
            turns: Turns(weights.groups::<1>("turn")?[0]),
            layers: (0..LAYERS).map(|number| Layer::decode(&weights, number)).collect::<Option<_>>()?,
            outputs: weights.layer("outputs")?,
            relations: weights.layer("relations")?,
        })
    }

    /// A word's place in the vocabulary.
    pub fn rank(&self, word: &str) -> Option<usize> {
        self.embedding.pieces.rank(word)
    }

    /// Works out each word's outputs.
    pub fn read(
        &self,
        instructions: Instructions,
        tokens: &[Token<'_>],
        sentences: &[Range<usize>],
        workspace: &mut Workspace,
    ) {
        let Workspace { states, outputs, layer, .. } = workspace;
        instructions.run(
            #[inline(always)]
            || {
                self.embedding.embed(tokens, sentences, states);
                for each in &self.layers {
                    each.apply(instructions, sentences, states, layer);
                }
                layer.rows.clear();
                for state in states.iter() {
                    layer.rows.push(ByteRow::new(state));
                }
                outputs.resize(tokens.len(), [[Floats::ZERO; 2]; OUTPUTS]);
                self.outputs.fill(instructions, &layer.rows, outputs);
                for sentence in sentences {
                    self.turns.apply(&mut outputs[sentence.clone()], QUERY..KEY + ARC);
                }
            },
        );
    }

    /// Scores the heads of a sentence that has been read, in log odds.
    pub fn score_arcs<'a>(
        &self,
        instructions: Instructions,
        sentence: Range<usize>,
        workspace: &'a mut Workspace,
    ) -> &'a Arcs {
        let Workspace { outputs, keys, arcs, .. } = workspace;
        let (words, scale) = (&outputs[sentence], ((ARC * GROUP) as f32).sqrt().recip());
        arcs.scores.clear();
        arcs.starts.clear();
        instructions.run(
            #[inline(always)]
            || {
                for (part, keys) in keys.iter_mut().enumerate() {
                    keys.set(words, KEY + part);
                }
                for (word, outputs) in words.iter().enumerate() {
                    let heads = reach(word, words.len());
                    arcs.starts.push(arcs.scores.len() + heads.start % LANES);
                    for block in heads.start / LANES..heads.end.div_ceil(LANES) {
                        let mut scores = Floats::ZERO;
                        for (part, keys) in keys.iter().enumerate() {
                            scores = scores + keys.products(block, &outputs[QUERY + part]);
                        }
                        arcs.scores.extend((scores * scale).0);
                    }
                }
            },
        );
        arcs
    }

    /// Each word's best relation to its head, of the first `count` but the root's. The sentence lies from `start` on.
    pub fn relations(
        &self,
        instructions: Instructions,
        start: usize,
        heads: impl Iterator<Item = usize>,
        count: usize,
        workspace: &Workspace,
    ) -> Vec<usize> {
        let (words, mut rows, mut relations) = (&workspace.outputs[start..], Vec::new(), Vec::new());
        instructions.run(
            #[inline(always)]
            || {
                for (word, head) in words.iter().zip(heads) {
                    let mut arc = [[Floats::ZERO; 2]; ARC];
                    let ends =
                        word[AS_DEPENDENT..].as_flattened().iter().zip(words[head][AS_HEAD..].as_flattened());
                    for (sum, (dependent, head)) in arc.as_flattened_mut().iter_mut().zip(ends) {
                        *sum = (*dependent + *head).max(Floats::ZERO);
                    }
                    rows.push(ByteRow::new(&arc));
                }
            },
        );
        self.relations.each(instructions, &rows, &mut Vec::new(), |_, scores| {
            relations.push(best(1..count, |label| score(scores, label)))
        });
        relations
    }
}
