//! The neural network: an encoder, and on top of it the labellers and the scorer of the parser's moves.
//!
//! The inner loops are compiled for a few sizes. A model runs in the smallest that holds it, with zeros for the rest.

mod cache;
mod convolution;
mod embedding;
mod encoder;
mod features;
mod layer;
mod linear;
mod scorer;
mod tensors;

use std::sync::Arc;

pub(super) use encoder::EncoderShape;
pub(super) use features::Attribute;
pub(super) use scorer::ScorerShape;

use self::encoder::Encoder;
use self::features::Norms;
use self::linear::{Linear, Weights};
use self::scorer::{ROLES, Scorer};
use self::tensors::Tensors;
use super::files::Files;
use super::vectors::Vectors;
use crate::arithmetic::{Instructions, LANES, Row};
use crate::error::Error;
use crate::token::Token;

/// The widest encoder, and the widest hidden layer of a parser.
pub(super) const MOST_WIDTH: usize = 256;
pub(super) const MOST_HIDDEN: usize = 128;

/// The components that a network is made of, by their names.
pub(super) struct Parts<'a> {
    pub encoder: (&'a str, &'a EncoderShape),
    pub parser: (&'a str, ScorerShape),
    /// The tagger, the morphologizer and the chooser of edit trees, each with the number of its labels.
    pub labellers: [Option<(&'a str, usize)>; 3],
    pub moves: usize,
    pub vectors: Option<Arc<Vectors>>,
}

pub(super) trait Network: Send + Sync {
    fn reader(self: Arc<Self>) -> Box<dyn Reader>;
}

/// A network with one thread's memory. Words are numbered through the sentences that were last read.
pub(super) trait Reader: Send + Sync {
    fn read(&mut self, instructions: Instructions, sentences: &[&[Token<'_>]]);

    /// What each labeller chose for a word. One that the model lacks chooses 0.
    fn labels(&self, word: usize) -> [usize; 3];

    /// The number of the best move. The first two count only if `allowed` says so.
    fn best_move(
        &mut self,
        instructions: Instructions,
        roles: [Option<usize>; ROLES],
        allowed: [bool; 2],
    ) -> usize;
}

pub(super) fn open(files: &mut Files<'_>, parts: Parts<'_>) -> Result<Arc<dyn Network>, Error> {
    let ScorerShape { width: hidden, pieces } = parts.parser.1;
    Ok(match parts.encoder.1.width {
        ..=96 if hidden <= 64 && pieces == 2 => Arc::new(Layers::<6, 18, 24, 4, 8>::open(files, parts)?),
        ..=96 => Arc::new(Layers::<6, 18, 24, 8, 24>::open(files, parts)?),
        _ => Arc::new(Layers::<16, 48, 64, 8, 24>::open(files, parts)?),
    })
}

/// Sizes are in groups of sixteen numbers. A word's vector has `G`, its maxouts have `S` or three times that, and the
/// first layer takes in `M` or four times that at once. The scorer's hidden layer has `H`, and its maxout `P`.
struct Layers<const G: usize, const S: usize, const M: usize, const H: usize, const P: usize> {
    encoder: Encoder<G, S, M>,
    labellers: [Option<Linear<G>>; 3],
    /// From a word's vector to what the scorer sees of it.
    narrower: Linear<G>,
    scorer: Scorer<H, P>,
}

struct Working<const G: usize, const S: usize, const M: usize, const H: usize, const P: usize> {
    network: Arc<Layers<G, S, M, H, P>>,
    encoder: encoder::Workspace<G, S, M>,
    scorer: scorer::Workspace<P>,
    rows: Vec<Row<G>>,
    labels: [Vec<usize>; 3],
    narrowed: Vec<Row<H>>,
}

impl<const G: usize, const S: usize, const M: usize, const H: usize, const P: usize> Layers<G, S, M, H, P> {
    fn open(files: &mut Files<'_>, parts: Parts<'_>) -> Result<Self, Error> {
        let Parts { encoder: (encoder, shape), parser: (parser, hidden), labellers, moves, vectors } = parts;
        if vectors.as_ref().is_some_and(|vectors| vectors.width > M * LANES) {
            return Err(files.unsupported(format!("its static vectors have over {} dimensions", M * LANES)));
        }
        let norms = files.decode("vocab/lookups.bin", Norms::decode)?;
        let encoder = files
            .decode(&format!("{encoder}/model"), |bytes| Encoder::decode(bytes, shape, norms, vectors))?;
        let (scorer, narrower) = files.decode(&format!("{parser}/model"), |bytes| {
            let mut tensors = Tensors::decode(bytes)?;
            let scorer = Scorer::take(&mut tensors, hidden, moves)?;
            Some((scorer, Weights::take(&mut tensors, shape.width, hidden.width)?.with_zeros_to(H)))
        })?;
        let [tagger, morphologiser, trees] = labellers.map(|labeller| {
            let linear = labeller.map(|(name, labels)| {
                files.decode(&format!("{name}/model"), |bytes| {
                    Weights::take(&mut Tensors::decode(bytes)?, shape.width, labels)
                        .map(|layer| layer.for_choice())
                })
            });
            linear.transpose()
        });
        Ok(Self { encoder, labellers: [tagger?, morphologiser?, trees?], narrower, scorer })
    }
}

impl<const G: usize, const S: usize, const M: usize, const H: usize, const P: usize> Network
    for Layers<G, S, M, H, P>
{
    fn reader(self: Arc<Self>) -> Box<dyn Reader> {
        let (encoder, scorer, rows, labels, narrowed) = Default::default();
        Box::new(Working { network: self, encoder, scorer, rows, labels, narrowed })
    }
}

impl<const G: usize, const S: usize, const M: usize, const H: usize, const P: usize> Reader
    for Working<G, S, M, H, P>
{
    fn read(&mut self, instructions: Instructions, sentences: &[&[Token<'_>]]) {
        let Self { network, encoder, scorer, rows, labels, narrowed } = self;
        scorer.forget_words();
        labels.iter_mut().for_each(Vec::clear);
        narrowed.clear();
        network.encoder.encode(instructions, sentences, encoder, rows, &mut |rows| {
            for (labeller, labels) in network.labellers.iter().zip(&mut *labels) {
                labeller.iter().for_each(|labeller| labeller.choose(instructions, rows, labels));
            }
            network.narrower.apply(instructions, rows, narrowed);
        });
    }

    fn labels(&self, word: usize) -> [usize; 3] {
        self.labels.each_ref().map(|labels| labels.get(word).copied().unwrap_or(0))
    }

    fn best_move(
        &mut self,
        instructions: Instructions,
        roles: [Option<usize>; ROLES],
        allowed: [bool; 2],
    ) -> usize {
        self.network.scorer.best_move(instructions, &self.narrowed, roles, allowed, &mut self.scorer)
    }
}
