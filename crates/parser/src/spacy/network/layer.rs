//! What every layer of the encoder is made of: a maxout, then layer normalisation.

use super::tensors::{Maxout, Tensors, vector};
use crate::arithmetic::{Floats, LANES};

/// A maxout keeps the largest of this many outputs.
pub(super) const PIECES: usize = 3;

/// A word's vector.
pub(super) type Vector<const G: usize> = [Floats; G];

/// A layer's weights as published. Its input is several vectors, end to end.
pub(super) struct Layer<const G: usize> {
    weights: Vec<f32>,
    size: Maxout,
    inputs: usize,
    /// One for each strip.
    pub bias: Vec<Floats>,
    pub normaliser: Normaliser<G>,
}

impl<const G: usize> Layer<G> {
    pub fn take(tensors: &mut Tensors, size: Maxout, vectors: usize) -> Option<Self> {
        let Maxout { width, pieces } = size;
        let weights = tensors.take("W", &[width, pieces, vectors * width])?;
        let bias = tensors.take("b", &[width, pieces])?;
        let (gain, shift) = (tensors.take("G", &[width])?, tensors.take("b", &[width])?);
        Some(Self::new(size, weights, &bias, &gain, &shift))
    }

    pub fn new(size: Maxout, weights: Vec<f32>, bias: &[f32], gain: &[f32], shift: &[f32]) -> Self {
        let filled = |values: &[f32]| vector(|at| values.get(at).copied().unwrap_or(0.0));
        let normaliser = Normaliser {
            gain: filled(gain),
            shift: filled(shift),
            share: 1.0 / size.width as f32,
            zeros: (G * LANES - size.width) as f32,
        };
        let bias = |output| size.position(output, PIECES).map_or(0.0, |position| bias[position]);
        let bias = (0..G * PIECES).map(|strip| Floats::from_fn(|lane| bias(strip * LANES + lane))).collect();
        Self { inputs: weights.len() / (size.width * size.pieces), weights, size, bias, normaliser }
    }

    /// The weight of one number of one of the input's vectors.
    #[inline]
    pub fn weight(&self, output: usize, vector: usize, input: usize) -> f32 {
        let position = self.size.position(output, PIECES).filter(|_| input < self.size.width);
        position
            .map_or(0.0, |position| self.weights[position * self.inputs + vector * self.size.width + input])
    }
}

/// Sixteen units of a maxout, whose outputs come from `output(strip)`.
#[inline(always)]
pub(super) fn maxout(group: usize, output: impl Fn(usize) -> Floats) -> Floats {
    output(group * PIECES).max(output(group * PIECES + 1)).max(output(group * PIECES + 2))
}

pub(super) struct Normaliser<const G: usize> {
    gain: Vector<G>,
    shift: Vector<G>,
    /// One over the model's width.
    share: f32,
    /// How many numbers only fill a vector up.
    zeros: f32,
}

impl<const G: usize> Normaliser<G> {
    /// Sets `output` to `residual` plus the normalised `input`.
    #[inline(always)]
    pub fn add(&self, input: &Vector<G>, residual: &Vector<G>, output: &mut Vector<G>) {
        let mut total = input[0];
        for floats in &input[1..] {
            total = total + *floats;
        }
        let mean = total.sum() * self.share;
        let (mean, of_zeros) = (Floats::splat(mean), self.zeros * mean * mean);
        let mut squares = Floats::ZERO;
        for floats in input {
            squares = squares + (*floats - mean) * (*floats - mean);
        }
        let factor = 1.0 / ((squares.sum() - of_zeros).abs() * self.share + 1e-8).sqrt();
        for group in 0..G {
            output[group] =
                (input[group] - mean) * factor * self.gain[group] + self.shift[group] + residual[group];
        }
    }
}
