//! The neural network: an encoder, and on top of it the tagger and the scorer of the parser's moves.

mod cache;
mod convolution;
mod embedding;
mod encoder;
mod features;
mod layer;
mod linear;
mod scorer;
mod tensors;

pub(crate) use encoder::Encoder;
pub(crate) use features::Norms;
pub(crate) use scorer::Scorer;

use self::layer::GROUPS;
use self::linear::Linear;
use self::scorer::Narrowed;
use self::tensors::Tensors;
use crate::arithmetic::{Floats, Instructions, Row};
use crate::token::Token;

/// Scores for up to 64 tags.
pub(crate) struct Tagger(Linear<GROUPS, 4>);

impl Tagger {
    pub fn decode(bytes: &[u8], tags: usize) -> Option<Self> {
        Linear::take(&mut Tensors::decode(bytes)?, tags, tags).map(Self)
    }
}

pub(crate) struct Network {
    pub encoder: Encoder,
    pub tagger: Tagger,
    pub scorer: Scorer,
}

/// One thread's memory for the network.
#[derive(Default)]
pub(crate) struct Workspace {
    encoder: encoder::Workspace,
    rows: Vec<Row<GROUPS>>,
    pub scorer: scorer::Workspace,
    /// For each word of the sentences last read, the number of its tag and what the scorer needs of it.
    pub tags: Vec<u8>,
    pub narrowed: Vec<Narrowed>,
}

impl Network {
    /// Fills the workspace's `tags` and `narrowed`.
    pub fn read<'a>(
        &self,
        instructions: Instructions,
        sentences: impl Iterator<Item = &'a [Token<'a>]>,
        workspace: &mut Workspace,
    ) {
        let Workspace { encoder, rows, scorer, tags, narrowed } = workspace;
        scorer.forget_words();
        tags.clear();
        narrowed.clear();
        self.encoder.encode(instructions, sentences, encoder, |vectors, runs| {
            rows.clear();
            instructions.run(
                #[inline(always)]
                || {
                    for run in runs {
                        for vector in &vectors[run.clone()] {
                            rows.push_mut(Row::ZERO).set(vector);
                        }
                    }
                    self.tagger.0.apply(
                        instructions,
                        rows,
                        #[inline(always)]
                        |scores| tags.push(Floats::position_of_largest(scores) as u8),
                    );
                    self.scorer.narrower.apply(
                        instructions,
                        rows,
                        #[inline(always)]
                        |vector| narrowed.push_mut(Row::ZERO).set(vector),
                    );
                },
            );
        });
    }
}
