//! Scores the parser's moves from the eight words that matter in its state.

use super::linear::{Linear, Weights};
use super::tensors::{Maxout, Tensors, vector};
use crate::arithmetic::{Floats, Instructions, LANES, Matrix, Row, Sums};

/// The words of a state that the scores depend on.
pub(super) const ROLES: usize = 8;

/// Shares are worked out for this many words at a time.
const AHEAD: usize = 24;

/// The shares of this many of the latest words are kept.
const WINDOW: usize = 2 * AHEAD;

/// The hidden layer as the configuration describes it.
#[derive(Clone, Copy)]
pub(crate) struct ScorerShape {
    pub width: usize,
    pub pieces: usize,
}

pub(super) struct Scorer<const H: usize, const P: usize> {
    /// From a word to its share of the hidden layer in each role.
    shares: Matrix<H>,
    /// The share of a role that no word fills.
    absent: [[Floats; P]; ROLES],
    bias: [Floats; P],
    moves: Linear<H>,
}

pub(super) struct Workspace<const P: usize> {
    /// A word's shares lie at its index modulo `WINDOW`.
    shares: Vec<[[Sums; P]; ROLES]>,
    old_share: [Sums; P],
    /// How many words have had their shares worked out.
    reached: usize,
}

impl<const P: usize> Default for Workspace<P> {
    fn default() -> Self {
        Self { shares: vec![[[Sums::ZERO; P]; ROLES]; WINDOW], old_share: [Sums::ZERO; P], reached: 0 }
    }
}

impl<const P: usize> Workspace<P> {
    pub(super) fn forget_words(&mut self) {
        self.reached = 0;
    }
}

impl<const H: usize, const P: usize> Scorer<H, P> {
    /// The file scores one move more than `moves`: the break between sentences.
    pub fn take(
        tensors: &mut Tensors,
        ScorerShape { width, pieces }: ScorerShape,
        moves: usize,
    ) -> Option<Self> {
        let weights = tensors.take("W", &[ROLES, width, pieces, width])?;
        let bias = tensors.take("b", &[width, pieces])?;
        let absent = tensors.take("pad", &[ROLES, width, pieces])?;
        let position = |role: usize, output: usize| {
            Some(role * width * pieces + Maxout { width, pieces }.position(output, P / H)?)
        };
        let weight = |output: usize, input: usize| {
            let position = position(output / (P * LANES), output % (P * LANES)).filter(|_| input < width);
            position.map_or(0.0, |position| weights[position * width + input])
        };
        Some(Self {
            shares: Matrix::new(ROLES * P, weight),
            absent: std::array::from_fn(|role| {
                vector(|output| position(role, output).map_or(0.0, |at| absent[at]))
            }),
            bias: vector(|output| position(0, output).map_or(0.0, |at| bias[at])),
            moves: Weights::take(tensors, width, moves)?.for_choice(),
        })
    }

    /// The number of the best move. The first moves count only if `allowed` says so.
    pub fn best_move(
        &self,
        instructions: Instructions,
        words: &[Row<H>],
        roles: [Option<usize>; ROLES],
        allowed: [bool; 2],
        workspace: &mut Workspace<P>,
    ) -> usize {
        instructions.run(
            #[inline(always)]
            || {
                let mut totals = self.bias;
                for (role, word) in roles.into_iter().enumerate() {
                    if let Some(word) = word {
                        let sums = self.share(instructions, words, word, role, workspace);
                        for (strip, total) in totals.iter_mut().enumerate() {
                            *total =
                                *total + self.shares.outputs(&words[word], role * P + strip, &sums[strip]);
                        }
                    } else {
                        for (total, share) in totals.iter_mut().zip(&self.absent[role]) {
                            *total = *total + *share;
                        }
                    }
                }
                let mut hidden = [Floats::ZERO; H];
                for (group, hidden) in hidden.iter_mut().enumerate() {
                    *hidden = totals[group * (P / H)];
                    for piece in 1..P / H {
                        *hidden = hidden.max(totals[group * (P / H) + piece]);
                    }
                }
                let mut row = Row::ZERO;
                row.set(&hidden);
                let mut penalties = Floats::ZERO;
                for (penalty, allowed) in penalties.0.iter_mut().zip(allowed) {
                    *penalty = if allowed { 0.0 } else { f32::NEG_INFINITY };
                }
                let best = self.moves.choose_for_one(instructions, &row, penalties);
                // Only weights that are no numbers choose a move that is not allowed.
                if allowed.get(best) == Some(&false) { allowed.len() } else { best }
            },
        )
    }

    /// A word's share in a role, worked out afresh if it has left the window.
    #[inline(always)]
    fn share<'a>(
        &self,
        instructions: Instructions,
        words: &[Row<H>],
        word: usize,
        role: usize,
        workspace: &'a mut Workspace<P>,
    ) -> &'a [Sums; P] {
        let Workspace { shares, old_share, reached } = workspace;
        while word >= *reached {
            let sums = shares[*reached % WINDOW..].as_flattened_mut().as_flattened_mut();
            let batch = &words[*reached..words.len().min(*reached + AHEAD)];
            self.shares.multiply(instructions, batch, 0..ROLES * P, sums);
            *reached += batch.len();
        }
        if word + WINDOW >= *reached {
            return &shares[word % WINDOW][role];
        }
        self.shares.multiply(instructions, &words[word..=word], role * P..(role + 1) * P, old_share);
        old_share
    }
}
