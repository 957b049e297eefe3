//! What every layer of the encoder is made of: a maxout, then layer normalisation.

use super::tensors::{Tensors, maxout_position, vector};
use crate::arithmetic::{Floats, LANES};

/// The numbers in a word's vector.
pub(crate) const WIDTH: usize = 96;
pub(super) const GROUPS: usize = WIDTH / LANES;

/// A maxout keeps the largest of this many outputs.
pub(super) const PIECES: usize = 3;
pub(super) const STRIPS: usize = GROUPS * PIECES;

pub(crate) type Vector = [Floats; GROUPS];
pub(super) const ZERO: Vector = [Floats::ZERO; GROUPS];

/// A layer's weights as published.
pub(super) struct Layer {
    weights: Vec<f32>,
    inputs: usize,
    pub bias: [Floats; STRIPS],
    pub normaliser: Normaliser,
}

impl Layer {
    pub fn take(tensors: &mut Tensors, inputs: usize) -> Option<Self> {
        let weights = tensors.take("W", &[WIDTH, PIECES, inputs])?;
        let bias = tensors.take("b", &[WIDTH, PIECES])?;
        let (gain, shift) = (tensors.take("G", &[WIDTH])?, tensors.take("b", &[WIDTH])?);
        Some(Self::new(weights, &bias, &gain, &shift))
    }

    pub fn new(weights: Vec<f32>, bias: &[f32], gain: &[f32], shift: &[f32]) -> Self {
        let normaliser = Normaliser { gain: vector(|at| gain[at]), shift: vector(|at| shift[at]) };
        let bias = vector(|output| bias[maxout_position(output, PIECES)]);
        Self { inputs: weights.len() / (WIDTH * PIECES), weights, bias, normaliser }
    }

    #[inline]
    pub fn weight(&self, output: usize, input: usize) -> f32 {
        self.weights[maxout_position(output, PIECES) * self.inputs + input]
    }
}

/// Sixteen units of a maxout, whose outputs come from `output(strip)`.
#[inline(always)]
pub(super) fn maxout(group: usize, output: impl Fn(usize) -> Floats) -> Floats {
    output(group * PIECES).max(output(group * PIECES + 1)).max(output(group * PIECES + 2))
}

pub(super) struct Normaliser {
    gain: Vector,
    shift: Vector,
}

impl Normaliser {
    /// Sets `output` to `residual` plus the normalised `input`.
    #[inline(always)]
    pub fn add(&self, input: &Vector, residual: &Vector, output: &mut Vector) {
        let mut total = input[0];
        for floats in &input[1..] {
            total = total + *floats;
        }
        let mean = Floats::splat(total.sum() * (1.0 / WIDTH as f32));
        let mut squares = Floats::ZERO;
        for floats in input {
            squares = squares + (*floats - mean) * (*floats - mean);
        }
        let factor = 1.0 / (squares.sum() * (1.0 / WIDTH as f32) + 1e-8).sqrt();
        for group in 0..GROUPS {
            output[group] =
                (input[group] - mean) * factor * self.gain[group] + self.shift[group] + residual[group];
        }
    }
}
