//! Scores the parser's moves from the eight words that matter in its state.

use super::layer::GROUPS;
use super::linear::Linear;
use super::tensors::{Tensors, maxout_position, vector};
use crate::arithmetic::{Floats, Instructions, LANES, Matrix, Row, Sums};

/// The words of a state that the scores depend on.
const ROLES: usize = 8;

const WIDTH: usize = 64;
const NARROW: usize = WIDTH / LANES;
const PIECES: usize = 2;
const STRIPS: usize = NARROW * PIECES;

/// Room for the model's 106 moves.
const MOVE_GROUPS: usize = 7;

/// Shares are worked out for this many words at a time.
const AHEAD: usize = 24;

/// The shares of this many of the latest words are kept, at 4 kB each.
const WINDOW: usize = 2 * AHEAD;

/// A word's vector as the parser sees it.
pub(crate) type Narrowed = Row<NARROW>;

pub(crate) struct Scorer {
    pub(super) narrower: Linear<GROUPS, NARROW>,
    /// From a word to its share of the hidden layer in each role.
    shares: Matrix<NARROW>,
    /// The share of a role that no word fills.
    absent: [[Floats; STRIPS]; ROLES],
    bias: [Floats; STRIPS],
    moves: Linear<NARROW, MOVE_GROUPS>,
}

pub(crate) struct Workspace {
    /// A word's shares lie at its index modulo `WINDOW`.
    shares: Vec<[[Sums; STRIPS]; ROLES]>,
    old_share: [Sums; STRIPS],
    /// How many words have had their shares worked out.
    reached: usize,
}

impl Default for Workspace {
    fn default() -> Self {
        Self {
            shares: vec![[[Sums::ZERO; STRIPS]; ROLES]; WINDOW],
            old_share: [Sums::ZERO; STRIPS],
            reached: 0,
        }
    }
}

impl Workspace {
    pub(super) fn forget_words(&mut self) {
        self.reached = 0;
    }
}

impl Scorer {
    /// The file scores one move more than `moves`: the break between sentences.
    pub fn decode(bytes: &[u8], moves: usize) -> Option<Self> {
        let mut tensors = Tensors::decode(bytes)?;
        let weights = tensors.take("W", &[ROLES, WIDTH, PIECES, WIDTH])?;
        let bias = tensors.take("b", &[WIDTH, PIECES])?;
        let absent = tensors.take("pad", &[ROLES, WIDTH, PIECES])?;
        let position = |output: usize| maxout_position(output, PIECES);
        Some(Self {
            shares: Matrix::new(ROLES * STRIPS, |output, input| weights[position(output) * WIDTH + input]),
            absent: std::array::from_fn(|role| {
                vector(|output| absent[role * WIDTH * PIECES + position(output)])
            }),
            bias: vector(|output| bias[position(output)]),
            moves: Linear::take(&mut tensors, moves + 1, moves)?,
            narrower: Linear::take(&mut tensors, WIDTH, WIDTH)?,
        })
    }

    /// The number of the best move. The first moves count only if `allowed` says so.
    pub fn best_move(
        &self,
        instructions: Instructions,
        words: &[Narrowed],
        roles: [Option<usize>; ROLES],
        allowed: [bool; 2],
        workspace: &mut Workspace,
    ) -> usize {
        instructions.run(
            #[inline(always)]
            || {
                let mut totals = self.bias;
                for (role, word) in roles.into_iter().enumerate() {
                    if let Some(word) = word {
                        let sums = self.share(instructions, words, word, role, workspace);
                        for (strip, total) in totals.iter_mut().enumerate() {
                            *total = *total
                                + self.shares.outputs(&words[word], role * STRIPS + strip, &sums[strip]);
                        }
                    } else {
                        for (total, share) in totals.iter_mut().zip(&self.absent[role]) {
                            *total = *total + *share;
                        }
                    }
                }
                let mut hidden = [Floats::ZERO; NARROW];
                for (hidden, [first, second]) in hidden.iter_mut().zip(totals.as_chunks().0) {
                    *hidden = first.max(*second);
                }
                let mut row = Row::ZERO;
                row.set(&hidden);
                let mut scores = self.moves.apply_to_one(instructions, &row);
                let mut penalties = Floats::ZERO;
                for (penalty, allowed) in penalties.0.iter_mut().zip(allowed) {
                    *penalty = if allowed { 0.0 } else { f32::NEG_INFINITY };
                }
                scores[0] = scores[0] + penalties;
                Floats::position_of_largest(&scores)
            },
        )
    }

    /// A word's share in a role, worked out afresh if it has left the window.
    #[inline(always)]
    fn share<'a>(
        &self,
        instructions: Instructions,
        words: &[Narrowed],
        word: usize,
        role: usize,
        workspace: &'a mut Workspace,
    ) -> &'a [Sums; STRIPS] {
        let Workspace { shares, old_share, reached } = workspace;
        while word >= *reached {
            let sums = shares[*reached % WINDOW..].as_flattened_mut().as_flattened_mut();
            let batch = &words[*reached..words.len().min(*reached + AHEAD)];
            self.shares.multiply(instructions, batch, 0..ROLES * STRIPS, sums);
            *reached += batch.len();
        }
        if word + WINDOW >= *reached {
            return &shares[word % WINDOW][role];
        }
        self.shares.multiply(
            instructions,
            &words[word..=word],
            role * STRIPS..(role + 1) * STRIPS,
            old_share,
        );
        old_share
    }
}
